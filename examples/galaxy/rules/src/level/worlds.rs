//! The eight areas that are planets. Each function builds one about `centre`, and returns where it starts.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use gravlab_avian::avian3d::prelude::*;
use gravlab_avian::prelude::*;

use super::atlas::{Spot, Stage};
use super::piece::{Decoration, Paint, Piece};
use super::site::{Site, along};
use crate::GRAVITY;
use crate::enemy::Enemy;
use crate::machines::{Crate, Cycle, Pad};
use crate::pickups::{Coin, Locked};
use crate::travel::Exit;

/// The direction that is `ahead` degrees from +Y toward -Z, and then `right` degrees toward +X.
fn toward(ahead: f32, right: f32) -> Vec3 {
    Quat::from_rotation_x(-ahead.to_radians()) * Quat::from_rotation_z(-right.to_radians()) * Vec3::Y
}

/// Directions that are spread evenly, as a sunflower's seeds are.
fn scattered(count: u32) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| {
        let (height, turn) =
            (1.0 - (2 * index + 1) as f32 / count as f32, index as f32 * PI * (3.0 - 5_f32.sqrt()));
        Quat::from_rotation_y(turn) * Vec3::new((1.0 - height * height).sqrt(), height, 0.0)
    })
}

/// Finds spots on a ball, by the angles of [`toward`].
fn ball(body: Entity, radius: f32) -> impl Fn(f32, f32) -> Spot + Copy {
    move |ahead, right| Spot::new(body, toward(ahead, right) * radius, toward(ahead, right))
}

pub(super) fn meadow(site: &mut Site, centre: Vec3) -> Spot {
    const RADIUS: f32 = 11.0;
    const MOON: f32 = 4.0;
    const GAP: f32 = 5.0;
    let frame = Transform::from_translation(centre);
    let planet = site.body(Solid::sphere(RADIUS), Paint::Grass, frame, Planet::SURFACE);
    let overhead = Transform::from_translation(centre + toward(290.0, 0.0) * (RADIUS + GAP + MOON));
    let moon = site.body(Solid::sphere(MOON), Paint::Moon, overhead, Planet::SURFACE);
    let (at, on_moon) = (ball(planet, RADIUS), ball(moon, MOON));

    for (ahead, right) in [
        (25.0, -22.0),
        (40.0, 48.0),
        (75.0, -15.0),
        (120.0, 30.0),
        (165.0, -60.0),
        (215.0, 55.0),
        (250.0, 15.0),
        (335.0, -35.0),
    ] {
        site.tree(frame, at(ahead, right));
    }
    for up in scattered(70) {
        site.on(Spot::new(planet, up * RADIUS, up), Decoration::Flower);
    }
    site.coins(along(20, |share| at(290.0 * share, 22.0 * (2.0 * TAU * share).sin())));
    site.route.push(Stage::Jump(on_moon(110.0, 0.0)));
    site.coins(along(3, |share| on_moon(110.0 + 135.0 * share, 0.0)));
    site.gem(on_moon(290.0, 0.0));
    site.coins(along(4, |share| on_moon(290.0 + 180.0 * share, 0.0)));
    site.route.push(Stage::Jump(at(290.0, 0.0)));
    site.coins(along(3, |share| at(290.0 + 24.0 * share, 33.0 * share)));
    site.exit(at(325.0, 45.0), Exit::Star);
    at(0.0, 0.0)
}

pub(super) fn cube(site: &mut Site, centre: Vec3) -> Spot {
    const HALF: f32 = 7.0;
    const CRATE: f32 = 1.3;
    let frame = Transform::from_translation(centre);
    let planet = site.body(Solid::cuboid(Vec3::splat(2.0 * HALF)), Paint::Tiles, frame, Planet::SURFACE);
    // The faces round X are counted from the top.
    let at = |face: u8, right: f32, ahead: f32| {
        let turn = Quat::from_rotation_x(-f32::from(face) * PI / 2.0);
        Spot::new(planet, turn * Vec3::new(right, HALF, -ahead), turn * Vec3::Y)
    };
    let row = |face: u8, from: f32, to: f32| {
        along(4, move |share| at(face, from.lerp(to, share), -10.0 + 16.0 * share))
    };

    let [first, _] = [at(0, 0.0, -1.0), at(0, -4.0, 1.0)].map(|spot| {
        let (solid, home) = (Solid::cuboid(Vec3::splat(CRATE)), frame * spot.raised(CRATE / 2.0).place);
        let body = (
            RigidBody::Dynamic,
            Collider::cuboid(CRATE, CRATE, CRATE),
            ColliderDensity(18.0),
            Pulled(GRAVITY),
        );
        site.spawn((Crate(home), home, body, Piece { solid, paint: Paint::Wood })).id()
    });
    site.on(at(0, 0.0, 4.0), (Pad, Decoration::Pad));
    site.route.push(Stage::Push(first, at(0, 0.0, 4.0)));
    site.walk(at(0, 3.0, 2.0));
    site.coins([at(0, 3.0, 6.0)].into_iter().chain(row(1, 3.0, -3.0)).chain(row(2, -3.0, -3.0).take(2)));
    site.gem(at(2, 0.0, 1.0)).insert(Locked);
    site.coins([at(2, 3.0, 6.0)].into_iter().chain(row(3, 3.0, 0.0).take(2)));
    site.exit(at(3, -2.0, 3.0), Exit::Star);
    at(0, 0.0, -5.0)
}

