//! Whether an input's values satisfy the constraints.

use judge_base::Cancel;

use super::breach::Breach;
use super::structure;
use crate::schema::{Before, Kind, Rule, Schema, Total};
use crate::solve::Ranges;
use crate::values::data::{Cursor, Data, Undefined, View};
use crate::values::totals;

/// Works out the totals in `data`, and finds the first breach of the first constraint that has one.
/// Once `cancel` is set, it gives a breach that names nothing.
pub fn check(schema: &Schema, data: &mut Data, cancel: &Cancel) -> Result<(), Breach> {
    let go_on = || {
        if !cancel.is_cancelled() {
            return Ok(());
        }
        Err(Breach {
            source: None,
            cursor: Cursor::new(schema),
            exprs: Vec::new(),
            remark: String::new(),
        })
    };
    for var in 0..schema.vars.len() {
        let (Kind::Total(Total { term, .. }) | Kind::Before(Before { term, .. })) =
            &schema.vars[var].kind
        else {
            continue;
        };
        go_on()?;
        if let Err(cursor) = totals::compute_all(schema, data, var) {
            let rule = schema.rules.iter().find(|rule| rule.condition.vars().contains(&var));
            let source = rule.and_then(|rule| rule.source);
            return Err(Breach {
                source,
                cursor,
                exprs: vec![term.clone()],
                remark: arithmetic_remark(),
            });
        }
    }
    for rule in &schema.rules {
        go_on()?;
        check_rule(schema, data, rule)?;
    }
    for structure in &schema.structures {
        go_on()?;
        structure::check(schema, data, structure)?;
    }
    schema.subsets.iter().try_for_each(|subset| super::subset::check(schema, data, subset))?;
    schema.disjoint.iter().try_for_each(|lists| super::disjoint::check(schema, data, lists))
}

fn arithmetic_remark() -> String {
    "it divides by zero or overflows 128 bits".to_owned()
}

fn check_rule(schema: &Schema, data: &Data, rule: &Rule) -> Result<(), Breach> {
    let mut cursor = Cursor::new(schema);
    let vars = rule.condition.vars();
    // Most rules bound one variable by constants, and that takes only a scan of its column.
    let allowed = vars
        .first()
        .filter(|_| rule.guards.is_empty())
        .and_then(|&var| Some((var, Ranges::solving(&rule.condition, var)?)));
    for row in 0..data.rows(rule.axis) {
        if allowed.as_ref().is_some_and(|(var, allowed)| allowed.contains(data.get(*var, row))) {
            continue;
        }
        cursor.seek(schema, data, rule.axis, row);
        let view = View { schema, data, cursor: &cursor };
        if !view.admits(&rule.guards) {
            continue;
        }
        let remark = match view.eval(&rule.condition) {
            Ok(0) => String::new(),
            Err(Undefined::Arithmetic) => arithmetic_remark(),
            _ => continue,
        };
        return Err(Breach {
            source: rule.source,
            cursor,
            exprs: vec![rule.condition.clone()],
            remark,
        });
    }
    Ok(())
}
