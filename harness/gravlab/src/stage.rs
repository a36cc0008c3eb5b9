//! A course's bodies in an engine, kept on their paths.

use gravlab_core::glam::{DQuat, Vec3};
use gravlab_core::{Marks, Planet};

use crate::engine::World;
use crate::{Course, Engine};

/// The level of a running simulation.
pub(crate) struct Stage {
    pub(crate) world: Box<dyn World>,
    pub(crate) marks: Marks,
    /// The bodies that move or will be removed, and are still there.
    changing: Vec<usize>,
}

impl Stage {
    pub(crate) fn new(course: &Course, engine: Engine) -> Self {
        let (world, mut marks) = (engine.build(course), Marks::default());
        for (index, body) in course.bodies().iter().enumerate() {
            if body.is_planet() {
                let radius = Planet::radius_of(body.surface.size().as_vec3());
                marks.planets.push(Planet::new(
                    world.body_id(index),
                    world.body_pose(index).position,
                    radius,
                ));
            } else if body.allows_wall_jump() {
                marks.jump_walls.push(world.body_id(index));
            }
        }
        let changing =
            course.bodies().iter().enumerate().filter(|(_, body)| !body.is_still() || body.until.is_finite());
        Self { world, marks, changing: changing.map(|(index, _)| index).collect() }
    }

    /// Readies the bodies for a tick: removes those that go, and aims the rest at their next places.
    pub(crate) fn prepare(&mut self, course: &Course, tick: usize) {
        let (Self { world, marks, changing }, next) = (self, course.time_of(tick + 1));
        changing.retain(|&index| {
            let (body, id) = (&course.bodies()[index], world.body_id(index));
            if !body.exists_at(next) {
                world.remove(index);
                marks.planets.retain(|planet| planet.body != id);
                return false;
            }
            if !body.is_still() {
                // Aiming from where the engine has it, not where it should be, keeps error from adding up.
                let (now, target) = (world.body_pose(index), body.place_at(next));
                let linear = (target.position - now.position.as_dvec3()) * course.tick_rate();
                let angular =
                    shortest(target.rotation * now.rotation.as_dquat().inverse()) * course.tick_rate() as f32;
                world.drive(index, linear.as_vec3(), angular);
                if let Some(planet) = marks.planets.iter_mut().find(|planet| planet.body == id) {
                    planet.centre = now.position;
                }
            }
            true
        });
    }
}

/// A rotation as an axis times an angle of at most a half turn.
fn shortest(rotation: DQuat) -> Vec3 {
    if rotation.w < 0.0 { -rotation } else { rotation }.to_scaled_axis().as_vec3()
}
