//! Reading a file as the library does, and as a user of the command does.

use std::fs;
use std::process::Command;

use flowreader::document::{Block, BlockKind, Document, Table};
use flowreader::layout::{Draft, read_page};
use flowreader::pdf::Pdf;
use serde_json::Value;
use tempfile::TempDir;

pub fn read(bytes: Vec<u8>) -> Document {
    let pdf = Pdf::open(bytes, None).unwrap();
    let mut draft = Draft::new(pdf.info());
    (1..=pdf.page_count()).for_each(|page| draft.insert(read_page(&pdf, page, None)));
    draft.document()
}

pub fn texts(document: &Document) -> Vec<&str> {
    document.blocks().map(|(_, block)| block.text.as_str()).collect()
}

pub fn kinds(document: &Document) -> Vec<&str> {
    document.blocks().map(|(_, block)| block.kind.name()).collect()
}

pub fn of_kind<'a>(document: &'a Document, kind: &str) -> Vec<&'a Block> {
    document.blocks().map(|(_, block)| block).filter(|block| block.kind.name() == kind).collect()
}

pub fn texts_of<'a>(document: &'a Document, kind: &str) -> Vec<&'a str> {
    of_kind(document, kind).into_iter().map(|block| block.text.as_str()).collect()
}

pub fn tables(document: &Document) -> Vec<&Table> {
    let tables = document.blocks().filter_map(|(_, block)| match &block.kind {
        BlockKind::Table(table) => Some(table),
        _ => None,
    });
    tables.collect()
}

/// A folder with a file, and a cache of its own.
pub struct Desk {
    pub folder: TempDir,
    name: String,
}

impl Desk {
    pub fn with(bytes: &[u8]) -> Self {
        Self::with_named("file.pdf", bytes)
    }

    pub fn with_named(name: &str, bytes: &[u8]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
        Self { folder, name: name.to_owned() }
    }

    /// `flowreader extract`, with each process held to 4 GiB and two minutes of CPU time.
    pub fn command(&self, options: &[&str]) -> Command {
        let program = env!("CARGO_BIN_EXE_flowreader");
        let mut command = Command::new(if cfg!(target_os = "linux") { "sh" } else { program });
        if cfg!(target_os = "linux") {
            command.args(["-c", r#"ulimit -d 4194304; ulimit -t 120; exec "$0" "$@""#, program]);
        }
        command.args(["extract", &self.name]).args(options).current_dir(self.folder.path());
        command.env("FLOWREADER_CACHE", "cache");
        command.env_remove("FLOWREADER_PASSWORD").env_remove("FLOWREADER_OCR_LANGUAGE");
        command
    }

    pub fn extract(&self, options: &[&str]) -> Outcome {
        self.command(options).output().unwrap().into()
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Self { status: output.status.code(), out, err }
    }
}

impl Outcome {
    pub fn json(&self) -> Value {
        assert_eq!(self.status, Some(0), "{self:?}");
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(self.status == Some(1) && self.out.is_empty(), "{self:?}");
        assert!(self.err.contains(cause), "{self:?}");
    }
}
