//! The list of metrics: what each is called, how it is read, and how it is put in words.

use std::ops::Index;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::Run;
use super::measure::{Emit, flight, ground, smoothness, tilt, travel};
use crate::read::choose;
use crate::{Course, Error, Trace};

/// How a metric's readings over time become one value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reduce {
    Greatest,
    Least,
    /// The last reading of a running total.
    Total,
    /// The last reading of a running mean.
    Mean,
}

struct Definition {
    key: &'static str,
    unit: &'static str,
    about: &'static str,
    reduce: Reduce,
    read: fn(&Run, Emit),
    /// Follows "it", with `{}` for the value and its unit.
    phrase: &'static str,
    /// Why it might have no value.
    absent: &'static str,
}

macro_rules! metrics {
    ($(#[doc = $about:literal] $variant:ident: $key:literal in $unit:literal, $reduce:ident of $read:path, $phrase:literal or $absent:literal;)+) => {
        /// Something that the judge measures.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Metric {
            $(#[doc = $about] $variant,)+
        }

        impl Metric {
            /// Every metric, in the order of results.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            fn definition(self) -> Definition {
                match self {
                    $(Self::$variant => Definition {
                        key: $key, unit: $unit, about: $about, reduce: Reduce::$reduce, read: $read, phrase: $phrase, absent: $absent,
                    },)+
                }
            }
        }
    };
}

metrics! {
    /// Summed steps of the capsule's centre over the nearest planet.
    Distance: "distance" in "m", Total of travel::distance,
        "was on its way to covering {}" or "it had no poses";
    /// The highest jump that landed on the planet it left.
    JumpHeight: "jump_height" in "m", Greatest of flight::jump_height,
        "jumped {} high" or "no jump had landed back on its planet";
    /// The greatest lean from the intended up while on the ground.
    UpError: "up_error" in "degrees", Greatest of tilt::up_error,
        "began to lean too far, by up to {}" or "it had never settled on the ground";
    /// The greatest turn that nobody asked for.
    HeadingDrift: "heading_drift" in "degrees", Greatest of travel::heading_drift,
        "had turned unasked, in all by {}" or "it had no poses";
    /// Tick-to-tick jitter of the capsule's centre on the ground.
    Shake: "shake" in "m", Mean of smoothness::shake,
        "began to shake, by {} a tick" or "it had never stayed on the ground";
    /// Tick-to-tick jitter of the body's up on the ground.
    TiltShake: "tilt_shake" in "degrees", Mean of smoothness::tilt_shake,
        "began to jerk, by {} a tick" or "it had never stayed on the ground";
    /// The share of the time spent on the ground, from 0 to 1.
    GroundShare: "ground_share" in "", Mean of ground::share,
        "began to lose the ground, and was on it for {} of the run" or "it had no poses";
    /// The deepest that the capsule sank into anything.
    Penetration: "penetration" in "m", Greatest of ground::penetration,
        "sank in, by up to {}" or "it had no poses";
    /// Mean speed on the ground in the direction asked for.
    Speed: "speed" in "m/s", Mean of travel::speed,
        "was off its pace, and averaged {}" or "it had never walked on the ground";
    /// The farthest that it moved over the ground while asked to stand still.
    IdleDrift: "idle_drift" in "m", Greatest of ground::idle_drift,
        "slid while standing still, by up to {}" or "it had never stood still on the ground";
    /// The longest time off the ground at a stretch.
    AirTime: "air_time" in "s", Greatest of flight::air_time,
        "was in a flight that lasted {}" or "it had no poses";
    /// How often it stood on a planet other than the last.
    PlanetChanges: "planet_changes" in "", Total of flight::planet_changes,
        "had a count of planet changes that came to {}" or "it had no poses";
    /// The straight line from start to end, over the first planet.
    Displacement: "displacement" in "m", Total of travel::displacement,
        "was on its way to ending {} from its start" or "it had no poses";
    /// The farthest that a straight walk strayed from its great circle.
    SidewaysDrift: "sideways_drift" in "m", Greatest of travel::sideways_drift,
        "strayed from its line, by up to {}" or "it had not been asked to walk one straight line";
    /// The lowest jump from the ground that landed on the planet it left.
    LowestJump: "lowest_jump" in "m", Least of flight::lowest_jump,
        "jumped {} high" or "no jump had landed back on its planet";
    /// How many times a press threw it upward.
    Jumps: "jumps" in "", Total of flight::jumps,
        "had a count of jumps that came to {}" or "it had no poses";
    /// The highest that it stood above a planet, on a prop.
    Climb: "climb" in "m", Greatest of ground::climb,
        "was on a climb that reached {}" or "it had never been on the ground";
    /// The spread of its clearance while settled on the ground.
    Bump: "bump" in "m", Greatest of ground::bump,
        "rode up and down, by {}" or "it had never settled on the ground";
    /// The longest step on the ground, over what the set speed covers in that time.
    StepRatio: "step_ratio" in "", Greatest of smoothness::step_ratio,
        "lurched, by up to {} times a normal step" or "it had never stayed on the ground";
    /// The longest time spent over 2 cm inside anything, at a stretch.
    OverlapTime: "overlap_time" in "s", Greatest of ground::overlap_time,
        "was still sunk in something, and stayed so for {}" or "it had no poses";
    /// The longest wait from a walk or a jump being asked for to its starting.
    InputDelay: "input_delay" in "s", Greatest of travel::input_delay,
        "answered its input {} late" or "it had been asked for nothing while on the ground";
    /// The longest time from nearing a new planet to being within 5 degrees of upright on it.
    RightingTime: "righting_time" in "s", Greatest of tilt::righting_time,
        "was still righting itself, which took {}" or "it had never landed on a new planet";
    /// How often its tilt turned back by a degree or more.
    TiltReversals: "tilt_reversals" in "", Total of tilt::reversals,
        "was rocking to and fro, with reversals that came to {}" or "it had no poses";
    /// All the turning of its up, added together.
    TotalTilt: "total_tilt" in "degrees", Total of tilt::total,
        "was on its way to tilting through {}" or "it had no poses";
    /// The greatest lean from the intended up on landing.
    LandingTilt: "landing_tilt" in "degrees", Greatest of tilt::on_landing,
        "landed leaning by {}" or "it had never landed";
    /// The greatest downward speed on landing.
    LandingSpeed: "landing_speed" in "m/s", Greatest of flight::landing_speed,
        "landed at {}" or "it had never landed";
    /// The longest time from a teleport or a removal to falling toward the nearest planet.
    RetargetTime: "retarget_time" in "s", Greatest of flight::retarget_time,
        "was still falling the wrong way, and did so for {}" or "nothing had been teleported or removed";
    /// The longest time that it was asked to walk and stayed within its own radius of one place.
    StuckTime: "stuck_time" in "s", Greatest of travel::stuck_time,
        "was stuck, and stayed so for {}" or "it had no poses";
    /// The worst quarter second of jitter at the top of its head, on the ground.
    ShakePeak: "shake_peak" in "m", Greatest of smoothness::shake_peak,
        "shook, by up to {} a tick" or "it had never stayed on the ground";
}

