//! A folder of small PDFs with a cache of its own, and the command run inside it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};
use serde_json::Value;
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

pub struct Desk(TempDir);

pub struct Run {
    pub succeeded: bool,
    pub output: String,
    pub errors: String,
}

impl Desk {
    /// Each PDF has a name, and a sentence for each page.
    pub fn with<const N: usize>(pdfs: [(&str, &[&str]); N]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        for (name, sentences) in pdfs {
            desk.write(name, &pdf(sentences));
        }
        desk
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn ask(&self, arguments: &[&str]) -> Run {
        self.run(&[&["ask", "--encoder", "none"], arguments].concat())
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        let done = Command::new(env!("CARGO_BIN_EXE_flowreader"))
            .args(arguments)
            .env("FLOWREADER_CACHE", self.cache())
            .current_dir(self.0.path())
            .output()
            .unwrap();
        let [output, errors] =
            [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { succeeded: done.status.success(), output, errors }
    }

    pub fn cached_files(&self) -> Vec<PathBuf> {
        let paths = WalkDir::new(self.cache()).into_iter().flatten().map(DirEntry::into_path);
        paths.filter(|path| path.is_file()).collect()
    }

    fn cache(&self) -> PathBuf {
        self.0.path().join(".cache")
    }
}

impl Run {
    #[track_caller]
    pub fn text(self) -> String {
        assert!(self.succeeded, "{}", self.errors);
        self.output
    }

    #[track_caller]
    pub fn lines(self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn pdf(sentences: &[&str]) -> Vec<u8> {
    let [catalog, tree, font] = [1, 2, 3].map(Ref::new);
    let ids = |page: usize| [4, 5].map(|first| Ref::new(first + 2 * page as i32));
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids((0..sentences.len()).map(|n| ids(n)[0])).count(sentences.len() as i32);
    pdf.type1_font(font).base_font(Name(b"Helvetica"));
    for (number, sentence) in sentences.iter().enumerate() {
        let [page, stream] = ids(number);
        let mut content = Content::new();
        content.begin_text().set_font(Name(b"F"), 11.0).next_line(72.0, 500.0);
        content.show(Str(sentence.as_bytes())).end_text();
        pdf.stream(stream, &content.finish());
        let mut page = pdf.page(page);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, 612.0, 792.0)).contents(stream);
        page.resources().fonts().pair(Name(b"F"), font);
    }
    pdf.finish()
}
