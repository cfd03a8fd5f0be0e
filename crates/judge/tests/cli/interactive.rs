//! interactive.
