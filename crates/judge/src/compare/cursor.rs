//! A sliding window over a text.

use std::io::{self, Read};

use crate::model::Mode;

/// The buffer starts small, since most texts are, and doubles up to the larger size.
const SMALLEST: usize = 512;
const LARGEST: usize = 128 * 1024;

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// What counts of a stretch of white space. A stretch has no bound, so its bytes are hashed.
#[derive(Default, PartialEq)]
pub struct Gap {
    newlines: u64,
    length: u64,
    hash: u128,
}

impl Gap {
    fn push(&mut self, byte: u8, mode: Mode) {
        if byte == b'\n' && mode != Mode::Exact {
            *self = Self { newlines: self.newlines + 1, ..Self::default() };
        } else if mode != Mode::TokensByLine {
            // The 128-bit FNV prime.
            self.hash = (self.hash ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13b);
            self.length += 1;
        }
    }
}

pub struct Cursor<R> {
    reader: R,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// Bytes that came before the buffer.
    dropped: u64,
    exhausted: bool,
}

impl<R: Read> Cursor<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, buffer: vec![0; SMALLEST], start: 0, end: 0, dropped: 0, exhausted: false }
    }

    pub fn window(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn offset(&self) -> u64 {
        self.dropped + self.start as u64
    }

    pub fn advance(&mut self, bytes: usize) {
        self.start += bytes;
    }

    /// Makes the window at least `least` bytes long, or all that is left.
    #[inline]
    pub fn fill(&mut self, least: usize) -> io::Result<()> {
        while self.end - self.start < least && !self.exhausted {
            self.read_more()?;
        }
        Ok(())
    }

    #[cold]
    fn read_more(&mut self) -> io::Result<()> {
        if self.end == self.buffer.len() {
            self.buffer.copy_within(self.start..self.end, 0);
            self.dropped += self.start as u64;
            self.end -= self.start;
            self.start = 0;
            self.buffer.resize((self.buffer.len() * 2).min(LARGEST), 0);
        }
        match self.reader.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.exhausted = true,
            Ok(read) => self.end += read,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Up to `most` bytes of the token that starts the window.
    pub fn token(&self, most: usize) -> &[u8] {
        let window = self.window();
        let window = &window[..window.len().min(most)];
        &window[..window.iter().position(|&byte| is_space(byte)).unwrap_or(window.len())]
    }

    #[inline]
    pub fn skip_gap(&mut self, mode: Mode) -> io::Result<Gap> {
        let mut gap = Gap::default();
        loop {
            self.fill(1)?;
            match self.window().first() {
                Some(&byte) if is_space(byte) => {
                    if mode != Mode::Tokens {
                        gap.push(byte, mode);
                    }
                    self.start += 1;
                }
                _ => return Ok(gap),
            }
        }
    }
}
