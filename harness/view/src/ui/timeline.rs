//! The bottom panel: the transport, and a plot of every take.

use bevy_egui::egui::{self, Color32, Ui};
use egui_plot::{AxisHints, GridMark, HLine, Line, LineStyle, Plot, VLine};
use gravlab_course::{Bound, Metric, figure};

use crate::files::save;
use crate::palette::colour32;
use crate::show::{Mode, SPEEDS, Show};
use crate::take::Frame;

/// What the plot shows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Signal {
    #[default]
    Lean,
    Clearance,
    Speed,
}

impl Signal {
    fn label(self) -> &'static str {
        match self {
            Self::Lean => "lean (degrees)",
            Self::Clearance => "clearance (m)",
            Self::Speed => "speed (m/s)",
        }
    }

    fn read(self, frame: &Frame) -> f64 {
        match self {
            Self::Lean => frame.moment.tilt(),
            Self::Clearance => frame.moment.clearance,
            Self::Speed => frame.speed,
        }
    }

    /// Where a course's limit on a metric lies on this plot, if it does.
    fn line(self, metric: Metric, bound: Bound, value: f64) -> Option<f64> {
        match (self, metric, bound) {
            (Self::Lean, Metric::UpError, _) | (Self::Speed, Metric::Speed, _) => Some(value),
            (Self::Clearance, Metric::JumpHeight | Metric::LowestJump, _) => Some(value),
            (Self::Clearance, Metric::Penetration, Bound::Max) => Some(-value),
            _ => None,
        }
    }
}

pub(super) fn draw(ui: &mut Ui, show: &mut Show, signal: &mut Signal, plot_height: Option<f32>) {
    ui.add_space(3.0);
    ui.horizontal_wrapped(|ui| transport(ui, show, plot_height.map(|_| &mut *signal)));
    if let Some(height) = plot_height {
        plot(ui, show, *signal, height);
    }
}

fn transport(ui: &mut Ui, show: &mut Show, signal: Option<&mut Signal>) {
    if ui.add_sized([50.0, 18.0], egui::Button::new(if show.paused { "run" } else { "pause" })).clicked() {
        show.toggle_pause();
    }
    if ui.button("restart").clicked() {
        show.restart();
    }
    egui::ComboBox::from_id_salt("speed").selected_text(format!("{}x", show.speed)).width(56.0).show_ui(
        ui,
        |ui| {
            SPEEDS
                .into_iter()
                .for_each(|speed| _ = ui.selectable_value(&mut show.speed, speed, format!("{speed}x")));
        },
    );
    if let Some(signal) = signal {
        egui::ComboBox::from_id_salt("signal").selected_text(signal.label()).width(110.0).show_ui(ui, |ui| {
            [Signal::Lean, Signal::Clearance, Signal::Speed]
                .into_iter()
                .for_each(|each| _ = ui.selectable_value(signal, each, each.label()));
        });
    }
    if show.mode == Mode::Play {
        if ui.button("save as a course").clicked() {
            save(show, Show::played_file);
        }
        ui.label(format!("{:.1} s", show.time));
        return;
    }

    for (label, ticks) in [("< tick", -1.0), ("tick >", 1.0)] {
        if ui.button(label).clicked() {
            show.step(ticks);
        }
    }
    if ui.button("go to failure").clicked() {
        show.seek_failure();
    }
    ui.monospace(format!("{:6.2} s", show.time));
    if ui.available_size_before_wrap().x < 80.0 {
        ui.end_row();
    }
    ui.spacing_mut().slider_width = ui.available_size_before_wrap().x - 8.0;
    let mut time = show.time;
    if ui.add(egui::Slider::new(&mut time, 0.0..=show.end()).show_value(false).smart_aim(false)).changed() {
        show.seek(time);
    }
}

fn plot(ui: &mut Ui, show: &mut Show, signal: Signal, height: f32) {
    /// How much of the past is plotted in play, s.
    const WINDOW: f64 = 10.0;
    /// More points than a plot has pixels would only be slow.
    const MAX_POINTS: usize = 2000;
    let (from, to) = if show.mode == Mode::Play {
        ((show.time - WINDOW).max(0.0), show.time.max(WINDOW))
    } else {
        (0.0, show.end())
    };
    let times =
        AxisHints::new_x().formatter(|mark, _| format!("{} s", figure(mark.value))).label_spacing(0.0..=1.0);
    let values = AxisHints::new_y()
        .label(egui::RichText::new(signal.label()).small())
        .formatter(|mark, _| figure(mark.value))
        .min_thickness(26.0)
        .label_spacing(0.0..=1.0);
    let plot =
        Plot::new("plot").allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    let plot = plot
        .include_x(from)
        .include_x(to)
        .include_y(0.0)
        .include_y(1.0)
        .set_margin_fraction([0.0, 0.08].into())
        .height(height)
        .y_grid_spacer(|input| round_marks(input.bounds))
        .custom_y_axes(vec![values])
        .x_grid_spacer(|input| round_marks(input.bounds))
        .custom_x_axes(vec![times]);
    let clicked = plot.show(ui, |plot| {
        for take in &show.takes {
            let frames = &take.frames[take.frames.partition_point(|frame| frame.moment.row.time < from)..];
            let points = frames
                .iter()
                .step_by(frames.len().div_ceil(MAX_POINTS).max(1))
                .map(|frame| [frame.moment.row.time, signal.read(frame)]);
            plot.line(
                Line::new(take.contestant.name(), points.collect::<Vec<_>>())
                    .color(colour32(take.colour()))
                    .width(1.5),
            );
        }
        if show.mode == Mode::Course {
            for level in show
                .course
                .limits()
                .iter()
                .filter_map(|limit| signal.line(limit.metric, limit.bound, limit.value))
            {
                plot.hline(HLine::new("limit", level).color(Color32::GRAY).style(LineStyle::dashed_loose()));
            }
            plot.vline(VLine::new("now", show.time).color(Color32::WHITE));
        }
        plot.pointer_coordinate().filter(|_| plot.response().is_pointer_button_down_on())
    });
    if let Some(point) = clicked.inner {
        show.seek(point.x);
    }
}

/// From two to five round values. The library's own steps are tenfold, and a low plot then labels only zero.
fn round_marks((least, greatest): (f64, f64)) -> Vec<GridMark> {
    let rough = (greatest - least) / 4.0;
    let decade = 10_f64.powf(rough.log10().floor());
    let step_size =
        decade * [1.0, 2.0, 5.0].into_iter().find(|share| share * decade >= rough).unwrap_or(10.0);
    let steps = (0..5).map(|count| (least / step_size).ceil() + f64::from(count));
    steps
        .map(|steps| GridMark { value: steps * step_size, step_size })
        .filter(|mark| mark.value <= greatest)
        .collect()
}

#[cfg(test)]
mod tests;
