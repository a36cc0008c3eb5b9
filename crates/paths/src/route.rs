//! One character's way to its goal, and when to look for a new one.

use gravlab_core::actor::Actor;
use gravlab_core::glam::Vec3;
use gravlab_core::{Ability, BodyId, CharacterController, Intent, Surroundings, Tick};

use crate::layout::Layout;
use crate::pilot::{Aim, Gait, Pilot};
use crate::profile::Profile;
use crate::shortcut::Waypoint;

/// The least time between two plans, and between two that fail, s.
const PACE: f32 = 0.2;
const RETRY: f32 = 1.0;
/// Having got no nearer for this long, it plans again, s.
const PATIENCE: f32 = 0.6;

/// How a character is getting on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It has no plan yet. It makes one on its first tick on the ground.
    #[default]
    Waiting,
    /// It is on its way.
    Going,
    /// It is there, and sets off again if the goal moves.
    Arrived,
    /// There is no way. It stands, and looks again when the level changes or either of them moves.
    NoWay,
    /// The search gave up at its [`limit`](crate::Paths::limit). It does as it does with no way.
    TooFar,
}

/// A character's plan, and how far it has got. A clone holds its whole state, for rollback.
#[derive(Clone, Debug, Default)]
pub struct Route {
    /// How near the goal it stops, m. With less than the capsule's radius, it stands on the very place.
    pub within: f32,
    progress: Progress,
    /// Last first.
    waypoints: Vec<Waypoint>,
    pilot: Pilot,
    /// Whether it holds jump, to get over something that it is stuck at.
    is_scrambling: bool,
    /// Since it was planned, s.
    age: f32,
    basis: Option<Basis>,
    pub(crate) request: Option<Request>,
}

/// What a plan was made for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Basis {
    pub(crate) signature: u64,
    /// Where the character and its goal were, each in the frame of a body, or else in the world's.
    pub(crate) ends: [(BodyId, Vec3); 2],
    /// Whether it depends on bodies that move apart, and so goes stale by itself.
    pub(crate) is_fleeting: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub(crate) profile: Profile,
    pub(crate) ends: [Vec3; 2],
    /// If not, it will be soon, and takes part in a search that is made anyway.
    pub(crate) is_due: bool,
}

impl Route {
    /// How it is getting on, as of the last tick.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Where the capsule's centre will be at the end of each leg that is left. Between them it follows the ground, or jumps.
    pub fn waypoints(&self, layout: &Layout) -> impl Iterator<Item = Vec3> {
        self.waypoints.iter().rev().filter_map(|each| Some(layout.pose(each.body)?.to_world(each.aim.centre)))
    }

    pub(crate) fn set(&mut self, plan: Result<Vec<Waypoint>, Progress>, basis: Basis) {
        let progress = plan.as_ref().map_or_else(|&why| why, |_| Progress::Going);
        let (waypoints, basis) = (plan.unwrap_or_default(), Some(basis));
        *self = Self { within: self.within, progress, waypoints, basis, ..Self::default() };
    }

    /// The intent that takes a character toward `goal` in this tick. That is a point on the ground or over it.
    ///
    /// There is no way to a goal that is not finite.
    pub fn steer(
        &mut self,
        goal: Vec3,
        (actor, controller): (&mut Actor, &dyn CharacterController),
        tick: &Tick,
        layout: &Layout,
        world: &dyn Surroundings,
    ) -> Intent {
        if !goal.is_finite() {
            *self = Self { within: self.within, progress: Progress::NoWay, ..Self::default() };
            return Intent::default();
        }
        let (position, capsule, up) = (tick.pose.position, tick.character.capsule, actor.status().up);
        let is_grounded = actor.status().ground().is_some();
        let to_world =
            |(body, point): (BodyId, Vec3)| layout.pose(body).map_or(point, |pose| pose.to_world(point));
        let moved = self.basis.map_or(Vec3::ZERO, |basis| goal - to_world(basis.ends[1]));
        self.age += tick.dt;

        let mut aim = None;
        while let Some(&Waypoint { body, aim: own }) = self.waypoints.last() {
            let mut next = Aim { centre: to_world((body, own.centre)), ..own };
            let (is_last, is_a_walk) = (self.waypoints.len() == 1, next.gait == Gait::Walk);
            if is_last && is_a_walk && moved.length() < 4.0 * capsule.radius {
                // Between plans, so that it can catch what moves.
                next.centre += moved.reject_from_normalized(up);
            }
            let is_near = is_a_walk && is_grounded && position.distance(next.centre) <= self.within;
            // Something that is too small for the grid, or someone else, may be in the very place.
            let is_held_off = (position - next.centre).reject_from_normalized(up).length()
                < 1.25 * capsule.radius
                && position.distance(next.centre) < capsule.half_height().max(1.25 * capsule.radius)
                && (self.progress == Progress::Arrived || self.pilot.is_stalled(PATIENCE / 2.0, tick));
            let is_reached = is_held_off || next.is_reached(tick, actor.status());
            if is_last {
                self.progress = if is_near || is_reached { Progress::Arrived } else { Progress::Going };
            }
            if is_last || !is_reached {
                aim = (self.progress == Progress::Going).then_some(next);
                break;
            }
            self.waypoints.pop();
            self.pilot = Pilot::default();
        }

        let is_stalled = self.pilot.is_stalled(PATIENCE, tick);
        self.basis.take_if(|_| actor.has_just_teleported());
        let staleness = self.basis.map_or(f32::INFINITY, |basis| {
            // A far goal may move farther before that matters.
            let slack = (goal.distance(position) / 5.0).max(2.0 * capsule.radius);
            let (strayed, pace) = match self.waypoints[..] {
                [] if basis.signature == layout.signature => {
                    (position.distance(to_world(basis.ends[0])), RETRY)
                }
                _ => (0.0, PACE),
            };
            let is_outdated = is_stalled || basis.is_fleeting || basis.signature != layout.signature;
            let change = if is_outdated { f32::INFINITY } else { moved.length().max(strayed) / slack };
            change.min(self.age / pace)
        });
        let is_free = is_grounded && (is_stalled || aim.is_none_or(|aim| aim.gait == Gait::Walk));
        self.request = (is_free && staleness >= 0.5).then(|| {
            let profile = Profile::new(&tick.character, Some(controller), position);
            Request { profile, ends: [position, goal], is_due: staleness >= 1.0 }
        });

        let Some(aim) = aim else {
            self.pilot = Pilot::default();
            return Intent::default();
        };
        // What stops it may be a step that it meets at a slant, or a loose body that no plan knows of.
        let is_stuck = self.pilot.is_stalled(PATIENCE / 2.0, tick)
            && actor.status().walls().any(|wall| layout.frame(wall.body).is_some());
        let mut intent = self.pilot.steer(aim, actor, controller.can(Ability::Turn), tick, world);
        self.is_scrambling = if is_grounded {
            is_stuck && !self.is_scrambling
        } else {
            self.is_scrambling && actor.status().rise() > 0.0
        };
        intent.jump |= self.is_scrambling;
        if self.is_scrambling {
            self.pilot.stalled += tick.dt;
        }
        intent
    }
}
