//! `gravlab recommend`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::Args;
use gravlab_course::{Course, Error, Result, Settings, file_name};
use gravlab_report::{Matrix, Page, Program, Reasons, Report, pages};
use gravlab_sim::Contestant;
use gravlab_study::bench::queries_per_tick;
use gravlab_study::{Advice, Budget, Candidate, Comparison, Game, GameCourse, JSON_VERSION, Results, Target};
use serde::Serialize;
use serde_json::json;

use super::console::{ProgressBar, print, warn, warn_if_unoptimised};
use super::exit::Exit;
use super::files::{TUNED, free_name};
use super::folder::Folder;
use super::options::{LineUp, Search, Session, reasons};
use super::report;

#[derive(Args)]
pub(super) struct Options {
    /// A TOML file with any of these options as its keys. Options override it
    #[arg(value_name = "GAME")]
    file: Option<PathBuf>,
    #[command(flatten)]
    game: Game,
    /// A technique to try; repeat for more [default: all]
    #[arg(long, value_name = "NAME")]
    controller: Vec<String>,
    #[command(flatten)]
    search: Search,
    /// What your game is built in. The answer then ends with what to type there
    #[arg(long = "for", value_enum, ignore_case = true, value_name = "ENGINE", conflicts_with = "code")]
    target: Option<Target>,
    /// Tune nothing, and answer sooner
    #[arg(long, alias = "untuned", conflicts_with = "trials")]
    quick: bool,
    /// Give every reason, and each step down to less code
    #[arg(long)]
    why: bool,
    /// Print only a Bevy program, src/main.rs, that plays the game with the one to ship
    #[arg(long, conflicts_with = "why")]
    code: bool,
    /// Also write a report, index.html, with results.json and tuned.toml in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    candidate: &'a Candidate,
    #[serde(flatten)]
    program: Option<Program>,
}

pub(super) fn run(session: &Session, options: Options) -> Result<Exit> {
    let file = options.file.as_deref().map(Game::load).transpose()?.unwrap_or_default();
    let game = options.game.complete(&session.settings, file)?;
    let engines = session.engines(game.engine.as_slice())?;
    let budget = options.search.budget(Budget::ONE_SEARCH);
    let budget = if options.quick { Budget { trials: 0, ..budget } } else { budget };
    let folder = options.out.as_deref().map(|path| folder(path, &game, &session.settings)).transpose()?;
    game.crowd.inspect(|_| warn_if_unoptimised());
    let mut techniques = session
        .contestants(&LineUp { controller: options.controller.clone(), ..LineUp::default() }.or_paired())?;
    let is_offered =
        |each: &Contestant| each.can_ship() && options.target.is_none_or(|target| target.offers(each));
    techniques.retain(|each| is_offered(each) || !options.controller.is_empty());
    let (registry, settings) = (&session.registry, &session.settings);
    let advice =
        Advice::for_game(&game, registry, &techniques, settings, engines, budget, &ProgressBar::new())?;
    let warnings: BTreeSet<_> = advice.courses.iter().flat_map(|each| &each.warnings).collect();
    warnings.into_iter().for_each(|warning| warn(warning));

    let program = |candidate: &Candidate| {
        Program::new(&game, &advice, candidate, session.defaults.get(&candidate.controller).ok()?)
    };
    let best = advice.best().and_then(program);
    let elsewhere = options.target.filter(|&target| target != Target::Bevy).zip(advice.to_port());
    let repairs = elsewhere.filter(|(target, pick)| target.rule_of(&pick.tuning.contestant).is_none());
    let repairs = repairs.map(|(_, pick)| advice.repairs_of(pick, &session.defaults, &ProgressBar::new()));
    let repairs = repairs.transpose()?.unwrap_or_default();
    let page = |reasons, has_program: bool| {
        let mut page = pages::recommend::page(&game, &advice, budget, options.target, reasons);
        match (elsewhere, best.as_ref().filter(|_| has_program)) {
            (Some((target, pick)), _) => pages::port::add(&mut page, target, &game, &advice, pick, &repairs),
            (None, Some(program)) => pages::recommend::add_program(&mut page, program),
            (None, None) => {}
        }
        page
    };
    if let Some(folder) = folder {
        write_report(session, folder, &advice, page(Reasons::All, true))?;
    }
    if options.code && !session.prints_json() {
        let no_crate = || {
            Error::new("the best technique is not one of gravlab's crates, so there is no program for it")
                .help("name one that is with --controller")
        };
        if advice.ship().is_none() {
            warn("every technique breaks a course, and this is the nearest: leave out --code to see why");
        }
        return print(&best.ok_or_else(no_crate)?.to_file()).map(|()| Exit::Done);
    }
    let entries: Vec<_> =
        advice.candidates.iter().map(|candidate| Entry { candidate, program: program(candidate) }).collect();
    let step = |(each, above): (&Candidate, _)| json!({ "controller": each.controller, "gives_up": each.losses_against(above) });
    let [pick, ship] = [advice.pick(), advice.ship()].map(|each| each.map(|each| &each.controller));
    let document = json!({
        "version": JSON_VERSION, "game": game, "courses": advice.courses.len(), "trials": budget.trials, "seed": budget.seed,
        "pick": pick, "ship": ship, "closest": advice.closest(),
        "give_up": advice.give_up, "steps": advice.steps().map(step).collect::<Vec<_>>(), "feel": advice.feel,
        "on_stock_movers": advice.on_stock_movers, "candidates": entries, "for": options.target, "repairs": repairs,
        "dependencies": best.as_ref().map(|best| &best.dependencies), "code": best.as_ref().map(|best| &best.code),
    });
    let page = || page(reasons(options.why), options.target.is_some());
    session.print(&document, || pages::recommend::table(&advice), page)
}

