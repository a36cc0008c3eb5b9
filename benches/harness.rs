//! What the harness adds to the engines, and what a second thread gains, over the default comparison.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gravlab::gravlab_core::{CharacterController, Step, Surroundings, Tick};
use gravlab::{Comparison, Contestant, Course, Engine, Registry, Settings, Simulation, Trace};

const ROUNDS: usize = 2;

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

    let mut runs = Vec::new();
    for course in courses() {
        for (contestant, &engine) in
            contestants.iter().flat_map(|each| Engine::ALL.iter().map(move |engine| (each, engine)))
        {
            if contestant.unsupported(&course, engine).is_none() {
                let mut steps = Vec::new();
                Trace::record_watching(contestant, &course, engine, |simulation| {
                    steps.push(simulation.runners()[0].last_step())
                });
                runs.push((
                    course.clone(),
                    engine,
                    [Contestant::new("replay", Replay { steps: steps.into(), next: 0 }), contestant.clone()],
                ));
            }
        }
    }

    // Only the ticks, of the replay or of the contestant: no world is built and nothing is judged.
    let ticks_alone = |who: usize| {
        let each = runs.iter().map(|(course, engine, both)| {
            let mut simulation = Simulation::new(course, *engine);
            simulation.add(&both[who]);
            timed(|| (0..course.ticks()).for_each(|_| simulation.step()))
        });
        each.sum::<Duration>()
    };
    let compare = |threads: usize| {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be started");
        timed(|| {
            drop(pool.install(|| Comparison::new(contestants.clone(), courses(), Engine::ALL.to_vec()).run()))
        })
    };

    let rounds: Vec<_> =
        (0..ROUNDS).map(|_| [ticks_alone(0), ticks_alone(1), compare(1), compare(2)]).collect();
    let [bare, asked, one, two] = std::array::from_fn(|index| {
        rounds.iter().map(|round| round[index]).min().unwrap_or_default().as_secs_f64()
    });
    println!(
        "{} runs, {} ticks; the best of {ROUNDS} rounds",
        runs.len(),
        runs.iter().map(|run| run.0.ticks()).sum::<usize>()
    );
    println!("the engines' steps alone           {bare:6.2} s");
    println!("with the contestants' own queries  {asked:6.2} s");
    println!(
        "the comparison on one thread       {one:6.2} s: {:.2} of the first, {:.2} of the second",
        one / bare,
        one / asked
    );
    println!("the comparison on two threads      {two:6.2} s: {:.2} times as fast", one / two);
}
