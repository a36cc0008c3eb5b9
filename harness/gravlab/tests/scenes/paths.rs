//! Finding the way. The shortest lengths come from geometry.

use std::f32::consts::PI;

use bevy::prelude::*;
use gravlab_bevy::prelude::*;

use crate::stage::*;
use crate::worlds::*;

/// Higher than a jump, m.
const TALL: f32 = 3.0;

fn progress(stage: &mut Stage, walker: Thing) -> Progress {
    stage.entity(walker).get::<Destination>().unwrap().progress()
}

fn send(site: &mut Site, walker: Walker, from: [f32; 3], to: [f32; 3]) -> Thing {
    let (walker, flag) = (site.walker(walker, from), site.flag(to));
    let goal = Destination::entity(site.stage.id(flag));
    site.stage.entity(walker).insert(goal);
    walker
}

/// What it did until it arrived or found no way.
struct Journey {
    end: Progress,
    /// Of its feet's path, m.
    length: f32,
    jumps: usize,
}

fn follow(stage: &mut Stage, walker: Thing, seconds: f32) -> Journey {
    let half = stage.of(walker).character.capsule.half_height();
    let feet = |stage: &Stage| stage.pose(walker).transform_point(Vec3::NEG_Y * half);
    let (mut length, jumps) = (0.0, stage.count::<Jumped>());
    for _ in 0..(seconds / DT) as u32 {
        let before = feet(stage);
        stage.tick();
        length += before.distance(feet(stage));
        if !matches!(progress(stage, walker), Progress::Waiting | Progress::Going) {
            break;
        }
    }
    Journey { end: progress(stage, walker), length, jumps: jumps() }
}

fn arrives(site: &mut Site, walker: Thing, [x, y, z]: [f32; 3]) -> Result<Journey, String> {
    let journey = follow(&mut site.stage, walker, 40.0);
    let half = site.stage.of(walker).character.capsule.half_height();
    at("where it ends", site.offset(walker, [x, y + half, z]), Vec3::ZERO, 0.35)
        .map_err(|why| format!("{why}, while {:?}", journey.end))?;
    require("it says that it has arrived", journey.end == Progress::Arrived)?;
    Ok(journey)
}

fn travel(site: &mut Site, walker: Walker, from: [f32; 3], to: [f32; 3]) -> Result<Journey, String> {
    let walker = send(site, walker, from, to);
    arrives(site, walker, to)
}

fn has_no_way(site: &mut Site, walker: Walker, from: [f32; 3], to: [f32; 3]) -> Check {
    let walker = send(site, walker, from, to);
    let journey = follow(&mut site.stage, walker, 1.0);
    require(&format!("no way, and not {:?}", journey.end), journey.end == Progress::NoWay)
}

fn grounded() -> Walker {
    hero().with_character(Character::default().with_jump_height(0.0))
}

fn u_wall(site: &mut Site) {
    for [from, to] in [[[-3.5, 3.0], [-3.5, -2.0]], [[-3.5, -2.0], [3.5, -2.0]], [[3.5, -2.0], [3.5, 3.0]]] {
        site.wall(from, to, TALL);
    }
}

#[test]
fn twenty_chasers_get_round_a_u_shaped_wall_on_every_kind_of_world() {
    on_worlds(&GLOBES, &GAMES, |mut site| {
        u_wall(&mut site);
        let quarry = site.walker(hero(), [0.0, 0.0, -7.0]);
        let chase = Destination::entity(site.stage.id(quarry)).within(1.0);
        let chasers =
            (0..20).map(|each| site.walker(hero(), [(each % 5 - 2) as f32, 0.0, (each / 5) as f32]));
        let chasers: Vec<_> = chasers.collect();
        chasers.iter().for_each(|&each| _ = site.stage.entity(each).insert(chase.clone()));
        site.stage.run(7.0);
        let is_there = |each: &&Thing| site.stage.place(**each).distance(site.stage.place(quarry)) < 1.2;
        near("how many arrive", chasers.iter().filter(is_there).count() as f32, 20.0, 0.0)
    });
}

