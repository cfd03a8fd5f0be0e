//! The source of inputs that the command line asks for.

use judge_base::text::shown;
use judge_base::{Error, Result};
use judge_input::Description;

use super::options::Options;
use super::stages::Stage;
use crate::judging::{Data, Session};
use crate::problem::Problem;
use crate::search::{Input, OneInput, RealHost, Source, SourceOptions, Supply};

pub fn supply(
    session: &Session,
    problem: &Problem,
    description: Option<&Description>,
    options: &Options,
) -> Result<Supply> {
    if options.input.is_some() {
        return Ok(Supply::default());
    }
    Supply::of(session, problem, description, options.generator.as_ref(), options.size)
}

pub fn source<'a>(
    host: &'a RealHost,
    stage: &Stage<'a>,
    seed: u64,
    supply: &Supply,
    options: &Options,
    is_also_slow: bool,
) -> Result<Box<dyn Source + 'a>> {
    let Stage { description, size, .. } = *stage;
    if let Some(path) = &options.input {
        let data = Data::stored(path, host.referee.problem.raw_inputs);
        let bytes = data.bytes()?;
        // A search gives up some guesses of `[input]`, and its failures must replay.
        let is_searched = host.referee.problem.open_doubts().is_some()
            && description.is_some_and(|relaxed| relaxed.validate(&bytes).is_ok());
        if !is_searched && let Some(violation) = host.violation(&data)? {
            return Err(Error::usage(format!("{} is not a valid input: {violation}", shown(path)))
                .about(path));
        }
        if let Some(Err(violation)) = description.map(|narrowed| narrowed.validate(&bytes)) {
            let cause = format!("{} is not among the inputs asked for: {violation}", shown(path));
            return Err(Error::usage(cause).help("leave out `--where` and `--subtask`"));
        }
        return Ok(Box::new(OneInput(Input::small(bytes))));
    }
    let Options { skip: first, slowest, debug: is_debug, .. } = *options;
    let is_repeatable = options.runs.is_some();
    supply.source(
        host,
        description,
        SourceOptions { size, seed, first, slowest, is_also_slow, is_repeatable, is_debug },
    )
}
