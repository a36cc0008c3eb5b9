//! Which technique fits a game: the one to ship, and the simplest one to port.

use gravlab_contestants::mover_lines;
use gravlab_course::figure;
use gravlab_study::{Advice, Budget, Candidate, Failure, Game, Target, command_line};
use itertools::{Itertools, chain};

use crate::blemish::Blemish;
use crate::choices::counts;
use crate::page::{Page, Reasons};
use crate::program::Program;
use crate::standing::{graded, times};
use crate::table::Table;

/// A row for each technique.
pub fn table(advice: &Advice) -> Table {
    let columns = "controller fits needs lines_of_code ms_per_tick failures first_failure clean rough broken given settings";
    let mut table = Table::new(columns.split(' '));
    for each in &advice.candidates {
        let first = each.failures.first().map(|failure| format!("{}: {}", failure.course, failure.reason));
        table.push([
            each.controller.clone(),
            each.fits.to_string(),
            each.needs.into(),
            each.lines_of_code.map(|lines| lines.to_string()).unwrap_or_default(),
            each.ms_per_tick.map(figure).unwrap_or_default(),
            each.failures.len().to_string(),
            first.unwrap_or_default(),
            each.grades.clean.to_string(),
            each.grades.rough.to_string(),
            each.grades.broken.to_string(),
            each.given.to_string(),
            settings(each),
        ]);
    }
    table
}

fn settings(candidate: &Candidate) -> String {
    candidate.tuning.changes.iter().map(|change| format!("{}={}", change.key, change.to)).join(" ")
}

/// What to ship and what to port, in one screen. With every reason, the steps down to less code follow.
pub fn page(game: &Game, advice: &Advice, budget: Budget, target: Option<Target>, reasons: Reasons) -> Page {
    let mut page = Page::default();
    page.note(summary(game, advice, budget));
    let Some(best) = advice.best() else { return page };
    match advice.pick() {
        Some(pick) => add_answer(&mut page, game, advice, target, [best, pick]),
        None => add_nearest(&mut page, game, advice, best, budget),
    }
    page.list(candidates(game, advice, reasons));
    if reasons == Reasons::All {
        add_details(&mut page, game, advice, best);
    } else if target.is_none() {
        let program = format!("--code for a Bevy program that plays your game with {}", best.controller);
        let more = "--why for every technique and reason, or --out DIR for a report with replays";
        page.text(format!("Add --for unity, godot or three for what to type there, {program}, {more}."));
    }
    page
}

/// Adds a program, and what it depends on.
pub fn add_program(page: &mut Page, program: &Program) {
    page.heading("To ship in a Bevy game");
    page.code("toml", &program.dependencies);
    page.code("rust", &program.code);
}

fn add_answer(
    page: &mut Page,
    game: &Game,
    advice: &Advice,
    target: Option<Target>,
    [ship, pick]: [&Candidate; 2],
) {
    let record = |each: &Candidate| match (each.grades.broken, each.grades.rough) {
        (0, 0) => "It is clean on every course".into(),
        (0, rough) => format!("It breaks no course and is rough on {rough}"),
        (broken, _) => format!("It breaks {}", courses(broken)),
    };
    let is_edged_out =
        |each: &Candidate| each.grades == ship.grades && each.held_out.rank() > ship.held_out.rank();
    let lead = if advice.candidates.iter().any(is_edged_out) {
        ". Others do as well, but it holds up best when the courses are varied"
    } else {
        ", and no other does better"
    };
    if target.is_none_or(|target| target == Target::Bevy) {
        page.heading(format!("In a Bevy game, ship {}.", described(ship)));
        page.text(format!("{}{lead}. {}", record(ship), blemishes(ship)));
    }
    match target {
        Some(Target::Bevy) => return,
        Some(target) => {
            let technique = pick.tuning.contestant.technique();
            page.heading(format!("In {}, find down as {technique} does.", target.title()));
            let only =
                if target == Target::Unity { "" } else { " Only the rules that the port has were tried." };
            let lines = "The lines below are those of each technique in Rust.";
            return page.text(format!("{}.{only} {lines} {}", record(pick), blemishes(pick)));
        }
        None => {}
    }

    let others = if pick.fits { "that are good enough" } else { "that do as well" };
    let measure = if game.has_crowd() { "costs your crowd the least" } else { "has the least code" };
    page.heading(format!("To Unity or Godot, port {}.", ported(pick)));
    let why = if pick.controller == ship.controller {
        let less = if game.has_crowd() { "costs your crowd less" } else { "has less code" };
        format!("None that {less} does as well.")
    } else {
        format!("{}. Of those {others}, it {measure}. {}", record(pick), blemishes(pick))
    };
    page.text(format!("{} {}", why.trim_end(), work_of_porting(advice, pick)));
    if let Some(next) = advice.candidates.iter().find(|each| each.code_rank() < pick.code_rank()) {
        let words = format!("For less code, the next best is {}. {}.", described(next), record(next));
        page.text(format!("{words} {}", blemishes(next)));
    }
}

