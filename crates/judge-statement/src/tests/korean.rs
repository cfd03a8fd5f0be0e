//! Korean prose.

use super::assert_complete;

#[test]
fn layouts_and_bounds() {
    assert_complete(
        "입력\n",
        &[
            (
                "첫째 줄에 상자의 개수 N(1 ≤ N ≤ 100,000)이 주어진다. 둘째 줄에는 각 상자의 무게가 주어진다. 무게는 500보다 작거나 같은 자연수이고, 중복되지 않는다.",
                "3 / 7 2 9",
                "N; a[N] | 1 <= N <= 100000 | 1 <= a <= 500 | distinct(a)",
            ),
            (
                "첫째 줄에 N과 M이 주어진다. N과 M은 2 이상 50 이하의 정수이다. 둘째 줄부터 N+1번째 줄까지 밭의 상태가 주어진다. '.'는 흙, '*'는 돌이다.",
                "2 3 / .*. / **.",
                "N M; repeat N { S } | 2 <= N <= 50 | 2 <= M <= 50 | len(S) == M | S in [*.]",
            ),
            (
                "첫째 줄에 n과 m이 주어진다. (2 ≤ n ≤ 50, 1 ≤ m ≤ n * (n - 1) / 2)",
                "4 3",
                "n m | 2 <= n <= 50 | 1 <= m <= n * (n - 1) / 2",
            ),
            (
                "0이 아닌 두 개의 정수 A, B가 주어진다. (-9 ≤ A, B ≤ 9)",
                "3 -4",
                "A B | A != 0 | B != 0 | -9 <= A, B <= 9",
            ),
            (
                "첫째 줄에 넓이가 r^2인 판의 개수 N이 주어진다. (1 ≤ N ≤ 107)",
                "3",
                "N | 1 <= N <= 10^7",
            ),
            (
                "첫째 줄에 길이가 40을 넘지 않는 문자열 S가 주어진다. S는 알파벳 소문자와 숫자로만 이루어져 있다.",
                "ab3",
                "S | len(S) <= 40 | S in [0-9a-z]",
            ),
            (
                "첫째 줄에 테스트 케이스의 개수 T(50 이하의 자연수)가 주어진다. 각 테스트 케이스의 첫째 줄에 N(2 ≤ N ≤ 105)이 주어지고, 다음 N-1개의 줄에 트리의 간선 u, v가 주어진다. (1 ≤ u, v ≤ N)",
                "1 / 3 / 1 2 / 3 2",
                "T; repeat T { N; repeat N - 1 { u v } } | 1 <= T <= 50 | 2 <= N <= 10^5 | tree(u, v, N) | 1 <= u, v <= N",
            ),
            (
                "첫째 줄에 점의 개수 N이 주어진다. (1 ≤ N ≤ 99) 다음 N개의 줄에 점의 x좌표와 y좌표가 주어진다. 좌표는 절댓값이 1,000을 넘지 않는 정수이다.",
                "2 / 0 -4 / 3 5",
                "N; repeat N { x y } | 1 <= N <= 99 | abs(x) <= 1000 | abs(y) <= 1000",
            ),
        ],
    );
}

#[test]
fn letters_that_are_saved_in_parts_are_read_alike() {
    let words = "첫째 줄에 100 이하의 자연수 N이 주어진다.";
    let parts: String = unicode_normalization::UnicodeNormalization::nfd(words).collect();
    assert_complete("입력\n", &[(&parts, "7", "N | 1 <= N <= 100")]);
}

