//! Each pane's name, verdict and reason.

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{self, Color32, FontId, Painter, Stroke, StrokeKind};
use gravlab_judge::Grade;

use crate::palette::colour32;
use crate::panes::{Layout, View};
use crate::show::Show;

const MARGIN: f32 = 6.0;
/// How much of a pane each label needs to be at full size, in square logical pixels.
const ROOM: f32 = 50_000.0;

pub(super) fn draw(painter: &Painter, show: &Show, view: &View) {
    for (index, pane) in view.panes(show) {
        let rect = egui::Rect::from_min_max(pane.min.to_array().into(), pane.max.to_array().into());
        let painter = painter.with_clip_rect(rect);
        let mut text = LayoutJob::default();
        text.wrap.max_width = rect.width() - 2.0 * MARGIN;
        let count = if view.layout == Layout::Ghosts { show.takes.len() } else { 1 };
        let is_small = rect.width() < 260.0 || rect.height() < 150.0 || rect.area() < ROOM * count as f32;
        match view.layout {
            Layout::Split => describe(&mut text, show, index, "\n", is_small),
            Layout::Ghosts => {
                (0..show.takes.len()).for_each(|take| describe(&mut text, show, take, "  ", is_small))
            }
        }
        let text = painter.layout_job(text);
        painter.rect_filled(
            rect.with_max_y(rect.min.y + text.size().y + 2.0 * MARGIN),
            0.0,
            Color32::from_black_alpha(190),
        );
        painter.galley(rect.min + egui::Vec2::splat(MARGIN), text, Color32::WHITE);
        let border = if index == show.focus {
            Stroke::new(2.0, colour32(show.takes[index].colour()))
        } else {
            Stroke::new(1.0, Color32::from_gray(40))
        };
        painter.rect_stroke(rect, 0.0, border, StrokeKind::Inside);
    }
}

/// A small pane has smaller words and only the start of its reason, or they would hide it.
fn describe(text: &mut LayoutJob, show: &Show, index: usize, before_reason: &str, is_small: bool) {
    let take = &show.takes[index];
    let name = format!("{}{}  ", if text.is_empty() { "" } else { "\n" }, take.contestant.name());
    let mut add = |words: &str, size: f32, colour: Color32| {
        let size = if is_small { 0.8 * size } else { size };
        text.append(words, 0.0, TextFormat::simple(FontId::proportional(size), colour))
    };
    add(&name, 16.0, colour32(show.takes[index].colour()));
    if take.engine != show.engine {
        add(&format!("on {}  ", take.engine), 16.0, Color32::LIGHT_GRAY);
    }
    let (tone, state) = (take.verdict.as_ref().and_then(|verdict| verdict.grade), take.state(&show.course));
    match tone {
        Some(Grade::Clean) => add(&state.to_uppercase(), 16.0, Color32::LIGHT_GREEN),
        Some(Grade::Rough) => add(&state.to_uppercase(), 16.0, Color32::from_rgb(255, 205, 90)),
        Some(_) => add(&state.to_uppercase(), 16.0, Color32::from_rgb(255, 110, 100)),
        None => add(&state, 16.0, Color32::LIGHT_GRAY),
    }
    if let Some(reason) = take.verdict.as_ref().and_then(|verdict| verdict.chief_reason()) {
        let words = reason.text.split(';').next().filter(|_| is_small).unwrap_or(&reason.text);
        add(&format!("{before_reason}{}", words.replace('`', "")), 12.5, Color32::from_gray(225));
    }
}
