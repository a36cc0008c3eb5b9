//! What is scored is what ships: each course, played as a game, goes as it does in the harness.

use bevy::prelude::*;
use gravlab_avian::avian3d::prelude as avian;
use gravlab_bevy::pose_of;
use gravlab_bevy::prelude::*;
use gravlab_contestants::Registry;
use gravlab_core::{Ability, BodyKind, Pose};
use gravlab_course::{Course, EventKind, Input, Place, Player, Row, Settings, Trace};
use gravlab_judge::Verdict;
use gravlab_rapier::bevy_rapier3d::prelude::{self as rapier, RapierConfiguration};
use gravlab_sim::Engine;
use gravlab_study::{Job, is_marginal};
use rayon::prelude::*;

use crate::game::{ENGINES, Kind, collider, game_by_ticks, rigid_body, set_velocity, transform};

/// A path in a game is the same as one in the harness if they are never farther apart than this, m.
const SAME_PATH: f64 = 0.001;

/// How a game brings in its level.
///
/// bevy_rapier numbers the bodies that arrive together, the walker too, in an order of its own, and its
/// solver rounds differently in each order. Only a dynamic technique can feel that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loading {
    AllAtOnce,
    /// One body a tick while Rapier is paused, which gives them the course's order.
    OneByOne,
}

/// Every technique under its name in the harness, as a game would make it.
fn walkers() -> Vec<(&'static str, Walker)> {
    macro_rules! both_forms {
        ($($name:literal: $krate:ident::$controller:ident,)+) => {
            vec![$(
                ($name, Walker::new($krate::$controller::default())),
                (concat!($name, ":published"), Walker::new($krate::$controller::new($krate::Settings::published()))),
            )+]
        };
    }
    let mut walkers = both_forms! {
        "raycast-normal": gravlab_raycast_normal::RaycastNormal,
        "centre-attractor": gravlab_centre_attractor::CentreAttractor,
        "hybrid": gravlab_hybrid::Hybrid,
        "pivot": gravlab_pivot::Pivot,
        "nearest-planet": gravlab_nearest_planet::NearestPlanet,
        "down-ray": gravlab_down_ray::DownRay,
        "summed-gravity": gravlab_summed_gravity::SummedGravity,
        "wall-jump": gravlab_wall_jump::WallJump,
    };
    walkers.push(("gravity-field", Walker::new(gravlab_gravity_field::GravityField::default())));
    walkers
}

fn spawn_body(world: &mut World, course: &Course, engine: Engine, index: usize) -> Entity {
    let body = &course.bodies()[index];
    let mut entity = match body.down().map(|own| course.given().mark(own)) {
        Some(down) => {
            let mut planet = Planet::default().with_strength(body.strength() as f32);
            planet.down = down;
            world.spawn(planet)
        }
        None if body.mass().is_some() => world.spawn(Pulled(course.character().gravity)),
        None => world.spawn(LevelBody),
    };
    entity.insert(transform(body.place_at(0.0).to_pose()));
    rigid_body(&mut entity, engine, if body.is_still() { Kind::Fixed } else { Kind::Kinematic });
    collider(&mut entity, engine, body.solid());
    body.mass().inspect(|&mass| loosen(&mut entity, engine, mass as f32));
    if body.allows_wall_jump() {
        entity.insert(JumpWall);
    }
    let authored = course.fields().iter().filter(|field| !field.is_implied() && field.body() == Some(index));
    let fields: Vec<_> = authored.map(|field| field.in_frame(Place::default())).collect();
    if !fields.is_empty() || body.follows_fields() {
        entity.insert(FieldSource(fields));
    }
    entity.id()
}

/// A dynamic body of `mass` kg that only the fields pull. It has its collider already.
fn loosen(body: &mut EntityWorldMut, engine: Engine, mass: f32) {
    if engine == Engine::Avian {
        let density = gravlab_avian::density(body.get().unwrap(), mass);
        body.insert((avian::RigidBody::Dynamic, avian::GravityScale(0.0), density));
    } else {
        let mass = rapier::ColliderMassProperties::Mass(mass);
        body.insert((rapier::RigidBody::Dynamic, rapier::GravityScale(0.0), mass));
    }
}

