//! The page of what `explore` found.

use std::cmp::Reverse;

use gravlab_core::glam::DVec3;
use gravlab_core::solid::Mesh;
use gravlab_course::{Result, figure};
use gravlab_judge::{Timeline, Verdict};
use gravlab_study::{Found, Shown, Spot};
use minijinja::context;
use serde_json::{Value, json};

use super::assets;
use super::blobs::{Blob, Blobs};
use super::data::hex;
use super::level::{level, mesh};
use super::sketch::Sketch;
use crate::findings::{Findings, middle, trouble, worst};
use crate::standing::graded;

/// No contestant has this colour.
const CURED: &str = "#8dffb0";

impl Findings<'_> {
    /// The whole page. With the address of a site's `viewer`, it links to that site.
    pub fn to_html(self, viewer: Option<&str>) -> Result<String> {
        let (mut blobs, (least, greatest)) = (Blobs::default(), self.terrain.bounds);
        let pin = |group: &[Found]| {
            let up = group.iter().map(|find| find.up).sum::<DVec3>().normalize_or(group[0].up);
            json!({ "position": middle(group).to_array(), "up": up.to_array(), "grade": group[0].grade, "number": group[0].place })
        };
        let mut worst_first: Vec<_> = self.places().collect();
        worst_first.sort_by_key(|group| Reverse(group[0].grade));
        let drawn = Blob::of(&level(self.terrain.course(), &mut blobs));
        let cut_off = self.survey.cut_off.iter().flatten();
        let data = json!({
            "level": blobs.add(drawn),
            "unreached": blobs.add(mesh(&patches(self.survey.unreached.iter(), self.survey.spot_area, 1.0))),
            "cut_off": blobs.add(mesh(&patches(cut_off.flat_map(|part| &part.spots), self.survey.spot_area, 2.0))),
            "bounds": [least.to_array(), greatest.to_array()],
            "pins": worst_first.into_iter().map(pin).collect::<Vec<_>>(),
            "finds": self.survey.finds.iter().map(|find| replay(find, &mut blobs)).collect::<Vec<_>>(),
        });
        let mut numbers = 0..;
        let place = |group: &[Found]| {
            let finds = group.iter().zip(numbers.by_ref()).map(|(find, number)| {
                let (graded, own) =
                    (graded(find.grade, find.severity).0, minijinja::Value::from_serialize(find));
                let (reason, can_be_watched) = (&find.shown_reason, !find.shown.is_empty());
                context! { number, graded, reason, can_be_watched, trouble => trouble(find), ..own }
            });
            let near =
                middle(group).to_array().map(|along| figure((along * 10.0).round() / 10.0 + 0.0)).join(", ");
            let is_cured = group.iter().any(|find| find.remedy.is_some());
            let finds: Vec<_> = finds.collect();
            context! { near, is_cured, grade => group[0].grade, why => worst(group).why, finds }
        };
        let [summary, reach] = [self.summary(), self.reach()].map(|text| text.replace("m^2", "m²"));
        let page = context! {
            summary, reach,
            site => viewer.map(assets::site_of),
            level => self.level.display().to_string(),
            advice => self.advice(),
            warnings => self.terrain.warnings(),
            omissions => self.omissions(),
            counts => self.counts(),
            places => self.places().map(place).collect::<Vec<_>>(),
        };
        assets::render("doctor.html", page, &data, blobs)
    }
}

/// A hexagon over each spot. Together they leave some of the ground to be seen.
fn patches<'a>(spots: impl Iterator<Item = &'a Spot>, area: f64, layer: f64) -> Mesh {
    let radius = area.sqrt() / 2.0;
    Mesh::weld(spots.flat_map(|spot| {
        let ((across, along), middle) =
            (spot.normal.any_orthonormal_pair(), spot.point + spot.normal * radius * layer / 5.0);
        let corner = move |index: u8| {
            let (sin, cos) = (f64::from(index) * 60_f64.to_radians()).sin_cos();
            middle + (across * cos + along * sin) * radius
        };
        (1..5).map(move |index| [0, index, index + 1].map(corner))
    }))
}

/// `web/types.d.ts` calls it a `Replay`.
fn replay(find: &Found, blobs: &mut Blobs) -> Option<Value> {
    let course = &find.shown.first()?.course;
    let drawn = Blob::of(&level(course, blobs));
    let level = blobs.add(drawn);
    let take = |(Shown { label, course, trace }, colour): (&Shown, String)| {
        let timeline = Timeline::new(course, trace);
        let verdict = Verdict::of_timeline(&timeline, trace);
        let Sketch(run) = Sketch::of(&timeline, &verdict);

        let cell = json!({ "grade": verdict.grade, "failed_at": verdict.failed_at(), "run": run.map(|run| blobs.add(run)) });
        json!({ "contestant": { "name": label, "colour": colour }, "cell": cell })
    };
    let cast: Vec<_> = find.shown.iter().zip([hex(&find.controller), CURED.into()]).map(take).collect();
    let pin = json!({ "position": find.position, "up": find.up.to_array(), "grade": find.grade, "number": find.place });
    let (ticks, rate) = (course.ticks(), course.tick_rate());
    Some(
        json!({ "level": level, "ticks": ticks, "tick_rate": rate, "cast": cast, "pin": pin, "time": find.shown_at }),
    )
}
