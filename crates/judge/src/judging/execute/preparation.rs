//! Building what a server needs on a thread of its own, so that no search has to wait for it.

use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;

use judge_base::{Cancel, Result};

use crate::compile::{Builder, Program, ServedProgram};
use crate::judging::session::Session;

type Prepare = fn(&Builder, &Program) -> Result<Option<ServedProgram>>;

/// A server that is prepared in the background. Dropping it stops that.
#[derive(Default)]
pub struct Preparation {
    served: Arc<OnceLock<Option<ServedProgram>>>,
    thread: OnceLock<Option<(Cancel, JoinHandle<()>)>>,
}

impl Preparation {
    /// Begins, unless it has. None until it is done, unless it `waits`, and if it fails.
    pub fn get(
        &self,
        session: &Session,
        program: &Program,
        prepare: Prepare,
        waits: bool,
    ) -> Option<&ServedProgram> {
        let thread = self.thread.get_or_init(|| {
            let cancel = session.cancel.child();
            let config = session.builder.config.clone();
            let builder = Builder::new(config, session.cache.clone(), cancel.clone());
            let program = program.clone();
            let served = self.served.clone();
            let work = move || _ = served.set(prepare(&builder, &program).unwrap_or_default());
            Some((cancel, std::thread::Builder::new().spawn(work).ok()?))
        });
        if waits && thread.is_some() { self.served.wait() } else { self.served.get()? }.as_ref()
    }
}

impl Drop for Preparation {
    fn drop(&mut self) {
        if let Some((cancel, thread)) = self.thread.take().flatten() {
            cancel.cancel();
            _ = thread.join();
        }
    }
}
