//! Avian's `MoveAndSlide`, which has no notion of ground: that, and the snap to it, are added here.

use std::time::Duration;

use bevy::ecs::entity::Entity;
use gravlab_avian::avian3d::prelude::*;
use gravlab_avian::{CHARACTER_LAYER, body_id};
use gravlab_core::glam::Vec3;
use gravlab_core::mover::Rules;
use gravlab_core::settings::Setting;
use gravlab_core::upright::is_near;
use gravlab_core::{Capsule, DownRule, Pose, Step, Surroundings, Tick};
use gravlab_sim::{Contestant, Driver, Engine, NativeWorld, NativeWorldMut};

use super::scaffold::{Moved, Push, Request, SKIN, Scaffold};

gravlab_core::settings! {
    struct Settings {
        /// The steepest ground that it climbs.
        max_slope: f32 = 50_f32.to_radians() => angle(1.0..=85.0),
        /// The deepest drop that it follows down.
        snap: f32 = Rules::default().snap => number("m", 0.0..=5.0),
        /// How it meets loose props: as its own docs do, or by the pusher that the techniques share.
        push: Push = Push::Shared => choice(),
    }
}

#[derive(Clone, Default)]
struct AvianSlide {
    settings: Settings,
    scaffold: Scaffold,
    /// Building a collider allocates, which a game would not do on every tick.
    shape: Option<(Capsule, Collider)>,
    /// The loose props that it ran into in the last tick.
    blows: Vec<Blow>,
}

#[derive(Clone, Copy)]
struct Blow {
    prop: Entity,
    point: Vec3,
    /// Into the prop.
    direction: Vec3,
    /// The character's, m/s.
    velocity: Vec3,
    /// The character's, kg.
    mass: f32,
}

pub(crate) fn contestant() -> Contestant {
    Contestant::rival("avian-slide", AvianSlide::default())
        .described("Avian's MoveAndSlide, given the same fields and a ground")
}

impl Driver for AvianSlide {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings, native: NativeWorld) -> Step {
        let NativeWorld::Avian { mover, world: entities, body, .. } = native else {
            return Step::kinematic(tick.pose, Vec3::ZERO);
        };
        let layers = entities.get::<CollisionLayers>(body).map_or(!CHARACTER_LAYER, |layers| layers.filters);
        let filter = SpatialQueryFilter::from_mask(layers)
            .with_excluded_entities(layers.has_all(CHARACTER_LAYER).then_some(body));
        let capsule = tick.character.capsule;
        self.shape.take_if(|(known, _)| *known != capsule);
        let (_, shape) = self.shape.get_or_insert_with(|| {
            (capsule, Collider::capsule(capsule.radius, 2.0 * capsule.half_segment()))
        });

        let request = self.scaffold.plan(tick, world, SKIN, None);
        self.blows.clear();
        let mut note = |blow: Blow| self.blows.extend(world.is_dynamic(body_id(blow.prop)).then_some(blow));
        let moved = slide(&self.settings, tick, &request, (mover, &filter), shape, &mut note);
        let carried = moved.touch.ground_body().map(|body| world.carrying(body, moved.position, tick.dt));
        let step = self.scaffold.accept(&request, &moved, carried.unwrap_or(request.ground_velocity));
        self.scaffold.finish(step, &request, world, tick.dt)
    }

    fn wants_pusher(&self) -> bool {
        self.settings.push == Push::Shared
    }

    /// Avian's example gives the prop the character's whole momentum, which flings a light one. This shares it by mass.
    fn push(&mut self, native: NativeWorldMut) {
        let (NativeWorldMut::Avian(world), Push::Own) = (native, self.settings.push) else { return };
        for Blow { prop, point, direction, velocity, mass } in self.blows.drain(..) {
            let mut prop = world.entity_mut(prop);
            let shared = prop.get::<ComputedMass>().map_or(0.0, |own| (own.inverse() + mass.recip()).recip());
            if let Ok(mut forces) = prop.get_components_mut::<Forces>() {
                let closing = (velocity - forces.velocity_at_point(point)).dot(direction).max(0.0);
                forces.apply_linear_impulse_at_point(direction * closing * shared, point);
            }
        }
    }

    fn engine(&self) -> Option<Engine> {
        Some(Engine::Avian)
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        self.scaffold.settings(self.settings.describe())
    }

    fn down_rule(&self) -> Option<&dyn DownRule> {
        Some(self.scaffold.rule())
    }

    fn with_rule(&self, rule: Box<dyn DownRule>) -> Option<Box<dyn Driver>> {
        Some(Box::new(Self { scaffold: Scaffold::new(rule), ..self.clone() }))
    }

    fn ride_height(&self) -> f32 {
        SKIN
    }
}

fn slide(
    settings: &Settings,
    tick: &Tick,
    request: &Request,
    (mover, filter): (&MoveAndSlide, &SpatialQueryFilter),
    shape: &Collider,
    note: &mut dyn FnMut(Blow),
) -> Moved {
    let Request { pose: pose @ Pose { position, rotation }, up, velocity, .. } = *request;
    let config = MoveAndSlideConfig { skin_width: SKIN, ..Default::default() };

    let mut moved = Moved::new(request, settings.max_slope);
    let mut last_sweep = None;
    let on_hit = |mut hit: MoveAndSlideHitData| {
        // Avian names the body that a sweep hit for each further plane that it finds there.
        let sweep = Some((hit.entity, *hit.position));
        if std::mem::replace(&mut last_sweep, sweep) == sweep {
            mover.intersections(shape, *hit.position, rotation, 2.0 * SKIN, filter, |entity, _, normal| {
                hit.entity = if normal == *hit.normal { entity } else { hit.entity };
                true
            });
        }
        let (direction, velocity) = (-**hit.normal, *hit.velocity + request.ground_velocity);
        let is_ground = moved.note(body_id(hit.entity), hit.point, **hit.normal);
        // Shoving what carries it would speed both up without end.
        if is_ground || request.ground != Some(body_id(hit.entity)) {
            note(Blow { prop: hit.entity, point: hit.point, direction, velocity, mass: tick.character.mass });
        }
        // Ground takes up the fall, or it would slide down every slope.
        if is_ground {
            *hit.velocity -= up * hit.velocity.dot(up).min(0.0);
        }
        MoveAndSlideHitResponse::Accept
    };
    let dt = Duration::from_secs_f32(tick.dt);
    let output = mover.move_and_slide(shape, position, rotation, velocity, dt, &config, filter, on_hit);
    moved.position = output.position;

    let mut rules = Rules::default();
    rules.snap = settings.snap;
    // Until it has turned to a new down, the ground there is not under its feet.
    if request.ground.is_some()
        && is_near(pose, up)
        && moved.touch.ground.is_none()
        && let drop = -up * rules.sized_for(tick.character.capsule).snap
        && let Some(hit) = mover.cast_move(shape, moved.position, rotation, drop, SKIN, filter)
        && moved.note(body_id(hit.entity), hit.point1, hit.normal1)
    {
        moved.position -= up * hit.distance;
    }
    moved
}
