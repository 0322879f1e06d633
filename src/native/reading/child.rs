//! The child process: the only one that parses a PDF.

use std::io::{self, stdin, stdout};
use std::sync::mpsc::{self, Receiver};
use std::{process, thread};

use super::protocol::{Opened, Request, decode, read_frame, send};
use crate::diagnostic::{Code, Error, Result};
use crate::layout::read_page;
use crate::pdf::Pdf;

/// The hidden subcommand that runs [`serve`].
pub const CHILD_COMMAND: &str = "serve-pdf";
/// The memory that the child may use besides the file's own bytes.
pub const MAX_MEMORY: u64 = 2 << 30;

/// Answers the parent's requests about one PDF, until the parent goes.
pub fn serve() -> Result<()> {
    let (sender, frames) = mpsc::channel();
    // Reading on a thread of its own ends the process with the parent, even in an endless page.
    thread::spawn(move || {
        while read_frame(&mut stdin().lock()).is_ok_and(|frame| sender.send(frame).is_ok()) {}
        process::exit(0);
    });
    answer(&frames).map_err(|error| Error::new(Code::Io, format!("The parent is gone: {error}.")))
}

fn answer(frames: &Receiver<Vec<u8>>) -> io::Result<()> {
    let next = || frames.recv().map_err(io::Error::other);
    let output = &mut stdout().lock();
    let (bytes, password) = (next()?, decode::<Option<String>>(&next()?)?);
    limit_memory(MAX_MEMORY + bytes.len() as u64);

    let pdf = Pdf::open(bytes, password.as_deref());
    let opened = |pdf: &Pdf| Opened { info: pdf.info(), needed_password: pdf.needed_password() };
    send(output, &pdf.as_ref().map(opened))?;
    let Ok(pdf) = pdf else { return Ok(()) };
    loop {
        match decode(&next()?)? {
            Request::LayOut { page, ocr } => {
                send(output, &Ok::<_, Error>(read_page(&pdf, page, ocr.as_deref())))?;
            }
            Request::RenderForOcr { page } => {
                send(output, &pdf.render_for_ocr(page).map(|image| image.to_ppm()))?
            }
            Request::Crop { page, region, pixels } => {
                send(output, &pdf.crop(page, region, pixels))?
            }
        }
    }
}

#[cfg(unix)]
fn limit_memory(bytes: u64) {
    use rlimit::Resource;
    // These fail only where a lower limit is in force already. A core dump could hold private text.
    let _ = Resource::DATA.set(bytes, bytes);
    let _ = Resource::CORE.set(0, 0);
}

#[cfg(not(unix))]
fn limit_memory(_bytes: u64) {}
