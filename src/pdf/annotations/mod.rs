//! What lies on top of a page: links, comments, typed notes, strike-outs and form fields.

mod appearance;
mod comments;
mod fields;
mod paint;
mod ticks;
mod typed;

use std::cell::OnceCell;

use hayro_interpret::{Context, RectExt, TransformExt};
use hayro_syntax::object::{self, Array, Dict, Name};
use hayro_syntax::page::Page;
use itertools::Itertools;
use kurbo::{Affine, Line, Point};

use self::fields::{Field, Shown};
use self::ticks::Tick;
pub use self::ticks::place as place_ticks;
pub use self::typed::Typed;
use super::Caches;
use super::bands::Bands;
use super::characters::folded;
use super::coats::{Coat, Outline};
use super::content::Note;
use super::objects::text;
use super::paths::to_rect;
use super::recorder::Recorder;
use crate::document::{Link, LinkTarget, Rect};

const MAX_ANNOTATIONS: usize = 5_000;
/// The most lines that one annotation marks.
const MAX_AREAS: usize = 200;
/// The annotation flags Hidden and NoView.
const NOT_SHOWN: u32 = 1 << 1 | 1 << 5;

/// What annotations say, besides what they draw.
#[derive(Default)]
pub struct Annotations {
    pub links: Vec<Link>,
    pub notes: Vec<Note>,
    pub struck: Vec<Rect>,
    pub ticks: Vec<Tick>,
    pub typed: Vec<Typed>,
}

struct Reader<'p, 'r, 'a> {
    page: &'p Page<'a>,
    caches: &'p Caches<'a>,
    recorder: &'p mut Recorder<'r, 'a>,
    context: Option<Context<'a>>,
    transform: Affine,
    /// How many letters the page itself has, and where they are.
    own_letters: usize,
    letter_index: OnceCell<Bands>,
    /// Whether the form says that its appearances may be out of date.
    needs_appearances: OnceCell<bool>,
    found: Annotations,
}

/// Records what a page's annotations draw, and returns the rest.
pub fn read<'a>(
    page: &Page<'a>,
    caches: &Caches<'a>,
    recorder: &mut Recorder<'_, 'a>,
) -> Annotations {
    let mut reader = Reader {
        page,
        caches,
        own_letters: recorder.letters.all.len(),
        recorder,
        context: None,
        transform: page.initial_transform(true).to_kurbo(),
        letter_index: OnceCell::new(),
        needs_appearances: OnceCell::new(),
        found: Annotations::default(),
    };
    all(page).iter().for_each(|annotation| reader.read(annotation));
    reader.found
}

pub fn all<'a>(page: &Page<'a>) -> Vec<Dict<'a>> {
    let annotations = page.raw().get::<Array<'a>>("Annots");
    annotations.iter().flat_map(Array::filter_iter).take(MAX_ANNOTATIONS).collect()
}

