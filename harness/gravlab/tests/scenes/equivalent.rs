//! One small game, built in many ways that should make no difference. The walker's path must be the same in all.
//!
//! It runs, jumps onto a moving platform, rides, turns, drops off, and meets a wall.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use fastrand::Rng;
use gravlab_avian::avian3d::prelude as avian;
use gravlab_bevy::prelude::*;
use gravlab_rapier::bevy_rapier3d::prelude as rapier;

use crate::game::Kind;
use crate::saving::register_techniques;
use crate::stage::*;

const TICKS: usize = 200;
const JUMP: usize = 25;
/// From here it rolls off an edge, where rounding can move the fall by a tick or two. So only its end is compared.
const DROP: usize = 160;
const PLATFORM_STARTS: usize = 10;
/// m/s.
const PLATFORM_SPEED: f32 = 0.8;

fn intent(tick: usize) -> Intent {
    let walk = if (75..110).contains(&tick) { Vec2::ZERO } else { Vec2::Y };
    Intent::new(walk, if (85..105).contains(&tick) { -3.0 } else { 0.0 }, (JUMP..JUMP + 30).contains(&tick))
}

fn platform_at(tick: usize) -> Vec3 {
    Vec3::new(PLATFORM_SPEED * tick.saturating_sub(PLATFORM_STARTS) as f32 * DT, 0.25, -6.5)
}

/// How one box of the level is put together.
#[derive(Clone, Copy, Debug, Default)]
enum Make {
    #[default]
    OneEntity,
    LevelCollider,
    Compound,
    ScaledCube,
    ColliderOnChild,
    MarkOnChild,
    BodyOnChild,
}

#[derive(Clone, Debug, Default)]
struct Build {
    /// Of the floor, the platform and the wall.
    makes: [Make; 3],
    /// The parent of everything.
    root: Option<Transform>,
    /// Fixed things have no rigid body.
    are_lone: bool,
    has_layers: bool,
    /// The platform is moved by its `Transform`.
    is_animated: bool,
    is_reversed: bool,
    /// By how many seconds the walker comes after the level, or before it.
    delay: f32,
    frame_rate: Option<f32>,
    /// After which tick.
    pause: Option<(usize, Clock)>,
}

impl Build {
    fn random(dice: &mut Rng) -> Self {
        use Make::*;
        let makes =
            [OneEntity, LevelCollider, Compound, ScaledCube, ColliderOnChild, MarkOnChild, BodyOnChild];
        let root = Transform::from_xyz(dice.f32() * 60.0, -7.0, 20.0)
            .with_rotation(Quat::from_euler(EulerRot::XYZ, dice.f32(), 6.0 * dice.f32(), dice.f32()))
            .with_scale(Vec3::splat(0.5 + 2.0 * dice.f32()));
        Self {
            makes: [(); 3].map(|()| dice.choice(makes).unwrap()),
            root: dice.bool().then_some(root),
            are_lone: dice.bool(),
            has_layers: dice.bool(),
            is_animated: dice.bool(),
            is_reversed: dice.bool(),
            delay: dice.choice([-0.3, 0.0, 0.3]).unwrap(),
            frame_rate: dice.choice([None, Some(24.0), Some(64.0), Some(144.0)]).unwrap(),
            // A press that a pause overtakes is rightly dropped.
            pause: dice
                .bool()
                .then(|| (dice.usize(JUMP + 5..TICKS), dice.choice([Clock::Game, Clock::Engine]).unwrap())),
        }
    }

    /// The `Transform` that puts a child of the root here.
    fn local(&self, place: Vec3) -> Transform {
        GlobalTransform::from_translation(place).reparented_to(&self.root.unwrap_or_default().into())
    }

