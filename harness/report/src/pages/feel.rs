//! How each contestant answers the player.

use gravlab_study::Feel;
use itertools::Itertools;

use crate::page::Page;
use crate::table::Table;

const LEGEND: &str = "On flat ground. Start, stop and reverse are the seconds until nine tenths of the change of speed is \
    made, and turn is in degrees a second, of 3,600 asked for. Air is the share of a change of walk that is made in a quarter second of flight. \
    Late and early are the seconds by which a press may miss the ground and still jump, up to 0.5. Tap is a tap's \
    height over a hold's. Fall is in its own heights a second, after thirty heights. Add --feel galaxy, or precise, for another feel.";

fn seconds(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.2} s"))
}

fn share(value: Option<f64>) -> String {
    // Adding zero keeps a share that rounds to nothing from having a sign.
    value.map_or("-".into(), |value| format!("{}%", (100.0 * value).round() + 0.0))
}

fn whole(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.0}"))
}

/// A row for each contestant.
pub fn page(feels: &[Feel]) -> Page {
    let has_engines = feels.windows(2).any(|pair| pair[0].controller == pair[1].controller);
    let mut table =
        Table::new(["controller", "start", "stop", "reverse", "turn", "air", "late", "early", "tap", "fall"]);
    for feel in feels {
        let engine = if has_engines { format!(" on {}", feel.engine) } else { String::new() };
        table.push([
            format!("{}{engine}", feel.controller),
            seconds(feel.start_time),
            seconds(feel.stop_time),
            seconds(feel.reverse_time),
            whole(feel.turn_speed),
            share(feel.air_control),
            seconds(feel.coyote_time),
            seconds(feel.jump_buffer),
            share(feel.tap_ratio),
            feel.fall_speed.map_or("-".into(), |speed| format!("{speed:.1}")),
        ]);
    }
    let mut page = Page::default();
    page.grid(table);
    for feel in feels.iter().filter(|feel| !feel.cannot_give.is_empty()) {
        let keys = feel.cannot_give.iter().map(|metric| metric.key()).join(", ");
        page.text(format!("{} cannot give the stated {keys} on {}.", feel.controller, feel.engine));
    }
    page.note(LEGEND);
    page
}

/// One contestant's figures as a sentence.
pub(crate) fn sentence(feel: &Feel, jumps: bool) -> String {
    let [start, stop, late, early] =
        [feel.start_time, feel.stop_time, feel.coyote_time, feel.jump_buffer].map(seconds);
    let jumping = if jumps {
        let [air, tap] = [feel.air_control, feel.tap_ratio].map(share);
        format!(
            " A press may be {late} late or {early} early, air control is {air}, and a tap rises {tap} of a hold."
        )
    } else {
        String::new()
    };
    format!("It starts in {start} and stops in {stop}.{jumping} `gravlab feel` compares these.")
}
