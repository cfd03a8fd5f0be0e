//! Plain `stress` finds slow inputs. Each program here counts the steps that it would take, and
//! spins only when they are too many, so the speed of the machine decides nothing.

use super::{SPIN, input_of, program, summing};
use crate::needs;
use crate::support::{Folder, assert_mentions};

/// A search ends at its first failure, long before this.
const PLAIN: &str = "stress a.cpp --time 5m --no-shrink --no-save --time-limit 100ms";
const ARRAY: (&str, &str) = ("N; A[N]", "'1 <= N <= 2000', '2 <= A <= 10^9'");
const GRAPH: (&str, &str) = (
    "N M; repeat M { u v w }",
    "'2 <= N <= 2000', '1 <= M <= 2000', '1 <= w <= 10^9', 'simple(u, v)', 'connected(u, v, N)'",
);
const READ_GRAPH: &str = "int n = next(), m = next(); vector<vector<pair<int, long>>> g(n + 1);
    while (m--) { int u = next(), v = next(); long w = next(); g[u].push_back({v, w}); g[v].push_back({u, w}); }
    vector<long> d(n + 1, 4e18); d[1] = 0;";

/// `body` adds to `steps`, of which `most` are allowed.
fn counting((format, constraints): (&str, &str), most: u64, body: &str) -> Folder {
    let source = format!(
        "#include <cstdio>\n#include <cstring>\n#include <queue>\n#include <vector>\nusing namespace std;\n\
         long next() {{ long x; return scanf(\"%ld\", &x) == 1 ? x : 0; }}\n\
         int main() {{ long steps = 0; {body} if (steps > {most}) {{ {SPIN} }} }}"
    );
    let manifest = format!("[input]\nformat = '{format}'\nconstraints = [{constraints}]");
    Folder::with(&[("problem.toml", &manifest), ("a.cpp", &source)])
}

#[track_caller]
fn assert_too_slow(folder: Folder) {
    assert_eq!(folder.json(PLAIN)["stress"]["failure"]["verdict"], "TLE");
}

#[test]
fn trial_division_meets_large_primes() {
    needs!("g++");
    let body = "for (int n = next(); n--;) { long x = next(), d = 2; while (d < 300 && x % d) d++; steps += d == 300 && x > 9e8; }";
    assert_too_slow(counting(ARRAY, 1990, body));
}

#[test]
fn a_table_with_a_computed_key_meets_collisions() {
    needs!("g++");
    let body = "vector<vector<long>> table(2357);
        for (int n = next(); n--;) { long key = 3 * next() + 1; auto &chain = table[key % 2357]; size_t at = 0;
            while (at < chain.size() && chain[at] != key) at++, steps++;
            if (at == chain.size()) chain.push_back(key); }";
    assert_too_slow(counting(("N; A[N]", "'1 <= N <= 2300', '1 <= A <= 10^9'"), 2_000_000, body));
}

#[test]
fn dijkstra_meets_stale_entries() {
    needs!("g++");
    let body = "priority_queue<pair<long, int>> q; q.push({0, 1});
        while (q.size()) { int u = q.top().second; q.pop();
            for (auto [v, w] : g[u]) if (steps++, d[u] + w < d[v]) q.push({-(d[v] = d[u] + w), v}); }";
    assert_too_slow(counting(GRAPH, 400_000, &format!("{READ_GRAPH} {body}")));
}

#[test]
fn so_does_one_with_a_start_and_a_goal_in_a_graph_that_need_not_be_connected() {
    needs!("g++");
    let graph = (
        "N M s t; repeat M { u v w }",
        "'2 <= N <= 2000', '0 <= M <= 2000', '1 <= s, t, u, v <= N', 's != t', 'u != v', '1 <= w <= 10^9'",
    );
    let read = READ_GRAPH
        .replace("m = next();", "m = next(), s = next(), t = next();")
        .replace("d[1]", "d[s]");
    let body = "priority_queue<pair<long, int>> q; q.push({0, s});
        while (q.size() && q.top().second != t) { int u = q.top().second; q.pop();
            for (auto [v, w] : g[u]) if (steps++, d[u] + w < d[v]) q.push({-(d[v] = d[u] + w), v}); }";
    assert_too_slow(counting(graph, 400_000, &format!("{read} {body}")));
}

