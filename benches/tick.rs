//! What a tick costs: every contestant on each engine, in every scene, in a crowd of 1,000.
//!
//! Each has two benchmarks: `whole`, with the engine's step, and `own`, the controllers alone.
//! Filter by any part of the name, as in `cargo bench --bench tick -- mesh/pivot`.
//! `GRAVLAB_CROWDS=1,100,10000` gives other sizes.

use std::cell::LazyCell;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use gravlab::{Contestant, Engine, Registry, Settings};
use gravlab_study::bench::{Crowd, Scene, Setting, Timing};

/// A crowd is checked and replaced after this many ticks, so that one which is flying off never
/// comes to be timed at an absurd speed.
const LIFETIME: usize = 600;
const MAX_HOLD: f64 = 0.9;

type Part = fn(Timing) -> Duration;

/// Whether its idea covers the scene. For the rest, a crowd that fails is a finding and is only noted.
fn must_hold(contestant: &Contestant, scene: Scene) -> bool {
    contestant.name() == "gravity-field" || (scene == Scene::Sphere && contestant.name() != "wall-jump")
}

fn main() {
    let quick = Criterion::default()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(250));
    let (mut criterion, registry) = (quick.configure_from_args(), Registry::standard());
    let parts: [(_, Part); 2] = [("whole", |timing| timing.whole), ("own", |timing| timing.controllers)];

    let sizes = std::env::var("GRAVLAB_CROWDS").unwrap_or("1000".into());
    let sizes = sizes
        .split(',')
        .map(|size| size.trim().parse::<usize>().expect("GRAVLAB_CROWDS is a list of numbers"));
    for (&scene, characters) in
        Scene::ALL.iter().flat_map(|scene| sizes.clone().map(move |size| (scene, size)))
    {
        let setting = LazyCell::new(|| {
            Setting::new(scene, characters, &Settings::new()).expect("the scenes are valid")
        });
        let mut group = criterion.benchmark_group(scene.to_string());
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(characters as u64));
        let pairs = registry
            .iter()
            .flat_map(|contestant| Engine::ALL.iter().map(move |&engine| (contestant, engine)));
        for (contestant, engine) in
            pairs.filter(|&(contestant, engine)| !contestant.is_preset() && contestant.runs_on(engine))
        {
            let (name, mut crowd, mut least_held) =
                (format!("{}/{engine}", contestant.name()), None::<Crowd>, 1_f64);
            let mut check = |crowd: Crowd| {
                let held = crowd.share_that_held();
                assert!(
                    held >= MAX_HOLD || !must_hold(contestant, scene),
                    "{name}: only {:.0}% moved and kept to the ground",
                    100.0 * held
                );
                least_held = least_held.min(held);
            };
            for (part, time_of) in parts {
                group.bench_function(BenchmarkId::new(format!("{name}/{part}"), characters), |bencher| {
                    bencher.iter_custom(|ticks| {
                        let tick = |_| {
                            crowd.take_if(|crowd| crowd.ticks() >= LIFETIME).map(&mut check);
                            time_of(
                                crowd.get_or_insert_with(|| Crowd::new(&setting, contestant, engine)).run(1),
                            )
                        };
                        (0..ticks).map(tick).sum()
                    });
                });
            }
            crowd.map(&mut check);
            if least_held < MAX_HOLD {
                println!(
                    "note: of {characters} {name} in {scene}, as few as {:.0}% moved and kept to the ground\n",
                    100.0 * least_held
                );
            }
        }
        group.finish();
    }
    criterion.final_summary();
}
