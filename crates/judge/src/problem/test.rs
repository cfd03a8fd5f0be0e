//! One test of a problem.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::generator::Recipe;
use super::scoring::Worth;
use crate::files::name_of;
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

impl Test {
    pub fn new(name: impl Into<String>, input: PathBuf, answer: Option<PathBuf>) -> Self {
        let name: String = name.into();
        let starts = |part: &str| part.starts_with("sample") || part.starts_with("example");
        let sample =
            name.to_lowercase().split('/').any(|part| starts(part) || part.contains(".dummy."));
        Self { name, input, answer, sample, ..Self::default() }
    }

    /// Whether it is named as the files are that a program opens in a run by hand.
    pub fn is_scratch(&self) -> bool {
        let is_among = |path: &Path, stems: &[&str]| {
            let name = name_of(path).to_lowercase();
            stems.contains(&name.strip_suffix(".txt").unwrap_or(&name))
        };
        !self.name.contains('/')
            && is_among(&self.input, &["input", "in", "inp", "input.in"])
            && (self.answer.iter()).all(|it| is_among(it, &["output", "out", "output.out"]))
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
