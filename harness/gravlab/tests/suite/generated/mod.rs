//! Random worlds and inputs, in which `gravity-field` must keep every rule in [`rules`].
//!
//! `GRAVLAB_RUNS=200000` runs more than the quick share, and `GRAVLAB_FIRST_SEED` runs others. A run that
//! fails is shrunk, and written out as a course.

mod dice;
mod laws;
mod rules;
mod scenario;

use std::ops::Range;
use std::path::Path;

use gravlab::gravlab_core::glam::Vec3;
use gravlab::gravlab_core::{CharacterController, Step, Surroundings, Tick};
use gravlab::{Contestant, Engine};
use gravlab_gravity_field::GravityField;
use rayon::prelude::*;

use self::rules::{Rule, Violation, first_violation};
use self::scenario::Scenario;
use crate::fixture::contestant;

const QUICK_SHARE: u64 = 1000;
/// Shrinking takes dozens of runs, so only so many failures get it.
const MAX_SHRUNK: usize = 12;

/// Avian takes ten times as long over a tick, and answers the mover's questions with the same code.
fn engine_for(seed: u64) -> Engine {
    if seed.is_multiple_of(10) { Engine::Avian } else { Engine::Rapier }
}

fn seeds() -> Range<u64> {
    let count = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().expect("a count"));
    let first = count("GRAVLAB_FIRST_SEED", 0);
    first..first + count("GRAVLAB_RUNS", QUICK_SHARE)
}

/// Leaves out each prop and input without which the same rule is still broken.
fn shrink(
    mut scenario: Scenario,
    mut violation: Violation,
    walker: &Contestant,
    engine: Engine,
) -> (Scenario, Violation) {
    for index in (0..scenario.parts.len()).rev() {
        let mut smaller = scenario.clone();
        smaller.parts.remove(index);
        if let Some(again) =
            first_violation(&smaller, walker, engine).filter(|again| again.rule == violation.rule)
        {
            (scenario, violation) = (smaller, again);
        }
    }
    (scenario, violation)
}

#[test]
fn gravity_field_keeps_every_rule() {
    let (seeds, walker) = (seeds(), contestant("gravity-field"));
    let runs = seeds.end - seeds.start;
    let violation = |seed| Some((seed, first_violation(&Scenario::new(seed), &walker, engine_for(seed))?));
    let failures: Vec<_> = seeds.into_par_iter().filter_map(violation).collect();

    let report = |(index, (seed, violation)): (usize, &(u64, Violation))| {
        let (mut found, engine) = ((Scenario::new(*seed), violation.clone()), engine_for(*seed));
        if index < MAX_SHRUNK {
            found = shrink(found.0, found.1, &walker, engine);
        }
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("generated-{seed}.toml"));
        std::fs::write(&path, format!("# {}\n{}", found.1, found.0.text())).unwrap();
        format!("{}: gravlab run gravity-field {} --engine {engine}", found.1, path.display())
    };
    let lines: Vec<_> = failures.par_iter().enumerate().map(report).collect();
    assert!(lines.is_empty(), "{} of {runs} runs failed:\n{}", lines.len(), lines.join("\n"));
}

type Spoil = fn(&mut Step, &Tick);

/// `gravity-field`, with its answer spoilt.
#[derive(Clone)]
struct Spoilt(GravityField, Spoil);

impl CharacterController for Spoilt {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        let mut step = self.0.step(tick, world);
        self.1(&mut step, tick);
        step
    }
}

#[test]
fn each_rule_catches_a_controller_that_breaks_it_and_the_run_shrinks() {
    let faults: [(Rule, Spoil); 7] = [
        (Rule::StaysFinite, |step, _| step.velocity = Vec3::NAN),
        (Rule::StaysOut, |step, tick| step.pose.position -= step.up * tick.character.capsule.radius / 10.0),
        (Rule::IsCrushedOnlyByWhatMoves, |step, _| step.crushed_by = step.ground),
        (Rule::GainsNoSpeed, |step, tick| {
            step.pose.position += 0.5 * (step.pose.position - tick.pose.position).reject_from(step.up)
        }),
        (Rule::RestsWhenIdle, |step, tick| {
            step.velocity += tick.pose.forward() * tick.character.capsule.radius
        }),
        (Rule::NeverHangs, |step, tick| {
            if step.ground.is_none() {
                step.pose = tick.pose
            }
        }),
        (Rule::CanLeave, |step, tick| {
            if step.ground.is_some() && tick.intent.walk.y < 0.0 {
                step.pose = tick.pose
            }
        }),
    ];
    for (rule, spoil) in faults {
        let walker = Contestant::new("spoilt", Spoilt(GravityField::default(), spoil));
        let caught = (0..100).map(Scenario::new).find_map(|scenario| {
            let violation = first_violation(&scenario, &walker, Engine::Rapier)?;
            (violation.rule == rule).then_some((scenario, violation))
        });
        let (scenario, violation) = caught.unwrap_or_else(|| panic!("{rule:?} caught nothing"));
        assert!(
            shrink(scenario.clone(), violation, &walker, Engine::Rapier).0.parts.len() < scenario.parts.len()
        );
    }
}
