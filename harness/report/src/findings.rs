//! What `explore` found, as both its terminal output and its page put it.

use std::path::Path;

use gravlab_core::glam::DVec3;
use gravlab_course::figure;
use gravlab_study::{Coverage, Found, Mishap, Survey, Terrain};

use crate::table::Table;

/// A survey, and what it is of.
#[derive(Clone, Copy)]
pub struct Findings<'a> {
    /// What the user called the level.
    pub level: &'a Path,
    /// The level.
    pub terrain: &'a Terrain,
    /// What was found.
    pub survey: &'a Survey,
    /// The techniques that are not meant for it.
    pub left_out: &'a [&'a str],
}

impl<'a> Findings<'a> {
    pub(crate) fn summary(self) -> String {
        let (course, terrain) = (self.terrain.course(), self.terrain);
        let count = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
        let (planets, loose) =
            (course.planets_at(0.0).count(), course.bodies().iter().filter(|body| body.is_tracked()).count());
        let others = [(course.bodies().len() - planets - loose, "fixed prop"), (loose, "loose prop")];
        let others: String = others
            .iter()
            .filter(|(number, _)| *number > 0)
            .map(|&(number, what)| format!(", {}", count(number, what)))
            .collect();
        format!(
            "{}: {}{others}, {}, {} m across. The walkers covered {:.0}% of its {} m^2 of ground.",
            self.level.display(),
            count(planets, "planet"),
            count(terrain.triangles(), "triangle"),
            figure(terrain.size()),
            100.0 * self.survey.share_covered,
            figure(terrain.ground_area())
        )
    }

    pub(crate) fn omissions(self) -> Option<String> {
        (!self.left_out.is_empty()).then(|| {
            format!(
                "Left out, as unable to walk even the plainest level of this kind: {}.",
                self.left_out.join(", ")
            )
        })
    }

    /// Each contestant's number of each mishap.
    pub(crate) fn counts(self) -> Table {
        let mut table =
            Table::new(["controller", "covered"].into_iter().chain(Mishap::ALL.map(Mishap::words)));
        for Coverage { controller, share_covered } in &self.survey.coverage {
            let own = self.survey.finds.iter().filter(|find| &find.controller == controller);
            let count = |kind| own.clone().filter(|find| find.kind == kind).count().to_string();
            table.push(
                [controller.clone(), format!("{:.0}%", 100.0 * share_covered)]
                    .into_iter()
                    .chain(Mishap::ALL.map(count)),
            );
        }
        table
    }

    /// The finds at each place.
    pub(crate) fn places(self) -> impl Iterator<Item = &'a [Found]> {
        self.survey.finds.chunk_by(|a, b| a.place == b.place)
    }
}

pub(crate) fn middle(finds: &[Found]) -> DVec3 {
    finds.iter().map(|find| DVec3::from(find.position)).sum::<DVec3>() / finds.len() as f64
}

/// What happened, and how much.
pub(crate) fn trouble(find: &Found) -> String {
    match (find.kind, find.size) {
        (Mishap::FellOff, Some(seconds)) if find.severity.is_some() => {
            format!("fell for {} s", figure(seconds))
        }
        (Mishap::FellOff, _) => "fell off, and never landed".into(),
        (Mishap::Stuck, Some(seconds)) if find.severity.is_some() => {
            format!("stuck for {} s", figure(seconds))
        }
        (Mishap::Stuck, _) => "stuck, with no way out".into(),
        (Mishap::Shook, Some(metres)) => format!("shook by {} cm a tick", figure(100.0 * metres)),
        (kind, _) => kind.words().into(),
    }
}
