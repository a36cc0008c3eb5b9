//! The programs that `recommend` prints compile, play the user's game, and get the grades that were promised.
//!
//! The files in `programs/` hold the part of each that needs no window; the examples' crate compiles the rest.
//! `GRAVLAB_BLESS=1` rewrites them. They are of one platform: on another, a search may end elsewhere.
#![cfg(all(target_arch = "x86_64", target_os = "linux"))]

use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use gravlab_bevy::pose_of;
use gravlab_bevy::prelude::{Intent, LevelCollider, Planet, Pulled, Steering, Walker};
use gravlab_contestants::Registry;
use gravlab_core::field::Aim;
use gravlab_core::solid::{Primitive, Side};
use gravlab_course::spec::Down;
use gravlab_course::{Course, Input, Row, Settings, Trace};
use gravlab_judge::{Grade, Verdict};
use gravlab_report::Program;
use gravlab_sim::Engine;
use gravlab_study::{Advice, Budget, Candidate, Game, GameCourse};
use rayon::prelude::*;

use crate::courses::{Loading, play};

/// A program's `game`, and its `STARTS`.
type Compiled = (fn(&mut App), &'static [Transform]);

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

/// These stand for all the pairings.
const PAIRED: [&str; 2] = ["down-ray+mover", "nearest-planet+mover"];

struct Asked {
    game: Game,
    advice: Advice,
}

/// `only` names the one technique to try. It is then not tuned.
fn ask(game: Game, changes: &[&str], engine: Engine, only: Option<&str>) -> Asked {
    let settings = Settings::parse(changes).unwrap();
    let game = game.complete(&settings, Game::default()).unwrap();
    let registry = Registry::standard().configured(&settings).unwrap();
    let techniques = registry.all().filter(|each| {
        each.can_ship()
            && only.map_or(!each.is_pairing() || PAIRED.contains(&each.name()), |only| each.name() == only)
    });
    let techniques: Vec<_> = techniques.cloned().collect();
    let budget = Budget { trials: if only.is_some() { 0 } else { 12 }, seed: 0 };
    let advice =
        Advice::for_game(&game, &registry, &techniques, &settings, vec![engine], budget, &()).unwrap();
    Asked { game, advice }
}

/// Whether the file of this name holds every candidate's program. It does not while it is being rewritten.
fn is_compiled(name: &str, Asked { game, advice }: &Asked) -> bool {
    let (mut text, defaults) = (String::from("// Written by `GRAVLAB_BLESS=1`.\n[\n"), Registry::standard());
    for candidate in &advice.candidates {
        let code =
            Program::new(game, advice, candidate, defaults.get(&candidate.controller).unwrap()).unwrap().code;
        let code = code.strip_suffix(include_str!("../../../report/templates/window.rs")).unwrap();
        text += &format!("{{\n{}(game, &STARTS)\n}},\n", code.replace(FOLDER, "."));
    }
    let (text, path) = (text + "]\n", Path::new(FOLDER).join(format!("tests/plugins/programs/{name}.rs")));
    let is_same = std::fs::read_to_string(&path).unwrap() == text;
    if !is_same {
        assert!(std::env::var_os("GRAVLAB_BLESS").is_some(), "{} should be:\n{text}", path.display());
        std::fs::write(path, text).unwrap();
    }
    is_same
}

/// The program with no window, set up and not yet ticked. Each update is one tick.
fn launch((game, _): Compiled) -> (App, Entity) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, game));
    let tick = app.world().resource::<Time<Fixed>>().timestep();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(tick)).finish();
    app.update();
    let hero = app.world_mut().query_filtered::<Entity, With<Walker>>().single(app.world()).unwrap();
    (app, hero)
}

fn all<C: Component + Clone>(app: &mut App) -> Vec<C> {
    app.world_mut().query::<&C>().iter(app.world()).cloned().collect()
}

fn tick(app: &mut App, hero: Entity, intent: Intent) -> Transform {
    app.world_mut().get_mut::<Steering>(hero).unwrap().set(intent);
    app.update();
    *app.world().get::<Transform>(hero).unwrap()
}

