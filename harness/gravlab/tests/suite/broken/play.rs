//! The courses of props, flat and side-on levels, fields, the camera and travel. Each catches one fault, for that fault.

use gravlab::gravlab_core::{BodyFilter, BodyKind, Ray};
use gravlab_course::Trace;

use super::*;

/// A controller with one fault, and the courses that must catch it.
pub(super) struct Flawed {
    contestant: Contestant,
    /// What it takes a course to be.
    misread: fn(&Course) -> Course,
    caught_for: Fault,
    pub(super) courses: &'static str,
}

fn flawed(contestant: Contestant, caught_for: Fault, courses: &'static str) -> Flawed {
    Flawed { contestant, misread: Course::clone, caught_for, courses }
}

fn misreading(misread: fn(&Course) -> Course, caught_for: Fault, courses: &'static str) -> Flawed {
    Flawed { contestant: contestant("gravity-field"), misread, caught_for, courses }
}

fn face_below(step: &Step, world: &dyn Surroundings) -> Vec3 {
    world
        .cast_ray(Ray::new(step.pose.position, -step.up, 5.0), BodyFilter::Everything)
        .map_or(step.up, |hit| hit.normal)
}

fn with_props() -> Vec<Flawed> {
    let takes_props_for_walls =
        || garbled!(|step, _tick| (step.kind, step.velocity) = (BodyKind::Kinematic, Vec3::ZERO));
    let of_endless_mass = garbled!(|step, tick| if step.kind != BodyKind::Kinematic {
        (step.kind, step.velocity) = (BodyKind::Kinematic, tick.intent.direction(tick.pose.rotation));
    });
    let never_gives_way = misled!(|tick| if tick.intent.walk != Vec2::ZERO {
        tick.intent.walk = Vec2::Y;
    });
    let grinds_down = garbled!(|step, tick| if step.ground.is_some() {
        step = Step::kinematic(tick.pose, -0.5 * step.up);
    });
    vec![
        flawed(
            takes_props_for_walls(),
            Fault::Limit(Metric::PropTravel),
            "push-crate push-crate-flat light-ball",
        ),
        flawed(
            takes_props_for_walls(),
            Fault::Limit(Metric::Displacement),
            "boulder side-on-boulder rolling-ball",
        ),
        flawed(takes_props_for_walls(), Fault::Limit(Metric::PropTilt), "see-saw"),
        flawed(of_endless_mass, Fault::Limit(Metric::PropTravel), "heavy-crate"),
        flawed(grinds_down, Fault::Limit(Metric::PropTravel), "stand-on-crate"),
        flawed(never_gives_way, Fault::Limit(Metric::Penetration), "meet-npc meet-npc-flat"),
        flawed(
            garbled!(|step, tick| if tick.intent.walk == Vec2::ZERO {
                step = Step::kinematic(tick.pose, -1.5 * tick.pose.up());
            }),
            Fault::Limit(Metric::Penetration),
            "land-on-npc",
        ),
    ]
}

fn on_flat_and_side_on_levels() -> Vec<Flawed> {
    let leans_with_slopes = spoilt(|sound, tick, world| {
        let mut step = sound.step(&tick, world);
        step.pose.rotation = heading::align(step.pose.rotation, face_below(&step, world));
        step
    });
    let mirrored_overhead = misled!(|tick| tick.intent.walk.x *= tick.pose.up().y.signum());
    let without_its_plane = |course: &Course| course.edited(|spec| spec.character.plane = None).unwrap();
    vec![
        flawed(misled!(|tick| tick.intent.walk.x = 0.0), Fault::Checkpoint, "flat-square"),
        flawed(
            misled!(|tick| tick.character.jump_height *= 0.9),
            Fault::Limit(Metric::LowestJump),
            "flat-jump",
        ),
        flawed(flat_footed(), Fault::Limit(Metric::Climb), "flat-stairs flat-level"),
        flawed(leans_with_slopes, Fault::Limit(Metric::UpError), "flat-slopes"),
        flawed(misled!(|tick| tick.character.wall_jumps = false), Fault::WrongEnd, "wall-jump-level"),
        flawed(mirrored_overhead, Fault::Checkpoint, "side-on-hop side-on-lap"),
        misreading(without_its_plane, Fault::Limit(Metric::PlaneDrift), "side-on-slant side-on-boulder"),
    ]
}

