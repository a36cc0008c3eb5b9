//! What the plugins tell a game. Each event goes both to observers and to `MessageReader`s.

use bevy::prelude::*;
use gravlab_core::actor::{Event as Happened, Touching};
use gravlab_core::jump::Jump;
use gravlab_core::{BodyId, ColliderId};

use crate::Walker;

/// A walker has jumped.
#[derive(EntityEvent, Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Jumped {
    /// The walker.
    pub entity: Entity,
    /// What it pushed off from.
    pub from: Jump,
}

/// A walker has come down on the ground.
#[derive(EntityEvent, Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Landed {
    /// The walker.
    pub entity: Entity,
    /// The ground's collider.
    pub ground: Entity,
    /// Where, and at what `speed`.
    pub contact: Touching,
}

/// A walker has begun to touch ground, a wall, a ceiling or a walker that blocks.
#[derive(EntityEvent, Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Touched {
    /// The walker.
    pub entity: Entity,
    /// The collider that it touches.
    pub other: Entity,
    /// Where, on which side, and at what `speed`.
    pub contact: Touching,
}

/// A walker has another planet.
#[derive(EntityEvent, Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ChangedPlanet {
    /// The walker.
    pub entity: Entity,
    /// The one that it had, unless that is gone.
    pub from: Option<Entity>,
    /// The one that it has.
    pub to: Entity,
}

/// Something has begun to crush a walker, which has nowhere to go.
#[derive(EntityEvent, Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Crushed {
    /// The walker.
    pub entity: Entity,
    /// The body that overlaps it.
    pub by: Entity,
}

/// A walker has gone into a sensor. At any speed, none is skipped.
#[derive(EntityEvent, Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EnteredSensor {
    /// The walker.
    pub entity: Entity,
    /// The sensor's collider.
    pub sensor: Entity,
}

/// A walker has come out of a sensor, or the sensor is gone.
#[derive(EntityEvent, Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LeftSensor {
    /// The walker.
    pub entity: Entity,
    /// The sensor's collider.
    pub sensor: Entity,
}

/// The entity of a collider that a walker's status names.
pub fn collider_entity(collider: ColliderId) -> Entity {
    Entity::try_from_bits(collider.0).unwrap_or(Entity::PLACEHOLDER)
}

pub(crate) fn register(app: &mut App) {
    app.add_message::<Jumped>()
        .add_message::<Landed>()
        .add_message::<Touched>()
        .add_message::<ChangedPlanet>()
        .add_message::<Crushed>()
        .add_message::<EnteredSensor>()
        .add_message::<LeftSensor>();
}

/// Sends the events of a walker's last tick. `named` finds a body's entity.
pub(crate) fn send(
    commands: &mut Commands,
    entity: Entity,
    walker: &Walker,
    named: impl Fn(BodyId) -> Option<Entity>,
) {
    fn both<E: EntityEvent + for<'a> Event<Trigger<'a>: Default> + Message + Copy>(
        commands: &mut Commands,
        event: Option<E>,
    ) {
        let Some(event) = event else { return };
        // An observer of an earlier event may have despawned the walker.
        commands.queue(move |world: &mut World| {
            if world.get::<Walker>(event.event_target()).is_some() {
                world.write_message(event);
                world.trigger(event);
            }
        });
    }

    for event in walker.status().events() {
        match event {
            Happened::Jumped(from) => both(commands, Some(Jumped { entity, from })),
            Happened::Landed(contact) => {
                both(commands, Some(Landed { entity, ground: collider_entity(contact.collider), contact }))
            }
            Happened::Touched(contact) => {
                both(commands, Some(Touched { entity, other: collider_entity(contact.collider), contact }))
            }
            Happened::ChangedPlanet { from, to } => {
                both(commands, named(to).map(|to| ChangedPlanet { entity, from: named(from), to }))
            }
            Happened::Crushed(by) => both(commands, named(by).map(|by| Crushed { entity, by })),
            Happened::EnteredSensor(sensor) => {
                both(commands, Some(EnteredSensor { entity, sensor: collider_entity(sensor) }))
            }
            Happened::LeftSensor(sensor) => {
                both(commands, Some(LeftSensor { entity, sensor: collider_entity(sensor) }))
            }
            _ => {}
        }
    }
}
