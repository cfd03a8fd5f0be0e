//! Whether and how one program gets quick runs. docs/quick-runs.md has the design.
//!
//! Nothing here makes a search wait: what a server needs is built on a thread of its own, and the
//! program is launched plainly meanwhile, and for good if anything goes wrong.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use judge_base::{Cancel, Result};

use crate::compile::{Builder, Program, ServedProgram};
use crate::judging::Session;

/// A server is prepared after this many plain launches, which took this long together.
const FIRST_LAUNCHES: u32 = 2;
const FIRST_TIME: Duration = Duration::from_millis(10);
/// An easy bug is found before a traced build is begun.
const BEFORE_TRACED_BUILD: Duration = Duration::from_millis(300);
/// Quick runs go on for this many times as long as a plain launch takes, and then one is audited.
const AUDIT_PERIOD: u32 = 25;
/// Quick runs end when those that had to be repeated have cost this much more than the rest saved.
const AFFORDABLE_WASTE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
pub enum Policy {
    Never,
    WhenReady,
    /// Waits for servers, and audits nothing: for testing them.
    Always,
}

pub static POLICY: LazyLock<Policy> =
    LazyLock::new(|| match std::env::var("JUDGE_QUICK_RUNS").as_deref() {
        _ if !judge_sandbox::can_serve() => Policy::Never,
        Ok("never") => Policy::Never,
        Ok("always") => Policy::Always,
        _ => Policy::WhenReady,
    });

pub fn allows_quick_runs() -> bool {
    *POLICY != Policy::Never
}

type Prepare = fn(&Builder, &Program) -> Result<Option<ServedProgram>>;

/// A server that is prepared in the background. Dropping it stops that.
#[derive(Default)]
struct Preparation {
    served: Arc<OnceLock<Option<ServedProgram>>>,
    thread: OnceLock<Option<(Cancel, JoinHandle<()>)>>,
}

impl Preparation {
    /// Begins, unless it has. None until it is done, unless it `waits`, and if it fails.
    fn get(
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

#[derive(Default)]
struct Account {
    launches: u32,
    launch_time: Duration,
    /// About what its start costs.
    quickest_launch: Option<Duration>,
    quick_runs: u32,
    since_audit: Duration,
    wasted: Duration,
    is_distrusted: bool,
    has_lost_traced_build: bool,
}

pub struct QuickProgram {
    ordinary: Preparation,
    traced: Preparation,
    account: Mutex<Account>,
    started: Instant,
}

impl Default for QuickProgram {
    fn default() -> Self {
        Self {
            ordinary: Preparation::default(),
            traced: Preparation::default(),
            account: Mutex::default(),
            started: Instant::now(),
        }
    }
}

impl QuickProgram {
    fn account(&self) -> MutexGuard<'_, Account> {
        self.account.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The server of the ordinary build, if it is to be used now.
    pub fn server(
        &self,
        session: &Session,
        program: &Program,
        waits: bool,
    ) -> Option<&ServedProgram> {
        let account = self.account();
        let is_due = account.launches >= FIRST_LAUNCHES && account.launch_time >= FIRST_TIME;
        if account.is_distrusted || !(is_due || waits) {
            return None;
        }
        drop(account);
        self.ordinary.get(session, program, Builder::served, waits)
    }

    pub fn traced_server(
        &self,
        session: &Session,
        program: &Program,
        waits: bool,
    ) -> Option<&ServedProgram> {
        let is_due = self.started.elapsed() >= BEFORE_TRACED_BUILD;
        if self.account().has_lost_traced_build || !(is_due || waits) {
            return None;
        }
        self.traced.get(session, program, Builder::served_traced, waits)
    }

    pub fn note_launch(&self, took: Duration) {
        let mut account = self.account();
        account.launches = account.launches.saturating_add(1);
        account.launch_time += took;
        account.quickest_launch = Some(account.quickest_launch.map_or(took, |it| it.min(took)));
    }

    /// Tells whether this run is to be audited.
    pub fn note_quick_run(&self, took: Duration) -> bool {
        let mut account = self.account();
        account.quick_runs = account.quick_runs.saturating_add(1);
        account.since_audit += took;
        let period = account.quickest_launch.unwrap_or_default() * AUDIT_PERIOD;
        // A slow run costs as much again to audit.
        let is_due = account.since_audit >= period.max(took * AUDIT_PERIOD);
        if is_due {
            account.since_audit = Duration::ZERO;
        }
        is_due && *POLICY != Policy::Always
    }

    pub fn note_waste(&self, took: Duration) {
        let mut account = self.account();
        account.wasted += took;
        let saved = account.quickest_launch.unwrap_or_default() * account.quick_runs / 2;
        account.is_distrusted |= account.wasted > saved + AFFORDABLE_WASTE;
    }

    pub fn quick_runs(&self) -> u32 {
        self.account().quick_runs
    }

    pub fn is_distrusted(&self) -> bool {
        self.account().is_distrusted
    }

    pub fn distrust(&self) {
        self.account().is_distrusted = true;
    }

    pub fn lose_traced_build(&self) {
        self.account().has_lost_traced_build = true;
    }
}
