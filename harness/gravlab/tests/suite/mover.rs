//! The mover, as a user's own controller calls it.

use gravlab::gravlab_core::glam::{DVec3, Vec3};
use gravlab::gravlab_core::mover::{Move, Mover, Rules, Tolerances};
use gravlab::gravlab_core::{Capsule, CharacterController, Contact, Step, Surroundings, Tick};
use gravlab::{Contestant, Course, Engine, Settings};
use gravlab_sim::Simulation;
use proptest::prelude::*;

use crate::fixture::*;

/// Its up is whatever it starts with.
#[derive(Clone, Default)]
struct Plain {
    ground: Option<Contact>,
    fall_speed: f32,
}

impl CharacterController for Plain {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        let (rotation, up) = (tick.pose.rotation, tick.pose.up());
        self.fall_speed += tick.character.gravity * tick.dt;
        let velocity = tick.intent.direction(rotation) * tick.character.speed - up * self.fall_speed;
        let carrier = self.ground.and_then(|ground| world.motion(ground.body)).unwrap_or_default();
        let mut mover = Mover::new(world, tick, Rules::default(), carrier);
        self.ground = mover.advance(Move::new(velocity, rotation, up, self.ground), tick.dt).touch.ground;
        if self.ground.is_some() {
            self.fall_speed = 0.0;
        }
        mover.step()
    }
}

/// Each tick's step and where it ends, in the first planet's axes and from the start's feet.
fn play(course: &Course, engine: Engine) -> Vec<(Step, DVec3)> {
    let mut simulation = Simulation::new(course, engine);
    simulation.add(&Contestant::new("plain", Plain::default()));
    let ground = course.bodies()[0].place_at(0.0);
    let tick = |_| {
        simulation.step();
        (
            simulation.runners()[0].last_step(),
            ground.to_local(simulation.row(0).place.position) - DVec3::Y * 200.0,
        )
    };
    (0..course.ticks()).map(tick).collect()
}

fn block(size: [f64; 3], position: [f64; 3], more: &str) -> String {
    format!("[[prop]]\nshape = {{ kind = 'box', size = {size:?} }}\nposition = {position:?}\n{more}\n")
}

const WALK: &str = "[[input]]\nwalk = [0, 1]\n";

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn along_any_up_it_takes_a_step_and_stops_at_a_wall(turn in direction(), tick_rate in 20_u32..240) {
        let (step, wall) = (block([4.0, 0.6, 8.0], [0.0, 0.0, -6.0], ""), block([4.0, 8.0, 0.02], [0.0, 0.0, -6.01], ""));
        let text = format!("duration = 2\ntick_rate = {tick_rate}\n{FLAT}{step}{wall}{WALK}");
        let [x, y, z] = (turn * 180.0).to_array();
        let settings = Settings::new().set("world.rotation", format!("{x},{y},{z}")).unwrap();
        for engine in ENGINES {
            let end = play(&Course::from_text("own.toml", &text, &settings).unwrap(), engine).pop().unwrap().1;
            prop_assert!(end.abs_diff_eq(DVec3::new(0.0, 0.3 + 0.9, -6.0 + 0.4), 0.005), "{end}");
        }
    }

    #[test]
    fn a_thin_wall_of_any_speed_pushes_it_ahead(speed in 5_f64..400.0, tick_rate in 20_u32..240) {
        let keyframes = format!("animation.keyframes = [{{ at = 0.1 }}, {{ at = {}, offset = [0, 0, 4] }}]", 0.1 + 4.0 / speed);
        let wall = block([9.0, 8.0, 0.02], [0.0, 0.0, -2.01], &keyframes);
        for engine in ENGINES {
            let ticks = play(&course(&format!("duration = 1\ntick_rate = {tick_rate}\n{FLAT}{wall}")), engine);
            prop_assert!(ticks.iter().all(|(step, _)| step.crushed_by.is_none()));
            let end = ticks.last().unwrap().1;
            prop_assert!(end.abs_diff_eq(DVec3::new(0.0, 0.9, 2.4), 0.005), "{end}");
        }
    }
}

