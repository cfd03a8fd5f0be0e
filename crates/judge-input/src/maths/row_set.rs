//! A set of rows in which the nth member before or after a row is found in logarithmic time.

/// A Fenwick tree whose size doubles as needed.
#[derive(Clone, Debug, Default)]
pub struct RowSet {
    /// Entry `k - 1` counts the members among the `lowest_bit(k)` rows that end before row `k`.
    counts: Vec<u32>,
}

fn lowest_bit(number: usize) -> usize {
    number & number.wrapping_neg()
}

impl RowSet {
    /// Adds a row that is not a member (`step` 1), or takes out one that is (`step` -1).
    pub fn change(&mut self, row: usize, step: i32) {
        while self.counts.len() <= row {
            let members = self.counts.last().copied().unwrap_or(0);
            self.counts.resize((2 * self.counts.len()).max(1) - 1, 0);
            self.counts.push(members);
        }
        let mut end = row + 1;
        while let Some(count) = self.counts.get_mut(end - 1) {
            *count = count.wrapping_add_signed(step);
            end += lowest_bit(end);
        }
    }

    /// The member that is `distance` members after `row`, or before it if that is negative.
    pub fn near(&self, row: usize, distance: isize) -> Option<usize> {
        let passed = if distance < 0 { self.before(row) } else { self.before(row + 1) };
        self.nth(passed.checked_add_signed(if distance < 0 { distance } else { distance - 1 })?)
    }

    /// How many members come before `row`.
    fn before(&self, row: usize) -> usize {
        let mut end = row.min(self.counts.len());
        let mut members = 0;
        while end > 0 {
            members += self.counts[end - 1] as usize;
            end -= lowest_bit(end);
        }
        members
    }

    /// The member that has `rank` members before it.
    fn nth(&self, mut rank: usize) -> Option<usize> {
        if rank >= *self.counts.last()? as usize {
            return None;
        }
        let mut row = 0;
        let mut stride = self.counts.len() / 2;
        while stride > 0 {
            let members = self.counts[row + stride - 1] as usize;
            if members <= rank {
                rank -= members;
                row += stride;
            }
            stride /= 2;
        }
        Some(row)
    }
}

#[cfg(test)]
mod tests {
    use super::RowSet;
    use crate::maths::random::Random;

    #[test]
    fn it_finds_what_a_scan_finds() {
        let mut random = Random::new(0);
        let mut set = RowSet::default();
        let mut is_member = [false; 70];
        for step in 0..400 {
            let changed = random.below((step / 4 + 1).min(is_member.len()));
            is_member[changed] ^= true;
            set.change(changed, if is_member[changed] { 1 } else { -1 });
            for row in 0..is_member.len() {
                let skipped = random.below(4);
                let after = (row + 1..is_member.len()).filter(|&row| is_member[row]).nth(skipped);
                let before = (0..row).rev().filter(|&row| is_member[row]).nth(skipped);
                assert_eq!(set.near(row, skipped as isize + 1), after);
                assert_eq!(set.near(row, -1 - skipped as isize), before);
            }
        }
    }
}
