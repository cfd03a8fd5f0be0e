//! Mends the formulas of a text that was copied from a browser.
//!
//! A page holds each formula up to three times: as drawn, as MathML for screen readers, and as
//! TeX. Which of them reach the clipboard depends on the browser and the site:
//!
//! | Copied | Is |
//! |---|---|
//! | `A ⏎i⏎` zero-width space `⏎ `, `10 ⏎5⏎ ` | KaTeX's drawing: a line for each script |
//! | `1⏎≤⏎n⏎1≤n`, `1≤n⏎1⏎≤⏎n` | MathML, a line for each sign, before or after the drawing |
//! | `1≤n1≤n`, `1≤n1 \le n1≤n` | The drawing and the MathML, with the TeX perhaps between them |
//!
//! A doubled `11` looks like a plain one, so copies are dropped only from a text in which some
//! inequality is doubled too.

use super::inline::{is_east_asian, plain_letter, visible};

const ZERO_WIDTH: &str = "\u{200b}";
/// KaTeX draws ≠ as this stroke over =.
const STROKE: char = '\u{e020}';
/// In characters, or in lines of MathML.
const LONGEST_FORMULA: usize = 120;

/// How the formulas of a text are repeated.
#[derive(Clone, Copy)]
pub struct Repeats {
    in_lines: bool,
    in_place: bool,
}

impl Repeats {
    pub fn of(text: &str) -> Self {
        let lines = with_scripts(&text.lines().collect::<Vec<_>>());
        let inequalities = |lines: &[String]| -> usize {
            lines.iter().map(|line| line.matches(['≤', '≦']).count()).sum()
        };
        let halved: Vec<_> = lines.iter().map(|line| without_twins(line)).collect();
        let all = inequalities(&lines);
        Self {
            in_lines: inequalities(&without_mathml(&lines)) < all
                || text.lines().any(is_maths_letter),
            in_place: inequalities(&halved) < all,
        }
    }

    pub fn mend(self, lines: &[&str]) -> Vec<String> {
        let mut lines = with_scripts(lines);
        if self.in_lines {
            lines = without_mathml(&lines);
        }
        if self.in_place {
            lines = lines.iter().map(|line| without_twins(line)).collect();
        }
        lines
    }
}

/// Whether the line is one letter of Unicode's mathematical alphabets, as only MathML gives.
fn is_maths_letter(line: &str) -> bool {
    let mut letters = line.chars();
    letters.next().is_some_and(|first| plain_letter(first) != first) && letters.next().is_none()
}

fn is_script(line: &str) -> bool {
    !line.is_empty() && line.len() <= 40 && !line.ends_with(' ') && !line.starts_with(' ')
}

/// Folds the last lines into the one before them, where a zero-width space has followed.
fn fold_subscript(lines: &mut Vec<String>) -> bool {
    let (count, script) = match &lines[..] {
        [.., base, below] if base.ends_with(' ') && is_script(below) => {
            (1, format!("_{{{below}}}"))
        }
        [.., base, below, above] if base.ends_with(' ') && is_script(below) && is_script(above) => {
            let is_base = |c: char| c.is_alphabetic() || "∑∏".contains(c);
            if base[..base.len() - 1].ends_with(is_base) {
                (2, format!("_{{{below}}}^{{{above}}}"))
            } else {
                (2, format!("\\frac{{{above}}}{{{below}}}"))
            }
        }
        // An editor has stripped the spaces at the ends of lines.
        [.., base, below] if !base.is_empty() && is_script(below) => (1, format!("_{{{below}}}")),
        _ => return false,
    };
    fold(lines, count, &script);
    true
}

/// Folds the last line into the one before it, if `next` shows it to be an exponent.
fn fold_exponent(lines: &mut Vec<String>, next: &str) -> bool {
    let [.., base, above] = &lines[..] else { return false };
    let is_base = |c: char| c.is_ascii_alphanumeric() || c == ')';
    let is_drawn = base.strip_suffix(' ').is_some_and(|rest| rest.ends_with(is_base))
        && next.starts_with(' ')
        && !above.contains(' ');
    let is_stripped =
        ["≤10", "≦10", "×10", "⋅10", "−10"].iter().any(|text| base.trim_end().ends_with(text))
            && above.parse::<u8>().is_ok_and(|power| power >= 2)
            && (next.is_empty() || next.starts_with(['≤', '≦', ')', ',', '+']));
    if !is_script(above) || !is_drawn && !is_stripped {
        return false;
    }
    let script = format!("^{{{above}}}");
    fold(lines, 1, &script);
    true
}

fn fold(lines: &mut Vec<String>, count: usize, script: &str) {
    lines.truncate(lines.len() - count);
    if let Some(base) = lines.last_mut() {
        base.truncate(base.strip_suffix(' ').map_or(base.len(), str::len));
        base.push_str(script);
    }
}

fn with_scripts(raw: &[&str]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut goes_on = false;
    for raw_line in raw {
        if raw_line.trim() == ZERO_WIDTH && !goes_on {
            goes_on = fold_subscript(&mut lines);
            continue;
        }
        let mut line = visible(raw_line);
        // Some clipboards drop the stroke, and leave its line empty.
        let is_sign =
            line.strip_prefix('=').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
        if is_sign && lines.pop_if(|last| last.is_empty()).is_some() {
            line.insert(0, STROKE);
        }
        let is_stroke = line.trim_start().starts_with(STROKE);
        let was_stroke = lines.last().is_some_and(|last| last.ends_with(STROKE));
        goes_on = goes_on || is_stroke || was_stroke || fold_exponent(&mut lines, &line);
        match lines.last_mut().filter(|_| goes_on) {
            Some(last) => last.push_str(line.strip_prefix(' ').unwrap_or(&line)),
            None => lines.push(line),
        }
        goes_on = false;
    }
    if fold_exponent(&mut lines, "") {
        lines.push(String::new());
    }
    let unequal = format!("{STROKE}=");
    lines.iter().map(|line| line.replace(&unequal, "≠")).collect()
}

