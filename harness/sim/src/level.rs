//! A course's bodies in an engine, kept on their paths.

use gravlab_core::field::Aim;
use gravlab_core::glam::Vec3;
use gravlab_core::{Marks, Outline, PlanetBody, Pose};
use gravlab_course::{Body, Course, Place};

use crate::backend::Backend;
use crate::backend::avian::AvianWorld;
use crate::backend::rapier::RapierWorld;
use crate::engine::Engine;

/// The level of a running simulation.
pub(crate) struct Level {
    pub(crate) world: Box<dyn Backend>,
    pub(crate) marks: Marks,
    /// Whether it has loose props or NPCs.
    pub(crate) has_anything_to_push: bool,
    /// Each one's shape and, unless it has authored fields, its down.
    planets: Vec<(Outline, Option<Aim>)>,
    loose: Vec<Loose>,
    /// The bodies that move or will be removed, and are still there.
    changing: Vec<usize>,
}

/// A loose prop, in this tick.
#[derive(Default)]
struct Loose {
    body: usize,
    position: Vec3,
    acceleration: Vec3,
    removed_from: Option<Pose>,
}

impl Level {
    /// The course's bodies where they start, ready for queries.
    pub(crate) fn new(course: &Course, engine: Engine) -> Self {
        let bodies = course.level();
        let changes = |&index: &usize| !bodies[index].is_still() || bodies[index].removed_at().is_some();
        let planet = |(index, planet): (usize, &Body)| {
            let implies =
                course.fields().iter().any(|field| field.is_implied() && field.body() == Some(index));
            let down = planet.down().filter(|_| implies).map(|own| course.given().mark(own));
            (Outline::of(planet.solid()), down)
        };
        let loose = course.tracked().filter(|&index| index < bodies.len());
        let mut level = Self {
            planets: course.planets_at(0.0).map(planet).collect(),
            loose: loose.map(|body| Loose { body, ..Loose::default() }).collect(),
            world: match engine {
                Engine::Rapier => Box::new(RapierWorld::new(course)),
                Engine::Avian => Box::new(AvianWorld::new(course)),
            },
            marks: Marks::default(),
            has_anything_to_push: course.tracked().next().is_some(),
            changing: (0..bodies.len()).filter(changes).collect(),
        };
        let walls = course.bodies().iter().enumerate().filter(|(_, body)| body.allows_wall_jump());
        level.marks.set_jump_walls(walls.map(|(index, _)| level.world.id(index)));
        level.mark(course, 0.0, 0.0);
        level
    }

    /// Readies the bodies for a tick: removes those that go, and aims the rest at their next places. A loose
    /// one is aimed only at the start.
    pub(crate) fn prepare(&mut self, course: &Course, tick: usize) {
        if self.changing.is_empty() {
            return;
        }
        let (world, next) = (&mut self.world, course.time_of(tick + 1));
        self.changing.retain(|&index| {
            let body = &course.bodies()[index];
            if !body.exists_at(next) {
                let loose = self.loose.iter_mut().find(|loose| loose.body == index);
                loose.into_iter().for_each(|loose| loose.removed_from = Some(world.pose(index)));
                world.remove(index);
            } else if !body.is_still() && (tick == 0 || body.mass().is_none()) {
                let (linear, angular) = course.velocities(body, world.pose(index), tick);
                world.drive(index, linear, angular);
            }
            body.exists_at(next)
        });
        self.mark(course, course.time_of(tick), next);
    }

    /// Pulls the loose props by the fields, as the plugins pull a `Pulled` body.
    pub(crate) fn pull_loose(&mut self, gravity: f32) {
        if self.loose.is_empty() {
            return;
        }
        let is_there = |loose: &&mut Loose| loose.removed_from.is_none();
        for loose in self.loose.iter_mut().filter(is_there) {
            loose.position = self.world.pose(loose.body).position;
        }
        self.world.survey(&self.marks, &mut |level, _| {
            for loose in self.loose.iter_mut().filter(is_there) {
                let pull = self.marks.fields().pull_at(loose.position, Some(level));
                loose.acceleration = pull.map_or(Vec3::ZERO, |pull| pull.acceleration(gravity));
            }
        });
        for loose in self.loose.iter_mut().filter(is_there) {
            self.world.pull(loose.body, loose.acceleration);
        }
    }

    /// Where each loose prop is, or was when it was removed.
    pub(crate) fn loose_poses(&self) -> impl Iterator<Item = Pose> {
        self.loose.iter().map(|loose| loose.removed_from.unwrap_or_else(|| self.world.pose(loose.body)))
    }

    /// Marks the planets and fields that last `until` then, where the engine has them `now`.
    fn mark(&mut self, course: &Course, now: f64, until: f64) {
        let world = &self.world;
        let lasts = |index: usize| course.bodies()[index].exists_at(until);
        let planets = self.planets.iter().enumerate().filter(|&(index, _)| lasts(index));
        let planets = planets.map(|(index, &(outline, down))| {
            let strength = course.bodies()[index].strength() as f32;
            PlanetBody::new(world.id(index), world.pose(index), outline, down).with_strength(strength)
        });
        let authored = course.fields().iter().filter(|placed| !placed.is_implied()).filter_map(|placed| {
            let Some(index) = placed.body() else { return placed.at(course, now) };
            let own = lasts(index).then(|| placed.in_frame(Place::default()))?;
            Some(own.riding(world.pose(index), Some(world.id(index))))
        });
        self.marks.set_level(planets, authored);
    }
}
