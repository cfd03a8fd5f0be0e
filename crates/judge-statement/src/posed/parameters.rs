//! Each argument's place in a format: its lists, their lengths, and the names of its values.

use judge_input::syntax::{Form, is_function, is_statement};
use serde_json::Value;

use super::page::Page;
use super::text::{all, found, has, replaced};

/// The widest row whose values get names of their own.
const WIDEST_ROW: usize = 6;
/// The name of the number of calls that a class gets.
pub const CALLS: &str = "calls";
const RESERVED: [&str; 14] = [
    "i", "j", "in", "if", "or", "and", "not", "mod", "one", "of", "repeat", "until", "times", "eof",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Integer,
    Real,
    Truth,
    Text,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    /// As the page has it.
    pub name: String,
    /// The place of its method. There is none for a function's or a constructor's.
    pub method: Option<usize>,
    pub form: Form,
    /// The length of each list around its values, the outermost first.
    pub lengths: Vec<String>,
    /// Whether its innermost lists differ in length.
    pub is_ragged: bool,
    /// There is one, or one for each value of a row.
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub kind: Kind,
    /// What the page calls it, such as `ui` for `edges[i][0]`.
    pub aliases: Vec<String>,
    pub examples: Vec<Value>,
}

pub struct Parameters {
    pub all: Vec<Parameter>,
    pub class: Option<String>,
    pub methods: Vec<String>,
    /// Names such as `n` that the page gives to lengths, and that are no arguments.
    pub symbols: Vec<String>,
}

/// A parameter before it has a place.
struct Given {
    name: String,
    method: Option<usize>,
    /// Its type in a method's heading, if there is one.
    written: String,
    values: Vec<Value>,
}

pub fn own_name(name: &str) -> String {
    let is_taken = RESERVED.contains(&name) || is_function(name) || is_statement(name);
    if is_taken { format!("{name}_value") } else { name.to_owned() }
}

fn items(values: &[Value]) -> Vec<Value> {
    values.iter().filter_map(Value::as_array).flatten().cloned().collect()
}

fn column(name: String, examples: Vec<Value>, written: &str) -> Column {
    let examples: Vec<_> = examples.into_iter().filter(|value| !value.is_null()).collect();
    let kind = match examples.first() {
        _ if examples.iter().any(Value::is_f64) || has(r"\b(?:double|float)\b", written) => {
            Kind::Real
        }
        Some(Value::String(_)) => Kind::Text,
        Some(Value::Bool(_)) => Kind::Truth,
        None if has(r"(?i)string|char", written) => Kind::Text,
        None if has(r"(?i)bool", written) => Kind::Truth,
        _ => Kind::Integer,
    };
    Column { name, kind, aliases: Vec::new(), examples }
}

/// The terms that the constraints say to be equal to this one, such as `n` for `nums.length`.
fn equals(page: &Page, term: &str) -> Vec<String> {
    let groups = page.constraints.iter().flat_map(|line| {
        let line = replaced(r"\[[jk]\]\.length", line.trim_end_matches('.'), "[i].length");
        let parts = replaced(r"[<>]=?|[≤≥]|,| and ", &line, "\0");
        let group = |part: &str| {
            replaced("==?", part, "\0").split('\0').map(|side| side.trim().to_owned()).collect()
        };
        parts.split('\0').filter(|part| !part.contains("!=")).map(group).collect::<Vec<Vec<_>>>()
    });
    let groups: Vec<_> = groups.collect();
    let mut equal = vec![term.to_owned()];
    for _ in 0..3 {
        // A number joins nothing: two lists of the length 2 are not one table.
        let joins = |side: &String| equal.contains(side) && !has(r"^\d+$", side);
        let more: Vec<_> =
            groups.iter().filter(|group| group.iter().any(joins)).flatten().cloned().collect();
        more.into_iter().for_each(|side| equal.extend((!equal.contains(&side)).then_some(side)));
    }
    equal
}

fn form_of(page: &Page, given: &Given, depth: usize) -> Form {
    let name = given.name.to_lowercase();
    let has_nodes = page.says(r"(?i)node\.val|number of (?:the )?nodes|node's value");
    let is_tree = given.written.contains("TreeNode")
        || has(r"root|^(?:tree\d?|[pqt]\d?)$", &name)
            && page.says(r"(?i)binary (?:search )?trees?|\bBST\b")
            && (has_nodes || name.contains("root"))
        || depth == 1 && items(&given.values).iter().any(Value::is_null);
    let is_linked = given.written.contains("ListNode")
        || has(r"^head|^l\d$|^lists?\w?$", &name) && page.says(r"(?i)linked.list");
    match depth {
        1.. if is_tree
            && page.says(r"(?i)binary search tree|\bBST\b")
            && !page.says(r"(?i)root of a binary tree|given a binary tree|by mistake") =>
        {
            Form::SearchTree
        }
        1.. if is_tree => Form::Tree,
        1.. if is_linked => Form::Linked,
        _ => Form::Plain,
    }
}

