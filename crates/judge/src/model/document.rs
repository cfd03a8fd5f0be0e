//! The document that `--json` prints and every other report is made from.
//! Fields may be added, never renamed.

use judge_base::{Error, Message};
use serde::{Deserialize, Serialize};

use super::event::Event;
use super::finding::Finding;
use super::grade::Grade;
use super::harden::{Harden, HardenEvent};
use super::housekeeping::{Bundle, Doctor, HousekeepingEvent};
use super::infer::Infer;
use super::results::{ProblemSummary, Run};
use super::scale::{Scale, ScaleEvent};
use super::stress::{Stress, StressEvent};
use super::verify::{Verification, VerifyEvent};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub schema: u32,
    pub ok: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exit_code: Option<u8>,
    #[serde(default)]
    pub runs: Vec<Run>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub infer: Option<Infer>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stress: Option<Stress>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scale: Option<Scale>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub harden: Option<Harden>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grade: Option<Grade>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verify: Option<Verification>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doctor: Option<Doctor>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub debug: Option<super::debug::Debugging>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bundle: Option<Bundle>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<ProblemSummary>,
    #[serde(default)]
    pub findings: Vec<Finding>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Message>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<Error>,
}

impl Report {
    /// Whether anything was judged or checked.
    pub fn has_results(&self) -> bool {
        !self.runs.is_empty()
            || self.stress.is_some()
            || self.scale.is_some()
            || self.harden.is_some()
            || self.verify.is_some()
            || self.grade.as_ref().is_some_and(|grade| grade.runs().next().is_some())
    }

    pub const SCHEMA: u32 = 1;

    /// Adds what the event tells.
    pub fn record(&mut self, event: Event) {
        match event {
            Event::Note(text) => self.notes.push(text),
            Event::Warning(message) => self.warnings.push(message),
            Event::RunFinished(run) | Event::Tried(run) => self.runs.push(run),
            Event::Debugging(debug) => self.debug = Some(debug),
            Event::Class(runs) => self.runs.extend(runs),
            Event::Finding(finding) => self.findings.push(finding),
            Event::Problems(problems) => self.problems.extend(problems),
            Event::Stress(StressEvent::Finished(stress)) => self.stress = Some(*stress),
            Event::Scale(ScaleEvent::Finished(scale)) => self.scale = Some(*scale),
            Event::Harden(HardenEvent::Finished(harden)) => self.harden = Some(*harden),
            Event::Graded(grade) => self.grade = Some(*grade),
            Event::Infer(infer) => self.infer = Some(*infer),
            Event::Verify(event) => self.record_verification(event),
            Event::Housekeeping(HousekeepingEvent::Examined(doctor)) => self.doctor = Some(*doctor),
            Event::Housekeeping(HousekeepingEvent::Bundled(bundle)) => self.bundle = Some(bundle),
            Event::Housekeeping(HousekeepingEvent::NotBundled(why)) => self.warnings.push(why),
            Event::Housekeeping(HousekeepingEvent::Started(new)) => self.notes.push(new.headline),
            Event::Housekeeping(HousekeepingEvent::Changed(_)) => *self = Self::default(),
            Event::Status(_)
            | Event::Prompt(_)
            | Event::Progress { .. }
            | Event::RunStarted { .. }
            | Event::TestFinished(_)
            | Event::Stress(StressEvent::Started { .. })
            | Event::Scale(ScaleEvent::Started(_))
            | Event::Harden(HardenEvent::Started(_))
            | Event::Housekeeping(HousekeepingEvent::Watching { .. }) => {}
        }
    }

    fn record_verification(&mut self, event: VerifyEvent) {
        let verification = self.verify.get_or_insert_default();
        match event {
            VerifyEvent::Started(shards) => verification.shards.extend(shards),
            VerifyEvent::Problem(checked) => {
                verification.problems.push(checked.problem);
                self.runs.extend(checked.runs);
                self.findings.extend(checked.findings);
            }
            VerifyEvent::Finished(totals) => verification.unaffected = totals.unaffected,
        }
    }
}
