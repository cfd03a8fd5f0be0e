//! An exported package while it is being written. Each format adds its parts.

use std::path::Path;

use judge_base::text::some_of;
use judge_base::{Error, ErrorKind, IoContext, Message, Result, files};
use serde_norway::{Mapping, Value};

use crate::compile::{Program, Purpose};
use crate::judging::{Case, Data, RunOptions, Session};
use crate::model::{Code, Event, Finding, Level, ProgramRef};
use crate::prepare::{Prepared, Validators};
use crate::problem::scoring::Group;
use crate::problem::{Expectation, Problem, Test};

pub struct Package<'a> {
    pub session: &'a Session<'a>,
    pub prepared: &'a Prepared,
    pub problem: &'a Problem,
    /// The draft, which becomes the package once it is complete.
    pub folder: &'a Path,
}

/// A name as the format allows it.
pub fn plain(name: &str) -> String {
    let allowed = |c: char| if c.is_ascii_alphanumeric() || c == '_' { c } else { '-' };
    let name: String = name.chars().map(allowed).take(100).collect();
    Some(name.trim_matches('-')).filter(|name| !name.is_empty()).unwrap_or("x").to_owned()
}

/// Judges ignore a file with any other name.
pub fn is_plain_file_name(name: &str) -> bool {
    !name.starts_with(['.', '-'])
        && name.len() <= 200
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c))
}

