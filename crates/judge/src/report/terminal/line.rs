//! A line of styled text. Whatever is put into one is escaped, so users' text stays text.

use std::fmt::{self, Display, Write};

use anstyle::{AnsiColor, Style};
use judge_base::text::printable;
use unicode_width::UnicodeWidthStr;

use crate::model::Verdict;
use crate::report::github::defused;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

pub fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Ac => GREEN.bold(),
        Verdict::Wa | Verdict::Ce => RED.bold(),
        Verdict::Tle | Verdict::Mle | Verdict::Ole => YELLOW.bold(),
        Verdict::Re | Verdict::Je => AnsiColor::Magenta.on_default().bold(),
        Verdict::Unchecked => CYAN,
        Verdict::Skipped => DIM,
    }
}

#[derive(Clone, Default)]
pub struct Line {
    text: String,
    /// In terminal columns.
    pub width: usize,
}

impl Line {
    pub fn new(style: Style, text: impl Display) -> Self {
        Self::default().with(style, text)
    }

    pub fn plain(text: impl Display) -> Self {
        Self::new(PLAIN, text)
    }

    pub fn verdict(verdict: Verdict) -> Self {
        Self::new(style_of(verdict), verdict)
    }

    pub fn with(mut self, style: Style, text: impl Display) -> Self {
        let text =
            printable(text.to_string().as_bytes()).replace('\n', "\\n").replace('\t', "    ");
        let text = defused(&text);
        self.width += text.width();
        _ = write!(self.text, "{style}{text}{style:#}");
        self
    }

    pub fn text(self, text: impl Display) -> Self {
        self.with(PLAIN, text)
    }

    pub fn join(mut self, other: Self) -> Self {
        self.text += &other.text;
        self.width += other.width;
        self
    }

    /// Adds spaces up to a column.
    pub fn pad(self, column: usize) -> Self {
        let spaces = column.saturating_sub(self.width);
        self.text(" ".repeat(spaces))
    }

    pub fn right_aligned(self, width: usize) -> Self {
        Self::default().pad(width.saturating_sub(self.width)).join(self)
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text.trim_end_matches(' '))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_escaped_and_padded_by_its_columns() {
        assert_eq!(Line::plain("\x1b[2J\n").to_string(), "\\x1b[2J\\n");
        assert_eq!(Line::plain("학생").pad(6).text("|").to_string(), "학생  |");
        assert_eq!(Line::new(RED, "ab").width, 2);
    }
}
