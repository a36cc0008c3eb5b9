//! `gravlab export`.

use std::path::{Path, PathBuf};

use clap::Args;
use gravlab_course::{Axes, Course, Result, check_writable, file_name, write_files};
use gravlab_report::{export_files, pages};
use gravlab_study::JSON_VERSION;
use serde_json::json;

use super::console::warn;
use super::exit::Exit;
use super::options::{Courses, Session};
use super::score::TRACE;

#[derive(Args)]
pub(super) struct Options {
    /// A built-in course or a course file
    #[arg(required_unless_present_any = ["all", "need"], conflicts_with_all = ["all", "need"])]
    course: Option<String>,
    /// Every built-in course, each in a folder of its own
    #[arg(long)]
    all: bool,
    /// Likewise, but only those with this tag; repeat for more
    #[arg(long, value_name = "TAG")]
    need: Vec<String>,
    /// The folder to write in [default: the course's name and -export, or gravlab-exports]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The axes of the tables. The model is always in glTF's
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    axes: Axes,
}

pub(super) fn run(session: &Session, options: Options) -> Result<Exit> {
    let is_one = options.course.is_some();
    let courses =
        session.courses(&Courses { course: options.course.into_iter().collect(), need: options.need })?;
    let usual =
        if is_one { format!("{}-export", file_name(courses[0].name())) } else { "gravlab-exports".into() };
    let out = options.out.unwrap_or(usual.into());
    let folder = |course: &Course| if is_one { out.clone() } else { out.join(file_name(course.name())) };
    let mut files = Vec::new();
    for course in &courses {
        files.extend(contents(course, options.axes, &folder(course))?);
    }
    write_files(
        &files.iter().map(|(path, contents)| (path.as_path(), contents.as_slice())).collect::<Vec<_>>(),
    )?;

    let paths: Vec<_> = files.iter().map(|(path, _)| path.display().to_string()).collect();
    let folders: Vec<_> = courses.iter().map(|course| folder(course).display().to_string()).collect();
    let document = json!({ "version": JSON_VERSION, "files": paths, "folders": folders });
    let page = || pages::export::page(if is_one { &paths } else { &folders });
    session.print(&document, || pages::export::table(&paths), page)?;
    Ok(Exit::Done)
}

fn contents(course: &Course, axes: Axes, folder: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    course.check_drawable(|_| true)?;
    check_writable(folder)?;
    let files = export_files(course, axes, folder)?.into_iter();
    let files: Vec<_> = files.map(|(name, contents)| (folder.join(name), contents)).collect();
    let motion = folder.join("motion.csv");
    if motion.exists() && files.iter().all(|(path, _)| *path != motion) {
        warn(&format!(
            "{} is from another course, since nothing moves in this one: delete it",
            motion.display()
        ));
    }
    let differs = |(path, new): &(PathBuf, Vec<u8>)| std::fs::read(path).is_ok_and(|old| old != *new);
    let trace = folder.join(TRACE);
    if trace.exists() && files.iter().any(differs) {
        warn(&format!("{} is of an export that this one changes: record it again", trace.display()));
    }
    Ok(files)
}
