//! A drawing device that records a page instead of painting it.

use std::borrow::Cow;

use hayro_interpret::font::{self, GlyphRun, PositionedGlyph};
use hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, Paint, RenderContent, SoftMask, TransformExt, interpret,
    interpret_page,
};
use hayro_syntax::content::TypedIter;
use hayro_syntax::object::{self, Dict, Object, Stream};
use hayro_syntax::page::{Page, Resources};
use kurbo::{Affine, BezPath, Point, Shape as _, Vec2};

use super::characters::{dingbat, push_plain};
use super::content::{Content, Glyph, Shape, ShapeKind, Style};
use super::fonts::{Fonts, guess_from_code};
use super::paths::{self, to_rect};
use super::{MAX_IMAGE_PIXELS, MAX_PAGE_BYTES, MAX_PAGE_GLYPHS, objects};
use crate::diagnostic::{Code, Error, Result};
use crate::document::Rect;

/// Shapes past this many belong to a map or a plot, whose extent is known by then.
const MAX_SHAPES: usize = 30_000;
/// Glyph outlines have this many units to the em.
const EM: f64 = 1000.0;
/// Stands for a pattern, a gradient or a stretched pixel.
const UNKNOWN_COLOUR: [u8; 3] = [128; 3];

/// Records what a page and its annotations draw.
pub fn extract<'a>(
    page: &Page<'a>,
    cache: &InterpreterCache<'a>,
    fonts: &mut Fonts,
) -> Result<Content> {
    let (width, height) = page.render_dimensions();
    let mut recorder = Recorder {
        content: Content { width, height, ..Content::default() },
        fonts,
        resources: page.resources(),
        clips: vec![Rect::new(0.0, 0.0, width, height)],
        marks: Vec::new(),
        last_run: 0,
        type3_glyphs: Vec::new(),
        after_space: false,
        past_limit: None,
    };
    let context = || {
        let render_content = RenderContent::ANNOTATIONS;
        let settings = InterpreterSettings { render_content, ..InterpreterSettings::default() };
        let area = kurbo::Rect::new(0.0, 0.0, width.into(), height.into());
        Context::new(page.initial_transform(true).to_kurbo(), area, cache, page.xref(), settings)
    };
    let instructions = instructions(page)?;
    interpret(TypedIter::new(&instructions), page.resources(), &mut context(), &mut recorder);
    interpret_page(page, &mut context(), &mut recorder);
    recorder.finish()
}

/// The page's content streams. hayro's own accessor hides damage, and keeps every page in memory.
fn instructions<'a>(page: &Page<'a>) -> Result<Cow<'a, [u8]>> {
    let damaged = || Error::new(Code::PageUnreadable, "Its content is damaged or missing.");
    let streams: Vec<Stream<'a>> = match page.raw().get::<Object<'a>>("Contents") {
        Some(Object::Stream(stream)) => vec![stream],
        Some(Object::Array(streams)) => streams.filter_iter().collect(),
        _ if page.raw().get_ref("Contents").is_some() => return Err(damaged()),
        _ => Vec::new(),
    };
    let mut joined = Cow::Borrowed(&[][..]);
    for stream in streams {
        let decoded = stream.decoded_data().map_err(|_| damaged())?;
        // An empty stream compresses to a few bytes; more than that did not decompress.
        if decoded.is_empty() && stream.raw_data().len() > 32 {
            return Err(damaged());
        }
        if joined.len() + decoded.len() > MAX_PAGE_BYTES {
            let message = format!("Its content is past the limit of {} MiB.", MAX_PAGE_BYTES >> 20);
            return Err(Error::new(Code::Limit, message));
        }
        if joined.is_empty() {
            joined = decoded;
        } else {
            joined.to_mut().push(b'\n');
            joined.to_mut().extend_from_slice(&decoded);
        }
    }
    Ok(joined)
}

struct Recorder<'r, 'a> {
    content: Content,
    fonts: &'r mut Fonts,
    resources: &'r Resources<'a>,
    /// The box of each clip in force, within those before it. The first is the page.
    clips: Vec<Rect>,
    /// The open marked-content sequences, with their replacement text if they have one.
    marks: Vec<Option<ActualText>>,
    /// The index of the first glyph of the latest run.
    last_run: usize,
    type3_glyphs: Vec<usize>,
    after_space: bool,
    past_limit: Option<String>,
}

/// Text that stands for whatever is drawn from here to the end of a marked sequence.
struct ActualText {
    text: String,
    first_glyph: usize,
    first_shape: usize,
    guessed: usize,
}

impl Recorder<'_, '_> {
    fn clip(&self) -> Rect {
        self.clips[self.clips.len() - 1]
    }

    fn add_shape(&mut self, rect: Rect, kind: ShapeKind) {
        if self.content.shapes.len() < MAX_SHAPES || kind == ShapeKind::Picture {
            self.content.shapes.extend(rect.clipped(self.clip()).map(|rect| Shape { rect, kind }));
        }
    }

