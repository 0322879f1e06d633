//! The parent's side of the child process: started on demand, timed, and replaced when it dies.

use std::env;
use std::io::{self, BufReader, Read};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

pub use super::child::Request;
use super::child::{CHILD_COMMAND, MAX_MEMORY, Reply, frames_of, write_frame};
use crate::diagnostic::{Code, Error, Result};
use crate::engine::ingest::{decode, encode, opening_seconds};

/// One file, and the child that has it open.
pub struct Session {
    pub password: Option<String>,
    /// Whether nothing read from it may be stored. This is known from the first reply on.
    pub needed_password: bool,
    bytes: Vec<u8>,
    page_seconds: u32,
    /// When the next reply is due.
    seconds: u32,
    process: Option<Process>,
}

impl Session {
    pub fn new(bytes: Vec<u8>, password: Option<String>, page_seconds: u32) -> Self {
        Self { password, needed_password: false, bytes, page_seconds, seconds: 0, process: None }
    }

    /// The first reply to a request.
    pub fn ask(&mut self, request: &Request) -> Result<Vec<u8>> {
        if self.process.is_none() {
            let process = self.process.insert(Process::spawn().map_err(|error| {
                Error::new(Code::Io, format!("The process that reads PDFs did not start: {error}."))
            })?);
            process.send(&self.bytes);
            process.send(&encode(&self.password));
            self.seconds = opening_seconds(self.bytes.len() as u64, self.page_seconds);
            self.reply().inspect_err(|_| self.process = None)?;
        }
        self.process.iter_mut().for_each(|process| process.send(&encode(request)));
        self.seconds = self.page_seconds;
        self.reply()
    }

    /// The next reply. A child that is late or dead is done away with.
    pub fn reply(&mut self) -> Result<Vec<u8>> {
        let gone = || Error::new(Code::Crashed, "The PDF reader is gone.");
        let mut process = self.process.take().ok_or_else(gone)?;
        let frame = match process.replies.recv_timeout(Duration::from_secs(self.seconds.into())) {
            Ok(frame) => frame,
            Err(RecvTimeoutError::Disconnected) => return Err(process.cause_of_death()),
            Err(RecvTimeoutError::Timeout) => {
                let message = format!("It took more than the limit of {} s.", self.seconds);
                return Err(Error::new(Code::Limit, message).with_hint("--page-timeout raises it."));
            }
        };
        let Reply { content, seconds, needed_password } = decode(&frame)?;
        (self.process, self.seconds, self.needed_password) =
            (Some(process), seconds, needed_password);
        content.map(<[u8]>::to_vec)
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
        Ok(Self { child, input, replies: frames_of(BufReader::new(output), || {}) })
    }

    /// A child that cannot be written to is dead, which waiting for its reply shows.
    fn send(&mut self, frame: &[u8]) {
        let _ = write_frame(&mut self.input, frame);
    }

    fn cause_of_death(&mut self) -> Error {
        let _ = self.child.kill();
        let mut last_words = String::new();
        if let Some(mut stderr) = self.child.stderr.take() {
            let _ = stderr.read_to_string(&mut last_words);
        }
        // The place of a panic is worth reporting; its message may quote the document.
        let place =
            last_words.split_once("panicked at ").and_then(|(_, rest)| rest.split_once(":\n"));
        let place = place.and_then(|(place, _)| place.rsplit(['/', '\\']).next());
        let hint = match last_words.contains("memory allocation") {
            true => Some(format!("It passed the limit of {} GiB of memory.", MAX_MEMORY >> 30)),
            false => place.map(|place| format!("That was at {place}.")),
        };
        Error {
            hint,
            ..Error::new(Code::Crashed, "It is damaged in a way that stopped the PDF reader.")
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
