//! What an export remembers of the course that it was made from.

use std::path::{Path, PathBuf};

use gravlab_core::glam::DQuat;
use serde::Deserialize;

use crate::caps::TRACE_MEGABYTES;
use crate::error::{Error, Result};
use crate::source::Source;
use crate::trace::Axes;

/// The part of an export's description that `gravlab` reads back.
#[derive(Deserialize)]
pub struct Exported {
    version: u32,
    /// The course's name.
    pub name: String,
    /// The axes of its tables.
    pub axes: Option<Axes>,
    pub(crate) given: Option<String>,
    /// The course's text, with the settings written in. An export from the first release has none.
    pub source: Option<String>,
}

impl Exported {
    /// The name of the description in an export's folder.
    pub const FILE: &str = "course.json";
    /// That of its level.
    pub const LEVEL: &str = "level.glb";

    /// The turn between a body's own frame and its node's in the level, either way.
    ///
    /// Unity's importers mirror X where the tables mirror Z, which is a half turn of the world and of each
    /// node's own frame. The user undoes the first, and this the second.
    pub fn node_turn(axes: Axes) -> DQuat {
        if axes == Axes::Unity { DQuat::from_xyzw(0.0, 1.0, 0.0, 0.0) } else { DQuat::IDENTITY }
    }

    /// The description in a folder, if that is an export.
    pub fn file_in(folder: &Path) -> Option<PathBuf> {
        Some(folder.join(Self::FILE)).filter(|file| file.is_file())
    }

    /// Reads the description.
    pub fn read(file: &Path) -> Result<Self> {
        let again = "run `gravlab export` again";
        let exported: Self =
            serde_json::from_str(Source::read(file, TRACE_MEGABYTES)?.text()).map_err(|cause| {
                Error::file("read", file, format!("it is not an export's: {cause}")).help(again)
            })?;
        if exported.version != 1 {
            let cause = format!("it is of version {}, and this gravlab reads 1", exported.version);
            return Err(Error::file("read", file, cause).help(again));
        }
        Ok(exported)
    }
}
