//! Reading and rendering a PDF, in a worker that the page can throw away.

use js_sys::{Function, Uint8Array};
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

use super::{from_js, to_js};
use crate::diagnostic::Result;
use crate::document::Rect;
use crate::engine::ask::PICTURE_PIXELS;
use crate::engine::ingest::{self, Job};
use crate::layout;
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

/// How long to wait for a file of this many bytes to open. Throws if it is too large.
#[wasm_bindgen]
pub fn opening_seconds(bytes: f64) -> Result<u32> {
    check_size(bytes).map(|()| ingest::opening_seconds(bytes as u64, pdf::PAGE_SECONDS))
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

    /// Does a job of ingestion.
    pub fn read(
        &self,
        job: &[u8],
        #[wasm_bindgen(
            unchecked_param_type = "(report: Uint8Array, next: number | undefined, seconds: number) => void"
        )]
        send: Function,
    ) -> Result<()> {
        Job::perform(job, &self.0, |report, next, seconds| {
            let report = Uint8Array::from(report);
            send.call3(&JsValue::NULL, &report, &next.into(), &seconds.into()).unwrap_throw();
        })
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

    /// What OCR should read of a page.
    pub fn sheet(&self, page: u32) -> Result<Vec<u8>> {
        Ok(layout::sheet(&self.0, page)?.to_bytes())
    }

    /// A JPEG of a page or of a region of it. By default it has the size that suits a model.
    pub fn picture(
        &self,
        page: u32,
        region: Option<Ts<Rect>>,
        pixels: Option<u32>,
    ) -> Result<Vec<u8>> {
        let region = region.as_ref().map(from_js).transpose()?;
        self.0.crop(page, region, pixels.unwrap_or(PICTURE_PIXELS))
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
