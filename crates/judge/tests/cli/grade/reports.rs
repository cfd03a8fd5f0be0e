//! The spreadsheet, the scoreboard and the entrants' own pages.

use super::{PRODUCT, SECRET_INPUT, SECRET_SUM, SUM, contest};
use crate::needs;

#[cfg(unix)]
#[test]
fn the_spreadsheet_keeps_names_as_text() {
    needs!("python3");
    let names = ["=1+1", "@x", "a,\"b\"", "한글"];
    let folder = contest(&[]);
    names.iter().for_each(|name| {
        _ = folder.write(&format!("class/{name}/sum.py"), format!("{SUM}# {name}"))
    });
    folder.judge("grade class --csv marks.csv").exits(0);
    let expected = "\u{feff}rank,name,product,sum,total,remarks\r\n1,'=1+1,0,100,100,\r\n1,'@x,0,100,100,\r\n\
                    1,\"a,\"\"b\"\"\",0,100,100,\r\n1,한글,0,100,100,\r\n";
    assert_eq!(folder.read("marks.csv"), expected);
}

#[test]
fn no_report_takes_the_place_of_a_users_work() {
    needs!("python3");
    let folder = contest(&[("x/sum.py", SUM), ("y/sum.py", SUM)]);
    folder
        .write("roster.csv", "name,phone\n")
        .judge("grade class --csv roster.csv")
        .exits(2)
        .says("would replace");
    folder.judge("grade class --csv a --junit b --html a").exits(2).says("both name a");
    folder
        .write("pages/y.html", "mine")
        .judge("grade class --handouts pages")
        .exits(2)
        .says("pages/y.html");
    assert_eq!(
        (&*folder.read("pages/y.html"), std::fs::read_dir(folder.path("pages")).unwrap().count()),
        ("mine", 1)
    );

    folder.judge("grade class --csv marks.csv").exits(0);
    let edited = folder.read("marks.csv").replace("1,y,0,100,100,", "1,y,0,100,100,late");
    folder.write("marks.csv", &edited).judge("grade class --csv marks.csv").exits(0);
    folder.judge("grade class --csv marks.csv").exits(0);
    assert_eq!(folder.read("marks.csv.1.bak"), edited);
    assert!(!folder.path("marks.csv.2.bak").exists());
}

#[cfg(unix)]
#[test]
fn the_scoreboard_has_every_detail_and_is_made_again_from_json() {
    needs!("python3");
    let folder = contest(&[("<b>x/sum.py", PRODUCT), ("y/sum.py", "def (:"), ("y/notes.txt", "")]);
    let saved = folder.judge("grade class --html board.html --json").stdout;
    let page = folder.read("board.html");
    for words in ["&lt;b&gt;x", "SyntaxError", "notes.txt", SECRET_INPUT, "width=device-width"] {
        assert!(page.contains(words), "{words}");
    }
    assert!(!page.contains("<b>x"));
    folder
        .write("saved.json", saved)
        .judge("report saved.json --html again.html")
        .exits(0)
        .says("2 entrants");
    assert_eq!(folder.read("again.html"), page);
}

#[test]
fn a_handout_has_neither_the_others_nor_the_secret_tests() {
    needs!("python3");
    let leaky = "import sys\nline = input()\nprint(line, file=sys.stderr)\nprint(line)\nassert len(line) < 5, line";
    let folder = contest(&[
        ("alpha/sum.py", leaky),
        ("beta/sum.py", PRODUCT),
        ("Beta/sum.py", "("),
        ("stray.txt", ""),
    ]);
    folder.judge("grade class --handouts pages").exits(0);
    let pages = std::fs::read_dir(folder.path("pages")).unwrap();
    assert_eq!(pages.count(), std::fs::read_dir(folder.path("class")).unwrap().count() - 1);
    for (name, other) in [("alpha", "beta"), ("beta", "alpha")] {
        let page = folder.read(&format!("pages/{name}.html")).to_lowercase();
        for secret in [SECRET_INPUT, SECRET_SUM, "31337", "tricky", other, "stray", "rank"] {
            assert!(!page.contains(secret), "{name} has {secret}");
        }
        assert!(!page.contains(&folder.root.display().to_string().to_lowercase()));
    }
    let page = folder.read("pages/alpha.html");
    assert!(page.contains("expected 3, got 1") && page.contains("test 4"));
}

#[test]
fn a_handout_shows_a_partial_score_and_not_the_checkers_words() {
    needs!("python3");
    let checker =
        "import sys\nsys.stderr.write('points 0.25 ' + open(sys.argv[3]).read())\nsys.exit(7)";
    let folder = contest(&[("x/sum.py", SUM)]);
    folder.write("c.py", checker).judge("grade class sum --checker c.py --handouts pages").exits(0);
    let page = folder.read("pages/x.html");
    assert!(page.contains("<small>earns 25%</small>") && !page.contains(SECRET_SUM));
}
