//! `judge harden`: find the wrong variants that the tests let through, and the tests that stop them.

mod baseline;
mod budget;
mod build;
mod building;
mod choice;
mod confirm;
mod facts;
mod features;
mod hunt;
mod ids;
mod pool;
mod save;
mod scope;
mod scout;
mod searches;
mod selection;
mod solutions;
mod summary;
mod variants;
mod workflow;

pub use workflow::{Options, harden};
