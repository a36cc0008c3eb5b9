//! Mistakes get a message with the place and the mend. Files as people save them are not mistakes.

use std::fs;

use gravlab::{Course, Engine, Settings};
use proptest::prelude::*;

use crate::fixture::*;

const LAP: &str = "duration = 2\n\n[[planet]]\nname = \"home\"\nshape = { kind = \"sphere\", radius = 10.0 }\ndown = \"centre\"\n\n[start]\nfeet = [0.0, 10.0, 0.0]\n\n[[input]]\nwalk = [0.0, 1.0]\n\n[expect]\nend_on = \"home\"\nmin = { distance = 5.0 }\n";

#[test]
fn a_mistake_in_a_course_names_its_file_its_line_and_the_mend() {
    let folder = tempfile::tempdir().unwrap();
    for (right, wrong, line, mend) in [
        ("radius", "raduis", 5, "nearest is `radius`"),
        ("kind", "knid", 5, "nearest is `kind`"),
        (", radius = 10.0", "", 5, "add `radius = "),
        ("down", "animation = {}\ndown", 6, "add `keyframes = [{ at = 1 }"),
        ("down", "animation.keyframes = [{}]\ndown", 6, "add `at = 1.0`"),
        ("= 10.0 }", "= true }", 5, "`radius` must be a number"),
        ("down", "NAME = 'x'\ndown", 6, "given twice"),
        ("duration", "durration", 1, "nearest is `duration`"),
        ("\"sphere\"", "\"shpere\"", 5, "nearest is `sphere`"),
        ("= 10.0 }", "= -10.0 }", 5, "from 0.001"),
        ("= 10.0 }", "= nan }", 5, "cannot be NaN"),
        ("= 10.0 }", "= \"1 / 0\" }", 5, "cannot be inf"),
        ("= 10.0 }", "= \"character.sped\" }", 5, "nearest is `character.speed`"),
        ("10.0, 0.0]", "9.0, 0.0]", 9, "1.00 m inside `home`"),
        ("10.0, 0.0]", "10.0]", 9, "list of 3 numbers"),
        ("= 2\n", "= 1e9\n", 1, "too long"),
        ("= 2\n", "= 2,5\n", 1, "with a point"),
        ("= 2\n", "= \"duration + 1\"\n", 1, "depends on itself"),
        ("= 2\n", "= 2\nversion = 2\n", 2, "update gravlab"),
        ("end_on = \"home\"", "end_on = \"hmoe\"", 15, "nearest is `home`"),
        ("\"centre\"", "\"flta\"", 6, "nearest is `flat`"),
        ("down", "strength = -1\ndown", 6, "from 0.001"),
        ("= 2\n", "= 2\ncharacter.plane = [0, 0, 0]\n", 2, "[0, 0, 1]"),
        ("[start]", "[[prop]]\nshape = { kind = 'box', size = [1, 1, 1], round = 2 }\n[start]", 9, "`round`"),
        ("[start]", "[[prop]]\nshape = { kind = 'sphere', radius = 1 }\nmass = 0\n[start]", 10, "kg"),
        (
            "[start]",
            "[[prop]]\nshape = { kind = 'sphere', radius = 1 }\nmass = 1\nkinematic = true\n[start]",
            11,
            "loose",
        ),
        ("[start]", "[[npc]]\nfeet = [0, 5, 0]\n[start]", 9, "inside `home`"),
        ("[start]", "[[checkpoint]]\nat = [0, 11, 0]\njump = true\n[start]", 10, "add [pilot]"),
        ("distance", "distanse", 16, "nearest is `distance`"),
        ("{ kind = \"sphere\", radius = 10.0 }", "\"sphere\"", 5, "`shape = { kind = \"sphere\" }`"),
        (
            "[start]",
            "[[prop]]\nshape = { kind = 'sphere', radius = 1 }\ncopies = 3\n[start]",
            8,
            "add `spacing",
        ),
    ] {
        fs::write(folder.path().join("own.toml"), LAP.replacen(right, wrong, 1)).unwrap();
        let ran = gravlab_in(folder.path(), "run pivot own.toml");
        assert!(
            ran.code == 2
                && ran.out.is_empty()
                && ran.err.contains(&format!("own.toml:{line}:"))
                && ran.err.contains(mend),
            "{wrong}: {}",
            ran.err
        );
    }
}

