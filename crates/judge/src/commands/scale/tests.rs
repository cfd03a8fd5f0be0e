//! Growth, measured with an invented clock.

use std::time::Duration;

use judge_input::{Description, Dictionary, Variator};

use super::sizes::Maker;
use super::timing::SteadyTime;
use super::{Measured, choose, conclude, grow};
use crate::model::scale::Scale;
use crate::search::tests::{Behaviour, Fake};

/// The solution gets N and K, and has a limit of 1 s.
fn scale_of(solution: Behaviour, by: Option<&str>) -> Scale {
    let constraints = ["1 <= N <= 10^5", "1 <= K <= 1000"].map(String::from);
    let description = Description::parse("N K", &constraints).unwrap();
    let dimension = &choose(&description, by).unwrap()[0];
    let objective = SteadyTime::new(Duration::from_secs(1));
    let variator = &Variator::new(&description, Dictionary::default()).unwrap();
    let maker = Maker { variator, dimension, style: None };
    let (series, _) = grow(&Fake::new(solution, &[]), maker, &objective, 1500.0).unwrap();
    conclude(Measured { dimension, series, failure: None, pattern: None, steps: None }, 1000.0)
}

/// A start of 1 ms is added.
fn taking(micros: u64) -> (Duration, u64) {
    (Duration::from_micros(1000 + micros), 0)
}

fn near(value: Option<f64>, expected: f64, share: f64) -> bool {
    value.is_some_and(|value| (value / expected - 1.0).abs() < share)
}

#[test]
fn a_linear_program_is_measured_at_the_limit() {
    let scale = scale_of(|numbers| taking(numbers[0] * 2), None);
    assert!(near(scale.exponent, 1.0, 0.05) && near(scale.forecast_ms, 200.0, 0.05), "{scale:?}");
}

#[test]
fn a_quadratic_program_gets_a_forecast() {
    let scale = scale_of(|numbers| taking(numbers[0].pow(2) / 100), None);
    assert!(
        near(scale.exponent, 2.0, 0.05) && near(scale.forecast_ms, 100_000.0, 0.1),
        "{scale:?}"
    );
    assert!(near(scale.largest_size.map(|size| size as f64), 10_000.0, 0.05), "{scale:?}");
}

#[test]
fn the_other_sizes_stay_at_their_limits() {
    let solution: Behaviour =
        |numbers| taking(if numbers[0] == 100_000 { numbers[1] * 100 } else { 0 });
    assert!(near(scale_of(solution, Some("K")).exponent, 1.0, 0.05));
}

#[test]
fn the_work_of_the_smallest_size_is_no_start_up() {
    let scale = scale_of(|numbers| taking(200_000 + numbers[0] * 130_000), None);
    assert!(near(scale.exponent, 1.0, 0.05), "{scale:?}");
}
