//! Union and find.

/// Disjoint sets of the numbers below a size.
pub struct Components(Vec<usize>);

impl Components {
    pub fn new(size: usize) -> Self {
        Components((0..size).collect())
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Puts the set of `from` into that of `into`. False if they were one already.
    pub fn join(&mut self, from: usize, into: usize) -> bool {
        let from = self.root(from);
        let into = self.root(into);
        self.0[from] = into;
        from != into
    }
}
