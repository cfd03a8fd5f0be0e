//! Reading a folder, with or without a problem.toml, into a `Problem`.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path};
use std::sync::Arc;

use toml::Spanned;

use super::input;
use super::schema::{self, Manifest, Text, Verdicts};
use crate::cache::Cache;
use crate::config::TomlFile;
use crate::files::entry_named;
use crate::model::text::shown;
use crate::model::{Code, Error, Finding, Level, Limits, Message, Mode, ProgramRef, Result};
use crate::problem::discover::discover;
use crate::problem::expectation::Rule;
use crate::problem::scoring::{Aggregation, Group, Member, Subtask};
use crate::problem::test::glob;
use crate::problem::{
    Answering, Expectation, Files, Generator, MANIFEST, Problem, Protocol, Recipe, Test, Validator,
};

const MOST_GENERATED: u32 = 10_000;

pub fn load(name: &str, root: &Path, defaults: Limits, cache: &Cache) -> Result<Problem> {
    let file = match entry_named(root, MANIFEST) {
        Some(path) => TomlFile::read(&path)?,
        None => TomlFile::new(&root.join(MANIFEST), String::new()),
    };
    let manifest: Manifest = file.parse()?;
    let limits = Limits {
        time: manifest.time_limit.map_or(defaults.time, |time| time.0),
        memory: manifest.memory_limit.map_or(defaults.memory, |size| size.0),
        output: manifest.output_limit.map_or(defaults.output, |size| size.0),
    };
    let mut reader =
        Reader { file, problem: Problem::new(name, root, limits), warnings: Vec::new() };
    reader.settings(&manifest)?;
    reader.solutions(&manifest)?;
    discover(&mut reader.problem, cache)?;
    reader.generators(&manifest.generate)?;
    Test::sort(&mut reader.problem.tests);
    reader.expectations(&manifest)?;
    reader.subtasks(&manifest.subtask)?;
    for message in reader.warnings {
        let finding = Finding::new(name, Level::Warning, Code::SuspectConstraint, message);
        reader.problem.findings.push(Finding { file: Some(shown(&reader.file.path)), ..finding });
    }
    Ok(reader.problem)
}

struct Reader {
    file: TomlFile,
    problem: Problem,
    /// About constraints that were read, but may not be what was meant.
    warnings: Vec<Message>,
}

impl Reader {
    fn error<T>(&self, at: &Spanned<T>, message: &str, step: &str) -> Error {
        self.file.error_at(at.span().start, message).help(step)
    }

    fn program(&self, text: &str) -> ProgramRef {
        ProgramRef::parse(text.replace('\\', "/"), &self.problem.root)
    }

    fn optional_program(&self, text: &Option<Text>) -> Option<ProgramRef> {
        text.as_ref().map(|text| self.program(text.get_ref()))
    }

    fn plain_name(&self, text: &Text) -> Result<String> {
        let name = text.get_ref();
        match Path::new(name).components().collect::<Vec<_>>()[..] {
            [Component::Normal(_)] if !name.contains(['\0', '/']) && !name.starts_with('.') => {
                Ok(name.clone())
            }
            _ => Err(self.error(
                text,
                &format!("`{name}` is not a plain file name"),
                "leave out folders and leading dots",
            )),
        }
    }

    fn settings(&mut self, manifest: &Manifest) -> Result<()> {
        let Manifest { files, check, input, .. } = manifest;
        self.problem.title = manifest.name.clone();
        self.problem.source = manifest.source.clone();
        self.problem.files.input =
            files.input.as_ref().map(|name| self.plain_name(name)).transpose()?;
        self.problem.files.output =
            files.output.as_ref().map(|name| self.plain_name(name)).transpose()?;
        if let Some(interactor) = &check.interactor {
            if files.input.is_some() || files.output.is_some() {
                return Err(self.error(
                    interactor,
                    "an interactive solution talks on stdin and stdout",
                    "remove [files]",
                ));
            } else if check.checker.is_some() && check.protocol == Protocol::Icpc {
                return Err(self.error(
                    interactor,
                    "an ICPC interactor gives the verdict itself",
                    "remove `checker`",
                ));
            }
        }
        self.problem.check.checkers = self.optional_program(&check.checker).into_iter().collect();
        self.problem.check.interactor = self.optional_program(&check.interactor);
        self.problem.check.protocol = check.protocol;
        if let Some(key) = check.needs_answer.as_ref().filter(|key| !key.get_ref()) {
            if check.checker.is_none() {
                return Err(self.error(
                    key,
                    "only a checker can do without an answer",
                    "name one with `checker`, or remove this line",
                ));
            }
            self.problem.check.needs_answer = false;
        }
        let comparison = &mut self.problem.check.comparison;
        comparison.mode = check.mode;
        comparison.ignore_case = check.ignore_case;
        if let Some(tolerance) = check.tolerance {
            comparison.set_tolerance(tolerance.0);
        }
        self.problem.raw_inputs = check.mode == Mode::Exact;
        let validator = self.optional_program(&input.validator);
        let validator = validator.map(|program| Validator {
            name: program.label.clone(),
            program,
            protocol: check.protocol,
        });
        self.problem.validators.extend(validator);
        self.problem.input = input::parse(&self.file, input, &mut self.warnings)?;
        self.problem.doubts = input::doubts(input);
        Ok(())
    }

