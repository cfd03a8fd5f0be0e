//! What the solution made of one input.

use std::time::Duration;

use judge_base::Result;

use super::host::{Programs, Task};
use super::input::Input;
use crate::judging::Data;
use crate::model::TestResult;
use crate::model::stress::{Difference, SelfCheck};
use crate::search::oracles::oracle::Answer;

#[derive(Clone)]
pub struct Trial {
    pub input: Input,
    pub answer: Option<Answer>,
    pub output: Option<Data>,
    pub result: TestResult,
    /// Set where the verdict comes of holding the program against itself.
    pub flaw: Option<Flaw>,
    /// Whether it failed on an input that may be illegal. Nothing is learnt from such a run.
    pub is_doubted: bool,
}

#[derive(Clone)]
pub struct Flaw {
    pub check: SelfCheck,
    /// What the program printed the other time. It is no more trusted than the output.
    pub other_output: Option<Data>,
}

impl Trial {
    /// Runs the solution for at most `time`, and checks its output if that can be done.
    pub fn judge(
        programs: &mut dyn Programs,
        input: Input,
        answer: Option<Answer>,
        time: Duration,
    ) -> Result<Self> {
        let task = Task::Judge { answer: answer.as_ref().map(|answer| &answer.data) };
        let execution = programs.run(task, &input.data(), time)?;
        Ok(Self { answer, output: execution.output, ..Self::measured(input, execution.result) })
    }

    /// One whose output is not kept.
    pub fn measured(input: Input, result: TestResult) -> Self {
        Self { input, answer: None, output: None, result, flaw: None, is_doubted: false }
    }

    /// For an input of at most so many bytes on which only the output's decision could be checked.
    pub fn difference(&self, most_bytes: usize) -> Result<Option<Difference>> {
        let is_wanted = self.result.differs && self.input.bytes.len() <= most_bytes;
        let outputs = self.answer.as_ref().zip(self.output.as_ref()).filter(|_| is_wanted);
        let Some((answer, output)) = outputs else { return Ok(None) };
        Ok(Some(Difference {
            input: String::from_utf8_lossy(&self.input.bytes).into_owned(),
            oracle: answer.from.clone(),
            answer: answer.data.head()?,
            got: output.head()?,
        }))
    }

    /// The check that it failed, if an ordinary run did not fail by itself.
    pub fn failed_check(&self) -> Option<SelfCheck> {
        self.flaw.as_ref().map(|flaw| flaw.check)
    }
}

impl AsRef<TestResult> for Trial {
    fn as_ref(&self) -> &TestResult {
        &self.result
    }
}
