//! Writing files without ever leaving half of one.

use std::io::Write;
use std::path::Path;

use crate::{Error, Result};

/// A user's text as a file's name that is safe everywhere.
pub(crate) fn file_name(text: &str) -> String {
    const LONGEST: usize = 100;
    let name: String = text
        .chars()
        .take(LONGEST)
        .map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '-' })
        .collect();
    Some(name.trim_matches('-')).filter(|name| !name.is_empty()).unwrap_or("course").into()
}

/// Refuses a folder that cannot be written in, before the work of filling it is done.
pub(crate) fn check_writable(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .and_then(|()| tempfile::tempfile_in(folder))
        .map(drop)
        .map_err(|cause| Error::file("write in", folder, cause))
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
        // Closed now, so that many files need not all be open at once.
        ready.push((file.into_temp_path(), target, path));
    }
    ready.into_iter().try_for_each(|(file, target, path)| {
        file.persist(target).map(drop).map_err(|cause| Error::file("write", path, cause.error))
    })
}
