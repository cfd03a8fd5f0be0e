//! Signals: those that interrupt the judge, and the names of those that end a program.

use std::io;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use crate::model::{Cancel, Ending, Exit};

pub const SEGMENTATION_FAULT: Ending = Ending::Signal(libc::SIGSEGV);

/// The first Ctrl-C or SIGTERM cancels. A second one exits at once, and the helpers clean up.
pub fn cancel_on_interrupt(cancel: &Cancel) -> io::Result<()> {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let code = Exit::Interrupted.code().into();
        signal_hook::flag::register_conditional_shutdown(signal, code, cancel.flag())?;
        signal_hook::flag::register(signal, cancel.flag())?;
    }
    Ok(())
}

pub fn describe_signal(signal: i32) -> String {
    let meaning = match signal {
        libc::SIGSEGV => "segmentation fault, an invalid memory access",
        libc::SIGABRT => "aborted, as by a failed assertion or an uncaught exception",
        libc::SIGFPE => "arithmetic error, such as an integer division by zero",
        libc::SIGILL | libc::SIGTRAP => {
            "illegal instruction, as after undefined behaviour such as a missing return"
        }
        libc::SIGBUS => "bus error, an invalid memory access",
        libc::SIGPIPE => "wrote to a closed pipe",
        libc::SIGSYS => "made a kind of system call that the sandbox forbids; try --no-sandbox",
        libc::SIGKILL => "killed, but not by the judge",
        _ => "ended by a signal",
    };
    match signal_hook::low_level::signal_name(signal) {
        Some(name) => format!("{name}: {meaning}"),
        None => format!("signal {signal}: {meaning}"),
    }
}
