//! Where each area starts, and a way through it.

use bevy::prelude::*;

use crate::area::Area;

/// A place on a body that may move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub(crate) body: Entity,
    /// In the body's frame, with its Y as up.
    pub(crate) place: Transform,
}

impl Spot {
    pub(crate) fn new(body: Entity, point: Vec3, up: Vec3) -> Self {
        let rotation = Quat::from_rotation_arc(Vec3::Y, up.normalize());
        Self { body, place: Transform::from_translation(point).with_rotation(rotation) }
    }

    pub(crate) fn raised(self, height: f32) -> Self {
        Self { place: self.place * Transform::from_xyz(0.0, height, 0.0), ..self }
    }

    pub(crate) fn facing(self, direction: Vec3) -> Self {
        let up = self.place.up();
        Self { place: self.place.looking_to(direction.reject_from(*up), up), ..self }
    }
}

/// One thing to do on the way through an area.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage {
    Walk(Spot),
    /// Jump from here, and land there.
    Jump(Spot),
    /// Push this crate until it is there.
    Push(Entity, Spot),
    StompAll,
    /// Wait for this press to rise.
    Await(Entity),
    /// Jump from wall to wall, up to there.
    Climb(Spot),
}

#[derive(Resource, Default)]
pub(crate) struct Atlas(Vec<(Spot, Vec<Stage>)>);

impl Atlas {
    /// In the order of [`Area::ALL`].
    pub(super) fn add(&mut self, start: Spot, route: Vec<Stage>) {
        self.0.push((start, route));
    }

    pub(crate) fn start_of(&self, area: Area) -> Spot {
        self.0[area as usize].0
    }

    pub(crate) fn route_of(&self, area: Area) -> &[Stage] {
        &self.0[area as usize].1
    }
}
