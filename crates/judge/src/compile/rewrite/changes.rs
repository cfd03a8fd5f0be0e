//! How the text that is compiled differs from the user's files, which are never changed.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use judge_base::files::name_of;
use judge_base::text::{bytes_of, decoded, lossless, shown};
use judge_base::{Message, Result};
use judge_input::function::Function;
use judge_syntax::{
    Dialect, declared_coding, harm_of_kept_bytes, has_kept_bytes, pattern, with_plain_spaces,
};

use super::driver::{self, Driver};
use crate::compile::sources::kind::LARGEST_SOURCE;
use crate::compile::toolchain::runner::Built;
use crate::config::NAME_THE_ENCODING;

/// A source as it was meant.
#[derive(Default)]
pub struct Cleaned {
    /// It is [`lossless`].
    pub text: String,
    /// Why it is not as it was saved, if a real judge may mind.
    pub note: Option<Message>,
}

impl Cleaned {
    /// For a look at its text. None for what cannot be read, or is too large to be source.
    pub fn read(file: &Path) -> Option<Self> {
        Self::read_in(file, None)
    }

    /// `encoding` is used if the file is not UTF-8. Without one, its bytes are kept.
    pub fn read_in(file: &Path, encoding: Option<&'static Encoding>) -> Option<Self> {
        fs::metadata(file).ok().filter(|own| own.is_file() && own.len() <= LARGEST_SOURCE)?;
        let (saved, mut bytes) = (fs::read(file).ok()?, Vec::new());
        decoded(&saved[..]).read_to_end(&mut bytes).ok()?;
        let text = lossless(&bytes);
        let recoded = encoding.filter(|_| needs_code_page(file, &text)).and_then(|encoding| {
            encoding.decode_without_bom_handling_and_without_replacement(&bytes)
        });
        let text = recoded.as_deref().map_or(text, str::to_owned);
        let plain = Dialect::of(file).and_then(|dialect| with_plain_spaces(dialect, &text));
        let habit = if matches!(saved[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            Some(("is saved as UTF-16", "save it as UTF-8"))
        } else if recoded.is_some() {
            Some(("is not saved as UTF-8", "save it as UTF-8"))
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
    pub fn if_needed(file: &Path, encoding: Option<&'static Encoding>) -> Option<Self> {
        Dialect::of(file)?;
        Self::read_in(file, encoding).filter(|cleaned| cleaned.note.is_some())
    }

    /// A warning for a source whose bytes are not UTF-8, even in `encoding`, where that may change
    /// what it does.
    pub fn doubt_about_bytes(file: &Path, encoding: Option<&'static Encoding>) -> Option<Message> {
        let text = Self::read_in(file, encoding)?.text;
        let harm = harm_of_kept_bytes(Dialect::of(file)?, &text)?;
        let lack = encoding.map_or("not".into(), |it| format!("neither {} nor", it.name()));
        let cause = format!("{} is {lack} UTF-8, so {harm}", shown(file));
        Some(Message::new(cause).help(format!("save it as UTF-8, or {NAME_THE_ENCODING}")))
    }
}

/// Python reads a source in the code page that it declares.
fn needs_code_page(file: &Path, text: &str) -> bool {
    has_kept_bytes(text)
        && !(Dialect::of(file) == Some(Dialect::Python) && declared_coding(text).is_some())
}

/// The changes to a program's main source.
pub struct Rewrite {
    pub main: PathBuf,
    /// Cleaned, with no driver.
    pub text: String,
    is_changed: bool,
    pub driver: Option<Driver>,
    /// For each of the program's files that is not UTF-8.
    pub encoding: Option<&'static Encoding>,
}

impl Rewrite {
    /// `replacement` takes the place of the file's text.
    pub fn of(
        main: &Path,
        function: Option<&Function>,
        replacement: Option<&str>,
        encoding: Option<&'static Encoding>,
    ) -> Result<Built<Self>> {
        let Cleaned { text: own, note } = Cleaned::read_in(main, encoding).unwrap_or_default();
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
            encoding,
        }))
    }

    pub fn is_needed(&self) -> bool {
        self.is_changed || self.driver.is_some()
    }

    fn is_python(&self) -> bool {
        Dialect::of(&self.main) == Some(Dialect::Python)
    }

    /// What the main source's copy holds.
    pub fn compiled(&self) -> Vec<u8> {
        match self.driver.as_ref().filter(|_| !self.is_python()) {
            Some(driver) => bytes_of(&driver.around(&self.text)),
            None => bytes_of(&self.text),
        }
    }

    /// The name and text of a file beside the main source's copy, to run in its place.
    pub fn launcher(&self, copy: &Path) -> Option<(String, String)> {
        let driver = self.driver.as_ref().filter(|_| self.is_python())?;
        Some((format!("{}.py", driver::NAME), driver.python_launcher(&name_of(copy))))
    }

    /// The program as one file that another judge can run.
    pub fn standalone(&self) -> Vec<u8> {
        let Some(driver) = &self.driver else { return bytes_of(&self.text) };
        let whole = driver.around(&self.text);
        if Dialect::of(&self.main) != Some(Dialect::Java) {
            return bytes_of(&whole);
        }
        // Other judges start the class that the file is named after.
        bytes_of(&pattern(r"(?m)(^|; )public\s+((?:final\s+)?class\b)").replace_all(&whole, "$1$2"))
    }
}
