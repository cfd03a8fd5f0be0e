//! Who is an entrant, and which file is for which problem.

use super::{PRODUCT, SUM, contest, ranking, student};
use crate::needs;
use crate::support::assert_mentions;

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    crate::files::zip_of(files, &[])
}

#[test]
fn folders_and_zips_are_ranked_with_shared_places() {
    needs!("python3");
    let folder = contest(&[
        ("s10/SUM.PY", SUM),
        ("s10/deep/Product.py", PRODUCT),
        ("s2/sum/main.py", SUM),
        ("s2/product.py", PRODUCT),
        ("s3/sum.py", PRODUCT),
        ("s3/product.py", SUM),
        ("empty/.DS_Store", ""),
        // As macOS spells 가.
        ("\u{1100}\u{1161}/sum.py", "("),
    ]);
    folder.write("class/zipped.ZIP", zipped(&[("sum/main.py", SUM), ("__MACOSX/._sum.py", "x")]));
    folder.write("class/inner/handed-in.zip", zipped(&[("x\\product.py", PRODUCT)]));
    let report = folder.judge("grade class --json").exits(0).json();
    let expected = [
        "1 s2 200",
        "1 s10 200",
        "3 inner 100",
        "3 zipped 100",
        "5 s3 96.666666667",
        "6 empty 0",
        "6 가 0",
    ];
    assert_eq!(ranking(&report), expected);
    let marks = &student(&report, "s3")["problems"];
    assert_eq!(marks["sum"]["score"], 66.666666667);
    assert_eq!(marks["sum"]["verdict"], "WA");
    assert_eq!(student(&report, "empty")["problems"]["sum"]["status"], "missing");
    let place = if cfg!(unix) { "가/sum.py:1:1: error" } else { "/sum.py:1:1: error" };
    assert_mentions(&student(&report, "가")["problems"]["sum"]["reason"], place);
    assert_eq!(
        ranking(&folder.json("grade class product"))[..3],
        ["1 inner 100", "1 s2 100", "1 s10 100"]
    );
}

#[test]
fn nothing_is_guessed() {
    needs!("python3");
    let folder = contest(&[
        ("two/sum.py", SUM),
        ("two/old/Sum.py", PRODUCT),
        ("copies/sum.py", SUM),
        ("copies/backup/sum.py", SUM),
        ("copies/sum.exe", "MZ"),
        ("typo/prodcut.py", PRODUCT),
        ("typo/sum.py.txt", SUM),
        ("module/sum.py", "import helper"),
        ("module/helper.py", SUM),
        ("sum.py", SUM),
    ]);
    folder.write("class/module.zip", zipped(&[("product.py", PRODUCT)]));
    let ran = folder.judge("grade class");
    ran.exits(0).says("ambiguous: it could be two/old/Sum.py, two/sum.py");
    ran.says("typo/prodcut.py is named like no problem; if it is for product, rename it");
    ran.says("typo/sum.py.txt is not a source file").says("sum.py is in no entrant's folder");
    ran.says("module.zip is named like module").omits("helper.py");
    let expected = ["1 copies 100", "1 module 100", "1 module.zip 100", "4 two 0", "4 typo 0"];
    assert_eq!(ranking(&folder.json("grade class")), expected);
}

#[test]
fn the_problems_and_the_reports_are_no_entrants() {
    needs!("python3");
    let folder = contest(&[]);
    folder.write("x/sum.py", SUM);
    for _ in 0..2 {
        let report = folder.json("grade . --handouts pages --csv marks.csv");
        assert_eq!(ranking(&report), ["1 x 100"]);
        assert_eq!(report["grade"]["unmatched"], serde_json::json!([]));
    }
    folder.write("all.zip", zipped(&[("class/x/sum.py", SUM), ("class/y/sum.py", "")]));
    assert_eq!(ranking(&folder.json("grade all.zip")), ["1 x 100", "2 y 0"]);
}

#[test]
fn a_class_that_cannot_be_graded_says_why() {
    let folder = contest(&[("sum.py", SUM)]);
    folder.judge("grade nowhere").exits(2).says("cannot read nowhere");
    folder.judge("grade class").exits(2).says("no subfolder and no zip");
    folder.judge("grade class/sum.py").exits(2).says("neither a folder nor a zip");
    folder
        .write("class/x/a.py", SUM)
        .judge("grade class")
        .exits(2)
        .says("no file is named like a problem");
    folder
        .write("other/Sum/1.in", "")
        .judge("grade class sum other/Sum")
        .exits(2)
        .says("have one name");
    folder
        .write("problems/sum/tests/new.in", "1 1")
        .judge("grade class")
        .exits(2)
        .says("no answer: new");
}
