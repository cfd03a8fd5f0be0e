//! The html report.

use crate::model::{Error, Report, Result};

pub fn render(_report: &Report) -> Result<String> {
    Err(Error::usage("--html is not available yet"))
}
