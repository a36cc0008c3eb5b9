//! What the harness adds to the engines, and what a second thread gains, over the default comparison.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gravlab::gravlab_core::{CharacterController, Step, Surroundings, Tick};
use gravlab::{Comparison, Contestant, Course, Engine, Input, Registry, Settings, Simulation, Trace};

const ROUNDS: usize = 3;

/// Hands the engine the steps of a recorded run, and so does the engine's work with none of its own.
#[derive(Clone)]
struct Replay {
    steps: Arc<[Step]>,
    next: usize,
}

impl CharacterController for Replay {
    fn step(&mut self, _: &Tick, _: &dyn Surroundings) -> Step {
        self.next += 1;
        self.steps[self.next]
    }
}

fn timed(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

fn main() {
    let registry = Registry::standard();
    let contestants: Vec<_> = registry.iter().filter(|each| !each.is_preset()).cloned().collect();
    let courses = || Course::built_in(&Settings::new()).expect("the built-in courses are valid");

    let mut replays = Vec::new();
    for course in courses() {
        for (contestant, &engine) in
            contestants.iter().flat_map(|each| Engine::ALL.iter().map(move |engine| (each, engine)))
        {
            if contestant.unsupported(&course, engine).is_none() {
                let mut steps = Vec::new();
                Trace::record_watching(contestant, &course, engine, |simulation| {
                    steps.push(simulation.runners()[0].last_step())
                });
                replays.push((
                    course.clone(),
                    engine,
                    steps.len() - 1,
                    Contestant::new("replay", Replay { steps: steps.into(), next: 0 }),
                ));
            }
        }
    }

    // Only the ticks count as the engines' time: building each world counts against the harness.
    let bare = || {
        let each = replays.iter().map(|(course, engine, ticks, replay)| {
            let mut simulation = Simulation::new(course, *engine);
            simulation.add(replay);
            timed(|| (0..*ticks).for_each(|_| simulation.step_with(|_| Input::default())))
        });
        each.sum::<Duration>()
    };
    let compare = |threads: usize, engines: &[Engine]| {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be started");
        timed(|| {
            drop(pool.install(|| Comparison::new(contestants.clone(), courses(), engines.to_vec()).run()))
        })
    };

    let rounds: Vec<_> = (0..ROUNDS)
        .map(|_| {
            [
                bare(),
                compare(1, Engine::ALL),
                compare(2, Engine::ALL),
                compare(1, &[Engine::Avian]),
                compare(2, &[Engine::Avian]),
            ]
        })
        .collect();
    let [bare, one, two, avian_one, avian_two] = std::array::from_fn(|index| {
        rounds.iter().map(|round| round[index]).min().unwrap_or_default().as_secs_f64()
    });
    println!(
        "{} runs, {} ticks; the best of {ROUNDS} rounds",
        replays.len(),
        replays.iter().map(|replay| replay.2).sum::<usize>()
    );
    println!("bare engines          {bare:6.2} s");
    println!("comparison, 1 thread  {one:6.2} s  {:.2} of the bare engines", one / bare);
    println!("comparison, 2 threads {two:6.2} s  {:.2} times as fast", one / two);
    println!("Avian alone, 2 threads against 1: {:.2} times as fast", avian_one / avian_two);
}
