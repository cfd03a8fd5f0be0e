//! The source of `stress`: random inputs, aimed ones, and changes to those that showed something new.
//!
//! Each way of making inputs is an `arm`, and `shares` divides the time among them. `planner` turns the
//! chosen arm into an `order`, which a worker carries out. What the programs then print (`reading`)
//! and reach goes into the `pool`, and two inputs with different answers give a `border` to close in on.
//!
//! With a deadline, each result counts at once and costs are measured. With `--runs`, nothing may depend
//! on timing: inputs are planned a round at a time, results count between rounds and in order, and
//! costs are reckoned from sizes.

mod arm;
mod border;
mod order;
mod planner;
mod pool;
mod reading;
mod source;

pub use planner::Terms;
pub use source::Guided;
