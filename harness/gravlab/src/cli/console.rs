//! Standard output for results, and standard error for warnings and progress.

use std::io::{ErrorKind, Write};

use gravlab_course::{Error, Result, printable};
use gravlab_study::Meter;
use indicatif::{ProgressFinish, ProgressStyle};
use serde::Serialize;

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("results have only text for keys") + "\n"
}

pub(super) fn print(text: &str) -> Result<()> {
    let mut stream = anstream::stdout();
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        // A reader that has seen enough, such as `head`, is no error.
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot print the results: {cause}")))
        }
        _ => Ok(()),
    }
}

pub(super) fn warn(text: &str) {
    say(&format!("warning: {}", printable(text)));
}

/// A line on standard error. If that is closed or full, there is nobody to tell.
pub(super) fn say(line: &str) {
    _ = writeln!(anstream::stderr(), "{line}");
}

/// For a command that times something.
pub(super) fn warn_if_unoptimised() {
    if cfg!(debug_assertions) {
        warn("this is a debug build, so its timings mean little: build with --release");
    }
}

/// A progress bar on standard error. It draws only on a terminal, and clears itself.
pub(super) struct ProgressBar(indicatif::ProgressBar);

impl ProgressBar {
    pub(super) fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(indicatif::ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear))
    }
}

impl Meter for ProgressBar {
    fn start(&self, steps: usize) {
        self.0.reset();
        self.0.set_length(steps as u64);
    }

    fn advance(&self) {
        self.0.inc(1);
        if Some(self.0.position()) == self.0.length() {
            self.0.finish_and_clear();
        }
    }
}
