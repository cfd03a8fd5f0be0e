//! seccomp: what Landlock does not cover.
//!
//! Installing a filter compiles it, which costs more than the rest of a launch. So the helper takes
//! the filter on itself, once, and programs inherit it. The two forbidden calls that the helper
//! still needs pass when an unused argument holds a random [`Password`], which `exec` erases.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::io;

use libc::{SOCK_CLOEXEC, SOCK_NONBLOCK, SOCK_SEQPACKET, SOCK_STREAM, c_long};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, TargetArch,
};

use crate::unix::kernel::interface::Pid;

const FORBIDDEN: &[c_long] = &[
    // The way round every filter.
    libc::SYS_io_uring_setup,
    // Leaving the process group, and reaching into other processes.
    libc::SYS_setsid,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_unshare,
    libc::SYS_setns,
    // Changes to files that Landlock lets through.
    libc::SYS_truncate,
    libc::SYS_fchmod,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    452, // fchmodat2
    463, // setxattrat
    466, // removexattrat
    // Objects that would outlive the program.
    libc::SYS_shmget,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    libc::SYS_add_key,
    libc::SYS_keyctl,
];

#[cfg(target_arch = "x86_64")]
const FORBIDDEN_OLD_FORMS: &[c_long] =
    &[libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const FORBIDDEN_OLD_FORMS: &[c_long] = &[];

#[derive(Clone, Copy)]
pub struct Password(u64);

impl Password {
    const ARGUMENT: u8 = 5;

    pub fn random() -> Self {
        Self(RandomState::new().hash_one(0))
    }

    fn call(self, number: c_long, [a, b, c, d]: [c_long; 4]) -> c_long {
        // SAFETY: both callers pass integers only, for calls that dereference none of them.
        unsafe { libc::syscall(number, a, b, c, d, 0 as c_long, self.0) }
    }

    pub fn lead_new_group(self) -> c_long {
        self.call(libc::SYS_setpgid, [0; 4])
    }

    /// For `PTRACE_TRACEME` and `PTRACE_CONT`.
    pub fn ptrace(self, request: c_long, pid: Pid, signal: i32) -> c_long {
        self.call(libc::SYS_ptrace, [request, pid.into(), 0, signal.into()])
    }
}

pub fn available() -> bool {
    let action = libc::SECCOMP_RET_ERRNO;
    // SAFETY: the call only reads the `u32` that the pointer refers to.
    let known =
        unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_GET_ACTION_AVAIL, 0, &action) };
    known == 0 && TargetArch::try_from(std::env::consts::ARCH).is_ok()
}

/// Matches a call whose argument is none of `values`.
fn unless(
    argument: u8,
    length: SeccompCmpArgLen,
    values: &[u64],
) -> Result<Vec<SeccompRule>, BackendError> {
    let differs = |&value| SeccompCondition::new(argument, length.clone(), SeccompCmpOp::Ne, value);
    Ok(vec![SeccompRule::new(values.iter().map(differs).collect::<Result<_, _>>()?)?])
}

fn refusing(rules: BTreeMap<i64, Vec<SeccompRule>>) -> Result<BpfProgram, BackendError> {
    let refuse = SeccompAction::Errno(libc::EPERM as u32);
    SeccompFilter::new(rules, SeccompAction::Allow, refuse, std::env::consts::ARCH.try_into()?)?
        .try_into()
}

/// Matches a call for a socket that is not a Unix socket of one of these `kinds`.
fn other_sockets(kinds: &[i32]) -> Result<Vec<SeccompRule>, BackendError> {
    let flags = [0, SOCK_CLOEXEC, SOCK_NONBLOCK, SOCK_CLOEXEC | SOCK_NONBLOCK];
    let types: Vec<_> =
        kinds.iter().flat_map(|kind| flags.map(|flag| (kind | flag) as u64)).collect();
    let other_family = unless(0, SeccompCmpArgLen::Dword, &[libc::AF_UNIX as u64])?;
    Ok([other_family, unless(1, SeccompCmpArgLen::Dword, &types)?].concat())
}

fn always(calls: &[c_long]) -> BTreeMap<i64, Vec<SeccompRule>> {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

pub fn forbidding(calls: &[c_long]) -> io::Result<BpfProgram> {
    refusing(always(calls)).map_err(io::Error::other)
}

/// Puts the filter on the calling process and all that it will start. It also forbids `more`.
pub fn restrict(password: Password, more: &[c_long]) -> io::Result<()> {
    let compile = || {
        let mut rules = always(&[FORBIDDEN, FORBIDDEN_OLD_FORMS, more].concat());
        // A socket for datagrams could send to any address, without `connect`.
        rules.insert(libc::SYS_socket, other_sockets(&[SOCK_STREAM])?);
        rules.insert(libc::SYS_socketpair, other_sockets(&[SOCK_STREAM, SOCK_SEQPACKET])?);
        for call in [libc::SYS_setpgid, libc::SYS_ptrace] {
            rules.insert(call, unless(Password::ARGUMENT, SeccompCmpArgLen::Qword, &[password.0])?);
        }
        rules.insert(libc::SYS_prlimit64, unless(0, SeccompCmpArgLen::Dword, &[0])?);
        refusing(rules)
    };
    seccompiler::apply_filter(&compile().map_err(io::Error::other)?).map_err(io::Error::other)
}

/// For kernels whose Landlock cannot scope signals: a filter per launch, which lets a program
/// signal only its first process and its own group.
pub struct SignalFilter {
    program: BpfProgram,
    /// The instructions that hold the process ID.
    slots: Vec<usize>,
}

impl SignalFilter {
    const PLACEHOLDER: u32 = 0x7ead_beef;

    /// It leaves alone the calls that the helper has `guarded`.
    pub fn new(guarded: &[c_long]) -> io::Result<Self> {
        let compile = || {
            let mut rules = BTreeMap::from([(libc::SYS_pidfd_send_signal, Vec::new())]);
            let itself = [0, Self::PLACEHOLDER.into()];
            for call in [
                libc::SYS_kill,
                libc::SYS_tkill,
                libc::SYS_tgkill,
                libc::SYS_rt_sigqueueinfo,
                libc::SYS_rt_tgsigqueueinfo,
            ] {
                rules.insert(call, unless(0, SeccompCmpArgLen::Dword, &itself)?);
            }
            rules.retain(|call, _| !guarded.contains(call));
            refusing(rules)
        };
        let program = compile().map_err(io::Error::other)?;
        let slots = (0..program.len()).filter(|&i| program[i].k == Self::PLACEHOLDER).collect();
        Ok(Self { program, slots })
    }

    /// Allocates nothing, so it may run between `vfork` and `exec`.
    pub fn apply(&mut self, pid: Pid) -> bool {
        for &slot in &self.slots {
            self.program[slot].k = pid as u32;
        }
        seccompiler::apply_filter(&self.program).is_ok()
    }
}
