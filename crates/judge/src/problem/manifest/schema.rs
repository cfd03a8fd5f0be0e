//! The keys of problem.toml, as they are written.

use std::collections::BTreeMap;

use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use crate::config::{Size, Time, Tolerance};
use crate::model::Mode;
use crate::problem::definition::Protocol;

pub type Text = Spanned<String>;

fn any_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(written: D) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(written)?.trim().to_lowercase().into_deserializer())
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    pub name: Option<String>,
    pub source: Option<String>,
    pub time_limit: Option<Time>,
    pub memory_limit: Option<Size>,
    pub output_limit: Option<Size>,
    pub solution: Option<Text>,
    pub brute: Option<Text>,
    pub files: Files,
    pub check: Check,
    pub input: Input,
    pub function: Option<Function>,
    pub generate: Vec<Spanned<Generate>>,
    pub expect: BTreeMap<Text, Spanned<Verdicts>>,
    pub subtask: Vec<Spanned<Subtask>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Files {
    pub input: Option<Text>,
    pub output: Option<Text>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Check {
    #[serde(deserialize_with = "any_case")]
    pub mode: Mode,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
    pub checker: Option<Text>,
    pub needs_answer: Option<Spanned<bool>>,
    pub interactor: Option<Text>,
    #[serde(deserialize_with = "any_case")]
    pub protocol: Protocol,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Input {
    pub format: Option<Text>,
    pub constraints: Vec<Text>,
    pub guessed: Vec<String>,
    pub unread: Vec<String>,
    pub validator: Option<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Function {
    pub call: Text,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Generate {
    pub name: Option<Text>,
    pub run: Option<Text>,
    pub r#where: Option<Vec<Text>>,
    pub count: Option<Spanned<u32>>,
    pub varied_answers: Option<Spanned<bool>>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a verdict such as \"TLE\", or a list such as [\"WA\", \"RE\"]; a file name with a dot needs quotes"
)]
pub enum Verdicts {
    One(String),
    Any(Vec<String>),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Subtask {
    pub name: Option<String>,
    pub points: f64,
    pub tests: Option<Vec<Text>>,
    pub constraints: Vec<Text>,
}
