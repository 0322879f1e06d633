//! Tables that lie on their side on an upright page.

use itertools::Itertools;

use super::{among_text, take_upright};
use crate::document::{BlockKind, Rect};
use crate::layout::compose::Piece;
use crate::layout::line::{Line, Word, into_rows};
use crate::layout::paragraphs::Setting;
use crate::layout::rules::Rules;
use crate::layout::words::{self, Runs};
use crate::pdf::{Glyph, Shape};

/// Fewer words are the titles of axes, or a stamp in the margin.
const MIN_WORDS: usize = 6;

/// The way in which a line runs on the page.
#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Up,
    Down,
}

impl Turn {
    /// A word's baseline is the height at which it starts, so one that runs up starts at its foot.
    fn of(line: &Line) -> Option<Self> {
        let Word { rect, baseline, size, .. } = *line.first();
        let is_vertical =
            line.rect.width() < 1.5 * line.size && (rect.width() - size).abs() < 0.3 * size;
        is_vertical.then_some(if baseline > rect.centre_y() { Self::Up } else { Self::Down })
    }

    fn reversed(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    /// Where a box lies once the page is turned so that such a line is level.
    fn levelled(self, Rect { x0, y0, x1, y1 }: Rect) -> Rect {
        match self {
            Self::Up => Rect::new(-y1, x0, -y0, x1),
            Self::Down => Rect::new(y0, -x1, y1, -x0),
        }
    }

    fn levelled_line(self, line: &Line) -> Option<Line> {
        let word = |word: &Word| {
            let rect = self.levelled(word.rect);
            Word { rect, baseline: rect.y1 - Glyph::DESCENT * word.size, ..word.clone() }
        };
        Line::new(line.words.iter().map(word).collect())
    }
}

/// Takes sideways tables, with all the text that is turned their way, out of `runs`.
pub fn take(shapes: &[Shape], runs: &mut Runs) -> Vec<Piece> {
    let mut taken = Vec::new();
    for turn in [Turn::Up, Turn::Down] {
        let is_turned = |line: &Line| Turn::of(line) == Some(turn);
        let lines = runs.sideways.iter().filter(|line| is_turned(line));
        if lines.clone().map(|line| line.words.len()).sum::<usize>() < MIN_WORDS {
            continue;
        }
        let pieces = read(lines, shapes, turn);
        // The turned labels of a chart line up too, but have upright ones among them.
        let is_table = |piece: &Piece| {
            let BlockKind::Table(table) = &piece.block.kind else { return false };
            let is_mixed =
                runs.upright.iter().any(|span| piece.block.rect.holds_centre_of(span.rect));
            let is_pairs = table.header_rows == 0 && piece.block.words.len() < 4 * table.rows.len();
            !is_mixed && (table.width() > 2 || !is_pairs)
        };
        if pieces.iter().any(is_table) {
            runs.sideways.retain(|line| !is_turned(line));
            taken.extend(pieces);
        }
    }
    taken
}

/// Lays out lines as if the page were turned, and puts the blocks back where they are printed.
fn read<'a>(lines: impl Iterator<Item = &'a Line>, shapes: &[Shape], turn: Turn) -> Vec<Piece> {
    let shapes = shapes
        .iter()
        .map(|&shape| Shape { rect: turn.levelled(shape.rect), ..shape })
        .collect_vec();
    let rules = Rules::new(&shapes);
    let upright = words::spans(lines.filter_map(|line| turn.levelled_line(line)).collect(), &rules);
    let mut runs = Runs { upright, ..Runs::default() };
    let mut pieces = take_upright(&rules, &shapes, &mut runs);
    let setting = Setting { rules: &rules, size_tolerance: 1.1, is_drawn_in_order: true };
    pieces.extend(among_text(into_rows(runs.upright), &setting));
    for Piece { block, .. } in &mut pieces {
        let words = block.words.iter_mut().map(|word| &mut word.rect);
        words.chain([&mut block.rect]).for_each(|rect| *rect = turn.reversed().levelled(*rect));
    }
    pieces
}
