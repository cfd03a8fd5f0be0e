//! The files that a solution uses instead of stdin and stdout.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Files {
    pub input: Option<String>,
    pub output: Option<String>,
}
