//! bevy-tnua, a floating controller made of Bevy systems that run inside Avian's step.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_tnua::builtins::{TnuaBuiltinJumpConfig, TnuaBuiltinWalkConfig};
use bevy_tnua::prelude::*;
use bevy_tnua::{TnuaGravity, TnuaSystems};
use bevy_tnua_avian3d::{TnuaAvian3dPlugin, TnuaAvian3dSensorShape};
use gravlab_avian::avian3d::prelude::{Collider, PhysicsSystems};
use gravlab_core::settings::Setting;
use gravlab_core::{Among, BodyId, Character, Contact, Ray, Step, Surroundings, Tick, Touch, choice};
use gravlab_gravity_field::Settings;

use super::Request;

#[derive(TnuaScheme)]
#[scheme(basis = TnuaBuiltinWalk)]
enum Moves {
    Jump(TnuaBuiltinJump),
}

choice! {
    /// What it feels for the ground with.
    enum Sensor {
        /// Its default.
        Ray = "ray",
        /// A ball a little narrower than the capsule, as its docs recommend for ledges.
        Ball = "ball",
    }
}

/// Its settings, and what passes between the rival and its entity each tick.
#[derive(Clone)]
pub(crate) struct Tnua {
    pub(super) ride_height: f32,
    sensor: Sensor,
    command: Option<Command>,
    /// The settings that its entity was last configured with.
    configured: Option<Tuning>,
    standing_on: Option<BodyId>,
    jumping: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Tuning {
    character: Character,
    settings: Settings,
    ride_height: f32,
    sensor: Sensor,
}

#[derive(Clone, Copy)]
struct Command {
    tuning: Tuning,
    gravity: Vec3,
    walk: Vec3,
    starts_jump: bool,
    holds_jump: bool,
}

impl Default for Tnua {
    fn default() -> Self {
        Self {
            ride_height: 0.25,
            sensor: Sensor::Ball,
            command: None,
            configured: None,
            standing_on: None,
            jumping: false,
        }
    }
}

impl Tnua {
    pub(super) fn settings(&mut self) -> [Setting<'_>; 2] {
        [
            Setting::number("ride_height", "m", 0.01..=0.5, &mut self.ride_height)
                .about("How far its capsule floats above the ground"),
            Setting::choice("sensor", &mut self.sensor).about("What it feels for the ground with"),
        ]
    }

    /// Its own word on the ground; and walls, only when a wall jump might need one.
    pub(super) fn touch(&self, tick: &Tick, world: &dyn Surroundings, up: Vec3) -> Touch {
        let mut touch = Touch::default();
        touch.ground = self.standing_on.map(|body| Contact::new(body, tick.pose.position, up, 0.0));
        if tick.character.wall_jumps && touch.ground.is_none() {
            touch.wall = Touch::feel(world, tick.character.capsule, tick.pose, up).wall;
        }
        touch
    }

    /// The part of the last ground's velocity that tnua would steer away, because it sees no ground.
    pub(super) fn unseen_ground(&self, request: &Request, world: &dyn Surroundings, velocity: Vec3) -> Vec3 {
        let range = request.tick.character.capsule.half_height() + self.ride_height + request.settings.snap;
        let sees_ground = || {
            world.cast_ray(Ray::new(request.pose.position, -request.up, range), Among::Everything).is_some()
        };
        if velocity == Vec3::ZERO || sees_ground() {
            Vec3::ZERO
        } else {
            velocity.reject_from_normalized(request.up)
        }
    }

    /// Turns the body, and leaves its position and velocity to tnua.
    pub(super) fn command(&mut self, request: &Request, walk: Vec3, starts_jump: bool) -> Step {
        let character = request.tick.character;
        let tuning = Tuning {
            character,
            settings: *request.settings,
            ride_height: self.ride_height,
            sensor: self.sensor,
        };
        self.command = Some(Command {
            tuning,
            gravity: -request.up * character.gravity,
            walk,
            starts_jump,
            holds_jump: request.tick.intent.jump,
        });
        Step::dynamic(request.pose, request.tick.velocity, 0.0)
    }

