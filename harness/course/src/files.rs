//! Reading files up to a size, and remembering them so that none is written over.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{Read, stdin};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result};
use crate::source::Source;

/// Reads a whole file of at most `megabytes`. `-` is standard input.
pub(crate) fn read_bytes(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let limit = megabytes << 20;
    let unreadable = |cause| Error::file("read", path, cause);
    let too_large = || Error::file("read", path, format!("it is larger than the limit of {megabytes} MB"));
    if cfg!(target_family = "wasm") {
        let bytes = read_lent(path)?;
        return if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) };
    }
    if path.is_dir() {
        return Err(Error::file("read", path, "it is a folder").help("name a file in it"));
    }
    let file: Box<dyn Read> =
        if path == "-" { Box::new(stdin()) } else { Box::new(File::open(path).map_err(unreadable)?) };
    inputs_like(path).map(|mut inputs| inputs.insert(path.into()));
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

/// The files that have been read, once a program asks for that. A library must not remember them unasked.
static INPUTS: OnceLock<Mutex<HashSet<PathBuf>>> = OnceLock::new();

/// From now on, no file that has been read is written over.
pub fn guard_files() {
    INPUTS.get_or_init(Mutex::default);
}

fn inputs_like(path: &Path) -> Option<MutexGuard<'static, HashSet<PathBuf>>> {
    Some(INPUTS.get().filter(|_| path.is_file())?.lock().unwrap_or_else(PoisonError::into_inner))
}

/// The name by which the file at `path` was read, if it was.
pub(crate) fn input_at(path: &Path) -> Option<PathBuf> {
    inputs_like(path)?.iter().find(|input| same_file::is_same_file(input, path).unwrap_or(false)).cloned()
}

thread_local! {
    /// A browser has no files but those that the user drops on the page.
    static LENT: RefCell<HashMap<String, Vec<u8>>> = RefCell::default();
}

/// A page is told a file's name, but not its folder.
fn lent_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// In a browser, makes these the bytes of any file of this name.
pub fn lend_file(name: &Path, bytes: Vec<u8>) {
    LENT.with_borrow_mut(|files| files.insert(lent_name(name), bytes));
}

fn read_lent(path: &Path) -> Result<Vec<u8>> {
    LENT.with_borrow(|files| files.get(&lent_name(path)).cloned()).ok_or_else(|| {
        Error::file("read", path, "it has not been dropped on the page")
            .help("drop all the level's files together")
    })
}
