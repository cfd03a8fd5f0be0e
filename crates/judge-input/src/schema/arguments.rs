//! A function's arguments, with their names looked up.

use super::ids::{AxisId, VarId};
use crate::syntax::Form;

#[derive(Clone, Debug)]
pub struct Arguments {
    pub arguments: Vec<Argument>,
    pub calls: Option<Calls>,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub form: Form,
    pub vars: Vec<VarId>,
    /// The lists around the values, the outermost first.
    pub lists: Vec<AxisId>,
}

/// The calls that a class gets after its constructor's.
#[derive(Clone, Debug)]
pub struct Calls {
    pub class: String,
    pub axis: AxisId,
    /// The alternative of each row. There is none where the class has one method.
    pub choice: Option<VarId>,
    /// They are in the order of the alternatives.
    pub methods: Vec<(String, Vec<Argument>)>,
}

impl Arguments {
    pub fn has(&self, var: VarId) -> bool {
        let methods = self.calls.iter().flat_map(|calls| &calls.methods);
        let mut all = self.arguments.iter().chain(methods.flat_map(|(_, arguments)| arguments));
        all.any(|argument| argument.vars.contains(&var))
    }

    /// The line of a test, from 1, that has this variable.
    pub fn line_of(&self, var: VarId) -> usize {
        let place = self.arguments.iter().position(|argument| argument.vars.contains(&var));
        if self.calls.is_some() { 2 } else { place.map_or(1, |place| place + 1) }
    }
}
