//! `gravlab bench`.

use clap::{Args, value_parser};
use serde_json::json;

use super::Finish;
use super::options::{Field, Session, progress, warn};
use crate::bench::{Cost, Scene, Setting, measure};
use crate::output::{Page, Sheet, Text, Tone, figure};
use crate::results::JSON_VERSION;
use crate::{Contestant, Engine, Result};

pub(super) const USUAL_CHARACTERS: u32 = 1000;
pub(super) const USUAL_ROUNDS: u32 = 7;
pub(super) const MOST_CHARACTERS: i64 = 100_000;

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    field: Field,
    /// sphere, mesh, hopping or corner; repeat for more [default: sphere and mesh]
    #[arg(long)]
    scene: Vec<String>,
    /// The size of the crowd; repeat for more
    #[arg(long, value_name = "N", default_values_t = [USUAL_CHARACTERS], value_parser = value_parser!(u32).range(1..=MOST_CHARACTERS))]
    characters: Vec<u32>,
    /// Planets in the hopping scene
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=crate::limits::PLANETS as i64))]
    planets: u32,
    /// How many times each contestant is timed
    #[arg(long, value_name = "N", default_value_t = USUAL_ROUNDS, value_parser = value_parser!(u32).range(1..=1000))]
    rounds: u32,
}

/// Times every contestant on each engine that it runs on.
pub(super) fn costs(
    setting: &Setting,
    contestants: &[Contestant],
    engines: &[Engine],
    rounds: u32,
) -> Vec<Cost> {
    if cfg!(debug_assertions) {
        warn("this is a debug build, so its timings mean little: build with --release");
    }
    let pairs =
        engines.iter().flat_map(|&engine| contestants.iter().map(move |contestant| (contestant, engine)));
    let entries: Vec<_> = pairs.filter(|&(contestant, engine)| contestant.runs_on(engine)).collect();
    let bar = progress(entries.len() * (rounds as usize + 1));
    measure(setting, &entries, rounds as usize, &|| bar.inc(1))
}

pub(super) fn run(session: &Session, options: Options) -> Result<Finish> {
    let (contestants, engines) =
        (session.contestants(&options.field)?, session.engines(&options.field.engine)?);
    session.settings.check_params(&[])?;
    let scenes = options.scene.iter().map(|name| name.parse()).collect::<Result<Vec<_>>>()?;
    let mut all = Vec::new();
    for scene in if scenes.is_empty() { vec![Scene::Sphere, Scene::Mesh] } else { scenes } {
        for &characters in &options.characters {
            let setting = Setting::with_planets(
                scene,
                characters as usize,
                options.planets as usize,
                &session.settings,
            )?;
            all.extend(costs(&setting, &contestants, &engines, options.rounds));
        }
    }

    let page = || {
        let mut page = Page::default();
        for group in all.chunk_by(|a, b| (a.scene, a.characters) == (b.scene, b.characters)) {
            page.heading(format!("{}, {} characters", group[0].scene, group[0].characters));
            page.list(table(group));
        }
        page.paragraph(
            "Nanoseconds for one character and tick on one thread: the median of the rounds, then their range. Own is the \
             controller's part. Held is the share that moved and kept to the ground; a cost means little without it.",
            Tone::Faint,
        );
        page
    };
    session.print(&json!({ "version": JSON_VERSION, "results": all }), || Sheet::of_records(&all), page)?;
    Ok(Finish::Done)
}

pub(super) fn table(costs: &[Cost]) -> Sheet {
    /// Below this share, the contestant was not doing the job that was timed.
    const HELD: f64 = 0.9;
    let mut sheet = Sheet::new(["controller", "engine", "ns", "range", "own", "queries", "bytes", "held"]);
    let known = |value: Option<f64>| value.map_or("-".into(), figure);
    for cost in costs {
        let cells = [
            cost.controller.clone(),
            cost.engine.to_string(),
            figure(cost.ns_per_character_tick),
            format!("{}-{}", cost.fastest_ns, cost.slowest_ns),
            known(cost.controller_ns),
            known(cost.queries_per_tick),
            known(cost.bytes_per_character.map(|bytes| bytes as f64)),
        ];
        let held = Text(
            format!("{:.0}%", 100.0 * cost.share_that_held),
            if cost.share_that_held < HELD { Tone::Bad } else { Tone::Plain },
        );
        sheet.push(cells.into_iter().map(Text::from).chain([held]));
    }
    sheet
}
