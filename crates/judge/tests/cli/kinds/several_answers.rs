//! With several right answers and no checker, only the decision is compared.

use super::{SPLIT, pasted, splitter};
use crate::needs;
use crate::support::{Folder, assert_mentions};

#[test]
fn another_answer_is_unchecked_and_a_wrong_decision_is_wrong() {
    needs!("python3");
    let folder = pasted(SPLIT, "");
    assert!(folder.read("p/problem.toml").contains("several_answers = true"));
    folder.write("same.py", splitter(3, "(n - 1) // 2, n - (n - 1) // 2"));
    folder.write("other.py", splitter(3, "1, n - 1")).write("eager.py", splitter(2, "1, n - 1"));
    folder.expect("run p same.py", "AC");
    assert_eq!(folder.expect("run p other.py", "UNCHECKED")["differs"], true);
    folder.judge("run p other.py").says("--checker").omits("WA");
    let wrong = folder.expect("run p eager.py", "WA");
    assert_mentions(&wrong["message"], "case 1 of 3: expected NO, got YES");
}

#[test]
fn stress_blames_only_a_decision_and_says_what_it_left_unchecked() {
    needs!("python3");
    let folder = pasted(SPLIT, "");
    folder.write("same.py", splitter(3, "(n - 1) // 2, n - (n - 1) // 2"));
    folder.write("other.py", splitter(3, "1, n - 1")).write("shy.py", splitter(4, "1, n - 1"));
    let passed = folder.judge("stress p other.py --against same.py --runs 40");
    passed.exits(0).says("only the decision was checked").says("check yours by hand");
    let stress = &folder.json("stress p other.py --against same.py --runs 400 --seed 1")["stress"];
    let shown = ["input", "answer", "got"].map(|part| stress["difference"][part].as_str().unwrap());
    let n: u64 = shown[0].strip_prefix("1\n").unwrap().trim().parse().unwrap();
    let outputs = [(n - 1) / 2, 1].map(|first| format!("YES\n{first} {}", n - first));
    assert!(n < 10 && shown[1..] == outputs, "{shown:?}");
    let failed = folder.judge("stress p shy.py --against other.py --runs 400 --seed 1");
    failed.exits(1).says("expected YES, got NO").says("│ 1\n    │ 3\n");
}

#[test]
fn nobody_is_told_to_fix_the_untouched_outline() {
    needs!("python3");
    let folder = pasted(SPLIT, "");
    folder.write("a.py", splitter(3, "1, n - 1"));
    folder.judge("stress p a.py --runs 5").exits(0).says("no output was compared").omits("fix it");
    folder
        .write("p/main.py", "input()")
        .judge("stress p a.py --runs 5")
        .says("main.py fails sample/1");
}

#[test]
fn an_optimum_is_compared() {
    needs!("python3");
    let manifest = "[check]\nseveral_answers = true\noptimum = true\n";
    let folder = Folder::with(&[
        ("problem.toml", manifest),
        ("1.in", "6\n"),
        ("1.ans", "2\n3 3\n"),
        ("other.py", "print('2\\n2 4')"),
        ("long.py", "print('3\\n2 2 2')"),
    ]);
    folder.expect("run other.py", "UNCHECKED");
    assert_mentions(&folder.expect("run long.py", "WA")["message"], "the optimum 2, got 3");
}

#[test]
fn an_accepted_solution_that_prints_something_else_is_evidence() {
    needs!("python3");
    let folder = Folder::with(&[
        ("problem.toml", "[expect]\n'other.py' = 'AC'\n"),
        ("tests/sample/1.in", "5\n"),
        ("tests/sample/1.ans", "2 3\n"),
        ("other.py", "print(1, int(input()) - 1)"),
    ]);
    folder.judge("infer . --write").exits(0);
    assert!(folder.read("problem.toml").contains("several_answers = true"));
    folder.expect("run other.py", "UNCHECKED");
}

#[test]
fn nothing_is_published_or_graded_by_the_decision_alone() {
    needs!("python3");
    let folder = pasted(SPLIT, "");
    folder.write("p/main.py", splitter(3, "1, n - 1")).write("class/ann/p.py", "print(1)");
    folder.judge("export p --format icpc package").exits(2).says("--checker");
    folder.judge("grade class").exits(2).says("--checker");
}
