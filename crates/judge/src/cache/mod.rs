//! The cache folder: `<root>/<area>/<entry>`.
//!
//! An entry is made under a temporary name and renamed into place, and most never change after
//! that, so any number of judges can share the cache. It is sealed, and one that no longer matches
//! its seal is made again. The modification time of an entry, or of its seal, is its last use.
//! A judge that uses the cache holds a lease, and nothing used since a lease began is removed.

mod copies;
mod key;
pub mod seal;
mod store;
mod sweep;

pub use key::Key;
pub use store::{Area, Cache};
