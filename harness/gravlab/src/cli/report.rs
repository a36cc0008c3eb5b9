//! What `compare` and `recommend` share to write a report.

use std::path::Path;

use gravlab_course::{Result, printable};
use gravlab_judge::{Timeline, Verdict};
use gravlab_report::{Report, Sketch};
use gravlab_study::{Cell, Job};

use super::console::{say, to_json};
use super::files::{PAGE, RESULTS};
use super::folder::Folder;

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

/// Refuses a folder that [`write()`] would, before the runs are made. `more` names the job's other files.
pub(super) fn folder(path: &Path, job: &str, more: &[String]) -> Result<Folder> {
    let folder = Folder::open(path, job)?;
    folder.check([PAGE, RESULTS].into_iter().chain(more.iter().map(String::as_str))).map(|()| folder)
}

/// Writes the page, its results and any `more` files: all of them or none.
pub(super) fn write(folder: Folder, report: &Report, mut more: Vec<(String, String)>) -> Result<()> {
    let page = folder.path().join(PAGE);
    more.extend([(PAGE.into(), report.to_html()?), (RESULTS.into(), to_json(report.matrix.results))]);
    folder.write(more.into_iter().map(|(name, text)| Ok((name, text.into()))))?;
    say(&format!("The report is {}", printable(&page.display().to_string())));
    Ok(())
}
