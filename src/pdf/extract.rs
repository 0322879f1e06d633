//! The steps from a page's instructions to what a person sees on it.

use std::borrow::Cow;

use hayro_interpret::interpret;
use hayro_syntax::content::TypedIter;
use hayro_syntax::object::{Object, Stream};
use hayro_syntax::page::Page;

use super::annotations::{self, Annotations, Typed};
use super::content::Content;
use super::recorder::Recorder;
use super::{Caches, MAX_PAGE_BYTES, sight, syllables, ticks};
use crate::diagnostic::{Code, Error, Result};
use crate::document::Rect;

/// What a page and its annotations show, and the part of it that is left to the viewer to draw.
pub fn extract<'a>(page: &Page<'a>, caches: &Caches<'a>) -> Result<(Content, Vec<Typed>)> {
    let (width, height) = page.render_dimensions();
    let mut fonts = caches.fonts.borrow_mut();
    let mut recorder = Recorder::new(Rect::new(0.0, 0.0, width, height), &mut fonts);
    let mut context = caches.context(page);
    let instructions = instructions(page)?;
    recorder.begin(page.resources());
    interpret(TypedIter::new(&instructions), page.resources(), &mut context, &mut recorder);
    let Annotations { links, notes, struck, ticks, values, typed } =
        annotations::read(page, caches, &mut recorder);

    let (mut letters, mut canvas) = recorder.finish()?;
    annotations::place_values(&values, &mut letters, canvas.page);
    let struck = sight::sift(&mut letters, &mut canvas, &struck);
    syllables::drop_echoes(&mut letters);
    syllables::reorder(&mut letters);
    ticks::place(ticks, &mut letters, &mut canvas);
    let shapes = canvas.shapes;
    Ok((Content { width, height, struck, shapes, links, notes, ..letters.into_content() }, typed))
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
