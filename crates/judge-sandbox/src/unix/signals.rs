//! The signals that interrupt the judge.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use judge_base::{Cancel, Exit};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::ulimits;

/// `timeout` and other supervisors send their signal twice at once, which is still one request.
const SAME_REQUEST: Duration = Duration::from_millis(300);

/// Ctrl-C or SIGTERM cancels. A later one exits at once, and leaves the helpers to clean up.
/// So does the approach of `ulimit -t`.
pub fn cancel_on_interrupt(cancel: &Cancel) -> io::Result<()> {
    static FIRST_MS: AtomicU64 = AtomicU64::new(u64::MAX);
    let started = Instant::now();
    for signal in [SIGINT, SIGTERM] {
        let cancel = cancel.clone();
        let handler = move || {
            cancel.cancel();
            let now = started.elapsed().as_millis() as u64;
            let first = FIRST_MS.fetch_min(now, Ordering::SeqCst);
            if Duration::from_millis(now.saturating_sub(first)) > SAME_REQUEST {
                signal_hook::low_level::exit(Exit::Interrupted.code().into());
            }
        };
        // SAFETY: the handler only reads the clock, uses atomics and calls `_exit`, all of which
        // are safe in a signal handler.
        unsafe { signal_hook::low_level::register(signal, handler) }?;
    }
    ulimits::cancel_before_cpu_limit(cancel)
}