#[test]
fn every_technique_that_meets_walls_gets_round_one_with_every_feel() {
    for feel in [Feel::INSTANT, Feel::GALAXY, Feel::PRECISE] {
        // `raycast-normal` walks up walls, and `wall-jump` has no down but -Y.
        with_each(&PLUGINS, "hybrid pivot raycast-normal wall-jump", |stage, walker| {
            let mut site = Site::new(stage.host, Globe::Sphere);
            u_wall(&mut site);
            let walker = walker.with_character(Character::default().with_feel(feel));
            travel(&mut site, walker, [0.0; 3], [0.0, 0.0, -6.0])
                .map(drop)
                .map_err(|why| format!("{feel:?}: {why}"))
        });
    }
}

#[test]
fn a_path_is_within_a_tenth_of_a_great_circle() {
    for (x, z) in [(0.3, 0.0), (0.5, 0.5), (-0.2, 0.9), (0.7, -0.7)] {
        on_worlds(&[Globe::Sphere, Globe::Hollow], &PLUGINS, |mut site| {
            let [x, z] = [x, z].map(|share: f32| share * PI * RADIUS);
            let length = travel(&mut site, hero(), [0.0; 3], [x, 0.0, z])?.length;
            near("its share of the arc", length / x.hypot(z), 1.04, 0.06)
        });
    }
}

#[test]
fn a_path_is_within_a_tenth_of_a_line_on_the_unfolded_cube() {
    for (from, to) in [([0.0, 0.0, 3.0], [0.0, 0.0, -13.0]), ([-8.0, 0.0, 5.0], [7.0, 0.0, -12.0])] {
        on_worlds(&[Globe::Cube], &PLUGINS, |mut site| {
            let length = travel(&mut site, hero(), from, to)?.length;
            near("its share of the line", length / Vec3::from(from).distance(to.into()), 1.04, 0.06)
        });
    }
    // From the middle of one face to that of the opposite one is two sides.
    on_each(&PLUGINS, |mut stage| {
        stage.add(block([10.0; 3], [0.0; 3]).planet());
        let walker = stage.walker(hero(), [0.0, 5.0, 0.0]);
        stage.entity(walker).insert(Destination::place(Vec3::Y * -5.0));
        let length = follow(&mut stage, walker, 10.0).length;
        at("where it ends", stage.place(walker), Vec3::Y * -5.9, 0.2)?;
        near("its share of the line", length / 20.0, 1.04, 0.06)
    });
}

#[test]
fn a_path_is_within_a_tenth_of_a_string_pulled_round_a_wall() {
    on_worlds(&[Globe::Flat], &PLUGINS, |mut site| {
        site.part([10.0, 2.0 * TALL, 1.0], [0.0; 3]);
        let length = travel(&mut site, hero(), [1.0, 0.0, 6.0], [-2.0, 0.0, -9.0])?.length;
        // By the corners at x = -5, for a walker with no width.
        near("its share of the string", length / (6_f32.hypot(5.5) + 1.0 + 3_f32.hypot(8.5)), 1.05, 0.05)
    });
}

#[test]
fn a_door_lets_through_only_those_that_fit() {
    for (radius, height, fits) in [(0.4, 1.8, true), (0.6, 1.8, false), (0.4, 2.4, false), (0.15, 0.5, true)]
    {
        on_worlds(&[Globe::Flat], &PLUGINS, |mut site| {
            // A room with a door that is 1 m wide and 2 m high.
            for side in [-1.0, 1.0] {
                site.part([0.4, 8.0, 6.0], [3.0 * side, 0.0, 0.0]);
                site.part([2.5, 8.0, 0.4], [1.75 * side, 0.0, 3.0]);
            }
            site.part([6.0, 8.0, 0.4], [0.0, 0.0, -3.0]);
            site.part([1.0, 2.0, 0.4], [0.0, 3.0, 3.0]);
            let character =
                Character::default().with_capsule(Capsule { height, radius }).with_jump_height(0.0);
            let (walker, from, to) = (hero().with_character(character), [0.0; 3], [2.0, 0.0, -6.0]);
            if fits {
                travel(&mut site, walker, from, to).map(drop)
            } else {
                has_no_way(&mut site, walker, from, to)
            }
        });
    }
}

