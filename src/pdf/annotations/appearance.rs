//! Drawing one annotation. hayro draws them only all at once, and whatever their layer.

use hayro_interpret::{BlendMode, RectExt, interpret};
use hayro_syntax::content::TypedIter;
use hayro_syntax::object::{self, Dict, Name, Object, Stream};
use hayro_syntax::page::Resources;
use kurbo::Affine;

use super::Reader;
use crate::document::Rect;
use crate::pdf::fonts::Fonts;
use crate::pdf::recorder::Recorder;

/// The form that shows an annotation in its present state.
pub fn of<'a>(annotation: &Dict<'a>) -> Option<Stream<'a>> {
    match annotation.get::<Dict<'a>>("AP")?.get::<Object<'a>>("N")? {
        Object::Stream(form) => Some(form),
        Object::Dict(states) => states.get(annotation.get::<Name<'a>>("AS")?),
        _ => None,
    }
}

pub fn is_opaque(annotation: &Dict<'_>) -> bool {
    let blend = annotation.get::<Name<'_>>("BM");
    annotation.get::<f32>("CA").is_none_or(|alpha| alpha >= 1.0)
        && blend.is_none_or(|blend| blend.as_str() == "Normal")
}

/// A form's instructions, after those that fit it to an annotation's box.
fn fitted(form: &Stream<'_>, annotation: &Dict<'_>) -> Option<Vec<u8>> {
    let matrix = form.dict().get("Matrix").map_or(Affine::IDENTITY, Affine::new);
    let own = form.dict().get::<object::Rect>("BBox")?.to_kurbo();
    let (from, to) = (matrix.transform_rect_bbox(own), annotation.get::<object::Rect>("Rect")?);
    let to = to.to_kurbo().abs();
    let transform = Affine::translate(to.origin().to_vec2())
        * Affine::scale_non_uniform(to.width() / from.width(), to.height() / from.height())
        * Affine::translate(-from.origin().to_vec2())
        * matrix;
    let [a, b, c, d, e, f] = Some(transform).filter(Affine::is_finite)?.as_coeffs();
    let (x, y, width, height) = (own.x0, own.y0, own.width(), own.height());
    let fit = format!(
        "{a:.6} {b:.6} {c:.6} {d:.6} {e:.4} {f:.4} cm {x:.4} {y:.4} {width:.4} {height:.4} re W n\n"
    );
    Some([fit.as_bytes(), &form.decoded_data().ok()?].concat())
}

impl<'a> Reader<'_, '_, 'a> {
    /// Records an annotation's appearance, and returns what that says.
    pub(super) fn draw(&mut self, annotation: &Dict<'a>) -> String {
        let form = of(annotation).filter(|form| self.has_layer_on(form.dict()));
        let Some((form, instructions)) =
            form.and_then(|f| Some((f.clone(), fitted(&f, annotation)?)))
        else {
            return String::new();
        };
        let own = form.dict().get("Resources").map(Resources::new);
        let resources = own.as_ref().unwrap_or(self.page.resources());
        let context = self.context.get_or_insert_with(|| self.caches.context(self.page));
        let first = self.recorder.letters.all.len();
        self.recorder.begin(resources);
        let alpha = if is_opaque(annotation) { 1.0 } else { 0.5 };
        self.recorder.canvas.push_group(alpha, false, BlendMode::Normal);
        interpret(TypedIter::new(&instructions), resources, context, self.recorder);
        self.recorder.canvas.pop_group();
        self.recorder.letters.spell(first..self.recorder.letters.all.len())
    }

    /// Whether the optional layer of an annotation or a form is on.
    /// hayro tells that only by drawing in it.
    pub(super) fn has_layer_on(&mut self, annotation: &Dict<'a>) -> bool {
        if !annotation.contains_key("OC") {
            return true;
        }
        const EVERYWHERE: Rect = Rect::new(f32::MIN, f32::MIN, f32::MAX, f32::MAX);
        let resources =
            Resources { properties: annotation.clone(), ..Resources::new(Dict::empty()) };
        let context = self.context.get_or_insert_with(|| self.caches.context(self.page));
        let mut fonts = Fonts::default();
        let mut probe = Recorder::new(EVERYWHERE, &mut fonts);
        interpret(TypedIter::new(b"/OC /OC BDC 0 0 9 9 re f EMC"), &resources, context, &mut probe);
        !probe.canvas.shapes.is_empty()
    }
}
