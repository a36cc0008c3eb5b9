//! The report, in headless Chromium. The tests themselves are scripts, in `harness/report/browser`.
//!
//! They need `npm ci`. `CHROMIUM` names the browser if it is not `chromium`.

use std::path::Path;
use std::process::Command;

#[test]
fn the_report_works_in_a_browser() {
    let status = Command::new("node")
        .args(["--test", "--test-reporter=spec", "report.test.js", "own.test.js", "doctor.test.js"])
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../report/browser"))
        .env("GRAVLAB", env!("CARGO_BIN_EXE_gravlab"))
        .status();
    assert!(status.expect("Node.js is installed").success());
}
