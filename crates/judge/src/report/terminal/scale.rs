//! What `scale` shows.

use super::console::Console;
use crate::model::scale::ScaleEvent;

pub fn show(_console: &mut Console, _event: &ScaleEvent) {}
