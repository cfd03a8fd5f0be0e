//! What one submission does costs the others nothing, and no neighbour costs it anything.

use super::{SUM, contest, ranking, student};
use crate::needs;
use crate::support::{Folder, SUM_C, assert_mentions};

#[test]
fn a_bad_submission_never_stops_the_rest() {
    needs!("python3", "gcc");
    let folder = contest(&[
        ("good/sum.c", SUM_C),
        ("binary/sum.c", "\0\u{1}\u{1b}[2J"),
        ("blank/sum.c", ""),
        ("crash/sum.c", "int main() { return *(volatile int *)0; }"),
        ("flood/sum.py", "for _ in range(999): print('x' * 999999)"),
        ("asleep/sum.py", "import time\ntime.sleep(60)"),
        ("broken.zip", "not a zip"),
    ]);
    let report = folder.judge("grade class sum --time-limit 500ms --json").exits(2).json();
    assert_eq!(ranking(&report)[..2], ["1 good 100", "2 asleep 0"]);
    for (name, verdict) in
        [("binary", "CE"), ("blank", "CE"), ("crash", "RE"), ("flood", "OLE"), ("asleep", "TLE")]
    {
        assert_eq!(student(&report, name)["problems"]["sum"]["verdict"], verdict, "{name}");
    }
    assert_mentions(&student(&report, "broken")["unmatched"][0]["reason"], "cannot unpack it");
}

#[test]
fn what_the_judge_could_not_judge_shows_in_the_exit_status() {
    needs!("python3");
    let folder =
        contest(&[("good/sum.py", SUM), ("exotic/sum.zz", ""), ("odd/sum.py", "print('x')")]);
    folder.write(
        "judge.toml",
        "[languages.zz]\nextensions = ['zz']\nrun = 'no-such-runtime {source}'",
    );
    folder.judge("grade class").exits(2).says("not judged: ").says("the ranking is not final");
    folder.write("check.py", "import sys\nint(open(sys.argv[2]).read())");
    let report = folder.judge("grade class sum --checker check.py --json").exits(3).json();
    assert_eq!(ranking(&report)[0], "1 good 100");
    assert_eq!(student(&report, "odd")["problems"]["sum"]["verdict"], "JE");
}

/// Each run leaves a file in `busy` for as long as it lives, and one with input 1 spins if it sees another.
const SHY: &str = "import os, time
busy = 'BUSY'
open(f'{busy}/{os.getpid()}', 'w').close()
n = input()
time.sleep(0.3)
others = [pid for pid in os.listdir(busy) if int(pid) != os.getpid() and os.path.exists(f'/proc/{pid}')]
while n == '1' and others and time.process_time() < 20: pass
while n == '2' and time.process_time() < 20: pass
print(n)";

#[test]
#[cfg(target_os = "linux")]
fn every_tle_that_costs_points_is_confirmed_alone() {
    needs!("python3");
    let folder = Folder::with(&[("p/problem.toml", "time_limit = '500ms'")]);
    std::fs::create_dir(folder.path("busy")).unwrap();
    for (name, input) in [("a", "2"), ("b", "1"), ("c", "1"), ("d", "0")] {
        folder.write(&format!("p/{name}.in"), input).write(&format!("p/{name}.ans"), input);
    }
    for name in ["x", "y"] {
        folder.write(
            &format!("class/{name}/p.py"),
            SHY.replace("BUSY", folder.path("busy").to_str().unwrap()),
        );
    }
    assert_eq!(ranking(&folder.json("grade class p --jobs 4 --no-sandbox")), ["1 x 75", "1 y 75"]);
}
