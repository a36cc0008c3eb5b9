//! What might cure a mishap.

use gravlab_core::Needs;
use gravlab_core::field::Aim;
use gravlab_course::spec::{Blend, Down, Field, FieldShape};
use gravlab_course::{Course, Given, Settings, figure};
use gravlab_judge::Moment;
use gravlab_sim::Contestant;
use serde::Serialize;

use super::cause::Cause;
use super::probe::on_its_planet;
use super::trial::Trial;

/// What a remedy changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RemedyKind {
    /// One of the technique's settings.
    Setting,
    /// The level's gravity.
    Field,
    /// The technique.
    Technique,
}

/// A change, and the trial with it made.
pub(super) struct Remedy {
    pub(super) kind: RemedyKind,
    pub(super) words: String,
    pub(super) contestant: Contestant,
    pub(super) course: Course,
}

/// Those to try, in order: the smallest changes first, and the `others` in place of the trial's technique last.
pub(super) fn remedies<'a>(
    trial: &Trial,
    others: impl Iterator<Item = &'a Contestant>,
) -> impl Iterator<Item = Remedy> {
    let (contestant, course, cause) = (trial.before.contestant, &trial.before.course, &trial.cause);
    let settings = settings(contestant, cause).into_iter().filter_map(|(key, value)| {
        let (key, value) = (format!("{}.{key}", contestant.name()), figure(value));
        let change = Settings::new().set(&key, &value).ok()?;
        let (contestant, course) = (contestant.configured(&change).ok()?, course.with(&change).ok()?);
        Some(Remedy { kind: RemedyKind::Setting, words: format!("set `{key}={value}`"), contestant, course })
    });
    let reads_fields = contestant.needs() == Needs::Fields && course.given() == Given::Fields;
    let fields = reads_fields.then(|| fields(contestant, course, cause, &trial.at)).into_iter().flatten();
    // A technique that happens to miss a hole or a drop is no cure for it.
    let others = others
        .filter(|other| !cause.catches_anyone() && other.unsupported(course, trial.before.engine).is_none());
    let techniques = others.flat_map(move |other| {
        [course].into_iter().chain(&trial.afresh).map(move |course| Remedy {
            kind: RemedyKind::Technique,
            words: format!("use `{}`", other.name()),
            contestant: other.clone(),
            course: course.clone(),
        })
    });
    settings.chain(fields).chain(techniques)
}

/// The settings that bear on a cause, by their usual names, each with a value to try.
fn settings(contestant: &Contestant, cause: &Cause) -> Vec<(&'static str, f64)> {
    /// The most that any contestant takes for ground, degrees.
    const STEEPEST: f64 = 85.0;
    let described = contestant.describe();
    let now = |key: &str| described.iter().find(|each| each.key == key)?.value.parse::<f64>().ok();
    let times = |key: &'static str, factors: &[f64]| {
        factors.iter().filter_map(|factor| Some((key, now(key)? * factor))).collect::<Vec<_>>()
    };
    let mut tried = match *cause {
        Cause::SteepFace(angle) => vec![("max_slope", STEEPEST.min((angle / 5.0).ceil() * 5.0 + 5.0))],
        Cause::Step(height) => vec![("step_height", (height * 10.0).ceil() / 10.0 + 0.1)],
        Cause::Gap(_) => [times("snap", &[0.0]), times("step_height", &[2.0, 4.0])].concat(),
        Cause::SharpEdge(_) | Cause::Technique | Cause::Competing(..) => {
            let keys = ["snap", "righting", "blend", "edge_bias", "range", "max_turn_rate"];
            keys.into_iter().flat_map(|key| times(key, &[2.0, 0.5, 0.25])).collect()
        }
        _ => Vec::new(),
    };
    tried.retain(|&(key, value)| now(key).is_some_and(|now| now != value));
    tried
}

/// The changes of gravity that bear on a cause.
fn fields(contestant: &Contestant, course: &Course, cause: &Cause, at: &Moment) -> Vec<Remedy> {
    let (planet, character) = (&course.bodies()[at.planet], course.character());
    let (name, kind) = (planet.name(), RemedyKind::Field);
    let remedy = |words, course| Remedy { kind, words, contestant: contestant.clone(), course };
    let remarked = |down: Down| {
        let is_sound = down != Down::Centre || planet.surface().encloses(Default::default());
        let is_new = course.spec().planets[at.planet].down != down && !planet.follows_fields();
        let course =
            course.edited(|spec| spec.planets[at.planet].down = down).ok().filter(|_| is_new && is_sound)?;
        Some(remedy(format!("set the down of `{name}` to `{}`", down.name()), course))
    };
    let prevailing = || {
        let range = f64::from(character.jump_height + character.capsule.height);
        let mut far = Field::new(FieldShape::surface());
        if planet.down()? == Aim::Centre {
            let ground = on_its_planet(course, at).length() - f64::from(character.capsule.half_height());
            far = Field::new(FieldShape::point());
            (far.offset, far.inverted) = (((ground * 10.0).round() / 10.0).into(), planet.is_hollow());
        }
        (far.on, far.blend) = (Some(name.into()), Blend::Alone);
        let mut near = far.clone();
        (near.priority, near.range) = (1.into(), Some(((range * 10.0).round() / 10.0).into()));
        let words = format!("give `{name}` a field of priority 1 that reaches {range:.1} m from its ground");
        Some(remedy(words, course.edited(|spec| spec.fields.extend([far, near])).ok()?))
    };
    let tried = match cause {
        Cause::Competing(..) if planet.down() != Some(Aim::Flat) => vec![prevailing()],
        Cause::CentreOutside(_) | Cause::SteepFace(_) => vec![remarked(Down::Surface)],
        Cause::SharpEdge(_) | Cause::Gap(_) | Cause::Technique => {
            vec![remarked(Down::Centre), remarked(Down::Surface)]
        }
        _ => Vec::new(),
    };
    tried.into_iter().flatten().collect()
}
