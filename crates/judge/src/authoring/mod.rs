//! The daily work around judging: `new`, `listen`, `export`, `doctor`, and watching for saves.

pub mod companion;
pub mod doctor;
pub mod export;
pub mod listener;
pub mod scaffold;
pub mod starter;
pub mod watcher;
