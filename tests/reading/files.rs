//! Files as people really have them, and files that are not PDFs.

use flowreader::Code;
use flowreader::pdf::Pdf;
use pdf_writer::Chunk;

use crate::maker::*;
use crate::support::*;

/// Each is a page that says "Under lock and key", encrypted by qpdf with the password "sésame" and
/// the owner's password "owner".
const LOCKED: [&[u8]; 2] =
    [include_bytes!("fixtures/rc4.pdf"), include_bytes!("fixtures/aes-256.pdf")];
/// The same with only an owner's password, and with its objects in compressed streams.
const RESTRICTED: &[u8] = include_bytes!("fixtures/owner-only.pdf");

fn clean() -> Vec<u8> {
    pdf([saying("First"), saying("Second")])
}

fn position(bytes: &[u8], text: &str) -> usize {
    bytes.windows(text.len()).position(|window| window == text.as_bytes()).unwrap()
}

#[test]
fn damage_around_the_objects_changes_nothing() {
    let clean = clean();
    let (table, pointer) = (position(&clean, "xref\n"), position(&clean, "startxref"));
    let body = position(&clean, "1 0 obj");
    let variants = [
        ("junk before the header", [b"HTTP/1.1 200 OK\r\n\r\n", &clean[..]].concat()),
        ("much junk before the header", [&[b'x'; 5000][..], b"\n", &clean].concat()),
        ("a byte order mark", [b"\xef\xbb\xbf", &clean[..]].concat()),
        ("junk after the end", [&clean[..], &[0; 5000]].concat()),
        ("a wrong pointer", [&clean[..pointer], b"startxref\n7\n%%EOF"].concat()),
        ("wrong offsets", [&clean[..body], b"% a comment\n", &clean[body..]].concat()),
        ("no table and no trailer", clean[..table].to_vec()),
    ];
    for (name, bytes) in variants {
        assert_eq!(read(bytes), read(clean.clone()), "with {name}");
    }
}

#[test]
fn an_incremental_update_replaces_what_it_revises() {
    let mut bytes = clean();
    let earlier = position(&bytes, "xref\n");
    let mut revision = Chunk::new();
    revision.stream(contents_id(2), b"BT /Helvetica 10 Tf 72 492 Td (Revised) Tj ET");
    let (object, id) = (bytes.len() + 1, contents_id(2).get());
    bytes.extend([b"\n", revision.as_bytes()].concat());
    let table = format!(
        "xref\n{id} 1\n{object:010} 00000 n \ntrailer\n<< /Size {} /Root 1 0 R /Prev {earlier} >>\n\
         startxref\n{}\n%%EOF",
        id + 1,
        bytes.len()
    );
    bytes.extend(table.bytes());
    assert_eq!(texts(&read(bytes)), ["First", "Revised"]);
}

#[test]
fn the_name_of_a_file_does_not_matter() {
    for name in ["REPORT.PDF", "report", "Übersicht 報告 (1).pdf"] {
        assert!(Desk::with_named(name, &clean()).extract(&[]).out.contains("Second"), "{name}");
    }
}

#[test]
fn says_why_a_file_cannot_be_opened() {
    let causes: [(&[u8], &str); 3] = [
        (b"", "file.pdf: The file is empty."),
        (b"<!doctype html><p>Sign in to download", "The file is not a PDF."),
        (&clean()[..40], "too damaged to open"),
    ];
    for (bytes, cause) in causes {
        Desk::with(bytes).extract(&[]).assert_refused(cause);
    }
}

#[test]
fn tells_a_missing_password_from_a_wrong_one() {
    for bytes in LOCKED {
        let code = |password| Pdf::open(bytes.to_vec(), password).err().map(|error| error.code);
        assert_eq!(code(None), Some(Code::PasswordNeeded));
        assert_eq!(code(Some("sesame")), Some(Code::WrongPassword));
        assert_eq!([code(Some("sésame")), code(Some("owner"))], [None, None]);
    }
}

#[test]
fn the_command_takes_a_password_and_needs_none_for_a_restricted_file() {
    let desk = Desk::with(LOCKED[1]);
    desk.extract(&[]).assert_refused("--password");
    desk.extract(&["--password", "wrong"]).assert_refused("does not open");
    assert!(desk.extract(&["--password", "sésame"]).out.contains("Under lock and key"));
    assert!(Desk::with(RESTRICTED).extract(&[]).out.contains("Under lock and key"));
}
