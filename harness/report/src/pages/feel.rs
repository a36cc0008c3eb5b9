//! How each contestant answers the player.

use gravlab_study::Feel;

use crate::page::Page;
use crate::table::{Table, Tone};

const LEGEND: &str = "On flat ground. Start, stop and reverse are the seconds until nine tenths of the change of speed is \
    made, and at most 2 s are waited. Air is the share of a change of walk that is made in a quarter second of flight. \
    Late and early are the seconds by which a press may miss the ground and still jump, up to 0.5. Tap is a tap's \
    height over a hold's. None is a verdict, and settings change them.";

fn seconds(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.2} s"))
}

fn share(value: Option<f64>) -> String {
    // Adding zero keeps a share that rounds to nothing from having a sign.
    value.map_or("-".into(), |value| format!("{}%", (100.0 * value).round() + 0.0))
}

/// A row for each contestant.
pub fn page(feels: &[Feel]) -> Page {
    let has_engines = feels.windows(2).any(|pair| pair[0].controller == pair[1].controller);
    let mut table = Table::new(["controller", "start", "stop", "reverse", "air", "late", "early", "tap"]);
    for feel in feels {
        table.push([
            if has_engines {
                format!("{} on {}", feel.controller, feel.engine)
            } else {
                feel.controller.clone()
            },
            seconds(feel.start_time),
            seconds(feel.stop_time),
            seconds(feel.reverse_time),
            share(feel.air_control),
            seconds(feel.coyote_time),
            seconds(feel.jump_buffer),
            share(feel.tap_ratio),
        ]);
    }
    let mut page = Page::default();
    page.grid(table);
    page.paragraph(LEGEND, Tone::Faint);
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
