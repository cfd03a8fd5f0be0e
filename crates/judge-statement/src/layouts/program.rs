//! Draws the layout from a program's reads. They do not say where lines end, nor how long a split
//! line is, so each way is held against the samples.

use std::collections::BTreeMap;

use judge_base::reads::{Branch, Count, Factor, Holds, Read, Reads, Target, ValueId};
use judge_input::operators::Operator;

use super::prose::list_counts;
use super::sketch::{
    Entry, Halt, Positions, ROW_MARKS, Rows, Sketch, Slot, Step, Times, end_mark, read,
};
use crate::wording::{Expr, Name};

const MOST_SKETCHES: usize = 6;
/// How many lines of samples the search may read.
const MOST_WORK: usize = 60_000;
const MOST_STEPS: usize = 60;
/// A line has at most this many reads, and a split line at most this many single values.
const LONGEST_LINE: usize = 12;
const WIDEST_ROW: usize = 4;

#[derive(Clone, Copy)]
enum Todo<'a> {
    Read(&'a Read),
    EndOfRepeat,
}

struct LineSearch<'a> {
    reads: &'a Reads,
    samples: &'a [Rows<'a>],
    /// By the label of each entry, the program's variable.
    variables: BTreeMap<String, &'a str>,
    found: Vec<Sketch>,
    work: usize,
}

/// Those that read every sample, the likeliest first. Entries have the names of its variables.
pub fn sketches(reads: &Reads, samples: &[Rows]) -> Vec<Sketch> {
    let mut search =
        LineSearch { reads, samples, variables: BTreeMap::new(), found: Vec::new(), work: 0 };
    // Many read "until the end" out of habit. It counts only where a sample has a second round.
    if let [Read::Repeat(None, round)] = &reads.steps[..] {
        search.extend(Sketch::default(), &todo(round, &[]));
    }
    if search.found.is_empty() {
        search.extend(Sketch::default(), &todo(&reads.steps, &[]));
    }
    if let [Read::Value(Target { id, name, .. }), Read::Repeat(..)] = &reads.steps[..]
        && name.is_empty()
    {
        search.variables.insert(name_of(*id).label(), "T");
    }
    let mut taken = vec!["", "i", "j", "_"];
    search.variables.retain(|_, name| {
        let is_free =
            !taken.contains(name) && name.chars().all(|letter| letter.is_ascii_alphanumeric());
        taken.push(name);
        is_free
    });
    let named = |name: &Name| Some(Name::new(search.variables.get(&name.label())?, ""));
    search.found.iter().map(|sketch| sketch.renamed(&named)).collect()
}

