//! Results and events of `judge scale`.

use serde::{Deserialize, Serialize};

use super::Report;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Scale {
    pub problem: String,
    pub solution: String,
    pub by: String,
    pub exponent: Option<f64>,
    pub forecast_ms: Option<f64>,
    /// The size that the forecast is for.
    pub limit_size: u64,
    pub time_limit_ms: f64,
    /// The growth in words.
    pub summary: String,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Point {
    pub size: u64,
    pub cpu_ms: f64,
}

pub enum ScaleEvent {
    Finished(Box<Scale>),
}

impl ScaleEvent {
    pub fn record(self, report: &mut Report) {
        let Self::Finished(scale) = self;
        report.scale = Some(*scale);
    }
}
