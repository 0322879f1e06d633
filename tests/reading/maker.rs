//! Writes small PDFs. Positions are in points from the top left, as in a `Document`.

use pdf_writer::types::{BlendMode, CidFontType, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str, writers};

pub const WIDTH: f32 = 612.0;
pub const HEIGHT: f32 = 792.0;
pub const BODY: f32 = 10.0;
pub const PITCH: f32 = 12.0;

pub const REGULAR: Name<'_> = Name(b"Helvetica");
pub const BOLD: Name<'_> = Name(b"Helvetica-Bold");
/// Its codes are UTF-16, and each glyph is half an em wide.
pub const UNICODE: Name<'_> = Name(b"Unicode");
/// Japanese fonts that are not embedded, with codes in UTF-16.
pub const JAPANESE: Name<'_> = Name(b"UniJIS-UCS2-H");
pub const VERTICAL: Name<'_> = Name(b"UniJIS-UCS2-V");
/// A font that says nothing of what its glyphs mean.
pub const UNMAPPED: Name<'_> = Name(b"Unmapped");
const FONTS: [Name<'_>; 6] = [REGULAR, BOLD, UNICODE, JAPANESE, VERTICAL, UNMAPPED];

/// Graphics states that every page can use.
pub const CLEAR: Name<'_> = Name(b"Clear");
pub const TRANSLUCENT: Name<'_> = Name(b"Translucent");
pub const MULTIPLIED: Name<'_> = Name(b"Multiplied");

/// Objects that a test may write. Every page can use them as `/Font`, `/Object` and `/Layer`.
pub const OWN_LAYER: Ref = Ref::new(52);
pub const OWN_FONT: Ref = Ref::new(50);
pub const OWN_OBJECT: Ref = Ref::new(51);
pub const CATALOG: Ref = Ref::new(1);
const TREE: Ref = Ref::new(2);
const PHOTO: Ref = Ref::new(3);

/// Lines of running text, about 190 points wide.
pub const PROSE: [&str; 8] = [
    "The river rises in the hills to the north and",
    "runs through three valleys before it meets",
    "the sea, where the old harbour has stood",
    "for as long as anyone has kept a record of",
    "the boats that come and go with the tides",
    "and of the goods that they carry up to the",
    "market, which opens early on most days of",
    "the week and closes when the light fails.",
];

pub fn page_id(number: usize) -> Ref {
    Ref::new(100 + 2 * number as i32)
}

pub fn contents_id(number: usize) -> Ref {
    Ref::new(101 + 2 * number as i32)
}

type Entries = Box<dyn FnOnce(&mut writers::Page<'_>)>;

pub struct Page {
    content: Option<Content>,
    entries: Entries,
}

impl Page {
    pub fn new() -> Self {
        Self { content: Some(Content::new()), entries: Box::new(|_| {}) }
    }

    /// A page whose content stream the test writes itself, at [`contents_id`].
    pub fn without_contents() -> Self {
        Self { content: None, ..Self::new() }
    }

    pub fn with_entries(self, entries: impl FnOnce(&mut writers::Page<'_>) + 'static) -> Self {
        Self { entries: Box::new(entries), ..self }
    }

    pub fn draw(mut self, draw: impl FnOnce(&mut Content) -> &mut Content) -> Self {
        draw(self.content.as_mut().unwrap());
        self
    }

    pub fn set(self, font: Name<'_>, size: f32, x: f32, baseline: f32, text: &str) -> Self {
        let codes: Vec<u8> = match FONTS[2..].contains(&font) {
            true => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            false => text.chars().map(|c| if c == '•' { 0x95 } else { c as u8 }).collect(),
        };
        self.draw(|content| {
            content.begin_text().set_font(font, size).next_line(x, HEIGHT - baseline);
            content.show(Str(&codes)).end_text()
        })
    }

    pub fn text(self, x: f32, baseline: f32, text: &str) -> Self {
        self.set(REGULAR, BODY, x, baseline, text)
    }

    pub fn lines(self, x: f32, first_baseline: f32, lines: &[&str]) -> Self {
        let baselines = (0..).map(|index| first_baseline + PITCH * index as f32);
        baselines.zip(lines).fold(self, |page, (baseline, line)| page.text(x, baseline, line))
    }

    pub fn row(self, font: Name<'_>, xs: &[f32], baseline: f32, cells: &[&str]) -> Self {
        let filled = xs.iter().zip(cells).filter(|(_, cell)| !cell.is_empty());
        filled.fold(self, |page, (&x, cell)| page.set(font, BODY, x, baseline, cell))
    }

    pub fn rows(self, xs: &[f32], first_baseline: f32, rows: &[&[&str]]) -> Self {
        let baselines = (0..).map(|index| first_baseline + 16.0 * index as f32);
        baselines.zip(rows).fold(self, |page, (y, cells)| page.row(REGULAR, xs, y, cells))
    }

    pub fn stroke(self, points: &[[f32; 2]]) -> Self {
        self.draw(|content| {
            content.move_to(points[0][0], HEIGHT - points[0][1]);
            points[1..].iter().fold(content, |path, [x, y]| path.line_to(*x, HEIGHT - y)).stroke()
        })
    }

    pub fn fill(self, place: [f32; 4]) -> Self {
        self.paint(0.6, place)
    }

    pub fn paint(self, grey: f32, [x0, y0, x1, y1]: [f32; 4]) -> Self {
        self.draw(|content| {
            content.save_state().set_fill_gray(grey).rect(x0, HEIGHT - y1, x1 - x0, y1 - y0);
            content.fill_nonzero().restore_state()
        })
    }

    /// Draws in a graphics state that is then forgotten.
    pub fn within(
        self,
        state: impl FnOnce(&mut Content) -> &mut Content,
        draw: impl FnOnce(Self) -> Self,
    ) -> Self {
        draw(self.draw(|content| state(content.save_state()))).draw(Content::restore_state)
    }

    pub fn photo(self, place: [f32; 4]) -> Self {
        self.place(Name(b"Photo"), place)
    }

    pub fn own_object(self, place: [f32; 4]) -> Self {
        self.place(Name(b"Object"), place)
    }

    fn place(self, name: Name<'_>, [x0, y0, x1, y1]: [f32; 4]) -> Self {
        self.draw(|content| {
            content.save_state().transform([x1 - x0, 0.0, 0.0, y1 - y0, x0, HEIGHT - y1]);
            content.x_object(name).restore_state()
        })
    }

    pub fn into_pdf(self) -> Vec<u8> {
        pdf([self])
    }
}

/// A page with one line of text.
pub fn saying(text: &str) -> Page {
    Page::new().text(72.0, 300.0, text)
}

pub fn pdf(pages: impl IntoIterator<Item = Page>) -> Vec<u8> {
    pdf_with(pages, |_| {}, |_| {})
}

/// A file with more entries in its catalogue, and more objects.
pub fn pdf_with(
    pages: impl IntoIterator<Item = Page>,
    entries: impl FnOnce(&mut writers::Catalog<'_>),
    objects: impl FnOnce(&mut Pdf),
) -> Vec<u8> {
    let mut pdf = Pdf::new();
    entries(pdf.catalog(CATALOG).pages(TREE));
    let mut ids = Vec::new();
    for (number, Page { content, entries }) in (1..).zip(pages) {
        entries(pdf.page(page_id(number)).parent(TREE).contents(contents_id(number)));
        if let Some(content) = content {
            pdf.stream(contents_id(number), &content.finish());
        }
        ids.push(page_id(number));
    }

    let fonts = FONTS.map(|name| (name, write_font(&mut pdf, name)));
    write_picture(&mut pdf, PHOTO, [8, 8], &[200; 64]);
    {
        let mut tree = pdf.pages(TREE);
        tree.count(ids.len() as i32).kids(ids).media_box(Rect::new(0.0, 0.0, WIDTH, HEIGHT));
        let mut resources = tree.resources();
        resources.fonts().pairs(fonts).pair(Name(b"Font"), OWN_FONT);
        resources.x_objects().pair(Name(b"Photo"), PHOTO).pair(Name(b"Object"), OWN_OBJECT);
        resources.insert(Name(b"Properties")).dict().pair(Name(b"Layer"), OWN_LAYER);
        let mut states = resources.ext_g_states();
        states.insert(CLEAR).start::<writers::ExtGraphicsState<'_>>().non_stroking_alpha(0.0);
        states.insert(TRANSLUCENT).start::<writers::ExtGraphicsState<'_>>().non_stroking_alpha(0.4);
        let mut multiplied = states.insert(MULTIPLIED).start::<writers::ExtGraphicsState<'_>>();
        multiplied.blend_mode(BlendMode::Multiply);
    }
    objects(&mut pdf);
    pdf.finish()
}

pub fn write_picture(pdf: &mut Pdf, id: Ref, [width, height]: [u32; 2], greys: &[u8]) {
    let mut image = pdf.image_xobject(id, greys);
    image.width(width as i32).height(height as i32).bits_per_component(8);
    image.color_space().device_gray();
}

fn write_font(pdf: &mut Pdf, name: Name<'_>) -> Ref {
    let index = FONTS.iter().position(|&font| font == name).unwrap() as i32;
    let [font, descendant, descriptor, map] = [0, 1, 2, 3].map(|n| Ref::new(10 + 4 * index + n));
    if [REGULAR, BOLD].contains(&name) {
        pdf.type1_font(font).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
        return font;
    }
    let (encoding, ordering, width) = match [JAPANESE, VERTICAL].contains(&name) {
        true => (name, Str(b"Japan1"), 1000.0),
        false => (Name(b"Identity-H"), Str(b"Identity"), 500.0),
    };
    let system = SystemInfo { registry: Str(b"Adobe"), ordering, supplement: 0 };
    if name == UNICODE {
        let mut meanings = UnicodeCmap::<u16>::new(name, system);
        let scripts = [
            '\u{1}'..='\u{ff}',
            'א'..='ת',
            'ء'..='ي',
            '\u{202e}'..='\u{202e}',
            '☐'..='☒',
            'ﬀ'..='ﬄ',
        ];
        scripts.into_iter().flatten().for_each(|c| meanings.pair(c as u16, c));
        pdf.cmap(map, &meanings.finish());
    }
    let mut composite = pdf.type0_font(font);
    composite.base_font(name).encoding_predefined(encoding).descendant_font(descendant);
    if name == UNICODE {
        composite.to_unicode(map);
    }
    drop(composite);
    let mut glyphs = pdf.cid_font(descendant);
    glyphs.subtype(CidFontType::Type2).base_font(name).system_info(system);
    glyphs.font_descriptor(descriptor).default_width(width);
    drop(glyphs);
    pdf.font_descriptor(descriptor).name(name);
    font
}
