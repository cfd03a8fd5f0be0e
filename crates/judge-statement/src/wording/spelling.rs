//! Tells names from words, and restores the subscripts and powers that a copy has flattened.
//!
//! One token cannot show whether `an` is an article or the last of `a1, …, an`, so the whole
//! statement is surveyed first.

use std::collections::BTreeSet;

use super::tokens::{Kind, Token};
use super::vocabulary;

pub const FUNCTIONS: [&str; 4] = ["min", "max", "gcd", "abs"];
/// Without a bracket after them, these are names or words.
pub const OTHER_FUNCTIONS: [&str; 3] = ["len", "floor", "ceil"];
const ORDERS: &str = "≤<≥>";
const OPERATORS: &str = "≤<≥>≠=∈+×^…";
/// Words after which `a` is no article.
const AFTER_NAME: &str = "and or is are to of has have consists contains denotes will does in";

/// Words before which a sign is a character of the input.
const AFTER_SIGN: &str = "or and is if denotes means represents for";

#[derive(Debug, Default)]
pub struct Spelling {
    /// Copied from a rendered page, with no power of ten left as one.
    pub is_flat: bool,
    /// What stands beside `≤`.
    bounded: BTreeSet<String>,
    /// The names that take a subscript, and those that take two.
    lists: BTreeSet<String>,
    tables: BTreeSet<String>,
}

/// A number that was probably a power before it was copied.
#[derive(Clone, Debug)]
pub struct Flattened {
    pub written: String,
    pub power: String,
    /// If not, it is read as written.
    pub is_sure: bool,
}

impl Spelling {
    pub fn survey<'a>(texts: impl Iterator<Item = &'a [Token]>, is_copied: bool) -> Spelling {
        let mut spelling = Spelling { is_flat: is_copied, ..Spelling::default() };
        for tokens in texts {
            for (at, token) in tokens.iter().enumerate() {
                let is_raised = tokens.get(at + 1).is_some_and(|next| next.is("^"));
                spelling.is_flat &= !(token.text == "10" && is_raised);
                spelling.note(token, &tokens[at + 1..], is_beside(tokens, at, ORDERS));
            }
        }
        spelling
    }

    fn note(&mut self, token: &Token, after: &[Token], is_compared: bool) {
        let text = token.text.as_str();
        let is_word = token.kind == Kind::Word;
        if token.kind == Kind::Name {
            self.lists.insert(text.to_owned());
        }
        let is_subject = after.first().is_some_and(|next| next.text == "has");
        let is_code = token.kind == Kind::Quoted && text.len() > 1 && is_identifier(text);
        if is_code && (is_compared || is_subject)
            || is_word && is_compared && !vocabulary::knows(text)
        {
            self.bounded.insert(text.to_owned());
        }
        let letters = text.trim_end_matches(|last: char| last.is_ascii_digit());
        let stem = match text.strip_suffix("ij").or(text.strip_suffix('i')) {
            Some(stem) if stem.len() == 1 => stem,
            _ if letters.len() < text.len() => letters,
            _ => return,
        };
        if is_word {
            self.lists.insert(stem.to_owned());
            if let [comma, second, ..] = after
                && comma.is(",")
                && !second.spaced
                && matches!(second.text.as_str(), "j" | "1")
            {
                self.tables.insert(stem.to_owned());
            }
        }
    }

    /// Marks the names among `tokens`, and gives the powers that it found.
    pub fn restore(&self, tokens: &mut Vec<Token>) -> Vec<Flattened> {
        let mut powers = Vec::new();
        let mut at = 0;
        while at < tokens.len() {
            match tokens[at].kind {
                Kind::Word => self.restore_name(tokens, at),
                Kind::Quoted if self.bounded.contains(&tokens[at].text) => {
                    tokens[at].kind = Kind::Name;
                }
                Kind::Number if self.is_flat => powers.extend(restore_power(tokens, at)),
                Kind::Sign if is_hyphen_before_digit(tokens, at) => {
                    tokens.remove(at);
                    tokens[at].spaced = true;
                }
                Kind::Sign if stands_for_itself(tokens, at) => tokens[at].kind = Kind::Quoted,
                _ => {}
            }
            at += 1;
        }
        powers
    }

    fn restore_name(&self, tokens: &mut Vec<Token>, at: usize) {
        let text = tokens[at].text.clone();
        if text == "mod" && !self.bounded.contains("mod") {
            tokens[at].kind = Kind::Sign;
            tokens[at].text = "%".to_owned();
        }
        if !self.is_name(tokens, at) {
            return;
        }
        tokens[at].kind = Kind::Name;
        if let Some((stem, sub)) = self.split(&text) {
            tokens[at].text = stem.to_owned();
            tokens[at].sub = sub.to_owned();
            self.extend_subscript(tokens, at);
        }
    }

    fn is_name(&self, tokens: &[Token], at: usize) -> bool {
        let token = &tokens[at];
        let text = token.text.as_str();
        let next = tokens.get(at + 1);
        let is_called = next.is_some_and(|next| next.is("(") && !next.spaced);
        let is_function = FUNCTIONS.contains(&text) || is_called && OTHER_FUNCTIONS.contains(&text);
        if token.kind != Kind::Word || is_function || !text.is_ascii() {
            return false;
        }
        if text.len() == 1 {
            let is_before_word = next.is_some_and(|next| {
                matches!(next.kind, Kind::Word | Kind::Number | Kind::Quoted)
                    && next.text.len() > 1
                    && !next.text.ends_with('i')
                    && !AFTER_NAME.split(' ').any(|word| word == next.text)
            });
            let is_article = text == "a" || matches!(text, "A" | "I") && opens_sentence(tokens, at);
            return token.in_maths || !(is_article && is_before_word);
        }
        let ends_series = tokens[..at].iter().rev().take(2).any(|before| before.is("…"));
        let is_operand = is_beside(tokens, at, OPERATORS);
        if vocabulary::knows(text) {
            let is_subscripted = self.split(text).is_some() && text.len() == 2;
            return is_subscripted && (ends_series || is_operand)
                || token.in_maths && !["and", "or", "if", "is", "for", "th"].contains(&text);
        }
        token.in_maths || is_operand || self.bounded.contains(text) || self.split(text).is_some()
    }

    /// `AN` as `A` and `N`, if `A` is known as a list.
    fn split<'a>(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let mut parts = (1..text.len()).rev().filter_map(|at| text.split_at_checked(at));
        parts.find(|(stem, sub)| {
            let letters = sub.chars().filter(char::is_ascii_alphabetic).count();
            let is_index = letters < 2 || *sub == "ij" || !sub.contains(char::is_lowercase);
            letters <= 2 && is_index && self.lists.contains(*stem)
        })
    }

    /// Takes in the `,j` of `Ai,j`, the `-1` of `AN-1` and the `M` of `A1M`.
    fn extend_subscript(&self, tokens: &mut Vec<Token>, at: usize) {
        loop {
            let name = &tokens[at];
            let joined: Vec<_> =
                tokens[at + 1..].iter().take(2).take_while(|next| !next.spaced).collect();
            let is_index = |token: &Token| token.kind == Kind::Number || token.kind == Kind::Word;
            let length = match joined[..] {
                [comma, index] if comma.is(",") && is_index(index) => {
                    2 * usize::from(self.tables.contains(&name.text) && !name.sub.contains(','))
                }
                [sign, step] if sign.is("+-") && step.kind == Kind::Number => {
                    2 * usize::from(is_shifted(tokens, at))
                }
                [letter, ..] if letter.kind == Kind::Word && letter.text.len() == 1 => 1,
                _ => 0,
            };
            if length == 0 {
                return;
            }
            let rest: String = tokens.drain(at + 1..=at + length).map(|part| part.text).collect();
            tokens[at].sub += &rest;
        }
    }
}

