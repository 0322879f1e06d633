//! What holds for any page and any OCR output. `PROPTEST_CASES` makes these run for longer.

use std::collections::BTreeMap;
use std::ops::Range;

use flowreader::document::{Block, BlockKind, Document, Rect, TextSource};
use flowreader::layout::{Draft, PageLayout};
use flowreader::layout::{Scan, ScannedChar, ScannedLine};
use flowreader::pdf::{Content, Glyph, Info, PageInfo, Shape, ShapeKind, Style};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::maker::{HEIGHT, PROSE, Page, WIDTH, pdf, saying};
use crate::support::Desk;

/// Words that some rule of layout looks for.
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "the", "river", "Harbour", "TOTAL", "har-", "bour", "long-", "and", "ends.", "By", "Abstract",
    "Table 1:", "Figure 2.", "(continued)", "References", "Contents", "Item", "1.", "2.1", "(a)",
    "•", "-", "*", "$", ")", "%", "1,204", "(35)", "2021", "7", "12", "iv", "—", "......",
    "dues....", ".", "´", "e", "İß", "川の", "。", "נמל", "|", "²", "\u{fffd}", PROSE[0], PROSE[7],
];

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(7);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Rows of cells, which is a paragraph if there is one column and a word if there is one cell.
#[derive(Debug, Clone)]
struct Patch {
    origin: [f32; 2],
    steps: [f32; 2],
    size: f32,
    direction: [f32; 2],
    bold_rows: usize,
    is_ruled: [bool; 2],
    cells: Vec<Vec<String>>,
}

fn position() -> impl Strategy<Value = f32> {
    prop_oneof![4 => (0..13u8).prop_map(|step| 10.0 + 60.0 * f32::from(step)), 1 => 0.0..HEIGHT]
}

fn size() -> impl Strategy<Value = f32> {
    prop_oneof![8 => Just(10.0f32), 3 => 5.0f32..30.0, 1 => select(&[1e-20f32, 0.01, 900.0, 1e30][..])]
}

fn patch() -> impl Strategy<Value = Patch> {
    let cell = prop_oneof![
        vec(select(WORDS), 0..4).prop_map(|words| words.join(" ")),
        (0..3000_u32).prop_map(|number| number.to_string()),
    ];
    let turned = select(&[[0.0f32, 1.0], [-1.0, 0.0], [0.0, -1.0], [0.6, 0.8]][..]);
    let direction = prop_oneof![9 => Just([1.0, 0.0]), 1 => turned];
    let cells = (1..6usize).prop_flat_map(move |width| vec(vec(cell.clone(), 1..=width), 1..9));
    let steps = [20.0f32..160.0, 3.0f32..24.0];
    ([position(), position()], steps, size(), direction, 0..3usize, any::<[bool; 2]>(), cells)
        .prop_map(|(origin, steps, size, direction, bold_rows, is_ruled, cells)| Patch {
            origin,
            steps,
            size,
            direction,
            bold_rows,
            is_ruled,
            cells,
        })
}

fn shape() -> impl Strategy<Value = Shape> {
    let kinds = &[ShapeKind::Rule, ShapeKind::Fill([9; 3]), ShapeKind::Drawing, ShapeKind::Picture];
    let extent = || prop_oneof![Just(0.0f32), Just(3.0), Just(14.0), 0.0..WIDTH];
    (position(), position(), extent(), extent(), select(&kinds[..]))
        .prop_map(|(x, y, w, h, kind)| Shape { rect: Rect::new(x, y, x + w, y + h), kind })
}

fn write(content: &mut Content, text: &str, mut glyph: Glyph) {
    for character in text.chars() {
        if character != ' ' {
            let start = content.text.len() as u32;
            content.text.push(character);
            content.glyphs.push(Glyph { text: start..content.text.len() as u32, ..glyph });
        }
        glyph.after_space = character == ' ';
        glyph.origin =
            [0, 1].map(|axis| glyph.origin[axis] + glyph.direction[axis] * glyph.advance);
    }
}

