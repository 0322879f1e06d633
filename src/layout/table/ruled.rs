//! Tables whose cells a grid of rules marks out.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::cells::Row;
use super::grid::{self, Slot, filled};
use crate::document::Rect;
use crate::layout::clusters::members;
use crate::layout::compose::Piece;
use crate::layout::line::{Line, into_rows};
use crate::layout::rules::{Rule, Rules, TOLERANCE, between};
use crate::layout::share;
use crate::layout::words::Runs;
use crate::pdf::{Shape, ShapeKind};

// Past these, the lines are hatching or graph paper.
const MAX_RULES: usize = 4_000;
const MAX_CELLS: usize = 20_000;
/// Rules that are closer than this are a double line.
const MIN_CELL: f32 = 4.0;

/// Takes the text of ruled tables out of `runs`, and returns the tables.
pub fn take_ruled(rules: &Rules, shapes: &[Shape], runs: &mut Runs) -> Vec<Piece> {
    let mut tables = Vec::new();
    // A table within a frame goes before the frame.
    for grid in grids(rules).into_iter().sorted_by(|a, b| a.rect.area().total_cmp(&b.rect.area())) {
        let holds = |span: &Line| grid.rect.holds_centre_of(span.rect);
        let inside =
            |lines: &[Line]| lines.iter().filter(|span| holds(span)).cloned().collect_vec();
        if !grid.is_chart(shapes)
            && let Some(table) = grid.table(inside(&runs.upright), inside(&runs.sideways), rules)
        {
            runs.upright.retain(|span| !holds(span));
            runs.sideways.retain(|span| !holds(span));
            tables.push(table);
        }
    }
    tables
}

/// Rules that touch one another.
struct Grid {
    rect: Rect,
    rules: Rules,
    /// The edges of the columns and of the rows.
    xs: Vec<f32>,
    ys: Vec<f32>,
}

fn grids(rules: &Rules) -> Vec<Grid> {
    let (across, down) = (&rules.horizontal, &rules.vertical);
    if down.is_empty() || across.len() + down.len() > MAX_RULES {
        return Vec::new();
    }
    let mut sets = UnionFind::new(across.len() + down.len());
    for (i, j) in (0..across.len()).cartesian_product(0..down.len()) {
        if across[i].covers(down[j].at) && down[j].covers(across[i].at) {
            sets.union(i, across.len() + j);
        }
    }
    let grid = |set: Vec<usize>| {
        let (first, second) = set.split_at(set.partition_point(|&index| index < across.len()));
        let horizontal = first.iter().map(|&index| across[index]).collect_vec();
        let vertical = second.iter().map(|&index| down[index - across.len()]).collect_vec();
        let (xs, ys) = (edges(&vertical, &horizontal), edges(&horizontal, &vertical));
        if xs.len() < 3 || ys.len() < 3 || xs.len() * ys.len() > MAX_CELLS {
            return None;
        }
        let rect = Rect::new(xs[0], ys[0], xs[xs.len() - 1], ys[ys.len() - 1]);
        Some(Grid { rect, rules: Rules { horizontal, vertical, shading: Vec::new() }, xs, ys })
    };
    members(sets).into_iter().filter(|set| set.len() >= 3).filter_map(grid).collect()
}

/// Where rules lie, and where those that cross them end, since a table may have open sides.
fn edges(rules: &[Rule], crossing: &[Rule]) -> Vec<f32> {
    let ends = crossing.iter().flat_map(|rule| [rule.from, rule.to]).minmax().into_option();
    let all = rules.iter().map(|rule| rule.at).chain(ends.into_iter().flat_map(<[f32; 2]>::from));
    let mut edges = all.sorted_by(f32::total_cmp).collect_vec();
    edges.dedup_by(|next, edge| *next - *edge < MIN_CELL);
    edges
}

fn is_drawn(rules: &[Rule], at: f32, from: f32, to: f32) -> bool {
    let near = between(rules, at - TOLERANCE, at + MIN_CELL);
    near.iter().any(|rule| rule.overlap(from, to) > 0.5 * (to - from))
}

impl Grid {
    /// Whether curves or slanted lines run across its cells.
    fn is_chart(&self, shapes: &[Shape]) -> bool {
        let crosses = |edges: &[f32], from: f32, to: f32| {
            edges.iter().any(|&edge| from + MIN_CELL < edge && edge < to - MIN_CELL)
        };
        shapes.iter().any(|&Shape { rect, kind }| {
            kind == ShapeKind::Drawing
                && rect.shared_area(self.rect) > 0.9 * rect.area()
                && rect.area() < 0.9 * self.rect.area()
                && crosses(&self.xs, rect.x0, rect.x1)
                && crosses(&self.ys, rect.y0, rect.y1)
        })
    }

    fn has_left_edge(&self, row: usize, column: usize) -> bool {
        column == 0
            || is_drawn(&self.rules.vertical, self.xs[column], self.ys[row], self.ys[row + 1])
    }