#[test]
fn so_does_one_with_few_vertices_and_edges_that_may_repeat() {
    needs!("g++");
    let graph = (
        "N M; repeat M { u v w }",
        "'2 <= N <= 20', '1 <= M <= 2000', '1 <= u, v <= N', '1 <= w <= 10^9'",
    );
    let body = "priority_queue<pair<long, int>> q; q.push({0, 1});
        while (q.size()) { int u = q.top().second; q.pop();
            for (auto [v, w] : g[u]) if (steps++, d[u] + w < d[v]) q.push({-(d[v] = d[u] + w), v}); }";
    assert_too_slow(counting(graph, 1_500_000, &format!("{READ_GRAPH} {body}")));
}

#[test]
fn an_open_grid_comes_with_a_start_and_a_goal_in_opposite_corners() {
    needs!("g++");
    let grid = (
        "H W; repeat H { S }; a b c d",
        "'1 <= H, W <= 50', 'S in [.#]', 'len(S) == W', '1 <= a, c <= H', '1 <= b, d <= W'",
    );
    let body = r#"int h = next(); next(); char s[51]; bool is_open = true;
        while (h-- && scanf("%s", s) == 1) is_open &= !strchr(s, '#');
        long a = next(), b = next(), c = next(), d = next(); steps = is_open * (c - a + d - b);"#;
    assert_too_slow(counting(grid, 97, body));
}

#[test]
fn a_plain_queue_meets_repeated_improvements() {
    needs!("g++");
    let body = "queue<int> q; vector<char> in(n + 1); q.push(1);
        while (q.size()) { int u = q.front(); q.pop(); in[u] = 0;
            for (auto [v, w] : g[u]) if (steps++, d[u] + w < d[v]) { d[v] = d[u] + w; if (!in[v]) in[v] = 1, q.push(v); } }";
    assert_too_slow(counting(GRAPH, 1_000_000, &format!("{READ_GRAPH} {body}")));
}

#[test]
fn naive_matching_meets_a_pattern_that_fits_its_text() {
    needs!("g++");
    let strings = ("S; T", "'S in [a-z]', 'T in [a-z]', '1 <= len(T) <= len(S) <= 2000'");
    let body = r#"char s[2001], t[2001]; if (scanf("%s %s", s, t) != 2) return 9; int n = strlen(s), m = strlen(t);
        for (int i = 0; i + m <= n; i++) { int j = 0; while (j < m && s[i + j] == t[j]) j++, steps++; if (j == m) break; }"#;
    assert_too_slow(counting(strings, 900_000, body));
}

#[test]
fn a_scan_meets_queries_of_one_kind_that_span_everything() {
    needs!("g++");
    let queries = (
        r#"N Q; repeat Q { one of { "1" x y | "2" l r } }"#,
        "'1 <= N, Q <= 2000', '1 <= x, y <= N', '1 <= l <= r <= N'",
    );
    let body = "next(); for (int q = next(); q--;) { long kind = next(), l = next(), r = next(); if (kind == 2) steps += r - l; }";
    assert_too_slow(counting(queries, 3_700_000, body));
}

#[test]
fn a_search_through_a_grid_meets_a_long_corridor() {
    needs!("g++");
    let grid = ("H W; repeat H { S }", "'1 <= H, W <= 41', 'S in [.#]', 'len(S) == W'");
    let body = r#"int h = next(), w = next(); static char s[44][44]; static int d[44][44];
        for (int y = 1; y <= h; y++) if (scanf("%s", s[y] + 1) != 1) return 9;
        queue<pair<int, int>> q; q.push({1, 1});
        for (; q.size(); q.pop()) { auto [y, x] = q.front(); steps = d[y][x];
            for (auto [b, a] : {pair{y + 1, x}, {y - 1, x}, {y, x + 1}, {y, x - 1}})
                if (s[b][a] == '.') s[b][a] = 0, d[b][a] = steps + 1, q.push({b, a}); }"#;
    assert_too_slow(counting(grid, 800, body));
}

