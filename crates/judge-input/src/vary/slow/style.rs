//! How to make an input of any size.

use super::attack::Attack;
use super::targets::Targets;
use crate::generate::{Cases, FillStyle, Lean, Sizes};
use crate::maths::random::Random;
use crate::schema::ids::ROOT;
use crate::solve::{Fill, Plan, Size};
use crate::vary::sheet::Sheet;

/// An attack that wants one size halved is tried with each of the first so many.
const HALVED_SIZES: usize = 3;
const MOST_ATTACKS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct InputStyle {
    pub(in crate::vary) cases: Cases,
    pub(in crate::vary) fills: Vec<FillStyle>,
    attacks: Vec<Attack>,
    /// It decides what the attacks leave to chance.
    pub(in crate::vary) seed: u64,
}

fn is_single(plan: &Plan, fill: &Fill) -> bool {
    fill.axis == ROOT || plan.schema.axes.iter().skip(1).any(|inner| inner.parent == fill.axis)
}

fn any_fill_style(fill: &Fill, random: &mut Random) -> FillStyle {
    let leans = [
        (8, Lean::Mixed),
        (2, Lean::Uniform),
        (1, Lean::Rising),
        (1, Lean::Falling),
        (2, Lean::High),
        (2, Lean::Low),
    ];
    let parts = [(8, 1), (3, 2), (1, 3), (1, 10), (1, 300), (1, i128::MAX)];
    FillStyle {
        lean: if fill.size.is_some() { Lean::High } else { random.weighted(&leans) },
        sizes: random.weighted(&[(4, Sizes::Largest), (1, Sizes::Large)]),
        parts: random.weighted(&parts),
        seed: random.bits(),
    }
}

impl InputStyle {
    /// One case with every size and single value at its limit, and uniform lists.
    pub(in crate::vary) fn plain(plan: &Plan) -> Self {
        let style = |(seed, fill): (u64, &Fill)| {
            let lean = if is_single(plan, fill) { Lean::High } else { Lean::Uniform };
            FillStyle { lean, sizes: Sizes::Largest, parts: 1, seed }
        };
        Self {
            cases: Cases::Few,
            fills: (0..).zip(plan.fills()).map(style).collect(),
            attacks: Vec::new(),
            seed: 0,
        }
    }

    /// Each attack, and each simple order, in its plainest form.
    pub(in crate::vary) fn usual(plan: &Plan, targets: &Targets) -> Vec<Self> {
        let plain = Self::plain(plan);
        let is_halvable =
            |(_, fill): &(usize, &Fill)| fill.size.is_some_and(|size| size != Size::Cases);
        let sizes: Vec<_> =
            plan.fills().enumerate().filter(is_halvable).take(HALVED_SIZES).collect();
        let mut all = Vec::new();
        for attack in Attack::all_for(targets) {
            let has_queries = matches!(attack, Attack::Phases(_) | Attack::Edges(_))
                && !targets.ranges.is_empty();
            let style = plain.clone().with(attack);
            let style = if has_queries { style.with(Attack::Spans) } else { style };
            for (at, _) in sizes.iter().filter(|_| attack.wants_half() && sizes.len() > 1) {
                let mut halved = style.clone();
                halved.fills[*at].parts = 2;
                all.push(halved);
            }
            all.push(style);
        }
        for lean in [Lean::Rising, Lean::Falling, Lean::High, Lean::Low] {
            let mut style = plain.clone();
            let lists = style.fills.iter_mut().filter(|fill| fill.lean == Lean::Uniform);
            lists.for_each(|fill| fill.lean = lean);
            all.push(style);
        }
        all
    }

    fn with(mut self, attack: Attack) -> Self {
        self.attacks
            .retain(|other| std::mem::discriminant(other) != std::mem::discriminant(&attack));
        self.attacks.truncate(MOST_ATTACKS - 1);
        self.attacks.insert(self.attacks.partition_point(|other| *other < attack), attack);
        self
    }

    /// With one of its choices made anew.
    pub(in crate::vary) fn changed(
        mut self,
        plan: &Plan,
        targets: &Targets,
        random: &mut Random,
    ) -> Self {
        let attacks = Attack::all_for(targets);
        let at = random.below(self.fills.len());
        match (random.below(16), plan.fills().nth(at)) {
            (0..3, _) if !attacks.is_empty() => {
                self.seed = random.bits();
                return self.with(random.pick(&attacks));
            }
            (3, _) if !self.attacks.is_empty() => {
                _ = self.attacks.remove(random.below(self.attacks.len()))
            }
            (_, Some(fill)) if fill.size == Some(Size::Cases) => {
                self.cases = random.pick(&[Cases::Few, Cases::Many, Cases::Any]);
                self.fills[at].seed = random.bits();
            }
            (_, Some(fill)) => self.fills[at] = any_fill_style(fill, random),
            (_, None) => {}
        }
        self
    }

    pub(in crate::vary) fn has_attacks(&self) -> bool {
        !self.attacks.is_empty()
    }

    pub(in crate::vary) fn attack(&self, sheet: &mut Sheet, targets: &Targets) {
        self.attacks.iter().for_each(|attack| attack.apply(sheet, targets));
    }

    /// What is special about it, in words.
    pub fn name(&self) -> &'static str {
        let has = |lean| self.fills.iter().any(|fill| fill.lean == lean);
        match self.attacks.iter().find(|attack| **attack != Attack::Spans).or(self.attacks.first())
        {
            Some(attack) => attack.name(),
            None if has(Lean::Rising) => "rising values",
            None if has(Lean::Falling) => "falling values",
            None if has(Lean::Low) => "the lowest values",
            None if has(Lean::Uniform) => "uniform values",
            None => "the highest values",
        }
    }
}
