//! Drawing where the focused character could walk to, and its way to the course's last checkpoint.

use bevy::prelude::*;
use gravlab_paths::{Paths, Profile};
use gravlab_sim::Simulation;

use crate::palette::srgb;
use crate::show::Show;

pub(crate) const GROUND: [u8; 3] = [20, 70, 40];
pub(crate) const PATH: [u8; 3] = [255, 120, 230];
/// The most places that are drawn in a frame.
const NEAREST: usize = 3000;

/// The level with nobody in it, kept at the time that is shown.
pub(crate) struct Ways {
    edition: u32,
    level: Simulation,
    paths: Paths,
}

pub(crate) fn draw(lines: &mut GizmoAsset, show: &Show, kept: &mut Option<Ways>) {
    let (course, take, ticks) = (&show.course, &show.takes[show.focus], show.ticks() as usize);
    kept.take_if(|ways| ways.edition != show.edition || ways.level.ticks() > ticks);
    let Ways { level, paths, .. } = kept.get_or_insert_with(|| Ways {
        edition: show.edition,
        level: Simulation::new(course, show.engine),
        paths: Paths::default(),
    });
    (level.ticks()..ticks).for_each(|_| level.step());

    let from = take.pose_at(show.ticks()).position;
    let last =
        course.checkpoints().last().map(|checkpoint| checkpoint.position_at(course, show.shown_time()));
    let to = last.unwrap_or(course.start().position).as_vec3();
    let profile = Profile::new(&course.character(), take.contestant.controller(), from);
    level.survey(|world| {
        paths.update(world);
        paths.limit = NEAREST;
        for place in paths.reach(profile, from, world).places {
            let (middle, (across, along)) =
                (place.point + place.normal * 0.02, place.normal.any_orthonormal_pair());
            for arm in [across, along].map(|arm| arm * profile.spacing() / 8.0) {
                lines.line(middle - arm, middle + arm, srgb(GROUND));
            }
        }
        paths.limit = 4 * NEAREST;
        lines.linestrip(paths.find(profile, [from, to], world).unwrap_or_default(), srgb(PATH));
    });
}
