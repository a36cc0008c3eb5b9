//! Keyboard, mouse, gamepad and touch.

use std::collections::HashMap;

use bevy::input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll};
use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;
use gravlab_avian::prelude::*;
use gravlab_galaxy_rules::{Hero, Order, Progress, Setback};

/// Radians of orbit for each pixel dragged, and for each second that a key or a stick is held.
const DRAG_RATE: f32 = 0.006;
const ORBIT_RATE: f32 = 2.5;
/// What a notch of the wheel multiplies the camera's distance by.
const ZOOM_STEP: f32 = 0.9;
/// From where a finger comes down to full speed, in logical pixels.
pub(crate) const THROW: f32 = 50.0;

/// What all the devices ask for in this frame.
#[derive(Resource, Default)]
pub(crate) struct Controls {
    stick: Vec2,
    jump: bool,
    /// rad.
    orbit: Vec2,
    /// Where the finger that is the stick came down, and where it is.
    pub(crate) thumb: Option<(Vec2, Vec2)>,
    pub(crate) has_been_touched: bool,
    /// Where the cards' buttons are. Their own library follows only one finger, and that may be on the stick.
    pub(crate) buttons: Vec<(Rect, Order)>,
}

/// The systems that fill in the [`Controls`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reading;

pub(crate) fn plugin(app: &mut App) {
    let reading = (keyboard, mouse, gamepad, touch).chain().in_set(Reading);
    app.init_resource::<Controls>().add_systems(Update, (reading, orders, orbit.after(Reading)));
}

/// The middles and radii of the buttons for a jump and for an act, in a window of this size.
pub(crate) fn round_buttons(window: Vec2) -> [(Vec2, f32); 2] {
    [(window - Vec2::new(64.0, 64.0), 44.0), (window - Vec2::new(152.0, 44.0), 28.0)]
}

fn keyboard(keys: Res<ButtonInput<KeyCode>>, time: Res<Time>, mut controls: ResMut<Controls>) {
    use KeyCode::*;
    // A tap can begin and end within one frame.
    let held = |any: &[KeyCode]| any.iter().any(|&key| keys.pressed(key) || keys.just_pressed(key));
    let axis = |less: &[KeyCode], more: &[KeyCode]| f32::from(held(more)) - f32::from(held(less));
    controls.stick =
        Vec2::new(axis(&[KeyA, ArrowLeft], &[KeyD, ArrowRight]), axis(&[KeyS, ArrowDown], &[KeyW, ArrowUp]));
    controls.jump = held(&[Space]);
    controls.orbit = Vec2::X * axis(&[KeyQ], &[KeyE]) * ORBIT_RATE * time.delta_secs();
}

fn mouse(
    (buttons, motion, scroll): (
        Res<ButtonInput<MouseButton>>,
        Res<AccumulatedMouseMotion>,
        Res<AccumulatedMouseScroll>,
    ),
    egui: Res<EguiWantsInput>,
    mut follow: Single<&mut Follow>,
    mut controls: ResMut<Controls>,
) {
    if buttons.get_pressed().next().is_some() && !egui.is_using_pointer() {
        controls.orbit += motion.delta * DRAG_RATE;
    }
    if scroll.delta.y != 0.0 {
        let distance = &mut follow.camera.settings.distance;
        *distance = (*distance * ZOOM_STEP.powf(scroll.delta.y.signum())).clamp(4.0, 40.0);
    }
}

fn gamepad(pads: Query<&Gamepad>, time: Res<Time>, mut controls: ResMut<Controls>) {
    for pad in &pads {
        controls.stick += pad.left_stick() + pad.dpad();
        controls.jump |= pad.pressed(GamepadButton::South) || pad.just_pressed(GamepadButton::South);
        controls.orbit += pad.right_stick() * Vec2::new(1.0, -1.0) * ORBIT_RATE * time.delta_secs();
    }
}

/// The left half of the screen is a stick. The right half turns the camera, and has the round buttons.
///
/// `last` has where each finger was a frame ago. A touch's own `delta` stays as it is until it moves again.
fn touch(
    (touches, window): (Res<Touches>, Single<&Window>),
    mut controls: ResMut<Controls>,
    mut last: Local<HashMap<u64, Vec2>>,
    mut commands: Commands,
) {
    controls.thumb = None;
    last.retain(|&id, _| touches.get_pressed(id).is_some());
    for touch in
        touches.iter().chain(touches.iter_just_pressed().filter(|touch| touches.just_released(touch.id())))
    {
        controls.has_been_touched = true;
        let (start, before) = (touch.start_position(), last.insert(touch.id(), touch.position()));
        let [is_on_jump, is_on_act] =
            round_buttons(window.size()).map(|(middle, radius)| start.distance(middle) < 1.2 * radius);
        let button =
            controls.buttons.iter().find(|(place, _)| place.contains(start)).map(|&(_, order)| order);
        if let Some(order) = button.or(is_on_act.then_some(Order::Act)) {
            if touches.just_pressed(touch.id()) {
                commands.trigger(order);
            }
        } else if is_on_jump {
            controls.jump = true;
        } else if start.x < window.width() / 2.0 {
            controls.stick += touch.distance() * Vec2::new(1.0, -1.0) / THROW;
            controls.thumb = Some((start, touch.position()));
        } else {
            controls.orbit += (touch.position() - before.unwrap_or(start)) * DRAG_RATE;
        }
    }
}

fn orders(
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<&Gamepad>,
    progress: Res<Progress>,
    mut commands: Commands,
) {
    for (order, key, button) in [
        (Order::Act, KeyCode::ShiftLeft, GamepadButton::West),
        (Order::Swap, KeyCode::KeyT, GamepadButton::North),
        (Order::SwapBack, KeyCode::KeyG, GamepadButton::LeftTrigger),
        (Order::NextFeel, KeyCode::KeyM, GamepadButton::East),
        (Order::Respawn(Setback::Asked), KeyCode::KeyR, GamepadButton::Select),
        (Order::Visit(progress.area.next()), KeyCode::KeyN, GamepadButton::Start),
    ] {
        if keys.just_pressed(key) || pads.iter().any(|pad| pad.just_pressed(button)) {
            commands.trigger(order);
        }
    }
}

fn orbit((controls, progress): (Res<Controls>, Res<Progress>), mut follow: Single<&mut Follow>) {
    if controls.orbit != Vec2::ZERO && !progress.area.is_side_on() {
        follow.camera.orbit(controls.orbit);
    }
}

pub(crate) fn steer(
    (controls, progress): (Res<Controls>, Res<Progress>),
    camera: Single<&Transform, With<Follow>>,
    mut steering: Single<&mut Steering, With<Hero>>,
) {
    let mut stick = controls.stick;
    if progress.area.is_side_on() {
        // Right must stay right on the screen when gravity flips, so the heading is not held.
        steering.stick.release();
        stick.y = 0.0;
    }
    steering.set_stick(stick.clamp_length_max(1.0), camera.rotation, controls.jump);
}
