//! The boxes that a reader ticks.

use gravlab_sim::Engine;
use gravlab_study::{Scorecard, Target};
use serde_json::{Value, json};

/// What each tag means, where its name does not say.
fn about(tag: &str) -> &'static str {
    match tag {
        "meshes" => "Planets that are models, with hills and facets",
        "interiors" => "Walking on the inside",
        "spinning" => "Planets that turn",
        "moving" => "Planets and platforms that travel",
        "flat" => "Ordinary levels",
        "side-on" => "2D and 2.5D",
        "decks" => "Rooms and corridors with a down of their own",
        "fields" => "Blended or overlapping gravity, and planets of different strength",
        "hops" => "Going from planet to planet",
        "stairs" => "Stairs and slopes",
        "walls" => "Walls and tight places",
        "props" => "Loose crates and boulders",
        "npcs" => "Other characters that are in the way",
        "camera" => "A stick that is read through a follow camera",
        "thrust" => "A jetpack",
        _ => "",
    }
}

fn option(name: &str, value: &str, label: &str, about: &str) -> Value {
    json!({ "name": name, "value": value, "label": label, "about": about })
}

/// Each group of boxes that has something to choose between.
pub(super) fn form(scorecard: &Scorecard, engines: &[Engine]) -> Vec<Value> {
    let label = |tag| if tag == "hops" { "hops between planets" } else { tag };
    let tags = |name, tags: &[&'static str]| {
        tags.iter().map(|tag| option(name, tag, label(tag), about(tag))).collect::<Vec<_>>()
    };
    let given = vec![
        option("given", "colliders", "only colliders", "Down is toward every planet's nearest surface"),
        option("given", "centres", "planets' centres", "Down may be toward a planet's centre"),
        option("given", "fields", "each planet's down, and fields", "Each planet is marked as suits it"),
    ];
    let mut targets = vec![option("for", "", "any", "")];
    targets.extend(
        Target::ALL.map(|each| option("for", json!(each).as_str().unwrap_or_default(), each.title(), "")),
    );
    let mut on = vec![option("on", "", "both", "")];
    on.extend(engines.iter().map(|engine| option("on", engine.name(), engine.name(), "")));
    let jumps = option("jumps", "yes", "jumps", "");
    let groups = [
        ("Your game's worlds", "checkbox", tags("worlds", scorecard.worlds)),
        ("What is in it", "checkbox", [vec![jumps], tags("moves", scorecard.moves)].concat()),
        ("What you will author", "radio", given),
        ("What you build in", "radio", targets),
        ("Your physics engine", "radio", on),
    ];
    let group = |(legend, kind, options)| json!({ "legend": legend, "kind": kind, "options": options });
    groups.into_iter().filter(|(.., options)| options.len() > 2).map(group).collect()
}