    /// Appends what a glyph means to the page's text.
    fn push_meaning(&mut self, glyph: &font::Glyph<'_>, is_dingbats: bool) {
        let text = &mut self.content.text;
        match glyph.as_unicode() {
            Some(BfString::Char(letter @ ('A'..='~' | '¡'..='ÿ'))) if is_dingbats => {
                text.push(dingbat(letter))
            }
            None if is_dingbats => text.push(dingbat(' ')),
            Some(BfString::Char(character)) => push_plain(text, character),
            Some(BfString::String(string)) => string.chars().for_each(|c| push_plain(text, c)),
            None => {
                let guess = match glyph {
                    font::Glyph::Outline(glyph) => {
                        let blank = || glyph.outline().is_empty().then_some(' ');
                        self.fonts.of(glyph, self.resources).guess(glyph).or_else(blank)
                    }
                    font::Glyph::Type3(glyph) => guess_from_code(glyph.char_code()),
                };
                text.push(guess.unwrap_or(char::REPLACEMENT_CHARACTER));
                self.content.guessed += usize::from(guess != Some(' '));
            }
        }
    }

    /// Records a glyph for the text from `start` on, unless that is blank or the glyph is unseen.
    fn push_glyph(&mut self, start: usize, mut glyph: Glyph) {
        let meaning = &self.content.text[start..];
        let trimmed = meaning.trim_start_matches(' ');
        self.after_space |= trimmed.len() < meaning.len();
        let first = self.content.text.len() - trimmed.len();
        let length = trimmed.trim_end_matches(' ').len();

        let [x, y] = glyph.origin;
        let is_seen = glyph.size > 0.0
            && (glyph.size + glyph.advance).is_finite()
            && self.clip().grown(0.5 * glyph.size).holds_centre_of(Rect::new(x, y, x, y));
        if length == 0 || !is_seen {
            self.content.text.truncate(start);
            return;
        }
        glyph.text = first as u32..(first + length) as u32;
        glyph.after_space = std::mem::replace(&mut self.after_space, length < trimmed.len());
        self.content.glyphs.push(glyph);
    }

    fn replace_with(&mut self, actual: ActualText) {
        let content = &mut self.content;
        let drawn = content.glyphs.get(actual.first_glyph..).unwrap_or_default();
        let glyph = if let (Some(first), Some(last)) = (drawn.first(), drawn.last()) {
            let (along, below) = first.offset_to(last);
            let says_the_same = (drawn.iter().flat_map(|glyph| content.text_of(glyph).chars()))
                .eq(actual.text.chars().filter(|c| !c.is_whitespace()));
            // One box for several lines would ruin the layout, so legible glyphs are kept.
            if says_the_same || (below.abs() > first.size && content.guessed == actual.guessed) {
                return;
            }
            self.after_space |= first.after_space;
            let advance = (along + last.advance).max(first.advance);
            Glyph { advance, ..first.clone() }
        } else {
            // A picture of a character, such as an emoji or an ornate initial.
            let shapes = content.shapes[actual.first_shape..].iter().map(|shape| shape.rect);
            let Some(rect) = Rect::around(shapes).filter(|rect| rect.height() < 72.0) else {
                return;
            };
            let origin = [rect.x0, rect.y1 - Glyph::DESCENT * rect.height()];
            Glyph::upright(origin, rect.width(), rect.height())
        };
        content.glyphs.truncate(actual.first_glyph);
        content.guessed = actual.guessed;
        self.type3_glyphs.truncate(self.type3_glyphs.partition_point(|&i| i < actual.first_glyph));
        let start = content.text.len();
        actual.text.chars().for_each(|character| push_plain(&mut content.text, character));
        self.push_glyph(start, glyph);
    }

    fn finish(mut self) -> Result<Content> {
        if let Some(message) = self.past_limit {
            return Err(Error::new(Code::Limit, message));
        }
        // The em of a Type 3 font is arbitrary, but a letter is about half an em wide.
        let glyphs = &mut self.content.glyphs;
        self.type3_glyphs.sort_by_key(|&index| glyphs[index].size.to_bits());
        let sizes: Vec<_> = self.type3_glyphs.iter().map(|&i| (i, glyphs[i].size)).collect();
        for same_size in sizes.chunk_by(|a, b| a.1 == b.1) {
            let total: f32 = same_size.iter().map(|&(index, _)| glyphs[index].advance).sum();
            let estimate = 2.0 * total / same_size.len() as f32;
            if estimate > 0.0 && !(0.4..2.8).contains(&(estimate / same_size[0].1)) {
                same_size.iter().for_each(|&(index, _)| glyphs[index].size = estimate);
            }
        }
        Ok(self.content)
    }
}

/// A glyph's place on the page, without its text.
fn place(glyph: &PositionedGlyph<'_>, transform: Affine, mode: WritingMode) -> Glyph {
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
    let advance = width.unwrap_or(0.0).abs() * scale as f32;
    let size = (across.cross(up).abs() / scale * EM) as f32;
    Glyph { direction, ..Glyph::upright([origin.x as f32, origin.y as f32], advance, size) }
}

