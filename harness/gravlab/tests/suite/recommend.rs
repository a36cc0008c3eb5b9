//! `gravlab recommend`.

use serde_json::{Value, json};

use crate::fixture::*;
use crate::sculpt::{Sculpture, cuboid};
use crate::tune::is_no_worse;

fn candidate<'a>(advice: &'a Value, name: &str) -> &'a Value {
    advice["candidates"].as_array().unwrap().iter().find(|each| each["controller"] == name).unwrap()
}

fn quick(flags: &str) -> Value {
    gravlab(&format!("recommend --quick --engine rapier --format json {flags}")).json()
}

#[test]
fn different_games_get_different_answers() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("game.toml"),
        "worlds = ['spheres', 'cubes']\nmoves = ['hops']\nengine = 'rapier'",
    )
    .unwrap();
    let ask =
        |flags: &str| gravlab_in(folder.path(), &format!("recommend --quick --format json {flags}")).json();
    let fitting = |advice: &Value| {
        let mut names: Vec<_> = advice["candidates"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|each| each["fits"] == true)
            .map(|each| each["controller"].as_str().unwrap().to_owned())
            .collect();
        names.sort();
        names
    };
    assert_eq!(ask("--radius 6 --engine rapier")["pick"], "down-ray");
    assert_eq!(ask("game.toml")["pick"], "gravity-field");
    // The budget is so generous that no machine's speed can decide this.
    let spinning = fitting(&ask("--worlds spinning --radius 30 --crowd 200 --engine rapier --budget 1000"));
    assert!(spinning.contains(&"hybrid".into()) && !spinning.contains(&"wall-jump".into()));

    // With no jump, summed-gravity's only limit is the speed of an orbit: 14.8 m/s on this planet.
    let fits_at = |speed| {
        fitting(&ask(&format!("--jump-height 0 --speed {speed} --engine rapier")))
            .contains(&"summed-gravity".into())
    };
    assert!(fits_at(13) && !fits_at(16));

    let impossible = ask("--worlds cubes --engine rapier --set gravity-field.acceleration=1");
    // A walker that leans round a cube still gets round it.
    assert!(impossible["pick"] != "gravity-field" && impossible["closest"][0].is_string());
}

#[test]
fn it_answers_in_one_screen_and_the_same_each_time_where_nothing_is_clean_throughout() {
    let game = "recommend --quick --worlds flat --moves props --speed 8";
    let (advice, screen) = (gravlab(&format!("{game} --format json")), gravlab(game).out);
    assert_eq!(advice.out, gravlab(&format!("{game} --format json")).out);
    let advice = advice.json();
    assert!(advice["candidates"].as_array().unwrap().iter().all(|each| each["fits"] == false));
    for name in ["ship", "pick"].map(|key| advice[key].as_str().unwrap()) {
        assert!(candidate(&advice, name)["grades"]["broken"] == 0 && screen.contains(name));
    }
    assert_fits_one_screen(&screen);
    assert!(screen.contains("jitters") && !screen.contains("step down"), "{screen}");
    assert!(gravlab(&format!("{game} --why")).out.contains("A step down"));

    let (program, code) = (gravlab(&format!("{game} --code")).out, advice["code"].as_str().unwrap());
    assert!(program.ends_with(code) && code == candidate(&advice, advice["ship"].as_str().unwrap())["code"]);
}

#[test]
fn where_every_technique_breaks_it_says_what_to_give_up_and_that_is_enough() {
    // At 60 Hz that is half a radian a tick.
    let game = "--worlds cubes --moves hops --radius 2 --speed 60";
    let advice = quick(game);
    assert!(advice["ship"].is_null() && advice["pick"].is_null() && advice["code"].is_string());
    let give_up = advice["give_up"].as_array().unwrap().iter().map(|option| option.as_str().unwrap());
    let lesser = give_up.fold(game.to_owned(), |game, option| game.replace(option, ""));
    assert!(lesser.contains("cubes") && quick(&lesser)["ship"].is_string(), "{lesser}");
    assert_fits_one_screen(&gravlab(&format!("recommend --quick --engine rapier {game}")).out);
}

#[test]
fn a_crowd_that_nobody_can_afford_still_gets_an_answer() {
    let advice = quick("--crowd 2000 --budget 0.001");
    let ship = candidate(&advice, advice["ship"].as_str().unwrap());
    assert!(
        ship["fits"] == false && ship["failures"][0]["course"] == "the crowd" && advice["pick"].is_string()
    );
}

/// The advice for a level of these boxes: each one's name, size and place.
fn on_boxes(boxes: &[(&str, [f32; 3], [f32; 3])], flags: &str) -> Value {
    let (folder, mut model) = (tempfile::tempdir().unwrap(), Sculpture::new());
    for &(name, size, place) in boxes {
        model.node(json!({ "name": name, "translation": place }), &cuboid(size));
    }
    std::fs::write(folder.path().join("level.glb"), model.to_glb()).unwrap();
    gravlab_in(
        folder.path(),
        &format!("recommend --quick --engine rapier --level level.glb --format json {flags}"),
    )
    .json()
}

