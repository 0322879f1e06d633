//! Whether some printed lines are a table, and if so its rows and columns.

use itertools::Itertools;

use super::cells::{Cell, Row};
use super::columns::Columns;
use super::{body, grid, header};
use crate::document::Rect;
use crate::layout::compose::Piece;
use crate::layout::rules::Rules;
use crate::layout::{median, share, tokens};

pub const MAX_COLUMNS: usize = 100;
/// Justification stretches the spaces of a narrow column to about this many ems.
const STRETCHED_SPACE: f32 = 1.6;

/// What a page shows of a table besides its words.
#[derive(Clone, Copy)]
pub struct Marks<'a> {
    pub rules: &'a Rules,
    pub is_drawn_in_order: bool,
    /// The box that rules or shading give it.
    pub frame: Option<Rect>,
}

impl Marks<'_> {
    /// Whether a rule or the edge of some shading runs along a gap.
    pub fn parts(&self, gap: Rect) -> bool {
        self.rules.ruled_share(gap).max(self.rules.shaded_share(gap)) > 0.8
    }
}

/// The table that these lines are, if they are one.
pub fn tabulate(lines: &[Row], marks: Marks<'_>) -> Option<Piece> {
    if lines.len() < 2 || lines.iter().any(|line| line.cells.len() > MAX_COLUMNS) {
        return None;
    }
    let mut lines = lines.iter().filter(|line| !line.cells.is_empty()).cloned().collect_vec();
    if lines.len() < 2 {
        return None;
    }
    let columns = Columns::new(&lines, marks.rules);
    if !(2..=MAX_COLUMNS).contains(&columns.len()) {
        return None;
    }
    for index in 0..lines.len() {
        if !lines.get(index + 1).is_some_and(Row::is_years) {
            lines[index].part_crowded_cells(&columns);
        }
    }
    if !is_table(&lines, &columns, marks) {
        return None;
    }
    let (header, body) = lines.split_at(header::length(&lines, &columns, marks));
    let mut rows = header::rows(header, &columns, marks.rules);
    let header_rows = rows.len();
    rows.extend(body::rows(body, &columns, marks));
    (rows.len() > 1).then(|| grid::compose(&rows, header_rows, marks.frame))
}

fn is_table(lines: &[Row], columns: &Columns, marks: Marks<'_>) -> bool {
    let levelled = levelled(lines);
    let full = levelled.iter().filter(|row| row.cells.len() > 1).collect_vec();
    let cells = || full.iter().flat_map(|row| row.cells.iter().map(move |cell| (*row, cell)));
    let is_numeric = share(&full, |row| row.has_values()) >= 0.5;
    let is_framed = marks.frame.is_some();
    let filled = cells().count() as f32 / (full.len() * columns.len()) as f32;
    // A form may have nothing but its header and the labels of its rows.
    let is_form =
        is_framed && lines.len() > 2 && lines[0].cells.len() > 1 && lines[0].line.is_bold();
    if is_form && full.len() == 1 {
        return lines[1..].iter().all(|row| columns.of(&row.cells[0]) == (0..1));
    }
    if full.len() < 2
        || filled < if is_numeric || is_framed { 0.3 } else { 0.5 }
        || share(cells(), |(_, cell)| columns.of(cell).len() > 1) > 0.35
        || share(&full, |row| is_numbered_equation(row)) >= 0.5
        || (share(&full, |row| is_list_item(row)) >= 0.5 && !(is_framed && columns.len() > 2))
    {
        return false;
    }
    let is_prose =
        |(row, cell): (&Row, &Cell)| row.text_of(cell).is_some_and(|line| line.is_prose());
    match (is_numeric, is_framed) {
        (true, _) => true,
        (false, true) => lined_up(&full) >= 0.5,
        (false, false) => {
            lined_up(&full) >= 0.6
                && !is_formula(lines)
                && (full.len() > 2 || (columns.len() > 2 && are_rows(full[0], full[1])))
                && (marks.is_drawn_in_order || share(cells(), is_prose) <= 0.6)
        }
    }
}

/// The lines, with each lone cell that is staggered moved up into the line above.
fn levelled(lines: &[Row]) -> Vec<Row> {
    let joined = lines.iter().cloned().coalesce(|mut above, below| {
        if above.cells.len().min(below.cells.len()) > 1 || !below.is_staggered_with(&above) {
            return Err((above, below));
        }
        let offset = above.line.words.len();
        let moved =
            |cell: Cell| Cell { words: cell.words.start + offset..cell.words.end + offset, ..cell };
        above.cells.extend(below.cells.into_iter().map(moved));
        above.cells.sort_by(|a, b| a.x0.total_cmp(&b.x0));
        above.line.words.extend(below.line.words);
        Ok(above)
    });
    joined.collect()
}

/// Whether lines are the levels of an equation, whose fractions stand in columns.
fn is_formula(lines: &[Row]) -> bool {
    let is_level = |(above, below): (&Row, &Row)| {
        below.line.baseline - above.line.baseline < 0.9 * above.line.size
    };
    share(lines.iter().tuple_windows(), is_level) > 0.5
        && lines.iter().flat_map(|row| &row.line.words).any(|word| word.text == "=")
}

fn is_numbered_equation(row: &Row) -> bool {
    let last = &row.line.last().text;
    last.starts_with('(')
        && tokens::is_marker(last)
        && row.line.words.iter().any(|word| word.text.contains('='))
}

/// Whether a row is a note after its mark, or a bulleted sentence that an icon interrupts.
fn is_list_item(row: &Row) -> bool {
    let [first, second] = &row.cells[..] else { return false };
    let words = &row.line.words;
    let runs_on = tokens::is_bullet(&words[0].text)
        && tokens::starts_lowercase(&words[second.words.start].text);
    let is_icon = words[0].text.chars().exactly_one().is_ok_and(|symbol| !symbol.is_alphanumeric());
    !row.has_values() && (row.starts_with_mark() || is_icon) && (first.words.len() == 1 || runs_on)
}

/// Whether two lines are more than the levels of a formula, or loose lines whose spaces coincide.
fn are_rows(above: &Row, below: &Row) -> bool {
    let em = above.line.size;
    let neighbours = [above, below].into_iter().flat_map(|row| row.cells.iter().tuple_windows());
    let gap = median(neighbours.map(|(left, right)| right.x0 - left.x1)).unwrap_or(0.0);
    below.line.baseline - above.line.baseline > 0.9 * em
        && below.line.size < 1.22 * em
        && (gap > STRETCHED_SPACE * em || above.line.is_bold() != below.line.is_bold())
}

/// The share of the cells, beyond each row's first, that share an edge or a centre with a cell of a
/// nearby row. Gaps in running text and in centred lines fall anywhere.
fn lined_up(rows: &[&Row]) -> f32 {
    let cells =
        (0..rows.len()).flat_map(|at| rows[at].cells[1..].iter().map(move |cell| (at, cell)));
    share(cells, |(at, cell)| {
        let slack = 0.25 * rows[at].line.size;
        let is_margin =
            !cell.is_amount && rows[at].cells.last().is_some_and(|last| last.words == cell.words);
        let near = (at.saturating_sub(3)..rows.len().min(at + 4)).filter(|&other| other != at);
        near.flat_map(|other| &rows[other].cells).any(|other| {
            let (left, right) = (other.x0 - cell.x0, other.x1 - cell.x1);
            left.abs() < slack
                || (left + right).abs() < 2.0 * slack
                || (right.abs() < slack && !is_margin)
        })
    })
}
