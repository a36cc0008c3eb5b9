//! The `[camera]` table.

use gravlab_camera::Settings;
use gravlab_core::glam::DVec2;

use crate::arithmetic::{Bounds, Scope};
use crate::error::{Result, under};
use crate::model::Input;
use crate::spec::Camera;

const RATE: Bounds = Bounds::new(0.0, 10_000.0, "1/s");
const TIME: Bounds = Bounds::new(0.0, 10.0, "s");

pub(super) fn camera(given: &Option<Camera>, inputs: &[Input], scope: &Scope) -> Result<Option<Settings>> {
    let Some(given) = given else {
        return Ok(inputs.iter().any(|input| input.stick != DVec2::ZERO).then(Settings::default));
    };
    let (mut settings, degree) = (Settings::default(), 1_f64.to_radians());
    for (key, number, bounds, unit, setting) in [
        ("distance", &given.distance, Bounds::LENGTH, 1.0, &mut settings.distance),
        ("pitch", &given.pitch, Bounds::new(-85.0, 85.0, "degrees"), degree, &mut settings.pitch),
        ("bearing", &given.bearing, Bounds::ANGLE, degree, &mut settings.bearing),
        ("righting", &given.righting, RATE, 1.0, &mut settings.righting),
        ("trailing", &given.trailing, RATE, 1.0, &mut settings.trailing),
        ("top_turn", &given.top_turn, Bounds::new(1.0, 1e6, "degrees/s"), degree, &mut settings.top_turn),
        ("damping", &given.damping, TIME, 1.0, &mut settings.damping),
        ("dead_zone", &given.dead_zone, Bounds::new(0.0, 1000.0, "heights"), 1.0, &mut settings.dead_zone),
        ("look_ahead", &given.look_ahead, TIME, 1.0, &mut settings.look_ahead),
    ] {
        let value = under("camera", || scope.optional(key, number, bounds))?;
        *setting = value.map_or(*setting, |value| (value * unit) as f32);
    }
    Ok(Some(settings))
}
