//! One test of a problem.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use judge_base::files::name_of;
use judge_syntax::pattern;
use regex_lite::Regex;

use super::generator::Recipe;
use super::scoring::Worth;
use crate::model::Comparison;

#[derive(Clone, Debug, Default)]
pub struct Test {
    pub name: String,
    /// With a recipe, this may not exist yet. The prepared test points into the cache.
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    pub sample: bool,
    /// How the input is made, if it is generated.
    pub recipe: Option<Recipe>,
    /// Whether a missing answer is to be made by the reference solution.
    pub derives_answer: bool,
    pub settings: Arc<TestSettings>,
}

/// What a package may set for one test or group.
#[derive(Clone, Debug, Default)]
pub struct TestSettings {
    /// Replaces the problem's.
    pub comparison: Option<Comparison>,
    pub solution_args: Vec<String>,
    pub checker_args: Vec<String>,
    /// The label of the only checker that rules on it, where the others do not.
    pub checker: Option<String>,
    /// By validator name; the empty name is for all the others.
    pub validator_args: BTreeMap<String, Vec<String>>,
    /// A folder whose files are copied to where the solution runs.
    pub extra_files: Option<PathBuf>,
    /// What the generated input and answer must hash to.
    pub input_sha256: Option<String>,
    pub answer_sha256: Option<String>,
    pub worth: Worth,
}

/// A case with a known ruling, which a package ships to try its own programs.
#[derive(Clone, Debug)]
pub struct SelfTest {
    pub test: Test,
    /// An output for the checker to rule on. With none, the validators rule on the input.
    pub output: Option<PathBuf>,
    pub accepted: bool,
}

/// A part of a sample's name: the word, and then at most a number and what kind of file it is.
const SAMPLE_PART: &str = r"^(?:sample|example)s?(?:[-_. ]*(?:\d+[a-z]?\b|\d+|in|inputs?|tests?|cases?|testcases?|data)|[-_. ]+[a-z]$)*$|\.dummy\.";
/// A word of a test that is kept from contestants, or a folder that the judge fills.
const SECRET: &str = r"secret|hidden|private|^(?:generated|stress|hardened)/";

/// The one rule for tests whose format does not say which are samples. Samples are shown to
/// entrants and exported as public, so a name that leaves any doubt is that of a secret test.
fn names_a_sample(name: &str) -> bool {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| [SAMPLE_PART, SECRET].map(pattern));
    let [sample, secret] = &*PATTERNS;
    let name = name.to_lowercase();
    name.split('/').any(|part| sample.is_match(part)) && !secret.is_match(&name)
}

/// The tests that share a problem's points: its samples only if it has no others.
pub fn earning_points<'a>(tests: impl Iterator<Item = &'a Test> + Clone) -> Vec<String> {
    let has_secret = tests.clone().any(|test| !test.sample);
    tests.filter(|test| test.sample != has_secret).map(|test| test.name.clone()).collect()
}

impl Test {
    pub fn new(name: impl Into<String>, input: PathBuf, answer: Option<PathBuf>) -> Self {
        let name: String = name.into();
        Self { sample: names_a_sample(&name), name, input, answer, ..Self::default() }
    }

    /// Whether it is named as the files are that a program opens in a run by hand.
    pub fn is_scratch(&self) -> bool {
        let is_among = |path: &Path, stems: &[&str]| {
            let name = name_of(path).to_lowercase();
            stems.contains(&name.strip_suffix(".txt").unwrap_or(&name))
        };
        !self.name.contains('/')
            && is_among(&self.input, &["input", "in", "inp", "input.in"])
            && (self.answer.iter()).all(|path| is_among(path, &["output", "out", "output.out"]))
    }

    /// Samples first, then natural order.
    pub fn sort(tests: &mut [Self]) {
        tests.sort_by(|a, b| {
            let natural = || natord::compare(&a.name, &b.name).then_with(|| a.name.cmp(&b.name));
            b.sample.cmp(&a.sample).then_with(natural)
        });
    }
}

/// Text from a web page or an editor's box as a test's file holds it: with plain spaces and line
/// ends, and a last newline.
pub fn as_typed(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\u{a0}', " ");
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}

/// Picks the tests whose name, file name or folder matches a glob. `*` also crosses folders.
pub fn glob(pattern: &str) -> Result<impl Fn(&Test) -> bool + use<>, String> {
    let glob = globset::Glob::new(pattern.trim_end_matches('/'));
    let matcher = glob
        .map_err(|cause| format!("`{pattern}` is not a glob: {}", cause.kind()))?
        .compile_matcher();
    let literal = pattern.to_owned();
    Ok(move |test: &Test| {
        let name = Path::new(&test.name);
        test.name == literal
            || name.ancestors().any(|part| !part.as_os_str().is_empty() && matcher.is_match(part))
            || test.input.ends_with(&literal) && Path::new(&literal).extension().is_some()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_leaves_a_doubt_is_not_that_of_a_sample() {
        let samples = "sample sample/big Samples/1 sample-1 sample01 example_00 a/sample_2b sample_a \
            SampleInput1 sample_tests/7 sample.in1 task.dummy.in.1";
        for name in samples.split_whitespace() {
            assert!(names_a_sample(name), "{name}");
        }
        let others = "secret/sample_scaled secret/sample1 sample/hidden_1 sampled sample_scaled \
            generated/sampled-1 generated/sample-1 sampler/1 example_large counterexample 1";
        for name in others.split_whitespace() {
            assert!(!names_a_sample(name), "{name}");
        }
    }
}
