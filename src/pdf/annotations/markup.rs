//! Annotations that mark a part of the page, and may comment on it.

use hayro_syntax::object::{Array, Dict};
use itertools::Itertools;
use kurbo::{Line, Point};

use super::{Reader, appearance, comments};
use crate::document::Rect;
use crate::pdf::characters::folded;
use crate::pdf::coats::{Coat, Outline};
use crate::pdf::paths::to_rect;

/// The most lines that one annotation marks.
const MAX_AREAS: usize = 200;

impl<'a> Reader<'_, '_, 'a> {
    pub(super) fn read_markup(&mut self, markup: &Dict<'a>, subtype: &[u8], rect: Rect) {
        let mut areas = self.quadrilaterals(markup);
        areas.extend(areas.is_empty().then_some(rect));
        let drawn = match subtype {
            b"StrikeOut" => {
                self.found.struck.extend(&areas);
                String::new()
            }
            // An icon is no content, and a highlight never hides what it marks.
            b"Text" | b"Highlight" | b"FileAttachment" => String::new(),
            _ if appearance::of(markup).is_none() => {
                self.draw_unaided(markup, subtype, rect);
                String::new()
            }
            _ => self.draw(markup),
        };
        if let Some(note) = comments::note(markup, subtype, rect) {
            // Some programs fill the comment with a copy of what is marked.
            let marked: String = areas.iter().map(|&area| self.text_in(area)).collect();
            let comment = folded(&note.text);
            if comment != marked && comment != folded(&drawn) {
                self.commented += note.text.chars().count();
                self.found.notes.push(note);
            }
        }
    }

    /// Records the line or the filled box that viewers draw for an annotation with no appearance.
    fn draw_unaided(&mut self, markup: &Dict<'a>, subtype: &[u8], rect: Rect) {
        let canvas = &mut self.recorder.canvas;
        if let (b"Line", Some([x0, y0, x1, y1])) = (subtype, markup.get::<[f64; 4]>("L")) {
            canvas.add_stroke(
                self.transform * Line::new((x0, y0), (x1, y1)),
                1.0,
                canvas.plain_ink(),
            );
        }
        if subtype == b"Square" {
            self.fill_unaided(markup, "IC", rect);
        }
    }

    /// Records a box in the colour under `key`, and says whether there is one that hides the page.
    pub(super) fn fill_unaided(&mut self, annotation: &Dict<'a>, key: &str, rect: Rect) -> bool {
        let colour = annotation.get::<Array<'a>>(key);
        let is_opaque = colour.is_some_and(|parts| parts.raw_iter().next().is_some())
            && appearance::is_opaque(annotation);
        if is_opaque {
            let coat = Coat { outline: Outline::Box, is_opaque, ..Coat::vague(rect, None) };
            self.recorder.canvas.add_coat(coat);
        }
        is_opaque
    }

    fn quadrilaterals(&self, markup: &Dict<'a>) -> Vec<Rect> {
        let numbers = markup.get::<Array<'a>>("QuadPoints");
        let corners = numbers.iter().flat_map(Array::iter::<f64>).tuples().map(|(x, y)| {
            let corner = self.transform * Point::new(x, y);
            to_rect(kurbo::Rect::from_points(corner, corner))
        });
        corners.tuples().map(|(a, b, c, d)| a.union(b).union(c).union(d)).take(MAX_AREAS).collect()
    }
}
