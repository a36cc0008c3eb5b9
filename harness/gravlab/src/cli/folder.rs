//! A folder in which gravlab chooses the files' names. There it replaces only what it wrote and nobody changed.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::hash::Hasher;
use std::path::{Path, PathBuf};

use gravlab_course::{Error, Result, STANDARD_OUTPUT, check_output, check_writable, printable};
use gravlab_study::JSON_VERSION;
use serde::{Deserialize, Serialize};

use super::console::{say, to_json};
use super::files::{Named, contents, free_name, names_in};
use super::interrupt::write_each;
use super::unrecorded;

/// The file in which a folder keeps its [`Record`].
const RECORD: &str = ".written-by-gravlab.json";

/// What gravlab has written in a folder.
#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    files: BTreeMap<String, Written>,
}

#[derive(Serialize, Deserialize)]
struct Written {
    /// What it was written for. `None` if it only looks like gravlab's, and so may hold a change unseen.
    job: Option<String>,
    digest: String,
}

pub(super) struct Folder {
    path: PathBuf,
    /// What is being written. An earlier run of the same job has its leftovers removed.
    job: String,
    record: Record,
    written: HashSet<String>,
}

impl Folder {
    /// Makes the folder if need be, and refuses one that cannot be written in.
    pub(super) fn open(path: &Path, job: impl Into<String>) -> Result<Self> {
        let mend = "give --out the name of a folder, which need not exist yet";
        if path == STANDARD_OUTPUT {
            return Err(Error::new("several files cannot go to standard output").help(mend));
        }
        if let Some(file) = path.ancestors().find(|each| each.exists() && !each.is_dir()) {
            return Err(Error::file("write in", file, "it is a file, and not a folder").help(mend));
        }
        check_writable(path)?;
        Ok(Self { path: path.into(), job: job.into(), record: Record::of(path)?, written: HashSet::new() })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether there is a file of this name that some other job, or somebody else, wrote.
    pub(super) fn is_taken(&self, name: &str) -> bool {
        let job = self.record.files.get(name).and_then(|written| written.job.as_ref());
        self.path.join(name).exists() && job != Some(&self.job)
    }

    /// Refuses before the work is done, if writing any of these names would lose something.
    pub(super) fn check(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        /// Enough for a report or an export.
        const MAX_LISTED: usize = 6;
        let mut in_the_way = Vec::new();
        for name in names {
            let (name, path) = (name.as_ref(), self.path.join(name.as_ref()));
            check_output(&path)?;
            if path.symlink_metadata().is_ok() && !self.is_untouched(name) {
                in_the_way.push(name.to_owned());
            }
        }
        let [name, others @ ..] = &in_the_way[..] else { return Ok(()) };
        let cause = if self.record.files.contains_key(name) {
            "it has been changed since gravlab wrote it, and the change would be lost"
        } else {
            "a file of that name is there, which is not as gravlab wrote it and would be lost"
        };
        let error = Error::file("write", &self.path.join(name), cause)
            .help("give --out another folder, or move or delete that file");
        let listed = others.iter().take(MAX_LISTED);
        Err(listed.fold(error, |error, other| error.help(format!("{other} is in the way too"))))
    }

    fn is_untouched(&self, name: &str) -> bool {
        let is_as = |written: &Written| {
            contents(&self.path.join(name)).is_some_and(|now| digest(&now) == written.digest)
        };
        self.record.files.get(name).is_some_and(is_as)
    }

    /// Writes all of these files or none.
    pub(super) fn write(self, files: impl Iterator<Item = Result<Named>>) -> Result<()> {
        Self::write_all(vec![(self, files)])
    }

    /// As [`write`](Self::write), in several folders.
    pub(super) fn write_all(mut folders: Vec<(Self, impl Iterator<Item = Result<Named>>)>) -> Result<()> {
        // Another command may have written there meanwhile.
        for (folder, _) in &mut folders {
            folder.record = Record::of(&folder.path)?;
        }
        let each = folders.iter_mut().flat_map(|(folder, files)| {
            // The record comes last, when it is complete.
            files.map(Some).chain([None]).flat_map(|file| match file.map(|file| folder.admit(file?)) {
                Some(Ok(files)) => files.into_iter().map(Ok).collect(),
                Some(Err(error)) => vec![Err(error)],
                None => vec![Ok((folder.path.join(RECORD), to_json(&folder.record).into()))],
            })
        });
        write_each(each)?;
        folders.iter().try_for_each(|(folder, _)| folder.remove_leftovers())
    }

    /// What to write for a file: itself, and a copy of what it replaces if that is not known to be untouched.
    fn admit(&mut self, (name, new): Named) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        self.check([&name])?;
        let (path, written) =
            (self.path.join(&name), Written { job: Some(self.job.clone()), digest: digest(&new) });
        let doubtful = self.record.files.insert(name.clone(), written).filter(|before| before.job.is_none());
        let copy = doubtful.and_then(|_| contents(&path)).filter(|old| *old != new).map(|old| {
            let copy =
                self.path.join(free_name(&format!("{name}.bak"), |name| self.path.join(name).exists()));
            let kept = format!("The earlier {name} is kept as {}, in case you had edited it", copy.display());
            say(&printable(&kept));
            (copy, old)
        });
        self.written.insert(name);
        Ok(copy.into_iter().chain([(path, new)]).collect())
    }

    /// Removes what an earlier run of this job wrote and this one did not, unless it was changed or read.
    fn remove_leftovers(&self) -> Result<()> {
        let is_left = |(name, written): &(&String, &Written)| {
            written.job.as_ref() == Some(&self.job) && !self.written.contains(*name)
        };
        let left = self.record.files.iter().filter(is_left).filter(|(name, _)| self.check([name]).is_ok());
        let left: Vec<_> = left.map(|(name, _)| self.path.join(name)).collect();
        left.iter()
            .try_for_each(|path| fs::remove_file(path).map_err(|cause| Error::file("remove", path, cause)))?;
        if let [first, rest @ ..] = &left[..] {
            let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            say(&printable(&format!("Removed {}{more}, which an earlier run left", first.display())));
        }
        Ok(())
    }
}

impl Record {
    fn of(folder: &Path) -> Result<Self> {
        let path = folder.join(RECORD);
        let Some(text) = contents(&path) else {
            let guess = |(name, bytes): Named| (name, Written { job: None, digest: digest(&bytes) });
            let files = unrecorded::own_files(folder).into_iter().map(guess).collect();
            return Ok(Self { version: JSON_VERSION, files });
        };
        let mut record: Self = serde_json::from_slice(&text).map_err(|cause| {
            Error::file("read", &path, cause).help("delete it, or give --out another folder")
        })?;
        let present: HashSet<_> = names_in(folder).collect();
        record.files.retain(|name, _| present.contains(name));
        Ok(record)
    }
}

/// It leaves out carriage returns, which git adds on Windows.
fn digest(bytes: &[u8]) -> String {
    let mut hasher = fnv::FnvHasher::default();
    bytes.split(|&byte| byte == b'\r').for_each(|part| hasher.write(part));
    format!("{:016x}", hasher.finish())
}
