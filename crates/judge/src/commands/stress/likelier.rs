//! A short search for a failure that is more like the samples than the one found, where `[input]` has doubts.
//!
//! Two right programs may differ on any illegal input, so such failures are the easiest to find. A real
//! fault mostly shows on inputs that keep the samples' weak properties too.

use std::time::Duration;

use judge_base::Result;
use judge_input::Description;
use judge_statement::Properties;

use super::options::Options;
use super::searching::{Searched, Searching};
use super::setting::Setting;
use super::stages::Stage;
use crate::model::Verdict;
use crate::model::infer::FORMAT;
use crate::search::{AnyFailure, Doubtful, Size, Trial};

/// So many properties get a search of their own. It has a time, or under `--runs` a number of inputs.
const MOST_SEARCHES: usize = 8;
const TIME: Duration = Duration::from_millis(200);
const RUNS: u64 = 100;

pub struct Likelier {
    /// None if the given failure is as good as any.
    pub trial: Option<Trial>,
    /// The description with the properties that the better of the two keeps.
    pub inside: Description,
}

/// A property is given up only if no failure keeps it together with those before it.
pub fn failure(
    setting: Setting,
    objective: &AnyFailure,
    properties: &Properties,
    found: &Trial,
) -> Result<Likelier> {
    let mut best = Likelier { trial: None, inside: properties.kept_by(&found.input.bytes) };
    let (options, doubts) = (setting.options, &setting.host.problem().doubts);
    let may_lack_promise =
        !doubts.unread.is_empty() || doubts.guessed.iter().any(|guess| guess == FORMAT);
    // An input that is shown as a question should be as short as can be.
    if !may_lack_promise || !objective.suspicions(found)?.is_empty() {
        return Ok(best);
    }
    let may_search = options.input.is_none()
        && options.size != Size::Large
        && found.result.verdict != Verdict::Tle;
    let mut searches_left = if may_search { MOST_SEARCHES } else { 0 };
    for property in properties.weak() {
        if property.is_kept_by(&best.trial.as_ref().unwrap_or(found).input.bytes) {
            best.inside = property.added_to(&best.inside).unwrap_or(best.inside);
        } else if searches_left > 0
            && let Some(inside) = property.added_to(&best.inside)
        {
            searches_left -= 1;
            if let Some(trial) = search(setting, objective, &inside)? {
                best = Likelier { trial: Some(trial), inside };
            }
        }
    }
    Ok(best)
}

fn search(setting: Setting, objective: &AnyFailure, inside: &Description) -> Result<Option<Trial>> {
    let options = &Options { runs: setting.options.runs.map(|_| RUNS), ..setting.options.clone() };
    let searching = Searching {
        setting: Setting { options, ..setting },
        any_failure: &AnyFailure { doubtful: &Doubtful::default(), ..*objective },
        wants_limits: false,
        wants_only_timeout: false,
    };
    let stage = Stage { description: Some(inside), size: Size::Small, ..setting.stages[0].clone() };
    let time = options.runs.is_none().then_some(TIME);
    let found = searching.run(&[stage], time, &mut Searched::new(None))?;
    let is_alike = |trial: &Trial| !matches!(trial.result.verdict, Verdict::Tle | Verdict::Je);
    Ok(found.map(|(trial, _)| trial).filter(is_alike))
}
