//! One mishap, with its grade, its cause and its remedy.

use std::path::Path;

use gravlab_core::glam::DVec3;
use gravlab_course::{Course, Trace, file_name};
use gravlab_judge::Grade;
use gravlab_sim::{Contestant, Engine};
use serde::Serialize;

use super::cause::Cause;
use super::clinic::Clinic;
use super::remedy::RemedyKind;
use super::roam::{Find, Mishap, Roam};
use super::shelf::{Shelf, Shelved};
use super::trial::Trial;
use crate::reproduce::command_line;

/// One mishap of one walker.
#[derive(Serialize)]
pub struct Found {
    /// Finds that are close together share a number.
    pub place: usize,
    /// The contestant's name.
    pub controller: String,
    /// What it ran on.
    pub engine: Engine,
    /// What happened.
    pub kind: Mishap,
    /// When, s.
    pub time: f64,
    /// Where, to the centimetre, with its planet as at the start.
    pub position: [f64; 3],
    /// It, in words.
    pub reason: String,
    /// The path of the course that replays the walk up to it.
    pub course: String,
    /// The command that does so.
    pub replay: String,
    /// The judge's, for that course and for the trial.
    pub grade: Grade,
    /// How many times its limit it is in the trial, if it is rough.
    pub severity: Option<f64>,
    /// Of its fall, its standstill or its shake.
    pub size: Option<f64>,
    /// Of `size`.
    pub unit: Option<&'static str>,
    /// The likely one.
    pub cause: Cause,
    /// That, in words.
    pub why: String,
    /// What to change in the level. No run has tried it.
    pub mend: Option<&'static str>,
    /// The command that replays only the seconds round it.
    pub trial: Option<String>,
    /// What kind of change cured it there, if any did.
    pub remedy_kind: Option<RemedyKind>,
    /// That change, in words.
    pub remedy: Option<String>,
    /// The command that runs the trial with it.
    pub cured: Option<String>,
    /// The intended up there, at the start.
    #[serde(skip)]
    pub up: DVec3,
    /// The trial as it went wrong, and then as it was cured. Empty once the page has enough.
    #[serde(skip)]
    pub shown: Vec<Shown>,
    /// When it begins in that trial, s.
    #[serde(skip)]
    pub shown_at: f64,
    /// It, in the words that the judge has for that trial.
    #[serde(skip)]
    pub shown_reason: String,
    /// The course files that its commands name.
    #[serde(skip)]
    pub(super) files: Vec<Shelved>,
}

/// A run to watch.
pub struct Shown {
    /// Who ran, and with what changed.
    pub label: String,
    /// What was run.
    pub course: Course,
    /// How it went.
    pub trace: Trace,
}

impl Found {
    /// Cuts out a find's trial, and tries remedies on that. It has no place yet.
    pub(super) fn new(walk: &Roam, find: &Find, clinic: &Clinic, shelf: &Shelf) -> Self {
        let (&Roam { contestant, engine, .. }, whole) = (walk, &walk.course);
        let trial = Trial::of(walk, find);
        let (remedy, cured_trace) = clinic.cure(&trial).unzip();
        let Trial { before, cause, at, site, .. } = trial;

        let what = file_name(&format!("{}-{}", find.mishap.words(), whole.name()));
        let stem = format!("{}-{}-{what}-{engine}", shelf.stem, file_name(contestant.name()));
        let mut files = Vec::<Shelved>::new();
        // Keeps a course under a name with this ending, and returns the command that runs it.
        let mut save = |contestant: &Contestant, course: &Course, ending: &str| {
            let name = format!("{stem}{ending}.toml");
            if files.iter().all(|known| known.name != name) {
                files.push(shelf.put(name.clone(), &course.to_standalone_in(&shelf.folder).to_toml()));
            }
            command(contestant, course, &shelf.folder.join(name), engine)
        };
        let replay = save(contestant, whole, "");
        let trial = Some(save(contestant, &before.course, "-trial"));
        let cured = remedy.as_ref().map(|remedy| {
            let ending = if remedy.course.spec() == before.course.spec() { "-trial" } else { "-cured" };
            save(&remedy.contestant, &remedy.course, ending)
        });

        let planet = &whole.bodies()[at.planet];
        // The trial is what the page shows and runs.
        let again = before.shows(find.mishap);
        let mut found = Self {
            place: 0,
            controller: contestant.name().into(),
            engine,
            kind: find.mishap,
            time: at.row.time,
            position: planet
                .place_at(0.0)
                .to_world(site)
                .to_array()
                .map(|along| (along * 100.0).round() / 100.0),
            reason: find.reason.clone(),
            course: shelf.folder.join(format!("{stem}.toml")).display().to_string(),
            replay,
            grade: find.grade(),
            severity: again.and_then(|again| again.severity).map(round),
            size: before.measured(find.mishap).map(|(value, _)| round(value)),
            unit: find.mishap.metric().map(|metric| metric.unit()),
            why: cause.words(),
            mend: cause.mend(),
            cause,
            trial,
            remedy_kind: remedy.as_ref().map(|remedy| remedy.kind),
            remedy: remedy.as_ref().map(|remedy| remedy.words.clone()),
            cured,
            up: (planet.place_at(0.0) * planet.place_at(at.row.time).inverse()).rotation * at.up,
            shown_at: before.run.moments[again.map_or(0, |again| again.at)].row.time,
            shown_reason: again.unwrap_or(find).reason.clone(),
            shown: vec![Shown {
                label: contestant.name().into(),
                course: before.course,
                trace: before.trace,
            }],
            files,
        };
        if let Some((remedy, trace)) = remedy.zip(cured_trace) {
            found.shown.push(Shown { label: remedy.words, course: remedy.course, trace });
        }
        found
    }
}

fn round(value: f64) -> f64 {
    (value * 1e4).ceil() / 1e4
}

/// The command that runs a course from its `file`.
fn command(contestant: &Contestant, course: &Course, file: &Path, engine: Engine) -> String {
    let file = file.display().to_string();
    let file = if file.starts_with('-') { format!("./{file}") } else { file };
    // A course file cannot hold what changes contestants or what they are given.
    let changes = course.settings().for_contestants();
    let changes = changes.map(|each| ["--set".into(), format!("{}={}", each.key, each.value)]);
    let given = course.settings().given().map(|given| ["--given".into(), given.to_string()]);
    let flags: Vec<String> = changes.chain(given).flatten().collect();
    let words = ["gravlab", "run", contestant.name(), &file, "--engine", engine.name()];
    command_line(words.into_iter().chain(flags.iter().map(String::as_str)))
}