impl Parameters {
    pub fn of(page: &Page) -> Option<Self> {
        let mut parameters =
            Self { all: Vec::new(), class: None, methods: Vec::new(), symbols: Vec::new() };
        let given = match page.names.is_empty() {
            true => parameters.of_class(page)?,
            false => (page.names.iter().enumerate())
                .map(|(at, name)| {
                    let values =
                        page.examples.iter().map(|example| example.arguments[at].clone()).collect();
                    Given { name: name.clone(), method: None, written: String::new(), values }
                })
                .collect(),
        };
        let is_single =
            |given: &&Given| given.method.is_none() && given.values.iter().all(Value::is_i64);
        let singles: Vec<_> =
            given.iter().filter(is_single).map(|given| given.name.clone()).collect();
        for one in &given {
            let parameter = parameters.place(page, one, &singles, &given);
            parameters.all.push(parameter);
        }
        Some(parameters)
    }

    /// The story gives the names of the parameters, and the examples their values.
    fn of_class(&mut self, page: &Page) -> Option<Vec<Given>> {
        let mut calls = Vec::new();
        for example in &page.examples {
            let (names, values) =
                (example.arguments[0].as_array()?, example.arguments[1].as_array()?);
            calls.extend(
                names
                    .iter()
                    .zip(values)
                    .filter_map(|(name, values)| Some((name.as_str()?, values.as_array()?))),
            );
        }
        let class = calls.first()?.0;
        let heading = r"^(?:public )?([\w<>\[\], ]+? +)?(\w+) ?\(([^()]*)\)";
        let is_typed = |found: &regex_lite::Captures| {
            found.get(1).is_some_and(|result| has(r"^(?:void|int|long|bool|double|float|char|[sS]tring|List|Integer|TreeNode)\S*(?: long)? *$", result.as_str()))
        };
        let headings: Vec<_> = page.story.iter().filter_map(|line| found(heading, line)).collect();
        let stated = headings
            .iter()
            .filter(|found| is_typed(found))
            .filter_map(|found| found.get(2))
            .map(|name| name.as_str());
        for name in calls.iter().map(|(name, _)| *name).chain(stated).filter(|name| *name != class)
        {
            if has(r"^\w+$", name)
                && !self.methods.iter().any(|known| known.eq_ignore_ascii_case(name))
            {
                self.methods.push(name.to_owned());
            }
        }
        let mut given = Vec::new();
        let methods = self.methods.iter().enumerate().map(|(at, name)| (Some(at), name.as_str()));
        for (method, name) in [(None, class)].into_iter().chain(methods) {
            let own: Vec<_> = calls
                .iter()
                .filter(|(called, _)| *called == name)
                .map(|(_, values)| *values)
                .collect();
            let heading = headings.iter().find(|found| found[2].eq_ignore_ascii_case(name));
            let list = heading
                .map(|found| replaced(r"<[^<>]*,[^<>]*>", &found[3], "<>"))
                .unwrap_or_default();
            let written: Vec<_> = list.split(',').filter(|part| !part.trim().is_empty()).collect();
            for at in 0..own.first().map_or(written.len(), |values| values.len()) {
                let written = written.get(at).copied().unwrap_or_default();
                let name = found(r"([A-Za-z_]\w*)[\s\[\]]*$", written)
                    .map_or(format!("{name}_{}", at + 1), |found| found[1].to_owned());
                let values = own.iter().filter_map(|values| values.get(at).cloned()).collect();
                given.push(Given { name, method, written: written.to_owned(), values });
            }
        }
        self.class = Some(class.to_owned());
        Some(given)
    }

