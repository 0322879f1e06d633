//! Reading and rendering a PDF, in a worker that the page can throw away.

use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

use super::library::stored;
use super::{from_js, to_js};
use crate::diagnostic::{Code, Diagnostic, Error, Result};
use crate::document::Rect;
use crate::engine::Indexed;
use crate::engine::ask::PICTURE_PIXELS;
use crate::layout::{self, Draft};
use crate::pdf::{self, CjkFont, Pdf};

/// Throws if a file of this many bytes is too large to open.
#[wasm_bindgen]
pub fn check_size(bytes: f64) -> Result<()> {
    pdf::check_size(bytes as u64)
}

/// How long to wait for one page before giving it up.
#[wasm_bindgen]
pub fn page_seconds() -> u32 {
    pdf::PAGE_SECONDS
}

/// An open PDF.
#[wasm_bindgen]
pub struct PdfFile(Pdf);

#[wasm_bindgen]
impl PdfFile {
    /// Opens a file. The password is tried only if the file needs one.
    #[wasm_bindgen(constructor)]
    pub fn open(bytes: Vec<u8>, password: Option<String>) -> Result<Self> {
        Pdf::open(bytes, password.as_deref()).map(Self)
    }

    /// The number of pages.
    pub fn page_count(&self) -> u32 {
        self.0.page_count()
    }

    /// A page's layout, as bytes for [`Assembly::insert`] that outlive this worker.
    pub fn read_page(&self, page: u32, ocr_tsv: Option<String>) -> Result<Vec<u8>> {
        let layout = layout::read_page(&self.0, page, ocr_tsv.as_deref());
        postcard::to_stdvec(&layout).map_err(lost_layout)
    }

    /// The pixels of a page or of a region of it, at `scale` pixels to the point.
    pub fn render(
        &self,
        page: u32,
        region: Option<Ts<Rect>>,
        scale: f32,
    ) -> Result<ImageData, JsValue> {
        let bitmap = self.0.render(page, region.as_ref().map(from_js).transpose()?, scale)?;
        // The copy is JavaScript's own, so it stays valid when the WASM memory grows.
        let pixels = js_sys::Uint8ClampedArray::from(&bitmap.rgba[..]);
        ImageData::new_with_js_u8_clamped_array(&pixels, bitmap.width)
    }

    /// The page as Tesseract should see it, in the PPM format.
    pub fn render_for_ocr(&self, page: u32) -> Result<Vec<u8>> {
        let bitmap = self.0.render_for_ocr(page)?;
        let mut ppm = format!("P6 {} {} 255\n", bitmap.width, bitmap.height).into_bytes();
        ppm.extend(bitmap.rgba.chunks_exact(4).flat_map(|pixel| &pixel[..3]));
        Ok(ppm)
    }

    /// A JPEG of a page or of a region of it, for a model.
    pub fn picture(&self, page: u32, region: Option<Ts<Rect>>) -> Result<Vec<u8>> {
        self.0.crop(page, region.as_ref().map(from_js).transpose()?, PICTURE_PIXELS)
    }

    /// A font that a rendered page lacked. Add it, and render again.
    pub fn wanted_font(&self) -> Result<Option<Ts<CjkFont>>> {
        self.0.wanted_font().as_ref().map(to_js).transpose()
    }

    /// Supplies the font that stands in for those of a script that are not embedded.
    pub fn add_font(&mut self, font: Ts<CjkFont>, bytes: Vec<u8>) -> Result<()> {
        self.0.add_font(from_js(&font)?, bytes);
        Ok(())
    }
}

/// Gathers the layouts of a file's pages into its index.
#[wasm_bindgen]
pub struct Assembly(Draft);

#[wasm_bindgen]
impl Assembly {
    /// Begins with no page read.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &PdfFile) -> Self {
        Self(Draft::new(file.0.info()))
    }

    /// Adds what [`PdfFile::read_page`] gave.
    pub fn insert(&mut self, layout: &[u8]) -> Result<()> {
        self.0.insert(postcard::from_bytes(layout).map_err(lost_layout)?);
        Ok(())
    }

    /// Leaves a page out, with the reason as a warning.
    pub fn skip(&mut self, page: u32, reason: Ts<Diagnostic>) -> Result<()> {
        self.0.skip(page, from_js(&reason)?);
        Ok(())
    }

    /// The document and its index, as they are stored.
    pub fn finish(&self) -> Vec<u8> {
        stored::write(&Indexed::new(self.0.document()))
    }
}

fn lost_layout(error: postcard::Error) -> Error {
    Error::new(Code::Crashed, format!("A page's layout was lost ({error})."))
}
