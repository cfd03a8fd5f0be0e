//! Blame needs proof, and only a proven test is saved.

use super::{PRINT_SUM, input_of, program, summing};
use crate::needs;
use crate::support::{Folder, assert_mentions};

const SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";
const LIST: &str = "The first line contains an integer n (1≤n≤50).\n\
                    The second line contains n integers a1,…,an (1≤ai≤99).";

/// Starts the problem `p`, with an untouched main.cpp.
fn from_statement(story: &str, input: &str, output: &str, sample: [&str; 2]) -> Folder {
    let [sample_input, answer] = sample;
    let statement = format!(
        "{story}\nInput\n{input}\nOutput\n{output}\nExample\nInput\n{sample_input}\nOutput\n{answer}\n"
    );
    let folder = Folder::with(&[("page.txt", &statement), ("right.py", SUM)]);
    folder.judge("new p --statement page.txt").exits(0);
    folder
}

fn saved_tests(folder: &Folder) -> usize {
    let entries = walkdir::WalkDir::new(&folder.root).into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.path().parent().unwrap().ends_with("stress")).count()
}

fn with_sample(folder: &Folder) -> &Folder {
    folder.write("tests/sample/1.in", "2\n3 4\n").write("tests/sample/1.ans", "7\n")
}

#[test]
fn a_template_is_no_oracle_and_gives_no_answers() {
    needs!("g++", "python3");
    let folder = from_statement("Add.", LIST, "Print the sum.", ["2\n3 4", "7"]);
    for flags in ["--runs 30", "--slowest --runs 5"] {
        let ran = folder.judge(&format!("stress p right.py {flags}"));
        ran.exits(0).says("no output was compared").omits("main.cpp").omits("WA");
    }
    assert_eq!(saved_tests(&folder), 0);
    folder.judge("run p right.py").exits(0);

    let manifest = folder.read("p/problem.toml") + "\n[[generate]]\nname = 'big'\n";
    folder.write("p/problem.toml", manifest);
    folder.judge("run p right.py").says("main.cpp fails sample/1").omits("WA");
    folder.judge("gen p").exits(3).says("main.cpp fails sample/1");
    assert!(!folder.path("p/tests/generated").exists());
}

#[test]
fn so_is_one_that_no_stored_test_shows_up() {
    needs!("gcc");
    let folder = summing("solution = 'main.c'");
    folder.write("main.c", "int main(void) {}");
    folder.judge("stress right.c --runs 30").exits(0).says("main.c prints nothing");
    folder.judge("stress right.c --against main.c --runs 30").exits(3).omits("WA");
    assert_eq!(saved_tests(&folder), 0);
}

#[test]
fn a_brute_force_that_fails_a_sample_blames_nobody() {
    needs!("gcc", "python3");
    let folder = summing("");
    with_sample(&folder).write("brute.py", SUM.replace("sum", "max"));
    let ran = folder.judge("stress right.c --against brute.py");
    ran.exits(3).says("brute.py fails sample/1").omits("replay");
    assert_eq!(saved_tests(&folder), 0);
    folder.write("typed", "2\n5 5\n");
    folder.judge("add --input typed --against brute.py").exits(3).says("brute.py fails sample/1");
    assert!(!folder.path("tests/added/1.ans").exists());
}

#[test]
fn an_input_that_crashes_the_oracle_is_set_aside() {
    needs!("gcc");
    let folder = summing("");
    folder.write("brute.c", program(&format!("if (n == 1) abort(); {PRINT_SUM}")));
    let report =
        folder.judge("stress right.c --against brute.c --runs 60 --seed 1 --json").exits(0).json();
    let stress = &report["stress"];
    assert!(stress["inputs"] == 60 && stress["set_aside"].as_u64() > Some(0), "{stress:#}");
    assert_mentions(&report["warnings"][0], "the brute force brute.c crashed");
    folder.judge("stress narrow.c --against brute.c --seed 1 --no-save").exits(1).says("WA");

    folder.write("same.c", program(&format!("if (n < 2) abort(); {PRINT_SUM}")));
    let ran = folder.judge("stress same.c --against brute.c --runs 60 --seed 1");
    ran.exits(1).says("brute.c crashes on this input too");
    assert_eq!(saved_tests(&folder), 0);
}

