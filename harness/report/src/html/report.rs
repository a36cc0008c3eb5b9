//! Filling in the page's template.

use std::collections::BTreeSet;

use gravlab_contestants::Registry;
use gravlab_core::solid::Primitive;
use gravlab_course::{Course, Result, Settings};
use gravlab_study::bench::Cost;
use gravlab_study::{Limits, Scorecard, TestedClaim};
use minijinja::context;

use super::blobs::Blobs;
use super::cards::cards;
use super::data::data;
use super::form::form;
use super::sketch::Sketch;
use super::{assets, scatter, studies};
use crate::matrix::Matrix;
use crate::page::Page;
use crate::pages::{bench, limits};

/// The engines that this release is built with. A test holds them to the lock file.
const ENGINE_VERSIONS: [(&str, &str); 3] = [("rapier3d", "0.35"), ("avian3d", "0.7"), ("bevy", "0.19")];

/// Everything that goes in a report.
pub struct Report<'a> {
    /// The results.
    pub matrix: Matrix<'a>,
    /// What names each course on a command line.
    pub arguments: Vec<String>,
    /// A recommendation, to put first.
    pub advice: Option<Page>,
    /// What lets the reader ask for one.
    pub scorecard: Option<Scorecard>,
    /// The contestants before any setting was changed.
    pub defaults: &'a Registry,
    /// How many queries each contestant makes in a tick, where that can be counted.
    pub queries: Vec<Option<f64>>,
    /// One for each of the matrix's cells.
    pub sketches: Vec<Sketch>,
    /// The published forms of its contestants, on the same courses.
    pub published: Matrix<'a>,
    /// What was changed from the defaults.
    pub settings: &'a Settings,
    /// Where each contestant breaks, if that was searched for.
    pub limits: Option<Limits>,
    /// The articles' claims, if they were tested.
    pub claims: Option<Vec<TestedClaim>>,
    /// The address of a viewer for the browser, to link each run to.
    pub viewer: Option<&'a str>,
    /// What each costs, if that was measured.
    pub costs: Option<Vec<Cost>>,
}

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
        let mut data = data(
            matrix,
            (&self.arguments, &self.sketches),
            self.settings,
            self.scorecard.as_ref(),
            &mut blobs,
        );
        data["viewer"] = self.viewer.into();
        let page = context! {
            contestants => contestants.iter().map(|each| each.name()).collect::<Vec<_>>(),
            courses => comparison.courses.len(),
            tags => comparison.courses.iter().flat_map(Course::tags).collect::<BTreeSet<_>>(),
            given => comparison.courses.first().map(Course::given),
            engines,
            advice => self.advice,
            form => self.scorecard.as_ref().map(|scorecard| form(scorecard, engines)),
            words => matrix.words(),
            choices => [matrix.ways_of_finding_down(), matrix.ways_of_moving()],
            cards => cards(matrix, self.defaults, &self.queries, self.costs.as_deref().unwrap_or_default()),
            disagreements => matrix.disagreements(),
            published => studies::repairs(matrix, self.published),
            limits => self.limits.as_ref().map(|found| (limits::summary(found), limits::LEGEND, limits::reasons(found))),
            claims => self.claims.iter().flatten().map(|claim| studies::claim(claim, engines.len())).collect::<Vec<_>>(),
            costs => self.costs.as_ref().map(|costs| (scatter::plot(costs, matrix), bench::table(costs))),
            version => env!("CARGO_PKG_VERSION"),
            versions => ENGINE_VERSIONS,
            settings => self.settings.iter().collect::<Vec<_>>(),
            tunings => contestants.iter().map(|each| (each.name(), each.describe())).collect::<Vec<_>>(),
        };
        assets::render("page.html", page, &data, blobs)
    }
}
