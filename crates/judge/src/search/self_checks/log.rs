//! Which checks of a program against itself are due on an input, and what they have left in doubt.

use std::collections::{BTreeMap, HashMap};

use crate::model::stress::SelfCheck;
use crate::search::engine::input::{Input, SMALL_BYTES};
use crate::search::engine::trial::Trial;
use crate::search::tokens::hash_of;

/// This many small inputs get every check that applies to them. After that some checks take turns.
const FIRST_INPUTS: u64 = 24;
/// So do this many large inputs of about one length.
const FIRST_LARGE_INPUTS: u64 = 8;
/// This many inputs are tried in every hash order, and later ones in one.
const FIRST_IN_EVERY_ORDER: u64 = 4;
/// One input in so many gets a second run, which is a plain launch.
const SECOND_RUN_PERIOD: u64 = 32;
/// The same for the debug build and another hash order, where the output has been judged right.
const DEBUG_PERIOD: u64 = 16;
const HASH_ORDER_PERIOD: u64 = 2;
/// A debug build costs as much as ten runs on a small input, so after many it takes fewer of those.
const MANY_INPUTS: u64 = 256;
const LATE_DEBUG_PERIOD: u64 = 128;
/// Of the inputs that take long, the first is checked and then one in so many.
const COSTLY_PERIOD: u64 = 6;

/// What would have been a failure, if a right program could not do the same.
#[derive(Clone)]
pub struct Doubt {
    pub trial: Trial,
    pub excuse: &'static str,
}

/// A check, and whether it is to be repeated in all the ways that it can be.
pub type DueCheck = (SelfCheck, bool);

#[derive(Default)]
pub struct Log {
    inputs: u64,
    unjudged_inputs: u64,
    /// By whether they are large.
    costly_inputs: [u64; 2],
    /// By the binary digits of their lengths.
    large_inputs: HashMap<Option<u32>, u64>,
    pub made: BTreeMap<SelfCheck, u64>,
    /// The one with the shortest input, for each check.
    pub doubts: BTreeMap<SelfCheck, Doubt>,
}

impl Log {
    /// An input whose output has been judged right needs few checks, since a wrong output would
    /// have shown. Turns go by the input's hash, so that they do not depend on the number of jobs.
    pub fn due(&mut self, input: &Input, is_judged: bool, is_costly: bool) -> Vec<DueCheck> {
        if is_costly {
            let costly = &mut self.costly_inputs[usize::from(input.is_large)];
            *costly += 1;
            if *costly % COSTLY_PERIOD != 1 {
                return Vec::new();
            }
        }
        self.inputs += 1;
        self.unjudged_inputs += u64::from(!is_judged);
        let mut is_early = self.inputs <= FIRST_INPUTS;
        if input.is_large {
            let alike = self.large_inputs.entry(input.bytes.len().checked_ilog2()).or_default();
            *alike += 1;
            is_early = *alike <= FIRST_LARGE_INPUTS;
        }
        let hash = hash_of(&input.bytes);
        let has_turn = |period: u64| hash.is_multiple_of(period);
        let is_rerun_due = self.unjudged_inputs <= FIRST_INPUTS || has_turn(SECOND_RUN_PERIOD);
        let is_late = self.inputs > MANY_INPUTS && input.bytes.len() <= SMALL_BYTES;
        let debug_period = if is_late { LATE_DEBUG_PERIOD } else { DEBUG_PERIOD };
        let checks = [
            (SelfCheck::DebugBuild, !is_judged || is_early || has_turn(debug_period)),
            (SelfCheck::SecondRun, !is_judged && is_rerun_due),
            (SelfCheck::HashOrder, !is_judged || is_early || has_turn(HASH_ORDER_PERIOD)),
            (SelfCheck::CasesAlone, !is_judged),
        ];
        let is_first = self.inputs <= FIRST_IN_EVERY_ORDER;
        let due = checks.into_iter().filter(|(_, is_due)| *is_due);
        due.map(|(check, _)| (check, is_first && check == SelfCheck::HashOrder)).collect()
    }

    pub fn keep(&mut self, doubt: Doubt) {
        let Some(check) = doubt.trial.failed_check() else { return };
        let length = |doubt: &Doubt| doubt.trial.input.bytes.len();
        if self.doubts.get(&check).is_none_or(|kept| length(&doubt) < length(kept)) {
            self.doubts.insert(check, doubt);
        }
    }
}
