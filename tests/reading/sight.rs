//! Text that is in the file but hidden or struck, and text that only seems to be.

use pdf_writer::types::TextRenderingMode;
use pdf_writer::{Content, Name};

use crate::maker::*;
use crate::support::*;
use crate::syntax::*;

const RENT: &str = "The rent is 720 crowns a month.";
const WITHOUT_FIGURE: &str = "The rent is crowns a month.";
/// The box of "720".
const FIGURE: [f32; 4] = [121.0, 291.0, 139.5, 303.0];
const LINE: [f32; 4] = [60.0, 285.0, 260.0, 310.0];

fn words(page: Page) -> String {
    said(page.into_pdf()).replace(" ¦ ", " ").trim().to_owned()
}

fn rent(page: Page) -> Page {
    page.text(72.0, 300.0, RENT)
}

fn white(content: &mut Content) -> &mut Content {
    content.set_fill_gray(1.0)
}

fn invisible(content: &mut Content) -> &mut Content {
    content.set_text_rendering_mode(TextRenderingMode::Invisible)
}

fn triangle(page: Page, corners: [[f32; 2]; 3]) -> Page {
    page.draw(|content| {
        let [a, b, c] = corners.map(|[x, y]| [x, HEIGHT - y]);
        content.move_to(a[0], a[1]).line_to(b[0], b[1]).line_to(c[0], c[1]).fill_nonzero()
    })
}

#[test]
fn leaves_out_what_a_later_fill_or_picture_covers() {
    let marker = |page: Page| page.stroke(&[[121.0, 297.0], [139.5, 297.0]]);
    let covered = [
        saying(RENT).paint(1.0, FIGURE),
        saying(RENT).paint(0.0, FIGURE),
        saying(RENT).photo(FIGURE),
        saying(RENT).within(|content| content.set_line_width(12.0), marker),
        triangle(saying(RENT), [[119.0, 303.0], [141.0, 303.0], [130.0, 150.0]]),
    ];
    for (case, page) in covered.into_iter().enumerate() {
        assert_eq!(words(page), WITHOUT_FIGURE, "case {case}");
    }
}

#[test]
fn reads_a_correction_in_the_place_of_what_it_covers() {
    let figure = saying(RENT).paint(1.0, FIGURE).text(122.0, 300.0, "950");
    assert_eq!(said(figure.into_pdf()), "The rent is 950 crowns a month.");
    let digit = saying(RENT).paint(1.0, [127.2, 291.0, 132.7, 303.0]).text(127.1, 300.0, "5");
    assert_eq!(said(digit.into_pdf()), "The rent is 750 crowns a month.");
}

#[test]
fn keeps_text_that_shows_through_or_beside_what_is_drawn_later() {
    let through = |state| saying(RENT).within(|c| c.set_parameters(state), |p| p.fill(LINE));
    let frame = saying(RENT).draw(|content| {
        content.rect(50.0, 470.0, 230.0, 50.0).rect(55.0, 475.0, 220.0, 40.0).fill_even_odd()
    });
    let seen = [
        through(TRANSLUCENT),
        through(MULTIPLIED),
        frame,
        triangle(saying(RENT), [[60.0, 200.0], [260.0, 200.0], [600.0, 320.0]]),
        rent(Page::new().fill(LINE)),
    ];
    for (case, page) in seen.into_iter().enumerate() {
        assert_eq!(words(page), RENT, "case {case}");
    }

    let grey = "/Subtype /Image /Width 4 /Height 4 /BitsPerComponent 8 /ColorSpace /DeviceGray";
    let masked = (OWN_OBJECT.get(), stream(&format!("{grey} /Mask [9 9]"), [9; 16]));
    assert_eq!(said(with_objects(vec![saying(RENT).own_object(FIGURE)], "", &[masked])), RENT);
}

#[test]
fn leaves_out_text_that_is_clear_or_in_the_colour_of_its_ground() {
    let unseen = [
        Page::new().within(white, rent),
        Page::new().within(invisible, rent),
        Page::new().within(|content| content.set_parameters(CLEAR), rent),
        rent(Page::new().paint(0.0, LINE)),
        Page::new().paint(0.0, LINE).paint(1.0, LINE).within(white, rent),
        Page::new().photo([300.0, 400.0, 400.0, 500.0]).within(invisible, rent),
        Page::new().text(700.0, 300.0, RENT),
    ];
    for (case, page) in unseen.into_iter().enumerate() {
        assert_eq!(words(page.text(72.0, 100.0, "Lease")), "Lease", "case {case}");
    }
}

#[test]
fn keeps_white_text_on_a_dark_ground_or_with_an_outline() {
    let band = |page: Page| page.stroke(&[[60.0, 297.0], [260.0, 297.0]]);
    let grounds = [
        Page::new().paint(0.1, LINE),
        Page::new().photo(LINE),
        Page::new().within(|content| content.set_line_width(20.0), band),
        triangle(Page::new(), [[0.0, 320.0], [400.0, 320.0], [100.0, 100.0]]),
        Page::new().draw(|content| content.set_text_rendering_mode(TextRenderingMode::FillStroke)),
    ];
    for (case, page) in grounds.into_iter().enumerate() {
        assert_eq!(words(page.within(white, rent)), RENT, "case {case}");
    }
}