/// A deck that is 3 m high and 4 m square, round the middle of the map.
fn deck(site: &mut Site) {
    site.part([4.0, 6.0, 4.0], [0.0; 3]);
}

#[test]
fn it_goes_up_stairs_that_it_can_step() {
    for (steps, can) in [(15, true), (5, false)] {
        on_worlds(&[Globe::Flat], &PLUGINS, |mut site| {
            deck(&mut site);
            let (rise, tread) = (3.0 / steps as f32, 6.0 / steps as f32);
            for step in (0..steps).map(|step| step as f32) {
                site.part([2.0, 2.0 * (3.0 - step * rise), tread], [0.0, 0.0, -2.0 - (step + 0.5) * tread]);
            }
            let (from, to) = ([0.0, 0.0, 5.0], [0.0, 3.0, 0.0]);
            if !can {
                return has_no_way(&mut site, grounded(), from, to);
            }
            travel(&mut site, grounded(), from, to)?;
            travel(&mut site, grounded(), to, from).map(drop)
        });
    }
}

#[test]
fn it_goes_up_a_ramp_that_is_not_too_steep() {
    for (degrees, can) in [(20_f32, true), (40.0, true), (65.0, false)] {
        on_worlds(&[Globe::Flat], &PLUGINS, |mut site| {
            deck(&mut site);
            let (ramp, tilt) =
                (site.part([2.0, 0.4, 12.0], [0.0, 3.0, -2.0]), Quat::from_rotation_x(-degrees.to_radians()));
            let mut ramp = site.stage.entity(ramp);
            let mut ramp = ramp.get_mut::<Transform>().unwrap();
            *ramp = ramp.with_rotation(tilt) * Transform::from_xyz(0.0, -0.2, -6.0);
            let (from, to) = ([0.0, 0.0, 5.0], [0.0, 3.0, 0.0]);
            if can {
                travel(&mut site, grounded(), from, to).map(drop)
            } else {
                has_no_way(&mut site, grounded(), from, to)
            }
        });
    }
}

#[test]
fn it_jumps_a_gap_and_up_a_ledge_within_its_reach_and_only_where_it_must() {
    // A jump of 2 m lasts 0.89 s, and so carries 4.5 m.
    for feel in [Feel::INSTANT, Feel::GALAXY] {
        let walker = hero().with_character(Character::default().with_feel(feel));
        for (gap, rise, can) in
            [(2.0, 0.0, true), (0.0, 1.5, true), (1.5, 1.0, true), (6.0, 0.0, false), (0.0, 2.6, false)]
        {
            on_worlds(&[Globe::Flat], &PLUGINS, |mut site| {
                deck(&mut site);
                site.part([4.0, 2.0 * (3.0 + rise), 4.0], [0.0, 0.0, -4.0 - gap]);
                let (from, to) = ([0.0, 3.0, 0.0], [0.0, 3.0 + rise, -4.0 - gap]);
                let check = match can {
                    true => travel(&mut site, walker.clone(), from, to)
                        .and_then(|journey| near("its jumps", journey.jumps as f32, 1.0, 0.0)),
                    false => has_no_way(&mut site, walker.clone(), from, to),
                };
                check.map_err(|why| format!("{gap} m across and {rise} m up with {feel:?}: {why}"))
            });
        }
    }
    on_worlds(&GLOBES, &PLUGINS, |mut site| {
        site.part([1.0, 2.0, 1.0], [0.0; 3]);
        near(
            "its jumps",
            travel(&mut site, hero(), [0.0, 0.0, 3.0], [0.0, 0.0, -3.0])?.jumps as f32,
            0.0,
            0.0,
        )?;
        site.part([2.5, 3.0, 2.5], [5.0, 0.0, 0.0]);
        travel(&mut site, hero(), [0.0, 0.0, 3.0], [5.0, 1.5, 0.0]).map(drop)
    });
}

