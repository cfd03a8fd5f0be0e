//! An ICPC package, in the legacy version of the format: every judge reads that.

mod data;
mod interaction;
mod latex;
mod markdown;
mod settings;
mod statement;
mod submissions;
mod validators;
mod wrapper;

use judge_base::Result;
use judge_base::text::count;

use super::package::Package;

/// `name` is that of the package's folder or zip. Gives what it holds, in words.
pub fn write(package: &Package, name: &str) -> Result<String> {
    let tests = package.data()?;
    package.input_validators()?;
    let custom = package.output_validator()?;
    let submissions = package.submissions()?;
    package.graders()?;
    package.statement()?;
    package.settings(custom)?;
    package.report_the_rest(name);
    Ok(format!("{} and {}", count(tests, "test"), count(submissions, "submission")))
}
