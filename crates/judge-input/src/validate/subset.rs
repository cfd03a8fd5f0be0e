//! A name whose values are all among those of a list.

use std::collections::HashSet;

use super::breach::Breach;
use crate::schema::{Schema, Subset};
use crate::values::data::Data;

pub fn check(schema: &Schema, data: &Data, subset: &Subset) -> Result<(), Breach> {
    let Subset { part, whole, source, .. } = *subset;
    let within = schema.parent(schema.axis_of(whole));
    for outer_row in 0..data.rows(within) {
        let rows = |var| data.values_under(schema, within, outer_row, var).into_iter();
        let listed: HashSet<_> = rows(whole).map(|row| data.get(whole, row)).collect();
        if let Some(row) = rows(part).find(|row| !listed.contains(&data.get(part, *row))) {
            let remark = format!("`{}` does not have that value", schema.vars[whole].name);
            return Err(Breach::of_value(schema, data, (part, row), source, remark));
        }
    }
    Ok(())
}
