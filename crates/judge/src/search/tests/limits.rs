//! Every size gets to its limit in the first seconds, however little the other inputs do for that.

use std::time::Duration;

use judge_base::Result;
use judge_input::{Description, Lean, Random, Shape};

use super::{Fake, seconds};
use crate::model::stress::Reached;
use crate::search::{Host, Input, LimitTerms, Programs, Proposal, Reach, Source, ToLimits};

// These are the descriptions that the input language is tested on.
#[path = "../../../../judge-input/src/tests/descriptions.rs"]
mod descriptions;
#[allow(dead_code)]
#[path = "../../../../judge-input/src/tests/random_text.rs"]
mod random_text;

/// Constraints are separated by `;;`.
fn described(format: &str, constraints: &str) -> Description {
    let constraints = constraints.split(";;").map(str::trim).filter(|text| !text.is_empty());
    Description::parse(format, &constraints.map(String::from).collect::<Vec<_>>()).unwrap()
}

/// Never gives an input that `[input]` accepts.
struct Useless;

impl Source for Useless {
    fn propose(&self, _programs: &mut dyn Programs, index: u64) -> Result<Proposal> {
        Ok(Proposal::Input(Input::small(format!("\0{index}").into_bytes())))
    }
}

/// After the first 4 s of a search of 10 s.
fn reached(description: &Description) -> Vec<Reached> {
    let fake = Fake::new(|_| (Duration::from_millis(250), 0), &[]);
    let reach = Reach::new(Some(description));
    let time = Some(Duration::from_secs(10));
    let terms =
        LimitTerms { description: Some(description), seed: 1, first: 0, time, is_wider: false };
    fake.search(&ToLimits::new(&fake, &Useless, &reach, terms), seconds(4));
    reach.sizes()
}

fn short_sizes(description: &Description) -> Option<String> {
    let sizes = reached(description);
    let short = sizes.iter().filter(|size| size.is_below_limit()).map(Reached::in_words);
    let short: Vec<_> = short.collect();
    (sizes.is_empty() || !short.is_empty()).then(|| format!("{description}{short:?}"))
}

#[test]
fn in_the_cookbook() {
    #[derive(serde::Deserialize)]
    struct Input {
        format: String,
        constraints: Vec<String>,
    }
    #[derive(serde::Deserialize)]
    struct Recipe {
        input: Input,
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/cookbook.md");
    let page = std::fs::read_to_string(path).unwrap();
    let recipes: Vec<_> =
        page.split("```").filter_map(|block| block.strip_prefix("toml")).collect();
    assert!(recipes.len() >= 12);
    let short = recipes.into_iter().filter_map(|recipe| {
        let Recipe { input } = toml::from_str(recipe).unwrap();
        short_sizes(&Description::parse(&input.format, &input.constraints).unwrap())
    });
    assert_eq!(short.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn in_cases_whose_sum_has_no_bound() {
    let short = [
        ("F; A[F]", "1 <= F <= 10^5;; 1 <= A <= 9"),
        ("N; repeat N - 1 { u v }", "2 <= N <= 50000;; tree(u, v, N)"),
        ("H W; repeat H { S }", "1 <= H, W <= 1000;; S in [.#];; len(S) == W"),
        ("S", "S in [a-z];; 1 <= len(S) <= 10^6"),
        ("N; repeat N { S }", "1 <= N <= 10^4;; S in [ab];; 1 <= len(S) <= 10^4"),
    ]
    .map(|(case, constraints)| {
        let format = format!("T\nrepeat T {{ {case} }}");
        short_sizes(&described(&format, &format!("1 <= T <= 100;; {constraints}")))
    });
    assert_eq!(short.into_iter().flatten().collect::<Vec<_>>().join("\n"), "");
}

/// Here a limit may be out of any input's reach, so other inputs show how far a size can go.
#[test]
fn about_as_far_as_any_input_goes_in_common_and_in_random_descriptions() {
    let common = descriptions::DESCRIPTIONS
        .iter()
        .step_by(2)
        .map(|(format, constraints, _)| described(format, constraints));
    let random = (0..150).filter_map(|seed| {
        let (format, constraints) = random_text::description(&mut Random::new(seed));
        Description::parse(&format, &constraints).ok()
    });
    let (mut at_limit, mut short) = (0, Vec::new());
    let is_satisfiable = |description: &Description| {
        (0..4).all(|seed| description.generate(Shape::within(2), &mut Random::new(seed)).is_ok())
    };
    for description in common.chain(random.filter(is_satisfiable)) {
        let sizes = reached(&description);
        at_limit += sizes.iter().filter(|size| !size.is_below_limit()).count();
        if !sizes.iter().any(Reached::is_below_limit) {
            continue;
        }
        let sampled = Reach::new(Some(&description));
        for seed in 0..3 {
            let input = description.generate(Shape::largest(Lean::Uniform), &mut Random::new(seed));
            input.iter().for_each(|input| sampled.add(input, false));
        }
        for (size, other) in sizes.iter().zip(sampled.sizes()) {
            if size.largest < other.largest.map(|largest| largest * 2 / 3) {
                short.push(format!("{description}{} < {}", size.in_words(), other.in_words()));
            }
        }
    }
    assert_eq!(short.join("\n"), "");
    assert!(at_limit > 150, "{at_limit}");
}

#[test]
fn a_wider_search_gets_a_full_size_input_of_its_own() {
    let description = described("N; A[N]", "1 <= N <= 500;; 1 <= A <= 9");
    let reach = Reach::new(Some(&description));
    reach.add(format!("500\n{}\n", ["1"; 500].join(" ")).as_bytes(), true);
    let large_inputs = |is_wider| {
        let fake = Fake::new(|_| (Duration::ZERO, 0), &[]);
        let time = Some(Duration::ZERO);
        let terms =
            LimitTerms { description: Some(&description), seed: 1, first: 0, time, is_wider };
        let source = ToLimits::new(&fake, &Useless, &reach, terms);
        let proposals =
            (0..5).map(|at| fake.with_programs(|programs| source.propose(programs, at)));
        proposals
            .filter(|made| matches!(made, Ok(Proposal::Input(input)) if input.is_large))
            .count()
    };
    assert_eq!([false, true].map(large_inputs), [0, 1]);
}
