//! Time and memory of the command on large inputs: how they grow, and what they are at the limits.
//!
//! Each runs in a process of its own, so that its peak memory can be read. That needs Linux.

mod peak;

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::Instant;

const AS_THE_COMMAND: &str = "GRAVLAB_BENCH_COMMAND";
const HOME: &str = "[start]\nfeet = [0, 5, 0]\n[[planet]]\nshape = { kind = 'sphere', radius = 5 }\n";
const RUN: &str = "--controller gravity-field --course own.toml";

/// Runs the command beside a course called `own.toml`. Returns the seconds and the megabytes.
fn measure(what: &str, course: &str, arguments: &str) -> Result<[f64; 2], Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("own.toml"), course)?;
    let began = Instant::now();
    let mut command = Command::new(std::env::current_exe()?);
    let output = command
        .env(AS_THE_COMMAND, "")
        .args(arguments.split(' '))
        .current_dir(&folder)
        .stdout(Stdio::null())
        .output()?;
    let said = String::from_utf8(output.stderr)?;
    assert!(!said.contains("error"), "{what}: {said}");
    let figures = [began.elapsed().as_secs_f64(), said.lines().last().unwrap_or_default().parse()?];
    println!("{what:52} {:6.1} s {:6.0} MB", figures[0], figures[1]);
    Ok(figures)
}

fn explore(walkers: usize) -> Result<f64, Box<dyn Error>> {
    let arguments = format!(
        "explore cube-edges --controller raycast-normal --seconds 3600 --threads 2 --walkers {walkers}"
    );
    Ok(measure(&format!("explore, {walkers} walkers for an hour each"), "", &arguments)?[1])
}

fn main() -> Result<(), Box<dyn Error>> {
    if std::env::var_os(AS_THE_COMMAND).is_some() {
        gravlab::main(gravlab::Registry::standard());
        eprintln!("{}", peak::megabytes());
        return Ok(());
    }
    println!("ratio of memory: {:.2}", explore(40)? / explore(4)?);

    let props = |count: usize, shape: fn(usize) -> String| {
        let prop = |index: usize| {
            format!("[[prop]]\nposition = [{}, 0, 0]\nshape = {}\n", 300 * (index + 1), shape(index))
        };
        format!("duration = 1\n{HOME}{}", (0..count).map(prop).collect::<String>())
    };
    let rings = props(20, |index| format!("{{ kind = 'torus', radius = 100.{index:02}, tube = 3 }}"));
    measure("1,400,000 triangles of rings", &rings, RUN)?;
    let hills = props(3, |index| format!("{{ kind = 'faceted', radius = 10{index}, subdivisions = 8 }}"));
    measure("3,900,000 triangles of meshes", &hills, RUN)?;
    let long = format!("duration = 16666\n{HOME}[[input]]\nwalk = [0, 1]");
    measure("1,000,000 ticks", &long, "run gravity-field own.toml")?;
    measure("the same, with its trace written", &long, "run gravity-field own.toml --trace trace.csv")?;
    measure(
        "100,000 characters, on each engine",
        "",
        "bench --controller gravity-field --scene sphere --characters 100000",
    )?;
    Ok(())
}