#[test]
fn the_form_of_a_query_may_follow_its_name() {
    let text = "## 입력\n첫째 줄에 n(1 ≤ n ≤ 99), m(1 ≤ m ≤ 50)이 주어진다. 다음 m개의 줄에는 각각의 연산이 주어진다. \
        잇는 연산은 0 a b의 형태이다. 묻는 연산은 1 a b의 형태이다.";
    let found = super::shown(&super::inferred(text, "5 3 / 0 1 3 / 1 1 5 / 0 4 2"));
    assert!(found.starts_with(r#"n m; repeat m { one of { "0" a b | "1" a b } }"#), "{found}");
}

#[test]
fn a_count_of_later_lines_is_no_length_of_a_name() {
    let text = "## 입력\n첫째 줄에 N, M이 주어진다. (1 ≤ N, M ≤ 99) 둘째 줄부터 N개의 줄에 이름이 주어지고, \
        다음 M개의 줄에 이름이 주어진다. 이름은 알파벳 소문자로만 이루어지며, 그 길이는 20 이하이다.";
    let description = super::inferred(text, "2 3 / kim / lee / park / kim / yu").description;
    assert!(description.validate(b"1 1\nchoi\nhan\n").is_ok());
}

#[test]
fn a_rule_with_an_exception_is_not_passed_over() {
    let rule = "수가 0인 경우를 제외하고는 반드시 1로 시작한다.";
    let text = format!(
        "## 입력\n첫째 줄에 0과 1로만 이루어진 문자열 S가 주어진다. S의 길이는 99 이하이다. {rule}"
    );
    assert_eq!(super::inferred(&text, "1100").unread, [rule]);
}

#[test]
fn units_counted_symbols_and_orders_are_read() {
    let list = "첫째 줄에 물건의 개수 N(1 ≤ N ≤ 99)이 주어진다. 둘째 줄에 물건의 가격이";
    let grid = "첫째 줄에 N과 M이 주어진다. (2 ≤ N, M ≤ 8) 둘째 줄부터 N개의 줄에 지도가 주어진다.";
    for (words, sample, part) in [
        (
            format!("{list} 주어진다. 가격은 100원 이상 900원 이하이다."),
            "2 / 300 100",
            "100 <= a <= 900",
        ),
        (format!("{list} 작은 수부터 큰 수의 순서로 주어진다."), "3 / 1 5 9", "a[i] < a[i + 1]"),
        (
            format!(
                "{grid} 0은 길, 1은 벽, 2는 불이다. 2의 개수는 2보다 크거나 같고, 5보다 작거나 같은 자연수이다."
            ),
            "2 3 / 0 2 1 / 2 0 0",
            "2 <= sum(count(a, 2)) <= 5",
        ),
        (
            format!("{grid} '.'는 길, 'K'는 열쇠이다. 'K'는 한 개 있다."),
            "2 3 / .K. / ...",
            "count(S, \"K\") == 1",
        ),
        (
            "첫째 줄에 두 정수 A와 B가 주어진다. 수의 길이는 5,000자리를 넘지 않는다.".to_owned(),
            "12 345",
            "len(B) <= 5000",
        ),
        ("첫째 줄에 글자 수 N이 주어진다. (2 ≤ N ≤ 100)".to_owned(), "4", "2 <= N <= 100"),
    ] {
        let found = super::shown(&super::inferred(&format!("입력\n{words}"), sample));
        assert!(found.contains(part), "{words}\n  wanted {part}\n  got    {found}");
    }
}

#[test]
fn numbered_lines_give_a_plain_count() {
    let text = "입력\n첫째 줄에 N과 M이 주어진다. (1 ≤ N, M ≤ 9) 둘째 줄부터 N+1번째 줄까지 정수 a가 주어진다. \
        N+2번째 줄부터 N+M+1번째 줄까지 정수 b, c가 주어진다.";
    let found = super::shown(&super::inferred(text, "2 3 / 5 / 7 / 1 2 / 2 2 / 1 1"));
    assert!(found.starts_with("N M; repeat N { a }; repeat M { b c }"), "{found}");
}

#[test]
fn large_numbers_and_latin_units_are_read() {
    let list =
        "첫째 줄에 상자의 수 N(1 ≤ N ≤ 99)이 주어진다. 둘째 줄에 상자의 무게가 주어진다. 무게는";
    for (limit, value) in [
        ("5천", "5000"),
        ("2만 5천", "25000"),
        ("1억 5천만", "150000000"),
        ("2,000kg", "2000"),
        ("500g", "500"),
        ("300㎏", "300"),
    ] {
        let (words, wanted) = (
            format!("{list} {limit} 이하의 자연수이다."),
            format!("N; a[N] | 1 <= N <= 99 | 1 <= a <= {value}"),
        );
        assert_complete("입력\n", &[(&words, "2 / 7 9", &wanted)]);
    }
}

#[test]
fn two_nouns_that_differ_are_two_values_of_one_row() {
    let start = "입력\n첫째 줄에 도시의 개수 N과 버스의 개수 M이 주어진다. (2 ≤ N, M ≤ 99) \
        다음 M개의 줄에는 버스의 출발 도시, 도착 도시, 비용이 주어진다.";
    for promise in ["출발 도시와 도착 도시는 다르다.", "시작 도시와 도착 도시가 같은 경우는 없다."]
    {
        let found =
            super::shown(&super::inferred(&format!("{start} {promise}"), "3 2 / 1 2 5 / 2 3 4"));
        assert!(found.contains("| a != b") && !found.contains("distinct"), "{found}");
    }
}

#[test]
fn a_range_may_stand_before_its_noun_and_a_repeat_may_be_denied() {
    let start = "입력\n첫째 줄에 N과 K가 주어진다. (2 ≤ N ≤ 99) K는 1과 N 사이의 정수이다. \
        둘째 줄에 N개의 정수가 주어진다. 이 수들은 모두 1 이상 500 이하이다.";
    let wanted = "N K; a[N] | 2 <= N <= 99 | 1 <= K <= N | 1 <= a <= 500";
    assert_complete(
        start,
        &[
            ("", "3 2 / 7 9 4", wanted),
            (
                " 같은 수가 두 번 나오는 일은 없다.",
                "3 2 / 7 9 4",
                &format!("{wanted} | distinct(a)"),
            ),
        ],
    );
}
