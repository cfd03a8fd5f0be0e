//! Writing a problem's files: `new`, `infer`, `listen`, `add` and `gen`.

pub mod add;
pub mod companion;
pub mod describe;
pub mod from_statement;
pub mod generate;
mod http;
pub mod input_table;
pub mod listener;
mod new_files;
pub mod scaffold;
pub mod starter;
pub mod statement_file;
pub mod typed;
