//! The keys at the top, `[files]`, `[check]` and `[input]`.

use judge_base::Result;
use toml::Spanned;

use super::input;
use super::reader::Reader;
use super::schema::Manifest;
use crate::model::{Decision, Mode};
use crate::problem::{Protocol, Validator};

impl Reader {
    pub(super) fn settings(&mut self, manifest: &Manifest) -> Result<()> {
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
            } else if check.protocol == Protocol::Cms {
                return Err(self.error(
                    interactor,
                    "only a checker can use the CMS protocol",
                    "remove `protocol`, and have the interactor give its share with `quitp`",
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
        let lone = check.optimum.as_ref().map(Spanned::span).or(check
            .no_answer
            .iter()
            .chain(&check.output)
            .map(Spanned::span)
            .next());
        if let Some(span) = lone.filter(|_| !check.several_answers) {
            let cause = "this key is for a problem with several right answers";
            return Err(self.file.error_at(span.start, cause).help("add several_answers = true"));
        }
        self.problem.check.decision = check.several_answers.then(|| Decision {
            no_answer: check
                .no_answer
                .as_ref()
                .map_or("-1", |text| text.get_ref().trim())
                .to_owned(),
            has_optimum: check.optimum.as_ref().is_some_and(|key| *key.get_ref()),
        });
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
            protocol: if check.protocol == Protocol::Cms {
                Protocol::Testlib
            } else {
                check.protocol
            },
        });
        self.problem.validators.extend(validator);
        self.problem.input = input::parse(&self.file, input, &mut self.warnings)?;
        let described = self.problem.input.as_ref();
        self.problem.check.form = input::output_form(&self.file, described, check)?;
        self.problem.doubts = input::doubts(input);
        Ok(())
    }

    pub(super) fn solutions(&mut self, manifest: &Manifest) -> Result<()> {
        self.function(manifest)?;
        let solution = |text| Some(self.problem.as_solution(self.optional_program(text)?));
        (self.problem.solution, self.problem.brute) =
            (solution(&manifest.solution), solution(&manifest.brute));
        Ok(())
    }
}
