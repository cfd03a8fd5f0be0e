//! Where formats differ in meaning. A reader says so here, so that nothing above it has to ask
//! which format a problem has. The default is that of problem.toml.

use super::scoring::Marks;

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub reference: Reference,
    pub marks: Marks,
    /// Whether a testlib checker's `FAIL` is a wrong answer, and not a fault of its own.
    pub checker_failure_rejects: bool,
    /// Whether a secret test's answer file is a right output. If not, it may hold hints for the checker.
    pub answers_are_outputs: bool,
    /// Whether the files of self-tests are read byte for byte.
    pub raw_self_tests: bool,
    /// Whether files from outside the problem's folder reach a program through the include path.
    pub shares_headers: bool,
    /// Whether advice may send the user to problem.toml.
    pub takes_manifest: bool,
    /// The next step for a problem that has no solution, and for one that has no tests.
    pub how_to_add_solution: &'static str,
    pub how_to_add_tests: &'static str,
}

/// What the problem's `solution` is to its other accepted solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    /// The problem is not verified unless this one is judged.
    Required,
    /// It is the one to time, but any accepted solution verifies the problem.
    Preferred,
    /// The format has none, and the reader has picked one. The fastest is timed.
    Picked,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            reference: Reference::Required,
            marks: Marks::Share { full: None },
            checker_failure_rejects: false,
            answers_are_outputs: true,
            raw_self_tests: false,
            shares_headers: false,
            takes_manifest: true,
            how_to_add_solution: "set solution = \"a.cpp\" in problem.toml",
            how_to_add_tests: "add pairs of files like tests/1.in and tests/1.ans, or type one into `judge add`",
        }
    }
}

impl Policy {
    /// The next step for a problem that has no `[input]`, where it can have one.
    pub fn how_to_describe_input(&self) -> Option<&'static str> {
        self.takes_manifest.then_some(
            "describe the input in problem.toml:\n  [input]\n  format = \"N\\nA[N]\"\n  constraints = [\"1 <= N <= 10^5\", \"1 <= A <= 10^9\"]",
        )
    }

    /// What other tools' packages have in common.
    pub fn of_package(how_to_add_solution: &'static str, how_to_add_tests: &'static str) -> Self {
        Self {
            reference: Reference::Preferred,
            marks: Marks::ByWorth,
            shares_headers: true,
            takes_manifest: false,
            how_to_add_solution,
            how_to_add_tests,
            ..Self::default()
        }
    }
}
