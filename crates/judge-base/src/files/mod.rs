//! The one folder walker and the one safe writer.

mod names;
mod new_files;
mod walk;
mod write;

pub use names::{
    UNREAD_BYTE, decoded_name, entries, entry_named, free_name, has_extension, is_litter, name_of,
    places_in, stem_of, words_in_name,
};
pub use new_files::NewFiles;
pub use walk::{Entry, Kind, Walk, files_of};
pub use write::{Draft, copy_file, create, replace};
