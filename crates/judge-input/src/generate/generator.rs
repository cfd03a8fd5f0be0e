//! Takes the steps of a plan, and tries again with a smaller wish when they lead nowhere.

use std::cell::Cell;
use std::time::Instant;

use judge_base::Cancel;

use super::attempt::Attempt;
use super::reuse::{Edit, Reuse};
use super::shape::{FillStyle, Shape};
use super::tuning::Tuning;
use super::{disjoint, groups, subsets};
use crate::error::GenerateError;
use crate::maths::random::Random;
use crate::schema::Schema;
use crate::solve::{Action, Fill, Plan};
use crate::validate::{check, structure};
use crate::values::data::Data;
use crate::values::{read, totals, write};

const ATTEMPTS: usize = 400;
/// Once this many have been made, attempts end when they have had this much effort in all.
const FEWEST_ATTEMPTS: usize = 13;
const WASTED_EFFORT: usize = 1_000_000;
/// A tuning that gives up early has less for a small input.
const BRIEF_EFFORT_PER_ROW: usize = 3000;

/// Why an attempt came to nothing.
enum Failure<'a> {
    Stuck(&'a Fill),
    /// This constraint, or else a count of the format, was not met.
    Broke(Option<usize>),
    /// Its text would be read as other values, which are not valid.
    Misread,
}

pub struct Generator<'a> {
    /// The description, without what the plan adds to it.
    pub schema: &'a Schema,
    pub plan: &'a Plan,
    tuning: &'static Tuning,
    pub cancel: &'a Cancel,
    deadline: Option<Instant>,
    /// The effort of all attempts since this was last reset.
    pub effort: Cell<usize>,
}

impl<'a> Generator<'a> {
    pub fn new(
        schema: &'a Schema,
        plan: &'a Plan,
        tuning: &'static Tuning,
        cancel: &'a Cancel,
        deadline: Option<Instant>,
    ) -> Self {
        Generator { schema, plan, tuning, cancel, deadline, effort: Cell::new(0) }
    }

    fn attempt<'b>(&'b self, shape: Shape, random: &'b mut Random) -> Attempt<'b> {
        Attempt::new(self.plan, self.tuning, shape, random, self.cancel, self.deadline)
    }

    /// A valid input of about this shape, or a sentence that names the constraints in the way.
    pub fn generate(&self, mut shape: Shape, random: &mut Random) -> Result<Data, GenerateError> {
        let brief_effort =
            shape.rows.max(100).saturating_mul(BRIEF_EFFORT_PER_ROW).min(WASTED_EFFORT);
        let mut wasted = 0;
        let mut failures = 0;
        loop {
            let mut attempt = self.attempt(shape, random);
            let Err(failure) = self.complete(&mut attempt) else {
                return Ok(attempt.data);
            };
            if self.cancel.is_cancelled() {
                return Err(GenerateError("it was interrupted".to_owned()));
            }
            wasted += attempt.effort();
            failures += 1;
            let is_in_vain = match self.tuning.gives_up_early {
                true => wasted > brief_effort,
                false => wasted > WASTED_EFFORT && failures >= FEWEST_ATTEMPTS,
            };
            if failures == ATTEMPTS || is_in_vain || attempt.notice_deadline() {
                return Err(self.explain(&failure));
            }
            shape = shape.relaxed(failures);
        }
    }

    /// An input with these styles, one for each fill, if the first attempt leads to one.
    pub fn styled(&self, shape: Shape, styles: &[FillStyle]) -> Option<Data> {
        let mut random = Random::new(0);
        let mut attempt = self.attempt(shape, &mut random);
        attempt.styles = styles.iter();
        self.complete(&mut attempt).ok()?;
        Some(attempt.data)
    }

    /// The valid input nearest to an edited one, if one is found.
    pub fn mend(&self, edit: &Edit, shape: Shape, random: &mut Random) -> Option<Data> {
        let mut attempt = self.attempt(shape, random);
        attempt.reuse = Some(Reuse::new(self.schema, edit));
        self.complete(&mut attempt).ok()?;
        Some(attempt.data)
    }

    fn complete(&self, attempt: &mut Attempt) -> Result<(), Failure<'a>> {
        let outcome = self.follow_plan(attempt);
        self.effort.set(self.effort.get() + attempt.effort());
        outcome
    }

    fn follow_plan(&self, attempt: &mut Attempt) -> Result<(), Failure<'a>> {
        for action in &self.plan.actions {
            if attempt.is_cancelled() {
                return Err(Failure::Broke(None));
            }
            match action {
                Action::LayOut(axis) => attempt.lay_out(*axis).ok_or(Failure::Broke(None))?,
                Action::Total(var) => {
                    totals::compute_all(self.schema, &mut attempt.data, *var)
                        .map_err(|_| Failure::Broke(None))?;
                    attempt.filled[*var] = true;
                }
                Action::Fill(fill) => {
                    attempt.next_style(fill.axis);
                    groups::fill(attempt, fill).ok_or(Failure::Stuck(fill))?;
                    for &var in &fill.vars {
                        disjoint::separate(attempt, fill, var).ok_or(Failure::Stuck(fill))?;
                        attempt.filled[var] = true;
                    }
                }
            }
        }
        let first_subset = self.schema.subsets.first().map(|subset| subset.source);
        subsets::conform(self.schema, &mut attempt.data, attempt.random)
            .ok_or(Failure::Broke(first_subset))?;
        self.accept(&mut attempt.data)
    }

    /// The plan does not foresee everything, so the result is checked as any input would be.
    fn accept(&self, data: &mut Data) -> Result<(), Failure<'a>> {
        check::check(self.schema, data, self.cancel)
            .map_err(|breach| Failure::Broke(breach.source))?;
        for each in self.schema.structures.iter().filter(|_| self.tuning.minds_partial_rows) {
            if !structure::holds_with_partial_rows(self.schema, data, each) {
                return Err(Failure::Broke(Some(each.source)));
            }
        }
        let is_doubtful = self.plan.may_be_misread || read::may_run_out_of_steps(self.schema, data);
        if is_doubtful && !self.reads_back(data) {
            return Err(Failure::Misread);
        }
        Ok(())
    }

    fn reads_back(&self, data: &Data) -> bool {
        read::read(self.schema, &write::write_with(self.schema, data, self.tuning.decimals))
            .is_ok_and(|mut data| check::check(self.schema, &mut data, self.cancel).is_ok())
    }

    fn explain(&self, failure: &Failure) -> GenerateError {
        let constraints = match failure {
            Failure::Stuck(fill) => fill.constraints(&self.plan.schema),
            Failure::Broke(Some(source)) => self.schema.quote(*source),
            Failure::Broke(None) => "the format's counts".to_owned(),
            Failure::Misread => "the format when it is read back".to_owned(),
        };
        GenerateError(format!(
            "found no input that satisfies {constraints}; if one exists, write a generator program for it"
        ))
    }
}
