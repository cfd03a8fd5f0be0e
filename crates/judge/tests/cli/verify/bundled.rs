//! The problems that ship with the repository.

use super::{finds, problem_names};
use crate::needs;
use crate::support::{Folder, workspace};

#[test]
fn the_bundled_problems_pass_ci_with_no_finding() {
    needs!("python3");
    let problems = workspace().join("problems");
    // With one job, no solution that is meant to be too slow has to run again alone. Each of their
    // tests costs a whole limit, so the real limits are left to the `judge ci` of .ci/run.
    let args =
        format!("ci -j 1 --time-limit 400ms {}", shell_words::quote(problems.to_str().unwrap()));
    let report = finds(&Folder::new(), &args, 0, &[]);
    let five = ["even-game", "kth-probable-element", "luck", "sequence-sums", "unicorn"];
    let names = problem_names(&report);
    assert!(five.iter().all(|name| names.contains(name)), "{names:?}");
}
