//! Whether an input is valid, by `[input]` and by the problem's validators.

use std::collections::BTreeMap;

use judge_base::{Error, Result};

use crate::compile::{Program, Purpose, text_of};
use crate::judging::{Data, Session, ToolCall, Worker, run_tool};
use crate::problem::{Problem, Protocol, TestSettings, Validator};

/// A CMS validator's first argument.
const INPUT_FILE: &str = "input.txt";

fn entry((validator, program): (&Validator, Program)) -> (&Validator, Program, bool) {
    let source = program.inputs.first().map(|path| text_of(path)).unwrap_or_default();
    let knows_groups = ["group(", "--group"].iter().any(|sign| source.contains(sign));
    (validator, program, knows_groups)
}

pub struct Validators<'a> {
    problem: &'a Problem,
    /// Each comes with whether its source mentions groups.
    programs: Vec<(&'a Validator, Program, bool)>,
}

impl<'a> Validators<'a> {
    /// `[input]` and all of the problem's validator programs.
    pub fn build(session: &Session, problem: &'a Problem) -> Result<Self> {
        let references: Vec<_> =
            problem.validators.iter().map(|validator| validator.program.clone()).collect();
        let built = session.build_trusted(&references, Purpose::Tool, "validator")?;
        Ok(Self { problem, programs: problem.validators.iter().zip(built).map(entry).collect() })
    }

    /// `[input]` alone, to which programs can be added one by one.
    pub fn without_programs(problem: &'a Problem) -> Self {
        Self { problem, programs: Vec::new() }
    }

    pub fn add(&mut self, session: &Session, validator: &'a Validator) -> Result<()> {
        let reference = std::slice::from_ref(&validator.program);
        let built = session.build_trusted(reference, Purpose::Tool, "validator")?;
        self.programs.extend(built.into_iter().map(|program| entry((validator, program))));
        Ok(())
    }

    /// Whether it has programs, and lacks none of the problem's.
    pub fn has_every_program(&self) -> bool {
        !self.programs.is_empty() && self.programs.len() == self.problem.validators.len()
    }

    /// Why the input is invalid, if it is.
    pub fn violation(
        &self,
        worker: &mut Worker,
        input: &Data,
        settings: &TestSettings,
    ) -> Result<Option<String>> {
        if let Some(description) = &self.problem.input
            && let Err(violation) = description.validate(&input.bytes()?)
        {
            return Ok(Some(violation.to_string()));
        }
        self.rejection(worker, input, settings)
    }

    /// Why a validator rejects the input as one of this subtask. Only a validator that can know of
    /// subtasks is asked: any other may take the argument for a file to read.
    pub fn rejection_in(
        &self,
        worker: &mut Worker,
        input: &Data,
        settings: &TestSettings,
        subtask: &str,
    ) -> Result<Option<String>> {
        let mut programs = Vec::new();
        let mut validator_args = BTreeMap::new();
        for (validator, program, knows_groups) in &self.programs {
            let arguments = match validator.protocol {
                Protocol::Cms => vec![subtask.to_owned()],
                Protocol::Testlib if *knows_groups => {
                    vec!["--group".into(), subtask.into()]
                }
                _ => continue,
            };
            programs.push((*validator, program.clone(), *knows_groups));
            validator_args.insert(validator.name.clone(), arguments);
        }
        let settings = TestSettings { validator_args, ..settings.clone() };
        Self { programs, ..*self }.rejection(worker, input, &settings)
    }

    /// Like `violation` by the validator programs alone, for an input that `[input]` itself has made.
    pub fn rejection(
        &self,
        worker: &mut Worker,
        input: &Data,
        settings: &TestSettings,
    ) -> Result<Option<String>> {
        for (validator, program, _) in &self.programs {
            let args =
                settings.validator_args.get(&validator.name).or(settings.validator_args.get(""));
            let reads = (validator.protocol == Protocol::Cms).then_some(INPUT_FILE);
            let args =
                reads.map(String::from).into_iter().chain(args.into_iter().flatten().cloned());
            let call = ToolCall {
                args: &args.collect::<Vec<_>>(),
                reads,
                stdin: Some(input),
                extra_files: settings.extra_files.as_deref(),
                writes: None,
            };
            let run = run_tool(worker, program, call, self.problem.check.limits)?;
            let valid = if validator.protocol == Protocol::Icpc { 42 } else { 0 };
            // A failed assertion is how many validators reject, so only a hang is the judge's fault.
            match &run.code {
                Ok(code) if *code == valid => {}
                Err(fault) if !fault.is_crash() => {
                    return Err(Error::judge(format!("the validator {} {fault}", program.label())));
                }
                code => {
                    let said =
                        if run.said.is_empty() { run.output.head()? } else { run.said.clone() };
                    let reason =
                        said.lines().next_back().map(str::to_owned).unwrap_or_else(|| match code {
                            Ok(code) => format!("exit code {code}, where {valid} means valid"),
                            Err(fault) => fault.to_string(),
                        });
                    return Ok(Some(format!("{} rejects it: {reason}", program.label())));
                }
            }
        }
        Ok(None)
    }
}
