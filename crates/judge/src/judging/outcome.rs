//! What came of one program on one input.

use judge_sandbox::{Finished, KEPT_STDERR, Pause};

use super::data::Data;
use super::hints::wrong_channel::WrongChannel;
use super::interactive::transcript::Transcript;
use crate::model::{TestResult, Utterance};

pub struct Outcome {
    /// Its name is left empty.
    pub result: TestResult,
    /// What the solution wrote or, in an interactive test, the interactor's result file.
    pub output: Option<Data>,
    /// Also set for a clean run that was not checked.
    pub wrong_channel: Option<WrongChannel>,
    /// How far a plain launch came in stdin, with what it holds in its buffer.
    pub bytes_read: Option<u64>,
    pub(super) finished: Finished,
    /// None in an interactive test.
    pub(super) stdout: Option<Data>,
    pub(super) transcript: Transcript,
    /// Of any process that took part.
    pub(super) pause: Option<Pause>,
    /// The input of another pass.
    pub(super) next_input: Option<Data>,
}

impl Outcome {
    /// Its start and its end.
    pub fn stderr(&self) -> &[u8] {
        &self.finished.stderr
    }

    /// Whether its middle is missing.
    pub fn has_cut_stderr(&self) -> bool {
        self.finished.stderr.len() >= KEPT_STDERR
    }

    /// Every line of an interactive test's last pass, unclipped. None if that is more than 64 KiB.
    pub fn whole_conversation(&self) -> Option<Vec<Utterance>> {
        self.transcript.all_lines()
    }
}
