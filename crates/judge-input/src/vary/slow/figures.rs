//! A maze with one long corridor, the ends of a path through it, and points that all lie on their hull.

use crate::schema::ids::VarId;
use crate::vary::sheet::{Sheet, Text};

/// The usual letters of a free cell and of a wall.
const CELLS: [[u8; 2]; 4] = [*b".#", *b".*", *b".X", *b"01"];

/// The corridor winds through the rows, or through the columns if it `is_turned`. The first two other
/// letters mark its ends. A grid of `0` and `1` may mean either by a wall, so that is left to chance.
pub fn corridor(sheet: &mut Sheet, grid: VarId, is_turned: bool) {
    let alphabet = sheet.alphabet(grid);
    let mut usual = CELLS.into_iter().map(|cells| cells.map(i128::from));
    let Some(mut cells) = usual.find(|cells| cells.iter().all(|cell| alphabet.contains(*cell)))
    else {
        return;
    };
    if cells[0] == i128::from(b'0') {
        sheet.random.shuffle(&mut cells);
    }
    let marks: Vec<_> = (0..128)
        .rev()
        .filter(|letter| alphabet.contains(*letter) && !cells.contains(letter))
        .collect();
    let mut texts = sheet.texts(grid);
    for list in sheet.lists(grid) {
        let rows = &mut texts[list];
        let height = rows.len();
        for (row, text) in rows.iter_mut().enumerate() {
            let width = text.len();
            let cell = |column| {
                let (line, place, lines, length) = if is_turned {
                    (column, row, width, height)
                } else {
                    (row, column, height, width)
                };
                let gap = if line % 4 == 1 { length - 1 } else { 0 };
                cells[usize::from(line % 2 == 1 && place != gap && line + 1 < lines)]
            };
            *text = (0..width).map(cell).collect::<Text>();
        }
        for (row, mark) in [0, height - 1].into_iter().zip(&marks) {
            let end = if row == 0 { rows[row].first_mut() } else { rows[row].last_mut() };
            end.into_iter().for_each(|cell| *cell = *mark);
        }
    }
    sheet.set_texts(grid, &texts);
}

/// The first half of the positions are at their lowest, and the others at their highest.
pub fn far_ends(sheet: &mut Sheet, positions: &[VarId]) {
    for (at, &var) in positions.iter().enumerate() {
        for row in 0..sheet.rows(var) {
            let bounds = sheet.bounds((var, row));
            sheet.set((var, row), if 2 * at < positions.len() { bounds.low } else { bounds.high });
        }
    }
}

/// As many points as the bounds allow lie on a parabola, and the others inside it.
pub fn parabola(sheet: &mut Sheet, [x, y]: [VarId; 2]) {
    for list in sheet.lists(x) {
        let [across, up] = [x, y].map(|var| sheet.bounds((var, list.start)));
        let reach = up.width().isqrt().min(across.width() / 2).max(2);
        let middle = across.low + across.width() / 2;
        let on_hull = (-reach..=reach).map(|step| [middle + step, up.low + step * step]);
        let inside = (0..)
            .map(|at| [middle + at % (reach / 2), up.low + reach * reach - 1 - at / (reach / 2)]);
        let mut points: Vec<_> = on_hull.chain(inside).take(list.len()).collect();
        sheet.random.shuffle(&mut points);
        for (row, point) in list.zip(points) {
            sheet.set((x, row), point[0]);
            sheet.set((y, row), point[1]);
        }
    }
}
