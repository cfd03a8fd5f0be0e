//! The system calls that name a file: filters that hold them back, and their arguments.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use libc::{AT_FDCWD, AT_REMOVEDIR, O_CLOEXEC, O_CREAT, O_TMPFILE, c_long};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use super::requests::Request;

/// `renameat`, which RISC-V lacks and `libc` does not name everywhere.
#[cfg(target_arch = "x86_64")]
const RENAMEAT: c_long = libc::SYS_renameat;
#[cfg(not(target_arch = "x86_64"))]
const RENAMEAT: c_long = 38;
#[cfg(target_arch = "x86_64")]
pub const FSTATAT: c_long = libc::SYS_newfstatat;
#[cfg(not(target_arch = "x86_64"))]
pub const FSTATAT: c_long = 79;

const CALLS: &[c_long] = &[
    libc::SYS_openat,
    libc::SYS_mkdirat,
    libc::SYS_unlinkat,
    libc::SYS_linkat,
    libc::SYS_renameat2,
    RENAMEAT,
    FSTATAT,
    libc::SYS_statx,
    libc::SYS_faccessat,
    libc::SYS_faccessat2,
    libc::SYS_readlinkat,
];

#[cfg(target_arch = "x86_64")]
const OLD_FORMS: &[c_long] = &[
    libc::SYS_open,
    libc::SYS_creat,
    libc::SYS_mkdir,
    libc::SYS_unlink,
    libc::SYS_rmdir,
    libc::SYS_link,
    libc::SYS_rename,
    libc::SYS_stat,
    libc::SYS_lstat,
    libc::SYS_access,
    libc::SYS_readlink,
];
#[cfg(not(target_arch = "x86_64"))]
const OLD_FORMS: &[c_long] = &[];

pub enum Action {
    Open { flags: i32, mode: u32 },
    MakeFolder { mode: u32 },
    Remove { flags: i32 },
    Link { to: PathBuf },
    Rename { to: PathBuf, flags: u32 },
    Stat { buffer: u64 },
    Statx { mask: u32, buffer: u64 },
    Access { mode: u32 },
    ReadLink,
}

impl Action {
    pub fn makes_unnamed_file(&self) -> bool {
        matches!(self, Self::Open { flags, .. } if flags & O_TMPFILE == O_TMPFILE)
    }

    pub fn creates(&self) -> bool {
        match self {
            Self::Open { flags, .. } => flags & O_CREAT != 0 || self.makes_unnamed_file(),
            Self::MakeFolder { .. } => true,
            _ => false,
        }
    }
}

/// The file that a request names, and what it wants done. None if it names none that can be read.
pub fn decode(request: &Request) -> Option<(PathBuf, Action)> {
    let (number, [folder, name, a, b, c, _]) = modern_form(request.number(), request.arguments());
    let second_path = || request.path(a as i32, b);
    let action = match number {
        libc::SYS_openat => Action::Open { flags: a as i32, mode: b as u32 },
        libc::SYS_mkdirat => Action::MakeFolder { mode: a as u32 },
        libc::SYS_unlinkat => Action::Remove { flags: a as i32 },
        libc::SYS_linkat => Action::Link { to: second_path()? },
        libc::SYS_renameat2 => Action::Rename { to: second_path()?, flags: c as u32 },
        RENAMEAT => Action::Rename { to: second_path()?, flags: 0 },
        FSTATAT => Action::Stat { buffer: a },
        libc::SYS_statx => Action::Statx { mask: b as u32, buffer: c },
        libc::SYS_faccessat | libc::SYS_faccessat2 => Action::Access { mode: a as u32 },
        libc::SYS_readlinkat => Action::ReadLink,
        _ => return None,
    };
    Some((request.path(folder as i32, name)?, action))
}

/// The `…at` call that does the same as one of x86-64's older calls.
#[cfg(target_arch = "x86_64")]
fn modern_form(number: c_long, arguments: [u64; 6]) -> (c_long, [u64; 6]) {
    let here = AT_FDCWD as u64;
    let [name, a, b, ..] = arguments;
    let (number, a, b) = match number {
        libc::SYS_open => (libc::SYS_openat, a, b),
        libc::SYS_creat => (libc::SYS_openat, (O_CREAT | libc::O_WRONLY | libc::O_TRUNC) as u64, a),
        libc::SYS_mkdir => (libc::SYS_mkdirat, a, 0),
        libc::SYS_unlink => (libc::SYS_unlinkat, 0, 0),
        libc::SYS_rmdir => (libc::SYS_unlinkat, AT_REMOVEDIR as u64, 0),
        libc::SYS_link => (libc::SYS_linkat, here, a),
        libc::SYS_rename => (RENAMEAT, here, a),
        libc::SYS_stat | libc::SYS_lstat => (FSTATAT, a, 0),
        libc::SYS_access => (libc::SYS_faccessat, a, 0),
        libc::SYS_readlink => (libc::SYS_readlinkat, a, b),
        _ => return (number, arguments),
    };
    (number, [here, name, a, b, 0, 0])
}

#[cfg(not(target_arch = "x86_64"))]
fn modern_form(number: c_long, arguments: [u64; 6]) -> (c_long, [u64; 6]) {
    _ = (AT_FDCWD, AT_REMOVEDIR);
    (number, arguments)
}

/// Holds back every call that names a file, and those of `guarded`.
pub fn filter_all(guarded: &[c_long]) -> io::Result<BpfProgram> {
    let calls = [CALLS, OLD_FORMS, guarded, &[libc::SYS_bind]].concat();
    let rules = calls.into_iter().map(|call| (call, Vec::new())).collect();
    notifying(rules).map_err(io::Error::other)
}

/// Holds back the calls that create a file, and opens without `O_CLOEXEC`. C, C++ and Java open a
/// user's files that way, while loaders, interpreters and the helper itself set the flag.
pub fn filter_few() -> io::Result<BpfProgram> {
    let opens = |argument: u8| -> Result<Vec<SeccompRule>, BackendError> {
        let rule = |(mask, value): (i32, i32)| {
            let test = SeccompCmpOp::MaskedEq(mask as u64);
            let length = SeccompCmpArgLen::Dword;
            SeccompRule::new(vec![SeccompCondition::new(argument, length, test, value as u64)?])
        };
        [(O_CREAT, O_CREAT), (O_TMPFILE, O_TMPFILE), (O_CLOEXEC, 0)].into_iter().map(rule).collect()
    };
    let compile = || {
        notifying(BTreeMap::from([
            (libc::SYS_openat, opens(2)?),
            (libc::SYS_mkdirat, Vec::new()),
            (libc::SYS_bind, Vec::new()),
            #[cfg(target_arch = "x86_64")]
            (libc::SYS_open, opens(1)?),
            #[cfg(target_arch = "x86_64")]
            (libc::SYS_creat, Vec::new()),
            #[cfg(target_arch = "x86_64")]
            (libc::SYS_mkdir, Vec::new()),
        ]))
    };
    compile().map_err(io::Error::other)
}

fn notifying(rules: BTreeMap<i64, Vec<SeccompRule>>) -> Result<BpfProgram, BackendError> {
    // seccompiler has no action that notifies, so one that it has stands in for it.
    let arch = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Log, arch)?;
    let mut program = BpfProgram::try_from(filter)?;
    for instruction in &mut program {
        if u32::from(instruction.code) == libc::BPF_RET && instruction.k == libc::SECCOMP_RET_LOG {
            instruction.k = libc::SECCOMP_RET_USER_NOTIF;
        }
    }
    Ok(program)
}
