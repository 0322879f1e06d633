//! The child process, which is the only one that parses a PDF, and the frames on its streams.
//!
//! The parent sends the file, the password and then [`Request`]s. Each is answered with [`Reply`]s.

use std::io::{self, Read, Write, stdin, stdout};
use std::sync::mpsc::{self, Receiver};
use std::{process, thread};

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Code, Error, Result};
use crate::document::Rect;
use crate::engine::ingest::{Job, decode, encode};
use crate::layout;
use crate::pdf::{MAX_FILE_BYTES, Pdf};

/// The hidden subcommand that runs [`serve`].
pub const CHILD_COMMAND: &str = "serve-pdf";
/// The memory that the child may use besides the file's own bytes.
pub const MAX_MEMORY: u64 = 2 << 30;

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// For the reports of a job.
    Read(Vec<u8>),
    /// For what OCR should read of a page.
    Sheet { page: u32 },
    /// For a JPEG.
    Crop { page: u32, region: Option<Rect>, pixels: u32 },
}

#[derive(Serialize, Deserialize)]
pub struct Reply<'a> {
    #[serde(borrow)]
    pub content: Result<&'a [u8]>,
    /// When the next report of a job is due.
    pub seconds: u32,
    pub needed_password: bool,
}

/// Answers the parent's requests about one PDF, until the parent goes.
pub fn serve() -> Result<()> {
    // Reading on a thread of its own ends the process with the parent, even in an endless page.
    let frames = frames_of(stdin(), || process::exit(0));
    let next = || frames.recv().map_err(|_| Error::new(Code::Io, "The parent is gone."));
    let (bytes, password) = (next()?, decode::<Option<String>>(&next()?)?);
    limit_memory(MAX_MEMORY + bytes.len() as u64);

    let pdf = Pdf::open(bytes, password.as_deref());
    let needed_password = pdf.as_ref().is_ok_and(Pdf::needed_password);
    let send = |content: Result<&[u8]>, seconds| {
        _ = write_frame(
            &mut stdout().lock(),
            &encode(&Reply { content, seconds, needed_password }),
        );
    };
    let pdf = pdf.inspect_err(|error| send(Err(error.clone()), 0))?;
    send(Ok(&[]), 0);
    loop {
        let image = match decode(&next()?)? {
            Request::Read(job) => {
                Job::perform(&job, &pdf, |report, _, seconds| send(Ok(report), seconds))?;
                continue;
            }
            Request::Sheet { page } => layout::sheet(&pdf, page).map(|sheet| sheet.to_bytes()),
            Request::Crop { page, region, pixels } => pdf.crop(page, region, pixels),
        };
        send(image.as_deref().map_err(Error::clone), 0);
    }
}

pub fn write_frame(output: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    output.write_all(&(bytes.len() as u64).to_le_bytes())?;
    output.write_all(bytes)?;
    output.flush()
}

/// The frames of a stream, read by a thread that calls `at_end` after the last.
pub fn frames_of(mut input: impl Read + Send + 'static, at_end: fn()) -> Receiver<Vec<u8>> {
    let mut read_frame = move || {
        let mut length = [0; 8];
        input.read_exact(&mut length).ok()?;
        let length = u64::from_le_bytes(length);
        let mut bytes = Vec::with_capacity(length.min(MAX_FILE_BYTES) as usize);
        (input.by_ref().take(length).read_to_end(&mut bytes).ok()? as u64 == length)
            .then_some(bytes)
    };
    let (sender, frames) = mpsc::channel();
    thread::spawn(move || {
        while read_frame().is_some_and(|frame| sender.send(frame).is_ok()) {}
        at_end();
    });
    frames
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
