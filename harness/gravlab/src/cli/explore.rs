//! `gravlab explore`.

use std::path::PathBuf;

use clap::{Args, value_parser};
use gravlab_core::glam::DVec3;
use gravlab_course::{Bounds, Course, Error, Exported, ModelOptions, Result, file_name, is_model, path_from};
use gravlab_report::{Findings, Table, pages};
use gravlab_sim::{Contestant, Engine};
use gravlab_study::{Expedition, JSON_VERSION, Survey, Terrain};
use serde_json::json;

use super::console::{ProgressBar, warn};
use super::exit::Exit;
use super::files::{PAGE, free_name, names_in};
use super::folder::Folder;
use super::options::{LineUp, Session};
use super::runnable::nothing_to_run;

#[derive(Args)]
pub(super) struct Options {
    /// A .glb, .gltf or .obj file, or a course
    #[arg(value_name = "MODEL_OR_COURSE")]
    level: PathBuf,
    #[command(flatten)]
    model: ModelOptions,
    #[command(flatten)]
    line_up: LineUp,
    /// Walkers of each technique
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u64).range(1..=200))]
    walkers: u64,
    /// How long each roams
    #[arg(long, default_value_t = 30.0, allow_negative_numbers = true)]
    seconds: f64,
    /// Where the player's feet start, in metres. Repeat it for several places [default: all over the level]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    start: Vec<DVec3>,
    /// Link the page to the site whose viewer is at this address
    #[arg(long, value_name = "URL")]
    viewer: Option<String>,
    /// Another seed gives other walks
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// The folder for the page, and for the courses that replay the finds
    #[arg(long, value_name = "DIR", default_value = "gravlab-finds")]
    out: PathBuf,
}

fn point(text: &str) -> Result<DVec3, &'static str> {
    let numbers: Option<Vec<f64>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    let point = numbers.and_then(|numbers| numbers.try_into().ok()).map(DVec3::from_array);
    point.filter(|point| point.is_finite()).ok_or("give three numbers, as in --start 0,1.5,-4")
}

pub(super) fn run(session: &Session, options: Options) -> Result<Exit> {
    let seconds = Bounds::new(1.0, 3600.0, "s").check("--seconds", options.seconds)?;
    let mut terrain = terrain(session, &options)?;
    terrain.warnings().iter().for_each(|warning| warn(warning));
    terrain.start_at(&options.start)?;

    let (mut contestants, engines) = session.runnable(&options.line_up)?;
    let is_offered = |each: &&Contestant| {
        !each.is_pairing() || contestants.iter().any(|named| named.name() == each.name())
    };
    let (mut techniques, mut left_out) = (Vec::new(), Vec::new());
    for technique in session.registry.all().filter(|each| each.can_ship()).filter(is_offered) {
        if terrain.suits(technique)? { techniques.push(technique) } else { left_out.push(technique.name()) }
    }

    if options.line_up.controller.is_empty() {
        contestants.retain(|each| !each.is_rival() && !left_out.contains(&each.technique()));
    } else {
        left_out.clear();
    }
    if contestants.is_empty() {
        return Err(nothing_to_run("with these settings, no technique can walk a plain level of this kind")
            .help("name one with --controller"));
    }
    let walks_on = |contestant: &Contestant, engine: Engine| {
        if options.line_up.engine.is_empty() {
            engine == contestant.home_engine()
        } else {
            contestant.runs_on(engine)
        }
    };
    let pairs = contestants.iter().flat_map(|each| engines.iter().map(move |&engine| (each, engine)));
    let walkers = pairs.filter(|&(each, engine)| walks_on(each, engine)).collect();
    let first = u64::from(options.seed) * 1000;
    // This refuses a level that cannot be walked, before a folder is made for it.
    terrain.walk(first, seconds)?;

    // Two levels of one name are told apart by where they are.
    let level = if options.level.exists() {
        path_from(&options.out, &options.level)
    } else {
        options.level.display().to_string()
    };
    let folder = Folder::open(&options.out, format!("explore {level}"))?;
    let page_of = |stem: &str| format!("{stem}-finds.html");
    let stem = file_name(&options.level.file_stem().unwrap_or_default().to_string_lossy());
    let stem = &free_name(&stem, |stem| folder.is_taken(&page_of(stem)));
    let seeds = first..first + options.walkers;
    let plan =
        Expedition { terrain: &terrain, walkers, techniques, seeds, seconds, folder: &options.out, stem };
    folder.check(
        names_in(folder.path()).filter(|name| plan.may_write(name)).chain([page_of(stem), PAGE.into()]),
    )?;
    let survey = Survey::run(&plan, &ProgressBar::new())?;

    let findings =
        Findings { level: &options.level, terrain: &terrain, survey: &survey, left_out: &left_out };
    let (index, html) = (options.out.join(page_of(stem)), findings.to_html(options.viewer.as_deref())?);
    folder.write(
        survey.files().chain([page_of(stem), PAGE.into()].map(|name| Ok((name, html.clone().into())))),
    )?;

    let document = json!({
        "version": JSON_VERSION, "triangles": terrain.triangles(), "area": terrain.area(), "size": terrain.size(),
        "ground_area": survey.ground_area, "warnings": terrain.warnings(), "share_covered": survey.share_covered,
        "cut_off": survey.cut_off, "recommended": survey.recommended, "controllers": survey.coverage, "left_out": left_out, "page": index.display().to_string(), "finds": survey.finds,
    });
    session.print(
        &document,
        || Table::of_records(&survey.finds),
        || pages::explore::page(findings, &index),
    )?;
    Ok(Exit::Done)
}

fn terrain(session: &Session, options: &Options) -> Result<Terrain> {
    let Options { level, model, .. } = options;
    if level.is_dir() && Exported::file_in(level).is_none() {
        return Err(Error::file("explore", level, "it is a folder")
            .help("name a .glb, .gltf or .obj file, or a course"));
    }
    let is_course =
        !is_model(level) && level.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("toml"));
    if is_course {
        model.check_for_a_course()?;
        let course = Course::load(&level.to_string_lossy(), &session.settings)?;
        session.settings.check_params(std::slice::from_ref(&course))?;
        return Terrain::of_course(&course);
    }
    session.settings.check_params(&[])?;
    Terrain::of_model(level, model.unmarked()?, &session.settings)
}
