//! What this machine denies a build. A compiler that runs out of room fails as it does on a wrong
//! source, and says why in words that vary, so the limits and the disk are asked instead.

use std::io::{self, Read};
use std::path::Path;

use judge_base::text::shown;
use judge_base::units::{MIB, show_size};
use judge_base::{Error, ErrorKind};

use super::ulimits::Ulimit;
use crate::launch::Bounds;

/// An ordinary build writes less than this.
const LEAST_ROOM: u64 = 16 * MIB;
/// A precompiled header or a very large program takes less than this.
const AMPLE_ROOM: u64 = 256 * MIB;

/// Something of which a build gets less than it may need.
pub struct Shortage {
    error: Error,
    /// So little is left that a failure says nothing about the source.
    pub is_severe: bool,
    /// It concerns what is written, and so not a compiler that only checks the source.
    pub is_of_storage: bool,
}

impl Shortage {
    /// The error for a build that has failed with this message.
    pub fn error(&self, said: &str) -> Error {
        let start: Vec<_> = said.lines().take(8).collect();
        let mut error = self.error.clone();
        error.message.text =
            format!("{}\n{}", error.message.text, start.join("\n")).trim_end().into();
        error
    }
}

/// The worst shortage for a build with these bounds that writes in `folder`.
pub fn build_shortage(folder: &Path, bounds: &Bounds) -> Option<Shortage> {
    let mut found = low_limits(bounds);
    // Under a low limit on files, the trial on the disk would fail too.
    if !found.iter().any(|shortage| shortage.is_severe) {
        found.extend(full_disk(folder));
    }
    found.into_iter().min_by_key(|shortage| !shortage.is_severe)
}

fn low_limits(bounds: &Bounds) -> Vec<Shortage> {
    // Below the first figure no build can be trusted, and below the second some fail.
    let limits = [
        (Ulimit::FileSize, LEAST_ROOM, bounds.output),
        (Ulimit::AddressSpace, bounds.memory / 2, u64::MAX),
        (Ulimit::Data, bounds.memory / 2, u64::MAX),
        (Ulimit::OpenFiles, 64, 256),
        (Ulimit::Processes, 128, 1024),
        (Ulimit::Cpu, 10, bounds.cpu.as_secs()),
    ];
    let low = limits.into_iter().filter(|(limit, _, ample)| limit.hard() < *ample);
    let shortage = |(limit, least, _): (Ulimit, u64, u64)| Shortage {
        error: limit.error("keeps a program from being built"),
        is_severe: limit.hard() < least,
        is_of_storage: limit == Ulimit::FileSize,
    };
    low.map(shortage).collect()
}

/// Writes a trial file, since free space does not show a quota or a lack of inodes.
fn full_disk(folder: &Path) -> Option<Shortage> {
    let trial = tempfile::tempfile_in(folder)
        .and_then(|mut file| io::copy(&mut io::repeat(0).take(LEAST_ROOM), &mut file));
    let disk = rustix::fs::statvfs(folder).ok()?;
    let free = disk.f_bavail.saturating_mul(disk.f_frsize);
    let real = shown(&folder.canonicalize().ok()?);
    let cause = match &trial {
        Err(cause) => format!("the disk that holds {real} is full or nearly so: {cause}"),
        Ok(_) if disk.f_blocks > 0 && free < AMPLE_ROOM => {
            format!("the disk that holds {real} has only {} free", show_size(free))
        }
        Ok(_) => return None,
    };
    let error = Error::usage(format!("cannot build, because {cause}")).help(
        "free some space (`judge clean` helps), or choose another place with JUDGE_CACHE_DIR",
    );
    Some(Shortage {
        error: Error { kind: ErrorKind::Io, ..error },
        is_severe: trial.is_err(),
        is_of_storage: true,
    })
}