fn failures(advice: &Value, name: &str) -> String {
    candidate(advice, name)["failures"].to_string()
}

#[test]
fn on_a_cube_one_that_aims_at_the_centre_is_held_to_its_lean() {
    let advice = on_boxes(&[("Cube", [1.0; 3], [0.0; 3])], "--scale 10");
    for name in ["pivot", "nearest-planet"] {
        assert!(
            failures(&advice, name).contains("lean too far")
                && advice["pick"] != name
                && advice["ship"] != name
        );
    }
}

#[test]
fn each_planet_of_a_level_must_be_left_by_a_jump_or_else_by_a_launch() {
    // Half of a gap of 4 m is within a jump of 2 m, and half of 20 m is not.
    for apart in [14.0, 30.0] {
        let advice =
            on_boxes(&[("A-planet", [10.0; 3], [0.0; 3]), ("B-planet", [10.0; 3], [apart, 0.0, 0.0])], "");
        assert_eq!(
            (&advice["courses"], &candidate(&advice, "gravity-field")["fits"]),
            (&json!(6), &json!(true))
        );
        let stays = failures(&advice, "pivot");
        assert!(
            stays.contains("hop from A-planet to B-planet")
                && stays.contains("hop from B-planet to A-planet")
        );
    }
}

#[test]
fn a_flat_level_is_tried_as_flat_and_to_walk_off_its_edge_is_no_fault() {
    // No walk of 75 m stays on this.
    let advice = on_boxes(&[("Island", [6.0, 1.0, 6.0], [0.0; 3])], "--down flat");
    let own = candidate(&advice, "gravity-field");
    assert!(
        own["given"] == "fields" && own["fits"] == true && candidate(&advice, "wall-jump")["fits"] == true
    );
    assert!(own["code"].as_str().unwrap().contains("Down::Flat"));
    assert!(failures(&advice, "nearest-planet").contains("lean too far"));
}

#[test]
fn it_finds_settings_as_good_as_a_hand_would_and_its_commands_show_what_is_still_wrong() {
    let game = "recommend --moves hops --radius 3,10 --speed 9 --engine avian --set character.height=1.2 \
                --set character.radius=0.2 --format json";
    let (advice, by_hand) =
        (gravlab(game).json(), gravlab(&format!("{game} --quick --set raycast-normal.blend=1")).json());
    let tuned = candidate(&advice, "raycast-normal");
    assert!(is_no_worse(&tuned["grades"], &candidate(&by_hand, "raycast-normal")["grades"]), "{tuned}");
    let blend = &tuned["settings"]["raycast-normal.blend"];
    assert!(
        tuned["code"].as_str().unwrap().contains(&format!("technique.settings.blend = {blend};")),
        "{tuned}"
    );

    for failure in advice["candidates"].as_array().unwrap().iter().filter_map(|each| each["failures"].get(0))
    {
        let command = failure["command"].as_str().unwrap().strip_prefix("gravlab").unwrap();
        let again = &gravlab(&format!("{command} --format json")).json()["results"][0];
        assert_eq!(
            (&again["grade"], &again["severity"]),
            (&failure["grade"], &failure["severity"]),
            "{command}"
        );
    }
}

#[test]
fn each_step_down_has_less_code_and_names_what_it_loses() {
    let advice = quick("--worlds cubes --moves hops");
    let steps = advice["steps"].as_array().unwrap();
    assert!(steps.len() > 1 && steps[0]["controller"] == advice["ship"]);
    for pair in steps.windows(2) {
        let [above, below] =
            [0, 1].map(|index| candidate(&advice, pair[index]["controller"].as_str().unwrap()));
        assert!(below["lines_of_code"].as_u64() < above["lines_of_code"].as_u64());
        let [before, after] = [above, below].map(|each| each["grades"]["clean"].as_u64().unwrap());
        assert!(pair[1]["gives_up"].as_array().unwrap().len() as u64 >= before.saturating_sub(after));
    }
}

#[test]
fn a_tolerance_lets_in_what_is_rough_and_never_what_is_broken() {
    let (strict, lax) = (quick("--radius 3"), quick("--radius 3 --tolerance 1000"));
    let fits = |advice: &Value| {
        advice["candidates"].as_array().unwrap().iter().filter(|each| each["fits"] == true).count()
    };
    assert!(fits(&lax) > fits(&strict));
    for each in lax["candidates"].as_array().unwrap() {
        assert_eq!(each["fits"], each["grades"]["broken"] == 0, "{each}");
    }
}

#[test]
fn the_code_marks_planets_as_they_were_tested() {
    for (given, mark) in [("colliders", "(Planet::SURFACE,"), ("centres", "(Planet::CENTRE,")] {
        let advice = quick(&format!("--given {given}"));
        let pivot = candidate(&advice, "pivot");
        assert!(pivot["given"] == given && pivot["code"].as_str().unwrap().contains(mark), "{pivot}");
    }
    // On spheres every provision is the same, so it asks for the least.
    assert_eq!(candidate(&quick(""), "gravity-field")["given"], "colliders");
}

