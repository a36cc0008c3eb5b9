//! Crowds that block.

use std::f32::consts::TAU;

use bevy::prelude::*;
use gravlab_bevy::prelude::*;

use crate::stage::*;
use crate::worlds::*;

fn blocking(stage: &mut Stage, walker: Walker, feet: [f32; 3]) -> Thing {
    let walker = stage.walker(walker, feet);
    stage.entity(walker).insert(Blocking);
    walker
}

fn least_distance(stage: &Stage, crowd: &[Thing]) -> f32 {
    let pairs = crowd.iter().enumerate().flat_map(|(index, &a)| crowd[..index].iter().map(move |&b| (a, b)));
    pairs.map(|(a, b)| stage.place(a).distance(stage.place(b))).fold(f32::MAX, f32::min)
}

#[test]
fn six_idle_ones_do_not_trap_the_hero() {
    with_each(&[&GAMES[..], &[Host::PlainRapier]].concat(), "", |mut stage, walker| {
        stage.floor();
        let ring = (0..6).map(|each| Vec2::from_angle(each as f32 * TAU / 6.0) * 0.85);
        let mut all: Vec<_> =
            ring.map(|at| blocking(&mut stage, walker.clone(), [at.x, 0.0, at.y])).collect();
        all.push(blocking(&mut stage, walker, [0.0; 3]));
        stage.steer(all[6], Vec2::Y, false);
        for _ in 0..180 {
            stage.tick();
            near("how near two get", least_distance(&stage, &all).min(0.8), 0.8, 0.08)?;
        }
        let lead =
            all[..6].iter().map(|&each| stage.place(each).z - stage.place(all[6]).z).fold(f32::MAX, f32::min);
        require(&format!("it is out of the ring, by {lead} m"), lead > 1.0)
    });
}

#[test]
fn a_shove_goes_by_mass() {
    on_each(&[&GAMES[..], &[Host::PlainRapier]].concat(), |stage| {
        let [light, equal, heavy] = [0.1, 1.0, 100.0].map(|times| {
            let mut stage = Stage::new(stage.host);
            stage.floor();
            let character = Character::default().with_mass(times * Character::default().mass);
            let other = blocking(&mut stage, hero().with_character(character), [0.0, 0.0, -0.81]);
            let own = blocking(&mut stage, hero(), [0.0; 3]);
            stage.steer(own, Vec2::Y, false);
            stage.run(1.0);
            -0.81 - stage.place(other).z
        });
        // Their momentum would carry both at 5 m/s times its share of the mass, and a shove is half of that.
        near("a light one's speed", light, 2.5 / 1.1, 0.2)?;
        near("an equal's", equal, 2.5 / 2.0, 0.15)?;
        near("a heavy one's", heavy, 2.5 / 101.0, 0.02)
    });
}

#[test]
fn those_that_converge_on_a_globe_stay_apart_and_on_the_ground() {
    on_worlds(&[Globe::Sphere, Globe::Hollow, Globe::Moving], &GAMES, |mut site| {
        let flag = site.flag([0.0; 3]);
        let goal = (Blocking, Destination::entity(site.stage.id(flag)));
        let places = (0..60).map(|each| Vec2::from_angle(each as f32 * 2.4) * (2.0 + (each as f32).sqrt()));
        let crowd: Vec<_> = places.map(|at| site.walker(hero(), [at.x, 0.0, at.y])).collect();
        crowd.iter().for_each(|&each| _ = site.stage.entity(each).insert(goal.clone()));
        site.stage.run(4.0);
        // In a hollow world, their heads meet first.
        near("how near two are", least_distance(&site.stage, &crowd), 0.82, 0.06)?;
        let farthest =
            crowd.iter().map(|&each| site.offset(each, [0.0; 3]).xz().length()).fold(0.0, f32::max);
        // Sixty discs of 0.4 m fit in a circle of 3.5 m.
        near("how far out the last is", farthest, 3.8, 0.8)?;
        require("all stand", crowd.iter().all(|&each| site.stage.of(each).status().ground().is_some()))
    });
}

#[test]
fn any_number_that_are_spawned_in_one_place_part() {
    on_each(&GAMES, |mut stage| {
        stage.floor();
        let crowd: Vec<_> = (0..15).map(|_| blocking(&mut stage, hero(), [0.0; 3])).collect();
        stage.run(4.0);
        near("how near two are", least_distance(&stage, &crowd), 0.8, 0.04)?;
        require("none is flung", crowd.iter().all(|&each| stage.place(each).length() < 4.0))
    });
}

#[test]
fn nobody_is_shoved_into_a_wall() {
    on_each(&GAMES, |mut stage| {
        stage.floor();
        stage.add(block([9.0, 4.0, 1.0], [0.0, 2.0, -3.5]));
        let line = [-2.0, -1.0, 0.0].map(|z| blocking(&mut stage, hero(), [0.0, 0.0, z]));
        stage.steer(line[2], Vec2::Y, false);
        stage.run(4.0);
        near("the first one's place", stage.place(line[0]).z, -2.6, 0.02)?;
        near("how near two are", least_distance(&stage, &line), 0.8, 0.04)
    });
}
