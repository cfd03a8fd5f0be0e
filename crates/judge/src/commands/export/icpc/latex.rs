//! Text as LaTeX takes it: in prose, in mathematics and in a verbatim block.

/// Symbols that pdfLaTeX does not take as they are: in mathematics, and spelled in ASCII.
const SYMBOLS: &[(char, &str, &str)] = &[
    ('≤', r"\le", "<="),
    ('≥', r"\ge", ">="),
    ('≠', r"\ne", "!="),
    ('−', "-", "-"),
    ('·', r"\cdot", "*"),
    ('×', r"\times", "*"),
    ('±', r"\pm", "+-"),
    ('…', r"\ldots", "..."),
    ('→', r"\to", "->"),
    ('⌊', r"\lfloor", "floor("),
    ('⌋', r"\rfloor", ")"),
    ('⌈', r"\lceil", "ceil("),
    ('⌉', r"\rceil", ")"),
    ('<', "<", "<"),
    ('>', ">", ">"),
    ('|', "|", "|"),
];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

fn superscript(c: char) -> Option<usize> {
    SUPERSCRIPTS.chars().position(|character| character == c)
}

fn symbol(c: char) -> Option<&'static (char, &'static str, &'static str)> {
    SYMBOLS.iter().find(|symbol| symbol.0 == c)
}

pub fn push_text(latex: &mut String, text: &str) {
    for c in text.chars() {
        match (c, symbol(c), superscript(c)) {
            (_, Some((_, maths, _)), _) => push_maths(latex, maths),
            (_, _, Some(digit)) => push_maths(latex, &format!("^{digit}")),
            ('#' | '$' | '%' | '&' | '_' | '{' | '}', ..) => *latex += &format!("\\{c}"),
            ('\\', ..) => *latex += r"\textbackslash{}",
            ('^' | '~', ..) => *latex += &format!("\\{c}{{}}"),
            _ => latex.push(c),
        }
    }
}

pub fn push_maths(latex: &mut String, formula: &str) {
    // `$$` would open a display.
    if latex.ends_with('$') {
        *latex += "{}";
    }
    *latex += &format!("${}$", maths(formula));
}

/// A formula is LaTeX already, but for its symbols.
pub fn maths(formula: &str) -> String {
    let mut latex = String::new();
    let mut after_power = false;
    for c in formula.chars() {
        match (symbol(c), superscript(c)) {
            (Some((_, maths, _)), _) if !c.is_ascii() => latex += &format!("{maths} "),
            (_, Some(digit)) if after_power => {
                latex.insert_str(latex.len() - 1, &digit.to_string())
            }
            (_, Some(digit)) => latex += &format!("^{{{digit}}}"),
            _ => latex.push(c),
        }
        after_power = superscript(c).is_some();
    }
    latex
}

pub fn verbatim(code: &str) -> String {
    let code = in_ascii(code).replace(r"\end{verbatim}", r"\end {verbatim}");
    format!("\\begin{{verbatim}}\n{}\n\\end{{verbatim}}\n", code.trim_end_matches('\n'))
}

/// For `\href`.
pub fn url(address: &str) -> String {
    let each = address.chars().map(|c| match c {
        '#' | '%' | '&' => format!("\\{c}"),
        '\\' | '{' | '}' | '^' | ' ' => format!("\\%{:02X}", c as u32),
        _ => c.to_string(),
    });
    each.collect()
}

fn in_ascii(line: &str) -> String {
    let mut text = String::new();
    for (before, c) in " ".chars().chain(line.chars()).zip(line.chars()) {
        match (symbol(c), superscript(c)) {
            (Some((.., ascii)), _) => text += ascii,
            (_, Some(digit)) if superscript(before).is_some() => text += &digit.to_string(),
            (_, Some(digit)) => text += &format!("^{digit}"),
            _ => text.push(c),
        }
    }
    text
}
