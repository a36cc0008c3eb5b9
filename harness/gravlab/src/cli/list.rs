//! `gravlab list`.

use clap::Args;
use gravlab_course::{Course, Metric, Result};
use gravlab_report::pages::list::{self, Subject};
use gravlab_sim::Engine;
use gravlab_study::{JSON_VERSION, needs_name};
use serde_json::json;

use super::exit::Exit;
use super::options::{Courses, Session};

#[derive(Args)]
pub(super) struct Options {
    /// What to list [default: controllers and courses]
    #[arg(value_enum, ignore_case = true)]
    what: Option<Subject>,
}

pub(super) fn run(session: &Session, Options { what }: Options) -> Result<Exit> {
    let courses = session.courses(&Courses::default())?;
    let controllers = session.registry.all().map(|each| {
        json!({ "name": each.name(), "about": each.about(), "needs": needs_name(each.needs()), "settings": each.describe() })
    });
    let course = |course: &Course| {
        let params: serde_json::Map<_, _> =
            course.params().map(|(name, value)| (name.into(), value.into())).collect();
        json!({ "name": course.name(), "about": course.about(), "tags": course.tags(), "duration": course.duration(), "params": params })
    };
    let metrics = Metric::ALL
        .iter()
        .map(|metric| json!({ "name": metric.key(), "unit": metric.unit(), "about": metric.about() }));
    let document = json!({
        "version": JSON_VERSION,
        "controllers": controllers.collect::<Vec<_>>(),
        "courses": courses.iter().map(course).collect::<Vec<_>>(),
        "engines": Engine::ALL,
        "metrics": metrics.collect::<Vec<_>>(),
    });

    let table = || list::table(&session.registry, &courses, what.unwrap_or(Subject::Courses));
    session.print(&document, table, || list::page(&session.registry, &courses, what))
}
