//! Whether an output has the form that every right answer has, where several are right.

use judge_input::{CaseValues, Misfit, OutputForm};

use super::decision::{Decisions, SHAPES, Shape, Text, is_yes, shown};

/// The words of a text, each with its line if it starts one.
type Tokens<'a> = std::iter::Peekable<std::vec::IntoIter<(&'a str, Option<&'a str>)>>;

fn tokens(text: &Text) -> Tokens<'_> {
    let words = text.lines.iter().flat_map(|line| {
        let starts = [Some(line.as_str())].into_iter().chain(std::iter::repeat(None));
        line.split(' ').zip(starts)
    });
    words.collect::<Vec<_>>().into_iter().peekable()
}

fn read<'t>(
    form: &OutputForm,
    case: &'t CaseValues,
    tokens: &mut Tokens<'t>,
) -> Result<(), Misfit> {
    tokens.next_if(|(word, _)| is_yes(word));
    form.read(case, &mut tokens.map(|(word, _)| word))
}

impl Decisions<'_> {
    /// For each case, the line that says that it has no answer. None unless the others have the form.
    fn refusals<'t>(
        &self,
        form: &OutputForm,
        cases: &'t [CaseValues],
        answer: &'t Text,
    ) -> Option<Vec<Option<&'t str>>> {
        let mut tokens = tokens(answer);
        let mut refusals = Vec::new();
        for case in cases {
            let refusal = tokens.peek().and_then(|(_, line)| *line).filter(|line| self.is_no(line));
            match refusal {
                Some(line) => line.split(' ').for_each(|_| _ = tokens.next()),
                None => read(form, case, &mut tokens).ok()?,
            }
            refusals.push(refusal);
        }
        tokens.next().is_none().then_some(refusals)
    }

    pub fn has_form(&self, form: &OutputForm, input: &[u8], answer: &[u8]) -> bool {
        let cases = form.cases(input);
        cases.is_some_and(|cases| self.refusals(form, &cases, &Text::of(answer)).is_some())
    }

    /// How the output departs from the form, in words. A form that the answer lacks proves nothing.
    pub fn misfit(
        &self,
        form: &OutputForm,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Option<String> {
        let (cases, answer, output) = (form.cases(input)?, Text::of(answer), Text::of(output));
        let refusals = self.refusals(form, &cases, &answer)?;
        let mut tokens = tokens(&output);
        let said = |place: String, fault: &str| {
            Some(format!("{place}the output has the wrong form: {fault}"))
        };
        for (number, (case, refusal)) in cases.iter().zip(refusals).enumerate() {
            let is_next =
                |word: &str| tokens.next_if(|(next, _)| next.eq_ignore_ascii_case(word)).is_some();
            match refusal.map(|line| line.split(' ').all(is_next)) {
                Some(true) => continue,
                Some(false) => return None,
                None => {}
            }
            match read(form, case, &mut tokens) {
                Ok(()) => {}
                Err(Misfit::Unusual) => return None,
                Err(Misfit::Wrong(fault)) if cases.len() == 1 => {
                    return said(String::new(), &fault);
                }
                Err(Misfit::Wrong(fault)) => {
                    return said(format!("case {} of {}: ", number + 1, cases.len()), &fault);
                }
            }
        }
        let extra = shown(tokens.next()?.0);
        said(String::new(), &format!("it should have ended, but goes on with {extra}"))
    }

    /// The ways to cut these answers, each with its number of cases, into the answers of their cases.
    /// A case has none if it is refused, and a leading YES is left out.
    pub fn cuts(&self, answers: &[(&str, usize)]) -> Vec<Vec<Option<String>>> {
        let cut = |shape: Shape, (answer, cases): &(&str, usize)| {
            let mut text = Text::of(answer.as_bytes());
            text.lines.retain(|line| !is_yes(line) || line.contains(' '));
            let mut starts = if *cases == 1 { vec![0] } else { self.starts(&text, shape, *cases)? };
            starts.push(text.lines.len());
            let case = |ends: &[usize]| {
                let lines = &text.lines[ends[0]..ends[1]];
                lines.first().filter(|line| !self.is_no(line)).map(|_| lines.join("\n") + "\n")
            };
            Some(starts.windows(2).map(case).collect::<Vec<_>>())
        };
        let by_shape = |shape: Shape| {
            let all = answers.iter().map(|answer| cut(shape, answer)).collect::<Option<Vec<_>>>();
            Some(all?.concat())
        };
        let mut cuts: Vec<_> =
            [Shape::Lines(1)].into_iter().chain(SHAPES).filter_map(by_shape).collect();
        cuts.dedup();
        cuts
    }
}
