//! One way of setting a scene, for each place where a game can run.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use gravlab_avian::avian3d::prelude as avian;
use gravlab_avian::avian3d::prelude::PhysicsTime;
use gravlab_bevy::GravityQuery;
use gravlab_bevy::backend::Backend;
use gravlab_bevy::prelude::*;
use gravlab_core::actor::Event as Happened;
use gravlab_core::{BodyId, ColliderId};
use gravlab_gravity_field::GravityField;
use gravlab_rapier::bevy_rapier3d::prelude as rapier;
use gravlab_sim::Engine;

use crate::game::{self, Kind};
use crate::plain::Plain;

pub const DT: f32 = 1.0 / 60.0;
/// The default character's, m/s².
pub const GRAVITY: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Host {
    Plugin(Engine),
    /// A plugin, in which every walker is `Bodiless`.
    Crowd(Engine),
    PlainRapier,
}

pub const PLUGINS: [Host; 2] = [Host::Plugin(Engine::Rapier), Host::Plugin(Engine::Avian)];
pub const GAMES: [Host; 4] =
    [PLUGINS[0], PLUGINS[1], Host::Crowd(Engine::Rapier), Host::Crowd(Engine::Avian)];
pub const HOSTS: [Host; 3] = [PLUGINS[0], PLUGINS[1], Host::PlainRapier];

