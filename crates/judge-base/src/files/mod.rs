//! The one folder walker and the one safe writer.

mod names;
mod new_files;
mod real_path;
mod walk;
mod write;

pub use names::{
    UNREAD_BYTE, decoded_name, entries, entry_named, free_name, has_extension, is_device_name,
    is_litter, name_of, places_in, portable_name, stem_of, words_in_name,
};
pub use new_files::NewFiles;
pub use real_path::RealPath;
pub use walk::{Entry, Kind, Walk, files_of};
pub use write::{Draft, copy_file, create, patiently, replace};
