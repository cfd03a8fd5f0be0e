//! The file that `--out` names. It may replace an earlier bundle, and nothing of the user's.

use std::path::Path;

use judge_base::files::{self, RealPath};
use judge_base::text::{bytes_of, shown};
use judge_base::{Error, Result};

use crate::cache::{Area, Cache, Key};

pub fn write(cache: &Cache, out: &Path, text: &str) -> Result<()> {
    let bytes = bytes_of(text);
    // The cache remembers each bundle that was written, by its place and its content.
    let entry = || {
        let place = out.real_path().unwrap_or_default();
        Key::default().bytes("bundle").word(place).file(out).finish()
    };
    if !files::create(out, &bytes[..])? {
        if out.is_file() && std::fs::read(out).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        if cache.find(Area::Tools, &entry()).is_none() {
            let cause = format!("{} exists, and is not a bundle as the judge wrote it", shown(out));
            return Err(Error::usage(cause).help("remove it, or name another file"));
        }
        files::replace(out, &bytes[..])?;
    }
    cache.store(Area::Tools, &entry(), &[][..]).map(drop)
}
