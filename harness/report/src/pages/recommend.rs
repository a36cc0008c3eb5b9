//! Which technique fits a game: the one to ship, and the simplest one to port.

use gravlab_course::figure;
use gravlab_study::{Advice, Budget, Candidate, Failure, Game};

use super::standings::{TALLY_LEGEND, counts};
use crate::page::{Page, Reasons};
use crate::snippet::Snippet;
use crate::standing::{graded, times};
use crate::table::{Table, Tone};

/// The most failures listed for one technique, unless all are asked for.
const FEW_FAILURES: usize = 5;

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
    let changes = candidate.tuning.changes.iter().map(|change| format!("{}={}", change.key, change.to));
    changes.collect::<Vec<_>>().join(" ")
}

/// How each technique does, the one to ship with its `snippet`, and the steps down to the simplest.
pub fn page(
    game: &Game,
    advice: &Advice,
    budget: Budget,
    snippet: Option<&Snippet>,
    reasons: Reasons,
) -> Page {
    let mut page = Page::default();
    page.paragraph(summary(game, advice, budget), Tone::Plain);
    page.list(candidates(game, advice));
    page.paragraph(TALLY_LEGEND, Tone::Faint);
    let Some(best) = advice.best() else { return page };

    page.heading("To ship in a Bevy game");
    let verdict = if best.fits {
        let others = if advice.candidates.iter().filter(|each| each.fits).count() > 1 {
            "Of those that fit, none does better on your courses or on variations of them."
        } else {
            "No other fits."
        };
        (format!("Ship {}. {others}", best.controller), Tone::Good)
    } else {
        let hint = if budget.trials == 0 { " Tuning may help: leave out --quick." } else { "" };
        (format!("Nothing fits. {} comes closest.{hint}", best.controller), Tone::Bad)
    };
    page.paragraph(verdict.0, verdict.1);
    advice
        .feel
        .iter()
        .for_each(|feel| page.paragraph(super::feel::sentence(feel, game.jumps()), Tone::Faint));
    list_flaws(&mut page, "still wrong", best.flaws(), reasons);
    if let Some(snippet) = snippet {
        page.code("toml", &snippet.dependencies);
        page.code("rust", &snippet.code);
    }

    page.heading("To port to Unity or Godot");
    match advice.pick.as_deref().and_then(|pick| advice.candidate(pick)) {
        Some(pick) => {
            let measure = if game.has_crowd() { "costs your crowd the least" } else { "has the least code" };
            page.paragraph(format!("Pick {}. Of those that fit, it {measure}.", described(pick)), Tone::Good);
        }
        None => page.paragraph("Nothing fits. --tolerance says how rough is good enough.", Tone::Bad),
    }
    for (above, step) in advice.steps.iter().zip(advice.steps.iter().skip(1)) {
        let Some(candidate) = advice.candidate(&step.controller) else { continue };
        let loss = match step.gives_up.len() {
            0 => "gives up nothing.".into(),
            count => format!("does worse on {}:", courses(count)),
        };
        page.paragraph(
            format!("A step down from {} to {} {loss}", above.controller, described(candidate)),
            Tone::Plain,
        );
        list_flaws(&mut page, "gives up", step.gives_up.iter(), reasons);
    }
    page
}

fn courses(count: usize) -> String {
    if count == 1 { "1 course".into() } else { format!("{count} courses") }
}

fn summary(game: &Game, advice: &Advice, budget: Budget) -> String {
    let Advice { character, tick_rate, .. } = advice;
    let radii: Vec<_> = game.radius.iter().copied().map(figure).collect();
    let level = if game.worlds.is_empty() {
        "your own courses".into()
    } else if radii.is_empty() {
        format!("{} levels", game.worlds.join(", "))
    } else {
        format!("{} of radius {} m", game.worlds.join(", "), radii.join(", "))
    };
    let jump = if game.jumps() { format!("a {} m jump", character.jump_height) } else { "no jump".into() };
    let engines: Vec<_> = advice.engines.iter().map(|engine| engine.name()).collect();
    format!(
        "For {level}, at {} m/s, {tick_rate} Hz, with a {} m hero, {}: {} on {}. {} {}",
        character.speed,
        character.capsule.height,
        [vec![jump], game.moves.clone()].concat().join(", "),
        courses(advice.courses.len()),
        engines.join(" and "),
        match budget.trials {
            0 => "Nothing was tuned.".into(),
            trials => format!("Each technique was tuned in {trials} trials."),
        },
        match game.tolerance.filter(|&tolerance| tolerance > 1.0) {
            Some(tolerance) =>
                format!("One fits if nothing is broken, or rougher than {}.", times(tolerance)),
            None => "One fits if every course is clean.".into(),
        },
    )
}

fn candidates(game: &Game, advice: &Advice) -> Table {
    let cost = game.crowd.map(|crowd| format!("ms for {crowd}"));
    let header = ["technique", "fits", "courses", "untuned", "given", "lines"].map(String::from);
    let mut table = Table::new(header.into_iter().chain(cost).chain(["tuned settings".into()]));
    for each in &advice.candidates {
        let row = [
            each.controller.clone(),
            if each.fits { "yes" } else { "no" }.into(),
            counts(each.grades),
            counts(each.untuned),
            each.given.to_string(),
            each.lines_of_code.map_or("-".into(), |lines| lines.to_string()),
        ];
        let cost = game.crowd.map(|_| each.ms_per_tick.map_or("-".into(), figure));
        table.push(row.into_iter().chain(cost).chain([settings(each)]));
    }
    table
}

/// Its name, with its size and its settings.
fn described(candidate: &Candidate) -> String {
    let lines = candidate.lines_of_code.map(|lines| format!("{lines} lines"));
    let notes: Vec<_> =
        lines.into_iter().chain([settings(candidate)]).filter(|note| !note.is_empty()).collect();
    if notes.is_empty() {
        candidate.controller.clone()
    } else {
        format!("{} ({})", candidate.controller, notes.join(", "))
    }
}

fn list_flaws<'a>(page: &mut Page, title: &str, flaws: impl Iterator<Item = &'a Failure>, reasons: Reasons) {
    let flaws: Vec<_> = flaws.collect();
    let (listed, rest) =
        flaws.split_at(if reasons == Reasons::All { flaws.len() } else { flaws.len().min(FEW_FAILURES) });
    let mut table = Table::new([title, "grade", "why"]);
    for flaw in listed {
        table.push([(&flaw.course).into(), graded(flaw.grade, flaw.severity), (&flaw.reason).into()]);
    }
    page.list(table);
    if !rest.is_empty() {
        let names: Vec<_> = rest.iter().map(|flaw| flaw.course.as_str()).collect();
        page.paragraph(format!("Also {}. --why gives every reason.", names.join(", ")), Tone::Faint);
    }
    if let Some(worst) = flaws.first() {
        page.code("sh", &worst.command);
    }
}
