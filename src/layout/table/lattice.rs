//! Rules that cross, and the cells between them.

use std::ops::Range;

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::bands::Stack;
use crate::document::Rect;
use crate::layout::clusters::members;
use crate::layout::rules::{Rule, Rules, TOLERANCE, between};
use crate::pdf::{Shape, ShapeKind};

// Past these, the lines are hatching or graph paper.
const MAX_RULES: usize = 4_000;
const MAX_CELLS: usize = 20_000;
const MAX_LATTICES: usize = 200;
/// Rules that are closer than this are a double line.
const MIN_CELL: f32 = 4.0;

/// Rules that touch one another.
pub struct Lattice {
    pub rect: Rect,
    horizontal: Vec<Rule>,
    vertical: Vec<Rule>,
    /// The edges of the columns and of the rows.
    xs: Vec<f32>,
    ys: Vec<f32>,
}

/// The lattices of a page, the smallest first, so that a table within a frame goes before the frame.
pub fn all(rules: &Rules) -> Vec<Lattice> {
    // TeX breaks the vertical rules at a double line.
    let joined = rules.vertical.iter().copied().coalesce(|rule, next| {
        match next.at == rule.at && next.from - rule.to < MIN_CELL {
            true => Ok(Rule { to: next.to, ..rule }),
            false => Err((rule, next)),
        }
    });
    let (across, down) = (&rules.horizontal, &joined.collect_vec());
    if down.is_empty() || across.len() + down.len() > MAX_RULES {
        return Vec::new();
    }
    let mut sets = UnionFind::new(across.len() + down.len());
    for (i, j) in (0..across.len()).cartesian_product(0..down.len()) {
        if across[i].covers(down[j].at) && down[j].covers(across[i].at) {
            sets.union(i, across.len() + j);
        }
    }
    let lattice = |set: Vec<usize>| {
        let (first, second) = set.split_at(set.partition_point(|&index| index < across.len()));
        let horizontal = first.iter().map(|&index| across[index]).collect_vec();
        let vertical = second.iter().map(|&index| down[index - across.len()]).collect_vec();
        let (xs, ys) = (edges(&vertical, &horizontal), edges(&horizontal, &vertical));
        if xs.len() < 3 || ys.len() < 3 || xs.len() * ys.len() > MAX_CELLS {
            return None;
        }
        let rect = Rect::new(xs[0], ys[0], xs[xs.len() - 1], ys[ys.len() - 1]);
        Some(Lattice { rect, horizontal, vertical, xs, ys })
    };
    members(sets)
        .into_iter()
        .filter(|set| set.len() >= 3)
        .filter_map(lattice)
        .sorted_by(|a, b| a.rect.area().total_cmp(&b.rect.area()))
        .take(MAX_LATTICES)
        .collect()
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

impl Lattice {
    /// Whether curves or slanted lines run across its cells.
    pub fn is_chart(&self, shapes: &[Shape]) -> bool {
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

    pub fn has_left_edge(&self, row: usize, column: usize) -> bool {
        column == 0 || is_drawn(&self.vertical, self.xs[column], self.ys[row], self.ys[row + 1])
    }

    pub fn has_top_edge(&self, row: usize, column: usize) -> bool {
        row == 0 || is_drawn(&self.horizontal, self.ys[row], self.xs[column], self.xs[column + 1])
    }

    pub fn width(&self) -> usize {
        self.xs.len() - 1
    }

    pub fn height(&self) -> usize {
        self.ys.len() - 1
    }

    pub fn row_at(&self, y: f32) -> usize {
        self.ys[1..self.height()].partition_point(|&edge| edge < y)
    }

    pub fn column_at(&self, x: f32) -> usize {
        self.xs[1..self.width()].partition_point(|&edge| edge < x)
    }

    /// The box around some rows and columns.
    pub fn cells(&self, rows: Range<usize>, columns: Range<usize>) -> Rect {
        Rect::new(
            self.xs[columns.start],
            self.ys[rows.start],
            self.xs[columns.end],
            self.ys[rows.end],
        )
    }

    /// Its top, its bottom, and the rules that run right across it.
    pub fn stack(&self) -> Stack {
        let crosses = |&row: &usize| {
            row == self.height() || (0..self.width()).all(|column| self.has_top_edge(row, column))
        };
        let levels = (0..=self.height()).filter(crosses).map(|row| self.ys[row]).collect();
        Stack { x0: self.rect.x0, x1: self.rect.x1, levels }
    }
}
