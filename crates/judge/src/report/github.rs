//! Annotations and the step summary, under GitHub Actions.

use crate::model::Report;

pub fn publish(_report: &Report, _stdout_is_json: bool) {}
