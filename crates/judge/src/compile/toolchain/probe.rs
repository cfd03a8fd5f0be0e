//! Asking a tool a short question, and remembering the answer.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use judge_base::files::{RealPath, has_extension, name_of};
use wait_timeout::ChildExt;

use crate::cache::{Area, Cache, Key};

const PATIENCE: Duration = Duration::from_secs(30);
/// Variables that change where a runtime finds its own parts.
const VARIABLES: [&str; 4] = ["HOME", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONUSERBASE"];

/// Runs a short command. Gives whether it succeeded and all that it printed, or None if it hung
/// or could not start.
pub fn ask(command: &mut Command, patience: Duration) -> Option<(bool, String)> {
    let mut output = judge_sandbox::spool().ok()?;
    command.stdin(Stdio::null()).stdout(output.try_clone().ok()?).stderr(output.try_clone().ok()?);
    let mut child = command.spawn().ok()?;
    let Some(status) = child.wait_timeout(patience).ok().flatten() else {
        _ = child.kill();
        _ = child.wait();
        return None;
    };
    let mut bytes = Vec::new();
    output.rewind().and_then(|()| output.take(1 << 20).read_to_end(&mut bytes)).ok()?;
    Some((status.success(), String::from_utf8_lossy(&bytes).into_owned()))
}

/// What the command prints: as a value if it succeeds, else as the error.
pub fn answer(tool: &Path, args: &[impl AsRef<OsStr>], cwd: &Path) -> Result<String, String> {
    match ask(Command::new(tool).args(args).current_dir(cwd), PATIENCE) {
        Some((true, answer)) => Ok(answer),
        Some((false, said)) => Err(said),
        None => Err("it does not answer".into()),
    }
}

/// The same, kept for as long as the tool's file is the same.
pub fn probe(cache: &Cache, tool: &Path, args: &[String], cwd: &Path) -> Result<String, String> {
    if is_shim(tool) {
        return answer(tool, args, cwd);
    }
    remembered(cache, Key::default().stamp(tool).words(args), || answer(tool, args, cwd))
}

/// The answer to `question`, found by `find` unless it is known. A failure is not kept.
pub fn remembered(
    cache: &Cache,
    question: Key,
    find: impl FnOnce() -> Result<String, String>,
) -> Result<String, String> {
    let name = question.variables(VARIABLES).finish();
    if let Some(known) = cache.find(Area::Tools, &name).and_then(|p| fs::read_to_string(p).ok()) {
        return Ok(known);
    }
    let found = find()?;
    _ = cache.store(Area::Tools, &name, found.as_bytes());
    Ok(found)
}

/// Whether a command only picks another one, as the shims of pyenv and rustup do.
/// What a shim answers depends on more than its file, so it is asked every time.
fn is_shim(path: &Path) -> bool {
    let real_name = name_of(&path.real_path().unwrap_or_default());
    is_script(path)
        || path.with_file_name(format!("rustup{EXE_SUFFIX}")).exists()
        || ["bat", "cmd"].iter().any(|extension| has_extension(path, extension))
        || path.ends_with("py.exe")
        || !real_name.contains(name_of(path).trim_end_matches(char::is_numeric))
}

fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
}
