//! The cameras, and which part of the window each has.

use bevy::camera::Viewport;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;
use gravlab_camera::{FollowCamera, Subject};

use crate::show::{Mode, Show};

/// How near and how far a camera may be, m.
pub(crate) const DISTANCES: std::ops::RangeInclusive<f32> = 1.0..=500.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// A pane for each contestant.
    Split,
    /// All in one world, seen from the focused one.
    Ghosts,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Overlays {
    pub(crate) trails: bool,
    pub(crate) ups: bool,
    pub(crate) queries: bool,
    pub(crate) fields: bool,
    pub(crate) paths: bool,
}

impl Overlays {
    pub(crate) const NAMES: [&str; 5] = ["trails", "ups", "queries", "fields", "paths"];
    pub(crate) const USUAL: Self =
        Self { trails: true, ups: true, queries: true, fields: false, paths: false };

    pub(crate) fn named(names: &[String]) -> Self {
        let [trails, ups, queries, fields, paths] =
            Self::NAMES.map(|name| names.iter().any(|own| own == name));
        Self { trails, ups, queries, fields, paths }
    }
}

/// How the show is being looked at.
#[derive(Resource)]
pub(crate) struct View {
    pub(crate) layout: Layout,
    pub(crate) overlays: Overlays,
    pub(crate) help: bool,
    /// Whether a narrow window shows the side panel, in place of the panes.
    pub(crate) options: bool,
    /// Whether a course that judges a camera is seen through that one.
    pub(crate) through_course_camera: bool,
    /// Whether the cameras ease. A screenshot must not depend on how long its frames took.
    pub(crate) eases: bool,
    /// What the interface leaves for the panes, in logical pixels.
    pub(crate) area: Rect,
}

/// The camera that follows a take.
#[derive(Component)]
pub(crate) struct Pane {
    pub(crate) take: usize,
    pub(crate) camera: FollowCamera,
    /// The show's count of cuts, and its mode, when this camera last cut.
    pub(crate) cut_at: Option<(u32, Mode)>,
}

/// The layer that only this take's own pane sees. The level is on layer 0.
pub(crate) fn own_layer(take: usize) -> RenderLayers {
    RenderLayers::layer(take + 1)
}

impl View {
    /// Whether a menu, the help or an error lies over the panes, and takes their clicks and touches.
    pub(crate) fn is_covered(&self, show: &Show, egui: &EguiWantsInput) -> bool {
        egui.is_popup_open() || self.help || show.error.is_some()
    }

    /// Each take that has a pane, with its rectangle.
    pub(crate) fn panes(&self, show: &Show) -> impl Iterator<Item = (usize, Rect)> + use<> {
        /// Panes look best at about this width over height.
        const SHAPE: f32 = 1.25;
        let takes =
            if self.layout == Layout::Split { 0..show.takes.len() } else { show.focus..show.focus + 1 };
        let (area, count) = (self.area, takes.len());
        let cell = |columns: usize| area.size() / Vec2::new(columns as f32, count.div_ceil(columns) as f32);
        let room = |&columns: &usize| (cell(columns) / Vec2::new(SHAPE, 1.0)).min_element();
        // Of two that tie, the one with fewer columns has wider panes.
        let columns = (1..=count).rev().max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(1);
        let size = cell(columns);
        takes.enumerate().map(move |(slot, take)| {
            let corner = area.min + size * Vec2::new((slot % columns) as f32, (slot / columns) as f32);
            (take, Rect::from_corners(corner, corner + size))
        })
    }
}

pub(crate) fn arrange(
    (show, view, time): (NonSend<Show>, Res<View>, Res<Time>),
    window: Single<&Window>,
    mut cameras: Query<(&mut Pane, &mut Camera, &mut Transform, &mut RenderLayers)>,
) {
    let whole = URect::from_corners(UVec2::ZERO, window.physical_size());
    for (mut pane, mut camera, mut transform, mut layers) in &mut cameras {
        let slot = view.panes(&show).enumerate().find(|(_, (take, _))| *take == pane.take);
        let pixels = |rect: Rect| {
            Rect::from_corners(rect.min * window.scale_factor(), rect.max * window.scale_factor())
                .as_urect()
                .intersect(whole)
        };
        let slot =
            slot.map(|(order, (_, rect))| (order, pixels(rect))).filter(|(_, pixels)| !pixels.is_empty());
        camera.is_active = slot.is_some();
        if let Some((order, pixels)) = slot {
            camera.viewport =
                Some(Viewport { physical_position: pixels.min, physical_size: pixels.size(), ..default() });
            // Clearing wipes the whole window, so only the first camera may.
            camera.clear_color = if order == 0 { ClearColorConfig::Default } else { ClearColorConfig::None };
        }
        let seen = (0..show.takes.len()).filter(|&take| view.layout == Layout::Ghosts || take == pane.take);
        layers.set_if_neq(seen.fold(RenderLayers::layer(0), |layers, take| layers.union(&own_layer(take))));

        let last = pane.cut_at.replace((show.cuts, show.mode));
        if last.is_none_or(|(_, mode)| mode != show.mode) {
            // A course reads best from the side; play needs the camera behind, and left where it is put.
            // A level gaze keeps a planet overhead in the picture.
            let among_planets = show.course.bodies().iter().filter(|body| body.is_planet()).count() > 1;
            let settings = &mut pane.camera.settings;
            (settings.trailing, settings.bearing, settings.pitch) = if show.mode == Mode::Course {
                (2.0, 1.25, if among_planets { 0.1 } else { 0.3 })
            } else {
                (0.0, 0.0, 0.5)
            };
            if let Some(normal) = show.course.character().plane {
                // From the side on which the character starts out facing right.
                let right = show.course.start().to_pose().rotation * Vec3::X;
                let facing = normal.normalize_or_zero() * -normal.dot(right).signum();
                (settings.facing, settings.bearing, settings.pitch) = (Some(facing), 0.0, 0.12);
            }
        }
        if let Some(orbit) = show.orbit.filter(|_| last.is_none() && show.mode == Mode::Course) {
            let settings = &mut pane.camera.settings;
            (settings.bearing, settings.pitch) = (orbit.x.to_radians(), orbit.y.to_radians());
            settings.distance = orbit.z.clamp(*DISTANCES.start(), *DISTANCES.end());
        }
        if last != pane.cut_at || !view.eases {
            pane.camera.cut();
        }
        let (take, shown_time) = (&show.takes[pane.take], show.shown_time());
        // In a course the horizon is the judge's, so that a contestant's lean shows as a lean.
        let frame = take.frame_at(show.ticks());
        let up = if show.mode == Mode::Course { frame.moment.up.as_vec3() } else { frame.chosen_up };
        // One that has gone under is watched from above ground.
        let mut target = take.pose_at(show.ticks());
        target.position += frame.moment.up.as_vec3() * frame.depth(&show.course).unwrap_or(0.0);
        let subject = Subject::new(target, up, show.course.character().capsule);
        let pose = pane.camera.follow(&subject, time.delta_secs(), |ray, radius| {
            show.course
                .sweep(shown_time, ray, radius, |body| !body.is_tracked() && !show.is_see_through(body))
        });
        let judged =
            take.camera_at(show.ticks()).filter(|_| view.through_course_camera && show.mode == Mode::Course);
        let pose = judged.unwrap_or(pose);
        *transform = Transform::from_translation(pose.position).with_rotation(pose.rotation);
    }
}
