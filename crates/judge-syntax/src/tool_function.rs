//! A checker or an interactor that is one Python function.

use crate::dialect::{Dialect, pattern};
use crate::functions::signatures;
use crate::syntax::Syntax;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnswerUse {
    Never,
    /// It looks whether there is one.
    IfThere,
    Always,
}

pub struct ToolFunction {
    pub name: String,
    pub answer: AnswerUse,
}

impl ToolFunction {
    /// None for a program that has a main, or calls the function itself.
    pub fn in_text(text: &str) -> Option<Self> {
        let code = Dialect::Python.code(text);
        let is_it = |name: &str, count: usize| match name {
            "check" => (2..=3).contains(&count),
            "interact" => count == 2,
            _ => false,
        };
        let mut all = signatures(Dialect::Python, &code).into_iter();
        let function = all.find(|function| {
            function.class.is_none() && is_it(&function.name, function.parameters.len())
        })?;
        let outside = code.replacen(&function.body, "", 1);
        let mentions = pattern(&format!(r"\b{}\b", function.name)).find_iter(&outside).count();
        if mentions > 1 || pattern(r"\bargv\b").is_match(&code) {
            return None;
        }
        let third = function.parameters.get(2).and_then(|written| pattern(r"\w+").find(written));
        // The text keeps what stands in f-strings.
        let body = code.find(&function.body).and_then(|at| text.get(at..at + function.body.len()));
        let has = |text: &str| {
            third.is_some_and(|name| {
                pattern(&text.replace("ans", name.as_str())).is_match(&function.body)
            })
        };
        let is_formatted = third
            .zip(body)
            .is_some_and(|(name, body)| body.contains(&format!("{{{}.", name.as_str())));
        let answer = match has(r"\b(?:if|not|and|or) +ans\b *[^. ]|\bans +(?:is|and|or|==|!=) ") {
            true => AnswerUse::IfThere,
            false if has(r"\bans\b") || is_formatted => AnswerUse::Always,
            false => AnswerUse::Never,
        };
        Some(Self { name: function.name, answer })
    }

    /// A slip with which this source would pass every output, or blame a right one. `name` is the
    /// function that is wanted.
    pub fn slip(text: &str, name: &str) -> Option<String> {
        let code = Dialect::Python.code(text);
        let heading =
            if name == "check" { "check(case, out, ans)" } else { "interact(case, talk)" };
        let lack = format!("it has no function `{heading}`");
        match Self::in_text(text) {
            Some(found) if found.name == name => {}
            Some(found) => return Some(format!("{lack}, only `{}`", found.name)),
            None => {
                let acts = pattern(
                    r"(?m)^(?:[\w.]+ *\(|(?:if|for|while|with|try|raise|assert)\b)|\b(?:argv|stdin|input|exit)\b",
                );
                let only_defines = pattern(r"(?m)^def ").is_match(&code) && !acts.is_match(&code);
                return (only_defines || code.trim().is_empty()).then_some(lack);
            }
        }
        if pattern(r"(?m)^def check\([^,]*, *(?:ans|expected|jury)").is_match(&code) {
            return Some(format!("the output comes before the answer: write `{heading}`"));
        }
        if name == "interact" && pattern(r"\bprint\(").is_match(&code) && !code.contains(".say") {
            return Some("`print` does not reach the solution: use `talk.say`".into());
        }
        let syntax = Syntax::parse(Dialect::Python, text.trim_start_matches('\u{feff}'))?;
        let is_tuple = |node: &tree_sitter::Node| {
            node.kind() == "assert_statement"
                && node.named_child(0).is_some_and(|claim| claim.kind() == "tuple")
        };
        let line = syntax.nodes().into_iter().find(is_tuple)?.start_position().row + 1;
        Some(format!("the assert in line {line} is always true: remove its outer parentheses"))
    }
}
