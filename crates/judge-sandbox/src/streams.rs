//! The files that a program gets as its stdin.

use std::fs::File;
use std::io::{self, Seek, Write};

use crate::system::pipes::{pipe, unread_bytes};

/// A pipe that holds these few bytes and then ends.
pub fn filled_pipe(bytes: &[u8]) -> io::Result<File> {
    let (reader, mut writer) = pipe()?;
    writer.write_all(bytes)?;
    Ok(reader)
}

/// Whether a program has read from this file or filled pipe.
pub fn was_read(mut stdin: &File) -> bool {
    match stdin.stream_position() {
        Ok(position) => position > 0,
        Err(_) => unread_bytes(stdin) == 0,
    }
}