/// Each program's walker, in the courses' own levels, gets the grade that its candidate got.
fn check_grades(name: &str, asked: &Asked, programs: &[Compiled]) {
    let (advice, engine) = (&asked.advice, asked.advice.engines[0]);
    if !is_compiled(name, asked) {
        return;
    }
    assert_eq!(programs.len(), advice.candidates.len());
    for (candidate, &program) in advice.candidates.iter().zip(programs) {
        let (mut app, _) = launch(program);
        let walker = all::<Walker>(&mut app).remove(0);
        assert_eq!(walker.character, advice.character.with_wall_jumps(true));
        assert!(
            all::<Planet>(&mut app).iter().any(|planet| planet.down == candidate.given.mark(Aim::Surface))
        );
        assert_eq!(
            app.world().resource::<Time<Fixed>>().timestep(),
            Duration::from_secs_f64(1.0 / advice.tick_rate)
        );
        let loading = if engine == Engine::Rapier { Loading::OneByOne } else { Loading::AllAtOnce };
        let provided = Settings::new().set("given", candidate.given).unwrap();
        advice.courses.par_iter().zip(&candidate.tuning.cells).for_each(
            |(GameCourse { course, .. }, promised)| {
                let course = course.with(&provided).unwrap();
                let shipped = Verdict::of(&course, &play(&walker, &course, engine, loading));
                assert_eq!(
                    shipped.grade,
                    promised.verdict.grade,
                    "{} on {}",
                    candidate.controller,
                    course.name()
                );
            },
        );
    }
}

#[test]
fn a_small_fast_hero_who_hops_on_avian() {
    let game = Game { moves: vec!["hops".into()], radius: vec![3.0, 10.0], speed: Some(9.0), ..default() };
    let asked = ask(game, &["character.height=1.2", "character.radius=0.2"], Engine::Avian, None);
    check_grades("avian", &asked, &include!("programs/avian.rs"));
}

#[test]
fn hills_cubes_and_stairs_at_50_hz_on_rapier_with_settings_of_every_kind() {
    let worlds = vec!["meshes".into(), "cubes".into()];
    let game = Game { worlds, moves: vec!["stairs".into()], tick_rate: Some(50.0), ..default() };
    let own = [
        "gravity-field.max_slope=47",
        "down-ray.ground_mask=planets",
        "pivot.turn_with_ground=false",
        "down-ray+mover.snap=0.6",
    ];
    check_grades("rapier", &ask(game, &own, Engine::Rapier, None), &include!("programs/rapier.rs"));
}

/// A program for each engine, under its file's name.
macro_rules! on_both_engines {
    ($name:literal) => {{
        let on_avian: &[Compiled] = &include!(concat!("programs/", $name, "-avian.rs"));
        let on_rapier: &[Compiled] = &include!(concat!("programs/", $name, "-rapier.rs"));
        [
            (concat!($name, "-avian"), Engine::Avian, on_avian.to_vec()),
            (concat!($name, "-rapier"), Engine::Rapier, on_rapier.to_vec()),
        ]
    }};
}

