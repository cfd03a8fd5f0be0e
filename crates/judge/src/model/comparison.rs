//! How an output is compared with an answer, and what a difference looks like.

use serde::{Deserialize, Serialize};

pub const CHECKER_HELP: &str = "to check all of an output, run `judge new PROBLEM --checker`, and fill in its few lines of Python";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// White space only separates tokens.
    #[default]
    Tokens,
    /// White space counts, except blanks at line ends and empty lines at the end.
    Lines,
    /// All white space counts, carriage returns too.
    Exact,
    /// Each line must have the same tokens, as in CMS. Empty lines at the end do not count.
    #[serde(skip)]
    TokensByLine,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    /// ASCII letters only.
    pub ignore_case: bool,
    /// Numbers match when they are within either tolerance.
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
    /// Whether the tolerance also holds between two integer tokens, as in ICPC packages.
    pub tolerate_integers: bool,
    /// Whether both texts are a function's result in JSON, and are compared as values.
    pub is_json: bool,
    /// Whether the items of such a list may come in any order, and those of the lists in it.
    pub any_order: bool,
    pub any_inner_order: bool,
}

/// What all right answers to one case share, where there are several.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// The line that says that there is no answer, besides NO and IMPOSSIBLE. It may be empty.
    pub no_answer: String,
    /// Whether an answer starts with a number that is the best possible.
    pub has_optimum: bool,
}

impl Comparison {
    pub fn set_tolerance(&mut self, tolerance: f64) {
        self.absolute = Some(tolerance);
        self.relative = Some(tolerance);
    }

    pub fn is_tolerant(&self) -> bool {
        self.absolute.is_some() || self.relative.is_some()
    }
}

/// The first difference, placed by line and token of the output, both counted from 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mismatch {
    pub line: u64,
    pub token: u64,
    pub diff: Vec<DiffLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiffLine {
    pub side: Side,
    pub number: u64,
    /// Clipped, and with control characters escaped.
    pub text: String,
    /// The byte range of `text` that holds the first difference.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Both,
    Expected,
    Got,
}
