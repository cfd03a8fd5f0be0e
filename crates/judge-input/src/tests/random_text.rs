//! Random descriptions: made by the grammar, and damaged byte by byte.

use super::Random;

/// The positive ones come first.
const EXTREMES: [&str; 13] = [
    "10^9",
    "2^63",
    "2^64",
    "10^18",
    "2^126",
    "10^38",
    "(2^126 - 2 + 2^126)",
    "0",
    "1",
    "-1",
    "-2^126",
    "-10^38",
    "(2 - 2^126 - 2^126)",
];
const COMPARISONS: [&str; 8] = ["<", "<=", "<=", "==", "!=", "!=", ">=", ">"];

/// A declared name, and the list that it lies in: 0 for none.
#[derive(Clone)]
struct Name {
    text: String,
    list: usize,
}

struct Grammar<'a> {
    random: &'a mut Random,
    numbers: Vec<Name>,
    texts: Vec<Name>,
    /// The names that counts may use here.
    sizes: Vec<String>,
    /// The count of each list.
    counts: Vec<String>,
    names: usize,
    constraints: Vec<String>,
}

/// A format and constraints. Not all are accepted, or can be satisfied.
pub fn description(random: &mut Random) -> (String, Vec<String>) {
    let mut grammar = Grammar {
        random,
        numbers: Vec::new(),
        texts: Vec::new(),
        sizes: Vec::new(),
        counts: vec!["1".to_owned()],
        names: 0,
        constraints: Vec::new(),
    };
    let mut format = format!("{} {}\n{}", grammar.size(0), grammar.size(0), grammar.blocks(0, 0));
    if grammar.random.one_in(10) {
        let list = grammar.list("9".to_owned());
        let first = grammar.value(list);
        format += &format!("\nrepeat until eof {{ {first} {} }}", grammar.line(list));
        grammar.constraints.push(format!("count({first}) <= 9"));
    }
    for _ in 0..=grammar.random.below(3) {
        let constraint = grammar.constraint();
        grammar.constraints.push(constraint);
    }
    (format, grammar.constraints)
}

