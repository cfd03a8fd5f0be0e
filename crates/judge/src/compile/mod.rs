//! From a source to a runnable program, through the language table and the cache.

mod build;
mod builder;
mod error;
mod observed;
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
pub use error::{Built, CompileError};
pub use program::{Program, Purpose};
pub use servers::ServedProgram;
pub use sources::folder::{MAIN_NAMES, choose_in_folder, starts_among};
pub use sources::java::public_class;
pub use sources::mentions::words;
pub use sources::text::{Cleaned, text_in, text_of};
pub use toolchain::probe::ask;
