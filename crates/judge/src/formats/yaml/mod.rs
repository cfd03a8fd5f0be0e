//! The YAML files of packages.

mod number;
mod tree;
mod value;

pub use value::Yaml;
