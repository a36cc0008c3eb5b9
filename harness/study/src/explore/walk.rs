//! One walker's course.

use fastrand::Rng;
use gravlab_core::glam::{DQuat, DVec2, DVec3};
use gravlab_course::caps::TICKS;
use gravlab_course::{Course, Error, Input, Metric, Place, Result, Row};
use gravlab_judge::{Moment, Spot};

use super::probe::{Probe, compass};
use super::terrain::Terrain;

impl Terrain {
    /// The walk that a seed gives.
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
        let (mut random, rate) = (Rng::with_seed(seed), self.course.tick_rate());
        let ticks = (seconds * rate).round() as usize;
        if ticks > TICKS {
            return Err(Error::new(format!("{seconds} s is more than {TICKS} ticks, which is the limit"))
                .help("give a shorter --seconds"));
        }
        let spot = self.first_spot(is_wanted, &mut random).ok_or_else(|| {
            Error::new("there is nowhere in the level with room for the character to stand")
                .help("check --scale, --down and --hollow")
        })?;
        let (plane, start) = (self.course.character().plane, spot.start(&self.course));

        let (mut inputs, mut walk) = (Vec::new(), DVec2::Y);
        while inputs.len() < ticks {
            let mut turn = if random.bool() { f64::from(random.i32(-120..=120)) } else { 0.0 };
            // Seen from the side, it can only go back.
            if plane.is_some() && std::mem::take(&mut turn) > 60.0 {
                walk = -walk;
            }
            let (jump, length) = (random.u8(..4) == 0, (0.4 + random.f64()) * rate);
            inputs.extend(
                (0..=length as usize)
                    .map(|tick| Input::new(walk, turn, jump && (tick as f64) < length / 2.0)),
            );
        }
        inputs.truncate(ticks);
        // A fall is timed by the character's own jump, where that lasts longest.
        let weakest = self.course.weakest_gravity() / f64::from(self.course.character().gravity);
        let gravity = if weakest < 1.0 {
            format!("({weakest:.3} * character.gravity)")
        } else {
            "character.gravity".into()
        };
        let walk = self.course.edited(|spec| {
            (spec.name, spec.start) = (Some(format!("walk-{seed}")), start);
            spec.about = "A seeded walk over a level, from gravlab explore.".into();
            spec.play(&inputs, rate);
            spec.expect
                .max
                .set(Metric::AirTime, &*format!("1 + 8 * sqrt(2 * character.jump_height / {gravity})"));
            spec.expect.max.set(Metric::StuckTime, 3.0);
            spec.expect.max.set(Metric::ShakePeak, 0.03);
        });
        walk.map_err(Error::unplaced)
    }

    /// One with ground all round it, if there is any. No player would start on top of a fence.
    fn first_spot(&self, is_wanted: impl Fn(&Spot) -> bool, random: &mut Rng) -> Option<Spot> {
        const TRIES: usize = 50;
        /// In a crease, up at the capsule's centre is not as it is at the feet. Degrees.
        const UPRIGHT: f64 = 5.0;
        let wanted: Vec<_> = self.ground.spots.iter().filter(|spot| is_wanted(spot)).collect();
        let spots: Vec<_> = (0..TRIES).map_while(|_| random.choice(&wanted).copied()).collect();
        let (probe, height) =
            (Probe { course: &self.course, time: 0.0 }, f64::from(self.course.character().capsule.height));
        let has_ground_around = |spot: &&&Spot| {
            compass(spot.up)
                .iter()
                .all(|&way| probe.ray(spot.centre + way * height / 2.0, -spot.up, height).is_some())
        };
        let is_upright = |spot: &&&Spot| {
            let place = Place::new(spot.centre, DQuat::from_rotation_arc(DVec3::Y, spot.up));
            Moment::of(&self.course, Row::new(0.0, place, Input::default()), 0.0).tilt() < UPRIGHT
        };
        spots.iter().filter(is_upright).find(has_ground_around).or(spots.first()).map(|&&spot| spot)
    }
}
