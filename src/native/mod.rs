//! The command-line adapter.

pub mod ask;
pub mod cache;
pub mod encoder;
pub mod ocr;
pub mod provider;
pub mod reading;
pub mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use pollster::block_on;

use self::cache::Cache;
use crate::diagnostic::Code;

/// Ask questions of PDFs and get cited answers
#[derive(Parser)]
#[command(version, long_about = None)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    cache: Cache,
}

#[derive(Subcommand)]
enum Command {
    Ask(Box<ask::AskArgs>),
    Extract(reading::ExtractArgs),
    Embed(encoder::EmbedArgs),
    ExportEncoder(encoder::ExportEncoderArgs),
    ExportOcr(ocr::ExportOcrArgs),
    ExportReader(encoder::ExportReaderArgs),
    /// Print where the cache is and how large
    Cache {
        /// Empty it first
        #[arg(long)]
        clear: bool,
    },
    #[command(name = reading::CHILD_COMMAND, hide = true)]
    ServePdf,
}

/// Runs the `flowreader` command with the arguments of this process.
pub fn command_line() -> ExitCode {
    let Cli { command, cache } = Cli::parse();
    let result = match command {
        Command::Ask(args) => block_on(ask::run(&args, &cache)),
        Command::Embed(args) => block_on(encoder::embed(&args, &cache)),
        Command::ExportEncoder(args) => encoder::export_encoder(&args, &cache),
        Command::ExportOcr(args) => ocr::export(&args, &cache),
        Command::ExportReader(args) => encoder::export_reader(&args, &cache),
        Command::Extract(args) => block_on(reading::extract(&args, &cache)),
        Command::Cache { clear } => cache.show(clear),
        Command::ServePdf => reading::serve(),
    };
    cache.trim();
    match result {
        Err(error) if error.code != Code::Cancelled => {
            terminal::tell(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
