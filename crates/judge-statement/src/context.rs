//! All that is known when constraints are read: the words, a layout, and the samples' values.

use crate::observed::Observed;
use crate::outline::Outline;
use crate::wording::Wording;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub wording: &'a Wording,
    pub outline: &'a Outline,
    pub observed: &'a Observed,
}
