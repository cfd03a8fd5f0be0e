//! What can be told from a program's text alone. No processes, no files.

mod code_page;
mod dialect;
mod entry;
mod functions;
mod habits;
pub mod mutants;
mod reads;
mod spaces;
mod syntax;
mod tool_function;

pub use code_page::{declared_coding, harm_of_kept_bytes, has_kept_bytes, needs_code_page};
pub use dialect::{Dialect, pattern};
pub use entry::{
    MAIN_IS_MISSING, has_main, is_only_definitions, prints, runs_by_itself, starts_by_itself,
};
pub use functions::{Signature, entry_among, signatures};
pub use habits::{Habits, PRELUDE, file_names, looks_like_c};
pub use reads::reads;
pub use spaces::with_plain_spaces;
pub use tool_function::{AnswerUse, ToolFunction};
