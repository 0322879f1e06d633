//! Objects in PDF's own syntax, for what is shorter that way or that a writer would refuse.

use pdf_writer::Ref;

use crate::maker::*;
use crate::support::*;

/// A file with more entries in its catalogue, and these objects by number.
pub fn with_objects(pages: Vec<Page>, entries: &str, objects: &[(i32, String)]) -> Vec<u8> {
    let mut file = pdf(pages);
    let catalog = (CATALOG.get(), format!("<< /Type /Catalog /Pages 2 0 R {entries} >>"));
    let earlier = file.windows(6).position(|window| window == b"\nxref\n").unwrap() + 1;
    let mut table = String::from("xref\n");
    for (number, object) in objects.iter().chain([&catalog]) {
        table += &format!("{number} 1\n{:010} 00000 n \n", file.len() + 1);
        file.extend(format!("\n{number} 0 obj\n{object}\nendobj\n").bytes());
    }
    let trailer = format!("trailer\n<< /Size 999 /Root 1 0 R /Prev {earlier} >>");
    file.extend(format!("{table}{trailer}\nstartxref\n{}\n%%EOF", file.len()).bytes());
    file
}

pub fn stream(entries: &str, data: impl AsRef<[u8]>) -> String {
    let digits: String = data.as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
    let length = digits.len() + 1;
    format!(
        "<< {entries} /Filter /ASCIIHexDecode /Length {length} >>\nstream\n{digits}>\nendstream"
    )
}

/// A page with annotations, which are given without their brackets and numbered from 70.
pub fn annotated(
    page: Page,
    annotations: &[&str],
    entries: &str,
    more: &[(i32, String)],
) -> Vec<u8> {
    let numbered =
        (70..).zip(annotations).map(|(number, entries)| (number, format!("<< {entries} >>")));
    let objects: Vec<_> = numbered.chain(more.iter().cloned()).collect();
    let ids = 70..70 + annotations.len() as i32;
    let page = page.with_entries(|page| {
        page.annotations(ids.map(Ref::new));
    });
    with_objects(vec![page], entries, &objects)
}

/// All the text of a file, with a bar between blocks.
pub fn said(bytes: Vec<u8>) -> String {
    texts(&read(bytes)).join(" ¦ ")
}
