//! Whatever bytes a parser is given, it must answer with a value or with an error that can be printed.
//!
//! `GRAVLAB_FUZZ` names the parser. The script `run`, beside this crate's manifest, builds and starts it.
#![no_main]

use std::hint::black_box;
use std::path::PathBuf;
use std::sync::LazyLock;

use gravlab_core::solid::Side;
use gravlab_course::{Convention, Course, Result, Scope, Settings, Trace, Unmarked, spec};
use gravlab_judge::Verdict;
use gravlab_study::{Baseline, Game};

type Parser = fn(&[u8]) -> Result<()>;

const PARSERS: [(&str, Parser); 5] = [
    ("courses", course),
    ("arithmetic", arithmetic),
    ("traces", trace),
    ("models", model),
    ("results", results),
];

static FOLDER: LazyLock<tempfile::TempDir> =
    LazyLock::new(|| tempfile::tempdir().expect("a folder can be made"));

fn file(name: &str, bytes: &[u8]) -> PathBuf {
    let path = FOLDER.path().join(name);
    std::fs::write(&path, bytes).expect("the folder can be written in");
    path
}

/// Settings and games share the courses' reader.
fn course(bytes: &[u8]) -> Result<()> {
    let path = file("own.toml", bytes);
    _ = black_box((Settings::load(&path), Game::load(&path)));
    let course = Course::load(&path.to_string_lossy(), &Settings::new())?;
    let saved = Course::from_text("saved.toml", &course.to_standalone().to_toml(), &Settings::new());
    assert_eq!(saved.expect("what is saved opens").ticks(), course.ticks());
    Ok(())
}

fn arithmetic(bytes: &[u8]) -> Result<()> {
    let text = String::from_utf8_lossy(bytes);
    _ = black_box(Scope::default().evaluate(&text));
    Course::load("equator-lap", &Settings::new().set("character.mass", text)?).map(drop)
}

fn trace(bytes: &[u8]) -> Result<()> {
    static COURSES: LazyLock<[Course; 3]> = LazyLock::new(|| {
        ["standing-jump", "push-crate", "planet-hop"]
            .map(|name| Course::load(name, &Settings::new()).expect("it is built in"))
    });
    let (path, course) = (file("own.csv", bytes), &COURSES[bytes.len() % COURSES.len()]);
    black_box(Verdict::of(course, &Trace::load(&path, course, Convention::default())?));
    Ok(())
}

fn model(bytes: &[u8]) -> Result<()> {
    let name = if bytes.starts_with(b"glTF") || bytes.starts_with(b"{") { "own.gltf" } else { "own.obj" };
    let usual = Unmarked { scale: 1.0, down: spec::Down::Surface, side: Side::Outside };
    Course::of_model(&file(name, bytes), usual, &Settings::new()).map(drop)
}

fn results(bytes: &[u8]) -> Result<()> {
    black_box(Baseline::load(&file("results.json", bytes))?.differences(&[], &[]));
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    static NAME: LazyLock<String> = LazyLock::new(|| std::env::var("GRAVLAB_FUZZ").unwrap_or_default());
    let (_, parse) = PARSERS.iter().find(|(name, _)| *name == *NAME).expect("GRAVLAB_FUZZ names a parser");
    black_box(parse(bytes).map_err(|error| error.to_string())).ok();
});