#[test]
fn keeps_the_text_layer_of_a_scan() {
    const SCAN: [f32; 4] = [0.0, 0.0, WIDTH, HEIGHT];
    let outlines = (0..30).map(|letter| 72.0 + 5.0 * letter as f32).fold(Page::new(), |page, x| {
        triangle(page, [[x, 300.0], [x + 4.0, 300.0], [x + 2.0, 293.0]])
    });
    let layered = [
        Page::new().photo(SCAN).within(invisible, rent),
        Page::new().within(invisible, rent).photo(SCAN),
        saying(RENT).photo(SCAN),
        outlines.within(invisible, rent),
    ];
    for (case, page) in layered.into_iter().enumerate() {
        assert_eq!(words(page), RENT, "case {case}");
    }
    let redacted = Page::new().photo(SCAN).within(invisible, rent).paint(0.0, FIGURE);
    assert_eq!(words(redacted), WITHOUT_FIGURE);
}

#[test]
fn keeps_clear_text_that_a_mask_shows_in_colour() {
    let mask = stream("/Subtype /Form /BBox [0 0 612 792] /Group << /S /Transparency >>", "");
    let state = "/ExtGState << /Mask << /SMask << /S /Alpha /G 60 0 R >> >> >>";
    let form = format!("/Subtype /Form /BBox [0 0 1 1] /Resources << {state} >>");
    let objects = [(OWN_OBJECT.get(), stream(&form, "/Mask gs 0 0 1 1 re f")), (60, mask)];
    let page = Page::new().own_object(LINE).within(|content| content.set_parameters(CLEAR), rent);
    assert_eq!(said(with_objects(vec![page], "", &objects)), RENT);
}

#[test]
fn leaves_out_a_layer_only_while_it_is_off() {
    let read = |state: &str| {
        let page = Page::new().text(72.0, 100.0, "Lease").draw(|content| {
            content
                .begin_marked_content_with_properties(Name(b"OC"))
                .properties_named(Name(b"Layer"));
            content
        });
        let page = rent(page).draw(Content::end_marked_content);
        let layers = format!("/OCProperties << /OCGs [52 0 R] /D << /{state} [52 0 R] >> >>");
        let note = "/Subtype /Text /Rect [9 9 29 29] /Contents (Ask) /OC 52 0 R";
        said(annotated(page, &[note], &layers, &[(OWN_LAYER.get(), "<< /Type /OCG >>".to_owned())]))
    };
    assert_eq!(read("OFF"), "Lease");
    assert_eq!(read("ON"), format!("Lease ¦ {RENT} ¦ Ask"));
}

#[test]
fn stops_reading_where_a_clip_cuts_a_line() {
    let clipped = |[x, y, width, height]: [f32; 4]| {
        words(Page::new().within(|c| c.rect(x, y, width, height).clip_nonzero().end_path(), rent))
    };
    assert_eq!(clipped([70.0, 488.0, 69.0, 14.0]), "The rent is 720");
    assert_eq!(clipped([70.0, 480.0, 200.0, 11.0]), "");
    // A clip that only shaves the letters hides none.
    assert_eq!(clipped([73.0, 492.0, 142.0, 6.0]), RENT);
}

#[test]
fn drops_struck_words_and_keeps_their_sentence_whole() {
    let line = |page: Page, y: f32| page.stroke(&[[121.5, y], [138.3, y]]);
    let struck = [
        line(saying(RENT), 297.0),
        rent(line(Page::new(), 297.0)),
        line(line(saying(RENT), 296.2), 297.8),
        saying(RENT).paint(0.0, [121.5, 296.7, 141.0, 297.3]),
    ];
    for (case, page) in struck.into_iter().enumerate() {
        assert_eq!(said(page.into_pdf()), WITHOUT_FIGURE, "case {case}");
    }
    let strike_out =
        "/Subtype /StrikeOut /Rect [60 480 260 510] /QuadPoints [121 501 139 501 121 489 139 489]";
    assert_eq!(said(annotated(saying(RENT), &[strike_out], "", &[])), WITHOUT_FIGURE);

    let page = Page::new().lines(72.0, 100.0, &PROSE).stroke(&[[72.0, 121.0], [135.0, 121.0]]);
    assert_eq!(texts(&read(page.into_pdf())), [PROSE.join(" ").replace("the sea, where ", "")]);
}

#[test]
fn takes_no_other_line_for_a_strike() {
    let line = |from: f32, to: f32, y: f32| saying(RENT).stroke(&[[from, y], [to, y]]);
    let dashes = (0..50).map(|dash| 20.0 + 8.0 * dash as f32);
    let hidden_by_label = Page::new().stroke(&[[70.0, 297.0], [218.0, 297.0]]).paint(1.0, LINE);
    let lines = [
        ("an underline", line(121.5, 138.3, 301.0)),
        ("an overline", line(121.5, 138.3, 292.0)),
        ("a grid line", line(30.0, 500.0, 297.0)),
        ("a tick", line(123.0, 125.5, 297.0)),
        ("dashes", dashes.fold(saying(RENT), |p, x| p.stroke(&[[x, 297.0], [x + 5.0, 297.0]]))),
        ("a line behind a label", rent(hidden_by_label)),
    ];
    for (name, page) in lines {
        assert_eq!(words(page), RENT, "with {name}");
    }

    let fraction =
        saying("Add").set(REGULAR, 7.0, 93.0, 296.0, "3").set(REGULAR, 7.0, 93.0, 303.5, "4");
    let read = words(fraction.stroke(&[[92.5, 297.5], [97.5, 297.5]]));
    assert!(read.contains(['3', '³', '¾']) && read.contains(['4', '¾']), "{read}");
}

#[test]
fn leaves_out_specks_of_type_but_not_small_print() {
    let with_type_of = |size| words(saying(RENT).set(REGULAR, size, 72.0, 340.0, "Or 900."));
    assert_eq!(with_type_of(0.1), RENT);
    assert_eq!(with_type_of(1.5), format!("{RENT} Or 900."));
}
