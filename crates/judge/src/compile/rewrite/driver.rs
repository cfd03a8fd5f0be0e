//! The main that the judge writes for a solution which is a class or a function.

use judge_base::{Error, Result};
use judge_input::function::Function;
use judge_syntax::{Dialect, has_main, is_only_definitions, pattern};
use minijinja::value::Serde;
use minijinja::{Environment, context};

use crate::compile::error::{Built, CompileError};

/// The name that the driver's own lines go by, and its class in Java.
pub const NAME: &str = "JudgeDriver";
/// What LeetCode puts before a solution.
const CPP_START: &str = "#include <bits/stdc++.h>\nusing namespace std;\n#line 1\n";
const JAVA_START: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; ";
const PYTHON_START: &str = include_str!("drivers/python-start.jinja");
const READ_STEPS: &str = include_str!("drivers/read.jinja");

/// What goes around a source. Its lines keep their numbers, except in Python.
pub struct Driver {
    pub call: String,
    before: &'static str,
    /// Where in the source `before` goes.
    at: usize,
    after: String,
}

fn template_of(dialect: Dialect) -> Option<&'static str> {
    Some(match dialect {
        Dialect::Cpp => include_str!("drivers/cpp.jinja"),
        Dialect::Java => include_str!("drivers/java.jinja"),
        Dialect::Python => include_str!("drivers/python.jinja"),
        Dialect::Rust => include_str!("drivers/rust.jinja"),
        Dialect::JavaScript => include_str!("drivers/javascript.jinja"),
        _ => return None,
    })
}

/// The function's name as the source spells it: `countWays` may be `count_ways`.
fn spelling<'a>(name: &str, code: &'a str) -> Option<&'a str> {
    let plain = |word: &str| word.replace('_', "").to_lowercase();
    let used = pattern(r"\b(\w+)\s*[(=<]");
    let names = used.captures_iter(code).filter_map(|found| Some(found.get(1)?.as_str()));
    let is_class = |word: &&str| word.starts_with(char::is_uppercase) && *word != name;
    names
        .filter(|word| plain(word) == plain(name) && !is_class(word))
        .min_by_key(|text| *text != name)
}

impl Driver {
    /// None for a source that is to run as it is.
    pub fn for_source(
        function: &Function,
        dialect: Dialect,
        text: &str,
    ) -> Result<Built<Option<Self>>> {
        let code = dialect.code(text);
        let template = template_of(dialect).filter(|_| !has_main(dialect, &code));
        let Some(template) = template else { return Ok(Ok(None)) };
        let Some(name) = spelling(&function.name, &code) else {
            let Function { name, call, .. } = function;
            let said = format!("it has no main, and no `{name}` for the problem's call {call}");
            return Ok(match is_only_definitions(dialect, &code) {
                true => Err(CompileError::new(said)),
                false => Ok(None),
            });
        };
        let has = |text: &str| pattern(text).is_match(&code);
        let classes = [function.class.as_deref().unwrap_or("Solution"), "Solution"];
        let class =
            classes.into_iter().find(|class| has(&format!(r"\b(?:class|struct|impl)\s+{class}\b")));
        let any_class =
            pattern(r"\bclass\s+(\w+)").captures(&code).map(|found| found[1].to_owned());
        let class_name = class.unwrap_or_default();
        let values = context! {
            name, class, any_class,
            steps => Serde(&function.steps),
            arguments => Serde(&function.arguments),
            columns => function.columns,
            is_python => dialect == Dialect::Python,
            is_declared => has(&format!(r"\bstruct\s+{class_name}\b")),
            has_fields => has(&format!(r"\bstruct\s+{class_name}\s*(?:\{{\s*[^}}\s]|\()")),
            has_new => has(r"\bfn\s+new\s*\(\s*\)"),
            takes_self => has(&format!(r"\bfn\s+{name}\s*\(\s*&?\s*(?:mut\s+)?self\b")),
        };
        let after = Environment::new()
            .render_str(&[READ_STEPS, template].concat(), values)
            .map_err(|cause| Error::judge(format!("cannot write the driver: {cause:#}")))?;
        let (before, at) = match dialect {
            Dialect::Cpp if !has(r"#\s*include") || !has(r"\bstd\b") => (CPP_START, 0),
            Dialect::Java => (
                JAVA_START,
                pattern(r"^\s*package\b[^;]*;").find(&code).map_or(0, |found| found.end()),
            ),
            Dialect::Python => {
                let future = pattern(r"(?m)^from __future__ .*\n");
                (PYTHON_START, future.find_iter(&code).last().map_or(0, |found| found.end()))
            }
            _ => ("", 0),
        };
        Ok(Ok(Some(Self { call: function.call.clone(), before, at, after })))
    }

    /// One whole program.
    pub fn around(&self, text: &str) -> String {
        let (start, rest) = text.split_at(self.at);
        format!("{start}{}{rest}\n{}\n", self.before, self.after)
    }

    /// A Python program that runs the file of this name beside it, and then calls the function.
    pub fn python_launcher(&self, name: &str) -> String {
        let name = serde_json::Value::from(name);
        let run = format!(
            "import os as _os\n_path = _os.path.join(_os.path.dirname(__file__), {name})\n\
             exec(compile(open(_path, 'rb').read(), _path, 'exec'))\n"
        );
        format!("{}{run}{}\n", self.before, self.after)
    }
}
