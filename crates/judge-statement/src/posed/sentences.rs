//! What a page says in words about its arguments.

use judge_input::syntax::Form;

use super::formulas::PATH;
use super::page::Page;
use super::parameters::{CALLS, Column, Kind, Parameter, Parameters};
use super::text::{all, found, has, replaced};

type Subject<'a> = (&'a Parameter, &'a Column);

const NUMBER: &str = r"-?\d[\d,]*(?:\^\d+)?(?: ?[*x] ?\d+(?:\^\d+)?)?(?: [-+] \d+\b)?";
/// Each with the characters that it names.
const CLASSES: [(&str, &str); 9] = [
    (r"(?i)lower.?case|small|소문자", "a-z"),
    (r"(?i)upper.?case|capital|대문자", "A-Z"),
    (r"(?i)\bdigit|alphanumeric|숫자", "0-9"),
    (r"(?i)\b(?:white ?)?spaces?\b|공백", " "),
    (r"(?i)parenthes[ie]s", "()"),
    (r"(?i)printable|ascii|\bsymbols\b", "!-~"),
    (r"(?i)\bbinary\b", "01"),
    (r"(?i)underscore", "_"),
    (r"(?i)hyphen|dashes", r"\-"),
];
/// These restrict no input.
const IDLE: &str = r"(?i)^answers? (?:within|will be)|\b(?:may|can|could|might) (?:contain|have|be) (?:\w+ )?(?:duplicate|repeat|multiple|self|cycle|parallel|empty|the same|equal)|not necessarily|^\w+(?:\[i\])? (?:is an|are) integers?\.?$|are integers\.?$|is (?:guaranteed to be )?a (?:valid )?binary search tree|is either true or false\.?$|중복.*있을 수";

pub struct Reader<'a> {
    pub page: &'a Page,
    pub parameters: &'a Parameters,
    pub definitions: &'a [(String, String)],
}

fn each(
    subjects: &[Subject],
    constraint: impl Fn(&Parameter, &str) -> Option<String>,
) -> Option<Vec<String>> {
    let all = subjects.iter().filter_map(|(parameter, column)| constraint(parameter, &column.name));
    Some(all.collect::<Vec<_>>()).filter(|all| !all.is_empty())
}

/// The characters that a sentence lists, as in a class of the input language.
fn characters(sentence: &str) -> Option<String> {
    let quoted = r#"'([^']{1,8}|')'|"([^"]{1,8})""#;
    let ranges = r"'?\b([a-zA-Z0-9])'? ?(?:-|to|through|~) ?'?([a-zA-Z0-9])\b'?";
    let mut class: String =
        all(ranges, sentence).iter().map(|range| format!("{}-{}", &range[1], &range[2])).collect();
    let has_range = !class.is_empty();
    let rest = replaced(ranges, sentence, " ");
    let letters: String = all(quoted, &rest)
        .iter()
        .filter_map(|found| found.get(1).or(found.get(2)))
        .map(|text| text.as_str())
        .collect();
    let words = replaced(quoted, &rest, " ");
    let named = CLASSES.iter().filter(|(pattern, _)| has(pattern, &words)).map(|(_, class)| *class);
    // "digits '0' and '1'" and "the letters 'a' to 'e'" name only those.
    let is_listed = |named: &&str| {
        let is_of = |letter: char| has(&format!("[{named}]"), &letter.to_string());
        named.len() == 3
            && !named.starts_with('!')
            && (has_range && class.chars().any(is_of)
                || letters.chars().filter(|letter| is_of(*letter)).count() > 1)
            || *named == "()" && letters.contains('(')
    };
    let named: String = named.filter(|named| !is_listed(named)).collect();
    class += &named;
    if has(r"(?i)\bletters?\b|alphanumeric|알파벳|영문", &words)
        && !has("[a-zA-Z]", &format!("{class}{letters}"))
    {
        class += "a-zA-Z";
    }
    let escaped = letters.chars().map(|letter| {
        if letter.is_ascii_alphanumeric() || letter == ' ' {
            letter.to_string()
        } else {
            format!("\\{letter}")
        }
    });
    class.extend(escaped);
    (!class.is_empty()).then_some(class)
}

