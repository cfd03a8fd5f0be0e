//! From a source to a runnable program, through the language table and the cache.

mod build;
mod builder;
mod program;
mod rewrite;
mod servers;
mod sources;
mod toolchain;

pub use build::cargo::Binary;
pub use build::dependencies::header_folders;
pub use build::precompile::PRECOMPILE_COMMAND;
pub use build::secrecy::with_own_headers;
pub use builder::{Builder, precompile_now};
pub use program::{Program, Purpose};
pub use rewrite::changes::Cleaned;
pub use rewrite::lenient::habits_behind;
pub use rewrite::source_copy::copy_file;
pub use servers::ServedProgram;
pub use sources::folder::{choose_in_folder, is_whole_program, starts_among};
pub use sources::java::public_class;
pub use toolchain::probe::ask;
pub use toolchain::runner::Built;
