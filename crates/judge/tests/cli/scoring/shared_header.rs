//! One testlib.h for all the programs below it.

use crate::needs;
use crate::support::{Folder, SUM_RS};

#[test]
fn the_nearest_one_above_serves_each_program() {
    needs!("g++");
    let manifest =
        "solution = 'a.rs'\ncheck.checker = 'tools/check.cpp'\ninput.validator = 'v/valid.cpp'
        [[generate]]\nrun = 'gen/deep/make.cpp'";
    let folder = Folder::with(&[
        ("round/sum/problem.toml", manifest),
        ("round/sum/a.rs", SUM_RS),
        ("round/sum/tools/check.cpp", "#include \"testlib.h\"\nint main() { return VERDICT; }"),
        ("round/sum/v/valid.cpp", "#include <testlib.h>\nint main() {}"),
        ("round/sum/gen/deep/make.cpp", "#include \"testlib.h\"\nint main() { puts(\"1 2\"); }"),
    ]);
    folder.judge("run round/sum").exits(3).says("put a testlib.h into the problem's folder");
    folder.write("round/testlib.h", "#include <cstdio>\n#define VERDICT 0");
    folder.judge("verify round").exits(0);
    folder.write("round/sum/testlib.h", "#include <cstdio>\n#define VERDICT 1");
    folder.expect("run round/sum", "WA");
}