impl Reader<'_> {
    /// The columns that a text names.
    fn subjects(&self, text: &str) -> Vec<Subject<'_>> {
        let text = replaced(r#"'[^']*'|"[^"]*"|\b[aA] (?:[b-z][a-z]{2,}|DAG)"#, text, " ");
        let mut subjects: Vec<Subject> = Vec::new();
        for subject in all(PATH, &text).iter().flat_map(|path| self.parameters.columns(path)) {
            subjects.extend(
                subjects.iter().all(|(_, known)| known.name != subject.1.name).then_some(subject),
            );
        }
        subjects
    }

    fn all_where(&self, is_wanted: impl Fn(&Subject) -> bool) -> Vec<Subject<'_>> {
        let all =
            self.parameters.all.iter().flat_map(|parameter| {
                parameter.values().iter().map(move |column| (parameter, column))
            });
        all.filter(is_wanted).collect()
    }

    fn formula(&self, text: &str) -> Option<Vec<String>> {
        self.parameters.formulas(text, self.definitions)
    }

    /// The constraints that a line under "Constraints" comes to. None if it is not understood.
    pub fn constraint(&self, line: &str) -> Option<Vec<String>> {
        let line = replaced(
            r"(?i)^(?:it is|it's|the (?:test ?cases|inputs?) (?:is|are)) (?:guaranteed|generated) (?:such |so )?that ",
            line,
            "",
        );
        let line = replaced(r"([<≤]=? \w+)의 길이 ", &line, "$1.length ");
        let line = replaced(r"([<≤]=? \w+)의 (?:모든 )?원소 ", &line, "$1[i] ");
        if has(r"^\w+(?:\[[ij]\])? ==? [\[(][\w ,]+[\])]\.?$", &line) || has(IDLE, &line) {
            return Some(Vec::new());
        }
        self.formula(&line)
            .or_else(|| self.spelling(&line))
            .or_else(|| self.range(&line))
            .or_else(|| self.alphabet(&line))
            .or_else(|| self.choice(&line))
            .or_else(|| self.structure(&line))
    }

    fn range(&self, line: &str) -> Option<Vec<String>> {
        let number = |text: &str| text.replace(',', "").replace('x', "*");
        if let Some(most) = found(
            &format!(
                r"(?i)\b(?:at most|not exceed) ({NUMBER}) (?:\w+ ){{0,2}}calls|calls.* (?:at most|not exceed) ({NUMBER})"
            ),
            line,
        ) {
            self.parameters.class.as_ref()?;
            return Some(vec![format!(
                "1 <= {CALLS} <= {}",
                number(most.get(1).or(most.get(2))?.as_str())
            )]);
        }
        let bound = format!(r"(?:{NUMBER}|[a-z](?: [-+] \d)?\b)");
        let ends = found(
            &format!(
                r"\[({bound}), ?({bound})\]|between ({bound}) and ({bound})|({bound})\S* 이상,? ({bound})\S* 이하"
            ),
            line,
        );
        let is_of_nodes = has(r"(?i)number of (?:the )?nodes?", line);
        let nodes = self.all_where(|(parameter, _)| parameter.has_nodes());
        let Some(ends) = ends else {
            let name = found(r"\bis ([a-z])\.?$", line).filter(|_| is_of_nodes)?;
            return self.definitions.iter().any(|(known, _)| *known == name[1]).then(Vec::new);
        };
        let ends: Vec<_> = ends.iter().skip(1).flatten().map(|end| number(end.as_str())).collect();
        let [low, high] = [&ends[0], &ends[1]].map(|end| {
            self.formula(&format!("0 < {end}")).and_then(|read| Some(read.first()?[4..].to_owned()))
        });
        let (low, high) = (low?, high?);
        let within = |term: &str| format!("{low} <= {term} <= {high}");
        let mut subjects = self.subjects(&replaced(r"(?:\[-?\d|between|\d+\S* 이상).*", line, ""));
        if is_of_nodes || has(r"(?i)node's value", line) {
            subjects.retain(|(parameter, _)| parameter.has_nodes());
            subjects = if subjects.is_empty() { nodes } else { subjects };
            let is_named = |(parameter, _): &Subject| {
                line.contains(if parameter.form == Form::Linked { "list" } else { "tree" })
            };
            if subjects.iter().any(is_named) {
                subjects.retain(is_named);
            }
        }
        let of_each = has(r"(?i)\beach element|원소|각 ", line);
        let is_length = is_of_nodes
            || has(
                r"\b(?:elements|characters|length)\b|길이|개수|크기",
                &replaced(r"(?i)^(?:all|the) elements", line, ""),
            );
        if has(r"(?i)\b(?:answer|result|sum|integers in|product)\b|정답", line) {
            return None;
        }
        let term = |(parameter, column): &Subject| match parameter.lengths.last() {
            Some(length) if is_length && !(of_each && column.kind == Kind::Text) => {
                Some(within(length))
            }
            _ if column.kind == Kind::Text => {
                is_length.then(|| within(&format!("len({})", column.name)))
            }
            _ => Some(within(&column.name)),
        };
        Some(subjects.iter().filter_map(term).collect::<Vec<_>>()).filter(|all| !all.is_empty())
    }

    /// How the words of a string are spaced, the form of a time, and how often something occurs.
    fn spelling(&self, line: &str) -> Option<Vec<String>> {
        let says = |pattern: &str| has(&format!("(?i){pattern}"), line);
        let is_text = |(_, column): &Subject| column.kind == Kind::Text;
        let named = self.subjects(line);
        let subjects = if named.is_empty() { self.all_where(is_text) } else { named };
        let rules: &[&str] = if says(r"\b(?:no|not)\b.*leading (?:or|and) trailing spaces") {
            &[r#"S[1] != " ""#, r#"S[len(S)] != " ""#]
        } else if says(
            r"separated by (?:a |exactly )?(?:single|one) spaces?|single space between|no two consecutive spaces",
        ) {
            &[r#"S[i] != " " or S[i + 1] != " ""#, r#"S[1] != " ""#, r#"S[len(S)] != " ""#]
        } else if says(r"\bhh:mm\b") && !says(":ss") {
            &[
                "S in [0-9:]",
                "len(S) == 5",
                r#"count(S, ":") == 1"#,
                r#"S[3] == ":""#,
                r#"S[1] <= "1" or S[1] == "2" and S[2] <= "3""#,
                r#"S[4] <= "5""#,
            ]
        } else if let Some(parts) = found(
            r#"(?i)\b(exactly|at least) one (?:of the cells is equal to )?(?:['"](.)['"]|(-?\d)\b)"#,
            line,
        ) {
            let what = parts
                .get(2)
                .map(|letter| format!("\"{}\"", letter.as_str()))
                .or(parts.get(3).map(|number| number.as_str().into()))?;
            let sign = if parts[1].eq_ignore_ascii_case("exactly") { "==" } else { ">=" };
            return each(&subjects[..subjects.len().min(1)], |parameter, name| {
                let all = if parameter.lengths.len() == 2 {
                    format!("all({name})")
                } else {
                    name.to_owned()
                };
                Some(format!("count({all}, {what}) {sign} 1"))
            });
        } else if let Some(parts) = found(
            &format!(r"(?i)^(?:the )?sum of (?:all )?(\S+) (?:does|will) not exceed ({NUMBER})"),
            line,
        ) {
            return self.formula(&format!("sum({}) <= {}", &parts[1], &parts[2]));
        } else {
            return None;
        };
        let texts = subjects.iter().filter(|subject| is_text(subject));
        let constraints =
            texts.flat_map(|(_, column)| rules.iter().map(|rule| rule.replace('S', &column.name)));
        Some(constraints.collect::<Vec<_>>()).filter(|all| !all.is_empty())
    }

    fn alphabet(&self, line: &str) -> Option<Vec<String>> {
        let verb =
            r"\b(?:consists?|contains?|is|are|has|have|will be|composed|comprised|made)\b|은|는";
        let at = found(verb, line)?.get(0)?.start();
        if has(
            r"(?i)\b(?:not|no|at least|at most|exactly|separated|valid|format|sorted|unique|distinct|each of)\b",
            &replaced("(?i)if it is non-empty", line, ""),
        ) {
            return None;
        }
        let mut subjects = self.subjects(&line[..at]);
        if subjects.is_empty()
            && has(
                r"(?i)\b(?:all|both|each|the) (?:\w+ ){0,2}(?:strings?|words|characters)\b",
                &line[..at],
            )
        {
            subjects = self.all_where(|_| true);
        }
        subjects.retain(|(_, column)| column.kind == Kind::Text);
        let words: Vec<_> = all(r#""[^"]+"|'[^']{2,}'"#, &line[at..])
            .iter()
            .map(|word| word[0].replace('\'', "\""))
            .collect();
        let is_set = words.iter().any(|word| has(r"\w\w", word))
            && has(r"\b(?:either|one of|or|in)\b", line)
            && !has(r"consist|', '|' (?:or|and) '", line);
        let class = characters(&line[at..])?;
        each(&subjects, |_, name| {
            Some(if is_set {
                format!("{name} in {{{}}}", words.join(", "))
            } else {
                format!("{name} in [{class}]")
            })
        })
    }

    fn choice(&self, line: &str) -> Option<Vec<String>> {
        let parts = found(
            &format!(
                r"^(.*?) (?:is|are|will be|can be|consists? of|contains?|in) (?:only |either |one of )*[\[{{]?((?:(?:{NUMBER})(?:'s)?(?:, |,? or |,? and |,))+(?:{NUMBER}))(?:'s)?[\]}}]?(?: only)?\.?$"
            ),
            line,
        )?;
        let members = all(r"-?\d+(?:\^\d+(?: - 1)?)?", &parts[2])
            .iter()
            .map(|member| member[0].to_owned())
            .collect::<Vec<_>>();
        let constraint = |(_, column): &Subject| match column.kind {
            Kind::Text => format!("{} in [{}]", column.name, members.concat()),
            _ => format!("{} in {{{}}}", column.name, members.join(", ")),
        };
        Some(self.subjects(&parts[1]).iter().map(constraint).collect::<Vec<_>>())
            .filter(|all| !all.is_empty())
    }

    /// The list of edges that a sentence is about, with the names of their ends.
    fn edges(&self, subjects: &[Subject]) -> Option<String> {
        let is_rows = |parameter: &&Parameter| {
            parameter.form == Form::Row
                && parameter.columns.len() > 1
                && !parameter.lengths.is_empty()
        };
        let named = subjects.iter().map(|(parameter, _)| *parameter).find(is_rows);
        let edges = named.or(self
            .parameters
            .all
            .iter()
            .filter(is_rows)
            .min_by_key(|parameter| !has("edge|road|conn", &parameter.name)))?;
        Some(format!("{}, {}", edges.columns[0].name, edges.columns[1].name))
    }

    fn vertices(&self, edges: &str) -> Option<String> {
        let parameter = self
            .parameters
            .all
            .iter()
            .find(|parameter| edges.starts_with(&format!("{},", parameter.columns[0].name)))?;
        let has_n = self
            .parameters
            .symbols
            .iter()
            .chain(self.parameters.all.iter().map(|parameter| &parameter.name))
            .any(|name| name == "n");
        Some(if has_n { "n".into() } else { format!("{} + 1", parameter.lengths.first()?) })
    }

    /// A property of whole lists or strings. It also serves the story.
    pub fn structure(&self, line: &str) -> Option<Vec<String>> {
        let subjects = self.subjects(line);
        let says = |pattern: &str| has(&format!("(?i){pattern}"), line);
        let graph = |constraint: &dyn Fn(&str) -> Option<String>| {
            Some(vec![constraint(&self.edges(&subjects)?)?])
        };
        let is_list = |parameter: &Parameter| !parameter.lengths.is_empty();
        let is_unique = says(
            r"\b(?:unique|distinct|different)\b|\b(?:no|not contain(?: any)?|without) (?:duplicate|repeat)|중복.*(?:없|않)",
        );
        let mut all = Vec::new();
        let parents = subjects.iter().find(|(parameter, _)| {
            parameter.form == Form::Plain
                && parameter.lengths.len() == 1
                && parameter.name.starts_with("par")
        });
        if let Some((_, parents)) = parents.filter(|_| says("valid tree")) {
            // Most such trees number each node after its parent.
            all.push(format!("0 <= {0}[i] < i if i >= 1", parents.name));
        } else if says(
            r"valid tree|would be a tree|(?:forms?|represents?|to be|is) (?:a|an) (?:\w+ )?tree",
        ) {
            all.extend(graph(&|edges| Some(format!("tree({edges}, {})", self.vertices(edges)?)))?);
        } else if says(r"graph is (?:\w+ ){0,4}connected|at least one path between|connected graph")
        {
            all.extend(graph(&|edges| {
                Some(format!("connected({edges}, {})", self.vertices(edges)?))
            })?);
        }
        if says("self.loops?") && says(r"\b(?:no|not)\b") {
            all.extend(graph(&|edges| Some(edges.replace(',', " !=")))?);
        }
        if says(r"acyclic|\bDAG\b|no cycles") {
            all.extend(graph(&|edges| Some(format!("dag({edges})")))?);
        }
        if says(
            r"\b(?:no|not contain(?: any)?) (?:\w+[- ]){0,3}(?:duplicate|repeated|multiple|parallel) (?:edges|connections|roads)|at most one (?:\w+ )?(?:edge|road)",
        ) {
            let is_directed =
                self.page.says(r"(?i)\bdirected") && !self.page.says("(?i)undirected");
            all.extend(graph(&|edges| {
                Some(format!("{}({edges})", if is_directed { "distinct" } else { "simple" }))
            })?);
        } else if is_unique && !says(r"\banswer|\bsolution|\bcalls?\b") {
            all.extend(self.distinct(line, &subjects)?);
        }
        if says(r"\bsorted\b|(?:in|de)creasing|(?:a|de)scending|오름차순")
            && !says(r"rotated|column")
        {
            let sign = match (
                says(r"non-?increasing|descending")
                    || says("decreasing") && !says("non-?decreasing"),
                says("strictly"),
            ) {
                (true, true) => ">",
                (true, false) => ">=",
                (false, true) => "<",
                (false, false) => "<=",
            };
            let by = found(r"\bby (.*)", line)
                .map(|by| self.subjects(&by[1]))
                .filter(|by| !by.is_empty());
            let is_first = |parameter: &Parameter, name: &str| {
                by.is_some() || parameter.columns[0].name == name
            };
            let lists = if subjects.is_empty() {
                self.all_where(|(parameter, _)| parameter.form == Form::Linked)
            } else {
                subjects.clone()
            };
            all.extend(each(by.as_ref().unwrap_or(&lists), |parameter, name| {
                (is_list(parameter) && is_first(parameter, name))
                    .then(|| format!("{name}[i] {sign} {name}[i + 1]"))
            })?);
        }
        if says(r"permutation of .*(?:\b[01]\b|first n)") {
            all.extend(each(&subjects, |parameter, name| {
                let length = parameter.lengths.last()?;
                Some(if says(r"\b0\b") {
                    format!("0 <= {name} < {length} and distinct({name})")
                } else {
                    format!("permutation({name})")
                })
            })?);
        }
        if says(r"leading (?:zero|0)") && says(r"\b(?:no|not|without)\b") {
            let is_text = |name: &str| {
                subjects.iter().any(|(_, column)| column.name == name && column.kind == Kind::Text)
            };
            all.extend(each(&subjects, |parameter, name| match parameter.lengths.first() {
                _ if is_text(name) => Some(format!("{name}[1] != \"0\"")),
                Some(_) => Some(format!("{name}[0] != 0")),
                None => None,
            })?);
        }
        if let Some(parts) =
            found(r"^(\S+) is (even|odd|a multiple of (\d+)|divisible by (\w+))\.?$", line)
        {
            let modulus = parts.get(3).or(parts.get(4)).map_or("2", |modulus| modulus.as_str());
            all.extend(self.formula(&format!(
                "{} % {modulus} == {}",
                &parts[1],
                u8::from(&parts[2] == "odd")
            ))?);
        }
        if let Some(parts) = found(r"^(.*?) (?:will |also |is guaranteed to )*(?:exists?|appears?|is|are|is an? \w+|are values|is the value of .*?) (?:in|from) (?:the )?(.*?)\.?$", line).filter(|_| all.is_empty()) {
            let whole = if has(r"^(?:binary )?(?:tree|BST)", &parts[2]) { self.all_where(|(parameter, _)| parameter.has_nodes()) } else { self.subjects(&parts[2]) };
            let (_, whole) = whole.first().filter(|(parameter, _)| is_list(parameter) && !has(r"[ ,]", &parts[2]) || parameter.has_nodes())?;
            all.extend(each(&self.subjects(&parts[1]), |_, name| (name != whole.name).then(|| format!("subset({name}, {})", whole.name)))?);
        }
        Some(all).filter(|all| !all.is_empty())
    }

    fn distinct(&self, line: &str, subjects: &[Subject]) -> Option<Vec<String>> {
        let is_of_nodes = has(r"(?i)\bnodes?\b|\btree\b", line);
        let is_meant = |(parameter, _): &Subject| {
            if is_of_nodes { parameter.has_nodes() } else { !parameter.lengths.is_empty() }
        };
        let all_lists = self.all_where(is_meant);
        let is_one = all_lists.iter().all(|(parameter, _)| parameter.name == all_lists[0].0.name)
            || is_of_nodes;
        let subjects = if subjects.is_empty() && is_one { &all_lists } else { subjects };
        let mut constraints = Vec::new();
        for parameter in
            self.parameters.all.iter().filter(|parameter| !parameter.lengths.is_empty())
        {
            let own = subjects.iter().filter(|(of, _)| std::ptr::eq(*of, parameter));
            let names = own.map(|(_, column)| column.name.as_str()).collect::<Vec<_>>().join(", ");
            let is_whole_table = parameter.lengths.len() == 2
                && !line.contains(&format!("{}[i] ", parameter.name))
                && !line.contains("each");
            let names =
                if is_whole_table && !names.is_empty() { format!("all({names})") } else { names };
            constraints.extend((!names.is_empty()).then(|| format!("distinct({names})")));
        }
        Some(constraints).filter(|all| !all.is_empty() && !has("characters|letters", line))
    }

    /// What a sentence of the story says in passing, as in "a sorted array nums of distinct integers".
    pub fn in_story(&self, sentence: &str) -> Vec<String> {
        let mut all = Vec::new();
        let given = replaced(
            r"(?i),? (?:return|find|determine|write|your task|where|such that|remove|merge|sort)\b.*",
            sentence,
            "",
        );
        if has(r"(?i)\bgiven\b|^there (?:is|exists)|^you have", &given) {
            for phrase in replaced(r",? and (an?|two|the) ", &given, "\0$1 ").split('\0') {
                all.extend(self.structure(phrase).unwrap_or_default());
                let lists = self.subjects(phrase);
                let binary = lists.iter().filter(|(parameter, _)| {
                    !parameter.has_nodes()
                        && has(r"(?i)\bbinary (?:\w+ )?(?:array|string|matri|grid)", phrase)
                });
                all.extend(binary.map(|(_, column)| {
                    format!(
                        "{} in {}",
                        column.name,
                        if column.kind == Kind::Text { "[01]" } else { "{0, 1}" }
                    )
                }));
            }
        }
        let is_tree = has(
            r"(?i)\b(?:undirected|weighted|rooted|is a|given a|given an)\b[\w ,]{0,24}\btree\b",
            sentence,
        );
        if let Some(edges) = self.edges(&[]).filter(|_| is_tree && self.page.says(r"n ?- ?1")) {
            all.extend(self.vertices(&edges).map(|vertices| format!("tree({edges}, {vertices})")));
        }
        all
    }
}