/// One name, number or sign.
fn is_token(line: &str) -> bool {
    let is_name = line.chars().all(|c| c.is_ascii_alphanumeric() || c == '.');
    !line.is_empty() && (is_name && line.len() <= 20 || line.chars().count() == 1)
}

/// The letters and digits of a formula, by which its copies are matched.
fn letters(text: &str) -> impl DoubleEndedIterator<Item = char> {
    text.chars().filter(char::is_ascii_alphanumeric)
}

/// Scripts and fractions are drawn in another order than MathML has them.
fn starts_with_letters(drawn: &str, tokens: &[String]) -> bool {
    let mut wanted: Vec<_> = tokens.iter().flat_map(|token| letters(token)).collect();
    let start: String = drawn.chars().take(4 * LONGEST_FORMULA).collect();
    let mut found: Vec<_> = letters(&start.replace("\\frac", "")).take(wanted.len()).collect();
    wanted.sort_unstable();
    found.sort_unstable();
    let is_repeated_sign = tokens.len() > 1
        && tokens[0] == tokens[1]
        && letters(&tokens[0]).next().is_none()
        && !"(|".contains(&tokens[0]);
    let starts_alike = tokens.len() > 2 && !is_repeated_sign || drawn.starts_with(&tokens[0]);
    let is_sign = wanted.is_empty() && drawn.starts_with(&tokens.concat());
    (!wanted.is_empty() || is_sign) && wanted == found && starts_alike
}

/// MathML's tokens in a row. Two numbers in a row are a power.
fn joined(tokens: &[String]) -> String {
    let is_number = |token: &String| token.bytes().all(|byte| byte.is_ascii_digit());
    let mut text = String::new();
    for (at, token) in tokens.iter().enumerate() {
        if at > 0 && is_number(token) && ["10", "2"].contains(&tokens[at - 1].as_str()) {
            text.extend(["^{", token, "}"]);
        } else {
            text.push_str(token);
        }
    }
    text
}

fn without_mathml(lines: &[String]) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    let mut rest = lines;
    while let Some(first) = rest.first() {
        let run = rest.iter().take(LONGEST_FORMULA).take_while(|line| is_token(line)).count();
        let last = kept.last().map_or("", String::as_str);
        let follows = |count: &usize| last.ends_with(&rest[..*count].concat());
        let precedes = |count: &usize| {
            rest.get(*count).is_some_and(|drawn| starts_with_letters(drawn, &rest[..*count]))
        };
        let longest = (1..=run).rev().find(|count| follows(count) || precedes(count));
        match longest {
            Some(count) if follows(&count) => {
                let before = &last[..last.len() - rest[..count].concat().len()];
                let line = format!("{before}{}", joined(&rest[..count]));
                kept.pop();
                kept.push(line);
                rest = &rest[count..];
            }
            Some(count) => {
                kept.push(rest[count].clone());
                rest = &rest[count + 1..];
            }
            None => {
                kept.push(first.clone());
                rest = &rest[1..];
            }
        }
    }
    kept
}

/// The letters and digits of TeX, apart from its commands.
fn tex_letters(tex: &[char]) -> Vec<char> {
    let mut in_command = false;
    let mut kept = Vec::new();
    for c in tex {
        in_command = *c == '\\' || in_command && c.is_ascii_alphabetic();
        if !in_command && c.is_ascii_alphanumeric() {
            kept.push(*c);
        }
    }
    kept
}

/// The formula that starts the text and is repeated, and the length of all its copies.
fn twin(text: &[char]) -> Option<(String, usize)> {
    let is_part = |c: &&char| !c.is_whitespace() && !is_east_asian(**c);
    let word = text.iter().take(3 * LONGEST_FORMULA).take_while(is_part).count();
    let ends_at = |end: usize| text.get(end).is_none_or(|c| !c.is_ascii_alphanumeric());
    for length in (1..=word.min(LONGEST_FORMULA)).rev() {
        let drawn = &text[..length];
        let wanted = tex_letters(drawn);
        if wanted.is_empty() {
            break;
        }
        for second in length..text.len().min(length + 8 * length + 1) {
            if !text[second..].starts_with(drawn) || !ends_at(second + length) {
                continue;
            }
            let tex = &text[length..second];
            if tex.is_empty() {
                return Some((drawn.iter().collect(), 2 * length));
            }
            if tex_letters(tex) == wanted && !tex[0].is_whitespace() && tex[0] != ',' {
                return Some((format!("${}$", String::from_iter(tex)), second + length));
            }
        }
    }
    None
}

fn without_twins(line: &str) -> String {
    let text: Vec<_> = line.chars().collect();
    let mut out = String::new();
    let mut at = 0;
    while at < text.len() {
        let is_opener = |c: char| c.is_whitespace() || is_east_asian(c) || "(\"'[-,".contains(c);
        let may_start = at == 0 || is_opener(text[at - 1]);
        let found = if may_start { twin(&text[at..]) } else { None };
        let (formula, length) = found.unwrap_or_else(|| (text[at].into(), 1));
        out.push_str(&formula);
        at += length;
    }
    out
}
