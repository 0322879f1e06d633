//! `flowreader embed`.

use std::io;
use std::time::Instant;

use clap::Args;
use serde_json::json;

use super::{EncoderArgs, open};
use crate::compute::Backend;
use crate::diagnostic::{Code, Error, Result};
use crate::embed::Role;
use crate::native::cache::Cache;
use crate::native::terminal::{print, tell};

/// Print a vector, as JSON, for each line of standard input
#[derive(Debug, Args)]
pub struct EmbedArgs {
    #[command(flatten)]
    pub encoder: EncoderArgs,
    /// What the lines are
    #[arg(long, value_enum, default_value = "passage")]
    pub role: Role,
    /// Print the back end and its speed instead, from a second pass over the lines
    #[arg(long)]
    pub speed: bool,
}

pub async fn embed(args: &EmbedArgs, cache: &Cache) -> Result<()> {
    let failed = |error| Error::new(Code::Io, format!("The lines cannot be read: {error}."));
    let texts: Vec<String> = io::stdin().lines().collect::<io::Result<_>>().map_err(failed)?;
    let backend = Backend::select(args.encoder.backend).await;
    let (encoder, _) = open(&args.encoder.encoder, cache, &backend)?;
    let vectors = encoder.encode(&texts, args.role).await?;

    if args.speed {
        let start = Instant::now();
        encoder.encode(&texts, args.role).await?;
        let seconds = start.elapsed().as_secs_f64();
        let counts =
            texts.iter().map(|text| encoder.tokenise(text, args.role).map(|tokens| tokens.len()));
        let tokens = counts.sum::<Result<usize>>()?;
        print(json!({ "backend": backend.describe(), "tokens": tokens, "seconds": seconds }))?;
    } else {
        vectors.iter().try_for_each(|vector| print(format_args!("{:?}", vector.to_f32())))?;
    }
    backend.warning().into_iter().for_each(tell);
    Ok(())
}
