//! On a desktop.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use gravlab_course::{Error, Result, write_files};

pub(crate) fn arguments() -> impl Iterator<Item = OsString> {
    std::env::args_os()
}

pub(crate) fn plugin(_: &mut App) {}

pub(crate) fn refuse(error: &Error) {
    _ = writeln!(anstream::stderr(), "{}", error.styled());
}

pub(crate) fn dropped_files(mut drops: MessageReader<FileDragAndDrop>) -> Vec<PathBuf> {
    let path = |drop: &FileDragAndDrop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    };
    drops.read().filter_map(path).collect()
}

pub(crate) fn save(path: &Path, text: &str) -> Result<()> {
    write_files(&[(path, text.as_bytes())])
}
