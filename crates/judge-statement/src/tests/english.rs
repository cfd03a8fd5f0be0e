//! English prose, as a browser copies it.

use super::assert_complete;

#[test]
fn layouts() {
    assert_complete(
        "Input\n",
        &[
            (
                "The only line contains a letter c. c is a lowercase English letter, between a and f, inclusively.",
                "d",
                "c | c in [a-f] | len(c) == 1",
            ),
            (
                "Each test contains several test cases. The first line contains the number of test cases t (1≤t≤104).\nThe first line of each test case contains two integers n and k (1≤k≤n≤2⋅105).\nThe second line contains n integers a1,a2,…,an (0≤ai<230) — the weights.\nThe sum of n over all test cases does not exceed 2⋅105.",
                "1 / 3 2 / 4 0 4",
                "t; repeat t { n k; a[n] } | 1 <= t <= 10^4 | 1 <= k <= n <= 2 * 10^5 | 0 <= a < 2^30 | sum(n) <= 2 * 10^5",
            ),
            (
                "The first line contains n\n and q\n (2≤n≤500\n, 1≤q≤50\n).\nThe next n−1\n lines describe the tree. The i\n-th of them contains two integers ui\n and vi\n (1≤ui,vi≤n\n).\nEach of the last q\n lines contains one integer x\n (1≤x≤n\n).",
                "3 1 / 1 2 / 1 3 / 2",
                "n q; repeat n - 1 { u v }; repeat q { x } | 2 <= n <= 500 | 1 <= q <= 50 | tree(u, v, n) | 1 <= u, v <= n | 1 <= x <= n",
            ),
            (
                "The first line has two integers n and m: the height and width of the hall.\nThen there are n lines of m characters. Each character is either . or #.\nConstraints\n1≤n,m≤70",
                "2 3 / .#. / ##.",
                "n m; repeat n { S } | len(S) == m | S in [#.] | 1 <= n, m <= 70",
            ),
            (
                "The only line has a string of length n that consists of characters a–z.\nConstraints\n1≤n≤106",
                "plum",
                "S | S in [a-z] | 1 <= len(S) <= 10^6",
            ),
            (
                "The first line has an integer q.\nThen there are q lines that describe the orders. Each line is either \"1 k x\" or \"2 k\".\nConstraints\n1≤q≤99\n1≤k,x≤50",
                "2 / 1 4 5 / 2 4",
                r#"q; repeat q { one of { "1" k x | "2" k } } | 1 <= q <= 99 | 1 <= k, x <= 50"#,
            ),
            (
                "The first line contains an integer g (1≤g≤20). Each of the next g lines contains an integer k (1≤k≤9) followed by k integers (1≤ci≤99).",
                "2 / 2 5 6 / 1 7",
                "g; repeat g { k c[k] } | 1 <= g <= 20 | 1 <= k <= 9 | 1 <= c <= 99",
            ),
            (
                "The only line contains an integer n (1≤n<10500).",
                "123",
                r#"n | n in [0-9] | 1 <= len(n) <= 500 | n[1] != "0""#,
            ),
        ],
    );
}

#[test]
fn guarantees() {
    let start =
        "Input\nThe first line contains an integer n (3≤n≤50).\nThe second line contains n ";
    assert_complete(
        start,
        &[
            (
                "positive integers z1,…,zn (0≤zi≤9).",
                "3 / 5 1 9",
                "n; z[n] | 3 <= n <= 50 | 0 <= z <= 9",
            ),
            (
                "distinct positive integers not exceeding 99.",
                "3 / 5 1 9",
                "n; a[n] | 3 <= n <= 50 | distinct(a) | 1 <= a <= 99",
            ),
            (
                "integers p1,…,pn (1≤pi≤n) — the permutation.",
                "3 / 2 3 1",
                "n; p[n] | 3 <= n <= 50 | 1 <= p <= n | permutation(p)",
            ),
            (
                "integers x1,…,xn (0≤xi≤99) in increasing order.",
                "3 / 2 3 8",
                "n; x[n] | 3 <= n <= 50 | 0 <= x <= 99 | x[i] < x[i + 1]",
            ),
            (
                "integers x1,…,xn (0≤xi≤99) in increasing order.",
                "3 / 2 2 8",
                "n; x[n] | 3 <= n <= 50 | 0 <= x <= 99 | x[i] <= x[i + 1]",
            ),
            (
                "integers b1,…,bn (bi is 0 or 1). It is guaranteed that n is odd.",
                "3 / 1 0 0",
                "n; b[n] | 3 <= n <= 50 | b in {0, 1} | n % 2 == 1",
            ),
            (
                "integers c1,…,cn (1≤ci≤9), where ci is the number of distinct stamps, some of which may be even.",
                "3 / 2 4 6",
                "n; c[n] | 3 <= n <= 50 | 1 <= c <= 9",
            ),
        ],
    );
}

