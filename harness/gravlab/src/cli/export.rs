//! `gravlab export`.

use std::path::{Path, PathBuf};

use clap::Args;
use gravlab_course::{Axes, Course, Exported, Result, file_name};
use gravlab_report::{export_files, pages};
use gravlab_study::JSON_VERSION;
use serde_json::json;

use super::console::warn;
use super::exit::Exit;
use super::files::{contents, free_name};
use super::folder::Folder;
use super::options::{Courses, Session};
use super::outside::TRACE;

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
    let out = options
        .out
        .unwrap_or_else(|| if is_one { own_folder(&courses[0]) } else { "gravlab-exports".into() });
    let folder = |course: &Course| if is_one { out.clone() } else { out.join(file_name(course.name())) };
    let (mut exports, mut paths) = (Vec::new(), Vec::new());
    for course in &courses {
        course.check_drawable(|_| true)?;
        let folder = Folder::open(&folder(course), "export")?;
        let files = export_files(course, options.axes, folder.path())?;
        folder.check(files.iter().map(|(name, _)| name))?;
        paths.extend(files.iter().map(|(name, _)| folder.path().join(name).display().to_string()));
        warn_of_an_outdated_trace(folder.path(), &files);
        exports.push((folder, files.into_iter().map(|(name, contents)| Ok((name.into(), contents)))));
    }
    Folder::write_all(exports)?;
    for motion in courses.iter().map(|course| folder(course).join("motion.csv")) {
        if motion.exists() && !paths.contains(&motion.display().to_string()) {
            warn(&format!("{} is no part of this export, since nothing moves in it", motion.display()));
        }
    }

    let folders: Vec<_> = courses.iter().map(|course| folder(course).display().to_string()).collect();
    let document = json!({ "version": JSON_VERSION, "files": paths, "folders": folders });
    let page = || pages::export::page(if is_one { &paths } else { &folders });
    session.print(&document, || pages::export::table(&paths), page)
}

/// Two names can come to the same file name, and the second then gets a number.
fn own_folder(course: &Course) -> PathBuf {
    let path = |stem: &str| PathBuf::from(format!("{stem}-export"));
    let is_of_another = |stem: &str| {
        let description = contents(&path(stem).join(Exported::FILE));
        let exported = description.and_then(|text| serde_json::from_slice::<Exported>(&text).ok());
        exported.is_some_and(|exported| exported.name != course.name())
    };
    path(&free_name(&file_name(course.name()), is_of_another))
}

fn warn_of_an_outdated_trace(folder: &Path, files: &[(&str, Vec<u8>)]) {
    let differs = |(name, new): &(&str, Vec<u8>)| contents(&folder.join(name)).is_some_and(|old| old != *new);
    let trace = folder.join(TRACE);
    if trace.exists() && files.iter().any(differs) {
        warn(&format!("{} is of an export that this one changes: record it again", trace.display()));
    }
}
