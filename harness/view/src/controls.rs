//! Keys, mouse and gamepad.

use bevy::input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll};
use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;
use gravlab_core::Stick;
use gravlab_sim::Engine;

use crate::files::save;
use crate::panes::{DISTANCES, Layout, Pane, View};
use crate::show::{Mode, SPEEDS, Show};
use crate::touch::Fingers;

/// What the help shows.
pub(crate) const HELP: [(&str, &str); 22] = [
    ("P", "switch between course and play"),
    ("Space", "pause; in play, jump"),
    ("W A S D", "in play, walk as the focused camera sees it"),
    ("Shift", "in play, thrust, if the course has a jetpack"),
    ("Touch", "in play, the left half walks and the right jumps"),
    ("Left, Right", "in a course, one tick back or on; with Shift, a second"),
    ("F", "go to the moment of failure"),
    ("- and =", "slower and faster"),
    ("R", "restart"),
    ("Esc", "close a message, or leave a control; otherwise pause"),
    ("B, N", "the course before, and the next"),
    ("V", "the other engine"),
    ("M", "the next feel: instant, galaxy or precise"),
    ("G", "panes, or ghosts in one world"),
    ("C, click, tap", "focus another contestant"),
    ("Drag, Q, E", "orbit the cameras"),
    ("Wheel, pinch, Z, X", "zoom"),
    ("Page Down, Up", "go through the buttons and sliders; Enter presses, and Left and Right slide"),
    ("1 2 3 4 5", "trails, ups, queries, fields, paths"),
    ("K, L", "save what was played; save the settings"),
    ("Drop a file", "walk on your model, watch your course, or use your settings"),
    ("H", "this help, which Up and Down scroll"),
];

/// Radians of orbit for each pixel dragged, and for each second that a key or stick is held.
const DRAG_RATE: f32 = 0.006;
const ORBIT_RATE: f32 = 2.5;
/// What a notch of the wheel multiplies the distance by, and the notches in a second of a held key.
const ZOOM_STEP: f32 = 0.9;
const ZOOM_RATE: f32 = 8.0;
/// How sharply the character turns to face the way it is walking, 1/s.
const TURN_GAIN: f32 = 12.0;

/// Down now, or tapped since the last frame.
fn held(keys: &ButtonInput<KeyCode>, key: KeyCode) -> bool {
    keys.pressed(key) || keys.just_pressed(key)
}

fn axis(keys: &ButtonInput<KeyCode>, less: KeyCode, more: KeyCode) -> f32 {
    f32::from(held(keys, more)) - f32::from(held(keys, less))
}

pub(crate) fn read(
    keys: Res<ButtonInput<KeyCode>>,
    egui: Res<EguiWantsInput>,
    mut show: NonSendMut<Show>,
    mut view: ResMut<View>,
) {
    if egui.wants_any_keyboard_input() {
        return;
    }
    let stride = if held(&keys, KeyCode::ShiftLeft) || held(&keys, KeyCode::ShiftRight) {
        show.course.tick_rate()
    } else {
        1.0
    };
    let show = &mut *show;
    // The set has no order of its own, and two keys can land in one frame.
    let mut pressed: Vec<_> = keys.get_just_pressed().collect();
    pressed.sort();
    for key in pressed {
        match key {
            KeyCode::KeyP => show.set_mode(if show.mode == Mode::Play { Mode::Course } else { Mode::Play }),
            KeyCode::Space if show.mode == Mode::Course => show.toggle_pause(),
            KeyCode::Escape if view.help || show.error.is_some() => (view.help, show.error) = (false, None),
            KeyCode::Escape => show.toggle_pause(),
            KeyCode::ArrowLeft => show.step(-stride),
            KeyCode::ArrowRight => show.step(stride),
            KeyCode::KeyF => show.seek_failure(),
            KeyCode::Minus => {
                show.speed = SPEEDS.into_iter().rfind(|&speed| speed < show.speed).unwrap_or(show.speed)
            }
            KeyCode::Equal => {
                show.speed = SPEEDS.into_iter().find(|&speed| speed > show.speed).unwrap_or(show.speed)
            }
            KeyCode::KeyM => show.next_feel(),
            KeyCode::KeyR => show.restart(),
            KeyCode::KeyB => show.next_course(-1),
            KeyCode::KeyN => show.next_course(1),
            KeyCode::KeyV => {
                show.set_engine(if show.engine == Engine::Rapier { Engine::Avian } else { Engine::Rapier })
            }
            KeyCode::KeyG => {
                view.layout = if view.layout == Layout::Split { Layout::Ghosts } else { Layout::Split }
            }
            KeyCode::KeyC => show.focus = (show.focus + 1) % show.takes.len(),
            KeyCode::Digit1 => view.overlays.trails ^= true,
            KeyCode::Digit2 => view.overlays.ups ^= true,
            KeyCode::Digit3 => view.overlays.queries ^= true,
            KeyCode::Digit4 => view.overlays.fields ^= true,
            KeyCode::Digit5 => view.overlays.paths ^= true,
            KeyCode::KeyK | KeyCode::F5 => save(show, Show::played_file),
            KeyCode::KeyL | KeyCode::F6 => save(show, Show::settings_file),
            KeyCode::KeyH | KeyCode::F1 => view.help ^= true,
            _ => {}
        }
    }
}