/// A rule for down, and what moves it.
fn ported(pick: &Candidate) -> String {
    let technique = pick.tuning.contestant.technique();
    let moving = if pick.is_on_mover { "onto the engine's own mover" } else { "with its own way of moving" };
    let tuned = Some(settings(pick)).filter(|tuned| !tuned.is_empty()).map(|tuned| format!(" ({tuned})"));
    format!("the down of {technique}, {moving}{}", tuned.unwrap_or_default())
}

fn work_of_porting(advice: &Advice, pick: &Candidate) -> String {
    let Some((all, rule)) = pick.lines_of_code.zip(pick.lines_of_rule) else { return String::new() };
    let size = format!("That is {all} lines with the shared code, of which {rule} find down.");
    if !pick.is_on_mover {
        return size;
    }
    let stock = advice.on_stock_movers.iter().map(|total| {
        format!("{} on {}", counts(total.grades), total.controller.rsplit('+').next().unwrap_or_default())
    });
    let stock = match &stock.collect_vec()[..] {
        [] => String::new(),
        stock => format!(" On stock movers, clean / rough / broken is {}.", first_few(stock)),
    };
    let mover = mover_lines();
    format!(
        "{size}{stock} Our mover is {mover} more, for an engine whose own cannot tilt, as Unity's cannot."
    )
}

fn add_nearest(page: &mut Page, game: &Game, advice: &Advice, nearest: &Candidate, budget: Budget) {
    let name = described(nearest);
    page.heading(format!("Each technique that was tried breaks a course. The nearest is {name}."));
    page.text(blemishes(nearest));
    if advice.give_up.len() == advice.courses.len() && game.levels.is_empty() {
        return page.heading("It can play none of this game, so there is nothing to give up.");
    }
    page.heading(format!("To ship it, mend or give up {}.", first_few(&advice.give_up)));
    let tuning = if budget.trials == 0 { " Or leave out --quick, since tuning may help." } else { "" };
    page.text(format!("It then breaks nothing.{tuning}"));
    if let Some(level) = game.levels.first() {
        let (level, scale) = (level.display().to_string(), game.scale.unwrap_or(1.0).to_string());
        let down = game.down.unwrap_or_default().name();
        let options = ["--scale", &scale, "--down", down, "--controller", &nearest.controller];
        page.text("This shows where the level trips it, and what to change there:");
        page.code("sh", command_line(["gravlab", "explore", &level].into_iter().chain(options)));
    }
}

/// What a player would see of its flaws, in a sentence. It is empty if there are none.
fn blemishes(candidate: &Candidate) -> String {
    const FEW: usize = 3;
    let faults =
        candidate.flaws().filter_map(|flaw| Some((flaw.course.as_str(), flaw.fault?, flaw.severity)));
    let all = Blemish::gather(faults);
    let said = |blemish: &Blemish| match blemish.courses[..] {
        [only] => format!("{} on {only}", blemish.words()),
        ref all => format!("{} on {} and {} more", blemish.words(), all[0], all.len() - 1),
    };
    let mut clauses: Vec<_> = all.iter().take(FEW).map(said).collect();
    clauses.extend((all.len() > FEW).then(|| "and has lesser faults".into()));
    let seen = (!all.is_empty()).then(|| format!("It {}.", clauses.join("; ")));
    let crowd = candidate.flaws().find(|flaw| flaw.fault.is_none());
    let crowd = crowd.map(|flaw| format!("Its crowd is over budget: {}.", flaw.reason));
    seen.into_iter().chain(crowd).join(" ")
}

fn first_few(names: &[String]) -> String {
    match names {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] if rest.len() < 4 => format!("{} and {last}", rest.join(", ")),
        _ => format!("{} and {} more", names[..3].join(", "), names.len() - 3),
    }
}