    fn has_top_edge(&self, row: usize, column: usize) -> bool {
        row == 0
            || is_drawn(&self.rules.horizontal, self.ys[row], self.xs[column], self.xs[column + 1])
    }

    /// The top left of the merged cell in which a box lies.
    fn cell_of(&self, rect: Rect, is_amount: bool) -> (usize, usize) {
        let index = |edges: &[f32], at: f32| edges[1..edges.len() - 1].partition_point(|&e| e < at);
        let (row, column) = (index(&self.ys, rect.centre_y()), index(&self.xs, rect.centre_x()));
        let column = (0..=column).rev().find(|&c| self.has_left_edge(row, c)).unwrap_or(0);
        let top = (0..=row).rev().find(|&r| self.has_top_edge(r, column)).unwrap_or(0);
        // A column that is open all the way down is not one merged cell.
        (if is_amount || row - top > 12 { row } else { top }, column)
    }

    fn table(&self, spans: Vec<Line>, sideways: Vec<Line>, rules: &Rules) -> Option<Piece> {
        if spans.len() < 3 {
            return None;
        }
        let (width, height) = (self.xs.len() - 1, self.ys.len() - 1);
        let mut rows = vec![vec![Slot::default(); width]; height];
        for span in spans {
            let (row, column) = self.cell_of(span.rect, span.is_amounts());
            rows[row][column].lines.push(span);
        }
        for slot in rows.iter_mut().flatten() {
            slot.lines = into_rows(std::mem::take(&mut slot.lines));
        }
        if !is_complete(&rows, rules) {
            return None;
        }
        for span in sideways {
            let (row, column) = self.cell_of(span.rect, false);
            rows[row][column].lines.push(span);
        }
        for (row, slots) in rows.iter_mut().enumerate() {
            let is_open = |&column: &usize| !self.has_left_edge(row, column);
            let cells = slots.iter_mut().enumerate().filter(|(_, slot)| !slot.is_empty());
            for (column, slot) in cells {
                slot.reach = (column + 1..width).take_while(is_open).count();
            }
        }
        rows.retain(|row| filled(row).next().is_some());
        let mut rows = rows.into_iter().flat_map(unstacked).collect_vec();
        let header_rows = grid::header_length(&rows);
        for row in &mut rows[..header_rows] {
            if let Some((column, _)) = grid::lone_unit(row).filter(|&(at, _)| row[at].reach > 0) {
                grid::spread(row, column);
            }
        }
        let counts = || rows.iter().map(|row| filled(row).count());
        let is_dense = 5 * counts().sum::<usize>() >= grid::used_columns(&rows).len() * rows.len();
        (rows.len() > 1 && counts().any(|count| count > 1) && is_dense && 4 * rows.len() >= height)
            .then(|| grid::compose(&rows, header_rows, Some(self.rect)))
    }
}

/// Whether the rules mark out all the cells. If not, alignment has to.
fn is_complete(rows: &[Vec<Slot>], rules: &Rules) -> bool {
    let lines = rows.iter().flatten().flat_map(|slot| &slot.lines);
    let has_cells = |row: Row| row.has_values() || row.cells.len() > 2;
    let is_divided = |line: &Line| line.words.len() > 1 && has_cells(Row::new(line.clone(), rules));
    let depths = rows.iter().map(|row| row.iter().map(|slot| slot.lines.len()).max().unwrap_or(0));
    let (deepest, total) = (depths.clone().max().unwrap_or(0), depths.sum::<usize>());
    let has_values = lines.clone().any(Line::is_amounts);
    share(lines, is_divided) < 0.1
        && (deepest < 6 || 10 * deepest < 7 * total || (has_values && rows[0].len() > 3))
}

/// Divides a ruled row that holds several lines of figures into one row for each.
fn unstacked(row: Vec<Slot>) -> Vec<Vec<Slot>> {
    let is_stack = |slot: &&Slot| slot.lines.len() > 1 && slot.lines.iter().all(Line::is_amounts);
    let Some(stack) = row.iter().filter(is_stack).max_by_key(|slot| slot.lines.len()) else {
        return vec![row];
    };
    let baselines = stack.lines.iter().map(|line| line.baseline + 0.4 * line.size).collect_vec();
    // A number that wraps in a narrow cell has no label of its own on each line.
    if row.iter().filter(|slot| slot.lines.len() >= baselines.len()).count() < 2.max(row.len() / 2)
        || row[0].lines.len() < baselines.len()
    {
        return vec![row];
    }
    let mut rows = vec![vec![Slot::default(); row.len()]; baselines.len()];
    for (column, slot) in row.into_iter().enumerate() {
        for line in slot.lines {
            let index = baselines[..baselines.len() - 1].partition_point(|&y| y < line.baseline);
            rows[index][column].lines.push(line);
        }
    }
    rows
}
