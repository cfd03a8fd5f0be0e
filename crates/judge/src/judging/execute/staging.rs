//! The files that a program finds in its working folder. They are not its output.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use judge_base::files::{Kind, Walk};
use judge_base::{IoContext, Result};
use judge_sandbox::{Launch, Launcher};

use crate::compile::Program;
use crate::judging::data::Data;

/// What has been put into a launcher's folder. Of two files for one place, the first stays.
#[derive(Default)]
pub struct Staged {
    pub bytes: u64,
    pub entries: usize,
    /// The names directly in the folder.
    pub names: Vec<OsString>,
}

impl Staged {
    /// Makes the folders above `place`, and gives its whole path.
    fn prepare(&mut self, launcher: &mut Launcher, place: &Path) -> Result<PathBuf> {
        let path = launcher.place(place);
        if let Some(parent) = path.parent().filter(|&parent| parent != launcher.folder()) {
            fs::create_dir_all(parent).cannot("make", parent)?;
        }
        self.entries += place.iter().count();
        self.names.extend(place.iter().next().map(OsString::from));
        Ok(path)
    }

    /// Replaces what is there.
    pub fn write(&mut self, launcher: &mut Launcher, place: &str, data: &Data) -> Result<()> {
        self.bytes += data.place(&self.prepare(launcher, place.as_ref())?)?;
        Ok(())
    }

    pub fn make_folder(&mut self, launcher: &mut Launcher, place: &Path) -> Result<()> {
        let path = self.prepare(launcher, place)?;
        fs::create_dir_all(&path).cannot("make", &path)
    }

    fn copy(&mut self, launcher: &mut Launcher, place: &Path, file: &Path) -> Result<()> {
        let path = self.prepare(launcher, place)?;
        if !path.exists() {
            let copied = fs::copy(file, &path).and_then(|_| path.metadata());
            self.bytes += copied.cannot("copy", file)?.len();
        }
        Ok(())
    }

    pub fn copy_folder(&mut self, launcher: &mut Launcher, folder: &Path) -> Result<()> {
        for entry in Walk::new(folder) {
            let entry = entry?;
            let place = entry.path.strip_prefix(folder).unwrap_or(&entry.path);
            match entry.kind {
                Kind::Folder if entry.depth > 0 => self.make_folder(launcher, place)?,
                Kind::File => self.copy(launcher, place, &entry.path)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Copies a program's own files into the subfolder `under`. An old copy of the file that it
    /// `writes` is left out, since that would pass for its output.
    pub fn copy_own_files(
        &mut self,
        launcher: &mut Launcher,
        program: &Program,
        under: &Path,
        writes: Option<&str>,
    ) -> Result<()> {
        for (place, file) in &program.own_files {
            if writes.is_none_or(|name| place != Path::new(name)) {
                self.copy(launcher, &under.join(place), file)?;
            }
        }
        Ok(())
    }

    /// Keeps these files from counting as the launch's output.
    pub fn exempt(&self, launch: Launch) -> Launch {
        Launch { staged: self.bytes, staged_entries: self.entries, ..launch }
    }
}
