//! The keys at the top, `[files]`, `[check]` and `[input]`.

use judge_base::Result;
use toml::Spanned;

use super::input;
use super::reader::Reader;
use super::schema::{Check, Manifest};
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
        self.refuse_interactor_conflicts(manifest)?;
        self.problem.check.checkers = self.optional_program(&check.checker).into_iter().collect();
        self.problem.check.interactor = self.optional_program(&check.interactor);
        self.problem.check.protocol = check.protocol;
        if let Some(key) = check.needs_answer.as_ref().filter(|key| !key.get_ref()) {
            if check.checker.is_none() {
                let step = "name one with `checker`, or remove this line";
                return Err(self.error(key, "only a checker can do without an answer", step));
            }
            self.problem.check.needs_answer = false;
        }
        self.problem.check.decision = self.decision(check)?;
        let comparison = &mut self.problem.check.comparison;
        comparison.mode = check.mode;
        comparison.ignore_case = check.ignore_case;
        if let Some(key) = &check.tolerance {
            comparison.set_tolerance(key.get_ref().0);
            if key.get_ref().0 >= 1.0 {
                let cause = "this tolerance is also relative, so nearly any number is accepted";
                self.suspect(key, cause, "a millionth is written 1e-6");
            } else if check.mode == Mode::Exact {
                let cause = "with a tolerance, mode = \"exact\" no longer compares numbers exactly";
                self.suspect(
                    key,
                    cause,
                    "remove one of the two, unless only the spaces must match",
                );
            }
        }
        self.problem.raw_inputs = check.mode == Mode::Exact;
        if let Some(program) = self.optional_program(&input.validator) {
            let is_cms = check.protocol == Protocol::Cms;
            let protocol = if is_cms { Protocol::Testlib } else { check.protocol };
            self.problem.validators.push(Validator::new(program, protocol));
        }
        self.problem.input = input::parse(&self.file, input, &mut self.warnings)?;
        let described = self.problem.input.as_ref();
        self.problem.check.form = input::output_form(&self.file, described, check)?;
        self.problem.doubts = input::doubts(input);
        Ok(())
    }

    fn refuse_interactor_conflicts(&self, Manifest { files, check, .. }: &Manifest) -> Result<()> {
        let Some(interactor) = &check.interactor else { return Ok(()) };
        let (cause, step) = if files.input.is_some() || files.output.is_some() {
            ("an interactive solution talks on stdin and stdout", "remove [files]")
        } else if check.checker.is_some() && check.protocol == Protocol::Icpc {
            ("an ICPC interactor gives the verdict itself", "remove `checker`")
        } else if check.protocol == Protocol::Cms {
            let step = "remove `protocol`, and have the interactor give its share with `quitp`";
            ("only a checker can use the CMS protocol", step)
        } else {
            return Ok(());
        };
        Err(self.error(interactor, cause, step))
    }

    fn decision(&self, check: &Check) -> Result<Option<Decision>> {
        if check.several_answers {
            let no_answer = check.no_answer.as_ref().map_or("-1", |text| text.get_ref().trim());
            let has_optimum = check.optimum.as_ref().is_some_and(|key| *key.get_ref());
            return Ok(Some(Decision { no_answer: no_answer.to_owned(), has_optimum }));
        }
        let texts = check.no_answer.iter().chain(&check.output).map(Spanned::span);
        let Some(span) = check.optimum.iter().map(Spanned::span).chain(texts).next() else {
            return Ok(None);
        };
        let cause = "this key is for a problem with several right answers";
        Err(self.file.error_at(span.start, cause).help("add several_answers = true"))
    }

    pub(super) fn solutions(&mut self, manifest: &Manifest) -> Result<()> {
        self.function(manifest)?;
        let solution = |text| Some(self.problem.as_solution(self.optional_program(text)?));
        (self.problem.solution, self.problem.brute) =
            (solution(&manifest.solution), solution(&manifest.brute));
        Ok(())
    }
}
