//! The `flowreader` command.

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use flowreader::diagnostic::Code;
use flowreader::native::cache::Cache;
use flowreader::native::{reading, terminal};

/// Ask questions of PDFs and get cited answers
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Extract(reading::ExtractArgs),
    #[command(name = reading::CHILD_COMMAND, hide = true)]
    ServePdf,
}

fn main() -> ExitCode {
    let cache = Cache::for_user();
    let result = match Cli::parse().command {
        Command::Extract(args) => reading::extract(&args, &cache),
        Command::ServePdf => reading::serve(),
    };
    match result {
        Err(error) if error.code != Code::Cancelled => {
            terminal::tell(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
