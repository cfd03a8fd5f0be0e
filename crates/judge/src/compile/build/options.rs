//! The parts of a compile command that a toolchain may lack: a recent standard, and the row's
//! `optional` words.

use std::ffi::OsString;

use judge_base::Result;
use serde::{Deserialize, Serialize};

use crate::compile::error::{Built, CompileError};

/// Newest first. Compilers know a standard by a draft's name before they know its year.
const CPP_STANDARDS: &[&str] =
    &["26", "2c", "23", "2b", "20", "2a", "17", "1z", "14", "1y", "11", "0x"];
const C_STANDARDS: &[&str] = &["2y", "23", "2x", "18", "17", "11", "1x", "99"];
/// Makes GCC and clang stop when they have checked the source.
pub const CHECK_ONLY: &str = "-fsyntax-only";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// The word that takes the place of every `-std=` in the command.
    pub standard: Option<String>,
    pub with_optional: bool,
}

fn is_standard(word: &OsString) -> bool {
    word.as_encoded_bytes().starts_with(b"-std=")
}

/// Sanitizers do not work in a static program, even where one links.
pub fn asks_for_sanitizer(argv: &[OsString]) -> bool {
    argv.iter().any(|word| word.as_encoded_bytes().starts_with(b"-fsanitize="))
}

impl Options {
    /// All that the command asks for. Of several standards the last counts, and the others are
    /// left out, because a compiler refuses any that it does not know.
    pub fn asked_by(argv: &[OsString], has_optional: bool) -> Self {
        let standard = argv.iter().rfind(|word| is_standard(word));
        Self {
            standard: standard.map(|word| word.to_string_lossy().into_owned()),
            with_optional: has_optional && !asks_for_sanitizer(argv),
        }
    }

    pub fn without_optional(&self) -> Self {
        Self { with_optional: false, ..self.clone() }
    }

    pub fn set_standard(&self, argv: &mut Vec<OsString>) {
        if let Some(standard) = &self.standard
            && let Some(first) = argv.iter().position(is_standard)
        {
            argv.retain(|word| !is_standard(word));
            argv.insert(first, standard.into());
        }
    }

    /// This standard and those before it, in the same dialect.
    fn standards_down(&self) -> Vec<String> {
        let Some(standard) = &self.standard else { return Vec::new() };
        let ladder = if standard.contains("++") { CPP_STANDARDS } else { C_STANDARDS };
        let Some(at) = ladder.iter().position(|year| standard.ends_with(year)) else {
            return Vec::new();
        };
        let dialect = &standard[..standard.len() - ladder[at].len()];
        ladder[at..].iter().map(|year| format!("{dialect}{year}")).collect()
    }

    /// The most of these options with which a trivial program builds, and the failure if it builds
    /// with none. `build_trivial` is also given words to add.
    pub fn accepted(
        &self,
        build_trivial: impl Fn(&Self, &[&str]) -> Result<Built<()>>,
    ) -> Result<(Self, Option<CompileError>)> {
        let mut options = self.clone();
        let mut built = build_trivial(&options, &[])?;
        if built.is_ok() {
            return Ok((options, None));
        }
        for standard in self.standards_down() {
            let older = Self { standard: Some(standard), with_optional: false };
            if build_trivial(&older, &[CHECK_ONLY])?.is_ok() {
                options.standard = older.standard;
                break;
            }
        }
        if options != *self {
            built = build_trivial(&options, &[])?;
        }
        if built.is_err() && options.with_optional {
            options = options.without_optional();
            built = build_trivial(&options, &[])?;
        }
        Ok((options, built.err()))
    }
}
