//! Locking without a second panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A thread that panics ends the command anyway, so the others go on until then.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
