//! Command lines as users of this system write them: for a Unix shell, or for PowerShell.

/// It stands for a backslash while a line is split, and no path holds it.
const KEPT_BACKSLASH: &str = "\0";

/// On Windows a backslash belongs to a path, and escapes nothing.
pub fn split(line: &str) -> Result<Vec<String>, shell_words::ParseError> {
    if !cfg!(windows) {
        return shell_words::split(line);
    }
    let words = shell_words::split(&line.replace('\\', KEPT_BACKSLASH))?;
    Ok(words.iter().map(|word| word.replace(KEPT_BACKSLASH, "\\")).collect())
}

pub fn quote(word: &str) -> String {
    if cfg!(windows) { for_powershell(word) } else { shell_words::quote(word).into_owned() }
}

pub fn join(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    words.into_iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// Double quotes serve cmd too, so they are used where they keep the word as it is.
fn for_powershell(word: &str) -> String {
    // PowerShell cuts a word like `-n=1.5` at its dot.
    let is_cut = word.starts_with('-') && !word.starts_with("--") && word.contains(['.', ':']);
    let is_plain = |c: char| c.is_alphanumeric() || r"_-./\:=+".contains(c);
    if !word.is_empty() && !is_cut && word.chars().all(is_plain) {
        word.into()
    } else if !word.contains(['$', '`', '"', '“', '”', '„']) && !word.ends_with('\\') {
        format!("\"{word}\"")
    } else {
        let doubled = |c: char| std::iter::repeat_n(c, 1 + usize::from("'‘’‚‛".contains(c)));
        format!("'{}'", word.chars().flat_map(doubled).collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powershell_gets_each_word_as_it_is() {
        for (word, quoted) in [
            (r"C:\풀이\a.cpp", r"C:\풀이\a.cpp"),
            ("N <= 8", r#""N <= 8""#),
            ("a,b", r#""a,b""#),
            ("-n=1.5", r#""-n=1.5""#),
            ("it's $x", "'it''s $x'"),
        ] {
            assert_eq!(for_powershell(word), quoted);
        }
    }
}
