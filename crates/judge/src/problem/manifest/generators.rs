//! `[[generate]]`.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use judge_base::Result;
use toml::Spanned;

use super::reader::Reader;
use super::{input, schema};
use crate::problem::{Answering, Generator, Problem, Recipe, Test};

const MOST_GENERATED: u32 = 10_000;

impl Reader {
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

    pub(super) fn generators(&mut self, entries: &[Spanned<schema::Generate>]) -> Result<()> {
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
                let numbered = format!("{}-{index}", generator.name);
                let name = format!("generated/{numbered}");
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
                let recipe =
                    match (generator.recipe(Generator::seed_of(&numbered)), answering.clone()) {
                        (Recipe::Description { description, seed }, Some(answering)) => {
                            Recipe::Varied {
                                description,
                                seed,
                                turn: index as usize - 1,
                                answering,
                            }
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
}
