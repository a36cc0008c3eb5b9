//! What the page's script reads. `web/types.d.ts` describes it.

use std::collections::HashSet;

use gravlab_course::{Course, Metric, Settings};
use gravlab_sim::Contestant;
use gravlab_study::{Cell, Target, Unshown, reproduce};
use serde_json::{Value, json};

use super::blobs::{Blob, Blobs};
use super::contents::Report;
use super::level::level;
use super::sketch::Sketch;
use crate::matrix::Matrix;
use crate::notes::{badges, blamed};
use crate::pages::port::start;
use crate::standing::{Standing, graded};
use crate::table::Text;

/// What the address calls each course: its name, with a number if an earlier one has that too.
pub(super) fn course_ids(courses: &[Course]) -> Vec<String> {
    let mut taken = HashSet::new();
    let id = |course: &Course| {
        let numbered = (2..).map(|number| format!("{} {number}", course.name()));
        std::iter::once(course.name().to_owned()).chain(numbered).find(|id| taken.insert(id.clone()))
    };
    courses.iter().filter_map(id).collect()
}

/// The contestant on whose card one is described: its technique, if that is here.
pub(super) fn card_of<'a>(contestant: &'a Contestant, all: &'a [Contestant]) -> &'a Contestant {
    all.iter().find(|other| other.name() == contestant.technique()).unwrap_or(contestant)
}

pub(super) fn data(report: &Report, blobs: &mut Blobs) -> Value {
    let (comparison, scorecard) = (report.matrix.comparison, report.scorecard.as_ref());
    let sketches = report.sketches.chunks(comparison.contestants.len() * comparison.engines().len());
    let mut courses = Vec::new();
    for (index, (id, sketches)) in course_ids(&comparison.courses).into_iter().zip(sketches).enumerate() {
        let names = [id.as_str(), &report.arguments[index]];
        courses.push(course(report.matrix, index, names, sketches, report.settings, blobs));
    }
    let mut unshown = Vec::new();
    let asked = scorecard.iter().flat_map(|each| &each.unshown);
    for (Unshown { scored, argument, comparison }, (results, sketches)) in asked.zip(&report.unshown) {
        let own = &comparison.courses[0];
        let (matrix, id) = (Matrix { comparison, results }, format!("{}, given {}", own.name(), own.given()));
        unshown.push(json!({
            "scored": scored,
            "contestants": comparison.contestants.iter().map(Contestant::name).collect::<Vec<_>>(),
            "course": course(matrix, 0, [&id, argument], sketches, report.settings, blobs),
        }));
    }
    let contestants = comparison.contestants.iter().map(|each| {
        json!({ "name": each.name(), "argument": quoted(each.name()), "badges": badges(each, comparison.engines()), "is_recorded": each.recordings().is_some(),
            "colour": hex(each.name()), "starts": starts(each), "mover": each.mover(), "card": card_of(each, &comparison.contestants).name() })
    });
    json!({
        "engines": comparison.engines(),
        "contestants": contestants.collect::<Vec<_>>(),
        "courses": courses,
        "unshown": unshown,
        "viewer": report.viewer,
        "metrics": metrics(),
        "scorecard": scorecard,
        "flags": scorecard.map(|scorecard| reproduce(&[], &scorecard.settings)).unwrap_or_default(),
    })
}

/// One of a matrix's courses, with everyone's runs of it. `argument` names it on a command line.
fn course(
    matrix: Matrix,
    index: usize,
    [id, argument]: [&str; 2],
    sketches: &[Sketch],
    settings: &Settings,
    blobs: &mut Blobs,
) -> Value {
    let (course, mut sketches) = (&matrix.comparison.courses[index], sketches.iter());
    let standings = (0..matrix.comparison.contestants.len()).map(|contestant| {
        let cells = matrix.cells(index, contestant);
        let (standing, Text(text, tone)) = (Standing::of(cells), Standing::of(cells).text());
        let runs = sketches.by_ref().map(|Sketch(run)| run.clone().map(|run| blobs.add(run)));
        json!({
            "text": text, "tone": tone, "meaning": standing.word().1, "grade": standing.grade(),
            "is_split": standing.is_split(), "cells": cells.iter().zip(runs).map(cell).collect::<Vec<_>>(),
        })
    });
    let standings: Vec<_> = standings.collect();
    let noticed = settings.clone().and(course.settings()).noticed_by(course);
    // A link cannot carry a user's files.
    let changes = noticed.iter().map(|(key, value)| format!("{key}={value}"));
    let level = Blob::of(&level(course, blobs));
    json!({
        "id": id, "name": course.name(), "about": course.about(), "tags": course.tags(), "given": course.given(),
        "argument": quoted(argument), "ticks": course.ticks(), "tick_rate": course.tick_rate(),
        "flags": reproduce(&[], &noticed), "changes": Course::is_built_in(argument).then(|| changes.collect::<Vec<_>>()),
        "level": blobs.add(level), "standings": standings,
    })
}

pub(super) fn quoted(word: &str) -> String {
    reproduce(&[word], &Settings::new())
}

/// A contestant's colour, as CSS has it.
pub(super) fn hex(contestant: &str) -> String {
    let [red, green, blue] = gravlab_contestants::colour(contestant);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Where a reader would begin with it, in each engine that it is offered for.
fn starts(contestant: &Contestant) -> Value {
    let offered = Target::ALL.into_iter().filter(|target| target.offers(contestant));
    json!(offered.map(|target| (target, start(target, contestant))).collect::<Vec<_>>())
}

fn cell((cell, run): (&Cell, Option<usize>)) -> Value {
    let grade = cell.verdict.grade;
    json!({
        "grade": grade, "severity": cell.severity(),
        "graded": grade.map_or("n/a".into(), |grade| graded(grade, cell.verdict.severity).0),
        "reasons": cell.reasons(), "failed_at": cell.verdict.failed_at(), "marginal": cell.marginal,
        "blame": blamed(cell), "run": run,
    })
}

/// Everything that can be plotted.
fn metrics() -> Value {
    let own = [
        ("clearance", "m", "The gap from the capsule to the nearest planet. Below zero, it has sunk in."),
        ("lean", "degrees", "The angle between the body's up and the intended up, in the air too."),
    ];
    let judged = Metric::ALL.iter().map(|metric| (metric.key(), metric.unit(), metric.about()));
    judged.chain(own).map(|(key, unit, about)| (key, json!({ "unit": unit, "about": about }))).collect()
}
