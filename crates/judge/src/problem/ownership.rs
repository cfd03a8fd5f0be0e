//! Which tests are a solution's own, in a folder that may hold several problems and has nothing
//! but names to tell them apart.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use judge_base::Result;
use judge_base::files::{entries, has_extension, name_of, stem_of, words_in_name};
use judge_base::text::{decoded, shown, some_of};

use super::definition::{MANIFEST, Problem};
use super::label::Label;
use super::test::Test;
use super::{discover, plugins};
use crate::cache::Cache;
use crate::config::Config;
use crate::model::{Code, Level};

/// The folders into which the judge saves tests, as `OWNER-NAME` where the problem has an owner.
const SAVED: [&str; 2] = ["stress/", "added/"];
const MOST_NAMED: usize = 6;

fn is_saved(test: &Test) -> bool {
    SAVED.iter().any(|folder| test.name.starts_with(folder))
}

fn label_of(test: &Test) -> Label {
    match SAVED.iter().find_map(|folder| test.name.strip_prefix(folder)) {
        Some(name) => Label::of(name.rsplit_once('-').unwrap_or_default().0),
        None => Label::of(&test.name),
    }
}

/// The names of the problems that a folder seems to hold.
struct Owners {
    all: BTreeSet<Label>,
    /// Those that are folders with a solution inside.
    folders: BTreeSet<Label>,
    /// The stems of the solution and of the sources beside it.
    stems: BTreeMap<Label, String>,
    /// The labels of the solution's folders and of its stem.
    full_names: Vec<Label>,
    /// Those and their letters: all that it could go by.
    own_names: Vec<Label>,
    /// Sources such as `C1` that have tests such as `C1_1`, and so are problems.
    numbered: BTreeSet<Label>,
}

impl Owners {
    fn find(root: &Path, solution: &Path, tests: &[Test], config: &Config) -> Self {
        let listed = |folder: &Path| entries(folder).unwrap_or_default();
        let is_solution =
            |path: &PathBuf| config.language_of(path).is_some() && !is_named_as_generator(path);
        let siblings = listed(solution.parent().unwrap_or(root)).into_iter().filter(is_solution);
        let folders = listed(root).into_iter().filter(|path| listed(path).iter().any(is_solution));
        let folders: BTreeSet<_> =
            folders.map(|folder| Label::of_source(&name_of(&folder))).collect();
        let above = solution.strip_prefix(root).ok().and_then(Path::parent).into_iter().flatten();
        let names = above.map(|folder| folder.to_string_lossy().into_owned());
        let with_letter = |label: Label| [label.letter(), Some(label)].into_iter().flatten();
        let mut full_names: Vec<_> =
            names.chain([stem_of(solution)]).map(|name| Label::of_source(&name)).collect();
        full_names.retain(|label| !label.is_empty());
        let own_names: Vec<_> = full_names.iter().cloned().flat_map(with_letter).collect();
        let mut stems: Vec<_> =
            siblings.map(|path| stem_of(&path)).chain([stem_of(solution)]).collect();
        // Of `a` and `a_brute`, the shorter stands for the label.
        stems.sort_by_key(|stem| std::cmp::Reverse(stem.len()));
        let stems: BTreeMap<_, _> =
            stems.into_iter().map(|stem| (Label::of_source(&stem), stem)).collect();
        let mut all: BTreeSet<_> = (stems.keys().chain(&folders).cloned())
            .flat_map(with_letter)
            .chain(own_names.iter().cloned())
            .collect();

        let named: Vec<_> = tests.iter().filter(|test| !is_saved(test)).collect();
        let labels: Vec<_> = named.iter().map(|test| label_of(test)).collect();
        let has_numbered_tests = |owner: &&Label| {
            named.iter().zip(&labels).any(|(test, label)| {
                let is_longer = label.starts_with(owner) && label != *owner;
                is_longer && label.ends_in_number() && is_spelt_like(owner, test, &stems)
            })
        };
        let in_series = stems.keys().filter(|owner| owner.series().is_some());
        let numbered: BTreeSet<_> = in_series.filter(has_numbered_tests).cloned().collect();
        let sources = all.clone();
        all.retain(|owner| {
            !owner.is_empty()
                && (numbered.contains(owner) || !is_a_version(owner, &sources, &labels))
        });
        let letters: Vec<_> =
            all.iter().filter(|label| label.letter().as_ref() == Some(label)).collect();
        let has_tests = |letter: &&Label| labels.iter().any(|label| label.starts_with(letter));
        if letters.len() > 1 || letters.iter().any(has_tests) {
            all.extend(labels.iter().filter_map(Label::leading_letter));
        }
        let saved = tests.iter().filter(|test| is_saved(test)).map(label_of);
        all.extend(saved.filter(|label| !label.is_empty()));
        Self { all, folders, stems, full_names, own_names, numbered }
    }

