//! The properties that every sample keeps, and that a description does not ask for.
//!
//! Where a statement was not read completely, any of them may be a guarantee that was missed.
//! The modules beside this one propose them, the samples refute most, and `topics` tells which
//! of the rest an unread sentence could mean. What is left may well be chance, and is `weak`.

mod arithmetic;
mod bounds;
mod cells;
mod graphs;
mod lines;
mod neighbours;
mod numbers;
mod occurrences;
mod points;
mod proposal;
mod queries;
mod references;
mod strings;
mod topics;
mod trials;
mod weak;

use std::cell::LazyCell;

use judge_input::Description;

use proposal::{Columns, Family};
use topics::{Sentences, Topic};
use trials::{generates, generating_inside, probes};
pub use weak::WeakProperty;

use crate::claims::trials::accepts;

/// More would leave a search no time for each.
const MOST_PROPERTIES: usize = 16;
const MOST_PROPOSALS: usize = 400;

pub struct Property {
    /// It is written in the input language.
    pub constraint: String,
    /// "The samples never repeat a pair (u, v)."
    pub observation: String,
    /// Whether an unread sentence could mean it, or it is too strong to hold by chance.
    pub is_likely: bool,
    /// The description with it, and with the later properties. None if that gives no inputs.
    pub inside: Option<Description>,
    alone: Description,
    family: usize,
}

pub struct Properties {
    /// The description without the guesses that are among the properties.
    pub relaxed: Description,
    /// They are in the order in which a search gives them up.
    pub all: Vec<Property>,
    /// The proposals that are not among those. They are held against the samples only when needed.
    others: Vec<String>,
    samples: Vec<String>,
}

fn proposed(columns: &Columns) -> Vec<Family> {
    let families = [
        bounds::families,
        references::families,
        numbers::families,
        lines::families,
        points::of_single_points,
        strings::families,
        queries::families,
    ];
    families.map(|propose| propose(columns)).concat()
}

/// Whether one of these sentences may promise that every input has an answer.
pub fn promises_answer(unread: &[String]) -> bool {
    Sentences::new(unread).speak_of(Topic::Solvable, &[])
}

/// Those of a story's sentences that could mean a common guarantee, which every sample keeps and the
/// description lacks.
pub fn hinting<'a>(
    story: &'a [String],
    description: &Description,
    samples: &[&str],
) -> Vec<&'a String> {
    let is_told_plainly = |family: &Family| matches!(family.topic, Topic::Runs | Topic::Longer);
    let columns = Columns::of(description, samples, &[]);
    let mut families = columns.as_ref().map(proposed).unwrap_or_default();
    families.retain(|family| {
        is_told_plainly(family)
            || family.is_common
                && (family.is_evident() || family.topic == Topic::Counts)
                && family.topic != Topic::Comparison
    });
    families.truncate(MOST_PROPOSALS);
    let probes = LazyCell::new(|| probes(description));
    let is_lacking = |(constraint, _): &(String, String)| {
        let narrowed = description.narrowed(std::slice::from_ref(constraint));
        narrowed.is_ok_and(|narrowed| accepts(&narrowed, samples) && !accepts(&narrowed, &probes))
    };
    let hints = |sentence: &&String| {
        let alone = Sentences::new(std::slice::from_ref(sentence));
        families.iter().any(|family| {
            let is_own = family.is_evident() || is_told_plainly(family);
            let topic = if is_own { family.topic } else { Topic::ExactlyOne };
            alone.speak_of(topic, &family.words) && family.members.iter().any(is_lacking)
        })
    };
    story.iter().filter(hints).collect()
}

