//! One statement in each form gives one description.

use std::process::Command;

use serde_json::json;

use super::{LARGEST_GAP, assert_complete, inferred, pasting};
use crate::needs;
use crate::support::{Folder, workspace};

const MARKDOWN: &str = r"# Largest Gap
## Input
The first line contains an integer $n$ ($2 \le n \le 2 \cdot 10^5$).

The second line contains $n$ integers $a_1, a_2, \ldots, a_n$ ($1 \le a_i \le 10^9$).
## Output
Print the largest difference.
## Sample Input
```
4
1 5 6 8
```
## Sample Output
```
4
```
";

const HTML: &str = "<!DOCTYPE html><title>Gap</title><script>if (a < b) input()</script>
<h2>Input</h2><p>The first line contains an integer <i>n</i> (2 &le; <i>n</i> &le; 2&middot;10<sup>5</sup>).
<p>The second line contains <i>n</i> integers <i>a</i><sub>1</sub>, <i>a</i><sub>2</sub>, &hellip;,
<i>a</i><sub>n</sub> (1 &le; <i>a</i><sub>i</sub> &le; 10<sup>9</sup>).
<h2>Output</h2><p>Print the largest difference.
<h2>Sample Input</h2><pre>4<br>1 5 6 8</pre><h2>Sample Output</h2><pre>4</pre>";

const LATEX: &str = r"\begin{problem}{Largest Gap}{standard input}{standard output}{2 seconds}{512 megabytes}
\InputFile
The first line contains an integer~$n$ ($2 \le n \le 2 \cdot 10^5$). % was 1000

The second line contains $n$ integers $a_1, a_2, \dots, a_n$
($1 \leq a_i \leq 10^9$).
\OutputFile
Print the largest difference.
\Example
\exmp{4
1 5 6 8
}{4
}
\end{problem}
";

#[test]
fn every_form_gives_the_same() {
    for statement in [LARGEST_GAP, MARKDOWN, HTML, LATEX] {
        let as_windows_saves = format!("\u{feff}\r\n{}\r\n\r\n", statement.replace('\n', "\r\n"));
        for text in [statement, &as_windows_saves] {
            let infer = inferred(text);
            assert_complete(&infer);
            assert_eq!(infer["format"], "n\na[n]", "{text}");
            assert_eq!(infer["constraints"], json!(["2 <= n <= 2 * 10^5", "1 <= a <= 10^9"]));
            assert_eq!(infer["samples"], 1);
        }
    }
}

#[test]
fn each_constraint_comes_with_its_words_and_a_flat_power_is_shown() {
    pasting(&Folder::new(), "infer --statement -", LARGEST_GAP)
        .exits(0)
        .says("# The first line contains an integer n (2≤n≤2×105).")
        .says("10^9");
    assert!(inferred(LARGEST_GAP)["notes"].to_string().contains("109"));
}

#[test]
fn a_bound_that_a_sample_breaks_is_unread_and_not_kept() {
    let infer = inferred(&MARKDOWN.replace(r"1 \le a_i \le 10^9", r"1 \le a_i \le 7"));
    assert!(!infer["constraints"].to_string().contains("<= 7"), "{infer:#}");
    assert!(infer["unread"].to_string().contains("The second line"), "{infer:#}");
}

#[test]
fn a_package_is_read_from_its_english_statement() {
    let folder = Folder::with(&[
        ("problem.yaml", "name: Gap\n"),
        ("problem_statement/problem.de.tex", "\\section*{Eingabe} Eine Zeile."),
        ("problem_statement/problem.en.tex", LATEX),
        ("data/sample/1.in", "2\n1 3\n"),
        ("data/sample/1.ans", "2\n"),
    ]);
    assert_complete(&folder.json("infer")["infer"]);
    folder.judge("infer --write").exits(2).says("never changed");
}

#[test]
fn a_statement_cannot_write_to_the_terminal_or_the_manifest() {
    let folder = Folder::new();
    let hostile = "It is guaranteed that \u{1b}[2J\"\"\" ]\\ swans\u{7} fold.";
    let statement = LARGEST_GAP.replace("109).", &format!("109). {hostile}"));
    pasting(&folder, "new p --lang rust --statement -", &statement).exits(0).omits("\u{1b}");
    let manifest: toml::Table = folder.read("p/problem.toml").parse().unwrap();
    assert!(manifest["input"]["unread"][0].as_str().unwrap().contains("swans"));
}

#[cfg(unix)]
#[test]
fn the_bundled_statements_describe_all_their_tests() {
    needs!("python3");
    for entry in std::fs::read_dir(workspace().join("problems")).unwrap() {
        let problem = entry.unwrap().path();
        let folder = Folder::new();
        let copy = folder.path("p");
        let copied = Command::new("cp").arg("-R").args([&problem, &copy]).status().unwrap();
        assert!(copied.success());
        let inferred = folder.judge("infer p").exits(0).says("complete").stdout.clone();
        let mut manifest: toml::Table = folder.read("p/problem.toml").parse().unwrap();

        manifest.extend(inferred.parse::<toml::Table>().unwrap());
        manifest.retain(|key, _| ["input", "generate"].contains(&key));
        std::fs::remove_dir_all(folder.path("p/submissions")).unwrap();
        folder.write("p/problem.toml", manifest.to_string());
        folder.judge("verify p --json").omits("invalid-input");
        folder.write("p/tests/wrong.in", "-1 -1\n").judge("verify p --json").says("invalid-input");
    }
}
