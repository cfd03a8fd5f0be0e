//! The files that go into a bundle.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use judge_base::text::shown;
use judge_base::units::{MIB, show_size};
use judge_base::{Error, Result};

use crate::compile::Cleaned;

/// Far more than any judge takes. It ends a file that includes itself.
const LARGEST_BUNDLE: u64 = 16 * MIB;
const DEEPEST: usize = 100;

pub struct Reader {
    /// Each once, the main source first.
    pub files: Vec<PathBuf>,
    encoding: Option<&'static Encoding>,
    bytes: u64,
}

impl Reader {
    pub fn new(encoding: Option<&'static Encoding>) -> Self {
        Self { files: Vec::new(), encoding, bytes: 0 }
    }

    /// As a lossless text with plain spaces and line ends, and a last newline.
    pub fn read(&mut self, file: &Path) -> Result<String> {
        let text = self.read_exactly(file)?.replace("\r\n", "\n");
        Ok(if text.ends_with('\n') { text } else { text + "\n" })
    }

    /// With its line ends as they are.
    pub fn read_exactly(&mut self, file: &Path) -> Result<String> {
        let cleaned = Cleaned::read(file, self.encoding).ok_or_else(|| {
            Error::usage(format!("cannot read {}", shown(file)))
                .help("check that it is a source file")
        })?;
        let text = cleaned.text;
        self.bytes += text.len() as u64;
        if self.bytes > LARGEST_BUNDLE {
            let cause =
                format!("with {}, the bundle passes {}", shown(file), show_size(LARGEST_BUNDLE));
            return Err(Error::usage(cause).help("include less, and give each header a guard"));
        }
        if !self.files.iter().any(|known| known == file) {
            self.files.push(file.to_owned());
        }
        Ok(text)
    }
}

pub fn check_depth(file: &Path, depth: usize) -> Result<()> {
    if depth <= DEEPEST {
        return Ok(());
    }
    Err(Error::usage(format!("{} is more than {DEEPEST} files deep", shown(file)))
        .help("check for a file that includes itself"))
}
