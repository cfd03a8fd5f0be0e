//! schema/problem.schema.json says what the judge reads.

use serde_json::Value;

use crate::support::{Folder, workspace};

fn schema() -> Value {
    let text = std::fs::read_to_string(workspace().join("schema/problem.schema.json")).unwrap();
    serde_json::from_str(&text).unwrap()
}

/// What the judge says is wrong with this problem.toml.
fn complaint(manifest: &str) -> String {
    let listed = Folder::with(&[("problem.toml", manifest)]).json("list");
    listed["findings"][0]["message"].as_str().unwrap_or_default().to_owned()
}

/// The words that the judge offers after `lead`, sorted.
fn offered(manifest: &str, lead: &str) -> Vec<String> {
    let complaint = complaint(manifest);
    let (_, list) = complaint.split_once(lead).unwrap_or_else(|| panic!("{manifest}: {complaint}"));
    let list = list.lines().next().unwrap().replace(" or ", ", ");
    sorted(list.split(", "))
}

fn sorted<'a>(words: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut words: Vec<_> = words.map(String::from).collect();
    words.sort();
    words
}

fn texts(list: &Value) -> Vec<String> {
    sorted(list.as_array().unwrap().iter().map(|word| word.as_str().unwrap()))
}

/// Compares one table, which `header` opens, and those inside it.
fn compare(header: &str, table: &Value) {
    let keys = table["properties"].as_object().unwrap();
    let known = offered(&format!("{header}\nzzz = 1"), "can stand here are ");
    assert_eq!(sorted(keys.keys().map(String::as_str)), known, "the keys of {header:?}");
    assert_eq!(table["additionalProperties"], false, "{header}");
    for (key, rule) in keys {
        assert!(rule["description"].is_string(), "{key} has no description");
        let samples = [("string", "'1'"), ("boolean", "true"), ("number", "1.5"), ("array", "[]")];
        for (kind, sample) in samples.into_iter().filter(|_| rule["type"] != "object") {
            let allowed = rule["type"].to_string().contains(kind);
            let said = complaint(&format!("{header}\n{key} = {sample}"));
            let refused = said.contains("invalid type") || said.contains("wanted string");
            assert_eq!(allowed, !refused, "{header} {key} = {sample}: {said}");
        }
        if rule["enum"].is_array() {
            let values = offered(&format!("{header}\n{key} = 'zzz'"), "can stand here are ");
            assert_eq!(texts(&rule["enum"]), values, "the values of {key}");
        } else if rule["properties"].is_object() {
            compare(&format!("[{key}]"), rule);
        } else if rule["items"]["properties"].is_object() {
            compare(&format!("[[{key}]]"), &rule["items"]);
        }
    }
}

#[test]
fn it_has_the_keys_types_and_values_that_the_judge_takes() {
    compare("", &schema());
}

#[test]
fn it_has_the_verdicts_that_can_be_expected() {
    let verdicts = offered("[expect]\n'a.rs' = 'zzz'", "is not a verdict; use ");
    assert_eq!(texts(&schema()["definitions"]["verdict"]["enum"]), verdicts);
}