#[test]
fn it_hops_to_another_planet_if_that_is_near_enough() {
    for (gap, velocity, end) in
        [(3.5, 0.0, Progress::Arrived), (3.5, 0.2, Progress::Arrived), (9.0, 0.0, Progress::NoWay)]
    {
        on_each(&PLUGINS, |mut stage| {
            stage.add(ball(5.0, [0.0; 3]).planet());
            let moon =
                stage.add(ball(4.0, [9.0 + gap, 0.0, 0.0]).planet().being(Role::Moving(Vec3::Z * velocity)));
            let flag = stage.spawn((Transform::from_xyz(4.0, 0.0, 0.0), stage.under(moon)));
            let (walker, goal) = (stage.walker(hero(), [0.0, 5.0, 0.0]), Destination::entity(stage.id(flag)));
            stage.entity(walker).insert(goal);
            let got = follow(&mut stage, walker, 15.0).end;
            require(&format!("{end:?} over {gap} m at {velocity} m/s, and not {got:?}"), got == end)?;
            let expected =
                if end == Progress::NoWay { Vec3::Y * 5.9 } else { stage.place(moon) + Vec3::X * 4.9 };
            at("where it ends", stage.place(walker), expected, 0.3)
        });
    }
}

#[test]
fn it_jumps_up_through_a_one_way_platform_and_drops_back() {
    on_worlds(&[Globe::Flat, Globe::Sphere], &PLUGINS, |mut site| {
        let platform = site.part([8.0, 0.2, 8.0], [0.0, 1.5, 0.0]);
        site.stage.entity(platform).insert(OneWay);
        for (from, to) in [([0.0; 3], [0.0, 1.6, 0.0]), ([0.0, 1.6, 0.0], [0.0; 3])] {
            let length = travel(&mut site, hero(), from, to)?.length;
            require(&format!("it does not go round by the edge, in {length} m"), length < 7.0)?;
        }
        Ok(())
    });
}

#[test]
fn it_finds_another_way_when_the_level_changes() {
    on_worlds(&[Globe::Flat, Globe::Sphere, Globe::Moving], &PLUGINS, |mut site| {
        u_wall(&mut site);
        let gate = site.wall([-3.0, 3.0], [3.0, 3.0], TALL);
        let walker = send(&mut site, hero(), [0.0; 3], [0.0, 0.0, 14.0]);
        require("no way while it is shut in", follow(&mut site.stage, walker, 1.0).end == Progress::NoWay)?;
        gate.into_iter().for_each(|piece| site.stage.entity(piece).despawn());
        site.stage.run(1.3);
        require("it sets off", progress(&mut site.stage, walker) == Progress::Going)?;
        site.wall([-4.0, 10.0], [4.0, 10.0], TALL);
        arrives(&mut site, walker, [0.0, 0.0, 14.0]).map(drop)
    });
}

#[test]
fn it_goes_round_a_heavy_crate() {
    on_each(&GAMES, |mut stage| {
        stage.floor();
        stage.add(block([4.0, 3.0, 1.0], [0.0, 1.5, -4.0]).being(Role::Loose(5000.0, Vec3::ZERO)));
        let walker = stage.walker(hero(), [0.0; 3]);
        stage.entity(walker).insert(Destination::place(Vec3::Z * -8.0));
        stage.run(6.0);
        at("where it ends", stage.place(walker), Vec3::new(0.0, 0.9, -8.0), 0.2)
    });
}

#[test]
fn it_catches_what_runs_and_stands_once_that_is_gone() {
    on_worlds(&[Globe::Sphere], &GAMES, |mut site| {
        let (quarry, chaser) = (site.walker(hero(), [0.0, 0.0, -6.0]), site.walker(hero(), [4.0, 0.0, 0.0]));
        let (stage, mut nearest) = (&mut site.stage, f32::MAX);
        let goal = Destination::entity(stage.id(quarry));
        stage.entity(chaser).insert(goal);
        stage.steer(quarry, Vec2::Y * 0.6, false);
        for _ in 0..360 {
            stage.tick();
            nearest = nearest.min(stage.place(chaser).distance(stage.place(quarry)));
        }
        near("how near it gets", nearest, 0.0, 0.5)?;
        stage.entity(quarry).despawn();
        stage.run(0.2);
        require("no way", progress(stage, chaser) == Progress::NoWay)?;
        near("its speed", stage.velocity(chaser).length(), 0.0, 0.01)
    });
}

