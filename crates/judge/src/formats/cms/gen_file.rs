//! gen/GEN: a line for each test, and `#ST:` where a subtask starts.

use std::path::Path;

use crate::config::read_text;
use crate::model::{Error, Result};

pub enum Input {
    /// The generator's arguments.
    Generated(Vec<String>),
    /// A path in the task.
    Copied(String),
}

#[derive(Default)]
pub struct GenFile {
    pub inputs: Vec<Input>,
    /// The points of each, and how many tests it has.
    pub subtasks: Vec<(f64, usize)>,
}

impl GenFile {
    pub fn read(path: &Path) -> Result<Self> {
        let mut file = Self::default();
        let text = read_text(path)?;
        for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
            let mistake = |cause: &str, step: &str| {
                Error::in_file(path, format!("line {number}: {cause}")).help(step)
            };
            let (arguments, comment) = line.split_once('#').unwrap_or((line, ""));
            let arguments: Vec<_> = arguments.split_whitespace().map(str::to_owned).collect();
            let command = |name| comment.trim().strip_prefix(name).map(str::trim);
            let input = match (arguments.is_empty(), command("COPY:"), command("ST:")) {
                (false, None, None) => Input::Generated(arguments),
                (false, ..) => {
                    return Err(mistake("it has both a test and a command", "give each a line"));
                }
                (true, Some(path), _) => Input::Copied(path.to_owned()),
                (true, _, Some(_)) if file.subtasks.is_empty() && !file.inputs.is_empty() => {
                    let step = "start the file with a line like `#ST: 0`";
                    return Err(mistake("the first subtask starts after a test", step));
                }
                (true, _, Some(points)) => {
                    let points = points.parse().ok().filter(|own| (0.0..1e12).contains(own));
                    let unread = || mistake("`ST:` has no points", "write it like `#ST: 30`");
                    file.subtasks.push((points.ok_or_else(unread)?, 0));
                    continue;
                }
                (true, None, None) => continue,
            };
            file.inputs.push(input);
            file.subtasks.last_mut().into_iter().for_each(|(_, tests)| *tests += 1);
        }
        Ok(file)
    }
}