fn is_identifier(text: &str) -> bool {
    text.chars().all(|letter| letter.is_ascii_alphabetic())
}

fn is_beside(tokens: &[Token], at: usize, signs: &str) -> bool {
    let before = at.checked_sub(1).map(|before| &tokens[before]);
    before.into_iter().chain(tokens.get(at + 1)).any(|token| token.is(signs))
}

fn opens_sentence(tokens: &[Token], at: usize) -> bool {
    at == 0 || tokens[at - 1].is(".:")
}

/// Whether a `-1` after this name belongs to its subscript: it does at the end of a series, in a
/// format, and where the list is compared with itself.
fn is_shifted(tokens: &[Token], at: usize) -> bool {
    let stem = &tokens[at].text;
    let near = &tokens[at.saturating_sub(2)..tokens.len().min(at + 5)];
    let namesakes = near.iter().filter(|other| other.text.trim_end_matches('i') == stem).count();
    namesakes > 1 || near.iter().any(|token| token.is("…")) || !tokens.iter().any(|t| t.is(ORDERS))
}

/// A sign that a page showed as code, as in "each character is . or #".
fn stands_for_itself(tokens: &[Token], at: usize) -> bool {
    let token = &tokens[at];
    let next = tokens.get(at + 1);
    let goes_on = next.is_some_and(|next| {
        next.is(".,()")
            || next.kind == Kind::Script
            || next.spaced && AFTER_SIGN.split(' ').any(|word| word == next.text)
    });
    let follows_word = at > 0 && !tokens[at - 1].in_maths && tokens[at - 1].kind != Kind::Number;
    let multiplies = follows_word
        && token.is("*")
        && tokens[at - 1].text.len() == 1
        && next.is_some_and(|next| next.is("("));
    let is_free = token.spaced && !token.in_maths && follows_word && goes_on && !multiplies;
    token.is("#@") || token.is(".?*") && is_free && (token.text != "." || !tokens[at - 1].is(")"))
}

fn restore_power(tokens: &mut Vec<Token>, at: usize) -> Option<Flattened> {
    let written = tokens[at].text.clone();
    let base = ["10", "2"].into_iter().find(|base| written.starts_with(base))?;
    let exponent = &written[base.len()..];
    let value: u32 = exponent.parse().ok().filter(|_| !exponent.starts_with('0'))?;
    let is_strict = at > 0 && tokens[at - 1].is("<");
    let is_less_one = tokens.get(at + 1).is_some_and(|next| next.is("-"));
    let is_sure = match (base, value) {
        ("10", 2..=18) => true,
        ("10", _) if exponent.len() > 2 && exponent.ends_with("00") => true,
        ("2", 30..=32 | 60..=64) => true,
        ("2", 10..=40) if is_strict || is_less_one => true,
        ("10", 19..=60) | ("2", 10..=29) if value != 24 || base == "2" => false,
        _ => return None,
    };
    if is_sure {
        let token = tokens[at].clone();
        let part = |kind, text: &str| Token { kind, text: text.to_owned(), ..token.clone() };
        let parts = [part(Kind::Number, base), part(Kind::Sign, "^"), part(Kind::Number, exponent)];
        tokens.splice(at..=at, parts);
    }
    Some(Flattened { power: format!("{base}^{exponent}"), written, is_sure })
}

/// That of "3-digit", which is neither a minus nor a character of the input.
fn is_hyphen_before_digit(tokens: &[Token], at: usize) -> bool {
    tokens[at].is("-")
        && tokens.get(at + 1).is_some_and(|next| !next.spaced && next.text == "digit")
}
