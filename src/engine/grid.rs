//! Documents by questions: what a cell holds, and the whole as CSV.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::ask::{Answer, Check};
use crate::answer::Gist;
use crate::document::{Profile, Rect};
use crate::index::DocumentId;
use crate::text::quantity::{CURRENCY_SIGNS, Lexeme, Quantity, Shape, Sign, Unit, lex, quantities};
use crate::text::{Language, Sense};

/// One document's answer to one question.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Cell {
    /// Whether it is put forward as the answer.
    pub status: Status,
    /// The short answer with its unit, or else a quote. It is empty if nothing was found.
    pub text: String,
    /// Whether the text is a short answer.
    pub short: bool,
    /// Its size, if it is one amount: 1500000 for "$1.5 million".
    #[tsify(optional)]
    pub value: Option<f64>,
    /// `%` or the sign of a currency, if that amount has one.
    #[tsify(optional)]
    pub unit: Option<String>,
    /// The same for a date, as `2021`, `2021-08` or `2021-08-29`.
    #[tsify(optional)]
    pub date: Option<String>,
    /// Where it is printed.
    #[tsify(optional)]
    pub source: Option<CellSource>,
}

/// How far a cell can be trusted.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify,
)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It is put forward as the answer.
    Sure,
    /// It is the closest that was found, or a model's claim that its source does not bear out.
    Unsure,
    /// The document seems not to answer.
    #[default]
    NotFound,
}

/// The words that bear a cell out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct CellSource {
    /// The physical page, from 1.
    pub page: u32,
    /// The page's number as printed.
    pub label: String,
    /// The sentence, or the row with its headers.
    pub quote: String,
    /// Where that is on the page.
    pub rects: Vec<Rect>,
}

/// One document's cell, in an answer about each.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct EachRow {
    /// The document's id.
    pub document: DocumentId,
    /// Its name.
    pub file: String,
    /// Its title.
    pub title: Option<String>,
    /// Its answer.
    pub cell: Cell,
}

impl Cell {
    /// What an answer from one document comes to.
    pub fn of(answer: &Answer) -> Self {
        if answer.abstained {
            return Self::default();
        }
        let Gist { text, is_short, citation } =
            answer.gist.clone().unwrap_or_else(|| Gist::written(&answer.body.blocks));
        let cited = citation.and_then(|at| answer.body.citations.get(at));
        let is_borne_out = cited.is_some_and(|cited| !cited.inferred)
            && answer.body.checks().all(|(_, check)| *check != Check::Unverified);
        let source = cited.map(|cited| CellSource {
            page: cited.page,
            label: cited.label.clone(),
            quote: cited.table.as_ref().map_or(&cited.quote, |table| &table.text).clone(),
            rects: cited.rects.clone(),
        });
        let status = if answer.sure && is_borne_out { Status::Sure } else { Status::Unsure };
        let language = answer.selection.evidence.first().map(|passage| passage.language);
        let cell = Self { status, text, short: is_short, source, ..Self::default() };
        if is_short { cell.measured(language.unwrap_or_default()) } else { cell }
    }

    /// The same with the amount or date that its text is, if it is one and little else.
    fn measured(self, language: Language) -> Self {
        let lexemes = lex(&self.text, language);
        let Ok(quantity) = quantities(&lexemes).into_iter().exactly_one() else { return self };
        let Quantity { lexemes: own, .. } = &quantity;
        // "3M Center" and "Route 66" are names.
        let mut around = lexemes[..own.start].iter().skip(1).chain(&lexemes[own.end..]);
        let opens_name = own.start == 1 && lexemes[0].has_capital && lexemes[0].senses.is_empty();
        let is_name = |word: &Lexeme| {
            word.shape == Shape::Word && word.has_capital && !word.senses.has(Sense::Currency)
        };
        if opens_name || around.any(is_name) {
            return self;
        }
        let Some(amount) = quantity.amount() else {
            return Self { date: quantity.date().and_then(|date| date.iso()), ..self };
        };
        let sign = if matches!(amount.sign, Sign::Minus | Sign::Brackets) { "-" } else { "" };
        let unit = amount.unit.and_then(|unit| match unit {
            Unit::Currency(rank) => CURRENCY_SIGNS.get(rank as usize).copied(),
            unit => unit.is_share().then_some('%'),
        });
        // Multiplying would leave 4795500000.000001.
        let value = format!("{sign}{}e{}", amount.number, amount.scale.unwrap_or(0)).parse().ok();
        Self { value, unit: unit.map(String::from), ..self }
    }
}

/// A grid as it is downloaded.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Tsify)]
pub struct Sheet {
    /// The columns.
    pub questions: Vec<String>,
    /// The documents.
    pub rows: Vec<SheetRow>,
}

/// A document with its cells.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Tsify)]
pub struct SheetRow {
    /// Its file's name.
    pub file: String,
    /// What it is.
    pub profile: Profile,
    /// One for each question, unless that has yet to be asked of it.
    #[tsify(type = "(Cell | undefined)[]")]
    pub cells: Vec<Option<Cell>>,
}

