//! Lines drawn over the scene: trails, ups, queries, checkpoints and fields.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use gravlab_core::Capsule;
use gravlab_core::field::{Field, Region, Shape};
use gravlab_sim::ProbeKind;

use crate::palette::srgb;
use crate::panes::View;
use crate::show::{Mode, Show};
use crate::ways::{self, Ways};

pub(crate) const INTENDED_UP: [u8; 3] = [255, 255, 255];
pub(crate) const QUERY_HIT: [u8; 3] = [255, 60, 60];
pub(crate) const QUERY_MISS: [u8; 3] = [150, 150, 160];
pub(crate) const FIELD: [u8; 3] = [120, 230, 255];
const FLAME: [u8; 3] = [255, 170, 60];
const CHECKPOINT: [u8; 3] = [255, 240, 170];

/// Depth biases.
const JUST_IN_FRONT: f32 = -0.02;
const THROUGH_EVERYTHING: f32 = -1.0;

/// Whose lines an entity holds.
#[derive(Component)]
pub(crate) enum Overlay {
    Take(usize),
    Level,
}

impl Overlay {
    /// It, with a set of lines of its own.
    pub(crate) fn with_lines(self, assets: &mut Assets<GizmoAsset>) -> (Self, Gizmo) {
        let (handle, line_config) =
            (assets.add(GizmoAsset::default()), GizmoLineConfig { width: 2.5, ..default() });
        (self, Gizmo { handle, line_config, depth_bias: JUST_IN_FRONT })
    }
}

pub(crate) fn draw(
    show: NonSend<Show>,
    (view, mut kept): (Res<View>, NonSendMut<Option<Ways>>),
    mut overlays: Query<(&Overlay, &mut Gizmo)>,
    mut assets: ResMut<Assets<GizmoAsset>>,
) {
    for (overlay, mut gizmo) in &mut overlays {
        let Some(mut lines) = assets.get_mut(&gizmo.handle) else { continue };
        lines.clear();
        // An empty set of lines is not uploaded, and would leave the last one on screen.
        lines.line(Vec3::ZERO, Vec3::ZERO, Color::NONE);
        lines.linestrip([Vec3::ZERO; 2], Color::NONE);
        match *overlay {
            Overlay::Take(take) => {
                let buried = show.takes[take].frame_at(show.ticks()).depth(&show.course).is_some();
                gizmo.depth_bias = if buried { THROUGH_EVERYTHING } else { JUST_IN_FRONT };
                draw_take(&mut lines, &show, &view, take);
            }
            Overlay::Level => {
                draw_level(&mut lines, &show, &view);
                if view.overlays.paths {
                    ways::draw(&mut lines, &show, &mut kept);
                }
            }
        }
    }
}

fn draw_take(lines: &mut GizmoAsset, show: &Show, view: &View, index: usize) {
    /// How much of the trail is drawn, in ticks.
    const TRAIL: usize = 1800;
    let (take, own, time) = (&show.takes[index], srgb(show.takes[index].colour()), show.shown_time());
    let (frame, pose) = (take.frame_at(show.ticks()), take.pose_at(show.ticks()));
    let capsule @ Capsule { height, radius } = show.course.character().capsule;

    if frame.depth(&show.course).is_some() {
        let outline = Capsule3d::new(radius, 2.0 * capsule.half_segment());
        lines.primitive_3d(&outline, Isometry3d::new(pose.position, pose.rotation), own);
    }
    if frame.moment.row.input.thrust > 0.0 {
        let soles = pose.position - pose.up() * height / 2.0;
        let flame = Cone { radius: 0.15 * height, height: 0.5 * height };
        let place = Isometry3d::new(
            soles - pose.up() * flame.height / 2.0,
            pose.rotation * Quat::from_rotation_x(PI),
        );
        lines.primitive_3d(&flame, place, srgb(FLAME)).resolution(10);
    }
    if view.overlays.trails {
        // The trail rides on the planet that it is near, as footprints would.
        let planet = &show.course.bodies()[frame.moment.planet];
        let (now, past) =
            (planet.place_at(time), &take.frames[..take.frames.len().min(show.ticks() as usize + 1)]);
        let rows = past[past.len().saturating_sub(TRAIL)..].iter().map(|frame| frame.moment.row);
        lines.linestrip(
            rows.map(|row| now.to_world(planet.place_at(row.time).to_local(row.place.position)).as_vec3())
                .chain([pose.position]),
            own,
        );
    }
    if view.overlays.ups {
        for (up, length, colour) in
            [(frame.moment.up.as_vec3(), 1.25, srgb(INTENDED_UP)), (frame.chosen_up, 1.0, own)]
        {
            lines
                .arrow(pose.position, pose.position + up * length * height, colour)
                .with_tip_length(0.1 * height);
        }
    }
    for probe in frame.probes.iter().filter(|_| view.overlays.queries) {
        let colour = srgb(if probe.normal.is_some() { QUERY_HIT } else { QUERY_MISS });
        lines.line(probe.from, probe.to, colour);
        if let Some(normal) = probe.normal {
            let size = if matches!(probe.kind, ProbeKind::Sweep | ProbeKind::Overlap) { 0.2 } else { 0.07 };
            lines.circle(
                Isometry3d::new(probe.to + normal * 0.02, Quat::from_rotation_arc(Vec3::Z, normal)),
                size * height,
                colour,
            );
        }
    }
}

