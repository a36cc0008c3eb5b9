//! Files in a browser, which has none but those that the user drops on the page.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;

use crate::error::{Error, Result};

thread_local! {
    static FILES: RefCell<HashMap<String, Vec<u8>>> = RefCell::default();
}

/// A page is told a file's name, but not its folder.
fn key(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// In a browser, makes these the bytes of any file of this name.
pub fn lend_file(name: &Path, bytes: Vec<u8>) {
    FILES.with_borrow_mut(|files| files.insert(key(name), bytes));
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    FILES.with_borrow(|files| files.get(&key(path)).cloned()).ok_or_else(|| {
        Error::file("read", path, "it has not been dropped on the page")
            .help("drop all the level's files together")
    })
}
