//! The TeX commands and typographic signs of statements. Constraints and sentences are both read with these.

/// Commands that stand for a sign or a word, by what they become.
const SIGN_COMMANDS: &[(&str, &str)] = &[
    ("≤", "le leq leqq leqslant"),
    ("≥", "ge geq geqq geqslant"),
    ("≠", "ne neq"),
    ("<", "lt"),
    (">", "gt"),
    ("≡", "equiv"),
    ("×", "times cdot ast"),
    ("…", "ldots dots cdots vdots ddots dotsc dotsb dotso"),
    ("∑", "sum Sigma"),
    ("∈", "in isin"),
    ("∉", "notin"),
    ("|", "lvert rvert vert mid"),
    ("{", "lbrace"),
    ("}", "rbrace"),
    ("(", "lfloor"),
    (")", "rfloor"),
    ("⌈", "lceil"),
    ("⌉", "rceil"),
    ("[", "lbrack"),
    ("]", "rbrack"),
    ("l", "ell"),
    ("~", "sim"),
    ("/", "div"),
    ("%", "bmod mod"),
    ("⇒", "implies Rightarrow Longrightarrow"),
    (" or ", "lor vee"),
    (" and ", "land wedge"),
    (" ", "quad qquad space enspace thinspace newline"),
    (
        "",
        "left right big Big bigl bigr Bigl Bigr displaystyle textstyle limits rm it bf tt sf small",
    ),
];
const FONTS: &str = "mathrm mathit mathbf mathsf text textrm textit textbf textsf textnormal \
                     operatorname emph boldsymbol bm mbox underline";

/// In each of these tables, a character of the first text stands for that of the second.
pub const SUPERSCRIPTS: [&str; 2] = ["⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ", "0123456789-n"];
pub const SUBSCRIPTS: [&str; 2] = ["₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₘₙ₊₋", "0123456789ijkmn+-"];
const LOOKALIKES: [&str; 2] = ["≦⩽≧⩾−·⋅∙∗⋯⋮︙⋱∣、Σ", "≤≤≥≥-××××…………|,∑"];

#[derive(Clone, Copy)]
pub enum Command {
    /// It is blank for one that only sets a space or a size.
    Sign(&'static str),
    /// It only chooses how its argument looks.
    Font,
    /// Its argument is a literal text.
    Code,
    Fraction,
    /// Its argument is the width of a space, or a colour.
    Gap,
}

/// What the command with this name, which has no backslash, does.
pub fn command(name: &str) -> Option<Command> {
    let with_arguments = [
        (Command::Font, FONTS),
        (Command::Code, "texttt mathtt"),
        (Command::Fraction, "frac dfrac cfrac tfrac"),
        (Command::Gap, "hspace vspace phantom kern color textcolor"),
    ];
    let signs = SIGN_COMMANDS.iter().map(|&(sign, names)| (Command::Sign(sign), names));
    let mut all = with_arguments.into_iter().chain(signs);
    all.find(|(_, names)| names.split_whitespace().any(|known| known == name))
        .map(|(command, _)| command)
}

pub fn translated(character: char, [from, to]: [&str; 2]) -> Option<char> {
    if character.is_ascii() {
        return None;
    }
    to.chars().nth(from.chars().position(|known| known == character)?)
}

/// The usual form of a sign that has several, or of a full-width character.
pub fn plain_sign(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = 0xFEE0;
    match character {
        '！'..='～' => char::from_u32(character as u32 - FULL_WIDTH_OFFSET).unwrap_or(character),
        _ => translated(character, LOOKALIKES).unwrap_or(character),
    }
}
