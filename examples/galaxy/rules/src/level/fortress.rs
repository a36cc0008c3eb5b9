//! The side-on stretch. Its places are (right, up) from its start.

use std::f32::consts::PI;

use bevy::prelude::*;
use gravlab_avian::avian3d::prelude::*;
use gravlab_avian::prelude::*;

use super::atlas::{Spot, Stage};
use super::piece::{Decoration, Paint};
use super::site::{Site, along};
use crate::machines::Cycle;
use crate::travel::{Checkpoint, Goal, Hazard};

/// m.
const DEPTH: f32 = 4.0;

/// Builds it with its start at `origin`, and returns that.
pub(super) fn build(site: &mut Site, origin: Vec3) -> Spot {
    let middle = |area: Rect| Transform::from_translation(origin + area.center().extend(0.0));
    let block = |area: Rect| Solid::cuboid(area.size().extend(DEPTH));
    let field = |area: Rect, priority: i32| {
        let region = Region::Box { half_size: area.half_size().extend(DEPTH) };
        FieldSource(vec![Field::new(FieldShape::Parallel(region)).with_priority(priority)])
    };

    let first = Rect::new(-5.0, -3.0, 12.0, 0.0);
    let floor = site.body(block(first), Paint::Stone, middle(first), Planet::FLAT);
    let at = |x: f32, y: f32| {
        Spot::new(floor, (Vec2::new(x, y) - first.center()).extend(0.0), Vec3::Y).facing(Vec3::X)
    };
    for area in [Rect::new(15.5, -3.0, 44.0, 0.0), Rect::new(76.0, 7.0, 98.0, 10.0)] {
        site.body(block(area), Paint::Stone, middle(area), Planet::FLAT);
    }
    // Or the hero would fall toward the nearest block, and not into the pits.
    let whole = Rect::new(-12.0, -14.0, 105.0, 25.0);
    site.spawn((field(whole, 1), middle(whole)));
    let lava = Rect::new(-12.0, -7.0, 105.0, -5.0);
    let size = lava.size().extend(2.0 * DEPTH);
    site.spawn((
        Hazard,
        Decoration::Lava,
        Sensor,
        Collider::cuboid(1.0, 1.0, 1.0),
        middle(lava).with_scale(size),
    ));
    let checkpoint =
        |site: &mut Site, spot: Spot| _ = site.sensor(spot, 1.5, (Checkpoint(spot), Decoration::Flag));

    site.coins(along(3, |share| at(2.0 + 9.0 * share, 0.0)));
    site.route.push(Stage::Jump(at(16.5, 0.0)));
    checkpoint(site, at(18.0, 0.0));

    for (x, stroke) in [(24.0, 1.9), (32.0, -1.9)] {
        let area = Rect::from_center_size(Vec2::new(x, 3.7), Vec2::splat(3.0));
        let cycle = Cycle {
            centre: middle(area).translation,
            cosine: Vec3::Y * stroke,
            sine: Vec3::ZERO,
            period: 3.0,
        };
        let start = Transform::from_translation(cycle.centre + cycle.cosine);
        let press = site.body(block(area), Paint::Iron, start, (RigidBody::Kinematic, cycle));
        site.walk(at(x - 3.2, 0.0));
        site.route.push(Stage::Await(press));
        site.coins([at(x, 0.0), at(x + 4.0, 0.0)]);
    }

    for area in [Rect::new(39.6, 2.6, 40.6, 11.0), Rect::new(44.0, -3.0, 56.0, 10.0)] {
        site.body(block(area), Paint::Brick, middle(area), JumpWall);
    }
    site.coins([at(41.5, 0.0)]);
    site.route.push(Stage::Climb(at(45.5, 10.0)));
    checkpoint(site, at(48.0, 10.0));
    site.coins(along(2, |share| at(48.0 + 6.0 * share, 10.0)));

    let flipped = Rect::new(55.0, 4.0, 79.0, 18.0);
    site.spawn((field(flipped, 2), middle(flipped).with_rotation(Quat::from_rotation_z(PI))));
    for x in 0..6 {
        site.on(at(57.0 + 4.0 * x as f32, 11.0), Decoration::Arrow);
    }
    for area in [Rect::new(53.0, 16.0, 82.0, 18.0), Rect::new(67.0, 14.8, 69.0, 16.0)] {
        site.body(block(area), Paint::Stone, middle(area), Planet::FLAT);
    }
    let overhead = |x: f32| Spot::new(floor, at(x, 16.0).place.translation, Vec3::NEG_Y);
    site.coins([61.0, 65.0].map(overhead));
    site.route.push(Stage::Jump(overhead(70.5)));
    site.coins([73.0, 77.0].map(overhead));
    site.coins(along(2, |share| at(83.0 + 6.0 * share, 10.0)));
    site.sensor(at(94.0, 10.6), 1.4, Goal);
    site.walk(at(94.0, 10.0));
    at(0.0, 0.0)
}
