//! A checker or an interactor that is one Python function.

use judge_syntax::{Dialect, ToolFunction};

use crate::config::read_text;
use crate::model::ProgramRef;

pub fn tool_function(program: &ProgramRef) -> Option<ToolFunction> {
    let path = program.path().filter(|path| Dialect::of(path) == Some(Dialect::Python))?;
    ToolFunction::in_text(&read_text(path).ok()?)
}
