//! The form of an answer, from the section about the output.
//!
//! `rewording` makes that section one about an input whose first line has the case's own numbers, and
//! `reading` reads it as any other. A solution is blamed by the result, so what `doubts` finds is left out.

mod doubts;
mod reading;
mod rewording;

pub use reading::{Output, output};
