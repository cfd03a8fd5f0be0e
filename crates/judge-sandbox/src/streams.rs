//! The files that a program gets as its stdin.

use std::fs::File;
use std::io::{self, Seek, Write};

use crate::system::pipes::{is_pipe, pipe, unread_bytes};

/// A pipe that holds these few bytes and then ends.
pub fn filled_pipe(bytes: &[u8]) -> io::Result<File> {
    let (reader, mut writer) = pipe()?;
    writer.write_all(bytes)?;
    Ok(reader)
}

/// How far a program has read in this file. None for a pipe.
pub fn bytes_read(mut stdin: &File) -> Option<u64> {
    if is_pipe(stdin) { None } else { stdin.stream_position().ok() }
}

/// Whether a program has read from this file or filled pipe.
pub fn was_read(stdin: &File) -> bool {
    bytes_read(stdin).map_or_else(|| unread_bytes(stdin) == 0, |position| position > 0)
}
