//! Dividing a search's time among several ways to use it.
//!
//! Each way has a clock of its own, which runs on by what it spends over its weight. The next turn
//! goes to the way that would finish first by its clock. So cheap ways get many turns and costly
//! ones few, and none can take the time of another.

use std::time::Duration;

/// A turn is long if it takes this many times as long as those of the quickest way.
const LONG: f64 = 30.0;
/// Where long turns are rationed, they may take this long, and this much for each second of the others.
const FIRST_LONG_SECONDS: f64 = 1.0;
const LONG_PER_QUICK: f64 = 0.7;
const WORTH_OF_NOTHING: f64 = 0.5;
/// How much of a running average the latest turn makes up, once there have been that many.
const MEMORY: f64 = 50.0;
/// About what a run costs that has nothing to read, and what each byte adds.
const RUN: Duration = Duration::from_millis(1);
const BYTE: Duration = Duration::from_nanos(100);

/// What an input of this length is reckoned to cost, where the clock must not be asked.
pub fn reckoned_cost(bytes: usize) -> Duration {
    RUN + BYTE * bytes.try_into().unwrap_or(u32::MAX)
}

struct Account<T> {
    way: T,
    weight: f64,
    clock: f64,
    turns: f64,
    /// Those of its turns that ran something, and how many in a row have not.
    runs: f64,
    barren: f64,
    /// Running averages: the seconds that a run takes, and how much a turn is worth.
    cost: f64,
    worth: f64,
}

/// One use of a way, which is paid for in advance and settled afterwards.
#[derive(Clone, Copy)]
pub struct Turn<T> {
    pub way: T,
    account: usize,
    paid: f64,
    is_long: bool,
}

pub struct Shares<T> {
    accounts: Vec<Account<T>>,
    /// How many long turns may be open at once. They are paid for when they end, and until then
    /// would take every worker.
    most_long_turns: usize,
    open_long_turns: usize,
    /// The seconds that long turns may still take. One first turn of each costly way could use up a
    /// whole search, since its cost is only a guess.
    long_allowance: f64,
}

impl<T: Copy> Shares<T> {
    /// Each way comes with its weight, and with a guess at what a turn costs.
    pub fn new(ways: impl IntoIterator<Item = (T, f64, Duration)>) -> Self {
        let account = |(way, weight, cost): (T, f64, Duration)| Account {
            way,
            weight,
            clock: 0.0,
            turns: 0.0,
            runs: 0.0,
            barren: 0.0,
            cost: cost.as_secs_f64(),
            worth: 1.0,
        };
        let accounts = ways.into_iter().map(account).collect();
        Self {
            accounts,
            most_long_turns: usize::MAX,
            open_long_turns: 0,
            long_allowance: f64::INFINITY,
        }
    }

    /// Keeps workers and time for the quick ways.
    pub fn ration_long_turns(&mut self, most_at_once: usize) {
        (self.most_long_turns, self.long_allowance) = (most_at_once, FIRST_LONG_SECONDS);
    }

    /// A way that is not ready saves nothing up for later.
    pub fn next(&mut self, is_ready: impl Fn(T) -> bool) -> Option<Turn<T>> {
        let tried = self.accounts.iter().filter(|account| account.runs > 0.0);
        let quickest = tried.map(|account| account.cost).min_by(f64::total_cmp);
        let is_long = |account: &Account<T>| {
            quickest.is_some_and(|quickest| account.runs == 0.0 || account.cost > quickest * LONG)
        };
        // Only quick turns add to the allowance, so it binds only while one can be had.
        let is_quick = |account: &Account<T>| is_ready(account.way) && !is_long(account);
        let has_time = self.long_allowance > 0.0 || !self.accounts.iter().any(is_quick);
        let has_room = self.open_long_turns < self.most_long_turns && has_time;
        let finish = |at: &usize| {
            let account = &self.accounts[*at];
            account.clock + account.price(account.cost)
        };
        let ready = (0..self.accounts.len()).filter(|&at| {
            let account = &self.accounts[at];
            is_ready(account.way) && (has_room || !is_long(account))
        });
        let chosen = ready.min_by(|a, b| finish(a).total_cmp(&finish(b)))?;
        let now = self.accounts[chosen].clock;
        for idle in self.accounts.iter_mut().filter(|account| !is_ready(account.way)) {
            idle.clock = idle.clock.max(now);
        }
        let account = &mut self.accounts[chosen];
        let is_long = is_long(account);
        self.open_long_turns += usize::from(is_long);
        let paid = account.price(account.cost);
        account.clock += paid;
        Some(Turn { way: account.way, account: chosen, paid, is_long })
    }

