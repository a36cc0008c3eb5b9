//! `gravlab explore`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, value_parser};
use gravlab_core::glam::DVec3;
use serde::Serialize;
use serde_json::json;

use super::Finish;
use super::options::{Field, Session, progress, warn};
use crate::geometry::Side;
use crate::output::{Page, Sheet, Tone, command_line, figure, file_name, write_files};
use crate::read::Bounds;
use crate::results::JSON_VERSION;
use crate::study::explore::{Mishap, Terrain, group_by_place, roam};
use crate::{Comparison, Engine, Result};

#[derive(Args)]
pub(super) struct Options {
    /// A .glb, .gltf or .obj file
    model: PathBuf,
    /// Metres for each of the model's units
    #[arg(long, value_name = "N", default_value_t = 1.0, allow_negative_numbers = true)]
    scale: f64,
    /// Where the model's gravity points
    #[arg(long, value_enum, ignore_case = true, default_value = "surface")]
    down: Down,
    /// Walk on its inside
    #[arg(long)]
    hollow: bool,
    #[command(flatten)]
    field: Field,
    /// Walkers of each technique
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u64).range(1..=200))]
    walkers: u64,
    /// How long each roams
    #[arg(long, default_value_t = 30.0, allow_negative_numbers = true)]
    seconds: f64,
    /// Another seed gives other walks
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// The folder for the courses that replay the finds
    #[arg(long, value_name = "DIR", default_value = "gravlab-finds")]
    out: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Down {
    /// To its nearest surface
    Surface,
    /// To its origin
    #[value(alias = "center")]
    Centre,
}

#[derive(Serialize)]
struct Found {
    /// Finds that are close together share a number.
    place: usize,
    controller: String,
    engine: Engine,
    kind: Mishap,
    time: f64,
    position: [f64; 3],
    reason: String,
    course: String,
    replay: String,
}

#[derive(Serialize)]
struct Covered {
    controller: String,
    share_covered: f64,
}

pub(super) fn run(session: &Session, options: Options) -> Result<Finish> {
    let terrain = terrain(session, &options)?;
    let seconds = Bounds::new(1.0, 3600.0, "s").check("--seconds", options.seconds)?;
    let seeds = (0..options.walkers).map(|walker| u64::from(options.seed) * 1000 + walker);
    let (texts, courses): (Vec<_>, Vec<_>) =
        seeds.map(|seed| terrain.walk(seed, seconds)).collect::<Result<_>>()?;

    let mut contestants = session.contestants(&options.field)?;
    contestants.retain(|each| !each.is_rival() || !options.field.controller.is_empty());
    let own_engines = options.field.engine.is_empty();
    let engines = if own_engines { vec![Engine::Rapier] } else { session.engines(&options.field.engine)? };
    let comparison = Comparison::new(contestants, courses, engines);
    let bar = progress(comparison.len());
    let walks = comparison.map(&|| bar.inc(1), |mut job| {
        if own_engines {
            job.engine = job.contestant.home_engine();
        }
        let walker =
            comparison.courses.iter().position(|course| course.name() == job.course.name()).unwrap_or(0);
        let outcome = if job.contestant.runs_on(job.engine) { roam(job) } else { Default::default() };
        (job.contestant.name().to_owned(), job.engine, walker, outcome)
    });
    drop(bar);

    let (mut finds, mut files) = (Vec::new(), Vec::new());
    for (controller, engine, walker, (mishaps, _)) in &walks {
        for find in mishaps {
            let name = file_name(&format!(
                "{controller}-{}-{}-{engine}",
                find.mishap.words(),
                comparison.courses[*walker].name()
            ));
            let path = options.out.join(name + ".toml");
            let course = path.display().to_string();
            let flags = session.contestant_flags();
            let replay = command_line(
                ["gravlab", "run", controller, &course, "--engine", engine.name()]
                    .into_iter()
                    .chain(flags.iter().map(String::as_str)),
            );
            let position = find.position.to_array().map(|along| (along * 100.0).round() / 100.0);
            finds.push(Found {
                place: 0,
                controller: controller.clone(),
                engine: *engine,
                kind: find.mishap,
                time: find.time,
                position,
                reason: find.reason.clone(),
                course,
                replay,
            });
            files.push((path, &texts[*walker]));
        }
    }
    write_files(
        &files.iter().map(|(path, text)| (path.as_path(), text.as_bytes())).collect::<Vec<(&Path, _)>>(),
    )?;
    let places = group_by_place(
        &finds.iter().map(|find| DVec3::from(find.position)).collect::<Vec<_>>(),
        (terrain.size() / 10.0).max(2.0),
    );
    finds.iter_mut().zip(places).for_each(|(find, place)| find.place = place + 1);
    finds.sort_by_key(|find| (find.place, find.kind));

    let covered = |name: Option<&str>| {
        terrain.share_covered(
            walks.iter().filter(|walk| name.is_none_or(|name| walk.0 == name)).flat_map(|walk| &walk.3.1),
        )
    };
    let each: Vec<_> = comparison
        .contestants
        .iter()
        .map(|each| Covered { controller: each.name().into(), share_covered: covered(Some(each.name())) })
        .collect();
    let (triangles, in_all) = (terrain.mesh().triangles.len(), covered(None));
    let document = json!({
        "version": JSON_VERSION, "triangles": triangles, "area": terrain.area(), "size": terrain.size(),
        "warnings": terrain.course().warnings(), "share_covered": in_all, "controllers": each, "finds": finds,
    });
    let summary = format!(
        "{}: {triangles} triangles, {} m across. The walkers covered {:.0}% of its {} m^2.",
        options.model.display(),
        figure(terrain.size()),
        100.0 * in_all,
        figure(terrain.area())
    );
    session.print(&document, || Sheet::of_records(&finds), || page(summary, &each, &finds, &options.out))?;
    Ok(Finish::Done)
}

