//! The one name of a file, with no link on the way to it.

use std::io;
use std::path::{Path, PathBuf};

pub trait RealPath {
    /// As `canonicalize`, but in the spelling that people and tools use on Windows.
    fn real_path(&self) -> io::Result<PathBuf>;
}

impl RealPath for Path {
    fn real_path(&self) -> io::Result<PathBuf> {
        let real = dunce::canonicalize(self)?;
        let on_network = real.to_str().and_then(|text| text.strip_prefix(r"\\?\UNC\"));
        Ok(on_network.map(|rest| format!(r"\\{rest}").into()).unwrap_or(real))
    }
}
