//! Where a search's inputs come from.

use std::time::Duration;

use judge_base::Result;

use super::host::{Programs, Traces, Tracing};
use super::input::Input;
use super::trial::Trial;

pub enum Proposal {
    Input(Input),
    /// None this time, as for one that is not of the size that was asked for.
    Unwanted,
    /// With the validator's reason.
    Rejected(String),
    /// The source has no more.
    Finished,
}

impl Proposal {
    /// The input, if the problem's validator programs accept it.
    pub fn validated(programs: &mut dyn Programs, input: Input) -> Result<Self> {
        Ok(programs.rejection(&input.data())?.map_or(Self::Input(input), Self::Rejected))
    }
}

/// The steps since the last new input.
#[derive(Clone, Copy, Debug, Default)]
pub struct SinceNewInput {
    pub steps: u64,
    /// Those of them in which a validator rejected the input.
    pub rejections: u64,
    pub time: Duration,
}

/// Steps that run side by side. The next round begins when all of them have ended.
pub struct Round {
    pub steps: u64,
    /// Whether they count in order of their numbers, so that the first failure is the same at any `--jobs`.
    pub is_ordered: bool,
}

/// Its methods are called from several threads at once.
pub trait Source: Sync {
    /// A round of at most `most` steps, whose first has the number `start`.
    fn begin_round(&self, _start: u64, most: u64) -> Round {
        Round { steps: most, is_ordered: true }
    }

    /// Input number `index`.
    fn propose(&self, programs: &mut dyn Programs, index: u64) -> Result<Proposal>;

    /// Whose coverage it wants to learn from this input.
    fn tracing(&self, _index: u64, _input: &Input) -> Tracing {
        Tracing::default()
    }

    /// How the solution fared on an input that did not end the search.
    fn learn(&self, _index: u64, _trial: &Trial, _traces: Traces) {}

    /// This step ran nothing: it had no input, or one that was rejected or tried before.
    fn pass_over(&self, _index: u64) {}

    /// Whether, after so long without a new input, none is to be expected.
    fn is_exhausted(&self, _since_new: SinceNewInput) -> bool {
        false
    }

    /// The number under which another search with the same seed would begin with this step's input.
    fn replay_number(
        &self,
        _programs: &mut dyn Programs,
        _index: u64,
        _input: &Input,
    ) -> Result<Option<u64>> {
        Ok(None)
    }
}

/// An input that the user has named.
pub struct OneInput(pub Input);

impl Source for OneInput {
    fn propose(&self, _programs: &mut dyn Programs, index: u64) -> Result<Proposal> {
        Ok(if index == 0 { Proposal::Input(self.0.clone()) } else { Proposal::Finished })
    }
}
