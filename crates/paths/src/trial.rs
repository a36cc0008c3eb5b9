//! Settling a doubtful link by sending a walker along it.

use gravlab_core::actor::Actor;
use gravlab_core::glam::Vec3;
use gravlab_core::{Bearing, Down, DownRule, Intent, OnMover, Portable, Pose, Surroundings, Tick, heading};

use crate::ground::{Ground, SpotId};
use crate::pilot::{Aim, Gait, Pilot};
use crate::site::{Site, cast};
use crate::spot::Foothold;

/// s.
const TICK: f32 = 1.0 / 30.0;
/// The share of its step that it is sure to take, from any side and at any tick rate.
const SURE_STEP: f32 = 0.9;
const MAX_TICKS: usize = 300;
/// Two ups within this cosine are one gravity, of which a jump's limits are known.
const SAME_UP: f32 = 0.9;

#[derive(Clone)]
struct Fields;

impl DownRule for Fields {
    fn find_down(&mut self, tick: &Tick, bearing: &Bearing, world: &dyn Surroundings) -> Option<Down> {
        // A little toward its present down, so that it does not flip to and fro at a border.
        let point = tick.pose.position - bearing.up * tick.character.capsule.radius / 20.0;
        world.marks().fields().pull_at(point, Some(world)).map(|pull| Down::new(pull.down, pull.body))
    }
}

impl Ground {
    /// How it gets from one spot to another, if it can.
    pub(crate) fn gait(&mut self, from: SpotId, to: SpotId, site: &Site) -> Option<Gait> {
        if site.layout.frame(self.body(from)) != site.layout.frame(self.body(to)) {
            return self.walk(Gait::Hop, [from, to].map(|id| self.foot(id, site)), site);
        }
        if let Some(&(_, known)) = self.links(from, site).trials.iter().find(|&&(tried, _)| tried == to) {
            return known;
        }
        let gait = self.find_gait(from, to, site);
        self.links(from, site).trials.push((to, gait));
        gait
    }

    fn find_gait(&self, from: SpotId, to: SpotId, site: &Site) -> Option<Gait> {
        let (profile, body, feet) =
            (&self.profile, self.body(from), [from, to].map(|id| self.foot(id, site)));
        let ([start, end], up) =
            (feet.map(|foot| foot.centre(profile)), (feet[0].up + feet[1].up).normalize_or_zero());
        let (rise, jump, capsule) =
            ((end - start).dot(up), profile.character.jump_height, profile.character.capsule);
        let first_of = |gaits: &[(Gait, bool)]| {
            let mut possible = gaits.iter().filter(|(_, may)| *may);
            possible.find_map(|&(gait, _)| self.walk(gait, feet, &site.with(body)))
        };
        if feet[0].up.dot(feet[1].up) < SAME_UP {
            let is_open = site.is_clear(body, &[start, end]) || start.distance(end) < 2.0 * profile.spacing();
            return first_of(&[(Gait::Walk, is_open), (Gait::Hop, is_open)]);
        }

        // Most guesses are out of reach or behind a wall, which a few rays can tell.
        let jump = jump / site.marks().fields().strength_at(start, Some(site)).max(0.1);
        let across = (end - start).reject_from_normalized(up).length();
        let passes_at =
            |height: f32| site.is_clear(body, &[start, start + up * height, end + up * (height - rise), end]);
        let is_direct = site.is_clear(body, &[start, end]) || rise < 0.0 && passes_at(0.0);
        let may_jump = rise <= jump + capsule.radius / 2.0
            && across <= profile.range(rise)
            && jump > 0.0
            && (is_direct
                || passes_at(rise.max(0.0))
                || passes_at(jump + capsule.radius - capsule.half_height()));
        let (step, way) = (profile.rules.step_height, (end - start).reject_from_normalized(up) / across);
        let meets_a_cliff = || {
            let [low, high] = [0.5, 1.6]
                .map(|steps| cast(&site.obstacles(body), feet[0].point + up * steps * step, way, across));
            low.zip(high)
                .is_some_and(|(low, high)| (high.distance - low.distance).abs() < profile.rules.min_tread)
        };
        let is_gentle = rise <= across * profile.rules.max_slope.portable_tan() + step;
        first_of(&[
            (Gait::Walk, is_direct && is_gentle && (rise <= step || !meets_a_cliff())),
            (Gait::Through, rise < 0.0 && site.marks().is_one_way(body)),
            (Gait::Leap, may_jump),
            (Gait::Hop, may_jump && rise > 0.0),
        ])
    }

    /// Starts a walker at rest, and returns the gait with which it arrives.
    fn walk(&self, gait: Gait, [from, to]: [Foothold; 2], world: &dyn Surroundings) -> Option<Gait> {
        let (profile, character) = (&self.profile, self.profile.character);
        let (mut actor, mut pilot, mut walker) = (Actor::default(), Pilot::default(), OnMover::from(Fields));
        let (settings, rules) = (&mut walker.settings, profile.rules);
        (settings.max_slope, settings.step_height) = (rules.max_slope, SURE_STEP * rules.step_height);
        (settings.min_tread, settings.snap) = (rules.min_tread, rules.snap);
        let mut pose = Pose::new(from.centre(profile), heading::between(Vec3::Y, from.up, Vec3::X));
        let aim = Aim { centre: to.centre(profile), gait, is_stop: true };
        let aside = (to.point - from.point).cross(from.up + to.up);
        let aside = if aside.length() > character.capsule.radius { aside.normalize() } else { Vec3::ZERO };
        let (mut has_stood, mut has_flown) = (false, false);
        for _ in 0..MAX_TICKS {
            let mut tick = Tick::new(TICK, pose, Vec3::ZERO, character, Intent::default());
            let (status, offset) = (actor.status(), aim.centre - pose.position);
            has_stood |= status.ground().is_some();
            has_flown |= has_stood && status.ground().is_none();
            let has_missed = status.rise() < 0.0
                && status.up.dot(to.up) > SAME_UP
                && offset.dot(to.up) > character.capsule.height;
            // One that only gets there by sliding along something might not another time.
            let has_strayed = offset.dot(aside).abs() > 0.6 * character.capsule.radius;
            let is_short = has_flown && status.ground().is_some() && offset.length() > profile.spacing();
            if aim.is_reached(&tick, status) {
                return Some(if gait == Gait::Walk && has_flown { Gait::Drop } else { gait });
            } else if has_flown && has_missed
                || has_strayed
                || is_short && gait != Gait::Walk
                || pilot.is_stalled(0.15, &tick)
            {
                return None;
            } else if has_stood {
                tick.intent = pilot.steer(aim, &mut actor, false, &tick, world);
            }
            pose = actor.think_bodiless(&mut walker, tick, world);
        }
        None
    }
}
