//! Random inputs, from `[input]` and from generator programs.
//!
//! Input number `i` depends only on the seed and `i`, so the number of jobs changes none of them.

use std::time::Duration;

use judge_base::text::shown;
use judge_base::{Error, Result};
use judge_input::{Description, Random, Shape};

use super::generated::SeededGenerator;
use super::schedule::{Schedule, Size, Step};
use crate::prepare::cannot_generate;
use crate::problem::Generator;
use crate::search::engine::host::{Host, Programs};
use crate::search::engine::input::{Input, SMALL_BYTES};
use crate::search::engine::source::{Proposal, SinceNewInput, Source};

/// How often an input from `[input]` is drawn again when a validator rejects it.
const REDRAWS: usize = 3;
/// `[input]` is exhausted after this many steps in a row bring no new input.
const BARREN_DRAWS: u64 = 20_000;
/// A rejected input counts as this many more such steps, since it has cost the validator runs.
const REJECTION_WEIGHT: u64 = 20;
/// The same for programs, which also get time: one that reads the clock changes once a second.
const BARREN_RUNS: u64 = 200;
const BARREN_TIME: Duration = Duration::from_millis(2500);
const BARREN_TIME_UNSEEDED: Duration = Duration::from_secs(60);

pub struct RandomInputs<'a> {
    pub host: &'a dyn Host,
    /// What every input must satisfy.
    description: Option<&'a Description>,
    /// What the problem allows, which may be more. A generator's input that only this accepts is passed
    /// over, and no error.
    pub allowed: Option<&'a Description>,
    /// None if inputs come from the generators alone.
    pub schedule: Option<Schedule>,
    generators: Vec<SeededGenerator>,
    size: Size,
    pub seed: u64,
}

/// What a step comes to, before any program runs.
enum Draw<'a> {
    Described { bytes: Vec<u8>, is_large: bool },
    Generator { generator: &'a SeededGenerator, seed: u64 },
    Nothing,
}

impl<'a> RandomInputs<'a> {
    /// With `most_values`, about how many the largest input has, inputs are also drawn from the
    /// description. Without, there must be a generator.
    pub fn new(
        host: &'a dyn Host,
        description: Option<&'a Description>,
        most_values: Option<usize>,
        generators: Vec<Generator>,
        size: Size,
        seed: u64,
    ) -> Self {
        let has_generators = !generators.is_empty();
        let schedule =
            most_values.map(|most_values| Schedule { size, has_generators, most_values });
        let generators = generators.into_iter().map(SeededGenerator::new).collect();
        Self { host, description, allowed: description, schedule, generators, size, seed }
    }

    fn draw(&self, index: u64, random: &mut Random) -> Result<Draw<'_>> {
        let Some((schedule, description)) = self.schedule.as_ref().zip(self.description) else {
            return Ok(self.turn_of_generator(index, random));
        };
        let (shape, is_large) = match schedule.step(index, random) {
            Step::Small(shape) => (shape, false),
            Step::Medium(shape) | Step::Large(shape) => (shape, true),
            Step::Generator(turn) => return Ok(self.turn_of_generator(turn, random)),
        };
        if let Ok(bytes) = description.generate(shape, random) {
            return Ok(Draw::Described { bytes, is_large });
        }
        // Constraints that are met by chance can defeat one draw and not the next, and so can a busy machine.
        let smallest = description.try_rows(Shape::FEW_ROWS);
        self.host.check_interrupt()?;
        smallest.map(|()| Draw::Nothing).map_err(cannot_generate)
    }

    fn turn_of_generator(&self, turn: u64, random: &mut Random) -> Draw<'_> {
        let generator = &self.generators[(turn % self.generators.len() as u64) as usize];
        // Small enough for a C `int`.
        Draw::Generator { generator, seed: random.bits() >> 33 }
    }

    fn run_generator(
        &self,
        programs: &mut dyn Programs,
        generator: &SeededGenerator,
        seed: u64,
    ) -> Result<Proposal> {
        let bytes = generator.generate(self.host, programs, seed)?;
        let violation_of = |description: Option<&Description>| description?.validate(&bytes).err();
        if let Some(violation) = violation_of(self.description) {
            let Some(violation) = violation_of(self.allowed) else {
                return Ok(Proposal::Rejected(violation.to_string()));
            };
            let cause = format!(
                "with seed {seed}, the generator {} wrote an input that [input] does not allow: {violation}",
                generator.generator.name
            );
            let path = shown(&self.host.keep(&bytes)?);
            return Err(Error::judge(cause)
                .help(format!("fix the generator or the constraints; the input is {path}")));
        }
        let is_large = bytes.len() > SMALL_BYTES;
        if matches!((self.size, is_large), (Size::Small, true) | (Size::Large, false)) {
            return Ok(Proposal::Unwanted);
        }
        let generated = Some(generator.call(seed).into());
        Proposal::validated(programs, Input { generated, ..Input::new(bytes, is_large) })
    }
}

impl Source for RandomInputs<'_> {
    fn propose(&self, programs: &mut dyn Programs, index: u64) -> Result<Proposal> {
        let mut random = Random::stream(self.seed, index);
        let mut proposal = Proposal::Unwanted;
        for _ in 0..REDRAWS {
            proposal = match self.draw(index, &mut random)? {
                Draw::Described { bytes, is_large } => {
                    Proposal::validated(programs, Input::new(bytes, is_large))?
                }
                Draw::Generator { generator, seed } => {
                    return self.run_generator(programs, generator, seed);
                }
                Draw::Nothing => continue,
            };
            if let Proposal::Input(_) = proposal {
                break;
            }
        }
        Ok(proposal)
    }

    fn is_exhausted(&self, since_new: SinceNewInput) -> bool {
        if self.schedule.is_some() {
            return since_new.steps + since_new.rejections * REJECTION_WEIGHT >= BARREN_DRAWS;
        }
        let is_unseeded = self.generators.iter().any(SeededGenerator::ignores_seed);
        let patience = if is_unseeded { BARREN_TIME_UNSEEDED } else { BARREN_TIME };
        since_new.steps >= BARREN_RUNS && since_new.time >= patience
    }

    fn replay_number(
        &self,
        programs: &mut dyn Programs,
        index: u64,
        input: &Input,
    ) -> Result<Option<u64>> {
        let follows = match self.draw(index, &mut Random::stream(self.seed, index))? {
            Draw::Generator { generator, seed } => {
                generator.follows_from(self.host, programs, seed, &input.bytes)?
            }
            Draw::Described { .. } | Draw::Nothing => true,
        };
        Ok(follows.then_some(index))
    }
}