type Mouse<'w> =
    (Res<'w, ButtonInput<MouseButton>>, Res<'w, AccumulatedMouseMotion>, Res<'w, AccumulatedMouseScroll>);

/// Lets time pass, with the player's hands on the cameras and, in play, on the characters.
pub(crate) fn play(
    (time, keys, gamepads): (Res<Time>, Res<ButtonInput<KeyCode>>, Query<&Gamepad>),
    fingers: Res<Fingers>,
    ((buttons, motion, scroll), egui, window): (Mouse, Res<EguiWantsInput>, Single<&Window>),
    (mut show, view): (NonSendMut<Show>, Res<View>),
    mut panes: Query<(&mut Pane, &Transform)>,
    mut dragging: Local<bool>,
) {
    let pointer = window.cursor_position().filter(|_| !view.is_covered(&show, &egui));
    let over = pointer.and_then(|pointer| view.panes(&show).find(|(_, pane)| pane.contains(pointer)));
    if buttons.get_just_pressed().next().is_some() {
        *dragging = over.is_some();
        show.focus = over.map_or(show.focus, |(index, _)| index);
    }
    *dragging &= buttons.get_pressed().next().is_some();

    // The keys are a control's for as long as it has the focus.
    let none = ButtonInput::default();
    let keys = if egui.wants_any_keyboard_input() { &none } else { &*keys };
    let pad = |read: fn(&Gamepad) -> Vec2| gamepads.iter().map(read).sum::<Vec2>();
    let held_orbit =
        Vec2::X * axis(keys, KeyCode::KeyQ, KeyCode::KeyE) + pad(Gamepad::right_stick) * Vec2::new(1.0, -1.0);
    let orbit = held_orbit * ORBIT_RATE * time.delta_secs()
        + fingers.drag * DRAG_RATE
        + if *dragging { motion.delta * DRAG_RATE } else { Vec2::ZERO };
    let wheel = if over.is_some() && scroll.delta.y != 0.0 { scroll.delta.y.signum() } else { 0.0 };
    let held_zoom = axis(keys, KeyCode::KeyX, KeyCode::KeyZ) * ZOOM_RATE * time.delta_secs();
    let zoom = ZOOM_STEP.powf(wheel + held_zoom) * fingers.zoom;
    let mut camera = Quat::IDENTITY;
    for (mut pane, transform) in &mut panes {
        pane.camera.orbit(orbit);
        let settings = &mut pane.camera.settings;
        settings.distance = (settings.distance * zoom).clamp(*DISTANCES.start(), *DISTANCES.end());
        if show.mode == Mode::Course && (orbit != Vec2::ZERO || zoom != 1.0) {
            show.orbit = Some(Vec3::new(
                settings.bearing.to_degrees(),
                settings.pitch.to_degrees(),
                settings.distance,
            ));
        }
        if pane.take == show.focus {
            camera = transform.rotation;
        }
    }

    let stick = Vec2::new(axis(keys, KeyCode::KeyA, KeyCode::KeyD), axis(keys, KeyCode::KeyS, KeyCode::KeyW))
        + pad(Gamepad::left_stick)
        + fingers.stick;
    show.is_thrusting = held(keys, KeyCode::ShiftLeft) || held(keys, KeyCode::ShiftRight);
    let jump = held(keys, KeyCode::Space)
        || fingers.jump
        || gamepads
            .iter()
            .any(|pad| pad.pressed(GamepadButton::South) || pad.just_pressed(GamepadButton::South));
    let dt = show.course.time_of(1) as f32;
    let gain = TURN_GAIN.min(show.course.tick_rate() as f32 / 2.0);
    let most = show.course.character().feel.turn_speed;
    show.advance(time.delta_secs_f64(), |steering, take| {
        let body = take.last().moment.row.place.to_pose().rotation;
        let mut intent = Stick::default().with_turn_gain(gain).intent(stick, camera, body, dt);
        if intent.turn.abs() > most {
            intent = Stick::default()
                .with_turn_gain(gain * most / intent.turn.abs())
                .intent(stick, camera, body, dt);
        }
        intent.jump = jump;
        steering.set(intent);
    });
}
