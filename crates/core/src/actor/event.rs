//! What happened to a character in one tick.

use super::status::{Status, Touching};
use crate::jump::Jump;
use crate::{BodyId, ColliderId};

/// Something that happened in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// It jumped.
    Jumped(Jump),
    /// It came down on this ground, at the contact's speed.
    Landed(Touching),
    /// It began to touch a surface: ground, a wall, a ceiling or a character that blocks.
    Touched(Touching),
    /// It has another planet.
    ChangedPlanet {
        /// The one that it had.
        from: BodyId,
        /// The one that it has.
        to: BodyId,
    },
    /// This body began to [crush](crate::mover#a-crush) it.
    Crushed(BodyId),
    /// It went into a sensor.
    EnteredSensor(ColliderId),
    /// It came out of a sensor, or the sensor is gone.
    LeftSensor(ColliderId),
}

impl Status {
    /// What happened in the last tick.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let changed = self.left_planet.zip(self.planet).map(|(from, to)| Event::ChangedPlanet { from, to });
        let crushed = self.crushed_by.filter(|_| !self.was_crushed).map(Event::Crushed);
        let touched = self.contacts().filter(|contact| contact.is_new).copied().map(Event::Touched);
        let sensors = self.visits.0.iter().flat_map(|visit| {
            let entered = visit.has_entered.then_some(Event::EnteredSensor(visit.sensor));
            entered.into_iter().chain(visit.has_left.then_some(Event::LeftSensor(visit.sensor)))
        });
        let (landed, jumped) = (self.landing().copied().map(Event::Landed), self.jump.map(Event::Jumped));
        [changed, landed, jumped, crushed].into_iter().flatten().chain(touched).chain(sensors)
    }

    /// Whether there can be any [`events`](Self::events). Most ticks have none, and this is quicker to ask.
    #[inline]
    pub fn is_eventful(&self) -> bool {
        self.left_planet.is_some()
            || self.jump.is_some()
            || self.crushed_by.is_some()
            || self.landing().is_some()
            || self.contacts().any(|contact| contact.is_new)
            || !self.visits.0.is_empty()
    }
}