    /// Returns the entity that has its body, or else its outermost.
    fn block(
        &self,
        stage: &mut Stage,
        (index, root): (usize, Option<Thing>),
        mark: impl Bundle,
        size: Vec3,
        place: Vec3,
    ) -> Thing {
        let (make, is_platform) = (self.makes[index], index == 1);
        let outer = stage.spawn(self.local(place));
        if let Some(parent) = root.map(|root| stage.under(root)) {
            stage.entity(outer).insert(parent);
        }
        let has_child =
            matches!(make, Make::ScaledCube | Make::ColliderOnChild | Make::MarkOnChild | Make::BodyOnChild);
        let inner = if has_child { stage.spawn((stage.under(outer), Transform::IDENTITY)) } else { outer };
        let (engine, half) = (stage.engine(), size / 2.0);
        let mut shape = stage.entity(inner);
        match make {
            Make::LevelCollider => _ = shape.insert(LevelCollider(Solid::cuboid(size))),
            Make::Compound if engine == gravlab_sim::Engine::Avian => {
                shape.insert(avian::Collider::compound(vec![(
                    Vec3::ZERO,
                    Quat::IDENTITY,
                    avian::Collider::cuboid(size.x, size.y, size.z),
                )]));
            }
            Make::Compound => {
                shape.insert(rapier::Collider::compound(vec![(
                    Vec3::ZERO,
                    Quat::IDENTITY,
                    rapier::Collider::cuboid(half.x, half.y, half.z),
                )]));
            }
            Make::ScaledCube => crate::game::collider(
                shape.insert(Transform::from_scale(size)),
                engine,
                &Solid::cuboid(Vec3::ONE),
            ),
            _ => crate::game::collider(&mut shape, engine, &Solid::cuboid(size)),
        }
        stage.entity(if let Make::MarkOnChild = make { inner } else { outer }).insert(mark);
        if self.has_layers {
            stage.set_layers(inner, 0b100, 0b11);
        }
        let body = if let Make::BodyOnChild = make { inner } else { outer };
        match (is_platform && !self.is_animated, self.are_lone) {
            (true, _) => crate::game::rigid_body(&mut stage.entity(body), engine, Kind::Kinematic),
            (false, false) => crate::game::rigid_body(&mut stage.entity(body), engine, Kind::Fixed),
            (false, true) => {}
        }
        if self.is_animated { outer } else { body }
    }

    fn level(&self, stage: &mut Stage, root: Option<Thing>, tick: usize) {
        let mut platform = None;
        for index in if self.is_reversed { [2, 1, 0] } else { [0, 1, 2] } {
            match index {
                0 => _ = self.block(stage, (0, root), Planet::SURFACE, Vec3::splat(200.0), Vec3::Y * -100.0),
                1 => {
                    platform = Some(self.block(
                        stage,
                        (1, root),
                        LevelBody,
                        Vec3::new(6.0, 0.4, 6.0),
                        platform_at(tick),
                    ))
                }
                _ => {
                    _ = self.block(
                        stage,
                        (2, root),
                        LevelBody,
                        Vec3::new(1.0, 6.0, 30.0),
                        Vec3::new(7.0, 3.0, -10.0),
                    )
                }
            }
        }
        let (platform, engine, build) = (stage.id(platform.unwrap()), stage.engine(), self.clone());
        stage.app.add_systems(FixedPreUpdate, move |world: &mut World| {
            let (tick, mut platform) = (world.resource::<Played>().ticks, world.entity_mut(platform));
            if build.is_animated {
                platform.get_mut::<Transform>().unwrap().translation =
                    build.local(platform_at(tick + 1)).translation;
            } else if tick >= PLATFORM_STARTS {
                crate::game::set_velocity(&mut platform, engine, Vec3::X * PLATFORM_SPEED, Vec3::ZERO);
            }
        });
    }

