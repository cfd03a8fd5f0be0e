//! Python programs whose output depends on the order of a set.

use super::summing;
use crate::needs;
use crate::support::assert_mentions;

const READ: &str = "input()\nwords = input().split()\n";

#[test]
fn a_fault_that_the_usual_order_hides_is_found_and_named() {
    needs!("python3");
    let folder = summing("");
    folder.write("right.py", format!("{READ}print(len(words))"));
    // One of these two is right in the order of `judge run`, on every input.
    let reports = ["'x'", "'y'"].map(|first| {
        let count = format!("print(len(words) + (next(iter({{'x', 'y'}})) == {first}))");
        folder.write("a.py", format!("{READ}{count}"));
        folder.judge("stress a.py --against right.py --runs 20 --no-save --json").exits(1).json()
    });
    let failures = reports.map(|report| report["stress"]["failure"].clone());
    let hidden = failures.iter().filter(|failure| failure["self_check"] == "hash_order");
    assert_eq!(hidden.count(), 1, "{failures:#?}");
    for failure in failures {
        assert_mentions(&failure["test"]["hint"], "the order of a set");
    }
}

#[test]
fn it_is_found_with_no_oracle_and_a_sorted_set_passes() {
    needs!("python3");
    let folder = summing("");
    folder.write("a.py", format!("{READ}print(next(iter(set(words))))"));
    folder.judge("stress a.py --runs 40 --no-save").exits(1).says("the order of a set");
    folder.write("a.py", format!("{READ}print(*sorted(set(words)))"));
    folder.judge("stress a.py --runs 40").exits(0).says("another hash order on ");
}

#[test]
fn an_answer_that_depends_on_it_is_not_added() {
    needs!("python3");
    let folder = summing("");
    folder.write("a.py", format!("{READ}print(*set(words))")).write("typed", "6\n1 2 3 4 5 6\n");
    folder.judge("add --input typed --against a.py").exits(3).says("the order of a set");
    assert!(!folder.path("tests/added/1.ans").exists());
}
