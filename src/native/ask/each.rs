//! `--each`: one answer for each document.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::files::Found;
use super::{Desk, find};
use crate::diagnostic::{Code, Error, Result};
use crate::document::Profile;
use crate::engine::ask::{self, Answer, Host, Question};
use crate::engine::check_question;
use crate::engine::grid::{self, Cell, Sheet, SheetRow};
use crate::native::provider::NativeHttp;
use crate::native::terminal;

/// The cells so far, for the CSV that is printed at the end.
#[derive(Default)]
pub struct Tally {
    sheet: Sheet,
    rows: BTreeMap<PathBuf, usize>,
}

impl Desk<'_> {
    /// Prints each document's answer as it comes, and holds one document at a time. A file that cannot
    /// be read costs only its own row; a provider that fails ends the run.
    pub async fn ask_each(
        &mut self,
        id: &Value,
        base: &Path,
        paths: &[PathBuf],
        question: &str,
    ) -> Result<()> {
        check_question(question)?;
        let files = find(base, paths)?;
        if let Some(provider) = &self.config.provider {
            let (count, most) = (files.len(), files.len() * self.config.effort.most_calls());
            terminal::tell(format_args!(
                "{count} documents: {count} to {most} calls to {}.",
                provider.model
            ));
        }
        self.tally.sheet.questions.push(question.to_owned());
        let mut unread = 0;
        for file in &files {
            match self.ask_file(file, question).await? {
                Ok((profile, answer)) => {
                    let cell = Cell::of(&answer);
                    self.style.print_share(
                        id,
                        &file.name,
                        &profile,
                        &cell,
                        &answer,
                        self.shelf.backend(),
                    )?;
                    self.tally.add(file, profile, Some(cell));
                }
                Err(error) => {
                    unread += usize::from(file.is_named);
                    terminal::warn(format_args!("left out {error}"));
                    self.style.print_failure(id, Some(&file.name), &error)?;
                    self.tally.add(file, Profile::default(), None);
                }
            }
        }
        match unread {
            0 => Ok(()),
            _ => Err(Error::new(
                Code::BadInput,
                format!("{unread} of the named files could not be read."),
            )),
        }
    }

    /// The inner error is the file's own.
    async fn ask_file(&mut self, file: &Found, text: &str) -> Result<Result<(Profile, Answer)>> {
        let named = Found { is_named: true, ..file.clone() };
        let mut library = match self.shelf.hold(&[named]).await {
            Err(error) if error.code != Code::Encoder => return Ok(Err(error)),
            held => held?,
        };
        self.shelf
            .prepare(&mut library, &Question { text: text.to_owned(), ..Question::default() })
            .await?;
        let (id, _, indexed) = library.iter().next().expect("the file is held");
        let answer =
            ask::ask_one(&library, id, text, &self.config, &self.shelf, &NativeHttp).await?;
        Ok(Ok((indexed.document().profile(), answer)))
    }
}

impl Tally {
    /// Gives a file its cell for the latest question.
    fn add(&mut self, file: &Found, profile: Profile, cell: Option<Cell>) {
        let Sheet { questions, rows } = &mut self.sheet;
        let at = *self.rows.entry(file.path.clone()).or_insert_with(|| {
            rows.push(SheetRow { file: file.name.clone(), profile, cells: Vec::new() });
            rows.len() - 1
        });
        rows[at].cells.resize(questions.len() - 1, None);
        rows[at].cells.push(cell);
    }

    /// Prints the CSV, unless no document was reached.
    pub fn print(&self) -> Result<()> {
        if self.rows.is_empty() {
            return Ok(());
        }
        // A character that a terminal is spared must not hide a formula from the guard.
        let mut records = self.sheet.records();
        records.iter_mut().flatten().for_each(|field| *field = terminal::inert(field));
        terminal::print(grid::csv(&records))
    }
}
