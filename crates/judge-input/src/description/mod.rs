//! A checked description, and what can be done with it.

pub mod cases;
pub mod coverage;
pub mod dimension;
pub mod driver;
pub mod extents;
pub mod last_list;
pub mod output;
pub mod python;
pub mod size_limits;

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use judge_base::Cancel;

use crate::error::{DescriptionError, GenerateError, Part, Violation};
use crate::generate::tuning::{
    BRIEF_SEARCH, DRAFT_SHAPES, SEARCH, STORED_TEST_SHAPE, Tuning, VERSION_1,
};
use crate::generate::{Generator, Shape};
use crate::maths::random::Random;
use crate::schema::Schema;
use crate::solve::Plan;
use crate::syntax::{Call, Draft};
use crate::validate::check;
use crate::values::data::Data;
use crate::values::{read, write};
use crate::{parse, resolve};

/// An `[input]`, as which it prints. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Description {
    shared: Arc<Shared>,
    pub(super) cancel: Cancel,
    pub(super) search_tuning: &'static Tuning,
    /// The most time that making one input may take.
    time_per_input: Option<Duration>,
}

#[derive(Debug)]
struct Shared {
    draft: Draft,
    schema: Schema,
    warnings: Vec<DescriptionError>,
    /// Made when first needed: a description that cannot generate can still validate.
    plan: OnceLock<Result<Plan, String>>,
}

impl fmt::Display for Description {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.shared.draft.fmt(out)
    }
}

impl Description {
    pub fn parse(format: &str, constraints: &[String]) -> Result<Description, DescriptionError> {
        Description::build(parse::constraints(parse::format(format)?, constraints)?)
    }

    /// This description for inputs that are the arguments of `call`, in JSON.
    pub fn as_arguments(&self, call: &Call) -> Result<Description, DescriptionError> {
        Description::build(Draft { call: Some(call.clone()), ..self.draft() })
    }

    pub fn build(draft: Draft) -> Result<Description, DescriptionError> {
        let (schema, warnings) = resolve::resolve(&draft)?;
        Ok(Description::of(draft, schema, warnings, Cancel::default()))
    }

    fn of(draft: Draft, schema: Schema, warnings: Vec<DescriptionError>, cancel: Cancel) -> Self {
        let shared = Arc::new(Shared { draft, schema, warnings, plan: OnceLock::new() });
        Description { shared, cancel, search_tuning: &SEARCH, time_per_input: None }
    }

    /// This description with more constraints. An error's [`Part::Constraint`] indexes `extra`.
    pub fn narrowed(&self, extra: &[String]) -> Result<Description, DescriptionError> {
        self.extended(parse::constraints(self.draft(), extra)?)
    }

    /// A copy to build on.
    pub fn draft(&self) -> Draft {
        self.shared.draft.clone()
    }

    /// Builds a draft that is this description with more constraints, and counts parts from those.
    pub(super) fn extended(&self, draft: Draft) -> Result<Description, DescriptionError> {
        let written = self.shared.draft.constraints.len();
        let among_added = |error: DescriptionError| match error.part {
            Part::Constraint(index) if index >= written => {
                Some(DescriptionError { part: Part::Constraint(index - written), ..error })
            }
            _ => None,
        };
        let (schema, warnings) = resolve::resolve(&draft).map_err(|error| {
            let message = format!("this does not agree with [input]: {error}");
            among_added(error).unwrap_or(DescriptionError {
                part: Part::Constraint(0),
                offset: 0,
                message,
            })
        })?;
        let warnings = warnings.into_iter().filter_map(among_added).collect();
        Ok(Description::of(draft, schema, warnings, self.cancel.clone()))
    }

    /// A copy with which generating, mutating and shrinking give up once `cancel` is set.
    pub fn cancellable(&self, cancel: &Cancel) -> Description {
        Description { cancel: cancel.clone(), ..self.clone() }
    }

    /// A copy for constraints that a search only prefers, and that may leave no large input. It soon
    /// gives up on an input that proves hard to make.
    pub fn with_little_patience(self) -> Description {
        Description { search_tuning: &BRIEF_SEARCH, ..self }
    }

    /// A copy that gives up on an input after this long, for a search that must end in time.
    pub fn with_time_per_input(&self, time: Option<Duration>) -> Description {
        Description { time_per_input: time, ..self.clone() }
    }

    /// For an input that is begun now.
    pub(super) fn deadline(&self) -> Option<Instant> {
        Instant::now().checked_add(self.time_per_input?)
    }

    /// What is accepted but was probably not meant. After [`Description::narrowed`], only what the
    /// added constraints bring, and indexed like its errors.
    pub fn warnings(&self) -> &[DescriptionError] {
        &self.shared.warnings
    }

    pub fn validate(&self, input: &[u8]) -> Result<(), Violation> {
        self.read(input).map(drop)
    }

    /// One stored test. A seed gives the same bytes in every release.
    pub fn generate_test(&self, seed: u64) -> Result<Vec<u8>, GenerateError> {
        self.generate_frozen(STORED_TEST_SHAPE, Random::new(seed))
    }

    fn generate_frozen(&self, shape: Shape, mut random: Random) -> Result<Vec<u8>, GenerateError> {
        let data = self.generator(&VERSION_1)?.generate(shape, &mut random)?;
        Ok(write::write_with(self.schema(), &data, VERSION_1.decimals))
    }

    /// The inputs among which a stored test with a varied answer is chosen, the largest first.
    /// They too are the same in every release.
    pub fn draft_tests(&self, seed: u64) -> impl Iterator<Item = Result<Vec<u8>, GenerateError>> {
        (0..)
            .zip(DRAFT_SHAPES)
            .map(move |(index, shape)| self.generate_frozen(shape, Random::stream(seed, index)))
    }

    /// A valid input for a search, as near to `shape` as the constraints allow.
    pub fn generate(&self, shape: Shape, random: &mut Random) -> Result<Vec<u8>, GenerateError> {
        let data = self.search_generator()?.generate(shape, random)?;
        Ok(write::write(self.schema(), &data))
    }

    /// Whether an input with at most so many rows can be made. It is the same on every call, however busy
    /// the machine is, so what has passed this before a search passes it during the search too.
    pub fn try_rows(&self, rows: usize) -> Result<(), GenerateError> {
        self.with_time_per_input(None).generate(Shape::within(rows), &mut Random::new(1)).map(drop)
    }

    pub(super) fn schema(&self) -> &Schema {
        &self.shared.schema
    }

    pub(super) fn plan(&self) -> Result<&Plan, GenerateError> {
        let plan = self.shared.plan.get_or_init(|| Plan::new(self.schema()));
        plan.as_ref().map_err(|message| GenerateError(message.clone()))
    }

    pub(super) fn search_generator(&self) -> Result<Generator<'_>, GenerateError> {
        self.generator(self.search_tuning)
    }

    pub(super) fn generator(
        &self,
        tuning: &'static Tuning,
    ) -> Result<Generator<'_>, GenerateError> {
        Ok(Generator::new(self.schema(), self.plan()?, tuning, &self.cancel, self.deadline()))
    }

    /// Never cancelled, so that an interruption cannot pass for an invalid input.
    pub(super) fn read(&self, input: &[u8]) -> Result<Data, Violation> {
        let mut data = read::read(self.schema(), input)?;
        match check::check(self.schema(), &mut data, &Cancel::default()) {
            Ok(()) => Ok(data),
            Err(breach) => Err(breach.explain(self.schema(), &data)),
        }
    }
}
