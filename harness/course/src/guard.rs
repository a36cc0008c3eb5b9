//! Remembering a program's inputs, so that none is written over. A library must not do that unasked.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

static INPUTS: OnceLock<Mutex<HashSet<PathBuf>>> = OnceLock::new();

/// From now on, no file that has been read is written over.
pub fn guard_files() {
    INPUTS.get_or_init(Mutex::default);
}

fn inputs_like(path: &Path) -> Option<MutexGuard<'static, HashSet<PathBuf>>> {
    Some(INPUTS.get().filter(|_| path.is_file())?.lock().unwrap_or_else(PoisonError::into_inner))
}

pub(crate) fn note_input(path: &Path) {
    inputs_like(path).map(|mut inputs| inputs.insert(path.into()));
}

/// The name by which the file at `path` was read, if it was.
pub(crate) fn input_at(path: &Path) -> Option<PathBuf> {
    inputs_like(path)?.iter().find(|input| same_file::is_same_file(input, path).unwrap_or(false)).cloned()
}
