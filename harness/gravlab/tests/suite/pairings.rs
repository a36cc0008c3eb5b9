//! Rules for down, apart from ways of moving.

use gravlab::gravlab_core::glam::{DVec3, Vec3};
use gravlab::gravlab_core::{Bearing, Down, DownRule, Surroundings, Tick};
use gravlab::{Contestant, Course, Engine, Grade, Metric, Registry, Settings, Verdict};
use gravlab_study::{Advice, Budget, Comparison, Game, totals};
use proptest::prelude::*;

use crate::fixture::*;

fn pairings() -> Vec<Contestant> {
    TECHNIQUES.iter().map(|name| contestant(&format!("{name}+mover"))).collect()
}

fn grade(contestant: &Contestant, course: &str) -> Grade {
    Verdict::run(contestant, &built_in(course, &[]), contestant.home_engine()).grade.unwrap()
}

#[test]
fn each_does_as_well_as_its_down_does_on_jolts_mover() {
    for (name, clean, broken) in [
        ("raycast-normal", 97, 8),
        ("hybrid", 98, 18),
        ("nearest-planet", 95, 19),
        ("centre-attractor", 88, 27),
    ] {
        let all = Course::built_in(&Settings::new()).unwrap();
        let comparison =
            Comparison::new(vec![contestant(&format!("{name}+mover"))], all, vec![Engine::Rapier]);
        let own = totals(&comparison, &[Default::default()], &()).unwrap()[0].grades;
        assert!(own.clean >= clean && own.broken <= broken, "{name}: {own}");
    }
}

#[test]
fn a_rule_keeps_its_limits_on_every_mover() {
    for mover in ["mover", "rapier-kcc", "avian-slide"] {
        let on = |rule: &str, course| grade(&contestant(&format!("{rule}+{mover}")), course);
        // A centre is not under a cube's edge, and these rules never look for another planet in the air.
        assert_ne!(on("centre-attractor", "cube-edges"), Grade::Clean, "{mover}");
        for rule in ["centre-attractor", "pivot", "down-ray"] {
            assert_eq!(on(rule, "planet-hop"), Grade::Broken, "{rule}+{mover}");
        }
        for rule in ["raycast-normal", "hybrid", "nearest-planet"] {
            assert_ne!(on(rule, "planet-hop"), Grade::Broken, "{rule}+{mover}");
        }
        assert_eq!(on("wall-jump", "equator-lap"), Grade::Broken, "{mover}");
    }
}

#[test]
fn none_borrows_a_field() {
    for pairing in pairings() {
        let [told, untold] = ["given=fields", "given=colliders"]
            .map(|given| path_of(&pairing, &built_in("sideways-corridor", &[given]), Engine::Rapier));
        assert!(told == untold, "{}", pairing.name());
    }
}

