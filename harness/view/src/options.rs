//! The command line.

use std::path::PathBuf;

use bevy::math::{Rect, UVec2, Vec3};
use clap::Parser;
use gravlab_contestants::Registry;
use gravlab_course::{Error, Given, ModelOptions, Result, Settings};
use gravlab_sim::Engine;

use crate::level::Level;
use crate::panes::{Layout, Overlays, View};
use crate::show::{MAX_CONTESTANTS, Mode, SUREST, Show};

/// Those that differ most, with any that a user's own program has added.
const USUAL: [&str; 4] = ["raycast-normal", "centre-attractor", "hybrid", SUREST];
const SCALE_HELP: &str = "Metres for each of the model's units [default: 1, or what fits the character]";

/// Watch ways of walking on planets side by side, or play them. Press H in the window for the keys.
#[derive(Parser)]
#[command(name = "gravlab-view", version)]
#[command(mut_arg("scale", |scale| scale.help(SCALE_HELP)))]
pub(crate) struct Options {
    /// A .glb, .gltf or .obj file to walk on, or a course
    #[arg(value_name = "MODEL_OR_COURSE", conflicts_with = "course")]
    level: Option<PathBuf>,
    /// A built-in course or a course file
    #[arg(long, default_value = "cube-edges")]
    course: PathBuf,
    #[command(flatten)]
    model: ModelOptions,
    /// A contestant to show; repeat for more
    #[arg(long, value_name = "NAME")]
    controller: Vec<String>,
    /// rapier or avian. A rival always runs on its own
    #[arg(long, default_value = "rapier")]
    engine: String,
    /// Change a number, as in character.speed=8
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Read such changes from a TOML file. --set overrides it
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// What the level provides: colliders, centres or fields [default: fields]
    #[arg(long, value_name = "WHAT")]
    given: Option<String>,
    /// Show them all in one world, and not in panes
    #[arg(long)]
    ghosts: bool,
    /// Draw the ground that can be reached, and a path over it
    #[arg(long)]
    paths: bool,
    /// The contestant to focus
    #[arg(long, value_name = "NAME")]
    focus: Option<String>,
    /// What to draw over the scene [default: trails,ups,queries]
    #[arg(long, value_delimiter = ',', value_parser = Overlays::NAMES.into_iter().chain(["none"]).collect::<Vec<_>>())]
    overlays: Vec<String>,
    /// Where the cameras stand in a course: degrees round, degrees above and metres away
    #[arg(long, value_name = "ROUND,ABOVE,AWAY", allow_hyphen_values = true, value_parser = orbit)]
    orbit: Option<Vec3>,
    /// Start in play mode
    #[arg(long, conflicts_with_all = ["at", "screenshot"])]
    play: bool,
    /// Start paused at this time
    #[arg(long, value_name = "SECONDS")]
    at: Option<f64>,
    /// Save a PNG of the window, print where each pane is in it, and quit
    #[arg(long, value_name = "FILE")]
    pub(crate) screenshot: Option<PathBuf>,
    /// The window's size in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1280x800", value_parser = size)]
    pub(crate) size: UVec2,
}

fn size(text: &str) -> Result<UVec2, String> {
    let sides = text
        .split_once('x')
        .and_then(|(width, height)| Some(UVec2::new(width.parse().ok()?, height.parse().ok()?)));
    sides
        .filter(|sides| sides.min_element() >= 400 && sides.max_element() <= 8192)
        .ok_or("give two numbers from 400 to 8192, as in 1280x800".into())
}

fn orbit(text: &str) -> Result<Vec3, String> {
    let parts: Result<Vec<f32>, _> = text.split(',').map(str::parse).collect();
    let parts = parts.ok().and_then(|parts| <[f32; 3]>::try_from(parts).ok()).map(Vec3::from);
    parts.filter(|parts| parts.is_finite()).ok_or("give three numbers, as in 70,17,8".into())
}

impl Options {
    pub(crate) fn view(&self) -> View {
        let overlays =
            if self.overlays.is_empty() { Overlays::USUAL } else { Overlays::named(&self.overlays) };
        View {
            layout: if self.ghosts { Layout::Ghosts } else { Layout::Split },
            overlays: Overlays { paths: overlays.paths || self.paths, ..overlays },
            help: false,
            options: false,
            through_course_camera: true,
            eases: self.screenshot.is_none(),
            area: Rect::default(),
        }
    }

    pub(crate) fn show(&self, registry: Registry) -> Result<Show> {
        let from_file = self.settings.as_deref().map(Settings::load).transpose()?.unwrap_or_default();
        let mut settings = from_file.and(&Settings::parse(&self.set)?);
        if let Some(given) = &self.given {
            settings = settings.set("given", given.parse::<Given>()?)?;
        }
        let engine: Engine = self.engine.parse()?;
        let level = Level::open(self.level.as_ref().unwrap_or(&self.course), self.model, &settings)?;
        settings.check_params(std::slice::from_ref(&level.course))?;

        let mut names = self.controller.clone();
        if names.is_empty() && level.model.is_some() && registry.get(SUREST).is_ok() {
            // Someone who opens a level wants to walk on it first, and to compare later.
            names.push(SUREST.into());
        } else if names.is_empty() {
            let standard = Registry::standard();
            names.extend(
                registry.iter().map(|each| each.name().to_owned()).filter(|name| standard.get(name).is_err()),
            );
            names
                .extend(USUAL.into_iter().rev().filter(|name| registry.get(name).is_ok()).map(str::to_owned));
            names.truncate(USUAL.len());
            names.reverse();
        }
        if names.len() > MAX_CONTESTANTS {
            return Err(Error::new(format!("at most {MAX_CONTESTANTS} contestants fit in the window"))
                .help("name fewer"));
        }
        let focus = self
            .focus
            .as_ref()
            .map(|name| registry.get(name).map(|each| each.name().to_owned()))
            .transpose()?;
        let mut show = Show::new(registry, settings, level, engine, &names)?;
        show.orbit = self.orbit;
        focus.iter().for_each(|name| show.focus_on(name));
        if self.play || show.model().is_some() {
            show.set_mode(Mode::Play);
        }
        if show.model().is_some() {
            show.paused = self.screenshot.is_some();
            if self.at.is_some() {
                return Err(
                    Error::new("`--at` is a time in a course, and this is a model").help("leave it out")
                );
            }
        } else if let Some(time) = self.at.or(self.screenshot.as_ref().map(|_| show.end() / 2.0)) {
            let duration = show.course.duration();
            // A time is often typed rounded, so allow the last hundredth.
            if !(0.0..=duration + 0.01).contains(&time) {
                return Err(Error::new(format!("`--at` cannot be {time}"))
                    .help(format!("give a time from 0 to {duration:.2} s, the length of the course")));
            }
            show.seek(show.course.time_of((time * show.course.tick_rate()).round() as usize));
        }
        Ok(show)
    }
}
