//! running.
