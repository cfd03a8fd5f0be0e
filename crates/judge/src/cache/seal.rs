//! Telling a whole entry from one that was cut short, changed or partly deleted.
//!
//! A seal lists the size, permissions and modification time of each of an entry's files, so checking
//! it reads none of them. A folder's seal is inside it, and a file's is beside it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use judge_base::files::{self, Kind, Walk};
use judge_base::{IoContext, Result};
use judge_sandbox::files::attributes;
use serde::{Deserialize, Serialize};

pub(super) const BESIDE: &str = ".seal";
const INSIDE: &str = ".judge-seal";

#[derive(PartialEq, Serialize, Deserialize)]
struct State {
    bytes: u64,
    attributes: u32,
    modified: Option<Result<Duration, Duration>>,
}

impl State {
    fn of(path: &Path) -> Option<Self> {
        let file = fs::symlink_metadata(path).ok()?;
        // A time may lie before 1970.
        let from_epoch =
            |time: SystemTime| time.duration_since(UNIX_EPOCH).map_err(|early| early.duration());
        Some(Self {
            bytes: file.len(),
            attributes: attributes(&file),
            modified: file.modified().ok().map(from_epoch),
        })
    }
}

/// Each file's place in the entry, which is empty where the entry is that file, and its state.
type Seal = Vec<(OsString, Option<State>)>;

pub(super) fn path_of(entry: &Path) -> PathBuf {
    if entry.is_dir() {
        return entry.join(INSIDE);
    }
    let mut beside = entry.as_os_str().to_owned();
    beside.push(BESIDE);
    beside.into()
}

/// Records the file or folder as it is now.
pub fn write(entry: &Path) -> Result<()> {
    let path = path_of(entry);
    let mut seal = Seal::new();
    for found in Walk::without_links(entry) {
        let found = found?;
        if found.kind != Kind::Folder && found.path != path {
            let place = found.path.strip_prefix(entry).unwrap_or(&found.path);
            seal.push((place.into(), State::of(&found.path)));
        }
    }
    let bytes = postcard::to_stdvec(&seal).map_err(std::io::Error::other).cannot("write", &path)?;
    files::replace(&path, &bytes[..])
}

/// Whether every file is as it was recorded. Files that have been added do not count.
pub fn holds(entry: &Path) -> bool {
    let bytes = fs::read(path_of(entry)).unwrap_or_default();
    let unchanged = |(place, state): &(OsString, Option<State>)| {
        let file = if place.is_empty() { entry.to_owned() } else { entry.join(place) };
        State::of(&file) == *state
    };
    postcard::from_bytes::<Seal>(&bytes).is_ok_and(|seal| seal.iter().all(unchanged))
}
