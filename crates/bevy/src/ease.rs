//! Drawing what moves between its last two ticks, and walkers without their jolts.

use bevy::prelude::*;
use bevy_transform_interpolation::prelude::*;
use bevy_transform_interpolation::{RotationEasingState, TranslationEasingState};
use gravlab_core::Pose;
use gravlab_core::actor::DrawnPose;

use crate::animate::Animation;
use crate::backend::{Backend, Pulling};
use crate::place::Place;
use crate::pose::{pose_of, under};
use crate::walker::Walker;

/// Avian adds these itself, so this waits until every plugin is in.
pub(crate) fn add_missing_plugins(app: &mut App) {
    if !app.is_plugin_added::<TransformInterpolationPlugin>() {
        app.add_plugins(TransformInterpolationPlugin::default());
    }
    if !app.is_plugin_added::<TransformEasingPlugin>() {
        app.add_plugins(TransformEasingPlugin);
    }
}

/// Until a frame has ended between two ticks, as none does on a server or in a test, easing would only add a tick's delay.
pub(crate) fn is_out_of_step(time: Res<Time<Fixed>>, mut has_been: Local<bool>) -> bool {
    *has_been |= !time.overstep().is_zero();
    *has_been
}

type Jerky<B> = (Or<(With<Walker>, With<Pulling<B>>, With<Animation>)>, Without<Drawn>);

pub(crate) fn ease<B: Backend>(mut commands: Commands, jerky: Query<(Entity, Option<&Animation>), Jerky<B>>) {
    for (entity, _) in jerky.iter().filter(|(_, animation)| animation.is_none_or(Animation::moves_by_ticks)) {
        commands.entity(entity).try_insert((TranslationInterpolation, RotationInterpolation, Drawn(None)));
    }
}

/// A walker's drawn pose in the frame of its true one, after each of the last two ticks.
#[derive(Component, Default)]
pub(crate) struct Smoothed {
    drawn: DrawnPose,
    offsets: [Pose; 2],
    half_height: Option<f32>,
}

pub(crate) fn begin_smoothing(mut commands: Commands, new: Query<Entity, (With<Walker>, Without<Smoothed>)>) {
    new.iter().for_each(|entity| _ = commands.entity(entity).try_insert(Smoothed::default()));
}

pub(crate) fn smooth(
    time: Res<Time>,
    mut walkers: Query<(Ref<Walker>, &Transform, Option<&Place>, &mut Smoothed)>,
) {
    for (walker, own, place, mut smoothed) in &mut walkers {
        // A paused engine leaves it unchanged.
        let [_, last] = smoothed.offsets;
        let pose = place.map_or(pose_of(own), |place| place.pose);
        let next =
            if walker.is_changed() { smoothed.drawn.follow(&walker, pose, time.delta_secs()) } else { last };
        // Its size changes at once, so its centre must too, or its feet would leave the ground for a tick.
        let half_height = walker.capsule().half_height();
        let growth = smoothed.half_height.replace(half_height).map_or(0.0, |before| half_height - before);
        smoothed.offsets = [Pose::new(last.position + Vec3::Y * growth, last.rotation), next];
    }
}

type Smoothing<'a> = (&'a mut Transform, &'a Smoothed, &'a TranslationEasingState, Option<&'a ChildOf>);

pub(crate) fn draw_smoothed(
    time: Res<Time<Fixed>>,
    mut walkers: Query<Smoothing, (With<Walker>, Without<NoTranslationEasing>)>,
    parents: Query<&GlobalTransform>,
) {
    let share = time.overstep_fraction();
    for (mut own, &Smoothed { offsets: [from, to], .. }, easing, parent) in &mut walkers {
        // With no end, `undraw` would have no true pose to put back.
        if easing.end.is_some() && [from, to] != [Pose::default(); 2] {
            let offset =
                Pose::new(from.position.lerp(to.position, share), from.rotation.lerp(to.rotation, share));
            let parent =
                parent.and_then(|parent| parents.get(parent.parent()).ok()).copied().unwrap_or_default();
            let world = Pose::new(parent.transform_point(own.translation), parent.rotation() * own.rotation);
            *own = under(&parent, world * offset, &own);
        }
    }
}

/// The `Transform` that easing last gave it.
#[derive(Component)]
pub(crate) struct Drawn(Option<Transform>);

pub(crate) fn note_drawn(mut eased: Query<(&Transform, &mut Drawn)>) {
    eased.iter_mut().for_each(|(&own, mut drawn)| drawn.0 = Some(own));
}

type Eased<'a> = (&'a mut Transform, &'a Drawn, &'a mut TranslationEasingState, &'a mut RotationEasingState);

/// Puts each back at its last tick's pose, changed by as much as the game has changed the drawn one.
///
/// Easing takes any write, even of the scale, to mean that the drawn pose is the true one. That would lose part of every tick.
pub(crate) fn undraw(mut eased: Query<Eased>) {
    /// A longer shift is meant as a place, m.
    const NUDGE: f32 = 0.5;
    for (mut own, drawn, mut translation, mut rotation) in &mut eased {
        let Some(drawn) = drawn.0 else { continue };
        let shift = own.translation - drawn.translation;
        if shift.length() > NUDGE {
            (*translation, *rotation) = default();
            continue;
        }
        let turn = (own.rotation != drawn.rotation).then(|| own.rotation * drawn.rotation.inverse());
        let turned = |pose: Quat| turn.map_or(pose, |turn| (turn * pose).normalize());
        [translation.start, translation.end] =
            [translation.start, translation.end].map(|pose| Some(pose? + shift));
        [rotation.start, rotation.end] = [rotation.start, rotation.end].map(|pose| pose.map(turned));
        let (translation, rotation) =
            (translation.end.unwrap_or(own.translation), rotation.end.unwrap_or(own.rotation));
        own.set_if_neq(Transform { translation, rotation, scale: own.scale });
    }
}
