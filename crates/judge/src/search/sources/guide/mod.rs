//! The strategy of `stress`: random inputs, aimed ones, and changes to those that showed something new.
//!
//! Each way of making inputs is an `arm`, and `shares` divides the time among them. `planner` turns the
//! chosen arm into an `order`, which a worker carries out. What the programs then print (`reading`)
//! and reach goes into the `pool`, and two inputs with different answers give a `border` to close in on.

mod arm;
mod border;
mod order;
mod planner;
mod pool;
mod reading;
mod strategy;

pub use planner::Terms;
pub use strategy::Guided;
