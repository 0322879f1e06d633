//! The dictionaries of a page's fonts, and which of them a run of glyphs comes from.

use std::cell::OnceCell;
use std::rc::Rc;

use hayro_interpret::font::{Glyph, PositionedGlyph};
use hayro_syntax::object::{Array, Dict, Name, ObjRef, Stream};
use hayro_syntax::page::Resources;
use rustc_hash::{FxHashMap, FxHashSet};

use super::clues::Clues;
use super::double_byte::CodePage;
use super::face::Face;
use super::repertoire::Repertoire;
use super::standard::program_key;

/// The most fonts of a page that are looked at.
const MAX_FONTS: usize = 1_000;

/// A font as the file describes it.
pub struct Dictionary<'a> {
    pub dict: Dict<'a>,
    pub face: Face,
    pub program: Option<Stream<'a>>,
    pub is_type3: bool,
    pub code_page: Option<&'static CodePage>,
    is_type1: bool,
    is_composite: bool,
    key: OnceCell<Option<u128>>,
    widths: OnceCell<FxHashMap<u32, f32>>,
    clues: OnceCell<Clues>,
}

impl<'a> Dictionary<'a> {
    fn new(dict: Dict<'a>) -> Self {
        let descendant = dict.get::<Array<'a>>("DescendantFonts").and_then(|a| a.iter().next());
        let descriptor: Dict<'a> =
            descendant.as_ref().unwrap_or(&dict).get("FontDescriptor").unwrap_or_default();
        let program = ["FontFile3", "FontFile", "FontFile2"].iter().find_map(|k| descriptor.get(k));
        let name = dict.get::<Name<'a>>("BaseFont");
        let is_unexplained =
            program.is_none() && descendant.is_none() && !dict.contains_key("ToUnicode");
        Self {
            face: Face::described(name.as_ref().map_or("", Name::as_str), &descriptor),
            code_page: name.filter(|_| is_unexplained).and_then(|name| CodePage::of_name(&name)),
            is_type3: dict.get::<Name<'a>>("Subtype").as_deref() == Some(b"Type3"),
            is_type1: !descriptor.contains_key("FontFile2"),
            is_composite: descendant.is_some(),
            key: OnceCell::new(),
            widths: OnceCell::new(),
            clues: OnceCell::new(),
            program,
            dict,
        }
    }

    fn key(&self) -> Option<u128> {
        *self.key.get_or_init(|| Some(program_key(&self.program.as_ref()?.decoded_data().ok()?)))
    }

    pub fn clues(&self) -> &Clues {
        self.clues.get_or_init(|| Clues::new(self))
    }

    /// The width of a one-byte code, in thousandths of an em.
    pub fn width(&self, code: u32) -> Option<f32> {
        let widths = self.widths.get_or_init(|| {
            let matrix = self.dict.get::<[f32; 6]>("FontMatrix").filter(|_| self.is_type3);
            let scale = matrix.map_or(1.0, |matrix| 1000.0 * matrix[0]);
            let widths = self.dict.get::<Array<'a>>("Widths");
            let widths = widths.iter().flat_map(Array::iter::<f32>).map(|width| width * scale);
            (self.dict.get("FirstChar").unwrap_or(0)..256).zip(widths).collect()
        });
        widths.get(&code).copied()
    }

    fn has_widths_of(&self, run: &[PositionedGlyph<'_>]) -> bool {
        run.iter().all(|glyph| {
            let own = self.width(glyph.char_code());
            own.is_some_and(|own| (own - advance(glyph)).abs() <= 1e-4 * own.abs())
        })
    }

    fn is_absent(&self) -> bool {
        self.program.is_none() && !self.is_type3 && !self.is_composite
    }

    /// Whether a substitute shows other characters than this font would.
    fn is_misrepresented(&self) -> bool {
        self.is_absent() && (self.code_page.is_some() || self.face.repertoire != Repertoire::Text)
    }
}

pub fn advance(glyph: &Glyph<'_>) -> f32 {
    match glyph {
        Glyph::Outline(glyph) => glyph.advance_width(),
        Glyph::Type3(glyph) => glyph.advance_width(),
    }
    .unwrap_or(0.0)
}

type Shared<'a> = Rc<Dictionary<'a>>;

#[derive(Default)]
pub struct Dictionaries<'a> {
    resources: Option<Resources<'a>>,
    /// The fonts of `resources` and of its forms, once they have been needed.
    current: Option<Rc<[Shared<'a>]>>,
    by_reference: FxHashMap<ObjRef, Shared<'a>>,
    /// By the addresses of the lists of fonts and of forms, which pages may share.
    by_resources: FxHashMap<[*const u8; 2], Rc<[Shared<'a>]>>,
}

impl<'a> Dictionaries<'a> {
    pub fn look_in(&mut self, resources: &Resources<'a>) {
        (self.resources, self.current) = (Some(resources.clone()), None);
    }

    fn fonts(&mut self) -> &[Shared<'a>] {
        if let Some(resources) = self.resources.take() {
            let addresses = [&resources.fonts, &resources.x_objects].map(|d| d.data().as_ptr());
            let search = || search(resources, &mut self.by_reference).into();
            self.current = Some(self.by_resources.entry(addresses).or_insert_with(search).clone());
        }
        self.current.as_deref().unwrap_or_default()
    }

    pub fn type1(&mut self, key: u128) -> Option<&Shared<'a>> {
        self.fonts()
            .iter()
            .find(|font| font.is_type1 && !font.is_composite && font.key() == Some(key))
    }

    /// The font of a run that a substitute draws, if the substitute shows other characters.
    pub fn misrepresented(&mut self, run: &[PositionedGlyph<'_>]) -> Option<Shared<'a>> {
        self.fonts()
            .iter()
            .find(|font| font.is_misrepresented() && font.has_widths_of(run))
            .cloned()
    }

    pub fn of(&mut self, run: &[PositionedGlyph<'_>], face: Face) -> Option<Shared<'a>> {
        let key = match &**run.first()? {
            Glyph::Outline(glyph) => Some(glyph.identifier().font_key()),
            Glyph::Type3(_) => None,
        };
        let mut candidates = self.fonts().iter().filter(|font| match key {
            None => font.is_type3,
            Some(_) if face.substitute.is_some() => font.is_absent(),
            Some(_) => font.key() == key,
        });
        let only_by_program = candidates.clone().next().filter(|font| font.program.is_some());
        candidates.find(|font| font.has_widths_of(run)).or(only_by_program).cloned()
    }
}

fn search<'a>(root: Resources<'a>, known: &mut FxHashMap<ObjRef, Shared<'a>>) -> Vec<Shared<'a>> {
    let (mut found, mut pending, mut visited) = (Vec::new(), vec![root], FxHashSet::default());
    while let Some(Resources { fonts, x_objects, .. }) = pending.pop() {
        for (name, entry) in fonts.entries().take(MAX_FONTS - found.len()) {
            let read = || Rc::new(Dictionary::new(fonts.get(&name).unwrap_or_default()));
            match entry.as_obj_ref() {
                Some(id) if visited.insert(id) => {
                    found.push(known.entry(id).or_insert_with(read).clone());
                }
                Some(_) => {}
                None => found.push(read()),
            }
        }
        for (name, entry) in x_objects.entries() {
            if entry.as_obj_ref().is_some_and(|id| visited.insert(id)) {
                let form = x_objects.get::<Stream<'a>>(name);
                pending
                    .extend(form.and_then(|form| form.dict().get("Resources")).map(Resources::new));
            }
        }
    }
    found
}
