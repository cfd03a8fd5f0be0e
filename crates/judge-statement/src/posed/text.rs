//! Matching the words of a page.

use std::cell::RefCell;
use std::collections::HashMap;

use regex_lite::{Captures, Regex};

/// It is compiled once. One that holds a page's own words and is too large matches nothing.
pub fn regex(pattern: &str) -> Option<Regex> {
    thread_local!(static KNOWN: RefCell<HashMap<String, Option<Regex>>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        known.entry(pattern.into()).or_insert_with(|| Regex::new(pattern).ok()).clone()
    })
}

pub fn has(pattern: &str, text: &str) -> bool {
    regex(pattern).is_some_and(|regex| regex.is_match(text))
}

pub fn found<'a>(pattern: &str, text: &'a str) -> Option<Captures<'a>> {
    regex(pattern)?.captures(text)
}

pub fn all<'a>(pattern: &str, text: &'a str) -> Vec<Captures<'a>> {
    regex(pattern).map(|regex| regex.captures_iter(text).collect()).unwrap_or_default()
}

pub fn replaced(pattern: &str, text: &str, with: impl regex_lite::Replacer) -> String {
    regex(pattern).map_or(text.to_owned(), |regex| regex.replace_all(text, with).into_owned())
}

pub fn sentences(line: &str) -> impl Iterator<Item = &str> {
    line.split_inclusive(". ").map(str::trim).filter(|sentence| !sentence.is_empty())
}
