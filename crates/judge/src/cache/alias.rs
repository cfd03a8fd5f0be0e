//! A second name for the cache folder, for commands that cannot take its real one.
//!
//! Tools split their arguments at characters that a path may hold: Java and cargo at `:`, rustc at
//! `,`, scripts at spaces. A link with a plain name serves them all, whatever judge.toml runs.

use std::fs;
use std::path::{Path, PathBuf};

use judge_sandbox::files::{private_folder, symlink};
use judge_sandbox::places::TEMPORARY;

use super::key::Key;

fn is_plain(path: &Path) -> bool {
    let bytes = path.as_os_str().as_encoded_bytes();
    path.is_absolute() && bytes.iter().all(|b| b.is_ascii_alphanumeric() || b"/._-".contains(b))
}

/// A link to `root`. None if `root` is plain already, or if there is no place for a link.
pub fn plain_name(root: &Path) -> Option<PathBuf> {
    if is_plain(root) {
        return None;
    }
    let places = [std::env::temp_dir(), TEMPORARY.into()];
    places.iter().filter(|place| is_plain(place)).find_map(|place| link_in(place, root))
}

fn link_in(place: &Path, root: &Path) -> Option<PathBuf> {
    // Programs are run through the link, so no other user may be able to replace it.
    let link = private_folder(place)?.join(Key::default().word(root).finish());
    _ = symlink(root, &link);
    fs::read_link(&link).is_ok_and(|target| target == root).then_some(link)
}
