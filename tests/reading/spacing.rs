//! Characters that stand apart and read as one: spaced-out words and stacked fractions.

use crate::maker::*;
use crate::support::*;

fn tracked(page: Page, tracking: f32, x: f32, text: &str) -> Page {
    let page = page.draw(|content| content.set_char_spacing(tracking)).text(x, 300.0, text);
    page.draw(|content| content.set_char_spacing(0.0))
}

#[test]
fn closes_up_spaced_letters_however_their_words_are_parted() {
    let with_spaces = [3.0, 6.0, 10.0].map(|by| tracked(Page::new(), by, 72.0, "TIDE TABLES 2024"));
    let with_gaps = tracked(tracked(Page::new(), 6.0, 72.0, "TIDE"), 6.0, 126.0, "TABLES 2024");
    let typed = saying("T I D E   T A B L E S   2 0 2 4");
    for page in with_spaces.into_iter().chain([with_gaps, typed]) {
        assert_eq!(texts(&read(page.into_pdf())), ["TIDE TABLES 2024"]);
    }
    let stressed = read(saying("It is n e v e r safe at low water").into_pdf());
    assert_eq!(texts(&stressed), ["It is never safe at low water"]);
}

#[test]
fn keeps_apart_letters_that_spell_nothing() {
    for row in ["A B C D E", "Y N Y Y N", "M T W T F S S", "1 4 9 2 7", "a = e + i * o"] {
        assert_eq!(texts(&read(saying(row).into_pdf())), [row]);
    }
    let months = ["J", "F", "M", "A", "M", "J", "J", "A", "S", "O", "N", "D"];
    let xs = Vec::from_iter((0..12).map(|month| 72.0 + 13.0 * month as f32));
    let document = read(Page::new().row(REGULAR, &xs, 300.0, &months).into_pdf());
    assert_eq!(document.blocks().map(|(_, block)| block.words.len()).sum::<usize>(), 12);
}

/// "Dredge to 3", which ends at 124.8, and then a fraction.
fn depth(fraction: impl FnOnce(Page) -> Page, end: f32) -> Vec<u8> {
    fraction(saying("Dredge to 3")).text(end + 3.0, 300.0, "fathoms").into_pdf()
}

#[test]
fn reads_a_stacked_fraction_in_its_line() {
    let above = |page: Page| page.set(REGULAR, 7.0, 127.0, 296.0, "5");
    let below = |page: Page| page.set(REGULAR, 7.0, 125.0, 304.0, "16");
    let bar = |page: Page| page.stroke(&[[125.0, 297.5], [133.0, 297.5]]);
    for file in [depth(|p| bar(below(above(p))), 133.0), depth(|p| above(below(bar(p))), 133.0)] {
        assert_eq!(texts(&read(file)), ["Dredge to 3 5/16 fathoms"]);
    }
}

#[test]
fn reads_a_raised_numerator_before_a_slash() {
    let half = |page: Page| {
        let page = page.set(REGULAR, 6.0, 125.0, 296.5, "1").text(128.3, 300.0, "/");
        page.set(REGULAR, 6.0, 131.0, 300.0, "2")
    };
    assert_eq!(texts(&read(depth(half, 134.0))), ["Dredge to 3 1/2 fathoms"]);
}

#[test]
fn a_total_under_a_rule_is_no_fraction() {
    let page = Page::new().lines(72.0, 300.0, &["Cod", "Sole", "Total"]);
    let page = page.lines(110.0, 300.0, &["41", "12", "53"]);
    let document = read(page.stroke(&[[109.0, 314.5], [122.0, 314.5]]).into_pdf());
    let text = texts(&document).join(" ");
    assert!(text.contains("12") && text.contains("53") && !text.contains('/'), "{text}");
}
