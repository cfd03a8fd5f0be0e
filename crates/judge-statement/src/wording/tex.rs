//! TeX and typographic signs to one plain spelling. `$`, `_`, `^` and the braces of scripts and sets stay.

use judge_input::notation::{self, Command, SUBSCRIPTS, SUPERSCRIPTS, translated};

/// A sentence needs no more than these to be understood.
const SIGNS: [&str; 2] = ["。〜∼–―ℓ∉", ".~~——l≠"];

const DEEPEST_ARGUMENT: usize = 16;

pub fn plain(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    let text = converted(&characters, 0);
    let pairs = [("<=", "≤"), (">=", "≥"), ("!=", "≠"), ("==", "="), (". . .", "…"), ("...", "…")];
    // KaTeX draws a struck sign as two characters.
    let struck = [("!∈", "≠"), ("∈/", "≠"), ("∈\u{338}", "≠"), ("=\u{338}", "≠")];
    pairs.iter().chain(&struck).fold(text, |text, (from, to)| text.replace(from, to))
}

fn converted(mut rest: &[char], depth: usize) -> String {
    let mut out = String::new();
    let mut in_code = false;
    // An argument is always in a formula.
    let mut in_maths = depth > 0;
    while let [first, tail @ ..] = rest {
        in_code ^= *first == '`';
        in_maths ^= !in_code && *first == '$' && tail.first() != Some(&'$');
        let is_group = in_maths
            && *first == '{'
            && !out.trim_end().ends_with(['_', '^'])
            && !out.ends_with(char::is_alphabetic);
        if in_code {
            out.push(*first);
            rest = tail;
        } else if is_group && depth < DEEPEST_ARGUMENT {
            let (inner, after) = braced(rest);
            out += &group(converted(inner, depth + 1));
            rest = after;
        } else if *first == '\\' && depth < DEEPEST_ARGUMENT {
            rest = command(tail, depth, &mut out);
        } else if translated(*first, SUPERSCRIPTS).is_some() {
            rest = script('^', SUPERSCRIPTS, rest, &mut out);
        } else if translated(*first, SUBSCRIPTS).is_some() {
            rest = script('_', SUBSCRIPTS, rest, &mut out);
        } else {
            out.push(sign(*first));
            if *first == '。' {
                out.push(' ');
            }
            rest = tail;
        }
    }
    out
}

/// TeX draws no braces around a group. Only a list keeps them, since its author meant a set.
fn group(inner: String) -> String {
    match inner.split_once(" over ") {
        Some((above, below)) => format!("({above})/({below})"),
        None if inner.contains(',') && !inner.contains(['≤', '<', '≥', '>']) => {
            format!("{{{inner}}}")
        }
        None => inner,
    }
}

fn sign(character: char) -> char {
    translated(character, SIGNS).unwrap_or(notation::plain_sign(character))
}

fn script<'a>(mark: char, table: [&str; 2], text: &'a [char], out: &mut String) -> &'a [char] {
    let run: String = text.iter().map_while(|&character| translated(character, table)).collect();
    *out += &format!("{mark}{{{run}}}");
    &text[run.len()..]
}

/// Writes the command whose backslash came just before `text`, and gives what follows it.
fn command<'a>(text: &'a [char], depth: usize, out: &mut String) -> &'a [char] {
    let name: String = text.iter().take_while(|letter| letter.is_ascii_alphabetic()).collect();
    let mut rest = &text[name.len()..];
    if name.is_empty() {
        let Some((escaped, rest)) = text.split_first() else { return text };
        match escaped {
            ',' | ';' | ':' | '\\' => out.push(' '),
            '!' => {}
            _ => out.push(*escaped),
        }
        return rest;
    }
    let mut argument = || {
        let (inner, after) = braced(rest);
        rest = after;
        converted(inner, depth + 1)
    };
    match notation::command(&name) {
        Some(Command::Font) => *out += &argument(),
        Some(Command::Code) => *out += &format!("`{}`", argument()),
        Some(Command::Fraction) => *out += &format!("({})/({})", argument(), argument()),
        Some(Command::Gap) => {
            argument();
            out.push(' ');
        }
        Some(Command::Sign(written)) => out.extend(written.chars().map(sign)),
        None if name == "not" && is_struck_relation(rest) => {
            out.push('!');
            rest = &rest[rest.iter().take_while(|next| **next == ' ').count()..];
        }
        None => *out += &format!(" {name}"),
    }
    rest
}

/// Whether `=` or `\in` comes next.
fn is_struck_relation(text: &[char]) -> bool {
    let next: String = text.iter().skip_while(|next| **next == ' ').take(3).collect();
    next.starts_with('=') || next == "\\in"
}

/// A command's argument, and what follows it.
fn braced(text: &[char]) -> (&[char], &[char]) {
    let text = &text[text.iter().take_while(|character| **character == ' ').count()..];
    if text.first() != Some(&'{') {
        return text.split_at(text.len().min(1));
    }
    let mut depth = 0;
    for (at, character) in text.iter().enumerate() {
        depth += i32::from(*character == '{') - i32::from(*character == '}');
        if depth == 0 {
            return (&text[1..at], &text[at + 1..]);
        }
    }
    (&text[1..], &[])
}
