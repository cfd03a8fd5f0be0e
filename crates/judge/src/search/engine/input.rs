//! An input that a search tries.

use std::sync::Arc;

use crate::judging::Data;
use crate::model::stress::Generated;

/// An input of up to this many bytes is small.
pub const SMALL_BYTES: usize = 1000;

#[derive(Clone, Debug)]
pub struct Input {
    pub bytes: Arc<[u8]>,
    /// Whether it was meant to be large.
    pub is_large: bool,
    /// Whether it is only there to be timed, so that no oracle and no other check spends time on it.
    pub is_only_timed: bool,
    /// The generator that wrote it, if one did.
    pub generated: Option<Arc<Generated>>,
}

impl Input {
    pub fn new(bytes: Vec<u8>, is_large: bool) -> Self {
        Self { bytes: bytes.into(), is_large, is_only_timed: false, generated: None }
    }

    pub fn small(bytes: Vec<u8>) -> Self {
        Self::new(bytes, false)
    }

    pub fn data(&self) -> Data {
        Data::Bytes(self.bytes.clone())
    }
}