fn folder(path: &Path, game: &Game, settings: &Settings) -> Result<Folder> {
    let mut names = course_files(&game.courses(settings)?);
    names.push(TUNED.into());
    report::folder(path, "recommend", &names)
}

/// A file's name for each course that has none yet, in order.
fn course_files(courses: &[GameCourse]) -> Vec<String> {
    let mut names = Vec::<String>::new();
    for each in courses.iter().filter(|each| each.argument.is_none()) {
        // Some systems ignore case.
        let is_taken =
            |stem: &str| names.iter().any(|name| name.to_lowercase() == stem.to_lowercase() + ".toml");
        names.push(free_name(&file_name(each.course.name()), is_taken) + ".toml");
    }
    names
}

/// The advice, above every candidate's results with its tuned settings.
fn write_report(session: &Session, folder: Folder, advice: &Advice, page: Page) -> Result<()> {
    // Those that need less never read the rest.
    let given = advice.candidates.iter().filter(|each| each.needs == "fields").map(|each| each.given).max();
    let provided = Settings::new().set("given", given.unwrap_or_default())?;
    let contestants: Vec<_> = advice.candidates.iter().map(|each| each.tuning.contestant.clone()).collect();
    let settings = session.defaults.changes_to(&contestants, advice.settings.clone().and(&provided))?;

    let unsaved = advice.courses.iter().filter(|each| each.argument.is_none());
    let texts = unsaved.map(|each| each.course.to_standalone().to_toml());
    let mut files: Vec<_> = course_files(&advice.courses).into_iter().zip(texts).collect();
    let mut paths = files.iter().map(|(name, _)| folder.path().join(name).display().to_string());
    let arguments =
        advice.courses.iter().filter_map(|each| each.argument.clone().or_else(|| paths.next())).collect();
    files.push((TUNED.into(), settings.to_toml()));
    let courses =
        advice.courses.iter().map(|each| each.course.with(&provided)).collect::<Result<Vec<Course>>>()?;

    let comparison = Comparison::new(contestants, courses, advice.engines.clone());
    let (mut results, sketches) = report::run(&comparison, &ProgressBar::new(), true);
    let nobody = Comparison::new(Vec::new(), Vec::new(), advice.engines.clone());
    comparison.blame(&mut results, &ProgressBar::new())?;
    let report = Report {
        viewer: None,
        matrix: Matrix { comparison: &comparison, results: &results },
        arguments,
        advice: Some(page),
        scorecard: None,
        unshown: Vec::new(),
        defaults: &session.defaults,
        queries: comparison.contestants.iter().map(queries_per_tick).collect::<Result<_>>()?,
        sketches,
        published: Matrix { comparison: &nobody, results: &Results::default() },
        settings: &settings,
        limits: None,
        claims: None,
        costs: None,
    };
    report::write(folder, &report, files)
}
