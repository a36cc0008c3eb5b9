//! The words and buttons over the picture.

use bevy::asset::AssetEventSystems;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, RichText, Ui};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass};
use gravlab_avian::prelude::Walker;
use gravlab_galaxy_rules::{Area, Exit, Hero, Locked, Order, Progress, Setback, Technique};

use crate::controls::{Controls, THROW, round_buttons};

const GOLD: Color32 = Color32::from_rgb(255, 214, 80);
const PALE: Color32 = Color32::from_rgb(228, 232, 250);
/// How long a passing message stays, s.
const WHILE: f32 = 6.0;
const INTRODUCTION: &str = "A technique is a way to find down and to walk. This is the best of nine: step to the others, and feel them break.";
const KEYS: &str = "W A S D: walk   Space: jump   Drag, Q, E: look\nShift picks up, throws, dives, pounds or drops through a cloud.";

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        // Or a letter would be missing from the first frame that has it.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(EguiPrimaryContextPass, draw);
}

/// What the player should be told now.
#[derive(SystemParam)]
pub(crate) struct Task<'w, 's> {
    progress: Res<'w, Progress>,
    open_exits: Query<'w, 's, &'static Area, (With<Exit>, Without<Locked>)>,
}

impl Task<'_, '_> {
    pub(crate) fn words(&self) -> &'static str {
        let Progress { area, seconds, setback, has_won, .. } = *self.progress;
        match setback {
            _ if has_won => "You got the grand star! Press N, or next, for a new round.",
            Some((setback, time)) if seconds < time + WHILE => setback.words(),
            _ if self.open_exits.iter().any(|&own| own == area) => {
                "The way on is open: go to the beam of light."
            }
            _ if self.progress.solved.contains(&area) => "Done: the gem is free. Go and get it.",
            _ => area.task(),
        }
    }
}

/// What the player should be told about the technique.
#[derive(SystemParam)]
struct Hint<'w, 's> {
    technique: Res<'w, Technique>,
    time: Res<'w, Time>,
    /// When and where the player last chose one.
    swapped: Local<'s, Option<(f32, Area)>>,
}

impl Hint<'_, '_> {
    /// Its words, and whether they are more urgent than the task. They are so only for a while, and in one area.
    fn update(&mut self, progress: &Progress) -> (&'static str, bool) {
        let now = self.time.elapsed_secs();
        if self.technique.is_changed() && !self.technique.is_added() {
            *self.swapped = Some((now, progress.area));
        }
        let is_new = self.technique.number() == 1 && self.swapped.is_none();
        let shown = self.swapped.or(is_new.then_some((0.0, progress.area)));
        let is_urgent = shown.is_some_and(|(since, area)| area == progress.area && now < since + WHILE)
            && progress.setback.is_none_or(|(_, at)| at + WHILE < progress.seconds)
            && !progress.has_won;
        (if is_new { INTRODUCTION } else { self.technique.weakness }, is_urgent)
    }
}

fn score(&Progress { area, coins, gems, falls, seconds, has_won, .. }: &Progress) -> String {
    if has_won {
        format!("Time {}:{:02}   Coins: {coins}   Falls: {falls}", seconds as u32 / 60, seconds as u32 % 60)
    } else {
        format!("{area}   Coins: {coins}   Gems: {gems}")
    }
}

