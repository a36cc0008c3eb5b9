//! Where gravlab chooses a file's name, it replaces only what it wrote and nobody has changed.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::fixture::*;

const RECORD: &str = ".written-by-gravlab.json";
const ONE: &str = "--controller pivot --course standing-jump --engine rapier";
const RECOMMEND: &str = "recommend --quick --engine rapier --controller down-ray";
/// It falls off anything round.
const FALLER: &str = "--controller wall-jump --seconds 8";

/// An octahedron that reaches this far along each axis.
fn model(reach: u32) -> String {
    let corners = format!(
        "v {reach} 0 0\nv -{reach} 0 0\nv 0 {reach} 0\nv 0 -{reach} 0\nv 0 0 {reach}\nv 0 0 -{reach}\n"
    );
    corners + "f 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n"
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    files.map(|path| (path.file_name().unwrap().to_str().unwrap().into(), fs::read(path).unwrap())).collect()
}

#[track_caller]
fn done(here: &Path, command: &str) -> Ran {
    let ran = gravlab_in(here, command);
    assert_eq!(ran.code, 0, "{command}: {}", ran.err);
    ran
}

/// It names the file and the way on, and leaves the folder as it was.
#[track_caller]
fn assert_refused(here: &Path, command: &str, folder: &str, name: &str) {
    let before = files_in(&here.join(folder));
    let ran = gravlab_in(here, command);
    assert!(
        ran.code == 2 && ran.err.contains(name) && ran.err.contains("--out"),
        "{command}, {name}: {}",
        ran.err
    );
    assert!(files_in(&here.join(folder)) == before, "{command}, {name}");
}

/// Each command that fills a folder, with what it needs.
fn writers() -> (TempDir, Vec<String>) {
    let folder = folder_with(&[("a.obj", &model(9))]);
    done(folder.path(), "run pivot standing-jump --trace trace.csv");
    let commands = [
        "export spinning-planet".into(),
        ONE.into(),
        "score standing-jump trace.csv --controller pivot --engine rapier".into(),
        format!("{RECOMMEND} --level a.obj"),
        format!("explore a.obj {FALLER} --walkers 1"),
    ];
    (folder, commands.into())
}

#[test]
fn each_file_is_written_again_if_untouched_and_never_if_foreign_or_edited() {
    let (folder, commands) = writers();
    for (index, command) in commands.iter().enumerate() {
        let (here, name) = (folder.path(), &format!("out{index}"));
        let (out, command) = (here.join(name), &format!("{command} --out {name}"));
        done(here, command);
        let mut written = files_in(&out);
        done(here, command);
        assert!(files_in(&out) == written, "{command}");

        written.remove(RECORD).unwrap();
        for (file, contents) in &written {
            fs::write(out.join(file), [&contents[..], b"\n"].concat()).unwrap();
            assert_refused(here, command, name, file);
            fs::write(out.join(file), contents).unwrap();
        }
        // A foreign page of a level's name only makes that level take another.
        for file in written.keys().filter(|file| !file.ends_with("-finds.html")) {
            fs::remove_dir_all(&out).unwrap();
            fs::create_dir(&out).unwrap();
            fs::write(out.join(file), "version = 1\n").unwrap();
            assert_refused(here, command, name, file);
        }
    }
}

#[test]
fn it_refuses_before_a_run_that_would_take_hours() {
    let folder = folder_with(&[("index.html", "mine")]);
    for command in
        ["--set duration=6000", "recommend --trials 2000", "explore cube-edges --seconds 3600 --walkers 200"]
    {
        assert_refused(folder.path(), &format!("{command} --out ."), ".", "index.html");
    }
}

