//! What a page paints besides text: shapes for layout, and whatever can hide text or strike it.

use hayro_interpret::pattern::Pattern;
use hayro_interpret::{BlendMode, DrawProps, FillRule, Image, Paint, StrokeProps};
use kurbo::{Affine, BezPath, Line, Shape as _};

use super::coats::{Coat, Colour, Outline, PAPER, is_same_colour};
use super::content::{Shape, ShapeKind};
use super::paths::{self, to_rect};
use crate::document::Rect;

/// Shapes past this many belong to a map or a plot, whose extent is known by then.
const MAX_SHAPES: usize = 30_000;
/// Stands for a pattern, a gradient or a stretched pixel.
const UNKNOWN_COLOUR: Colour = [128; 3];
/// The opacity, of 255, below which paint does not show.
const FAINTEST: u8 = 8;
/// The darkest tint that a form's fields have.
const LIGHT: u8 = 200;
/// A thicker line is a band of colour.
const THICKEST_LINE: f32 = 4.0;
/// The tallest stroked drawing that may be lettering.
const TALLEST_LETTERING: f32 = 72.0;

/// How far paint hides what lies under it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Opacity {
    Clear,
    /// Mixed with the colour below, to give one that is not known.
    Blended,
    /// Let through in some shape, which may be that of letters.
    Masked,
    Partial,
    Solid,
}

/// How and when a glyph or a line was painted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ink {
    /// None for a pattern, a blend, or more than one colour.
    pub colour: Option<Colour>,
    pub is_clear: bool,
    /// How many coats were painted before it.
    pub coats: u32,
    pub clip: Rect,
}

/// A thin straight line that stands by itself.
#[derive(Debug, Clone, Copy)]
pub struct Stroke {
    pub line: Line,
    pub width: f32,
    pub ink: Ink,
}

/// A path that is no larger than a character or two.
#[derive(Debug, Clone, Copy)]
pub struct Sign {
    pub rect: Rect,
    pub pen: Pen,
}

impl Sign {
    pub const LARGEST: f32 = 20.0;

