//! One walker's course.

use fastrand::Rng;
use gravlab_core::glam::{DQuat, DVec2, DVec3};
use gravlab_course::caps::TICKS;
use gravlab_course::spec::Start;
use gravlab_course::{Course, Error, Input, Metric, Place, Result, Row};
use gravlab_judge::{Moment, Spot};

use super::probe::compass;
use super::terrain::Terrain;

/// A walker that gets nowhere for this long is stuck, s.
pub(super) const STUCK: f64 = 3.0;

/// An input, and the number of ticks for which it is held.
pub(super) type Leg = (Input, usize);

/// The fewest ticks that last this long.
pub(super) fn ticks_in(course: &Course, seconds: f64) -> usize {
    (seconds * course.tick_rate()).ceil() as usize
}

/// Where a walker starts, and what it is asked to do.
pub(super) struct Walk {
    pub(super) seed: u64,
    pub(super) start: Start,
    pub(super) legs: Vec<Leg>,
}

impl Walk {
    pub(super) fn ticks(&self) -> usize {
        self.legs.iter().map(|&(_, ticks)| ticks).sum()
    }

    /// The same, ended after so many ticks. If it was shorter, it then stands still.
    pub(super) fn until(&self, mut ticks: usize) -> Self {
        let legs =
            self.legs.iter().copied().chain([(Input::default(), ticks)]).map_while(|(input, length)| {
                let length = (ticks > 0).then(|| length.min(ticks))?;
                ticks -= length;
                Some((input, length))
            });
        Self { seed: self.seed, start: self.start.clone(), legs: legs.collect() }
    }

    /// It as a course on a level, with the limits that make a mishap.
    pub(super) fn on(&self, level: &Course) -> Result<Course> {
        let inputs: Vec<_> =
            self.legs.iter().flat_map(|&(input, ticks)| std::iter::repeat_n(input, ticks)).collect();
        // A fall is timed by the character's own jump, where that lasts longest.
        let weakest = level.weakest_gravity() / f64::from(level.character().gravity);
        let gravity = if weakest < 1.0 {
            format!("({weakest:.3} * character.gravity)")
        } else {
            "character.gravity".into()
        };
        let walk = level.edited(|spec| {
            (spec.name, spec.start) = (Some(format!("walk-{}", self.seed)), self.start.clone());
            spec.about = "A seeded walk over a level, from gravlab explore.".into();
            spec.play(&inputs, level.tick_rate());
            spec.expect
                .max
                .set(Metric::AirTime, &*format!("1 + 8 * sqrt(2 * character.jump_height / {gravity})"));
            spec.expect.max.set(Metric::StuckTime, STUCK);
            spec.expect.max.set(Metric::ShakePeak, 0.03);
        });
        walk.map_err(Error::unplaced)
    }
}

/// Goes on for about a second, perhaps turning, and perhaps with a jump. Seen from the side, it keeps to one way.
pub(super) fn wander(course: &Course, walk: DVec2, random: &mut Rng) -> [Leg; 2] {
    let turns = random.bool() && course.character().plane.is_none();
    let turn = if turns { f64::from(random.i32(-120..=120)) } else { 0.0 };
    let (jump, half) = (random.u8(..4) == 0, ticks_in(course, 0.2 + random.f64() / 2.0));
    [jump, false].map(|jump| (Input::new(walk, turn, jump), half))
}

impl Terrain {
    /// A walk that takes no notice of where it gets to, so that it is the same for every contestant.
    pub fn walk(&self, seed: u64, seconds: f64) -> Result<Course> {
        self.walk_from(|_| true, seed, seconds)
    }

    /// Likewise, from one of the spots that are wanted.
    pub(crate) fn walk_from(
        &self,
        is_wanted: impl Fn(&Spot) -> bool,
        seed: u64,
        seconds: f64,
    ) -> Result<Course> {
        let (mut random, ticks) =
            (Rng::with_seed(seed), (seconds * self.course.tick_rate()).round() as usize);
        // A find may add a few seconds.
        if ticks > TICKS - TICKS / 50 {
            return Err(Error::new(format!("{seconds} s is too near to {TICKS} ticks, which is the limit"))
                .help("give a shorter --seconds"));
        }
        let start = self.start(|_, spot| is_wanted(spot), &mut random)?;
        let (mut legs, mut way, mut length) = (Vec::new(), DVec2::Y, 0);
        while length < ticks {
            if self.course.character().plane.is_some() && random.u8(..8) == 0 {
                way = -way;
            }
            let pair = wander(&self.course, way, &mut random);
            length += 2 * pair[0].1;
            legs.extend(pair);
        }
        Walk { seed, start, legs }.until(ticks).on(&self.course)
    }

    /// Where a player might: upright, with ground all round, and not on a roof. It is a wanted spot, if there is any.
    pub(super) fn start(&self, is_wanted: impl Fn(usize, &Spot) -> bool, random: &mut Rng) -> Result<Start> {
        const TRIES: usize = 50;
        /// In a crease, up at the capsule's centre is not as it is at the feet. Degrees.
        const UPRIGHT: f64 = 5.0;
        let all: Vec<_> =
            self.ground.spots.iter().enumerate().filter(|&(index, _)| !self.ground.is_roof[index]).collect();
        let wanted: Vec<_> = all.iter().copied().filter(|&(index, spot)| is_wanted(index, spot)).collect();
        let choices = if wanted.is_empty() { all } else { wanted };
        let spots: Vec<_> = (0..TRIES).map_while(|_| Some(random.choice(&choices)?.1)).collect();
        let (probe, height) = (self.probe(), self.height());
        let has_ground_around = |spot: &&&Spot| {
            let beside = compass(spot.up).map(|way| spot.centre + way * height / 2.0);
            beside.iter().all(|&point| probe.ray(point, -spot.up, height).is_some())
        };
        let is_upright = |spot: &&&Spot| {
            let place = Place::new(spot.centre, DQuat::from_rotation_arc(DVec3::Y, spot.up));
            Moment::of(&self.course, Row::new(0.0, place, Input::default()), 0.0).tilt() < UPRIGHT
        };

        let spot =
            spots.iter().filter(is_upright).find(has_ground_around).or(spots.first()).ok_or_else(|| {
                Error::new("there is nowhere in the level with room for the character to stand")
                    .help("check --scale, --down and --hollow; if a sky is all round the level, end its name with `-decor`")
            })?;
        Ok(spot.start(&self.course))
    }
}
