//! Tuning every technique for a game's courses, and ranking them by how they then do.

use std::cmp::Ordering;

use gravlab_contestants::Registry;
use gravlab_core::Character;
use gravlab_course::{Course, Error, Result, Settings};
use gravlab_sim::{Contestant, Engine};
use rayon::prelude::*;

use super::candidate::Candidate;
use super::courses::GameCourse;
use super::game::Game;
use super::give_up::to_give_up;
use crate::bench::{Scene, Setting, costs};
use crate::comparison::Comparison;
use crate::feel::Feel;
use crate::progress::Meter;
use crate::repairs::{Article, Worth};
use crate::tally::{Total, providing, totals};
use crate::tune::{Budget, Tuner};

/// The answer.
pub struct Advice {
    /// What was run.
    pub courses: Vec<GameCourse>,
    /// What it was run on.
    pub engines: Vec<Engine>,
    /// The game's numbers and the user's own changes.
    pub settings: Settings,
    /// The game's character.
    pub character: Character,
    /// Its ticks a second.
    pub tick_rate: f64,
    /// What the game must do without for the best to break nothing: options that stated it, or courses.
    pub give_up: Vec<String>,
    /// Those that fit, simplest first; then the rest, nearest first.
    pub candidates: Vec<Candidate>,
    /// If the pick is a rule for down on the shared mover, how that rule does on each engine's own.
    pub on_stock_movers: Vec<Total>,
    /// How the best answers the player.
    pub feel: Option<Feel>,
}

impl Advice {
    /// Tunes some of a registry's techniques for the courses that matter to a game, and ranks them.
    pub fn for_game(
        game: &Game,
        registry: &Registry,
        contestants: &[Contestant],
        settings: &Settings,
        engines: Vec<Engine>,
        budget: Budget,
        meter: &dyn Meter,
    ) -> Result<Self> {
        check_all_can_ship(contestants, settings)?;
        let (own_settings, settings) = (settings, game.settings()?.and(settings));
        let courses = game.courses(own_settings)?;
        settings.check_params(&courses.iter().map(|each| each.course.clone()).collect::<Vec<_>>())?;
        let tuner = Tuner { registry, held: &settings, engines: &engines, budget };
        let candidate = |each| Candidate::new(each, game, &courses, &tuner, meter);
        meter.start(contestants.len() * (budget.trials + 1));
        let tried = contestants.par_iter().with_max_len(1).map(candidate);
        let candidates = tried.inspect(|_| meter.advance()).collect::<Result<_>>()?;

        // A user's own course may have a character of its own, and a plain lap never does.
        let plain = if game.worlds.is_empty() {
            courses[0].course.clone()
        } else {
            Course::load("top-speed", &settings)?
        };
        let (character, tick_rate) = (plain.character(), plain.tick_rate());
        let (give_up, on_stock_movers, feel) = Default::default();
        let mut advice = Self {
            courses,
            engines,
            settings,
            character,
            tick_rate,
            give_up,
            candidates,
            on_stock_movers,
            feel,
        };
        if game.crowd.is_some() || game.budget.is_some() {
            advice.charge(game, meter)?;
        }
        advice.rank(game);
        if let Some(nearest) = advice.best().filter(|best| !best.breaks_nothing()) {
            advice.give_up = to_give_up(game, nearest, own_settings, &advice.engines)?;
        }
        advice.on_stock_movers = advice.try_stock_movers(registry)?;
        let feel =
            |best: &Candidate| Feel::measure(&best.tuning.contestant, advice.engines[0], &advice.settings);
        advice.feel = advice.best().map(feel).transpose()?;
        Ok(advice)
    }

    /// The simplest that fits, or else of those that come closest. `None` if every one breaks a course.
    pub fn pick(&self) -> Option<&Candidate> {
        self.candidates.first().filter(|first| first.breaks_nothing())
    }

    /// The names of those with the fewest failures, if none fits.
    pub fn closest(&self) -> Vec<&str> {
        let is_closest = |each: &&Candidate| !each.fits && each.merit() == self.candidates[0].merit();
        self.candidates.iter().filter(is_closest).map(|each| each.controller.as_str()).collect()
    }

    /// The one to ship in a Bevy game, where more code costs nothing. `None` if every one breaks a course.
    pub fn ship(&self) -> Option<&Candidate> {
        self.best().filter(|best| best.breaks_nothing())
    }

    /// The one that does best, even if it breaks a course.
    pub fn best(&self) -> Option<&Candidate> {
        self.candidates.iter().min_by_key(|each| (each.merit(), each.held_out.rank()))
    }