impl Metric {
    /// What courses and results call it.
    pub fn key(self) -> &'static str {
        self.definition().key
    }

    /// Its unit, or nothing for a count or a ratio.
    pub fn unit(self) -> &'static str {
        self.definition().unit
    }

    /// What it measures, in a sentence.
    pub fn about(self) -> &'static str {
        self.definition().about.trim()
    }

    /// Its readings over a run, as (time, value). Its value is the greatest, least or last of them.
    pub fn series(self, course: &Course, trace: &Trace) -> Vec<(f64, f64)> {
        self.series_of(&Run::new(course, trace))
    }

    pub(crate) fn series_of(self, run: &Run) -> Vec<(f64, f64)> {
        let mut series = Vec::new();
        self.read(run, &mut |time, value| series.push((time, value)));
        series
    }

    pub(crate) fn with_unit(self, value: &str) -> String {
        format!("{value} {}", self.unit()).trim_end().to_owned()
    }

    pub(super) fn read(self, run: &Run, emit: Emit) {
        (self.definition().read)(run, emit);
    }

    pub(super) fn reduce(self) -> Reduce {
        self.definition().reduce
    }

    pub(super) fn phrase(self, value: &str) -> String {
        self.definition().phrase.replace("{}", &self.with_unit(value))
    }

    pub(super) fn absent(self) -> &'static str {
        self.definition().absent
    }
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(key: &str) -> Result<Self, Error> {
        choose("metric", key, Self::ALL.iter().map(|&metric| (metric.key(), metric)))
    }
}

/// The value of every metric. Index it by [`Metric`]; `None` is one that does not apply.
#[derive(Clone, Debug, PartialEq)]
pub struct Metrics(Vec<Option<f64>>);

impl Metrics {
    pub(super) fn from_fn(measure: impl FnMut(Metric) -> Option<f64>) -> Self {
        Self(Metric::ALL.iter().copied().map(measure).collect())
    }

    /// Each metric with its value as results print it: to a millionth, beyond which is noise.
    pub(crate) fn rounded(&self) -> impl Iterator<Item = (Metric, Option<f64>)> {
        // Adding zero turns -0 into 0.
        Metric::ALL
            .iter()
            .map(|&metric| (metric, self[metric].map(|value| (value * 1e6).round() / 1e6 + 0.0)))
    }
}

impl Index<Metric> for Metrics {
    type Output = Option<f64>;

    fn index(&self, metric: Metric) -> &Option<f64> {
        &self.0[metric as usize]
    }
}

impl Serialize for Metrics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.rounded().map(|(metric, value)| (metric.key(), value)))
    }
}
