//! Numbers and users' text, as messages show them.

/// A number to three significant figures, or to the unit if it is larger, with no trailing zeros.
pub fn figure(value: f64) -> String {
    with_more_decimals(value, 0)
}

/// Two numbers as [`figure`]s, with as many more digits as it takes to tell them apart.
pub fn figures_apart(a: f64, b: f64) -> [String; 2] {
    let mut finer =
        (0..=f64::DIGITS as usize).map(|more| [a, b].map(|value| with_more_decimals(value, more)));
    finer.find(|[a, b]| a != b).unwrap_or_else(|| [a, b].map(|value| value.to_string()))
}

fn with_more_decimals(value: f64, more: usize) -> String {
    let decimals = if value == 0.0 { 0.0 } else { (2.0 - value.abs().log10().floor()).clamp(0.0, 6.0) };
    let text = format!("{value:.*}", decimals as usize + more);
    let text = if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0".into() } else { text.into() }
}

fn steers_text(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's text with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.chars()
        .flat_map(|letter| if steers_text(letter) { letter.escape_default().collect() } else { vec![letter] })
        .collect()
}

/// A user's text as a file's name that is safe everywhere. Every script is kept, and ASCII's punctuation is not.
pub fn file_name(text: &str) -> String {
    /// In bytes. A name has room for 255.
    const LONGEST: usize = 100;
    let is_kept = |letter: char| {
        letter.is_ascii_alphanumeric()
            || !(letter.is_ascii() || letter.is_whitespace() || steers_text(letter))
    };
    let name = text[..text.floor_char_boundary(LONGEST)].replace(|letter| !is_kept(letter), "-");
    Some(name.trim_matches('-')).filter(|name| !name.is_empty()).unwrap_or("course").into()
}

#[cfg(test)]
mod tests;
