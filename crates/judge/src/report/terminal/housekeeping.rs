//! What `housekeeping` shows.

use super::console::Console;
use crate::model::housekeeping::HousekeepingEvent;

pub fn show(_console: &mut Console, _event: &HousekeepingEvent) {}
