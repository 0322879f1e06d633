//! A drawing device that records a page instead of painting it.

use hayro_interpret::font::{self, GlyphRun, PositionedGlyph};
use hayro_interpret::hayro_cmap::WritingMode;
use hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, SoftMask,
};
use hayro_syntax::object::Dict;
use hayro_syntax::page::Resources;
use kurbo::{Affine, BezPath, Point, Shape as _, Vec2};

use super::actual_text::ActualText;
use super::canvas::{Canvas, Ink};
use super::coats::Coat;
use super::content::Glyph;
use super::fonts::{Face, Fonts};
use super::letters::{Letter, Letters, Source};
use super::paths::{self, to_rect};
use super::{MAX_IMAGE_PIXELS, MAX_PAGE_GLYPHS, syllables};
use crate::diagnostic::{Code, Error, Result};
use crate::document::Rect;

/// Glyph outlines have this many units to the em.
const EM: f64 = 1000.0;
/// Replacement text is ignored in marked content that is nested deeper.
const MAX_MARK_DEPTH: usize = 64;

pub struct Recorder<'r, 'a> {
    pub letters: Letters,
    pub canvas: Canvas,
    fonts: &'r mut Fonts<'a>,
    /// The open marked-content sequences, with their replacement text if they have one.
    marks: Vec<Option<ActualText>>,
    /// The index of the first letter of the latest run.
    last_run: usize,
    /// How many more glyphs without a meaning the last letter's characters can account for.
    spare_glyphs: usize,
    type3_letters: Vec<usize>,
    past_limit: Option<String>,
}

impl<'r, 'a> Recorder<'r, 'a> {
    pub fn new(page: Rect, fonts: &'r mut Fonts<'a>) -> Self {
        Self {
            letters: Letters::default(),
            canvas: Canvas::new(page),
            fonts,
            marks: Vec::new(),
            last_run: 0,
            spare_glyphs: 0,
            type3_letters: Vec::new(),
            past_limit: None,
        }
    }

    /// Gets ready for the instructions of a page or of an annotation.
    pub fn begin(&mut self, resources: &Resources<'a>) {
        self.marks.clear();
        self.last_run = self.letters.all.len();
        self.fonts.look_in(resources);
    }

    /// Forgets all but the first letters.
    pub fn truncate(&mut self, count: usize) {
        self.letters.all.truncate(count);
        self.type3_letters.truncate(self.type3_letters.partition_point(|&index| index < count));
    }

    /// Whether the page may have so many more glyphs. If not, it fails.
    pub fn admits(&mut self, glyphs: usize) -> bool {
        if self.letters.all.len() + glyphs > MAX_PAGE_GLYPHS {
            let message = format!("It has more characters than the limit of {MAX_PAGE_GLYPHS}.");
            self.past_limit = Some(message);
        }
        self.past_limit.is_none()
    }

    pub fn finish(mut self) -> Result<(Letters, Canvas)> {
        if let Some(message) = self.past_limit {
            return Err(Error::new(Code::Limit, message));
        }
        // The em of a Type 3 font is arbitrary, but a letter is about half an em wide.
        let letters = &mut self.letters.all;
        self.type3_letters.sort_by_key(|&index| letters[index].glyph.size.to_bits());
        let sizes: Vec<_> =
            self.type3_letters.iter().map(|&i| (i, letters[i].glyph.size)).collect();
        for same_size in sizes.chunk_by(|a, b| a.1 == b.1) {
            let total: f32 = same_size.iter().map(|&(index, _)| letters[index].glyph.advance).sum();
            let estimate = 2.0 * total / same_size.len() as f32;
            if estimate > 0.0 && !(0.4..2.8).contains(&(estimate / same_size[0].1)) {
                same_size.iter().for_each(|&(index, _)| letters[index].glyph.size = estimate);
            }
        }
        Ok((self.letters, self.canvas))
    }

    /// Text that is filled and then stroked arrives twice, and looks bold.
    fn outlines_last_run(&mut self, run: &GlyphRun<'_, '_>, transform: Affine, ink: Ink) -> bool {
        let Some(filled @ [_, ..]) = self.letters.all.get_mut(self.last_run..) else {
            return false;
        };
        let origin = |glyph| place(glyph, transform, run.writing_mode(), Face::default()).origin;
        let is_again = run.glyphs().iter().take(8).any(|g| origin(g) == filled[0].glyph.origin);
        for letter in filled.iter_mut().filter(|_| is_again) {
            letter.glyph.style.bold = true;
            if !ink.is_clear && (letter.ink.is_clear || letter.ink.colour != ink.colour) {
                (letter.ink.colour, letter.ink.is_clear) = (None, false);
            }
        }
        is_again
    }

    /// A disc or a block that is set as a glyph can be the ground of other text.
    fn add_grounds(&mut self) {
        let is_ground =
            |c| matches!(c, '•' | '\u{2580}'..='\u{2bff}' | char::REPLACEMENT_CHARACTER);
        for letter in &self.letters.all[self.last_run..] {
            if !letter.ink.is_clear && self.letters.text_of(letter).starts_with(is_ground) {
                self.canvas.add_coat(Coat::vague(letter.glyph.rect(), letter.ink.colour));
            }
        }
    }
}

