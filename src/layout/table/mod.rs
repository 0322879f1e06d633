//! Tables, by what marks them out: a grid of rules, a stack of rules or shading, or only the
//! alignment of their cells.
//!
//! The first two claim their text before the page is cut into columns, so that no gutter runs
//! through them. The last are found within each column.

mod aligned;
mod bands;
mod body;
mod cells;
mod columns;
mod contents;
mod framed;
mod grid;
mod header;
mod headings;
mod lattice;
mod merged;
mod ruled;
mod strokes;
mod surroundings;
mod tabulate;
mod turned;

pub use self::aligned::among_text;
use self::bands::Stack;
use super::compose::Piece;
use super::rules::Rules;
use super::words::Runs;
use crate::pdf::Shape;

/// Takes the text of the tables that rules or shading mark out, and of those that lie on their
/// side, out of `runs`, and returns the tables.
pub fn take_ruled(rules: &Rules, shapes: &[Shape], runs: &mut Runs) -> Vec<Piece> {
    let mut tables = take_upright(rules, shapes, runs);
    tables.extend(turned::take(shapes, runs));
    tables
}

fn take_upright(rules: &Rules, shapes: &[Shape], runs: &mut Runs) -> Vec<Piece> {
    let (mut tables, mut stacks) = (Vec::new(), Vec::new());
    for lattice in lattice::all(rules).iter().filter(|lattice| !lattice.is_chart(shapes)) {
        match ruled::take(lattice, rules, shapes, runs) {
            Some(table) => tables.push(table),
            None => stacks.push(lattice.stack()),
        }
    }
    stacks.extend(Stack::all(rules));
    for stack in &stacks {
        tables.extend(framed::take(stack, rules, shapes, &mut runs.upright));
    }
    tables
}