#[test]
fn guarantees_on_pairs_on_two_lists_and_on_cells() {
    let pairs = "The first line contains n (2≤n≤9).\nEach of the next n lines contains integers u and v (1≤u,v≤n).\n";
    let lists = "The first line contains n and m (1≤n,m≤9).\nThe second line contains n integers a1,…,an (1≤ai≤99).\nThe third line contains m integers b1,…,bm (1≤bi≤99).\n";
    let grid = "The first line contains n and m (2≤n,m≤9).\nEach of the next n lines contains m characters, \".\" or \"#\".\n";
    for (start, sample, described, rows) in [
        (
            pairs,
            "3 / 1 2 / 3 2 / 1 3",
            "n; repeat n { u v } | 2 <= n <= 9 | 1 <= u, v <= n",
            &[
                ("Each pair is listed at most once.", "distinct(u, v)"),
                ("No edge is listed twice.", "simple(u, v)"),
            ][..],
        ),
        (
            lists,
            "2 1 / 1 2 / 3",
            "n m; a[n]; b[m] | 1 <= n, m <= 9 | 1 <= a <= 99 | 1 <= b <= 99",
            &[
                ("All n+m integers are distinct.", "distinct(all(a, b))"),
                ("All ai and bi are distinct.", "distinct(all(a, b))"),
            ],
        ),
        (
            grid,
            "2 2 / .# / ..",
            "n m; repeat n { S } | 2 <= n, m <= 9 | len(S) == m | S in [#.]",
            &[
                ("There are at most 10 cells \"#\".", "count(S, \"#\") <= 10"),
                ("The number of \"#\" is exactly 1.", "count(S, \"#\") == 1"),
                (
                    "It is guaranteed that the cells (1,1) and (n,m) are free.",
                    "S[1][1] == \".\" | S[n][m] == \".\"",
                ),
                ("The bottom right cell is empty.", "S[n][len(S)] == \".\""),
            ],
        ),
        (
            "The only line contains a string w (1≤|w|≤9), consisting of lowercase English letters.\n",
            "rust",
            "w | 1 <= len(w) <= 9 | w in [a-z]",
            &[("All characters in w are distinct.", "distinct(w[i])")],
        ),
        (
            "The first line contains n (2≤n≤9).\nThe second line contains n integers a1,…,an.\n",
            "2 / 2 -1",
            "n; a[n] | 2 <= n <= 9",
            &[("ai is between 1 and n (inclusive) or -1.", "1 <= a <= n or a == -1")],
        ),
        (
            "The first line contains n (2≤n≤9).\nThe second line contains n integers t1,…,tn (1≤ti≤2).\n",
            "2 / 2 1",
            "n; t[n] | 2 <= n <= 9 | 1 <= t <= 2",
            &[("Each kind occurs at least once.", "1 <= count(t, 1) | 1 <= count(t, 2)")],
        ),
    ] {
        for (words, constraints) in rows {
            assert_complete(
                &format!("Input\n{start}"),
                &[(words, sample, &format!("{described} | {constraints}"))],
            );
        }
    }
    assert_complete(
        "Input\n",
        &[(
            "The first line contains n (1≤n≤9).\nNext n lines contain two integers each xi, yi ( - 50 ≤ xi, yi ≤ 50).",
            "1 / 3 4",
            "n; repeat n { x y } | 1 <= n <= 9 | -50 <= x, y <= 50",
        )],
    );
}

