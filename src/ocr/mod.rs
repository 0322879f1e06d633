//! Text from pixels, by PP-OCRv6: one network finds the lines, and another reads each of them.

#[cfg(not(target_family = "wasm"))]
mod architecture;
mod detect;
mod line;
mod lstm;
#[cfg(not(target_family = "wasm"))]
mod onnx;
mod reading;
mod scripts;
mod sheet;

use kurbo::Affine;
use serde::{Deserialize, Serialize};

use self::detect::Strip;
use self::line::Letter;
pub use self::line::{ScannedChar, ScannedLine};
use self::lstm::Lstm;
use self::reading::{Reading, Recogniser};
pub use self::scripts::other_scripts;
pub use self::sheet::{Errand, Sheet};
use crate::compute::network::Network;
use crate::compute::{Backend, See, in_parallel};
use crate::diagnostic::{Code, Error, Result};
use crate::embed::file;
use crate::pdf::to_rect;

/// Opens a model file. It changes whenever [`Ocr::convert`] would write another.
pub const FORMAT: [u8; 4] = *b"FRO3";

/// What OCR has read of a page.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Scan {
    /// Its lines, in no particular order.
    pub lines: Vec<ScannedLine>,
}

#[derive(Serialize, Deserialize)]
struct ModelFile {
    detector: Network,
    recogniser: Network,
    alphabet: String,
}

/// The networks, ready to run.
pub struct Ocr {
    detector: Box<dyn See>,
    recogniser: Recogniser,
}

impl Ocr {
    /// Makes a model file of the published detector and recogniser, which are ONNX files.
    #[cfg(not(target_family = "wasm"))]
    pub fn convert(detector: &[u8], recogniser: &[u8]) -> Result<Vec<u8>> {
        let model = || {
            let (filters, notes) = onnx::read(recogniser)?;
            Some(ModelFile {
                detector: architecture::detector(onnx::read(detector)?.0)?,
                recogniser: architecture::recogniser(filters)?,
                alphabet: notes.get("character")?.lines().chain([" "]).collect(),
            })
        };
        let unknown = || Error::new(Code::Ocr, "The OCR models are not those of PP-OCRv6 small.");
        model().map(|model| file::write(FORMAT, &model)).ok_or_else(unknown)
    }

    /// Reads a model file, and the `.traineddata` file of each of the [`other_scripts`].
    pub fn load(bytes: &[u8], scripts: &[Vec<u8>], backend: &Backend) -> Result<Self> {
        let damaged =
            |_| Error::new(Code::Ocr, "The OCR models are damaged, or another release's.");
        let ModelFile { detector, recogniser, alphabet } =
            file::read(FORMAT, bytes).map_err(damaged)?;
        let recogniser = Recogniser {
            network: backend.prepare(recogniser),
            alphabet: alphabet.chars().collect(),
            scripts: scripts.iter().map(|bytes| Lstm::load(bytes)).collect::<Result<_>>()?,
        };
        Ok(Self { detector: backend.prepare(detector), recogniser })
    }

    /// Reads the lines that are asked for, whichever way they run.
    pub fn read(&self, sheet: &Sheet) -> Scan {
        let on_page = |strip: &Strip| sheet.to_page() * strip.place();
        let unit = kurbo::Rect::new(0.0, 0.0, 1.0, 1.0);
        let find = |quarters| {
            let mut strips = detect::strips(&*self.detector, sheet, quarters);
            strips.retain(|strip| {
                sheet.errand.asks_for(to_rect(on_page(strip).transform_rect_bbox(unit)))
            });
            strips
        };
        let mut strips = find(0);
        // The detector breaks and clips lines that are not upright, so it looks again.
        if let quarters @ 1.. = self.recogniser.quarter_turns(sheet, &strips) {
            strips = find(quarters);
        }

        let lines = in_parallel(&strips, |&strip| {
            let reading = self.recogniser.read_any_way(sheet, strip);
            let Reading { strip, picture, letters } = &reading;
            let [height, width] = picture.size().map(|side| 1.0 / side as f64);
            let to_page = on_page(strip) * Affine::scale_non_uniform(width, height);
            reading.is_legible().then(|| ScannedLine::new(letters, picture, to_page))
        });
        Scan { lines: lines.into_iter().flatten().collect() }
    }
}