fn spawn_level(app: &mut App, course: &Course, engine: Engine, loading: Loading) -> Vec<Entity> {
    let run_rapier = |world: &mut World, active: bool| {
        let mut configurations = world.query::<&mut RapierConfiguration>();
        configurations.iter_mut(world).for_each(|mut each| each.physics_pipeline_active = active);
    };
    run_rapier(app.world_mut(), false);
    let mut bodies = Vec::new();
    for index in 0..course.level().len() {
        bodies.push(spawn_body(app.world_mut(), course, engine, index));
        if loading == Loading::OneByOne {
            app.update();
        }
    }
    run_rapier(app.world_mut(), true);
    for field in course.fields().iter().filter(|field| field.body().is_none()) {
        app.world_mut().spawn(FieldSource(field.at(course, 0.0).into_iter().collect()));
    }
    bodies
}

/// Removes the bodies that go in this tick, and moves the rest by their velocities.
fn move_level(world: &mut World, course: &Course, engine: Engine, bodies: &[Entity], tick: usize) {
    for (body, &entity) in course.bodies().iter().zip(bodies) {
        let Ok(mut entity) = world.get_entity_mut(entity) else { continue };
        if !body.exists_at(course.time_of(tick + 1)) {
            entity.despawn();
        } else if !body.is_still() && (tick == 0 || body.mass().is_none()) {
            let own = *entity.get::<Transform>().unwrap();
            // Until its first step, the engine has a body where its `GlobalTransform` says.
            let now = if tick == 0 { GlobalTransform::from(own).compute_transform() } else { own };
            let (linear, angular) = course.velocities(body, pose_of(&now), tick);
            set_velocity(&mut entity, engine, linear, angular);
        }
    }
}

/// Plays a course through a plugin.
pub fn play(walker: &Walker, course: &Course, engine: Engine, loading: Loading) -> Trace {
    let mut app = game_by_ticks(engine, course.tick_rate());
    let bodies = spawn_level(&mut app, course, engine, loading);
    let Cast { hero, npcs, camera } = Cast::spawn(app.world_mut(), walker, course);
    let tracked: Vec<_> =
        course.tracked().map(|index| *bodies.iter().chain(&npcs).nth(index).unwrap()).collect();
    let pose_in = |app: &App, entity| pose_of(app.world().get::<Transform>(entity).unwrap());

    let mut player =
        if walker.controller.can(Ability::Turn) { Player::default() } else { Player::strafing() };
    let mut trace = Trace::new(vec![Row::new(0.0, pose_in(&app, hero).into(), Input::default())]);
    trace.props = tracked.iter().map(|&prop| vec![pose_in(&app, prop).into()]).collect();
    for (tick, &scripted) in course.inputs().iter().enumerate() {
        move_level(app.world_mut(), course, engine, &bodies, tick);
        for (npc, &entity) in course.npcs().iter().zip(&npcs) {
            let input = if npc.ticks.contains(&tick) { npc.input } else { Input::default() };
            app.world_mut().get_mut::<Steering>(entity).unwrap().set(input.to_intent());
        }
        let (pose, view) = (pose_in(&app, hero), camera.map(|camera| pose_in(&app, camera).rotation));
        let mut input = player.pilot(course, course.time_of(tick), pose.into(), scripted);
        let mut entity = app.world_mut().entity_mut(hero);
        let mut steering = entity.get_mut::<Steering>().unwrap();
        if let Some(view) = view {
            steering.set_stick(input.stick.as_vec2(), view, input.jump);
            // Only so that the trace says what was asked for.
            input = player.steer(course, input, [view, pose.rotation], course.time_of(1) as f32);
        } else {
            steering.set(input.to_intent());
        }
        let mut walker = entity.get_mut::<Walker>().unwrap();
        if let Some(jetpack) = walker.special_mut::<Jetpack>() {
            (jetpack.is_on, jetpack.thrust) = (input.thrust > 0.0, input.thrust as f32);
        }
        for event in course.events().iter().filter(|event| event.tick == tick) {
            undergo(&mut walker, event.kind, course, pose, tick);
        }

        app.update();
        trace.rows.push(Row::new(course.time_of(tick + 1), pose_in(&app, hero).into(), input));
        trace
            .props
            .iter_mut()
            .zip(&tracked)
            .for_each(|(places, &prop)| places.push(pose_in(&app, prop).into()));
        // A game's camera has no place before its first frame.
        let seen = camera.map(|camera| Place::from(pose_in(&app, camera)));
        trace.camera.extend(seen.into_iter().cycle().take(if tick == 0 { 2 } else { 1 }));
    }
    trace
}

/// The entities of a course that are not its level.
struct Cast {
    hero: Entity,
    npcs: Vec<Entity>,
    camera: Option<Entity>,
}

