//! The side of the benchmarks that needs the library itself. Each command prints JSON lines.

mod claims;
mod conversations;
mod kernels;
mod library;

use std::error::Error;
use std::hint::black_box;
use std::io::stdin;
use std::time::Instant;

use crate::compute::Backend;
use crate::embed::Role;
use crate::index::Family;
use crate::native::cache::Cache;
use crate::native::encoder::{EncoderArgs, Encoders};
use crate::native::reading;
use crate::solve::flow::Network;
use clap::Parser;
use pollster::block_on;
use serde_json::json;

type Outcome = Result<(), Box<dyn Error>>;

const PASSAGE_TOKENS: usize = 128;

#[derive(Parser)]
struct Driver {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    cache: Cache,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print passages of 128 tokens, with those tokens
    Passages {
        count: usize,
        #[command(flatten)]
        encoder: EncoderArgs,
    },
    /// Solve each network on standard input
    Flow { repeats: usize },
    /// Time the solvers' kernels on the CPU and on the GPU
    Kernels,
    /// Check the numbers of each claim on standard input
    Claims(Box<claims::Args>),
    /// Hold each conversation on standard input
    Conversations(Box<conversations::Args>),
    /// Write a folder's indexes for the browser, and its passages for a peer
    Library(Box<library::Args>),
    #[command(name = reading::CHILD_COMMAND, hide = true)]
    ServePdf,
}

/// Runs the driver with the arguments of this process.
pub fn bench_driver() -> Outcome {
    let Driver { command, cache } = Driver::parse();
    match command {
        Command::Passages { count, encoder } => passages(count, &encoder, &cache),
        Command::Flow { repeats } => flow(repeats),
        Command::Kernels => kernels::time(),
        Command::Claims(args) => claims::judge(&args, &cache),
        Command::Conversations(args) => block_on(conversations::hold(&args, &cache)),
        Command::Library(args) => block_on(library::export(&args, &cache)),
        Command::ServePdf => Ok(reading::serve()?),
    }
}

/// Of equal length, so that a peer loses nothing to padding.
fn passages(count: usize, args: &EncoderArgs, cache: &Cache) -> Outcome {
    let encoders = Encoders::new(&args.encoder, cache, Backend::cpu());
    let encoder = encoders.of(Family::English)?.ok_or("no encoder")?;
    let mut words = include_str!("../../../LICENSE-APACHE").split_whitespace().cycle();
    let (mut text, mut printed) = (String::new(), 0);
    while printed < count {
        text.extend([words.next().ok_or("no words")?, " "]);
        let tokens = encoder.tokenise(&text, Role::Passage)?;
        if tokens.len() == PASSAGE_TOKENS {
            println!("{}", json!({ "text": text, "tokens": tokens }));
            printed += 1;
        }
        if tokens.len() >= PASSAGE_TOKENS {
            text.clear();
        }
    }
    Ok(())
}

fn flow(repeats: usize) -> Outcome {
    for line in stdin().lines() {
        let network: Network = serde_json::from_str(&line?)?;
        let flow = network.solve();
        let seconds = least_seconds(repeats, || black_box(&network).solve());
        println!("{}", json!({ "seconds": seconds, "value": flow.value, "cost": flow.cost }));
    }
    Ok(())
}

/// The quickest of several runs, which is the one that other work disturbed least.
fn least_seconds<T>(repeats: usize, mut work: impl FnMut() -> T) -> f64 {
    let once = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..repeats).map(once).fold(f64::INFINITY, f64::min)
}
