//! Sharing the time among the stages. What one leaves unused goes to the later ones.

use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Deadline {
    start: Instant,
    time: Duration,
}

impl Deadline {
    pub fn after(time: Duration) -> Self {
        Self { start: Instant::now(), time }
    }

    pub fn elapsed(self) -> Duration {
        self.start.elapsed()
    }

    pub fn left(self) -> Duration {
        self.time.saturating_sub(self.elapsed())
    }

    pub fn has_passed(self) -> bool {
        self.left().is_zero()
    }

    /// This part of what is left. A quarter of the whole counts as left, however late it is.
    pub fn share(self, part: f64) -> Self {
        Self::after(self.left().max(self.time / 4).mul_f64(part))
    }
}
