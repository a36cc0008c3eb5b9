//! From the arguments to a subcommand.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use gravlab_contestants::Registry;
use gravlab_course::{Result, guard_files};
use gravlab_study::JSON_VERSION;
use serde_json::json;

use super::console::{print, say, to_json};
use super::exit::Exit;
use super::options::{Common, Session};
use super::{bench, compare, explore, export, limits, list, recommend, run, score, studies, tune};

const MAIN_COMMANDS: usize = 6;

/// Compares ways of walking on planets: identical courses, on Rapier and on Avian.
#[derive(Parser)]
#[command(name = "gravlab", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    compare: compare::Options,
    #[command(flatten)]
    common: Common,
}

/// The first [`MAIN_COMMANDS`] are those that most people need.
#[derive(Subcommand)]
enum Command {
    /// Rank the techniques, and say which suits a common game (the default)
    Compare(compare::Options),
    /// Say which technique fits your game, and print a program that plays it
    Recommend(Box<recommend::Options>),
    /// Find where walkers fall off, stick or shake on your level, and what cannot be reached
    Explore(explore::Options),
    /// Run one contestant through one course, with every metric
    Run(run::Options),
    /// Search for a contestant's best settings
    Tune(tune::Options),
    /// Show the contestants, courses, settings and metrics
    List(list::Options),
    /// Time crowds of each contestant
    Bench(bench::Options),
    /// Write a course's level and inputs for another engine
    Export(export::Options),
    /// Judge poses that were recorded in another engine
    Score(score::Options),
    /// Find where each contestant breaks, or sweep any setting
    Limits(limits::Options),
    /// Measure starts, stops, air control and late presses
    Feel(studies::FeelOptions),
    /// Total the grades under each thing that a level might provide
    Standings(studies::StandingsOptions),
    /// See whose verdict changes when the world is turned or moved
    Invariance(studies::InvarianceOptions),
    /// Rank an article's repairs by what they buy, with the code for each
    Repairs(studies::RepairsOptions),
    /// Put what the articles claim to the test
    Claims(studies::ClaimsOptions),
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
    let mut command = with_short_help(Arguments::command());
    let arguments = Arguments::from_arg_matches(&command.clone().get_matches_from(words))
        .unwrap_or_else(|error| error.exit());
    if arguments.command.is_some() && arguments.compare != compare::Options::default() {
        command
            .error(clap::error::ErrorKind::ArgumentConflict, "put the command's name before its options")
            .exit();
    }
    arguments
}

/// Leads with the main commands, and leaves the options of `compare` to its own help.
fn with_short_help(command: clap::Command) -> clap::Command {
    let others: Vec<_> = command.get_subcommands().skip(MAIN_COMMANDS).cloned().collect();
    let line = |other: &clap::Command| {
        format!("  {:12} {}\n", other.get_name(), other.get_about().unwrap_or_default())
    };
    let heading = *command.get_styles().get_header();
    let more = format!(
        "{heading}More commands:{heading:#}\n{}\n`gravlab COMMAND --help` lists a command's own options.",
        others.iter().map(line).collect::<String>()
    );
    let command = command.after_help(more).mut_args(|option| {
        let is_shared = option.is_global_set();
        option.hide(!is_shared)
    });
    others
        .iter()
        .fold(command, |command, other| command.mut_subcommand(other.get_name(), |other| other.hide(true)))
}

fn dispatch(registry: Registry, Arguments { command, compare, common }: Arguments) -> Result<Exit> {
    let session = Session::new(registry, common)?;
    session.on_threads(|| match command.unwrap_or(Command::Compare(compare)) {
        Command::Compare(options) => compare::run(&session, options),
        Command::Run(options) => run::run(&session, options),
        Command::List(options) => list::run(&session, options),
        Command::Claims(options) => studies::claims(&session, options),
        Command::Repairs(options) => studies::repairs(&session, options),
        Command::Limits(options) => limits::run(&session, options),
        Command::Feel(options) => studies::feel(&session, options),
        Command::Invariance(options) => studies::invariance(&session, options),
        Command::Recommend(options) => recommend::run(&session, *options),
        Command::Tune(options) => tune::run(&session, options),
        Command::Standings(options) => studies::standings(&session, options),
        Command::Bench(options) => bench::run(&session, options),
        Command::Explore(options) => explore::run(&session, options),
        Command::Export(options) => export::run(&session, options),
        Command::Score(options) => score::run(&session, options),
        Command::Completions { shell } => completions(&session, shell),
    })
}

fn completions(session: &Session, shell: clap_complete::Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "gravlab", &mut script);
    let script = String::from_utf8_lossy(&script);
    let document = to_json(&json!({ "version": JSON_VERSION, "script": script }));
    print(if session.prints_json() { &document } else { &script }).map(|()| Exit::Done)
}
