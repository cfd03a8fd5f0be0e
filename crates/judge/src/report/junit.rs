//! The junit report.

use crate::model::{Error, Report, Result};

pub fn render(_report: &Report) -> Result<String> {
    Err(Error::usage("--junit is not available yet"))
}
