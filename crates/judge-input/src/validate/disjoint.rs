//! Two lists that share no value.

use std::collections::HashSet;

use super::breach::Breach;
use crate::schema::{Disjoint, Schema};
use crate::values::data::Data;

pub fn check(schema: &Schema, data: &Data, disjoint: &Disjoint) -> Result<(), Breach> {
    let Disjoint { lists: [first, second], within, source } = *disjoint;
    for outer_row in 0..data.rows(within) {
        let rows = |var| data.group(schema.axis_of(var), outer_row);
        let taken: HashSet<_> = rows(first).map(|row| data.get(first, row)).collect();
        if let Some(row) = rows(second).find(|row| taken.contains(&data.get(second, *row))) {
            let remark = format!("`{}` has that value too", schema.vars[first].name);
            return Err(Breach::of_value(schema, data, (second, row), source, remark));
        }
    }
    Ok(())
}
