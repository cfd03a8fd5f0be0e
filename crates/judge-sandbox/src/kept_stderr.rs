//! The start and the end of a program's stderr.

const KEPT_START: usize = 16 * 1024;
/// testlib's verdict comes last, before a message of up to 32,000 bytes.
const KEPT_END: usize = 32 * 1024;
pub const KEPT_STDERR: usize = KEPT_START + KEPT_END;

#[derive(Default)]
pub struct KeptStderr {
    bytes: Vec<u8>,
    is_cut: bool,
}

impl KeptStderr {
    pub fn add(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() > KEPT_STDERR {
            self.bytes.drain(KEPT_START..self.bytes.len() - KEPT_END);
            self.is_cut = true;
        }
    }

    pub fn take(&mut self) -> Vec<u8> {
        let Self { mut bytes, is_cut } = std::mem::take(self);
        if is_cut {
            bytes.splice(KEPT_START..KEPT_START, "\n…\n".bytes());
        }
        bytes
    }
}
