//! Removing things from the cache: all of it, or what it takes to stay within its limit.
//!
//! The cache's folder may hold the user's own files, even in a folder named like an area. So only
//! entries with the kind of name that the judge gives are counted or removed.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use judge_base::files::{Kind, Walk};
use judge_base::{IoContext, Result};
use judge_sandbox::files::open_entry;

use super::key::Key;
use super::seal;
use super::store::{Area, Cache, DRAFT, LEASE, RANDOM_LENGTH};

/// Measuring the cache walks all of it, so it is done only this often.
const SWEEP_INTERVAL: Duration = Duration::from_secs(10 * 60);
/// How long an input that a report points at is safe from the limit.
const INPUT_LIFETIME: Duration = Duration::from_secs(24 * 3600);
/// A lease is locked just after it is made, so a young one without a lock may still get it.
const LEASE_GRACE: Duration = Duration::from_secs(60);
/// The fewest hexadecimal digits that count as a hash in an entry's name.
const SHORTEST_HASH: usize = 16;
/// The same for inputs, whose names are short because people read them.
const SHORTEST_INPUT_HASH: usize = 12;

struct Entry {
    area: Area,
    path: PathBuf,
    used: SystemTime,
    bytes: u64,
    /// A draft, a scratch folder or a lease: worth nothing once its judge has ended.
    transient: bool,
}

/// Bytes that `Cache::clear` removed, and bytes that it left to running judges.
pub struct Cleared {
    pub freed: u64,
    pub kept: u64,
}

fn age(moment: SystemTime) -> Duration {
    moment.elapsed().unwrap_or_default()
}

fn last_use(entry: &Path) -> io::Result<SystemTime> {
    let modified = |path: &Path| fs::metadata(path)?.modified();
    Ok(modified(entry)?.max(modified(&seal::path_of(entry)).unwrap_or(SystemTime::UNIX_EPOCH)))
}

impl Entry {
    /// None for a file that is not the judge's, and for the seal of another entry.
    fn read(area: Area, found: &fs::DirEntry) -> Option<Self> {
        let name = found.file_name().into_string().ok()?;
        let path = found.path();
        if name.strip_suffix(seal::BESIDE).is_some_and(|rest| path.with_file_name(rest).exists()) {
            return None;
        }
        let stem = name.split('.').next()?;
        let random = |prefix: &str, length: usize| {
            stem.strip_prefix(prefix).is_some_and(|rest| {
                rest.len() == length && rest.bytes().all(|byte| byte.is_ascii_alphanumeric())
            })
        };
        let shortest = if area == Area::Inputs { SHORTEST_INPUT_HASH } else { SHORTEST_HASH };
        let hashed = stem.bytes().rev().take_while(u8::is_ascii_hexdigit).count() >= shortest;
        let transient = random(DRAFT, RANDOM_LENGTH)
            || hashed && stem.starts_with(DRAFT)
            || area == Area::Leases && random(LEASE, RANDOM_LENGTH)
            || area == Area::Scratch && random("run-", 6);
        if !hashed && !transient || found.file_type().ok()?.is_symlink() {
            return None;
        }
        let files = Walk::without_links(&path).flatten().filter(|file| file.kind == Kind::File);
        let bytes = files.filter_map(|file| Some(fs::metadata(file.path).ok()?.len())).sum();
        Some(Self { area, used: last_use(&path).ok()?, path, bytes, transient })
    }

    /// Removes it, unless it has been used since `horizon`. Gives whether it is gone.
    fn remove(&self, horizon: SystemTime) -> io::Result<bool> {
        if self.area == Area::Leases && self.transient && age(self.used) < LEASE_GRACE {
            return Ok(false);
        }
        let remove = || {
            let entry = open_entry(&self.path)?;
            if is_locked(&entry) || last_use(&self.path)? >= horizon {
                return Ok(false);
            }
            if !entry.metadata()?.is_dir() {
                _ = fs::remove_file(seal::path_of(&self.path));
                return fs::remove_file(&self.path).map(|()| true);
            }
            // No judge may find a folder that is half removed.
            let name = Key::default().word(&self.path).bytes(format!("{horizon:?}")).finish();
            let doomed = self.path.with_file_name(format!("{DRAFT}{name}"));
            fs::rename(&self.path, &doomed)?;
            drop(entry);
            fs::remove_dir_all(doomed).map(|()| true)
        };
        match remove() {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(true),
            // Windows removes nothing that is open or running.
            Err(_) if cfg!(windows) => Ok(false),
            other => other,
        }
    }
}

/// Takes the lock if nobody holds it.
fn is_locked(file: &File) -> bool {
    matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

impl Cache {
    fn entries_in(&self, area: Area) -> impl Iterator<Item = Entry> {
        let found = fs::read_dir(self.root.join(area.name())).into_iter().flatten().flatten();
        found.filter_map(move |found| Entry::read(area, &found))
    }

    fn entries(&self) -> Vec<Entry> {
        Area::ALL.into_iter().flat_map(|area| self.entries_in(area)).collect()
    }

    /// When the oldest running judge began, or now. Ask after listing the entries, so that the
    /// maker of each is either seen here or has ended.
    fn horizon(&self) -> SystemTime {
        let now = SystemTime::now();
        let held = |path: &Path| File::open(path).is_ok_and(|lease| is_locked(&lease));
        let leases = self.entries_in(Area::Leases).filter(|lease| held(&lease.path));
        leases.map(|lease| lease.used).fold(now, SystemTime::min)
    }

    /// In bytes.
    pub fn size(&self) -> u64 {
        self.entries().iter().map(|entry| entry.bytes).sum()
    }

    /// Removes all that no running judge may be using.
    pub fn clear(&self) -> Result<Cleared> {
        let entries = self.entries();
        let horizon = self.horizon();
        let mut cleared = Cleared { freed: 0, kept: 0 };
        let mut outcome = Ok(());
        for entry in entries {
            match entry.remove(horizon).cannot("remove", &entry.path) {
                Ok(true) => cleared.freed += entry.bytes,
                Ok(false) => cleared.kept += entry.bytes,
                Err(error) => outcome = Err(error),
            }
        }
        outcome.map(|()| cleared)
    }

    /// Removes what ended judges left behind, then the least recently used entries until the rest
    /// fit. Between sweeps it costs one `stat`. What cannot be removed is left.
    pub fn keep_within(&self, limit: u64) {
        if !self.was_used() {
            return;
        }
        // The name holds the limit, so that a new limit applies at once.
        let stamp = self.root.join(Area::Leases.name()).join(format!("swept-{limit:016x}"));
        let swept = fs::metadata(&stamp).and_then(|stamp| stamp.modified());
        if swept.is_ok_and(|swept| swept.elapsed().is_ok_and(|age| age < SWEEP_INTERVAL))
            || File::create(&stamp).is_err()
        {
            return;
        }
        let mut entries = self.entries();
        let horizon = self.horizon();
        entries.sort_by_key(|entry| (!entry.transient, entry.used));
        let mut size: u64 = entries.iter().map(|entry| entry.bytes).sum();
        for entry in entries {
            let promised = entry.area == Area::Inputs && age(entry.used) < INPUT_LIFETIME;
            let unwanted = entry.transient || size > limit && !promised;
            if unwanted && entry.remove(horizon).unwrap_or(false) {
                size -= entry.bytes;
            }
        }
    }
}