/// Checks that its centre is at `height(time)`, and that it is crushed by what moves from `from` s on and not before.
#[track_caller]
fn assert_crush(level: &str, height: impl Fn(f64) -> f64, from: f64) {
    for engine in ENGINES {
        let course = course(&format!("duration = 1\n{level}"));
        let (mut simulation, mut mover) = (Simulation::new(&course, engine), None);
        simulation.step();
        simulation.survey(|world| {
            world.bodies_near(Vec3::ZERO, 9.0, &mut |body| {
                mover =
                    mover.or(world.motion(body).filter(|motion| motion.linear != Vec3::ZERO).map(|_| body));
            });
        });
        for (tick, (step, at)) in play(&course, engine).into_iter().enumerate() {
            let time = course.time_of(tick + 1);
            assert_near(at.y, height(time), 0.005, &format!("its shift at {time} s on {engine}"));
            if (time - from).abs() > 0.02 {
                assert_eq!(step.crushed_by, (time > from).then(|| mover.unwrap()), "at {time} s on {engine}");
            }
        }
    }
}

#[test]
fn under_a_press_the_floor_holds_and_the_step_names_the_press() {
    let press = block([9.0, 1.0, 9.0], [0.0, 2.8, 0.0], "velocity = [0, -1, 0]");
    assert_crush(&format!("{FLAT}{press}"), |_| 0.9, 0.5);
}

#[test]
fn on_a_lift_a_fixed_ceiling_holds_and_the_step_names_the_lift() {
    let level = FLAT.replace("feet = [0, 0, 0]", "feet = [0, 1, 0]")
        + &block([9.0, 1.0, 9.0], [0.0, 0.5, 0.0], "velocity = [0, 1, 0]")
        + &block([9.0, 1.0, 9.0], [0.0, 3.8, 0.0], "");
    assert_crush(&level, |time| 1.9 + time.min(0.5), 0.5);
}

#[test]
fn every_tolerance_scales_with_the_capsule() {
    let lengths = |scale: f32| {
        let of = Tolerances::of(Capsule { height: 1.8 * scale, radius: 0.4 * scale }, Vec3::ZERO);
        [of.slop, of.touch, of.crush, of.nosing, of.near, of.open, of.stride]
    };
    assert_eq!(lengths(1.0).map(|length| length / 16.0), lengths(1.0 / 16.0));
    assert!(lengths(1.0).is_sorted());
}

#[test]
fn a_thin_press_keeps_a_walker_on_the_floor_and_crushes_it_until_it_lifts() {
    for (engine, low) in ENGINES
        .into_iter()
        .flat_map(|engine| [(engine, 1.2), (engine, 0.55), (engine, 0.375), (engine, 0.15)])
    {
        let down = format!("offset = [0, {}, 0]", low - 2.5);
        let keys = format!(
            "animation.keyframes = [{{ at = 0.2 }}, {{ at = 0.6, {down} }}, {{ at = 1, {down} }}, {{ at = 1.4 }}]"
        );
        let course =
            course(&format!("duration = 1.6\n{FLAT}{}", block([10.0, 0.05, 10.0], [0.0, 2.5, 0.0], &keys)));
        let mut simulation = Simulation::new(&course, engine);
        simulation.add(&contestant("gravity-field"));
        for tick in 0..course.ticks() {
            simulation.step();
            let (moved, step) = (
                simulation.row(0).place.position.distance(DVec3::Y * 0.9),
                simulation.runners()[0].last_step(),
            );
            assert_near(moved, 0.0, 0.005, &format!("its shift at tick {tick}, under {low} m on {engine}"));
            let time = simulation.time();
            assert!(
                step.crushed_by.is_some() == (0.5..1.1).contains(&time)
                    || (0.3..0.5).contains(&time)
                    || (1.1..1.3).contains(&time)
            );
        }
    }
}
