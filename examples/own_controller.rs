//! A controller of your own, with the whole `gravlab` command, the viewer and a test.
//!
//! `own_controller --controller mine --need spheres` compares it; `own_controller view` shows it.

use std::process::ExitCode;

use gravlab::{Contestant, Registry};
use gravlab_core::glam::Vec3;
use gravlab_core::slide::Slide;
use gravlab_core::{Ability, CharacterController, Step, Surroundings, Tick, heading};

/// Falls toward the nearest centre, slides along whatever it meets, and cannot jump.
#[derive(Clone, Default)]
struct Mine {
    rise: f32,
}

impl CharacterController for Mine {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        let (mut pose, character) = (tick.pose, tick.character);
        let up = world.marks().nearest_centre(pose.position).map_or(pose.up(), |planet| planet.up_at(pose));
        pose.rotation = heading::turn(heading::align(pose.rotation, up), tick);

        let velocity = tick.intent.direction(pose.rotation) * character.speed
            + up * (self.rise - character.gravity * tick.dt);
        let slide = Slide::new(character.capsule, pose, velocity, up).advance(world, tick.dt);
        self.rise = slide.velocity.dot(up);
        Step::kinematic(slide.pose, Vec3::ZERO)
    }

    fn can(&self, ability: Ability) -> bool {
        ability != Ability::Jump
    }
}

fn main() -> ExitCode {
    let registry = Registry::standard().with(Contestant::new("mine", Mine::default()));
    // In a crate of your own, these would be two binaries of one line each.
    match std::env::args().nth(1).as_deref() {
        Some("view") => gravlab_view::main_with(registry, std::env::args_os().skip(1)),
        _ => gravlab::main(registry),
    }
}

#[test]
fn it_walks_the_lap() -> gravlab::Result<()> {
    use gravlab::{Course, Engine, Outcome, Settings, Verdict};
    let course = Course::load("equator-lap", &Settings::new())?;
    let verdict = Verdict::run(&Contestant::new("mine", Mine::default()), &course, Engine::Avian);
    assert_eq!(verdict.outcome, Outcome::Pass, "{:?}", verdict.reasons);
    Ok(())
}
