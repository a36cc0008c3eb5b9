//! What the harness adds to the engines, and what a second thread gains, over the default comparison.

use std::time::{Duration, Instant};

use gravlab::{Comparison, Course, Engine, Registry, Settings, Simulation};

const ROUNDS: usize = 2;

fn timed(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

fn main() {
    let registry = Registry::standard();
    let contestants: Vec<_> = registry.iter().filter(|each| !each.is_preset()).cloned().collect();
    let courses = || Course::built_in(&Settings::new()).expect("the built-in courses are valid");

    // No world is built and nothing is judged.
    let ticks_alone = || {
        let mut total = Duration::ZERO;
        for course in courses() {
            for (contestant, &engine) in
                contestants.iter().flat_map(|each| Engine::ALL.iter().map(move |engine| (each, engine)))
            {
                if contestant.unsupported(&course, engine).is_none() {
                    let mut simulation = Simulation::new(&course, engine);
                    simulation.add(contestant);
                    total += timed(|| (0..course.ticks()).for_each(|_| simulation.step()));
                }
            }
        }
        total
    };
    let compare = |threads: usize| {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be started");
        timed(|| {
            drop(pool.install(|| Comparison::new(contestants.clone(), courses(), Engine::ALL.to_vec()).run()))
        })
    };

    let rounds: Vec<_> = (0..ROUNDS).map(|_| [ticks_alone(), compare(1), compare(2)]).collect();
    let [ticks, one, two] = std::array::from_fn(|index| {
        rounds.iter().map(|round| round[index]).min().unwrap_or_default().as_secs_f64()
    });
    println!("the best of {ROUNDS} rounds");
    println!("the engines' steps and the contestants' queries  {ticks:6.2} s");
    println!("the comparison on one thread                     {one:6.2} s: {:.2} times that", one / ticks);
    println!("the comparison on two threads                    {two:6.2} s: {:.2} times as fast", one / two);
}
