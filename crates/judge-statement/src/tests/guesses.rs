//! What is guessed where no sentence was matched to a value.

use super::{inferred, shown};

#[track_caller]
fn assert_guesses(rows: &[(&str, &str, &str)]) {
    for (words, sample, part) in rows {
        let found = shown(&inferred(&format!("Input\n{words}"), sample));
        assert!(found.contains(part), "{words}\n  wanted {part}\n  got    {found}");
    }
}

#[test]
fn times_dates_and_addresses_are_numbers_with_marks() {
    let words = "The only line contains a string s.";
    assert_guesses(&[
        (
            words,
            "23:40",
            "s1 + \":\" + s2 | 0 <= s1 <= 23 | 0 <= s2 <= 59 | digits(s1, 2) | digits(s2, 2)",
        ),
        (words, "9:30", "s1 + \":\" + s2 | 1 <= s1 <= 12 | 0 <= s2 <= 59 | digits(s2, 2)"),
        (words, "21.01.08", "1 <= s1 <= 28 | 1 <= s2 <= 12 | 1 <= s3 <= 12 | digits(s1, 2)"),
        (words, "10.0.20.1", "s3 + \".\" + s4 | 0 <= s1 <= 255 | 0 <= s2 <= 255"),
        ("The only line contains a string s (1 ≤ |s| ≤ 50).", "3-1", "s | 1 <= len(s) <= 50"),
    ]);
}

#[test]
fn a_limit_that_is_shown_twice_serves_two_values() {
    let list =
        "The first line contains an integer n (1 ≤ n ≤ 5000). The second line contains n integers.";
    assert_guesses(&[
        (&format!("{list} No parcel weighs more than 5000 grams."), "2 / 7 9", "1 <= a <= 5000"),
        (list, "2 / 7 9", "1 <= a <= 10"),
    ]);
}

#[test]
fn strings_of_one_length_are_no_reason_to_ignore_a_limit() {
    let words = "The first line contains an integer n (1 ≤ n ≤ 9). The next n lines contain a string s each.";
    assert_guesses(&[
        (
            &format!("{words} No ribbon has more than 2000 beads."),
            "2 / abc / cab",
            "len(s) <= 2000",
        ),
        (words, "2 / abc / cab", "len(s) == 3"),
    ]);
}

#[test]
fn two_values_after_a_list_keep_to_its_size() {
    let words = "The first line contains an integer n (2 ≤ n ≤ 500). The second line contains n integers \
        a_i (1 ≤ a_i ≤ 99). The third line contains two integers s and e.";
    assert_guesses(&[(words, "3 / 5 6 7 / 1 3", "1 <= s <= n | 1 <= e <= n")]);
}

#[test]
fn a_list_of_letters_is_an_alphabet_and_advice_on_printing_is_no_promise() {
    let words = "The only line contains a string s consisting of no more than 1000 characters `a`, `b`, ..., `t`. \
        Please, do not use the `%lld` specifier to read or write 64-bit integers.";
    let inference = inferred(&format!("## Input\n{words}"), "abt");
    assert_eq!(
        (&*shown(&inference), inference.unread),
        ("s | len(s) <= 1000 | s in [a-t]", vec![])
    );
}

#[test]
fn a_limit_on_a_total_is_kept_however_it_is_worded() {
    let cases = "The first line contains the number of test cases t (1 ≤ t ≤ 99). The first line of each test case contains integers n and m (1 ≤ n, m ≤ 5000). The second line contains n integers (1 ≤ ai ≤ 9).";
    for (words, part) in [
        ("The sum of n from all test cases doesn't exceed 7000.", "sum(n) <= 7000"),
        ("The sum of n as well as the sum of m does not exceed 7000.", "sum(m) <= 7000"),
        ("The sum of the products n×m over all test cases is at most 7000.", "sum(n * m) <= 7000"),
        ("The sum of n values over all test cases is at most 7000.", "| sum(n) <= 7000"),
        ("Neither the sum of n nor the sum of m over all tests exceeds 7000.", "sum(m) <= 7000"),
        ("The sizes in one test add up to no more than 7000.", "sum(n) <= 7000"),
        ("The total number of parcels does not exceed 7000.", "sum(n) <= 7000"),
    ] {
        assert_guesses(&[(&format!("{cases} {words}"), "2 / 1 4 / 7 / 2 3 / 1 1", part)]);
    }
}

