//! Pictures and charts, and their crops.

use flowreader::document::{BlockKind, Document, Rect};
use flowreader::pdf::Pdf;

use crate::maker::*;
use crate::support::*;

fn caption(document: &Document) -> &str {
    let BlockKind::Figure(figure) = &of_kind(document, "figure")[0].kind else { unreachable!() };
    &document.block(figure.caption.unwrap()).unwrap().text
}

#[test]
fn a_picture_is_a_figure_with_its_caption() {
    let page = Page::new().lines(72.0, 130.0, &PROSE).photo([72.0, 250.0, 372.0, 450.0]);
    let document = read(page.text(72.0, 466.0, "Figure 1: The harbour at dawn").into_pdf());
    assert_eq!(kinds(&document), ["paragraph", "figure", "caption"]);
    assert_eq!(of_kind(&document, "figure")[0].rect, Rect::new(72.0, 250.0, 372.0, 450.0));
    assert_eq!(caption(&document), "Figure 1: The harbour at dawn");
}

#[test]
fn a_bar_chart_keeps_each_value_with_its_name_under_its_heading() {
    let bars = [("Herring", 48.0), ("Cod", 31.0), ("Plaice", 14.0), ("Sole", 7.0)];
    let page =
        Page::new().lines(72.0, 130.0, &PROSE).set(BOLD, 12.0, 72.0, 275.0, "Shares of the catch");
    let page = (0..).zip(bars).fold(page, |page, (index, (name, share))| {
        let (y, end) = (300.0 + 24.0 * index as f32, 120.0 + 5.0 * share);
        let page = page.fill([120.0, y - 12.0, end, y + 4.0]);
        page.row(REGULAR, &[82.0, end + 4.0], y, &[name, &format!("{share}%")])
    });
    let document = read(page.into_pdf());
    assert_eq!(texts_of(&document, "figure"), ["Herring 48%\nCod 31%\nPlaice 14%\nSole 7%"]);
    assert_eq!(caption(&document), "Shares of the catch");
}

#[test]
fn a_line_chart_takes_in_its_axes_and_ticks_but_not_the_text_below() {
    let page = Page::new()
        .stroke(&[[100.0, 200.0], [100.0, 350.0], [400.0, 350.0]])
        .stroke(&[[100.0, 330.0], [200.0, 250.0], [300.0, 290.0], [390.0, 210.0]])
        .text(84.0, 205.0, "80")
        .text(84.0, 280.0, "40")
        .row(REGULAR, &[100.0, 240.0, 375.0], 363.0, &["2001", "2011", "2021"]);
    let document = read(page.lines(72.0, 385.0, &PROSE).into_pdf());
    assert_eq!(texts(&document), ["80\n40\n2001 2011 2021", &PROSE.join(" ")]);
    assert_eq!(kinds(&document), ["figure", "paragraph"]);
}

#[test]
fn logos_and_backgrounds_are_not_figures() {
    let page = || Page::new().photo([0.0, 0.0, WIDTH, HEIGHT]).photo([450.0, 30.0, 570.0, 100.0]);
    let document = read(pdf((0..3).map(|_| page().lines(72.0, 300.0, &PROSE))));
    assert_eq!(kinds(&document), ["paragraph"; 3]);
}

#[test]
fn a_region_is_rendered_where_its_box_says() {
    let page = Page::new().fill([100.0, 100.0, 200.0, 150.0]).with_entries(|p| _ = p.rotate(90));
    let file = Pdf::open(page.into_pdf(), None).unwrap();
    let place = file.content(1).unwrap().shapes[0].rect;
    let image = file.render(1, Some(place), 2.0).unwrap();
    assert_eq!((image.width, image.height), (100, 200));
    assert!(image.rgba.chunks(4).all(|pixel| pixel == [153, 153, 153, 255]));
    assert!(file.crop(1, Some(place), 400).unwrap().starts_with(&[0xff, 0xd8]));
    assert!(file.crop(1, Some(Rect::new(900.0, 0.0, 950.0, 50.0)), 400).is_err());
}