    fn solutions(&mut self, manifest: &Manifest) -> Result<()> {
        if let Some(schema::Function { call }) = &manifest.function {
            let Some(description) = &self.problem.input else {
                let cause = "[function] takes its arguments from the names of an [input] format";
                return Err(self.error(call, cause, "add [input]"));
            };
            if self.problem.files != Files::default() || self.problem.check.interactor.is_some() {
                let cause = "a driver reads stdin to its end, and prints the result";
                return Err(self.error(
                    call,
                    cause,
                    "remove [function], or [files] and `interactor`",
                ));
            }
            let function = description.function(call.get_ref()).map_err(|fault| {
                self.error(call, &fault.text, fault.help.as_deref().unwrap_or_default())
            })?;
            self.problem.additions.function = Some(Arc::new(function));
        }
        let solution = |text| Some(self.problem.as_solution(self.optional_program(text)?));
        (self.problem.solution, self.problem.brute) =
            (solution(&manifest.solution), solution(&manifest.brute));
        Ok(())
    }

    fn template(&mut self, entry: &Spanned<schema::Generate>) -> Result<Recipe> {
        match (&entry.get_ref().run, &entry.get_ref().r#where) {
            (Some(run), None) => {
                let words = shell_words::split(run.get_ref()).unwrap_or_default();
                let Some((program, args)) = words.split_first() else {
                    return Err(self.error(
                        run,
                        "`run` is empty or has an open quote",
                        "write it like \"gen.py {seed}\"",
                    ));
                };
                if ["python", "python3", "node", "java", "pypy3"].contains(&program.as_str()) {
                    return Err(self.error(
                        run,
                        "`run` starts with the generator's source file",
                        &format!("leave out `{program}`"),
                    ));
                }
                Ok(Recipe::Run {
                    program: Box::new(self.program(program)),
                    args: args.to_vec(),
                    writes: None,
                })
            }
            (Some(run), Some(_)) => {
                Err(self.error(run, "a [[generate]] has `run` or `where`, not both", "remove one"))
            }
            (None, constraints) => {
                let Some(description) = &self.problem.input else {
                    return Err(self.error(
                        entry,
                        "this [[generate]] has no `run`, and there is no [input] to generate from",
                        "add one of them",
                    ));
                };
                Ok(Recipe::Description {
                    description: input::narrow(
                        &self.file,
                        description,
                        constraints.as_deref().unwrap_or_default(),
                        &mut self.warnings,
                    )?,
                    seed: 0,
                })
            }
        }
    }

    /// None unless the entry asks for varied answers.
    fn answering(&self, entry: &schema::Generate) -> Result<Option<Arc<Answering>>> {
        let Some(key) = entry.varied_answers.as_ref().filter(|key| *key.get_ref()) else {
            return Ok(None);
        };
        let Problem { solution, files, limits, check, .. } = &self.problem;
        let (cause, step) = match solution.clone() {
            _ if entry.run.is_some() => (
                "only inputs from [input] are chosen by their answers",
                "remove `run`, or this line",
            ),
            _ if check.interactor.is_some() => {
                ("an interactive problem has no answers to vary", "remove this line")
            }
            None => ("varied answers need a program that gives them", "name it with `solution`"),
            Some(solution) => {
                return Ok(Some(Arc::new(Answering {
                    solution,
                    files: files.clone(),
                    limits: *limits,
                })));
            }
        };
        Err(self.error(key, cause, step))
    }