fn content(patches: &[Patch], shapes: &[Shape]) -> Content {
    let mut content = Content { width: WIDTH, height: HEIGHT, ..Content::default() };
    content.shapes.extend(shapes);
    for &Patch { origin, steps, size, direction, bold_rows, is_ruled, ref cells } in patches {
        let at = |axis: usize, index: usize| origin[axis] + steps[axis] * index as f32;
        for (row, cells) in cells.iter().enumerate() {
            for (column, text) in cells.iter().enumerate() {
                let (x, y) = (at(0, column), at(1, row));
                let glyph = Glyph {
                    text: 0..0,
                    origin: [x + 2.0, y + 0.8 * steps[1]],
                    direction,
                    advance: 0.5 * size,
                    size,
                    style: Style { bold: row < bold_rows, ..Style::default() },
                    after_space: true,
                };
                write(&mut content, text, glyph);
                let sides = [Rect::new(x, y, x + steps[0], y), Rect::new(x, y, x, y + steps[1])];
                let rules = sides.into_iter().zip(is_ruled).filter(|&(_, is_ruled)| is_ruled);
                content.shapes.extend(rules.map(|(rect, _)| Shape { rect, kind: ShapeKind::Rule }));
            }
        }
    }
    content
}

fn document(pages: Vec<(Content, Option<&Scan>)>) -> Document {
    let page = PageInfo { width: WIDTH, height: HEIGHT, label: None };
    let mut draft = Draft::new(Info { pages: vec![page; pages.len()], ..Info::default() });
    for (number, (content, scan)) in (1..).zip(pages) {
        draft.insert(PageLayout::new(number, content, scan));
    }
    draft.document()
}

/// What the later stages rely on.
fn assert_well_formed(document: &Document) {
    for (_, block @ Block { kind, text, rect, words, .. }) in document.blocks() {
        assert!(!text.is_empty() || matches!(kind, BlockKind::Figure(_)), "{block:?}");
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{block:?}");
        assert!(rect.width() >= 0.0 && rect.height() >= 0.0, "{block:?}");
        assert!(words.iter().tuple_windows().all(|(a, b)| a.end <= b.start), "{block:?}");
        for word in words {
            assert!(text.get(word.start as usize..word.end as usize).is_some(), "{block:?}");
            assert_eq!(rect.union(word.rect), *rect, "{block:?}");
        }
        let references = match kind {
            BlockKind::Figure(figure) => [figure.caption, None],
            BlockKind::Table(table) => {
                assert_eq!(*text, table.text());
                assert!(table.rows.iter().map(Vec::len).all_equal(), "{table:?}");
                assert!(table.header_rows as usize <= table.rows.len(), "{table:?}");
                let width = table.rows[0].len() as u32;
                assert!(table.spans.iter().all(|s| s.column + s.columns <= width), "{table:?}");
                [table.caption, table.continues]
            }
            _ => [None; 2],
        };
        assert!(references.into_iter().flatten().all(|id| document.block(id).is_some()));
    }
}

/// A block's text, with each cell that covers several rows of a table just once.
fn as_printed(block: &Block) -> String {
    let BlockKind::Table(table) = &block.kind else { return block.text.clone() };
    let printed = |cell: &Range<usize>| {
        let word = block.words.iter().find(|word| word.start as usize == cell.start)?;
        Some((&block.text[cell.clone()], word.rect))
    };
    let rows = table.cell_ranges();
    let is_repeat = |row: usize, column: usize| {
        let own = printed(&rows[row][column]);
        row > 0 && own.is_some() && own == printed(&rows[row - 1][column])
    };
    let cells = (0..rows.len()).cartesian_product(0..rows[0].len());
    cells
        .filter(|&(row, column)| !is_repeat(row, column))
        .map(|(row, column)| &table.rows[row][column])
        .join("")
}

