//! A description from the samples alone.
//!
//! `search` builds layouts line by line, from the pieces that fit every sample so far, and keeps
//! the cheapest that reads them all to the end. `habits` proposes the guarantees that problems of
//! that layout often give, and the referee does the rest. All of it is a guess.

mod columns;
mod format;
mod guess;
mod habits;
mod layout;
mod search;

pub use guess::guess;