#[test]
fn a_difference_is_not_saved_where_several_answers_are_allowed() {
    needs!("python3");
    for output in [
        "Print the position of a largest value. If there are several, print any of them.",
        "Print any valid position of a largest value.",
    ] {
        let folder = from_statement("Look.", LIST, output, ["2\n3 4", "2"]);
        // A problem that an earlier release made has no such key.
        folder.write(
            "p/problem.toml",
            folder.read("p/problem.toml").split("[check]").next().unwrap(),
        );
        let position = |key: &str| {
            format!(
                "n = int(input())\na = input().split()\nprint(max(range(n), key=lambda i: (int(a[i]), {key})) + 1)"
            )
        };
        folder.write("first.py", position("-i")).write("last.py", position("i"));
        let failure = &folder.json("stress p first.py --against last.py")["stress"]["failure"];
        assert_mentions(&failure["doubts"][0], "several answers");
        assert_eq!(saved_tests(&folder), 0);
    }
}

#[test]
fn nor_is_one_on_which_two_oracles_disagree() {
    needs!("gcc");
    let folder = summing("brute = 'brute.c'\nsolution = 'right.c'");
    folder.write("brute.c", program(&format!("sum += n == 3; {PRINT_SUM}")));
    folder.write("copy.c", program(PRINT_SUM));
    folder.judge("stress copy.c --runs 200").says("brute.c and right.c disagree");
    assert_eq!(saved_tests(&folder), 0);
}

#[test]
fn no_clause_of_a_statement_is_dropped_so_no_illegal_input_is_saved() {
    needs!("python3");
    let count = "The first line contains an integer n (1≤n≤50).\nThe second line contains";
    let nonzero = format!("{count} n integers a1, …, an (|ai| ≤ 1000), none of which is zero.");
    let date = "The line contains two integers m and d (1 ≤ m ≤ 12, 1 ≤ d ≤ 31), a valid date.";
    let excluded = r"The line contains an integer $K$ ($1 \le K \le 9$, $K \notin \{2,3\}$).";
    for (story, input, sample, is_illegal) in [
        ("Add.", nonzero.as_str(), "2\n3 4", "0 in a[1:]"),
        ("Add.", date, "3 4", "a[0] == 2 and a[1] > 29"),
        ("Add.", excluded, "5", "a[0] in (2, 3)"),
        ("You are given a sorted array.", LIST, "2\n3 4", "a[1:] != sorted(a[1:])"),
    ] {
        let folder = from_statement(story, input, "Print 1.", [sample, "1"]);
        let source =
            format!("a = list(map(int, open(0).read().split()))\nprint(1 + ({is_illegal}))");
        folder.write("a.py", source).write("one.py", "print(1)");
        let report = folder.json("stress p a.py --against one.py --runs 300 --seed 1");
        let is_unread = folder.read("p/problem.toml").contains("unread = [");
        assert!(report["ok"] == true || is_unread, "{input}: {report:#}");
        assert_eq!(saved_tests(&folder), 0, "{input}");
    }
}

#[test]
fn the_seed_that_a_generator_got_is_shown() {
    needs!("gcc", "python3");
    let folder = summing("");
    folder.write("gen.py", "import sys\nprint(4)\nprint(int(sys.argv[1]) % 999 + 1, *[10**9] * 3)");
    let args = "stress narrow.c --against right.c --generator gen.py --no-shrink --no-save --seed 4 --runs 9";
    let failure = &folder.json(args)["stress"]["failure"];
    let seed = failure["generator"]["seed"].as_u64().unwrap();
    assert!(input_of(failure).starts_with(&format!("4\n{} ", seed % 999 + 1)));
    folder.judge(args).says(&format!("gen.py {seed}"));
}

#[test]
fn a_wrong_reference_does_not_overrule_the_brute_force() {
    needs!("gcc");
    let keys = "brute = 'brute.c'\nsolution = 'narrow.c'\ngenerate = [{ name = 'a', where = ['N == 9', 'A > 9 * 10^8'] }]";
    let folder = summing(keys);
    folder.write("brute.c", program(PRINT_SUM)).judge("gen").exits(0);
    let ran = folder.judge("stress right.c --size large --runs 9 --no-shrink");
    ran.says("narrow.c and brute.c disagree").omits("no oracle");
    assert_eq!(saved_tests(&folder), 0);
}

#[test]
fn the_silence_of_an_oracle_that_gives_up_is_not_saved() {
    needs!("gcc");
    let folder = summing("");
    with_sample(&folder).write("brute.c", program(&format!("if (n > 20) return 0; {PRINT_SUM}")));
    folder.judge("stress right.c --against brute.c --runs 40").says("may have given up");
    assert_eq!(saved_tests(&folder), 0);
}

#[test]
fn no_pass_is_plain_for_a_program_that_is_always_wrong() {
    needs!("gcc");
    let folder = summing("");
    with_sample(&folder).write("a.c", program(&format!("sum++; {PRINT_SUM}")));
    folder.judge("stress a.c --runs 9").says("but it fails sample/1");
    folder.judge("stress a.c --against right.c --slowest --runs 3 --no-save").exits(1).says("WA");
}
