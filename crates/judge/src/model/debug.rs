//! What `judge debug` starts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// All that an editor's launch configuration needs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Debugging {
    pub test: String,
    /// The executable, or the runtime with the source or the class among its arguments.
    pub program: String,
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
    /// The folder to run it in.
    pub cwd: String,
    pub input: String,
    /// Otherwise the program opens `input` by itself.
    pub reads_stdin: bool,
    pub stack_kib: u64,
}
