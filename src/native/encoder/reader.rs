//! The reader's models on the command line.

use std::cell::OnceCell;
use std::path::Path;

use super::cached;
use super::source::{JUDGE, MULTILINGUAL_JUDGE, POINTER, Source};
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
    english: OnceCell<Option<[Reader; 2]>>,
    multilingual: OnceCell<Option<Reader>>,
}

impl<'a> Readers<'a> {
    /// Models that the user named are not silently left out, so those are loaded at once.
    pub fn new(name: &'a str, cache: &'a Cache, backend: Backend) -> Result<Self> {
        let folder = (!matches!(name, "default" | "none")).then(|| Path::new(name));
        let (english, multilingual) = Default::default();
        let readers = Self { folder, cache, backend, english, multilingual };
        if name != "default" {
            let english = folder.map(|_| readers.load_english()).transpose()?;
            let skill = Skill::MultilingualJudge;
            let has_one = folder.is_some_and(|folder| folder.join(origin(skill).1).exists());
            let multilingual = has_one.then(|| readers.load(skill)).transpose()?;
            readers.english.get_or_init(|| english);
            readers.multilingual.get_or_init(|| multilingual);
        }
        Ok(readers)
    }

    pub async fn read(&self, skill: Skill, pairs: &[Pair]) -> Option<Vec<Reading>> {
        let do_without = |error: Error| warn(format_args!("{error} Quoting by words alone."));
        let english = || self.english.get_or_init(|| self.load_english().map_err(do_without).ok());
        let model = match skill {
            Skill::Judge => &english().as_ref()?[0],
            Skill::Point => &english().as_ref()?[1],
            Skill::MultilingualJudge => {
                let load = || self.load(skill).map_err(do_without).ok();
                self.multilingual.get_or_init(load).as_ref()?
            }
        };
        model.read(pairs).await.map_err(warn).ok()
    }

    fn load_english(&self) -> Result<[Reader; 2]> {
        Ok([self.load(Skill::Judge)?, self.load(Skill::Point)?])
    }

    fn load(&self, skill: Skill) -> Result<Reader> {
        open(skill, self.folder, self.cache, &self.backend).map(|(reader, _)| reader)
    }
}

/// A model's name on the hub, and that of its folder within `--reader`'s.
fn origin(skill: Skill) -> (&'static str, &'static str) {
    match skill {
        Skill::Judge => (JUDGE, "judge"),
        Skill::Point => (POINTER, "pointer"),
        Skill::MultilingualJudge => (MULTILINGUAL_JUDGE, "multilingual"),
    }
}

/// One model and its file, from the hub or from its own folder within one.
pub fn open(
    skill: Skill,
    folder: Option<&Path>,
    cache: &Cache,
    backend: &Backend,
) -> Result<(Reader, Vec<u8>)> {
    let (published, part) = origin(skill);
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