fn add_details(page: &mut Page, game: &Game, advice: &Advice, best: &Candidate) {
    page.heading(format!("More on {}", best.controller));
    if let Some(feel) = &advice.feel {
        page.text(super::feel::sentence(feel, game.jumps()));
    }
    list_flaws(page, "still wrong", best.flaws());
    for (candidate, above) in advice.steps().skip(1) {
        let gives_up = candidate.losses_against(above);
        let loss = match gives_up.len() {
            0 => "gives up nothing.".into(),
            count => format!("does worse on {}:", courses(count)),
        };
        page.text(format!("A step down from {} to {} {loss}", above.controller, described(candidate)));
        list_flaws(page, "gives up", gives_up.iter());
    }
}

fn courses(count: usize) -> String {
    if count == 1 { "1 course".into() } else { format!("{count} courses") }
}

fn summary(game: &Game, advice: &Advice, budget: Budget) -> String {
    let Advice { character, tick_rate, .. } = advice;
    let radii: Vec<_> = game.radius.iter().copied().map(figure).collect();
    let level = if game.worlds.is_empty() {
        let levels = game.levels.iter().map(|level| level.display().to_string());
        first_few(&game.courses.iter().cloned().chain(levels).collect::<Vec<_>>())
    } else if radii.is_empty() {
        format!("{} levels", game.worlds.join(", "))
    } else {
        format!("{} of radius {} m", game.worlds.join(", "), radii.join(", "))
    };
    let jump = if game.jumps() { format!("a {} m jump", character.jump_height) } else { "no jump".into() };
    let feel = match character.feel.name() {
        Some("instant") => None,
        Some(name) => Some(format!("the {name} feel")),
        None => Some("a feel of your own".into()),
    };
    format!(
        "For {level}, at {} m/s, {tick_rate} Hz, with a {} m hero, {}: {} on {}. {}{}",
        character.speed,
        character.capsule.height,
        chain!([&jump], &feel, &game.moves).join(", "),
        courses(advice.courses.len()),
        advice.engines.iter().join(" and "),
        match budget.trials {
            0 => "Nothing was tuned.".into(),
            trials => format!("Each technique was tuned in {trials} trials."),
        },
        match game.tolerance.filter(|&tolerance| tolerance > 1.0) {
            Some(tolerance) => format!(" Up to {} a limit is good enough.", times(tolerance)),
            None => String::new(),
        },
    )
}

fn candidates(game: &Game, advice: &Advice, reasons: Reasons) -> Table {
    /// The most rows that leave the answer on one screen.
    const FEW: usize = 8;
    let cost = game.crowd.map(|crowd| format!("ms for {crowd}"));
    let more = if reasons == Reasons::All { &["given", "tuned settings"][..] } else { &[] };
    let mut table = Table::new(chain!(
        ["technique", "clean", "rough", "broken", "lines"],
        cost.as_deref(),
        more.iter().copied()
    ));
    let mut rows = advice.candidates.iter().collect_vec();
    let best = advice.best().map(|best| &best.controller);
    rows.sort_by_key(|each| best != Some(&each.controller));
    rows.truncate(if reasons == Reasons::All { rows.len() } else { FEW });
    for each in rows {
        let counts =
            [each.grades.clean, each.grades.rough, each.grades.broken].map(|count| count.to_string());
        let lines = each.lines_of_code.map_or("-".into(), |lines| lines.to_string());
        let cost = game.crowd.map(|_| each.ms_per_tick.map_or("-".into(), figure));
        let more = [each.given.to_string(), settings(each)].into_iter().take(more.len());
        table.push(chain!([each.controller.clone()], counts, [lines], cost, more));
    }
    table
}

/// Its name, with its size and its settings.
fn described(candidate: &Candidate) -> String {
    let lines = candidate.lines_of_code.map(|lines| format!("{lines} lines"));
    let notes = chain!(lines, [settings(candidate)]).filter(|note| !note.is_empty()).join(", ");
    if notes.is_empty() {
        candidate.controller.clone()
    } else {
        format!("{} ({notes})", candidate.controller)
    }
}

fn list_flaws<'a>(page: &mut Page, title: &str, flaws: impl Iterator<Item = &'a Failure>) {
    let (mut table, mut worst) = (Table::new([title, "grade", "why"]), None);
    for flaw in flaws {
        table.push([(&flaw.course).into(), graded(flaw.grade, flaw.severity), (&flaw.reason).into()]);
        worst.get_or_insert(&flaw.command);
    }
    page.list(table);
    worst.into_iter().for_each(|command| page.code("sh", command));
}
