use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::document::{Document, Rect, Table};

const ALL: Stretch = Stretch {
    from: Caret { page: 0, word: 0, offset: 0 },
    to: Caret { page: u32::MAX, word: 0, offset: 0 },
};

/// A block on one line, with letters six points wide. A `~` parts two words that have no space.
fn block(kind: BlockKind, marked: &str) -> Block {
    let mut block = Block::new(marked.replace('~', ""), kind);
    let mut start = 0;
    for piece in marked.split_inclusive([' ', '\n', '~']) {
        let word = piece.trim_end_matches([' ', '\n', '~']);
        let end = start + word.len() as u32;
        let [x0, x1] =
            [start, end].map(|at| 6.0 * block.text[..at as usize].chars().count() as f32);
        if !word.is_empty() && word != "|" {
            block.words.push(Word { start, end, rect: Rect::new(x0, 0.0, x1, 12.0) });
        }
        start += piece.trim_end_matches('~').len() as u32;
    }
    block
}

fn paragraph(text: &str) -> Block {
    block(BlockKind::Paragraph, text)
}

fn table(text: &str) -> Block {
    block(BlockKind::Table(Table::default()), text)
}

fn document(pages: impl IntoIterator<Item = Vec<Block>>) -> Document {
    let page = |(number, blocks)| Page { number, blocks, ..Page::default() };
    Document { pages: (1..).zip(pages).map(page).collect(), ..Document::default() }
}

fn find(document: &Document, typed: &str) -> Vec<Stretch> {
    Finder::new(document).find(typed)
}

fn found(document: &Document, typed: &str) -> Vec<String> {
    find(document, typed).into_iter().map(|stretch| stretch.text(document)).collect()
}

fn found_in(printed: &str, typed: &str) -> Vec<String> {
    found(&document([vec![paragraph(printed)]]), typed)
}

#[test]
fn find_ignores_what_a_keyboard_does_not_show() {
    let printed = "Café’s ﬁrst\n  e\u{301}clair";
    assert_eq!(found_in(&format!("The {printed}"), "cafe's first ECLAIR"), [printed]);
    assert_eq!(found_in("2019–20, 2019-20", "2019-20"), ["2019–20", "2019-20"]);
    assert_eq!(found_in("Große Straße", "strasse"), ["Straße"]);
    assert_eq!(found_in("كَتَبَ الولد", "كتب الولد"), ["كَتَبَ الولد"]);
    assert_eq!(found_in("staﬀ", "f"), ["ﬀ"]);
    assert_eq!(found_in("staff", " \u{301}"), [""; 0]);
}

#[test]
fn find_keeps_the_marks_and_spaces_that_make_another_word() {
    assert_eq!(found_in("カラスとガラス", "ガラス"), ["ガラス"]);
    assert_eq!(found_in("no where, nowhere", "nowhere"), ["nowhere"]);
    assert_eq!(found_in("re-sign, resign", "resign"), ["resign"]);
    assert_eq!(found_in("5 or -5", "-5"), ["-5"]);
}

#[test]
fn a_broken_word_is_found_with_its_hyphen_or_without() {
    for printed in ["a pre~tax cost", "a pre-~tax cost"] {
        for typed in ["pre-tax cost", "pretax cost", "pre- tax cost"] {
            assert_eq!(found_in(printed, typed).len(), 1, "{typed} in {printed}");
        }
    }
}

#[test]
fn a_space_beside_a_sign_or_in_an_unspaced_script_need_not_be_typed() {
    assert_eq!(found_in("$~192 and 18 %", "$ 192 and 18%"), ["$192 and 18 %"]);
    assert_eq!(found_in("40 m ² of", "40 m2"), ["40 m ²"]);
    assert_eq!(found_in("東京 都の Linux", "東京都のlinux"), ["東京 都の Linux"]);
}

#[test]
fn a_table_is_searched_and_copied_without_the_bars_of_its_text() {
    let document = document([vec![table(" | 2021 | 2020\nCanada | 47,000 | 46,000")]]);
    assert_eq!(found(&document, "canada 47,000"), ["Canada\t47,000"]);
    assert_eq!(found(&document, "|"), [""; 0]);
    assert_eq!(ALL.text(&document), "\t2021\t2020\nCanada\t47,000\t46,000");
}

#[test]
fn a_label_that_covers_two_rows_is_one_match() {
    let mut merged = table("North | 1\nNorth | 2");
    merged.words[2].rect = merged.words[0].rect;
    assert_eq!(found(&document([vec![merged]]), "north").len(), 1);
}

