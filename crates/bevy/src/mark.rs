//! Gathering planets, fields, walls and surfaces into the [`Level`].

use bevy::ecs::system::StaticSystemParam;
use bevy::prelude::*;
use gravlab_core::{ColliderId, Outline, PlanetBody};

use crate::backend::Backend;
use crate::level::{FieldSource, GroundSurface, JumpWall, Level, LevelCollider, Planet};
use crate::pose_of;

type PlanetParts<'a> =
    (Entity, &'a Planet, Has<FieldSource>, Option<(&'a LevelCollider, &'a GlobalTransform)>);

pub(crate) fn mark<B: Backend>(
    mut level: ResMut<Level>,
    (reader, parts): (StaticSystemParam<B::Reader>, StaticSystemParam<B::Parts>),
    planets: Query<PlanetParts, Without<B::Disabled>>,
    sources: Query<(Entity, &FieldSource, &GlobalTransform), Without<B::Disabled>>,
    walls: Query<Entity, With<JumpWall>>,
    surfaces: Query<(Entity, &GroundSurface, &GlobalTransform)>,
) {
    let planets = planets.iter().filter_map(|(entity, planet, is_authored, solid)| {
        let own = solid.map(|(solid, transform)| Outline::of(&solid.0).scaled(transform.scale()));
        let ((id, pose), outline) = (B::placed(&reader, entity)?, B::outline(&reader, &parts, entity, own)?);
        Some(
            PlanetBody::new(id, pose, outline, (!is_authored).then_some(planet.down))
                .with_strength(planet.strength),
        )
    });
    let authored = sources.iter().flat_map(|(entity, source, transform)| {
        let (body, pose) = B::placed(&reader, entity).unzip();
        let pose = pose.unwrap_or_else(|| pose_of(&transform.compute_transform()));
        source.0.iter().map(move |field| field.clone().scaled(transform.scale()).riding(pose, body))
    });
    level.set_level(planets, authored);
    level.set_jump_walls(walls.iter().filter_map(|wall| Some(B::placed(&reader, wall)?.0)));
    level.set_surfaces(surfaces.iter().map(|(entity, &GroundSurface(mut surface), transform)| {
        surface.belt = transform.rotation() * surface.belt;
        (ColliderId(entity.to_bits()), surface)
    }));
}
