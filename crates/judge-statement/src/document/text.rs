//! Text with no markup, in which only their words tell headings from other lines.

use super::copied::Repeats;
use super::headings::{self, Outline};
use super::inline::{self, is_east_asian, visible};
use super::parts::{Block, Piece, Role};
use super::text_samples;

const BULLETS: [&str; 6] = ["- ", "* ", "• ", "・", "· ", "◦ "];

/// A line at least this wide that ends in mid-sentence was wrapped, as in a PDF.
const WRAPPED: usize = 50;

pub fn pieces(text: &str) -> Vec<Piece> {
    let lines: Vec<_> = text.lines().filter(|line| !headings::is_button(line)).collect();
    let repeats = Repeats::of(text);
    let mut pieces = Vec::new();
    let mut outline = Outline::default();
    let mut role = Role::Legend;
    let mut heading = String::new();
    let mut start = 0;
    for (at, raw_line) in lines.iter().enumerate() {
        let line = visible(raw_line);
        let next = lines.get(at + 1).copied().unwrap_or_default();
        let is_label = role == Role::Legend && headings::side_of(next).is_some() && is_lower(next);
        let Some(new_role) = heading_role(&line, &outline).filter(|_| !is_label) else { continue };
        pieces.extend(body(role, &heading, &lines[start..at], repeats));
        outline.enter(new_role);
        role = new_role;
        heading = line;
        start = at + 1;
        let is_twofold = text_samples::is_side_by_side(&heading);
        pieces.push(Piece::heading(if is_twofold { "Samples" } else { heading.trim() }));
    }
    pieces.extend(body(role, &heading, &lines[start..], repeats));
    pieces
}

/// Codeforces starts with "input", "standard input", "output", "standard output".
fn is_lower(line: &str) -> bool {
    line.starts_with(char::is_lowercase)
}

fn heading_role(line: &str, outline: &Outline) -> Option<Role> {
    if text_samples::is_side_by_side(line) {
        return Some(Role::Samples);
    }
    // A lone word in lower case is data, or the end of a wrapped line.
    let is_word = is_lower(line.trim_start()) && headings::side_of(line).is_none();
    outline.role(line, false).filter(|_| !is_word)
}

fn body(role: Role, heading: &str, lines: &[&str], repeats: Repeats) -> Vec<Piece> {
    let (mut pieces, words) = match role {
        Role::SampleInput | Role::SampleOutput => {
            let (data, words) = lines.split_at(text_samples::data_length(role, lines));
            (vec![Piece::Block(Block::Pre(visible(&data.join("\n"))))], words)
        }
        Role::Samples => match text_samples::side_by_side(heading, lines) {
            Some(sample) => (sample.into(), &[][..]),
            None if text_samples::is_side_by_side(heading) => {
                (vec![Piece::Block(Block::Pre(visible(&lines.join("\n"))))], &[][..])
            }
            None => (Vec::new(), lines),
        },
        _ => (Vec::new(), lines),
    };
    for line in unwrapped(role, repeats.mend(words)) {
        let item = BULLETS.iter().find_map(|bullet| line.trim_start().strip_prefix(bullet));
        let text = inline::paragraph(item.unwrap_or(&line));
        // An empty paragraph keeps two format blocks apart.
        let is_item = !text.is_empty() && (item.is_some() || role == Role::Constraints);
        pieces.push(Piece::Block(if is_item { Block::Item(text) } else { Block::Paragraph(text) }));
    }
    pieces
}

/// Joins what a browser broke around a formula, or a page's width in mid-sentence.
fn unwrapped(role: Role, lines: Vec<String>) -> Vec<String> {
    // KaTeX starts a line at each formula, so a space at a line's end is one inside a sentence,
    // unless every line has one.
    let breaks_at_formulas = lines.iter().any(|line| !line.is_empty() && !line.ends_with(' '));
    // MathJax ends a line after each formula, so a space at a line's start is one inside a sentence.
    let breaks_after_formulas =
        lines.iter().any(|line| line.starts_with(')') || line.starts_with(", "));
    let mut joined: Vec<String> = Vec::new();
    let mut width = 0;
    for line in lines {
        let last = joined.last_mut().filter(|last| !last.trim().is_empty());
        let goes_on = breaks_after_formulas && line.starts_with(' ') && !line.trim().is_empty();
        let gap = |last: &str| {
            if goes_on { Some("") } else { gap(role, last, width, &line, breaks_at_formulas) }
        };
        match last.and_then(|last| Some((gap(last)?, last))) {
            Some((gap, last)) => last.extend([gap, &line]),
            None => joined.push(line.clone()),
        }
        width = line.chars().count();
    }
    joined
}

/// What goes between two lines that are one, or `None` if they are two.
fn gap(
    role: Role,
    last: &str,
    width: usize,
    next: &str,
    breaks_at_formulas: bool,
) -> Option<&'static str> {
    let is_item = BULLETS.iter().any(|bullet| next.trim_start().starts_with(bullet));
    if next.trim().is_empty() || is_item {
        return None;
    }
    let is_ended = last.trim_end().ends_with(['.', ':', '!', '?', '。']);
    let is_dots = next.starts_with("..") || next.trim() == "." || next.trim() == ":";
    let starts_inside = next.starts_with([')', ',', ';', '.', ':', '、', '。']) && !is_dots
        || next.starts_with("-th")
        || next.starts_with(' ') && !next.starts_with("  ") && !inline::is_layout_line(next);
    let ends_inside = last.ends_with(['(', '、']) || last.ends_with(' ') && breaks_at_formulas;
    if ends_inside || starts_inside && !is_ended {
        return Some("");
    }
    let end = &last[last.char_indices().nth_back(200).map_or(0, |(at, _)| at)..];
    if next.trim() == "." && !is_ended && !inline::is_layout_line(end) {
        return Some("");
    }
    let width = if end.contains(is_east_asian) { 2 * width } else { width };
    let is_wrapped = width >= WRAPPED && !is_ended && !inline::is_layout_line(end);
    let first_word = next.split(' ').next().unwrap_or_default();
    let starts_with_word = first_word.len() > 2 && first_word.chars().all(char::is_lowercase);
    let is_list = role == Role::Constraints && !starts_with_word;
    // No page is this wide, so the line is an item of a list.
    let is_list = is_list || width > 3 * WRAPPED || width > 2 * WRAPPED && !is_lower(next);
    (is_wrapped && !is_list).then_some(" ")
}