fn terrain(session: &Session, options: &Options) -> Result<Terrain> {
    session.settings.check_params(&[])?;
    let down = if let Down::Centre = options.down { "centre" } else { "surface" };
    let scale = Bounds::new(1e-6, 1e6, "").check("--scale", options.scale)?;
    let terrain = Terrain::load(
        &options.model,
        scale,
        down,
        if options.hollow { Side::Inside } else { Side::Outside },
        &session.settings,
    )?;
    terrain.course().warnings().iter().for_each(|warning| warn(warning));
    let height = f64::from(terrain.course().character().capsule.height);
    if terrain.size() < 2.0 * height {
        warn(&format!(
            "the model is {} m across and the character is {} m tall: try --scale {}",
            figure(terrain.size()),
            figure(height),
            figure(scale * 10.0 * height / terrain.size())
        ));
    }
    Ok(terrain)
}

fn page(summary: String, covered: &[Covered], finds: &[Found], folder: &Path) -> Page {
    let mut page = Page::default();
    page.paragraph(summary, Tone::Heading);
    let mut counts = Sheet::new(["controller", "covered"].into_iter().chain(Mishap::ALL.map(Mishap::words)));
    for Covered { controller, share_covered } in covered {
        let count = |kind| {
            finds
                .iter()
                .filter(|find| &find.controller == controller && find.kind == kind)
                .count()
                .to_string()
        };
        counts.push(
            [controller.clone(), format!("{:.0}%", 100.0 * share_covered)]
                .into_iter()
                .chain(Mishap::ALL.map(count)),
        );
    }
    page.grid(counts);

    let mut places = Sheet::new(["place", "near", "what happened there"]);
    for group in finds.chunk_by(|a, b| a.place == b.place) {
        let centre = group.iter().map(|find| DVec3::from(find.position)).sum::<DVec3>() / group.len() as f64;
        let kinds = group.chunk_by(|a, b| a.kind == b.kind).map(|same| {
            let mut names: Vec<_> = same.iter().map(|find| find.controller.as_str()).collect();
            names.sort_unstable();
            names.dedup();
            format!("{}: {}", same[0].kind.words(), names.join(", "))
        });
        places.push([
            group[0].place.to_string(),
            format!("{centre:.1}"),
            kinds.collect::<Vec<_>>().join("; "),
        ]);
    }
    page.list(places);
    if let Some(first) = finds.first() {
        page.paragraph(
            format!(
                "Each of the {} finds is a course in {}, which gravlab-view opens too. For example:",
                finds.len(),
                folder.display()
            ),
            Tone::Plain,
        );
        page.code("sh", &first.replay);
    }
    page
}
