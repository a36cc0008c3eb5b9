//! Putting results into words, tables and files.

mod files;
mod matrix;
mod page;
mod sheet;

pub use files::write_files;
pub(crate) use files::{check_writable, file_name};

pub(crate) use matrix::{Grouping, Matrix, Standing};
pub(crate) use page::Page;
pub(crate) use sheet::{Sheet, Text, Tone};

use crate::Settings;

/// A number to three significant figures, or to the unit if it is larger, with no trailing zeros.
pub(crate) fn figure(value: f64) -> String {
    let decimals = if value == 0.0 { 0.0 } else { (2.0 - value.abs().log10().floor()).clamp(0.0, 6.0) };
    let text = format!("{value:.*}", decimals as usize);
    let text = if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0".into() } else { text.into() }
}

/// A user's text with nothing left in it that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    let steers_text = |letter: char| {
        letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars()
        .flat_map(|letter| if steers_text(letter) { letter.escape_default().collect() } else { vec![letter] })
        .collect()
}

/// Breaks text into lines of at most `width` columns, where its words allow.
pub(crate) fn wrap(text: &str, width: usize) -> Vec<String> {
    use unicode_width::UnicodeWidthStr;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= width => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// Words as a command that a shell reads back as the same words.
pub(crate) fn command_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let is_plain = |word: &str| {
        word.starts_with(|first| first != '=')
            && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_./:=,".contains(letter))
    };
    let quote =
        |word: &'a str| if is_plain(word) { word.into() } else { shlex::try_quote(word).unwrap_or_default() };
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// A command, followed by the flags that make these settings.
pub(crate) fn reproduce(words: &[&str], settings: &Settings) -> String {
    let flags: Vec<_> =
        settings.iter().flat_map(|(key, value)| ["--set".into(), format!("{key}={value}")]).collect();
    command_line(words.iter().copied().chain(flags.iter().map(String::as_str)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_keep_three_digits() {
        let shown = [0.0, 2.0, 0.001234, 12.345, 1234.6, -0.5, -1e-9, 100.0].map(figure);
        assert_eq!(shown, ["0", "2", "0.00123", "12.3", "1235", "-0.5", "0", "100"]);
    }

    #[test]
    fn escape_codes_are_shown_and_not_obeyed() {
        assert_eq!(printable("a\u{1b}[2Jb\nç"), "a\\u{1b}[2Jb\\nç");
    }
}
