//! Bounds that a statement gives by numbering its things: "the cities are numbered from 1 to n".

use judge_input::operators::Comparison;
use judge_input::syntax::{Node, Syntax};

use super::bounds::bounds;
use super::cursor::Cursor;
use super::graph_phrases::VERTICES;
use super::graphs::pairs;
use crate::claim::{Claim, Source, Span};
use crate::context::Context;
use crate::formulas::{self, base_and_step};
use crate::observed::Kind;
use crate::outline::Variable;
use crate::wording::{Expr, NUMBER_OF, Term};

const NUMBERED: &str = "numbered enumerated labelled labeled 번호 번까지";
const INDEXES: &str = "번호 정점 노드 index indice";

/// For the ends of edges and the values that are called numbers of things, if `stated` names them
/// in no comparison.
pub fn claims(context: Context, stated: &[&Syntax]) -> Vec<Claim> {
    let mut numberings =
        (0..context.wording.sentences.len()).filter_map(|sentence| numbering(context, sentence));
    let Some((low, high, span)) = numberings.next() else { return Vec::new() };
    if numberings.any(|(_, other, _)| other != high) {
        return Vec::new();
    }
    let has_edges = context.wording.sentences.iter().any(|sentence| sentence.has(Term::Edge));
    let ends = pairs(context).filter(|_| has_edges).unwrap_or_default();

    let is_numbered = |variable: &&Variable| {
        let name = Syntax::name(&variable.name);
        let is_index =
            |noun: &String| INDEXES.split(' ').chain(VERTICES.split(' ')).any(|part| part == noun);
        let is_bounded = stated.iter().any(|node| limits(node, &name));
        (variable.nouns.last().is_some_and(is_index) || ends.contains(&name))
            && !variable.nouns.iter().any(|noun| noun == NUMBER_OF)
            && context.observed.kind(&variable.name) == Some(Kind::Integer)
            && !context.observed.is_size(&variable.name)
            && !is_bounded
    };
    let bounded =
        |variable: &Variable| vec![Syntax::name(&variable.name).between(low.clone(), high.clone())];
    let claim = |value| Claim::new(bounded(value), Source::Words(span.clone()));
    context.outline.variables.iter().filter(is_numbered).map(claim).collect()
}

/// Whether the constraint bounds `term` from above, or lists its values.
pub fn limits(constraint: &Syntax, term: &Syntax) -> bool {
    let Node::Chain(chain) = &constraint.node else { return false };
    let mut links = chain.operands.iter().zip(&chain.comparisons);
    links.any(|(left, comparison)| {
        (comparison.rises() == Some(true) || *comparison == Comparison::Equal)
            && left.contains(term)
    })
}

fn numbering(context: Context, sentence: usize) -> Option<(Syntax, Syntax, Span)> {
    let worded = &context.wording.sentences[sentence];
    if !NUMBERED.split(' ').any(|word| worded.text.contains(word)) {
        return None;
    }
    (0..worded.pieces.len()).find_map(|at| {
        let mut cursor = Cursor { context, sentence, pieces: &worded.pieces, at };
        let (low, high) = match (worded.pieces[at].value(), bounds(&mut cursor).as_deref()) {
            (Some(Expr::Series(low, high)), _) => ((**low).clone(), (**high).clone()),
            (_, Some([(Comparison::AtLeast, low), (Comparison::AtMost, high)])) => {
                (low.clone(), high.clone())
            }
            _ => return None,
        };
        let high = formulas::value(context, &high, sentence)?;
        let first = low.constant().filter(|first| *first == base_and_step(&high).1 + 1)?;
        Some((Syntax::integer(first), high, Span { sentence, pieces: at..cursor.at }))
    })
}
