//! The side panel: who is shown, the overlays, the character and the focused contestant's settings.

use bevy_egui::egui::{self, RichText, Ui};
use gravlab_core::settings::{Setting, Value};
use gravlab_course::spec::Down;
use gravlab_sim::{Contestant, MOVER};

use super::widgets::{patient_slider, reveal_focus, row, slider};
use crate::files::save;
use crate::overlays::{FIELD, INTENDED_UP, QUERY_HIT};
use crate::palette::colour32;
use crate::panes::View;
use crate::show::Show;

pub(super) fn draw(ui: &mut Ui, show: &mut Show, view: &mut View) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        model(ui, show);
        ui.strong("Contestants");
        line_up(ui, show);
        ui.separator();

        ui.strong("Overlays");
        ui.checkbox(&mut view.overlays.trails, "trails");
        for (is_on, label, colour) in [
            (&mut view.overlays.ups, "chosen up, and intended (white)", INTENDED_UP),
            (&mut view.overlays.queries, "rays, casts and contacts", QUERY_HIT),
            (&mut view.overlays.fields, "gravity fields", FIELD),
            (&mut view.overlays.paths, "walkable ground, and a path", crate::ways::PATH),
        ] {
            ui.checkbox(is_on, RichText::new(label).color(colour32(colour)));
        }
        if show.course.camera().is_some() {
            ui.checkbox(&mut view.through_course_camera, "look through the course's camera");
        }
        ui.separator();
        character(ui, show);
        ui.separator();

        let (colour, contestant) = (show.takes[show.focus].colour(), &mut show.takes[show.focus].contestant);
        ui.label(
            RichText::new(format!("Settings of {}", contestant.name())).strong().color(colour32(colour)),
        );
        if contestant.settings().into_iter().fold(false, |changed, setting| edit(ui, setting) | changed) {
            show.retune();
        }
        ui.horizontal(|ui| {
            if ui.button("Save to a file").clicked() {
                save(show, Show::settings_file);
            }
            if ui.button("Reset").clicked() {
                show.reset_tuning();
            }
        });
        reveal_focus(ui);
    });
}

/// A row for each technique, with its preset and its pairing beside it.
fn line_up(ui: &mut Ui, show: &mut Show) {
    let mut toggled = None;
    egui::Grid::new("line-up").spacing([4.0, 0.0]).min_row_height(16.0).show(ui, |ui| {
        for technique in show.registry.iter().filter(|each| !each.is_preset()) {
            let is_usual = |each: &Contestant| {
                !each.is_pairing() || (each.mover() == Some(MOVER) && technique.mover().is_none())
            };
            for contestant in show.registry.all().filter(|each| each.technique() == technique.name()) {
                let (name, shown) = (contestant.name(), show.take_named(contestant.name()));
                if !is_usual(contestant) && shown.is_none() {
                    continue;
                }
                let form = name.strip_prefix(technique.name()).filter(|form| !form.is_empty());
                let label = RichText::new(form.unwrap_or(name).trim_start_matches(':'));
                let label =
                    shown.map_or(label.clone(), |take| label.color(colour32(show.takes[take].colour())));
                if ui.checkbox(&mut shown.is_some(), label).on_hover_text(contestant.about()).changed() {
                    toggled = Some(name.to_owned());
                }
            }
            ui.end_row();
        }
    });
    if let Some(name) = toggled {
        show.toggle(&name);
    }
}

/// How the user's model is read.
fn model(ui: &mut Ui, show: &mut Show) {
    let Some((path, before)) = show.model() else { return };
    let (path, mut options) = (path.to_owned(), before);
    ui.strong("Your model");
    row(ui, "scale", "Metres for each of its units", |ui| {
        let slid = patient_slider(ui, before.scale.unwrap_or(1.0) as f32, 0.01..=100.0, "m a unit");
        options.scale = slid.map(f64::from).or(before.scale);
    });
    row(ui, "down", "Where its gravity points, unless its marks say", |ui| {
        for down in [Down::Surface, Down::Centre, Down::Flat] {
            if ui.selectable_label(before.down.unwrap_or_default() == down, down.name()).clicked() {
                options.down = Some(down);
            }
        }
    });
    ui.checkbox(&mut options.hollow, "walk on the inside");
    ui.separator();
    if options != before {
        show.open(&path, options);
    }
}

fn character(ui: &mut Ui, show: &mut Show) {
    let own = show.course.character();
    ui.horizontal(|ui| {
        ui.strong("The character");
        if ui.small_button("Reset").clicked() {
            show.reset_character();
        }
    });
    row(ui, "feel", "How it starts, stops and jumps. M is the next preset", |ui| {
        if ui.button(own.feel.name().unwrap_or("its own")).clicked() {
            show.next_feel();
        }
    });
    for (name, value, range, unit) in [
        ("speed", own.speed, 0.5..=30.0, "m/s"),
        ("jump_height", own.jump_height, 0.2..=10.0, "m"),
        ("gravity", own.gravity, 1.0..=80.0, "m/s²"),
        ("height", own.capsule.height, 2.0 * own.capsule.radius..=6.0, "m"),
        ("radius", own.capsule.radius, 0.1..=own.capsule.half_height(), "m"),
        ("mass", own.mass, 1.0..=1000.0, "kg"),
        ("air_jumps", own.air_jumps as f32, 0.0..=3.0, "jumps"),
    ] {
        let key = format!("character.{name}");
        if let Some(value) = row(ui, name, &key, |ui| patient_slider(ui, value, range, unit)) {
            show.set_number(&key, value);
        }
    }
}

/// Returns whether it was changed.
fn edit(ui: &mut Ui, Setting { key, about, value, .. }: Setting) -> bool {
    row(ui, key, about, |ui| match value {
        Value::Number(mut number) => {
            let mut value = number.get();
            let changed =
                slider(ui, &mut value, number.range.clone(), number.unit).on_hover_text(about).changed();
            if changed {
                number.set(value);
            }
            changed
        }
        Value::Choice(choice) => {
            let before = choice.selected();
            egui::ComboBox::from_id_salt(key).selected_text(before).width(140.0).show_ui(ui, |ui| {
                for &option in choice.options() {
                    if ui.selectable_label(before == option, option).clicked() {
                        choice.select(option);
                    }
                }
            });
            choice.selected() != before
        }
        _ => false,
    })
}
