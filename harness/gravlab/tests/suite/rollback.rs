//! A clone of a controller is a snapshot: whatever the original does afterward, the clone replays.

use std::sync::{Arc, Mutex};

use gravlab::gravlab_core::glam::{Vec2, Vec3};
use gravlab::gravlab_core::{CharacterController, Intent, Step, Surroundings, Tick};
use gravlab::{Contestant, Engine};

use crate::fixture::built_in;

/// How far a game has guessed ahead when it learns that it was wrong, and how often that happens, in ticks.
const GUESSED: usize = 20;

/// How often each of these was seen.
#[derive(Default)]
struct Tally {
    /// The wrong guess took other steps than the right input does.
    diverged: usize,
    /// Without the snapshot, the right input no longer gave the right steps.
    needed_the_snapshot: usize,
    /// Even with the snapshot, it did not.
    failed_to_replay: usize,
}

#[derive(Clone)]
struct RolledBack {
    controller: Box<dyn CharacterController>,
    ticks: usize,
    tally: Arc<Mutex<Tally>>,
}

/// Steps ahead with one intent, in a level that stands still meanwhile.
fn run_ahead(
    controller: &mut dyn CharacterController,
    mut tick: Tick,
    world: &dyn Surroundings,
) -> Vec<Step> {
    let mut advance = |_| {
        let step = controller.step(&tick, world);
        (tick.pose, tick.velocity, tick.disturbance) = (step.pose, step.velocity, None);
        tick.pose.position += step.velocity * tick.dt;
        step
    };
    (0..GUESSED).map(&mut advance).collect()
}

impl CharacterController for RolledBack {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        self.ticks += 1;
        if self.ticks.is_multiple_of(GUESSED) {
            let snapshot = self.controller.clone();
            let right = run_ahead(snapshot.clone().as_mut(), *tick, world);
            let mut guess = *tick;
            guess.intent = Intent::new(Vec2::NEG_Y, 2.0, !tick.intent.jump);

            let mut tally = self.tally.lock().unwrap();
            tally.diverged += usize::from(run_ahead(self.controller.as_mut(), guess, world) != right);
            tally.needed_the_snapshot +=
                usize::from(run_ahead(self.controller.as_mut(), *tick, world) != right);
            tally.failed_to_replay +=
                usize::from(run_ahead(snapshot.clone().as_mut(), *tick, world) != right);
            self.controller = snapshot;
        }
        self.controller.step(tick, world)
    }
}

/// Returns the tally, and whether each whole run was the same as with no rollback.
fn roll_back<C: CharacterController>(make: fn() -> C) -> (Tally, bool) {
    let tally = Arc::new(Mutex::new(Tally::default()));
    let same = ["shaft-planet", "planet-hop", "mash-jump"].map(|name| {
        let rolled_back = RolledBack { controller: Box::new(make()), ticks: 0, tally: tally.clone() };
        let [rolled_back, plain] =
            [Contestant::new("rolled back", rolled_back), Contestant::new("plain", make())]
                .map(|contestant| contestant.record(&built_in(name, &[]), Engine::Rapier));
        rolled_back == plain
    });
    (std::mem::take(&mut tally.lock().unwrap()), same == [true; 3])
}

#[test]
fn every_technique_replays_from_a_clone_after_a_wrong_guess() {
    macro_rules! check {
        ($($controller:ty),+) => {$(
            let (tally, same) = roll_back(<$controller>::default);
            assert!(tally.diverged > 10 && tally.needed_the_snapshot > 0, "{} never strayed", stringify!($controller));
            assert!(tally.failed_to_replay == 0 && same, "{} did not replay", stringify!($controller));
        )+};
    }
    check!(
        gravlab_raycast_normal::RaycastNormal,
        gravlab_centre_attractor::CentreAttractor,
        gravlab_hybrid::Hybrid,
        gravlab_pivot::Pivot,
        gravlab_nearest_planet::NearestPlanet,
        gravlab_down_ray::DownRay,
        gravlab_summed_gravity::SummedGravity,
        gravlab_wall_jump::WallJump,
        gravlab_gravity_field::GravityField
    );
}

#[test]
fn a_controller_whose_clones_share_their_state_is_caught() {
    #[derive(Clone, Default)]
    struct Shared(Arc<Mutex<Vec3>>);
    impl CharacterController for Shared {
        fn step(&mut self, tick: &Tick, _: &dyn Surroundings) -> Step {
            let mut velocity = self.0.lock().unwrap();
            *velocity += tick.intent.direction(tick.pose.rotation) * tick.dt;
            Step::kinematic(tick.pose, *velocity)
        }
    }
    let (tally, same) = roll_back(Shared::default);
    assert!(tally.failed_to_replay > 0 && !same);
}
