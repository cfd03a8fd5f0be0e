//! Solutions of several files, in languages that find the others by themselves.

use judge_base::text::slashed;

use crate::needs;
use crate::support::{Folder, Ran, first_test};

#[track_caller]
fn each_is_accepted(folder: &Folder, file: &str, sources: &[&str]) {
    for source in sources {
        let source = source.replace("ROOT", &slashed(&folder.root));
        let test = folder.write(file, &source).first_test(&format!("run {file} --no-explain"));
        assert_eq!(test["verdict"], "AC", "{source}\n{test:#}");
    }
}

#[test]
fn python_finds_its_modules_however_it_imports_them() {
    needs!("python3");
    let folder = Folder::sum(&[
        ("src/mine.py", "N = 3"),
        ("src/pack/__init__.py", "__all__ = ['inner']"),
        ("src/pack/inner.py", "from .deep.last import N"),
        ("src/pack/deep/last.py", "N = 3"),
        ("src/my-lib/near.py", "N = 3"),
        ("lib/far.py", "N = 3"),
        ("above.py", "N = 3"),
        ("src/broken.py", "this is ( not Python"),
    ]);
    each_is_accepted(
        &folder,
        "src/a.py",
        &[
            "import sys; import mine\nprint(mine.N)",
            "if True: import sys, \\\n mine\nprint(mine.N)",
            "from pack import *\nprint(inner.N)",
            "print(__import__('mi' + 'ne').N)",
            "import importlib\nprint(importlib.import_module('enim'[::-1]).N)",
            "import os, sys\nsys.path.insert(0, os.path.join(os.path.dirname(__file__), '..', 'lib'))\nimport far\nprint(far.N)",
            "import pathlib, sys\nsys.path.append(str(pathlib.Path(__file__).resolve().parents[1]))\nimport above\nprint(above.N)",
            "import sys\nsys.path.insert(0, 'ROOT/lib')\nimport far\nprint(far.N)",
            "import sys\nsys.path.insert(0, 'my-lib')\nimport near\nprint(near.N)",
            "import runpy\nprint(runpy.run_path('ROOT/lib/far.py')['N'])",
        ],
    );
}

