//! `flowreader export-encoder` and `flowreader embed`.

use std::path::PathBuf;
use std::time::Instant;
use std::{fs, io};

use clap::Args;
use serde_json::json;

use super::{DEFAULT_ENCODER, EncoderArgs, open};
use crate::compute::Backend;
use crate::diagnostic::{Code, Error, Result};
use crate::embed::Role;
use crate::native::cache::{Cache, Key};
use crate::native::terminal::{print, tell};

/// Write an encoder to a folder, in the form that the browser loads
#[derive(Debug, Args)]
pub struct ExportArgs {
    /// Where encoder.json and the model file go
    pub folder: PathBuf,
    /// A BERT sentence encoder, by its name on the model hub or as a folder
    #[arg(long, value_name = "NAME|FOLDER", default_value = DEFAULT_ENCODER)]
    #[arg(env = "FLOWREADER_BUILD_ENCODER")]
    pub encoder: String,
}

/// Writes the model file under its hash, and the manifest that names it.
pub fn export(args: &ExportArgs, cache: &Cache) -> Result<()> {
    let (encoder, bytes) = open(&args.encoder, cache, &Backend::cpu())?;
    let sha256 = Key::digest(&bytes).as_str().to_owned();
    let file = format!("{}.bin", &sha256[..16]);
    let manifest = json!({
        "id": encoder.id(),
        "english_only": encoder.english_only(),
        "dimensions": encoder.dimensions(),
        "file": file,
        "bytes": bytes.len(),
        "sha256": sha256,
    });
    fs::create_dir_all(&args.folder)
        .and_then(|()| fs::write(args.folder.join(file), bytes))
        .and_then(|()| fs::write(args.folder.join("encoder.json"), format!("{manifest:#}\n")))
        .map_err(|error| {
            Error::new(Code::Io, format!("{} cannot be written: {error}.", args.folder.display()))
        })
}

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
