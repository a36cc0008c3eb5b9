//! `gravlab recommend`.

use serde_json::json;

use super::Finish;
use super::options::{Session, progress};
use crate::bench::{Scene, Setting};
use crate::output::{Page, Sheet, Tone, figure};
use crate::recommend::{Advice, Candidate, Game, courses};
use crate::results::JSON_VERSION;
use crate::{Comparison, Contestant, Engine, Result, Results};

pub(super) fn run(session: &Session, game: Game) -> Result<Finish> {
    /// Enough to rank by, and quick with a large crowd.
    const ROUNDS: u32 = 5;
    let game = game.complete()?;
    let (engines, courses) = (session.engines(game.engine.as_slice())?, courses(&game, &session.settings)?);
    session.settings.check_params(&courses)?;
    // A rival works here only with what the harness adds to it, so it is not something to ship.
    let contestants =
        session.registry.iter().filter(|each| !each.is_preset() && !each.is_rival()).cloned().collect();
    let comparison = Comparison::new(contestants, courses, engines);
    let bar = progress(comparison.len());
    let results = Results { cells: comparison.map(&|| bar.inc(1), |job| job.cell(job.verdict())) };
    drop(bar);

    let mut candidates: Vec<_> =
        comparison.contestants.iter().map(|each| Candidate::new(each, &comparison, &results)).collect();
    let fitting: Vec<_> = comparison
        .contestants
        .iter()
        .zip(&candidates)
        .filter(|(_, candidate)| candidate.fits)
        .map(|(each, _)| each.clone())
        .collect();
    let scene = if game.needs("meshes") { Scene::Mesh } else { Scene::Sphere };
    let setting = Setting::new(
        scene,
        game.crowd.unwrap_or(1) as usize,
        &session.settings.clone().and(&game.settings()?),
    )?;
    let costs = super::bench::costs(&setting, &fitting, &comparison.engines, ROUNDS);
    let budget = game.budget.unwrap_or(500.0 / comparison.courses[0].tick_rate());
    candidates.iter_mut().for_each(|candidate| candidate.charge(&costs, budget));
    let advice = Advice::new(candidates, &game);

    let best = advice.candidates.first().map(|best| session.registry.get(&best.controller)).transpose()?;
    let snippets = best.and_then(|best| snippets(best, comparison.engines[comparison.engines.len() - 1]));
    let document = json!({
        "version": JSON_VERSION, "game": game, "courses": comparison.courses.len(), "pick": advice.pick, "closest": advice.closest,
        "candidates": advice.candidates, "dependencies": snippets.as_ref().map(|both| &both.0), "code": snippets.as_ref().map(|both| &both.1),
    });
    session.print(&document, || sheet(&advice), || page(&game, &comparison, &advice, snippets.clone()))?;
    Ok(Finish::Done)
}

/// The lines for `Cargo.toml`, and those that put a technique in a Bevy game.
fn snippets(contestant: &Contestant, engine: Engine) -> Option<(String, String)> {
    let (name, package) = (contestant.name(), contestant.package?);
    let (features, physics, planet) = match engine {
        Engine::Rapier => (
            ", features = [\"bevy\"]",
            "RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule()",
            "RigidBody::Fixed, Collider::ball(10.0)",
        ),
        Engine::Avian => ("", "PhysicsPlugins::default()", "RigidBody::Static, Collider::sphere(10.0)"),
    };
    let engine_crate = if engine == Engine::Rapier { "bevy_rapier3d" } else { "avian3d" };
    let dependencies = format!(
        "gravlab-{name} = {{ path = \"../gravlab/crates/{name}\" }}\ngravlab-{engine} = {{ path = \"../gravlab/crates/{engine}\"{features} }}"
    );
    let code = format!(
        "use gravlab_{engine}::{{{engine_crate}::prelude::*, prelude::*}};\n\n\
         app.add_plugins(({physics}, WalkerPlugin::default()));\n\
         commands.spawn((Planet::SURFACE, {planet}));\n\
         commands.spawn((Walker::new({}::default()), Transform::from_xyz(0.0, 11.0, 0.0)));\n\
         // Each frame, on the walker's Steering:\n\
         steering.set(Intent::new(walk, turn, jump_held));",
        package.controller
    );
    Some((dependencies, code))
}

