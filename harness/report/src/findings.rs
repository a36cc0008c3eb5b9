//! What `explore` found, as both its terminal output and its page put it.

use std::collections::BTreeSet;
use std::path::Path;

use gravlab_core::glam::DVec3;
use gravlab_course::figure;
use gravlab_study::{Cause, Coverage, CutOff, Found, Mishap, Recommended, Survey, Terrain};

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
        let others = others.into_iter().filter(|&(number, _)| number > 0);
        let others: String = others.map(|(number, what)| format!(", {}", count(number, what))).collect();
        format!(
            "{}: {}{others}, {}, {} m across. The walkers covered {:.0}% of its {} m^2 of ground.{}",
            self.level.display(),
            count(planets, "planet"),
            count(terrain.triangles(), "triangle"),
            figure(terrain.size()),
            100.0 * self.survey.share_covered,
            figure(self.survey.ground_area),
            if self.survey.share_covered < 0.25 { " Raise --walkers to cover more." } else { "" }
        )
    }

    /// What the player cannot get to.
    pub(crate) fn reach(self) -> String {
        const LISTED: usize = 4;
        let place = |point: DVec3| format!("{:.1}", (point * 10.0).round() / 10.0 + 0.0);
        let origins: Vec<_> = self.terrain.origins().into_iter().map(place).collect();
        let from = format!("From the start at {}", origins.join(" and "));
        let Some(parts) = &self.survey.cut_off else {
            return "The level is too large to tell what can be reached from its start.".into();
        };
        if parts.is_empty() {
            return format!("{from}, all of the ground can be reached.");
        }
        let words =
            |part: &CutOff| format!("about {:.0} m^2 near {}", part.area.ceil(), place(part.position.into()));
        let rest = (parts.len() > LISTED).then(|| format!("and smaller parts: {}", parts.len() - LISTED));
        format!(
            "{from}, there is no way to: {}. Only walking and safe single jumps were tried, and no air jump, special move or moving platform.",
            parts.iter().take(LISTED).map(words).chain(rest).collect::<Vec<_>>().join(", ")
        )
    }

    /// The one thing to do first.
    pub(crate) fn advice(self) -> Option<String> {
        let Recommended { controller, finds, broken, stranded } = self.survey.recommended.as_ref()?;
        let own = self.survey.finds.iter().filter(|find| &find.controller == controller);
        let mut places: Vec<_> = own.map(|find| find.place.to_string()).collect();
        places.dedup();
        let fewest = format!("It had the fewest mishaps: {finds}, with {broken} broken.");
        let record = match (finds, &places[..]) {
            (0, []) => "It had no mishap.".into(),
            (0, _) => "Its only mishaps were at holes or drops, which are the level's to mend.".into(),
            (_, []) => format!("{fewest} Name it with --controller to see them."),
            (_, [place]) => format!("{fewest} See place {place}."),
            _ => format!("{fewest} See places {}.", places.join(", ")),
        };
        let passed_over = (!stranded.is_empty()).then(|| {
            format!(" Passed over, as unable to get between all of its planets: {}.", stranded.join(", "))
        });
        let is_a_flaw = |find: &&Found| matches!(find.cause, Cause::Hole(_) | Cause::CentreOutside(_));
        let flaw = self.survey.finds.iter().find(is_a_flaw);
        let first =
            flaw.and_then(|find| Some(format!("First {}, at place {}. Then use", find.mend?, find.place)));
        let (first, passed_over) = (first.unwrap_or("Use".into()), passed_over.unwrap_or_default());
        Some(format!("{first} `{controller}` for this level. {record}{passed_over}"))
    }

    pub(crate) fn omissions(self) -> Option<String> {
        let names = (!self.left_out.is_empty()).then(|| self.left_out.join(", "))?;
        Some(format!("Left out, as unable to walk even the plainest level of this kind: {names}."))
    }

    /// Each contestant's number of each mishap that anyone had.
    pub(crate) fn counts(self) -> Table {
        let kinds = BTreeSet::from_iter(self.survey.finds.iter().map(|find| find.kind));
        let mut table =
            Table::new(["controller", "covered"].into_iter().chain(kinds.iter().map(|kind| kind.words())));
        for Coverage { controller, share_covered } in &self.survey.coverage {
            let own = self.survey.finds.iter().filter(|find| &find.controller == controller);
            let count = |&kind: &Mishap| own.clone().filter(|find| find.kind == kind).count().to_string();
            let row = [controller.clone(), format!("{:.0}%", 100.0 * share_covered)];
            table.push(row.into_iter().chain(kinds.iter().map(count)));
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

/// The first of those with the gravest grade and the greatest severity.
pub(crate) fn worst(finds: &[Found]) -> &Found {
    let gravity = |find: &Found| (find.grade, find.severity.unwrap_or(f64::INFINITY));
    finds.iter().fold(&finds[0], |worst, find| if gravity(find) > gravity(worst) { find } else { worst })
}

/// What happened, and how much.
pub(crate) fn trouble(find: &Found) -> String {
    match (find.kind, find.size, find.severity) {
        (Mishap::FellOff, Some(seconds), Some(_)) => format!("fell for {} s", figure(seconds)),
        (Mishap::FellOff, ..) => "fell off, and never landed".into(),
        (Mishap::Stuck, Some(seconds), Some(_)) => format!("stuck for {} s", figure(seconds)),
        (Mishap::Stuck, ..) => "stuck, with no way out".into(),
        (Mishap::Shook, Some(metres), _) => format!("shook by {} cm a tick", figure(100.0 * metres)),
        (Mishap::Leaned | Mishap::MovedWrongly, ..) => {
            let what = find.shown_reason.split_once(" s it ").map_or(&*find.shown_reason, |(_, what)| what);
            what.split(';').next().unwrap_or(what).into()
        }
        (kind, ..) => kind.words().into(),
    }
}
