//! Worlds of every kind, each with a map on which the same scene can be laid out.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use gravlab_bevy::prelude::*;
use gravlab_core::solid::tessellate;

use crate::game::Kind;
use crate::stage::*;

/// Of the round worlds, and half of the cube's side, m.
pub const RADIUS: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Globe {
    Flat,
    Sphere,
    Cube,
    Ring,
    Hollow,
    Mesh,
    /// A sphere that moves and spins.
    Moving,
}

pub const GLOBES: [Globe; 7] =
    [Globe::Flat, Globe::Sphere, Globe::Cube, Globe::Ring, Globe::Hollow, Globe::Mesh, Globe::Moving];

fn hills(way: Vec3) -> f32 {
    RADIUS + 0.3 * (6.0 * way.x).sin() * (5.0 * way.z).cos()
}

impl Globe {
    /// Upright on the ground, this far right and back from the middle of the map, in the planet's frame.
    pub fn ground(self, x: f32, z: f32) -> Transform {
        let roll = |x: f32, z: f32| Quat::from_scaled_axis(Vec3::new(z, 0.0, -x) / RADIUS);
        let (translation, rotation) = match self {
            Self::Flat => (Vec3::new(x, RADIUS, z), Quat::IDENTITY),
            Self::Sphere | Self::Moving => (roll(x, z) * Vec3::Y * RADIUS, roll(x, z)),
            Self::Mesh => (roll(x, z) * Vec3::Y * hills(roll(x, z) * Vec3::Y), roll(x, z)),
            Self::Hollow => (roll(-x, -z) * Vec3::Y * -RADIUS, roll(-x, -z)),
            // The map is folded over an edge at z = -5.
            Self::Cube if z >= -5.0 => (Vec3::new(x, RADIUS, z + 5.0 - RADIUS), Quat::IDENTITY),
            Self::Cube => (Vec3::new(x, RADIUS + 5.0 + z, -RADIUS), Quat::from_rotation_x(-FRAC_PI_2)),
            Self::Ring => {
                let (along, round) =
                    (Quat::from_rotation_y(-x / (2.0 * RADIUS)), Quat::from_rotation_x(z * 2.0 / RADIUS));
                (along * (Vec3::NEG_Z * 2.0 * RADIUS + round * Vec3::Y * RADIUS / 2.0), along * round)
            }
        };
        Transform::from_translation(translation).with_rotation(rotation)
    }

    fn solid(self) -> Solid {
        match self {
            Self::Flat => Solid::cuboid(Vec3::new(50.0, 2.0 * RADIUS, 50.0)),
            Self::Sphere | Self::Moving => Solid::sphere(RADIUS),
            Self::Cube => Solid::cuboid(Vec3::splat(2.0 * RADIUS)),
            Self::Ring => Solid::torus(2.0 * RADIUS, RADIUS / 2.0),
            Self::Hollow => Solid::sphere(RADIUS).hollow(),
            Self::Mesh => {
                Solid::from_mesh(tessellate::faceted(4, |way| hills(way.as_vec3()).into())).unwrap()
            }
        }
    }
}

/// A stage with one planet, which is tilted so that no axis is up.
pub struct Site {
    pub stage: Stage,
    pub planet: Thing,
    globe: Globe,
}

impl Site {
    pub fn new(host: Host, globe: Globe) -> Self {
        let mut stage = Stage::new(host);
        let down = match globe {
            Globe::Flat => Planet::FLAT,
            Globe::Mesh => Planet::CENTRE,
            _ => Planet::SURFACE,
        };
        let tilt = Transform::from_rotation(Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), 0.6 * PI));
        let kind = if globe == Globe::Moving { Kind::Kinematic } else { Kind::Fixed };
        let planet = stage.shaped((down, tilt), Some(globe.solid()), Some(kind));
        if globe == Globe::Moving {
            stage.set_velocity(planet, Vec3::new(2.0, 0.0, 1.0), Vec3::new(0.1, 0.2, 0.0));
        }
        Self { stage, planet, globe }
    }

    /// This high over a place on the map, in the planet's frame.
    fn own(&self, [x, height, z]: [f32; 3]) -> Transform {
        self.globe.ground(x, z) * Transform::from_xyz(0.0, height, 0.0)
    }

    /// The same in the world, now.
    pub fn over(&self, place: [f32; 3]) -> Transform {
        self.stage.pose(self.planet) * self.own(place)
    }

    /// A part of the planet, with its centre here.
    pub fn part(&mut self, size: [f32; 3], at: [f32; 3]) -> Thing {
        let bundle = (self.own(at), self.stage.under(self.planet), LevelBody);
        self.stage.shaped(bundle, Some(Solid::cuboid(size.into())), None)
    }

    /// A wall between two places of the map, in pieces that follow the ground.
    pub fn wall(&mut self, from: [f32; 2], to: [f32; 2], height: f32) -> Vec<Thing> {
        let pieces = (Vec2::from(from).distance(to.into()) / 0.5).ceil();
        let piece = |index| {
            let at = Vec2::from(from).lerp(to.into(), index as f32 / pieces);
            self.part([0.8, height + 1.0, 0.8], [at.x, (height - 1.0) / 2.0, at.y])
        };
        (0..=pieces as u32).map(piece).collect()
    }

    /// Something with no collider that rides on the planet.
    pub fn flag(&mut self, at: [f32; 3]) -> Thing {
        self.stage.spawn((self.own(at), self.stage.under(self.planet)))
    }

    /// A walker with its feet here, which faces the map's -z.
    pub fn walker(&mut self, walker: Walker, [x, height, z]: [f32; 3]) -> Thing {
        let at = self.over([x, height + walker.character.capsule.half_height() + 0.02, z]);
        let walker = self.stage.walker(walker, [0.0; 3]);
        self.stage.entity(walker).insert(at);
        walker
    }

    /// Where a thing is from a place on the map: to the right, up and back.
    pub fn offset(&self, thing: Thing, from: [f32; 3]) -> Vec3 {
        self.over(from).compute_affine().inverse().transform_point3(self.stage.place(thing))
    }
}

/// Plays a scene on each of these worlds and hosts, and lists every failure.
pub fn on_worlds(globes: &[Globe], hosts: &[Host], scene: impl Fn(Site) -> Check) {
    let each = globes.iter().flat_map(|&globe| hosts.iter().map(move |&host| (globe, host)));
    let failures: Vec<_> = each
        .filter_map(|(globe, host)| {
            Some(format!("{globe:?} on {host:?}: {}", scene(Site::new(host, globe)).err()?))
        })
        .collect();
    assert!(failures.is_empty(), "{failures:#?}");
}
