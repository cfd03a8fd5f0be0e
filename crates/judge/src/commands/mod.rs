//! The workflow of each command. None imports another.

pub mod authoring;
pub mod bundle;
pub mod debug;
pub mod doctor;
pub mod export;
pub mod grade;
pub mod harden;
pub mod run;
pub mod scale;
pub mod stress;
pub mod verify;
pub mod watch;