fn under_authored_gravity() -> Vec<Flawed> {
    let by_surfaces = |course: &Course| course.with(&settings(&["given=colliders"])).unwrap();
    let by_centres = |course: &Course| course.with(&settings(&["given=centres"])).unwrap();
    let leans = Fault::Limit(Metric::UpError);
    vec![
        misreading(by_surfaces, leans, "ship-deck sideways-corridor blended-fields overlapping-fields"),
        misreading(by_surfaces, Fault::Limit(Metric::TotalTilt), "ship-underway flat-cliff"),
        misreading(by_surfaces, Fault::Checkpoint, "flipping-corridor"),
        misreading(by_centres, leans, "rounded-cube side-on-square"),
        flawed(
            misled!(|tick| tick.character.gravity = 20.0),
            Fault::Limit(Metric::AirTime),
            "weak-moon heavy-planet",
        ),
    ]
}

fn before_a_camera() -> Vec<Flawed> {
    let veers_once_turned = misled!(|tick| {
        let turned = tick.pose.up().angle_between(Vec3::Y);
        tick.intent.walk = Vec2::from_angle(0.2 * turned).rotate(tick.intent.walk);
    });
    let reports_a_slant = garbled!(|step, tick| step.up = (step.up + 0.4 * tick.pose.forward()).normalize());
    let flickers_to_the_face = spoilt(|sound, tick, world| {
        let step = sound.step(&tick, world);
        if tick.pose.position.x.to_bits() % 2 == 0 { step.with_up(face_below(&step, world)) } else { step }
    });
    vec![
        flawed(
            veers_once_turned,
            Fault::Limit(Metric::StickVeer),
            "stick-over-pole stick-round-edge stick-through-hop",
        ),
        flawed(reports_a_slant, Fault::Limit(Metric::CameraRoll), "stick-sideways"),
        flawed(flickers_to_the_face, Fault::Limit(Metric::CameraShake), "camera-on-facets"),
        flawed(ghost(), Fault::Limit(Metric::HiddenTime), "camera-past-pillar"),
    ]
}

fn travelling() -> Vec<Flawed> {
    let weak_legs = || misled!(|tick| tick.character.jump_height *= 0.1);
    let deaf_to_thrust = misled!(|tick| (tick.disturbance, tick.velocity) = (None, Vec3::ZERO));
    let left_behind = || garbled!(|step, tick| step.velocity = -0.3 * tick.pose.forward());
    vec![
        flawed(weak_legs(), Fault::WrongEnd, "running-hop hop-chain little-world-tour flat-gaps"),
        flawed(weak_legs(), Fault::Checkpoint, "hurdles"),
        flawed(deaf_to_thrust, Fault::WrongEnd, "jetpack-ledge jetpack-hop"),
        flawed(left_behind(), Fault::Limit(Metric::IdleDrift), "ferry flat-lift"),
    ]
}

pub(super) fn flaws() -> impl Iterator<Item = Flawed> {
    [with_props(), on_flat_and_side_on_levels(), under_authored_gravity(), before_a_camera(), travelling()]
        .into_iter()
        .flatten()
}

#[test]
fn each_course_catches_the_fault_that_it_is_for() {
    let (sound, mut missed) = (contestant("gravity-field"), Vec::new());
    for Flawed { contestant, misread, caught_for, courses } in flaws() {
        for (name, engine) in courses.split(' ').flat_map(|name| ENGINES.map(|engine| (name, engine))) {
            let course = built_in(name, &[]);
            let faults = |trace: Trace| -> Vec<_> {
                Verdict::of(&course, &trace).reasons.iter().map(|reason| reason.fault).collect()
            };
            let found = faults(contestant.record(&misread(&course), engine));
            // It must be the spoiling that is caught.
            if !found.contains(&caught_for) || faults(sound.record(&course, engine)).contains(&caught_for) {
                missed.push(format!("{name} on {engine}: wanted {caught_for:?}, found {found:?}"));
            }
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}
