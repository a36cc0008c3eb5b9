//! `gravlab export`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::Finish;
use super::options::{Session, warn};
use crate::output::{Page, Sheet, file_name, write_files};
use crate::results::JSON_VERSION;
use crate::{Axes, Result};

#[derive(Args)]
pub(super) struct Options {
    /// A built-in course or a course file
    course: String,
    /// The folder to write in [default: the course's name, and -export]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The axes of the tables. The model is always in glTF's
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    axes: Axes,
}

pub(super) fn run(session: &Session, options: Options) -> Result<Finish> {
    let course = session.course(&options.course)?;
    if course.parts().pilot_from.is_some() {
        warn(
            "this course has a pilot, whose steering is not in inputs.csv: steer for the checkpoints in course.json, and record the intent columns",
        );
    }
    let folder = options.out.unwrap_or_else(|| format!("{}-export", file_name(course.name())).into());
    let files: Vec<_> = crate::export::files(&course, options.axes)?
        .into_iter()
        .map(|(name, contents)| (folder.join(name), contents))
        .collect();
    write_files(
        &files.iter().map(|(path, contents)| (path.as_path(), contents.as_slice())).collect::<Vec<_>>(),
    )?;

    let motion = folder.join("motion.csv");
    if motion.exists() && files.iter().all(|(path, _)| *path != motion) {
        warn(&format!(
            "{} is from another course, since nothing moves in this one: delete it",
            motion.display()
        ));
    }

    let paths: Vec<_> = files.iter().map(|(path, _)| path.display().to_string()).collect();
    let mut sheet = Sheet::new(["written"]);
    paths.iter().for_each(|path| sheet.push([path]));
    let mut page = Page::default();
    page.list(sheet.clone());
    session.print(&json!({ "version": JSON_VERSION, "files": paths }), || sheet, || page)?;
    Ok(Finish::Done)
}