    /// Passes this tick's command to its entity, before the engine steps.
    pub(crate) fn feed(&mut self, app: &mut App, schedule: impl ScheduleLabel + Clone, entity: Entity) {
        let Some(Command { tuning, gravity, walk, starts_jump, holds_jump }) = self.command.take() else {
            return;
        };
        if self.configured.replace(tuning) != Some(tuning) {
            install(app, schedule);
            configure(app.world_mut(), entity, tuning);
        }
        let mut entity = app.world_mut().entity_mut(entity);
        let Ok((mut controller, mut pull)) =
            entity.get_components_mut::<(&mut TnuaController<Moves>, &mut TnuaGravity)>()
        else {
            return;
        };
        pull.0 = gravity;
        controller.basis = TnuaBuiltinWalk { desired_motion: walk, desired_forward: None };
        controller.initiate_action_feeding();
        // Only the presses that the shared rules grant reach it.
        self.jumping = starts_jump || (self.jumping && holds_jump);
        if self.jumping {
            controller.action(Moves::Jump(TnuaBuiltinJump { allow_in_air: true, ..default() }));
        }
    }

    /// Reads what it stands on, after the engine steps.
    pub(crate) fn read(&mut self, world: &World, entity: Entity) {
        let controller = world
            .get::<TnuaController<Moves>>(entity)
            .filter(|controller| controller.is_airborne().is_ok_and(|airborne| !airborne));
        self.standing_on = controller
            .and_then(|controller| controller.basis_memory.standing_on_entity())
            .map(gravlab_avian::body_id);
    }
}

/// Adds its systems on first use, so that no other contestant pays for them.
fn install(app: &mut App, schedule: impl ScheduleLabel + Clone) {
    if !app.world().contains_resource::<Assets<MovesConfig>>() {
        // A finished app refuses `add_plugins`, and none of these has anything to finish.
        AssetPlugin::default().build(app);
        TnuaControllerPlugin::<Moves>::new(schedule.clone()).build(app);
        TnuaAvian3dPlugin::new(schedule.clone()).build(app);
        app.configure_sets(schedule, TnuaSystems.before(PhysicsSystems::First));
    }
}

fn configure(world: &mut World, entity: Entity, Tuning { character, settings, ride_height, sensor }: Tuning) {
    let sensor_radius = if sensor == Sensor::Ball { 0.95 * character.capsule.radius } else { 0.0 };
    // Its defaults add up to three times the gravity, for feel. Everyone here has the same.
    let config = MovesConfig {
        basis: TnuaBuiltinWalkConfig {
            // The walk that it is given is in m/s already.
            speed: 1.0,
            float_height: character.capsule.half_height() + ride_height - sensor_radius,
            cling_distance: settings.snap,
            acceleration: settings.acceleration,
            air_acceleration: settings.air_acceleration,
            max_slope: settings.max_slope,
            coyote_time: settings.coyote_time,
            free_fall_extra_gravity: 0.0,
            ..default()
        },
        jump: TnuaBuiltinJumpConfig {
            height: character.jump_height,
            upslope_extra_gravity: 0.0,
            takeoff_extra_gravity: 0.0,
            fall_extra_gravity: 0.0,
            shorten_extra_gravity: 0.0,
            peak_prevention_extra_gravity: 0.0,
            ..default()
        },
    };
    let config = world.resource_mut::<Assets<MovesConfig>>().add(config);
    let mut entity = world.entity_mut(entity);
    entity.insert((TnuaController::<Moves>::default(), TnuaConfig::<Moves>(config), TnuaGravity(Vec3::ZERO)));
    match sensor {
        Sensor::Ray => entity.remove::<TnuaAvian3dSensorShape>(),
        Sensor::Ball => entity.insert(TnuaAvian3dSensorShape(Collider::sphere(sensor_radius))),
    };
}
