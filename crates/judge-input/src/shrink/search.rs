//! The two ways of looking for a smaller failure.

use super::cut::Cutter;
use super::shrinker::{Shrinker, Stopped, Test};
use crate::generate::{Edit, Shape};
use crate::schema::MOST_ROWS;
use crate::values::data::Data;
use crate::vary::mutate;

/// Reducing ends after this many rounds, even if values still creep down.
const ROUNDS: usize = 8;
/// How many different shorter inputs one exploration tries, and how many it may build to find them.
/// Of about 120 explorations on wrong programs, all that found one did so within 700.
const EXPLORED: usize = 800;
const BUILT: usize = 20_000;
/// Only inputs up to this many rows are explored around.
const EXPLORABLE: usize = 64;

impl Shrinker<'_> {
    /// Takes out rows and lowers values until nothing more can go. False if stopped before that.
    pub fn reduce(&mut self, test: &mut Test) -> bool {
        let mut rounds = || {
            for _ in 0..ROUNDS {
                let before = self.weight;
                self.cut_sizes(test)?;
                self.lower_values(test)?;
                if self.weight == before {
                    break;
                }
            }
            Ok::<(), Stopped>(())
        };
        rounds().is_ok()
    }

    /// Tries other, shorter inputs: fresh ones, and cuts of the best one with values changed.
    /// True if one of them fails too.
    pub fn explore(&mut self, test: &mut Test) -> bool {
        let rows = self.rows();
        self.generator.effort.set(0);
        let tried = self.tried.len();
        let mut barren = 0;
        for built in 0..BUILT {
            if self.tried.len() - tried == EXPLORED
                || barren == BUILT / 10
                || (rows > EXPLORABLE && built == BUILT / 50)
                || self.go_on().is_err()
            {
                break;
            }
            let magnitude =
                self.random.pick(&[None, None, Some(2), Some(3), Some(5), Some(10), Some(30)]);
            let shape =
                Shape { magnitude, ..Shape::within(1 + self.random.below(rows.min(EXPLORABLE))) };
            let candidate = if built % 2 == 0 || rows > EXPLORABLE {
                self.generator.generate(shape, &mut self.random).ok()
            } else {
                self.stray(shape)
            };
            let known = self.tried.len();
            match candidate.map(|data| self.consider(data, true, test)) {
                Some(Ok(true)) => return true,
                Some(Err(Stopped)) => return false,
                _ => barren = if self.tried.len() == known { barren + 1 } else { 0 },
            }
        }
        false
    }

    /// The best input with one row less and a few values changed.
    fn stray(&mut self, shape: Shape) -> Option<Data> {
        let cells = self.size_cells();
        let (var, row) = self.random.choose(&cells)?;
        let start = self.random.below(usize::try_from(self.data.get(var, row)).ok()?);
        let mut changed = Edit::of(&self.data);
        if self.random.one_in(2) {
            mutate::merge_neighbours(self.schema, &mut changed.data, start, &mut self.random);
        }
        if self.random.one_in(3) {
            mutate::saturate_a_column(self.plan, &mut changed.data, &mut self.random);
        }
        for _ in 0..self.random.below(4) {
            mutate::change_a_value(self.plan, &mut changed.data, &mut self.random);
        }
        let mut edits = Cutter { plan: self.plan, data: &changed.data, var, row }.edits(start, 1);
        let edit = edits.swap_remove(self.random.below(edits.len()));
        self.generator.mend(&edit, Shape { rows: MOST_ROWS, ..shape }, &mut self.random)
    }
}
