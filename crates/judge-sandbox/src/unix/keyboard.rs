//! Single keys from the terminal, with no Enter after them.

use std::io::stdin;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::getpgrp;
use rustix::termios::{
    LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcgetpgrp, tcsetattr,
};

/// The keys that end typed input, after the Enter of its last line.
pub const END_OF_INPUT: &str = "Ctrl-D";

/// Dropping it gives the terminal its settings back. Ctrl-C works as ever.
pub struct Keyboard(Termios);

/// A job in the background would be stopped if it read the terminal or set it.
fn is_in_front() -> bool {
    tcgetpgrp(stdin()).is_ok_and(|group| group == getpgrp())
}

impl Keyboard {
    /// None unless stdin is the terminal of this job.
    pub fn take() -> Option<Self> {
        let before = tcgetattr(stdin()).ok().filter(|_| is_in_front())?;
        let mut settings = before.clone();
        settings.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
        settings.special_codes[SpecialCodeIndex::VMIN] = 1;
        tcsetattr(stdin(), OptionalActions::Now, &settings).ok()?;
        Some(Self(before))
    }

    /// Does not wait for one.
    pub fn key(&self) -> Option<u8> {
        let (terminal, mut key) = (stdin(), [0]);
        let is_ready =
            poll(&mut [PollFd::new(&terminal, PollFlags::IN)], Some(&Timespec::default())) == Ok(1);
        (is_ready && is_in_front() && rustix::io::read(&terminal, &mut key) == Ok(1))
            .then_some(key[0])
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        if is_in_front() {
            _ = tcsetattr(stdin(), OptionalActions::Now, &self.0);
        }
    }
}
