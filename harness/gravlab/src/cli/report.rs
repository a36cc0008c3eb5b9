//! What `compare` and `recommend` share to write a report.

use std::path::{Path, PathBuf};

use gravlab_course::{Result, check_output, check_writable, printable, write_files};
use gravlab_judge::{Timeline, Verdict};
use gravlab_report::{Report, Sketch};
use gravlab_study::{Cell, Job};

use super::console::{say, to_json};

/// Runs a job, with a sketch only if it is for a report.
pub(super) fn judged(job: Job, is_for_a_report: bool) -> (Cell, Sketch) {
    if is_for_a_report { sketched(job) } else { (job.cell(job.verdict()), Sketch::default()) }
}

/// Runs a job, and keeps what a report draws of it.
pub(super) fn sketched(job: Job) -> (Cell, Sketch) {
    let (verdict, sketch) = job.record().map_or_else(
        |unsupported| (unsupported, Sketch::default()),
        |trace| {
            let timeline = Timeline::new(job.course, &trace);
            let verdict = Verdict::of_timeline(&timeline, &trace);
            let sketch = Sketch::of(&timeline, &verdict);
            (verdict, sketch)
        },
    );
    (job.cell(verdict), sketch)
}

/// Refuses a folder that [`write()`] would, before the runs are made. `more` names its other files.
pub(super) fn check(folder: &Path, more: &[&str]) -> Result<()> {
    check_writable(folder)?;
    ["index.html", "results.json"].iter().chain(more).try_for_each(|name| check_output(&folder.join(name)))
}

/// Writes the page, its results and any `more` files: all of them or none.
pub(super) fn write(folder: &Path, report: &Report, mut more: Vec<(PathBuf, String)>) -> Result<()> {
    let page = folder.join("index.html");
    more.extend([
        (page.clone(), report.to_html()?),
        (folder.join("results.json"), to_json(report.matrix.results)),
    ]);
    write_files(&more.iter().map(|(path, text)| (path.as_path(), text.as_bytes())).collect::<Vec<_>>())?;
    say(&format!("The report is {}", printable(&page.display().to_string())));
    Ok(())
}
