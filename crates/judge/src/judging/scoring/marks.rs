//! What the number that a checker gave for one test comes to.

use judge_base::units::trimmed;

use crate::model::TestScore::{Multiplier, Points};
use crate::model::{TestResult, Verdict};
use crate::problem::Policy;
use crate::problem::scoring::{Awards, Marks, Worth};

/// A share that is this close to 1 is 1: checkers compute with floating point.
const SHARE_SLACK: f64 = 1e-9;

/// Holds the number against the problem's rules, which may change the verdict.
pub fn settle(policy: &Policy, worth: Worth, result: &mut TestResult) {
    let may_earn = result.verdict == Verdict::Ac
        || result.verdict == Verdict::Wa && policy.marks == Marks::ByWorth;
    let fault = match policy.marks {
        _ if !may_earn => {
            result.score = None;
            None
        }
        Marks::Share { full } => as_share(full, policy.takes_manifest, result),
        Marks::Raw => as_raw(result),
        Marks::ByWorth => by_worth(worth, result),
    };
    if let Some(fault) = fault {
        result.verdict = Verdict::Je;
        result.score = None;
        result.message = format!("the checker {fault}");
    }
}

/// Each of these gives what the checker did wrong, if anything.
fn as_share(full: Option<f64>, takes_manifest: bool, result: &mut TestResult) -> Option<String> {
    let most = full.unwrap_or(1.0);
    let share = match result.score? {
        Points(points) => points / most,
        Multiplier(share) => share,
    };
    if !(0.0..=1.0 + SHARE_SLACK).contains(&share) {
        let given = match result.score? {
            Points(points) => format!("the score {points}, where 0 to {most} is allowed"),
            Multiplier(_) => format!("{}% of the test's worth", trimmed(100.0 * share, 2)),
        };
        let step = if takes_manifest && share > 1.0 {
            "\nunder [check], set full_score to its number for full marks, or objective = \"max\" or \"min\" for raw scores"
        } else {
            ""
        };
        return Some(format!("gave {given}{step}"));
    }
    let is_full = share >= 1.0 - SHARE_SLACK;
    result.score = Some(Multiplier(if is_full { 1.0 } else { share }));
    if !is_full {
        result.verdict = Verdict::Wa;
    }
    if result.is_partial() {
        let earned = format!("earns {}%", trimmed(100.0 * share, 2));
        let said = &result.message;
        result.message = if said.is_empty() { earned } else { format!("{earned}: {said}") };
    }
    None
}

fn as_raw(result: &TestResult) -> Option<String> {
    match result.score {
        Some(Points(points)) if points >= 0.0 => None,
        Some(Points(points)) => Some(format!("gave {points}, but a raw score cannot be negative")),
        _ => Some("accepted the output, but gave none of the score that `objective` needs".into()),
    }
}

fn by_worth(worth: Worth, result: &mut TestResult) -> Option<String> {
    match (worth.awards, result.score) {
        (Awards::Ignored, _) => result.score = None,
        (Awards::Percent, Some(Points(percent))) => {
            result.score = Some(Multiplier(percent / 100.0))
        }
        _ => {}
    }
    let accepted = result.verdict == Verdict::Ac;
    Some(match (worth.awards, result.score) {
        (Awards::Forbidden, Some(_)) => "gave a score in a group that is all or nothing".into(),
        (Awards::Bounded, Some(_)) if !accepted => "gave a score to an output it rejected".into(),
        (Awards::Required, None | Some(Multiplier(_))) if accepted => {
            "accepted the output, but wrote no score.txt".into()
        }
        (_, Some(Multiplier(share))) if !(0.0..=1.0).contains(&share) => {
            format!("gave {share} times the test's worth, where 0 to 1 is allowed")
        }
        (Awards::Bounded, Some(Points(points)))
            if !(0.0..=worth.accepted + 1e-9).contains(&points) =>
        {
            format!("gave {points} points to a test that is worth {}", trimmed(worth.accepted, 6))
        }
        // A rejected output has earned no share.
        (_, Some(Multiplier(_))) if !accepted => {
            result.score = Some(Multiplier(0.0));
            return None;
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_award_outside_the_rules_is_a_judge_error() {
        use Verdict::{Ac, Je, Wa};
        for (awards, verdict, score, audited, kept) in [
            (Awards::Ignored, Ac, Some(Points(3.0)), Ac, None),
            (Awards::Forbidden, Ac, Some(Points(3.0)), Je, None),
            (Awards::Bounded, Ac, Some(Points(10.0)), Ac, Some(Points(10.0))),
            (Awards::Bounded, Ac, Some(Points(11.0)), Je, None),
            (Awards::Bounded, Wa, Some(Points(1.0)), Je, None),
            (Awards::Required, Ac, None, Je, None),
            (Awards::Required, Wa, None, Wa, None),
            (Awards::Optional, Ac, Some(Multiplier(1.5)), Je, None),
            (Awards::Percent, Ac, Some(Points(25.0)), Ac, Some(Multiplier(0.25))),
        ] {
            let mut result = TestResult { verdict, score, ..TestResult::default() };
            let policy = Policy { marks: Marks::ByWorth, ..Policy::default() };
            settle(&policy, Worth { accepted: 10.0, rejected: 0.0, awards }, &mut result);
            assert_eq!((result.verdict, result.score), (audited, kept), "{awards:?} {score:?}");
        }
    }
}
