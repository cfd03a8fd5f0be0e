//! Checks on the inputs: valid, reproducible, distinct, and reaching every bound.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::path::Path;

use judge_base::text::{count, some_of};
use judge_base::{Message, Result};

use super::audit::Audit;
use crate::judging::{Case, Data, Session};
use crate::model::{Code, Level};
use crate::prepare::{Generators, TestSet, Validators};
use crate::problem::scoring::Group;
use crate::problem::{Problem, Test};

pub struct Inputs<'a> {
    pub session: &'a Session<'a>,
    pub problem: &'a Problem,
    pub set: &'a TestSet,
    pub validators: &'a Validators<'a>,
}

impl Inputs<'_> {
    pub fn check(&self, audit: &mut Audit) -> Result<()> {
        let Self { session, problem, .. } = *self;
        session.status(format!("{}: validating the inputs", problem.name));
        let invalid = self.validity(audit)?;
        self.subtasks(&invalid, audit)?;
        self.groups(&invalid, audit)?;
        self.duplicates(audit)?;
        self.bounds(audit)?;
        session.status(format!("{}: generating the tests again", problem.name));
        let stale = audit.optional("the generated tests were not made again", self.stale())?;
        let found = stale.into_iter().flatten().map(|test| {
            let text = format!("test {} is not what its generator makes now", test.name);
            let step = "`judge gen` writes it again; if that does not help, the generator depends \
                        on more than its arguments";
            (Message::new(text).help(step), test.input.as_path())
        });
        audit.add_each(Level::Error, Code::NotReproducible, found.collect());
        strays(problem, audit);
        Ok(())
    }

    fn input_of(&self, test: &Test) -> Data {
        Case::of(test, self.problem).input
    }

    fn tests_of(&self, subtask: &Group) -> impl Iterator<Item = &Test> {
        let names: HashSet<_> = subtask.tests().into_iter().collect();
        self.set.tests.iter().filter(move |test| names.contains(&*test.name))
    }

    /// Gives the names of the invalid tests.
    fn validity(&self, audit: &mut Audit) -> Result<HashSet<&str>> {
        let Self { session, problem, set, validators } = *self;
        let violations = session.map(&set.tests, session.jobs(problem.limits), |worker, test| {
            validators.violation(worker, &self.input_of(test), &test.settings)
        });
        let violations = audit.optional("the inputs were not validated", violations)?;
        let (mut invalid, mut found) = (HashSet::new(), Vec::new());
        for (Test { name, input, .. }, violation) in
            set.tests.iter().zip(violations.unwrap_or_default())
        {
            let Some(violation) = violation else { continue };
            invalid.insert(name.as_str());
            found.push((format!("test {name} is invalid: {violation}"), input.as_path()));
        }
        audit.add_each(Level::Error, Code::InvalidInput, found);
        Ok(invalid)
    }

    fn subtasks(&self, invalid: &HashSet<&str>, audit: &mut Audit) -> Result<()> {
        let tests = &self.set.tests;
        let subtasks: Vec<_> = self.set.scoring.iter().flat_map(Group::subtasks).collect();
        let mut found = Vec::new();
        let mut assigned = invalid.clone();
        for subtask in &subtasks {
            let (name, terms) = (&subtask.name, subtask.subtask.as_ref());
            if subtask.tests().is_empty() {
                let text = format!("subtask {name} has no tests, so nobody can earn its points");
                let step = "add a test that satisfies its constraints";
                audit.add(Level::Error, Code::EmptySubtask, Message::new(text).help(step));
            } else if self.tests_of(subtask).all(|test| test.sample)
                && tests.iter().any(|test| !test.sample)
                && terms.is_some_and(|terms| terms.takes_all_that_fit)
            {
                let text = format!("only samples fit subtask {name}, so their answers earn it");
                let step = "add a secret test that satisfies its constraints";
                audit.add(Level::Warning, Code::NoSecretTests, Message::new(text).help(step));
            }
            assigned.extend(subtask.tests());
            let Some(description) = terms.and_then(|terms| terms.constraints.as_ref()) else {
                continue;
            };
            let mut coverage = description.coverage().beyond(self.problem.input.as_ref());
            for test in self.tests_of(subtask).filter(|test| !invalid.contains(&*test.name)) {
                let input = self.input_of(test).bytes()?;
                if !coverage.add(&input)
                    && let Err(violation) = description.validate(&input)
                {
                    found.push(misfit(test, subtask, violation));
                }
            }
            for sentence in coverage.unreached() {
                let message = format!("in subtask {name}, {sentence}");
                audit.add(Level::Warning, Code::UnreachedBound, message);
            }
        }
        audit.add_each(Level::Error, Code::InvalidForSubtask, found);
        let is_loose = |test: &&Test| !test.sample && !assigned.contains(&*test.name);
        let loose: Vec<_> = tests.iter().filter(is_loose).map(|test| &test.name).collect();
        if !subtasks.is_empty() && !loose.is_empty() {
            let loose = some_of(&loose, 5);
            let message = format!("no subtask holds {loose}, so failing there costs no points");
            audit.add(Level::Warning, Code::TestInNoSubtask, message);
        }
        Ok(())
    }

    /// Asks the testlib validator about each test of each subtask.
    fn groups(&self, invalid: &HashSet<&str>, audit: &mut Audit) -> Result<()> {
        let Self { session, problem, set, validators } = *self;
        let mut pairs = Vec::new();
        for subtask in set.scoring.iter().flat_map(Group::subtasks) {
            let valid = self.tests_of(subtask).filter(|test| !invalid.contains(&*test.name));
            pairs.extend(valid.map(|test| (test, subtask)));
        }
        let found =
            session.map(&pairs, session.jobs(problem.limits), |worker, &(test, subtask)| {
                let input = self.input_of(test);
                let reason =
                    validators.rejection_in(worker, &input, &test.settings, &subtask.name)?;
                Ok(reason.map(|reason| misfit(test, subtask, reason)))
            });
        let found = audit.optional("the subtasks were not validated", found)?;
        let found = found.into_iter().flatten().flatten();
        audit.add_each(Level::Error, Code::InvalidForSubtask, found.collect());
        Ok(())
    }

    fn duplicates(&self, audit: &mut Audit) -> Result<()> {
        let mut first_with = HashMap::new();
        let mut found = Vec::new();
        let groups = self.set.scoring.iter().flat_map(Group::parts);
        let groups: Vec<HashSet<_>> =
            groups.map(|group| group.tests().into_iter().collect()).collect();
        // A link or a copy is how packages put one test into several groups on purpose.
        for test in self.set.tests.iter().filter(|test| !test.input.is_symlink()) {
            let Test { name, settings, .. } = test;
            let terms = (&settings.solution_args, &settings.checker_args, &settings.extra_files);
            let holders: Vec<_> = groups.iter().map(|tests| tests.contains(&**name)).collect();
            let key = (self.input_of(test).sha256()?, terms, holders);
            let first = *first_with.entry(key).or_insert(name);
            if first != name {
                let message = format!("test {name} has the same input as test {first}");
                found.push((message, test.input.as_path()));
            }
        }
        audit.add_each(Level::Warning, Code::DuplicateTest, found);
        Ok(())
    }

    fn bounds(&self, audit: &mut Audit) -> Result<()> {
        let Some(description) = &self.problem.input else { return Ok(()) };
        let mut coverage = description.coverage();
        for test in &self.set.tests {
            coverage.add(&self.input_of(test).bytes()?);
        }
        for sentence in coverage.unreached() {
            audit.add(Level::Warning, Code::UnreachedBound, sentence);
        }
        Ok(())
    }

    /// The stored tests that their generators no longer make.
    fn stale(&self) -> Result<Vec<&Test>> {
        let Self { session, problem, .. } = *self;
        let stored = problem.tests.iter().filter(|test| test.input.exists());
        let tests: Vec<_> = stored.filter_map(|test| Some((test, test.recipe.as_ref()?))).collect();
        let generators = Generators::build(session, tests.iter().map(|(_, recipe)| *recipe))?;
        let stale =
            session.map(&tests, session.jobs(problem.limits), |worker, (test, recipe)| {
                let made = generators.make(worker, recipe)?.sha256()?;
                // The checkout may have changed the line ends.
                let same = made == Data::File(test.input.clone()).sha256()?
                    || made == self.input_of(test).sha256()?;
                Ok((!same).then_some(*test))
            })?;
        Ok(stale.into_iter().flatten().collect())
    }
}

fn misfit<'a>(test: &'a Test, subtask: &Group, reason: impl Display) -> (String, &'a Path) {
    (format!("test {} does not fit subtask {}: {reason}", test.name, subtask.name), &test.input)
}

fn strays(problem: &Problem, audit: &mut Audit) {
    let is_stray = |test: &&Test| test.recipe.is_none() && test.name.starts_with("generated/");
    let names: Vec<_> = problem.tests.iter().filter(is_stray).map(|test| &test.name).collect();
    if !problem.generators.is_empty() && !names.is_empty() {
        let (tests, names) = (count(names.len(), "test"), some_of(&names, 5));
        let text = format!("no [[generate]] makes {tests} among the generated ones: {names}");
        let step =
            "`judge gen` removes what it wrote earlier; move your own tests to another folder";
        audit.add(Level::Warning, Code::StrayGeneratedTest, Message::new(text).help(step));
    }
}
