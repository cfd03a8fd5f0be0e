//! Tells a statement's form from its content: what is pasted has no file name.

use super::headings::role_of;
use super::parts::Form;

const LATEX: [&str; 9] = [
    "\\section{",
    "\\section*{",
    "\\subsection*{",
    "\\problemname",
    "\\InputFile",
    "\\begin{Input}",
    "\\begin{problem}",
    "\\begin{document}",
    "\\begin{itemize}",
];

const END_TAGS: [&str; 12] = [
    "</p>", "</div>", "</li>", "</pre>", "</var>", "</span>", "</sup>", "</sub>", "</h1>", "</h2>",
    "</h3>", "</h4>",
];

/// A row of a grid may start with `#` too, so a heading counts only if it has a role.
fn is_markdown(line: &str, next: &str) -> bool {
    let is_underlined = next.len() >= 3 && next.trim_end().chars().all(|c| c == '-' || c == '=');
    let is_marked = line.starts_with('#') || line.starts_with("**") || is_underlined;
    line.starts_with("```") || line.starts_with("> $") || is_marked && role_of(line).is_some()
}

pub fn form_of(text: &str) -> Form {
    let lower = text.to_ascii_lowercase();
    let is_page =
        ["<!doctype", "<html", "<?xml"].iter().any(|text| lower.trim_start().starts_with(text))
            || lower.contains("</body>");
    let mut pairs = text.lines().zip(text.lines().skip(1).chain([""]));
    if is_page {
        Form::Html
    } else if pairs.any(|(line, next)| is_markdown(line.trim_start(), next)) {
        Form::Markdown
    } else if END_TAGS.iter().any(|tag| lower.contains(tag)) {
        Form::Html
    } else if LATEX.iter().any(|command| text.contains(command)) {
        Form::Latex
    } else {
        Form::Text
    }
}
