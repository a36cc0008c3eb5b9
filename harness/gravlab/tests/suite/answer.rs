//! The first screen, against the results that it is worked out from.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::fixture::*;

/// The words of the line that starts with these.
fn row<'a>(text: &'a str, start: &str) -> Vec<&'a str> {
    let line = text.lines().find_map(|line| line.strip_prefix(start).filter(|rest| rest.starts_with(' ')));
    line.unwrap_or_else(|| panic!("no `{start}` in {text}")).split_whitespace().collect()
}

#[test]
fn it_ranks_everyone_by_their_own_results_and_ends_on_a_command_that_runs() {
    let (screen, results) = (gravlab("").out, gravlab("--format json").json());
    assert_fits_one_screen(&screen);
    assert!(!screen.contains("disagree"), "{screen}");

    let mut worst = BTreeMap::<_, BTreeMap<_, usize>>::new();
    for result in results["results"].as_array().unwrap() {
        let Some(grade) = ["clean", "rough", "broken"].iter().position(|grade| result["grade"] == *grade)
        else {
            continue;
        };
        let [name, course] = ["controller", "course"].map(|key| result[key].as_str().unwrap());
        let known = worst.entry(name).or_default().entry(course).or_default();
        *known = grade.max(*known);
    }
    let mut ranked = Vec::new();
    for (name, grades) in worst {
        let counts = [0, 1, 2].map(|wanted| grades.values().filter(|&&grade| grade == wanted).count());
        let (technique, is_on_mover) = name
            .strip_suffix("+mover")
            .map_or((name, name == "gravity-field"), |technique| (technique, true));
        let first = if TECHNIQUES.contains(&name) { 5 } else { 0 };
        assert_eq!(
            row(&screen, technique)[first..first + 5].join(" "),
            counts.map(|count| count.to_string()).join(" / "),
            "{name}"
        );
        ranked.extend(is_on_mover.then(|| (screen.find(&format!("\n{technique} ")).unwrap(), counts[2])));
    }
    assert_eq!(ranked.len(), TECHNIQUES.len() + 1);
    ranked.sort_unstable();
    assert!(ranked.is_sorted_by_key(|&(_, broken)| broken));

    let next = screen.lines().find_map(|line| line.strip_prefix("    gravlab ")).unwrap();
    assert!(gravlab(&format!("{next} --quick --format json")).json()["ship"].is_string());
}

#[test]
fn a_game_gets_the_least_code_that_works_in_this_very_run() {
    let answer = |flags: &str, game: &str| {
        let line_up =
            "--engine rapier --controller down-ray --controller nearest-planet --controller wall-jump";
        row(&gravlab(&format!("{line_up} {flags}")).out, game)[0].to_owned()
    };
    // A ray down never finds another planet, and no centre is below a ring.
    assert_eq!(answer("", "one round planet"), "down-ray");
    assert_eq!(answer("", "hills and rings"), "none");
    // With its turning slowed, it cannot keep up with the curve.
    assert_eq!(answer("--set down-ray.max_turn_rate=1", "one round planet"), "nearest-planet");
}

#[test]
fn a_need_has_one_count_in_the_grid_the_list_and_the_option() {
    let one = "--controller wall-jump --engine rapier";
    let (grid, list) = (gravlab(&format!("{one} --by need")).out, gravlab("list courses --format csv").out);
    for need in ["cubes", "jumps", "teleports"] {
        let chosen: Value = gravlab(&format!("{one} --need {need} --format json")).json();
        let count = chosen["results"].as_array().unwrap().len();
        assert!(row(&grid, need)[0].ends_with(&format!("/{count}")), "{need}: {grid}");
        let needs = list.lines().filter_map(|line| line.split(',').nth(1));
        assert_eq!(needs.filter(|tags| tags.split(' ').any(|tag| tag == need)).count(), count);
    }
}

#[test]
fn where_the_engines_disagree_is_told_only_when_asked() {
    let split = "--controller down-ray --course running-jump";
    assert!(
        !gravlab(split).out.contains("fails only on")
            && gravlab(&format!("{split} --why")).out.contains("fails only on")
    );
}

#[test]
fn the_help_leads_with_a_few_commands_and_names_them_all() {
    let (help, completions) = (gravlab("--help").out, gravlab("completions bash").out);
    let (main, rest) = help.split_once("Options").unwrap();
    assert!(
        main.contains("recommend") && !main.contains("invariance") && main.lines().count() < 20,
        "{help}"
    );
    for name in ["bench", "export", "score", "limits", "feel", "standings", "invariance", "claims"] {
        assert!(
            rest.contains(name) && completions.contains(name) && gravlab(&format!("{name} --help")).code == 0
        );
    }
}
