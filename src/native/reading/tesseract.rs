//! The `tesseract` program.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use crate::diagnostic::{Code, Error, Result};

pub struct Tesseract {
    program: PathBuf,
    version: OnceLock<String>,
    languages: OnceLock<Option<String>>,
}

impl Tesseract {
    pub fn new(program: PathBuf) -> Self {
        Self { program, version: OnceLock::new(), languages: OnceLock::new() }
    }

    pub fn version(&self) -> &str {
        self.version.get_or_init(|| {
            let printed = self.print("--version").unwrap_or_default();
            printed.lines().next().unwrap_or("absent").to_owned()
        })
    }

    /// The version, if it has been asked for.
    pub fn known_version(&self) -> Option<&str> {
        self.version.get().map(String::as_str)
    }

    /// Says what to install if the program or its data for a language is missing.
    pub fn check(&self, languages: &str) -> Result<()> {
        let Some(installed) = self.languages.get_or_init(|| self.print("--list-langs")) else {
            return Err(Error::new(Code::Ocr, "The tesseract program was not found.").with_hint(
                "Install it (apt install tesseract-ocr, or brew install tesseract) and run this again.",
            ));
        };
        let is_missing = |name: &&str| installed.lines().all(|line| line.trim() != *name);
        let Some(name) = languages.split('+').find(is_missing) else { return Ok(()) };
        let package = name.replace('_', "-").escape_debug().to_string();
        let hint = format!("Install it (apt install tesseract-ocr-{package}) and run this again.");
        let message = format!("Tesseract has no data for the language {name:?}.");
        Err(Error::new(Code::Ocr, message).with_hint(hint))
    }

    /// The TSV for an image file.
    pub fn read(&self, image: &[u8], languages: &str, seconds: u32) -> Result<String> {
        let failed = |error| Error::new(Code::Ocr, format!("OCR failed: {error}."));
        self.run(image, languages, seconds).map_err(failed)
    }

    fn print(&self, option: &str) -> Option<String> {
        let output = Command::new(&self.program).arg(option).stdin(Stdio::null()).output().ok()?;
        Some(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    fn run(&self, image: &[u8], languages: &str, seconds: u32) -> io::Result<String> {
        // Mode 11 finds text wherever it is; grouping it is layout's work. Pages run in parallel,
        // which is faster than Tesseract's own threads.
        let mut child = Command::new(&self.program)
            .args(["stdin", "stdout", "--psm", "11", "-l", languages])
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
            finished.recv_timeout(Duration::from_secs(seconds.into())).map_err(|_| {
                let _ = child.kill();
                io::Error::other(format!("it took more than the limit of {seconds} s"))
            })
        });
        let (status, tsv) = (child.wait()?, tsv??);
        let failed = || io::Error::other(format!("tesseract ended with {status}"));
        status.success().then_some(tsv).ok_or_else(failed)
    }
}
