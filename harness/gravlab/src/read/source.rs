//! A text file, however it was saved.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Error, Result};

/// A named text that errors can point into.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    name: Arc<str>,
    text: Arc<str>,
}

/// Reads a whole file of at most `megabytes`.
pub(crate) fn read_bytes(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let limit = megabytes << 20;
    let unreadable = |cause| Error::file("read", path, cause);
    let too_large = || Error::file("read", path, format!("it is larger than the limit of {megabytes} MB"));
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > limit {
        return Err(too_large());
    }
    // A pipe or a device has no length to check.
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

impl Source {
    pub(crate) fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        let text = if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n").into()
        } else {
            text.into()
        };
        Self { name: name.into(), text }
    }

    /// Reads UTF-8, UTF-16 or Windows-1252 text of at most `megabytes`.
    pub(crate) fn read(path: &Path, megabytes: u64) -> Result<Self> {
        let bytes = read_bytes(path, megabytes)?;
        let encoding: &Encoding = match bytes[..] {
            [1..=255, 0, ..] => UTF_16LE,
            [0, 1..=255, ..] => UTF_16BE,
            _ if str::from_utf8(&bytes).is_ok() => UTF_8,
            _ => WINDOWS_1252,
        };
        // A byte-order mark overrides the guess.
        Ok(Self::new(&path.display().to_string(), &encoding.decode(&bytes).0))
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The line that holds this byte.
    pub(crate) fn line_at(&self, byte: usize) -> Range<usize> {
        let byte = self.text.floor_char_boundary(byte);
        let start = self.text[..byte].rfind('\n').map_or(0, |newline| newline + 1);
        start..self.text[byte..].find('\n').map_or(self.text.len(), |newline| byte + newline)
    }
}
