//! Drawing what moves between its last two ticks.

use bevy::prelude::*;
use bevy_transform_interpolation::TranslationEasingState;
use bevy_transform_interpolation::prelude::*;

use crate::animate::Animation;
use crate::backend::{Backend, Pulling};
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

type Jerky<B> = (Or<(With<Walker>, With<Pulling<B>>, With<Animation>)>, Without<TranslationEasingState>);

pub(crate) fn ease<B: Backend>(mut commands: Commands, jerky: Query<(Entity, Option<&Animation>), Jerky<B>>) {
    for (entity, _) in jerky.iter().filter(|(_, animation)| animation.is_none_or(Animation::moves_by_ticks)) {
        commands.entity(entity).try_insert((TranslationInterpolation, RotationInterpolation));
    }
}
