//! Proof of the judge: for each kind of failure, a controller with that one fault is caught for it.
//!
//! Each is `gravity-field`, with one thing spoilt.

use gravlab::gravlab_core::glam::{Quat, Vec2, Vec3};
use gravlab::gravlab_core::{CharacterController, Step, Surroundings, Tick, heading};
use gravlab::{Contestant, Course, Metric, Outcome, Settings, Verdict};
use gravlab_core::Pusher;
use gravlab_gravity_field::GravityField;
use gravlab_judge::Fault;
use gravlab_study::Comparison;

use crate::fixture::{ENGINES, built_in, contestant, settings, tuned};

type Spoil = fn(&mut Sound, Tick, &dyn Surroundings) -> Step;

#[derive(Clone)]
struct Spoilt(Sound, Spoil);

/// It has its own [`Pusher`], so that its answer to a loose prop can be spoilt too.
#[derive(Clone, Default)]
struct Sound(GravityField, Pusher);

impl Sound {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        self.1.around(tick, world, |tick, world| self.0.step(tick, world))
    }
}

impl CharacterController for Spoilt {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        self.1(&mut self.0, *tick, world)
    }

    fn wants_pusher(&self) -> bool {
        false
    }
}

fn spoilt(spoil: Spoil) -> Contestant {
    Contestant::new("spoilt", Spoilt(Sound::default(), spoil))
}

/// Spoils what the sound controller is told.
macro_rules! misled {
    (|$tick:ident| $change:expr) => {
        spoilt(|sound, mut $tick, world| {
            $change;
            sound.step(&$tick, world)
        })
    };
}

/// Spoils its answer.
macro_rules! garbled {
    (|$step:ident, $tick:ident| $change:expr) => {
        spoilt(|sound, $tick, world| {
            let mut $step = sound.step(&$tick, world);
            $change;
            $step
        })
    };
}

// After the macros, which they use.
mod features;
mod play;

/// Walks through whatever is in its way.
fn ghost() -> Contestant {
    garbled!(|step, tick| {
        let walk = tick.intent.direction(tick.pose.rotation) * tick.character.speed * tick.dt;
        step.pose.position =
            tick.pose.position + walk + (step.pose.position - tick.pose.position).project_onto(step.up);
    })
}

/// Cannot step up.
fn flat_footed() -> Contestant {
    let mut contestant = tuned("gravity-field", "step_height", 0);
    contestant.set("max_slope", "20").unwrap();
    contestant
}

#[track_caller]
fn assert_caught(broken: &Contestant, course: &str, expected: Fault) {
    for engine in ENGINES {
        let reasons = Verdict::run(broken, &built_in(course, &[]), engine).reasons;
        assert!(
            reasons.iter().any(|reason| reason.fault == expected),
            "{course} on {engine} missed {expected:?}: {reasons:#?}"
        );
    }
}

#[test]
fn a_heading_tied_to_a_world_axis() {
    let broken = garbled!(|step, tick| {
        let from_world_up = |up| heading::align(Quat::IDENTITY, up);
        step.pose.rotation =
            from_world_up(step.up) * from_world_up(tick.pose.up()).inverse() * tick.pose.rotation;
    });
    for course in ["equator-lap", "strafe-lap", "south-pole-crossing", "south-pole-crawl"] {
        assert_caught(&broken, course, Fault::Limit(Metric::HeadingDrift));
    }
    assert_caught(&broken, "equator-lap", Fault::Limit(Metric::SidewaysDrift));
}

#[test]
fn a_hidden_world_up() {
    let broken = misled!(|tick| tick.character.jump_height *= 1.0 + 0.02 * (tick.pose.up().y - 1.0));
    assert_caught(&broken, "jump-everywhere", Fault::Limit(Metric::LowestJump));
    let broken = misled!(|tick| tick.character.capsule.height += 0.03 * (1.0 - tick.pose.up().y));
    assert_caught(&broken, "jump-everywhere-inside", Fault::Limit(Metric::Bump));
}

