//! `gravlab list`.

use clap::{Args, ValueEnum};
use serde_json::json;

use super::Finish;
use super::options::{Courses, Session};
use crate::output::{Page, Sheet, Tone, figure};
use crate::results::{JSON_VERSION, needs_name};
use crate::settings::describe_course_keys;
use crate::{Course, Engine, Metric, Result};

#[derive(Args)]
pub(super) struct Options {
    /// What to list [default: controllers and courses]
    #[arg(value_enum, ignore_case = true)]
    what: Option<Subject>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Subject {
    Controllers,
    Courses,
    Settings,
    Metrics,
}

pub(super) fn run(session: &Session, Options { what }: Options) -> Result<Finish> {
    let courses = session.courses(&Courses::default())?;
    let controllers = session.registry.iter().map(|each| {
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

    let sheet = |subject| sheet(session, &courses, subject);
    let page = || {
        let mut page = Page::default();
        what.map_or(vec![Subject::Controllers, Subject::Courses], |subject| vec![subject])
            .into_iter()
            .for_each(|subject| page.list(sheet(subject)));
        if what.is_none() {
            page.paragraph(
                "Engines: rapier, avian. See also: gravlab list settings, gravlab list metrics.",
                Tone::Faint,
            );
        }
        page
    };
    session.print(&document, || sheet(what.unwrap_or(Subject::Courses)), page)?;
    Ok(Finish::Done)
}

fn sheet(session: &Session, courses: &[Course], subject: Subject) -> Sheet {
    let mut sheet;
    match subject {
        Subject::Controllers => {
            sheet = Sheet::new(["controller", "needs", "idea"]);
            session
                .registry
                .iter()
                .for_each(|each| sheet.push([each.name(), needs_name(each.needs()), each.about()]));
        }
        Subject::Courses => {
            sheet = Sheet::new(["course", "need", "what it exposes"]);
            courses.iter().for_each(|course| {
                sheet.push([course.name(), course.tags().first().map_or("", String::as_str), course.about()])
            });
        }
        Subject::Metrics => {
            sheet = Sheet::new(["metric", "unit", "meaning"]);
            Metric::ALL.iter().for_each(|metric| sheet.push([metric.key(), metric.unit(), metric.about()]));
        }
        Subject::Settings => {
            sheet = Sheet::new(["setting", "default", "meaning"]);
            describe_course_keys().for_each(|row| sheet.push(row));
            if let Some((name, value)) =
                courses.first().and_then(|course| course.params().find(|&(name, _)| name == "params.radius"))
            {
                sheet.push([name, &figure(value), "The planet's radius in most courses. Any other key of a course's [params] can be set too"]);
            }
            for contestant in session.registry.iter().filter(|each| !each.is_preset()) {
                for setting in contestant.describe() {
                    sheet.push([
                        format!("{}.{}", contestant.name(), setting.key),
                        setting.value,
                        format!("{} ({})", setting.about, setting.accepts),
                    ]);
                }
            }
        }
    }
    sheet
}
