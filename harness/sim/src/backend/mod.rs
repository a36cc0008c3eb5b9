//! The two physics engines, embedded and headless, behind one interface.

mod avian;
mod avian_app;
mod interface;
mod rapier;

use gravlab_course::Course;
pub(crate) use interface::{Backend, Presence};

use crate::engine::Engine;

/// A world that holds the course's bodies where they start, ready for queries.
pub(crate) fn build(course: &Course, engine: Engine) -> Box<dyn Backend> {
    match engine {
        Engine::Rapier => Box::new(rapier::RapierWorld::new(course)),
        Engine::Avian => Box::new(avian::AvianWorld::new(course)),
    }
}
