//! The problem.yaml and the limits of an exported package, and what they cannot express.

use judge_base::units::MIB;
use judge_base::{Error, Message, Result};
use serde_norway::{Mapping, Value};

use crate::cache::Key;
use crate::commands::export::package::Package;
use crate::compile::text_of;
use crate::model::{Code, Level, Mode};
use crate::problem::Protocol;
use crate::problem::scoring::Marks;

/// What the source of a checker that gives partial scores has in it.
const SIGNS_OF_POINTS: [&str; 5] =
    ["quitp", "_pc(", "points", "partially correct", "score_multiplier"];

impl Package<'_> {
    /// The default validator's flags for the problem's comparison.
    fn validator_flags(&self) -> Vec<String> {
        let rules = self.problem.check.comparison;
        let mut flags = Vec::new();
        if !rules.ignore_case {
            flags.push("case_sensitive".into());
        }
        if rules.mode == Mode::Exact {
            flags.push("space_change_sensitive".into());
        }
        flags.extend(rules.absolute.map(|error| format!("float_absolute_tolerance {error:e}")));
        flags.extend(rules.relative.map(|error| format!("float_relative_tolerance {error:e}")));
        if rules.mode == Mode::Lines && !rules.is_json {
            self.not_carried(
                "mode = \"lines\": the package compares tokens, so it accepts any spacing",
            );
        }
        if rules.mode == Mode::TokensByLine {
            self.not_carried(
                "CMS's comparison by lines: the package accepts a line break anywhere",
            );
        }
        if rules.is_tolerant() {
            self.not_carried(
                "exact comparison of integers: in the package the tolerance holds for them too",
            );
        }
        flags
    }

    pub(super) fn settings(&self, custom: bool) -> Result<()> {
        let problem = self.problem;
        let mut yaml = Mapping::new();
        let mut set = |key: &str, value: Value| _ = yaml.insert(key.into(), value);
        set("name", self.title().into());
        // Made from the name, so that a judge knows a second export for the same problem.
        let id = Key::default().bytes(&problem.name).words(&problem.source).finish();
        let uuid =
            format!("{}-{}-8{}-8{}-{}", &id[..8], &id[8..12], &id[13..16], &id[17..20], &id[20..]);
        set("uuid", uuid.into());
        if let Some(source) = &problem.source {
            set("source", source.as_str().into());
        }
        if !self.subtasks().is_empty() {
            set("type", "scoring".into());
        }
        match (custom, &problem.check.interactor) {
            (true, Some(_)) => set("validation", "custom interactive".into()),
            (true, None) => set("validation", "custom".into()),
            (false, _) => set("validator_flags", self.validator_flags().join(" ").into()),
        }
        let sizes =
            [("memory", self.prepared.limits.memory), ("output", self.prepared.limits.output)];
        let sizes = sizes.map(|(key, bytes)| (key.into(), bytes.div_ceil(MIB).into()));
        set("limits", Mapping::from_iter(sizes).into());
        let text =
            serde_norway::to_string(&yaml).map_err(|cause| Error::judge(cause.to_string()))?;
        self.write("problem.yaml", &text)?;
        let seconds = self.prepared.limits.time.as_secs_f64();
        self.write(".timelimit", &format!("{seconds}\n"))?;
        self.write("domjudge-problem.ini", &format!("timelimit = {seconds}\n"))
    }

    fn gives_partial_scores(&self) -> bool {
        let check = &self.problem.check;
        let sources =
            check.checkers.iter().chain(&check.interactor).filter_map(|program| program.path());
        let mut texts = sources.map(text_of);
        matches!(self.problem.policy.marks, Marks::Share { .. })
            && texts.any(|text| {
                check.protocol == Protocol::Cms
                    || SIGNS_OF_POINTS.iter().any(|sign| text.contains(sign))
            })
    }

    /// `name` is that of the package's folder or zip.
    pub(super) fn report_the_rest(&self, name: &str) {
        let problem = self.problem;
        let files: Vec<_> =
            [&problem.files.input, &problem.files.output].into_iter().flatten().cloned().collect();
        if !files.is_empty() {
            self.not_carried(
                Message::new(format!(
                    "the use of {}: the format has only stdin and stdout",
                    files.join(" and ")
                ))
                .help("change the statement and the exported submissions to use those"),
            );
        }
        if self.prepared.tests.iter().any(|test| test.recipe.is_some()) {
            self.not_carried("the generators: the package holds the tests that they made");
        }
        if problem.scoring.is_some() && self.subtasks().is_empty() {
            self.not_carried("the groups and points: the package is pass-fail");
        }
        if self.gives_partial_scores() {
            self.not_carried(
                "partial scores: an output that earns less than full marks is rejected",
            );
        }
        let common = &problem.new_test_settings.checker_args;
        if self.prepared.tests.iter().any(|test| test.settings.checker_args != *common) {
            self.not_carried("the checker's --group: it is not told the group of a test");
        }
        if !problem.additions.linked.is_empty() {
            self.not_carried(
                Message::new("the graders, for any solution but the exported ones")
                    .help("put them in include/"),
            );
        }
        let message = "the time limit is in .timelimit and domjudge-problem.ini; Kattis's tools derive their own";
        self.say(Level::Note, Code::TimeLimit, message);
        if !name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit()) {
            let message = Message::new(format!("Kattis's tools refuse the name `{name}`"))
                .help("rename it, with only a to z and digits");
            self.say(Level::Warning, Code::PackageName, message);
        }
    }
}
