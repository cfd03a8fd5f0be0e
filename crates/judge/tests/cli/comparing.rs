//! comparing.