    pub fn fits(rect: Rect) -> bool {
        rect.width().max(rect.height()) <= Self::LARGEST
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pen {
    /// A stroke that ends where it starts.
    Frame,
    Line,
    LightFill,
    DarkFill,
}

#[derive(Clone, Copy)]
struct Clip {
    rect: Rect,
    is_box: bool,
}

pub struct Canvas {
    pub page: Rect,
    pub shapes: Vec<Shape>,
    /// From the bottom up.
    pub coats: Vec<Coat>,
    pub strokes: Vec<Stroke>,
    pub signs: Vec<Sign>,
    /// Each clip in force, within those before it.
    clips: Vec<Clip>,
    /// The same for transparency groups.
    groups: Vec<Opacity>,
}

impl Canvas {
    pub fn new(page: Rect) -> Self {
        let (shapes, coats, strokes, signs, clips, groups) = Default::default();
        Self { page, shapes, coats, strokes, signs, clips, groups }
    }

    /// Whether more was painted than is remembered.
    pub fn is_overfull(&self) -> bool {
        self.coats.len() >= MAX_SHAPES
    }

    fn clip(&self) -> Clip {
        self.clips.last().copied().unwrap_or(Clip { rect: self.page, is_box: true })
    }

    pub fn push_clip(&mut self, rect: Rect, is_box: bool) {
        const NOWHERE: Rect = Rect::new(f32::MIN, f32::MIN, f32::MIN, f32::MIN);
        let outer = self.clip();
        let rect = rect.clipped(outer.rect).unwrap_or(NOWHERE);
        self.clips.push(Clip { rect, is_box: is_box && outer.is_box });
    }

    pub fn pop_clip(&mut self) {
        self.clips.pop();
    }

    pub fn push_group(&mut self, alpha: f32, is_masked: bool, blend: BlendMode) {
        self.groups.push(self.opacity((255.0 * alpha).round() as u8, is_masked, blend));
    }

    pub fn pop_group(&mut self) {
        self.groups.pop();
    }

    fn opacity(&self, alpha: u8, is_masked: bool, blend: BlendMode) -> Opacity {
        let own = match alpha {
            ..FAINTEST => Opacity::Clear,
            _ if blend != BlendMode::Normal => Opacity::Blended,
            _ if is_masked => Opacity::Masked,
            u8::MAX => Opacity::Solid,
            _ => Opacity::Partial,
        };
        self.groups.last().map_or(own, |&group| own.min(group))
    }

    fn paint(&self, props: &DrawProps<'_>) -> (Option<Colour>, Opacity) {
        let (colour, alpha) = match &props.paint {
            Paint::Color(color) => {
                let [red, green, blue, alpha] = color.to_rgba().to_rgba8();
                (Some([red, green, blue]), alpha)
            }
            // A pattern may leave any part bare.
            Paint::Pattern(_) => (None, u8::MAX - 1),
        };
        (colour, self.opacity(alpha, props.soft_mask.is_some(), props.blend_mode))
    }

    /// Ink that shows on any ground, on top of all that has been painted.
    pub fn plain_ink(&self) -> Ink {
        Ink {
            colour: None,
            is_clear: false,
            coats: self.coats.len() as u32,
            clip: self.clip().rect,
        }
    }

    pub fn ink(&self, props: &DrawProps<'_>) -> Ink {
        let (colour, opacity) = self.paint(props);
        let colour = colour.filter(|_| opacity != Opacity::Blended);
        Ink { colour, is_clear: opacity == Opacity::Clear, ..self.plain_ink() }
    }

    fn add_shape(&mut self, rect: Rect, kind: ShapeKind) {
        if self.shapes.len() < MAX_SHAPES || kind == ShapeKind::Picture {
            self.shapes.extend(rect.clipped(self.clip().rect).map(|rect| Shape { rect, kind }));
        }
    }

    pub fn add_coat(&mut self, coat: Coat) {
        let clip = self.clip();
        if let Some(rect) = coat.rect.clipped(clip.rect).filter(|_| !self.is_overfull()) {
            let outline = if clip.is_box { coat.outline } else { Outline::Vague };
            self.coats.push(Coat { rect, outline, ..coat });
        }
    }

    pub fn add_stroke(&mut self, line: Line, width: f32, ink: Ink) {
        let shows = to_rect(line.bounding_box()).clipped(ink.clip).is_some() && !ink.is_clear;
        if shows && width <= THICKEST_LINE && self.strokes.len() < MAX_SHAPES {
            self.strokes.push(Stroke { line, width, ink });
        }
    }

    fn add_sign(&mut self, rect: Rect, pen: impl FnOnce() -> Pen) {
        if Sign::fits(rect)
            && self.signs.len() < MAX_SHAPES
            && self.clip().rect.holds_centre_of(rect)
        {
            self.signs.push(Sign { rect, pen: pen() });
        }
    }

    fn add_bar(&mut self, rect: Rect, ink: Ink) {
        let (line, width) = paths::axis(rect);
        self.add_stroke(line, width, ink);
    }

    pub fn fill(&mut self, path: &BezPath, props: &DrawProps<'_>, rule: FillRule) {
        let (colour, opacity) = self.paint(props);
        if opacity == Opacity::Clear {
            return;
        }
        let known = colour.filter(|_| opacity != Opacity::Blended);
        let ink = Ink { colour: known, ..self.plain_ink() };
        let colour = colour.unwrap_or(UNKNOWN_COLOUR);
        let shows_on_paper = colour.iter().any(|&part| part <= 250);
        let mut bounds = None::<Rect>;
        paths::filled(path, props.transform, colour, |rect, kind| {
            bounds = Some(bounds.map_or(rect, |bounds| bounds.union(rect)));
            if kind != ShapeKind::Drawing {
                self.add_bar(rect, ink);
            }
            if shows_on_paper {
                self.add_shape(rect, kind);
            }
        });
        // Even a thin strip counts, since many make up a gradient.
        if let Some(rect) = bounds {
            let is_light = colour.iter().all(|&part| part >= LIGHT);
            self.add_sign(rect, || if is_light { Pen::LightFill } else { Pen::DarkFill });
            let is_picture =
                matches!(&props.paint, Paint::Pattern(p) if matches!(**p, Pattern::Tiling(_)));
            let outline = match opacity {
                Opacity::Masked => Outline::Vague,
                _ => Outline::of(path, props.transform, rule),
            };
            let is_opaque = opacity == Opacity::Solid;
            self.add_coat(Coat { rect, outline, colour: known, is_opaque, is_picture });
        }
    }

    pub fn stroke(&mut self, path: &BezPath, props: &DrawProps<'_>, pen: &StrokeProps) {
        let (ink, transform) = (self.ink(props), props.transform);
        let width = pen.line_width * transform.determinant().abs().sqrt() as f32;
        let is_white = ink.colour.is_some_and(|colour| is_same_colour(colour, PAPER));
        let is_band = width > THICKEST_LINE && !ink.is_clear;
        let mut bounds = None::<Rect>;
        paths::stroked(path, transform, |rect, kind| {
            bounds = Some(bounds.map_or(rect, |bounds| bounds.union(rect)));
            self.add_shape(rect, kind);
            let is_lettering = kind == ShapeKind::Drawing && rect.height() < TALLEST_LETTERING;
            if is_band || (is_lettering && !is_white) {
                self.add_coat(Coat::vague(rect.grown(0.5 * width), ink.colour));
            }
        });
        if let Some(rect) = bounds.filter(|_| !ink.is_clear) {
            self.add_sign(rect, || if paths::is_loop(path) { Pen::Frame } else { Pen::Line });
        }
        if !pen.dash_array.is_empty() {
            return;
        }
        for line in paths::lone_lines(path).map(|line| transform * line) {
            self.add_stroke(line, width, ink);
            if is_band && self.paint(props).1 == Opacity::Solid {
                let (rect, outline) = Outline::band(line, width);
                self.add_coat(Coat { outline, is_opaque: true, ..Coat::vague(rect, ink.colour) });
            }
        }
    }

    pub fn picture(&mut self, image: &Image<'_, '_>, transform: Affine) {
        let (width, height) = (image.width(), image.height());
        let pixels = kurbo::Rect::new(0.0, 0.0, width.into(), height.into());
        let rect = to_rect(transform.transform_rect_bbox(pixels));
        let kind = match width.min(height) {
            _ if paths::is_rule(rect) && width.min(height) <= 4 => ShapeKind::Rule,
            ..=2 => ShapeKind::Fill(UNKNOWN_COLOUR),
            _ => ShapeKind::Picture,
        };
        self.add_shape(rect, kind);
        let opacity = self.opacity(u8::MAX, is_masked(image), BlendMode::Normal);
        if opacity == Opacity::Clear {
            return;
        }
        if kind == ShapeKind::Rule {
            self.add_bar(rect, self.plain_ink());
        }
        let outline = Outline::of(&pixels.to_path(0.0), transform, FillRule::NonZero);
        let (is_opaque, is_picture) = (opacity == Opacity::Solid, kind == ShapeKind::Picture);
        self.add_coat(Coat { rect, outline, colour: None, is_opaque, is_picture });
    }
}

fn is_masked(image: &Image<'_, '_>) -> bool {
    let Image::Raster(image) = image else { return true };
    ["SMask", "Mask", "SMaskInData"].iter().any(|key| image.stream().dict().contains_key(key))
}
