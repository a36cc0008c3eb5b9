//! The words and buttons over the picture.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, RichText, Ui};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass};
use gravlab_avian::prelude::Walker;
use gravlab_galaxy_rules::{Area, Exit, Hero, Locked, Order, Progress, Technique};

use crate::controls::{Controls, THROW, jump_button};

const GOLD: Color32 = Color32::from_rgb(255, 214, 80);
const PALE: Color32 = Color32::from_rgb(228, 232, 250);
const MARGIN: f32 = 10.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default()).add_systems(EguiPrimaryContextPass, draw);
}

type Open = (With<Exit>, Without<Locked>);

fn draw(
    mut contexts: EguiContexts,
    (progress, technique, controls): (Res<Progress>, Res<Technique>, Res<Controls>),
    open_exits: Query<&Area, Open>,
    hero: Single<&Walker, With<Hero>>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    // Or Space would press the button that was last clicked.
    context.memory_mut(|memory| memory.stop_text_input());
    let is_open = open_exits.iter().any(|&area| area == progress.area);
    card(context, Align2::LEFT_TOP, |ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new(progress.area.to_string()).size(22.0).color(Color32::WHITE));
            ui.label(
                RichText::new(format!("  Coins: {}   Gems: {}", progress.coins, progress.gems))
                    .size(17.0)
                    .color(GOLD),
            );
        });
        ui.label(words(if is_open {
            "The way on is open: go to the beam of light."
        } else {
            progress.area.task()
        }));
    });
    card(context, Align2::LEFT_BOTTOM, |ui| {
        ui.label(RichText::new(technique.name).size(18.0).color(GOLD));
        ui.label(words(technique.weakness));
        ui.horizontal_wrapped(|ui| {
            let feel = format!("M: {} feel", hero.character.feel.name().unwrap_or_default());
            let orders = [
                ("Shift: act", Order::Act),
                ("T: swap technique", Order::Swap),
                (feel.as_str(), Order::NextFeel),
                ("R: respawn", Order::Respawn),
                ("N: next area", Order::Visit(progress.area.next())),
            ];
            for (label, order) in orders {
                if ui
                    .add(
                        egui::Button::new(words(label))
                            .sense(egui::Sense::CLICK)
                            .min_size([0.0, 28.0].into()),
                    )
                    .clicked()
                {
                    commands.trigger(order);
                }
            }
        });
        if !controls.has_been_touched {
            ui.label(words("W A S D: walk   Space: jump   Drag, Q, E: look\nAct picks up, throws, dives, pounds or drops through a cloud.").size(12.0));
        }
    });
    if progress.has_won {
        card(context, Align2::CENTER_CENTER, |ui| {
            let (minutes, seconds) = (progress.seconds as u32 / 60, progress.seconds as u32 % 60);
            ui.label(RichText::new("You got the grand star!").size(30.0).color(GOLD));
            ui.label(words(&format!(
                "Time {minutes}:{seconds:02}. Coins: {}. Falls: {}.",
                progress.coins, progress.falls
            )));
            ui.label(words("Press N to go round again, and T to feel how the other techniques cope."));
        });
    }
    if controls.has_been_touched {
        touch_pad(context, &controls);
    }
    Ok(())
}

fn words(text: &str) -> RichText {
    RichText::new(text).size(14.0).color(PALE)
}

fn card(context: &egui::Context, corner: Align2, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new()
        .fill(Color32::from_rgba_unmultiplied(14, 10, 40, 190))
        .corner_radius(10)
        .inner_margin(MARGIN);
    let width = (context.viewport_rect().width() - 4.0 * MARGIN).min(440.0);
    egui::Area::new(egui::Id::new(corner)).anchor(corner, corner.to_sign() * -MARGIN).show(context, |ui| {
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
    let (button, radius) =
        jump_button(Vec2::new(context.viewport_rect().width(), context.viewport_rect().height()));
    painter.circle(at(button), radius, glass, (2.0, PALE));
    painter.text(at(button), Align2::CENTER_CENTER, "jump", egui::FontId::proportional(18.0), Color32::WHITE);
    if let Some((middle, thumb)) = controls.thumb {
        painter.circle(at(middle), THROW, glass, (2.0, PALE));
        painter.circle_filled(at(middle + (thumb - middle).clamp_length_max(THROW)), THROW / 2.0, PALE);
    }
}
