//! A statement in any form as one plain [`Document`].
//!
//! `markdown` and `latex` turn their forms into HTML, which `tree` parses and `html` reads. `text`
//! reads what was copied from a rendered page, after `copied` has mended its formulas. Both give
//! a flat list of headings and blocks, which `sections` sorts by the roles in `headings`.

mod copied;
mod form;
mod headings;
mod html;
mod inline;
mod latex;
mod markdown;
mod parts;
mod read;
mod rendered;
mod sections;
mod text;
mod text_samples;
mod tree;

pub use parts::{Block, Document, Form, Role, Sample, Section};
pub use read::{LARGEST_PAGE, read, shown_lines};