#[test]
fn a_half_turn_that_is_not_finite_or_is_too_slow() {
    let broken = garbled!(|step, tick| if tick.pose.up().dot(step.up) < -0.9 {
        step.pose.rotation =
            Quat::from_axis_angle(Vec3::Y.cross(step.up).normalize(), 0.1) * step.pose.rotation;
    });
    assert_caught(&broken, "half-turn", Fault::Breakdown);
    assert_caught(
        &tuned("gravity-field", "righting", 100),
        "half-turn-nearly",
        Fault::Limit(Metric::LandingTilt),
    );
}

#[test]
fn an_up_that_snaps_at_edges_and_facets() {
    let broken = spoilt(|sound, tick, world| {
        let mut step = sound.step(&tick, world);
        let ray = gravlab::gravlab_core::Ray::new(step.pose.position, -step.up, 5.0);
        let face = world
            .cast_ray(ray, gravlab::gravlab_core::BodyFilter::Everything)
            .map_or(step.up, |hit| hit.normal);
        step.pose.rotation = heading::align(step.pose.rotation, face);
        step
    });
    assert_caught(&broken, "facets-320", Fault::Limit(Metric::TiltShake));
    let rocking = garbled!(|step, tick| if tick.intent.walk == Vec2::ZERO {
        let side = if tick.pose.forward().dot(step.up) > 0.0 { -1.0 } else { 1.0 };
        step.pose.rotation = heading::align(step.pose.rotation, step.up) * Quat::from_rotation_x(0.05 * side);
    });
    assert_caught(&rocking, "cube-edge-stop", Fault::Limit(Metric::TiltReversals));
}

#[test]
fn a_wrong_or_stale_source() {
    assert_caught(&contestant("nearest-planet"), "moon-low-hop", Fault::Limit(Metric::PlanetChanges));
    let stale = garbled!(|step, tick| if tick.disturbance.is_some()
        || (tick.pose.position.length() > 30.0 && tick.pose.position.length() < 60.0)
    {
        step = Step::kinematic(tick.pose, -tick.pose.position.normalize());
    });
    assert_caught(&stale, "teleport", Fault::Limit(Metric::RetargetTime));
}

#[test]
fn losing_the_ground() {
    let sinks_slowly = garbled!(|step, tick| {
        step.pose.position +=
            step.up * ((tick.pose.position - step.pose.position).dot(step.up) - 0.02).max(0.0);
    });
    assert_caught(&sinks_slowly, "stairs-down", Fault::Limit(Metric::GroundShare));
    assert_caught(&tuned("gravity-field", "max_slope", 70), "ramp-60", Fault::Limit(Metric::Displacement));
    assert_caught(&tuned("gravity-field", "max_slope", 25), "ramp-30", Fault::Limit(Metric::Climb));
    assert_caught(&tuned("gravity-field", "min_tread", 0.03), "narrow-treads", Fault::Limit(Metric::Climb));
    assert_caught(
        &garbled!(|step, tick| step.velocity -= tick.pose.forward() * 0.001),
        "ramp-idle",
        Fault::Limit(Metric::IdleDrift),
    );
    assert_caught(
        &garbled!(|step, tick| step.velocity += step.up * 0.01 * (25.0 * tick.intent.walk.y).powi(2)),
        "speed-ramp",
        Fault::Limit(Metric::GroundShare),
    );
}

#[test]
fn being_left_behind_by_moving_ground() {
    let broken = garbled!(|step, _tick| step.velocity *= 0.99);
    for course in ["spinning-planet", "travelling-planet", "orbiting-planet"] {
        assert_caught(&broken, course, Fault::Limit(Metric::IdleDrift));
    }
    assert_caught(
        &garbled!(|step, _tick| step.velocity *= f32::from(step.ground.is_some())),
        "spinning-jump",
        Fault::Limit(Metric::Displacement),
    );
}

#[test]
fn tripping_on_seams_and_tunnelling() {
    let trips = garbled!(|step, tick| if step.pose.position.z.floor() != tick.pose.position.z.floor() {
        step.pose.position = tick.pose.position + step.up * 0.008;
    });
    assert_caught(&trips, "seams-of-triangles", Fault::Limit(Metric::Bump));
    assert_caught(&trips, "seams-of-boxes", Fault::Limit(Metric::Speed));
    assert_caught(
        &garbled!(|step, tick| step.pose.position += tick.intent.direction(tick.pose.rotation) * 0.5),
        "thin-fin",
        Fault::ThroughTheGround,
    );
    let blind = garbled!(|step, tick| if tick.velocity.length() > 50.0 {
        step = Step::kinematic(tick.pose, tick.velocity);
    });
    assert_caught(&blind, "fast-landing", Fault::ThroughTheGround);
}

