//! The values that a layout reads from the samples, and a name for each column of them.

use super::layout::{Cases, Layout, Line, Lines, Step};
use crate::observed::Kind;

pub struct Columns<'a> {
    pub layout: &'a Layout,
    /// Each name's values, in all samples.
    pub values: Vec<Vec<&'a str>>,
}

impl<'a> Columns<'a> {
    pub fn of(layout: &'a Layout, samples: &[&'a Lines<'a>]) -> Option<Self> {
        let mut values = vec![Vec::new(); layout.names];
        for sample in samples {
            let (read, _) = layout.read(sample)?;
            values.iter_mut().zip(read).for_each(|(all, more)| all.extend(more));
        }
        Some(Columns { layout, values })
    }

    fn is_whole(&self, name: usize) -> bool {
        self.values[name].iter().all(|token| Kind::of(token) == Kind::Integer)
    }

    /// The names of the single whole numbers, in order.
    fn singles(&self) -> Vec<usize> {
        let lines = self.layout.steps.iter().filter_map(|step| match step {
            Step::Once(Line::Values(names)) => Some(names.clone()),
            _ => None,
        });
        lines.flatten().filter(|name| self.is_whole(*name)).collect()
    }

    fn is_array(&self, name: usize) -> bool {
        self.layout.steps.iter().any(|(Step::Once(line) | Step::Repeat(_, line))| {
            matches!(line, Line::Array(..) | Line::Counted(_)) && line.end() == name + 1
        })
    }

    /// As statements tend to name them.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        let singles = self.singles();
        for name in 0..self.layout.names {
            let pool = match name {
                0 if self.layout.cases == Cases::Counted => "T",
                _ if self.values[name].iter().any(|token| Kind::of(token) == Kind::Text) => "SRUV",
                _ if singles.contains(&name) => "NMKQXYZW",
                _ if self.is_array(name) => "ABCDEFG",
                _ => "abcdefghpqrstuvwxyz",
            };
            let free = pool.chars().map(String::from).find(|text| !names.contains(text));
            names.push(free.unwrap_or_else(|| format!("v{name}")));
        }
        names
    }
}