    /// For when the turns that are open will never be settled.
    pub fn forget_open_turns(&mut self) {
        self.open_long_turns = 0;
    }

    /// A way's weight is multiplied by the average `worth` of its turns.
    pub fn settle(&mut self, turn: Turn<T>, cost: Duration, worth: f64) {
        let account = self.close(turn, cost.as_secs_f64(), worth);
        account.barren = 0.0;
        account.runs += 1.0;
        account.cost += (cost.as_secs_f64() - account.cost) / account.runs.min(MEMORY);
    }

    /// For a turn that ran nothing. Each in a row is dearer, so that a way with nothing new to give
    /// does not spend its share on drawing repeats.
    pub fn pass_over(&mut self, turn: Turn<T>, cost: Duration) {
        let surcharge = 1.0 + self.accounts[turn.account].barren / 4.0;
        self.close(turn, cost.as_secs_f64() * surcharge, WORTH_OF_NOTHING).barren += 1.0;
    }

    fn close(&mut self, turn: Turn<T>, seconds: f64, worth: f64) -> &mut Account<T> {
        self.open_long_turns -= usize::from(turn.is_long);
        self.long_allowance += seconds * if turn.is_long { -1.0 } else { LONG_PER_QUICK };
        let account = &mut self.accounts[turn.account];
        account.clock += account.price(seconds) - turn.paid;
        account.turns += 1.0;
        account.worth += (worth - account.worth) / (account.turns + 4.0).min(MEMORY);
        account
    }
}

impl<T> Account<T> {
    fn price(&self, seconds: f64) -> f64 {
        seconds / (self.weight * self.worth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    /// Each way has had a turn. "repeats" ran nothing in its own.
    fn tried() -> Shares<&'static str> {
        let mut shares = Shares::new(["quick", "slow", "repeats"].map(|way| (way, 1.0, MS)));
        for (way, cost) in [("quick", MS * 5), ("slow", MS * 1000)] {
            let turn = shares.next(|share| share == way).unwrap();
            shares.settle(turn, cost, 1.0);
        }
        let turn = shares.next(|share| share == "repeats").unwrap();
        shares.pass_over(turn, MS / 50);
        shares
    }

    #[test]
    fn long_turns_leave_workers_for_the_quick_ones() {
        let mut shares = tried();
        shares.ration_long_turns(1);
        let open = shares.next(|way| way == "slow").unwrap();
        assert!(shares.next(|way| way == "slow").is_none());
        assert!(shares.next(|way| way == "quick").is_some());
        shares.settle(open, MS * 1000, 1.0);
        assert!(shares.next(|way| way == "slow").is_some());
    }

    #[test]
    fn after_a_very_long_turn_the_quick_ones_get_their_time() {
        let mut shares = tried();
        shares.ration_long_turns(1);
        let long = shares.next(|way| way == "slow").unwrap();
        shares.settle(long, MS * 3000, 1.0);
        let mut quick_ms = 0;
        // By its weight alone, the slow way would be next at once.
        shares.accounts[1].clock = -1e9;
        while let Some(turn) = shares.next(|way| way != "repeats").filter(|turn| !turn.is_long) {
            shares.settle(turn, MS * 5, 1.0);
            quick_ms += 5;
        }
        assert!((2000..4000).contains(&quick_ms), "{quick_ms}");
    }

    #[test]
    fn a_way_that_only_repeats_soon_lets_a_slow_one_go_again() {
        let mut shares = tried();
        let mut repeats = 0;
        while let Some(turn) = shares.next(|way| way != "quick").filter(|turn| turn.way != "slow") {
            shares.pass_over(turn, MS / 50);
            repeats += 1;
        }
        assert!((1..1000).contains(&repeats), "{repeats}");
    }
}
