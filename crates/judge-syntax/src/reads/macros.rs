//! As much of the preprocessor as loops such as `rep(i, n)` need. No header is read.

use std::collections::HashMap;

use crate::mutants::LONGEST_SOURCE;
use crate::{Dialect, pattern};

const DEEPEST: usize = 8;
const TOKEN: &str = r#"\w+|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\.\.\.|##|\s+|."#;

struct Macro<'a> {
    parameters: Option<Vec<&'a str>>,
    body: &'a [&'a str],
}

type Macros<'a> = HashMap<&'a str, Macro<'a>>;

/// The text with no directives, as an online judge builds it. None if it grows too long.
pub fn expanded(dialect: Dialect, text: &str) -> Option<String> {
    let text = dialect.without_comments(&text.replace("\r\n", "\n").replace("\\\n", " "));
    let token = pattern(TOKEN);
    let tokens = |line| token.find_iter(line).map(|found| found.as_str()).collect();
    let lines: Vec<Vec<&str>> = text.lines().map(tokens).collect();
    let mut macros = Macros::new();
    let mut conditions: Vec<bool> = Vec::new();
    let mut code = Vec::new();
    for line in &lines {
        let is_kept = !conditions.contains(&false);
        let is_defined = |name: &str| name == "ONLINE_JUDGE" || macros.contains_key(name);
        let words: Vec<_> = line.iter().copied().filter(|token| !is_blank(token)).collect();
        match words[..] {
            ["#", "ifdef", name, ..] => conditions.push(is_defined(name)),
            ["#", "ifndef", name, ..] => conditions.push(!is_defined(name)),
            ["#", "if", first, ..] => conditions.push(first == "!" || first == "1"),
            ["#", "else", ..] => conditions.iter_mut().rev().take(1).for_each(|is| *is = !*is),
            ["#", "endif", ..] => drop(conditions.pop()),
            ["#", "define", name, ..] if is_kept => {
                let after = line.iter().position(|token| *token == name)? + 1;
                macros.extend(definition(&line[after..]).map(|defined| (name, defined)));
            }
            ["#", ..] => {}
            _ if is_kept => code.extend(line.iter().chain(&["\n"])),
            _ => {}
        }
    }
    let mut expanded = String::new();
    expand(&macros, &code, &mut Vec::new(), &mut expanded)?;
    Some(expanded)
}

fn is_blank(token: &str) -> bool {
    token.trim().is_empty()
}

fn definition<'a>(tokens: &'a [&'a str]) -> Option<Macro<'a>> {
    if tokens.first() != Some(&"(") {
        return Some(Macro { parameters: None, body: tokens });
    }
    let (parameters, length) = arguments(tokens)?;
    let name = |tokens: &&[&'a str]| match *tokens.iter().find(|token| !is_blank(token))? {
        "..." => Some("__VA_ARGS__"),
        name => Some(name),
    };
    let parameters = Some(parameters.iter().filter_map(name).collect());
    Some(Macro { parameters, body: &tokens[length..] })
}

/// What stands between the commas of the bracket that the tokens start with, and where that ends.
fn arguments<'a, 't>(tokens: &'a [&'t str]) -> Option<(Vec<&'a [&'t str]>, usize)> {
    let open = tokens.iter().position(|token| !is_blank(token)).filter(|at| tokens[*at] == "(")?;
    let (mut arguments, mut start, mut depth) = (Vec::new(), open + 1, 0);
    for (at, token) in tokens.iter().enumerate().skip(open) {
        depth += i32::from(*token == "(") - i32::from(*token == ")");
        if depth == 0 || depth == 1 && *token == "," {
            arguments.push(&tokens[start..at]);
            start = at + 1;
        }
        if depth == 0 {
            return Some((arguments, at + 1));
        }
    }
    None
}

/// `open` are the macros whose bodies the tokens come from.
fn expand<'a>(
    macros: &Macros<'a>,
    mut tokens: &[&'a str],
    open: &mut Vec<&'a str>,
    out: &mut String,
) -> Option<()> {
    while let [name, rest @ ..] = tokens {
        tokens = rest;
        let defined = macros.get(name).filter(|_| !open.contains(name) && open.len() < DEEPEST);
        let Some((body, length)) = defined.and_then(|defined| defined.applied(rest)) else {
            out.push_str(name);
            continue;
        };
        tokens = &rest[length..];
        open.push(name);
        expand(macros, &body, open, out)?;
        open.pop();
        // Every expansion adds to the text, so that the limit also bounds the work.
        out.push(' ');
        (out.len() <= 2 * LONGEST_SOURCE).then_some(())?;
    }
    Some(())
}

impl<'a> Macro<'a> {
    /// Its body where these tokens follow its name, and how many of them it takes.
    fn applied(&self, after: &[&'a str]) -> Option<(Vec<&'a str>, usize)> {
        let Some(parameters) = &self.parameters else { return Some((self.body.to_vec(), 0)) };
        let (arguments, length) = arguments(after)?;
        let mut body = Vec::new();
        for token in self.body.iter().filter(|token| !["#", "##"].contains(token)) {
            match parameters.iter().position(|parameter| parameter == token) {
                Some(at) if *token == "__VA_ARGS__" => body.extend(arguments.get(at..)?.join(&",")),
                Some(at) => body.extend(*arguments.get(at)?),
                None => body.push(*token),
            }
            (body.len() <= LONGEST_SOURCE).then_some(())?;
        }
        Some((body, length))
    }
}
