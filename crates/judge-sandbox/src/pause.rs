//! Noticing that time passed in which this process did not run, as after Ctrl-Z.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// A loop that turns every few milliseconds has been stopped if one turn takes this long.
const SHORTEST: Duration = Duration::from_millis(400);

/// What stood still during a run. The greater is the surer sign that the program is not to blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Pause {
    /// The program, which may have stopped itself.
    Program,
    /// The judge or its helper.
    Judge,
}

impl Pause {
    /// How often a run that fails in this way is worth repeating.
    pub fn repeats(self) -> u32 {
        match self {
            Self::Program => 1,
            Self::Judge => 3,
        }
    }
}

/// Wall time, less the pauses between two readings. It must be read many times a second.
pub struct Stopwatch {
    last_read: Instant,
    running: Duration,
    pause: Option<Pause>,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { last_read: Instant::now(), running: Duration::ZERO, pause: None }
    }

    pub fn read(&mut self) -> Duration {
        let now = Instant::now();
        let step = now - self.last_read;
        self.last_read = now;
        if step < SHORTEST {
            self.running += step;
        } else {
            self.pause = Some(Pause::Judge);
        }
        self.running
    }

    pub fn pause(&self) -> Option<Pause> {
        self.pause
    }
}
