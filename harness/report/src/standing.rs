//! A verdict in a word.

use gravlab_course::{Metric, figures_apart};
use gravlab_judge::{Fault, Grade, Outcome};
use gravlab_study::Cell;

use crate::table::{Text, Tone};

/// How one contestant did on one course, over every engine that it can use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Standing {
    Pass,
    /// With the severity, if it did the task.
    Fail(Fault, Option<f64>),
    /// It passed on one engine and failed on another, with the severity there.
    Split(Option<f64>),
    Unsupported,
}

impl Standing {
    pub(crate) fn of(cells: &[Cell]) -> Self {
        let Some(worst) = Cell::worst(cells) else { return Self::Unsupported };
        let severity = worst.verdict.severity;
        match worst.verdict.chief_reason() {
            None => Self::Pass,
            Some(_) if cells.iter().any(|cell| cell.verdict.outcome == Outcome::Pass) => {
                Self::Split(severity)
            }
            Some(reason) => Self::Fail(reason.fault, severity),
        }
    }

    /// On the engine where it did worse.
    pub(crate) fn grade(self) -> Option<Grade> {
        match self {
            Self::Pass => Some(Grade::Clean),
            Self::Fail(_, Some(_)) | Self::Split(Some(_)) => Some(Grade::Rough),
            Self::Fail(_, None) | Self::Split(None) => Some(Grade::Broken),
            Self::Unsupported => None,
        }
    }

    pub(crate) fn is_split(self) -> bool {
        matches!(self, Self::Split(_))
    }

    /// A word for a table, and what it means.
    pub(crate) fn word(self) -> (&'static str, &'static str) {
        use Metric::*;
        let Self::Fail(fault, _) = self else {
            return match self {
                Self::Pass => ("pass", ""),
                Self::Split(_) => ("split", "passes on one engine only"),
                _ => ("n/a", "cannot attempt it"),
            };
        };
        match fault {
            Fault::Breakdown | Fault::Unsupported => ("BROKE", "panics or goes non-finite"),
            Fault::ThroughTheGround | Fault::Limit(Penetration | OverlapTime) => {
                ("SINKS", "goes into or through things")
            }
            Fault::OffIntoSpace
            | Fault::Floated
            | Fault::RoseTooHigh
            | Fault::Limit(GroundShare | AirTime) => ("FLIES", "loses the ground"),
            Fault::Checkpoint
            | Fault::WrongEnd
            | Fault::Limit(Distance | Displacement | Climb | PlanetChanges) => {
                ("LOST", "does not end up where it should")
            }
            Fault::Leaned | Fault::Limit(UpError | LandingTilt | RightingTime | TotalTilt) => {
                ("LEANS", "does not stand upright")
            }
            Fault::Strayed
            | Fault::Spun
            | Fault::Limit(HeadingDrift | SidewaysDrift | StickVeer | PlaneDrift) => {
                ("VEERS", "turns or strays unasked")
            }
            Fault::Leapt
            | Fault::Limit(
                Shake | ShakePeak | TiltShake | RawShake | RawShakePeak | RawTiltShake | TiltReversals | Bump
                | StepRatio | TurnRate,
            ) => ("JERKS", "shakes, snaps or lurches"),
            Fault::Limit(JumpHeight | LowestJump | Jumps | LandingSpeed) => {
                ("JUMP", "jumps or lands wrongly")
            }
            Fault::Limit(IdleDrift) => ("SLIPS", "slides while standing"),
            Fault::Trapped | Fault::Limit(Speed | StuckTime) => {
                ("PACE", "walks too fast or too slow, or sticks")
            }
            Fault::Limit(InputDelay | RetargetTime) => ("LATE", "responds late"),
            Fault::Limit(PropTravel | PropSpeed | PropTilt) => {
                ("PUSH", "moves a loose prop too little or too much")
            }
            Fault::Limit(CameraRoll | CameraTurn | CameraShake | HiddenTime) => {
                ("VIEW", "spoils the camera's picture")
            }
            Fault::Limit(
                StartTime | StopTime | ReverseTime | TurnSpeed | AirControl | CoyoteTime | JumpBuffer
                | TapRatio,
            ) => ("FEEL", "answers the player otherwise than asked"),
            _ => ("FAIL", "breaks some other rule"),
        }
    }

    /// Its word: in capitals if it is broken, and with its severity if it is rough.
    pub(crate) fn text(self) -> Text {
        let word = self.word().0;
        match self {
            Self::Pass => Text(word.into(), Tone::Good),
            Self::Unsupported => Text(word.into(), Tone::Faint),
            Self::Fail(_, None) => Text(word.into(), Tone::Bad),
            Self::Split(None) => Text(word.to_uppercase(), Tone::Mixed),
            Self::Split(Some(severity)) => Text(format!("{word} {}", times(severity)), Tone::Mixed),
            Self::Fail(_, Some(severity)) => {
                Text(format!("{} {}", word.to_lowercase(), times(severity)), Tone::Rough)
            }
        }
    }
}

/// A severity, which never reads as 1 unless it is.
pub(crate) fn times(severity: f64) -> String {
    let [shown, _] = figures_apart(severity, 1.0);
    shown + "x"
}

/// A grade in words, with the severity of a rough one.
pub(crate) fn graded(grade: Grade, severity: Option<f64>) -> Text {
    match (grade, severity) {
        (Grade::Clean, _) => Text(grade.to_string(), Tone::Good),
        (_, Some(severity)) => Text(format!("{grade} {}", times(severity)), Tone::Rough),
        (_, None) => Text(grade.to_string(), Tone::Bad),
    }
}

#[cfg(test)]
mod tests;
