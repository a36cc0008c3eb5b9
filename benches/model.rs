//! Time and memory to load a model and walk on it, at 100,000 and at 1,000,000 triangles.
//!
//! Each size runs in a process of its own, so that its peak memory can be read. That needs Linux.

mod peak;

use std::error::Error;
use std::f64::consts::TAU;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use gravlab::{Course, Engine, Outcome, Registry, Settings, Verdict};

const COURSE_VARIABLE: &str = "GRAVLAB_BENCH_COURSE";
const ROUNDS: usize = 3;

/// A torus of twice `around` times `across` triangles, as quads.
fn write_torus(path: &Path, around: usize, across: usize) -> std::io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    let cells = || (0..around).flat_map(|ring| (0..across).map(move |tube| (ring, tube)));
    for (ring, tube) in cells() {
        let [(ring_sin, ring_cos), (tube_sin, tube_cos)] =
            [ring as f64 / around as f64, tube as f64 / across as f64].map(|share| (TAU * share).sin_cos());
        let reach = 40.0 + 20.0 * tube_cos;
        writeln!(file, "v {:.5} {:.5} {:.5}", reach * ring_cos, 20.0 * tube_sin, reach * ring_sin)?;
    }
    for (ring, tube) in cells() {
        let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)]
            .map(|(next, over)| (ring + next) % around * across + (tube + over) % across + 1);
        writeln!(file, "f {a} {b} {c} {d}")?;
    }
    file.flush()
}

/// Prints the seconds taken, and the peak memory in megabytes.
fn walk(course: &str) -> Result<(), Box<dyn Error>> {
    let began = Instant::now();
    let course = Course::load(course, &Settings::new())?;
    for &engine in Engine::ALL {
        let verdict = Verdict::run(Registry::standard().get("gravity-field")?, &course, engine);
        assert_eq!(verdict.outcome, Outcome::Pass, "{:?}", verdict.reasons);
    }
    println!("{} {}", began.elapsed().as_secs_f64(), peak::megabytes());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    if let Ok(course) = std::env::var(COURSE_VARIABLE) {
        return walk(&course);
    }
    let folder = tempfile::tempdir()?;
    let course = folder.path().join("walk.toml");
    fs::write(
        &course,
        "duration = 10\n[[planet]]\nshape = { kind = 'mesh', file = 'torus.obj' }\n[start]\nfeet = [60, 0, 0]\nup = [1, 0, 0]\n\
         [[input]]\nwalk = [0.6, 0.8]\n[expect]\nmin = { distance = 48, ground_share = 0.99 }",
    )?;

    let mut measured = Vec::new();
    for (around, across) in [(400, 125), (1250, 400)] {
        write_torus(&folder.path().join("torus.obj"), around, across)?;
        let mut best = [f64::INFINITY; 2];
        for _ in 0..ROUNDS {
            let output = Command::new(std::env::current_exe()?).env(COURSE_VARIABLE, &course).output()?;
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            for (best, word) in best.iter_mut().zip(String::from_utf8(output.stdout)?.split_whitespace()) {
                *best = best.min(word.parse()?);
            }
        }
        println!("{:>9} triangles: {:.2} s, {:.0} MB", 2 * around * across, best[0], best[1]);
        measured.push(best);
    }
    println!(
        "ratios: {:.1} in time, {:.1} in memory",
        measured[1][0] / measured[0][0],
        measured[1][1] / measured[0][1]
    );
    Ok(())
}