pub(super) fn ring(site: &mut Site, centre: Vec3) -> Spot {
    const RADIUS: f32 = 12.0;
    const TUBE: f32 = 3.5;
    let frame = Transform::from_translation(centre);
    let planet = site.body(Solid::torus(RADIUS, TUBE), Paint::Icing, frame, Planet::SURFACE);
    // Each is in whole turns: along the ring, and round the tube from its top.
    let at = |along: f32, round: f32| {
        let turn = Quat::from_rotation_y(along * TAU);
        let up = turn * Quat::from_rotation_z(round * TAU) * Vec3::Y;
        Spot::new(planet, turn * Vec3::X * RADIUS + up * TUBE, up)
    };
    site.coins(along(24, |share| at(0.72 * share, 2.0 * share)));
    site.gem(at(0.76, 2.0));
    site.coins(along(3, |share| at(0.76 + 0.12 * share, 0.0)));
    site.exit(at(0.92, 0.0), Exit::Pipe);
    at(0.0, 0.0)
}

pub(super) fn hollow(site: &mut Site, centre: Vec3) -> Spot {
    const RADIUS: f32 = 13.0;
    let frame = Transform::from_translation(centre);
    let planet = site.body(Solid::sphere(RADIUS).hollow(), Paint::Cavern, frame, Planet::SURFACE);
    let at = |ahead: f32, right: f32| {
        Spot::new(planet, toward(180.0 - ahead, right) * RADIUS, -toward(180.0 - ahead, right))
    };

    for out in scattered(40) {
        site.on(Spot::new(planet, out * RADIUS, -out), Decoration::Crystal);
    }
    site.coins(along(14, |share| at(200.0 * share, 25.0 * (TAU * share).sin())));
    let mut top = at(200.0, 0.0);
    for (ahead, height) in [(218.0, 1.2), (240.0, 2.6), (265.0, 4.0)] {
        top = site.post(frame, at(ahead, 0.0), Vec2::new(1.4, height), Paint::Stone);
        site.route.push(Stage::Jump(top));
    }
    site.gem(top);
    site.coins(along(3, |share| at(280.0 + 35.0 * share, 20.0 * share)));
    site.exit(at(328.0, 28.0), Exit::Pipe);
    at(0.0, 0.0)
}

pub(super) fn spinner(site: &mut Site, centre: Vec3) -> Spot {
    const RADIUS: f32 = 8.0;
    let spin = (RigidBody::Kinematic, AngularVelocity(Vec3::Z * 0.4));
    // The post is a part of the planet, so that it spins too. With down to the centre, its side is still a wall.
    let planet = site.body(
        Solid::sphere(RADIUS),
        Paint::Stripes,
        Transform::from_translation(centre),
        (Planet::CENTRE, spin),
    );
    let at = ball(planet, RADIUS);
    let post = Piece { solid: Solid::cylinder(1.3, 3.0), paint: Paint::Stone };
    site.on(at(265.0, 0.0), (Collider::cylinder(1.3, 3.0), post));

    site.coins(along(14, |share| at(238.0 * share, 35.0 * (TAU * share).sin())));
    site.route.push(Stage::Jump(at(265.0, 0.0).raised(1.5)));
    site.gem(at(265.0, 0.0).raised(1.5));
    site.coins(along(2, |share| at(280.0 + 28.0 * share, -20.0 * share)));
    site.exit(at(322.0, -32.0), Exit::Star);
    at(0.0, 0.0)
}

pub(super) fn orbit(site: &mut Site, centre: Vec3) -> Spot {
    const RADIUS: f32 = 6.0;
    site.spawn((Decoration::Sun, Transform::from_translation(centre)));
    let cycle = Cycle { centre, cosine: Vec3::X * 24.0, sine: Vec3::Z * 24.0, period: 24.0 };
    let frame = Transform::from_translation(centre + cycle.cosine);
    let moving = (Planet::SURFACE, RigidBody::Kinematic, cycle);
    let planet = site.body(Solid::sphere(RADIUS), Paint::Ice, frame, moving);
    let at = ball(planet, RADIUS);

    site.coins(along(7, |share| at(160.0 * share, 30.0 * (PI * share).sin())));
    site.gem(at(185.0, 0.0));
    site.coins(along(5, |share| at(190.0 + 105.0 * share, -30.0 * share)));
    site.exit(at(320.0, -35.0), Exit::Star);
    at(0.0, 0.0)
}

