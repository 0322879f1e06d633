//! What lies on top of a page: links, comments, typed notes, strike-outs and form fields.

mod appearance;
mod comments;
mod fields;
mod markup;
mod paint;
mod typed;
mod values;

use std::cell::OnceCell;

use hayro_interpret::{Context, RectExt, TransformExt};
use hayro_syntax::object::{self, Array, Dict, Name};
use hayro_syntax::page::Page;
use kurbo::Affine;

use self::fields::{Field, Shown};
pub use self::typed::Typed;
use self::values::Value;
pub use self::values::place as place_values;
use super::Caches;
use super::bands::Bands;
use super::characters::folded;
use super::content::Note;
use super::objects::text;
use super::paths::to_rect;
use super::recorder::Recorder;
use super::ticks::Tick;
use crate::document::{Link, LinkTarget, Rect};

const MAX_ANNOTATIONS: usize = 5_000;
/// The annotation flags Hidden and NoView.
const NOT_SHOWN: u32 = 1 << 1 | 1 << 5;

/// What annotations say, besides what they draw.
#[derive(Default)]
pub struct Annotations {
    pub links: Vec<Link>,
    pub notes: Vec<Note>,
    pub struck: Vec<Rect>,
    pub ticks: Vec<Tick>,
    pub values: Vec<Value>,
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
    /// The characters of the comments so far, which count towards the page's limit.
    commented: usize,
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
        commented: 0,
        found: Annotations::default(),
    };
    for annotation in all(page) {
        if reader.recorder.admits(reader.commented) {
            reader.read(&annotation);
        }
    }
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
            b"Widget" => {
                let first = self.recorder.letters.all.len();
                self.read_field(annotation, rect);
                let letters = first..self.recorder.letters.all.len();
                self.found.values.extend((!letters.is_empty()).then_some(Value { rect, letters }));
            }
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
        let (value, is_restated) = match field.shown(is_outdated) {
            Shown::Tick(is_on) => return self.found.ticks.push(Tick { rect, is_on }),
            Shown::Appearance => return drop(self.draw(widget)),
            Shown::Text(value) => (value, false),
            Shown::Restated(value) => (value, true),
        };
        let first = self.recorder.letters.all.len();
        let drawn = self.draw(widget);
        let is_stale = is_outdated && !drawn.is_empty() && !field.is_printed_as(&value, &drawn);
        if is_stale || is_restated || is_illegible(&drawn) {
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
            let is_left_to_viewer = appearance::of(note).is_none();
            let covers = is_left_to_viewer && self.fill_unaided(note, "C", rect);
            self.set(Typed::new(&text, rect, typed::font_size(note), covers), is_left_to_viewer);
        }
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
