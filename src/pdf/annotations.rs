//! Links, and the values of form fields that come without an appearance.

use std::{iter, mem};

use hayro_interpret::{RectExt, TransformExt};
use hayro_syntax::object::{self, Array, Dict, Name, Object};
use hayro_syntax::page::Page;
use itertools::Itertools;

use super::characters::plain;
use super::content::{Content, Glyph};
use super::destinations::Destinations;
use super::objects::{decode, text};
use super::paths::to_rect;
use crate::document::{Link, LinkTarget, Rect};

const MAX_ANNOTATIONS: usize = 5_000;
const MAX_VALUE_CHARACTERS: usize = 10_000;
const MAX_FIELD_DEPTH: usize = 32;
/// The annotation flags Hidden and NoView.
const NOT_SHOWN: u32 = 1 << 1 | 1 << 5;
/// The field flag of a password box.
const PASSWORD: u32 = 1 << 13;

/// Adds a page's links and form values to what it draws.
pub fn add<'a>(page: &Page<'a>, destinations: &Destinations<'a>, content: &mut Content) {
    let Some(annotations) = page.raw().get::<Array<'a>>("Annots") else { return };
    let transform = page.initial_transform(true).to_kurbo();
    let displayed = Rect::new(0.0, 0.0, content.width, content.height);
    for annotation in annotations.filter_iter::<Dict<'a>>().take(MAX_ANNOTATIONS) {
        let Some(rect) = annotation.get::<object::Rect>("Rect") else { continue };
        let rect = to_rect(transform.transform_rect_bbox(rect.to_kurbo()));
        let Some(rect) = rect.clipped(displayed) else { continue };
        if annotation.get::<u32>("F").unwrap_or(0) & NOT_SHOWN != 0 {
            continue;
        }
        match annotation.get::<Name<'a>>("Subtype").as_deref() {
            Some(b"Link") => {
                let target = destinations.of(&annotation).map(LinkTarget::Internal);
                let target = target.or_else(|| address(&annotation).map(LinkTarget::External));
                content.links.extend(target.map(|target| Link { rect, target }));
            }
            Some(b"Widget") => {
                if let Some(value) = field_value(&annotation) {
                    typeset(&value, rect, content);
                }
            }
            _ => {}
        }
    }
}

/// A link's address, if following it can only open a page or a mail.
fn address(link: &Dict<'_>) -> Option<String> {
    let address = text(&link.get("A")?, "URI")?;
    let (scheme, _) = address.split_once(':')?;
    ["http", "https", "mailto"].contains(&&*scheme.to_ascii_lowercase()).then_some(address)
}

fn field_value(widget: &Dict<'_>) -> Option<String> {
    let lineage = || {
        iter::successors(Some(widget.clone()), |field| field.get("Parent")).take(MAX_FIELD_DEPTH)
    };
    if lineage().find_map(|field| field.get::<u32>("Ff")).unwrap_or(0) & PASSWORD != 0 {
        return None;
    }
    let decoded = |string: object::String<'_>| plain(&decode(string.as_bytes()));
    match lineage().find_map(|field| field.get::<Object<'_>>("V"))? {
        Object::String(value) => Some(decoded(value)),
        Object::Array(chosen) => Some(chosen.filter_iter().map(decoded).join(", ")),
        _ => None,
    }
}

/// Sets a value in its field's box, unless the field's own appearance has put text there.
fn typeset(value: &str, field: Rect, content: &mut Content) {
    let is_drawn = |glyph: &Glyph| {
        field.holds_centre_of(glyph.rect()) && value.contains(content.text_of(glyph))
    };
    if content.glyphs.iter().any(is_drawn) {
        return;
    }
    let count = value.chars().count().min(MAX_VALUE_CHARACTERS) as f32;
    let size = (field.area() / count).sqrt().min(0.8 * field.height()).clamp(1.0, 10.0);
    let advance = 0.5 * size;
    let (left, mut after_space) = (field.x0 + 2.0, true);
    let [mut x, mut y] = [left, field.y0 + (0.5 * field.height()).min(size) + 0.3 * size];
    for character in value.chars().take(MAX_VALUE_CHARACTERS) {
        if character == ' ' {
            after_space = true;
            [x, y] = if x > field.x1 - 4.0 * size { [left, y + size] } else { [x + advance, y] };
            continue;
        }
        let start = content.text.len() as u32;
        content.text.push(character);
        let (text, after_space) = (start..content.text.len() as u32, mem::take(&mut after_space));
        content.glyphs.push(Glyph { text, after_space, ..Glyph::upright([x, y], advance, size) });
        x += advance;
    }
}