#[test]
fn words_after_a_name_bring_in_no_other_value() {
    let size = "The first line contains an integer n (1≤n≤50), the size of array a.\n";
    assert_complete(
        &format!("Input\n{size}"),
        &[
            (
                "The second line contains n integers a1,…,an (1≤ai≤9), the contents of array a.",
                "3 / 1 2 3",
                "n; a[n] | 1 <= n <= 50 | 1 <= a <= 9",
            ),
            (
                "The second line contains a string t of n lowercase letters.",
                "3 / abc",
                "n; t | 1 <= n <= 50 | len(t) == n | t in [a-z]",
            ),
            (
                "The second line contains a string s (1≤|s|≤9) of lowercase English letters.",
                "3 / ab",
                "n; s | 1 <= n <= 50 | 1 <= len(s) <= 9 | s in [a-z]",
            ),
            (
                "The second line contains a string S of lowercase letters (1≤|S|≤9).",
                "3 / ab",
                "n; S | 1 <= n <= 50 | S in [a-z] | 1 <= len(S) <= 9",
            ),
            (
                "The second line contains an integer k (1≤k≤9), the number of cards. Then follow k integers c1,…,ck (1≤ci≤9).",
                "3 / 2 4 5",
                "n; k c[k] | 1 <= n <= 50 | 1 <= k <= 9 | 1 <= c <= 9",
            ),
            (
                "Then n lines follow, each in one of the formats \"+ x\", \"- x\" (1≤x≤9) or \"?\".",
                "3 / + 4 / ? / - 4",
                r#"n; repeat n { one of { "+" x | "-" x | "?" } } | 1 <= n <= 50 | 1 <= x <= 9"#,
            ),
            (
                "The second line contains integers x and y (1≤x,y≤9, x\n\n=y).",
                "2 / 4 5",
                "n; x y | 1 <= n <= 50 | 1 <= x, y <= 9 | x != y",
            ),
            (
                "The second line contains a string t of length n. t consists of the first six lowercase letters.",
                "3 / abc",
                "n; t | 1 <= n <= 50 | len(t) == n | t in [a-f]",
            ),
            (
                "The second line contains a string t of length n. t consists of lowercase letters from the first 24 letters of the alphabet.",
                "3 / abc",
                "n; t | 1 <= n <= 50 | len(t) == n | t in [a-x]",
            ),
            (
                "The second and third lines contain integers x and y (1≤x,y≤9).",
                "2 / 4 / 5",
                "n; x; y | 1 <= n <= 50 | 1 <= x, y <= 9",
            ),
            (
                "The second line contains two integers: r — the row, and c — the column (1≤r,c≤9).",
                "3 / 4 5",
                "n; r c | 1 <= n <= 50 | 1 <= r, c <= 9",
            ),
        ],
    );
}

#[test]
fn several_symbols_share_a_count() {
    let grid = "## Input\nThe first line contains an integer $n$ ($2 \\le n \\le 9$). Each of the next $n$ lines contains $n$ characters, each is `.`, `S` or `G`. ";
    let start = "n; repeat n { S } | 2 <= n <= 9 | len(S) == n | S in [.GS] | count(S, \"S\") == 1";
    let both = format!("{start} | count(S, \"G\") == 1");
    assert_complete(
        grid,
        &[
            ("Each of `S` and `G` appears exactly once.", "2 / S. / .G", &both),
            ("The characters `S` and `G` occur exactly once each.", "2 / S. / .G", &both),
            ("`S` is the start. There is exactly one occurrence of this.", "2 / S. / GG", start),
        ],
    );
}

#[test]
fn a_number_of_so_many_digits_does_not_start_with_0() {
    let number = r#"n | len(n) == 5 | n in [0-9] | n[1] != "0""#;
    assert_complete(
        "Input\n",
        &[("The only line contains a five-digit number n.", "12345", number)],
    );
}

