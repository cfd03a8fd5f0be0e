//! Checks on the inputs: valid, reproducible, distinct, and reaching every bound.

use std::collections::{HashMap, HashSet};

use judge_base::text::{count, some_of};
use judge_base::{Message, Result};

use super::audit::Audit;
use crate::judging::{Case, Data, Session};
use crate::model::{Code, Level};
use crate::prepare::{Generators, TestSet, Validators};
use crate::problem::scoring::Group;
use crate::problem::{Problem, Test};

pub fn check(
    session: &Session,
    problem: &Problem,
    set: &TestSet,
    validators: &Validators,
    audit: &mut Audit,
) -> Result<()> {
    let tests = &set.tests;
    session.status(format!("{}: validating the inputs", problem.name));
    let invalid = validity(session, problem, tests, validators, audit)?;
    subtasks(problem, set, &invalid, audit)?;
    groups(session, problem, set, &invalid, validators, audit)?;
    duplicates(problem, tests, audit)?;
    bounds(problem, tests, audit)?;
    session.status(format!("{}: generating the tests again", problem.name));
    let stale = stale(session, problem);
    let stale = audit.optional("the generated tests were not made again", stale)?;
    let found = stale.into_iter().flatten().map(|test| {
        let message =
            Message::new(format!("test {} is not what its generator makes now", test.name)).help(
                "`judge gen` writes it again; if that \
             does not help, the generator depends on more than its arguments",
            );
        (message, test.input.as_path())
    });
    audit.add_each(Level::Error, Code::NotReproducible, found.collect());
    strays(problem, audit);
    Ok(())
}

fn input_of(test: &Test, problem: &Problem) -> Data {
    Case::of(test, problem).input
}

/// Gives the names of the invalid tests.
fn validity<'a>(
    session: &Session,
    problem: &Problem,
    tests: &'a [Test],
    validators: &Validators,
    audit: &mut Audit,
) -> Result<HashSet<&'a str>> {
    let violations = session.map(tests, session.jobs(problem.limits), |worker, test| {
        validators.violation(worker, &input_of(test, problem), &test.settings)
    });
    let violations = audit.optional("the inputs were not validated", violations)?;
    let invalid: Vec<_> = (tests.iter().zip(violations.into_iter().flatten()))
        .filter_map(|(test, violation)| Some((test, violation?)))
        .collect();
    let found = invalid.iter().map(|(test, violation)| {
        (format!("test {} is invalid: {violation}", test.name), test.input.as_path())
    });
    audit.add_each(Level::Error, Code::InvalidInput, found.collect());
    Ok(invalid.iter().map(|(test, _)| test.name.as_str()).collect())
}

fn subtasks(
    problem: &Problem,
    set: &TestSet,
    invalid: &HashSet<&str>,
    audit: &mut Audit,
) -> Result<()> {
    let tests = &set.tests;
    let subtasks: Vec<_> = set.scoring.iter().flat_map(Group::subtasks).collect();
    let mut found = Vec::new();
    let mut assigned = invalid.clone();
    for subtask in &subtasks {
        let names: HashSet<_> = subtask.tests().into_iter().collect();
        if names.is_empty() {
            let message = Message::new(format!(
                "subtask {} has no tests, so nobody can earn its points",
                subtask.name
            ))
            .help(
                "add a test that \
                 satisfies its constraints",
            );
            audit.add(Level::Error, Code::EmptySubtask, message);
        }
        let has_secret = tests.iter().any(|test| !test.sample && names.contains(&*test.name));
        if !has_secret
            && !names.is_empty()
            && tests.iter().any(|test| !test.sample)
            && subtask.subtask.as_ref().is_some_and(|terms| terms.takes_all_that_fit)
        {
            let text =
                format!("only samples fit subtask {}, so their answers earn it", subtask.name);
            let step = "add a secret test that satisfies its constraints";
            audit.add(Level::Warning, Code::NoSecretTests, Message::new(text).help(step));
        }
        assigned.extend(&names);
        let Some(description) =
            subtask.subtask.as_ref().and_then(|subtask| subtask.constraints.as_ref())
        else {
            continue;
        };
        let is_own = |test: &&Test| names.contains(&*test.name) && !invalid.contains(&*test.name);
        let mut coverage = description.coverage().beyond(problem.input.as_ref());
        for test in tests.iter().filter(is_own) {
            let input = input_of(test, problem).bytes()?;
            if !coverage.add(&input)
                && let Err(violation) = description.validate(&input)
            {
                let message = format!(
                    "test {} does not fit subtask {}: {violation}",
                    test.name, subtask.name
                );
                found.push((message, test.input.as_path()));
            }
        }
        for sentence in coverage.unreached() {
            let message = format!("in subtask {}, {sentence}", subtask.name);
            audit.add(Level::Warning, Code::UnreachedBound, message);
        }
    }
    audit.add_each(Level::Error, Code::InvalidForSubtask, found);
    let is_loose = |test: &&Test| !test.sample && !assigned.contains(&*test.name);
    let loose: Vec<_> = tests.iter().filter(is_loose).map(|test| &test.name).collect();
    if !subtasks.is_empty() && !loose.is_empty() {
        let message =
            format!("no subtask holds {}, so failing there costs no points", some_of(&loose, 5));
        audit.add(Level::Warning, Code::TestInNoSubtask, message);
    }
    Ok(())
}

