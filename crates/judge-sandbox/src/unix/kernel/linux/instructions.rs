//! The processor's count of the instructions that a helper's programs execute in user mode.

use perf_event::Builder;
use perf_event::events::Hardware;

use crate::platform::InstructionCounter;

/// The counter stays off in the helper. Each child inherits it, and turns it on when it becomes a
/// program. None where there are no counters, as in most virtual machines, or they are forbidden.
pub fn count(helper: u32) -> Option<InstructionCounter> {
    let mut builder = Builder::new(Hardware::INSTRUCTIONS);
    builder.observe_pid(helper.try_into().ok()?).inherit(true).enable_on_exec(true);
    let mut counter = builder.build().ok()?;
    Some(Box::new(move || {
        // A counter that had to take turns with others has missed a part.
        let read = counter.read_count_and_time().ok()?;
        (read.time_running == read.time_enabled).then_some(read.count)
    }))
}
