//! Markdown as LaTeX.

use pulldown_cmark::{Alignment, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::latex::{maths, push_maths, push_text, url, verbatim};

#[derive(Default)]
pub struct Latex {
    pub text: String,
    /// The addresses of the pictures, each of which became its description.
    pub pictures: Vec<String>,
    /// Whether it holds HTML other than comments, which is shown as it was typed.
    pub has_html: bool,
    /// What closes each element that is open.
    closers: Vec<&'static str>,
}

/// A first heading of the top level is left out, since the title is the problem's name.
pub fn to_latex(markdown: &str) -> Latex {
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let mut events = Parser::new_ext(markdown, options).peekable();
    let is_title =
        |event: &Event| matches!(event, Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }));
    if events.next_if(is_title).is_some() {
        events.find(|event| matches!(event, Event::End(TagEnd::Heading(_))));
    }
    let mut latex = Latex::default();
    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::CodeBlock(_)) => {
                latex.start_block();
                latex.text += &verbatim(&text_of_block(&mut events));
            }
            Event::Start(Tag::HtmlBlock) => {
                latex.start_block();
                latex.html(&text_of_block(&mut events));
            }
            Event::End(TagEnd::TableCell)
                if matches!(events.peek(), Some(Event::Start(Tag::TableCell))) =>
            {
                latex.closers.pop();
                latex.text += " & ";
            }
            other => latex.add(other),
        }
    }
    latex.end_line();
    latex
}

/// Takes the events up to the end of a block that holds only text.
fn text_of_block<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let pieces = events.map_while(|event| match event {
        Event::Text(text) | Event::Html(text) => Some(text.into_string()),
        _ => None,
    });
    pieces.collect()
}

impl Latex {
    fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    /// Leaves an empty line, except at the start of an item.
    fn start_block(&mut self) {
        if !self.text.ends_with("\\item{} ") {
            self.end_line();
            self.text.push('\n');
        }
    }

    fn html(&mut self, html: &str) {
        let is_comment = html.trim().strip_prefix("<!--").and_then(|rest| rest.split_once("-->"));
        match is_comment {
            Some((_, after)) => push_text(&mut self.text, after),
            None => {
                self.has_html = true;
                push_text(&mut self.text, html);
            }
        }
    }

    fn add(&mut self, event: Event) {
        match event {
            Event::Start(tag) => self.open(tag),
            Event::End(_) => {
                let closer = self.closers.pop().unwrap_or_default();
                if closer.starts_with("\\end") {
                    self.end_line();
                }
                self.text += closer;
            }
            Event::Text(text) => push_text(&mut self.text, &text),
            Event::Code(code) => {
                self.text += "\\texttt{";
                push_text(&mut self.text, &code);
                self.text += "}";
            }
            Event::InlineMath(formula) => push_maths(&mut self.text, &formula),
            Event::DisplayMath(formula) => self.text += &format!("\\[{}\\]", maths(&formula)),
            Event::Html(html) | Event::InlineHtml(html) => self.html(&html),
            Event::SoftBreak => self.text += "\n",
            Event::HardBreak => self.text += "\\newline\n",
            Event::Rule => {
                self.start_block();
                self.text += "\\noindent\\hrulefill\n";
            }
            Event::FootnoteReference(_) | Event::TaskListMarker(_) => {}
        }
    }

    fn open(&mut self, tag: Tag) {
        match tag {
            Tag::Paragraph
            | Tag::Heading { .. }
            | Tag::BlockQuote(_)
            | Tag::List(_)
            | Tag::Table(_) => self.start_block(),
            Tag::Item => self.end_line(),
            _ => {}
        }
        let (opener, closer) = match tag {
            Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. } => {
                ("\\section*{".into(), "}")
            }
            Tag::Heading { .. } => ("\\subsection*{".into(), "}"),
            Tag::BlockQuote(_) => ("\\begin{quote}".into(), "\\end{quote}\n"),
            Tag::List(None) => ("\\begin{itemize}".into(), "\\end{itemize}\n"),
            Tag::List(Some(first)) => {
                let mut opener = String::from("\\begin{enumerate}");
                if first != 1 && !self.closers.contains(&"\\end{enumerate}\n") {
                    opener += &format!("\\setcounter{{enumi}}{{{}}}", first as i64 - 1);
                }
                (opener, "\\end{enumerate}\n")
            }
            Tag::Item => ("\\item{} ".into(), ""),
            Tag::Table(columns) => {
                let letters = columns.iter().map(|column| match column {
                    Alignment::Center => "c|",
                    Alignment::Right => "r|",
                    Alignment::Left | Alignment::None => "l|",
                });
                let letters: String = letters.collect();
                (format!("\\begin{{tabular}}{{|{letters}}}\n\\hline\n"), "\\end{tabular}\n")
            }
            Tag::TableHead | Tag::TableRow => (String::new(), " \\\\ \\hline\n"),
            Tag::Emphasis => ("\\emph{".into(), "}"),
            Tag::Strong => ("\\textbf{".into(), "}"),
            Tag::Strikethrough => ("\\sout{".into(), "}"),
            Tag::Link { dest_url, .. } => (format!("\\href{{{}}}{{", url(&dest_url)), "}"),
            Tag::Image { dest_url, .. } => {
                self.pictures.push(dest_url.into_string());
                (String::new(), "")
            }
            _ => (String::new(), ""),
        };
        self.text += &opener;
        self.closers.push(closer);
    }
}