#[test]
fn other_bases_the_calendar_and_totals_are_guessed() {
    let cases = "The first line contains the number of test cases t (1≤t≤50). The first line of \
                 each test case contains n (1≤n≤200). The second line contains n integers a1,…,an (1≤ai≤9).";
    assert_guesses(&[
        (
            "The only line contains x (1 ≤ x < 2^{5000}). x is given in binary.",
            "10110",
            r#"x in [01] | x[1] != "0" | len(x) <= 5000"#,
        ),
        ("The only line contains a string s.", "friday", r#"s in {"monday", "tuesday", "#),
        (
            &format!("{cases} The sum of n over all test cases is not greater that 300."),
            "1 / 2 / 4 5",
            "sum(n) <= 300",
        ),
        (
            "The first line contains n (1≤n≤99). The second line contains n integers a1,…,an \
             (1≤ai≤5000). The sum of all bills does not exceed 9000.",
            "2 / 4 5",
            "sum(a) <= 9000",
        ),
    ]);
}

#[test]
fn a_few_values_with_a_name_each_are_no_list() {
    assert_guesses(&[(
        "The first line contains n (1≤n≤99). Then follow n lines, two integers per line: \
         x_i, y_i (|x_i|, |y_i| ≤ 1000) — the nodes.",
        "3 / 4 5 / 1 0 / 7 7",
        "n; repeat n { x y } | 1 <= n <= 99 | |x|, |y| <= 1000",
    )]);
}

#[test]
fn only_the_limits_for_the_full_score_count() {
    let words = "The only line contains an integer n. To get 30 points, solve it for 1 ≤ n ≤ 20. \
                 To get 100 points, solve it for 1 ≤ n ≤ 9000.";
    assert_eq!(shown(&inferred(&format!("Input\n{words}"), "5")), "n | 1 <= n <= 9000");
}

#[test]
fn words_come_from_the_list_that_is_spelled_out() {
    assert_guesses(&[
        (
            "The only line has a string s. s is Monday, Tuesday, or Friday.",
            "Friday",
            r#"s in {"Monday", "Tuesday", "Friday"}"#,
        ),
        (
            "The only line has a string s, such as RED, GREEN, BLUE and so on.",
            "RED",
            r#"s in {"RED", "GREEN", "BLUE"}"#,
        ),
        ("The only line has x (0 ≤ x < 2^{90}) in binary.", "101", r#"x[1] != "0" if len(x) > 1"#),
    ]);
}

#[test]
fn bounds_with_an_unknown_subject_go_to_the_values_that_have_none() {
    let edges = "The first line contains integers n and m (2 ≤ n ≤ 900, 1 ≤ m ≤ 900). \
        Each of the next m lines contains three integers. The last line contains two integers.";
    let sample = "4 3 / 1 2 3 / 2 4 1 / 3 4 2 / 1 4";
    let found = inferred(&format!("Input\n{edges} A fare is from 0 to 699."), sample).description;
    assert!(found.validate(b"2 1\n1 2 699\n1 2\n").is_ok());
    for illegal in ["2 1\n1 2 700\n1 2\n", "2 1\n1 3 5\n1 2\n", "2 1\n1 2 5\n1 3\n"] {
        assert!(found.validate(illegal.as_bytes()).is_err(), "{illegal}");
    }
    let list =
        "The first line contains an integer n (1 ≤ n ≤ 50). The second line contains n integers.";
    assert_guesses(&[
        (&format!("{list} A reading is between -40 and 9."), "3 / 1 3 2", "-40 <= a <= 9"),
        (&format!("{list} A sweet weighs either 1 or 2."), "3 / 1 2 2", "a in {1, 2}"),
        (&format!("{list} The answer is at most 7."), "3 / 1 3 2", "1 <= a <= n"),
    ]);
}

#[test]
fn positions_count_from_zero_where_the_samples_do_and_end_with_their_string() {
    let pairs = "Each of the next m lines contains two integers u and v.";
    assert_guesses(&[
        (
            &format!("The first line contains integers n and m (2 ≤ n, m ≤ 50). {pairs}"),
            "4 3 / 0 1 / 2 3 / 0 2",
            "0 <= u <= n - 1 | 0 <= v <= n - 1",
        ),
        (
            &format!(
                "The first line contains a string s (1 ≤ |s| ≤ 50). The second line contains an integer m (1 ≤ m ≤ 50). {pairs}"
            ),
            "abcab / 2 / 1 2 / 2 2",
            "1 <= v <= len(s)",
        ),
    ]);
}

#[test]
fn samples_with_the_same_few_lines_show_their_number() {
    let found = crate::infer(crate::read("Input\nThe first line contains the name of a gesture, the next show two more.\nOutput\nPrint it.").ok().as_ref(), &["rock\nrock\npaper\n", "paper\nrock\npaper\n"], &[]).unwrap();
    assert!(found.description.validate(b"rock\npaper\nrock\n").is_ok());
    assert!(found.description.validate(b"rock\n").is_err());
}

#[test]
fn a_line_of_numbers_is_no_string() {
    let words = "Input\nThe first line contains an integer m (1 ≤ m ≤ 50). Next m lines contain one request each.";
    let found = inferred(words, "5 / 13 0 / 13 0 -1 / 10 1 / 12 1 5 / 14 3").description;
    let format = found.draft().format_text();
    assert!(format.contains("repeat m { one of"), "{format}");
    assert!(
        found.validate(b"2\n3 - -\n1 1\n").is_err() && found.validate(b"2\n12 1 1\n10 1\n").is_ok()
    );
}

#[test]
fn a_list_may_be_half_as_long_as_its_count() {
    let samples = ["6\n5 11 44\n", "2\n99\n", "8\n31 15 65 7\n"];
    let found = crate::infer(None, &samples, &[]).unwrap().description;
    assert!(found.validate(b"4\n5 6\n").is_ok());
    assert!(found.validate(b"4\n5 6 7 8\n").is_err());
}

#[test]
fn the_letter_of_a_kind_of_query_names_no_value() {
    let words = "Input\nThe first line contains an integer n (1 ≤ n ≤ 50). \
        Then come the requests, where A adds a value x (1 ≤ x ≤ 9) and Q asks for the sum.";
    let found = inferred(words, "4 / A 3 / Q / A 5 / Q").description;
    let format = found.draft().format_text();
    assert!(format.contains(r#"one of { "A" x | "Q" }"#), "{format}");
}

#[test]
fn a_noun_stands_for_the_symbol_that_it_explains() {
    assert_guesses(&[
        (
            "The first line contains integers n and m (1≤n,m≤9). Each of the next n lines contains m characters, \"#\" for a rock and \".\" for sand. There are at most 5 rock cells.",
            "2 3 / .#. / ##.",
            "count(S, \"#\") <= 5",
        ),
        (
            "첫째 줄에 N(2 ≤ N ≤ 9)이 주어진다. 다음 N개의 줄에는 N개의 정수가 주어진다. 0은 길, 1은 나무, 2는 우물이다. 우물의 개수는 1 이상 3 이하이다.",
            "2 / 0 2 / 1 1",
            "1 <= sum(count(a, 2)) <= 3",
        ),
    ]);
}

#[test]
fn a_korean_bound_goes_to_just_the_values_that_it_means() {
    assert_guesses(&[
        (
            "첫째 줄에 밭의 세로 크기 N과 가로 크기 M이 주어진다. 이 값은 모두 40보다 작거나 같은 자연수이다.",
            "3 7",
            "1 <= N <= 40 | 1 <= M <= 40",
        ),
        (
            "첫째 줄에 역의 개수 N(1 ≤ N ≤ 100)과 기차의 개수 M(1 ≤ M ≤ 500)이 주어진다. 다음 M개의 줄에는 기차의 정보가 주어진다. 기차 요금은 0 이상 십억 이하이다.",
            "4 5 / 1 2 50 / 2 3 7 / 3 1 20 / 4 1 9 / 2 4 11",
            "0 <= c <= 1000000000 | 1 <= a <= N | 1 <= b <= N",
        ),
        (
            "테스트 케이스의 개수는 5,000개를 넘지 않는다. 각 테스트 케이스는 정수 n(2 ≤ n ≤ 99) 하나로 이루어져 있다. 입력의 마지막 줄에는 0이 하나 주어진다.",
            "4 / 8 / 0",
            "count(n) <= 5000",
        ),
    ]);
}

#[test]
fn a_count_holds_for_the_rows_or_the_grid_as_the_words_say() {
    let grid = "The first line contains integers n and m (1≤n,m≤9). Each of the next n lines contains a string of length m consisting of \"#\" and \".\", where \"#\" is a rock.";
    for (words, count) in [
        ("Each row contains at most 2 \"#\".", Some("count(S[i] == \"#\") <= 2")),
        ("There are at most 2 rocks.", Some("count(S, \"#\") <= 2")),
        ("Each column contains at most 2 \"#\".", None),
        ("A mole digs through at most 2 rocks.", None),
    ] {
        let found = inferred(&format!("Input\n{grid} {words}"), "2 3 / .#. / #..");
        let mut texts = found.constraints.iter().map(|inferred| inferred.text.as_str());
        assert_eq!(texts.find(|text| text.contains("count(")), count, "{words}");
    }
}

#[test]
fn a_square_sample_does_not_leave_the_width_of_a_map_unused() {
    let words = "첫째 줄에 밭의 세로 크기 N과 가로 크기 M이 주어진다. (2 ≤ N, M ≤ 8) 둘째 줄부터 N개의 줄에 밭의 모양이 주어진다.";
    assert_guesses(&[(words, "3 3 / 0 1 0 / 1 1 0 / 0 0 2", "repeat N { a[M] }")]);
}

#[test]
fn a_period_does_not_end_before_it_starts() {
    let rows = |what| {
        format!(
            "The first line contains n (1 ≤ n ≤ 99). Each of the next n lines contains two integers \
             l and r (1 ≤ l, r ≤ 500) — {what} of a lesson."
        )
    };
    let is_ordered = |what, sample| {
        shown(&inferred(&format!("Input\n{}", rows(what)), sample)).contains("l <= r")
    };
    assert!(is_ordered("the start time and the end time", "2 / 1 4 / 3 3"));
    assert!(!is_ordered("the start time and the end time", "2 / 1 4 / 3 2"));
    assert!(!is_ordered("the start room and the end room", "2 / 1 4 / 3 3"));
}

#[test]
fn a_choice_in_the_story_bounds_a_list_but_an_example_does_not() {
    let input =
        "## Input\nThe first line contains n (1 ≤ n ≤ 99). The second line contains n integers.";
    let found =
        |story| shown(&inferred(&format!("## Statement\n{story}\n{input}"), "3 / 50 20 50"));
    assert!(found("Each coin is worth either 20 or 50.").contains("a in {20, 50}"));
    assert!(!found("The coins of Monday are 20, 50 and 20.").contains(" in {"));
}

#[test]
fn rows_with_no_count_end_in_a_mark() {
    let words = "The first line contains n (1 ≤ n ≤ 99). Then each task is described.";
    assert_guesses(&[
        (words, "3 / 10 -1 / 7 1 -1 / 4 1 2 -1", r#"repeat n { a A[] "-1" }"#),
        (words, "3 / 2 3 -1 / 3 -1 / -1", r#"repeat n { A[] "-1" }"#),
        (words, "3 / 1 2 3 0 / 2 0 / 3 1 0", r#"repeat n { a A[] "0" }"#),
    ]);
}

#[test]
fn two_rows_of_two_words_are_no_table() {
    let words = "The first line contains an integer n (1 ≤ n ≤ 99). Each of the next n lines contains \
        the start time and the end time of a shift in the format HH:MM.";
    let found = shown(&inferred(&format!("Input\n{words}"), "2 / 09:00 10:30 / 13:15 23:59"));
    assert!(!found.contains("[n]"), "{found}");
}

#[test]
fn a_label_before_each_number_stays_as_it_is() {
    let words = "The only line contains a string s.";
    assert_guesses(&[(words, "K-47", "\"K-\" + s | 1 <= s <= 100")]);
}

#[test]
fn a_count_of_digits_bounds_the_numbers_that_have_it() {
    assert_guesses(&[
        (
            "The only line contains a 4-digit integer.",
            "2071",
            "len(a) == 4 | a in [0-9] | a[1] != \"0\"",
        ),
        (
            "The only line contains integers x and y. A ticket has a three digit number.",
            "207 5",
            "100 <= x <= 999 | 1 <= y <= 10",
        ),
        (
            "The only line contains an integer x. A ticket has at most three digit numbers.",
            "207",
            "1 <= x <= 1000",
        ),
    ]);
    let found = shown(&inferred("입력\n첫째 줄에 네 자리 자연수 X가 주어진다.", "2071"));
    assert_eq!(found, "X | 1000 <= X <= 9999");
}

#[test]
fn the_members_of_counted_rows_are_numbered_up_to_the_first_value() {
    let words = "The first line contains integers n and m (1 ≤ n, m ≤ 90). Each of the next m lines contains an integer k (1 ≤ k ≤ 9) and then k integers.";
    assert_guesses(&[(words, "6 2 / 2 1 5 / 1 4", "1 <= a <= n")]);
}

#[test]
fn what_is_given_under_a_condition_takes_no_line_from_a_string() {
    let words = "입력\n첫째 줄에 테스트 케이스의 개수가 주어진다. 각 테스트 케이스는 한 줄로 이루어져 있고, 그린 순서대로 길이가 W인 문자열이 주어진다. (1 ≤ W ≤ 70,000) 지우기를 눌렀다면, '-'가 주어진다. 화살표의 입력은 '<'와 '>'로 주어진다.";
    let found = shown(&inferred(words, "2 / ab<c / >>d"));
    assert!(found.contains(") <= 70000") && !found.contains("repeat W"), "{found}");
}

#[test]
fn digits_with_no_leading_zero_are_a_string_that_has_none() {
    let words = "The first line contains an integer n (1 ≤ n ≤ 9). The second line contains n integers, the seat numbers. Each seat number has exactly four digits and no leading zero.";
    assert_guesses(&[(words, "2 / 1234 9012", "[1] != \"0\"")]);
}

#[test]
fn a_story_that_forbids_runs_of_three_is_not_passed_over() {
    let input = "Input\nThe first line contains an integer n (1 ≤ n ≤ 9). The second line contains n integers a_1, …, a_n (1 ≤ a_i ≤ 3).";
    let unread = |story| inferred(&format!("{story}\n{input}"), "4 / 1 1 2 1").unread;
    assert_eq!(unread("Ann never puts three cups of one colour in a row.").len(), 1);
    assert!(unread("Ann likes three cups of one colour in a row.").is_empty());
}

#[test]
fn a_number_of_very_many_digits_is_a_string() {
    let words = "입력\n첫째 줄에 자연수 Y가 주어진다. Y는 50,000자리 이하의 수이다.";
    let found = shown(&inferred(words, "7654321"));
    assert!(found.contains("Y in [0-9]") && found.contains("len(Y) <= 50000"), "{found}");
}