#[test]
fn a_phrase_is_found_across_the_foot_of_a_page() {
    let document = document([
        vec![paragraph("Tides"), paragraph("They turn twi-"), block(BlockKind::Footer, "Page 1")],
        vec![block(BlockKind::Header, "Tides"), paragraph("ce a day.")],
    ]);
    let [across] = find(&document, "turn twice a").try_into().unwrap();
    assert_eq!(across.marks(&document).iter().map(|mark| mark.page).collect_vec(), [1, 2]);
    assert_eq!(found(&document, "tides they"), ["Tides\nThey"]);
    assert_eq!(found(&document, "tides").len(), 2);
}

#[test]
fn every_match_is_counted() {
    let document = document((0..100).map(|_| vec![paragraph(&"ebb ".repeat(60))]));
    assert_eq!(find(&document, "b").len(), 12_000);
}

#[test]
fn a_stretch_may_start_and_end_inside_words() {
    let document = document([vec![paragraph("one 𝑥𝑦 two")], vec![], vec![paragraph("three four")]]);
    let caret = |page, word, offset| Caret { page, word, offset };
    let text = |from, to| Stretch { from, to }.text(&document);
    assert_eq!(text(caret(1, 1, 2), caret(3, 0, 3)), "𝑦 two\nthr");
    assert_eq!(text(caret(1, 0, 3), caret(1, 2, 0)), "𝑥𝑦");
    assert_eq!(text(caret(2, 0, 0), caret(3, 99, 0)), "three four");
    let marks = Stretch { from: caret(1, 2, 1), to: caret(3, 1, 0) }.marks(&document);
    let boxes = marks.iter().map(|mark| (mark.page, mark.rect.x0, mark.rect.x1));
    assert_eq!(boxes.collect_vec(), [(1, 42.0, 60.0), (3, 0.0, 30.0)]);
}

#[test]
fn words_run_the_way_that_their_page_is_turned() {
    for (text, leftward) in [("A tide turns at 6 here", false), ("הגאות מגיעה בשעה 6 כאן", true)]
    {
        let mut block = paragraph(text);
        for Word { rect, .. } in block.words.iter_mut().filter(|_| leftward) {
            (rect.x0, rect.x1) = (-rect.x1, -rect.x0);
        }
        for turns in 0..4 {
            let layer = TextLayer::of(&document([vec![block.clone()]]).pages[0]);
            let (last, others) = layer.blocks[0].split_last().unwrap();
            for word in others {
                assert_eq!((word.turns, word.leftward, word.space), (turns, leftward, 6.0));
            }
            assert_eq!((last.turns, last.leftward, last.space), (turns, leftward, 0.0));
            for Word { rect, .. } in &mut block.words {
                *rect = Rect::new(-rect.y1, rect.x0, -rect.y0, rect.x1);
            }
        }
    }
}

#[test]
fn a_table_on_its_side_runs_the_way_of_its_rows() {
    let mut sideways = table("Barley | 1200 | 1350");
    for Word { rect, .. } in &mut sideways.words {
        *rect = Rect::new(rect.y0, -rect.x1, rect.y1, -rect.x0);
    }
    let layer =
        TextLayer::of(&document([vec![paragraph("The harvest was good"), sideways]]).pages[0]);
    let turns = layer.blocks.iter().map(|words| words.iter().map(|word| word.turns).collect_vec());
    assert_eq!(turns.collect_vec(), [vec![0; 4], vec![3; 3]]);
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn pages_and_paragraphs_change_no_match(
        pages in vec(vec("[abж]{1,3}( [abж]{1,3}){0,3}", 0..3), 0..5),
        typed in "[abж]{1,2}( [abж]{1,2}){0,2}",
    ) {
        let document = document(pages.iter().map(|own| own.iter().map(|it| paragraph(it)).collect()));
        let whole = pages.concat().join(" ");
        let found = found(&document, &typed).iter().map(|it| it.replace('\n', " ")).collect_vec();
        prop_assert_eq!(found, whole.matches(&typed).collect_vec());
        prop_assert_eq!(ALL.text(&document), pages.concat().join("\n"));
    }
}

#[test]
fn a_hit_stands_among_its_neighbours_on_one_line() {
    let document = document([vec![paragraph("a b c d e f g\nunhappy days"), table("Oak | 12")]]);
    let words = |typed| Hit::of(find(&document, typed)[0], &document).unwrap().words;
    assert_eq!(words("happy"), ["b c d e f g un", "happy", " days Oak 12"]);
    assert_eq!(words("a b"), ["", "a b", " c d e f g unhappy days Oak 12"]);
}
