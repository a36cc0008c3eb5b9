//! What the command and the viewer are told about a model.

use gravlab_core::solid::Side;

use crate::arithmetic::Bounds;
use crate::error::{Error, Result};
use crate::marked::Unmarked;
use crate::spec::Down;

/// What a user has said about how to read a model.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct ModelOptions {
    /// Metres for each of the model's units [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", allow_negative_numbers = true))]
    pub scale: Option<f64>,
    /// Where a planet's gravity points, unless its mark says [default: surface]
    #[cfg_attr(feature = "clap", arg(long, value_enum, ignore_case = true))]
    pub down: Option<Down>,
    /// Walk on the inside of a model that has no marked planets
    #[cfg_attr(feature = "clap", arg(long))]
    pub hollow: bool,
}

impl ModelOptions {
    /// With the defaults for what was not said.
    pub fn unmarked(self) -> Result<Unmarked> {
        Ok(Unmarked {
            scale: Bounds::SCALE.check("--scale", self.scale.unwrap_or(1.0))?,
            down: self.down.unwrap_or_default(),
            side: if self.hollow { Side::Inside } else { Side::Outside },
        })
    }

    /// Refuses any of them, since a course says these things itself.
    pub fn check_for_a_course(self) -> Result<()> {
        if self == Self::default() {
            return Ok(());
        }
        Err(Error::new("--scale, --down and --hollow are for a model, and this is a course")
            .help("change its `scale`, `down` or `hollow` in its file"))
    }
}
