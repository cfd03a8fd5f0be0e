//! Patterns and changes, for the tests that try them on every kind of description.

use crate::{Clues, Description, Dictionary, Pattern, Random, Shape, Variator};

impl Description {
    fn variator(&self) -> Option<Variator<'_>> {
        let mut dictionary = Dictionary::default();
        dictionary.add_sample(b"ab 17 #. -5 9223372036854775807 YES");
        Variator::new(self, dictionary)
    }

    /// A valid input that differs a little from `input`, or `None` if this try found none.
    pub fn mutate(&self, input: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        let clues = Clues { operands: vec![[1, 7], [i64::MIN, i64::MAX]], answer: Some(i128::MAX) };
        self.variator()?.changed(input, &clues, input.len() + 8, random)
    }
}

/// Whatever is made must be valid.
pub fn vary(description: &Description, random: &mut Random) {
    let Some(variator) = description.variator() else { return };
    let mut patterns = variator.patterns();
    patterns.extend([(1, Pattern::CollidingHashes)]);
    let shape = Shape::within(1 + random.below(20));
    let [first, second] = [(); 2].map(|()| {
        let pattern = patterns[random.below(patterns.len())].1;
        variator.patterned(shape, pattern, 40, random)
    });
    let halfway =
        first.as_ref().zip(second.as_ref()).and_then(|(a, b)| variator.halfway([a, b], 40));
    let cases = first.as_ref().and_then(|input| description.split_cases(input, 5));
    let enlarged =
        first.as_ref().and_then(|input| variator.enlarged(input, Shape::within(60), random));
    let usual = variator.usual_styles();
    let style = &usual[random.below(usual.len())];
    let style = variator.changed_style(style, random);
    let made = [first, second, halfway, enlarged, variator.styled(&style, shape.rows)];
    for input in made.into_iter().flatten().chain(cases.into_iter().flatten()) {
        let text = String::from_utf8_lossy(&input);
        assert_eq!(description.validate(&input), Ok(()), "{description}\n{text}");
    }
}

#[test]
fn halving_ends_between_neighbours() {
    let description = Description::parse("X", &["0 <= X <= 10^18".into()]).unwrap();
    let variator = description.variator().unwrap();
    assert_eq!(variator.halfway([b"10\n", b"20\n"], 9).unwrap(), b"15\n");
    assert_eq!(variator.halfway([b"10\n", b"11\n"], 9), None);
}

#[test]
fn a_known_word_changes_the_length_that_comes_before_it() {
    let constraints = ["1 <= N <= 50", "len(S) == N", "S in [a-z]"].map(String::from);
    let description = Description::parse("N\nS", &constraints).unwrap();
    let mut random = Random::new(1);
    let mut changed = (0..500).filter_map(|_| description.mutate(b"7\nqqqqqqq\n", &mut random));
    assert!(changed.any(|input| input == b"3\nyes\n"));
}