#[test]
fn gift_wrapping_meets_points_on_their_hull() {
    needs!("g++");
    let points =
        ("N; repeat N { x y }", "'3 <= N <= 2000', '-10^9 <= x, y <= 10^9', 'distinct(x, y)'");
    let body = "priority_queue<pair<long, long>> all; vector<pair<long, long>> hull;
        for (int n = next(); n--;) { long x = next(); all.push({-x, -next()}); }
        for (; all.size(); all.pop()) { auto [x, y] = all.top();
            for (size_t k; (k = hull.size()) > 1; hull.pop_back()) { auto [a, b] = hull[k - 2]; auto [c, d] = hull[k - 1];
                if ((__int128)(c - a) * (y - b) > (__int128)(d - b) * (x - a)) break; }
            hull.push_back({x, y}); }
        steps = hull.size();";
    assert_too_slow(counting(points, 1900, body));
}

#[test]
fn repeated_removal_meets_a_word_within_itself() {
    needs!("g++");
    let body = r#"static char s[2001]; if (scanf("%s", s) != 1) return 9;
        for (char *last = s + 2001, *at; (at = strstr(s, "qxz")) && at < last; last = at) memmove(at, at + 3, strlen(at + 3) + 1), steps++;"#;
    assert_too_slow(counting(("S", "'S in [a-z]', '1 <= len(S) <= 2000'"), 600, body));
}

#[test]
fn a_table_that_is_cleared_for_each_case_meets_tiny_cases_after_a_huge_one() {
    needs!("g++");
    let cases = ("T; repeat T { N; A[N] }", "'1 <= T, N <= 2000', 'sum(N) <= 2000', '1 <= A <= 9'");
    let body = "long room = 0; for (int t = next(); t--;) { long n = next(); steps += room = max(room, n); while (n--) next(); }";
    assert_too_slow(counting(cases, 990_000, body));
}

#[test]
fn a_loop_over_divisors_meets_a_rich_number_beside_a_low_one() {
    needs!("g++");
    let queries = ("Q; repeat Q { n f }", "'1 <= Q <= 200', '1 <= f <= n <= 10^5'");
    let body = "for (int q = next(); q--;) { long n = next(), f = next(); for (long d = 1; d * d <= n; d++) steps += n % d == 0 && n / d * f <= n; }";
    assert_too_slow(counting(queries, 12_700, body));
}

#[test]
fn a_loop_over_heavy_vertices_meets_a_dense_core() {
    needs!("g++");
    let graph = (
        "N M; repeat M { u v }",
        "'1000 <= N <= 2000', '1 <= M <= 2000', '1 <= u, v <= N', 'simple(u, v)'",
    );
    let body =
        "vector<int> d(next() + 1); for (int m = 2 * next(); m--;) steps += ++d[next()] == 61;";
    assert_too_slow(counting(graph, 60, body));
}

#[test]
fn a_queue_that_marks_too_late_meets_layers_whose_paths_double() {
    needs!("g++");
    let graph = (
        "N M; repeat M { u v }",
        "'2 <= N <= 120', '1 <= M <= 240', '1 <= u < v <= N', 'distinct(u, v)'",
    );
    let body = "int n = next(); vector<vector<int>> g(n + 1); for (int m = next(); m--;) { int u = next(); g[u].push_back(next()); }
        vector<long> d(n + 1, 999), ways(n + 1); d[1] = 0; ways[1] = 1;
        for (int u = 1; u <= n; u++) for (int v : g[u]) { if (d[u] + 1 < d[v]) d[v] = d[u] + 1, ways[v] = 0;
            if (d[u] + 1 == d[v]) steps = max(steps, ways[v] += ways[u]); }";
    assert_too_slow(counting(graph, 1 << 55, body));
}

