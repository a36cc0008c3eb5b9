//! What to type, to get a recommendation into Unity, Godot or three.js.

use gravlab_core::{Character, Feel};
use gravlab_sim::Contestant;
use gravlab_study::{Advice, Article, Candidate, Game, SettingChange, SettingValue, Target, Worth};
use heck::ToLowerCamelCase;

use super::repairs;
use crate::notes::Notes;
use crate::page::Page;
use crate::table::Table;

/// The mover's settings that both ports have.
const PORTED: [&str; 7] =
    ["max_slope", "step_height", "min_tread", "snap", "righting", "coyote_time", "buffer_time"];

/// Where to begin, in a sentence or two.
pub(crate) fn start(target: Target, contestant: &Contestant) -> String {
    let source = Notes::on(contestant).filter(|_| Article::of(contestant).is_some());
    let steps = format!(" `docs/techniques/{}.md` has its steps.", contestant.technique());
    let source = source.map(|notes| format!("{steps} Its source: {}", notes.source)).unwrap_or_default();
    match (target, target.rule_of(contestant)) {
        (Target::Bevy, _) => "Its crate has every repair, and its card has a whole program.".into(),
        (Target::Three, Some(rule)) => {
            format!(
                "Copy `examples/ports/three/walker.js`, and give it `{rule}`. `docs/porting.md` shows the rest."
            )
        }
        (_, Some(rule)) => {
            format!(
                "Copy `walker.gd`, `player.gd` and your version's `body.gd` from `examples/ports/godot`. Give the player `{rule}`, and add your planets to the group `planets`."
            )
        }
        _ if contestant.mover().is_none() => format!("Keep its own way of moving.{source}"),
        (Target::Unity, _) => format!(
            "Unity's `CharacterController` cannot tilt, so put that rule on a kinematic `Rigidbody`, as \
             `docs/porting.md` shows.{source}"
        ),
        _ => format!("The port lacks that rule, so add it as `docs/porting.md` shows.{source}"),
    }
}

/// `worths` are those of the pick's repairs, on the game's courses.
pub fn add(
    page: &mut Page,
    target: Target,
    game: &Game,
    advice: &Advice,
    pick: &Candidate,
    worths: &[Worth],
) {
    let contestant = &pick.tuning.contestant;
    page.heading(format!("In {}, start here", target.title()));
    let rule = Notes::on(contestant).map(Notes::rule).unwrap_or_default();
    page.text(format!("{rule}{}", start(target, contestant)));
    match target.rule_of(contestant) {
        Some(rule) => add_port(page, target, rule, game, advice.character, &pick.tuning.changes),
        None => add_article(page, target, advice.character, pick, worths),
    }
}

fn add_port(
    page: &mut Page,
    target: Target,
    rule: &str,
    game: &Game,
    hero: Character,
    tuned: &[SettingChange],
) {
    let (ported, left_out): (Vec<_>, Vec<_>) = tuned.iter().partition(|change| PORTED.contains(&change.key));
    let ported = ported.into_iter().map(|change| match change.to {
        SettingValue::Number(degrees) if change.unit.starts_with("degree") => {
            (change.key, format!("{:.3}", degrees.to_radians()))
        }
        other => (change.key, other.to_string()),
    });
    let air_jumps = game.needs("double-jumps").then(|| ("air_jumps", hero.air_jumps.max(1).to_string()));
    let own = [("rule", rule.into()), ("feel", feel(target, hero.feel))];
    let all = own.into_iter().chain(numbers(hero)).chain(air_jumps).chain(ported);

    let mut notes =
        vec!["The grades above are from our mover, and `docs/porting.md` has the port's own.".into()];
    if rule.to_lowercase().ends_with("marked") {
        notes.push("A planet pulls toward its surface. Set its `down` to `centre` if it has hills, or to `flat` if it is a floor.".into());
    }
    if game.needs("decks") || game.needs("fields") {
        notes.push("For decks and blended fields, write a rule of your own.".into());
    }
    for SettingChange { key, to, .. } in left_out {
        notes.push(format!("It has no `{key}`, which was tuned to {to}."));
    }
    page.text(notes.join(" "));
    if target == Target::Three {
        let lines: String =
            all.map(|(key, value)| format!("  {}: {value},\n", key.to_lower_camel_case())).collect();
        let import = "import { FEELS, RULES, Walker } from \"./walker.js\";";
        page.code("js", format!("{import}\n\nconst walker = new Walker(world, planets, {{\n{lines}}});"));
    } else {
        let lines: String = all.map(|(key, value)| format!("    {key} = {value}\n")).collect();
        page.code("gdscript", format!("extends \"player.gd\"\n\nfunc _init() -> void:\n{lines}"));
    }
}

fn numbers(hero: Character) -> [(&'static str, String); 6] {
    let Character { capsule, speed, gravity, jump_height, mass, .. } = hero;
    [
        ("height", capsule.height),
        ("radius", capsule.radius),
        ("mass", mass),
        ("speed", speed),
        ("gravity", gravity),
        ("jump_height", jump_height),
    ]
    .map(|(key, value)| (key, value.to_string()))
}

fn feel(target: Target, feel: Feel) -> String {
    let parts = [
        ("start_time", feel.start_time),
        ("stop_time", feel.stop_time),
        ("air_control", feel.air_control),
        ("tap_ratio", feel.tap_ratio),
        ("fastest_fall", feel.fastest_fall),
    ];
    let written = |part: fn(&str, f32) -> String| {
        format!("{{ {} }}", parts.map(|(key, value)| part(key, value)).join(", "))
    };
    match (target, feel.name()) {
        (Target::Three, Some(name)) => format!("FEELS.{name}"),
        (Target::Three, None) => written(|key, value| format!("{}: {value}", key.to_lower_camel_case())),
        (_, Some(name)) => name.to_uppercase(),
        (_, None) => written(|key, value| format!("{key} = {value}")),
    }
}

fn add_article(page: &mut Page, target: Target, hero: Character, pick: &Candidate, worths: &[Worth]) {
    let article = Article::of(&pick.tuning.contestant);
    if let Some(article) = article {
        let helpful: Vec<_> = worths.iter().filter(|worth| worth.gain() > 0).collect();
        let lead = if helpful.is_empty() {
            "No one repair of the article raises this game's grades."
        } else {
            "These repairs of the article matter for this game. Each buys that many of its courses."
        };
        page.text(lead);
        repairs::add(page, article, target, &helpful);
    }
    let mut table = Table::new(["set", "to"]);
    let tuned =
        pick.tuning.changes.iter().map(|change| (change.key, format!("{} {}", change.to, change.unit)));
    for (key, value) in numbers(hero).into_iter().chain(tuned) {
        let name =
            article.filter(|article| article.engine == target).and_then(|article| article.names.get(key));
        table.push([name.cloned().unwrap_or_else(|| key.replace('_', " ")), value.trim_end().into()]);
    }
    page.list(table);
}
