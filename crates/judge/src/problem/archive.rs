//! Unpacking a zip into the cache. Nothing in it can be written, or point, outside its folder.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read};
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{Component, Path, PathBuf};
use std::str::Utf8Chunk;

use zip::ZipArchive;

use crate::cache::{Area, Cache, Key};
use crate::files::{entries, has_extension};
use crate::model::units::show_size;
use crate::model::{Error, IoContext, Result};

const MOST_BYTES: u64 = 4 << 30;
const MOST_ENTRIES: usize = 200_000;

pub fn is_archive_name(path: &Path) -> bool {
    has_extension(path, "zip") || has_extension(path, "kpp")
}

pub fn is_archive(path: &Path) -> bool {
    is_archive_name(path) && path.is_file()
}

pub fn unpack_whole(archive: &Path, cache: &Cache) -> Result<PathBuf> {
    let name = Key::default().stamp(archive).finish();
    cache.folder(Area::Packages, &name, |folder| extract(archive, folder))
}

/// The unpacked folder or, if that holds just one folder, that one.
pub fn unpack(archive: &Path, cache: &Cache) -> Result<PathBuf> {
    let folder = unpack_whole(archive, cache)?;
    Ok(match &entries(&folder)?[..] {
        [only] if only.is_dir() => only.clone(),
        _ => folder,
    })
}

fn extract(archive: &Path, folder: &Path) -> Result<()> {
    let refuse = |cause: String| Error::in_file(archive, cause);
    let broken = |cause: &dyn std::error::Error| {
        refuse(format!("cannot unpack it: {cause}"))
            .help("download it again, or unpack it yourself and name the folder")
    };
    // A full disk is no fault of the archive.
    let unwritten = |cause: io::Error| match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            Error::io("unpack into", folder, cause)
        }
        _ => broken(&cause),
    };
    let too_large = || {
        refuse(format!(
            "it holds more than {} or {MOST_ENTRIES} files, the most for an archive",
            show_size(MOST_BYTES)
        ))
        .help("unpack it yourself and name the folder")
    };
    let escapes = |name: &str| {
        refuse(format!("its entry `{name}` points outside the archive, or at nothing"))
            .help("remove that entry")
    };
    let file = BufReader::new(File::open(archive).cannot("read", archive)?);
    let mut zip = ZipArchive::new(file).map_err(|cause| broken(&cause))?;
    if zip.len() > MOST_ENTRIES
        || zip.decompressed_size().is_some_and(|size| size > MOST_BYTES.into())
    {
        return Err(too_large());
    }
    let mut room = MOST_BYTES;
    let mut links = Vec::new();
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index).map_err(|cause| broken(&cause))?;
        // PowerShell writes backslashes, and macOS writes UTF-8 without saying so.
        // Bytes in another encoding are spelt out, so that two names stay apart.
        let spelt = |chunk: Utf8Chunk| {
            let escapes = chunk.invalid().iter().map(|byte| format!("%{byte:02X}"));
            chunk.valid().replace('\\', "/") + &escapes.collect::<String>()
        };
        let name: String = entry.name_raw().utf8_chunks().map(spelt).collect();
        if !Path::new(&name)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        {
            return Err(escapes(&name));
        }
        let path = folder.join(&name);
        let parent = if name.ends_with('/') { &path } else { path.parent().unwrap_or(folder) };
        fs::create_dir_all(parent).map_err(unwritten)?;
        if entry.is_symlink() {
            let mut target = String::new();
            entry.take(4096).read_to_string(&mut target).map_err(|cause| broken(&cause))?;
            links.push((name, path, target));
        } else if !name.ends_with('/') {
            let mode = 0o644 | entry.unix_mode().unwrap_or(0) & 0o111;
            let file = File::options().write(true).create_new(true).mode(mode).open(&path);
            let copied =
                file.and_then(|mut file| io::copy(&mut entry.by_ref().take(room + 1), &mut file));
            room = room.checked_sub(copied.map_err(unwritten)?).ok_or_else(too_large)?;
        }
    }
    // Links come last, when every folder already exists, so nothing is ever written through one.
    for (name, path, target) in &links {
        symlink(target, path).map_err(|_| escapes(name))?;
    }
    let root = folder.canonicalize().cannot("read", folder)?;
    match links
        .iter()
        .find(|(_, path, _)| !path.canonicalize().is_ok_and(|real| real.starts_with(&root)))
    {
        Some((name, ..)) => Err(escapes(name)),
        None => Ok(()),
    }
}
