//! Answers for typed inputs, and generated tests with varied answers.

use std::collections::BTreeSet;

use sha2::{Digest, Sha256};

use super::{AT_LEAST_PY, at_least};
use crate::needs;
use crate::support::Folder;

#[test]
fn a_typed_input_gets_its_answer_and_keeps_the_one_it_has() {
    needs!("python3");
    let folder = at_least("solution = 'a.py'", &[("a.py", AT_LEAST_PY)]);
    folder.write("tests/kept.in", "1 1\n1\n").write("tests/kept.ans", "mine");
    let pairs = [
        ("edge/1.in", "edge/1.ans"),
        ("input7.txt", "output7.txt"),
        ("in/a.in", "out/a.ans"),
        ("BIG.IN", "BIG.ANS"),
        ("task.in.1a", "task.out.1a"),
    ];
    for (input, _) in pairs {
        folder.write(&format!("tests/{input}"), "\u{feff}2 4\r\n4 3\r\n");
    }
    folder.judge("gen").exits(0).says("wrote 5 missing answers");
    for (_, answer) in pairs {
        assert_eq!(folder.read(&format!("tests/{answer}")), "1\n");
    }
    assert_eq!(folder.read("tests/kept.ans"), "mine");
    folder.judge("gen").exits(2).says("no input that lacks an answer");

    folder.write("tests/bad.in", "1 1\n10\n").write("tests/good.in", "1 1\n9\n");
    folder.judge("gen").exits(2).says("tests/bad.in is invalid");
    assert!(!folder.path("tests/good.ans").exists());
}

fn rare_equality(entry: &str) -> Folder {
    let manifest = "solution = 'a.py'\n[input]\nformat = \"N K\\nA[N]\"\nconstraints = ['1 <= N <= 300', '1 <= K <= 10^9', '1 <= A <= 10^9']";
    let solution = "k = input().split()[1]\nprint(input().split().count(k))";
    let manifest = format!("{manifest}\n[[generate]]\nname = 'g'\ncount = 6\n{entry}");
    Folder::with(&[("problem.toml", &manifest), ("a.py", solution)])
}

#[test]
fn an_entry_can_ask_for_varied_answers_and_keeps_its_bytes() {
    needs!("python3");
    let generated = |folder: &Folder, extension: &str| -> Vec<String> {
        (1..=6)
            .map(|index| folder.read(&format!("tests/generated/g-{index}.{extension}")))
            .collect()
    };
    let different = |folder: &Folder| {
        folder.judge("gen").exits(0);
        BTreeSet::from_iter(generated(folder, "ans")).len()
    };
    let varied = rare_equality("varied_answers = true");
    varied.judge("run").exits(0);
    assert!(different(&varied) >= 5 && different(&rare_equality("")) < 5);
    varied.judge("verify").exits(0);
    // Users store these tests. If this fails, mend the generator.
    let hash = hex::encode(Sha256::digest(generated(&varied, "in").concat()));
    assert_eq!(hash, "75b0f2b12bb0bc0658d6b9b4db6ee5e8ff4b3dcecb08e818a9469b0e3a4a0e1b");
}

#[test]
fn varied_answers_need_a_solution_and_a_description() {
    let folder = rare_equality("varied_answers = true\nrun = 'gen.py'");
    folder.judge("gen").exits(2).says("problem.toml:8:").says("remove `run`");
    let folder = rare_equality("varied_answers = true");
    folder.write("problem.toml", folder.read("problem.toml").replace("solution = 'a.py'", ""));
    folder.judge("gen").exits(2).says("name it with `solution`");
}
