//! The TeX of a formula that MathJax, KaTeX or the browser has drawn.

use super::tree::Element;

pub fn is_tex_script(element: &Element) -> bool {
    element.name == "script" && element.attribute("type").starts_with("math/tex")
}

/// What MathJax 2 draws. The script that it came from follows it.
pub fn is_drawn_from_script(element: &Element) -> bool {
    element.attribute("class").split_whitespace().any(|class| class.starts_with("MathJax"))
}

/// `None` if the element is no formula, or keeps nothing but its looks.
pub fn tex_of(element: &Element) -> Option<String> {
    if is_tex_script(element) {
        return Some(element.text());
    }
    let is_formula = matches!(element.name.as_str(), "math" | "mjx-container")
        || element.has_class("katex")
        || is_drawn_from_script(element);
    if !is_formula {
        return None;
    }
    let is_source = |element: &Element| {
        element.has_class("mjx-copytext") || element.attribute("encoding") == "application/x-tex"
    };
    match element.find(&is_source) {
        Some(source) => Some(super::inline::unmarked(source.text().trim())),
        None => element.find(&|element| element.name == "math").map(from_mathml),
    }
}

fn from_mathml(element: &Element) -> String {
    let parts: Vec<_> = element.elements().map(from_mathml).collect();
    match (element.name.as_str(), &parts[..]) {
        ("msub" | "munder", [base, below]) => format!("{base}_{{{below}}}"),
        ("msup", [base, above]) => format!("{base}^{{{above}}}"),
        ("msubsup" | "munderover", [base, below, above]) => {
            format!("{base}_{{{below}}}^{{{above}}}")
        }
        ("mfrac", [above, below]) => format!("\\frac{{{above}}}{{{below}}}"),
        ("msqrt", _) => format!("\\sqrt{{{}}}", parts.concat()),
        ("mspace", _) => " ".into(),
        ("annotation" | "annotation-xml", _) => String::new(),
        (_, []) => element.text(),
        _ => parts.concat(),
    }
}
