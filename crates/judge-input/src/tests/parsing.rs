use super::descriptions::DESCRIPTIONS;
use super::{described, split};
use crate::{Description, Part, Random, Shape, Shrinker, Trial};

#[test]
#[rustfmt::skip]
fn pasted_text_means_what_people_mean() {
    // Each constraint accepts the first pair and rejects the second.
    let cases = [
        ("1 ≤ N ≤ 10⁵", "100000 0", "100001 0"),
        ("$1 \\le N \\leq 2 \\times 10^{5}$", "200000 0", "200001 0"),
        ("N <= 2 \times 10^5", "200000 0", "200001 0"),
        ("N \neq M", "1 2", "1 1"),
        ("1 ≤ N ≤ 100,000", "100000 0", "100001 0"),
        ("1 ≤ N ≤ 200 000", "200000 0", "200001 0"),
        ("N <= 1,500", "1500 0", "1501 0"),
        ("N <= min(M, 100,000)", "100000 200000", "100001 200000"),
        ("N in {1,100}", "100 0", "1100 0"),
        ("−10^9 ≤ N ≤ 2·1e9", "-1000000000 0", "-1000000001 0"),
        ("1 ≤ N ≤ 9, 1 ≤ M ≤ 5", "9 1", "9 6"),
        ("1 <= N, M <= 5", "5 1", "6 1"),
        ("1 <= N, M <= 5", "5 1", "1 0"),
        ("N >= 1, M <= 5", "9 0", "0 0"),
        ("N, M in {1, 2}", "1 2", "1 3"),
        ("M <= N(N-1)/2", "4 6", "4 7"),
        ("M \\le \\frac{N(N-1)}{2}", "4 6", "4 7"),
        ("M <= 2N", "4 8", "4 9"),
        ("NM ≤ 12", "3 4", "3 5"),
        ("|N| ≤ 3; M ≠ 0", "-3 1", "-4 1"),
        ("N mod 2 = 1 or not M > 0", "-3 1", "2 1"),
        ("2^3^2 == N", "512 0", "64 0"),
        ("distinct(N, M)", "1 2", "2 2"),
        ("N <= 10⁻¹ * M", "1 10", "1 9"),
    ];
    for (constraint, good, bad) in cases {
        let description = described("N M", constraint);
        assert_eq!(description.validate(good.as_bytes()), Ok(()), "{constraint}");
        assert!(description.validate(bad.as_bytes()).is_err(), "{constraint}");
    }
    let description = described("N\nA[N]\nS", "1 ≤ A_i ≤ 9;; A_i < A_{i+1};; A_1 = 2;; S_i in [ab];; |S| = N");
    assert_eq!(description.validate(b"2\n2 3\nab\n"), Ok(()));
    assert!(["2\n2 2\nab\n", "2\n1 3\nab\n", "2\n2 3\nac\n", "2\n2 3\na\n"].iter().all(|input| description.validate(input.as_bytes()).is_err()));
}

