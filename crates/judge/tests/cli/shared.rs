//! What all tests share, so that none pays for finding a toolchain or building a server again.

use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use judge_base::files::RealPath;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

pub struct Shared {
    pub cache: PathBuf,
    /// PATH, with a real Python and rustc in place of any shims. The judge has to ask a shim on every run.
    pub path: OsString,
}

/// It lies outside the workspace, as a user's cache does, and is made anew for each build of the judge.
pub static SHARED: LazyLock<Shared> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    JUDGE.hash(&mut hasher);
    let temporary = std::env::temp_dir().real_path().unwrap();
    let folder = temporary.join(format!("judge-tests-{:x}", hasher.finish()));
    // Some runners give each test a process of its own.
    let lock = File::create(folder.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    let built = fs::metadata(JUDGE).unwrap().modified().unwrap();
    let stamp = format!("{built:?} {:?}", std::env::var_os("PATH"));
    if !fs::read_to_string(folder.join("stamp")).is_ok_and(|known| known == stamp) {
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("path"), path_without_shims().to_str().unwrap()).unwrap();
        fs::write(folder.join("stamp"), stamp).unwrap();
    }
    let path = fs::read_to_string(folder.join("path")).unwrap().into();
    Shared { cache: folder.join("cache"), path }
});

fn path_without_shims() -> OsString {
    let mut folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH").unwrap()).collect();
    let is_script = |folder: &PathBuf| {
        let mut start = [0; 2];
        File::open(folder.join("python3")).and_then(|mut file| file.read_exact(&mut start)).ok()?;
        Some(start == *b"#!")
    };
    if folders.iter().any(|folder| is_script(folder) == Some(false)) {
        folders.retain(|folder| is_script(folder) != Some(true));
    }
    let sysroot = Command::new("rustc").args(["--print", "sysroot"]).output().unwrap().stdout;
    let rust = Path::new(str::from_utf8(&sysroot).unwrap().trim()).join("bin");
    if !folders.contains(&rust) {
        folders.insert(0, rust);
    }
    std::env::join_paths(folders).unwrap()
}
