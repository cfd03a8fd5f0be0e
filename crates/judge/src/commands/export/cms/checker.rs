//! check/checker, the one file that CMS takes. A checker in another protocol is packed into a
//! script that translates for it.

use std::fs;

use judge_base::files::name_of;
use judge_base::text::slashed;
use judge_base::{Error, IoContext, Result};
use serde_json::json;

use crate::commands::export::package::Package;
use crate::commands::export::sources::Sources;
use crate::compile::Program;
use crate::judging::Data;
use crate::model::Mode;
use crate::problem::Protocol;
use crate::problem::scoring::Marks;

const CHECKER: &str = "check/checker";
const ADAPTER: &str = include_str!("adapter.py");
const COMPARISON: &str = include_str!("comparison.py");
/// Where each script has its settings, as JSON.
const SETTINGS: &str = "SETTINGS_GO_HERE";

pub fn write(package: &Package) -> Result<()> {
    let problem = package.problem;
    let check = &problem.check;
    if problem.tests.iter().any(|test| {
        test.settings.checker_args != problem.new_test_settings.checker_args
            || problem.comparison(&test.settings) != check.comparison
    }) {
        package.not_carried("how single groups are checked: every test is checked alike");
    }
    match &check.checkers[..] {
        [] => comparison(package),
        [only] => own_checker(package, &package.tool(only, "checker")?),
        _ => {
            Err(Error::usage("CMS takes one checker, and the problem has several")
                .help("join them"))
        }
    }
}

fn comparison(package: &Package) -> Result<()> {
    let rules = package.problem.check.comparison;
    let has_script = rules.ignore_case || rules.is_tolerant();
    match rules.mode {
        Mode::Lines | Mode::Exact => {
            package.not_carried("the strictness about blanks within a line")
        }
        _ if has_script => {}
        _ => package.not_carried("line breaks anywhere: CMS compares the tokens of each line"),
    }
    if !has_script {
        return Ok(());
    }
    let settings = json!({
        "ignore_case": rules.ignore_case,
        "absolute": rules.absolute,
        "relative": rules.relative,
        "tolerate_integers": rules.tolerate_integers,
    });
    package.write_script(CHECKER, &COMPARISON.replace(SETTINGS, &settings.to_string()))
}

fn own_checker(package: &Package, program: &Program) -> Result<()> {
    let problem = package.problem;
    let sources = Sources::of(program, problem)?;
    let full = match problem.policy.marks {
        Marks::Share { full } => full,
        _ => {
            package
                .not_carried("a checker's points, if it gives any: above 0, they are full marks");
            None
        }
    };
    let is_native = problem.check.protocol == Protocol::Cms && full.is_none();
    let mut packed = Vec::new();
    if let Some(executable) = program.executable_file().filter(|_| program.own_files.is_empty()) {
        package.copy(&sources, "check/source")?;
        if is_native {
            package.store(CHECKER, &Data::File(executable.clone()))?;
            return package.make_executable(CHECKER);
        }
        packed.push((name_of(&executable), executable));
    } else if ["python", "pypy"].contains(&sources.language.as_str()) {
        package.copy(&sources, "check/source")?;
        packed.extend(sources.files.iter().map(|(place, file)| (slashed(place), file.clone())));
    } else {
        return Err(Error::usage(format!("the checker {} cannot be exported", program.label()))
            .help("write it in C, C++, Rust, Go or Python"));
    }
    let mut files = Vec::new();
    for (place, file) in packed {
        files.push((place, hex::encode(fs::read(&file).cannot("read", &file)?)));
    }
    let settings = json!({
        "protocol": format!("{:?}", problem.check.protocol).to_lowercase(),
        "is_python": program.executable_file().is_none(),
        "arguments": problem.new_test_settings.checker_args,
        "full_score": full,
        "takes_any_points": problem.policy.marks == Marks::ByWorth,
        "has_scoring": problem.scoring.is_some(),
        "failure_rejects": problem.policy.checker_failure_rejects,
        "files": files,
    });
    package.write_script(CHECKER, &ADAPTER.replace(SETTINGS, &settings.to_string()))
}
