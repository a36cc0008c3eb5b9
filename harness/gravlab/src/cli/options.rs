//! What every command shares: settings, threads, what to run and the format of output.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Args, ValueEnum, value_parser};
use gravlab_contestants::Registry;
use gravlab_course::{
    Course, Error, Given, Result, STANDARD_OUTPUT, Settings, check_output, check_writable, choose,
};
use gravlab_report::{Page, Reasons, Table};
use gravlab_sim::{Contestant, Engine, MOVER};
use gravlab_study::{Budget, Comparison, JSON_VERSION};
use itertools::Itertools;
use serde::Serialize;

use super::console::{print, say, to_json, warn};
use super::exit::Exit;
use super::runnable::nothing_to_run;

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub(super) struct Common {
    /// How to print the results
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t)]
    format: Format,
    /// Change a number, as in character.speed=8 or hybrid.refresh_interval=0.1
    #[arg(long, global = true, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Read such changes from a TOML file. --set overrides it
    #[arg(long, global = true, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// What the level provides: colliders, centres or fields [default: fields]
    #[arg(long, global = true, value_name = "WHAT")]
    given: Option<String>,
    /// Threads to run on [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    threads: Option<u8>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Table,
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
}

/// Which contestants and engines to run.
#[derive(Args, Clone, Default, PartialEq)]
pub(super) struct LineUp {
    /// A contestant to run; repeat for more [default: all but the published forms, and NAME+mover in compare]
    #[arg(long, value_name = "NAME")]
    pub(super) controller: Vec<String>,
    /// Also run each technique as its article has it
    #[arg(long)]
    pub(super) published: bool,
    /// Also run each one's rule for down on this: mover, or a rival; repeat for more
    #[arg(long, value_name = "NAME")]
    pub(super) mover: Vec<String>,
    /// rapier or avian [default: both]
    #[arg(long)]
    pub(super) engine: Vec<String>,
}

impl LineUp {
    /// With every rule for down on the shared mover, unless the user has chosen who runs.
    pub(super) fn or_paired(&self) -> Self {
        let is_chosen = !(self.controller.is_empty() && self.mover.is_empty());
        Self { mover: if is_chosen { self.mover.clone() } else { vec![MOVER.into()] }, ..self.clone() }
    }
}

/// Which courses to run.
#[derive(Args, Clone, Default, PartialEq)]
pub(super) struct Courses {
    /// A built-in course or a course file; repeat for more [default: every built-in one]
    #[arg(long)]
    pub(super) course: Vec<String>,
    /// Only the courses with this tag, such as hops or stairs; repeat for more
    #[arg(long, value_name = "TAG")]
    pub(super) need: Vec<String>,
}

/// What a search for settings may spend.
#[derive(Args)]
pub(super) struct Search {
    /// Sets of settings to try for a contestant [default: 120 in tune, 40 in recommend]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=2000))]
    trials: Option<u16>,
    /// Another seed gives another search
    #[arg(long, value_name = "N", default_value_t = Budget::USUAL_SEED)]
    seed: u64,
}

impl Search {
    pub(super) fn budget(&self, usual_trials: u16) -> Budget {
        Budget { trials: self.trials.unwrap_or(usual_trials).into(), seed: self.seed }
    }
}

/// The common options, checked.
pub(super) struct Session {
    /// With the settings applied.
    pub(super) registry: Registry,
    /// Without them.
    pub(super) defaults: Registry,
    pub(super) settings: Settings,
    format: Format,
    threads: Option<u8>,
    /// Whether a file goes to standard output, so that the results must not.
    is_output_taken: AtomicBool,
}

impl Session {
    pub(super) fn new(registry: Registry, common: Common) -> Result<Self> {
        let from_file = common.settings.as_deref().map(Settings::load).transpose()?.unwrap_or_default();
        let mut settings = from_file.and(&Settings::parse(&common.set)?);
        if let Some(given) = common.given {
            settings = settings.set("given", given.parse::<Given>()?)?;
        }
        Ok(Self {
            registry: registry.configured(&settings)?,
            defaults: registry,
            settings,
            format: common.format,
            threads: common.threads,
            is_output_taken: false.into(),
        })
    }

    /// How many were asked for.
    pub(super) fn threads(&self) -> Option<usize> {
        self.threads.map(usize::from)
    }