impl Cast {
    fn spawn(world: &mut World, walker: &Walker, course: &Course) -> Self {
        let mut walker = walker.clone().with_character(course.character());
        if course.inputs().iter().any(|input| input.thrust > 0.0) {
            walker = walker.with_move(Jetpack::default().with_top_speed(f32::INFINITY));
        }
        let mut stand = |place: Place| {
            let mut entity = world.spawn((walker.clone(), transform(place.to_pose())));
            if !course.npcs().is_empty() {
                entity.insert(Blocking);
            }
            entity.id()
        };
        let hero = stand(course.start());
        let npcs = course.npcs().iter().map(|npc| stand(course.bodies()[npc.body].place_at(0.0))).collect();
        let camera =
            course.camera().map(|settings| world.spawn(Follow::new(hero).with_settings(settings)).id());
        Self { hero, npcs, camera }
    }
}

fn undergo(walker: &mut Walker, event: EventKind, course: &Course, pose: Pose, tick: usize) {
    match event {
        EventKind::Teleport(to) => {
            walker.teleport(transform(to.at(course.bodies(), course.time_of(tick)).to_pose()))
        }
        EventKind::Launch(velocity) => {
            let resting = course.resting_velocity(pose.position.as_dvec3(), tick).as_vec3();
            walker.launch(resting + pose.rotation * velocity.as_vec3());
        }
        EventKind::Removal => {}
    }
}

/// Each way in which a game differs from the harness on one run.
fn differences(job: Job, walker: &Walker) -> Vec<String> {
    let Job { contestant, course, engine } = job;
    let mut is_kinematic = true;
    let scored = contestant.record_watching(course, engine, |simulation| {
        is_kinematic &= simulation.runners()[0].last_step().kind == BodyKind::Kinematic;
    });
    let outcome = Verdict::of(course, &scored).outcome;
    let may_be_reordered = engine == Engine::Rapier;

    // The knife's edge may be the game's: Rapier can lose a contact that lies exactly on a mesh's seam.
    let agrees_from_all_round = || {
        ["0.001,0,0", "-0.001,0,0", "0,0,0.001", "0,0,-0.001"].into_iter().all(|nudge| {
            let nudged = course.with(&Settings::new().set("start.nudge", nudge).unwrap()).unwrap();
            Verdict::of(&nudged, &play(walker, &nudged, engine, Loading::AllAtOnce)).outcome == outcome
        })
    };

    let difference = |loading: Loading| {
        let shipped = play(walker, course, engine, loading);
        let gaps =
            scored.rows.iter().zip(&shipped.rows).map(|(a, b)| a.place.position.distance(b.place.position));
        let (gap, in_game) = (gaps.fold(0.0, f64::max), Verdict::of(course, &shipped).outcome);
        let agrees = if may_be_reordered && loading == Loading::AllAtOnce && !is_kinematic {
            in_game == outcome || is_marginal(job, outcome).unwrap() || agrees_from_all_round()
        } else {
            in_game == outcome && gap <= SAME_PATH
        };
        let run = format!("{} on {} on {engine}, {loading:?}", contestant.name(), course.name());
        (!agrees).then(|| format!("{run}: scored {outcome}, shipped {in_game}, {gap} m apart"))
    };
    [Loading::AllAtOnce]
        .into_iter()
        .chain(may_be_reordered.then_some(Loading::OneByOne))
        .filter_map(difference)
        .collect()
}

#[test]
fn every_technique_does_on_every_course_in_each_plugin_what_it_does_in_the_harness() {
    let (registry, walkers) = (Registry::standard(), walkers());
    let techniques: Vec<_> = registry.iter().filter(|each| !each.is_rival()).collect();
    assert!(techniques.iter().map(|each| each.name()).eq(walkers.iter().map(|&(name, _)| name)));

    let (courses, mut runs) = (Course::built_in(&Settings::new()).unwrap(), Vec::new());
    for (course, engine) in courses.iter().flat_map(|course| ENGINES.map(|engine| (course, engine))) {
        for (&contestant, (_, walker)) in techniques.iter().zip(&walkers) {
            if contestant.unsupported(course, engine).is_none() {
                runs.push((Job { contestant, course, engine }, walker));
            }
        }
    }
    let found: Vec<_> = runs.par_iter().flat_map_iter(|&(job, walker)| differences(job, walker)).collect();
    assert!(found.is_empty(), "of {} runs: {found:#?}", runs.len());
}
