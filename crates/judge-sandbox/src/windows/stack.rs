//! The size of a program's stack, which Windows takes from the header of its file.

use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use judge_base::files;
use judge_base::units::MIB;

/// Each thread reserves as much, and a 32-bit program has 2 GiB of addresses in all.
const MOST_FOR_32_BITS: u64 = 256 * MIB;
const MOST: u64 = 2047 * MIB;

/// Where `SizeOfStackReserve` is, as Microsoft's "PE Format" lays the headers out.
fn field_in(image: &[u8]) -> Option<Range<usize>> {
    let signature = u32::from_le_bytes(image.get(0x3c..0x40)?.try_into().ok()?) as usize;
    image.get(signature..)?.starts_with(b"PE\0\0").then_some(())?;
    let optional_header = signature + 24;
    let width = match image.get(optional_header..optional_header + 2)? {
        [0x0b, 0x01] => 4,
        [0x0b, 0x02] => 8,
        _ => return None,
    };
    let start = optional_header + 72;
    Some(start..start + width).filter(|field| field.end <= image.len())
}

/// The most stack that the first thread of this runtime can be given.
pub fn main_stack_of(runtime: &Path) -> u64 {
    let mut image = Vec::new();
    _ = File::open(runtime).and_then(|file| file.take(4096).read_to_end(&mut image));
    let number =
        |field: Range<usize>| image[field].iter().rfold(0, |sum, byte| sum << 8 | u64::from(*byte));
    field_in(&image).map_or(u64::MAX, number)
}

/// A copy of an executable in the cache, beside it, as if it were linked with this stack. One build
/// so serves every memory limit.
pub(super) fn copy_with(executable: &Path, stack: u64) -> io::Result<PathBuf> {
    let stack = stack.clamp(MIB, MOST) & !0xffff;
    let copy = executable.with_file_name(format!("stack-{stack}.exe"));
    if !copy.exists() {
        let mut image = fs::read(executable)?;
        let Some(field) = field_in(&image) else { return Ok(executable.to_owned()) };
        let width = field.len();
        let stack = if width == 4 { stack.min(MOST_FOR_32_BITS) } else { stack };
        image[field].copy_from_slice(&stack.to_le_bytes()[..width]);
        files::create(&copy, &image[..]).map_err(|error| io::Error::other(error.message.text))?;
    }
    Ok(copy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_has_the_stack_and_any_other_file_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let [program, text] = ["main.exe", "text.exe"].map(|name| folder.path().join(name));
        fs::copy(std::env::current_exe().unwrap(), &program).unwrap();
        assert_eq!(main_stack_of(&copy_with(&program, 300 * MIB).unwrap()), 300 * MIB);
        fs::write(&text, [0xff; 100]).unwrap();
        assert_eq!(copy_with(&text, 64 * MIB).unwrap(), text);
    }
}
