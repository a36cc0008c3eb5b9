//! The recorders in `examples/recorders`, in their own engines. They need `npm ci` and `godot3-server`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const GRAVLAB: &str = env!("CARGO_BIN_EXE_gravlab");

fn recorders() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/recorders")
}

#[track_caller]
fn run(folder: &Path, program: &str, arguments: &[&str]) {
    let output = Command::new(program).args(arguments).current_dir(folder).env("GRAVLAB", GRAVLAB).output();
    let output = output.unwrap_or_else(|cause| panic!("cannot run {program}: {cause}"));
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{program} {arguments:?}:\n{out}{err}");
}

#[test]
fn jolt_plays_exports() {
    run(&recorders().join("jolt"), "node", &["--test", "--test-reporter=spec", "recorder.test.js"]);
}

#[test]
fn godot_3_plays_moving_planets_events_and_thrust() {
    const SCENE: &str = "[gd_scene load_steps=2 format=2]\n[ext_resource path=\"res://record.gd\" type=\"Script\" id=1]\n\
        [node name=\"Record\" type=\"Spatial\"]\nscript = ExtResource( 1 )\n";
    // The checkpoints are out of reach unless the launch, the teleport and the planet's travel are all played.
    const COURSE: &str = "duration = 5\nstart.feet = [0, 10, 0]\n\
        [[planet]]\nname = 'home'\nshape = { kind = 'sphere', radius = 10 }\nvelocity = [3, 1, 0]\nspin = [0, 0, 5]\n\
        [[event]]\nat = 0.5\nlaunch = [0, 10, 0]\n[[event]]\nat = 3\nteleport.feet = [0, 0, 10]\n\
        [[checkpoint]]\nat = [0, 13.4, 0]\nwithin = 0.3\n[[checkpoint]]\nat = [0, 0, 10.9]\nwithin = 0.3\n\
        [expect]\nend_on = 'home'";
    // Twice its weight for half a second lifts it 2.5 m, and it coasts as far again.
    const JETPACK: &str = "duration = 3\nstart.feet = [0, 10, 0]\n[[planet]]\nshape = { kind = 'sphere', radius = 10 }\n\
        [[input]]\nfrom = 0.5\nto = 1\nthrust = 40\n[[checkpoint]]\nat = [0, 15.9, 0]\nwithin = 0.4";
    for course in ["equator-lap", "mine.toml", "jetpack.toml"] {
        let project = tempfile::tempdir().unwrap();
        let script = fs::read_to_string(recorders().join("record.gd")).unwrap();
        let files = [
            ("project.godot", "config_version=4\n"),
            ("main.tscn", SCENE),
            ("record.gd", &script),
            ("mine.toml", COURSE),
            ("jetpack.toml", JETPACK),
        ];
        files.iter().for_each(|(name, text)| fs::write(project.path().join(name), text).unwrap());
        run(project.path(), GRAVLAB, &["export", course, "--out", "."]);
        run(project.path(), "godot3-server", &["--editor", "--quit"]);
        run(project.path(), "timeout", &["60", "godot3-server", "--fixed-fps", "60", "main.tscn"]);
        run(project.path(), GRAVLAB, &["score", ".", "--check"]);
    }
}