#[test]
fn a_folder_with_no_record_as_an_earlier_release_left_it_is_known_by_its_looks() {
    let (folder, commands) = writers();
    for (index, command) in commands.iter().enumerate() {
        let (here, name) = (folder.path(), &format!("out{index}"));
        let (out, again) = (here.join(name), &format!("{command} --out {name} --set character.speed=6"));
        done(here, &format!("{command} --out {name}"));
        fs::remove_file(out.join(RECORD)).unwrap();
        let mut written = files_in(&out);
        // A level's own finds are left, and the new ones go beside them.
        written.retain(|file, _| !file.starts_with("a-"));
        for (file, contents) in &written {
            fs::write(out.join(file), [&contents[..], b"# mine\n"].concat()).unwrap();
            assert_refused(here, again, name, file);
            fs::write(out.join(file), contents).unwrap();
        }

        // An edit that keeps the looks cannot be seen, so each old file is still there under some name.
        done(here, again);
        let now = files_in(&out);
        assert!(written.values().all(|old| now.values().any(|kept| kept == old)), "{command}");
        done(here, &format!("{command} --out {name}"));
        assert_eq!(files_in(&out).keys().filter(|file| file.contains(".bak-")).count(), 0);
    }
}

#[test]
fn results_that_a_user_saved_are_theirs_and_a_named_file_is_replaced() {
    let folder =
        folder_with(&[("results.json", &gravlab(&format!("{ONE} --format json")).out), ("t.csv", "old")]);
    assert_refused(folder.path(), &format!("{ONE} --out ."), ".", "results.json");
    done(folder.path(), "run pivot standing-jump --trace t.csv");
    assert!(files_in(folder.path())["t.csv"].starts_with(b"time,"));
}

#[test]
fn only_the_same_jobs_untouched_leftovers_are_removed() {
    let folder = folder_with(&[]);
    let (here, has) = (folder.path(), |name: &str| folder.path().join(name).exists());
    done(here, &format!("{RECOMMEND} --out ."));
    done(here, &format!("{ONE} --out ."));
    assert!(has("tuned.toml"));
    for is_edited in [false, true] {
        done(here, "export spinning-planet --out .");
        if is_edited {
            fs::write(here.join("motion.csv"), "mine").unwrap();
        }
        let ran = done(here, "export equator-lap --out .");
        assert_eq!(
            [has("motion.csv"), ran.err.contains("warning"), has("index.html")],
            [is_edited, is_edited, true]
        );
    }
}

#[test]
fn each_level_keeps_its_finds_and_its_page_lists_only_those() {
    let folder = folder_with(&[("a.obj", &model(9)), ("b.obj", &model(8)), ("old/a.obj", &model(7))]);
    let (here, out) = (folder.path(), folder.path().join("gravlab-finds"));
    let explore = |level: &str, walkers: u32| {
        let found = done(here, &format!("explore {level} {FALLER} --walkers {walkers} --format json")).json();
        let path = |value: &Value| value.as_str().unwrap().to_owned();
        (
            path(&found["page"]),
            found["finds"].as_array().unwrap().iter().map(|find| path(&find["course"])).collect::<Vec<_>>(),
        )
    };
    let (page, first) = explore("a.obj", 3);
    fs::write(here.join(&first[0]), "edited").unwrap();
    let mut kept = files_in(&out);
    kept.retain(|name, _| name.starts_with("a-"));
    let others = ["b.obj", "old/a.obj"].map(|level| explore(level, 3));
    assert!(kept.iter().all(|(name, contents)| files_in(&out)[name] == *contents));

    let read = |path: &str| fs::read_to_string(here.join(path)).unwrap();
    let lists = |page: &str, course: &String| {
        read(page).contains(course.rsplit('/').next().unwrap().trim_end_matches(".toml"))
    };
    for (own_page, finds) in &others {
        assert!(
            !finds.is_empty() && finds.iter().all(|course| lists(own_page, course) && !lists(&page, course))
        );
    }
    assert!(read("gravlab-finds/index.html") == read(&others[1].0));

    let (_, fewer) = explore("./b.obj", 1);
    assert!(fewer.len() < others[0].1.len());
    assert!(others[0].1.iter().all(|course| here.join(course).exists() == fewer.contains(course)));
}