#[test]
fn a_test_of_each_divisor_meets_a_list_that_only_its_last_value_spoils() {
    needs!("g++");
    let body = "vector<long> a(next()); for (auto &x : a) x = next();
        for (long d = 2; d < 1000; d++) { size_t i = 0; while (i < a.size() && a[i] % d == 0) i++, steps++;
            if (i == a.size()) return 0; }";
    assert_too_slow(counting(ARRAY, 300_000, body));
}

#[test]
fn a_look_back_over_equal_values_meets_two_long_runs() {
    needs!("g++");
    let body = "vector<long> a; for (int n = next(); n--;) { a.push_back(next()); size_t x = a.back(), run = 0;
        while (x <= a.size() && run < x && a[a.size() - 1 - run] == (long)x) run++, steps++;
        if (run == x) a.resize(a.size() - x); }";
    assert_too_slow(counting(ARRAY, 480_000, body));
}

#[test]
fn a_crash_does_not_hide_a_timeout() {
    needs!("g++");
    let body = "steps = next(); if (steps == 1) return 3;";
    let stress = &counting(ARRAY, 1990, body).json(PLAIN)["stress"];
    assert_eq!(stress["failure"]["verdict"], "RE", "{stress:#}");
    assert_eq!(stress["timeout"]["verdict"], "TLE", "{stress:#}");
}

#[test]
fn undefined_behaviour_does_not_hide_a_timeout() {
    needs!("g++");
    // It is slow only once the debug build has run, so the overflow is always found first.
    let body = r#"
#ifdef __SANITIZE_ADDRESS__
        fclose(fopen("MARK", "w"));
#endif
        int sum = 2147483647, n = next();
        for (int i = 0; i < n; i++) sum += (int)next();
        printf("%d\n", sum);
        if (fopen("MARK", "r")) steps = n;"#;
    let folder = counting(ARRAY, 1990, body);
    folder.write(
        "a.cpp",
        folder.read("a.cpp").replace("MARK", folder.path("mark").to_str().unwrap()),
    );
    let stress =
        &folder.json(&format!("{PLAIN} --no-sandbox --junit r.xml --html r.html"))["stress"];
    assert_eq!(stress["failure"]["self_check"], "debug_build", "{stress:#}");
    assert_eq!(stress["timeout"]["verdict"], "TLE", "{stress:#}");
    assert!(folder.read("r.xml").contains("stress timeout"));
    assert_eq!(folder.read("r.html").matches("Counterexample").count(), 2);
}

#[test]
fn a_timeout_of_python_says_how_pypy_fares() {
    needs!("python3", "pypy3");
    let folder = summing("time_limit = '300ms'");
    for (condition, hint) in [
        ("sys.implementation.name != 'pypy'", "`--lang pypy`"),
        ("True", "too slow on this input too"),
    ] {
        folder.write("a.py", format!("import sys\nwhile {condition}: pass\n"));
        let failure =
            &folder.json("stress a.py --runs 1 --no-shrink --no-save")["stress"]["failure"];
        assert_eq!(failure["verdict"], "TLE");
        assert_mentions(&failure["test"]["hint"], hint);
    }
}