#[test]
fn every_stated_kind_of_world_is_there_to_stand_and_walk_on_and_a_jump_reaches_the_next() {
    let kinds = ["spheres", "cubes", "meshes", "spinning", "moving", "fields", "interiors", "flat", "decks"];
    for (name, engine, programs) in on_both_engines!("worlds") {
        let game = Game { worlds: kinds.map(Into::into).into(), moves: vec!["hops".into()], ..default() };
        if !is_compiled(name, &ask(game, &[], engine, Some("gravity-field"))) {
            continue;
        }
        let solids = all::<LevelCollider>(&mut launch(programs[0]).0);
        let count =
            |is_one: &dyn Fn(&LevelCollider) -> bool| solids.iter().filter(|solid| is_one(solid)).count();
        let boxes = count(&|solid| matches!(solid.0.primitive(), Some(Primitive::Box { .. })));
        let (meshes, hollow) =
            (count(&|solid| solid.0.primitive().is_none()), count(&|solid| solid.0.side() == Side::Inside));
        assert_eq!((solids.len(), programs[0].1.len(), boxes, meshes, hollow), (9, 9, 3, 1, 2));

        for (&start, kind) in programs[0].1.iter().zip(kinds) {
            let (mut app, hero) = launch(programs[0]);
            app.world_mut().get_mut::<Walker>(hero).unwrap().teleport(start);
            let stood = (0..60).map(|_| tick(&mut app, hero, Intent::default())).last().unwrap();
            let is_carried = stood.translation.distance(start.translation) > 0.5;
            assert_eq!(is_carried, ["spinning", "moving"].contains(&kind), "{kind} on {engine}");
            (0..60).for_each(|_| _ = tick(&mut app, hero, Intent::new(Vec2::Y, 0.0, false)));
            let status = app.world().get::<Walker>(hero).unwrap().status();
            assert!(
                status.ground().is_some() && (status.walk().length() - 5.0).abs() < 0.5,
                "{kind} on {engine}"
            );
        }

        // A quarter of the way round the sphere, at 5 m/s, faces the cube.
        let (mut app, hero) = launch(programs[0]);
        let quarter = (std::f32::consts::FRAC_PI_2 * 10.9 / 5.0 * 60.0) as u32;
        (0..quarter).for_each(|_| _ = tick(&mut app, hero, Intent::new(Vec2::X, 0.0, false)));
        let landed =
            (0..120).map(|_| tick(&mut app, hero, Intent::new(Vec2::ZERO, 0.0, true))).last().unwrap();
        assert!(landed.up().abs_diff_eq(Vec3::NEG_X, 0.01), "on {engine}: {landed:?}");
    }
}

/// Plays a course's inputs in a program's own level, and judges that.
fn played(program: Compiled, course: &Course) -> Verdict {
    let (mut app, hero) = launch(program);
    let props: Vec<_> = app.world_mut().query_filtered::<Entity, With<Pulled>>().iter(app.world()).collect();
    let pose = |app: &App, entity| pose_of(app.world().get::<Transform>(entity).unwrap()).into();
    let mut trace = Trace::new(vec![Row::new(0.0, pose(&app, hero), Input::default())]);
    trace.props = props.iter().map(|&prop| vec![pose(&app, prop)]).collect();
    for (index, &input) in course.inputs().iter().enumerate() {
        tick(&mut app, hero, input.to_intent());
        trace.rows.push(Row::new(course.time_of(index + 1), pose(&app, hero), input));
        trace.props.iter_mut().zip(&props).for_each(|(places, &prop)| places.push(pose(&app, prop)));
    }
    Verdict::of(course, &trace)
}

fn check_own(game: &Game, programs: [(&str, Engine, Vec<Compiled>); 2]) {
    for (name, engine, programs) in programs {
        let asked = ask(game.clone(), &[], engine, Some("gravity-field"));
        if is_compiled(name, &asked) {
            let (course, Candidate { tuning, .. }) =
                (&asked.advice.courses[0].course, &asked.advice.candidates[0]);
            let verdict = played(programs[0], course);
            assert_eq!(
                [verdict.grade, tuning.cells[0].verdict.grade],
                [Some(Grade::Clean); 2],
                "{name}: {verdict:?}"
            );
        }
    }
}

#[test]
fn a_model_is_loaded_with_its_scale_and_its_down_and_walked_from_a_start_on_it() {
    let levels = vec![Path::new(FOLDER).join("../../examples/levels/three-planets.obj")];
    check_own(
        &Game { levels, scale: Some(1.5), down: Some(Down::Centre), ..default() },
        on_both_engines!("model"),
    );
}

#[test]
fn a_course_is_loaded_with_what_moves_what_is_loose_and_its_fields() {
    let courses = vec![format!("{FOLDER}/../../examples/levels/ferry-deck.toml")];
    check_own(&Game { courses, ..default() }, on_both_engines!("course"));
}
