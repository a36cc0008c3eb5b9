//! `gravlab bench`.

use std::path::PathBuf;

use clap::{Args, value_parser};
use gravlab_course::{Result, same_name};
use gravlab_report::{Table, cost_plot, pages};
use gravlab_sim::Contestant;
use gravlab_study::JSON_VERSION;
use gravlab_study::bench::{
    Entry, FLOOR, Scene, Setting, Through, USUAL_CHARACTERS, USUAL_ROUNDS, measure, use_threads,
};
use serde_json::json;

use super::console::{ProgressBar, warn, warn_if_unoptimised};
use super::exit::Exit;
use super::interrupt::write_file;
use super::options::{LineUp, Session};
use super::runnable::nothing_to_run;

const MAX_CHARACTERS: i64 = 100_000;

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    line_up: LineUp,
    /// sphere, mesh, hopping, corner, idle or props; repeat for more [default: sphere and mesh]
    #[arg(long)]
    scene: Vec<String>,
    /// The size of the crowd; repeat for more
    #[arg(long, value_name = "N", default_values_t = [USUAL_CHARACTERS], value_parser = value_parser!(u32).range(1..=MAX_CHARACTERS))]
    characters: Vec<u32>,
    /// Planets in the hopping scene; repeat for more
    #[arg(long, value_name = "N", default_values_t = [100], value_parser = value_parser!(u32).range(1..=gravlab_course::caps::PLANETS as i64))]
    planets: Vec<u32>,
    /// How many times each contestant is timed
    #[arg(long, value_name = "N", default_value_t = USUAL_ROUNDS, value_parser = value_parser!(u32).range(1..=1000))]
    rounds: u32,
    /// Time the techniques in a Bevy app that uses the plugins as a game does
    #[arg(long)]
    plugin: bool,
    /// Time the kinematic techniques in such an app, with no body in the engine
    #[arg(long)]
    crowd: bool,
    /// Time the simulation that runs the courses. This is the default without --plugin or --crowd
    #[arg(long)]
    harness: bool,
    /// Also draw the results in this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

impl Options {
    fn ways(&self) -> Vec<Through> {
        let asked =
            [(self.harness, Through::Harness), (self.plugin, Through::Plugin), (self.crowd, Through::Crowd)];
        let ways: Vec<_> = asked.into_iter().filter_map(|(is_asked, way)| is_asked.then_some(way)).collect();
        if ways.is_empty() { vec![Through::Harness] } else { ways }
    }

    fn settings(&self, session: &Session) -> Result<Vec<Setting>> {
        let scenes = self.scene.iter().map(|name| name.parse()).collect::<Result<Vec<_>>>()?;
        let mut settings = Vec::new();
        for scene in if scenes.is_empty() { vec![Scene::Sphere, Scene::Mesh] } else { scenes } {
            let planets = if scene == Scene::Hopping { &self.planets[..] } else { &[1] };
            for &size in &self.characters {
                for &count in planets {
                    settings.push(Setting::with_planets(
                        scene,
                        size as usize,
                        count as usize,
                        &session.settings,
                    )?);
                }
            }
        }
        Ok(settings)
    }
}

pub(super) fn run(session: &Session, mut options: Options) -> Result<Exit> {
    let is_floor = |name: &mut String| same_name(name, FLOOR);
    let names_floor = options.line_up.controller.extract_if(.., is_floor).count() > 0;
    let names_no_other = options.line_up.controller.is_empty();
    let contestants =
        if names_floor && names_no_other { Vec::new() } else { session.contestants(&options.line_up)? };
    let engines = session.engines(&options.line_up.engine)?;
    session.settings.check_params(&[])?;
    session.will_write(options.plot.as_deref())?;
    let wanted = session.threads().filter(|_| options.plugin || options.crowd).unwrap_or(1);
    let threads = use_threads(wanted);
    if threads != wanted {
        warn("Bevy has one thread in this build: build with --features multi_threaded");
    }
    warn_if_unoptimised();

    let (settings, ways, mut entries) = (options.settings(session)?, options.ways(), Vec::new());
    for setting in &settings {
        for &engine in &engines {
            for contestant in &contestants {
                entries.extend(ways.iter().filter_map(|&way| Entry::new(setting, contestant, engine, way)));
            }
            entries.extend((names_floor || names_no_other).then(|| Entry::floor(setting, engine)));
        }
    }
    let why =
        "a rival runs only in the harness and on its own engine, and --crowd needs a kinematic technique";
    if entries.is_empty() {
        return Err(
            nothing_to_run(why).help("leave out --engine, --plugin or --crowd, or name another controller")
        );
    }
    let all = measure(&entries, options.rounds, &ProgressBar::new());

    let is_untimed =
        |each: &&Contestant| !names_no_other && all.iter().all(|cost| cost.controller != each.name());
    for contestant in contestants.iter().filter(is_untimed) {
        warn(&format!("{} was not timed: {why}", contestant.name()));
    }
    if let Some(path) = &options.plot {
        write_file(path, cost_plot(&all)?)?;
    }
    session.print(
        &json!({ "version": JSON_VERSION, "results": all, "threads": threads }),
        || Table::of_records(&all),
        || pages::bench::page(&all, threads),
    )?;
    Ok(Exit::Done)
}