fn sheet(advice: &Advice) -> Sheet {
    let mut sheet = Sheet::new([
        "controller",
        "fits",
        "needs",
        "lines_of_code",
        "ms_per_tick",
        "failures",
        "first_failure",
    ]);
    for each in &advice.candidates {
        let first = each.failures.first().map(|failure| format!("{}: {}", failure.course, failure.reason));
        let optional = [
            each.lines_of_code.map(|lines| lines.to_string()),
            each.ms_per_tick.map(figure),
            Some(each.failures.len().to_string()),
            first,
        ];
        sheet.push(
            [each.controller.clone(), each.fits.to_string(), each.needs.into()]
                .into_iter()
                .chain(optional.map(Option::unwrap_or_default)),
        );
    }
    sheet
}

fn page(game: &Game, comparison: &Comparison, advice: &Advice, snippets: Option<(String, String)>) -> Page {
    let (mut page, character) = (Page::default(), comparison.courses[0].character());
    let list = |items: Vec<String>| items.join(", ");
    page.paragraph(
        format!(
            "For {} of radius {} m, at {} m/s, {} Hz, with {}: {} courses on {}.",
            list(game.worlds.clone()),
            list(game.radius.iter().copied().map(figure).collect()),
            character.speed,
            comparison.courses[0].tick_rate(),
            list(
                std::iter::once(if game.jumps() {
                    format!("a {} m jump", character.jump_height)
                } else {
                    "no jump".into()
                })
                .chain(game.moves.clone())
                .collect()
            ),
            comparison.courses.len(),
            comparison.engines.iter().map(|engine| engine.name()).collect::<Vec<_>>().join(" and "),
        ),
        Tone::Plain,
    );

    let mut fits = Sheet::new([
        "fits".into(),
        "to author".into(),
        "lines of code".into(),
        format!("ms a tick for {}", game.crowd.unwrap_or(1)),
    ]);
    let mut out = Sheet::new(["ruled out", "fails", "first by"]);
    for each in &advice.candidates {
        match each.failures.first() {
            None => fits.push([
                each.controller.clone(),
                each.needs.into(),
                each.lines_of_code.map_or("-".into(), |lines| lines.to_string()),
                each.ms_per_tick.map_or("-".into(), figure),
            ]),
            Some(first) => out.push([
                each.controller.clone(),
                each.failures.len().to_string(),
                format!("{}: {}", first.course, first.reason),
            ]),
        }
    }
    page.list(fits);
    page.list(out);

    match (&advice.pick, advice.candidates.first()) {
        (Some(pick), _) => {
            let why = match advice.candidates.iter().filter(|each| each.fits).count() {
                1 => "Nothing else fits.",
                _ if Advice::is_crowd(game) => "Of those that fit, it costs your crowd the least.",
                _ => "Of those that fit, it has the least to author, and then the least code.",
            };
            page.paragraph(format!("Pick {pick}. {why}"), Tone::Good);
        }
        (None, Some(best)) => {
            page.paragraph(
                format!(
                    "Nothing fits. Closest: {}. To see what {} fails:",
                    advice.closest.join(", "),
                    best.controller
                ),
                Tone::Bad,
            );
            page.code(
                "sh",
                best.failures.iter().map(|failure| failure.command.as_str()).collect::<Vec<_>>().join("\n"),
            );
        }
        (None, None) => {}
    }
    if let Some((dependencies, code)) = snippets {
        page.code("toml", dependencies);
        page.code("rust", code);
    }
    page
}
