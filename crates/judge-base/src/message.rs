//! Something to tell the user, with the next step apart from it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What joins the two parts in JSON, and wherever else a message is one text.
const HELP: &str = "\nhelp: ";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", from = "Written")]
pub struct Message {
    pub text: String,
    pub help: Option<String>,
}

impl Message {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), help: None }
    }

    /// Adds a next step.
    pub fn help(self, step: impl Into<String>) -> Self {
        let help = match self.help {
            Some(first) => format!("{first}; {}", step.into()),
            None => step.into(),
        };
        Self { help: Some(help), ..self }
    }

    /// Puts "CONTEXT: " before it.
    pub fn context(self, context: impl fmt::Display) -> Self {
        Self { text: format!("{context}: {}", self.text), ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// "TEXT; HELP", for a cell of a table.
    pub fn in_brief(&self) -> String {
        match &self.help {
            Some(step) => format!("{}; {step}", self.text),
            None => self.text.clone(),
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        self.help.iter().try_for_each(|step| write!(f, "{HELP}{step}"))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<Message> for String {
    fn from(message: Message) -> Self {
        message.to_string()
    }
}

/// A message as a saved report holds it.
#[derive(Deserialize)]
#[serde(transparent)]
struct Written(String);

impl From<Written> for Message {
    fn from(Written(whole): Written) -> Self {
        match whole.rsplit_once(HELP) {
            Some((text, step)) => Self::new(text).help(step),
            None => Self::new(whole),
        }
    }
}
