//! How the text that is compiled differs from the user's files, which are never changed.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::driver::{self, Driver};
use super::runner::Built;
use super::sources::LARGEST_SOURCE;
use crate::files::name_of;
use crate::model::function::Function;
use crate::model::text::{decoded, shown};
use crate::model::{Message, Result};
use crate::source::{Dialect, pattern, with_plain_spaces};

/// A source as it was meant.
#[derive(Default)]
pub struct Cleaned {
    pub text: String,
    /// Why it is not as it was saved, if a real judge may mind.
    pub note: Option<Message>,
}

impl Cleaned {
    /// None for what cannot be read, or is too large to be source.
    pub fn read(file: &Path) -> Option<Self> {
        fs::metadata(file).ok().filter(|own| own.is_file() && own.len() <= LARGEST_SOURCE)?;
        let (saved, mut bytes) = (fs::read(file).ok()?, Vec::new());
        decoded(&saved[..]).read_to_end(&mut bytes).ok()?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let plain = Dialect::of(file).and_then(|dialect| with_plain_spaces(dialect, &text));
        let habit = if matches!(saved[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            Some(("is saved as UTF-16", "save it as UTF-8"))
        } else {
            plain
                .as_ref()
                .map(|_| ("has no-break or invisible spaces", "replace them with plain ones"))
        };
        let note = habit.map(|(habit, step)| {
            let name = shown(file);
            Message::new(format!(
                "{name} {habit}; it is judged as meant, but a real judge may refuse it"
            ))
            .help(format!("{step} before you submit it"))
        });
        Some(Self { text: plain.unwrap_or(text), note })
    }

    /// Only if it differs from the file in more than a byte order mark.
    pub fn if_needed(file: &Path) -> Option<Self> {
        Dialect::of(file)?;
        Self::read(file).filter(|cleaned| cleaned.note.is_some())
    }
}

/// The changes to a program's main source.
pub struct Rewrite {
    pub main: PathBuf,
    /// Cleaned, with no driver.
    pub text: String,
    is_changed: bool,
    pub driver: Option<Driver>,
}

impl Rewrite {
    /// `replacement` takes the place of the file's text.
    pub fn of(
        main: &Path,
        function: Option<&Function>,
        replacement: Option<&str>,
    ) -> Result<Built<Self>> {
        let Cleaned { text: own, note } = Cleaned::read(main).unwrap_or_default();
        let text = replacement.unwrap_or(&own);
        let driver = match function.zip(Dialect::of(main)) {
            // Python's driver only needs to know the names, which a replacement may load later.
            Some((function, Dialect::Python)) => {
                Driver::for_source(function, Dialect::Python, &own)?
            }
            Some((function, dialect)) => Driver::for_source(function, dialect, text)?,
            None => Ok(None),
        };
        Ok(driver.map(|driver| Self {
            main: main.to_owned(),
            text: text.to_owned(),
            is_changed: note.is_some() || replacement.is_some(),
            driver,
        }))
    }

    pub fn is_needed(&self) -> bool {
        self.is_changed || self.driver.is_some()
    }

    fn is_python(&self) -> bool {
        Dialect::of(&self.main) == Some(Dialect::Python)
    }

    /// What the main source's copy holds.
    pub fn compiled(&self) -> String {
        match self.driver.as_ref().filter(|_| !self.is_python()) {
            Some(driver) => driver.around(&self.text),
            None => self.text.clone(),
        }
    }

    /// The name and text of a file beside the main source, to run in its place.
    pub fn launcher(&self) -> Option<(String, String)> {
        let driver = self.driver.as_ref().filter(|_| self.is_python())?;
        Some((format!("{}.py", driver::NAME), driver.python_launcher(&name_of(&self.main))))
    }

    /// The program as one file that another judge can run.
    pub fn standalone(&self) -> String {
        let Some(driver) = &self.driver else { return self.text.clone() };
        let whole = driver.around(&self.text);
        if Dialect::of(&self.main) != Some(Dialect::Java) {
            return whole;
        }
        // Other judges start the class that the file is named after.
        pattern(r"(?m)(^|; )public\s+((?:final\s+)?class\b)")
            .replace_all(&whole, "$1$2")
            .into_owned()
    }
}
