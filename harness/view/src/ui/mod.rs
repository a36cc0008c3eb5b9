//! The interface around the panes.

mod labels;
mod side;
mod timeline;
mod widgets;

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraOutputMode;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::render_resource::BlendState;
use bevy_egui::egui::{self, Color32, FocusDirection, Key, Ui};
use bevy_egui::{
    EguiContexts, EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass,
    PrimaryEguiContext,
};
use gravlab_sim::Engine;

use crate::controls::HELP;
use crate::panes::{Layout, View};
use crate::show::{MAX_CONTESTANTS, Mode, Show};

/// In logical pixels: the side panel, and the least window that has room for it beside the panes.
const SIDE: f32 = 290.0;
const NARROW: f32 = 760.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        // Or a letter would be missing from the first frame that has it.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(Startup, add_camera)
        .add_systems(EguiPrimaryContextPass, draw);
}

/// A camera of its own, or the interface would be squeezed into the first pane.
fn add_camera(mut commands: Commands, mut settings: ResMut<EguiGlobalSettings>) {
    settings.auto_create_primary_context = false;
    let over_the_panes = Camera {
        order: MAX_CONTESTANTS as isize,
        output_mode: CameraOutputMode::Write {
            blend_state: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            clear_color: ClearColorConfig::None,
        },
        clear_color: ClearColorConfig::Custom(Color::NONE),
        ..default()
    };
    commands.spawn((PrimaryEguiContext, Camera2d, RenderLayers::none(), Msaa::Off, over_the_panes));
}

fn draw(
    mut contexts: EguiContexts,
    mut show: NonSendMut<Show>,
    mut view: ResMut<View>,
    mut signal: Local<timeline::Signal>,
) -> Result {
    let context = contexts.ctx_mut()?;
    // Tab is the browser's, and the arrows step through time.
    let turned = [(Key::PageDown, FocusDirection::Next), (Key::PageUp, FocusDirection::Previous)]
        .into_iter()
        .find(|&(key, _)| context.input(|input| input.key_pressed(key)));
    context.memory_mut(|memory| memory.move_focus(turned.map_or(FocusDirection::None, |(_, way)| way)));
    context.all_styles_mut(|style| style.visuals.override_text_color = Some(Color32::from_gray(215)));
    let builder =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let mut root = Ui::new(context.clone(), "root".into(), builder);

    let size = context.viewport_rect().size();
    let is_narrow = size.x < NARROW;
    egui::Panel::top("top").show(&mut root, |ui| top_bar(ui, &mut show, &mut view, is_narrow));
    if !is_narrow {
        egui::Panel::left("side")
            .resizable(false)
            .exact_size(SIDE)
            .show(&mut root, |ui| side::draw(ui, &mut show, &mut view));
    }
    // A low window keeps its room for the panes.
    let plot_height = Some(if is_narrow { 90.0 } else { 125.0 }).filter(|_| size.y >= 560.0);
    egui::Panel::bottom("timeline")
        .resizable(false)
        .show(&mut root, |ui| timeline::draw(ui, &mut show, &mut signal, plot_height));
    if is_narrow && view.options {
        egui::Panel::bottom("options")
            .resizable(false)
            .exact_size(0.65 * root.available_height())
            .show(&mut root, |ui| side::draw(ui, &mut show, &mut view));
    }
    let area = root.available_rect_before_wrap();
    view.area = Rect::new(area.min.x, area.min.y, area.max.x, area.max.y);
    labels::draw(root.painter(), &show, &view);

    dialog(context, "Keys", &mut view.help, |ui| {
        egui::Grid::new("keys").striped(true).max_col_width(size.x - 130.0).show(ui, |ui| {
            for (keys, action) in HELP {
                ui.strong(keys);
                ui.label(action);
                ui.end_row();
            }
        });
    });
    let mut is_open = show.error.is_some();
    dialog(context, "That cannot be done", &mut is_open, |ui| {
        _ = ui.monospace(show.error.as_deref().unwrap_or_default())
    });
    show.error.take_if(|_| !is_open);
    Ok(())
}

fn dialog(context: &egui::Context, title: &str, is_open: &mut bool, contents: impl FnOnce(&mut Ui)) {
    let room = (context.viewport_rect().size() - egui::vec2(30.0, 70.0)).min([700.0, 600.0].into());
    egui::Window::new(title)
        .open(is_open)
        .collapsible(false)
        .resizable(false)
        .default_size(room)
        .max_size(room)
        .anchor(egui::Align2::CENTER_CENTER, [0.0; 2])
        .show(context, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| {
                let presses = |key| ui.input(|input| input.num_presses(key)) as f32;
                ui.scroll_with_delta(
                    egui::Vec2::Y * 60.0 * (presses(Key::ArrowUp) - presses(Key::ArrowDown)),
                );
                contents(ui);
            })
        });
}

fn top_bar(ui: &mut Ui, show: &mut Show, view: &mut View, is_narrow: bool) {
    ui.horizontal_wrapped(|ui| {
        egui::ComboBox::from_id_salt("course")
            .selected_text(show.course.name())
            .width(if is_narrow { 150.0 } else { 190.0 })
            .height(600.0)
            .show_ui(ui, |ui| {
                for name in show.course_names() {
                    if ui.selectable_label(name == show.course.name(), &name).clicked() {
                        show.set_course(&name);
                    }
                }
                widgets::reveal_focus(ui);
            });
        ui.separator();
        ui.label("physics:");
        for &engine in Engine::ALL {
            if ui.selectable_label(show.engine == engine, engine.name()).clicked() {
                show.set_engine(engine);
            }
        }
        ui.separator();
        for (mode, label) in [(Mode::Course, "course"), (Mode::Play, "play")] {
            if ui.selectable_label(show.mode == mode, label).clicked() {
                show.set_mode(mode);
            }
        }
        ui.separator();
        ui.selectable_value(&mut view.layout, Layout::Split, "panes");
        ui.selectable_value(&mut view.layout, Layout::Ghosts, "ghosts");
        ui.separator();
        ui.toggle_value(&mut view.help, "H: help");
        if is_narrow {
            ui.toggle_value(&mut view.options, "settings");
        }
    });
    let about = match show.mode {
        Mode::Course => show.course.about(),
        Mode::Play if is_narrow => "W A S D and Space, or touch: left walks, right jumps.",
        Mode::Play if show.thrust() > 0.0 => {
            "W A S D to walk, Space to jump, Shift to thrust, drag to look round."
        }
        Mode::Play => {
            "W A S D to walk, Space to jump, drag to look round, C to take another's view, K to save this as a course."
        }
    };
    let wrap = if is_narrow { egui::TextWrapMode::Truncate } else { egui::TextWrapMode::Wrap };
    ui.add(egui::Label::new(about.replace('`', "")).wrap_mode(wrap));
    if !show.notice.is_empty() {
        ui.add(
            egui::Label::new(egui::RichText::new(show.notice.replace('`', "")).color(Color32::YELLOW))
                .wrap_mode(wrap),
        );
    }
}