#[test]
fn a_walker_that_is_rolled_back_goes_the_same_way() {
    on_worlds(&[Globe::Sphere, Globe::Mesh], &GAMES[2..], |mut site| {
        u_wall(&mut site);
        let (walker, goal) = (site.walker(hero(), [0.0; 3]), site.over([0.0, 0.0, -7.0]).translation);
        let stage = &mut site.stage;
        stage.run(0.5);
        stage.entity(walker).insert(Destination::place(goal));
        // Before its plan, and then during it.
        for seconds in [0.0, 0.5] {
            stage.run(seconds);
            let entity = stage.entity(walker);
            let saved = entity.components::<(&Walker, &Destination, &Steering, &Transform)>();
            let saved = (saved.0.clone(), saved.1.clone(), *saved.2, *saved.3);
            let [first, second] = [(); 2].map(|()| {
                let path = stage.path(walker, 4.0);
                stage.entity(walker).insert(saved.clone());
                path
            });
            require("it moves", first[0].distance(first[200]) > 3.0)?;
            let parting = first.iter().zip(&second).position(|(a, b)| a != b);
            require(
                &format!("the same path after {seconds} s, but they part at {parting:?}"),
                parting.is_none(),
            )?;
        }
        Ok(())
    });
}

#[test]
fn every_path_that_is_offered_on_a_generated_level_can_be_walked() {
    let levels = std::env::var("GRAVLAB_LEVELS").map_or(42, |count| count.parse().unwrap());
    let (mut offered, mut jumped, mut failures) = (0, 0, Vec::new());
    for seed in 0..levels {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut between = |least: f32, most: f32| least + random.f32() * (most - least);
        let (globe, host) = (GLOBES[seed as usize % 7], GAMES[seed as usize / 7 % 4]);
        let mut site = Site::new(host, globe);
        // On the cube, they keep to one face.
        let mut tops = Vec::new();
        for _ in 0..14 {
            let (height, at) = (between(0.1, 3.2), [between(-8.0, 8.0), 0.0, between(-2.0, 9.0)]);
            let part = site.part([between(0.4, 4.0), 2.0 * height, between(0.4, 4.0)], at);
            site.stage.entity(part).get_mut::<Transform>().unwrap().rotate_local_y(between(0.0, PI));
            tops.push([at[0], height, at[2]]);
        }
        let scale = between(0.7, 1.4);
        let character = Character::default()
            .with_capsule(Capsule { height: 1.8 * scale, radius: 0.4 * scale })
            .with_speed(between(3.0, 8.0))
            .with_jump_height(between(0.5, 2.5))
            .with_feel([Feel::INSTANT, Feel::GALAXY, Feel::PRECISE][seed as usize % 3]);
        let walker = site.walker(hero().with_character(character), [0.0, 0.0, -9.0]);
        site.stage.run(0.3);
        for goal in [tops[0], [between(-5.0, 5.0), 0.0, 13.0], tops[1], tops[2]] {
            let flag = site.flag(goal);
            let destination = Destination::entity(site.stage.id(flag));
            site.stage.entity(walker).insert(destination);
            site.stage.run(0.1);
            if progress(&mut site.stage, walker) == Progress::Going {
                let journey = follow(&mut site.stage, walker, 40.0);
                (offered, jumped) = (offered + 1, jumped + u64::from(journey.jumps > 0));
                let offset = site.offset(walker, goal);
                // A goal that is inside another block stands for the nearest ground.
                if journey.end != Progress::Arrived || offset.xz().length() > 1.5 * scale {
                    failures.push(format!(
                        "{seed}: {globe:?}, {host:?}: {:?}, {offset} from {goal:?}",
                        journey.end
                    ));
                    break;
                }
            }
        }
    }
    assert!(failures.is_empty(), "of {offered} paths: {failures:#?}");
    assert!(offered > 2 * levels && jumped > levels / 2, "{offered} paths, {jumped} with jumps");
}
