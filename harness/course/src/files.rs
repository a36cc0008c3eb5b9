//! Reading files up to a size.

use std::fs::File;
use std::io::{Read, stdin};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result};
use crate::source::Source;

/// Reads a whole file of at most `megabytes`. `-` is standard input.
pub(crate) fn read_bytes(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let limit = megabytes << 20;
    let unreadable = |cause| Error::file("read", path, cause);
    let too_large = || Error::file("read", path, format!("it is larger than the limit of {megabytes} MB"));
    if cfg!(target_family = "wasm") {
        let bytes = crate::lent::read(path)?;
        return if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) };
    }
    if path.is_dir() {
        return Err(Error::file("read", path, "it is a folder").help("name a file in it"));
    }
    let file: Box<dyn Read> =
        if path == "-" { Box::new(stdin()) } else { Box::new(File::open(path).map_err(unreadable)?) };
    crate::guard::note_input(path);
    if path.metadata().is_ok_and(|about| about.len() > limit) {
        return Err(too_large());
    }
    // A pipe or a device has no length to check.
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

impl Source {
    /// Reads UTF-8, UTF-16 or Windows-1252 text of at most `megabytes`.
    pub fn read(path: &Path, megabytes: u64) -> Result<Self> {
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
}
