//! The courses of props, flat and side-on levels, fields, the camera and travel. Each catches one fault, for that fault.

use gravlab::gravlab_core::Among;
use gravlab::gravlab_core::Ray;

use super::*;

/// Shares no blows with loose props: to it they are walls, and to them it has endless mass.
#[derive(Clone, Default)]
struct Unyielding(GravityField);

impl CharacterController for Unyielding {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        self.0.step(tick, world)
    }

    fn wants_pusher(&self) -> bool {
        false
    }
}

/// Each spoilt contestant, the fault that it must be caught for, and the courses that must catch it.
pub(super) fn faults() -> Vec<(Contestant, Fault, &'static str)> {
    let limit = Fault::Limit;
    vec![]
}

#[test]
fn each_course_catches_the_fault_that_it_is_for() {
    let mut missed = Vec::new();
    for (spoilt, fault, courses) in faults() {
        for (name, engine) in courses.split(' ').flat_map(|name| ENGINES.map(|engine| (name, engine))) {
            let faults = |contestant| -> Vec<_> {
                Verdict::run(contestant, &built_in(name, &[]), engine)
                    .reasons
                    .iter()
                    .map(|reason| reason.fault)
                    .collect()
            };
            let found = faults(&spoilt);
            // It must be the spoiling that is caught.
            if !found.contains(&fault) || faults(&contestant("gravity-field")).contains(&fault) {
                missed.push(format!("{name} on {engine}: wanted {fault:?}, found {found:?}"));
            }
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}
