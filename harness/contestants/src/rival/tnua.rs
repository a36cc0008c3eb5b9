//! bevy-tnua, a floating controller made of Bevy systems that run beside Avian's.
//!
//! It makes Bevy build its renderer, so it is behind a feature.

use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::prelude::*;
use bevy_tnua::builtins::{TnuaBuiltinJumpConfig, TnuaBuiltinWalkConfig};
use bevy_tnua::prelude::*;
use bevy_tnua::{TnuaGravity, TnuaSystems};
use bevy_tnua_avian3d::{TnuaAvian3dPlugin, TnuaAvian3dSensorShape};
use gravlab_avian::avian3d::prelude::{Collider, PhysicsSystems};
use gravlab_core::settings::Setting;
use gravlab_core::{
    BodyFilter, BodyId, Character, Contact, DownRule, Ray, Step, Surroundings, Tick, Touch, choice,
};
use gravlab_sim::{BevySystems, Contestant, Driver, Engine, NativeWorld};

use super::scaffold::{COYOTE_TIME, Push, Request, Scaffold};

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

gravlab_core::settings! {
    struct Settings {
        /// The steepest ground that it climbs.
        max_slope: f32 = 50_f32.to_radians() => angle(1.0..=85.0),
        /// The deepest drop that it follows down.
        snap: f32 = 0.5 => number("m", 0.0..=5.0),
        /// How far its capsule floats above the ground.
        ride_height: f32 = 0.25 => number("m", 0.01..=0.5),
        /// What it feels for the ground with.
        sensor: Sensor = Sensor::Ball => choice(),
        /// How fast its walk changes on the ground.
        acceleration: f32 = 600.0 => number("m/s^2", 1.0..=10_000.0),
        /// How fast its walk changes in the air.
        air_acceleration: f32 = 600.0 => number("m/s^2", 0.0..=10_000.0),
        /// The gravity that it adds when jump is let go, so that a tap rises less than a hold.
        release_gravity: f32 = 0.0 => number("m/s^2", 0.0..=1000.0),
        /// How it meets loose props: as its own docs do, or by the pusher that the techniques share.
        push: Push = Push::Own => choice(),
    }
}

/// Its settings, and what passes between the simulation and its entity each tick.
#[derive(Clone, Default)]
struct Tnua {
    settings: Settings,
    scaffold: Scaffold,
    command: Option<Command>,
    /// What its entity was last configured with.
    configured: Option<(Character, Settings)>,
    standing_on: Option<BodyId>,
    jumping: bool,
}

#[derive(Clone, Copy)]
struct Command {
    character: Character,
    up: Vec3,
    walk: Vec3,
}

pub(crate) fn contestant() -> Contestant {
    Contestant::rival("tnua", Tnua::default())
        .described("bevy-tnua's floating controller on Avian, given the same fields")
}

impl Tnua {
    /// The part of the last ground's velocity that tnua would steer away, because it sees no ground.
    fn unseen_ground(&self, tick: &Tick, request: &Request, world: &dyn Surroundings) -> Vec3 {
        let range = tick.character.capsule.half_height() + self.settings.ride_height + self.settings.snap;
        let below = Ray::new(request.pose.position, -request.up, range);
        let sees_ground = || world.cast_ray(below, BodyFilter::Everything).is_some();
        if request.ground.is_some() || request.ground_velocity == Vec3::ZERO || sees_ground() {
            Vec3::ZERO
        } else {
            request.ground_velocity.reject_from_normalized(request.up)
        }
    }
}