impl Package<'_> {
    pub fn store(&self, name: &str, data: &Data) -> Result<()> {
        if files::create(&self.folder.join(name), data.reader()?)? {
            return Ok(());
        }
        Err(Error::problem(format!("two files would both become {name} in the package"))
            .help("rename one of them"))
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        self.store(name, &text.as_bytes().to_vec().into())
    }

    pub fn write_yaml(&self, name: &str, keys: Vec<(&str, Value)>) -> Result<()> {
        let yaml: Mapping = keys.into_iter().map(|(key, value)| (key.into(), value)).collect();
        let text =
            serde_norway::to_string(&yaml).map_err(|cause| Error::judge(cause.to_string()))?;
        self.write(name, &text)
    }

    /// A test that has no answer gets an empty one.
    pub fn store_test(&self, test: &Test, input_name: &str, answer_name: &str) -> Result<()> {
        let Case { input, answer, .. } = Case::of(test, self.problem);
        self.store(input_name, &input)?;
        self.store(answer_name, &answer.unwrap_or(Data::from(Vec::new())))
    }

    pub fn write_script(&self, name: &str, text: &str) -> Result<()> {
        self.write(name, text)?;
        self.make_executable(name)
    }

    pub fn make_executable(&self, name: &str) -> Result<()> {
        let path = self.folder.join(name);
        judge_sandbox::files::make_executable(&path).cannot("write", &path)
    }

    /// `folder/name`, with a number if that is taken.
    pub fn free_name(&self, folder: &str, name: &str) -> String {
        files::free_name(&format!("{folder}/{name}"), |name| !self.folder.join(name).exists())
    }

    pub fn say(&self, level: Level, code: Code, message: impl Into<Message>) {
        let finding = Finding::new(&self.problem.name, level, code, message);
        self.session.events.emit(Event::Finding(finding));
    }

    pub fn not_carried(&self, message: impl Into<Message>) {
        self.say(Level::Skipped, Code::NotExported, message);
    }

    pub fn tool(&self, reference: &ProgramRef, role: &str) -> Result<Program> {
        let references = [self.problem.as_tool(reference)?];
        Ok(self.session.build_trusted(&references, Purpose::Tool, role)?.remove(0))
    }

    /// Validates every test, and gives what `note` makes of each input.
    pub fn validate<T: Send>(&self, note: fn(&Data) -> Result<T>) -> Result<Vec<T>> {
        let validators = Validators::build(self.session, self.problem)?;
        let jobs = self.session.jobs(self.prepared.limits);
        let subtasks = self.prepared.scoring.iter().flat_map(Group::subtasks);
        let subtasks: Vec<_> = subtasks.map(|subtask| (subtask, subtask.tests())).collect();
        self.session.map(&self.prepared.tests, jobs, |worker, test| {
            let input = Case::of(test, self.problem).input;
            let refusal =
                |cause: String| Error::problem(cause).help("correct it; nothing was exported");
            if let Some(violation) = validators.violation(worker, &input, &test.settings)? {
                return Err(refusal(format!("{} is invalid: {violation}", test.name)));
            }
            for (group, _) in subtasks.iter().filter(|(_, tests)| tests.contains(&&*test.name)) {
                let constraints =
                    group.subtask.as_ref().and_then(|terms| terms.constraints.as_ref());
                if let Some(constraints) = constraints
                    && let Err(violation) = constraints.validate(&input.bytes()?)
                {
                    let (test, subtask) = (&test.name, &group.name);
                    return Err(refusal(format!(
                        "{test} does not fit subtask {subtask}: {violation}"
                    )));
                }
            }
            note(&input)
        })
    }

    /// Whether a test can be exported. An interactor, and some checkers, do without an answer.
    pub fn has_answer(&self, test: &Test) -> bool {
        let check = &self.problem.check;
        test.answer.is_some() || check.interactor.is_some() || !check.needs_answer
    }

    /// Those that can be exported. It reports the others.
    pub fn answered_tests(&self) -> Result<Vec<&Test>> {
        let (tests, left_out): (Vec<_>, Vec<_>) =
            self.prepared.tests.iter().partition(|test| self.has_answer(test));
        if tests.is_empty() {
            return Err(Error::problem(format!("no test of {} has an answer", self.problem.name))
                .help("put the expected output of NAME.in into NAME.ans"));
        } else if !left_out.is_empty() {
            let names: Vec<_> = left_out.iter().map(|test| &test.name).collect();
            self.not_carried(format!("the tests that have no answer: {}", some_of(&names, 5)));
        }
        Ok(tests)
    }

    /// Each of the problem's solutions once, built. It reports those that cannot be.
    pub fn built_solutions(&self) -> Result<Vec<(Expectation, Program)>> {
        let mut all: Vec<Expectation> = Vec::new();
        for expected in self.problem.all_expectations() {
            if all.iter().all(|other| !other.program.is_same(&expected.program)) {
                all.push(expected);
            }
        }
        let references: Vec<_> = all.iter().map(|expected| expected.program.clone()).collect();
        let built = self.session.build_all(&references, Purpose::Solution)?;
        let mut solutions = Vec::new();
        for (expectation, built) in all.into_iter().zip(built) {
            let label = &expectation.program.label;
            match built {
                Ok(Ok(program)) => solutions.push((expectation, program)),
                Ok(Err(_)) => self.not_carried(format!("{label}: it does not compile")),
                Err(lack) if lack.kind == ErrorKind::Toolchain => {
                    self.not_carried(lack.message.context(label));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(solutions)
    }

    /// A wrong answer in a package would fail every right program.
    pub fn try_answers(&self) -> Result<()> {
        // A solution that cannot be built is reported with the others.
        let mut built =
            self.session.build_all(self.problem.solution.as_slice(), Purpose::Solution)?;
        let Some(Ok(Ok(reference))) = built.pop() else { return Ok(()) };
        let options = RunOptions { fail_fast: true, ..RunOptions::default() };
        let contestant = self.prepared.contestant(reference);
        let run = self.prepared.run(self.session, &contestant, options)?;
        if let Some(test) = run.first_failure() {
            let text = format!("{} gets {} on test {}", run.solution, test.verdict, test.name);
            let step =
                "`judge verify` shows why; correct the solution or the test, and export again";
            self.say(Level::Warning, Code::FailingReference, Message::new(text).help(step));
        }
        Ok(())
    }

    pub fn title(&self) -> &str {
        self.problem.title.as_deref().unwrap_or(&self.problem.name)
    }
}
