//! Components on parents and children, under any transform.

use bevy::prelude::*;
use gravlab_avian::avian3d::prelude as avian;
use gravlab_bevy::prelude::*;
use gravlab_rapier::bevy_rapier3d::prelude as rapier;

use crate::game::Kind;
use crate::stage::*;

#[test]
fn a_walker_and_its_camera_are_where_they_were_put_under_any_root() {
    let moved = Transform::from_xyz(100.0, 0.0, 0.0);
    let turned = moved.with_rotation(Quat::from_euler(EulerRot::XYZ, 0.4, 1.0, -0.7));
    for root in [moved, turned, turned.with_scale(Vec3::splat(2.5))] {
        with_each(&GAMES, "", |mut stage, walker| {
            stage.floor();
            let [free, child] = [(); 2].map(|()| stage.walker(walker.clone(), [0.0; 3]));
            let cameras = [free, child].map(|target| stage.spawn(Follow::new(stage.id(target))));
            let (parent, own) =
                (stage.spawn(root), GlobalTransform::from(stage.pose(child)).reparented_to(&root.into()));
            let parent = stage.under(parent);
            stage.entity(child).insert((parent.clone(), own));
            stage.entity(cameras[1]).insert(parent);
            stage.run(0.3);
            at("where it stands", stage.seen(child).translation, Vec3::Y * 0.9, 0.03)?;
            [free, child].iter().for_each(|&each| stage.steer(each, Vec2::Y, true));
            stage.run(0.5);
            at("the walker", stage.seen(child).translation, stage.seen(free).translation, 0.01)?;
            at("the camera", stage.seen(cameras[1]).translation, stage.seen(cameras[0]).translation, 0.01)?;
            at("its aim", *stage.seen(cameras[1]).forward(), *stage.seen(cameras[0]).forward(), 0.01)
        });
    }
}

#[test]
fn a_walker_of_scale_two_stands_on_the_ground() {
    with_each(&GAMES, "", |mut stage, walker| {
        stage.floor();
        let walker = stage.walker(walker, [0.0; 3]);
        stage.entity(walker).get_mut::<Transform>().unwrap().scale = Vec3::splat(2.0);
        stage.run(0.5);
        near("its height", stage.place(walker).y, 0.9, 0.03)?;
        at("its scale", stage.pose(walker).scale, Vec3::splat(2.0), 0.0)
    });
}

#[test]
fn a_planet_pulls_from_a_parent_or_a_child_with_a_body_or_none() {
    for (is_on_parent, kind) in
        [(true, None), (true, Some(Kind::Fixed)), (false, None), (false, Some(Kind::Fixed))]
    {
        with_each(&GAMES, "", |mut stage, walker| {
            let parent = stage.shaped(Transform::from_xyz(0.0, -50.0, 0.0), None, kind);
            let child = stage.shaped(
                (stage.under(parent), Transform::IDENTITY),
                Some(Solid::cylinder(50.0, 100.0)),
                None,
            );
            stage.entity(if is_on_parent { parent } else { child }).insert(Planet::SURFACE);
            let walker = stage.walker(walker, [0.0, 0.5, 0.0]);
            stage.run(1.0);
            at(&format!("where it lands, {is_on_parent} {kind:?},"), stage.place(walker), Vec3::Y * 0.9, 0.05)
        });
    }
}

#[test]
fn a_hollow_planet_that_gets_a_child_still_pulls_outward() {
    on_each(&PLUGINS, |mut stage| {
        let planet = stage.shaped(Planet::CENTRE, Some(Solid::sphere(20.0).hollow()), Some(Kind::Fixed));
        stage.run(0.1);
        stage.shaped(
            (stage.under(planet), Transform::from_xyz(0.0, -19.0, 0.0)),
            Some(Solid::cuboid(Vec3::ONE)),
            None,
        );
        stage.run(0.1);
        at("down", stage.gravity(Vec3::X * 15.0).0.unwrap_or_default(), Vec3::X, 1e-4)
    });
}

#[test]
fn a_spinning_planet_that_gets_a_child_turns_about_its_origin() {
    on_each(&PLUGINS, |mut stage| {
        let planet = stage.shaped(Planet::SURFACE, Some(Solid::sphere(10.0)), Some(Kind::Kinematic));
        stage.set_velocity(planet, Vec3::ZERO, Vec3::Z * 0.5);
        stage.run(0.5);
        stage.shaped(
            (stage.under(planet), Transform::from_xyz(0.0, 11.0, 0.0)),
            Some(Solid::cuboid(Vec3::splat(2.0))),
            None,
        );
        stage.run(2.0);
        at("its centre", stage.place(planet), Vec3::ZERO, 1e-3)?;
        near("its turn", stage.pose(planet).rotation.angle_between(Quat::IDENTITY), 1.25, 0.02)
    });
}

