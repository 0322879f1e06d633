//! The `tesseract` program.

use std::io::{self, IsTerminal, Write, stderr};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use crate::diagnostic::{Code, Error, Result};

/// How long one page may take. Noise, such as a photograph of leaves, takes longest.
const TIMEOUT: Duration = Duration::from_secs(180);

/// Reads the scanned pages of one file, and shows a terminal how far it has got.
pub struct Tesseract<'a> {
    program: &'a Path,
    language: &'a str,
    usable: OnceLock<Result<()>>,
    page_count: usize,
    started: AtomicUsize,
}

impl<'a> Tesseract<'a> {
    pub fn new(program: &'a Path, language: &'a str, page_count: usize) -> Self {
        Self { program, language, usable: OnceLock::new(), page_count, started: 0.into() }
    }

    /// Says what to install if the program or its data for the language is missing.
    pub fn check(&self) -> Result<()> {
        let check = || {
            let listing =
                Command::new(self.program).arg("--list-langs").stdin(Stdio::null()).output();
            let listing = listing.map_err(|_| {
                Error::new(Code::Ocr, "The tesseract program was not found.").with_hint(
                    "Install it (apt install tesseract-ocr, or brew install tesseract) and run this again.",
                )
            })?;
            let installed = String::from_utf8_lossy(&listing.stdout);
            match self
                .language
                .split('+')
                .find(|name| installed.lines().all(|line| line.trim() != *name))
            {
                None => Ok(()),
                Some(name) => {
                    let package = name.replace('_', "-").escape_debug().to_string();
                    Err(Error::new(
                        Code::Ocr,
                        format!("Tesseract has no data for the language {name:?}."),
                    )
                    .with_hint(format!(
                        "Install it (apt install tesseract-ocr-{package}) and run this again."
                    )))
                }
            }
        };
        self.usable.get_or_init(check).clone()
    }

    /// The TSV for an image file.
    pub fn recognise(&self, image: &[u8]) -> Result<String> {
        let started = self.started.fetch_add(1, Ordering::Relaxed) + 1;
        if stderr().is_terminal() {
            eprint!("\rReading scanned page {started} of {}", self.page_count);
        }
        self.run(image).map_err(|error| Error::new(Code::Ocr, format!("OCR failed: {error}.")))
    }

    fn run(&self, image: &[u8]) -> io::Result<String> {
        // Mode 11 finds text wherever it is; grouping it is layout's work. Pages run in parallel,
        // which is faster than Tesseract's own threads.
        let mut child = Command::new(self.program)
            .args(["stdin", "stdout", "--psm", "11", "-l", self.language])
            .args(["-c", "tessedit_create_tsv=1"])
            .env("OMP_THREAD_LIMIT", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let (sender, finished) = mpsc::channel();
        let tsv = thread::scope(|scope| {
            scope.spawn(move || input.write_all(image));
            scope.spawn(move || sender.send(io::read_to_string(output)));
            finished.recv_timeout(TIMEOUT).map_err(|_| {
                let _ = child.kill();
                io::Error::other(format!(
                    "it took longer than the limit of {} s",
                    TIMEOUT.as_secs()
                ))
            })
        });
        let status = child.wait()?;
        let tsv = tsv??;
        if status.success() {
            Ok(tsv)
        } else {
            Err(io::Error::other(format!("tesseract ended with {status}")))
        }
    }
}

impl Drop for Tesseract<'_> {
    fn drop(&mut self) {
        if *self.started.get_mut() > 0 && stderr().is_terminal() {
            eprint!("\r{:50}\r", "");
        }
    }
}
