//! A checker or an interactor that is one Python function.

use judge_syntax::{Dialect, ToolFunction};

use crate::config::read_text;
use crate::model::ProgramRef;

pub fn python_text(program: &ProgramRef) -> Option<String> {
    let path = program.path().filter(|path| Dialect::of(path) == Some(Dialect::Python))?;
    read_text(path).ok()
}

pub fn tool_function(program: &ProgramRef) -> Option<ToolFunction> {
    ToolFunction::in_text(&python_text(program)?)
}