fn draw_level(lines: &mut GizmoAsset, show: &Show, view: &View) {
    let (course, time) = (&show.course, show.shown_time());
    for checkpoint in course.checkpoints().iter().filter(|_| show.mode == Mode::Course) {
        lines.sphere(
            checkpoint.position_at(course, time).as_vec3(),
            checkpoint.within as f32,
            srgb(CHECKPOINT).with_alpha(0.3),
        );
    }
    // Nothing else shows where an authored field is.
    let shown = course.fields().iter().filter(|field| view.overlays.fields || !field.is_implied());
    shown.filter_map(|field| field.at(course, time)).for_each(|field| draw_field(lines, &field));
    if !view.overlays.fields {
        return;
    }

    // Arrows on a lattice round the focused character show the pull itself.
    const SPACING: f32 = 2.0;
    let centre = (show.takes[show.focus].pose_at(show.ticks()).position / SPACING).round();
    let lattice = (-2..=2).flat_map(|x| {
        (-2..=2).flat_map(move |y| (-2..=2).map(move |z| (centre + IVec3::new(x, y, z).as_vec3()) * SPACING))
    });
    let points: Vec<_> = lattice.collect();
    for (point, down) in points.iter().zip(course.gravity_at(time, &points)) {
        if let Some(down) = down {
            lines.arrow(*point, *point + down * 0.6, srgb(FIELD).with_alpha(0.6));
        }
    }
}

/// A field's shape, with its offset where that is simple to show.
fn draw_field(lines: &mut GizmoAsset, field: &Field) {
    let (colour, pose, offset) = (srgb(FIELD), field.pose, field.offset);
    let at = |point: Vec3| pose.position + pose.rotation * point;
    let ring = |lines: &mut GizmoAsset, height: f32, radius: f32| {
        let place = Isometry3d::new(at(Vec3::Y * height), pose.rotation * Quat::from_rotation_x(FRAC_PI_2));
        lines.circle(place, radius, colour).resolution(64);
    };
    let ball = |lines: &mut GizmoAsset, radius: f32| {
        _ = lines.sphere(Isometry3d::new(pose.position, pose.rotation), radius + 0.03, colour).resolution(96)
    };
    match field.shape {
        Shape::Point => [offset, offset + field.range]
            .into_iter()
            .filter(|radius| radius.is_finite())
            .for_each(|radius| ball(lines, radius)),
        Shape::Parallel(Region::Sphere { radius }) => ball(lines, radius),
        Shape::Parallel(Region::Cylinder { radius, half_height }) => {
            [-half_height, half_height].into_iter().for_each(|height| ring(lines, height, radius))
        }
        Shape::Disk { radius } | Shape::Torus { radius } => {
            [radius, radius + offset + 0.03].into_iter().for_each(|radius| ring(lines, 0.0, radius))
        }
        Shape::Cone { radius, height } => {
            ring(lines, 0.0, radius);
            [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]
                .into_iter()
                .for_each(|side| lines.line(at(side * radius), at(Vec3::Y * height), colour));
        }
        Shape::Wire(ref points) => lines.linestrip(points.iter().copied().map(at), colour),
        _ => {
            let (least, greatest) = field.shape.bounds();
            let (translation, scale) = (at((least + greatest) / 2.0), greatest - least + 0.05);
            lines.cube(Transform { translation, rotation: pose.rotation, scale }, colour);
        }
    }
}
