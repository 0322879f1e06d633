//! `flowreader export-encoder` and `export-reader`: the models, as a static host serves them.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use flate2::Compression;
use flate2::read::GzEncoder;
use serde_json::{Value, json};

use super::{DEFAULT_ENCODER, MULTILINGUAL_ENCODER, open, reader};
use crate::compute::{Backend, Skill};
use crate::diagnostic::{Code, Error, Result};
use crate::native::cache::{Cache, Key};

/// Some hosts refuse a file of more than 25 MiB.
const PIECE_BYTES: usize = 24_000_000;

/// Write an encoder to a folder, in the form that the browser loads
#[derive(Debug, Args)]
pub struct ExportEncoderArgs {
    /// Where encoder.json and the model's pieces go
    pub folder: PathBuf,
    /// A BERT sentence encoder, by its name on the model hub or as a folder
    #[arg(long, value_name = "NAME|FOLDER", default_value = DEFAULT_ENCODER)]
    #[arg(env = "FLOWREADER_BUILD_ENCODER")]
    pub encoder: String,
}

/// Write the models that choose the quote to a folder, in the form that the browser loads
#[derive(Debug, Args)]
pub struct ExportReaderArgs {
    /// Where reader.json and the models' pieces go
    pub folder: PathBuf,
}

pub fn export_encoder(args: &ExportEncoderArgs, cache: &Cache) -> Result<()> {
    let export = |name: &str| {
        let (encoder, bytes) = open(name, cache, &Backend::cpu())?;
        let bytes = if name == MULTILINGUAL_ENCODER { gzip(&bytes) } else { bytes };
        Ok::<_, Error>(json!({
            "id": encoder.id(),
            "english_only": encoder.english_only(),
            "dimensions": encoder.dimensions(),
            "pieces": write_pieces(&args.folder, &bytes)?,
        }))
    };
    let mut manifest = export(&args.encoder)?;
    if args.encoder == DEFAULT_ENCODER {
        manifest["multilingual"] = export(MULTILINGUAL_ENCODER)?;
    }
    write(&args.folder, "encoder.json", format!("{manifest:#}\n"))
}

pub fn export_reader(ExportReaderArgs { folder }: &ExportReaderArgs, cache: &Cache) -> Result<()> {
    let file = |skill| reader::open(skill, None, cache, &Backend::cpu()).map(|(_, bytes)| bytes);
    let manifest = json!({
        "judge": write_pieces(folder, &file(Skill::Judge)?)?,
        "point": write_pieces(folder, &file(Skill::Point)?)?,
        "multilingual_judge": write_pieces(folder, &gzip(&file(Skill::MultilingualJudge)?))?,
    });
    write(folder, "reader.json", format!("{manifest:#}\n"))?;
    // The pointer's licence asks that its credit goes wherever it does.
    write(folder, "NOTICE.txt", include_str!("NOTICE.txt"))
}

/// Hosts compress no file of this kind themselves.
fn gzip(model: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let packing = GzEncoder::new(model, Compression::best()).read_to_end(&mut packed);
    packing.expect("memory can be read and written");
    packed
}

/// Writes each piece of a model under its hash, and lists them in order.
fn write_pieces(folder: &Path, model: &[u8]) -> Result<Vec<Value>> {
    let write_piece = |piece: &[u8]| {
        let sha256 = Key::digest(piece);
        let file = format!("{}.bin", &sha256.as_str()[..16]);
        write(folder, &file, piece)?;
        Ok(json!({ "file": file, "bytes": piece.len(), "sha256": sha256.as_str() }))
    };
    model.chunks(PIECE_BYTES).map(write_piece).collect()
}

pub fn write(folder: &Path, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
    fs::create_dir_all(folder).and_then(|()| fs::write(folder.join(name), content)).map_err(
        |error| Error::new(Code::Io, format!("{} cannot be written: {error}.", folder.display())),
    )
}