#[test]
fn in_one_simulation_each_gets_the_verdict_that_it_gets_alone() {
    let comparison = Comparison::new(
        pairings()[..3].to_vec(),
        Course::built_in(&Settings::new()).unwrap(),
        ENGINES.to_vec(),
    );
    let alone = comparison.map(&(), |job| job.cell(job.verdict()));
    for (together, alone) in comparison.run().cells.iter().zip(&alone) {
        assert_eq!(together, alone);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// Every rule but the flat one agrees there, so each goes round by its speed over its distance from the centre.
    #[test]
    fn on_one_sphere_every_rule_walks_the_same_circle(radius in 5.0..40.0_f64, speed in 1.0..9.0_f64) {
        let walk = course(&format!(
            "duration = 3\ncharacter.speed = {speed}\nstart.feet = [0, {radius}, 0]\n\
             [[planet]]\nshape = {{ kind = 'sphere', radius = {radius} }}\n[[input]]\nwalk = [0, 1]"
        ));
        let (orbit, angle) = (radius + 0.9, 3.0 * speed / (radius + 0.9));
        for pairing in &pairings()[..7] {
            let end = *path_of(pairing, &walk, Engine::Rapier).last().unwrap();
            let miss = end.distance(DVec3::new(0.0, angle.cos(), -angle.sin()) * orbit);
            prop_assert!(miss < 0.05 * speed, "{} by {miss} m", pairing.name());
        }
    }
}

/// It gives its direction at any length, and none at all on its axis.
#[derive(Clone)]
struct Toward(Vec3);

impl DownRule for Toward {
    fn find_down(&mut self, tick: &Tick, _: &Bearing, _: &dyn Surroundings) -> Option<Down> {
        Some(Down::new(self.0 - tick.pose.position, None))
    }
}

#[test]
fn a_users_own_rule_gets_a_whole_walker_and_every_rival() {
    let registry = Registry::standard().with(Contestant::from_rule("mine", Toward(Vec3::ZERO)));
    for name in ["mine", "mine+mover", "mine+rapier-kcc", "mine+avian-slide"] {
        let own = registry.get(name).unwrap();
        assert_eq!(
            ["equator-lap", "standing-jump", "planet-hop"].map(|course| grade(own, course)),
            [Grade::Clean, Grade::Clean, Grade::Broken],
            "{name}"
        );
    }
    let mine = registry.get("mine").unwrap();
    assert_ne!(grade(mine, "stairs-up"), Grade::Broken);
    // Another of that name takes its pairings too.
    let registry = registry.with(Contestant::from_rule("mine", Toward(Vec3::X * 100.0)));
    assert_eq!(grade(registry.get("mine+avian-slide").unwrap(), "equator-lap"), Grade::Broken);
    let lost = Contestant::from_rule("lost", Toward(Vec3::NAN));
    let walk = course(&format!("duration = 1\n{FLAT}[[input]]\nwalk = [0, 1]"));
    assert_near(
        measure(&lost, &walk, Engine::Rapier, Metric::Distance),
        5.0,
        0.01,
        "it keeps the down that it began with",
    );
}

#[test]
fn a_technique_hands_its_pairings_the_settings_of_its_rule_and_no_others() {
    let changes =
        ["nearest-planet.refresh_interval=0.3", "nearest-planet.snap=3", "nearest-planet+mover.release=0.5"];
    let registry = Registry::standard().configured(&settings(&changes)).unwrap();
    let value = |name: &str, key: &str| {
        registry.get(name).unwrap().describe().into_iter().find(|each| each.key == key).unwrap().value
    };
    for name in ["nearest-planet+mover", "nearest-planet+avian-slide"] {
        assert_eq!([value(name, "refresh_interval"), value(name, "snap")], ["0.3", "0.5"]);
    }
    assert_eq!([value("nearest-planet+mover", "release"), value("gravity-field", "release")], ["0.5", "1"]);
}

#[test]
fn a_failure_is_blamed_on_the_part_that_must_cause_it() {
    for (arguments, blame) in [
        // It keeps its distance from the centre, and so goes through the stairs.
        ("hybrid stairs-up", "moving"),
        ("centre-attractor planet-hop", "down"),
        // It goes through the cube, and would still lean if it did not.
        ("hybrid cube-edges", "both"),
        ("pivot+avian-slide planet-hop", "down"),
        ("gravity-field cube-edges --given centres", "down"),
        ("gravity-field stairs-up --set gravity-field.step_height=0", "moving"),
        ("pivot+mover stairs-up --set pivot+mover.step_height=0", "moving"),
        // Its down lags, so it leans on any mover. Only on its own does it lose the ground too.
        ("raycast-normal equator-lap --set raycast-normal.blend=0.01", "both"),
    ] {
        assert_eq!(
            gravlab(&format!("run {arguments} --format json")).json()["results"][0]["blame"],
            blame,
            "{arguments}"
        );
    }
    assert!(gravlab("run hybrid equator-lap --format json").json()["results"][0]["blame"].is_null());
}

#[test]
fn the_blame_is_the_same_whoever_else_runs_and_comes_with_the_techniques_own_cause() {
    let of_hybrid = |flags: &str| {
        let all =
            gravlab(&format!("--need stairs --need cubes --engine rapier --format json {flags}")).json();
        all["results"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|each| each["controller"] == "hybrid")
            .cloned()
            .collect::<Vec<_>>()
    };
    assert_eq!(of_hybrid(""), of_hybrid("--controller hybrid"));
    for command in ["run hybrid stairs-up", "--controller hybrid --course stairs-up --why"] {
        let words = gravlab(command).out.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            words.contains("moving")
                && words.contains("keeps its distance from the centre")
                && !words.contains("Its down is"),
            "{words}"
        );
    }
}

