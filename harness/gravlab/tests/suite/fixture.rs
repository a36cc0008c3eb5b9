//! What the tests share.

use std::path::{Path, PathBuf};
use std::process::Command;

use gravlab::gravlab_core::glam::{DVec3, Vec3};
use gravlab::{Contestant, Course, Engine, Metric, Registry, Settings, Verdict};
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

pub const ENGINES: [Engine; 2] = [Engine::Rapier, Engine::Avian];

/// Every repaired technique from an article, with the flat-world one last.
pub const TECHNIQUES: [&str; 8] = [
    "raycast-normal",
    "centre-attractor",
    "hybrid",
    "pivot",
    "nearest-planet",
    "down-ray",
    "summed-gravity",
    "wall-jump",
];

/// A sphere of radius 10 with the character standing on top, facing -Z. It ends in its `[start]`.
pub const SPHERE: &str =
    "[[planet]]\nname = 'home'\nshape = { kind = 'sphere', radius = 10 }\n[start]\nfeet = [0, 10, 0]\n";

/// Flat ground at height zero, likewise.
pub const FLAT: &str = "[[planet]]\nname = 'home'\nshape = { kind = 'box', size = [400, 400, 400] }\nposition = [0, -200, 0]\n[start]\nfeet = [0, 0, 0]\n";

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn direction() -> impl Strategy<Value = Vec3> {
    [-1_f32..1.0, -1_f32..1.0, -1_f32..1.0].prop_map(|parts| Vec3::from(parts).normalize_or(Vec3::X))
}

pub fn settings(changes: &[&str]) -> Settings {
    Settings::parse(changes).unwrap()
}

pub fn contestant(name: &str) -> Contestant {
    Registry::standard().get(name).unwrap().clone()
}

pub fn tuned(name: &str, key: &str, value: impl ToString) -> Contestant {
    let mut contestant = contestant(name);
    contestant.set(key, &value.to_string()).unwrap();
    contestant
}

pub fn course(text: &str) -> Course {
    Course::from_text("test.toml", text, &Settings::new()).unwrap()
}

pub fn built_in(name: &str, changes: &[&str]) -> Course {
    Course::load(name, &settings(changes)).unwrap()
}

pub fn path_of(contestant: &Contestant, course: &Course, engine: Engine) -> Vec<DVec3> {
    contestant.record(course, engine).rows.iter().map(|row| row.place.position).collect()
}

pub fn measure(contestant: &Contestant, course: &Course, engine: Engine, metric: Metric) -> f64 {
    let verdict = Verdict::run(contestant, course, engine);
    verdict.metrics[metric]
        .unwrap_or_else(|| panic!("{} has no {}: {:?}", contestant.name(), metric.key(), verdict.reasons))
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64, what: &str) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{what}: {actual}, and not {expected} within {tolerance}"
    );
}

#[track_caller]
pub fn assert_fits_one_screen(text: &str) {
    assert!(text.lines().count() <= 40 && text.lines().all(|line| line.chars().count() <= 80), "{text}");
}

/// What the `gravlab` command did.
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|cause| panic!("{cause}: {}", self.err))
    }
}

/// Runs `gravlab` in a folder, with arguments as a shell would split them.
pub fn gravlab_in(folder: &Path, arguments: &str) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gravlab"));
    let output = command
        .args(shlex::split(arguments).unwrap())
        .current_dir(folder)
        .env_remove("CLICOLOR_FORCE")
        .env("COLUMNS", "80")
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code().unwrap(), out, err }
}

pub fn gravlab(arguments: &str) -> Ran {
    gravlab_in(tempfile::tempdir().unwrap().path(), arguments)
}

/// The workspace's folder.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