#[test]
fn a_guarantee_may_count_its_values_or_name_two_divisors() {
    assert_complete(
        "Input\nThe first line contains an integer n (1≤n≤50).\nThe second line contains ",
        &[
            (
                "n integers a1,…,an. It is guaranteed that each of those n values is either 0 or 1.",
                "3 / 1 0 1",
                "n; a[n] | 1 <= n <= 50 | a in {0, 1}",
            ),
            (
                "two integers u and v (1≤u,v≤n). It is guaranteed that n is divisible by both u and v.",
                "12 / 3 4",
                "n; u v | 1 <= n <= 50 | 1 <= u, v <= n | n % u == 0 | n % v == 0",
            ),
        ],
    );
}

#[test]
fn all_words_are_those_of_the_list() {
    let text = "Input\nThe first line contains a string s (1≤|s|≤50) of lowercase letters.\n\
        The second line contains an integer n (1≤n≤9).\n\
        Each of the next n lines contains a word w_i (1≤|w_i|≤20) of lowercase letters. ";
    for (promise, may_be_s) in
        [("All words are distinct.", true), ("s and all w_i are distinct.", false)]
    {
        let description =
            super::inferred(&format!("{text}{promise}"), "abc / 2 / a / bc").description;
        assert!(description.validate(b"abc\n2\na\na\n").is_err(), "{promise}");
        assert_eq!(description.validate(b"abc\n2\nabc\na\n").is_ok(), may_be_s, "{promise}");
    }
}

#[test]
fn a_story_may_repeat_that_brackets_match() {
    assert_complete(
        "You are given a regular bracket sequence s.\nInput\n",
        &[(
            "The only line contains a regular bracket sequence s (2≤|s|≤50).",
            "(())",
            "s | s in [()] | balanced(s) | 2 <= len(s) <= 50",
        )],
    );
}

#[test]
fn groups_colours_and_permutations_of_other_kinds_are_read() {
    assert_complete(
        "## Input\n",
        &[
            (
                r"The only line contains integers $m$ and $k$ (${2 \le m \le \color{red}{90}}$, $1 \le k \le {m \over 2}$).",
                "9 4",
                "m k | 2 <= m <= 90 | 1 <= k <= m / 2",
            ),
            (
                r"The first line contains an integer $n$ ($1 \le n \le 9$). The second line contains $n$ integers $p_1, \ldots, p_n$. $p$ is a permutation of $0, 1, \ldots, n - 1$.",
                "3 / 2 0 1",
                "n; p[n] | 1 <= n <= 9 | 0 <= p | permutation(p)",
            ),
        ],
    );
}

#[test]
fn what_is_promised_of_answers_asks_nothing_of_the_input() {
    let start = "The only line contains an integer n (1 ≤ n ≤ 9).";
    for promise in [
        "It is guaranteed that if such a way exists, there exists one of at most 99 steps.",
        "Under the given constraints, it is guaranteed that a cut is possible.",
    ] {
        assert_complete("Input\n", &[(&format!("{start} {promise}"), "3", "n | 1 <= n <= 9")]);
    }
}

#[test]
fn a_long_layout_is_read_to_its_end() {
    let words = "The first line contains four integers n, p, k, m (2 ≤ n, p, k, m ≤ 50). \
        The next n lines contain two integers x and y each (1 ≤ x, y ≤ 50). \
        The next p lines contain two integers l and r each (1 ≤ l ≤ r ≤ 50). \
        The next k lines contain two integers c and d each (1 ≤ c, d ≤ 50). \
        The next m lines contain two integers u and v each (1 ≤ u, v ≤ 50).";
    let found =
        super::inferred(&format!("Input\n{words}"), &format!("2 2 2 2{}", " / 2 2".repeat(8)));
    let wanted = "n p k m; repeat n { x y }; repeat p { l r }; repeat k { c d }; repeat m { u v }";
    assert!(
        super::shown(&found).starts_with(wanted) && !found.format_guessed,
        "{}",
        super::shown(&found)
    );
}

#[test]
fn a_plural_means_every_list_and_a_number_may_be_in_words() {
    let lists = "The first line contains integers n and m (1 ≤ n, m ≤ 9). \
        The second line contains n integers a_1, …, a_n (1 ≤ a_i ≤ 99). \
        The third line contains m integers b_1, …, b_m (1 ≤ b_i ≤ 99).";
    assert_complete(
        "Input\n",
        &[
            (
                &format!("{lists} Both arrays are given in strictly increasing order."),
                "2 3 / 1 4 / 2 3 7",
                "n m; a[n]; b[m] | 1 <= n, m <= 9 | 1 <= a <= 99 | 1 <= b <= 99 | a[i] < a[i + 1] | b[i] < b[i + 1]",
            ),
            (
                "The only line contains a positive integer k, not exceeding two million.",
                "5",
                "k | 1 <= k <= 2000000",
            ),
        ],
    );
}

