//! OCR's models on the command line: finding, caching and exporting them.

mod published;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::{env, fs};

use clap::Args;

use super::cache::{Cache, Key};
use super::encoder::{cached, write};
use crate::compute::Backend;
use crate::diagnostic::{Code, Error, Result};
use crate::ocr::{self, Ocr, other_scripts};

const MODELS: &str = "models.bin";
/// Where package managers put `.traineddata` files.
const TESSDATA: [&str; 4] = [
    "/usr/share/tesseract-ocr/5/tessdata",
    "/usr/share/tessdata",
    "/usr/local/share/tessdata",
    "/opt/homebrew/share/tessdata",
];

/// The models, which are loaded for the first page that needs them and shared by all copies.
#[derive(Clone, Args)]
pub struct OcrModels {
    /// A folder that export-ocr wrote, so that nothing is downloaded
    #[arg(long = "ocr-models", value_name = "FOLDER", env = "FLOWREADER_OCR_MODELS")]
    folder: Option<PathBuf>,
    #[arg(skip)]
    loaded: Rc<OnceCell<Result<Arc<Ocr>>>>,
}

impl std::fmt::Debug for OcrModels {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.folder.fmt(f)
    }
}

impl OcrModels {
    /// The scripts are the same for a whole run.
    pub fn load(&self, scripts: &[String], cache: &Cache) -> Result<Arc<Ocr>> {
        let load = || {
            let scripts = scripts.iter().map(|code| self.script(code, cache));
            let scripts = scripts.collect::<Result<Vec<_>>>()?;
            match &self.folder {
                Some(folder) => Ocr::load(&read(&folder.join(MODELS))?, &scripts, &Backend::cpu()),
                None => Ocr::load(&common_models(cache)?, &scripts, &Backend::cpu()),
            }
        };
        self.loaded.get_or_init(|| load().map(Arc::new)).clone()
    }

    fn script(&self, code: &str, cache: &Cache) -> Result<Vec<u8>> {
        let name = format!("{code}.traineddata");
        if let Some(folder) = &self.folder {
            return read(&folder.join(name));
        }
        let named = env::var_os("TESSDATA_PREFIX").map(PathBuf::from);
        let folders = named.into_iter().chain(TESSDATA.map(PathBuf::from));
        match folders.map(|folder| folder.join(&name)).find(|path| path.is_file()) {
            Some(path) => read(&path),
            None => script_model(code, cache),
        }
    }
}

/// Write the models of OCR to a folder, in the form that the browser and --ocr-models load
#[derive(Debug, Args)]
pub struct ExportOcrArgs {
    /// Where the models go
    folder: PathBuf,
    /// The languages that need a model of their own
    #[arg(long, value_name = "LANGUAGE", default_value = "kor")]
    ocr_language: String,
}

pub fn export(ExportOcrArgs { folder, ocr_language }: &ExportOcrArgs, cache: &Cache) -> Result<()> {
    for code in other_scripts(ocr_language) {
        write(folder, &format!("{code}.traineddata"), script_model(&code, cache)?)?;
    }
    write(folder, "NOTICE.txt", include_str!("NOTICE.txt"))?;
    write(folder, MODELS, common_models(cache)?)
}

fn common_models(cache: &Cache) -> Result<Vec<u8>> {
    let convert = || {
        let [detector, recogniser] = published::networks()?;
        Ocr::convert(&detector, &recogniser)
    };
    let key = Key::of(&[published::WHEEL_SHA256.as_bytes(), &ocr::FORMAT]);
    cached(&key, cache, convert, |_| Ok(())).map(|(_, bytes)| bytes)
}

fn script_model(code: &str, cache: &Cache) -> Result<Vec<u8>> {
    let key = Key::of(&[b"tessdata", code.as_bytes()]);
    cached(&key, cache, || published::script(code), |_| Ok(())).map(|(_, bytes)| bytes)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|error| {
        Error::new(Code::Ocr, format!("The OCR model {} cannot be read: {error}.", path.display()))
    })
}
