//! Copies in the cache of what a package changes before use: constants and included files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use judge_base::files::files_of;
use judge_base::{IoContext, Result};

use super::constants::Constants;
use crate::cache::{Area, Cache};

/// A folder with the content of each layer, a file or a folder, laid over those before it.
pub fn overlay(layers: &[&Path], constants: &Constants, cache: &Cache) -> Result<PathBuf> {
    let mut places = BTreeMap::new();
    for layer in layers {
        let base = if layer.is_dir() { layer } else { layer.parent().unwrap_or(layer) };
        for file in files_of(layer)? {
            places.insert(file.strip_prefix(base).unwrap_or(&file).to_owned(), file);
        }
    }
    let key = places.iter().fold(constants.key(), |key, (place, file)| key.word(place).file(file));
    cache.folder(Area::Packages, &key.finish(), |folder| {
        for (place, file) in &places {
            let copy = folder.join(place);
            fs::create_dir_all(copy.parent().unwrap_or(folder)).cannot("write", &copy)?;
            match constants.filled(file)? {
                Some(text) => fs::write(&copy, text).cannot("write", &copy)?,
                None => _ = fs::copy(file, &copy).cannot("copy", file)?,
            }
        }
        Ok(())
    })
}
