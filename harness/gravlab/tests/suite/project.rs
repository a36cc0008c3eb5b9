//! The figures that the docs and reports quote.

use std::fs;

use gravlab::{Metric, Registry};

use crate::fixture::{gravlab, gravlab_in, root};

#[test]
fn recommend_knows_how_much_code_each_technique_is() {
    for candidate in
        gravlab("recommend --quick --engine rapier --format json").json()["candidates"].as_array().unwrap()
    {
        let read = |folder: &str| -> String {
            let files = fs::read_dir(root().join("crates").join(folder)).unwrap();
            files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
        };
        let mut source = read(&format!("{}/src", candidate["controller"].as_str().unwrap()));
        // Whoever ports it must port the mover too.
        if source.contains("gravlab_core::mover") {
            source += &read("core/src/mover");
        }
        let lines = source
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with("//") && !line.starts_with("#["))
            .count() as u64;
        assert_eq!(
            candidate["lines_of_code"], lines,
            "list every file of {} in its SOURCE",
            candidate["controller"]
        );
    }
}

#[test]
fn the_docs_name_every_metric_and_setting() {
    let read = |page: &str| fs::read_to_string(root().join("docs").join(page)).unwrap();
    for metric in Metric::ALL {
        assert!(read("metrics.md").contains(&format!("| `{}` |", metric.key())), "{}", metric.key());
    }
    for mut contestant in Registry::standard().iter().filter(|each| !each.is_preset()).cloned() {
        let page = read(&if contestant.is_rival() {
            "rivals.md".into()
        } else {
            format!("techniques/{}.md", contestant.name())
        });
        for setting in contestant.settings() {
            assert!(page.contains(&format!("`{}`", setting.key)), "{}", setting.key);
        }
    }
}

/// A table in the docs that follows `<!-- gravlab ARGUMENTS -->` must be the one with the same first heading
/// in what that command prints. `GRAVLAB_BLESS=1` rewrites them. They are of one build: elsewhere a marginal verdict may differ.
#[test]
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn the_tables_in_the_docs_match_a_run() {
    // With tnua there is a column more.
    if Registry::standard().get("tnua").is_ok() {
        return;
    }
    let mut checked = 0;
    for page in ["README.md", "docs/choosing.md", "docs/results.md"] {
        let text = fs::read_to_string(root().join(page)).unwrap();
        let (mut fresh, mut lines) = (String::new(), text.split_inclusive('\n').peekable());
        while let Some(line) = lines.next() {
            fresh += line;
            if let Some(arguments) =
                line.trim().strip_prefix("<!-- gravlab").and_then(|rest| rest.strip_suffix("-->"))
            {
                let heading = lines.peek().unwrap().split_inclusive('|').take(2).collect::<String>();
                while lines.next_if(|line| line.starts_with('|')).is_some() {}
                fresh.extend(
                    gravlab_in(&root(), &format!("{arguments} --format markdown"))
                        .out
                        .split_inclusive('\n')
                        .skip_while(|line| !line.starts_with(&heading))
                        .take_while(|line| line.starts_with('|')),
                );
                assert!(fresh.ends_with("|\n"), "`gravlab{arguments}` prints no table that begins {heading}");
                checked += 1;
            }
        }
        if std::env::var_os("GRAVLAB_BLESS").is_some() {
            fs::write(root().join(page), &fresh).unwrap();
        } else {
            assert!(
                fresh == text,
                "{page} is out of date; GRAVLAB_BLESS=1 rewrites it. It should be:\n{fresh}"
            );
        }
    }
    assert!(checked >= 2);
}

#[test]
fn a_report_records_the_engines_that_are_locked() {
    let folder = tempfile::tempdir().unwrap();
    crate::fixture::gravlab_in(folder.path(), "--controller pivot --course standing-jump --out .");
    let (page, lock) = (
        fs::read_to_string(folder.path().join("index.html")).unwrap(),
        fs::read_to_string(root().join("Cargo.lock")).unwrap(),
    );
    for name in ["rapier3d", "avian3d", "bevy"] {
        let version = lock
            .split(&format!("name = \"{name}\"\nversion = \""))
            .nth(1)
            .unwrap()
            .split('.')
            .take(2)
            .collect::<Vec<_>>()
            .join(".");
        assert!(page.contains(&format!("{name} {version}")), "{name} {version}");
    }
}
