//! A course as files that another engine can load. `docs/export.md` describes them.

mod description;
mod model;
mod tables;

use std::path::Path;

use gravlab_course::{Axes, Course, Exported, Result};

/// Each file's name and contents, for `folder`. The tables are in `axes`; glTF has axes of its own.
pub fn export_files(course: &Course, axes: Axes, folder: &Path) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let description = description::description(course, axes, folder);
    let mut files = vec![
        (Exported::LEVEL, model::glb(course, axes)?),
        ("inputs.csv", tables::inputs(course, axes).to_csv().into()),
        (Exported::FILE, format!("{description:#}\n").into()),
    ];
    if course.bodies().iter().any(tables::follows_a_path) {
        files.push(("motion.csv", tables::motion(course, axes)?.to_csv().into()));
    }
    files.push((description::SCHEMA, include_bytes!("../../course.schema.json").into()));
    Ok(files)
}
