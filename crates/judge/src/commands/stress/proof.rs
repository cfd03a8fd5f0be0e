//! Whether an oracle's answer is proven to be the only right one, and why an output differs from it.

use judge_base::Result;

use super::several_answers;
use crate::judging::{Case, Data};
use crate::model::Verdict;
use crate::problem::Problem;
use crate::search::{Answer, Host, Input, Oracles, RealHost, Task, Trial, hash_order};

/// A solution that needs longer is not run again to see whether its output changes.
const MOST_RERUN_MS: f64 = 300.0;
const RERUNS: usize = 3;

/// Why a right program could print something else. `output` is one that was rejected.
pub fn doubts_of_answer(
    host: &RealHost,
    oracles: &Oracles,
    input: &Input,
    answer: &Answer,
    output: Option<&Data>,
) -> Result<Vec<String>> {
    let problem = &host.referee.problem;
    let mut doubts: Vec<_> =
        several_answers::doubt(problem, &answer.data, output)?.into_iter().collect();
    if problem.check.interactor.is_some() || problem.check.passes > 1 {
        return Ok(doubts);
    }
    if answer.data.is_blank()? && !has_blank_answer(problem)? {
        doubts.push(format!(
            "{} prints nothing for this input, so it may have given up",
            answer.from
        ));
    }
    let case = Case::new(input.data(), Some(answer.data.clone()), problem);
    let opinions =
        host.with_programs(|programs| oracles.second_opinions(programs, input, answer))?;
    for (oracle, opinion) in opinions {
        let result =
            host.session.with_worker(|worker| host.referee.check(worker, &case, &opinion))?;
        if result.verdict == Verdict::Wa {
            doubts.push(if oracle == answer.from {
                format!(
                    "the answer of {oracle} changes from run to run, or with the order of a set"
                )
            } else {
                format!("the oracles {} and {oracle} disagree on this input", answer.from)
            });
        }
    }
    doubts.dedup();
    Ok(doubts)
}

fn has_blank_answer(problem: &Problem) -> Result<bool> {
    for test in &problem.tests {
        let answer = Case::of(test, problem).answer;
        if answer.map(|answer| answer.is_blank()).transpose()? == Some(true) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// For a wrong answer that the same program does not always give.
pub fn unstable_output_hint(host: &RealHost, trial: &Trial) -> Result<Option<String>> {
    let is_worth_it = trial.result.cpu_ms <= MOST_RERUN_MS && host.referee.can_serve();
    let Some(output) = trial.output.as_ref().filter(|_| is_worth_it) else { return Ok(None) };
    let hash = output.sha256()?;
    let has_hash_order = hash_order::may_matter(&host.solution.program);
    let seeds = hash_order::OTHER_SEEDS.filter(|_| has_hash_order);
    let tasks = [Task::Measure; RERUNS].into_iter();
    for task in tasks.chain(seeds.map(|hash_seed| Task::Reseed { hash_seed, answer: None })) {
        let time = host.solution.limits.time;
        let run = host.with_programs(|programs| programs.run(task, &trial.input.data(), time))?;
        let Some(other) = run.output.filter(|_| !run.result.verdict.is_failure()) else { continue };
        if other.sha256()? != hash {
            return Ok(Some(match task {
                Task::Reseed { hash_seed, .. } => format!(
                    "the output is another with {}={hash_seed}; {}",
                    hash_order::VARIABLE,
                    hash_order::ADVICE
                ),
                _ => "the output changes from run to run; look for the order of a hash table, for \
                      chance, or for a variable that is read before it is set"
                    .into(),
            }));
        }
    }
    Ok(None)
}