/// Every technique, by its name.
pub fn techniques() -> [(&'static str, Walker); 9] {
    [
        ("gravity-field", hero()),
        ("raycast-normal", Walker::new(gravlab_raycast_normal::RaycastNormal::default())),
        ("centre-attractor", Walker::new(gravlab_centre_attractor::CentreAttractor::default())),
        ("hybrid", Walker::new(gravlab_hybrid::Hybrid::default())),
        ("pivot", Walker::new(gravlab_pivot::Pivot::default())),
        ("nearest-planet", Walker::new(gravlab_nearest_planet::NearestPlanet::default())),
        ("down-ray", Walker::new(gravlab_down_ray::DownRay::default())),
        ("summed-gravity", Walker::new(gravlab_summed_gravity::SummedGravity::default())),
        ("wall-jump", Walker::new(gravlab_wall_jump::WallJump::default())),
    ]
}

/// Those that meet no wall, and so nothing beside them.
pub const BLIND: &str = "hybrid pivot";

pub fn hero() -> Walker {
    Walker::new(GravityField::default())
}

/// Plays a scene on each host, with each technique that is not `left_out`, and lists every failure.
pub fn with_each(hosts: &[Host], left_out: &str, scene: impl Fn(Stage, Walker) -> Check) {
    let mut failures = Vec::new();
    for (name, walker) in techniques().iter().filter(|(name, _)| !left_out.split(' ').any(|out| out == *name))
    {
        for &host in hosts {
            failures.extend(
                scene(Stage::new(host), walker.clone()).err().map(|why| format!("{name} on {host:?}: {why}")),
            );
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

/// Plays a scene that sets up its own walker.
pub fn on_each(hosts: &[Host], scene: impl Fn(Stage) -> Check) {
    let failures: Vec<_> = hosts
        .iter()
        .filter_map(|&host| Some(format!("{host:?}: {}", scene(Stage::new(host)).err()?)))
        .collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

pub type Check = Result<(), String>;

pub fn require(what: &str, holds: bool) -> Check {
    if holds { Ok(()) } else { Err(format!("expected: {what}")) }
}

pub fn near(what: &str, got: f32, expected: f32, within: f32) -> Check {
    require(&format!("{what} within {within} of {expected}, and not {got}"), (got - expected).abs() <= within)
}

pub fn at(what: &str, got: Vec3, expected: Vec3, within: f32) -> Check {
    require(&format!("{what} within {within} of {expected}, and not {got}"), got.distance(expected) <= within)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Fixed,
    /// With this velocity, m/s.
    Moving(Vec3),
    /// With this mass, kg, and this velocity. The fields pull it.
    Loose(f32, Vec3),
    Sensor,
}

/// A body with one collider, whose friction is 0.5 if it is loose.
#[derive(Clone)]
pub struct Prop {
    pub solid: Solid,
    pub at: Vec3,
    pub role: Role,
    pub planet: Option<Planet>,
    pub surface: Option<Surface>,
}

pub fn block(size: [f32; 3], at: [f32; 3]) -> Prop {
    Prop { solid: Solid::cuboid(size.into()), ..ball(1.0, at) }
}

pub fn ball(radius: f32, at: [f32; 3]) -> Prop {
    Prop { solid: Solid::sphere(radius), at: at.into(), role: Role::Fixed, planet: None, surface: None }
}

impl Prop {
    pub fn being(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub fn planet(self) -> Self {
        Self { planet: Some(Planet::SURFACE), ..self }
    }
}

/// What a game can pause.
#[derive(Clone, Copy, Debug)]
pub enum Clock {
    Game,
    Engine,
}

/// A prop or a walker of a stage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thing(pub usize);

pub struct Stage {
    pub host: Host,
    /// It holds the walkers on plain Rapier too, where no plugin touches them.
    pub app: App,
    entities: Vec<Entity>,
    plain: Option<Plain>,
    events: Vec<(Thing, Happened)>,
    /// The length of a frame, s.
    frame: f32,
}

impl Stage {
    pub fn new(host: Host) -> Self {
        let (app, plain) = match host {
            Host::Plugin(engine) | Host::Crowd(engine) => (game::game_by_ticks(engine, 60.0), None),
            Host::PlainRapier => (App::empty(), Some(Plain::default())),
        };
        Self { host, app, entities: Vec::new(), plain, events: Vec::new(), frame: DT }
    }

    pub fn is_avian(&self) -> bool {
        matches!(self.host, Host::Plugin(Engine::Avian) | Host::Crowd(Engine::Avian))
    }

    pub fn engine(&self) -> Engine {
        if self.is_avian() { Engine::Avian } else { Engine::Rapier }
    }

    /// From now on, [`tick`](Self::tick) is a frame at this rate, which may span several of the engine's ticks or none.
    pub fn set_frame_rate(&mut self, rate: f32) {
        self.frame = 1.0 / rate;
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            1.0 / f64::from(rate),
        )));
    }

    pub fn pause(&mut self, clock: Clock, is_paused: bool) {
        let (is_avian, world) = (self.is_avian(), self.app.world_mut());
        match (clock, is_avian, is_paused) {
            (Clock::Game, _, true) => world.resource_mut::<Time<Virtual>>().pause(),
            (Clock::Game, _, false) => world.resource_mut::<Time<Virtual>>().unpause(),
            (Clock::Engine, true, true) => world.resource_mut::<Time<avian::Physics>>().pause(),
            (Clock::Engine, true, false) => world.resource_mut::<Time<avian::Physics>>().unpause(),
            (Clock::Engine, false, _) => {
                world
                    .query::<&mut rapier::RapierConfiguration>()
                    .single_mut(world)
                    .unwrap()
                    .physics_pipeline_active = !is_paused
            }
        }
    }

    /// Anything at all, in a plugin.
    pub fn spawn(&mut self, bundle: impl Bundle) -> Thing {
        self.entities.push(self.app.world_mut().spawn(bundle).id());
        Thing(self.entities.len() - 1)
    }

    /// Likewise, with the engine's collider for a solid, and perhaps a rigid body.
    pub fn shaped(&mut self, bundle: impl Bundle, solid: Option<Solid>, kind: Option<Kind>) -> Thing {
        let (engine, thing) = (self.engine(), self.spawn(bundle));
        solid.inspect(|solid| game::collider(&mut self.entity(thing), engine, solid));
        kind.inspect(|&kind| game::rigid_body(&mut self.entity(thing), engine, kind));
        thing
    }

    pub fn set_velocity(&mut self, thing: Thing, linear: Vec3, angular: Vec3) {
        let engine = self.engine();
        game::set_velocity(&mut self.entity(thing), engine, linear, angular);
    }

    /// Each is a set of bits.
    pub fn set_layers(&mut self, thing: Thing, own: u32, met: u32) {
        let groups = [own, met].map(rapier::Group::from_bits_retain);
        match self.engine() {
            Engine::Avian => self.entity(thing).insert(avian::CollisionLayers::new(own, met)),
            _ => self.entity(thing).insert(rapier::CollisionGroups::new(groups[0], groups[1])),
        };
    }

    pub fn id(&self, thing: Thing) -> Entity {
        self.entities[thing.0]
    }

    pub fn under(&self, parent: Thing) -> ChildOf {
        ChildOf(self.id(parent))
    }

    /// Where it is drawn in the world.
    pub fn seen(&self, thing: Thing) -> Transform {
        self.app.world().get::<GlobalTransform>(self.id(thing)).unwrap().compute_transform()
    }

    /// Which way is down at a point, and how far it is to the ground there.
    pub fn gravity(&mut self, point: Vec3) -> (Option<Vec3>, Option<f32>) {
        fn ask<B: Backend>(In(point): In<Vec3>, gravity: GravityQuery<B>) -> (Option<Vec3>, Option<f32>) {
            (
                gravity.at(point).map(|pull| pull.down),
                gravity.ground_below(point, 100.0).map(|hit| hit.distance),
            )
        }
        match self.engine() {
            Engine::Avian => self.app.world_mut().run_system_once_with(ask::<gravlab_avian::Avian>, point),
            _ => self.app.world_mut().run_system_once_with(ask::<gravlab_rapier::Rapier>, point),
        }
        .unwrap()
    }

    /// Counts the events of this kind that observers hear from now on.
    pub fn count<E: Event>(&mut self) -> impl Fn() -> usize + use<E> {
        let count = Arc::new(AtomicUsize::new(0));
        let own = count.clone();
        self.app.add_observer(move |_: On<E>| _ = own.fetch_add(1, Relaxed));
        move || count.load(Relaxed)
    }

    /// Level ground at y = 0, so far above its centre that every technique finds down along -Y.
    pub fn floor(&mut self) -> Thing {
        self.add(Self::floor_prop())
    }

    pub fn floor_prop() -> Prop {
        block([2000.0; 3], [0.0, -1000.0, 0.0]).planet()
    }

    pub fn add(&mut self, prop: Prop) -> Thing {
        let mut entity = self.app.world_mut().spawn(Transform::from_translation(prop.at));
        self.entities.push(entity.id());
        let (Host::Plugin(engine) | Host::Crowd(engine)) = self.host else {
            return self.plain.as_mut().unwrap().add(prop);
        };
        // Avian reads this only when the collider arrives.
        if prop.role == Role::Sensor {
            entity.insert(avian::CollisionEventsEnabled);
        }
        game::collider(&mut entity, engine, &prop.solid);
        match (prop.role, engine) {
            (Role::Fixed | Role::Sensor, _) => game::rigid_body(&mut entity, engine, Kind::Fixed),
            (Role::Moving(_), _) => game::rigid_body(&mut entity, engine, Kind::Kinematic),
            (Role::Loose(mass, _), Engine::Avian) => {
                let density =
                    mass / entity.get::<avian::Collider>().unwrap().shape().mass_properties(1.0).mass();
                entity.insert((avian::RigidBody::Dynamic, avian::ColliderDensity(density)));
            }
            (Role::Loose(mass, _), _) => {
                entity.insert((
                    rapier::RigidBody::Dynamic,
                    rapier::ColliderMassProperties::Mass(mass),
                    rapier::Sleeping::default(),
                ));
            }
        }
        match (prop.role, engine) {
            (Role::Sensor, Engine::Avian) => entity.insert(avian::Sensor),
            (Role::Sensor, _) => entity.insert((rapier::Sensor, rapier::ActiveEvents::COLLISION_EVENTS)),
            (Role::Loose(..), _) => entity.insert(Pulled(GRAVITY)),
            _ => entity.insert(LevelBody),
        };
        if let Role::Moving(velocity) | Role::Loose(_, velocity) = prop.role {
            game::set_velocity(&mut entity, engine, velocity, Vec3::ZERO);
        }
        prop.planet.map(|planet| entity.insert(planet));
        prop.surface.map(|surface| entity.insert(GroundSurface(surface)));
        Thing(self.entities.len() - 1)
    }

    /// A walker that stands with its feet here, and faces -Z.
    pub fn walker(&mut self, walker: Walker, feet: [f32; 3]) -> Thing {
        let at = Vec3::from(feet) + Vec3::Y * walker.character.capsule.half_height();
        if let Some(plain) = &mut self.plain {
            plain.add_walker(walker.character.capsule, at);
        }
        let walker = self.spawn((walker, Transform::from_translation(at)));
        if let Host::Crowd(_) = self.host {
            self.entity(walker).insert(Bodiless);
        }
        walker
    }

    /// A walker that has had time to settle on the floor, at the origin.
    pub fn standing(&mut self, walker: Walker) -> Thing {
        self.floor();
        self.settled(walker, [0.0; 3])
    }

    pub fn settled(&mut self, walker: Walker, feet: [f32; 3]) -> Thing {
        let walker = self.walker(walker, feet);
        self.run(0.25);
        self.events.clear();
        walker
    }

    pub fn entity(&mut self, thing: Thing) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(self.entities[thing.0])
    }

    pub fn of(&mut self, thing: Thing) -> &mut Walker {
        self.app.world_mut().get_mut::<Walker>(self.entities[thing.0]).unwrap().into_inner()
    }

    pub fn special<M: SpecialMove>(&mut self, thing: Thing) -> &mut M {
        self.of(thing).special_mut().unwrap()
    }

    pub fn steer(&mut self, thing: Thing, walk: Vec2, jump: bool) {
        self.entity(thing).get_mut::<Steering>().unwrap().set(Intent::new(walk, 0.0, jump));
    }

    pub fn tick(&mut self) {
        match &mut self.plain {
            Some(plain) => plain.tick(self.app.world_mut(), &self.entities),
            None => self.app.update(),
        }
        for (index, &entity) in self.entities.iter().enumerate() {
            let events = self
                .app
                .world()
                .get::<Walker>(entity)
                .into_iter()
                .flat_map(|walker| walker.status().events());
            self.events.extend(events.map(|event| (Thing(index), event)));
        }
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds / self.frame).round() as u32).for_each(|_| self.tick());
    }

    /// Runs, and returns where a thing is after each tick.
    pub fn path(&mut self, thing: Thing, seconds: f32) -> Vec<Vec3> {
        let frames = (seconds / self.frame).round() as u32;
        let step = |_| {
            self.tick();
            self.place(thing)
        };
        (0..frames).map(step).collect()
    }

    pub fn pose(&self, thing: Thing) -> Transform {
        *self.app.world().get::<Transform>(self.entities[thing.0]).unwrap()
    }

    pub fn place(&self, thing: Thing) -> Vec3 {
        self.pose(thing).translation
    }

    /// Over one more tick, m/s.
    pub fn velocity(&mut self, thing: Thing) -> Vec3 {
        let before = self.place(thing);
        self.tick();
        (self.place(thing) - before) / DT
    }

    /// What has happened to a walker since it settled.
    pub fn events(&self, thing: Thing) -> impl Iterator<Item = Happened> {
        self.events.iter().filter(move |(whose, _)| *whose == thing).map(|&(_, event)| event)
    }

    /// Each time that a walker began to touch a thing.
    pub fn touches(&self, walker: Thing, other: Thing) -> Vec<Touching> {
        let touch = |event| if let Happened::Touched(touch) = event { Some(touch) } else { None };
        self.events(walker).filter_map(touch).filter(|touch| touch.collider == self.collider(other)).collect()
    }

    pub fn collider(&self, thing: Thing) -> ColliderId {
        self.plain
            .as_ref()
            .map_or(ColliderId(self.entities[thing.0].to_bits()), |plain| plain.collider(thing))
    }

    /// In a plugin, only once the engine has had a tick with it.
    pub fn body(&self, thing: Thing) -> BodyId {
        let entity = self.entities[thing.0];
        match (&self.plain, self.app.world().get::<rapier::RapierRigidBodyHandle>(entity)) {
            (Some(plain), _) => plain.body(thing),
            (_, Some(handle)) => gravlab_rapier::body_id(handle.0),
            _ => gravlab_avian::body_id(entity),
        }
    }

    pub fn is_asleep(&self, thing: Thing) -> bool {
        let entity = self.app.world().entity(self.entities[thing.0]);
        let in_a_plugin = entity.contains::<avian::Sleeping>()
            || entity.get::<rapier::Sleeping>().is_some_and(|state| state.sleeping);
        self.plain.as_ref().map_or(in_a_plugin, |plain| plain.is_asleep(thing))
    }
}

pub fn highest(path: &[Vec3]) -> f32 {
    path.iter().map(|place| place.y).fold(f32::MIN, f32::max)
}
