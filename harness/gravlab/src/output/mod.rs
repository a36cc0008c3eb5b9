//! Putting results into words, tables and files.

mod matrix;
mod page;
mod sheet;

use std::io::Write;
use std::path::Path;

pub(crate) use matrix::{Grouping, Matrix};
pub(crate) use page::Page;
pub(crate) use sheet::{Sheet, Text, Tone};

use crate::{Error, Result};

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

/// Writes files so that a failure leaves what was there whole: all are complete before any is replaced.
pub fn write_files(files: &[(&Path, &[u8])]) -> Result<()> {
    let mut ready = Vec::new();
    for &(path, contents) in files {
        let failed = |cause| Error::file("write", path, cause);
        if path.is_dir() {
            return Err(Error::file("write", path, "it is a folder"));
        }
        // A device or a pipe, such as /dev/stdout, cannot be replaced.
        if path.exists() && !path.is_file() {
            std::fs::write(path, contents).map_err(failed)?;
            continue;
        }
        // Write through a link, not over it.
        let target = path.canonicalize().unwrap_or(path.into());
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref());
        std::fs::create_dir_all(folder).map_err(failed)?;
        // A plain new file has the usual permissions, where a temporary one would be private.
        let mut file = tempfile::Builder::new()
            .prefix(".gravlab")
            .make_in(folder, |path| std::fs::File::create_new(path))
            .map_err(failed)?;
        file.write_all(contents).and_then(|()| file.as_file().sync_all()).map_err(failed)?;
        ready.push((file, target, path));
    }
    ready.into_iter().try_for_each(|(file, target, path)| {
        file.persist(target).map(drop).map_err(|cause| Error::file("write", path, cause.error))
    })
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
