//! Writing files without ever leaving half of one, or losing another.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

use crate::error::{Error, Result};
use crate::files::input_at;

/// The name that stands for standard output.
pub const STANDARD_OUTPUT: &str = "-";

/// Refuses a folder that cannot be written in, before the work of filling it is done.
pub fn check_writable(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .and_then(|()| tempfile::tempfile_in(folder))
        .map(drop)
        .map_err(|cause| Error::file("write in", folder, cause))
}

/// Refuses a path that is a folder or one of the command's inputs, likewise.
pub fn check_output(path: &Path) -> Result<()> {
    if path.is_dir() && path != STANDARD_OUTPUT {
        return Err(Error::file("write", path, "it is a folder").help("name a file, or move that folder"));
    }
    input_at(path).map_or(Ok(()), |input| {
        Err(Error::file("write", path, format!("it is the input {}, which would be lost", input.display()))
            .help("give the output another name or folder, or read a copy of the input"))
    })
}

/// Writes files so that a failure leaves what was there whole: all are complete before any is replaced.
///
/// A file that is replaced keeps its permissions. A stream, such as `-` or `/dev/stdout`, is written to.
pub fn write_files(files: &[(&Path, &[u8])]) -> Result<()> {
    replace_files(files.iter().copied().map(Ok))?()
}

/// As [`write_files`], for files that would not all fit in memory at once. What it returns writes the
/// streams, which can block for ever.
pub fn replace_files<P: Into<PathBuf>, C: AsRef<[u8]>>(
    files: impl Iterator<Item = Result<(P, C)>>,
) -> Result<impl FnOnce() -> Result<()>> {
    let (mut ready, mut streams) = (Vec::new(), Vec::new());
    for file in files {
        let (path, contents) = file.map(|(path, contents)| (path.into(), contents))?;
        check_output(&path)?;
        if let Some(stream) = Stream::at(&path) {
            streams.push((stream, path, contents));
            continue;
        }
        // Write through a link, not over it.
        let target = path.canonicalize().unwrap_or(path.clone());
        let staged = stage(&target, contents.as_ref()).map_err(|cause| Error::file("write", &path, cause))?;

        ready.push((staged, target, path));
    }
    for (file, target, path) in ready {
        file.persist(target).map_err(|cause| Error::file("write", &path, cause.error))?;
    }
    Ok(|| {
        streams.into_iter().try_for_each(|(stream, path, contents)| {
            match stream.write(&path, contents.as_ref()) {
                // A reader that has seen enough, such as `head`, is no error.
                Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
                    Err(Error::file("write", &path, cause))
                }
                _ => Ok(()),
            }
        })
    })
}

/// A complete copy beside `target`. It is closed, so that many need not all be open at once.
fn stage(target: &Path, contents: &[u8]) -> io::Result<TempPath> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref());
    std::fs::create_dir_all(folder)?;
    // A plain new file has the usual permissions, where a temporary one would be private.
    let mut file =
        tempfile::Builder::new().prefix(".gravlab").make_in(folder, |path| File::create_new(path))?;
    if target.exists() {
        // Renaming would pass over a file's being read-only.
        file.as_file()
            .set_permissions(File::options().write(true).open(target)?.metadata()?.permissions())?;
    }
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    Ok(file.into_temp_path())
}

/// What must be written to, and not replaced.
enum Stream {
    /// By the program's own handle, which is the only one that knows where in a file it has got to.
    Output,
    Error,
    Other,
}

impl Stream {
    fn at(path: &Path) -> Option<Self> {
        let is = |own: io::Result<Handle>| {
            own.is_ok_and(|own| Handle::from_path(path).is_ok_and(|file| file == own))
        };
        if path == STANDARD_OUTPUT {
            Some(Self::Output)
        } else if !path.is_file() {
            path.exists().then_some(Self::Other)
        } else if is(Handle::stdout()) {
            Some(Self::Output)
        } else if is(Handle::stderr()) {
            Some(Self::Error)
        } else {
            (path.starts_with("/dev/fd") || path.starts_with("/proc")).then_some(Self::Other)
        }
    }

    fn write(self, path: &Path, contents: &[u8]) -> io::Result<()> {
        match self {
            Self::Output => io::stdout().write_all(contents),
            Self::Error => io::stderr().write_all(contents),
            Self::Other => File::options().append(true).open(path)?.write_all(contents),
        }
    }
}
