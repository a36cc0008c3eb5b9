//! A card for each contestant.

use std::cmp::Reverse;

use gravlab_contestants::Registry;
use gravlab_core::Needs;
use gravlab_course::figure;
use gravlab_judge::Grade;
use gravlab_sim::Contestant;
use gravlab_study::Culprit;
use gravlab_study::bench::Cost;
use serde_json::{Value, json};

use super::data::{card_of, course_ids};
use crate::matrix::Matrix;
use crate::notes::{Notes, badges, cause};
use crate::program::Program;
use crate::standing::Standing;

/// The failures that a card links to.
const EXAMPLES: usize = 4;

/// Best first. `queries` has an entry for each contestant, and `defaults` has each before any setting was changed.
pub(super) fn cards(
    matrix: Matrix,
    defaults: &Registry,
    queries: &[Option<f64>],
    costs: &[Cost],
) -> Vec<Value> {
    let (contestants, courses) = (&matrix.comparison.contestants, &matrix.comparison.courses);
    let (engines, ids) = (matrix.comparison.engines(), course_ids(courses));
    let graded = |contestant: usize, grade: Grade| {
        (0..courses.len())
            .filter(move |&course| Standing::of(matrix.cells(course, contestant)).grade() == Some(grade))
    };
    let count = |contestant, grade| graded(contestant, grade).count();
    let card = |index: usize| {
        let (contestant, notes) = (&contestants[index], Notes::on(&contestants[index]));
        let [clean, rough, broken] =
            [Grade::Clean, Grade::Rough, Grade::Broken].map(|grade| count(index, grade));
        // One from each need, so that they differ.
        let with_grade = |grade| graded(index, grade).map(move |course| (course, grade));
        let mut failures: Vec<_> = with_grade(Grade::Broken).chain(with_grade(Grade::Rough)).collect();
        failures.dedup_by_key(|&mut (course, _)| courses[course].tags().first());
        let example = |&(course, grade): &(usize, Grade)| json!({ "course": ids[course], "name": courses[course].name(), "grade": grade });
        let is_its_pairing = |each: &Contestant| each.is_pairing() && each.technique() == contestant.name();
        let pairings = contestants.iter().enumerate().filter(|(_, each)| is_its_pairing(each));
        let forms = [contestant].into_iter().chain(pairings.clone().map(|(_, each)| each));
        let snippets = forms.flat_map(|form| {
            engines.iter().filter_map(move |&engine| {
                Some((form.name(), engine, Program::plain(form, defaults.get(form.name()).ok()?, engine)?))
            })
        });
        let pairings: Vec<_> =
            pairings.map(|(index, each)| (each.name(), matrix.totals(index).to_string())).collect();
        json!({
            "name": contestant.name(), "technique": contestant.technique(), "about": contestant.about(),
            "badges": badges(contestant, engines), "needs": needs(contestant),
            "source": notes.map(|notes| notes.source), "weakness": cause(contestant.name(), Culprit::Both), "pairings": pairings,
            "grades": format!("{clean} clean, {rough} rough and {broken} broken."),
            "examples": failures.iter().take(EXAMPLES).map(example).collect::<Vec<_>>(),
            "cost": cost(contestant, queries[index], costs), "snippets": snippets.collect::<Vec<_>>(),
        })
    };
    let has_its_own =
        |&index: &usize| card_of(&contestants[index], contestants).name() == contestants[index].name();
    let mut order: Vec<_> = (0..contestants.len()).filter(has_its_own).collect();
    order.sort_by_key(|&index| Reverse((count(index, Grade::Clean), count(index, Grade::Rough))));
    order.into_iter().map(card).collect()
}

fn needs(contestant: &Contestant) -> &'static str {
    match contestant.needs() {
        _ if contestant.recordings().is_some() => "Whatever its recorder took from the exports.",
        Needs::Colliders => "Colliders alone.",
        Needs::Centre => "A centre for each planet.",
        _ => "Each planet marked with its kind of down. Decks and corridors need fields of their own.",
    }
}

fn cost(contestant: &Contestant, queries: Option<f64>, costs: &[Cost]) -> Vec<String> {
    let timed = costs.iter().filter(|cost| cost.controller == contestant.name());
    let counted = [
        contestant.package().map(|package| format!("{} lines of code to port", package.lines)),
        contestant.controller_bytes().map(|bytes| format!("{bytes} bytes for each character")),
        queries.map(|count| format!("{count:.1} queries of the engine in each tick of a lap")),
    ];
    let timed = timed
        .map(|cost| format!("{} µs a tick on {}", figure(cost.ns_per_character_tick / 1000.0), cost.engine));
    let all: Vec<_> = counted.into_iter().flatten().chain(timed).collect();
    if all.is_empty() && contestant.recordings().is_none() {
        vec!["It calls its engine itself, so only timing can tell: add --with cost".into()]
    } else {
        all
    }
}