    fn of(&self, test: &Test) -> Option<&Label> {
        let label = label_of(test);
        // Beside `C` and `C1`, the test `C_1` is the first of `C`. So is `C1`, if there is a `C1_1`.
        let is_taken = |owner: &Label| {
            let has_rival =
                self.stems.keys().any(|label| !label.is_empty() && label.is_series_of(owner));
            !is_spelt_like(owner, test, &self.stems)
                || has_rival && *owner == label && self.numbered.contains(owner)
        };
        let fits =
            |owner: &&Label| label.starts_with(owner) && (is_saved(test) || !is_taken(owner));
        self.all.iter().filter(fits).max_by_key(|owner| owner.length())
    }

    /// Whether a source has exactly this name, and so is no second solution like `a_brute`.
    fn has_source(&self, owner: &Label) -> bool {
        self.stems.get(owner).is_some_and(|stem| Label::of(stem) == *owner)
    }

    /// The owner whose tests a solution of this name takes if it has none of its own: `a` for
    /// `a_square` and for `a2`. `abc300_a` takes those of `a` only if no source is called that.
    fn wider<'a>(&self, name: &Label, with_tests: &BTreeSet<&'a Label>) -> Option<&'a Label> {
        let others = || with_tests.iter().copied().filter(|owner| *owner != name);
        let start =
            others().filter(|owner| name.starts_with(owner)).max_by_key(|label| label.length());
        let is_letter = |owner: &&Label| name.letter().as_ref() == Some(owner);
        start.or_else(|| others().find(is_letter).filter(|letter| !self.has_source(letter)))
    }

    fn is_certain(&self, owner: &Label) -> bool {
        owner.is_customary() || self.folders.contains(owner)
    }

    /// The owners of `tests` that the solution stands for.
    fn claimed(&self, tests: &[Test], has_editor_tests: bool) -> BTreeSet<Label> {
        let with_tests: BTreeSet<_> = tests.iter().filter_map(|test| self.of(test)).collect();
        let mut claimed = BTreeSet::new();
        for name in &self.full_names {
            claimed.extend(with_tests.contains(name).then(|| name.clone()));
            let has_own = tests.iter().any(|test| !is_saved(test) && self.of(test) == Some(name));
            let is_free = |owner: &&Label| !(has_own || has_editor_tests && self.has_source(owner));
            claimed.extend(self.wider(name, &with_tests).filter(is_free).cloned());
        }
        let is_a_problem = self.own_names.iter().any(|name| self.is_certain(name));
        let are_certain = with_tests.iter().any(|owner| self.is_certain(owner));
        let may_borrow = match with_tests.first() {
            Some(only) if with_tests.len() == 1 => {
                !(self.folders.contains(only) || is_a_problem && are_certain)
            }
            _ => self.own_names.is_empty() && !are_certain,
        };
        if claimed.is_empty() && may_borrow && !has_editor_tests {
            return with_tests.iter().map(|owner| (*owner).clone()).collect();
        }
        claimed
    }

    /// The name for the solution's new tests, if others could mistake them for their own.
    fn name_for_new_tests(&self, has_loose_tests: bool) -> Option<&Label> {
        let owner = self.own_names.iter().filter(|name| self.all.contains(name));
        let is_own_letter = |name: &Label| {
            let mut others = self.stems.keys().filter(|source| !self.full_names.contains(source));
            name.letter().as_ref() == Some(name)
                && !others.any(|source| source.letter().as_ref() == Some(name))
        };
        let owner = owner.max_by_key(|name| (is_own_letter(name), name.length()))?;
        let is_rival = |other: &Label| !self.own_names.iter().any(|label| other.starts_with(label));
        let mut rivals = self.all.iter().filter(|other| is_rival(other));
        let is_shared = match self.is_certain(owner) {
            true => rivals.any(|other| self.is_certain(other)) || !has_loose_tests,
            false => rivals.next().is_some() && !has_loose_tests,
        };
        is_shared.then_some(owner)
    }
}

/// False for the test `C_1_2` and the source `C1`, if there is also a source `C`.
fn is_spelt_like(owner: &Label, test: &Test, stems: &BTreeMap<Label, String>) -> bool {
    let is_same = |stem: &String| owner.is_joined_in(stem) == owner.is_joined_in(&test.name);
    stems.get(owner).is_none_or(is_same)
        || !stems.keys().any(|source| !source.is_empty() && source.is_series_of(owner))
}

