//! Tick boxes that are only drawn, and the small shapes that are something else.

use crate::maker::*;
use crate::syntax::*;

const LABELS: [&str; 2] = ["Diesel", "Petrol"];

/// Two labels on a line, each after a frame of ten points, with something added to the first.
fn form(mark: impl FnOnce(Page) -> Page) -> String {
    said(mark(frames(300.0).row(REGULAR, &[86.0, 136.0], 300.0, &LABELS)).into_pdf())
}

fn frames(baseline: f32) -> Page {
    let (top, bottom) = (baseline - 9.0, baseline + 1.0);
    [72.0, 122.0].into_iter().fold(Page::new(), |page, x| {
        page.stroke(&[[x, top], [x + 10.0, top], [x + 10.0, bottom], [x, bottom], [x, top]])
    })
}

fn tick(page: Page) -> Page {
    page.stroke(&[[74.0, 296.0], [76.0, 299.0], [80.0, 293.0]])
}

#[test]
fn reads_drawn_boxes_however_they_are_ticked() {
    let marks: [fn(Page) -> Page; 5] = [
        tick,
        |page| page.stroke(&[[72.0, 291.0], [82.0, 301.0]]).stroke(&[[72.0, 301.0], [82.0, 291.0]]),
        |page| page.paint(0.0, [74.5, 293.5, 79.5, 298.5]),
        |page| page.paint(0.3, [72.0, 291.0, 82.0, 301.0]).within(|c| c.set_stroke_gray(1.0), tick),
        |page| page.text(73.7, 299.5, "X"),
    ];
    for (case, mark) in marks.into_iter().enumerate() {
        assert_eq!(form(mark), "☒ Diesel ☐ Petrol", "case {case}");
    }
}

#[test]
fn bullets_and_the_keys_and_points_of_charts_are_not_tick_boxes() {
    let hatch = |page: Page, y| page.stroke(&[[72.0, y], [76.0, y + 4.0]]);
    let others = [
        form(|page| page),
        form(|page| page.paint(0.3, [72.0, 291.0, 82.0, 301.0])),
        form(|page| [291.0, 294.0, 297.0].into_iter().fold(page, hatch)),
        form(|page| page.text(74.0, 299.5, "1")),
        form(|page| page.set(UNICODE, BODY, 74.0, 299.5, "■")),
        said(tick(frames(300.0)).row(REGULAR, &[86.0, 136.0], 400.0, &LABELS).into_pdf()),
    ];
    for text in others {
        assert!(text.contains("Petrol") && !text.contains(['☒', '☐']), "{text}");
    }
}
