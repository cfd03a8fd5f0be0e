//! Checks on a problem, and the timing gates.
