//! A finished sketch in the input language.

use judge_input::operators::Comparison;
use judge_input::syntax::{Block, LinePart, Located, Syntax};

use super::naming::Names;
use super::step::{Entry, Positions, Sketch, Slot, Step, Times, entries};
use crate::claims::claim::{Claim, Source};
use crate::claims::trees::{length_of, product};
use crate::layouts::outline::{Outline, Variable};
use crate::wording::{Expr, Name, Wording};

struct Writer<'a> {
    wording: &'a Wording,
    outline: Outline,
    names: Names,
    /// Each label so far, with its name in the description.
    known: Vec<(String, String)>,
    /// Where the forms of the present `one of` start in `known`.
    forms_start: Option<usize>,
    /// The counts of the repeated blocks that are still to come. The next one is last.
    row_counts: Vec<&'a Expr>,
}

impl Sketch {
    /// `None` if a count names something that is not read before it.
    pub fn outline(&self, wording: &Wording) -> Option<Outline> {
        let outline = Outline {
            spans: self.spans.clone(),
            unread: self.unread.clone(),
            is_guessed: self.is_guessed,
            ..Outline::default()
        };
        let names = Names::new(&entries(&self.steps));
        let mut writer = Writer {
            wording,
            outline,
            names,
            known: Vec::new(),
            forms_start: None,
            row_counts: row_counts(&self.steps),
        };
        let blocks = writer.blocks(&self.steps)?;
        writer.outline.blocks = blocks.into_iter().map(|block| block.node).collect();
        Some(writer.outline)
    }
}

/// They are in the reverse of the order in which their blocks begin.
fn row_counts(steps: &[Step]) -> Vec<&Expr> {
    let mut counts = Vec::new();
    for step in steps.iter().rev() {
        if let Step::Repeat(times, body) = step {
            counts.extend(row_counts(body));
            if let Times::Counted(positions) = times {
                counts.push(&positions.last);
            }
        }
    }
    counts
}

impl Writer<'_> {
    fn blocks(&mut self, steps: &[Step]) -> Option<Vec<Located<Block>>> {
        steps.iter().map(|step| self.block(step).map(Located::from)).collect()
    }

    fn block(&mut self, step: &Step) -> Option<Block> {
        Some(match step {
            Step::Line(slots) => self.line(slots)?,
            Step::OneOf(forms) => {
                self.forms_start = Some(self.known.len());
                let lines = forms.iter().map(|form| Some(vec![self.line(form)?.into()]));
                let block = Block::OneOf(lines.collect::<Option<_>>()?);
                self.forms_start = None;
                block
            }
            Step::Repeat(Times::UntilEnd, body) => Block::UntilEof(self.blocks(body)?),
            Step::Repeat(Times::UntilLine(last), body) => {
                Block::Until(last.clone(), self.blocks(body)?)
            }
            Step::Repeat(Times::Counted(positions), body) => {
                self.row_counts.pop();
                match self.positions(positions)? {
                    (None, count) => Block::Repeat(count, self.blocks(body)?),
                    (Some(first), last) => Block::Span(first, last, self.blocks(body)?),
                }
            }
        })
    }

    fn line(&mut self, slots: &[Slot]) -> Option<Block> {
        let fields: Option<Vec<_>> = slots.iter().map(|slot| self.field(slot)).collect();
        fields.map(Block::line)
    }

    fn field(&mut self, slot: &Slot) -> Option<LinePart> {
        Some(match slot {
            Slot::Literal(word) => LinePart::Literal(word.clone()),
            Slot::Value(entry) => LinePart::Value(self.declare(entry)?),
            Slot::Rest(entry) => LinePart::Rest(self.declare(entry)?),
            Slot::List(entry, positions) => match self.positions(positions)? {
                (None, count) => LinePart::Array(self.declare(entry)?, count),
                (Some(first), last) => LinePart::Span(self.declare(entry)?, first, last),
            },
        })
    }

    /// The first index, unless it is 1, and the last.
    fn positions(&self, positions: &Positions) -> Option<(Option<Syntax>, Syntax)> {
        let first = Some(self.value(&positions.first)?).filter(|node| *node != Syntax::integer(1));
        Some((first, self.value(&positions.last)?))
    }

    fn declare(&mut self, entry: &Entry) -> Option<String> {
        if let Some(name) = self.shared_with_earlier_form(entry) {
            return Some(name);
        }
        let name = self.names.give(entry);
        self.outline.variables.push(Variable {
            name: name.clone(),
            written: Vec::from_iter(entry.name.is_written().then(|| entry.name.clone())),
            nouns: entry.nouns.clone(),
            introduced: entry.introduced.clone(),
            is_text: entry.is_text || self.wording.calls_text(&entry.name),
            is_number: entry.is_number,
            has_spaces: entry.has_spaces,
            capacity: entry.capacity,
        });
        if let Some(length) = &entry.length {
            self.state_length(entry, &name, length)?;
        }
        self.known.push((entry.name.label(), name.clone()));
        Some(name)
    }

    /// Forms share a name, unless a sentence brings it in with bounds of its own.
    fn shared_with_earlier_form(&self, entry: &Entry) -> Option<String> {
        let earlier = self.known.get(self.forms_start?..)?;
        let found = earlier.iter().find(|(label, _)| *label == entry.name.label());
        found.filter(|_| entry.introduced.is_none()).map(|(_, name)| name.clone())
    }

    fn state_length(&mut self, entry: &Entry, name: &str, length: &Expr) -> Option<()> {
        let measured = length_of(&Syntax::name(name));
        let Some(wanted) = self.value(length) else {
            let written = length.as_name()?;
            self.outline.lengths.push((written.clone(), measured));
            return Some(());
        };
        let picture = || self.wording.pictures.first().map(|picture| picture.text.clone());
        let source = match &entry.introduced {
            Some(span) => Source::Words(span.clone()),
            None => picture().map_or(Source::Samples, Source::Picture),
        };
        // A value that counts later lines is no width of the words before them.
        if !(entry.is_length_doubtful && self.row_counts.contains(&length)) {
            let claim = Claim::new(vec![measured.compare(Comparison::Equal, wanted)], source);
            self.outline.claims.push(claim);
        }
        Some(())
    }

    fn value(&self, expr: &Expr) -> Option<Syntax> {
        match expr {
            Expr::Name(name) => self.named(name),
            Expr::Binary(operator, left, right) => {
                Some(Syntax::binary(*operator, self.value(left)?, self.value(right)?))
            }
            _ => expr.constant().map(Syntax::integer),
        }
    }

    fn named(&self, name: &Name) -> Option<Syntax> {
        if name.stem == "i" && name.sub.is_empty() {
            return Some(Syntax::name("i"));
        }
        if let Some(length) = self.outline.length(name) {
            return Some(length);
        }
        let find = |label: &str| self.known.iter().rev().find(|(text, _)| text == label);
        let labels = name.factors(|label| find(label).is_some())?;
        product(labels.iter().filter_map(|label| Some(Syntax::name(&find(label)?.1))))
    }
}