fn letters(text: &str) -> BTreeMap<char, usize> {
    text.chars().filter(|c| c.is_alphabetic() && !"eé".contains(*c)).counts().into_iter().collect()
}

fn scan() -> impl Strategy<Value = Scan> {
    let angle = prop_oneof![4 => -0.05..0.05_f32, 1 => -4.0..4.0_f32];
    let size = prop_oneof![8 => 8.0..12.0_f32, 1 => 0.01..300.0_f32];
    let line = (-20.0..WIDTH, -20.0..HEIGHT, angle, size, 0.0..1.5_f32, vec(select(WORDS), 0..9));
    let line = line.prop_map(|(x, y, angle, size, pitch, words)| {
        let text = words.join(" ");
        let pairs = " ".chars().chain(text.chars()).tuple_windows().enumerate();
        let marks = pairs.filter(|(_, (_, character))| *character != ' ');
        let marks = marks.map(|(at, (before, character))| {
            let [start, end] = [at, at + 1].map(|at| at as f32 * pitch * size);
            ScannedChar { character, start, end, after_space: before == ' ' }
        });
        ScannedLine {
            origin: [x, y],
            direction: [angle.cos(), angle.sin()],
            size,
            marks: marks.collect(),
        }
    });
    vec(line, 0..30).prop_map(|lines| Scan { lines })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_pages_give_a_well_formed_document(
        pages in vec((vec(patch(), 0..5), vec(shape(), 0..12)), 1..4),
        repeats in 1..3usize,
    ) {
        let pages = pages.iter().cycle().take(repeats * pages.len());
        let contents = pages.map(|(patches, shapes)| (content(patches, shapes), None));
        assert_well_formed(&document(contents.collect()));
    }

    #[test]
    fn no_letter_is_lost_or_doubled(patches in vec(patch(), 1..5), shapes in vec(shape(), 0..12)) {
        let mut content = content(&patches, &shapes);
        // A letter that is printed over the same letter is meant to be read once.
        let mut kept: Vec<Glyph> = Vec::new();
        for glyph in std::mem::take(&mut content.glyphs) {
            let is_under = |other: &Glyph| {
                let (along, below) = glyph.offset_to(other);
                along.hypot(below) < 0.2 * glyph.size + 0.02
                    && content.text_of(other) == content.text_of(&glyph)
            };
            if !kept.iter().any(is_under) {
                kept.push(glyph);
            }
        }
        let drawn: String = kept.iter().map(|glyph| content.text_of(glyph)).collect();
        let document = document(vec![(Content { glyphs: kept, ..content }, None)]);
        if document.pages[0].source == TextSource::Embedded {
            let read = document.blocks().map(|(_, block)| as_printed(block)).join("");
            prop_assert_eq!(letters(&read), letters(&drawn));
        }
    }

    #[test]
    fn any_ocr_output_gives_a_well_formed_document(
        scan in scan(),
        patches in vec(patch(), 0..2),
        shapes in vec(shape(), 0..4),
    ) {
        assert_well_formed(&document(vec![(content(&patches, &shapes), Some(&scan))]));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_corrupted_file_is_read_or_refused(
        changes in vec(any::<(Index, u8)>(), 0..20),
        length in any::<Option<Index>>(),
    ) {
        let pictured = Page::new().lines(72.0, 100.0, &PROSE).photo([72.0, 250.0, 172.0, 350.0]);
        let mut bytes = pdf([pictured, saying("Second")]);
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        bytes.truncate(length.map_or(usize::MAX, |length| length.index(bytes.len())));
        let outcome = Desk::with(&bytes).extract(&["--json", "--no-ocr"]);
        if outcome.status == Some(1) {
            outcome.assert_refused("error: file.pdf: ");
        } else {
            prop_assert!(outcome.json()["pages"].is_array());
        }
    }
}
