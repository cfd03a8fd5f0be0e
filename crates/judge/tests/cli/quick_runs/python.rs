//! CPython and PyPy.

use std::process::Command;

use super::{fails, forked, passes_quickly, problem, with_files};
use crate::needs;
use crate::support::available;

pub const READ: &str = "import os, sys\na, b = map(int, input().split())\n";

const RIGHT: [&str; 11] = [
    "print(sum(map(int, open(0).read().split())))",
    "import sys\nsys.stdout.buffer.write(b'%d' % sum(map(int, sys.stdin.buffer.read().split())))",
    "import os\nos.write(1, b'%d' % sum(map(int, os.read(0, os.fstat(0).st_size).split())))",
    "import mmap\nprint(sum(map(int, mmap.mmap(0, 0, prot=mmap.PROT_READ).read().split())))",
    "import atexit\natexit.register(print, sum(map(int, input().split())))",
    "out = open(1, 'w')\nout.write(str(sum(map(int, input().split()))))",
    "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(sum(map(int, input().split())))\nexit()",
    "import sys, threading, time\nthreading.stack_size(1 << 27)\nsys.setrecursionlimit(10**6)\n\
        def down(n): return n and down(n - 1)\n\
        def main(): time.sleep(0.01); print(down(20000) + sum(map(int, input().split())))\n\
        threading.Thread(target=main).start()",
    "import math, sys, __main__\nassert not hasattr(math, 'seen') and sys.argv == [__file__]\nmath.seen = 1\n\
        if __name__ == '__main__' and __main__.math is math: print(sum(map(int, input().split())))",
    "import reader\nprint(sum(reader.numbers))",
    "try: import absent\nexcept ImportError: print(sum(map(int, input().split())))",
];

fn behaves(name: &str) {
    let folder = problem(&[("reader.py", "numbers = list(map(int, input().split()))\n")]);
    for source in RIGHT {
        passes_quickly(&folder, name, source);
    }
    let endings = [
        ("os._exit(0)", "WA"),
        ("sys.exit(3)", "RE"),
        ("sys.exit('no')", "RE"),
        ("[][0]", "RE"),
        ("import atexit; atexit.register(print, 0)", "WA"),
    ];
    for (ending, verdict) in endings {
        fails(&folder, name, &format!("{READ}print(a + b)\nif a > 500: {ending}\n"), verdict);
    }
    with_files(&folder);
    let reopen = "import sys\nsys.stdin = open('sum.in')\nsys.stdout = open('sum.out', 'a')\n";
    passes_quickly(&folder, name, &format!("{reopen}{READ}print(a + b)"));
}

#[test]
fn cpython_behaves_as_it_always_does() {
    needs!("gcc", "python3");
    behaves("a.py");
}

#[test]
fn pypy_behaves_as_it_always_does() {
    needs!("gcc", "pypy3");
    behaves("a.pypy");
}

#[test]
fn finalisers_run_and_recursion_ends_at_the_same_depth() {
    needs!("gcc", "python3");
    let folder = problem(&[]);
    let late = "class Late:\n    def __del__(self): print(a + b)\nlate = Late()\n";
    passes_quickly(&folder, "a.py", &format!("{READ}{late}"));
    let down = "def down(n): return n and down(n - 1)\n";
    fails(&folder, "a.py", &format!("{READ}{down}print(a + b + down(498 + a))"), "RE");
    let lower = "sys.setrecursionlimit(502)\nassert sys.getrecursionlimit() == 502\n";
    fails(&folder, "a.py", &format!("{READ}{down}{lower}print(a + b + down(a))"), "RE");
}

/// A forked run fails once in a few, and so never if its seed stays the same. A plain launch always
/// fails, so that the search ends there.
fn has_new_seeds(folder: &crate::support::Folder, draw: &str) {
    let is_plain = "os.getpgid(0) == os.getpid()";
    folder.write("a.py", format!("{READ}{draw}\nprint(a + b + (unlucky or {is_plain}))\n"));
    let stress = forked(folder, "a.py --against sum.c --runs 600 --no-shrink");
    let failure = &stress["failure"];
    assert!(
        failure["verdict"] == "WA" && failure["self_check"].is_null(),
        "it never had bad luck: {stress}"
    );
    assert!(
        stress["quick_runs"].as_u64() >= stress["inputs"].as_u64().map(|inputs| 2 * inputs),
        "{stress}"
    );
}

#[test]
fn each_run_draws_other_random_numbers() {
    needs!("gcc", "python3");
    has_new_seeds(&problem(&[]), "import random\nunlucky = random.random() < 0.04");
}

#[test]
fn numpy_is_loaded_once_and_seeded_for_each_run() {
    needs!("gcc");
    let has_numpy = |python: &&str| {
        Command::new(python)
            .args(["-c", "import numpy"])
            .output()
            .is_ok_and(|output| output.status.success())
    };
    let python = ["python3", "/usr/bin/python3"].into_iter().find(has_numpy);
    if !available(python.is_some(), "numpy is not installed") {
        return;
    }
    let row = format!("[languages.python]\nrun = \"{} {{source}}\"\n", python.unwrap());
    let folder = problem(&[("judge.toml", &row)]);
    let early =
        "assert 'numpy' in sys.modules\nimport numpy as np\nprint(np.ones(2, int) @ [a, b])";
    passes_quickly(&folder, "a.py", &format!("{READ}{early}"));
    has_new_seeds(&folder, "import numpy as np\nunlucky = np.random.rand() < 0.04");
}