impl Grammar<'_> {
    fn fresh(&mut self, list: usize) -> Name {
        self.names += 1;
        Name { text: format!("v{}", self.names), list }
    }

    fn list(&mut self, count: String) -> usize {
        self.counts.push(count);
        self.counts.len() - 1
    }

    fn any_size(&mut self) -> String {
        self.sizes[self.random.below(self.sizes.len())].clone()
    }

    /// A number of this list, or else any number.
    fn number(&mut self, list: usize) -> String {
        let in_list: Vec<_> = self.numbers.iter().filter(|name| name.list == list).collect();
        if in_list.is_empty() {
            return self.numbers[self.random.below(2)].text.clone();
        }
        if self.random.one_in(30) {
            return self.numbers[self.random.below(self.numbers.len())].text.clone();
        }
        self.random.pick(&in_list).text.clone()
    }

    fn size(&mut self, list: usize) -> String {
        let name = self.fresh(list);
        let (low, high) = self.random.pick(&[(0, 3), (1, 4), (1, 7), (2, 12)]);
        self.constraints.push(format!("{low} <= {} <= {high}", name.text));
        self.sizes.push(name.text.clone());
        self.numbers.push(name.clone());
        name.text
    }

    fn value(&mut self, list: usize) -> String {
        let name = self.fresh(list);
        let text = name.text.clone();
        let kind = self.random.below(16);
        let constraint = match kind {
            0 | 1 => {
                let class =
                    self.random.pick(&["ab", "a-z", "a-z", "0-9.#", "ab", "a-c", "x", "a "]);
                format!("{text} in [{class}]; {} <= len({text}) <= 6", self.random.below(2))
            }
            2 => format!("{text} in {{\"1\", \"add\", \"del\"}}"),
            3 => format!("real({text}, {}); -2 <= {text} <= 9.5", self.random.pick(&[1, 3, 18])),
            4 => format!(
                "{text} in {{{}}}",
                [(); 3].map(|()| self.random.pick(&EXTREMES)).join(", ")
            ),
            5 => format!(
                "{} <= {text} <= {}",
                self.random.pick(&EXTREMES[7..]),
                self.random.pick(&EXTREMES[..7])
            ),
            6 => format!("|{text}| <= {}", self.random.pick(&EXTREMES[..7])),
            7..=10 => format!("{} <= {text} <= {}", self.random.below(2), self.any_size()),
            _ => format!("1 <= {text} <= {}", self.random.pick(&["2", "9", "100", "10^6"])),
        };
        self.constraints.push(constraint);
        match kind {
            0 | 1 => self.texts.push(name),
            2 => {}
            _ => self.numbers.push(name),
        }
        text
    }

    fn count(&mut self, list: usize) -> String {
        let size = self.any_size();
        let other = self.random.below(self.counts.len());
        match self.random.below(24) {
            0 => self.random.below(4).to_string(),
            1 | 2 => format!("{size} - 1"),
            3 => format!("2 * {size}"),
            4 if list > 0 => "i".to_owned(),
            5 if other > 0 => {
                let total =
                    self.random.pick(&["sum(X)", "max(X)", "count(X > 1)", "X[2]", "sum(max(X))"]);
                format!("{} % 5", total.replace('X', &self.number(other)))
            }
            _ => size,
        }
    }

    fn line(&mut self, list: usize) -> String {
        let fields = (0..=self.random.below(3)).map(|_| match self.random.below(12) {
            0 => self.random.pick(&["\"1\"", "\"?\"", "\"\""]).to_owned(),
            1 => self.size(list),
            2..=4 => {
                let count = self.count(list);
                let inner = self.list(count.clone());
                format!("{}[{count}]", self.value(inner))
            }
            _ => self.value(list),
        });
        fields.collect::<Vec<_>>().join(" ")
    }

    fn blocks(&mut self, list: usize, depth: usize) -> String {
        let sizes = self.sizes.len();
        let blocks = (0..=self.random.below(2)).map(|_| match self.random.below(6) {
            0..=2 if depth == 0 || (depth < 3 && self.random.one_in(3)) => {
                let count = self.count(list);
                let inner = self.list(count.clone());
                format!("repeat {count} {{ {} }}", self.blocks(inner, depth + 1))
            }
            3 if depth < 3 => {
                let second = self.random.pick(&["\"2\"", "\"2\"", ""]);
                let [a, b] = [(); 2].map(|()| self.blocks(list, 3));
                format!("one of {{ \"1\" {a} | {second} {b} }}")
            }
            _ => self.line(list),
        });
        let text = blocks.collect::<Vec<_>>().join("\n");
        self.sizes.truncate(sizes);
        text
    }

    fn term(&mut self, list: usize, depth: usize) -> String {
        let name = self.number(list);
        match self.random.below(if depth == 0 { 12 } else { 18 }) {
            0 | 1 => self.random.below(9).to_string(),
            2 if self.random.one_in(3) => self.random.pick(&EXTREMES).to_owned(),
            3 if list > 0 => "i".to_owned(),
            4 | 5 if list > 0 => {
                let size = self.any_size();
                let index = self.random.pick(&["i+1", "i+1", "i-1", "i+3", "1", "2", "2*i", &size]);
                format!("{name}[{index}]")
            }
            12..=14 => {
                let sign = self.random.pick(&["+", "+", "-", "*", "/", "%", "^"]);
                format!("({} {sign} {})", self.term(list, depth - 1), self.term(list, depth - 1))
            }
            15 | 16 => {
                let function = self.random.pick(&["sum", "sum", "min", "max", "gcd", "abs"]);
                format!("{function}({})", self.term(list, depth - 1))
            }
            17 => match self.random.pick(&["min", "max", "gcd", "count"]) {
                "count" => format!("count({})", self.condition(list, depth - 1)),
                function => format!("{function}({name}, {})", self.term(list, depth - 1)),
            },
            _ => name,
        }
    }

    fn condition(&mut self, list: usize, depth: usize) -> String {
        match self.random.below(if depth == 0 { 7 } else { 10 }) {
            0 => format!("{}prime({})", self.random.pick(&["", "not "]), self.term(list, depth)),
            7..=9 => {
                let [a, b] = [(); 2].map(|()| self.condition(list, depth - 1));
                format!("({a} {} {b})", self.random.pick(&["or", "or", "and", "or not"]))
            }
            _ => {
                let [a, b] = [(); 2].map(|()| self.term(list, depth));
                format!("{a} {} {b}", self.random.pick(&COMPARISONS))
            }
        }
    }

    fn constraint(&mut self) -> String {
        let list = self.numbers
            [self.random.below(self.numbers.len()).max(self.random.below(self.numbers.len()))]
        .list;
        let u = self.number(list);
        let others = [(); 3].map(|()| self.number(list));
        let mut ends = [u.clone(), others.into_iter().find(|other| *other != u).unwrap_or(u)];
        if self.random.one_in(3) {
            ends[self.random.below(2)] = self.term(list, 1);
        }
        let [u, v] = ends;
        let vertices = match self.random.below(4) {
            0 => self.term(0, 1),
            1 => self.any_size(),
            _ => format!("{} + 1", self.counts[list]),
        };
        match self.random.below(if list == 0 { 10 } else { 18 }) {
            0..=2 if !self.texts.is_empty() => {
                let forms = [
                    "distinct(S)",
                    "distinct(S)",
                    "S[1] != \"a\"",
                    "sorted(S[i])",
                    "S != \"a\"",
                    "sum(|S|) <= 12",
                    "count(S, \"a\") == 1",
                ];
                let text = &self.texts[self.random.below(self.texts.len())].text;
                self.random.pick(&forms).replace('S', text)
            }
            10 => format!("{}({u})", self.random.pick(&["distinct", "sorted", "permutation"])),
            11 => format!("sum({u}) {} {}", self.random.pick(&COMPARISONS), self.random.below(30)),
            12 | 13 => format!("{}({u}, {v})", self.random.pick(&["distinct", "simple", "dag"])),
            14 | 15 => {
                format!("{}({u}, {v}, {vertices})", self.random.pick(&["tree", "connected"]))
            }
            16 => format!("tree({u}, i + 1, {vertices})"),
            17 => format!("distinct({u})"),
            _ => self.condition(list, 2),
        }
    }
}