impl Driver for Tnua {
    /// Turns the body, and leaves its position and velocity to tnua.
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings, _: NativeWorld) -> Step {
        // Its own word on the ground; and walls, only when a wall jump might need one.
        let feel = |up| {
            let mut touch = Touch::default();
            touch.ground = self.standing_on.map(|body| Contact::new(body, tick.pose.position, up, 0.0));
            if tick.character.wall_jumps && touch.ground.is_none() {
                touch.wall = Touch::detect(world, tick.character.capsule, tick.pose, up).wall;
            }
            touch
        };
        let request = self.scaffold.plan(tick, world, self.settings.ride_height, Some(&feel));
        let walk = request.walk + self.unseen_ground(tick, &request, world);
        self.command = Some(Command { character: tick.character, up: request.up, walk });
        // Only the presses that the shared rules grant reach it.
        self.jumping = request.jump.is_some() || (self.jumping && tick.intent.jump);
        self.scaffold.finish(Step::dynamic(request.pose, tick.velocity, 0.0), &request, world, tick.dt)
    }

    fn wants_pusher(&self) -> bool {
        self.settings.push == Push::Shared
    }

    fn engine(&self) -> Option<Engine> {
        Some(Engine::Avian)
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        self.scaffold.settings(self.settings.describe())
    }

    fn down_rule(&self) -> Option<&dyn DownRule> {
        Some(self.scaffold.rule())
    }

    fn with_rule(&self, rule: Box<dyn DownRule>) -> Option<Box<dyn Driver>> {
        Some(Box::new(Self { scaffold: Scaffold::new(rule), ..self.clone() }))
    }

    fn ride_height(&self) -> f32 {
        self.settings.ride_height
    }

    fn systems(&mut self) -> Option<&mut dyn BevySystems> {
        Some(self)
    }
}

impl BevySystems for Tnua {
    fn install(&self, app: &mut App, schedule: InternedScheduleLabel) {
        if !app.world().contains_resource::<AssetServer>() {
            app.add_plugins(AssetPlugin::default());
        }
        app.add_plugins((TnuaControllerPlugin::<Moves>::new(schedule), TnuaAvian3dPlugin::new(schedule)))
            .configure_sets(schedule, TnuaSystems.before(PhysicsSystems::First));
    }

    fn before_physics(&mut self, mut body: EntityWorldMut) {
        let Some(Command { character, up, walk }) = self.command.take() else { return };
        // Configuring it starts it afresh, and a stronger planet must not do that.
        let wanted = (character.with_gravity(0.0), self.settings);
        if self.configured.replace(wanted) != Some(wanted) {
            configure(&mut body, character, self.settings);
        }
        let Ok((mut controller, mut gravity)) =
            body.get_components_mut::<(&mut TnuaController<Moves>, &mut TnuaGravity)>()
        else {
            return;
        };
        gravity.0 = -up * character.gravity;
        controller.basis = TnuaBuiltinWalk { desired_motion: walk, desired_forward: None };
        controller.initiate_action_feeding();
        if self.jumping {
            controller.action(Moves::Jump(TnuaBuiltinJump { allow_in_air: true, ..default() }));
        }
    }

    fn after_physics(&mut self, body: EntityRef) {
        let controller = body
            .get::<TnuaController<Moves>>()
            .filter(|controller| controller.is_airborne().is_ok_and(|airborne| !airborne));
        self.standing_on = controller
            .and_then(|controller| controller.basis_memory.standing_on_entity())
            .map(gravlab_avian::body_id);
    }
}

fn configure(body: &mut EntityWorldMut, character: Character, settings: Settings) {
    let Settings { ride_height, sensor, .. } = settings;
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
            coyote_time: COYOTE_TIME,
            free_fall_extra_gravity: 0.0,
            ..default()
        },
        jump: TnuaBuiltinJumpConfig {
            height: character.jump_height,
            upslope_extra_gravity: 0.0,
            takeoff_extra_gravity: 0.0,
            fall_extra_gravity: 0.0,
            shorten_extra_gravity: settings.release_gravity,
            peak_prevention_extra_gravity: 0.0,
            ..default()
        },
    };
    let config = body.resource_mut::<Assets<MovesConfig>>().add(config);
    body.insert((TnuaController::<Moves>::default(), TnuaConfig::<Moves>(config), TnuaGravity(Vec3::ZERO)));
    match sensor {
        Sensor::Ray => body.remove::<TnuaAvian3dSensorShape>(),
        Sensor::Ball => body.insert(TnuaAvian3dSensorShape(Collider::sphere(sensor_radius))),
    };
}
