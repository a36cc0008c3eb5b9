//! Finding a mishap's cause in the shape of the level round it.

use gravlab_core::Needs;
use gravlab_core::field::Aim;
use gravlab_core::glam::DVec3;
use gravlab_course::{Body, Course, angle_between};
use gravlab_judge::{Moment, Timeline};

use super::cause::Cause;
use super::edges::{Edge, EdgeKind, edges};
use super::probe::{Hit, Probe, compass, on_its_planet};
use super::roam::{Find, Mishap, Roam};
use super::terrain::holds_its_centre;
use super::walk::ticks_in;

/// The first cause that fits, from the most particular to the least.
pub(super) fn diagnose(roam: &Roam, find: &Find) -> Cause {
    let (site, needs) = (Site::of(&roam.run, find), roam.contestant.needs());
    let anywhere = site.centre_outside(needs).or_else(|| site.hole()).or_else(|| site.competing());
    // The small features of the ground do not put a body through it, tip it over or send it astray.
    let is_local = matches!(find.mishap, Mishap::FellOff | Mishap::Stuck | Mishap::Shook);
    let local = || {
        (site.gap())
            .or_else(|| site.loose())
            .or_else(|| (site.is_fall && site.planet().down() == Some(Aim::Flat)).then_some(Cause::Drop))
            .or_else(|| site.other_down())
            .or_else(|| site.face())
            .or_else(|| site.sharp_edge())
    };
    anywhere.or_else(|| if is_local { local() } else { site.other_down() }).unwrap_or(Cause::Technique)
}

pub(super) fn is_at_a_wall(run: &Timeline, find: &Find) -> bool {
    Site::of(run, find).face() == Some(Cause::Wall)
}

struct Site<'a> {
    course: &'a Course,
    at: &'a Moment,
    /// The moments just before it.
    before: &'a [Moment],
    /// Some of those in which the trouble came about: the start of a fall, or what led up to anything else.
    path: Vec<&'a Moment>,
    mishap: Mishap,
    is_fall: bool,
    /// Of the capsule, m.
    height: f64,
    radius: f64,
}

impl<'a> Site<'a> {
    fn of(run: &'a Timeline, find: &Find) -> Self {
        /// A little over the window in which a shake is measured, s.
        const BEFORE: f64 = 0.3;
        /// Long enough for a jump to come down into what it falls through, s.
        const FALLING: f64 = 1.2;
        const LOOKS_A_SECOND: f64 = 30.0;
        let (course, is_fall) = (&run.course, find.mishap == Mishap::FellOff);
        let before = &run.moments[find.at.saturating_sub(ticks_in(course, BEFORE))..=find.at];
        let fall = &run.moments[find.at..run.moments.len().min(find.at + ticks_in(course, FALLING))];
        let path = if is_fall { fall } else { before };
        let capsule = course.character().capsule;
        Self {
            course,
            at: &run.moments[find.at],
            before,
            path: path.iter().rev().step_by(ticks_in(course, 1.0 / LOOKS_A_SECOND)).collect(),
            mishap: find.mishap,
            is_fall,
            height: capsule.height.into(),
            radius: capsule.radius.into(),
        }
    }

    fn planet(&self) -> &Body {
        &self.course.bodies()[self.at.planet]
    }