/// `text` with a few bytes taken out, changed, repeated or put in.
pub fn damaged(text: &[u8], random: &mut Random) -> Vec<u8> {
    const PIECES: [&str; 44] = [
        "(",
        ")",
        "{",
        "}",
        "[",
        "]",
        "|",
        ",",
        "\"",
        "'",
        "\\",
        "^",
        "-",
        "*",
        "/",
        "%",
        "≤",
        "⁵",
        "⁻",
        "⋅",
        "0",
        "9",
        "105",
        "e9",
        ".",
        "_",
        "_i",
        "_j",
        "i",
        " ",
        "\n",
        "\r\n",
        "\t",
        ";",
        "#",
        " or ",
        " in ",
        "not ",
        "sum(",
        "\\frac",
        "repeat ",
        "one of ",
        " (i ≠ j)",
        "99999999",
    ];
    let mut text = text.to_vec();
    for _ in 0..=random.below(2) {
        let start = random.below(text.len() + 1);
        let end = (start + random.below(4)).min(text.len());
        let piece = match random.below(6) {
            0 => Vec::new(),
            1 => vec![random.bits() as u8],
            2 => text[start..end].repeat(random.pick(&[2, 3, 80])),
            3 => random.pick(&EXTREMES).into(),
            _ => random.pick(&PIECES).into(),
        };
        text.splice(start..end, piece);
    }
    text
}

/// A description of the grammar, with its format or one constraint damaged.
pub fn damaged_description(random: &mut Random) -> (String, Vec<String>) {
    let (mut format, mut constraints) = description(random);
    let last = constraints.len() - 1;
    let text = match random.below(4) {
        0 => &mut format,
        1 => &mut constraints[random.below(last)],
        _ => &mut constraints[last],
    };
    *text = String::from_utf8_lossy(&damaged(text.as_bytes(), random)).into_owned();
    (format, constraints)
}