#[test]
fn a_mistake_on_the_command_line_names_the_nearest() {
    for (arguments, mend) in [
        ("run pivto equator-lap", "`pivot`"),
        ("run pivot equator", "`equator-lap`"),
        ("run pivot missing.toml", "missing.toml"),
        ("--engine avain", "`avian`"),
        ("--need hop", "`hops`"),
        ("--course equator-lap --need cubes", "none of the chosen courses"),
        ("--set speed=3", "`character.speed`"),
        ("--set refresh_interval=1", "`hybrid.refresh_interval`"),
        ("--set charcter.speed=3", "`character.speed`"),
        ("--set hybrid.refresh=1", "`refresh_interval`"),
        ("--set hybrid.refresh_interval=-1", "from 0 to 5 s"),
        ("--set params.raduis=3", "`params.radius`"),
        ("--set character.speed=nan", "nan"),
        ("--set character.speed", "KEY=VALUE"),
        ("--set params.radius=-1", "params.radius=-1"),
        ("recommend --worlds cubs", "`cubes`"),
        ("limits --limit speed", "`top_speed`"),
        ("explore missing.obj", "missing.obj"),
    ] {
        let ran = gravlab(arguments);
        assert!(ran.code == 2 && ran.err.contains(mend), "{arguments}: {}", ran.err);
    }
}

#[test]
fn a_course_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let trace = |bytes: &[u8]| {
        let path = folder.path().join("own.toml");
        fs::write(&path, bytes).unwrap();
        contestant("pivot")
            .record(&Course::load(path.to_str().unwrap(), &Settings::new()).unwrap(), Engine::Rapier)
    };
    let utf16: Vec<_> = format!("\u{feff}{LAP}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{LAP}"),
        LAP.replace('\n', "\r\n"),
        LAP.replace('\n', "\r"),
        LAP.replace(".0", ""),
        LAP.to_uppercase(),
        LAP.replace("centre", "center"),
        LAP.replace("[[planet]]", "[planet]"),
    ];
    for saved in
        texts.map(String::into_bytes).into_iter().chain([utf16, [b"# 90\xb0\n", LAP.as_bytes()].concat()])
    {
        assert_eq!(trace(&saved), trace(LAP.as_bytes()));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_damaged_course_is_refused_or_runs_but_never_panics(
        which in 0_usize..4,
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(vec!["", "0", "-1", "1e6", "1e-9", "nan", "\"", "[", "}", "é", "true", "[]", "\n"])), 1..4),
    ) {
        let sources = [LAP, include_str!("../../../course/courses/stairs-up.toml"), include_str!("../../../course/courses/little-world.toml"), include_str!("../../../course/courses/teleport.toml")];
        let mut words: Vec<_> = sources[which].split_inclusive([' ', ',', '\n']).map(str::to_owned).collect();
        for (place, damage) in edits {
            let word = place.get_mut(&mut words);
            *word = format!("{damage}{}", &word[word.trim_end_matches([' ', ',', '\n', ']']).len()..]);
        }
        match Course::from_text("damaged.toml", &words.concat(), &settings(&["duration=0.1"])) {
            Ok(course) => prop_assert!(!contestant("gravity-field").record(&course, Engine::Rapier).rows.is_empty()),
            Err(error) => prop_assert!(error.to_string().contains("damaged.toml")),
        }
    }
}

#[test]
fn a_start_within_a_mesh_is_refused_and_one_on_any_face_stands_out_from_it() {
    let cube = |hollow: bool, feet: [f64; 3]| {
        let text = format!(
            "duration = 1\n[[planet]]\nshape = {{ kind = 'box', size = [8, 8, 8], tile = 1 }}\nhollow = {hollow}\n[start]\nfeet = {feet:?}"
        );
        Course::from_text("cube.toml", &text, &Settings::new())
    };
    // The centre is 0.9 m nearer the surface than the feet.
    for (hollow, height, words) in [(false, 1.0, "2.10 m inside"), (true, 7.0, "2.10 m outside")] {
        let refusal = cube(hollow, [0.3, height, 0.1]).err().unwrap().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
    for (hollow, outward) in [(false, 1.0), (true, -1.0)] {
        for clear in [0.2, 0.0, -0.02, -0.2] {
            let up = cube(hollow, [4.0 + outward * clear, 0.3, 0.1]).unwrap().start().up();
            assert_near(up.x, outward, 1e-3, &format!("up, {clear} m clear"));
        }
    }
}
