//! Inputs on which an oracle crashes. Such an input may be illegal, so it ends no search.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use judge_base::Message;
use judge_base::text::shown;

use crate::model::TestResult;
use crate::search::engine::host::OracleId;
use crate::search::engine::input::Input;
use crate::search::tokens::hash_of;

/// One oracle's crashes.
#[derive(Clone)]
pub struct Crashes {
    pub oracle: String,
    /// One for each input, which may be run more than once.
    hashes: HashSet<u64>,
    /// The shortest input, and what the oracle did on it.
    pub input: Input,
    pub result: TestResult,
}

#[derive(Default)]
pub struct SetAside(BTreeMap<OracleId, Crashes>);

impl SetAside {
    pub fn add(
        &mut self,
        id: OracleId,
        oracle: &str,
        input: &Input,
        result: TestResult,
    ) -> &Crashes {
        let crashes = self.0.entry(id).or_insert_with(|| Crashes {
            oracle: oracle.to_owned(),
            hashes: HashSet::new(),
            input: input.clone(),
            result: result.clone(),
        });
        if input.bytes.len() < crashes.input.bytes.len() {
            (crashes.input, crashes.result) = (input.clone(), result);
        }
        crashes.hashes.insert(hash_of(&input.bytes));
        crashes
    }

    pub fn of(&self, oracle: OracleId) -> Option<&Crashes> {
        self.0.get(&oracle)
    }
}

impl Crashes {
    pub fn count(&self) -> u64 {
        self.hashes.len() as u64
    }

    /// `lead` follows the oracle's name, and `path` holds the input.
    pub fn message(&self, lead: &str, path: &Path) -> Message {
        let result = &self.result;
        let mut text = format!("the brute force {} {lead}", self.oracle);
        if result.verdict.is_failure() {
            text += &format!(": {}, {}", result.verdict, result.message);
        }
        if let Some(stderr) = &result.stderr {
            text += &format!("\n{stderr}");
        }
        let step = "fix it, or tighten the constraints if this input is not allowed";
        let step = result.hint.as_deref().unwrap_or(step);
        Message::new(text).help(format!("{step}; the input is {}", shown(path)))
    }
}
