//! The form of an answer.

use crate::{output, read};

/// Each answer has the value of n before a colon, and ` / ` between its lines.
fn form(words: &str, answers: &[&str]) -> Option<String> {
    let document = read(&format!("## Input\nAn integer $n$.\n## Output\n{words}\n")).unwrap();
    let sample = |text: &&str| {
        let (n, answer) = text.split_once(": ").unwrap();
        (vec![("n", n.to_owned())], answer.replace(" / ", "\n") + "\n")
    };
    let found = output(&document, &answers.iter().map(sample).collect::<Vec<_>>())?;
    let format = found.format.split_whitespace().collect::<Vec<_>>().join(" ");
    Some([vec![format], found.constraints].concat().join(" | "))
}

#[test]
fn what_is_printed_is_read_as_what_is_given() {
    for (words, answers, expected) in [
        (
            "Print two integers $l$ and $r$ ($1 \\le l \\le r \\le n$). If there are several, print any.",
            &["5: 2 4"][..],
            "l r | 1 <= l <= r <= n",
        ),
        (
            "If there is no way, print -1. Otherwise, in the first line print an integer $k$ ($0 \\le k \\le n$), the minimum possible number of moves. In the second line print $k$ distinct integers $p_1, \\ldots, p_k$.",
            &["5: 2 / 4 1", "4: 1 / 3"],
            "k p[k] | 0 <= k <= n | distinct(p)",
        ),
        (
            "For each test case, print YES if it is possible, and then print a string of length $n$ that consists of `L` and `R`.",
            &["3: LRL"],
            "S | len(S) == n | S in [LR]",
        ),
        (
            "Print it in the following format:\n\n```\nYes\nK\nX_1 Y_1\n:\nX_K Y_K\n```",
            &["5: 2 / 4 1 / 3 3"],
            "K repeat K { X Y }",
        ),
        ("첫째 줄에 n개의 정수를 출력한다.", &["3: 2 4 9", "2: 1 1"], "a[n]"),
    ] {
        assert_eq!(form(words, answers).as_deref(), Some(expected), "{words}");
    }
}

#[test]
fn nothing_that_is_guessed_can_blame_an_output() {
    assert_eq!(form("Print any such set, in one line.", &["5: 2 4", "9: 1 3 8"]), None);
    assert_eq!(form("Print two numbers $x$ and $y$.", &["5: 2.5 4.25"]), None);
    assert_eq!(form("Print $n$ integers.", &["3: 1 2 3", "2: 1 2"]).unwrap(), "a[n]");
    let sets = "In the first line print $x$ and $x$ numbers. In the next line print the others.";
    assert_eq!(form(sets, &["3: 1 7 / 1 2", "4: 1 5 / 2 3 4"]), None);
    for alternative in [
        "Print an integer $k$. If $k > 0$, print two integers $x$ and $y$.",
        "Print an integer $k$. Then print two integers 1 and $x$, or a single integer 2.",
    ] {
        assert_eq!(form(alternative, &["3: 1 / 1 2"]), None, "{alternative}");
    }
    let kinds = "Print a string of lowercase letters, digits or tildes.";
    assert_eq!(form(kinds, &["3: ab"]).unwrap(), "S | S in [!-~]");
    let spelled = "Print a string of `R` and `X`. A step to the left is written as `L`.";
    assert_eq!(form(spelled, &["3: RXR"]).unwrap(), "S | S in [!-~]");
}