#[test]
fn names_in_any_script_are_kept_and_two_never_collide() {
    let names = ["луна", "марс", "月", "a b", "a-b", "?", "!"];
    let folder = folder_with(&[("луна.obj", &model(9)), ("марс.obj", &model(8)), ("b/марс.obj", &model(7))]);
    let here = folder.path();
    fs::create_dir(here.join("exports")).unwrap();
    for (index, name) in names.iter().enumerate().chain([(4, &"a-b")]) {
        let text = format!("name = '{name}'\nduration = {}\n{SPHERE}", index + 1);
        fs::write(here.join("own.toml"), text).unwrap();
        done(&here.join("exports"), "export ../own.toml");
        done(here, &format!("run pivot own.toml --trace 'traces/{name}.csv'"));
    }
    assert_eq!(here.join("exports").read_dir().unwrap().count(), names.len());
    assert!(["луна", "марс", "月"].iter().all(|name| here.join(format!("exports/{name}-export")).is_dir()));
    // Each lasts its own time, so another's trace would fail.
    let scored = done(here, "score exports traces --check --controller pivot --engine rapier");
    assert_eq!(scored.err, "");

    done(here, &format!("{RECOMMEND} --level луна.obj --level марс.obj --level b/марс.obj --out report"));
    let count = |name: &str| files_in(&here.join("report")).keys().filter(|file| file.contains(name)).count();
    assert_eq!([count("луна"), count("марс")], [4, 8]);
}

#[test]
fn an_export_scores_the_same_whatever_becomes_of_its_models() {
    let text = "duration = 2\n[[planet]]\nshape = { kind = 'sphere', radius = 20 }\n\
        [[planet]]\nshape = { kind = 'mesh', file = 'a.obj', scale = 9 }\nhollow = true\n\
        [[prop]]\nshape = { kind = 'mesh', file = 'a.obj', scale = 0.1 }\nbend = true\n\
        position = [0.3, 0, -3]\ncopies = 2\nspacing = [0, 0, -3]\n[start]\nfeet = [0, 20, 0]\n[[input]]\nwalk = [0, 1]";
    for axes in ["bevy", "unity"] {
        // Lopsided, so that a half turn would show.
        let folder =
            folder_with(&[("a.obj", &model(9).replacen("v 9 0 0", "v 14 0 0", 1)), ("own.toml", text)]);
        let here = folder.path();
        let run = done(here, "run gravity-field own.toml --trace trace.csv --format json").json();
        let score =
            |course: &str| done(here, &format!("score {course} trace.csv --axes bevy --format json")).out;
        let before = score("own.toml");
        done(here, &format!("export own.toml --out first --axes {axes}"));

        fs::write(here.join("a.obj"), model(12)).unwrap();
        assert!(
            score("first") == before
                && gravlab_in(here, "score own.toml trace.csv --format json").out != before
        );
        fs::remove_file(here.join("a.obj")).unwrap();
        fs::rename(here.join("first"), here.join("moved")).unwrap();
        assert_eq!(score("moved"), before);
        assert_eq!(done(here, "run gravity-field moved --format json").json(), run);
    }
}

#[test]
fn a_file_or_a_dash_is_no_folder() {
    let (folder, commands) = writers();
    for command in commands {
        for (out, cause) in
            [("a.obj", "it is a file"), ("a.obj/more", "it is a file"), ("-", "standard output")]
        {
            assert_refused(folder.path(), &format!("{command} --out {out}"), ".", cause);
        }
    }
}

#[test]
#[cfg(unix)]
fn the_sites_script_keeps_a_foreign_page_too() {
    let folder = folder_with(&[("index.html", "mine")]);
    let script = std::process::Command::new(root().join("harness/view/site/build"))
        .arg(folder.path())
        .output()
        .unwrap();
    assert!(
        script.status.code() == Some(2) && String::from_utf8_lossy(&script.stderr).contains("index.html")
    );
    assert_eq!(files_in(folder.path()).into_values().collect::<Vec<_>>(), [b"mine"]);
}