/// The colour of a fill, unless it does not show on white paper.
fn visible_colour(paint: &Paint<'_>) -> Option<[u8; 3]> {
    let Paint::Color(color) = paint else { return Some(UNKNOWN_COLOUR) };
    let [red, green, blue, alpha] = color.to_rgba().to_rgba8();
    (alpha >= 8 && red.min(green).min(blue) <= 250).then_some([red, green, blue])
}

fn face(glyph: &font::Glyph<'_>) -> u16 {
    let font::Glyph::Outline(glyph) = glyph else { return 0 };
    glyph.identifier().font_key() as u16
}

/// The colour of text on white paper.
fn ink(paint: &Paint<'_>) -> [u8; 3] {
    let Paint::Color(color) = paint else { return UNKNOWN_COLOUR };
    let [parts @ .., alpha] = color.to_rgba().to_rgba8();
    parts.map(|part| 255 - (u16::from(255 - part) * u16::from(alpha) / 255) as u8)
}

impl<'a> Device<'a> for Recorder<'_, 'a> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let Some(first) = run.glyphs().first() else { return };
        if self.content.glyphs.len() + run.glyphs().len() > MAX_PAGE_GLYPHS {
            let message = format!("It has more characters than the limit of {MAX_PAGE_GLYPHS}.");
            self.past_limit = Some(message);
            return;
        }
        // Text that is filled and then stroked arrives twice, and looks bold.
        if matches!(mode, DrawMode::Stroke(_))
            && let Some(filled @ [_, ..]) = self.content.glyphs.get_mut(self.last_run..)
            && (run.glyphs().iter().take(8))
                .any(|g| place(g, props.transform, run.writing_mode()).origin == filled[0].origin)
        {
            filled.iter_mut().for_each(|glyph| glyph.style.bold = true);
            return;
        }

        self.last_run = self.content.glyphs.len();
        let font = match &**first {
            font::Glyph::Outline(glyph) => Some(self.fonts.of(glyph, self.resources)),
            font::Glyph::Type3(_) => None,
        };
        let (style, is_dingbats) =
            font.map(|font| (font.style, font.is_dingbats)).unwrap_or_default();
        let style = Style { face: face(first), colour: ink(&props.paint), ..style };
        for glyph in run.glyphs() {
            let start = self.content.text.len();
            self.push_meaning(glyph, is_dingbats);
            let placed = place(glyph, props.transform, run.writing_mode());
            self.push_glyph(start, Glyph { style, ..placed });
        }
        if matches!(**first, font::Glyph::Type3(_)) {
            self.type3_glyphs.extend(self.last_run..self.content.glyphs.len());
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let add = |rect, kind| self.add_shape(rect, kind);
        match mode {
            DrawMode::Fill(_) => {
                let Some(colour) = visible_colour(&props.paint) else { return };
                paths::filled(path, props.transform, colour, add);
            }
            DrawMode::Stroke(_) | DrawMode::FillAndStroke(..) => {
                paths::stroked(path, props.transform, add)
            }
            DrawMode::Invisible => {}
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let (width, height) = (image.width(), image.height());
        if u64::from(width) * u64::from(height) > MAX_IMAGE_PIXELS {
            let limit = MAX_IMAGE_PIXELS / 1_000_000;
            self.past_limit = Some(format!("A picture is past the limit of {limit} megapixels."));
        }
        let pixels = kurbo::Rect::new(0.0, 0.0, width.into(), height.into());
        let rect = to_rect(props.transform.transform_rect_bbox(pixels));
        let kind = match width.min(height) {
            _ if paths::is_rule(rect) && width.min(height) <= 4 => ShapeKind::Rule,
            ..=2 => ShapeKind::Fill(UNKNOWN_COLOUR),
            _ => ShapeKind::Picture,
        };
        self.add_shape(rect, kind);
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.push_clip_rect(&clip.path.bounding_box());
    }

    fn push_clip_rect(&mut self, rect: &kurbo::Rect) {
        const NOWHERE: Rect = Rect::new(f32::MIN, f32::MIN, f32::MIN, f32::MIN);
        self.clips.push(to_rect(*rect).clipped(self.clip()).unwrap_or(NOWHERE));
    }

    fn pop_clip(&mut self) {
        self.clips.truncate((self.clips.len() - 1).max(1));
    }

    fn begin_marked_content(&mut self, _tag: &[u8], properties: Option<&Dict<'_>>) {
        let text = properties.and_then(|dict| dict.get::<object::String<'_>>("ActualText"));
        self.marks.push(text.map(|text| ActualText {
            text: objects::decode(text.as_bytes()),
            first_glyph: self.content.glyphs.len(),
            first_shape: self.content.shapes.len(),
            guessed: self.content.guessed,
        }));
    }

    fn end_marked_content(&mut self) {
        if let Some(actual) = self.marks.pop().flatten() {
            self.replace_with(actual);
        }
    }

    fn push_transparency_group(
        &mut self,
        _opacity: f32,
        _mask: Option<SoftMask<'a>>,
        _blend_mode: BlendMode,
        _isolated: bool,
        _knockout: bool,
    ) {
    }

    fn pop_transparency_group(&mut self) {}
}
