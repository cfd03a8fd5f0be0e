//! Reports and generated tests never take the place of the user's work, or leave half of it.

use std::fs;
#[cfg(unix)]
use std::os::unix::fs::symlink;
use std::path::Path;

use crate::needs;
use crate::support::{Folder, JUDGE, Ran, SUM_C, each_test};

#[cfg(unix)]
#[test]
fn a_report_refuses_to_replace_anything_but_its_own_kind() {
    needs!("gcc");
    let page = "<!doctype html>\n<p>My statement</p>\n";
    let other_tool = "<?xml version=\"1.0\"?>\n<testsuites name=\"pytest\"/>\n";
    let folder = Folder::sum(&[("a.c", SUM_C), ("mine.html", page), ("other.xml", other_tool)]);
    folder.judge("run a.c --html page.html --junit junit.xml").exits(0);
    symlink("a.c", folder.path("link.html")).unwrap();
    for (flag, name) in [
        ("--html", "a.c"),
        ("--junit", "a.c"),
        ("--html", "1.ans"),
        ("--html", "mine.html"),
        ("--junit", "other.xml"),
        ("--html", "link.html"),
        ("--html", "junit.xml"),
        ("--junit", "page.html"),
    ] {
        let before = folder.read(name);
        let ran = folder.judge(&format!("run a.c {flag} {name}"));
        ran.exits(2).says(&format!("{flag} would replace {name}")).omits("passed");
        assert_eq!(ran.stderr.matches("error:").count(), 1, "{}", ran.stderr);
        assert_eq!(folder.read(name), before);
    }
    assert_eq!(folder.json("run --html a.c")["error"]["kind"], "usage");
    folder.judge("run a.c --html .").exits(2).says("is a folder").omits("passed");
    folder.judge("run a.c --html both --junit ./both").exits(2).says("both name");
    assert!(!folder.path("both").exists());
}

#[cfg(unix)]
#[test]
fn a_report_replaces_an_earlier_one_or_an_empty_file_and_follows_a_link() {
    needs!("gcc");
    let folder = Folder::sum(&[("a.c", SUM_C), ("b.c", "int main() {}"), ("empty.xml", "")]);
    symlink("real.html", folder.path("link.html")).unwrap();
    folder.judge("run a.c --html link.html --junit empty.xml").exits(0);
    folder.judge("run b.c --html link.html --junit empty.xml").exits(1);
    assert!(folder.path("link.html").is_symlink());
    assert!(folder.read("real.html").contains("Wrong answer"));
    assert!(folder.read("empty.xml").contains("<failure"));
}

#[cfg(unix)]
#[test]
fn a_report_may_go_to_a_device_or_be_appended_to_stdout() {
    needs!("gcc");
    let folder = Folder::sum(&[("a.c", SUM_C), ("log", "earlier\n")]);
    folder.judge("run a.c --html /dev/null --junit /dev/stdout").exits(0).says("<testsuites");
    let log = fs::File::options().append(true).open(folder.path("log")).unwrap();
    Ran::of(folder.command("run a.c --junit /dev/stdout").stdout(log)).exits(0);
    let log = folder.read("log");
    assert!(
        log.starts_with("earlier\n") && log.contains("1/1 passed") && log.contains("<testsuites")
    );
}

/// One generated test, whose input is `n` and whose answer is that many lines of 100 bytes.
fn set_size(folder: &Folder, keys: &str, n: u32) {
    let tables = format!(
        "[input]\nformat = 'N'\nconstraints = ['1 <= N <= 9999']\n[[generate]]\nname = 'g'\nwhere = ['N == {n}']"
    );
    folder.write("problem.toml", format!("{keys}\n{tables}"));
}

const LINES_C: &str = r#"#include <stdio.h>
int main(void) { int n; if (scanf("%d", &n) != 1) return 1; while (n--) printf("%99d\n", n); }"#;

#[test]
fn gen_on_a_full_disk_changes_no_test() {
    needs!("gcc", "unshare");
    let folder = Folder::with(&[("a.c", LINES_C)]);
    set_size(&folder, "solution = 'a.c'", 1);
    fs::rename(folder.path("problem.toml"), folder.path("small.toml")).unwrap();
    set_size(&folder, "solution = 'a.c'", 9000);
    // The tests get a disk of their own, with room for the new input but not for its answer.
    let script = r#"mkdir tests && mount -t tmpfs -o size=64k none tests || exit 77
        mv problem.toml large.toml && cp small.toml problem.toml && "$0" gen || exit 9
        cp large.toml problem.toml; "$0" gen; code=$?
        cp -r tests/generated after; exit $code"#;
    let ran = Ran::of(folder.command_of(Path::new("unshare"), "-rm sh -c").args([script, JUDGE]));
    let can_mount = ran.code != 77 && !ran.stderr.starts_with("unshare:");
    if !crate::support::available(can_mount, "a user cannot mount a small disk here") {
        return;
    }
    ran.exits(2).says("No space left").says("g-1.ans").says("no test was changed");
    assert_eq!(folder.read("after/g-1.in"), "1\n");
    assert_eq!(folder.read("after/g-1.ans").len(), 100);
    assert_eq!(fs::read_dir(folder.path("after")).unwrap().count(), 3);
}

#[test]
fn gen_keeps_a_typed_answer_but_not_beside_another_input() {
    let folder = Folder::new();
    set_size(&folder, "", 1);
    folder.judge("gen").exits(0);
    folder.write("tests/generated/g-1.ans", "typed\n").judge("gen").exits(0);
    assert_eq!(folder.read("tests/generated/g-1.ans"), "typed\n");
    set_size(&folder, "", 2);
    folder.judge("gen").exits(0).says("kept as tests/generated/g-1.ans.1.bak");
    assert!(!folder.path("tests/generated/g-1.ans").exists());
    assert_eq!(folder.read("tests/generated/g-1.ans.1.bak"), "typed\n");
}

#[cfg(unix)]
#[test]
fn a_broken_zip_or_a_dead_link_beside_the_tests_is_a_warning() {
    needs!("gcc");
    for place in ["", "tests/"] {
        let folder = Folder::with(&[("a.c", SUM_C)]);
        for (name, content) in
            [("1.in", "1 2\n"), ("1.ans", "3\n"), ("half.zip", "PK\x03\x04 cut short")]
        {
            folder.write(&format!("{place}{name}"), content);
        }
        for (name, target) in [("2.in", "nowhere"), ("self", "self"), ("up", ".")] {
            symlink(target, folder.path(&format!("{place}{name}"))).unwrap();
        }
        let ran = folder.judge("run a.c");
        ran.exits(0).says("warning[unreadable-file]");
        for name in ["half.zip: cannot unpack", "2.in is a link", "self is a link", "up is a link"]
        {
            ran.says(name);
        }
        assert_eq!(each_test(&folder.json("run a.c"), "name"), ["1"]);
    }
}