    /// The best; then the best of those with less code, and so on down. Each is paired with the one above
    /// it, and the best with itself.
    pub fn steps(&self) -> impl Iterator<Item = (&Candidate, &Candidate)> {
        std::iter::successors(self.best().map(|best| (best, best)), |&(above, _)| {
            let lighter = self.candidates.iter().filter(|each| each.code_rank() < above.code_rank());
            Some((lighter.min_by_key(|each| (each.merit(), each.code_rank()))?, above))
        })
    }

    /// The one to rewrite for another engine: the pick, or else the nearest.
    pub fn to_port(&self) -> Option<&Candidate> {
        self.pick().or(self.best())
    }

    /// What each of a candidate's repairs buys on this game's courses.
    pub fn repairs_of(
        &self,
        candidate: &Candidate,
        registry: &Registry,
        meter: &dyn Meter,
    ) -> Result<Vec<Worth>> {
        let courses = providing(self.courses.iter().map(|each| &each.course), candidate.given)?;
        let Some(article) = Article::of(&candidate.tuning.contestant) else { return Ok(Vec::new()) };
        article.undo_repairs(&candidate.tuning.contestant, registry, &courses, &self.engines, meter)
    }

    /// Tries the pick's rule for down on each rival that runs on one of the game's engines.
    fn try_stock_movers(&self, registry: &Registry) -> Result<Vec<Total>> {
        let Some(pick) = self.pick().filter(|pick| pick.is_on_mover) else { return Ok(Vec::new()) };
        let rivals = registry.iter().filter(|rival| self.engines.contains(&rival.home_engine()));
        let paired = rivals.filter_map(|rival| pick.tuning.contestant.on_rival(rival)).collect();
        let courses = self.courses.iter().map(|each| each.course.clone()).collect();
        totals(&Comparison::new(paired, courses, self.engines.clone()), &[pick.given], &())
    }

    /// Times a crowd of each that could be the answer.
    fn charge(&mut self, game: &Game, meter: &dyn Meter) -> Result<()> {
        /// Enough to rank by, and quick with a large crowd.
        const ROUNDS: u32 = 5;
        let fewest = self.candidates.iter().map(|each| each.grades.broken).min();
        let leading = self.candidates.iter().filter(|each| Some(each.grades.broken) == fewest);
        let leading: Vec<_> = leading.map(|each| each.tuning.contestant.clone()).collect();
        let scene = if game.needs("meshes") || !game.levels.is_empty() { Scene::Mesh } else { Scene::Sphere };
        let setting = Setting::new(scene, game.crowd.unwrap_or(1) as usize, &self.settings)?;
        let costs = costs(&setting, &leading, &self.engines, ROUNDS, meter);
        let budget = game.budget.unwrap_or(500.0 / self.tick_rate);
        for candidate in &mut self.candidates {
            candidate.charge(&costs, budget);
            // A time differs from run to run, so it is given only to one who asked about a crowd.
            candidate.ms_per_tick.take_if(|_| game.crowd.is_none());
        }
        Ok(())
    }

    fn rank(&mut self, game: &Game) {
        let cost = |each: &Candidate| each.ms_per_tick.filter(|_| game.has_crowd()).unwrap_or(f64::INFINITY);
        let simpler = |a: &Candidate, b: &Candidate| {
            cost(a).total_cmp(&cost(b)).then(a.code_rank().cmp(&b.code_rank()))
        };
        self.candidates.sort_by(|a, b| {
            if a.fits && b.fits { Ordering::Equal } else { a.merit().cmp(&b.merit()) }.then(simpler(a, b))
        });
    }
}

fn check_all_can_ship(contestants: &[Contestant], settings: &Settings) -> Result<()> {
    const LEFT_OUT: &str = "`recommend` runs no rival and no published form";
    if let Some(other) = contestants.iter().find(|each| !each.can_ship()) {
        return Err(Error::new(format!("{LEFT_OUT}, and {} is one", other.name()))
            .help("leave it out, or use `gravlab compare`"));
    }
    let is_unused = |key: &str| contestants.iter().all(|each| each.own_key(key).is_none());
    settings.for_contestants().find(|change| is_unused(&change.key)).map_or(Ok(()), |change| {
        let cause = format!("this setting is of none of the techniques that are tried; {LEFT_OUT}");
        Err(change.blame(Error::new(cause).help("leave it out, or use `gravlab compare`")))
    })
}