    fn generators(&mut self, entries: &[Spanned<schema::Generate>]) -> Result<()> {
        let tests = self.problem.tests.iter().enumerate();
        let stored: HashMap<_, _> = tests.map(|(i, test)| (test.name.clone(), i)).collect();
        let mut names = HashSet::new();
        for (number, entry) in (1..).zip(entries) {
            let name =
                entry.get_ref().name.as_ref().map(|name| self.plain_name(name)).transpose()?;
            let generator = Generator {
                name: name.unwrap_or(format!("group{number}")),
                template: self.template(entry)?,
            };
            if !names.insert(generator.name.clone()) {
                return Err(self.error(
                    entry,
                    &format!("another [[generate]] is named `{}`", generator.name),
                    "rename one",
                ));
            }
            let count = match &entry.get_ref().count {
                Some(count) if *count.get_ref() > MOST_GENERATED => {
                    return Err(self.error(
                        count,
                        &format!("the most tests for one [[generate]] is {MOST_GENERATED}"),
                        "lower `count`",
                    ));
                }
                count => count.as_ref().map_or(1, |count| *count.get_ref()),
            };
            let answering = self.answering(entry.get_ref())?;
            for index in 1..=count {
                let own = format!("{}-{index}", generator.name);
                let name = format!("generated/{own}");
                let at = stored.get(&name).copied().unwrap_or_else(|| {
                    let input = self
                        .problem
                        .tests_folder
                        .clone()
                        .unwrap_or_default()
                        .join(format!("{name}.in"));
                    self.problem.tests.push(Test::new(name, input, None));
                    self.problem.tests.len() - 1
                });
                let recipe = match (generator.recipe(Generator::seed_of(&own)), answering.clone()) {
                    (Recipe::Description { description, seed }, Some(answering)) => {
                        Recipe::Varied { description, seed, turn: index as usize - 1, answering }
                    }
                    (recipe, _) => recipe,
                };
                self.problem.tests[at].recipe = Some(recipe);
                self.problem.tests[at].derives_answer = true;
            }
            self.problem.generators.push(generator);
        }
        Ok(())
    }

    fn expectations(&mut self, manifest: &Manifest) -> Result<()> {
        let mut entries: Vec<_> = manifest.expect.iter().collect();
        entries.sort_by_key(|(program, _)| program.span().start);
        for (program, written) in entries {
            let words = match written.get_ref() {
                Verdicts::One(word) => std::slice::from_ref(word),
                Verdicts::Any(words) if !words.is_empty() => words,
                Verdicts::Any(_) => {
                    return Err(self.error(written, "the list is empty", "name a verdict"));
                }
            };
            let verdicts: Result<Vec<_>, String> = words.iter().map(|word| word.parse()).collect();
            let verdicts =
                verdicts.map_err(|cause| self.file.error_at(written.span().start, &cause))?;
            self.problem.expectations.push(Expectation::labelled(
                self.problem.as_solution(self.program(program.get_ref())),
                Rule::one_of(&verdicts),
            ));
        }
        Ok(())
    }

    fn matching(&self, patterns: &[Text]) -> Result<Vec<String>> {
        let mut matchers = Vec::new();
        for pattern in patterns {
            let matcher = glob(pattern.get_ref())
                .map_err(|cause| self.file.error_at(pattern.span().start, &cause))?;
            if !self.problem.tests.iter().any(&matcher) {
                let step = "a test's name is its path below tests/, without the extension";
                return Err(self.error(
                    pattern,
                    &format!("`{}` matches no test", pattern.get_ref()),
                    step,
                ));
            }
            matchers.push(matcher);
        }
        let tests =
            self.problem.tests.iter().filter(|test| matchers.iter().any(|matches| matches(test)));
        Ok(tests.map(|test| test.name.clone()).collect())
    }

    fn subtasks(&mut self, entries: &[Spanned<schema::Subtask>]) -> Result<()> {
        let mut subtasks = Vec::new();
        for (number, entry) in (1..).zip(entries) {
            let schema::Subtask { name, points, tests, constraints } = entry.get_ref();
            if !(0.0..1e12).contains(points) {
                return Err(self.error(
                    entry,
                    "`points` cannot be negative or infinite",
                    "write it like points = 30",
                ));
            }
            let description = match (&self.problem.input, constraints.first()) {
                (_, None) => None,
                (Some(description), _) => {
                    Some(input::narrow(&self.file, description, constraints, &mut self.warnings)?)
                }
                (None, Some(first)) => {
                    return Err(self.error(
                        first,
                        "constraints need the names of an [input] format",
                        "add [input]",
                    ));
                }
            };
            let tests = tests.as_ref().map(|patterns| self.matching(patterns)).transpose()?;
            subtasks.push(Member::Group(Group {
                name: name.clone().unwrap_or(format!("{number}")),
                aggregation: Aggregation::AllOrNothing,
                max_score: Some(*points),
                subtask: Some(Subtask {
                    constraints: description,
                    takes_all_that_fit: tests.is_none(),
                }),
                members: tests.into_iter().flatten().map(Member::Test).collect(),
                ..Group::default()
            }));
        }
        self.problem.scoring = (!subtasks.is_empty()).then(|| Group::total_of(subtasks));
        Ok(())
    }
}
