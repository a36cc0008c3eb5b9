//! Rapier's `KinematicCharacterController`.

use gravlab_core::glam::Vec3;
use gravlab_core::mover::Rules;
use gravlab_core::settings::Setting;
use gravlab_core::{Contact, DownRule, Step, Surroundings, Tick};
use gravlab_rapier::CHARACTER_GROUP;
use gravlab_rapier::rapier3d::control::CharacterLength::Absolute;
use gravlab_rapier::rapier3d::control::{
    CharacterAutostep, CharacterCollision, KinematicCharacterController,
};
use gravlab_rapier::rapier3d::math::Pose;
use gravlab_rapier::rapier3d::prelude::{Capsule, InteractionGroups, QueryFilter, QueryPipeline};
use gravlab_sim::{Contestant, Driver, Engine, NativeWorld, NativeWorldMut};

use super::scaffold::{Moved, Push, Request, SKIN, Scaffold};

gravlab_core::settings! {
    struct Settings {
        /// The steepest ground that it climbs.
        max_slope: f32 = 50_f32.to_radians() => angle(1.0..=85.0),
        /// The deepest drop that it follows down.
        snap: f32 = Rules::default().snap => number("m", 0.0..=5.0),
        /// Its autostep's max_height; 0 turns that off.
        step_height: f32 = Rules::default().step_height => number("m", 0.0..=2.0),
        /// Its autostep's min_width.
        min_tread: f32 = Rules::default().min_tread => number("m", 0.01..=1.0),
        /// How it meets loose props: as its own docs do, or by the pusher that the techniques share.
        push: Push = Push::Shared => choice(),
    }
}

#[derive(Clone, Default)]
struct RapierKcc {
    settings: Settings,
    scaffold: Scaffold,
    /// What it ran into in the last tick, and all that it needs to push that.
    collisions: Vec<CharacterCollision>,
    last: Option<(KinematicCharacterController, Tick)>,
}

pub(crate) fn contestant() -> Contestant {
    Contestant::rival("rapier-kcc", RapierKcc::default())
        .described("Rapier's KinematicCharacterController, given the same fields")
}

impl Driver for RapierKcc {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings, native: NativeWorld) -> Step {
        let NativeWorld::Rapier { queries, .. } = native else {
            return Step::kinematic(tick.pose, Vec3::ZERO);
        };
        let mut request = self.scaffold.plan(tick, world, SKIN, None);
        // Pressed into a slope it slides, and it only clears an overlap when asked not to move.
        if request.ground.is_some() && request.walk == Vec3::ZERO && request.ground_velocity == Vec3::ZERO {
            request.velocity = Vec3::ZERO;
        }
        let (controller, _) = self.last.insert((controller(&self.settings, tick, request.up), *tick));
        self.collisions.clear();
        let mut note =
            |collision| self.collisions.extend(world.overview().has_dynamic_bodies.then_some(collision));
        let moved = advance(controller, tick, &request, queries, &mut note);
        // On the ground it carries itself along with a moving body.
        let carried = if moved.touch.ground.is_some() { Vec3::ZERO } else { request.ground_velocity };
        let step = self.scaffold.accept(&request, &moved, carried);
        self.scaffold.finish(step, &request, world, tick.dt)
    }

    fn wants_pusher(&self) -> bool {
        self.settings.push == Push::Shared
    }

    fn push(&mut self, native: NativeWorldMut) {
        let (NativeWorldMut::Rapier(world), Some((controller, tick)), Push::Own) =
            (native, &self.last, self.settings.push)
        else {
            return;
        };
        let mut queries = world.broad_phase.as_query_pipeline_mut(
            world.narrow_phase.query_dispatcher(),
            &mut world.bodies,
            &mut world.colliders,
            QueryFilter::default().groups(InteractionGroups::all().with_filter(!CHARACTER_GROUP)),
        );
        controller.solve_character_collision_impulses(
            tick.dt,
            &mut queries,
            &shape(tick),
            tick.character.mass,
            &self.collisions,
        );
    }

    fn engine(&self) -> Option<Engine> {
        Some(Engine::Rapier)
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
        SKIN
    }
}

fn controller(settings: &Settings, tick: &Tick, up: Vec3) -> KinematicCharacterController {
    let mut rules = Rules::default();
    (rules.step_height, rules.min_tread, rules.snap) =
        (settings.step_height, settings.min_tread, settings.snap);
    let rules = rules.sized_for(tick.character.capsule);
    // Lengths are absolute, because it misjudges the capsule's height when up is not Y.
    let autostep = CharacterAutostep {
        max_height: Absolute(rules.step_height),
        min_width: Absolute(rules.min_tread),
        include_dynamic_bodies: false,
    };
    KinematicCharacterController {
        up,
        offset: Absolute(SKIN),
        autostep: (settings.step_height > 0.0).then_some(autostep),
        max_slope_climb_angle: settings.max_slope,
        min_slope_slide_angle: settings.max_slope,
        snap_to_ground: (settings.snap > 0.0).then_some(Absolute(rules.snap)),
        ..Default::default()
    }
}

fn shape(tick: &Tick) -> Capsule {
    Capsule::new_y(tick.character.capsule.half_segment(), tick.character.capsule.radius)
}

fn advance(
    controller: &KinematicCharacterController,
    tick: &Tick,
    request: &Request,
    queries: QueryPipeline,
    note: &mut dyn FnMut(CharacterCollision),
) -> Moved {
    let Request { pose, up, velocity, .. } = *request;
    let mut moved = Moved::new(request, controller.max_slope_climb_angle);
    let start = Pose::from_parts(pose.position, pose.rotation);
    let movement =
        controller.move_shape(tick.dt, &queries, &shape(tick), &start, velocity * tick.dt, |collision| {
            note(collision);
            if let Some(body) = queries.colliders[collision.handle].parent() {
                moved.note(gravlab_rapier::body_id(body), collision.hit.witness1, collision.hit.normal1);
            }
        });
    moved.position += movement.translation;
    // It says whether it is grounded but not on what, and its snap reports no collision.
    let last_ground = request
        .ground
        .or(moved.touch.wall.map(|wall| wall.body))
        .map(|body| Contact::new(body, moved.position, up, 0.0));
    moved.touch.ground = moved.touch.ground.or(last_ground).filter(|_| movement.grounded);
    moved
}
