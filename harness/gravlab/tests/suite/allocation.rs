//! No technique allocates during a tick. What an engine does to answer a query is not counted.
#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use gravlab::gravlab_core::actor::Actor;
use gravlab::gravlab_core::glam::Vec3;
use gravlab::gravlab_core::{
    BodyFilter, BodyId, Capsule, CharacterController, Contact, Hit, Pose, Ray, Step, Surroundings, Tick,
};
use gravlab::{Contestant, Engine};
use gravlab_moves::*;

use crate::fixture::built_in;

thread_local! {
    static COUNTING: Cell<bool> = const { Cell::new(false) };
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counter;

// SAFETY: every call is passed to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + usize::from(COUNTING.get()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counter = Counter;

fn counting<T>(on: bool, work: impl FnOnce() -> T) -> T {
    let before = COUNTING.replace(on);
    let result = work();
    COUNTING.set(before);
    result
}

struct Uncounted<'a>(&'a dyn Surroundings);

impl Surroundings for Uncounted<'_> {
    fn cast_ray(&self, ray: Ray, filter: BodyFilter) -> Option<Hit> {
        counting(false, || self.0.cast_ray(ray, filter))
    }

    fn cast_capsule(&self, capsule: Capsule, from: Pose, direction: Vec3, reach: f32) -> Option<Hit> {
        counting(false, || self.0.cast_capsule(capsule, from, direction, reach))
    }

    fn closest_point(&self, point: Vec3, reach: f32, filter: BodyFilter) -> Option<Hit> {
        counting(false, || self.0.closest_point(point, reach, filter))
    }

    fn overlaps(&self, capsule: Capsule, at: Pose, margin: f32, each: &mut dyn FnMut(Contact)) {
        counting(false, || {
            self.0.overlaps(capsule, at, margin, &mut |contact| counting(true, || each(contact)))
        });
    }

    fn bodies_near(&self, point: Vec3, reach: f32, each: &mut dyn FnMut(BodyId)) {
        counting(false, || self.0.bodies_near(point, reach, &mut |body| counting(true, || each(body))));
    }

    fn collider_at(&self, body: BodyId, point: Vec3) -> gravlab_core::ColliderId {
        counting(false, || self.0.collider_at(body, point))
    }

    fn sensors(
        &self,
        capsule: Capsule,
        at: Pose,
        later: f32,
        each: &mut dyn FnMut(gravlab_core::ColliderId),
    ) {
        counting(false, || self.0.sensors(capsule, at, later, each));
    }

    gravlab_core::pass_on!(0: motion, is_dynamic, pieces, overview, marks);
}

#[derive(Clone)]
struct Counted<T>(T);

impl<T: CharacterController + Clone> CharacterController for Counted<T> {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        counting(true, || self.0.step(tick, &Uncounted(world)))
    }
}

fn allocations(controller: impl CharacterController + Clone) -> usize {
    let (before, counted) = (ALLOCATIONS.get(), Contestant::new("counted", Counted(controller)));
    for course in [
        "planet-hop",
        "bumpy-planet",
        "stairs-up",
        "shaft-planet",
        "spinning-jump",
        "teleport",
        "acute-wedge",
    ] {
        counted.record(&built_in(course, &[]), Engine::Rapier);
    }
    ALLOCATIONS.get() - before
}

#[test]
fn no_technique_allocates_in_a_tick() {
    macro_rules! check {
        ($($krate:ident::$controller:ident),+) => {$(
            assert_eq!(allocations($krate::$controller::default()), 0, stringify!($controller));
            assert_eq!(allocations($krate::$controller::new($krate::Settings::published())), 0, stringify!($controller));
        )+};
    }
    check!(
        gravlab_raycast_normal::RaycastNormal,
        gravlab_centre_attractor::CentreAttractor,
        gravlab_hybrid::Hybrid,
        gravlab_pivot::Pivot
    );
    check!(
        gravlab_nearest_planet::NearestPlanet,
        gravlab_down_ray::DownRay,
        gravlab_summed_gravity::SummedGravity,
        gravlab_wall_jump::WallJump
    );
    assert_eq!(allocations(gravlab_gravity_field::GravityField::default()), 0);
}

/// An actor with every move, which it starts in turn.
#[derive(Clone)]
struct Busy(Actor, gravlab_gravity_field::GravityField, usize);

impl CharacterController for Busy {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        let (Self(actor, technique, ticks), up) = (self, tick.pose.up());
        *ticks += 1;
        actor.special_mut::<Crouch>().unwrap().is_held = *ticks % 20 < 5;
        actor.special_mut::<Jetpack>().unwrap().is_on = *ticks % 50 < 5;
        match *ticks % 100 {
            10 => actor.special_mut::<Dash>().unwrap().start(Vec3::ZERO),
            20 => actor.special_mut::<KnockBack>().unwrap().start(tick.pose.forward() * 5.0),
            30 => actor.special_mut::<Throw>().unwrap().start(up * 5.0),
            70 => actor.special_mut::<GroundPound>().unwrap().start(),
            80 => actor
                .special_mut::<LaunchStar>()
                .unwrap()
                .start(Target { body: None, place: tick.pose.position, up }, 0.1),
            _ => {}
        }
        let step = actor.think(
            technique,
            Tick::new(
                tick.dt,
                tick.pose,
                tick.velocity,
                tick.character.with_plane(Some(Vec3::X)),
                tick.intent,
            ),
            world,
        );
        std::hint::black_box(actor.status().events().count());
        step
    }
}

#[test]
fn an_actor_with_every_move_does_not_allocate_in_a_tick() {
    let mut actor = Actor::default();
    macro_rules! add {
        ($($name:ident),+) => { $(actor.add_move($name::default());)+ };
    }
    add!(
        LongJump,
        Crouch,
        Dash,
        KnockBack,
        WallSlide,
        GroundPound,
        TripleJump,
        Jetpack,
        Footing,
        Throw,
        LaunchStar
    );
    assert_eq!(allocations(Busy(actor, Default::default(), 0)), 0);
}

#[test]
fn the_counter_sees_a_controller_that_allocates() {
    #[derive(Clone)]
    struct Hoarder(Vec<Tick>);
    impl CharacterController for Hoarder {
        fn step(&mut self, tick: &Tick, _: &dyn Surroundings) -> Step {
            self.0.push(*tick);
            Step::kinematic(tick.pose, Vec3::ZERO)
        }
    }
    assert!(allocations(Hoarder(Vec::new())) > 0);
}
