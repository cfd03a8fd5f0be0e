//! What a program starts with: its variables, its compiler's DLLs and its stack.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;

use super::places::in_ascii;
use super::stack;
use crate::launch::Launch;

/// Runtimes do not start without the first few. Python finds the user's packages by `APPDATA`.
const PASSED_ON: [&str; 13] = [
    "SystemRoot",
    "SystemDrive",
    "windir",
    "ComSpec",
    "PATH",
    "PATHEXT",
    "TEMP",
    "TMP",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
    "NUMBER_OF_PROCESSORS",
    "PROCESSOR_ARCHITECTURE",
];

/// Whether a confined program is given a variable of this name.
pub fn is_passed_on(name: &OsStr) -> bool {
    PASSED_ON.iter().any(|passed| name.eq_ignore_ascii_case(passed))
}

/// A confined program sees no secrets. Of two values for one name, the later counts.
pub(super) fn base_environment(folder: &Path, is_confined: bool) -> Vec<(OsString, OsString)> {
    let inherited = env::vars_os().filter(|(name, _)| !is_confined || is_passed_on(name));
    let temporary = in_ascii(folder);
    inherited.chain(["TEMP", "TMP"].map(|name| (name.into(), temporary.clone().into()))).collect()
}

/// The launch with all that this system needs in its command and its variables.
pub fn ready_to_start(mut launch: Launch) -> io::Result<Launch> {
    let Some(program) = launch.argv.first_mut() else { return Ok(launch) };
    // Another program on PATH, such as Git, may bring other versions of the same DLLs.
    let tool = Path::new(launch.compiler.as_ref().unwrap_or(program));
    let inherited = env::var_os("PATH").unwrap_or_default();
    let folders = tool.parent().map(Path::to_owned).into_iter().chain(env::split_paths(&inherited));
    let path = env::join_paths(folders).unwrap_or(inherited.clone());
    launch.env.insert(0, ("PATH".into(), path));
    if launch.compiler.is_some() {
        *program = stack::copy_with(Path::new(program), launch.bounds.stack)?.into();
    }
    Ok(launch)
}
