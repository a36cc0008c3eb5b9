//! What is likely to have caused a mishap, in words.

use gravlab_course::figure;
use serde::{Serialize, Serializer};

/// Lengths are in metres, and angles in degrees.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// Down is to the origin of the planet of this name, which does not hold it.
    CentreOutside(String),
    /// Faces are missing over this width.
    Hole(f64),
    /// The planets of these names are both near.
    Competing(String, String),
    /// Two faces are opposite each other, this far apart.
    Gap(f64),
    /// The loose prop of this name was touching it.
    Loose(String),
    /// The ground ends, and down does not turn with it.
    Drop,
    /// The technique stood this far from the level's up.
    OtherDown(f64),
    /// A face slopes by this much.
    SteepFace(f64),
    /// An upright face of this height.
    Step(f64),
    /// An upright face that is too high for a step.
    Wall,
    /// The surface turns by this much at once.
    SharpEdge(f64),
    /// Nothing in the level stands out.
    Technique,
}

impl Cause {
    /// What results call its kind.
    pub fn name(&self) -> &'static str {
        match self {
            Self::CentreOutside(_) => "centre-outside",
            Self::Hole(_) => "hole",
            Self::Competing(..) => "competing-planets",
            Self::Gap(_) => "gap",
            Self::Loose(_) => "loose-prop",
            Self::Drop => "drop",
            Self::OtherDown(_) => "other-down",
            Self::SteepFace(_) => "steep-face",
            Self::Step(_) => "step",
            Self::Wall => "wall",
            Self::SharpEdge(_) => "sharp-edge",
            Self::Technique => "technique",
        }
    }

    /// It, as a phrase.
    pub fn words(&self) -> String {
        let metres = |length: &f64| figure((length * 10.0).round().max(1.0) / 10.0);
        match self {
            Self::CentreOutside(planet) => format!("down to the origin of `{planet}`, which is outside it"),
            Self::Hole(width) => format!("a hole in the mesh, {} m across", metres(width)),
            Self::Competing(one, other) => format!("two planets competing, `{one}` and `{other}`"),
            Self::Gap(width) => format!("a gap of {} m", metres(width)),
            Self::Loose(prop) => format!("the loose prop `{prop}`"),
            Self::Drop => "a drop with nothing under it".into(),
            Self::OtherDown(angle) => {
                format!("the technique's own down, {angle:.0} degrees from the level's")
            }
            Self::SteepFace(angle) => format!("a steep face, of {angle:.0} degrees"),
            Self::Step(height) => format!("a step of {} m", metres(height)),
            Self::Wall => "a wall".into(),
            Self::SharpEdge(angle) => format!("a sharp edge, of {angle:.0} degrees"),
            Self::Technique => "nothing that stands out in the level".into(),
        }
    }

    /// Whether a technique that works well would come to grief there too.
    pub(super) fn catches_anyone(&self) -> bool {
        matches!(self, Self::Hole(_) | Self::Drop)
    }

    /// What to change in the level, if it is at fault. No run has tried this.
    pub fn mend(&self) -> Option<&'static str> {
        Some(match self {
            Self::CentreOutside(_) => "move the origin to the planet's middle",
            Self::Hole(_) => "fill the hole",
            Self::Competing(..) => "move the planets apart",
            Self::Gap(_) => "close the gap, or cover it with a face that is not seen",
            Self::Drop => "fence the edge, or respawn the player below it",
            Self::SteepFace(_) => "make the face gentler than 45 degrees, or upright",
            Self::Step(_) => "lay a ramp over the step",
            Self::SharpEdge(_) => "round the edge",
            Self::Loose(_) | Self::OtherDown(_) | Self::Wall | Self::Technique => return None,
        })
    }
}

impl Serialize for Cause {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
