//! Where bookmarks and links lead.

use std::cell::OnceCell;

use hayro_interpret::TransformExt;
use hayro_syntax::Pdf;
use hayro_syntax::object::{Array, Dict, MaybeRef, Object, ObjectIdentifier};
use kurbo::Point;
use rustc_hash::FxHashMap;

use super::objects::tree_entries;
use crate::document::Destination;

pub struct Destinations<'a> {
    pdf: &'a Pdf,
    page_indices: FxHashMap<ObjectIdentifier, usize>,
    named: OnceCell<FxHashMap<Vec<u8>, Object<'a>>>,
}

impl<'a> Destinations<'a> {
    pub fn new(pdf: &'a Pdf) -> Self {
        let pages = pdf.pages().iter().enumerate();
        let page_indices = pages.filter_map(|(i, page)| Some((page.raw().obj_id()?, i))).collect();
        Self { pdf, page_indices, named: OnceCell::new() }
    }

    /// The file's root dictionary.
    pub fn catalog(&self) -> Dict<'a> {
        self.pdf.xref().get(self.pdf.xref().root_id()).unwrap_or_default()
    }

    /// The place in this file that a bookmark or a link annotation leads to.
    pub fn of(&self, item: &Dict<'a>) -> Option<Destination> {
        let from_action = || {
            let action = item.get::<Dict<'a>>("A")?;
            // An action with a file leads out of this one.
            action.get::<Object<'a>>("D").filter(|_| !action.contains_key("F"))
        };
        let target = match item.get::<Object<'a>>("Dest").or_else(from_action)? {
            Object::Name(name) => self.named().get(&*name)?.clone(),
            Object::String(name) => self.named().get(name.as_bytes())?.clone(),
            explicit => explicit,
        };
        match target {
            Object::Dict(dict) => self.explicit(&dict.get("D")?),
            other => self.explicit(&other.into_array()?),
        }
    }

    fn explicit(&self, array: &Array<'a>) -> Option<Destination> {
        let index = match array.raw_iter().next()? {
            MaybeRef::Ref(page) => *self.page_indices.get(&page.into())?,
            MaybeRef::NotRef(number) => usize::try_from(number.into_i32()?).ok()?,
        };
        let page = self.pdf.pages().get(index)?;

        let view: Vec<Object<'a>> = array.iter().skip(1).take(5).collect();
        let number = |at: usize| view.get(at).cloned().and_then(Object::into_f32).map(f64::from);
        let (left, top) = match view.first().cloned().and_then(Object::into_name).as_deref() {
            Some(b"XYZ") => (number(1), number(2)),
            Some(b"FitH" | b"FitBH") => (None, number(1)),
            Some(b"FitR") => (number(1), number(4)),
            _ => (None, None),
        };
        let transform = page.initial_transform(true).to_kurbo();
        let y = top.map_or(0.0, |top| (transform * Point::new(left.unwrap_or(0.0), top)).y as f32);
        Some(Destination { page: index as u32 + 1, y: y.max(0.0).min(page.render_dimensions().1) })
    }

    fn named(&self) -> &FxHashMap<Vec<u8>, Object<'a>> {
        self.named.get_or_init(|| {
            let catalog = self.catalog();
            let tree = catalog.get::<Dict<'a>>("Names").and_then(|names| names.get("Dests"));
            let by_string = tree_entries(tree, "Names").into_iter().filter_map(|(name, target)| {
                Some((name.into_string()?.as_bytes().to_vec(), target))
            });
            let dict = catalog.get::<Dict<'a>>("Dests").unwrap_or_default();
            let by_name = dict.keys().filter_map(|name| Some((name.to_vec(), dict.get(&name)?)));
            by_string.chain(by_name).collect()
        })
    }
}
