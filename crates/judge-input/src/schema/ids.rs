//! How the parts of a schema refer to one another.

/// An index into the variables.
pub type VarId = usize;
/// An index into the axes.
pub type AxisId = usize;

/// The axis with one row, which holds everything outside arrays and repeats.
pub const ROOT: AxisId = 0;
