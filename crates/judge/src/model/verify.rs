//! Results and events of `judge verify` and `judge ci`.

use serde::{Deserialize, Serialize};

use super::Report;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Verification {}

pub enum VerifyEvent {}

impl VerifyEvent {
    pub fn record(self, _report: &mut Report) {
        match self {}
    }
}
