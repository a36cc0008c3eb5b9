//! From the arguments to a subcommand.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use gravlab_contestants::Registry;
use gravlab_course::{Result, guard_files};

use super::console::say;
use super::exit::Exit;
use super::options::{Common, Session};
use super::{
    bench, claims, compare, explore, export, feel, invariance, limits, list, recommend, run, score,
    standings, tune,
};

/// Compares ways of walking on planets: identical courses, on Rapier and on Avian.
#[derive(Parser)]
#[command(name = "gravlab", version, after_help = "With no command, it compares.")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    compare: compare::Options,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    /// Run contestants through courses, and tabulate the verdicts
    Compare(compare::Options),
    /// Run one contestant through one course, and show every metric
    Run(run::Options),
    /// Show the contestants, courses, settings and metrics
    List(list::Options),
    /// Put what the articles claim to the test
    Claims(claims::Options),
    /// Search for where each contestant breaks, or sweep any setting
    Limits(limits::Options),
    /// Measure how each contestant answers the player: starts, stops, air control and forgiveness
    Feel(feel::Options),
    /// See whose verdict changes when the world is turned, shifted or moved, or the tuning is changed
    Invariance(invariance::Options),
    /// Say which technique fits a game, by tuning each for its courses and numbers
    Recommend(recommend::Options),
    /// Search for the settings with which a contestant does best
    Tune(tune::Options),
    /// Total each contestant's grades, under each thing that a level might provide
    Standings(standings::Options),
    /// Time crowds of each contestant
    Bench(bench::Options),
    /// Send walkers over a level, and report where they fall off, stick, shake or go through, and what cures it
    Explore(explore::Options),
    /// Write a course's level and inputs for another engine
    Export(export::Options),
    /// Judge poses that were recorded elsewhere, on one course or as a column of the table
    Score(score::Options),
    /// Print a script that completes this command in a shell
    Completions {
        #[arg(value_enum, ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// Runs the whole `gravlab` command, with this program's arguments and these contestants.
///
/// It returns 0 if the job ran, 1 if `--check` found a failure, and 2 for bad input.
pub fn main(registry: Registry) -> ExitCode {
    const BAD_INPUT: u8 = 2;
    guard_files();
    match dispatch(registry, parse(std::env::args_os().collect())) {
        Ok(Exit::Done) => ExitCode::SUCCESS,
        Ok(Exit::CheckFailed) => ExitCode::FAILURE,
        Err(error) => {
            say(&error.styled());
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn parse(words: Vec<OsString>) -> Arguments {
    let arguments = Arguments::parse_from(words);
    if arguments.command.is_some() && arguments.compare != compare::Options::default() {
        let mut command = Arguments::command();
        command
            .error(clap::error::ErrorKind::ArgumentConflict, "put the command's name before its options")
            .exit();
    }
    arguments
}

fn dispatch(registry: Registry, Arguments { command, compare, common }: Arguments) -> Result<Exit> {
    let session = Session::new(registry, common)?;
    session.on_threads(|| match command.unwrap_or(Command::Compare(compare)) {
        Command::Compare(options) => compare::run(&session, options),
        Command::Run(options) => run::run(&session, options),
        Command::List(options) => list::run(&session, options),
        Command::Claims(options) => claims::run(&session, options),
        Command::Limits(options) => limits::run(&session, options),
        Command::Feel(options) => feel::run(&session, options),
        Command::Invariance(options) => invariance::run(&session, options),
        Command::Recommend(options) => recommend::run(&session, options),
        Command::Tune(options) => tune::run(&session, options),
        Command::Standings(options) => standings::run(&session, options),
        Command::Bench(options) => bench::run(&session, options),
        Command::Explore(options) => explore::run(&session, options),
        Command::Export(options) => export::run(&session, options),
        Command::Score(options) => score::run(&session, options),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "gravlab", &mut script);
            session.print_script(&String::from_utf8_lossy(&script)).map(|()| Exit::Done)
        }
    })
}
