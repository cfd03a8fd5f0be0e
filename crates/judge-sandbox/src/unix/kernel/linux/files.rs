//! Landlock: which files a confined program may touch.

use std::ffi::OsString;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
    path_beneath_rules,
};

/// The first version that keeps a program from signalling others.
pub const SCOPED_ABI: i64 = 6;

/// `/usr` is not allowed whole, because container images keep projects in `/usr/src`.
/// Node and Java do not start without `/etc`, nor sanitizers without `/proc`.
const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib32",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/nix/store",
    "/gnu/store",
    "/etc",
    "/proc",
    "/sys",
    "/dev/urandom",
    "/dev/random",
    "/dev/zero",
];

/// The kernel's Landlock version, or 0. `JUDGE_LANDLOCK_ABI` lowers it, to try older kernels' paths.
pub fn abi() -> i64 {
    static VERSION: LazyLock<i64> = LazyLock::new(|| {
        // SAFETY: with a null attribute and flag 1 the call reads no memory and returns the version.
        let kernel = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, 1) };
        let most = std::env::var("JUDGE_LANDLOCK_ABI").ok().and_then(|text| text.parse().ok());
        (kernel as i64).min(most.unwrap_or(i64::MAX)).max(0)
    });
    *VERSION
}

/// The system's folders, and those of `LD_LIBRARY_PATH`.
pub fn always_readable<'a>() -> impl Iterator<Item = &'a Path> {
    static LIBRARIES: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let list = std::env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
        std::env::split_paths(&list).filter(|path| path.is_absolute()).collect()
    });
    SYSTEM.iter().map(Path::new).chain(LIBRARIES.iter().map(PathBuf::as_path))
}

/// Rules that allow writing in `folder`, and reading the system and `readable`.
pub fn ruleset(folder: &Path, readable: &[OsString]) -> io::Result<OwnedFd> {
    let version = ABI::from(abi().min(SCOPED_ABI) as i32);
    let all = AccessFs::from_all(version);
    let read = AccessFs::from_read(version);
    // Without links and devices, a file in the folder is always one that the program wrote.
    let special = AccessFs::MakeSym | AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeFifo;
    let build = || -> Result<Option<OwnedFd>, RulesetError> {
        let mut ruleset = Ruleset::default().handle_access(all)?;
        if abi() >= SCOPED_ABI {
            ruleset = ruleset.scope(Scope::from_all(version))?;
        }
        Ok(ruleset
            .create()?
            .add_rules(path_beneath_rules(always_readable(), read))?
            .add_rules(path_beneath_rules(readable, read))?
            .add_rules(path_beneath_rules(["/dev/null"], all))?
            .add_rules(path_beneath_rules([folder], all & !special))?
            .into())
    };
    build().map_err(io::Error::other)?.ok_or_else(|| io::Error::other("Landlock made no ruleset"))
}

/// Rules that allow reading only the files in `folder` and `readable`, and forbid nothing else.
pub fn reading_ruleset(folder: &Path, readable: &[OsString]) -> io::Result<OwnedFd> {
    let build = || -> Result<Option<OwnedFd>, RulesetError> {
        // A file may move between folders only by a rule, and never to where more may read it.
        Ok(Ruleset::default()
            .handle_access(AccessFs::ReadFile | AccessFs::Refer)?
            .create()?
            .add_rules(path_beneath_rules(["/"], AccessFs::Refer).filter(|_| abi() > 1))?
            .add_rules(path_beneath_rules(readable, AccessFs::ReadFile))?
            .add_rules(path_beneath_rules([folder], AccessFs::ReadFile))?
            .into())
    };
    build().map_err(io::Error::other)?.ok_or_else(|| io::Error::other("Landlock made no ruleset"))
}
