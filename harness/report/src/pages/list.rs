//! What there is to run.

use gravlab_contestants::Registry;
use gravlab_course::{Course, Metric, describe_course_keys, figure};
use gravlab_sim::MOVER;
use gravlab_study::needs_name;

use crate::page::Page;
use crate::table::Table;

/// What can be listed.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[expect(missing_docs, reason = "clap would print them, and the names say it all")]
pub enum Subject {
    Controllers,
    Courses,
    Settings,
    Metrics,
}

/// One subject, or else the controllers and the courses.
pub fn page(registry: &Registry, courses: &[Course], what: Option<Subject>) -> Page {
    let mut page = Page::default();
    page.list(table(registry, courses, what.unwrap_or(Subject::Controllers)));
    if what.is_none() {
        page.list(table(registry, courses, Subject::Courses));
        page.note("A rival can stand for the mover, as in hybrid+avian-slide. Engines: rapier, avian. See also: gravlab list settings, gravlab list metrics.");
    }
    page
}

/// A row for each of a subject.
pub fn table(registry: &Registry, courses: &[Course], subject: Subject) -> Table {
    let mut table;
    match subject {
        Subject::Controllers => {
            table = Table::new(["controller", "needs", "idea"]);
            let listed = registry.all().filter(|each| each.mover().is_none_or(|mover| mover == MOVER));
            listed.for_each(|each| table.push([each.name(), needs_name(each.needs()), each.about()]));
        }
        Subject::Courses => {
            table = Table::new(["course", "need", "what it exposes"]);
            courses
                .iter()
                .for_each(|course| table.push([course.name(), &course.tags().join(" "), course.about()]));
        }
        Subject::Metrics => {
            table = Table::new(["metric", "unit", "meaning"]);
            Metric::ALL.iter().for_each(|metric| table.push([metric.key(), metric.unit(), metric.about()]));
        }
        Subject::Settings => {
            table = Table::new(["setting", "default", "meaning"]);
            describe_course_keys().for_each(|row| table.push(row));
            let radius = |&(name, _): &(&str, f64)| name == "params.radius";
            if let Some((name, value)) = courses.first().and_then(|course| course.params().find(radius)) {
                table.push([name, &figure(value), "The planet's radius in most courses. Any other key of a course's [params] can be set too"]);
            }
            for contestant in registry.iter().filter(|each| !each.is_preset()) {
                for setting in contestant.describe() {
                    let key = format!("{}.{}", contestant.name(), setting.key);
                    table.push([key, setting.value, format!("{} ({})", setting.about, setting.accepts)]);
                }
            }
        }
    }
    table
}
