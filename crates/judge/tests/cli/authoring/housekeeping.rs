//! `judge doctor`, `judge completions` and `--help`.

use std::path::Path;

use crate::needs;
use crate::support::{Folder, Ran, assert_mentions, available};

#[test]
fn doctor_tells_found_from_missing() {
    let settings = "cache_limit = '5MiB'\n[languages.odd]\nextensions = ['odd']\nrun = 'no-such-tool {source}'\ninstall = 'Odd 2'";
    let folder = Folder::with(&[("judge.toml", settings)]).with_own_cache();
    let doctor = &folder.json("doctor")["doctor"];
    let languages = doctor["languages"].as_array().unwrap();
    let language = |id: &str| languages.iter().find(|language| language["id"] == id).unwrap();
    assert_mentions(&language("rust")["version"], "rustc 1.");
    assert_eq!(language("odd")["found"], false);
    assert_eq!(doctor["cache"]["path"], folder.cache.to_str().unwrap());
    assert!(doctor["sandbox"]["fault"].is_null(), "{doctor}");
    assert!(doctor["timing"]["median_ms"].as_f64().unwrap() > 0.0);
    assert_eq!(language("rust")["works"], true);
    let text = folder.judge("doctor");
    text.exits(0).says("install Odd 2").says("at most 5 MiB").says("CPU time varied by");
}

#[test]
fn doctor_says_which_language_fails_in_the_sandbox() {
    needs!("cat");
    let folder = Folder::with(&[("settings", "")]).with_own_cache();
    let run =
        format!("{} {}", which::which("cat").unwrap().display(), folder.path("settings").display());
    let row =
        format!("[languages.odd]\nextensions = ['odd']\ntrivial = ''\nrun = '{run} {{source}}'");
    folder.write("judge.toml", row);
    let ran = Ran::of(folder.command("doctor").env("PATH", ""));
    if available(!ran.stderr.contains("lacks"), "this kernel lacks part of the sandbox") {
        ran.exits(3).says("an empty program fails").says("settings: Permission denied");
    }
}

/// What a shell prints for a script that has the completions in the file `completions`.
fn in_shell(shell: &str, script: &str) -> Ran {
    let folder = Folder::with(&[("script", script)]).with_own_cache();
    folder.write("completions", &folder.judge(&format!("completions {shell}")).exits(0).stdout);
    let mut command = folder.command_of(Path::new(shell), "script");
    Ran::of(command.env("HOME", &folder.root))
}

#[test]
fn bash_completes_a_flag() {
    needs!("bash");
    let script = "source ./completions; COMP_WORDS=(judge run --wat); COMP_CWORD=2; _judge judge --wat run; echo $COMPREPLY";
    in_shell("bash", script).exits(0).says("--watch");
}

#[test]
fn fish_completes_a_flag() {
    needs!("fish");
    in_shell("fish", "source completions; complete -C 'judge run --wat'").exits(0).says("--watch");
}

#[test]
fn zsh_takes_the_completions() {
    needs!("zsh");
    let script = "autoload compinit; compinit -uD; source ./completions; functions $_comps[judge]";
    in_shell("zsh", script).exits(0).says("--watch");
}

#[test]
fn every_help_has_examples() {
    let folder = Folder::new().with_own_cache();
    let help = folder.judge("--help").stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let commands: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"completions"), "{help}");
    for command in commands.into_iter().filter(|command| *command != "help") {
        let help = folder.judge(&format!("{command} --help")).stdout;
        let examples = help.split_once("Examples:").map(|(_, examples)| examples);
        assert!(examples.is_some_and(|text| text.contains(&format!("judge {command}"))), "{help}");
    }
}
