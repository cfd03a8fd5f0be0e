//! Which files a program is made of.

pub mod fingerprint;
pub mod folder;
pub mod imports;
pub mod java;
pub mod kind;
pub mod mentions;
pub mod modules;
pub mod standard_modules;
pub mod text;
