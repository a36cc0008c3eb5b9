//! The `gravlab` command: its subcommands, and what they share.

mod bench;
mod compare;
mod console;
mod dispatch;
mod exit;
mod explore;
mod export;
mod files;
mod folder;
mod interrupt;
mod limits;
mod list;
mod options;
mod outside;
mod recommend;
mod recording;
mod report;
mod run;
mod runnable;
mod score;
mod studies;
mod tune;
mod unrecorded;

pub use dispatch::main;
