//! Lists of characters, words or numbers: "lowercase letters and `?`", "0 or 1", "a–z".

use judge_input::operators::Operator;

use super::cursor::Cursor;
use super::fact::Member;
use crate::wording::Term::*;
use crate::wording::{DIGITS, Expr, LOWERCASE, Piece, UPPERCASE, has_any};

/// Signs that a copied page leaves without their quotes.
const BARE_SIGNS: &str = "?*+-#@<>_=^[]{}/&";
/// These words name a character only within a list of characters.
const NAMED_SIGNS: [(&str, &str); 12] = [
    ("느낌표", "!"),
    ("colons 콜론", ":"),
    ("semicolons 세미콜론", ";"),
    ("slashes 슬래시", "/"),
    ("dots periods 마침표 온점", "."),
    ("commas 쉼표 콤마", ","),
    ("parentheses 소괄호", "()"),
    ("큰따옴표", "\""),
    ("물음표", "?"),
    ("별표", "*"),
    ("dashes 하이픈 대시", "-"),
    ("밑줄 언더바 언더스코어", "_"),
];

/// The list that starts here, unless it is a single literal that something merely contains.
pub fn members(cursor: &mut Cursor) -> Option<Vec<Member>> {
    let start = *cursor;
    let name = start.peek()?.value();
    let is_count = name.is_some_and(|name| start.is_variable(name))
        && start.ahead(1).sees(&[Alphabet(DIGITS)]);
    if is_count || start.follows(&[Text]) && name.is_some_and(|name| start.is_text(name)) {
        return None;
    }
    let mut members = item(cursor)?;
    let mut is_choice = false;
    while let Some((more, is_or)) = cursor.attempt(next_item) {
        members.extend(more);
        is_choice |= is_or;
    }

    let is_named = |piece: &Piece| matches!(piece, Piece::Term(Alphabet(_) | Letter | Number));
    let taken = cursor.pieces.get(start.at..cursor.at)?;
    let has_range = members.iter().any(|member| matches!(member, Member::Characters(_)));
    let is_several = members.len() > 1 || has_range;
    let is_announced = start.follows(&[Character]) || start.sees(&[Character]);
    let are_variables = taken.iter().filter_map(Piece::value).any(|expr| cursor.is_variable(expr));
    let has_phrase =
        members.iter().any(|member| matches!(member, Member::Literal(word) if word.contains(' ')));
    let has_letters =
        members.iter().any(|member| matches!(member, Member::Characters(range) if range[0] > b'9'));
    let is_list = if members == [Member::Characters(vec![b' '])] || cursor.sees(&[If]) || has_phrase
    {
        false
    } else if has_letters || taken.iter().any(is_named) {
        true
    } else if taken.iter().any(Piece::is_quoted) {
        is_several || start.follows(&[Is, Topic])
    } else if is_announced || is_choice {
        is_several
    } else {
        let is_marked = start.follows(&[Given, Text])
            || cursor.sees(&[Given, As])
            || cursor.sees_if(|piece| piece.is_word("중"));
        is_several && !are_variables && is_marked
    };
    (is_list && !(has_range && goes_on(*cursor))).then_some(members)
}

/// Whether the list ends in a member that no rule knows, as in "letters, digits or tildes".
fn goes_on(cursor: Cursor) -> bool {
    let rest = cursor.pieces.get(cursor.at..).unwrap_or_default();
    match rest {
        [Piece::Term(And | Or), Piece::Word(word)] => word.ends_with('s'),
        [joiner, Piece::Word(_), Piece::Term(As), ..] => is_joiner(joiner),
        [word, ..] => word.is_word("vowel vowels consonant consonants 모음 자음"),
        [] => false,
    }
}

/// A comma, an "and" or an "or".
fn is_joiner(piece: &Piece) -> bool {
    piece.joins() || piece.is(Or)
}

fn next_item(cursor: &mut Cursor) -> Option<(Vec<Member>, bool)> {
    let start = cursor.at;
    while cursor.eat_if(is_joiner) {
        cursor.attempt(|cursor| (cursor.eat_mark("/") && cursor.eat(&[Or])).then_some(()));
    }
    let joiners = cursor.pieces.get(start..cursor.at)?;
    let is_or = has_any(joiners, &[Or]);
    // "Equal either to 1 or to -1".
    cursor.eat_if(|piece| piece.is(To) && is_or);
    let is_alphabet = matches!(cursor.peek()?, Piece::Term(Alphabet(_)));
    if joiners.is_empty() && !is_alphabet {
        return None;
    }
    let item = cursor.attempt(sign_in_list).or_else(|| item(cursor))?;
    let starts_clause = cursor.sees(&[Is, Topic, Means]) && !is_or;
    (!starts_clause).then_some((item, is_or))
}

