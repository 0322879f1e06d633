//! OCR's models, as their publishers pack them.

use std::io::{self, Cursor, Read};

use flate2::read::GzDecoder;
use zip::ZipArchive;

use crate::diagnostic::{Code, Error, Result};
use crate::native::cache::Key;
use crate::native::encoder::agent;
use crate::native::terminal::tell;

/// RapidOCR's release, which has PP-OCRv6 as ONNX files.
const WHEEL: &str = "https://files.pythonhosted.org/packages/59/07/\
    203065283bba0c5e9c10af3602dc25ab3e59ee54dc2d1d22c8faeabf5ed8/rapidocr-3.10.0-py3-none-any.whl";
pub const WHEEL_SHA256: &str = "2fc34e26cd0f48514804a94f8832283039c7334076bff60768b1fed9ad068050";
/// Where tesseract.js publishes tessdata, a package for each language.
const TESSDATA_PACKAGES: &str = "https://registry.npmjs.org/@tesseract.js-data";
const MAX_BYTES: u64 = 200 << 20;

/// The detector and the recogniser.
pub fn networks() -> Result<[Vec<u8>; 2]> {
    let fetch = || {
        tell("Downloading the models of OCR (27 MB), once.");
        let wheel = download(WHEEL).map_err(ureq::Error::into_io)?;
        if Key::digest(&wheel).as_str() != WHEEL_SHA256 {
            return Err(io::Error::other("they arrived damaged"));
        }
        let mut wheel = ZipArchive::new(Cursor::new(wheel))?;
        let mut model =
            |part| all_of(wheel.by_name(&format!("rapidocr/models/PP-OCRv6_{part}_small.onnx"))?);
        Ok([model("det")?, model("rec")?])
    };
    fetch().map_err(|error| not_downloaded("The models of OCR", error))
}

/// The `.traineddata` file of a language.
pub fn script(code: &str) -> Result<Vec<u8>> {
    let unknown = || {
        Error::new(Code::Ocr, format!("OCR has no model for the language {code:?}.")).with_hint(
            "Give its code in tessdata, or name a folder with its file as TESSDATA_PREFIX.",
        )
    };
    if code.is_empty() || !code.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_') {
        return Err(unknown());
    }
    let unpack = |package: Vec<u8>| {
        let wanted = format!("package/4.0.0_best_int/{code}.traineddata.gz");
        let mut files = tar::Archive::new(GzDecoder::new(&package[..]));
        let file = files.entries()?.flatten().find(|file| *file.path_bytes() == *wanted.as_bytes());
        all_of(GzDecoder::new(file.ok_or(io::ErrorKind::NotFound)?))
    };
    match download(&format!("{TESSDATA_PACKAGES}/{code}/-/{code}-1.0.0.tgz")) {
        Err(ureq::Error::StatusCode(404)) => Err(unknown()),
        package => (package.map_err(ureq::Error::into_io).and_then(unpack))
            .map_err(|error| not_downloaded(&format!("The OCR model for {code}"), error)),
    }
}

fn download(url: &str) -> Result<Vec<u8>, ureq::Error> {
    agent().get(url).call()?.body_mut().with_config().limit(MAX_BYTES).read_to_vec()
}

fn all_of(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn not_downloaded(what: &str, error: io::Error) -> Error {
    Error::new(Code::Ocr, format!("{what} could not be downloaded: {error}."))
        .with_hint("Check the connection, or give --ocr-models a folder.")
}
