//! statement.md, or a pasted statement.txt, as the LaTeX that an exported package needs.

use itertools::Itertools;
use judge_base::files::entry_named;
use judge_base::text::some_of;
use judge_base::{Message, Result};

use super::latex::push_text;
use super::markdown::to_latex;
use crate::commands::export::package::Package;
use crate::config::read_text;
use crate::model::{Code, Level};

impl Package<'_> {
    pub(super) fn statement(&self) -> Result<()> {
        let read =
            |name| entry_named(&self.problem.root, name).as_deref().map(read_text).transpose();
        let markdown = read("statement.md")?;
        let pasted = if markdown.is_none() { read("statement.txt")? } else { None };
        let body = to_latex(markdown.as_deref().unwrap_or_default());
        let mut text = String::from("\\problemname{");
        push_text(&mut text, self.title());
        text += "}\n";
        text += &body.text;
        for line in pasted.iter().flat_map(|pasted| pasted.lines()) {
            text += "\n";
            push_text(&mut text, line);
            text += "\n";
        }
        if markdown.or(pasted).is_none() {
            self.not_carried("the statement: there is no statement.md or statement.txt, so problem_statement/problem.en.tex holds only the title");
        }
        if !body.pictures.is_empty() {
            let cause = format!("the pictures of the statement: {}", some_of(&body.pictures, 5));
            self.not_carried(Message::new(cause).help("add them to problem_statement/"));
        }
        if body.has_html {
            self.not_carried("the HTML of the statement: it is shown as it is typed");
        }
        let odd = text.chars().filter(|c| *c > '\u{17f}' && !"‘’“”–—".contains(*c));
        let odd: Vec<_> = odd.sorted().dedup().map(String::from).collect();
        if !odd.is_empty() {
            let odd = some_of(&odd, 8);
            let cause = format!("pdfLaTeX may refuse these characters of the statement: {odd}");
            let step = "replace them in problem_statement/problem.en.tex";
            self.say(Level::Warning, Code::Statement, Message::new(cause).help(step));
        }
        self.write("problem_statement/problem.en.tex", &text)
    }
}