fn sign_in_list(cursor: &mut Cursor) -> Option<Vec<Member>> {
    let (_, signs) = NAMED_SIGNS.into_iter().find(|(words, _)| cursor.eat_word(words))?;
    cursor.at += cursor.bracket().map_or(0, |inner| inner.len() + 2);
    Some(vec![Member::Characters(signs.into())])
}

fn item(cursor: &mut Cursor) -> Option<Vec<Member>> {
    cursor.attempt(|named| {
        let is_word = named.eat_if(Piece::is_unknown);
        let is_shown =
            matches!(named.bracket(), Some([Piece::Quoted(_)])) || named.sees_if(Piece::is_quoted);
        (is_word && is_shown && named.pieces[..named.at - 1].last()?.joins()).then_some(())
    });
    if let Some([Piece::Quoted(text)]) = cursor.bracket() {
        cursor.at += 3;
        return Some(vec![Member::Literal(unquoted(text).to_owned())]);
    }
    let first = cursor.attempt(|cursor| first_letters(cursor, None));
    let members = first.or_else(|| cursor.attempt(alphabet)).or_else(|| cursor.attempt(spelled))?;
    let is_remark = |piece: &Piece| match piece {
        Piece::Term(term) => !matches!(term, Not | Demand | Before(_) | Exactly | Guarantee),
        Piece::Relation(_) => false,
        _ => true,
    };
    if let Some(inner) = cursor.bracket().filter(|inner| inner.iter().all(is_remark)) {
        cursor.at += inner.len() + 2;
    }
    cursor.eat(&[Character, Letter]);
    Some(members)
}

/// "Lowercase letters", or the characters that are listed right after such words.
fn alphabet(cursor: &mut Cursor) -> Option<Vec<Member>> {
    if matches!(cursor.ahead(1).peek(), Some(Piece::Term(Alphabet(_)))) {
        cursor.eat(&[Letter]);
    }
    let has_letters =
        cursor.pieces.iter().any(|piece| matches!(piece, Piece::Term(Alphabet(_) | Letter)));
    let is_alone = cursor.follows(&[Topic]) && cursor.ahead(1).sees(&[As]);
    let is_material = has_any(cursor.pieces, &[Consists, MadeOf]) && (has_letters || is_alone);
    let characters = match cursor.peek()? {
        Piece::Term(Number) if is_material => DIGITS.to_owned(),
        Piece::Term(Alphabet(characters)) => (*characters).to_owned(),
        Piece::Term(Letter) => format!("{LOWERCASE}{UPPERCASE}"),
        _ => return None,
    };
    cursor.at += 1;
    cursor.skip(&[Letter, Character]);
    if let Some(first) = cursor.attempt(|cursor| first_letters(cursor, Some(&characters))) {
        return Some(first);
    }
    let narrower = cursor.attempt(|cursor| {
        cursor.attempt(|cursor| {
            (cursor.eat_mark(",") && cursor.sees(&[Between, From])).then_some(())
        });
        let is_bracketed = cursor.eat_mark("(");
        let is_name = cursor.peek()?.name().is_some();
        let members = spelled(cursor)?;
        let is_range = matches!(members[..], [Member::Characters(_)]);
        let is_listed = cursor.sees_if(is_joiner);
        let is_closed = !is_bracketed || is_range && cursor.eat_mark(")");
        (is_closed && (is_range || !is_name || is_listed)).then_some(members)
    });
    Some(narrower.unwrap_or_else(|| vec![Member::Characters(characters.into_bytes())]))
}

/// "The first six lowercase letters". The words before may have `named` the alphabet.
fn first_letters(cursor: &mut Cursor, named: Option<&str>) -> Option<Vec<Member>> {
    cursor.eat(&[From]);
    cursor
        .eat_if(|piece| matches!(piece, Piece::Nth(place) if place.constant() == Some(1)))
        .then_some(())?;
    let count = usize::try_from(cursor.value()?.constant()?).ok()?;
    let letters = match cursor.peek()? {
        Piece::Term(Alphabet(letters)) => letters,
        Piece::Term(Letter) => named?,
        _ => return None,
    };
    cursor.at += 1;
    cursor.eat(&[Letter]);
    let letters = letters.as_bytes().get(..count).filter(|_| count > 1 && letters.len() == 26)?;
    Some(vec![Member::Characters(letters.to_vec())])
}