#[test]
fn no_flag_is_passed_over() {
    let failures = |advice: &Value| candidate(advice, "wall-jump")["failures"].to_string();
    assert!(failures(&quick("--moves teleports")).contains("teleport"));
    let fast = quick("--set character.speed=9 --set params.radius=4 --hero-height 1.2");
    assert_eq!((&fast["game"]["speed"], &fast["game"]["radius"][0]), (&9.0.into(), &4.0.into()));
    assert!(["speed=9", "radius=4", "height=1.2"].iter().all(|set| failures(&fast).contains(set)));
    for (flags, words) in [
        ("--speed 3 --set character.speed=9", "different values"),
        ("--radius 3 --set params.radius=9", "different values"),
        ("--moves double-jumps --jump-height 0", "needs a jump"),
        ("--set avian-slide.snap=1", "runs no rival"),
        ("--controller avian-slide", "runs no rival"),
        ("--scale 2", "describe a level"),
        ("--quick --trials 5", "--trials"),
        ("--tolerance 0.5", "tolerance"),
    ] {
        let ran = gravlab(&format!("recommend {flags}"));
        assert!(ran.code == 2 && ran.err.contains(words), "{flags}: {}", ran.err);
    }
}

#[test]
fn it_takes_a_users_own_course_and_level_and_writes_a_report() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("mine.toml", &format!("name = '<b>mine'\nduration = 1\n{SPHERE}[expect]\nmin.displacement = 1"));
    let faces = "f 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n";
    write("gem.obj", &format!("v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\n{faces}"));
    write("game.toml", "courses = ['mine.toml']\nlevels = ['gem.obj']\nscale = 12\nengine = 'rapier'");
    let advice =
        gravlab_in(folder.path(), "recommend game.toml --trials 3 --out report --format json").json();
    // The course asks for what its inputs never do, and there are four walks.
    assert!(advice["courses"] == 5 && advice["pick"].is_null());

    let read = |name: &str| std::fs::read_to_string(folder.path().join("report").join(name)).unwrap();
    assert!(read("index.html").contains("To ship in a Bevy game") && !read("index.html").contains("<b>mine"));
    assert_eq!(
        serde_json::from_str::<Value>(&read("results.json")).unwrap()["results"].as_array().unwrap().len(),
        5 * 17
    );
    let command = candidate(&advice, "pivot")["failures"].as_array().unwrap().last().unwrap();
    let again = gravlab_in(folder.path(), &command["command"].as_str().unwrap().replacen("gravlab", "", 1));
    assert!(again.out.contains(command["course"].as_str().unwrap()), "{}{}", again.out, again.err);
    let replay =
        gravlab_in(folder.path(), "run pivot report/walk-0-on-gem.toml --settings report/tuned.toml");
    assert_eq!(replay.code, 0, "{}", replay.err);
}

#[test]
fn flat_side_on_and_authored_games_are_tried_on_courses_of_their_own_kind() {
    let failed = |advice: &Value, name: &str| -> Vec<String> {
        let failures = candidate(advice, name)["failures"].as_array().unwrap();
        failures.iter().map(|failure| failure["course"].as_str().unwrap().into()).collect()
    };
    let has = |courses: &[String], start: &str| courses.iter().any(|course| course.starts_with(start));

    // A fixed down is no fault in a flat game.
    let flat = quick("--worlds flat,2.5d --moves wall-jumps");
    assert!(candidate(&flat, "wall-jump")["fits"] == true && flat["game"]["radius"] == serde_json::json!([]));
    let code = candidate(&flat, "wall-jump")["code"].as_str().unwrap();
    assert!(code.contains("hero.plane = Some(Vec3::Z);") && code.contains("cuboid"), "{code}");

    let hopper = failed(&quick("--worlds spheres,side-on --moves hops --radius 4"), "wall-jump");
    assert!(
        hopper.contains(&"side-on-hop (radius 4 m)".into()) && !has(&hopper, "three-right-angles"),
        "{hopper:?}"
    );
    let ship = failed(&quick("--worlds decks"), "wall-jump");
    assert!(has(&ship, "flipping-corridor") && !has(&ship, "equator-lap"), "{ship:?}");
    let sandbox = failed(&quick("--moves props --hero-mass 90"), "hybrid");
    assert!(has(&sandbox, "push-crate") && !has(&sandbox, "meet-npc"), "{sandbox:?}");

    for (flags, mend) in
        [("--worlds flat --radius 5", "add `spheres`"), ("--worlds flat --moves hops", "`hops`")]
    {
        let ran = gravlab(&format!("recommend --quick {flags}"));
        assert!(ran.code == 2 && ran.err.contains(mend), "{}", ran.err);
    }
}

#[test]
fn a_level_that_is_too_small_for_the_hero_is_warned_of_and_one_that_breaks_leads_to_explore() {
    let level =
        "recommend --quick --engine rapier --level examples/levels/three-planets.obj --controller wall-jump";
    assert_eq!(gravlab_in(&root(), &format!("{level} --scale 0.1")).err.matches("--scale").count(), 1);
    assert!(gravlab_in(&root(), level).out.contains("gravlab explore examples/levels/three-planets.obj"));
}