pub(super) fn lagoon(site: &mut Site, centre: Vec3) -> Spot {
    const RADIUS: f32 = 9.0;
    const DEPTH: f32 = 3.0;
    let frame = Transform::from_translation(centre);
    let planet = site.body(Solid::sphere(RADIUS), Paint::Sand, frame, Planet::SURFACE);
    site.spawn((
        Water,
        Collider::sphere(1.0),
        Decoration::Sea,
        frame.with_scale(Vec3::splat(RADIUS + DEPTH)),
    ));
    let (bed, afloat) = (ball(planet, RADIUS), ball(planet, RADIUS + DEPTH - 1.0));
    let [start, end] =
        [0.0, 170.0].map(|ahead| site.post(frame, bed(ahead, 0.0), Vec2::new(2.5, 3.3), Paint::Sand));

    // Only a diver gets these.
    for spot in along(8, |share| bed(45.0 + 270.0 * share, 40.0)) {
        site.sensor(spot, 0.7, Coin);
    }
    site.coins(along(4, |share| afloat(15.0 + 40.0 * share, 0.0)));
    let vines = site.post(frame, bed(72.0, 0.0), Vec2::new(1.5, 7.5), Paint::Vines);
    site.coins([vines]);
    // Higher than a jump, but within reach of the hands.
    let mut top = site.post(frame, bed(88.0, 0.0), Vec2::new(1.7, 10.8), Paint::Stone);
    site.route.push(Stage::Jump(top));
    for _ in 0..2 {
        top = top.raised(1.9);
        site.body(Solid::cylinder(1.6, 0.3), Paint::Cloud, frame * top.raised(-0.15).place, OneWay);
        site.route.push(Stage::Jump(top));
    }
    site.gem(top);
    site.coins(along(3, |share| afloat(122.0 + 30.0 * share, 0.0)));
    site.route.push(Stage::Jump(end));
    site.exit(end, Exit::Star);
    start
}

pub(super) fn hills(site: &mut Site, centre: Vec3) -> Result<Spot> {
    const RINGS: u32 = 40;
    let ground = |up: Vec3| {
        let wave =
            (5.0 * up.x + 1.0).sin() * (4.0 * up.y).cos() + (6.0 * up.z).sin() * (3.0 * up.x + 2.0).cos();
        up * (15.0 + 1.1 * wave)
    };
    let corner = |ring: u32, step: u32| {
        // Exactly, so that the poles' corners are joined.
        let right = 180.0 * ring as f32 / RINGS as f32 - 90.0;
        let pole = ring.is_multiple_of(RINGS).then_some(Vec3::X * right.signum());
        ground(pole.unwrap_or_else(|| toward(180.0 * (step % (2 * RINGS)) as f32 / RINGS as f32, right)))
    };
    let cells = (0..RINGS).flat_map(|ring| (0..2 * RINGS).map(move |step| (ring, step)));
    let vertices: Vec<_> = cells
        .flat_map(|(ring, step)| {
            [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(|(a, b)| corner(ring + a, step + b))
        })
        .collect();
    let triangles: Vec<_> =
        (0..vertices.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
    let frame = Transform::from_translation(centre);
    let planet =
        site.body(Solid::from_triangles(&vertices, &triangles)?, Paint::Hills, frame, Planet::CENTRE);
    let at = |ahead: f32, right: f32| Spot::new(planet, ground(toward(ahead, right)), toward(ahead, right));

    for (ahead, right) in
        [(20.0, 35.0), (50.0, -40.0), (110.0, 55.0), (200.0, -45.0), (260.0, 40.0), (340.0, -25.0)]
    {
        site.tree(frame, at(ahead, right));
    }
    // A fence that the grumps must find their way round.
    for post in -3_i8..=3 {
        site.post(
            frame,
            at(150.0 - 0.6 * f32::from(post * post), 4.0 * f32::from(post) + 28.0),
            Vec2::new(0.5, 1.4),
            Paint::Wood,
        );
    }
    for (ahead, right) in [(105.0, 8.0), (135.0, -15.0), (165.0, 26.0)] {
        site.spawn((Enemy::bundle(), frame * at(ahead, right).raised(1.0).place));
    }
    site.coins(along(6, |share| at(65.0 * share, 12.0 * (PI * share).sin())));
    site.route.push(Stage::StompAll);
    site.gem(at(195.0, 0.0)).insert(Locked);
    site.coins(along(9, |share| at(197.0 + 100.0 * share, -15.0 * (PI * share).sin())));
    site.exit(at(310.0, 0.0), Exit::Star);
    Ok(at(0.0, 0.0))
}
