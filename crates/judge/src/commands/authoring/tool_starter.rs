//! The checker or the interactor that a new problem starts with.

use crate::compile::Builder;
use crate::config::Language;

/// A language's id and extension, its checker and its interactor.
const TEMPLATES: [[&str; 4]; 3] = [
    [
        "cpp",
        "cpp",
        include_str!("templates/checker.cpp.txt"),
        include_str!("templates/interactor.cpp.txt"),
    ],
    [
        "python",
        "py",
        include_str!("templates/checker.py.txt"),
        include_str!("templates/interactor.py.txt"),
    ],
    [
        "rust",
        "rs",
        include_str!("templates/checker.rs.txt"),
        include_str!("templates/interactor.rs.txt"),
    ],
];

pub struct ToolStarter {
    pub is_interactor: bool,
    pub file: String,
    pub source: &'static str,
}

impl ToolStarter {
    /// In the solution's language if that has a template, else in the first that is installed.
    pub fn choose(builder: &Builder, solution: &Language, is_interactor: bool) -> Self {
        let is_installed = |id| {
            builder.config.language(id).is_some_and(|language| builder.toolchain(language).is_ok())
        };
        let same_language = TEMPLATES.iter().find(|[id, ..]| *id == solution.id);
        let chosen = same_language.or_else(|| TEMPLATES.iter().find(|[id, ..]| is_installed(id)));
        let [_, extension, checker, interactor] = *chosen.unwrap_or(&TEMPLATES[0]);
        let source = if is_interactor { interactor } else { checker };
        let mut tool = Self { is_interactor, file: String::new(), source };
        tool.file = format!("{}.{extension}", tool.role());
        tool
    }

    /// Also its key in problem.toml.
    pub fn role(&self) -> &'static str {
        if self.is_interactor { "interactor" } else { "checker" }
    }
}
