//! The sections that follow the results.

use gravlab_study::TestedClaim;
use serde_json::{Value, json};

use crate::matrix::Matrix;
use crate::pages::claims;
use crate::standing::Standing;
use crate::table::Table;

pub(super) fn claim(claim: &TestedClaim, engines: usize) -> Value {
    let evidence = claims::merged_evidence(claim, engines).into_iter();
    let evidence: Vec<_> = evidence.map(|(evidence, text)| (claims::bearing(evidence), text)).collect();
    json!({ "claim": claim.claim, "verdict": claim.verdict, "evidence": evidence })
}

/// Each published form against its repaired one.
pub(super) fn repairs(matrix: Matrix, presets: Matrix) -> Table {
    let mut table = Table::new([
        "technique",
        "repaired passes",
        "published passes",
        "only the repaired form passes",
        "only the published form passes",
    ]);
    let courses = &matrix.comparison.courses;
    for (published, preset) in presets.comparison.contestants.iter().enumerate() {
        let Some(repaired) =
            matrix.comparison.contestants.iter().position(|each| each.name() == preset.technique())
        else {
            continue;
        };
        let passes = |course: usize| {
            [(matrix, repaired), (presets, published)]
                .map(|(matrix, index)| Standing::of(matrix.cells(course, index)) == Standing::Pass)
        };
        let count =
            |side: usize| (0..courses.len()).filter(|&course| passes(course)[side]).count().to_string();
        let only = |wanted: [bool; 2]| {
            (0..courses.len())
                .filter(|&course| passes(course) == wanted)
                .map(|course| courses[course].name())
                .collect::<Vec<_>>()
                .join(", ")
        };
        table.push([preset.technique().into(), count(0), count(1), only([true, false]), only([false, true])]);
    }
    table
}