impl Properties {
    /// `guessed` are constraints of the description, and `unread` sentences of the statement.
    pub fn of(
        description: &Description,
        samples: &[&str],
        guessed: &[String],
        unread: &[String],
    ) -> Properties {
        // A second copy of a guess is the user's own word, from `--where` or a subtask.
        let constraints = description.draft().constraints;
        let is_only =
            |guess: &&String| constraints.iter().filter(|known| known.text == **guess).count() < 2;
        let guessed: &[String] = &Vec::from_iter(guessed.iter().filter(is_only).cloned());
        let Some(columns) = Columns::of(description, samples, guessed) else {
            let (all, others, samples) = Default::default();
            return Properties { relaxed: description.clone(), all, others, samples };
        };
        let mut families = proposed(&columns);
        let plausible = families.iter().filter(|family| weak::is_plausible(family, &columns));
        let members = plausible.flat_map(|family| &family.members);
        let mut others: Vec<_> = members.map(|(constraint, _)| constraint.clone()).collect();
        let sentences = Sentences::new(unread);
        let is_guess = |family: &Family| {
            family.members.iter().any(|(constraint, _)| guessed.contains(constraint))
        };
        let is_meant = |family: &Family| sentences.speak_of(family.topic, &family.words);
        families.retain(|family| family.is_evident() || is_meant(family) || is_guess(family));
        families.truncate(MOST_PROPOSALS);
        let is_plain = |family: &Family| family.is_evident() && family.is_common;
        let is_likely = |family: &Family| is_meant(family) || is_plain(family);
        families.sort_by_key(|family| {
            let is_named = is_meant(family) && !family.words.is_empty();
            (is_likely(family), is_named, is_plain(family), family.is_evident(), family.evidence)
        });
        let relaxed = without_guesses(description, &families, guessed);
        let probes = probes(&relaxed);
        let mut all: Vec<Property> = Vec::new();
        for (number, family) in families.iter().enumerate().rev() {
            for (constraint, observation) in family.members.iter().rev().cloned() {
                let Ok(alone) = relaxed.narrowed(std::slice::from_ref(&constraint)) else {
                    continue;
                };
                let is_new = all.iter().all(|known| known.constraint != constraint);
                if is_new && accepts(&alone, samples) && !accepts(&alone, &probes) {
                    let is_likely = is_likely(family);
                    all.push(Property {
                        constraint,
                        observation,
                        is_likely,
                        inside: None,
                        alone,
                        family: number,
                    });
                }
            }
        }
        // Bounds and other properties are counted apart, so that neither crowd the others out.
        let mut counts = [0; 2];
        all.retain(|property| {
            let count = &mut counts[usize::from(families[property.family].topic == Topic::Size)];
            *count += 1;
            *count <= MOST_PROPERTIES
        });
        let mut inside = relaxed.clone();
        for property in &mut all {
            property.inside =
                generating_inside(&inside, std::slice::from_ref(&property.constraint));
            inside = property.inside.clone().unwrap_or(inside);
        }
        all.reverse();
        others.retain(|other| all.iter().all(|property| property.constraint != *other));
        others.truncate(MOST_PROPOSALS);
        Properties {
            relaxed,
            all,
            others,
            samples: samples.iter().map(|&text| text.into()).collect(),
        }
    }

    pub fn weak(&self) -> Vec<WeakProperty> {
        weak::among(&self.others, &self.relaxed, &self.samples)
    }

    /// The likeliest come first. One that implies another is given as well.
    pub fn broken_by(&self, input: &[u8]) -> Vec<&Property> {
        if !accepts(&self.relaxed, &[input]) {
            return Vec::new();
        }
        self.all.iter().rev().filter(|property| !accepts(&property.alone, &[input])).collect()
    }

    /// The description with those that this input keeps, as far as inputs can be made under them.
    pub fn kept_by(&self, input: &[u8]) -> Description {
        let is_kept =
            |property: &&Property| property.inside.is_some() && accepts(&property.alone, &[input]);
        let kept = self.all.iter().rev().filter(is_kept);
        let constraints: Vec<_> = kept.map(|property| property.constraint.clone()).collect();
        generating_inside(&self.relaxed, &constraints).unwrap_or_else(|| self.relaxed.clone())
    }
}

impl Property {
    /// Whether an input that keeps it also keeps the other, or the other way round.
    pub fn is_akin_to(&self, other: &Property) -> bool {
        self.family == other.family
    }
}

/// A guess stays where it is all that bounds a value.
fn without_guesses(
    description: &Description,
    families: &[Family],
    guessed: &[String],
) -> Description {
    let mut relaxed = description.clone();
    // Bounds come last, or a size would lose its limit while a guess of distinct values bounds it.
    let (bounds, others): (Vec<_>, Vec<_>) = families
        .iter()
        .filter(|family| !family.is_firm)
        .partition(|family| family.topic == Topic::Size);
    for family in others.into_iter().chain(bounds) {
        // The guess of a floor may go on to a limit, which stays.
        let after_member = |text: &str| {
            let rest = family.members.iter().find_map(|(member, _)| text.strip_prefix(member))?;
            let goes_on = family.floor.is_some() && rest.starts_with(" <= ");
            (guessed.iter().any(|guess| guess == text) && (rest.is_empty() || goes_on))
                .then(|| rest.to_owned())
        };
        let mut draft = relaxed.draft();
        let given_up =
            draft.constraints.extract_if(.., |constraint| after_member(&constraint.text).is_some());
        if let Some(limit) = given_up.last().and_then(|constraint| after_member(&constraint.text))
            && let floor = family.floor.as_ref().map(|floor| format!("{floor}{limit}"))
            && let Ok(without) = Description::build(draft)
            && let Ok(wider) = without.narrowed(floor.as_slice())
            && generates(&wider)
        {
            relaxed = wider;
        }
    }
    relaxed
}
