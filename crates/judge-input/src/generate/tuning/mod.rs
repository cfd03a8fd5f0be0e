//! The weights and odds behind the generator's random choices, as data.
//!
//! Stored `[[generate]]` tests use [`VERSION_1`], which never changes. Searches use [`SEARCH`],
//! which may.

mod search;
mod tables;
mod version1;

pub use search::{BRIEF_SEARCH, SEARCH};
pub use tables::{
    Arrangement, Echo, EdgeOrder, Extra, GraphTuning, Labels, Landmark, Sharing, SizeTuning, Spot,
    Spread, SumTuning, Tree, Tuning, Turn, ValueTuning, Whereabouts,
};
pub use version1::{DRAFT_SHAPES, STORED_TEST_SHAPE, VERSION_1};
