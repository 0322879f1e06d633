//! The `flowreader` command.

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use flowreader::diagnostic::Code;
use flowreader::native::cache::Cache;
use flowreader::native::{ask, encoder, reading, terminal};
use pollster::block_on;

/// Ask questions of PDFs and get cited answers
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Ask(Box<ask::AskArgs>),
    Extract(reading::ExtractArgs),
    Embed(encoder::EmbedArgs),
    ExportEncoder(encoder::ExportArgs),
    #[command(name = reading::CHILD_COMMAND, hide = true)]
    ServePdf,
}

fn main() -> ExitCode {
    let cache = Cache::for_user();
    let result = match Cli::parse().command {
        Command::Ask(args) => block_on(ask::run(&args, &cache)),
        Command::Embed(args) => block_on(encoder::embed(&args, &cache)),
        Command::ExportEncoder(args) => encoder::export(&args, &cache),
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
