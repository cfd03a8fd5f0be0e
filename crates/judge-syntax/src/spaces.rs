//! The spaces that code picks up on a web page.

use crate::dialect::Dialect;

/// What takes the place of a character that no compiler expects.
fn replacement(c: char) -> Option<&'static str> {
    match c {
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => Some(" "),
        '\u{200b}' | '\u{2060}' | '\u{feff}' => Some(""),
        _ => None,
    }
}

/// The text with ordinary spaces outside its comments and literals. None if it has no others.
pub fn with_plain_spaces(dialect: Dialect, text: &str) -> Option<String> {
    // JavaScript takes them as they are.
    if dialect == Dialect::JavaScript || !text.contains(|c| replacement(c).is_some()) {
        return None;
    }
    let code = dialect.code(text);
    let mut plain = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        match replacement(c).filter(|_| !code.as_bytes()[at].is_ascii()) {
            Some(space) => plain += space,
            None => plain.push(c),
        }
    }
    (plain != text).then_some(plain)
}