impl Sheet {
    /// A header and a record for each document. Only questions with numbers have a column of values.
    pub fn records(&self) -> Vec<Vec<String>> {
        let is_numeric = |at: usize| {
            self.rows
                .iter()
                .filter_map(|row| row.cells.get(at)?.as_ref())
                .any(|it| it.value.is_some())
        };
        let numeric = (0..self.questions.len()).map(is_numeric).collect_vec();
        let spread = |at: usize, [text, value, status, page]: [String; 4]| {
            [Some(text), numeric[at].then_some(value), Some(status), Some(page)]
                .into_iter()
                .flatten()
        };
        let about = ["File", "Title", "By", "Date", "Kind"].map(str::to_owned);
        let headers = self.questions.iter().enumerate().flat_map(|(at, question)| {
            spread(
                at,
                ["", " (value)", " (status)", " (page)"].map(|part| [question, part].concat()),
            )
        });
        let record = |SheetRow { file, profile, cells }: &SheetRow| {
            let Profile { title, authors, organisation, date, kind } = profile.clone();
            let by = authors.into_iter().chain(organisation).join("; ");
            let about =
                [Some(file.clone()), title, Some(by), date, kind].map(Option::unwrap_or_default);
            let fields = |at: usize| cells.get(at).and_then(Option::as_ref).map(Cell::fields);
            let answers =
                (0..numeric.len()).flat_map(|at| spread(at, fields(at).unwrap_or_default()));
            about.into_iter().chain(answers).collect()
        };
        [about.into_iter().chain(headers).collect()]
            .into_iter()
            .chain(self.rows.iter().map(record))
            .collect()
    }
}

impl Cell {
    fn fields(&self) -> [String; 4] {
        let status = match self.status {
            Status::Sure => "sure",
            Status::Unsure => "unsure",
            Status::NotFound => "not found",
        };
        let page = self.source.iter().map(|source| source.page).join("");
        [self.text.clone(), self.value.iter().join(""), status.to_owned(), page]
    }
}

/// Records as CSV. Text that a spreadsheet would run as a formula gets an apostrophe before it; a
/// signed number, such as `-12.5%`, is not that.
#[cfg(feature = "full")]
pub fn csv(records: &[Vec<String>]) -> String {
    let as_text = |field: &String| {
        let is_number = |rest: &str| rest.chars().all(|c| c.is_ascii_digit() || " .,%".contains(c));
        let is_formula = field.trim_start().starts_with(['=', '+', '-', '@'])
            && !field.strip_prefix(['+', '-']).is_some_and(is_number);
        [if is_formula { "'" } else { "" }, field].concat()
    };
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    for record in records {
        writer.write_record(record.iter().map(as_text)).expect("memory takes any record");
    }
    let mut bytes = writer.into_inner().expect("memory takes any record");
    // Line ends stand between records, and not after the last.
    bytes.truncate(bytes.len().saturating_sub(2));
    String::from_utf8(bytes).expect("the fields are text")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn measured(text: &str) -> Cell {
        Cell { text: text.into(), ..Cell::default() }.measured(Language::English)
    }

    #[test]
    fn a_short_answer_has_its_value_whatever_its_scale() {
        for (text, value) in [
            ("$4,795.5 million", Some(4_795_500_000.0)),
            ("1,211,362 thousand", Some(1_211_362_000.0)),
            ("$(2.4) billion", Some(-2_400_000_000.0)),
            ("(310)", Some(-310.0)),
            ("About 900 people", Some(900.0)),
            ("3M Company", None),
            ("Route 66", None),
            ("2020: 5; 2021: 6", None),
        ] {
            assert_eq!(measured(text).value, value, "{text}");
        }
        assert_eq!(measured("12.5%").unit.as_deref(), Some("%"));
        assert_eq!(measured("June 3, 1998").date.as_deref(), Some("1998-06-03"));
    }

    #[test]
    fn a_sheet_has_values_only_where_there_are_numbers() {
        let sure = |text| Some(Cell { status: Status::Sure, ..measured(text) });
        let row = |file: &str, cells| SheetRow { file: file.into(), cells, ..SheetRow::default() };
        let sheet = Sheet {
            questions: vec!["Who?".into(), "Rent?".into()],
            rows: vec![
                row("=a.pdf", vec![sure("Roe, \"A\""), sure("-$2 million")]),
                row("b.pdf", vec![Some(Cell::default())]),
            ],
        };
        assert_eq!(
            csv(&sheet.records()).lines().collect_vec(),
            [
                "File,Title,By,Date,Kind,Who?,Who? (status),Who? (page),Rent?,Rent? (value),Rent? (status),Rent? (page)",
                "'=a.pdf,,,,,\"Roe, \"\"A\"\"\",sure,,'-$2 million,-2000000,sure,",
                "b.pdf,,,,,,not found,,,,,",
            ]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn no_field_comes_back_as_a_formula(fields in prop::collection::vec("[-=+@ \t\r\n\",a1(é]{0,6}", 2..5)) {
            let written = csv(std::slice::from_ref(&fields));
            let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(written.as_bytes());
            let read = reader.records().next().unwrap().unwrap();
            prop_assert_eq!(read.iter().map(|it| it.trim_start_matches('\'')).collect_vec(), fields);
            for field in read.iter().map(str::trim_start).filter(|it| it.starts_with(['=', '+', '-', '@'])) {
                prop_assert!(!field.contains(['=', '@', 'a', '(']), "{field}");
            }
        }
    }
}
