//! The commands that repeat a result.

use gravlab_course::Settings;

/// Words as a command that a shell reads back as the same words.
pub fn command_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let is_plain = |word: &str| {
        word.starts_with(|first| first != '=')
            && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_./:=,+".contains(letter))
    };
    let quote =
        |word: &'a str| if is_plain(word) { word.into() } else { shlex::try_quote(word).unwrap_or_default() };
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// A command, followed by the flags that make these settings.
pub fn reproduce(words: &[&str], settings: &Settings) -> String {
    let flags: Vec<_> =
        settings.iter().flat_map(|(key, value)| ["--set".into(), format!("{key}={value}")]).collect();
    command_line(words.iter().copied().chain(flags.iter().map(String::as_str)))
}
