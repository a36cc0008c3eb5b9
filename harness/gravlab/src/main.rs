//! The `gravlab` command, with the standard contestants.

fn main() -> std::process::ExitCode {
    gravlab::main(gravlab::Registry::standard())
}
