//! A statement from a file, or from its bytes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use judge_base::files::has_extension;
use judge_base::text::{decoded, shown};
use judge_base::{Error, IoContext, Result};
use judge_statement::{Document, LARGEST_PAGE};

use crate::problem::STATEMENT_EXTENSIONS;

pub struct Statement {
    /// Its path as the user would write it, or `-`.
    pub name: String,
    pub text: String,
    pub document: Document,
}

/// Whether a file is named like a statement in one of the forms that are read.
pub fn has_form(path: &Path) -> bool {
    STATEMENT_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

fn bytes_of(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    decoded(source).take(LARGEST_PAGE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Statement {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = File::open(path).and_then(bytes_of).cannot("read", path)?;
        Self::of(shown(path), bytes).map_err(|error| error.context(shown(path)).about(path))
    }

    /// The name under which a problem's folder keeps it.
    pub fn file_name(&self) -> String {
        format!("statement.{}", self.document.form.extension())
    }

    pub fn of(name: String, bytes: Vec<u8>) -> Result<Self> {
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let is_misspelt = text.as_bytes() != bytes && bytes.len() <= LARGEST_PAGE;
        if is_misspelt && !text.contains('\0') && !text.starts_with("%PDF") {
            return Err(Error::usage("it is not UTF-8").help("save it as UTF-8, or paste its text"));
        }
        let document = judge_statement::read(&text).map_err(Error::usage)?;
        Ok(Self { name, text, document })
    }
}