fn todo<'a>(steps: &'a [Read], after: &[Todo<'a>]) -> Vec<Todo<'a>> {
    steps.iter().map(Todo::Read).chain(after.iter().copied()).collect()
}

fn name_of(id: ValueId) -> Name {
    Name::unwritten(id.0)
}

fn formula(count: &Count) -> Expr {
    let factor = |factor: &Factor| match factor {
        Factor::Value(id) => Expr::Name(name_of(*id)),
        Factor::Row => Expr::index(),
    };
    let mut terms: Vec<_> = count.terms().collect();
    terms.sort_by_key(|(_, coefficient)| *coefficient < 0);
    terms.into_iter().fold(Expr::number(0), |sum, (factors, coefficient)| {
        let scale = Some(coefficient.saturating_abs()).filter(|scale| *scale != 1);
        let product = scale.map(Expr::number).into_iter().chain(factors.iter().map(factor));
        let product = product.reduce(|left, right| Expr::binary(Operator::Multiply, left, right));
        let product = product.unwrap_or(Expr::number(1));
        match coefficient < 0 {
            true => Expr::binary(Operator::Subtract, sum, product),
            false if sum.constant() == Some(0) => product,
            false => Expr::binary(Operator::Add, sum, product),
        }
    })
}

impl<'a> LineSearch<'a> {
    fn halts(&mut self, sketch: &Sketch) -> Option<Vec<Halt<'a>>> {
        self.work += self.samples.iter().map(|rows| 4 + rows.len()).sum::<usize>();
        let goes_on = self.work <= MOST_WORK && self.found.len() < MOST_SKETCHES;
        self.samples.iter().map(|rows| read(sketch, rows).filter(|_| goes_on)).collect()
    }

    fn extend(&mut self, mut sketch: Sketch, rest: &[Todo<'a>]) {
        let Some(halts) = self.halts(&sketch).filter(|_| rest.len() <= MOST_STEPS) else { return };
        let lines: Vec<_> = halts.iter().filter_map(Halt::next_line).collect();
        match rest {
            [] if halts.iter().all(|halt| halt.rest.is_empty()) => self.found.push(sketch),
            [] => {}
            [Todo::EndOfRepeat, after @ ..] => {
                sketch.open -= 1;
                self.extend(sketch, after);
            }
            _ if !lines.is_empty() && lines.iter().all(|line| line.is_empty()) => {
                sketch.push(Step::Line(Vec::new()));
                self.extend(sketch, rest);
            }
            [Todo::Read(Read::Either(branches)), after @ ..] => {
                for branch in branches.iter().filter(|branch| !branch.steps.is_empty()) {
                    self.extend(sketch.clone(), &todo(&branch.steps, after));
                }
            }
            [Todo::Read(first), after @ ..] => {
                let widths: Vec<_> = lines.iter().map(|line| line.len()).collect();
                self.lines(&sketch, Vec::new(), rest, &halts, &widths);
                if let Read::Repeat(count, body) = first {
                    let inner = todo(body, &[&[Todo::EndOfRepeat], after].concat());
                    for times in self.repeats(&sketch, count.as_ref()) {
                        let mut opened = sketch.clone();
                        opened.is_guessed |= count.is_none() && matches!(times, Times::Counted(_));
                        opened.open_repeat(times);
                        self.extend(opened, &inner);
                    }
                }
            }
        }
    }

    fn repeats(&self, sketch: &Sketch, count: Option<&Count>) -> Vec<Times> {
        if let Some(count) = count {
            return vec![Times::counted(formula(count))];
        }
        let counts = list_counts(sketch, &[]).into_iter().map(Times::counted);
        end_mark(self.samples).into_iter().chain(counts).chain([Times::UntilEnd]).collect()
    }

    /// Each line that starts with these slots, and goes on with the next read.
    fn lines(
        &mut self,
        sketch: &Sketch,
        start: Vec<Slot>,
        rest: &[Todo<'a>],
        halts: &[Halt],
        widths: &[usize],
    ) {
        let [Todo::Read(next), after @ ..] = rest else { return };
        self.work += 1;
        // Branches that no word of the input chooses read the rest of the line alike.
        if let Read::Either(branches) = next
            && branches.iter().all(|branch| branch.literal.is_none() && !branch.steps.is_empty())
        {
            return self.lines(sketch, start, &todo(&branches[0].steps, after), halts, widths);
        }
        let forms = self.forms(&start, next, halts).filter(|_| sketch.awaits_row());
        let forms = forms.map(|forms| sketch.with(Step::OneOf(forms)));
        let is_split = matches!(next, Read::Split(_));
        if let Some(asked) = forms.clone().filter(|_| !is_split) {
            self.extend(asked, after);
        }
        let found = self.found.len();
        let is_before_choice = matches!(after, [Todo::Read(Read::Either(_)), ..]);
        for slots in self.slots(sketch, &start, next, widths) {
            let line = [start.clone(), slots].concat();
            let goes_on = !is_split && line.len() < LONGEST_LINE && self.work <= MOST_WORK;
            if goes_on && is_before_choice {
                self.lines(sketch, line.clone(), after, halts, widths);
            }
            self.extend(sketch.with(Step::Line(line.clone())), after);
            if goes_on && !is_before_choice {
                self.lines(sketch, line, after, halts, widths);
            }
        }
        // The samples alone then tell the kinds of query, and may lack one.
        if let Some(asked) = forms.filter(|_| is_split && self.found.len() == found) {
            self.extend(Sketch { is_guessed: true, ..asked }, after);
        }
    }

    fn entry(&mut self, target: &'a Target) -> Entry {
        let name = name_of(target.id);
        self.variables.insert(name.label(), &target.name);
        Entry {
            is_text: target.holds == Holds::Word,
            is_number: target.holds == Holds::Number,
            capacity: self.reads.capacities.get(&target.id).copied(),
            ..Entry::named(name)
        }
    }

    /// What one read may be within a line.
    fn slots(
        &mut self,
        sketch: &Sketch,
        before: &[Slot],
        read: &'a Read,
        widths: &[usize],
    ) -> Vec<Vec<Slot>> {
        let list =
            |entry: &Entry, count| vec![Slot::List(entry.clone(), Positions::counted(count))];
        let marked = |entry: &Entry| {
            let marks = ROW_MARKS.into_iter().filter(|_| sketch.open > 0);
            marks.map(|mark| vec![Slot::Rest(entry.clone()), Slot::Literal(mark.into())]).collect()
        };
        match read {
            Read::Value(target) => {
                let entry = self.entry(target);
                let sentence = Entry { is_text: true, has_spaces: true, ..entry.clone() };
                let may_have_spaces =
                    target.holds == Holds::Line && widths.iter().any(|width| *width > 1);
                let entries = [entry].into_iter().chain(may_have_spaces.then_some(sentence));
                entries.map(|entry| vec![Slot::Value(entry)]).collect()
            }
            Read::Split(target) => {
                let entry = self.entry(target);
                let room = widths.first().map_or(0, |width| width.saturating_sub(before.len()));
                let earlier: Vec<_> = before.iter().filter_map(Slot::entry).collect();
                // One sample may have as many cases as a case has values.
                let counts_cases = |name: &&Name| {
                    let variable = self.variables.get(&name.label());
                    sketch.open > 0 && variable.is_some_and(|name| name.eq_ignore_ascii_case("t"))
                };
                let mut ways: Vec<_> = list_counts(sketch, &earlier)
                    .into_iter()
                    .filter(|count| room > WIDEST_ROW || !count.names().iter().any(counts_cases))
                    .map(|count| list(&entry, count))
                    .collect();
                let single = |place| Name::new(&format!("{}-{place}", entry.name.stem), "");
                let fixed = match room {
                    ..=WIDEST_ROW => (0..room).map(single).map(Slot::named).collect(),
                    _ => list(&entry, Expr::number(room as i128)),
                };
                // The rows of a list are more often a few values than a list of their own.
                let is_row = sketch.awaits_row() && before.is_empty() && room <= WIDEST_ROW;
                ways.insert(if is_row { 0 } else { ways.len() }, fixed);
                ways.push(list(&entry, Expr::index()));
                ways.push(
                    [vec![Slot::named(single(0))], list(&entry, Expr::Name(single(0)))].concat(),
                );
                ways.append(&mut marked(&entry));
                ways
            }
            Read::Repeat(count, body) => {
                let Some(Read::Value(target)) = body.first() else { return Vec::new() };
                let entry = self.entry(target);
                let counts = match count {
                    _ if !body.iter().all(|read| matches!(read, Read::Value(_))) => Vec::new(),
                    Some(count) => Vec::from_iter(
                        count.times(&Count::constant(body.len() as i128)).as_ref().map(formula),
                    ),
                    None => list_counts(sketch, &[]),
                };
                let mut ways = Vec::new();
                for count in counts {
                    let word =
                        Entry { is_text: true, length: Some(count.clone()), ..entry.clone() };
                    if target.holds == Holds::Character {
                        ways.push(vec![Slot::Value(word)]);
                    }
                    ways.push(list(&entry, count));
                }
                if count.is_none() && body.len() == 1 {
                    ways.append(&mut marked(&entry));
                }
                ways
            }
            Read::Either(_) => Vec::new(),
        }
    }

    /// The kinds of query in a line that starts with the value by which the program branches.
    fn forms(&mut self, start: &[Slot], next: &'a Read, halts: &[Halt]) -> Option<Vec<Vec<Slot>>> {
        let shown = halts.iter().flat_map(|halt| halt.rest.iter().take(halt.rounds));
        let shown: BTreeMap<&str, usize> =
            shown.filter_map(|line| Some((*line.first()?, line.len() - 1))).collect();
        let literal = |word: &str| vec![Slot::Literal(word.to_owned())];
        let mut forms: Vec<Vec<Slot>> = Vec::new();
        match (start, next) {
            ([] | [Slot::Value(_)], Read::Split(target))
                if shown.values().min() != shown.values().max() =>
            {
                for (word, values) in &shown {
                    let name = |place| Name::new(&format!("#{}-{values}-{place}", target.id.0), "");
                    let values = (0..*values).map(name).map(Slot::named);
                    forms.push(literal(word).into_iter().chain(values).collect());
                }
            }
            ([Slot::Value(_), shared @ ..], Read::Either(branches)) => {
                let is_of = |branch: &Branch, word: &str| {
                    // A program may look only at the first letter of a command.
                    branch.literal.as_ref().is_some_and(|literal| {
                        word == literal || word.starts_with(literal) && word.parse::<i64>().is_err()
                    })
                };
                let named = branches.iter().filter_map(|branch| branch.literal.as_deref());
                let unseen =
                    named.filter(|literal| !shown.keys().any(|word| word.starts_with(literal)));
                for word in shown.keys().copied().chain(unseen) {
                    let branch = branches.iter().find(|branch| is_of(branch, word));
                    let branch = branch.or(branches.iter().find(|branch| branch.literal.is_none()));
                    let mut form = [literal(word), shared.to_vec()].concat();
                    for read in branch.map_or(&[][..], |branch| &branch.steps) {
                        let ways = self.slots(&Sketch::default(), &[], read, &[]);
                        form.extend(ways.into_iter().next()?);
                    }
                    // Two kinds that are read into the same variables have the same values, as "add x" and "remove x" do.
                    let variables = |form: &[Slot]| -> Vec<_> {
                        let entries = form.iter().filter_map(Slot::entry);
                        entries.map(|entry| self.variables.get(&entry.name.label())).collect()
                    };
                    let twin = forms.iter().find(|earlier| variables(earlier) == variables(&form));
                    if let Some(twin) = twin {
                        form.splice(1.., twin[1..].iter().cloned());
                    }
                    forms.push(form);
                }
            }
            _ => {}
        }
        (2..=LONGEST_LINE).contains(&forms.len()).then_some(forms)
    }
}
