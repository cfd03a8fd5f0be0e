//! The geometry of the scale plot: time against size, both logarithmic.

use std::ops::Range;

use judge_base::units::show_limit;
use serde::Serialize;

use crate::model::scale::Scale;

/// The drawing area, in the units of the viewBox in search.html.
const ACROSS: Range<f64> = 62.0..500.0;
const UPWARD: Range<f64> = 270.0..16.0;
const MOST_TICKS: usize = 7;
/// Shorter times are drawn as this, since zero has no logarithm.
const SHORTEST_MS: f64 = 0.1;

#[derive(Serialize)]
pub struct Plot {
    sizes: Vec<(f64, String)>,
    times: Vec<(f64, String)>,
    points: Vec<(f64, f64)>,
    forecast: Option<(f64, f64)>,
    time_limit: Option<f64>,
}

/// Whole powers of ten around some values, and where they lie on the page.
struct Axis {
    powers: Range<i32>,
    span: Range<f64>,
}

impl Axis {
    fn around(values: impl Iterator<Item = f64> + Clone, span: Range<f64>) -> Self {
        let low = values.clone().fold(f64::MAX, f64::min).log10().floor() as i32;
        let high = values.fold(f64::MIN_POSITIVE, f64::max).log10().ceil() as i32;
        Self { powers: low..high.max(low + 1), span }
    }

    fn place(&self, value: f64) -> f64 {
        let share = (value.log10() - f64::from(self.powers.start)) / self.powers.len() as f64;
        ((self.span.start + share * (self.span.end - self.span.start)) * 10.0).round() / 10.0
    }

    fn ticks(&self, label: impl Fn(i32) -> String) -> Vec<(f64, String)> {
        let step = (self.powers.len() + 1).div_ceil(MOST_TICKS);
        let powers = (self.powers.start..=self.powers.end).step_by(step);
        powers.map(|power| (self.place(10f64.powi(power)), label(power))).collect()
    }
}

fn power_of_ten(power: i32) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    if power < 4 {
        return 10f64.powi(power).to_string();
    }
    let digits = power.to_string();
    let raised = digits.bytes().map(|digit| RAISED[usize::from(digit - b'0')]);
    "10".chars().chain(raised).collect()
}

pub fn of(scale: &Scale) -> Option<Plot> {
    scale.points.first()?;
    let point = |size: u64, ms: f64| (size.max(1) as f64, ms.max(SHORTEST_MS));
    let points: Vec<_> = scale.points.iter().map(|p| point(p.size, p.cpu_ms)).collect();
    let beyond = scale.points.iter().all(|measured| measured.size < scale.limit_size);
    let forecast = scale.forecast_ms.filter(|ms| beyond && ms.is_finite());
    let forecast = forecast.map(|ms| point(scale.limit_size, ms));
    let limit = Some(scale.time_limit_ms).filter(|ms| *ms > 0.0);
    let all = || points.iter().chain(&forecast);
    let x = Axis::around(all().map(|point| point.0), ACROSS);
    let y = Axis::around(all().map(|point| point.1).chain(limit.map(|ms| ms * 1.01)), UPWARD);
    let place = |&(size, ms): &(f64, f64)| (x.place(size), y.place(ms));
    Some(Plot {
        sizes: x.ticks(power_of_ten),
        times: y.ticks(|power| match power {
            ..7 => show_limit(10f64.powi(power)),
            _ => format!("{} s", power_of_ten(power - 3)),
        }),
        points: points.iter().map(place).collect(),
        forecast: forecast.as_ref().map(place),
        time_limit: limit.map(|ms| y.place(ms)),
    })
}