    /// Plays on from the end of `path` to at least the tick `until`, and returns the walker then.
    fn play(
        &self,
        host: Host,
        hero: (Walker, Steering),
        path: &mut Vec<Vec3>,
        until: usize,
    ) -> (Walker, Steering) {
        let (mut stage, start) = (Stage::new(host), path.len());
        self.frame_rate.inspect(|&rate| stage.set_frame_rate(rate));
        let schedule = if stage.is_avian() { FixedPostUpdate.intern() } else { FixedUpdate.intern() };
        stage
            .app
            .insert_resource(Played { ticks: start, path: std::mem::take(path), is_on: false })
            .add_systems(FixedPreUpdate, |played: Res<Played>, mut steering: Single<&mut Steering>| {
                steering.set(intent(played.ticks))
            })
            .add_systems(
                schedule,
                (|mut played: ResMut<Played>| played.ticks += usize::from(played.is_on))
                    .in_set(WalkerSystems::Apply),
            )
            .add_systems(FixedLast, record);

        let root = self.root.map(|root| stage.spawn(root));
        // A platform that was moving at the save cannot wait.
        let delay = if start > 0 { self.delay.min(0.0) } else { self.delay };
        if delay > 0.0 {
            self.level(&mut stage, root, start);
            stage.run(delay);
        }
        let walker = stage.walker(hero.0, [0.0; 3]);
        let own = if start > 0 { Transform::IDENTITY } else { self.local(Vec3::Y * 0.9) };
        stage.entity(walker).insert((hero.1, own));
        if let Some(parent) = root.map(|root| stage.under(root)) {
            stage.entity(walker).insert(parent);
        }
        if self.has_layers && self.is_reversed {
            stage.set_layers(walker, 0b10, 0b110);
        }
        if delay <= 0.0 {
            stage.run(-delay);
            self.level(&mut stage, root, start);
        }
        stage.app.world_mut().resource_mut::<Played>().is_on = true;

        let (mut pause, ticks) = (self.pause, |stage: &Stage| stage.app.world().resource::<Played>().ticks);
        while ticks(&stage) < until {
            stage.tick();
            if let Some((_, clock)) = pause.take_if(|(tick, _)| *tick <= ticks(&stage)) {
                stage.pause(clock, true);
                stage.run(0.2);
                stage.pause(clock, false);
            }
        }
        *path = stage.app.world_mut().remove_resource::<Played>().unwrap().path;
        (stage.of(walker).clone(), *stage.entity(walker).get().unwrap())
    }
}

#[derive(Resource)]
struct Played {
    /// Whether both the walker and the level are there.
    is_on: bool,
    ticks: usize,
    path: Vec<Vec3>,
}

fn record(mut played: ResMut<Played>, walker: Single<Entity, With<Walker>>, helper: TransformHelper) {
    if played.path.len() < played.ticks {
        played.path.push(helper.compute_global_transform(*walker).unwrap().translation());
    }
}

#[test]
fn the_path_is_the_same_however_the_game_is_built() {
    register_techniques();
    let seeds = std::env::var("GRAVLAB_SEEDS").map_or(144, |count| count.parse().unwrap());
    let mut failures = Vec::new();
    for (index, (name, walker)) in techniques().into_iter().enumerate() {
        for (turn, host) in GAMES.into_iter().enumerate() {
            let (hero, mut plain) = (|| (walker.clone(), Steering::default()), Vec::new());
            Build::default().play(host, hero(), &mut plain, TICKS);
            if index == 0 {
                let (riding, end) = (plain[100] - plain[90], plain[TICKS - 1]);
                assert!(
                    (plain[100].y - 1.35).abs() < 0.01 && (riding.x - PLATFORM_SPEED / 6.0).abs() < 1e-3,
                    "{riding}"
                );
                assert!((end.x - 6.5 + Character::default().capsule.radius).abs() < 0.02, "{end}");
            }
            for seed in (index as u64 * 4 + turn as u64..seeds).step_by(36) {
                let mut dice = Rng::with_seed(seed);
                let (builds, mut path) = ([Build::random(&mut dice), Build::random(&mut dice)], Vec::new());
                let save = if dice.bool() { dice.usize(JUMP + 5..TICKS) } else { TICKS };
                let saved = serde_json::to_string(&builds[0].play(host, hero(), &mut path, save)).unwrap();
                if path.len() < TICKS {
                    builds[1].play(host, serde_json::from_str(&saved).unwrap(), &mut path, TICKS);
                }
                // It takes a tick to see how fast a `Transform` moves, and a load cannot bring back the solver's contacts.
                let is_broken_off = save < TICKS || builds[0].is_animated && builds[0].pause.is_some();
                let within = |tick| match (tick >= DROP, is_broken_off) {
                    (true, _) => 0.25,
                    (_, true) => 0.06,
                    _ => 0.005,
                };
                if let Some(tick) =
                    (0..DROP).chain([TICKS - 1]).find(|&tick| path[tick].distance(plain[tick]) > within(tick))
                {
                    let (got, expected) = (path[tick], plain[tick]);
                    let build = &builds[usize::from(tick >= save)];
                    failures.push(format!("seed {seed}, {name} on {host:?}, saved at {save}: {got} at tick {tick}, not {expected}, in {build:?}"));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}
