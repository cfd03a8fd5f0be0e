//! Whether a failing input may be one that the statement forbids, where `[input]` has doubts. The
//! samples and the oracles are the witnesses.

use std::sync::Mutex;

use judge_base::{Result, locked};
use judge_statement::{Properties, Property};

use super::witness::Witness;
use crate::search::{InputDoubt, RealHost, Screen, Suspicion, Trial, texts};

/// More broken properties than this tell a reader nothing new.
const MOST_NAMED: usize = 3;
/// What programs print where they find no answer. A statement that means one of them shows it.
const NO_ANSWERS: [&str; 14] = [
    "-1",
    "inf",
    "-inf",
    "nan",
    "-nan",
    "None",
    "1000000000",
    "1061109567",
    "2147483647",
    "-2147483648",
    "1000000000000000000",
    "4557430888798830399",
    "9223372036854775807",
    "-9223372036854775808",
];

pub struct Legality<'a> {
    host: &'a RealHost<'a>,
    pub properties: &'a Properties,
    samples: Vec<String>,
    /// Those of [`NO_ANSWERS`] that neither the statement nor a sample's answer has.
    unheard_answers: Vec<&'static str>,
    /// One for each oracle. It is made at the first failure, since it needs a debug build.
    witnesses: Vec<Mutex<Option<Witness<'a>>>>,
}

impl<'a> Legality<'a> {
    pub fn new(
        host: &'a RealHost<'a>,
        properties: &'a Properties,
        samples: Vec<String>,
    ) -> Result<Self> {
        let problem = &host.referee.problem;
        let mut heard =
            texts::statement(problem).replace(['−', '–'], "-").replace("-\u{2009}", "-");
        for answer in texts::small_tests(problem)?.into_iter().filter_map(|(_, answer)| answer) {
            heard += &format!(" {}", String::from_utf8_lossy(&answer.bytes()?));
        }
        let is_heard = |answer: &&str| {
            let is_part = |letter: char| letter.is_ascii_alphanumeric();
            let stands_alone = |(at, _)| {
                !heard[..at].ends_with(is_part) && !heard[at + answer.len()..].starts_with(is_part)
            };
            heard.match_indices(*answer).any(stands_alone)
        };
        let unheard_answers = NO_ANSWERS.into_iter().filter(|answer| !is_heard(answer)).collect();
        let witnesses = host.oracles.iter().map(|_| Mutex::default()).collect();
        Ok(Self { host, properties, samples, unheard_answers, witnesses })
    }

    fn of_properties(&self, input: &[u8]) -> Vec<InputDoubt> {
        let mut broken: Vec<&Property> = Vec::new();
        for property in self.properties.broken_by(input) {
            if !broken.iter().any(|earlier| earlier.is_akin_to(property)) {
                broken.push(property);
            }
        }
        let doubt = |property: &&Property| InputDoubt {
            text: format!(
                "{} Does the statement promise that? If so, pass --where {}",
                property.observation,
                shell_words::quote(&property.constraint)
            ),
            suspicion: if property.is_likely { Suspicion::Likely } else { Suspicion::Slight },
        };
        broken.iter().take(MOST_NAMED).map(doubt).collect()
    }

    fn of_answer(&self, trial: &Trial) -> Result<Option<InputDoubt>> {
        let Some(answer) = &trial.answer else { return Ok(None) };
        let printed = answer.data.head()?;
        let is_given = |token: &str| {
            trial.input.bytes.split(u8::is_ascii_whitespace).any(|given| given == token.as_bytes())
        };
        let mut lines = printed.lines().map(str::trim);
        let unheard = lines.find(|line| self.unheard_answers.contains(line) && !is_given(line));
        Ok(unheard.map(|line| InputDoubt {
            text: format!(
                "{} answers {line}, as no sample does, so the input may have no answer",
                answer.from
            ),
            suspicion: Suspicion::Likely,
        }))
    }

    /// A brute force may have arrays for small inputs only, so an oracle speaks only of what it has answered.
    fn of_oracle(&self, trial: &Trial) -> Result<Option<InputDoubt>> {
        let is_sole = self.witnesses.len() == 1 && !trial.input.is_large;
        let Some(oracle) =
            trial.answer.as_ref().map(|answer| answer.oracle.index()).or(is_sole.then_some(0))
        else {
            return Ok(None);
        };
        let mut kept = locked(&self.witnesses[oracle]);
        let witness = match &mut *kept {
            Some(witness) => witness,
            none => none.insert(self.host.off_the_clock(|| {
                Witness::new(self.host, &self.host.oracles[oracle], &self.samples)
            })?),
        };
        let text = witness
            .doubt(&trial.input.bytes, self.host.referee.problem.is_input_read_by_program)?;
        Ok(text.map(|text| InputDoubt { text, suspicion: Suspicion::Shown }))
    }
}

impl Screen for Legality<'_> {
    fn doubts(&self, trial: &Trial) -> Result<Vec<InputDoubt>> {
        let input = &trial.input;
        let is_sample =
            |sample: &String| sample.as_bytes().trim_ascii() == input.bytes.trim_ascii();
        if input.generated.is_some() || self.samples.iter().any(is_sample) {
            return Ok(Vec::new());
        }
        let shown = [self.of_oracle(trial)?, self.of_answer(trial)?].into_iter().flatten();
        Ok(self.of_properties(&input.bytes).into_iter().chain(shown).collect())
    }
}