/// Whether a page may have text that is left to the viewer to draw.
pub fn may_be_typed(page: &Page<'_>) -> bool {
    all(page).iter().any(|annotation| {
        matches!(annotation.get::<Name<'_>>("Subtype").as_deref(), Some(b"FreeText" | b"Widget"))
    })
}

impl<'a> Reader<'_, '_, 'a> {
    fn read(&mut self, annotation: &Dict<'a>) {
        let Some(rect) = annotation.get::<object::Rect>("Rect") else { return };
        let rect = to_rect(self.transform.transform_rect_bbox(rect.to_kurbo()));
        let Some(rect) = rect.clipped(self.recorder.canvas.page) else { return };
        if annotation.get::<u32>("F").unwrap_or(0) & NOT_SHOWN != 0
            || !self.has_layer_on(annotation)
        {
            return;
        }
        let subtype = annotation.get::<Name<'a>>("Subtype");
        match subtype.as_deref().unwrap_or_default() {
            b"Link" => {
                let target = self.caches.destinations.of(annotation).map(LinkTarget::Internal);
                let target = target.or_else(|| address(annotation).map(LinkTarget::External));
                self.found.links.extend(target.map(|target| Link { rect, target }));
                self.draw(annotation);
            }
            b"Widget" => self.read_field(annotation, rect),
            b"FreeText" => self.read_typed_note(annotation, rect),
            b"Popup" => {}
            subtype => self.read_markup(annotation, subtype, rect),
        }
    }

    fn read_field(&mut self, widget: &Dict<'a>, rect: Rect) {
        let is_outdated = *self.needs_appearances.get_or_init(|| {
            let form = self.caches.destinations.catalog().get::<Dict<'a>>("AcroForm");
            form.and_then(|form| form.get("NeedAppearances")).unwrap_or(false)
        });
        let field = Field::new(widget);
        let (value, is_list) = match field.shown(is_outdated) {
            Shown::Tick(is_on) => return self.found.ticks.push(Tick { rect, is_on }),
            Shown::Appearance => return drop(self.draw(widget)),
            Shown::Text(value) => (value, false),
            Shown::Selection(value) => (value, true),
        };
        let first = self.recorder.letters.all.len();
        let drawn = self.draw(widget);
        let is_stale = is_outdated && !drawn.is_empty() && !field.is_printed_as(&value, &drawn);
        if is_stale || is_list || is_illegible(&drawn) {
            self.recorder.truncate(first);
            let size = field.font_size();
            self.set(Typed::new(&value, rect, size, is_stale), drawn.is_empty() || is_stale);
        }
    }

    fn read_typed_note(&mut self, note: &Dict<'a>, rect: Rect) {
        let first = self.recorder.letters.all.len();
        if is_illegible(&self.draw(note))
            && let Some(text) = comments::text(note)
        {
            self.recorder.truncate(first);
            let typed = Typed::new(&text, rect, typed::font_size(note), false);
            self.set(typed, appearance::of(note).is_none());
        }
    }

    fn read_markup(&mut self, markup: &Dict<'a>, subtype: &[u8], rect: Rect) {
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
        let is_filled =
            markup.get::<Array<'a>>("IC").is_some_and(|c| c.raw_iter().next().is_some());
        if subtype == b"Square" && is_filled && appearance::is_opaque(markup) {
            canvas.add_coat(Coat {
                outline: Outline::Box,
                is_opaque: true,
                ..Coat::vague(rect, None)
            });
        }
    }

    fn quadrilaterals(&self, markup: &Dict<'a>) -> Vec<Rect> {
        let numbers = markup.get::<Array<'a>>("QuadPoints");
        let corners = numbers.iter().flat_map(Array::iter::<f64>).tuples().map(|(x, y)| {
            let corner = self.transform * Point::new(x, y);
            to_rect(kurbo::Rect::from_points(corner, corner))
        });
        corners.tuples().map(|(a, b, c, d)| a.union(b).union(c).union(d)).take(MAX_AREAS).collect()
    }

    /// The letters and digits that the page itself has in an area.
    fn text_in(&self, area: Rect) -> String {
        let letters = &self.recorder.letters;
        let index = self
            .letter_index
            .get_or_init(|| letters.index_of_centres(self.own_letters, self.recorder.canvas.page));
        folded(&letters.spell(index.touching(area)))
    }

    /// Records text that no appearance gives, unless it has been flattened into the page.
    fn set(&mut self, typed: Typed, is_left_to_viewer: bool) {
        let is_flattened = !typed.covers && self.text_in(typed.rect) == folded(&typed.text());
        if !(is_flattened && typed.text().contains(char::is_alphanumeric))
            && self.recorder.admits(typed.characters.len())
        {
            typed.record(&mut self.recorder.letters, self.recorder.canvas.plain_ink());
            self.found.typed.extend(is_left_to_viewer.then_some(typed));
        }
    }
}

fn is_illegible(drawn: &str) -> bool {
    drawn.is_empty() || drawn.contains(char::REPLACEMENT_CHARACTER)
}

/// A link's address, if following it can only open a page or a mail.
fn address(link: &Dict<'_>) -> Option<String> {
    let address = text(&link.get("A")?, "URI")?;
    let (scheme, _) = address.split_once(':')?;
    ["http", "https", "mailto"].contains(&&*scheme.to_ascii_lowercase()).then_some(address)
}
