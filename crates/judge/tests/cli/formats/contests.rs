//! Finding packages in a contest's folder or zip.

use std::io::Write;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::needs;
use crate::support::{Folder, Ran, SUM_C};

fn package_in(prefix: &str) -> Vec<(String, &'static str)> {
    let files = [
        ("problem.yaml", "limits: {time_limit: 5}"),
        ("data/secret/1.in", "1 2\n"),
        ("data/secret/1.ans", "3\n"),
        ("submissions/accepted/a.c", SUM_C),
    ];
    files.map(|(name, text)| (format!("{prefix}{name}"), text)).into()
}

fn zipped(files: &[(String, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn names(ran: &Ran) -> Vec<String> {
    let report = ran.exits(0).json();
    let problems = report["verify"]["problems"].as_array().unwrap();
    problems.iter().map(|problem| problem["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn ci_finds_the_folders_and_zips_of_a_contest() {
    needs!("gcc");
    let folder = Folder::with(&[("problems/other/problem.toml", ""), ("contest/slides/a.tex", "")]);
    for (name, text) in [package_in("contest/a/"), package_in("contest/day2/b/")].concat() {
        folder.write(&name, text);
    }
    folder.write("contest/c.zip", zipped(&package_in("")));
    folder.write("contest/e.kpp", zipped(&package_in("inner/")));
    folder.write("contest/photos.zip", zipped(&[("a.jpg".into(), "")]));
    let ran = Ran::of(folder.command("ci --json").current_dir(folder.path("contest")));
    assert_eq!(names(&ran), ["a", "c", "b", "e"]);
    folder.judge("run contest/e.kpp").exits(0);
}

#[test]
fn a_zip_may_hold_a_whole_contest() {
    needs!("gcc");
    let folder = Folder::new();
    folder.write("all.zip", zipped(&[package_in("final/a/"), package_in("final/b/")].concat()));
    assert_eq!(names(&folder.judge("verify all.zip --json")), ["a", "b"]);
    folder.judge("run all.zip").exits(2).says("holds several problems: a, b");
}

#[test]
fn a_zip_that_is_broken_or_points_outside_is_reported() {
    let folder = Folder::with(&[("broken.zip", "not a zip")]);
    folder.write("out.zip", zipped(&[package_in(""), vec![("../escaped".into(), "x")]].concat()));
    folder
        .judge("ci")
        .exits(2)
        .says("broken.zip: cannot unpack it")
        .says("points outside the archive");
    assert!(!folder.cache.join("packages/escaped").exists());
}
