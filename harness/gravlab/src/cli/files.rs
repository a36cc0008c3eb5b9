//! The names that gravlab gives its files, and looking at what a folder holds.

use std::path::Path;
use std::{fs, iter};

pub(super) const PAGE: &str = "index.html";
pub(super) const RESULTS: &str = "results.json";
pub(super) const TUNED: &str = "tuned.toml";

/// A file's name in a folder, and its contents.
pub(super) type Named = (String, Vec<u8>);

pub(super) fn names_in(folder: &Path) -> impl Iterator<Item = String> {
    folder.read_dir().into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok())
}

/// Those of a plain file. To read a pipe could take for ever.
pub(super) fn contents(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok())?
}

/// `name`, or else the first of `name-2`, `name-3` and so on that is not taken.
pub(super) fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = iter::once(name.into()).chain((2..).map(|number| format!("{name}-{number}")));
    names.find(|name: &String| !is_taken(name)).expect("there is no end of numbers")
}