/// A literal, a range or a set.
fn spelled(cursor: &mut Cursor) -> Option<Vec<Member>> {
    cursor.eat(&[Character]);
    cursor.eat_mark(":");
    if let Some(range) = cursor.attempt(range) {
        return Some(vec![range]);
    }
    if let Some(Expr::Set(parts)) = cursor.attempt(|cursor| {
        cursor.eat(&[From]);
        cursor.eat_word("set");
        cursor.value().filter(|value| matches!(value, Expr::Set(_)))
    }) {
        return parts.iter().map(|part| written(part).map(Member::Literal)).collect();
    }
    Some(vec![Member::Literal(literal(cursor)?)])
}

fn range(cursor: &mut Cursor) -> Option<Member> {
    let is_between = cursor.eat(&[Between]);
    cursor.eat(&[From]);
    let (first, last) = match cursor.peek()?.value() {
        Some(Expr::Series(first, last) | Expr::Binary(Operator::Subtract, first, last)) => {
            cursor.at += 1;
            (written(first)?, written(last)?)
        }
        _ => {
            let first = literal(cursor)?;
            let is_joined = cursor.eat(&[To, From])
                || cursor.eat_mark("-—~")
                || is_between && cursor.eat(&[And])
                || cursor.attempt(dots).is_some();
            let last = is_joined.then_some(()).and_then(|()| literal(cursor))?;
            (first, last)
        }
    };
    let ([first], [last]) = (first.as_bytes(), last.as_bytes()) else { return None };
    let kinds = [u8::is_ascii_digit, u8::is_ascii_lowercase, u8::is_ascii_uppercase];
    let are_alike = kinds.iter().any(|is_kind| is_kind(first) && is_kind(last));
    (are_alike && first < last).then(|| Member::Characters((*first..=*last).collect()))
}

/// The middle of "`a`, `b`, …, or `z`".
fn dots(cursor: &mut Cursor) -> Option<()> {
    for _ in 0..3 {
        cursor.eat_mark(",");
        if cursor.eat_mark("…") {
            while cursor.eat_if(is_joiner) {}
            return Some(());
        }
        literal(cursor)?;
    }
    None
}

pub fn literal(cursor: &mut Cursor) -> Option<String> {
    let text = match cursor.peek()? {
        Piece::Quoted(text) => unquoted(text).to_owned(),
        Piece::Value(value) => written(value)?,
        Piece::Mark(sign) if BARE_SIGNS.contains(*sign) => sign.to_string(),
        Piece::Mark(sign @ ('(' | ')')) if cursor.bracket().is_none_or(is_only_joiners) => {
            let is_opener = *sign == '(' && cursor.ahead(1).sees_if(is_joiner);
            let is_listed = cursor.previous().is_some_and(is_joiner);
            // A remark may end in a comma and a word that says nothing.
            let is_member = is_opener || is_listed && !(*sign == ')' && ends_remark(*cursor));
            is_member.then(|| sign.to_string())?
        }
        _ => return None,
    };
    cursor.at += 1;
    (text.is_ascii() && !text.is_empty()).then_some(text)
}

/// Whether the bracket that closes here holds more than joiners.
fn ends_remark(cursor: Cursor) -> bool {
    (0..cursor.at).any(|at| {
        let inner = Cursor { at, ..cursor }.bracket();
        inner.is_some_and(|inner| at + inner.len() + 1 == cursor.at && !is_only_joiners(inner))
    })
}

fn is_only_joiners(pieces: &[Piece]) -> bool {
    pieces.iter().all(is_joiner)
}

/// Code may have quotes of its own.
pub fn unquoted(text: &str) -> &str {
    let inner = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inner('\'').or_else(|| inner('"')).filter(|inner| !inner.is_empty()).unwrap_or(text)
}

fn written(value: &Expr) -> Option<String> {
    match value {
        Expr::Number(text) | Expr::Text(text) => Some(text.clone()),
        Expr::Name(name) if name.sub.is_empty() => Some(name.stem.clone()),
        Expr::Negative(_) => value.constant().map(|number| number.to_string()),
        _ => None,
    }
}
