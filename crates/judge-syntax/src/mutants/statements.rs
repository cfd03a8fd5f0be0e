//! Dropped branches, statements, resets and memos.

use tree_sitter::Node;

use super::change::{Kind, Mutant, Site, quoted};
use super::expressions::is_loop_macro;
use super::numbers::value_of;
use super::types::in_32_bits;
use crate::syntax::{Syntax, ancestors, children, is_in_loop, is_loop};
use crate::{Dialect, pattern};

const UPDATES: [&str; 3] =
    ["augmented_assignment", "compound_assignment_expr", "update_expression"];

pub fn changes(syntax: &Syntax, node: Node) -> Vec<Mutant> {
    if let Some(condition) = syntax.condition(node).filter(|_| !is_loop(node)) {
        return branches(syntax, node, condition);
    }
    if node.has_error() || !syntax.is_computed(node) {
        return Vec::new();
    }
    match node.kind() {
        "break_statement" | "continue_statement" => vec![dropped(syntax, node)],
        "expression_statement" if !syntax.reads_or_prints(node) => {
            children(node).pop().map(|inner| effects(syntax, node, inner)).unwrap_or_default()
        }
        "decorator" if syntax.of(node).contains("cache") => {
            let mutant = Mutant::replacing(syntax, node, "@(lambda function: function)");
            vec![mutant.named("memo dropped").of_kind(Kind::Memo).at(Site::Whole)]
        }
        "declaration" if is_in_loop(node) => {
            kept_between_rounds(syntax, node).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

fn branches(syntax: &Syntax, node: Node, condition: Node) -> Vec<Mutant> {
    if !syntax.is_computed(condition) || syntax.of(condition).contains("__name__") {
        return Vec::new();
    }
    let [no, yes] = match syntax.dialect {
        Dialect::Python => ["False", "True"],
        Dialect::C => ["0", "1"],
        _ => ["false", "true"],
    };
    let test = quoted(syntax.of(condition));
    let never = Mutant::replacing(syntax, condition, no);
    if is_memo(syntax, node, condition) {
        return vec![never.named(format!("memo dropped: {test}")).of_kind(Kind::Memo)];
    }
    let always = Mutant::replacing(syntax, condition, yes).named(format!("{test} always holds"));
    vec![never.named(format!("{test} never holds")), always]
}

/// Whether the branch does nothing but return an entry of a table.
fn is_memo(syntax: &Syntax, branch: Node, condition: Node) -> bool {
    let body = syntax.field(branch, "consequence").trim_start_matches(['{', ' ', '\t', '\n']);
    let Some(returned) = body.strip_prefix("return").map(str::trim_start) else { return false };
    let table = returned.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
    let is_entry = ["[", ".get("].iter().any(|open| returned[table.len()..].starts_with(open));
    let test = syntax.of(condition);
    is_entry && (test.contains(table) || test.contains('['))
}

fn dropped(syntax: &Syntax, statement: Node) -> Mutant {
    let nothing = if syntax.dialect == Dialect::Python { "pass" } else { "{}" };
    let text = quoted(syntax.of(statement).trim_end_matches(';'));
    let kind = if text.contains("%=") { Kind::Capacity } else { Kind::Logic };
    let mutant = Mutant::replacing(syntax, statement, nothing).named(format!("{text} dropped"));
    mutant.of_kind(kind).at(Site::Statement(statement.byte_range()))
}

fn effects(syntax: &Syntax, statement: Node, inner: Node) -> Vec<Mutant> {
    let target = syntax.field(inner, "left");
    let is_update = UPDATES.contains(&inner.kind())
        || inner.kind() == "assignment_expression" && syntax.field(inner, "operator").len() > 1;
    let mut mutants = Vec::new();
    if syntax.field(inner, "operator") == "+=" && syntax.has_wide_integers {
        mutants.extend(narrow_sum(syntax, statement, inner));
    }
    let is_droppable = match inner.kind() {
        _ if is_update => true,
        "break_expression" | "continue_expression" => inner.named_child_count() == 0,
        "assignment" if is_first_binding(syntax, inner) => {
            return forgotten_reset(syntax, inner).into_iter().collect();
        }
        "assignment" => true,
        "assignment_expression" => !needs_first_value(syntax, target),
        _ => syntax.call(inner).is_some_and(|(name, _)| {
            !is_loop_macro(syntax.of(name)) && !matches!(syntax.of(name), "main" | "solve")
        }),
    };
    mutants.extend(is_droppable.then(|| dropped(syntax, statement)));
    mutants
}

/// Where a change of type would do the same, that is made instead.
fn narrow_sum(syntax: &Syntax, statement: Node, sum: Node) -> Option<Mutant> {
    let added = sum.child_by_field_name("right")?;
    let is_number =
        !["string", "list"].contains(&added.kind()) && value_of(syntax, added).is_none();
    if !is_number || !matches!(syntax.dialect, Dialect::Python | Dialect::Rust | Dialect::Java) {
        return None;
    }
    let target = syntax.field(sum, "left");
    let total = in_32_bits(syntax, &format!("{target} + ({})", syntax.of(added)));
    let mutant = Mutant::replacing(syntax, sum, format!("{target} = {total}"));
    let mutant = mutant.named(format!("{} in 32 bits", quoted(target))).of_kind(Kind::Capacity);
    Some(mutant.at(Site::Statement(statement.byte_range())))
}

/// Whether a Python name would be unknown without this assignment.
fn is_first_binding(syntax: &Syntax, assignment: Node) -> bool {
    let target = syntax.field(assignment, "left");
    if target.contains('[') {
        return false;
    }
    let function = ancestors(assignment).find(|above| above.kind() == "function_definition");
    let before =
        &syntax.text[function.map_or(0, |node| node.start_byte())..assignment.start_byte()];
    let known: Vec<_> = before.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    !target.split(',').all(|name| known.contains(&name.trim()))
}

/// Whether Java or Rust would refuse a program that does not assign to it.
fn needs_first_value(syntax: &Syntax, target: &str) -> bool {
    const LONGEST_NAME: usize = 100;
    if target.contains('[') || target.len() > LONGEST_NAME {
        return false;
    }
    let name = regex_lite::escape(target.trim_start_matches("this."));
    let declared = match syntax.dialect {
        Dialect::Rust => format!(r"\blet\s+(?:mut\s+)?{name}\s*(?::[^=;]*)?;"),
        Dialect::Java => format!(
            r"(?m)(?:^|[;{{])\s*(?:(?:private|static|final)\s+)*(?:int|long|double|boolean|char|[A-Z]\w*)[\[\]]*\s[\w\s,=]*\b{name}\s*[;,]"
        ),
        _ => return false,
    };
    pattern(&declared).is_match(&syntax.text)
}

/// A Python name that is set afresh in each round of a loop keeps its value instead.
fn forgotten_reset(syntax: &Syntax, assignment: Node) -> Option<Mutant> {
    let name = assignment.child_by_field_name("left").filter(|node| node.kind() == "identifier")?;
    let value = assignment.child_by_field_name("right")?;
    let is_blank = value_of(syntax, value).is_some()
        || matches!(syntax.of(value), "True" | "False" | "[]" | "{}" | "set()");
    let name = syntax.of(name);
    let kept = format!("locals().get('{name}', {})", syntax.of(value));
    (is_blank && is_in_loop(assignment))
        .then(|| Mutant::replacing(syntax, value, kept).named(format!("{name} is not reset")))
}

/// The same for a variable of C or C++ that is declared in the loop.
fn kept_between_rounds(syntax: &Syntax, declaration: Node) -> Option<Mutant> {
    let declarator = declaration.child_by_field_name("declarator")?;
    let value = declarator.child_by_field_name("value")?;
    let is_blank =
        value_of(syntax, value).is_some() || matches!(syntax.of(value), "true" | "false");
    let is_alone = declarator.next_named_sibling().is_none();
    let is_in_body = declaration.parent()?.kind() == "compound_statement";
    let kept = Mutant::replacing(syntax, declaration, format!("static {}", syntax.of(declaration)));
    let change = format!("{} is not reset", quoted(syntax.field(declarator, "declarator")));
    (is_blank && is_alone && is_in_body).then(|| kept.named(change).at(Site::Whole))
}
