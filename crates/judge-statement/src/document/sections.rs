//! Sorts headings and blocks into sections by their role.

use super::headings::{self, Outline};
use super::inline::{self, is_east_asian};
use super::parts::{Block, Document, Form, Piece, Role, Section};

pub fn document(form: Form, pieces: Vec<Piece>) -> Document {
    let mut sorter = Sorter {
        title: None,
        sections: vec![Section { role: Role::Legend, heading: String::new(), blocks: Vec::new() }],
        outline: Outline::default(),
        level: Piece::UNRANKED,
    };
    for piece in pieces {
        match piece {
            Piece::Heading { text, level } => sorter.heading(text, level),
            Piece::Block(block) => sorter.block(block, form),
        }
    }
    let mut sections = in_one_language(sorter.sections);
    // Somebody has pasted the input section, and left its heading behind.
    let is_headed = |section: &Section| {
        matches!(section.role, Role::Input | Role::Interaction | Role::Legend)
            && !section.heading.is_empty()
    };
    if !sections.iter().any(is_headed) {
        sections[0].role = Role::Input;
    }
    let mut kept: Vec<Section> = Vec::new();
    for mut section in sections {
        section.role = true_role(&section);
        section.blocks = with_format_blocks(section.role, section.blocks);
        let is_repeat =
            |other: &Section| other.role == section.role && other.blocks == section.blocks;
        let is_idle = section.blocks.is_empty() || kept.iter().rev().take(20).any(is_repeat);
        if !is_idle || matches!(section.role, Role::SampleInput | Role::SampleOutput) {
            kept.push(section);
        }
    }
    Document { form, title: sorter.title, sections: kept, checker_label: None }
}

struct Sorter {
    title: Option<String>,
    sections: Vec<Section>,
    outline: Outline,
    /// Of the heading of the last section.
    level: u8,
}

impl Sorter {
    fn open(&mut self, role: Role, heading: String, level: u8) {
        self.outline.enter(role);
        self.level = level;
        self.sections.push(Section { role, heading, blocks: Vec::new() });
    }

    fn role(&self) -> Role {
        self.sections.last().map_or(Role::Legend, |section| section.role)
    }

    fn heading(&mut self, text: String, level: u8) {
        let is_first = self.sections.len() == 1;
        match self.outline.role(&text, true) {
            // A subtask's constraints are not the problem's.
            Some(Role::Constraints) if self.role() == Role::Subtasks && level > self.level => {
                self.add(Block::Paragraph(text));
            }
            Some(role) => self.open(role, text, level),
            None if text.is_empty() => {}
            None if is_first && self.title.is_none() => self.title = Some(text),
            None if is_first || level > self.level && !self.role().is_sample() => {
                self.add(Block::Paragraph(text));
            }
            None => self.open(Role::Other, text, level),
        }
    }

    fn block(&mut self, block: Block, form: Form) {
        let is_candidate = form != Form::Text && matches!(block, Block::Paragraph(_));
        match self.outline.role(block.text(), false).filter(|_| is_candidate) {
            Some(role) => self.open(role, block.text().into(), Piece::UNRANKED),
            None => self.add(block),
        }
    }

    fn add(&mut self, block: Block) {
        if let Some(section) = self.sections.last_mut() {
            section.blocks.push(block);
        }
    }
}

/// A second "Input" is a sample, unless it holds sentences: then the section is there twice.
fn true_role(section: &Section) -> Role {
    let is_prose = matches!(section.blocks.first(), Some(Block::Paragraph(text) | Block::Item(text))
        if !inline::is_layout_line(text) && text.contains(' '));
    match headings::role_of(&section.heading) {
        Some(role @ (Role::Input | Role::Output)) if is_prose => role,
        _ => section.role,
    }
}

/// Of a statement in English and another language, the English one.
fn in_one_language(mut sections: Vec<Section>) -> Vec<Section> {
    let is_english = |section: &Section| !section.heading.contains(is_east_asian);
    let is_input = |section: &Section| section.role == Role::Input && !section.blocks.is_empty();
    if sections.iter().any(|section| is_input(section) && is_english(section)) {
        sections.retain(|section| is_english(section) || section.role.is_sample());
    }
    sections
}

/// Makes a format block of each run of lines that show the input's layout.
fn with_format_blocks(role: Role, blocks: Vec<Block>) -> Vec<Block> {
    let mut kept = Vec::new();
    let mut in_run = false;
    for block in blocks {
        let is_layout = role == Role::Input
            && matches!(&block, Block::Paragraph(text) if !text.is_empty() && inline::is_layout_line(text));
        let line = || inline::unmarked(block.text()).replace('`', "");
        match kept.last_mut() {
            Some(Block::Pre(lines)) if is_layout && in_run => lines.extend(["\n", &line()]),
            _ if is_layout => kept.push(Block::Pre(line())),
            _ if block.text().is_empty() && !matches!(block, Block::Pre(_)) => {}
            _ => kept.push(block),
        }
        in_run = is_layout;
    }
    kept
}
