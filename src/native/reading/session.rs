//! The parent's side of the child process: started on demand, timed, and replaced when it dies.

use std::io::{self, BufReader, Read};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde::de::DeserializeOwned;

use super::child::{CHILD_COMMAND, MAX_MEMORY};
use super::protocol::{Opened, Request, decode, read_frame, send, write_frame};
use crate::diagnostic::{Code, Error, Result};
use crate::document::Rect;
use crate::layout::PageLayout;
use crate::pdf::Info;

/// Once failed pages have taken this many times a page's time-out, the rest of a file is given up.
const MAX_WASTED_TIMEOUTS: u32 = 20;
/// How many times a page's time-out opening the file may take, since it may have to be repaired.
const OPENING_TIMEOUTS: u32 = 2;

/// One file, and the child that has it open.
pub struct Session {
    bytes: Vec<u8>,
    password: Option<String>,
    timeout: Duration,
    process: Option<Process>,
    opened: Option<Opened>,
    /// The time spent on requests that ended in a crash or a time-out.
    wasted: Option<Duration>,
}

impl Session {
    pub fn new(bytes: Vec<u8>, password: Option<String>, timeout: Duration) -> Self {
        Self { bytes, password, timeout, process: None, opened: None, wasted: None }
    }

    pub fn set_password(&mut self, password: String) {
        self.password = Some(password);
    }

    pub fn needed_password(&self) -> bool {
        self.opened.as_ref().is_some_and(|opened| opened.needed_password)
    }

    /// Whether a child has crashed or timed out.
    pub fn has_failed(&self) -> bool {
        self.wasted.is_some()
    }

    pub fn info(&mut self) -> Result<Info> {
        if self.opened.is_none() {
            self.process = Some(self.start()?);
        }
        Ok(self.opened.as_ref().map(|opened| opened.info.clone()).unwrap_or_default())
    }

    pub fn lay_out(&mut self, page: u32, ocr: Option<String>) -> Result<PageLayout> {
        self.ask(&Request::LayOut { page, ocr })
    }

    pub fn render_for_ocr(&mut self, page: u32) -> Result<Vec<u8>> {
        self.ask(&Request::RenderForOcr { page })
    }

    pub fn crop(&mut self, page: u32, region: Option<Rect>, pixels: u32) -> Result<Vec<u8>> {
        self.ask(&Request::Crop { page, region, pixels })
    }

    fn start(&mut self) -> Result<Process> {
        let mut process = Process::spawn().map_err(|error| {
            Error::new(Code::Io, format!("The process that reads PDFs did not start: {error}."))
        })?;
        let sent = write_frame(&mut process.input, &self.bytes)
            .and_then(|()| send(&mut process.input, &self.password));
        self.opened =
            Some(process.reply::<Result<Opened>>(sent, OPENING_TIMEOUTS * self.timeout)??);
        Ok(process)
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        let limit = MAX_WASTED_TIMEOUTS * self.timeout;
        if self.wasted >= Some(limit) {
            let seconds = limit.as_secs();
            let message =
                format!("It was left out, as failed pages took the limit of {seconds} s.");
            return Err(Error::new(Code::Limit, message));
        }
        let start = Instant::now();
        let process = self.process.take().map_or_else(|| self.start(), Ok);
        let reply = process.and_then(|mut process| {
            let sent = send(&mut process.input, request);
            let reply = process.reply::<Result<T>>(sent, self.timeout)?;
            self.process = Some(process);
            Ok(reply)
        });
        if reply.is_err() {
            *self.wasted.get_or_insert_default() += start.elapsed();
        }
        reply?
    }
}

struct Process {
    child: Child,
    input: ChildStdin,
    replies: Receiver<Vec<u8>>,
}

impl Process {
    fn spawn() -> io::Result<Self> {
        // This path still names the running program after an upgrade has replaced its file.
        let program =
            if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? };
        let mut child = Command::new(program)
            .arg(CHILD_COMMAND)
            .env("RUST_BACKTRACE", "0")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let (input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            while read_frame(&mut output).is_ok_and(|frame| sender.send(frame).is_ok()) {}
        });
        Ok(Self { child, input, replies })
    }

    /// The reply to what was just sent. After an error the process is of no further use.
    fn reply<T: DeserializeOwned>(&mut self, sent: io::Result<()>, timeout: Duration) -> Result<T> {
        match sent.map(|()| self.replies.recv_timeout(timeout)) {
            Ok(Ok(frame)) => decode(&frame).map_err(|_| self.cause_of_death()),
            Ok(Err(RecvTimeoutError::Timeout)) => {
                let message =
                    format!("Reading it took longer than the limit of {} s.", timeout.as_secs());
                Err(Error::new(Code::Limit, message).with_hint("--page-timeout raises the limit."))
            }
            Ok(Err(RecvTimeoutError::Disconnected)) | Err(_) => Err(self.cause_of_death()),
        }
    }

    fn cause_of_death(&mut self) -> Error {
        let _ = self.child.kill();
        let mut last_words = String::new();
        if let Some(mut stderr) = self.child.stderr.take() {
            let _ = stderr.read_to_string(&mut last_words);
        }
        if last_words.contains("memory allocation") {
            let limit = MAX_MEMORY >> 30;
            return Error::new(
                Code::Limit,
                format!("Reading it needs more than the limit of {limit} GiB of memory."),
            );
        }
        // The place of a panic is worth reporting; its message may quote the document.
        let place =
            last_words.split_once("panicked at ").and_then(|(_, rest)| rest.split_once(":\n"));
        let place = place.map(|(place, _)| place.rsplit(['/', '\\']).next().unwrap_or(place));
        let place = place.map(|place| format!(" at {place}")).unwrap_or_default();
        Error::new(
            Code::Crashed,
            format!("It is damaged in a way that stopped the PDF reader{place}."),
        )
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
