//! The console's Ctrl-C, and its single keys.

use std::io::{self, IsTerminal, stdin};
use std::os::windows::io::AsRawHandle;
use std::process::{self, Command};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use judge_base::{Cancel, Exit};
use windows_sys::Win32::System::Console::{
    CTRL_BREAK_EVENT, CTRL_C_EVENT, GetNumberOfConsoleInputEvents, INPUT_RECORD, KEY_EVENT,
    ReadConsoleInputW, SetConsoleCtrlHandler,
};

use super::job::checked;

/// The keys that end typed input, after the Enter of its last line.
pub const END_OF_INPUT: &str = "Ctrl-Z, and Enter again";

static CANCEL: OnceLock<Cancel> = OnceLock::new();
static IS_HANDED_OVER: AtomicBool = AtomicBool::new(false);

/// Windows calls it on a thread of its own.
extern "system" fn on_interrupt(event: u32) -> i32 {
    if !matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
        return 0;
    }
    if let Some(cancel) = CANCEL.get().filter(|_| !IS_HANDED_OVER.load(Ordering::SeqCst)) {
        if cancel.is_cancelled() {
            process::exit(Exit::Interrupted.code().into());
        }
        cancel.cancel();
    }
    1
}

/// Ctrl-C or Ctrl-Break cancels. A later one exits at once, and the jobs die with the judge.
pub fn cancel_on_interrupt(cancel: &Cancel) -> io::Result<()> {
    _ = CANCEL.set(cancel.clone());
    // SAFETY: the handler is a function, which lives as long as the process.
    checked(unsafe { SetConsoleCtrlHandler(Some(on_interrupt), 1) })
}

/// Leaves the console and its Ctrl-C to the command, and exits as that does. Returns only on
/// failure. A program's stack is in its own file.
pub fn hand_over(command: &mut Command, _stack: u64) -> io::Error {
    IS_HANDED_OVER.store(true, Ordering::SeqCst);
    match command.status() {
        Ok(status) => process::exit(status.code().unwrap_or_default()),
        Err(cause) => cause,
    }
}

/// A console shows keys only while a line is read, so nothing needs to be set.
pub struct Keyboard(());

impl Keyboard {
    /// None unless stdin is a console.
    pub fn take() -> Option<Self> {
        (stdin().is_terminal() && waiting_events().is_some()).then_some(Self(()))
    }

    /// Does not wait for one.
    pub fn key(&self) -> Option<u8> {
        while waiting_events()? > 0 {
            let (mut record, mut read) = (INPUT_RECORD::default(), 0);
            // SAFETY: the call writes one record and its count. Any bits are a valid key event.
            let (key, letter) = unsafe {
                checked(ReadConsoleInputW(stdin().as_raw_handle(), &mut record, 1, &mut read))
                    .ok()?;
                (record.Event.KeyEvent, record.Event.KeyEvent.uChar.UnicodeChar)
            };
            if u32::from(record.EventType) == KEY_EVENT && key.bKeyDown != 0 && letter != 0 {
                return letter.try_into().ok();
            }
        }
        None
    }
}

fn waiting_events() -> Option<u32> {
    let mut count = 0;
    // SAFETY: the call writes only `count`, and fails on a handle that is no console.
    checked(unsafe { GetNumberOfConsoleInputEvents(stdin().as_raw_handle(), &mut count) }).ok()?;
    Some(count)
}