#[test]
fn recommend_ports_a_rule_onto_the_engines_mover_where_that_is_enough() {
    let game = "recommend --quick --worlds flat --moves stairs,walls";
    let (advice, screen) = (gravlab(&format!("{game} --format json")).json(), gravlab(game).out);
    assert_eq!(advice["pick"], "wall-jump+mover");
    assert_fits_one_screen(&screen);
    assert!(screen.contains("the down of wall-jump, onto the engine's own mover"), "{screen}");
    let stock = &advice["on_stock_movers"][0];
    assert_eq!(stock["controller"], "wall-jump+rapier-kcc");
    assert_eq!(
        ["clean", "rough", "broken"].iter().map(|grade| stock[grade].as_u64().unwrap()).sum::<u64>(),
        advice["courses"]
    );
}

#[test]
fn a_mover_is_named_or_refused() {
    let ran = gravlab(
        "standings --controller pivot --mover avian_slide --course equator-lap --given fields --format json",
    )
    .json();
    assert_eq!(ran["results"][1]["controller"], "pivot+avian-slide");
    for (arguments, mend) in
        [("--mover hybrid", "avian-slide"), ("run hybrid+movr equator-lap", "hybrid+mover")]
    {
        let ran = gravlab(arguments);
        assert!(ran.code == 2 && ran.err.contains(mend), "{}", ran.err);
    }
}

/// From rest above the far side of another planet, it must move as one that began there does.
#[test]
fn a_teleport_starts_every_technique_afresh() {
    const THERE: &str = "feet = [50, -11, 0], up = [0, -1, 0], facing = [0, 0, -1]";
    let level = "[[planet]]\nshape = { kind = 'sphere', radius = 10 }\n\
        [[planet]]\nshape = { kind = 'sphere', radius = 10 }\nposition = [50, 0, 0]";
    let fresh = course(&format!("duration = 2\nstart = {{ {THERE} }}\n{level}"));
    let moved = course(&format!(
        "duration = 3\nstart.feet = [0, 10, 0]\n{level}\n[[event]]\nat = 1\nteleport = {{ {THERE} }}"
    ));
    let registry = Registry::standard();
    for contestant in registry.all().filter(|each| each.can_ship()) {
        let [fresh, moved] = [&fresh, &moved].map(|course| contestant.record(course, Engine::Rapier));
        for (own, other) in fresh.rows[1..].iter().zip(&moved.rows[61..]) {
            let (apart, turned) = (
                own.place.position.distance(other.place.position),
                own.place.up().distance(other.place.up()),
            );
            assert!(apart < 0.02 && turned < 0.02, "{} at {} s: {apart} m", contestant.name(), own.time);
        }
    }
}

#[test]
fn a_rule_whose_code_is_not_counted_is_not_said_to_have_the_least() {
    let registry = Registry::standard().with(Contestant::from_rule("mine", Toward(Vec3::ZERO)));
    let both = ["mine", "pivot+mover"].map(|name| registry.get(name).unwrap().clone());
    let game = Game { worlds: vec!["spheres".into()], ..Game::default() };
    let untuned = Budget { trials: 0, seed: 0 };
    let advice =
        Advice::for_game(&game, &registry, &both, &Settings::new(), vec![Engine::Rapier], untuned, &())
            .unwrap();
    // On one sphere at the origin, the two find the same down.
    assert_eq!(advice.candidates[0].grades, advice.candidates[1].grades);
    assert_eq!(advice.pick().unwrap().controller, "pivot+mover");
}
