//! How much code a port takes.

use gravlab_core::{SOURCES, mover};
use gravlab_sim::Package;

/// All that a rule for down needs to become a walker.
pub(crate) const WALKER: &str = "OnMover<Rule>";

/// The lines that are not blank, only a comment, an attribute or a test, which a port leaves out.
fn code(file: &str) -> impl Iterator<Item = &str> {
    let lines = file.lines().map(str::trim).take_while(|&line| line != "#[cfg(test)]");
    lines.filter(|line| !(line.is_empty() || line.starts_with("//") || line.starts_with("#[")))
}

/// The lines of these files, and of the shared code that they use, directly or not.
fn with_what_they_use(files: &[&'static str]) -> u32 {
    let (mut lines, mut unused): (Vec<_>, _) =
        (files.iter().flat_map(|file| code(file)).collect(), SOURCES.to_vec());
    while let Some(used) = unused
        .iter()
        .position(|(words, _)| lines.iter().any(|line| words.iter().any(|word| line.contains(word))))
    {
        lines.extend(unused.remove(used).1.iter().flat_map(|file| code(file)));
    }
    lines.iter().filter(|&&line| line != WALKER).count() as u32
}

/// `rule` is the source of a technique's rule for down, and `rest` that of its way of moving.
pub(crate) fn package(controller: &'static str, rule: &[&'static str], rest: &[&'static str]) -> Package {
    let with = |more: &[&'static str]| with_what_they_use(&[rule, more].concat());
    let paired_lines = with(&[WALKER]);
    Package {
        controller,
        lines: with(rest),
        rule_lines: paired_lines - with_what_they_use(&[WALKER]),
        paired_lines,
    }
}

/// The lines of the shared mover, for a port to an engine that has none of its own.
pub fn mover_lines() -> u32 {
    code(mover::SOURCE).count() as u32
}

#[cfg(test)]
mod tests;