    pub(super) fn on_threads<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        // Bevy's schedules are built recursively, and a waiting rayon thread stacks other jobs on top.
        const STACK: usize = 16 << 20;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads().unwrap_or(0)).stack_size(STACK);
        pool.build().map_err(|cause| Error::new(format!("cannot start threads: {cause}")))?.install(work)
    }

    pub(super) fn contestants(&self, line_up: &LineUp) -> Result<Vec<Contestant>> {
        let mut chosen: Vec<_> =
            line_up.controller.iter().map(|name| self.registry.get(name)).try_collect()?;
        if chosen.is_empty() {
            chosen.extend(self.registry.iter().filter(|each| !each.is_preset()));
        }
        let known = || self.registry.all().filter_map(Contestant::mover).unique().map(|mover| (mover, mover));
        let movers: Vec<_> = line_up.mover.iter().map(|name| choose("mover", name, known())).try_collect()?;
        let is_wanted = |form: &Contestant, of: &Contestant| {
            let is_paired = form.is_pairing()
                && form.mover() != of.mover()
                && form.mover().is_some_and(|mover| movers.contains(&mover));
            form.technique() == of.name() && (is_paired || (line_up.published && form.is_preset()))
        };
        let all = chosen.into_iter().flat_map(|of| {
            std::iter::once(of).chain(self.registry.all().filter(move |form| is_wanted(form, of)))
        });
        Ok(all.unique_by(|&each| each.name()).cloned().collect())
    }

    pub(super) fn engines(&self, names: &[String]) -> Result<Vec<Engine>> {
        let named = names.iter().map(|name| name.parse()).collect::<Result<Vec<_>>>()?;
        Ok(if named.is_empty() { Engine::ALL.to_vec() } else { named.into_iter().unique().collect() })
    }

    /// The contestants and the engines, for a command that can only leave out one that needs another engine.
    pub(super) fn runnable(&self, line_up: &LineUp) -> Result<(Vec<Contestant>, Vec<Engine>)> {
        let (contestants, engines) = (self.contestants(line_up)?, self.engines(&line_up.engine)?);
        let left_out = contestants.iter().filter(|each| engines.iter().all(|&engine| !each.runs_on(engine)));
        let left_out: Vec<_> = left_out.map(|each| (each.name(), each.home_engine())).collect();
        if let Some((name, home)) = left_out.first().filter(|_| left_out.len() == contestants.len()) {
            return Err(nothing_to_run(&format!("{name} runs only on {home}")).help("leave out --engine"));
        }
        for (name, home) in left_out.iter().filter(|_| !line_up.controller.is_empty()) {
            warn(&format!("{name} is left out, since it runs only on {home}"));
        }
        Ok((contestants, engines))
    }

    pub(super) fn courses(&self, Courses { course, need }: &Courses) -> Result<Vec<Course>> {
        let mut courses = if course.is_empty() {
            Course::built_in(&self.settings)?
        } else {
            course.iter().unique().map(|name| Course::load(name, &self.settings)).try_collect()?
        };
        if !need.is_empty() {
            let tags = courses.iter().flat_map(Course::tags).unique().cloned().collect_vec();
            let find = |name: &String| {
                choose("need", name, tags.iter().map(|tag| (tag, tag))).map_err(|unknown| {
                    if course.is_empty() {
                        return unknown;
                    }
                    Error::new(format!("none of the chosen courses has the tag `{name}`"))
                        .help("add it to a course's `tags`, or leave out --need or --course")
                })
            };
            let wanted = need.iter().map(find).collect::<Result<Vec<_>>>()?;
            courses.retain(|course| course.tags().iter().any(|tag| wanted.contains(&tag)));
        }
        self.settings.check_params(&courses)?;
        for (index, course) in courses.iter().enumerate() {
            if courses[..index].iter().any(|earlier| earlier.name() == course.name()) {
                return Err(Error::new(format!("two of the courses are called `{}`", course.name()))
                    .help("give each its own `name`, so that their results can be told apart"));
            }
            course.warnings().iter().for_each(|warning| warn(warning));
        }
        Ok(courses)
    }

    /// Refuses a `params.*` setting that no course of a study has. Their values are checked as each is used.
    pub(super) fn check_params_of_trials(&self) -> Result<()> {
        self.settings.check_params(&Course::embedded()?)
    }

    pub(super) fn course(&self, name: &str) -> Result<Course> {
        Ok(self.courses(&Courses { course: vec![name.into()], need: Vec::new() })?.remove(0))
    }

    pub(super) fn comparison(&self, line_up: &LineUp, courses: &Courses) -> Result<Comparison> {
        let contestants = self.contestants(&line_up.or_paired())?;
        let engines = self.engines(&line_up.engine)?;
        Ok(Comparison::new(contestants, self.courses(courses)?, engines))
    }

    /// A comparison on the engines that were named, or else with each contestant on its own.
    pub(super) fn on_named_or_home_engines(
        &self,
        line_up: &LineUp,
        contestants: Vec<Contestant>,
        courses: Vec<Course>,
    ) -> Result<Comparison> {
        Ok(if line_up.engine.is_empty() {
            Comparison::on_home_engines(contestants, courses)
        } else {
            Comparison::new(contestants, courses, self.engines(&line_up.engine)?)
        })
    }

    /// Refuses a file that the user named and that cannot be written, before the work is done.
    pub(super) fn will_write(&self, path: Option<&Path>) -> Result<()> {
        let Some(path) = path else { return Ok(()) };
        self.is_output_taken.store(path == STANDARD_OUTPUT, Ordering::Relaxed);
        check_output(path)?;
        // What is there already may be a stream.
        path.parent()
            .filter(|folder| !path.exists() && !folder.as_os_str().is_empty())
            .map_or(Ok(()), check_writable)
    }

    pub(super) fn prints_json(&self) -> bool {
        self.format == Format::Json
    }

    /// Prints a study whose results are one list of flat records.
    pub(super) fn print_records(
        &self,
        records: &[impl Serialize],
        page: impl FnOnce() -> Page,
    ) -> Result<Exit> {
        let document = serde_json::json!({ "version": JSON_VERSION, "results": records });
        self.print(&document, || Table::of_records(records), page)
    }

    /// Prints a command's results in the format that was asked for. Unless it checks them, it is then done.
    pub(super) fn print(
        &self,
        json: &impl Serialize,
        csv: impl FnOnce() -> Table,
        page: impl FnOnce() -> Page,
    ) -> Result<Exit> {
        /// For a pipe or a file.
        const DEFAULT_WIDTH: usize = 80;
        let width = terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0.into());
        let width = width.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok());
        let text = match self.format {
            Format::Json => to_json(json),
            Format::Csv => csv().to_csv(),
            Format::Markdown => page().to_markdown(),
            Format::Table => page().to_terminal(width.unwrap_or(DEFAULT_WIDTH)),
        };
        if self.is_output_taken.load(Ordering::Relaxed) {
            say(text.trim_end());
        } else {
            print(&text)?;
        }
        Ok(Exit::Done)
    }
}

/// What `--why` asks for.
pub(super) fn reasons(why: bool) -> Reasons {
    if why { Reasons::All } else { Reasons::IfFew }
}