#[test]
fn a_timeout_does_not_hide_a_wrong_answer() {
    needs!("gcc");
    let folder = summing("time_limit = '100ms'");
    let body = format!(r#"if (n > 25) {{ {SPIN} }} printf("%lld\n", sum + (n >= 13));"#);
    folder.write("a.c", program(&body));
    // Which of the two comes first depends on the seed.
    let has_both = (1..=20).any(|seed| {
        let flags = format!("--against right.c --time 5m --seed {seed} --no-shrink --no-save");
        let stress = &folder.json(&format!("stress a.c {flags}"))["stress"];
        stress["timeout"]["verdict"] == "TLE" && stress["failure"]["verdict"] == "WA"
    });
    assert!(has_both);
}

/// The solution waits for so many microseconds of CPU time.
fn waiting(micros: &str) -> Folder {
    let folder = summing("time_limit = '1s'");
    let body = format!(r#"while (clock() < {micros}); printf("%lld\n", sum);"#);
    folder.write("a.c", format!("#include <time.h>\n{}", program(&body)));
    folder
}

#[test]
fn a_pass_over_half_of_the_limit_comes_with_a_warning() {
    needs!("gcc");
    let flags = "stress a.c --against right.c --size large --runs 1 --seed 1";
    waiting("600000")
        .judge(flags)
        .exits(0)
        .says("of the time limit here, so a slower judge may give TLE");
    waiting("1000").judge(flags).exits(0).omits("slower judge");
}

#[test]
fn a_solution_that_outgrows_its_oracle_is_a_finding_and_one_that_is_only_slower_is_none() {
    needs!("gcc");
    let flags = "stress a.c --against right.c --size large --runs 1 --seed 1";
    waiting("n * n / 25")
        .judge(flags)
        .exits(0)
        .says("outgrows-oracle")
        .says("times as long as right.c");
    waiting("n * 120").judge(flags).exits(0).omits("outgrows-oracle");
}

#[test]
fn a_pass_names_the_input_with_the_most_memory() {
    needs!("gcc");
    let folder = summing("");
    let body = "static volatile char big[60 << 20]; for (int i = 0; a[0] == 1 && i < 60 << 20; i += 999) big[i] = 1;";
    folder.write("a.c", program(body));
    let most = &folder.json("stress a.c --size large --runs 8 --seed 1")["stress"]["most_memory"];
    assert!(
        most["memory_kib"].as_u64() > Some(60 << 10) && input_of(most).contains("\n1 "),
        "{most:#}"
    );
}

#[test]
fn the_solution_gives_the_layout_where_the_problems_own_is_a_template() {
    needs!("gcc");
    let source = r#"#include <stdio.h>
        int main(void) { int n; char s[99]; if (scanf("%d %s", &n, s) != 2) return 9; printf("%c\n", s[0]); }"#;
    let folder = Folder::with(&[
        ("problem.toml", "solution = 'main.c'"),
        ("main.c", "int main(void) {}"),
        ("a.c", source),
        ("tests/sample/1.in", "3\n25\n"),
        ("tests/sample/1.ans", "2\n"),
    ]);
    assert_eq!(folder.json("stress a.c --runs 3")["infer"]["is_read_by_program"], true);
}

#[test]
fn a_small_input_that_is_made_to_be_slow_is_compared_too() {
    needs!("gcc");
    let source = r#"#include <stdio.h>
        int main(void) { int n; if (scanf("%d", &n) != 1) return 9; printf("%d\n", n); }"#;
    let manifest = "[input]\nformat = 'N'\nconstraints = ['1 <= N <= 60']";
    let folder = Folder::with(&[("problem.toml", manifest), ("a.c", source), ("b.c", source)]);
    let stress = &folder.json("stress a.c --against b.c --time 5m --seed 1")["stress"];
    assert!(stress["inputs"] == 60 && stress["compared"] == 60, "{stress:#}");
}

#[test]
fn an_input_that_was_only_timed_is_still_compared() {
    needs!("gcc");
    let source = r#"#include <stdio.h>
        int main(void) { int n; if (scanf("%d", &n) != 1) return 9; printf("%d\n", n); }"#;
    let manifest = "[input]\nformat = 'N; A[600]'\nconstraints = ['1 <= N <= 60', 'A == 1']";
    let folder = Folder::with(&[("problem.toml", manifest), ("a.c", source), ("b.c", source)]);
    let stress = &folder.json("stress a.c --against b.c --time 5m --seed 1")["stress"];
    assert!(stress["inputs"] == 60 && stress["compared"] == 60, "{stress:#}");
}

#[test]
fn a_scan_that_stops_at_a_positive_value_meets_none() {
    needs!("g++");
    let queries = (
        "N Q; A[N]; repeat Q { one of { \"1\" p v | \"2\" l r } }",
        "'1 <= N, Q <= 1000', '-10^9 <= A, v <= 10^9', '1 <= p <= N', '1 <= l <= r <= N'",
    );
    let body = "int n = next(), q = next(); vector<long> a(n + 1); for (int i = 1; i <= n; i++) a[i] = next();
        while (q--) { long t = next(), x = next(), y = next(); if (t == 1) a[x] = y; else while (x <= y && a[x] <= 0) x++, steps++; }";
    assert_too_slow(counting(queries, 900_000, body));
}

#[test]
fn a_search_in_a_grid_of_numbers_meets_a_corridor() {
    needs!("g++");
    let grid = ("N M; repeat N { A[M] }", "'2 <= N, M <= 60', '0 <= A <= 3'");
    let body = "int n = next(), m = next(); vector<long> g(n * m), d(n * m, -1); queue<int> q;
        for (int i = 0; i < n * m; i++) if ((g[i] = next()) == 2) d[i] = 0, q.push(i);
        for (; !q.empty(); q.pop()) for (int k : {-m, m, -1, 1}) { int u = q.front(), v = u + k;
            if (v >= 0 && v < n * m && (k * k > 1 || v / m == u / m) && g[v] != 1 && d[v] < 0) steps = d[v] = d[u] + 1, q.push(v); }";
    assert_too_slow(counting(grid, 1500, body));
}

#[test]
fn sets_that_are_merged_by_copying_meet_a_chain_of_unions() {
    needs!("g++");
    let queries = (
        "N Q; repeat Q { one of { \"1\" a b | \"2\" x } }",
        "'2 <= N, Q <= 1000', '1 <= a, b, x <= N', 'a != b'",
    );
    let body = "vector<long> size(next() + 1, 1);
        for (int q = next(); q--;) if (next() == 2) next(); else { long a = next(), b = next(); steps += size[a]; size[b] += size[a]; size[a] = 0; }";
    assert_too_slow(counting(queries, 450_000, body));
}

#[test]
fn a_scan_over_words_with_one_start_meets_a_query_for_it() {
    needs!("g++");
    let words = (
        "N; repeat N { s }; repeat N { t }",
        "'1 <= N <= 1000', 's in [a-z]', 't in [a-z]', '1 <= len(s), len(t) <= 8', 'distinct(s)'",
    );
    let body = r#"static char s[1000][9], t[9]; int n = next(); for (int i = 0; i < n; i++) scanf("%s", s[i]);
        for (int q = n; q--;) { scanf("%s", t); for (int i = 0; i < n; i++) steps += !strncmp(s[i], t, strlen(t)); }"#;
    assert_too_slow(counting(words, 900_000, body));
}

#[test]
fn work_for_each_region_meets_a_checkerboard() {
    needs!("g++");
    let grid = ("N; repeat N { s }", "'1 <= N <= 50', 's in [.#]', 'len(s) == N'");
    let body = r#"static char s[52][53]; int n = next(); for (int i = 1; i <= n; i++) scanf("%s", s[i] + 1);
        for (int i = 1; i <= n; i++) for (int j = 1; j <= n; j++) steps += s[i][j] != s[i - 1][j] && s[i][j] != s[i][j - 1];"#;
    assert_too_slow(counting(grid, 2490, body));
}

#[test]
fn repeated_removal_meets_the_given_pattern_within_itself() {
    needs!("g++");
    let body = r#"static char s[2001], p[9]; if (scanf("%s %s", s, p) != 2) return 9; int k = strlen(p);
        for (char *last = s + 2001, *at; k > 3 && (at = strstr(s, p)) && at < last; last = at) memmove(at, at + k, strlen(at + k) + 1), steps++;"#;
    let constraints = "'S in [a-z]', 'P in [a-z]', '1 <= len(S) <= 2000', '1 <= len(P) <= 8'";
    assert_too_slow(counting(("S; P", constraints), 200, body));
}

#[test]
fn a_queue_that_moves_its_values_is_filled_and_then_emptied() {
    needs!("g++");
    let body = "long size = 0; for (int q = next(); q--;) { int k = next(); size += k == 1; if (k == 2 && size) steps += size--; }";
    let queries = ("Q; repeat Q { k }", "'1 <= Q <= 40000', '1 <= k <= 6'");
    assert_too_slow(counting(queries, 190_000_000, body));
}
