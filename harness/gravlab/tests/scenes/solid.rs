//! What blocks a walker and what does not: other walkers, its own colliders, layers and disabled things.

use bevy::prelude::*;
use gravlab_avian::avian3d::prelude as avian;
use gravlab_bevy::prelude::*;
use gravlab_rapier::bevy_rapier3d::prelude as rapier;

use crate::stage::*;

fn meet(stage: &mut Stage, walker: &Walker, block: bool) -> [Thing; 2] {
    stage.floor();
    let pair = [0.0, -3.0].map(|z| stage.walker(walker.clone(), [0.0, 0.0, z]));
    for (each, way) in pair.into_iter().zip([1.0, -1.0]) {
        stage.steer(each, Vec2::Y * way, false);
        if block {
            stage.entity(each).insert(Blocking);
        }
    }
    stage.run(1.0);
    pair
}

#[test]
fn walkers_pass_through_each_other_unless_they_block_and_then_both_are_told() {
    with_each(&HOSTS, "", |mut stage, walker| {
        let [first, _] = meet(&mut stage, &walker, false);
        near("its walk", stage.place(first).z, -5.0, 0.4)
    });
    with_each(&HOSTS, BLIND, |mut stage, walker| {
        let [first, second] = meet(&mut stage, &walker, true);
        for _ in 0..10 {
            stage.tick();
            near("their distance", stage.place(first).z - stage.place(second).z, 0.8, 0.04)?;
        }
        require(
            "both are told",
            !stage.touches(first, second).is_empty() && !stage.touches(second, first).is_empty(),
        )
    });
}

#[test]
fn one_walker_stands_on_another_and_is_carried() {
    for order in [[0.0, 3.0], [3.0, 0.0]] {
        on_each(&HOSTS, |mut stage| {
            stage.floor();
            let mut pair = order.map(|height| stage.walker(hero(), [0.0, height, 0.0]));
            pair.into_iter().for_each(|each| _ = stage.entity(each).insert(Blocking));
            pair.sort_by(|&a, &b| stage.place(a).y.total_cmp(&stage.place(b).y));
            let [lower, upper] = pair;
            stage.run(1.0);
            near("the upper one's height", stage.place(upper).y, 2.7, 0.01)?;
            let kinds = [(upper, lower), (lower, upper)]
                .map(|(a, b)| stage.touches(a, b).first().map(|touch| touch.kind));
            require("both are told", kinds == [Some(TouchingKind::Ground), Some(TouchingKind::Ceiling)])?;
            stage.steer(lower, Vec2::Y * 0.4, false);
            stage.run(1.0);
            near("the lower one's walk", stage.place(lower).z, -2.0, 0.05)?;
            near("the upper one's ride", stage.place(upper).z, -2.0, 0.1)
        });
    }
}

#[test]
fn a_walker_ignores_the_colliders_that_it_carries() {
    with_each(&PLUGINS, "", |mut stage, walker| {
        stage.floor();
        let (walker, held) = (stage.walker(walker, [0.0; 3]), Transform::from_xyz(0.0, 0.2, -0.4));
        if stage.is_avian() {
            stage.entity(walker).with_child((held, avian::Collider::cuboid(0.6, 0.6, 0.6)));
        } else {
            stage.entity(walker).with_child((held, rapier::Collider::cuboid(0.3, 0.3, 0.3)));
        }
        stage.run(1.5);
        near("its drift", stage.place(walker).distance(Vec3::Y * 0.9), 0.0, 0.02)?;
        stage.steer(walker, Vec2::Y, false);
        stage.run(1.0);
        near("its walk", stage.place(walker).z, -5.0, 0.4)
    });
}

/// Puts a thing on these layers, and lets it meet those.
fn set_layers(stage: &mut Stage, thing: Thing, on: u32, meets: u32) {
    let groups = rapier::CollisionGroups::new(
        rapier::Group::from_bits_retain(on),
        rapier::Group::from_bits_retain(meets),
    );
    if stage.is_avian() {
        stage.entity(thing).insert(avian::CollisionLayers::from_bits(on, meets));
    } else {
        stage.entity(thing).insert(groups);
    }
}

#[test]
fn a_games_own_layers_are_kept_through_a_crouch_and_queries_obey_them() {
    with_each(&PLUGINS, BLIND, |mut stage, walker| {
        stage.floor();
        let walker = stage.walker(walker.with_move(Crouch::default()), [0.0; 3]);
        set_layers(&mut stage, walker, 0b10, !0b100);
        // The first excludes the walker, the walker excludes the second, and the third is solid.
        for (z, on, meets) in [(-2.0, 0b1, !0b10), (-4.0, 0b100, !0), (-6.0, 0b1000, 0b10)] {
            let wall = stage.add(block([9.0, 4.0, 0.4], [0.0, 2.0, z]));
            set_layers(&mut stage, wall, on, meets);
        }
        for is_held in [false, true, false] {
            stage.special::<Crouch>(walker).is_held = is_held;
            stage.run(0.2);
        }
        stage.steer(walker, Vec2::Y, false);
        stage.run(2.0);
        near("where it stops", stage.place(walker).z, -5.4, 0.05)?;
        let entity = stage.entity(walker);
        let on_avian =
            entity.get::<avian::CollisionLayers>().map(|layers| (layers.memberships.0, layers.filters.0));
        let on_rapier = entity
            .get::<rapier::CollisionGroups>()
            .map(|groups| (groups.memberships.bits(), groups.filters.bits()));
        require("its layers are kept", on_avian.or(on_rapier) == Some((0b10, !0b100)))
    });
}

