//! Guarantees that a statement gives in words.
//!
//! `phrases` finds a fact such as "at most 100" or "distinct", `subject` finds the values that some
//! words mean, and `walk` joins the two along a sentence. `constraints` says the result in the input
//! language. Graphs and figures need no subject. For what is then still open, `mentioned`,
//! `described`, `numbering`, `told`, `totals`, `bases`, `digit_counts`, `choices`, `unowned` and `hints` look
//! at the statement as a whole.

mod arrangements;
mod bases;
mod bounds;
mod cells;
mod choices;
mod constraints;
mod counts;
mod cursor;
mod described;
mod digit_counts;
mod distinct;
mod fact;
mod figures;
mod graph_phrases;
mod graphs;
mod hints;
mod legend;
mod members;
mod mentioned;
mod narrowed;
mod numbering;
mod occurrences;
mod phrases;
mod subject;
mod told;
mod totals;
mod unowned;
mod values;
mod walk;

use judge_input::syntax::{Node, Syntax};

use crate::claims::claim::Claim;
use crate::claims::context::Context;
use crate::claims::trees::limits;
use crate::document::Role;
use crate::wording::{Sentence, Term};

/// `known` are the claims that the layout and the formulas make.
pub fn claims(context: Context, known: &[Claim]) -> Vec<Claim> {
    let wording = context.wording;
    let mut claims: Vec<_> =
        wording.about_input().flat_map(|sentence| of_sentence(context, sentence)).collect();
    let settled = stated(known, &claims);
    let whole = wording
        .sentences
        .iter()
        .filter(|sentence| sentence.is_about_input() || sentence.has(Term::Guarantee));
    let whole: Vec<_> =
        whole.filter_map(|sentence| cells::claims(context, sentence, &settled)).collect();
    claims.extend(whole);
    claims.extend(mentioned::claims(context, &stated(known, &claims), false));
    let settled = stated(known, &claims);
    let told = wording.in_section(Role::Legend).flat_map(|sentence| of_sentence(context, sentence));
    let told: Vec<_> = told.filter(|claim| is_news(claim, &settled)).collect();
    claims.extend(told);
    claims.extend(mentioned::claims(context, &stated(known, &claims), true));
    claims.extend(described::claims(context, &stated(known, &claims)));
    claims.extend(numbering::claims(context, &stated(known, &claims)));
    claims.extend(told::claims(context, &stated(known, &claims)));
    claims.extend(totals::claims(context, &stated(known, &claims)));
    claims.extend(bases::claims(context));
    claims.extend(digit_counts::claims(context, &stated(known, &claims)));
    claims.extend(choices::claims(context, &stated(known, &claims)));
    let read: Vec<_> = known.iter().chain(&claims).collect();
    let unowned = unowned::claims(context, &read, &stated(known, &claims));
    claims.extend(unowned);
    claims.extend(hints::claims(context, &stated(known, &claims)));
    claims
}

fn of_sentence(context: Context, sentence: &Sentence) -> Vec<Claim> {
    let mut claims = figures::claims(context, sentence);
    if claims.is_empty() {
        claims = graphs::claims(context, sentence);
    }
    claims.extend(walk::claims(context, sentence));
    claims
}

/// The likeliest reading of each claim.
fn stated<'a>(some: &'a [Claim], others: &'a [Claim]) -> Vec<&'a Syntax> {
    some.iter().chain(others).flat_map(Claim::likeliest).collect()
}

/// A story speaks of much beside the input, so it only bounds what the input section does not.
fn is_news(claim: &Claim, settled: &[&Syntax]) -> bool {
    claim.likeliest().iter().all(|constraint| {
        let Node::Chain(chain) = &constraint.node else { return true };
        let term = chain.operands.iter().flatten().find(|node| !node.names().is_empty());
        term.is_none_or(|term| !settled.iter().any(|known| limits(known, term)))
    })
}
