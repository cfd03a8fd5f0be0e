//! The largest sizes that a search has run, and those whose output it has checked.

use std::sync::Mutex;

use judge_base::locked;
use judge_input::{Description, SizeLimit};

use crate::model::stress::Reached;
use crate::search::tokens::token_count;

pub struct Reach<'a> {
    /// What the problem allows, whatever the search is narrowed to.
    description: Option<&'a Description>,
    sizes: Vec<SizeLimit>,
    record: Mutex<Record>,
}

struct Record {
    /// In the order of `sizes`.
    reached: Vec<Reached>,
    most_tokens: usize,
}

impl<'a> Reach<'a> {
    pub fn new(description: Option<&'a Description>) -> Self {
        let sizes = description.map(Description::size_limits).unwrap_or_default();
        let unreached = |size: &SizeLimit| Reached {
            name: size.name.clone(),
            limit: size.limit,
            ..Reached::default()
        };
        let record = Record { reached: sizes.iter().map(unreached).collect(), most_tokens: 0 };
        Self { description, sizes, record: Mutex::new(record) }
    }

    /// An input is read only while it could still raise a figure.
    pub fn add(&self, input: &[u8], is_compared: bool) {
        let Some(description) = self.description else {
            let tokens = token_count(input);
            let mut record = locked(&self.record);
            record.most_tokens = record.most_tokens.max(tokens);
            return;
        };
        let is_settled = |size: &Reached| {
            (if is_compared { size.compared } else { size.largest }) >= Some(size.limit)
        };
        if locked(&self.record).reached.iter().all(is_settled) {
            return;
        }
        let values = description.largest_values(&self.sizes, input);
        for (size, value) in locked(&self.record).reached.iter_mut().zip(values) {
            size.largest = size.largest.max(value);
            size.compared = size.compared.max(value.filter(|_| is_compared));
        }
    }

    /// `size` may be one of a narrower description.
    pub fn has_run(&self, size: &SizeLimit) -> bool {
        let record = locked(&self.record);
        record.reached.iter().any(|run| run.name == size.name && run.largest >= Some(size.limit))
    }

    pub fn sizes(&self) -> Vec<Reached> {
        locked(&self.record).reached.clone()
    }

    /// Those of the longest input, where no description names sizes.
    pub fn most_tokens(&self) -> Option<usize> {
        self.description.is_none().then(|| locked(&self.record).most_tokens)
    }
}
