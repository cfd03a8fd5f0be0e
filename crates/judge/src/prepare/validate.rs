//! Whether an input is valid, by `[input]` and by the problem's validators.

use crate::compile::{Cleaned, Program, Purpose};
use crate::judging::{Data, Session, ToolCall, Worker, run_tool};
use crate::model::{Error, Result};
use crate::problem::{Problem, Protocol, TestSettings, Validator};

pub struct Validators<'a> {
    problem: &'a Problem,
    programs: Vec<(&'a Validator, Program)>,
}

impl<'a> Validators<'a> {
    /// `[input]` and all of the problem's validator programs.
    pub fn build(session: &Session, problem: &'a Problem) -> Result<Self> {
        let references: Vec<_> =
            problem.validators.iter().map(|validator| validator.program.clone()).collect();
        let built = session.build_trusted(&references, Purpose::Tool, "validator")?;
        Ok(Self { problem, programs: problem.validators.iter().zip(built).collect() })
    }

    /// `[input]` alone, to which programs can be added one by one.
    pub fn without_programs(problem: &'a Problem) -> Self {
        Self { problem, programs: Vec::new() }
    }

    pub fn add(&mut self, session: &Session, validator: &'a Validator) -> Result<()> {
        let reference = std::slice::from_ref(&validator.program);
        let built = session.build_trusted(reference, Purpose::Tool, "validator")?;
        self.programs.extend(built.into_iter().map(|program| (validator, program)));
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

    /// Why a testlib validator rejects the input as one of this subtask. Only a validator whose
    /// source can know of groups is asked: any other may take the argument for a file to read.
    pub fn rejection_in(
        &self,
        worker: &mut Worker,
        input: &Data,
        settings: &TestSettings,
        subtask: &str,
    ) -> Result<Option<String>> {
        let knows_groups = |(validator, program): &(&Validator, Program)| {
            let source = program.inputs.first().and_then(|path| Cleaned::read(path));
            let text = source.unwrap_or_default().text;
            validator.protocol == Protocol::Testlib
                && ["group(", "--group"].iter().any(|sign| text.contains(sign))
        };
        let programs = self.programs.iter().filter(|own| knows_groups(own)).cloned().collect();
        let arguments = vec!["--group".to_owned(), subtask.to_owned()];
        let validator_args = [(String::new(), arguments)].into();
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
        for (validator, program) in &self.programs {
            let args =
                settings.validator_args.get(&validator.name).or(settings.validator_args.get(""));
            let call = ToolCall {
                args: args.map_or(&[], Vec::as_slice),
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