fn draw(
    mut contexts: EguiContexts,
    (task, mut hint): (Task, Hint),
    (mut controls, mouse): (ResMut<Controls>, Res<ButtonInput<MouseButton>>),
    hero: Single<&Walker, With<Hero>>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    // Or Space would press the button that was last clicked.
    context.memory_mut(|memory| memory.stop_text_input());
    let (about, is_urgent) = hint.update(&task.progress);
    let (technique, score) = (&hint.technique, score(&task.progress));
    let (size, is_by_touch) = (context.viewport_rect().size(), controls.has_been_touched);
    // One small card along the top leaves the picture, and the bottom corners, free.
    let is_small = is_by_touch || size.x < 560.0 || size.y < 480.0;
    let words = |text: &str| RichText::new(text).size(if is_small { 12.0 } else { 14.0 }).color(PALE);
    let [red, green, blue] = technique.colour();
    let name = format!("{} of {}: {}", technique.number(), Technique::COUNT, technique.name);
    let name = words(&name).strong().color(Color32::from_rgb(red, green, blue));

    controls.buttons.clear();
    let mut buttons = |ui: &mut Ui| {
        let feel = format!("{} feel", hero.character.feel.name().unwrap_or_default());
        for (key, label, order) in [
            ("G", "<", Order::SwapBack),
            ("T", ">", Order::Swap),
            ("M", &feel, Order::NextFeel),
            ("R", "respawn", Order::Respawn(Setback::Asked)),
            ("N", "next", Order::Visit(task.progress.area.next())),
        ] {
            let label = if is_by_touch { label.into() } else { format!("{key}: {label}") };
            let button = ui.add(
                egui::Button::new(words(&label)).sense(egui::Sense::CLICK).min_size([34.0, 28.0].into()),
            );
            let egui::Rect { min, max } = button.rect;
            controls.buttons.push((Rect::new(min.x, min.y, max.x, max.y), order));
            if button.clicked() && mouse.just_released(MouseButton::Left) {
                commands.trigger(order);
            }
        }
    };
    if is_small {
        card(context, Align2::LEFT_TOP, size.x - 24.0, 6.0, |ui| {
            ui.horizontal_wrapped(|ui| {
                buttons(ui);
                ui.add(egui::Label::new(name).extend());
            });
            ui.horizontal_wrapped(|ui| {
                ui.label(words(&score).color(GOLD));
                ui.label(words(if is_urgent { about } else { task.words() }));
            });
        });
    } else {
        card(context, Align2::LEFT_TOP, 440.0, 10.0, |ui| {
            ui.label(words(&score).size(19.0).color(GOLD));
            ui.label(words(task.words()));
        });
        card(context, Align2::LEFT_BOTTOM, 440.0, 10.0, |ui| {
            ui.label(name.size(18.0));
            ui.label(words(about));
            ui.horizontal_wrapped(buttons);
            ui.label(words(KEYS).size(12.0));
        });
    }
    if is_by_touch {
        touch_pad(context, &controls);
    }
    Ok(())
}

fn card(context: &egui::Context, corner: Align2, width: f32, margin: f32, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new()
        .fill(Color32::from_rgba_unmultiplied(14, 10, 40, 190))
        .corner_radius(10)
        .inner_margin(margin);
    egui::Area::new(egui::Id::new(corner)).anchor(corner, corner.to_sign() * -margin).show(context, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(width);
            contents(ui);
        })
    });
}

fn touch_pad(context: &egui::Context, controls: &Controls) {
    let (painter, glass) =
        (context.layer_painter(egui::LayerId::background()), Color32::from_black_alpha(110));
    let at = |point: Vec2| egui::pos2(point.x, point.y);
    let size = Vec2::new(context.viewport_rect().width(), context.viewport_rect().height());
    for ((middle, radius), label) in round_buttons(size).into_iter().zip(["jump", "act"]) {
        painter.circle(at(middle), radius, glass, (2.0, PALE));
        painter.text(
            at(middle),
            Align2::CENTER_CENTER,
            label,
            egui::FontId::proportional(17.0),
            Color32::WHITE,
        );
    }
    let resting = Vec2::new(THROW + 20.0, size.y - THROW - 20.0);
    let (middle, thumb) = controls.thumb.unwrap_or((resting, resting));
    painter.circle(at(middle), THROW, glass, (2.0, PALE));
    painter.circle_filled(
        at(middle + (thumb - middle).clamp_length_max(THROW)),
        THROW / 2.0,
        PALE.gamma_multiply(0.7),
    );
}
