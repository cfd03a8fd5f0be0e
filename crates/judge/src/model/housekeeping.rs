//! Results and events of `judge doctor` and the other housekeeping commands.

use serde::{Deserialize, Serialize};

use super::Report;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Doctor {}

pub enum HousekeepingEvent {}

impl HousekeepingEvent {
    pub fn record(self, _report: &mut Report) {
        match self {}
    }
}
