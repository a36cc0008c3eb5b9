//! Filling in the page's template.

use std::collections::BTreeSet;

use gravlab_core::solid::Primitive;
use gravlab_course::{Course, Result};
use gravlab_study::TestedClaim;
use minijinja::context;
use serde_json::{Value, json};

use super::blobs::Blobs;
use super::cards::cards;
use super::contents::Report;
use super::data::{data, quoted};
use super::form::form;
use super::{assets, plots};
use crate::matrix::Matrix;
use crate::pages::{bench, claims, limits};
use crate::standing::Standing;
use crate::table::Table;

/// The engines that this release is built with. A test holds them to the lock file.
const ENGINE_VERSIONS: [(&str, &str); 3] = [("rapier3d", "0.35"), ("avian3d", "0.7"), ("bevy", "0.19")];

impl Report<'_> {
    /// Refuses a course that has too many triangles to draw. The page makes a sphere's itself.
    pub fn check_drawable(course: &Course) -> Result<()> {
        course.check_drawable(|body| !matches!(body.solid().primitive(), Some(Primitive::Sphere { .. })))
    }

    /// The whole page.
    pub fn to_html(&self) -> Result<String> {
        self.matrix.comparison.courses.iter().try_for_each(Self::check_drawable)?;
        let (matrix, comparison, mut blobs) = (self.matrix, self.matrix.comparison, Blobs::default());
        let (contestants, engines) = (&comparison.contestants, comparison.engines());
        let data = data(self, &mut blobs);
        let page = context! {
            contestants => contestants.iter().map(|each| each.name()).collect::<Vec<_>>(),
            courses => comparison.courses.len(),
            files => self.arguments.iter().filter(|each| !Course::is_built_in(each)).map(|each| quoted(each)).collect::<Vec<_>>(),
            tags => comparison.courses.iter().flat_map(Course::tags).collect::<BTreeSet<_>>(),
            given => comparison.courses.first().map(Course::given),
            engines,
            site => self.viewer.map(assets::site_of),
            advice => self.advice,
            form => self.scorecard.as_ref().map(|scorecard| form(scorecard, engines)),
            words => matrix.words(),
            choices => [matrix.ways_of_finding_down(), matrix.ways_of_moving()],
            cards => cards(matrix, self.defaults, &self.queries, self.costs.as_deref().unwrap_or_default()),
            disagreements => matrix.disagreements(),
            published => repairs(matrix, self.published),
            limits => self.limits.as_ref().map(|found| (limits::summary(found), limits::LEGEND, limits::reasons(found))),
            claims => self.claims.iter().flatten().map(|each| claim(each, engines.len())).collect::<Vec<_>>(),
            costs => self.costs.as_ref().map(|costs| (plots::scatter(costs, matrix), bench::table(costs))),
            version => env!("CARGO_PKG_VERSION"),
            versions => ENGINE_VERSIONS,
            settings => self.settings.iter().collect::<Vec<_>>(),
            tunings => contestants.iter().map(|each| (each.name(), each.describe())).collect::<Vec<_>>(),
        };
        assets::render("page.html", page, &data, blobs)
    }
}

fn claim(claim: &TestedClaim, engines: usize) -> Value {
    let evidence = claims::merged_evidence(claim, engines).into_iter();
    let evidence: Vec<_> = evidence.map(|(evidence, text)| (claims::bearing(evidence), text)).collect();
    json!({ "claim": claim.claim, "verdict": claim.verdict, "evidence": evidence })
}

/// Each published form against its repaired one.
fn repairs(matrix: Matrix, presets: Matrix) -> Table {
    let mut table = Table::new([
        "technique",
        "repaired passes",
        "published passes",
        "only the repaired form passes",
        "only the published form passes",
    ]);
    let (contestants, courses) = (&matrix.comparison.contestants, &matrix.comparison.courses);
    for (published, preset) in presets.comparison.contestants.iter().enumerate() {
        let Some(repaired) = contestants.iter().position(|each| each.name() == preset.technique()) else {
            continue;
        };
        let passes = |course: usize| {
            [(matrix, repaired), (presets, published)]
                .map(|(matrix, index)| Standing::of(matrix.cells(course, index)) == Standing::Pass)
        };
        let count =
            |side: usize| (0..courses.len()).filter(|&course| passes(course)[side]).count().to_string();
        let only = |wanted: [bool; 2]| {
            let found = (0..courses.len()).filter(|&course| passes(course) == wanted);
            found.map(|course| courses[course].name()).collect::<Vec<_>>().join(", ")
        };
        table.push([preset.technique().into(), count(0), count(1), only([true, false]), only([false, true])]);
    }
    table
}
