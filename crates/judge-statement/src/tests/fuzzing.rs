//! Damaged statements are refused, or give a description that accepts their samples.

use judge_input::Random;

use crate::{Settings, infer, read};

const STATEMENTS: [&str; 6] = [
    "Input\nThe first line contains t (1≤t≤104) — the number of test cases.\n\nThe first line of \
     each test case contains two integers n and m (1≤m<n≤2⋅105).\nEach of the next m lines contains \
     u and v (1≤u,v≤n, u≠v). The sum of n over all test cases does not exceed 106.\nOutput\nPrint \
     any of them.\nExample\nInput\n1\n3 2\n1 2\n2 3\nOutput\n1\n",
    "### Constraints\n- $1 \\leq H, W \\leq 10^3$\n- $S_{i,j}$ is `.` or `#`.\n- $A_1 < A_2 < \\dots \
     < A_H$\n### Input\n> $H$ $W$\n> $A_1$ $\\ldots$ $A_H$\n> $S_{1,1}\\ldots S_{1,W}$\n> $\\vdots$\n\
     > $S_{H,1}\\ldots S_{H,W}$\n### Sample Input 1\n```\n2 2\n1 5\n.#\n#.\n```\n### Sample Output 1\n\
     ```\n1\n```\n",
    "<h2>입력</h2><p>첫째 줄에 N(1 ≤ N ≤ 10<sup>5</sup>)이 주어진다. 둘째 줄부터 N개의 줄에 수가 \
     주어진다. 이 수는 100보다 작거나 같은 자연수이고, 중복되지 않는다.</p><h2>예제 입력 1</h2>\
     <pre>2\n7\n9</pre><h2>예제 출력 1</h2><pre>16</pre>",
    "制約\n1≤Q≤2×10 \n5\n \n入力は全て整数\n入力\nQ\nquery \n1\n\u{200b}\n \n⋮\nquery \nQ\n\u{200b}\n \n\
     各クエリは次の形式です。\n\n1 x\n\n2\n出力\n答えを出力せよ。\n入力例 1\n2\n1 5\n2\n出力例 1\n5\n",
    "\\begin{problem}{A}{a.in}{a.out}{1 second}{64 megabytes}\\InputFile The only line contains a \
     string $s$ ($1 \\le |s| \\le 10^{6}$) of lowercase Latin letters.\\OutputFile The error is at \
     most $10^{-6}$.\\Example\\exmp{abc}{0.5}\\end{problem}",
    "Input\nThe first input line has an integer n.\nThen there are n-1 lines. Each line has two \
     integers a and b: an edge of the tree.\nOutput\nPrint it.\nConstraints\n1 \\le n \\le 2 \\cdot \
     10^5\n1 \\le a,b \\le n\nExample\nInput:\n3\n1 2\n1 3\nOutput:\n2\n",
];

const SIGNS: &str = "$ $$ ` ``` { } ( ) _ ^ | \\ … ⋮ ≤ ≠ − , . \n \n\n < </p> \\frac \\sum 0 -1 é \
    \u{200b} \u{e020} 10^ 99999999999999999999999999999999999999999 N-1 2^N";

fn damaged(random: &mut Random) -> String {
    let chars = |text: &str| text.chars().collect::<Vec<_>>();
    let signs: Vec<_> = SIGNS.split(' ').collect();
    let mut text = chars(STATEMENTS[random.below(STATEMENTS.len())]);
    for _ in 0..=random.below(5) {
        let start = random.below(text.len() + 1);
        let end = text.len().min(start + random.below(12));
        let other = chars(STATEMENTS[random.below(STATEMENTS.len())]);
        let new = match random.below(6) {
            0 => Vec::new(),
            1 => text[start..end].repeat(1 << random.below(8)),
            2 => other.iter().skip(random.below(other.len())).take(40).copied().collect(),
            3 => chars(signs[random.below(signs.len())]).repeat(1 << random.below(10)),
            _ => chars(signs[random.below(signs.len())]),
        };
        text.splice(start..end, new);
    }
    text.into_iter().collect()
}

#[test]
fn damaged_statements_are_refused_or_fit_their_samples() {
    let mut described = 0;
    for seed in 0..200 {
        let text = damaged(&mut Random::new(seed));
        let Ok(document) = read(&text) else { continue };
        assert!(Settings::of(&document).time.is_none_or(|time| !time.is_zero()), "{text}");
        let samples = document.samples();
        let samples: Vec<_> = samples.iter().map(|sample| sample.input.as_str()).collect();
        let inferred = infer(Some(&document), &samples, &[]).map(|inference| inference.description);
        described += usize::from(inferred.is_some());
        for description in
            inferred.into_iter().chain(infer(None, &samples, &[]).map(|guess| guess.description))
        {
            let is_valid = |sample: &&str| description.validate(sample.as_bytes()).is_ok();
            assert!(samples.iter().all(is_valid), "{text}");
        }
    }
    assert!(described > 50, "{described}");
}
