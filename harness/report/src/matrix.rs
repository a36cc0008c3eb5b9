//! Results as contestants against courses, or against the needs that courses are tagged with.

use std::collections::BTreeMap;

use gravlab_course::Course;
use gravlab_judge::{Grade, Outcome};
use gravlab_study::{Cell, Comparison, Culprit, Results, Tally};
use itertools::{Itertools, iproduct};

use crate::notes::cause;
use crate::standing::{Standing, graded};
use crate::table::{Table, Text, Tone};

/// What a row of the table stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Grouping {
    /// Something that a game might need, with the count of its courses passed.
    Need,
    /// One course.
    Course,
}

/// A comparison's results, arranged for reading.
#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    /// What was run.
    pub comparison: &'a Comparison,
    /// What came of it.
    pub results: &'a Results,
}

impl<'a> Matrix<'a> {
    /// One contestant's cells on one course: one for each engine.
    pub(crate) fn cells(self, course: usize, contestant: usize) -> &'a [Cell] {
        let engines = self.comparison.engines().len();
        &self.results.cells[(course * self.comparison.contestants.len() + contestant) * engines..][..engines]
    }

    fn pairs(self) -> impl Iterator<Item = &'a [Cell]> {
        self.results.cells.chunks(self.comparison.engines().len())
    }

    /// Each need, with every course that has it as a tag, as `--need` chooses them.
    fn needs(self) -> Vec<(&'a str, Vec<usize>)> {
        let courses = &self.comparison.courses;
        let tags = |course: &'a Course| {
            course.tags().iter().map(String::as_str).chain(course.tags().is_empty().then_some("untagged"))
        };
        // The main tags come first, in the courses' order.
        let main = courses.iter().filter_map(|course| tags(course).next());
        let needs = main.chain(courses.iter().flat_map(tags)).unique();
        let with =
            |need| (0..courses.len()).filter(|&index| tags(&courses[index]).any(|tag| tag == need)).collect();
        needs.map(|need| (need, with(need))).collect()
    }

    /// One contestant's grades over every course.
    pub(crate) fn totals(self, contestant: usize) -> Tally {
        let courses = 0..self.comparison.courses.len();
        Tally::of(courses.map(|course| Cell::worst_or_first(self.cells(course, contestant))))
    }

    /// On how many of these courses a contestant has this grade.
    fn count(self, courses: &[usize], contestant: usize, grade: Option<Grade>) -> usize {
        courses
            .iter()
            .filter(|&&course| Standing::of(self.cells(course, contestant)).grade() == grade)
            .count()
    }

    /// How many of these courses a contestant passes on every engine, and how many more it does roughly.
    fn tally(self, courses: &[usize], contestant: usize) -> Text {
        let count = |grade| self.count(courses, contestant, grade);
        let (passes, rough) = (count(Some(Grade::Clean)), count(Some(Grade::Rough)));
        let is_split = |&course: &usize| Standing::of(self.cells(course, contestant)).is_split();
        let split = if courses.iter().any(is_split) { "*" } else { "" };
        if passes == courses.len() {
            Standing::Pass.text()
        } else if count(None) == courses.len() {
            Standing::Unsupported.text()
        } else {
            let more = if rough > 0 { format!("+{rough}") } else { String::new() };
            let tone = if passes + rough == 0 { Tone::Bad } else { Tone::Mixed };
            Text(format!("{passes}{more}/{}{split}", courses.len()), tone)
        }
    }

    pub(crate) fn table(self, grouping: Grouping) -> Table {
        let Comparison { contestants, courses, .. } = self.comparison;
        let first = if grouping == Grouping::Need { "need" } else { "course" };
        let mut table = Table::new(std::iter::once(first).chain(contestants.iter().map(|each| each.name())));
        let mut row = |label: &str, cell: &dyn Fn(usize) -> Text| {
            table.push(std::iter::once(label.into()).chain((0..contestants.len()).map(cell)))
        };
        if grouping == Grouping::Need {
            for (need, courses) in self.needs() {
                row(need, &|contestant| self.tally(&courses, contestant));
            }
        } else {
            for (index, course) in courses.iter().enumerate() {
                row(course.name(), &|contestant| standing(self.cells(index, contestant)));
            }
        }
        if courses.len() > 1 {
            let (all, clean) = (Vec::from_iter(0..courses.len()), format!("clean, of {}", courses.len()));
            for (grade, label) in
                [(Grade::Clean, &*clean), (Grade::Rough, "rough"), (Grade::Broken, "broken")]
            {
                row(label, &|contestant| {
                    Text(self.count(&all, contestant, Some(grade)).to_string(), Tone::Heading)
                });
            }
        }
        table
    }

    /// Each word for a failure that is in the table, and what it means.
    pub(crate) fn words(self) -> BTreeMap<String, &'static str> {
        let words =
            self.pairs().map(|cells| Standing::of(cells).word()).filter(|(_, meaning)| !meaning.is_empty());
        words.map(|(word, meaning)| (word.to_lowercase(), meaning)).collect()
    }

    /// What it was run on, and what the levels provided.
    pub(crate) fn conditions(self) -> String {
        let engines = self.comparison.engines().iter().join(" and ");
        let given = self.comparison.courses.first().map(Course::given).unwrap_or_default();
        let is_recorded = self.comparison.contestants.iter().all(|each| each.recordings().is_some());
        let place = if is_recorded { "As recorded".into() } else { format!("On {engines}") };
        format!("{place}, given {given}")
    }

    /// What the marks in the table mean.
    pub(crate) fn legend(self, grouping: Grouping) -> String {
        let conditions = self.conditions();
        if grouping == Grouping::Need {
            return format!(
                "{conditions}. 3+2/6 is 3 courses clean and 2 more rough, of 6. A course counts under each of its \
                 needs. Clean is a pass, rough does the task but breaks a limit on quality, and broken does not do \
                 the task. * marks a need on which the engines disagree."
            );
        }
        let mut meanings: Vec<_> =
            self.words().iter().map(|(word, meaning)| format!("{word} {meaning}")).collect();
        if any_marginal(&self.results.cells) {
            meanings.push("~ is marginal: a small change of the start flips it".into());
        }
        let failures = if self.results.any_failed() {
            " A word in capitals is broken: it did not do the task. One in small letters is rough: it did, but a \
             quality was that many times its limit."
        } else {
            ""
        };
        let stop = if meanings.is_empty() { "" } else { "." };
        format!("{conditions}.{failures} {}{stop}", meanings.join("; ")).trim_end().into()
    }

    /// For each contestant on which the engines disagree, the courses that it fails on each engine alone.
    pub(crate) fn disagreements(self) -> Table {
        let mut table = Table::new(["engines disagree", "fails only on", "courses"]);
        let split = self.pairs().filter(|cells| Standing::of(cells).is_split()).flatten();
        let failed = split.filter(|cell| cell.verdict.outcome == Outcome::Fail).collect_vec();
        for (contestant, &engine) in iproduct!(&self.comparison.contestants, self.comparison.engines()) {
            let own = failed
                .iter()
                .filter(|cell| cell.controller == contestant.name() && cell.engine == Some(engine));
            let courses = own.map(|cell| cell.course.as_str()).collect_vec();
            if !courses.is_empty() {
                table.push([contestant.name(), engine.name(), &courses.join(", ")]);
            }
        }
        table
    }

    /// The chief reason for each result that is not a pass, on the engine where it did worse.
    pub(crate) fn reasons(self) -> Table {
        let mut table = Table::new(["course", "controller", "grade", "fault", "why"]);
        let chief = |cell: &'a Cell| cell.verdict.chief_reason().map(|reason| reason.text.as_str());
        for cells in self.pairs() {
            let cell = Cell::worst_or_first(cells);
            let Some(reason) = chief(cell) else { continue };
            let alike = cells.iter().all(|other| chief(other) == Some(reason));
            let why = if alike { reason.into() } else { format!("on {}, {reason}", cell.engine_name()) };
            let grade = cell.verdict.grade.map_or("n/a".into(), |grade| graded(grade, cell.verdict.severity));
            let whose = cell.blame.map_or("", |blame| blame.culprit.name());
            table.push([(&cell.course).into(), (&cell.controller).into(), grade, whose.into(), why.into()]);
        }
        table
    }

    /// For each contestant and each part of it that is at fault, on how many courses and why.
    pub(crate) fn causes(self) -> Table {
        let mut table = Table::new(["at fault", "in", "courses", "cause"]);
        for (index, contestant) in self.comparison.contestants.iter().enumerate() {
            for part in [Culprit::Down, Culprit::Moving] {
                let blames = (0..self.comparison.courses.len())
                    .filter_map(|course| Cell::worst(self.cells(course, index))?.blame);
                let count = blames.filter(|blame| [part, Culprit::Both].contains(&blame.culprit)).count();
                if count > 0 {
                    let name = contestant.name();
                    table.push([name, part.name(), &count.to_string(), &cause(name, part)]);
                }
            }
        }
        table
    }
}

fn any_marginal(cells: &[Cell]) -> bool {
    cells.iter().any(|cell| cell.marginal == Some(true))
}

/// The word for one contestant on one course, marked if it is marginal.
fn standing(cells: &[Cell]) -> Text {
    let Text(word, tone) = Standing::of(cells).text();
    Text(if any_marginal(cells) { word + "~" } else { word }, tone)
}
