//! The metrics that a course can put limits on. The judge measures them.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::names::choose;

macro_rules! metrics {
    ($(#[doc = $about:literal] $variant:ident: $key:literal in $unit:literal;)+) => {
        /// Something that the judge measures.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename = "metric")]
        #[non_exhaustive]
        pub enum Metric {
            $(#[doc = $about] #[serde(rename = $key)] $variant,)+
        }

        impl Metric {
            /// Every metric, in the order of results.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// What courses and results call it.
            pub fn key(self) -> &'static str {
                [$($key),+][self as usize]
            }

            /// Its unit, or nothing for a count or a ratio.
            pub fn unit(self) -> &'static str {
                [$($unit),+][self as usize]
            }

            /// What it measures, in a sentence.
            pub fn about(self) -> &'static str {
                [$($about),+][self as usize].trim()
            }
        }
    };
}

metrics! {
    /// Summed steps of the capsule's centre over the nearest planet.
    Distance: "distance" in "m";
    /// The highest jump that landed on the planet it left.
    JumpHeight: "jump_height" in "m";
    /// The greatest lean from the intended up while on the ground.
    UpError: "up_error" in "degrees";
    /// The greatest turn that nobody asked for.
    HeadingDrift: "heading_drift" in "degrees";
    /// Tick-to-tick jitter of the drawn centre on the ground.
    Shake: "shake" in "m";
    /// Tick-to-tick jitter of the drawn up on the ground.
    TiltShake: "tilt_shake" in "degrees";
    /// The share of the time spent on the ground, from 0 to 1.
    GroundShare: "ground_share" in "";
    /// The deepest that the capsule, or its drawn pose, sank into anything.
    Penetration: "penetration" in "m";
    /// Mean speed on the ground in the direction asked for.
    Speed: "speed" in "m/s";
    /// The farthest that it moved over the ground while asked to stand still.
    IdleDrift: "idle_drift" in "m";
    /// The longest time off the ground at a stretch.
    AirTime: "air_time" in "s";
    /// How often it stood on a planet other than the last.
    PlanetChanges: "planet_changes" in "";
    /// The straight line from start to end, over the first planet.
    Displacement: "displacement" in "m";
    /// The farthest that a straight walk strayed from its great circle.
    SidewaysDrift: "sideways_drift" in "m";
    /// The lowest jump from the ground that landed on the planet it left.
    LowestJump: "lowest_jump" in "m";
    /// How many times a press threw it upward.
    Jumps: "jumps" in "";
    /// The highest that it stood above a planet, on a prop.
    Climb: "climb" in "m";
    /// The spread of its clearance while settled on the ground.
    Bump: "bump" in "m";
    /// The longest step on the ground, over what the set speed covers in that time.
    StepRatio: "step_ratio" in "";
    /// The longest time spent over 2 cm inside anything, at a stretch.
    OverlapTime: "overlap_time" in "s";
    /// The longest wait from a walk or a jump being asked for to its starting.
    InputDelay: "input_delay" in "s";
    /// The longest time from nearing a new planet to being within 5 degrees of upright on it.
    RightingTime: "righting_time" in "s";
    /// How often its tilt turned back by a degree or more.
    TiltReversals: "tilt_reversals" in "";
    /// All the turning of its up, added together.
    TotalTilt: "total_tilt" in "degrees";
    /// The greatest lean from the intended up on landing.
    LandingTilt: "landing_tilt" in "degrees";
    /// The greatest downward speed on landing.
    LandingSpeed: "landing_speed" in "m/s";
    /// The longest time from a teleport or a removal to falling toward the nearest planet.
    RetargetTime: "retarget_time" in "s";
    /// The longest time that it was asked to walk and stayed within its own radius of one place.
    StuckTime: "stuck_time" in "s";
    /// The worst quarter second of jitter at the top of its drawn head, on the ground.
    ShakePeak: "shake_peak" in "m";
    /// The fastest that its up turned, over a sixtieth of a second or a tick.
    TurnRate: "turn_rate" in "degrees/s";
    /// The farthest that any loose prop ended from its start.
    PropTravel: "prop_travel" in "m";
    /// The greatest speed of any loose prop.
    PropSpeed: "prop_speed" in "m/s";
    /// The most that any loose prop tipped.
    PropTilt: "prop_tilt" in "degrees";
    /// The farthest that it left its plane.
    PlaneDrift: "plane_drift" in "m";
    /// The greatest slant of the camera's horizon while on the ground.
    CameraRoll: "camera_roll" in "degrees";
    /// The fastest that the camera turned.
    CameraTurn: "camera_turn" in "degrees/s";
    /// The worst quarter second of jitter in the picture, on the ground.
    CameraShake: "camera_shake" in "degrees";
    /// The longest time that the camera could not see it.
    HiddenTime: "hidden_time" in "s";
    /// The most that it walked off the heading of a held stick.
    StickVeer: "stick_veer" in "degrees";
    /// The longest time from rest to nine tenths of the speed asked for.
    StartTime: "start_time" in "s";
    /// The longest time from a walk to a tenth of its speed.
    StopTime: "stop_time" in "s";
    /// The longest time from a walk to nine tenths of the opposite one.
    ReverseTime: "reverse_time" in "s";
    /// The share of a change of walk that it makes in a quarter second in the air.
    AirControl: "air_control" in "";
    /// The longest after losing the ground that a press still jumped.
    CoyoteTime: "coyote_time" in "s";
    /// The longest before landing that a press still jumped.
    JumpBuffer: "jump_buffer" in "s";
    /// The height of a tapped jump over that of a held one.
    TapRatio: "tap_ratio" in "";
    /// The fastest that it turned about its own up, over a sixtieth of a second or a tick.
    TurnSpeed: "turn_speed" in "degrees/s";
    /// As `shake`, before the pose is smoothed for drawing.
    RawShake: "raw_shake" in "m";
    /// As `tilt_shake`, before the pose is smoothed for drawing.
    RawTiltShake: "raw_tilt_shake" in "degrees";
    /// As `shake_peak`, before the pose is smoothed for drawing.
    RawShakePeak: "raw_shake_peak" in "m";
}

impl Metric {
    /// A value of it, followed by its unit.
    pub fn with_unit(self, value: &str) -> String {
        format!("{value} {}", self.unit()).trim_end().to_owned()
    }
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(key: &str) -> Result<Self, Error> {
        choose("metric", key, Self::ALL.iter().map(|&metric| (metric.key(), metric)))
    }
}
