//! Tables: those that a grid of rules marks out, and those that only alignment does.

mod aligned;
mod cells;
mod columns;
mod grid;
mod rows;
mod ruled;

pub use self::aligned::among_text;
pub use self::ruled::take_ruled;