#[test]
fn a_string_is_not_as_long_as_a_list_by_chance() {
    let words = "Input\nThe first line contains an integer n (1 ≤ n ≤ 9). The second line contains n integers. \
        The last line contains a string s of at most 100 characters `L` and `R`.";
    let found = super::inferred(words, "3 / 1 2 2 / RRL").description;
    assert!(found.validate(b"1\n1\nLRLR\n").is_ok());
}

#[test]
fn points_and_words_that_are_distinct_are_those_of_the_list_before() {
    let start =
        "The first line contains an integer n (1 ≤ n ≤ 9). Each of the next n lines contains";
    let word = |name| format!("a word {name} (1 ≤ |{name}| ≤ 5) of lowercase letters.");
    assert_complete(
        "Input\n",
        &[
            (
                &format!("{start} two integers x and y (0 ≤ x, y ≤ 9). All points are distinct."),
                "2 / 0 0 / 3 0",
                "n; repeat n { x y } | 1 <= n <= 9 | 0 <= x, y <= 9 | distinct(x, y)",
            ),
            (
                &format!(
                    "{start} {} All words are distinct. Each of the next n lines contains {}",
                    word("s"),
                    word("t")
                ),
                "2 / ab / c / ab / ab",
                "n; repeat n { s }; repeat n { t } | 1 <= n <= 9 | 1 <= len(s) <= 5 | s in [a-z] | distinct(s) | 1 <= len(t) <= 5 | t in [a-z]",
            ),
            (
                "The first line contains t (1 ≤ t ≤ 9), the number of test cases. Each test case is a line with two integers a and b (1 ≤ a, b ≤ 99).",
                "2 / 10 7 / 2 1",
                "t; repeat t { a b } | 1 <= t <= 9 | 1 <= a, b <= 99",
            ),
        ],
    );
}

#[test]
fn one_capital_is_counted_and_an_order_needs_no_guess_beside_it() {
    assert_complete(
        "",
        &[
            (
                "Input\nThe only line contains a string s (2 ≤ |s| ≤ 9) of uppercase and lowercase letters. s has exactly one uppercase letter.",
                "aBc",
                "s | 2 <= len(s) <= 9 | s in [A-Za-z] | count(s[i] in [A-Z]) == 1",
            ),
            (
                "Ann keeps n distinct stones.\nInput\nThe first line contains an integer n (1 ≤ n ≤ 9). The second line contains n integers a_1, …, a_n (0 ≤ a_1 < a_2 < … < a_n ≤ 99).",
                "3 / 1 5 9",
                "n; a[n] | 1 <= n <= 9 | 0 <= a <= 99 | a[i] < a[i + 1]",
            ),
        ],
    );
}

#[test]
fn differences_lengths_and_plain_sentences_of_the_story() {
    assert_complete(
        "",
        &[
            (
                "Input\nThe only line contains two strings s and t (1 ≤ |s|, |t| ≤ 9) of lowercase letters. |s| - |t| is either 0 or 2.",
                "abc d",
                "s t | 1 <= len(s), len(t) <= 9 | s in [a-z] | t in [a-z] | len(s) - len(t) in {0, 2}",
            ),
            (
                "Input\nThe only line contains a string s (1 ≤ |s| ≤ 9). s consists of lowercase letters.",
                "a",
                "s | 1 <= len(s) <= 9 | s in [a-z]",
            ),
            (
                "Ann sells n hats. All the prices are distinct.\nInput\nThe first line contains an integer n (1 ≤ n ≤ 9). The second line contains n integers p_1, …, p_n (1 ≤ p_i ≤ 99) — the prices.",
                "3 / 5 1 9",
                "n; p[n] | 1 <= n <= 9 | 1 <= p <= 99 | distinct(p)",
            ),
        ],
    );
}
