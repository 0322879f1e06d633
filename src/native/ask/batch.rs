//! Many questions from a JSON Lines file.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::Desk;
use crate::diagnostic::{Code, Error, Result};
use crate::native::terminal;

#[derive(Deserialize)]
struct Line {
    question: String,
    files: Vec<PathBuf>,
}

/// Answers every line that can be answered, and reports the others.
pub async fn run(path: &Path, desk: &mut Desk<'_>) -> Result<()> {
    let fault = |code, message: &str| Error::new(code, message).in_file(path.display());
    let bytes = fs::read(path).map_err(|error| fault(Code::Io, &format!("{error}.")))?;
    let (text, _, false) = encoding_rs::UTF_8.decode(&bytes) else {
        return Err(
            fault(Code::BadInput, "It is not text in UTF-8.").with_hint("Save it as UTF-8.")
        );
    };
    let base = path.parent().unwrap_or(Path::new(""));
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let (mut total, mut failed) = (0, 0);
    for (number, line) in lines {
        let fields = serde_json::from_str::<Value>(line);
        let id = fields.as_ref().map_or(Value::Null, |fields| fields["id"].clone());
        let outcome = match fields.and_then(Line::deserialize) {
            Ok(Line { question, files }) => desk.serve(&id, base, &files, &question).await,
            Err(error) => Err(Error::new(Code::BadInput, format!("This is no question: {error}."))),
        };
        total += 1;
        match outcome {
            Ok(()) => {}
            Err(error) if error.code == Code::Cancelled => return Err(error),
            Err(error) => {
                failed += 1;
                terminal::tell(format_args!("error: {}, line {number}: {error}", path.display()));
                desk.style.print_failure(&id, None, &error)?;
            }
        }
    }
    let summary = format!("{failed} of {total} questions were not answered.");
    match (total, failed) {
        (0, _) => Err(fault(Code::BadInput, "It holds no question.")),
        (_, 0) => Ok(()),
        _ => Err(Error::new(Code::BadInput, summary)),
    }
}
