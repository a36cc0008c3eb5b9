//! How each metric is measured, and how it is put in words.

use gravlab_course::Metric;

use crate::measure::readings::Emit;
use crate::measure::smoothness::{DRAWN, RAW};
use crate::measure::{camera, feel, flight, ground, props, smoothness, tilt, travel};
use crate::timeline::Timeline;

/// How a metric's readings over time become one value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reduce {
    Greatest,
    Least,
    /// The last reading of a running total.
    Total,
    /// The last reading of a running mean.
    Mean,
}

pub(crate) struct Definition {
    metric: Metric,
    pub(crate) reduce: Reduce,
    read: fn(&Timeline, Emit),
    /// Follows "it", with `{}` for the value and its unit.
    phrase: &'static str,
    /// Why it might have no value.
    pub(crate) absent: &'static str,
}

macro_rules! definitions {
    ($($absent:literal: $($metric:ident: $reduce:ident of $read:path, $phrase:literal;)+)+) => {
        /// One for each metric, so that a new one does not compile until it is measured.
        static DEFINITIONS: [Definition; Metric::ALL.len()] = [$($(Definition {
            metric: Metric::$metric, reduce: Reduce::$reduce, read: $read, phrase: $phrase, absent: $absent,
        },)+)+];
    };
}

// Each metric is listed under the reason that it might have no value.
definitions! {
    "it had no poses":
        Distance: Total of travel::distance, "went wrong, and covered {}";
        HeadingDrift: Greatest of travel::heading_drift, "had turned unasked, in all by {}";
        GroundShare: Mean of ground::share, "began to lose the ground, and was on it for {} of the run";
        Penetration: Greatest of ground::penetration, "sank in, by up to {}";
        AirTime: Greatest of flight::air_time, "was in a flight that lasted {}";
        PlanetChanges: Total of flight::planet_changes,
            "had changed planet the wrong number of times, {} in all";
        Displacement: Total of travel::displacement, "went wrong, and ended {} from its start";
        Jumps: Total of flight::jumps, "had jumped the wrong number of times, {} in all";
        OverlapTime: Greatest of ground::overlap_time, "was still sunk in something, for {} in all";
        TiltReversals: Total of tilt::reversals, "began to rock to and fro, with {} reversals";
        TotalTilt: Total of tilt::total, "had tumbled, in all through {}";
        StuckTime: Greatest of travel::stuck_time, "was stuck, for {} in all";
        TurnRate: Greatest of tilt::turn_rate, "snapped round, at up to {}";
        TurnSpeed: Greatest of feel::turn_speed, "turned at up to {}";
    "no jump had landed back on its planet":
        JumpHeight: Greatest of flight::jump_height, "jumped {} high";
        LowestJump: Least of flight::lowest_jump, "jumped {} high";
    "it had never settled on the ground":
        UpError: Greatest of tilt::up_error, "began to lean too far, by up to {}";
        Bump: Greatest of ground::bump, "rode up and down, by {}";
    "it had never stayed on the ground":
        Shake: Mean of smoothness::shake::<DRAWN>, "began to shake, by {} a tick";
        TiltShake: Mean of smoothness::tilt_shake::<DRAWN>, "began to jerk, by {} a tick";
        StepRatio: Greatest of smoothness::step_ratio, "lurched, by up to {} times a normal step";
        ShakePeak: Greatest of smoothness::shake_peak::<DRAWN>, "shook, by up to {} a tick";
        RawShake: Mean of smoothness::shake::<RAW>, "began to shake before smoothing, by {} a tick";
        RawTiltShake: Mean of smoothness::tilt_shake::<RAW>, "began to jerk before smoothing, by {} a tick";
        RawShakePeak: Greatest of smoothness::shake_peak::<RAW>, "shook before smoothing, by up to {} a tick";
    "it had never walked on the ground":
        Speed: Mean of travel::speed, "was off its pace, and averaged {}";
    "it had never stood still on the ground":
        IdleDrift: Greatest of ground::idle_drift, "slid while standing still, by up to {}";
    "it had not been asked to walk one straight line":
        SidewaysDrift: Greatest of travel::sideways_drift, "strayed from its line, by up to {}";
    "it had never been on the ground":
        Climb: Greatest of ground::climb, "went wrong, and climbed {}";
    "it had been asked for nothing while on the ground":
        InputDelay: Greatest of travel::input_delay, "answered its input {} late";
    "it had not landed on a new planet":
        RightingTime: Greatest of tilt::righting_time, "was still righting itself, which took {}";
    "it had made no landing":
        LandingTilt: Greatest of tilt::on_landing, "landed leaning by {}";
        LandingSpeed: Greatest of flight::landing_speed, "landed at {}";
    "nothing had been teleported or removed":
        RetargetTime: Greatest of flight::retarget_time, "was still falling the wrong way, for {} in all";
    "no prop had been loose":
        PropTravel: Total of props::travel, "had left a loose prop {} from its start";
        PropSpeed: Greatest of props::speed, "had a loose prop going at {}";
        PropTilt: Greatest of props::tilt, "had tipped a loose prop by {}";
    "it had been given no plane":
        PlaneDrift: Greatest of travel::plane_drift, "left its plane, by up to {}";
    "no camera had seen it settle on the ground":
        CameraRoll: Greatest of camera::roll, "was seen with the horizon slanting, by up to {}";
    "it had no camera":
        CameraTurn: Greatest of camera::turn, "whirled the camera round, at up to {}";
        HiddenTime: Greatest of camera::hidden_time, "was out of the camera's sight, for {} in all";
    "no camera had seen it stay on the ground":
        CameraShake: Greatest of camera::shake, "shook the picture, by up to {} a tick";
    "it had not walked by a held stick":
        StickVeer: Greatest of camera::stick_veer, "veered from the held stick, by up to {}";
    "it had not set out on the ground":
        StartTime: Greatest of feel::start_time, "took {} to get up to speed";
    "it had not been asked to stop on the ground":
        StopTime: Greatest of feel::stop_time, "took {} to stop";
    "it had not been asked to reverse on the ground":
        ReverseTime: Greatest of feel::reverse_time, "took {} to reverse";
    "it had not been steered in the air for a quarter second":
        AirControl: Least of feel::air_control, "made {} of a change of walk in the air";
    "it had been given no late press":
        CoyoteTime: Greatest of feel::coyote_time, "forgave a press that was {} late";
    "it had been given no early press":
        JumpBuffer: Greatest of feel::jump_buffer, "forgave a press that was {} early";
    "it had not landed both a tapped jump and a held one":
        TapRatio: Least of feel::tap_ratio, "rose {} as high for a tap as for a hold";
}

impl Definition {
    pub(crate) fn of(metric: Metric) -> &'static Self {
        DEFINITIONS.iter().find(|each| each.metric == metric).expect("every metric is defined once")
    }

    pub(crate) fn phrase(&self, value: &str) -> String {
        self.phrase.replace("{}", &self.metric.with_unit(value))
    }
}

impl Timeline {
    /// A metric's readings, as (time, value).
    pub fn series(&self, metric: Metric) -> Vec<(f64, f64)> {
        let mut series = Vec::new();
        (Definition::of(metric).read)(self, &mut |time, value| series.push((time, value)));
        series
    }
}
