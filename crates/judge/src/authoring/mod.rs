//! Making problems: `new`, `listen` and `export`.

pub mod export;
