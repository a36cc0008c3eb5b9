//! What went wrong, as a player would say it.

use gravlab_course::Metric;
use gravlab_judge::Fault;
use gravlab_study::GLARING;

/// One thing that a player would see, and where.
pub(crate) struct Blemish<'a> {
    symptom: &'static str,
    /// The worst of them. It is infinite where the task was not done.
    severity: f64,
    /// The worst first.
    pub(crate) courses: Vec<&'a str>,
}

impl<'a> Blemish<'a> {
    /// Gathers each course's chief fault and its severity, the worst first.
    pub(crate) fn gather(flaws: impl Iterator<Item = (&'a str, Fault, Option<f64>)>) -> Vec<Self> {
        let mut flaws: Vec<_> = flaws
            .map(|(course, fault, severity)| (course, fault, severity.unwrap_or(f64::INFINITY)))
            .collect();
        flaws.sort_by(|a, b| b.2.total_cmp(&a.2));
        let mut blemishes: Vec<Self> = Vec::new();
        for (course, fault, severity) in flaws {
            match blemishes.iter_mut().find(|known| known.symptom == symptom(fault)) {
                Some(known) => known.courses.push(course),
                None => blemishes.push(Self { symptom: symptom(fault), severity, courses: vec![course] }),
            }
        }
        blemishes
    }

    /// What follows "it", as in "leans badly".
    pub(crate) fn words(&self) -> String {
        let degree = match self.severity {
            ..1.5 => " slightly",
            GLARING..f64::INFINITY => " badly",
            _ => "",
        };
        let (verb, when) = self.symptom.split_at(self.symptom.find(" as ").unwrap_or(self.symptom.len()));
        format!("{verb}{degree}{when}")
    }
}

fn symptom(fault: Fault) -> &'static str {
    use Metric::*;
    let Fault::Limit(metric) = fault else {
        return match fault {
            Fault::ThroughTheGround => "goes through things",
            Fault::OffIntoSpace => "flies off into space",
            Fault::Checkpoint | Fault::WrongEnd => "does not get there",
            Fault::Unsupported => "cannot make the move",
            Fault::Leapt => "lurches",
            Fault::Floated => "hangs in the air",
            Fault::RoseTooHigh => "lifts off",
            Fault::Strayed => "strays",
            Fault::Spun => "veers",
            Fault::Leaned => "leans",
            Fault::Trapped => "sticks",
            _ => "crashes",
        };
    };
    match metric {
        Distance | Displacement => "strays",
        Climb => "climbs wrongly",
        PlanetChanges => "ends on the wrong planet",
        Penetration | OverlapTime => "sinks in",
        GroundShare | AirTime => "lifts off",
        UpError | TotalTilt => "leans",
        LandingTilt | RightingTime => "tips as it lands",
        HeadingDrift | SidewaysDrift | StickVeer | PlaneDrift => "veers",
        Shake | ShakePeak | RawShake | RawShakePeak | Bump => "jitters",
        TiltShake | RawTiltShake | TiltReversals => "wobbles",
        StepRatio | TurnRate => "lurches",
        JumpHeight | LowestJump | LandingSpeed | TapRatio => "misjudges jumps",
        Jumps | CoyoteTime | JumpBuffer => "miscounts jumps",
        IdleDrift => "slides",
        Speed => "changes pace",
        StuckTime => "sticks",
        InputDelay | RetargetTime | StartTime | StopTime | ReverseTime | TurnSpeed | AirControl => "lags",
        PropTravel | PropSpeed | PropTilt => "mishandles props",
        CameraRoll | CameraTurn | CameraShake | HiddenTime => "upsets the camera",
        _ => "misbehaves",
    }
}

#[cfg(test)]
mod tests;
