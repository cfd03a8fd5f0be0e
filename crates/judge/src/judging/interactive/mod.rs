//! A solution that talks to an interactor.

pub mod conversation;
pub mod transcript;
pub mod verdict;
