//! The reader's two models on the command line.

use std::cell::OnceCell;
use std::path::Path;

use super::cached;
use super::source::{JUDGE, POINTER, Source};
use crate::compute::{Backend, Pair, Reading, Skill};
use crate::diagnostic::{Code, Error, Result};
use crate::embed::Reader;
use crate::native::cache::Cache;
use crate::native::terminal::warn;

/// The models that `--reader` names, loaded when they are first needed.
pub struct Readers<'a> {
    /// Where they are, unless they are those of the hub.
    folder: Option<&'a Path>,
    cache: &'a Cache,
    backend: Backend,
    loaded: OnceCell<Option<[Reader; 2]>>,
}

impl<'a> Readers<'a> {
    /// Models that the user named are not silently left out, so those are loaded at once.
    pub fn new(name: &'a str, cache: &'a Cache, backend: Backend) -> Result<Self> {
        let folder = (!matches!(name, "default" | "none")).then(|| Path::new(name));
        let readers = Self { folder, cache, backend, loaded: OnceCell::new() };
        if name != "default" {
            let models = folder.map(|_| readers.load()).transpose()?;
            readers.loaded.get_or_init(|| models);
        }
        Ok(readers)
    }

    pub async fn read(&self, skill: Skill, pairs: &[Pair]) -> Option<Vec<Reading>> {
        let do_without = |error: Error| warn(format_args!("{error} Quoting by words alone."));
        let [judge, pointer] =
            self.loaded.get_or_init(|| self.load().map_err(do_without).ok()).as_ref()?;
        let model = if skill == Skill::Judge { judge } else { pointer };
        model.read(pairs).await.map_err(warn).ok()
    }

    fn load(&self) -> Result<[Reader; 2]> {
        let Self { folder, cache, backend, .. } = self;
        let load = |skill| open(skill, *folder, cache, backend).map(|(reader, _)| reader);
        Ok([load(Skill::Judge)?, load(Skill::Point)?])
    }
}

/// One model and its file, from the hub or from a folder that has `judge` and `pointer` in it.
pub fn open(
    skill: Skill,
    folder: Option<&Path>,
    cache: &Cache,
    backend: &Backend,
) -> Result<(Reader, Vec<u8>)> {
    let (published, part) = match skill {
        Skill::Judge => (JUDGE, "judge"),
        Skill::Point => (POINTER, "pointer"),
    };
    let source = match folder.map(|folder| folder.join(part)) {
        Some(own) if own.is_dir() => Source::named(&own.to_string_lossy())?,
        Some(own) => {
            let message = format!("The reader has no folder {}.", own.display());
            return Err(Error::new(Code::Encoder, message));
        }
        None => Source::named(published)?,
    };
    let load = |bytes: &[u8]| Reader::load(bytes, backend.clone());
    cached(&source.key(), cache, || Reader::convert(skill, &source), load)
}
