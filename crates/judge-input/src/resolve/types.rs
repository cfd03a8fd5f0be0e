//! The types that constraints give to names.

use crate::error::Mistake;
use crate::maths::operators::Comparison;
use crate::syntax::{Node, Syntax, stem};

pub enum Type {
    Decimal(u32),
    /// A whole number with leading zeros up to so many digits.
    Padded(usize),
    Word(Vec<String>),
    Text {
        spaces: bool,
    },
}

/// The names that are not integers. The first constraint to give a name a type decides it.
#[derive(Default)]
pub struct Types(Vec<(String, Type)>);

impl Types {
    pub fn of(&self, name: &str) -> Option<&Type> {
        let mut given =
            self.0.iter().filter(|(known, _)| stem(known) == stem(name)).map(|(_, given)| given);
        given.clone().find(|given| matches!(given, Type::Text { .. })).or_else(|| given.next())
    }

    pub fn learn(&mut self, constraint: &Syntax) -> Result<(), Mistake> {
        match &constraint.node {
            Node::All(parts) => return parts.iter().try_for_each(|part| self.learn(part)),
            Node::When(claim, _) => return self.learn(claim),
            Node::Call(function, arguments) if function == "real" => match arguments.split_last() {
                Some((Syntax { node: Node::Number(places @ 0..=18, 0), .. }, names @ [_, ..])) => {
                    names.iter().for_each(|name| self.give(name, Type::Decimal(*places as u32)));
                }
                _ => {
                    return Err(Mistake::new(
                        constraint.offset,
                        "write `real(x, 6)`: a name, then its decimal places, at most 18",
                    ));
                }
            },
            Node::Call(function, arguments) if function == "digits" => {
                let Some((Syntax { node: Node::Number(digits @ 1..=36, 0), .. }, names @ [_, ..])) =
                    arguments.split_last()
                else {
                    let message =
                        "write `digits(m, 2)`: a name, then how many digits it has, at most 36";
                    return Err(Mistake::new(constraint.offset, message));
                };
                names.iter().for_each(|name| self.give(name, Type::Padded(*digits as usize)));
            }
            Node::Chain(chain) if chain.comparisons == [Comparison::Equal] => {
                for name in &chain.operands[0] {
                    match &chain.operands[1][0].node {
                        Node::Class(class) => {
                            self.give(name, Type::Text { spaces: class.contains(&b' ') })
                        }
                        Node::Set(members)
                            if members
                                .iter()
                                .any(|member| matches!(member.node, Node::Text(_))) =>
                        {
                            self.give(name, Type::Word(words(members)?));
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn give(&mut self, name: &Syntax, given: Type) {
        match &name.node {
            Node::Name(name) => self.0.push((name.clone(), given)),
            Node::Index(whole, index) if index.as_name() == Some("i") => self.give(whole, given),
            Node::Cell(whole, ..) if name.as_whole_table().is_some() => self.give(whole, given),
            _ => {}
        }
    }
}

fn words(members: &[Syntax]) -> Result<Vec<String>, Mistake> {
    let mut words = Vec::new();
    for member in members {
        match &member.node {
            Node::Text(word) if words.contains(word) => {}
            Node::Text(word) if !word.is_empty() => words.push(word.clone()),
            _ => {
                return Err(Mistake::new(
                    member.offset,
                    "in a set of words, each member must be a word in quotes",
                ));
            }
        }
    }
    Ok(words)
}
