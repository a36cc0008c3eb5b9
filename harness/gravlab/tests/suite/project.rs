//! The workspace's boundaries, and the figures that its docs and reports quote.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use gravlab::{Metric, Registry};

use crate::fixture::{TECHNIQUES, gravlab};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn dependencies(package: &str) -> Vec<String> {
    let output = Command::new(env!("CARGO"))
        .args(["tree", "--locked", "--prefix", "none", "--edges", "normal", "--package", package])
        .current_dir(root())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| line.split(' ').next().unwrap().into())
        .collect()
}

#[test]
fn a_technique_depends_on_core_alone_and_the_comparison_on_no_renderer() {
    for name in TECHNIQUES.iter().chain(&["gravity-field", "camera"]) {
        assert_eq!(dependencies(&format!("gravlab-{name}"))[1..], ["gravlab-core", "glam", "libm"]);
    }
    assert!(dependencies("gravlab-rapier").iter().all(|name| !name.starts_with("bevy")));
    let headless = dependencies("gravlab");
    assert!(
        headless.contains(&"avian3d".into())
            && headless.iter().all(|name| !["bevy_render", "wgpu", "winit"].contains(&name.as_str()))
    );
}

#[test]
fn recommend_knows_how_much_code_each_technique_is() {
    for candidate in
        gravlab("recommend --engine rapier --format json").json()["candidates"].as_array().unwrap()
    {
        let folder = root().join("crates").join(candidate["controller"].as_str().unwrap()).join("src");
        let source: String = fs::read_dir(folder)
            .unwrap()
            .map(|file| fs::read_to_string(file.unwrap().path()).unwrap())
            .collect();
        let lines =
            source.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).count()
                as u64;
        assert!(
            candidate["lines_of_code"].as_u64().unwrap().abs_diff(lines) <= 10,
            "{} has {lines} lines: update the registry",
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

/// A table in the docs that follows `<!-- gravlab ARGUMENTS -->` must be what that command prints.
/// `GRAVLAB_BLESS=1` rewrites them. They are of one build: elsewhere a marginal verdict may differ.
#[test]
#[cfg(all(target_arch = "x86_64", target_os = "linux", not(feature = "tnua")))]
fn the_tables_in_the_docs_match_a_run() {
    let mut checked = 0;
    for page in ["README.md", "docs/choosing.md", "docs/results.md"] {
        let text = fs::read_to_string(root().join(page)).unwrap();
        let (mut fresh, mut lines) = (String::new(), text.split_inclusive('\n').peekable());
        while let Some(line) = lines.next() {
            fresh += line;
            if let Some(arguments) =
                line.trim().strip_prefix("<!-- gravlab").and_then(|rest| rest.strip_suffix("-->"))
            {
                while lines.next_if(|line| line.starts_with('|')).is_some() {}
                fresh.extend(
                    gravlab(&format!("{arguments} --format markdown"))
                        .out
                        .split_inclusive('\n')
                        .take_while(|line| line.starts_with('|')),
                );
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
