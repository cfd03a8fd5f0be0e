//! A solution that talks to an interactor.

pub mod conversation;
pub mod relay;
pub mod verdict;
