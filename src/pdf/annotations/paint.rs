//! Draws the text that a file leaves to the viewer, so that a citation of it lights up something.

use hayro::vello_cpu::RenderContext;
use hayro::vello_cpu::color::palette::css::{BLACK, WHITE};
use hayro::vello_cpu::peniko::{BlendMode, Fill};
use kurbo::{Affine, BezPath};
use skrifa::{DrawMemory, PathSink, ScalerFont};

use super::Typed;
use crate::document::Rect;
use crate::pdf::fonts::standard;

/// The width of the border that is spared when an older text is covered, in points.
const BORDER: f32 = 1.0;
const EM: f32 = 1000.0;

impl Typed {
    /// `view` takes points of the displayed page to pixels.
    pub fn paint(&self, context: &mut RenderContext, view: Affine) {
        let Some(font) = standard::program(Self::FONT) else { return };
        context.reset_mask();
        context.set_blend_mode(BlendMode::default());
        context.set_fill_rule(Fill::NonZero);
        if self.covers {
            let Rect { x0, y0, x1, y1 } = self.rect.grown(-BORDER);
            context.set_transform(view);
            context.set_paint(WHITE);
            context.fill_rect(&kurbo::Rect::new(x0.into(), y0.into(), x1.into(), y1.into()));
        }
        context.set_paint(BLACK);
        let scaler = ScalerFont::unhinted(font.clone(), Some(EM));
        for (character, glyph) in &self.characters {
            let mut pen = Pen(BezPath::new());
            let outline = font.charmap().map_unicode(*character).and_then(|id| scaler.outline(id));
            if outline.is_some_and(|outline| outline.draw(DrawMemory::Scratch, &mut pen).is_ok()) {
                let ([x, y], scale) = (glyph.origin.map(f64::from), f64::from(glyph.size / EM));
                context.set_transform(view * Affine::new([scale, 0.0, 0.0, -scale, x, y]));
                context.fill_path(&pen.0);
            }
        }
    }
}

struct Pen(BezPath);

impl PathSink for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to((cx, cy), (x, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.curve_to((cx0, cy0), (cx1, cy1), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