#[test]
fn a_house_that_is_a_level_body_under_a_planet_is_an_obstacle_that_rides_along() {
    for kind in [None, Some(Kind::Fixed)] {
        on_each(&GAMES, |mut stage| {
            let planet =
                stage.add(block([200.0; 3], [0.0, -100.0, 0.0]).planet().being(Role::Moving(Vec3::X * 2.0)));
            let own = (LevelBody, stage.under(planet), Transform::from_xyz(0.0, 102.0, -6.0));
            let house = stage.shaped(own, Some(Solid::cuboid(Vec3::splat(4.0))), kind);
            let walker = stage.walker(hero(), [0.0; 3]);
            stage.steer(walker, Vec2::Y, false);
            stage.run(3.0);
            at("the house", stage.seen(house).translation, Vec3::new(6.0, 2.0, -6.0), 0.05)?;
            let radius = Character::default().capsule.radius;
            at("the walker", stage.place(walker), Vec3::new(6.0, 0.9, radius - 4.0), 0.05)?;
            at("its up", *stage.pose(walker).up(), Vec3::Y, 0.01)?;
            require("it is told of the house", stage.touches(walker, house).len() == 1)
        });
    }
}

#[test]
fn a_lone_collider_goes_with_a_parent_that_gets_a_body_later() {
    on_each(&GAMES, |mut stage| {
        let planet = stage.spawn((Planet::SURFACE, Transform::from_xyz(0.0, -10.0, 0.0)));
        let ground =
            stage.shaped((stage.under(planet), Transform::IDENTITY), Some(Solid::sphere(10.0)), None);
        let (walker, engine) = (stage.settled(hero(), [0.0; 3]), stage.engine());
        crate::game::rigid_body(&mut stage.entity(planet), engine, Kind::Kinematic);
        stage.run(0.1);
        stage.set_velocity(planet, Vec3::X * 2.0, Vec3::ZERO);
        stage.run(1.0);
        at("the ground", stage.seen(ground).translation, Vec3::new(2.0, -10.0, 0.0), 0.01)?;
        at("the walker", stage.place(walker), Vec3::new(2.0, 0.9, 0.0), 0.01)
    });
}

#[test]
fn a_mark_counts_from_when_it_is_added_until_it_is_removed() {
    on_each(&PLUGINS, |mut stage| {
        let parent = stage.spawn(Transform::from_xyz(30.0, 0.0, 0.0));
        stage.shaped((stage.under(parent), Transform::IDENTITY), Some(Solid::sphere(5.0)), Some(Kind::Fixed));
        stage.run(0.1);
        require("no gravity before", stage.gravity(Vec3::ZERO).0.is_none())?;
        stage.entity(parent).insert(Planet::SURFACE);
        stage.tick();
        at("down", stage.gravity(Vec3::ZERO).0.unwrap_or_default(), Vec3::X, 1e-4)?;
        stage.entity(parent).remove::<Planet>();
        stage.tick();
        require("no gravity after", stage.gravity(Vec3::ZERO).0.is_none())
    });
}

#[test]
fn a_solid_that_a_walker_carries_shoves_nothing_and_is_solid_again_when_it_is_dropped() {
    for kind in [None, Some(Kind::Kinematic)] {
        on_each(&PLUGINS, |mut stage| {
            let walker = stage.standing(hero());
            let own = (stage.under(walker), Transform::from_xyz(2.0, 0.0, 0.0));
            let load = stage.shaped(own, Some(Solid::cuboid(Vec3::ONE)), kind);
            let loose = stage.add(block([2.0; 3], [2.5, 1.0, -3.0]).being(Role::Loose(5000.0, Vec3::ZERO)));
            stage.steer(walker, Vec2::Y, false);
            stage.run(1.2);
            at("the crate", stage.place(loose), Vec3::new(2.5, 1.0, -3.0), 0.02)?;
            at("the load", stage.seen(load).translation, Vec3::new(2.0, 0.9, -6.0), 0.1)?;
            stage.steer(walker, Vec2::ZERO, false);
            match stage.is_avian() {
                true => stage.entity(load).remove_parent_in_place().insert(avian::RigidBody::Dynamic),
                false => stage.entity(load).remove_parent_in_place().insert(rapier::RigidBody::Dynamic),
            };
            stage.run(1.0);
            at("where it is dropped", stage.place(load), Vec3::new(2.0, 0.5, -6.0), 0.1)
        });
    }
}
