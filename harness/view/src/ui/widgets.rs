//! Rows, sliders and scrolling, for the panels.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Response, Ui};

/// A name in a column of its own, and then a widget.
pub(super) fn row<R>(ui: &mut Ui, name: &str, about: &str, widget: impl FnOnce(&mut Ui) -> R) -> R {
    const WIDTH: f32 = 100.0;
    let row = ui.horizontal(|ui| {
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        ui.allocate_ui_with_layout([WIDTH, 16.0].into(), layout, |ui| {
            ui.set_min_width(WIDTH);
            ui.add(egui::Label::new(name).truncate()).on_hover_text(about);
        });
        widget(ui)
    });
    row.inner
}

/// A slider, with its number and its unit.
pub(super) fn slider(ui: &mut Ui, value: &mut f32, range: RangeInclusive<f32>, unit: &str) -> Response {
    let unit = match unit {
        "" => "ratio".into(),
        unit => unit.replace("^2", "²").replace("degrees", "°"),
    };
    ui.spacing_mut().slider_width = 72.0;
    let slider = egui::Slider::new(value, range.clone())
        .logarithmic(range.end() / range.start().max(0.1) > 100.0)
        .smallest_positive(0.01)
        .clamping(egui::SliderClamping::Edits)
        .suffix(format!(" {unit}"));
    let slider = if unit == "jumps" { slider.integer() } else { slider };
    ui.add(slider.update_while_editing(false))
}

/// A slider for what is slow to take up. It gives its new value only once it is let go.
pub(super) fn patient_slider(ui: &mut Ui, value: f32, range: RangeInclusive<f32>, unit: &str) -> Option<f32> {
    let id = ui.next_auto_id().with("held");
    let mut held = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(value);
    if slider(ui, &mut held, range, unit).dragged() {
        ui.data_mut(|data| data.insert_temp(id, held));
        return None;
    }
    (held != value).then_some(held)
}

/// Scrolls to the control that the keys have just reached, if it is among those drawn in `ui`.
pub(super) fn reveal_focus(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.read_response(id));
    if let Some(control) = focused.filter(|each| each.gained_focus() && ui.min_rect().intersects(each.rect)) {
        control.scroll_to_me(None);
    }
}
