//! How each metric is measured, and how it is put in words.

use gravlab_course::Metric;

use crate::measure::smoothness::{Drawn, Raw};
use crate::measure::{Emit, camera, feel, flight, ground, props, smoothness, stick, tilt, travel};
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
    pub(crate) read: fn(&Timeline, Emit),
    /// Follows "it", with `{}` for the value and its unit.
    phrase: &'static str,
    /// Why it might have no value.
    pub(crate) absent: &'static str,
}

macro_rules! definitions {
    ($($metric:ident: $reduce:ident of $read:path, $phrase:literal or $absent:literal;)+) => {
        /// One for each metric, so that a new one does not compile until it is measured.
        static DEFINITIONS: [Definition; Metric::ALL.len()] = [$(Definition {
            metric: Metric::$metric, reduce: Reduce::$reduce, read: $read, phrase: $phrase, absent: $absent,
        }),+];
    };
}

definitions! {
    Distance: Total of travel::distance,
        "went wrong, and covered {}" or "it had no poses";
    JumpHeight: Greatest of flight::jump_height,
        "jumped {} high" or "no jump had landed back on its planet";
    UpError: Greatest of tilt::up_error,
        "began to lean too far, by up to {}" or "it had never settled on the ground";
    HeadingDrift: Greatest of travel::heading_drift,
        "had turned unasked, in all by {}" or "it had no poses";
    Shake: Mean of smoothness::shake::<Drawn>,
        "began to shake, by {} a tick" or "it had never stayed on the ground";
    TiltShake: Mean of smoothness::tilt_shake::<Drawn>,
        "began to jerk, by {} a tick" or "it had never stayed on the ground";
    GroundShare: Mean of ground::share,
        "began to lose the ground, and was on it for {} of the run" or "it had no poses";
    Penetration: Greatest of ground::penetration,
        "sank in, by up to {}" or "it had no poses";
    Speed: Mean of travel::speed,
        "was off its pace, and averaged {}" or "it had never walked on the ground";
    IdleDrift: Greatest of ground::idle_drift,
        "slid while standing still, by up to {}" or "it had never stood still on the ground";
    AirTime: Greatest of flight::air_time,
        "was in a flight that lasted {}" or "it had no poses";
    PlanetChanges: Total of flight::planet_changes,
        "had changed planet the wrong number of times, {} in all" or "it had no poses";
    Displacement: Total of travel::displacement,
        "went wrong, and ended {} from its start" or "it had no poses";
    SidewaysDrift: Greatest of travel::sideways_drift,
        "strayed from its line, by up to {}" or "it had not been asked to walk one straight line";
    LowestJump: Least of flight::lowest_jump,
        "jumped {} high" or "no jump had landed back on its planet";
    Jumps: Total of flight::jumps,
        "had jumped the wrong number of times, {} in all" or "it had no poses";
    Climb: Greatest of ground::climb,
        "went wrong, and climbed {}" or "it had never been on the ground";
    Bump: Greatest of ground::bump,
        "rode up and down, by {}" or "it had never settled on the ground";
    StepRatio: Greatest of smoothness::step_ratio,
        "lurched, by up to {} times a normal step" or "it had never stayed on the ground";
    OverlapTime: Greatest of ground::overlap_time,
        "was still sunk in something, and stayed so for {}" or "it had no poses";
    InputDelay: Greatest of travel::input_delay,
        "answered its input {} late" or "it had been asked for nothing while on the ground";
    RightingTime: Greatest of tilt::righting_time,
        "was still righting itself, which took {}" or "it had not landed on a new planet";
    TiltReversals: Total of tilt::reversals,
        "began to rock to and fro, with {} reversals" or "it had no poses";
    TotalTilt: Total of tilt::total,
        "had tumbled, in all through {}" or "it had no poses";
    LandingTilt: Greatest of tilt::on_landing,
        "landed leaning by {}" or "it had made no landing";
    LandingSpeed: Greatest of flight::landing_speed,
        "landed at {}" or "it had made no landing";
    RetargetTime: Greatest of flight::retarget_time,
        "was still falling the wrong way, and did so for {}" or "nothing had been teleported or removed";
    StuckTime: Greatest of travel::stuck_time,
        "was stuck, and stayed so for {}" or "it had no poses";
    ShakePeak: Greatest of smoothness::shake_peak::<Drawn>,
        "shook, by up to {} a tick" or "it had never stayed on the ground";
    TurnRate: Greatest of tilt::turn_rate,
        "snapped round, at up to {}" or "it had no poses";
    PropTravel: Total of props::travel,
        "had left a loose prop {} from its start" or "no prop had been loose";
    PropSpeed: Greatest of props::speed,
        "had a loose prop going at {}" or "no prop had been loose";
    PropTilt: Greatest of props::tilt,
        "had tipped a loose prop by {}" or "no prop had been loose";
    PlaneDrift: Greatest of travel::plane_drift,
        "left its plane, by up to {}" or "it had been given no plane";
    CameraRoll: Greatest of camera::roll,
        "was seen with the horizon slanting, by up to {}" or "no camera had seen it settle on the ground";
    CameraTurn: Greatest of camera::turn,
        "whirled the camera round, at up to {}" or "it had no camera";
    CameraShake: Greatest of camera::shake,
        "shook the picture, by up to {} a tick" or "no camera had seen it stay on the ground";
    HiddenTime: Greatest of camera::hidden_time,
        "was out of the camera's sight, and stayed so for {}" or "it had no camera";
    StickVeer: Greatest of stick::veer,
        "veered from the held stick, by up to {}" or "it had not walked by a held stick";
    StartTime: Greatest of feel::start_time,
        "took {} to get up to speed" or "it had not set out on the ground";
    StopTime: Greatest of feel::stop_time,
        "took {} to stop" or "it had not been asked to stop on the ground";
    ReverseTime: Greatest of feel::reverse_time,
        "took {} to reverse" or "it had not been asked to reverse on the ground";
    AirControl: Least of feel::air_control,
        "made {} of a change of walk in the air" or "it had not been steered in the air for a quarter second";
    CoyoteTime: Greatest of feel::coyote_time,
        "forgave a press that was {} late" or "it had been given no late press";
    JumpBuffer: Greatest of feel::jump_buffer,
        "forgave a press that was {} early" or "it had been given no early press";
    TapRatio: Least of feel::tap_ratio,
        "rose {} as high for a tap as for a hold" or "it had not landed both a tapped jump and a held one";
    TurnSpeed: Greatest of feel::turn_speed,
        "turned at up to {}" or "it had no poses";
    RawShake: Mean of smoothness::shake::<Raw>,
        "began to shake before smoothing, by {} a tick" or "it had never stayed on the ground";
    RawTiltShake: Mean of smoothness::tilt_shake::<Raw>,
        "began to jerk before smoothing, by {} a tick" or "it had never stayed on the ground";
    RawShakePeak: Greatest of smoothness::shake_peak::<Raw>,
        "shook before smoothing, by up to {} a tick" or "it had never stayed on the ground";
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
