//! A name whose values are all among those of a list.

use std::collections::HashSet;

use super::breach::Breach;
use crate::schema::expr::Expr;
use crate::schema::{Schema, Subset};
use crate::values::data::{Cursor, Data};

pub fn check(schema: &Schema, data: &Data, subset: &Subset) -> Result<(), Breach> {
    let Subset { part, whole, source, .. } = *subset;
    let within = schema.parent(schema.axis_of(whole));
    for outer_row in 0..data.rows(within) {
        let rows = |var| data.values_under(schema, within, outer_row, var).into_iter();
        let listed: HashSet<_> = rows(whole).map(|row| data.get(whole, row)).collect();
        if let Some(row) = rows(part).find(|row| !listed.contains(&data.get(part, *row))) {
            let mut cursor = Cursor::new(schema);
            cursor.seek(schema, data, schema.axis_of(part), row);
            let remark = format!("`{}` does not have that value", schema.vars[whole].name);
            return Err(Breach {
                source: Some(source),
                cursor,
                exprs: vec![Expr::Var(part)],
                remark,
            });
        }
    }
    Ok(())
}
