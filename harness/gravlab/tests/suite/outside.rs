//! Contestants that an outside crate enters, with nothing but what `gravlab` exports.

use gravlab::bevy::ecs::schedule::InternedScheduleLabel;
use gravlab::bevy::prelude::*;
use gravlab::gravlab_avian::avian3d::prelude::{LinearVelocity, PhysicsSystems, Position, Rotation};
use gravlab::gravlab_core::settings::Setting;
use gravlab::gravlab_core::{Pose, Step, Surroundings, Tick, heading};
use gravlab::gravlab_rapier::rapier3d::prelude::Ray;
use gravlab::{BevySystems, Contestant, Driver, Engine, Metric, NativeWorld, Outcome, Registry, Verdict};
use gravlab_sim::Simulation;

use crate::fixture::*;

/// The pose after one tick's walk round the origin.
fn orbit(pose: Pose, tick: &Tick) -> Pose {
    let stride = tick.intent.direction(pose.rotation) * tick.character.speed * tick.dt;
    let turn = heading::orbit(pose.position.normalize(), stride, pose.position.length());
    Pose::new(turn * pose.position, turn * pose.rotation)
}

gravlab::gravlab_core::settings! {
    struct HoverSettings {
        /// How far it floats above the ground.
        height: f32 = 0.2 => number("m", 0.0..=0.5),
    }
}

/// Finds the ground with Rapier's own ray.
#[derive(Clone, Default)]
struct Hover(HoverSettings);

impl Driver for Hover {
    fn step(&mut self, tick: &Tick, _: &dyn Surroundings, native: NativeWorld) -> Step {
        let NativeWorld::Rapier { world, queries, body, .. } = native else {
            panic!("it runs only on Rapier")
        };
        assert_eq!(world.bodies[body].translation(), tick.pose.position, "the handle is its own");
        let mut pose = orbit(tick.pose, tick);
        let (_, drop) = queries.cast_ray(&Ray::new(pose.position, -pose.up()), 9.0, true).unwrap();
        pose.position += pose.up() * (tick.character.capsule.half_height() + self.0.height - drop);
        Step::kinematic(pose, Vec3::ZERO)
    }

    fn engine(&self) -> Option<Engine> {
        Some(Engine::Rapier)
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        self.0.describe()
    }

    fn ride_height(&self) -> f32 {
        self.0.height
    }
}

#[test]
fn a_contestant_can_call_an_engine_directly() {
    let registry = Registry::standard().with(Contestant::rival("hover", Hover::default()));
    let registry = registry.configured(&settings(&["hover.height=0.4"])).unwrap();
    let (hover, lap) = (registry.get("hover").unwrap(), built_in("equator-lap", &[]));
    assert_eq!(
        ENGINES.map(|engine| Verdict::run(hover, &lap, engine).outcome),
        [Outcome::Pass, Outcome::Unsupported]
    );
    assert_near(path_of(hover, &lap, Engine::Rapier)[200].length(), 10.0 + 0.9 + 0.4, 1e-3, "its orbit");
}

/// What the driver hands its systems.
#[derive(Component)]
struct Order(Tick);

/// What they hand back.
#[derive(Component, Default)]
struct Moves(usize);

struct OrbitPlugin(InternedScheduleLabel);

impl Plugin for OrbitPlugin {
    fn build(&self, app: &mut App) {
        app.register_required_components::<Order, Moves>();
    }

    // As many plugins do, it leaves part of its work until every plugin is in.
    fn finish(&self, app: &mut App) {
        app.add_systems(self.0, walk.before(PhysicsSystems::First));
    }
}

fn walk(mut walkers: Query<(&Order, &mut Moves, &mut Position, &mut Rotation, &mut LinearVelocity)>) {
    for (Order(tick), mut moves, mut position, mut rotation, mut velocity) in &mut walkers {
        let pose = orbit(Pose::new(position.0, rotation.0), tick);
        (position.0, rotation.0, velocity.0) = (pose.position, pose.rotation, Vec3::ZERO);
        moves.0 += 1;
    }
}

/// Does nothing itself: its plugin moves it.
#[derive(Clone, Default)]
struct Plugged {
    order: Option<Tick>,
    ticks: usize,
    moves: usize,
}

impl Driver for Plugged {
    fn step(&mut self, tick: &Tick, _: &dyn Surroundings, _: NativeWorld) -> Step {
        assert_eq!(self.moves, self.ticks, "its system runs once a tick");
        (self.order, self.ticks) = (Some(*tick), self.ticks + 1);
        Step::kinematic(tick.pose, Vec3::ZERO)
    }

    fn engine(&self) -> Option<Engine> {
        Some(Engine::Avian)
    }

    fn systems(&mut self) -> Option<&mut dyn BevySystems> {
        Some(self)
    }
}

impl BevySystems for Plugged {
    fn install(&self, app: &mut App, schedule: InternedScheduleLabel) {
        app.add_plugins(OrbitPlugin(schedule));
    }

    fn before_physics(&mut self, mut body: EntityWorldMut) {
        body.insert(Order(self.order.unwrap()));
    }

    fn after_physics(&mut self, body: EntityRef) {
        self.moves = body.get::<Moves>().unwrap().0;
    }
}

#[test]
fn a_contestant_can_be_made_of_bevy_systems() {
    let plugged = Contestant::rival("plugged", Plugged::default());
    let walk = course(&format!("duration = 4\n{SPHERE}[[input]]\nwalk = [0, 1]"));
    assert_near(measure(&plugged, &walk, Engine::Avian, Metric::Distance), 20.0, 0.01, "4 s at 5 m/s");
    assert_eq!(Verdict::run(&plugged, &built_in("equator-lap", &[]), Engine::Avian).reasons, []);
}

#[test]
fn its_systems_are_added_once_however_many_join_and_however_late() {
    let plugged = Contestant::rival("plugged", Plugged::default());
    let mut simulation =
        Simulation::new(&course(&format!("duration = 1\n{SPHERE}[[input]]\nwalk = [0, 1]")), Engine::Avian);
    for joining in [&contestant("pivot"), &plugged, &plugged] {
        simulation.add(joining);
        (0..12).for_each(|_| simulation.step());
    }
    for (runner, metres) in simulation.runners().iter().zip([3.0, 2.0, 1.0]) {
        assert_near(
            f64::from(runner.pose().position.angle_between(Vec3::Y)) * 10.9,
            metres,
            0.01,
            "the way walked",
        );
    }
}