#[test]
fn node_finds_its_modules_however_it_imports_them() {
    needs!("node");
    let folder = Folder::sum(&[
        ("src/my-lib.js", "module.exports = 3"),
        ("src/n.json", "3"),
        ("src/esm.mjs", "export default 3"),
        ("src/pack/package.json", r#"{"main": "inner/start.js"}"#),
        ("src/pack/inner/start.js", "module.exports = 3"),
        ("lib/index.js", "module.exports = 3"),
        ("node_modules/installed/index.js", "module.exports = 3"),
    ]);
    each_is_accepted(
        &folder,
        "src/a.js",
        &[
            "console.log(require('./my' + '-lib'))",
            "console.log(require(require('path').join(__dirname, '..', 'lib')))",
            "console.log(require('./n') * require('./pack') / require('installed'))",
            "console.log(require('ROOT/lib'))",
            "import(`./esm.mjs`).then(module => console.log(module.default))",
        ],
    );
}

#[test]
fn modules_on_the_module_path_are_found_and_answers_there_are_not() {
    needs!("python3", "node");
    let folder = Folder::sum(&[
        ("src/a.py", "import far\nprint(far.N)"),
        ("src/a.js", "console.log(require('far'))"),
        ("src/b.py", "import installed\nprint(installed.N)"),
        ("far.py", "N = 3"),
        ("far.js", "module.exports = 3"),
        ("site/installed-1.dist-info/RECORD", ""),
        ("site/installed/__init__.py", "N = open(__path__[0] + '/data.txt').read()"),
        ("site/installed/data.txt", "3"),
    ]);
    let search = std::env::join_paths([".", "site"]).unwrap();
    let verdict = |args: &str| {
        let mut command = folder.command(&format!("run {args} --json --no-explain"));
        let ran = Ran::of(command.env("PYTHONPATH", &search).env("NODE_PATH", &folder.root));
        (first_test(&ran.json())["verdict"].clone(), cfg!(windows) || ran.stderr.contains("lacks"))
    };
    for program in ["src/a.py", "src/a.js", "src/b.py"] {
        assert_eq!(verdict(program).0, "AC", "{program}");
    }
    let root = slashed(&folder.root);
    folder.write(
        "src/a.py",
        "import far, importlib\nprint(open(far.__file__[:-6] + '1.ans').read())",
    );
    assert_eq!(verdict("src/a.py").0, "RE");
    folder.write(
        "src/a.py",
        format!("import sys\nsys.path.append('{root}')\nprint(open('{root}/1.ans').read())"),
    );
    assert_eq!(verdict("src/a.py --no-sandbox").0, "AC");
    let (confined, lacks_sandbox) = verdict("src/a.py");
    assert!(confined == "RE" || lacks_sandbox);
}

#[test]
fn unrelated_files_are_neither_copied_nor_exported() {
    needs!("python3");
    let folder = Folder::sum(&[
        ("problem.toml", "solution = 'a.py'"),
        ("a.py", "import sys; import mine\nfrom math import gcd\nother = mine.N\nprint(other)"),
        ("mine.py", "N = 3"),
        ("other.py", ""),
        ("gcd.py", ""),
    ])
    .with_own_cache();
    for number in 0..3000 {
        folder.write(&format!("earlier{number}.py"), "");
    }
    let names_in = |root| -> Vec<String> {
        let found = walkdir::WalkDir::new(root).sort_by_file_name().into_iter().flatten();
        let names = found.map(|entry| entry.file_name().to_string_lossy().into_owned());
        names.filter(|name| name.ends_with(".py")).collect()
    };
    folder.expect("run a.py", "AC");
    assert!(names_in(folder.cache.clone()).len() <= 4);
    folder.judge("export . ../out").exits(0);
    let exported = names_in(folder.path("../out/submissions"));
    assert!(exported.len() == 2 && exported.contains(&"mine.py".into()), "{exported:?}");
    folder.write("a.py", "print(__import__('mi' + 'ne').N)").expect("run a.py", "AC");
}

#[cfg(unix)]
#[test]
fn a_language_of_the_users_may_still_say_how_it_imports() {
    let row = "[languages.shell]\nextensions = ['sh']\nrun = 'sh {source}'\nimports = '(?m)^[.] .*/(\\w+)'";
    let folder =
        Folder::sum(&[("judge.toml", row), ("a.sh", ". \"${0%/*}\"/lib.sh"), ("lib.sh", "echo 3")]);
    folder.expect("run a.sh", "AC");
}

#[test]
fn java_finds_the_classes_beside_it() {
    needs!("javac");
    let main = "import java.util.*;\nclass Sol { public static void main(String[] a) { System.out.println(Add.of(new Scanner(System.in))); } }";
    let add = "class Add { public static void main(String[] a) {}\nstatic int of(java.util.Scanner in) { return in.nextInt() + in.nextInt(); } }";
    let folder = Folder::sum(&[
        ("a.java", main),
        ("Add.java", add),
        ("Main.java", "public class Main { broken"),
        ("Other.java", "class Sol {} class Add { broken"),
    ]);
    folder.expect("run a.java", "AC");
    folder.write("Add.java", add.replace('+', "-")).expect("run a.java", "WA");
    let ran = folder.write("Add.java", add.replace('+', "+ nothing +")).judge("run a.java");
    ran.exits(1).says("CE").says("Add.java:2").omits("builds/");

    folder
        .write("a.java", format!("{main}\n{}", add.replace("main", "other")))
        .write("Scanner.java", "class Scanner { broken");
    folder.expect("run a.java", "AC");

    let main = "package app;\npublic class Main { public static void main(String[] a) { System.out.println(util.Three.N); } }";
    let three = "package util;\npublic class Three { public static int N = 3; }";
    folder.write("src/app/Main.java", main).write("src/util/Three.java", three);
    folder.expect("run src/app/Main.java", "AC");
}