/// One source or folder for each problem that the folder clearly holds.
pub fn problems_sharing(folder: &Path, config: &Config) -> Vec<PathBuf> {
    let mut seen = BTreeSet::new();
    let mut found = entries(folder).unwrap_or_default();
    let is_source = |path: &PathBuf| config.language_of(path).is_some();
    found.retain(|path| {
        let label = Label::of_source(&stem_of(path));
        let has_source = is_source(path) || entries(path).unwrap_or_default().iter().any(is_source);
        let is_problem = path.join(MANIFEST).is_file() || has_source && label.is_customary();
        is_problem && seen.insert(label.letter().unwrap_or(label))
    });
    found
}

/// Whether `a2.cpp` is a second try at `a`, whose second test is `a2.in`, and not a problem.
fn is_a_version(owner: &Label, sources: &BTreeSet<Label>, tests: &[Label]) -> bool {
    let Some(series) = owner.series() else { return false };
    let mut members = tests.iter().filter_map(|test| Some((test, test.within(series)?)));
    members
        .any(|(test, member)| !sources.contains(&member) && (series.is_empty() || *test == member))
}

/// Whether the solution names this test's answer, and so wrote it in a run by hand.
fn is_written_by(source: &str, test: &Test) -> bool {
    let name = test.answer.as_deref().map(name_of).unwrap_or_default();
    let is_numbered = name.contains(|c: char| c.is_ascii_digit());
    let is_quoted = ['"', '\''].iter().any(|mark| source.contains(&format!("{mark}{name}{mark}")));
    let says_answer = words_in_name(name.as_ref()).iter().any(|word| word.starts_with("ans"))
        || has_extension(name.as_ref(), "ans");
    !name.is_empty() && !is_numbered && !says_answer && is_quoted
}

/// `gen2.py` and `testgen.cpp` are, and `legend.cpp` is not.
fn is_named_as_generator(source: &Path) -> bool {
    words_in_name(source).iter().any(|word| {
        let rest = word.replace("test", "").replace("case", "").replace("data", "");
        rest == "gen" || rest.starts_with("generat")
    })
}

/// Keeps the tests of this solution, adds those that editors keep for it, and says what it did.
pub fn choose_tests(
    problem: &mut Problem,
    solution: &Path,
    config: &Config,
    cache: &Cache,
) -> Result<()> {
    let usual = std::mem::take(&mut problem.tests);
    let outside = discover::beside_tests_folder(&problem.root);
    let owners = Owners::find(&problem.root, solution, &[&usual[..], &outside].concat(), config);
    let owner_of = |test: &Test| owners.of(test);
    let is_new = |test: &Test| usual.iter().all(|known| known.name != test.name);
    let outside = outside.into_iter().filter(|test| owner_of(test).is_some() && is_new(test));
    let all = [outside.collect(), usual.clone()].concat();

    let from_editors = plugins::tests_of(problem, solution, cache)?;
    let claimed = owners.claimed(&all, !from_editors.is_empty());
    let is_claimed = |test: &Test| owner_of(test).is_some_and(|owner| claimed.contains(owner));
    let is_foreign = |test: &Test| owner_of(test).is_some() && !is_claimed(test);
    let has_named_tests =
        !from_editors.is_empty() || all.iter().any(|test| is_claimed(test) && !is_saved(test));
    let takes_loose =
        !has_named_tests || !all.iter().any(|test| is_foreign(test) && !is_saved(test));
    let has_loose_tests = all.iter().any(|test| owner_of(test).is_none());
    let (mut chosen, others): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|test| is_claimed(test) || takes_loose && !is_foreign(test));
    let is_worth_saying = !others.is_empty() || !from_editors.is_empty();
    chosen.extend(from_editors);
    Test::sort(&mut chosen);
    problem.tests = chosen;

    let source = std::fs::File::open(solution).map(decoded).and_then(std::io::read_to_string);
    let source = source.unwrap_or_default();
    discover::drop_leftovers(problem, |test| is_written_by(&source, test));
    let claimed = claimed.first().filter(|_| claimed.len() == 1);
    let owner = claimed.or(owners.name_for_new_tests(has_loose_tests));
    problem.owner = owner.map(Label::to_string);
    if is_worth_saying {
        say_what_was_chosen(problem, solution, others);
    }
    Ok(())
}

fn say_what_was_chosen(problem: &mut Problem, solution: &Path, mut others: Vec<Test>) {
    Test::sort(&mut others);
    let names = |tests: &[Test]| {
        some_of(&tests.iter().map(|test| &test.name).collect::<Vec<_>>(), MOST_NAMED)
    };
    let chosen = if problem.tests.is_empty() { "none".into() } else { names(&problem.tests) };
    let mut message = format!("the tests of {}: {chosen}", shown(solution));
    if !others.is_empty() {
        message += &format!("; left out as not named after it: {}", names(&others));
    }
    problem.note(Level::Note, Code::TestsChosen, message);
    problem.left_out.extend(others);
}
