//! No output loses a file, whatever it is pointed at and however the command ends.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::fixture::*;

const GRAVLAB: &str = env!("CARGO_BIN_EXE_gravlab");

/// Runs a line in which `$0` is the command, and returns the exit code.
fn shell(folder: &Path, line: &str) -> Option<i32> {
    Command::new("bash")
        .args(["-o", "pipefail", "-c", line, GRAVLAB])
        .current_dir(folder)
        .output()
        .unwrap()
        .status
        .code()
}

#[test]
fn no_output_lands_on_an_input_by_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let (here, one) = (folder.path(), "--controller pivot --course standing-jump");
    let level = "duration = 1\n[[planet]]\nshape = { kind = 'mesh', file = 'out/level.glb' }\n[start]\nfeet = [0, 30, 0]";
    for name in ["s.toml", "tuned.toml", "index.html"] {
        fs::write(here.join(name), "character.speed = 6\n").unwrap();
    }
    fs::write(here.join("own.toml"), level).unwrap();
    let prepare = format!(
        "ln -s s.toml soft && ln s.toml hard && $0 export equator-lap --out out && $0 {one} --out report"
    );
    assert_eq!(shell(here, &prepare), Some(0));
    for (command, input) in [
        ("run pivot equator-lap --settings s.toml --trace s.toml", "s.toml"),
        ("run pivot equator-lap --settings s.toml --trace soft", "s.toml"),
        ("run pivot equator-lap --settings hard --trace out/../s.toml", "s.toml"),
        ("run pivot own.toml --trace out/level.glb", "out/level.glb"),
        ("tune pivot --settings s.toml --out s.toml", "s.toml"),
        ("recommend --settings tuned.toml --out .", "tuned.toml"),
        ("bench --settings s.toml --plot s.toml", "s.toml"),
        ("export own.toml --out out", "out/level.glb"),
        (
            "explore equator-lap --controller pivot --walkers 1 --seconds 1 --settings index.html --out .",
            "index.html",
        ),
        (&format!("{one} --baseline report/results.json --out report"), "report/results.json"),
    ] {
        let before = fs::read(here.join(input)).unwrap();
        let ran = gravlab_in(here, command);
        assert!(ran.code == 2 && ran.err.contains("it is the input"), "{command}: {}", ran.err);
        assert_eq!(fs::read(here.join(input)).unwrap(), before, "{command}");
    }
}

#[test]
fn a_stream_is_added_to_and_a_file_keeps_its_mode() {
    let folder = tempfile::tempdir().unwrap();
    let (run, log, private) =
        ("$0 run pivot standing-jump", folder.path().join("log"), folder.path().join("private"));
    fs::write(&private, "").unwrap();
    fs::set_permissions(&private, fs::Permissions::from_mode(0o600)).unwrap();
    assert_eq!(shell(folder.path(), &format!("{run} --trace private > verdict")), Some(0));
    assert_eq!(fs::metadata(&private).unwrap().permissions().mode() & 0o777, 0o600);

    let [trace, verdict] =
        ["private", "verdict"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
    for (redirection, expected) in [
        ("/dev/stdout >> log", format!("earlier\n{trace}{verdict}")),
        ("/dev/stdout > log", format!("{trace}{verdict}")),
        ("/dev/stdout | cat >> log", format!("earlier\n{trace}{verdict}")),
        ("/dev/stderr 2>> log", format!("earlier\n{trace}")),
        ("/dev/fd/3 3>> log", format!("earlier\n{trace}")),
    ] {
        fs::write(&log, "earlier\n").unwrap();
        assert_eq!(shell(folder.path(), &format!("{run} --trace {redirection}")), Some(0));
        assert!(fs::read_to_string(&log).unwrap() == expected, "{redirection}");
    }
}

#[test]
fn a_trace_can_be_piped_into_score() {
    let folder = tempfile::tempdir().unwrap();
    for (name, code) in [("pivot", 0), ("wall-jump", 1)] {
        let line = format!("$0 run {name} equator-lap --trace - | $0 score equator-lap - --check");
        assert_eq!(shell(folder.path(), &line), Some(code));
    }
}

#[test]
fn with_standard_error_full_or_closed_the_exit_code_is_the_usual_one() {
    let folder = tempfile::tempdir().unwrap();
    for (command, code) in [
        ("run pivot nowhere", 2),
        ("--nonsense", 2),
        ("run pivot standing-jump --set duration=0.1 --check", 1),
        ("--controller pivot --course standing-jump --out report", 0),
    ] {
        for redirection in ["2> /dev/full", "2>&-", "2>&1 | true"] {
            assert_eq!(
                shell(folder.path(), &format!("$0 {command} {redirection}")),
                Some(code),
                "{command} {redirection}"
            );
        }
    }
}

#[test]
fn ctrl_c_during_a_write_leaves_no_temporary_file() {
    let folder = tempfile::tempdir().unwrap();
    // The first course's files wait under other names until the last course's are complete.
    let first = folder.path().join("all").join(gravlab::Course::built_in_names().next().unwrap());
    let names = || fs::read_dir(&first).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let is_writing = || names().any(|name| name.to_string_lossy().starts_with(".gravlab"));
    let mut export = Command::new(GRAVLAB)
        .args(["export", "--all", "--out", "all"])
        .current_dir(&folder)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    // Started beforehand, so that the signal is sent at once.
    let mut killer = Command::new("sh")
        .args(["-c", "read -r _; kill -INT $0", &export.id().to_string()])
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    while !is_writing() {
        assert!(export.try_wait().unwrap().is_none(), "it ended before it was seen writing");
    }
    // Waiting closes its input.
    killer.wait().unwrap();
    let status = export.wait().unwrap();
    assert!(!is_writing() && (status.signal() == Some(2) || status.success()), "{status}");
}
