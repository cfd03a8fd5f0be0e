//! The code page of sources and of names in zips that are not UTF-8.

use encoding_rs::Encoding;

/// The next step wherever bytes are not UTF-8.
pub const NAME_THE_ENCODING: &str =
    "pass its code page: --encoding cp949 (Korean), cp932 (Japanese), gbk or big5 (Chinese)";

/// Takes the names of the Encoding Standard, and Windows's own for its East Asian code pages.
pub fn parse_encoding(name: &str) -> Result<&'static Encoding, String> {
    let lower = name.to_lowercase();
    let label = match lower.trim_start_matches("cp").trim_start_matches("ms") {
        "932" => "shift_jis",
        "936" => "gbk",
        "949" => "euc-kr",
        "950" => "big5",
        _ => name,
    };
    let encoding =
        Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible());
    encoding
        .ok_or_else(|| format!("`{name}` is no code page; try cp949, cp932, gbk, big5 or cp1252"))
}
