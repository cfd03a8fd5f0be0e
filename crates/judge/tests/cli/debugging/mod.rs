//! From a failure to its cause: the wrong case, the slow lines, the debugger, and the terminal.

mod cases;
mod debugger;
#[cfg(unix)]
mod profile;
mod screen;
mod terminal;
