//! What `verify` shows.

use super::console::Console;
use crate::model::verify::VerifyEvent;

pub fn show(_console: &mut Console, _event: &VerifyEvent) {}
