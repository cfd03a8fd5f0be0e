//! A person takes the interactor's place: what is typed goes to the solution.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use judge_base::text::printable;
use judge_base::{Exit, IoContext, Result};

use crate::compile::Purpose;
use crate::judging::Session;
use crate::model::{Event, ProgramRef, Run};
use crate::problem::Problem;

/// The solution's output is a pipe, as in a judged run, so a missing flush shows.
pub fn play(session: &Session, problem: &Problem, solution: &ProgramRef) -> Result<Exit> {
    let program = match session.build(solution, Purpose::Solution)? {
        Ok(program) => program,
        Err(failure) => {
            let run = failure.end(Run::new(&problem.name, &solution.label, problem.limits));
            session.events.emit(Event::RunFinished(run));
            return Ok(Exit::Failed);
        }
    };
    let note = |text: String| session.events.emit(Event::Note(text));
    note(format!(
        "you are the interactor of {}: type your lines, and {} to end",
        solution.label,
        judge_sandbox::END_OF_INPUT
    ));
    let launch = program.launch(problem.limits, &problem.new_test_settings.solution_args);
    let label = Path::new(&solution.label);
    let launch = judge_sandbox::ready_to_start(launch).cannot("start", label)?;
    let folder = tempfile::tempdir().cannot("start", label)?;
    let mut command = Command::new(&launch.argv[0]);
    command
        .args(&launch.argv[1..])
        .envs(launch.env.clone())
        .current_dir(&folder)
        .stdout(Stdio::piped());
    let mut child = command.spawn().cannot("start", label)?;
    let lines =
        child.stdout.take().into_iter().flat_map(|output| BufReader::new(output).split(b'\n'));
    lines
        .map_while(Result::ok)
        .for_each(|line| note(format!("solution > {}", printable(line.trim_ascii_end()))));
    let status = child.wait().cannot("wait for", label)?;
    session.cancel.check()?;
    note(format!("{} ended with {status}; nothing was judged", solution.label));
    Ok(if status.success() { Exit::Passed } else { Exit::Failed })
}
