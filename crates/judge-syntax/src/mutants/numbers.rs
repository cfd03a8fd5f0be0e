//! Changes to constants: off by one, smaller arrays and smaller infinities.

use tree_sitter::Node;

use super::change::{Kind, Mutant, Site, quoted};
use crate::syntax::{Syntax, ancestors, children, operation};

/// From here on a constant is taken for the size of a table, and then for an infinity.
const SMALLEST_SIZE: f64 = 100.0;
const SMALLEST_INFINITY: f64 = 9e8;
const LITERALS: [&str; 8] = [
    "number_literal",
    "integer",
    "float",
    "integer_literal",
    "float_literal",
    "decimal_integer_literal",
    "hex_integer_literal",
    "decimal_floating_point_literal",
];

fn literal(text: &str) -> Option<f64> {
    let text = text.trim().replace(['_', '\''], "").to_lowercase();
    let digits = text.split(['i', 'u', 'l']).next()?;
    match digits.strip_prefix("0x") {
        Some(hex) => u128::from_str_radix(hex, 16).ok().map(|value| value as f64),
        None => digits.split('f').next()?.parse().ok(),
    }
}

/// The value of a literal, of arithmetic on literals, or of a name for the largest number.
pub fn value_of(syntax: &Syntax, node: Node) -> Option<f64> {
    const LONGEST: usize = 60;
    let text = Some(syntax.of(node)).filter(|text| text.len() <= LONGEST)?;
    match text {
        "INT_MAX" | "Integer.MAX_VALUE" | "i32::MAX" | "u32::MAX" => return Some(2e9),
        "LLONG_MAX" | "LONG_MAX" | "Long.MAX_VALUE" | "i64::MAX" | "u64::MAX" | "usize::MAX"
        | "float('inf')" | "float(\"inf\")" | "math.inf" | "sys.maxsize" => return Some(9e18),
        _ => {}
    }
    match node.kind() {
        kind if LITERALS.contains(&kind) => literal(text),
        "preproc_arg" => literal(text.split("//").next()?),
        "parenthesized_expression" => value_of(syntax, children(node).pop()?),
        _ => {
            let [left, sign, right] = operation(node)?;
            let (left, right) = (value_of(syntax, left)?, value_of(syntax, right)?);
            match syntax.of(sign) {
                "+" => Some(left + right),
                "-" => Some(left - right),
                "*" => Some(left * right),
                "**" => Some(left.powf(right)),
                "<<" => Some(left * right.exp2()),
                _ => None,
            }
        }
    }
}

pub fn changes(syntax: &Syntax, node: Node) -> Vec<Mutant> {
    let Some(value) = value_of(syntax, node) else { return Vec::new() };
    let Some(parent) = node.parent().filter(|parent| value_of(syntax, *parent).is_none()) else {
        return Vec::new();
    };
    let to = |other: f64| {
        let space = if node.kind() == "preproc_arg" { " " } else { "" };
        let mutant = Mutant::replacing(syntax, node, format!("{space}{other}"));
        let mutant = mutant.named(format!("{} to {other}", quoted(syntax.of(node))));
        if space.is_empty() { mutant } else { mutant.at(Site::Whole) }
    };
    if value >= SMALLEST_INFINITY {
        if is_modulus(value) {
            return Vec::new();
        }
        let smaller = if value > 5e9 { 1e9 } else { 1e6 };
        return vec![to(smaller).of_kind(Kind::Capacity)];
    }
    let is_fraction = syntax.of(node).contains('.') || value.fract() != 0.0;
    if is_fraction || is_detail(syntax, node, parent) {
        return Vec::new();
    }
    let mut mutants = Vec::new();
    if value >= SMALLEST_SIZE {
        mutants.push(to((value / 2.0).floor()).of_kind(Kind::Capacity));
    }
    if syntax.is_computed(node) && node.kind() != "preproc_arg" && value >= 0.0 {
        mutants.push(to(value + 1.0));
        mutants.extend((value > 0.0).then(|| to(value - 1.0)));
    }
    mutants
}

/// The usual primes, unlike 10^9 itself or 0x3f3f3f3f.
fn is_modulus(value: f64) -> bool {
    value < 1.01e9 && value % 2.0 == 1.0 && value % 10.0 != 5.0
}

/// A field's number, an exit code or a setting.
fn is_detail(syntax: &Syntax, node: Node, parent: Node) -> bool {
    let is_in_main = || {
        let function = ancestors(node).find(|above| above.kind() == "function_definition");
        function.is_some_and(|node| syntax.field(node, "declarator").starts_with("main"))
    };
    let is_setting = |(name, _): (Node, _)| {
        let settings =
            ["tie", "sync_with_stdio", "setrecursionlimit", "stack_size", "exit", "with_capacity"];
        settings.contains(&syntax.of(name))
    };
    parent.kind() == "field_expression"
        || parent.kind() == "return_statement" && is_in_main()
        || parent.parent().and_then(|call| syntax.call(call)).is_some_and(is_setting)
}
