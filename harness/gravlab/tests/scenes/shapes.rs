//! Ground of every shape, and on any layers.

use bevy::prelude::*;
use gravlab_avian::avian3d::prelude as avian;
use gravlab_bevy::prelude::*;
use gravlab_rapier::bevy_rapier3d::prelude as rapier;

use crate::game::Kind;
use crate::stage::*;

/// Shapes that are level for 10 m round their axis, each with the height of that top.
fn grounds() -> Vec<(&'static str, f32, avian::Collider, rapier::Collider)> {
    let cells: Vec<_> = (0..144).map(|index| IVec3::new(index % 12 - 6, -1, index / 12 - 6)).collect();
    let corners: Vec<_> = (0..8)
        .map(|bits| Vec3::from_array([1, 2, 4].map(|bit| if bits & bit == 0 { -12.0 } else { 12.0 })))
        .collect();
    let (size, lower) = (Vec3::new(24.0, 1.0, 24.0), Vec3::Y * -3.0);
    vec![
        (
            "a heightfield",
            0.0,
            avian::Collider::heightfield(vec![vec![0.0; 9]; 9], size),
            rapier::Collider::heightfield(vec![0.0; 81], 9, 9, size),
        ),
        (
            "voxels",
            0.0,
            avian::Collider::voxels(Vec3::splat(2.0), &cells),
            rapier::Collider::voxels(Vec3::splat(2.0), &cells),
        ),
        (
            "a half-space",
            0.0,
            avian::Collider::half_space(Vec3::Y),
            rapier::Collider::halfspace(Vec3::Y).unwrap(),
        ),
        ("a cylinder", 1.0, avian::Collider::cylinder(12.0, 2.0), rapier::Collider::cylinder(1.0, 12.0)),
        (
            "a hull",
            12.0,
            avian::Collider::convex_hull(corners.clone()).unwrap(),
            rapier::Collider::convex_hull(&corners).unwrap(),
        ),
        (
            "a compound",
            -2.0,
            avian::Collider::compound(vec![(
                lower,
                Quat::IDENTITY,
                avian::Collider::cuboid(24.0, 2.0, 24.0),
            )]),
            rapier::Collider::compound(vec![(
                lower,
                Quat::IDENTITY,
                rapier::Collider::cuboid(12.0, 1.0, 12.0),
            )]),
        ),
    ]
}

#[test]
fn a_walker_lands_and_walks_on_a_planet_of_any_shape() {
    for (name, top, on_avian, on_rapier) in grounds() {
        // The pull of `summed-gravity` fades to nothing so far from the centre of so small a planet.
        with_each(&GAMES, "summed-gravity", |mut stage, walker| {
            // Its centre is so far below that every technique finds down along -Y.
            let planet = stage.shaped(
                (Planet::SURFACE, Transform::from_xyz(0.0, -1000.0, 0.0)),
                None,
                Some(Kind::Fixed),
            );
            let ground = stage.spawn((stage.under(planet), Transform::from_xyz(0.0, 1000.0 - top, 0.0)));
            match stage.is_avian() {
                true => stage.entity(ground).insert(on_avian.clone()),
                false => stage.entity(ground).insert(on_rapier.clone()),
            };
            let walker = stage.walker(walker, [0.3, 0.5, 0.3]);
            stage.run(0.8);
            stage.steer(walker, Vec2::Y, false);
            stage.run(1.0);
            near(&format!("its height on {name}"), stage.place(walker).y, 0.9, 0.06)?;
            near(&format!("its walk on {name}"), stage.place(walker).z, -4.7, 0.6)
        });
    }
}

#[test]
fn a_planet_that_is_a_lone_collider_holds_up_a_crate() {
    on_each(&PLUGINS, |mut stage| {
        stage.shaped(Planet::SURFACE, Some(Solid::sphere(10.0)), None);
        let loose = stage.add(block([1.0; 3], [0.0, 11.0, 0.0]).being(Role::Loose(20.0, Vec3::ZERO)));
        stage.run(1.5);
        near("its distance from the centre", stage.place(loose).length(), 10.5, 0.03)
    });
}

#[test]
fn ground_on_the_games_own_layers_holds_what_has_none() {
    with_each(&GAMES, "", |mut stage, walker| {
        let floor = stage.floor();
        stage.set_layers(floor, 0b10, 0b01);
        let loose = stage.add(ball(0.5, [5.0, 2.0, 0.0]).being(Role::Loose(20.0, Vec3::ZERO)));
        let walker = stage.walker(walker, [0.0, 0.5, 0.0]);
        stage.run(1.0);
        near("the walker's height", stage.place(walker).y, 0.9, 0.03)?;
        near("the ball's", stage.place(loose).y, 0.5, 0.03)?;
        near("the drop to the ground", stage.gravity(Vec3::new(-5.0, 3.0, 0.0)).1.unwrap_or(0.0), 3.0, 1e-3)
    });
}

#[test]
fn a_walker_obeys_its_own_layers_and_gravity_obeys_none() {
    with_each(&GAMES, BLIND, |mut stage, walker| {
        stage.floor();
        let walls = [-2.0, -6.0].map(|z| stage.add(block([20.0, 6.0, 1.0], [0.0, 3.0, z])));
        stage.set_layers(walls[0], 0b100, u32::MAX);
        let walker = stage.walker(walker, [0.0; 3]);
        stage.set_layers(walker, 0b10, 0b11);
        stage.steer(walker, Vec2::Y, false);
        let farthest = stage.path(walker, 1.5).iter().map(|place| -place.z).fold(0.0, f32::max);
        require(
            &format!("it passes the first wall and not the second, but got {farthest} m"),
            (4.0..5.5).contains(&farthest),
        )
    });
    on_each(&GAMES, |mut stage| {
        let planet = stage.shaped(Planet::SURFACE, Some(Solid::torus(10.0, 3.0)), Some(Kind::Fixed));
        stage.shaped(
            (stage.under(planet), Transform::from_xyz(0.0, 0.0, 10.0)),
            Some(Solid::sphere(1.0)),
            None,
        );
        stage.set_layers(planet, 0, 0);
        let walker = stage.walker(hero(), [10.0, 20.0, 0.0]);
        stage.run(1.0);
        near("its fall", stage.place(walker).y, 20.9 - GRAVITY / 2.0, 0.3)
    });
}

#[test]
fn walkers_on_one_layer_of_the_games_own_pass_through_each_other() {
    with_each(&PLUGINS, "", |mut stage, walker| {
        stage.floor();
        let pair = [0.0, -2.0].map(|z| stage.walker(walker.clone(), [0.0, 0.0, z]));
        pair.iter().for_each(|&each| stage.set_layers(each, 0b10, u32::MAX));
        stage.steer(pair[0], Vec2::Y, false);
        stage.run(1.0);
        at("the one that stands", stage.place(pair[1]), Vec3::new(0.0, 0.9, -2.0), 0.05)?;
        require("the other is past it", stage.place(pair[0]).z < -4.0)
    });
}