#[test]
fn coarse_arithmetic_far_from_the_origin() {
    let broken = garbled!(|step, _tick| {
        let grain = step.pose.position.length() * 2e-5;
        step.pose.position = (step.pose.position / grain).round() * grain;
    });
    assert_eq!(Verdict::run(&broken, &built_in("equator-lap", &[]), ENGINES[0]).outcome, Outcome::Pass);
    assert_caught(&broken, "far-from-origin", Fault::Limit(Metric::SidewaysDrift));
}

#[test]
fn a_jump_that_depends_on_the_tick_rate() {
    let broken = misled!(|tick| tick.character.jump_height *= (60.0 * tick.dt).powf(0.05));
    assert_caught(&broken, "jump-at-30-hz", Fault::Limit(Metric::JumpHeight));
    assert_caught(&broken, "jump-at-144-hz", Fault::Limit(Metric::LowestJump));
}

#[test]
fn too_many_jumps_or_too_few() {
    let generous = misled!(|tick| tick.character.air_jumps += 1);
    assert_caught(&generous, "mash-jump", Fault::Limit(Metric::Jumps));
    assert_caught(&generous, "wall-left-behind", Fault::Limit(Metric::Jumps));
    assert_caught(&misled!(|tick| tick.character.wall_jumps = false), "shaft-planet", Fault::Checkpoint);
    assert_caught(&misled!(|tick| tick.character.air_jumps = 0), "ledge-planet", Fault::WrongEnd);
    assert_caught(
        &misled!(|tick| tick.character.gravity *= 1.0 - 0.9 * tick.intent.walk.y),
        "wall-hang",
        Fault::Limit(Metric::AirTime),
    );
}

#[test]
fn a_slow_start_and_a_capsule_that_stays_sunk() {
    assert_caught(
        &tuned("gravity-field", "acceleration", 10),
        "equator-lap",
        Fault::Limit(Metric::InputDelay),
    );
    assert_caught(
        &misled!(|tick| tick.character.capsule.radius /= 4.0),
        "start-in-overlap",
        Fault::Limit(Metric::OverlapTime),
    );
    assert_caught(
        &misled!(|tick| tick.character.capsule.radius /= 2.0),
        "acute-wedge",
        Fault::Limit(Metric::Penetration),
    );
}

#[test]
fn standing_still_passes_no_course() {
    let statue = spoilt(|_, tick, _| Step::kinematic(tick.pose, tick.velocity));
    let results =
        Comparison::new(vec![statue], Course::built_in(&Settings::new()).unwrap(), vec![ENGINES[0]]).run();
    assert_eq!(
        results
            .cells
            .iter()
            .filter(|cell| cell.verdict.outcome != Outcome::Fail)
            .map(|cell| &cell.course)
            .collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn a_panic_or_a_nan_fails_its_own_cell_and_the_rest_go_on() {
    let panics = misled!(|tick| {
        assert!(tick.intent.walk == Vec2::ZERO, "asked to walk");
        tick.intent.jump = false;
    });
    let contestants = vec![
        panics,
        garbled!(|step, _tick| step.velocity.x = f32::NAN),
        garbled!(|step, _tick| step.pose.position.x = 1e30),
        contestant("pivot"),
    ];
    let results = Comparison::new(contestants, vec![built_in("equator-lap", &[])], ENGINES.to_vec()).run();
    let reasons: Vec<_> = results
        .cells
        .iter()
        .map(|cell| cell.verdict.reasons.first().map_or("", |reason| &reason.text))
        .collect();
    assert_eq!(
        reasons,
        ["panicked at 0.5 s: asked to walk", "went non-finite at 0 s", "went non-finite at 0 s", ""]
            .map(|reason| [reason; 2])
            .concat()
    );
}