#[test]
#[rustfmt::skip]
fn a_mistake_is_pointed_at_and_explained() {
    // The text from the mistake on, and part of the message.
    let cases = [
        ("N", "1 <= n <= 5", "n <= 5", "did you mean `N`?"),
        ("N", "1 <= N <=", "", "expected a name or a number"),
        ("N", "N", "N", "not a condition"),
        ("N", "N <= 10^100", "10^100", "128 bits"),
        ("N", "N in [1, 9]", "[1, 9]", "1 <= x <= 9"),
        ("N M", "1<=N<=9,100<=M<=200", "9,100<=M<=200", "one number or two"),
        ("N M K", "1 <= K <= N, M <= 100", "M <= 100", "write each as a constraint"),
        
        ("N\nA[N]", "distnct(A)", "distnct(A)", "did you mean `distinct`?"),
        ("N M\nA[N]\nB[M]", "A < B", "A < B", "do not pair up"),
        ("S", "len(S) <= 5", "S) <= 5", "`S in [a-z]`"),
        ("A[N]\nN", "", "N]\nN", "has not been read yet"),
        ("N\nA[N]\nB[A]", "", "A]", "no single value"),
        ("N\nA_1 ... A_N", "", "... A_N", "write `A[N]`"),
        ("N\nrepeat N { u v", "", "", "expected `}`"),
        ("N N", "", "N", "already used"),
        ("repeat 3 { u v }", "tree(u, v, i + 1)", "i + 1)", "outside the list of edges"),
        ("H W\nA[H][W+1]", "", "A[H][W+1]", "`repeat H { A[W + 1] }`"),
        ("N\nrepeat N { A[2]; B[sum(sum(A))] }", "", "sum(sum(A))] }", "no single value"),
        ("one of { a b | c d }", "", "c d }", "reads like an earlier one"),
        ("repeat until eof { a }\nb", "", "b", "nothing can follow"),
    ];
    for (format, constraint, rest, message) in cases {
        let error = Description::parse(format, &split(constraint)).expect_err(message);
        let text = if error.part == Part::Format { format } else { constraint };
        assert!(text[error.offset..] == *rest && error.message.contains(message), "{text}: {error:?}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    for constraint in [
        "(".repeat(3000),
        "-".repeat(3000),
        "not ".repeat(2000),
        "1+".repeat(3000),
        "\\frac".repeat(1500),
        "|".repeat(3000),
        "x".repeat(20_000),
    ] {
        assert!(Description::parse("N", &[constraint]).is_err());
    }
    assert!(
        Description::parse(&"repeat 1 {".repeat(500), &[]).unwrap_err().message.contains("nest")
    );
}

#[test]
fn nesting_that_multiplies_the_work_is_refused() {
    for wrapping in ["(0 < # < 2)", "|(#)|", "(# in {0, 1, 2})", "(S[#] in [acegikmo])", "count(#)"]
    {
        let nested = (0..20).fold("A > 0".to_owned(), |inner, _| {
            format!("({}) > 0", wrapping.replace('#', &inner))
        });
        let error =
            Description::parse("N S\nA[N]", &["S in [a-z]".to_owned(), nested]).unwrap_err();
        assert!(error.message.contains("simplify"), "{wrapping}: {error}");
    }
    let format = format!("repeat 1 {{ {} x {}", "repeat i*i*i*i*i {".repeat(15), "}".repeat(16));
    assert!(
        described(&format, "x == 0").generate_test(0).unwrap_err().to_string().contains("simplify")
    );
}

#[test]
fn descriptions_that_give_no_input_say_why() {
    let reason = |format, constraints| {
        described(format, constraints).generate_test(0).unwrap_err().to_string()
    };
    assert!(reason("N", "1 <= N").starts_with("`N` has no upper bound"));
    assert!(reason("N", "1 <= N <= 9;; N == 10").contains("`N == 10` together with `1 <= N <= 9`"));
    assert!(reason("N\nA[N]", "5 <= N <= 9;; 1 <= A <= 4;; distinct(A)").contains("`distinct(A)`"));
    assert!(reason("a b", "1 <= a, b <= 99;; a * a == 2 * b * b").contains("`a * a == 2 * b * b`"));
    assert!(reason("N\nA[N]", "N == 10^9;; A == 1").contains("which is the limit"));
}

#[test]
fn damaged_descriptions_and_inputs_never_panic() {
    const PIECES: [&str; 36] = [
        "(", ")", "{", "}", "[", "]", "|", ",", "\"", "\\", "^", "-", "*", "/", "%", "≤", "⁵", "0",
        "1", "10^38", "2^126", "N", "A", "S", "u", "i", " or ", " in ", "sum(", "max(", "count(",
        "repeat ", "\n", "0.5", "==", "_",
    ];
    let mut random = Random::new(1);
    let damage = |text: &str, random: &mut Random| {
        let mut pieces: Vec<_> = text.split_inclusive([' ', '(', '[']).collect();
        let at = random.below(pieces.len());
        match random.below(3) {
            0 => drop(pieces.remove(at)),
            1 => pieces[at] = random.pick(&PIECES),
            _ => pieces.insert(at, random.pick(&PIECES)),
        }
        pieces.concat()
    };
    let mut parsed = 0;
    for _ in 0..4000 {
        let (format, constraints, _) = random.pick(DESCRIPTIONS);
        let mut format = format.to_owned();
        let mut constraints = constraints.to_owned();
        let text = if random.one_in(4) { &mut format } else { &mut constraints };
        *text = damage(text, &mut random);
        let Ok(description) = Description::parse(&format, &split(&constraints)) else { continue };
        parsed += 1;
        let Ok(input) = description.generate(Shape::within(4), &mut random) else { continue };
        assert_eq!(description.validate(&input), Ok(()), "{format}\n{constraints}");
        if (1..1000).contains(&input.len()) {
            description
                .coverage()
                .add(damage(&String::from_utf8_lossy(&input), &mut random).as_bytes());
            Shrinker::new(&description, &input).unwrap().reduce(&mut |_| Trial::Passes);
        }
    }
    assert!(parsed > 200, "{parsed}");
}
