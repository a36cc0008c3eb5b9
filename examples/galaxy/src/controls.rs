//! Keyboard, mouse, gamepad and touch.

use bevy::input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll};
use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;
use gravlab_avian::prelude::*;
use gravlab_galaxy_rules::{Hero, Order, Progress};

/// Radians of orbit for each pixel dragged, and for each second that a key or a stick is held.
const DRAG_RATE: f32 = 0.006;
const ORBIT_RATE: f32 = 2.5;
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
}

/// The systems that fill in the [`Controls`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reading;

pub(crate) fn plugin(app: &mut App) {
    let reading = (keyboard, mouse, gamepad, touch).chain().in_set(Reading);
    app.init_resource::<Controls>().add_systems(Update, (reading, orders, orbit.after(Reading)));
}

/// The middle of the jump button in a window of this size.
pub(crate) fn jump_button(window: Vec2) -> (Vec2, f32) {
    (window - Vec2::new(80.0, 170.0), 52.0)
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
        *distance = (*distance * 0.9_f32.powf(scroll.delta.y.signum())).clamp(4.0, 40.0);
    }
}

fn gamepad(pads: Query<&Gamepad>, time: Res<Time>, mut controls: ResMut<Controls>) {
    for pad in &pads {
        controls.stick += pad.left_stick() + pad.dpad();
        controls.jump |= pad.pressed(GamepadButton::South) || pad.just_pressed(GamepadButton::South);
        controls.orbit += pad.right_stick() * Vec2::new(1.0, -1.0) * ORBIT_RATE * time.delta_secs();
    }
}

/// The left half of the screen is a stick. The right half turns the camera, and has the jump button.
fn touch(touches: Res<Touches>, window: Single<&Window>, mut controls: ResMut<Controls>) {
    let (button, radius) = jump_button(window.size());
    controls.thumb = None;
    for touch in
        touches.iter().chain(touches.iter_just_pressed().filter(|touch| touches.just_released(touch.id())))
    {
        controls.has_been_touched = true;
        if touch.start_position().distance(button) < 1.3 * radius {
            controls.jump = true;
        } else if touch.start_position().x < window.width() / 2.0 {
            controls.stick += touch.distance() * Vec2::new(1.0, -1.0) / THROW;
            controls.thumb = Some((touch.start_position(), touch.position()));
        } else {
            controls.orbit += touch.delta() * DRAG_RATE;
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
        (Order::NextFeel, KeyCode::KeyM, GamepadButton::East),
        (Order::Respawn, KeyCode::KeyR, GamepadButton::Select),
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
