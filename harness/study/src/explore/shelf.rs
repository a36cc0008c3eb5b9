//! Where the finds' course files wait to be saved. On a long walk they are too large to keep in memory.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use gravlab_course::{Error, Result};

/// One file with no name, so that nothing is left behind however the program ends.
pub(super) struct Shelf {
    /// Where they will be saved.
    pub(super) folder: PathBuf,
    /// What their names begin with.
    pub(super) stem: String,
    file: Mutex<File>,
}

/// A file that is on the [`Shelf`].
pub(super) struct Shelved {
    pub(super) name: String,
    /// Its first byte and its length.
    place: io::Result<(u64, usize)>,
}

impl Shelf {
    pub(super) fn new(folder: &Path, stem: &str) -> Result<Self> {
        let file = tempfile::tempfile_in(folder).map_err(|cause| Error::file("write in", folder, cause))?;
        Ok(Self { folder: folder.into(), stem: stem.into(), file: file.into() })
    }

    /// A failure is told by [`take`](Self::take).
    pub(super) fn put(&self, name: String, text: &str) -> Shelved {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let place = file
            .seek(SeekFrom::End(0))
            .and_then(|start| file.write_all(text.as_bytes()).map(|()| (start, text.len())));
        Shelved { name, place }
    }

    pub(super) fn take(&self, Shelved { name, place }: &Shelved) -> Result<Vec<u8>> {
        let path = &self.folder.join(name);
        let &(start, length) = place.as_ref().map_err(|cause| Error::file("write", path, cause))?;
        let (mut file, mut bytes) =
            (self.file.lock().unwrap_or_else(PoisonError::into_inner), vec![0; length]);
        let read = file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut bytes));
        read.map(|()| bytes).map_err(|cause| Error::file("write", path, cause))
    }
}
