//! stress.