/// Asks the testlib validator about each test of each subtask.
fn groups(
    session: &Session,
    problem: &Problem,
    set: &TestSet,
    invalid: &HashSet<&str>,
    validators: &Validators,
    audit: &mut Audit,
) -> Result<()> {
    let mut pairs = Vec::new();
    for subtask in set.scoring.iter().flat_map(Group::subtasks) {
        let names: HashSet<_> = subtask.tests().into_iter().collect();
        let is_own = |test: &&Test| names.contains(&*test.name) && !invalid.contains(&*test.name);
        pairs.extend(set.tests.iter().filter(is_own).map(|test| (test, &subtask.name)));
    }
    let found = session.map(&pairs, session.jobs(problem.limits), |worker, (test, subtask)| {
        let input = input_of(test, problem);
        let reason = validators.rejection_in(worker, &input, &test.settings, subtask)?;
        let text = |reason| format!("test {} does not fit subtask {subtask}: {reason}", test.name);
        Ok(reason.map(|reason| (text(reason), test.input.as_path())))
    });
    let found = audit.optional("the subtasks were not validated", found)?;
    audit.add_each(
        Level::Error,
        Code::InvalidForSubtask,
        found.into_iter().flatten().flatten().collect(),
    );
    Ok(())
}

fn duplicates(problem: &Problem, tests: &[Test], audit: &mut Audit) -> Result<()> {
    let mut first_with = HashMap::new();
    let mut found = Vec::new();
    // A link is how packages put one test into several groups on purpose.
    for test in tests.iter().filter(|test| !test.input.is_symlink()) {
        let settings = &test.settings;
        let terms = (&settings.solution_args, &settings.checker_args, &settings.extra_files);
        let key = (input_of(test, problem).sha256()?, terms);
        let first: &Test = first_with.entry(key).or_insert(test);
        if first.name != test.name {
            let message = format!("test {} has the same input as test {}", test.name, first.name);
            found.push((message, test.input.as_path()));
        }
    }
    audit.add_each(Level::Warning, Code::DuplicateTest, found);
    Ok(())
}

fn bounds(problem: &Problem, tests: &[Test], audit: &mut Audit) -> Result<()> {
    let Some(description) = &problem.input else { return Ok(()) };
    let mut coverage = description.coverage();
    for test in tests {
        coverage.add(&input_of(test, problem).bytes()?);
    }
    for sentence in coverage.unreached() {
        audit.add(Level::Warning, Code::UnreachedBound, sentence);
    }
    Ok(())
}

/// The stored tests that their generators no longer make.
fn stale<'a>(session: &Session, problem: &'a Problem) -> Result<Vec<&'a Test>> {
    let stored = problem.tests.iter().filter(|test| test.input.exists());
    let tests: Vec<_> = stored.filter_map(|test| Some((test, test.recipe.as_ref()?))).collect();
    let generators = Generators::build(session, tests.iter().map(|(_, recipe)| *recipe))?;
    let stale = session.map(&tests, session.jobs(problem.limits), |worker, (test, recipe)| {
        let made = generators.make(worker, recipe)?.sha256()?;
        // The checkout may have changed the line ends.
        let same = made == Data::File(test.input.clone()).sha256()?
            || made == input_of(test, problem).sha256()?;
        Ok((!same).then_some(*test))
    })?;
    Ok(stale.into_iter().flatten().collect())
}

fn strays(problem: &Problem, audit: &mut Audit) {
    let is_stray = |test: &&Test| test.recipe.is_none() && test.name.starts_with("generated/");
    let names: Vec<_> = problem.tests.iter().filter(is_stray).map(|test| &test.name).collect();
    if !problem.generators.is_empty() && !names.is_empty() {
        let message = Message::new(format!(
            "no [[generate]] makes {} among the generated ones: {}",
            count(names.len(), "test"),
            some_of(&names, 5)
        ))
        .help(
            "`judge gen` removes \
             what it wrote earlier; move your own tests to another folder",
        );
        audit.add(Level::Warning, Code::StrayGeneratedTest, message);
    }
}
