//! Makes a failing input smaller while it stays valid and keeps failing.
//!
//! Every candidate is an edit of the best input so far, mended by the generator. `reduce` descends
//! greedily, through `sizes` and `values`; `explore` then looks for a shorter failure that no single
//! step leads to.

mod cut;
mod search;
mod shrinker;
mod sizes;
mod values;

pub use shrinker::{Shrinker, Trial};
