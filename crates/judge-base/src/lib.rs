//! What every part of the judge shares: errors, messages, units, limits, and safe work on files.

mod cancel;
pub mod command_line;
mod error;
pub mod files;
mod limits;
mod lock;
mod message;
pub mod reads;
pub mod text;
pub mod units;
mod usage;

pub use cancel::Cancel;
pub use error::{Error, ErrorKind, Exit, IoContext, Result};
pub use limits::Limits;
pub use lock::locked;
pub use message::Message;
pub use usage::Usage;