    fn place(
        &mut self,
        page: &Page,
        given: &Given,
        singles: &[String],
        others: &[Given],
    ) -> Parameter {
        let mut levels = vec![given.values.clone()];
        while let Some(level) = levels.last().filter(|level| level.iter().any(Value::is_array)) {
            levels.push(items(level));
        }
        let written = all(r"\[\]|List<|Node", &given.written).len();
        let is_nested = page.says(&format!(r"\b{}\[\w\](?:\[|\.length)", given.name))
            && levels.len() == 2
            && levels[1].is_empty();
        levels.resize(levels.len().max(written + 1) + usize::from(is_nested), Vec::new());
        let depth = levels.len() - 1;
        // Methods may share a plain value, but nothing else.
        let clashes = |other: &Parameter| {
            other.name == given.name
                && (other.method.is_none()
                    || depth > 0
                    || !other.lengths.is_empty()
                    || other.columns.len() > 1)
        };
        let name = match self.all.iter().any(clashes) {
            true => format!("{}_{}", given.name, self.all.len() + 1),
            false => own_name(&given.name),
        };
        let form = form_of(page, given, depth);
        let mut parameter = Parameter {
            name: given.name.clone(),
            method: given.method,
            form,
            lengths: Vec::new(),
            is_ragged: false,
            columns: Vec::new(),
        };
        if let Some(columns) = (form == Form::Plain && depth > 0)
            .then(|| row(page, given, &name, &levels[depth - 1], depth, others))
            .flatten()
        {
            (parameter.form, parameter.columns) = (Form::Row, columns);
        } else {
            parameter.columns.push(column(name.clone(), levels[depth].clone(), &given.written));
        }
        for level in 0..depth - usize::from(parameter.form == Form::Row) {
            let term = format!(
                "{}{}.length",
                given.name,
                ["", "[i]", "[i][j]"].get(level).unwrap_or(&"[k]")
            );
            let equal = equals(page, &term);
            let is_table = has(r"(?i)grid|matrix|board|^mat|image", &given.name);
            let is_shared = given.method.is_none() || equal.iter().any(|side| has(r"^\d+$", side));
            let stated = is_shared
                .then(|| {
                    self.length(&equal, singles, others).or_else(|| {
                        self.length(
                            &[told_length(page, given, level, depth, others)?],
                            singles,
                            others,
                        )
                    })
                })
                .flatten();
            parameter.is_ragged =
                level > 0 && stated.is_none() && (!is_table || given.method.is_some());
            let length = stated.unwrap_or_else(|| {
                format!("{name}_{}", if level == 0 { "length" } else { "width" })
            });
            parameter.lengths.push(length);
        }
        if parameter.form == Form::Tree {
            parameter.columns.push(column(format!("{name}_shape"), Vec::new(), ""));
        }
        parameter
    }

    /// The length as a formula of arguments and symbols, or as that of an earlier list.
    fn length(&mut self, equal: &[String], singles: &[String], others: &[Given]) -> Option<String> {
        let formulas = equal
            .iter()
            .map(|term| replaced(r"(\d)([a-z])", term, "$1 * $2"))
            .filter(|term| has(r"^[\w +*-]+$", term) && !has(r"\w +\w", term));
        let names_of = |formula: &str| {
            all(r"[A-Za-z_]\w*", formula).iter().map(|name| name[0].to_owned()).collect::<Vec<_>>()
        };
        let is_usable = |name: &String| {
            singles.contains(name)
                || others.iter().all(|other| other.name != *name) && own_name(name) == *name
        };
        let formula = formulas
            .filter(|formula| names_of(formula).iter().all(is_usable))
            .min_by_key(|formula| {
                (!names_of(formula).iter().all(|name| singles.contains(name)), formula.len())
            });
        if let Some(formula) = formula {
            for name in names_of(&formula) {
                self.symbols.extend(
                    (!singles.contains(&name) && !self.symbols.contains(&name)).then_some(name),
                );
            }
            return Some(replaced(r"[A-Za-z_]\w*", &formula, |name: &regex_lite::Captures| {
                own_name(&name[0])
            }));
        }
        let earlier = |term: &String| {
            let parts = found(r"^(\w+)(\[i\])?\.length$", term)?;
            let other = self.all.iter().find(|other| other.name == parts[1] && !other.is_ragged)?;
            other.lengths.get(usize::from(parts.get(2).is_some())).cloned()
        };
        equal.iter().find_map(earlier)
    }
}

