//! The colour of each contestant.

use bevy::color::Color;
use bevy_egui::egui::Color32;

use crate::show::MAX_CONTESTANTS;

/// Each take's colour. None is the green or blue of the ground, and the first four differ in
/// lightness as well as hue.
const COLOURS: [[u8; 3]; MAX_CONTESTANTS] = [
    [255, 140, 40],
    [235, 80, 200],
    [255, 230, 70],
    [90, 200, 255],
    [255, 85, 85],
    [180, 140, 255],
    [245, 245, 245],
    [170, 255, 110],
    [255, 185, 175],
    [60, 255, 215],
    [200, 160, 90],
    [110, 130, 255],
];

pub(crate) fn colour(take: usize) -> [u8; 3] {
    COLOURS[take % COLOURS.len()]
}

pub(crate) fn srgb([red, green, blue]: [u8; 3]) -> Color {
    Color::srgb_u8(red, green, blue)
}

pub(crate) fn colour32([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}