    fn probe(&self, moment: &Moment) -> Probe<'a> {
        Probe { course: self.course, time: moment.row.time }
    }

    /// How high it may have passed over the cause, m.
    fn leap(&self) -> f64 {
        if self.is_fall { self.course.character().jump_height.into() } else { 0.0 }
    }

    /// The point of its axis that is this far above its soles.
    fn above_soles(&self, moment: &Moment, height: f64) -> DVec3 {
        moment.row.place.to_world(DVec3::Y * (height - self.height / 2.0))
    }

    fn centre_outside(&self, needs: Needs) -> Option<Cause> {
        let aims_there = self.planet().down() == Some(Aim::Centre) || needs == Needs::Centre;
        let is_astray =
            aims_there && self.planet().down() != Some(Aim::Flat) && !holds_its_centre(self.planet());
        is_astray.then(|| Cause::CentreOutside(self.planet().name().into()))
    }

    /// The first thing that `read` makes of the edges that the path passes within `reach`, the nearest first.
    /// It is also given the edge's body, and the edge's point that was passed.
    fn edge(&self, reach: f64, read: impl Fn(&Edge, &Body, DVec3) -> Option<Cause>) -> Option<Cause> {
        let mut passed = Vec::new();
        for body in self.course.bodies().iter().filter(|body| !body.is_tracked()) {
            let feet =
                self.path.iter().map(|moment| (moment.row.time, self.above_soles(moment, self.radius)));
            let path = feet.map(|(time, foot)| body.place_at(time).to_local(foot));
            let path: Vec<_> =
                path.filter(|&point| body.surface().distance_at_least(point) < reach).collect();
            if path.is_empty() {
                continue;
            }
            for edge in edges(body).iter() {
                let each =
                    path.iter().map(|&foot| (edge.closest_to(foot).distance(foot), edge.closest_to(foot)));
                let nearest =
                    each.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(distance, _)| distance < reach);
                passed.extend(nearest.map(|(distance, point)| (distance, *edge, body, point)));
            }
        }
        passed.sort_by(|a, b| a.0.total_cmp(&b.0));
        passed.iter().find_map(|(_, edge, body, point)| read(edge, body, *point))
    }

    /// A gap in the faces that its feet were over, or that it passed through.
    fn hole(&self) -> Option<Cause> {
        /// How far faces may lean from a tube's toward those of a sheet or a floor.
        const TUBE: f64 = 0.3;
        let went_in = self.mishap == Mishap::WentThrough
            && self.planet().surface().encloses(on_its_planet(self.course, self.at));
        let leap = self.leap();
        self.edge(if went_in { f64::INFINITY } else { self.height + leap }, |edge, body, point| {
            let EdgeKind::Rim { middle, width, outward } = edge.kind else { return None };
            let (place, margin) = (body.place_at(self.at.row.time), self.radius / 4.0);
            let (point, middle, probe) = (place.to_world(point), place.to_world(middle), self.probe(self.at));
            let is_over = |moment: &&Moment| {
                let foot = self.above_soles(moment, self.radius);
                let off = |at: DVec3| (at - middle).reject_from_normalized(self.at.up).length();
                let is_near = foot.distance(middle) < point.distance(middle) + self.height + leap;
                let has_no_floor = || probe.ray(foot, -self.at.up, self.radius + margin).is_none();
                is_near && (went_in || off(foot) < off(point) && has_no_floor())
            };
            // The outline of a sheet is no hole. Nor is the top of a wall, or the open bottom of a box that is on the ground.
            let least = if body.down().is_none_or(|down| down == Aim::Flat) { TUBE } else { -1.0 + TUBE };
            let just_outside = point + ((point - middle).normalize_or_zero() + 2.0 * self.at.up) * margin;
            let is_open = || probe.nearest(middle).is_some_and(|hit| hit.distance > margin.min(width / 8.0));
            (outward > least
                && self.path.iter().any(is_over)
                && is_open()
                && (went_in || !probe.buries(just_outside)))
            .then_some(Cause::Hole(width))
        })
    }

    fn competing(&self) -> Option<Cause> {
        /// Ups that differ by less than this do not compete, degrees.
        const ALIKE: f64 = 30.0;
        let other = self.path.iter().find_map(|moment| {
            let (probe, centre) = (self.probe(moment), moment.row.place.position);
            let own = probe.nearest_of(centre, |index, _| index == self.at.planet)?;
            let other =
                probe.nearest_of(centre, |index, body| body.is_planet() && index != self.at.planet)?;
            let up = |hit: Hit| {
                let body = &self.course.bodies()[hit.body];
                let place = body.place_at(moment.row.time);
                let local = place.to_local(centre);
                place.rotation * body.up_at(local, body.surface().nearest(local))
            };
            let is_close =
                other.distance < own.distance + self.height / 2.0 && other.distance < 3.0 * self.height;
            (is_close && angle_between(up(own), up(other)) > ALIKE).then_some(other.body)
        })?;
        Some(Cause::Competing(self.planet().name().into(), self.course.bodies()[other].name().into()))
    }

    fn gap(&self) -> Option<Cause> {
        /// The cosine between the normals of faces that are opposite each other.
        const OPPOSITE: f64 = -0.9;
        let widest = self.height * if self.is_fall { 2.5 } else { 1.0 };
        let mut widths = Vec::new();
        for moment in &self.path {
            let (probe, soles) = (self.probe(moment), self.above_soles(moment, self.radius / 8.0));
            let across = |way: DVec3| {
                let (one, other) = (probe.ray(soles, way, widest)?, probe.ray(soles, -way, widest)?);
                let width = (one.distance + other.distance) * way.dot(one.normal).abs();
                let is_gap = width > self.radius / 8.0 && width < widest;
                (is_gap && one.normal.dot(other.normal) < OPPOSITE).then_some(width)
            };
            // From within a thin solid, its own faces are opposite each other.
            if !probe.buries(soles) {
                let nearest = probe.nearest(moment.row.place.position).map(|hit| hit.normal);
                let ways = compass(self.before[0].up).into_iter().take(4).chain(nearest);
                widths.extend(ways.filter_map(across));
            }
        }
        widths.into_iter().reduce(f64::min).map(Cause::Gap)
    }

    fn loose(&self) -> Option<Cause> {
        let touched = self.before.iter().find_map(|moment| {
            let foot = self.above_soles(moment, self.radius);
            let nearest = self.probe(moment).nearest_of(foot, |_, body| body.is_tracked());
            nearest.filter(|hit| hit.distance < 1.5 * self.radius)
        })?;
        Some(Cause::Loose(self.course.bodies()[touched.body].name().into()))
    }

    /// A lean that lasts is not a turn that lags.
    fn other_down(&self) -> Option<Cause> {
        let plain = if self.mishap == Mishap::Leaned { 10.0 } else { 20.0 };
        let least = self.before.iter().map(Moment::tilt).reduce(f64::min)?;
        (least > plain).then_some(Cause::OtherDown(least))
    }

    /// The nearest face beside its feet that is too steep to be ground.
    fn face(&self) -> Option<Cause> {
        /// Degrees from level.
        const STEEP: f64 = 45.0;
        const UPRIGHT: f64 = 85.0;
        let is_floor = |hit: &Hit| self.planet().down() == Some(Aim::Surface) && hit.body == self.at.planet;
        let hits = self.before.iter().step_by(2).flat_map(|moment| {
            let from = self.above_soles(moment, self.radius / 4.0);
            let beside =
                move |way| Some((moment, way, self.probe(moment).ray(from, way, 2.0 * self.radius)?));
            compass(moment.up).into_iter().filter_map(beside)
        });
        let steep =
            hits.filter(|(moment, _, hit)| !is_floor(hit) && angle_between(hit.normal, moment.up) > STEEP);
        let (moment, way, hit) = steep.min_by(|a, b| a.2.distance.total_cmp(&b.2.distance))?;
        let angle = angle_between(hit.normal, moment.up);
        if angle < UPRIGHT {
            return Some(Cause::SteepFace(angle));
        }
        let (probe, highest, beyond) =
            (self.probe(moment), self.height / 2.0, hit.distance + self.radius / 4.0);
        let waist = self.above_soles(moment, highest);
        let is_clear = probe.ray(waist, way, beyond).is_none();
        let top = probe.ray(waist + way * beyond, -moment.up, highest).filter(|_| is_clear);
        Some(top.map_or(Cause::Wall, |top| Cause::Step(highest - top.distance)))
    }

    fn sharp_edge(&self) -> Option<Cause> {
        self.edge(2.5 * self.radius + self.leap(), |edge, _, _| {
            if let EdgeKind::Crease(angle) = edge.kind { Some(Cause::SharpEdge(angle)) } else { None }
        })
    }
}
