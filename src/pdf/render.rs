//! Pages as pixels: for the viewer, for OCR and for a model.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};
use hayro::{RenderCache, RenderSettings, render_into};
use hayro_interpret::font::{FontData, FontQuery};
use hayro_interpret::hayro_cmap::CidFamily;
use hayro_interpret::{InterpreterSettings, TransformExt};
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
use kurbo::Affine;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{MAX_RENDER_PIXELS, Pdf, annotations, extract};
use crate::diagnostic::{Code, Error, Result};
use crate::document::Rect;

/// The longest side of a bitmap, which the rasteriser counts in 16 bits.
const MAX_SIDE: f32 = 16_384.0;
/// A crop is magnified no further than 288 dpi, past which there is nothing more to see.
const MAX_CROP_SCALE: f32 = 4.0;
/// The margin around a crop, in points, so that strokes on its edge stay whole.
const CROP_MARGIN: f32 = 6.0;
const JPEG_QUALITY: u8 = 85;

/// An opaque image.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bitmap {
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// Four bytes a pixel, row by row from the top.
    pub rgba: Vec<u8>,
}

impl Bitmap {
    fn to_jpeg(&self) -> Result<Vec<u8>> {
        let mut jpeg = Vec::new();
        let (width, height) = (self.width as u16, self.height as u16);
        let mut encoder = Encoder::new(&mut jpeg, JPEG_QUALITY);
        // Subsampled colour smears the small coloured labels of charts.
        encoder.set_sampling_factor(SamplingFactor::F_1_1);
        encoder.encode(&self.rgba, width, height, ColorType::Rgba).map_err(|error| {
            Error::new(Code::PageUnreadable, format!("Its image could not be encoded: {error}."))
        })?;
        Ok(jpeg)
    }
}

/// A font that files often name without embedding it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum CjkFont {
    /// Japanese.
    Ja,
    /// Korean.
    Ko,
    /// Simplified Chinese.
    ZhHans,
    /// Traditional Chinese.
    ZhHant,
}

/// The CJK fonts that pages have asked for, with their data once the host has supplied it.
#[derive(Clone, Default)]
pub struct Substitutes(Arc<Mutex<BTreeMap<CjkFont, Option<FontData>>>>);

impl Substitutes {
    fn fonts(&self) -> MutexGuard<'_, BTreeMap<CjkFont, Option<FontData>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn resolve(&self, query: &FontQuery) -> Option<FontData> {
        let FontQuery::Fallback(query) = query else { return None };
        let font = match query.character_collection.as_ref()?.family {
            CidFamily::AdobeJapan1 => CjkFont::Ja,
            CidFamily::AdobeKorea1 => CjkFont::Ko,
            CidFamily::AdobeGB1 => CjkFont::ZhHans,
            CidFamily::AdobeCNS1 => CjkFont::ZhHant,
            _ => return None,
        };
        self.fonts().entry(font).or_default().clone()
    }

    fn settings(&self) -> InterpreterSettings {
        let (substitutes, defaults) = (self.clone(), InterpreterSettings::default());
        let standard = defaults.font_resolver.clone();
        let font_resolver = Arc::new(move |query: &FontQuery| {
            substitutes.resolve(query).map(|data| (data, 0)).or_else(|| standard(query))
        });
        InterpreterSettings { font_resolver, ..defaults }
    }
}

impl Pdf {
    /// Renders a page, or a region of it, on white at `scale` pixels a point. The scale is lowered
    /// as far as [`MAX_RENDER_PIXELS`] demands.
    pub fn render(&self, number: u32, region: Option<Rect>, scale: f32) -> Result<Bitmap> {
        let region = self.region(number, region)?;
        if !(scale > 0.0 && scale.is_finite()) {
            return Err(Error::new(Code::BadInput, "The scale must be a positive number."));
        }
        let scale = scale
            .min((MAX_RENDER_PIXELS as f32 / region.area()).sqrt())
            .min(MAX_SIDE / region.width().max(region.height()));
        let [width, height] =
            [region.width(), region.height()].map(|side| ((side * scale).round() as u16).max(1));

        let mut context = RenderContext::new(width, height);
        self.with_page(number, |page, caches| {
            let view = Affine::scale(scale.into())
                * Affine::translate((-f64::from(region.x0), -f64::from(region.y0)));
            let transform = view * page.initial_transform(true).to_kurbo();
            let (fonts, settings) = (self.substitutes.settings(), RenderSettings::default());
            render_into(page, &caches.render, &fonts, &settings, &mut context, transform);
            if annotations::may_be_typed(page)
                && let Ok((_, typed)) = extract::extract(page, caches)
            {
                typed.iter().for_each(|typed| typed.paint(&mut context, view));
            }
        })?;
        context.flush();
        let mut pixmap = Pixmap::new(width, height);
        let settings =
            RasterizerSettings { target_init: TargetInit::Clear(WHITE), ..Default::default() };
        context.render_with(&mut pixmap, &mut Resources::default(), settings);
        let rgba = pixmap.data_as_u8_slice().to_vec();
        Ok(Bitmap { width: width.into(), height: height.into(), rgba })
    }

    /// A JPEG of a page, or of a region of it, whose longer side has at most `pixels`.
    pub fn crop(&self, number: u32, region: Option<Rect>, pixels: u32) -> Result<Vec<u8>> {
        let region = self.region(number, region.map(|region| region.grown(CROP_MARGIN)))?;
        let scale = pixels as f32 / region.width().max(region.height());
        self.render(number, Some(region), scale.min(MAX_CROP_SCALE))?.to_jpeg()
    }

    /// A font that the pages rendered so far needed and went without.
    pub fn wanted_font(&self) -> Option<CjkFont> {
        self.substitutes.fonts().iter().find(|(_, data)| data.is_none()).map(|(&font, _)| font)
    }

    /// Supplies a TrueType or OpenType font for later renderings.
    pub fn add_font(&mut self, font: CjkFont, bytes: Vec<u8>) {
        self.substitutes.fonts().insert(font, Some(Arc::new(bytes)));
        for part in &mut self.parts {
            part.file.with_dependent_mut(|_, caches| caches.render = RenderCache::new());
        }
    }

    /// The part of a region that lies on the page; all of the page by default.
    fn region(&self, number: u32, region: Option<Rect>) -> Result<Rect> {
        let (width, height) = self.with_page(number, |page, _| page.render_dimensions())?;
        let whole = Rect::new(0.0, 0.0, width, height);
        region.unwrap_or(whole).clipped(whole).filter(|rect| rect.area() > 0.0).ok_or_else(|| {
            Error::new(Code::BadInput, "The region lies outside the page.").on_page(number)
        })
    }
}
