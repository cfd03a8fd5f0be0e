//! What inputs and answers are told apart by: their tokens, the sizes of their numbers, and hashes.

use std::hash::{DefaultHasher, Hash, Hasher};

pub fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The binary digits of its absolute value.
pub fn bits(value: i128) -> u32 {
    i128::BITS - value.unsigned_abs().leading_zeros()
}

/// The items of a list in JSON count too.
pub fn tokens_of(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let has_lists = text.starts_with(b"[") || memchr::memmem::find(text, b"\n[").is_some();
    text.split(move |byte| byte.is_ascii_whitespace() || has_lists && b",[]".contains(byte))
        .filter(|token| !token.is_empty())
}

/// A number without its decimals.
pub fn whole_part(token: impl AsRef<[u8]>) -> Option<i128> {
    std::str::from_utf8(token.as_ref()).ok()?.split('.').next()?.parse().ok()
}

pub fn token_count(text: &[u8]) -> usize {
    tokens_of(text).count()
}
