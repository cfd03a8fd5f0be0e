//! Machines that give a program less stack than its problem allows, as every Mac does.

use judge_base::units::{MIB, show_size};
use judge_sandbox::{Ending, Finished};

use crate::judging::contestant::Contestant;

/// What to say of an overflow. None where the stack has its full size.
pub fn remark(contestant: &Contestant) -> Option<String> {
    let (given, due) = (contestant.program.stack_ceiling(), contestant.limits.memory);
    // A Mac's limit is 16 KiB short of a round figure.
    let size = show_size(given.saturating_add(MIB / 2) / MIB * MIB);
    let cause = judge_sandbox::cause_of_stack_ceiling();
    (given < due).then(|| {
        format!(
            "the stack outgrew {size}; {cause} makes it smaller here than the {} that the problem allows, so a recursion that ends may pass elsewhere",
            show_size(due)
        )
    })
}

/// A stack with which to repeat a run that may have overflowed unseen: in another thread than the
/// traced one, or on a system that has no tracing.
pub fn trial_size(crash: &Finished) -> Option<u64> {
    let given = judge_sandbox::stack_ceiling();
    let is_suspect = is_bad_access(crash) && crash.usage.memory > given / 4;
    (is_suspect && given < crash.bounds.stack).then_some(given / 4 * 3)
}

/// Only a crash at the end of the stack comes sooner, with less memory in use, on a smaller stack.
pub fn has_overflowed(crash: &Finished, trial: &Finished) -> bool {
    let saved = crash.usage.memory.saturating_sub(trial.usage.memory);
    is_bad_access(trial) && saved > judge_sandbox::stack_ceiling() / 16
}

fn is_bad_access(finished: &Finished) -> bool {
    matches!(finished.ending, Ending::Crashed(crash) if crash.is_bad_access())
}
