//! The symbols of the language, and their spellings besides those that `notation` makes plain.

/// Each spelling with the symbol that it stands for. Longer spellings come before their prefixes.
#[rustfmt::skip]
pub const SYMBOLS: &[(&str, &str)] = &[
    ("<=", "<="), (">=", ">="), ("==", "=="), ("!=", "!="), ("<>", "!="), ("**", "^"), ("//", "/"),
    ("&&", "and"), ("||", "or"), ("∧", "and"), ("∨", "or"), ("=>", "=>"), ("⇒", "=>"), ("⟹", "=>"),
    ("...", "..."), ("…", "..."), ("···", "..."), ("・・・", "..."), ("..", ".."),
    ("≤", "<="), ("≥", ">="), ("≠", "!="), ("≡", "≡"), ("–", "-"), ("×", "*"), ("÷", "/"),
    ("∈", "in"), ("∉", "not in"), ("∑", "sum"), ("⌊", "("), ("⌋", ")"), ("⌈", "⌈"), ("⌉", "⌉"),
    ("=", "=="), ("!", "not"), ("<", "<"), (">", ">"), ("+", "+"), ("-", "-"), ("*", "*"), ("/", "/"),
    ("%", "%"), ("^", "^"), ("(", "("), (")", ")"), ("[", "["), ("]", "]"), ("{", "{"), ("}", "}"),
    (",", ","), (";", ";"), (":", ":"), ("|", "|"), ("\\{", "{"), ("\\}", "}"), ("\\%", "%"), ("\\|", "|"),
    // What TOML's double quotes leave of \times and \bmod.
    ("\times", "*"), ("\u{8}mod", "%"),
];

pub const WORDS: &[(&str, &str)] =
    &[("and", "and"), ("or", "or"), ("not", "not"), ("in", "in"), ("mod", "%")];

/// The words that start a condition or a range. They are not reserved: a format may use them as names.
pub const CONDITION_WORDS: [&str; 8] =
    ["if", "If", "when", "When", "whenever", "where", "for", "For"];

/// The name that stands for `…` until `dots` has worked out what it leaves out.
pub const DOTS: &str = "...";

/// The symbol that this whole text spells.
pub fn symbol_for(text: &str) -> Option<&'static str> {
    SYMBOLS.iter().chain(WORDS).find(|(spelling, _)| *spelling == text).map(|(_, symbol)| *symbol)
}
