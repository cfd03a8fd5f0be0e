//! What `stress` shows.

use super::console::Console;
use crate::model::stress::StressEvent;

pub fn show(_console: &mut Console, _event: &StressEvent) {}