/// The length that the story gives a list, as in "an m x n grid", unless the examples say otherwise.
fn told_length(
    page: &Page,
    given: &Given,
    level: usize,
    depth: usize,
    others: &[Given],
) -> Option<String> {
    let name = &given.name;
    let table = format!(
        r"\b(\w+) ?[x×*] ?(\w+)\b[^.]*?\b{name}\b|\b{name}\b[^.,]*? size (\w+) ?[x×*] ?(\w+)\b"
    );
    let list = format!(
        r"\b{name}\b(?: and \w+)?,? (?:each |both )?of (?:equal )?(?:length|size)s? ([a-z](?: ?[-+] ?\d)?)\b"
    );
    let pair = format!(r"\b\w+ and {name},? of (?:length|size)s? [a-z] and ([a-z])\b");
    let first = |pattern: &str, groups: [usize; 2]| {
        let found = page.story.iter().filter_map(|line| found(pattern, line));
        let words = found.filter_map(|found| {
            Some(found.get(groups[0]).or(found.get(groups[1]))?.as_str().to_owned())
        });
        words.into_iter().find(|word| has(r"^(?:[a-z]\b.*|\d+|rows|cols)$", word))
    };
    let table = (depth == 2).then(|| first(&table, [level + 1, level + 3])).flatten();
    let told = table.or_else(|| {
        (level == 0).then(|| first(&pair, [1, 1]).or_else(|| first(&list, [1, 1])))?
    })?;
    let lengths = given.values.iter().filter_map(|value| {
        (if level == 0 { value } else { value.get(0)? }).as_array().map(Vec::len)
    });
    let wanted = |at: usize| {
        others
            .iter()
            .find(|other| other.name == told)
            .map_or(told.parse().ok(), |other| other.values.get(at)?.as_u64())
    };
    lengths
        .enumerate()
        .all(|(at, length)| wanted(at).is_none_or(|wanted| wanted == length as u64))
        .then_some(told)
}

/// The columns, if the innermost lists are short rows of values that differ in meaning.
fn row(
    page: &Page,
    given: &Given,
    name: &str,
    rows: &[Value],
    depth: usize,
    others: &[Given],
) -> Option<Vec<Column>> {
    let path = format!(r"\b{}{}", given.name, r"\[[ijk]\]".repeat(depth - 1));
    let told = page
        .story
        .iter()
        .chain(&page.constraints)
        .find_map(|line| found(&format!(r"{path} ==? [\[(]([\w ,]+)[\])]"), line));
    let told: Vec<_> = told
        .iter()
        .flat_map(|found| found[1].split(',').map(|alias| alias.trim().to_owned()))
        .collect();
    let term = format!("{}{}.length", given.name, "[i]".repeat(depth - 1));
    let stated = equals(page, &term).iter().find_map(|side| side.parse().ok());
    let is_indexed =
        page.says(&format!(r"{path}\[1\]")) && depth > 1 && !page.says(&format!(r"{path}\[j\]"));
    let seen = rows.first().and_then(Value::as_array).map(Vec::len).filter(|_| is_indexed);
    let width = stated
        .filter(|_| depth > 1 || !told.is_empty())
        .or(Some(told.len()).filter(|width| *width > 1))
        .or(seen)?;
    let fits = rows.iter().all(|row| {
        row.as_array().is_some_and(|row| row.len() == width && !row.iter().any(Value::is_array))
    });
    let is_square = has(r"(?i)grid|matrix|board", &given.name) && told.is_empty();
    let one = |at: usize| {
        let mut column = column(
            format!("{name}_{at}"),
            rows.iter().filter_map(|row| row.get(at).cloned()).collect(),
            &given.written,
        );
        let alias = told.get(at).filter(|_| told.len() == width);
        let is_free = |alias: &&String| others.iter().all(|other| other.name != **alias);
        column.aliases.extend(alias.filter(is_free).cloned());
        // The page may write `ui` in one place, and `u` or `uj` in another.
        let stem = alias
            .and_then(|alias| alias.strip_suffix(['i', 'j']))
            .filter(|stem| depth > 1 && !stem.is_empty());
        column.aliases.extend(
            stem.into_iter()
                .flat_map(|stem| [format!("{stem}_i"), stem.to_owned()])
                .filter(|alias| is_free(&alias) && !has("^[nmk]$", alias)),
        );
        column
    };
    (fits && !is_square && (1..=WIDEST_ROW).contains(&width)).then(|| (0..width).map(one).collect())
}

impl Parameter {
    /// Those of its columns that hold the page's values.
    pub fn values(&self) -> &[Column] {
        &self.columns[..self.columns.len() - usize::from(self.form == Form::Tree)]
    }

    pub fn has_nodes(&self) -> bool {
        !matches!(self.form, Form::Plain | Form::Row)
    }
}
