//! What the harness adds to the engines, and what a second thread gains, over the default comparison.

use std::time::{Duration, Instant};

use gravlab::{Contestant, Course, Engine, Registry, Settings};
use gravlab_sim::Simulation;
use gravlab_study::Comparison;
use rayon::{ThreadPool, ThreadPoolBuilder};

const ROUNDS: u32 = 3;

fn timed(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

fn load(name: &str) -> Course {
    Course::load(name, &Settings::new()).expect("the built-in courses are valid")
}

/// Leaves out reading the course, setting up each world, and judging.
fn ticks_alone(contestants: &[Contestant], name: &str) -> Duration {
    let (course, mut total) = (load(name), Duration::ZERO);
    for contestant in contestants {
        for &engine in Engine::ALL.iter().filter(|&&engine| contestant.unsupported(&course, engine).is_none())
        {
            let mut simulation = Simulation::new(&course, engine);
            simulation.add(contestant);
            // Bevy readies its schedules in the first tick. That is set-up, so it counts as a usual one.
            simulation.step();
            let rest = timed(|| (1..course.ticks()).for_each(|_| simulation.step()));
            total += rest.mul_f64(course.ticks() as f64 / (course.ticks() - 1) as f64);
        }
    }
    total
}

fn compare(contestants: &[Contestant], names: &[&str], pool: &ThreadPool) -> Duration {
    timed(|| {
        let courses = names.iter().copied().map(load).collect();
        pool.install(|| Comparison::new(contestants.to_vec(), courses, Engine::ALL.to_vec()).run());
    })
}

fn main() {
    let contestants: Vec<_> = Registry::standard().iter().filter(|each| !each.is_preset()).cloned().collect();
    let names: Vec<_> = Course::built_in_names().collect();
    let pools = [1, 2].map(|threads| {
        ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be started")
    });

    let [mut ticks, mut one, mut two] = [Duration::ZERO; 3];
    for _ in 0..ROUNDS {
        // They take turns course by course, so that a slow spell of the machine falls on both alike.
        for name in &names {
            ticks += pools[0].install(|| ticks_alone(&contestants, name));
            one += compare(&contestants, &[name], &pools[0]);
        }
        two += compare(&contestants, &names, &pools[1]);
    }
    let [ticks, one, two] = [ticks, one, two].map(|total| (total / ROUNDS).as_secs_f64());
    println!("the mean of {ROUNDS} rounds");
    println!("the engines' steps and the contestants' queries  {ticks:6.2} s");
    println!("the comparison on one thread                     {one:6.2} s: {:.2} times that", one / ticks);
    println!("the comparison on two threads                    {two:6.2} s: {:.2} times as fast", one / two);
}
