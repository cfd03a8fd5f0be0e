//! `statement-differs`.

use super::{SUM, write_problem};
use crate::needs;
use crate::support::Folder;

fn statement(most: &str, [input, output]: [&str; 2], seconds: u32) -> String {
    format!(
        "# Sum\n\nTime limit: {seconds} seconds\n\n## Input\n\nThe only line contains two integers $a$ and $b$ ($0 \\le a \\le {most}$, $0 \\le b \\le 9$).\n\n## Output\n\nPrint their sum.\n\n## Sample Input\n\n```\n{input}\n```\n\n## Sample Output\n\n```\n{output}\n```\n"
    )
}

#[test]
fn a_statement_that_disagrees_with_the_problem_gets_a_warning() {
    needs!("python3");
    let folder = Folder::with(&[
        ("sum.py", SUM),
        ("tests/big.in", "200000 1\n"),
        ("tests/big.ans", "200001\n"),
    ]);
    write_problem(&folder, "", "time_limit = 9");
    let wide = r"2 \cdot 10^5";
    for (text, words) in [
        (statement("10^5", ["1 2", "3"], 9), "not so in 1 test, such as big"),
        (statement(wide, ["9 9", "19"], 9), "sample 1 has a wrong output"),
        (statement(wide, ["1 2", "4"], 9), "sample 1 has a wrong output"),
        (statement(wide, ["1 2", "3"], 2), "time limit is 2"),
    ] {
        let report = folder.write("statement.md", text).judge("verify --json").exits(0).json();
        let findings = report["findings"].as_array().unwrap().iter();
        let found: Vec<_> =
            findings.filter(|finding| finding["code"] == "statement-differs").collect();
        assert_eq!(found.len(), 1, "{report:#}");
        assert_eq!(
            (&found[0]["level"], &found[0]["file"]),
            (&"warning".into(), &"statement.md".into())
        );
        crate::support::assert_mentions(&found[0]["message"], words);
    }
    folder.write("statement.md", statement(wide, ["1 2", "3"], 9));
    for flag in ["", "--time-limit 8s"] {
        folder.judge(&format!("verify {flag}")).exits(0).omits("the statement");
    }
}

#[test]
fn a_bound_counts_if_a_sample_breaks_it_but_not_if_it_is_for_some_tests() {
    needs!("python3");
    let folder = Folder::new();
    write_problem(&folder, "", "");
    let with = |bounds: &str| {
        let layout = "## Input\n\nThe input is given in the following format:\n\n```\nA B\n```\n";
        let sample = "## Sample Input 1\n\n```\n9 9\n```\n\n## Sample Output 1\n\n```\n18\n```\n";
        let text = format!(
            "# Sum\n\n## Constraints\n\n- $0 \\le B \\le 9$\n{bounds}\n\n{layout}\n{sample}"
        );
        folder.write("statement.md", text).judge("verify")
    };
    with("- $0 \\le A \\le 5$").says("not so in 1 test, such as top");
    with("- $0 \\le A \\le 9$\n- For 30% of the tests, $1 \\le A$.").omits("the statement");
}