/// A glyph's place on the page, without its text.
fn place(glyph: &PositionedGlyph<'_>, transform: Affine, mode: WritingMode, face: Face) -> Glyph {
    let transform = transform * glyph.transform();
    let [a, b, c, d, ..] = transform.as_coeffs();
    let (across, up) = (Vec2::new(a, b), Vec2::new(c, d));
    let (origin, along, width) = match (mode, &**glyph) {
        // A column of upright characters is a line that runs downwards, along their left side.
        (WritingMode::Vertical, _) => (Point::new(0.22 * EM, 0.88 * EM), -up, Some(EM as f32)),
        (_, font::Glyph::Outline(glyph)) => (Point::ORIGIN, across, glyph.advance_width()),
        (_, font::Glyph::Type3(glyph)) => (Point::ORIGIN, across, glyph.advance_width()),
    };
    let (origin, scale) = (transform * origin, along.hypot2().sqrt());
    let direction = [(along.x / scale) as f32, (along.y / scale) as f32];
    let size = (across.cross(up).abs() / scale * EM) as f32;
    let width = face.unstretched(glyph, width.unwrap_or(0.0).abs(), (scale * EM) as f32 / size);
    let glyph = Glyph::upright([origin.x as f32, origin.y as f32], width * scale as f32, size);
    Glyph { direction, style: face.style, ..glyph }
}

impl<'a> Device<'a> for Recorder<'_, 'a> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let Some(first) = run.glyphs().first() else { return };
        let mut ink = self.canvas.ink(&props);
        ink.is_clear |= matches!(mode, DrawMode::Invisible);
        let is_stroked = matches!(mode, DrawMode::Stroke(_));
        if !self.admits(run.glyphs().len())
            || (is_stroked && self.outlines_last_run(run, props.transform, ink))
        {
            return;
        }

        self.last_run = self.letters.all.len();
        let run_start = self.letters.text.len();
        let mut reader = self.fonts.reader(run.glyphs());
        let mut face = reader.face();
        face.style.colour = ink.colour.unwrap_or_default();
        for (index, glyph) in run.glyphs().iter().enumerate() {
            let start = self.letters.text.len();
            let source = reader.push_meaning(index, self.spare_glyphs > 0, &mut self.letters.text);
            let glyph = place(glyph, props.transform, run.writing_mode(), face);
            if let Some(source) = source {
                self.spare_glyphs = syllables::spare_glyphs(&self.letters.text[start..]);
                self.letters.push(start, Letter { glyph, ink, source });
                continue;
            }
            self.spare_glyphs = self.spare_glyphs.saturating_sub(1);
            if let Some(Letter { glyph: last, .. }) = self.letters.all.last_mut()
                && !self.letters.after_space
                && last.offset_to(&glyph).0 < last.advance + 0.5 * last.size
                && last.offset_to(&glyph).1.abs() < last.size
            {
                last.reach_over(&glyph);
            }
        }
        if matches!(**first, font::Glyph::Type3(_)) {
            self.type3_letters.extend(self.last_run..self.letters.all.len());
        }
        if !self.letters.text[run_start..].is_ascii() {
            self.add_grounds();
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        match mode {
            DrawMode::Fill(rule) => self.canvas.fill(path, &props, *rule),
            DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen) => {
                self.canvas.stroke(path, &props, pen);
            }
            DrawMode::Invisible => {}
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        if u64::from(image.width()) * u64::from(image.height()) > MAX_IMAGE_PIXELS {
            let limit = MAX_IMAGE_PIXELS / 1_000_000;
            self.past_limit = Some(format!("A picture is past the limit of {limit} megapixels."));
        }
        self.canvas.picture(&image, props.transform);
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        let is_box = paths::is_box(&clip.path, Affine::IDENTITY);
        self.canvas.push_clip(to_rect(clip.path.bounding_box()), is_box);
    }

    fn push_clip_rect(&mut self, rect: &kurbo::Rect) {
        self.canvas.push_clip(to_rect(*rect), true);
    }

    fn pop_clip(&mut self) {
        self.canvas.pop_clip();
    }

    fn begin_marked_content(&mut self, _tag: &[u8], properties: Option<&Dict<'_>>) {
        let begin = |properties| ActualText::begin(properties, &self.letters, &self.canvas);
        let is_shallow = self.marks.len() < MAX_MARK_DEPTH;
        self.marks.push(properties.filter(|_| is_shallow).and_then(begin));
    }

    fn end_marked_content(&mut self) {
        let Some(actual) = self.marks.pop().flatten() else { return };
        if let Some(letter) = actual.replacement(&mut self.letters, &self.canvas) {
            self.truncate(actual.first_letter);
            let start = self.letters.write(&actual.text).start as usize;
            self.letters.push(start, Letter { source: Source::Stated, ..letter });
        }
        self.spare_glyphs = 0;
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend_mode: BlendMode,
        _isolated: bool,
        _knockout: bool,
    ) {
        self.canvas.push_group(opacity, mask.is_some(), blend_mode);
    }

    fn pop_transparency_group(&mut self) {
        self.canvas.pop_group();
    }
}
