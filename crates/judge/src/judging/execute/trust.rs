//! Whether a program's forked runs are worth their time, and borne out by its plain launches.

use std::time::Duration;

/// A server is prepared after this many plain launches, which took this long together.
const FIRST_LAUNCHES: u32 = 2;
const FIRST_TIME: Duration = Duration::from_millis(10);
/// Forked runs go on for this many times as long as a plain launch takes, and then one is audited.
const AUDIT_PERIOD: u32 = 25;
/// Forking ends when the runs that had to be repeated have cost this much more than the rest saved.
const AFFORDABLE_WASTE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Trust {
    launches: u32,
    launch_time: Duration,
    quickest_launch: Option<Duration>,
    pub forked_runs: u32,
    since_audit: Duration,
    wasted: Duration,
    /// How many more times its server may fail or be contradicted, and still be used.
    spare_faults: u32,
    pub is_lost: bool,
    pub has_lost_traced_build: bool,
}

impl Trust {
    pub fn sparing(spare_faults: u32) -> Self {
        Self { spare_faults, ..Self::default() }
    }

    pub fn is_worth_a_server(&self) -> bool {
        self.launches >= FIRST_LAUNCHES && self.launch_time >= FIRST_TIME
    }

    /// About what the program's start costs.
    pub fn start_time(&self) -> Duration {
        self.quickest_launch.unwrap_or_default()
    }

    pub fn note_launch(&mut self, took: Duration) {
        self.launches = self.launches.saturating_add(1);
        self.launch_time += took;
        self.quickest_launch =
            Some(self.quickest_launch.map_or(took, |quickest| quickest.min(took)));
    }

    /// Tells whether this run is to be audited.
    pub fn note_forked_run(&mut self, took: Duration) -> bool {
        self.forked_runs = self.forked_runs.saturating_add(1);
        self.since_audit += took;
        // A slow run costs as much again to audit.
        let is_due = self.since_audit >= self.start_time().max(took) * AUDIT_PERIOD;
        if is_due {
            self.since_audit = Duration::ZERO;
        }
        is_due
    }

    pub fn note_waste(&mut self, took: Duration) {
        self.wasted += took;
        self.is_lost |= self.wasted > self.start_time() * self.forked_runs / 2 + AFFORDABLE_WASTE;
    }

    pub fn note_fault(&mut self) {
        self.is_lost |= self.spare_faults == 0;
        self.spare_faults = self.spare_faults.saturating_sub(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn audits_take_a_small_part_of_the_time() {
        let mut trust = Trust::default();
        trust.note_launch(MS * 20);
        assert_eq!((0..2000).filter(|_| trust.note_forked_run(MS)).count(), 4);
    }

    #[test]
    fn it_is_lost_with_the_first_fault_that_is_not_spared() {
        for spared in [0, 3] {
            let mut trust = Trust::sparing(spared);
            (0..spared).for_each(|_| trust.note_fault());
            assert!(!trust.is_lost);
            trust.note_fault();
            assert!(trust.is_lost);
        }
    }

    #[test]
    fn waste_is_held_against_what_forking_has_saved() {
        let is_lost_after = |forked_runs| {
            let mut trust = Trust { forked_runs, ..Trust::default() };
            trust.note_launch(MS * 20);
            trust.note_waste(MS * 900);
            trust.is_lost
        };
        assert!(is_lost_after(10) && !is_lost_after(100));
    }
}
