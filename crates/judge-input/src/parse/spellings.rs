//! The many ways in which statements write each symbol.

/// Each spelling with the symbol that it stands for. Longer spellings come before their prefixes.
#[rustfmt::skip]
pub const SYMBOLS: &[(&str, &str)] = &[
    ("<=", "<="), (">=", ">="), ("==", "=="), ("!=", "!="), ("<>", "!="), ("**", "^"), ("//", "/"),
    ("&&", "and"), ("||", "or"), ("∧", "and"), ("∨", "or"), ("=>", "=>"), ("⇒", "=>"), ("⟹", "=>"),
    ("...", "..."), ("…", "..."), ("⋯", "..."), ("⋮", "..."), ("···", "..."), ("・・・", "..."), ("..", ".."),
    ("≤", "<="), ("≦", "<="), ("⩽", "<="), ("≥", ">="), ("≧", ">="), ("⩾", ">="), ("≠", "!="), ("≡", "≡"),
    ("−", "-"), ("–", "-"), ("×", "*"), ("·", "*"), ("⋅", "*"), ("∙", "*"), ("∗", "*"), ("÷", "/"),
    ("∈", "in"), ("∉", "not in"), ("∣", "|"), ("∑", "sum"), ("Σ", "sum"),
    ("⌊", "("), ("⌋", ")"), ("⌈", "⌈"), ("⌉", "⌉"),
    ("，", ","), ("、", ","), ("＜", "<"), ("＞", ">"), ("＝", "=="), ("＋", "+"), ("－", "-"),
    ("（", "("), ("）", ")"), ("｜", "|"),
    ("=", "=="), ("!", "not"), ("<", "<"), (">", ">"), ("+", "+"), ("-", "-"), ("*", "*"), ("/", "/"),
    ("%", "%"), ("^", "^"), ("(", "("), (")", ")"), ("[", "["), ("]", "]"), ("{", "{"), ("}", "}"),
    (",", ","), (";", ";"), (":", ":"), ("|", "|"), ("\\{", "{"), ("\\}", "}"), ("\\%", "%"), ("\\|", "|"),
    // What TOML's double quotes leave of \times and \bmod.
    ("\times", "*"), ("\u{8}mod", "%"),
];

/// LaTeX commands; an empty symbol is spacing or size.
#[rustfmt::skip]
pub const COMMANDS: &[(&str, &str)] = &[
    ("le", "<="), ("leq", "<="), ("leqq", "<="), ("leqslant", "<="), ("lt", "<"),
    ("ge", ">="), ("geq", ">="), ("geqq", ">="), ("geqslant", ">="), ("gt", ">"),
    ("ne", "!="), ("neq", "!="), ("not", "not"), ("in", "in"), ("notin", "not in"), ("equiv", "≡"),
    ("times", "*"), ("cdot", "*"), ("ast", "*"), ("div", "/"), ("bmod", "%"), ("mod", "%"), ("pmod", "pmod"),
    ("lvert", "|"), ("rvert", "|"), ("vert", "|"), ("mid", "|"), ("lbrace", "{"), ("rbrace", "}"),
    ("lfloor", "("), ("rfloor", ")"), ("lceil", "⌈"), ("rceil", "⌉"),
    ("land", "and"), ("wedge", "and"), ("lor", "or"), ("vee", "or"),
    ("implies", "=>"), ("Rightarrow", "=>"), ("Longrightarrow", "=>"),
    ("sum", "sum"), ("Sigma", "sum"), ("frac", "frac"), ("dfrac", "frac"), ("tfrac", "frac"),
    ("dots", "..."), ("ldots", "..."), ("cdots", "..."), ("vdots", "..."), ("dotsc", "..."), ("dotsb", "..."),
    ("left", ""), ("right", ""), ("big", ""), ("bigl", ""), ("bigr", ""), ("Big", ""), ("Bigl", ""), ("Bigr", ""),
    ("displaystyle", ""), ("textstyle", ""), ("limits", ""), ("quad", ""), ("qquad", ""), ("space", ""),
    ("rm", ""), ("it", ""), ("bf", ""),
];

/// LaTeX commands that set their argument in another font.
pub const FONTS: [&str; 10] = [
    "mathrm",
    "mathit",
    "mathbf",
    "mathsf",
    "boldsymbol",
    "text",
    "textrm",
    "textit",
    "textbf",
    "operatorname",
];

pub const WORDS: &[(&str, &str)] =
    &[("and", "and"), ("or", "or"), ("not", "not"), ("in", "in"), ("mod", "%")];

/// The words that start a condition or a range. They are not reserved: a format may use them as names.
pub const CONDITION_WORDS: [&str; 8] =
    ["if", "If", "when", "When", "whenever", "where", "for", "For"];

/// The name that stands for `…` until `dots` has worked out what it leaves out.
pub const DOTS: &str = "...";