fn disable(stage: &mut Stage, thing: Thing, is_disabled: bool) {
    match (stage.is_avian(), is_disabled) {
        (true, true) => _ = stage.entity(thing).insert(avian::RigidBodyDisabled),
        (false, true) => _ = stage.entity(thing).insert(rapier::RigidBodyDisabled),
        (_, false) => {
            _ = stage.entity(thing).remove::<(avian::RigidBodyDisabled, rapier::RigidBodyDisabled)>()
        }
    }
}

#[test]
fn a_disabled_walker_stands_and_goes_on_afterwards() {
    with_each(&PLUGINS, "", |mut stage, walker| {
        let walker = stage.standing(walker);
        stage.steer(walker, Vec2::Y, false);
        for (is_disabled, expected) in [(true, 0.0), (false, -5.0)] {
            disable(&mut stage, walker, is_disabled);
            stage.run(1.0);
            near("its walk", stage.place(walker).z, expected, 0.08 * expected.abs())?;
        }
        Ok(())
    });
}

#[test]
fn a_disabled_planet_neither_pulls_nor_blocks() {
    on_each(&PLUGINS, |mut stage| {
        stage.floor();
        let moon = stage.add(ball(2.0, [0.0, 5.0, 0.0]).planet());
        let walker = stage.settled(hero(), [0.0, 7.0, 0.0]);
        disable(&mut stage, moon, true);
        stage.run(1.5);
        near("its height", stage.place(walker).y, 0.9, 0.01)
    });
}

#[test]
fn a_platform_that_is_animated_through_its_transform_carries_as_one_with_a_velocity_does() {
    // `hybrid` stands only on planets, and `pivot` rides only on its own.
    with_each(&PLUGINS, "hybrid pivot", |stage, walker| {
        let velocity = Vec3::new(0.0, 1.0, 3.0);
        let [animated, driven] = [true, false].map(|is_animated| {
            let mut stage = Stage::new(stage.host);
            stage.floor();
            let platform = stage.add(block([4.0, 0.5, 4.0], [0.0, 1.0, 0.0]).being(Role::Moving(Vec3::ZERO)));
            let walker = stage.settled(walker.clone(), [1.0, 1.25, 0.0]);
            let mut creep = 0_f32;
            for tick in 0..60 {
                if is_animated {
                    let mut entity = stage.entity(platform);
                    let mut transform = entity.get_mut::<Transform>().unwrap();
                    transform.translation += velocity * DT;
                    transform.rotate_y(DT);
                } else {
                    stage.set_velocity(platform, velocity, Vec3::Y);
                }
                stage.tick();
                if tick >= 30 {
                    creep = creep.max(stage.of(walker).status().walk().length());
                }
            }
            let on_it = stage.pose(platform).to_matrix().inverse().transform_point3(stage.place(walker));
            (on_it.distance(Vec3::new(1.0, 1.15, 0.0)), creep)
        });
        // A dynamic body slips at so sudden a start.
        near("its slip", animated.0, 0.0, driven.0 + 0.03)?;
        near("its speed over the platform", animated.1, 0.0, driven.1 + 0.02)
    });
}

#[test]
fn the_feet_stay_down_through_a_change_of_height_and_it_waits_for_room_to_stand() {
    // `pivot` takes a roof within its height for the ground, and `raycast-normal` takes the nearest surface for down.
    with_each(&HOSTS, "pivot raycast-normal", |mut stage, walker| {
        stage.add(block([9.0, 1.0, 4.0], [0.0, 1.6, -4.0]));
        let walker = stage.standing(walker);
        stage.of(walker).character.capsule.height = 0.9;
        for _ in 0..10 {
            stage.tick();
            near("its centre, crouched", stage.place(walker).y, 0.45, 0.01)?;
        }
        stage.steer(walker, Vec2::Y, false);
        stage.run(0.8);
        stage.of(walker).character.capsule.height = 1.8;
        stage.run(0.2);
        near("its centre, in the tunnel", stage.place(walker).y, 0.45, 0.02)?;
        near("its size, in the tunnel", stage.of(walker).capsule().height, 0.9, 0.0)?;
        stage.run(0.6);
        near("its centre, beyond", stage.place(walker).y, 0.9, 0.04)
    });
}
