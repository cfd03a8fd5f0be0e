//! Searching for an input that breaks a solution, and shrinking it.
