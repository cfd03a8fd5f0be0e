//! Results and events of `judge doctor`, `new`, `listen`, `bundle` and `run --watch`.

use judge_base::Message;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Doctor {
    pub version: String,
    pub languages: Vec<LanguageStatus>,
    pub sandbox: SandboxStatus,
    pub cache: CacheStatus,
    /// The judge.toml files in force, the weakest first.
    pub config_files: Vec<String>,
    pub cores: usize,
    /// How many tests run at once under the default limits.
    pub jobs: usize,
    pub timing: Timing,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LanguageStatus {
    pub id: String,
    pub found: bool,
    pub version: String,
    pub path: Option<String>,
    /// What is missing and how to install it, or why it does not work.
    pub message: Message,
    /// Whether an empty program was built, and ran in the sandbox. None if none was tried.
    pub works: Option<bool>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SandboxStatus {
    pub files: bool,
    pub network: bool,
    pub signals: bool,
    /// None where the system sets no ceiling.
    pub largest_stack_kib: Option<u64>,
    /// Why a trivial program could not be run in it.
    pub fault: Option<Message>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CacheStatus {
    pub path: String,
    pub bytes: u64,
    pub limit_bytes: u64,
}

/// The CPU time of one fixed piece of work, done several times.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Timing {
    pub samples: usize,
    pub median_ms: f64,
    /// The range of the samples without the two extremes, as a share of the median.
    pub spread_percent: f64,
    /// The share of the wall time in which the work waited for a core.
    pub waiting_percent: f64,
}

/// A problem folder that `new` or `listen` has written.
pub struct Started {
    /// What happened, and to which folder.
    pub headline: String,
    /// Paths, each with what it is for.
    pub files: Vec<(String, String)>,
    /// Commands to try, each with what it does.
    pub next: Vec<(String, String)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Bundle {
    /// It is lossless, and so may stand for bytes that are not UTF-8.
    pub text: String,
    /// The file that `--out` had it written to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// On how many tests it did the same as its sources.
    pub tests: usize,
    /// What went into it, the main source first.
    pub files: Vec<String>,
    /// The published crates that it needs.
    pub crates: Vec<String>,
}

pub enum HousekeepingEvent {
    Bundled(Bundle),
    /// The solution or its bundle does not build.
    NotBundled(Message),
    Examined(Box<Doctor>),
    Started(Started),
    /// A watch begins again because these files changed. What an unfinished round said is dropped.
    Changed(Vec<String>),
    /// A watch has finished a round.
    Watching {
        takes_keys: bool,
    },
}
