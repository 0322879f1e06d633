//! From evidence to an answer: prompts, model APIs, checked citations, quotes and the gate.

mod body;
mod cite;
mod follow_up;
mod gate;
mod markdown;
mod markers;
mod prompt;
pub mod provider;
mod quote;
mod render;
mod reply;
mod support;

pub use self::body::{Body, BodyBlock, Check, Citation, Locate, Span, Style};
pub use self::cite::{Checked, Checker};
pub use self::follow_up::{Exchange, Subject};
pub use self::gate::{Finding, Gate, consistency};
pub use self::prompt::{Brief, Fit, Picture, Task};
pub use self::quote::quote;
pub use self::reply::Reply;
pub use self::support::{no_answer, seems_answerable};

/// Evidence of our own making, for the tests of this module.
#[cfg(test)]
fn passages(texts: &[&str]) -> Vec<crate::select::Evidence> {
    let passage = |(page, text): (u32, &&str)| crate::select::Evidence {
        file: "report.pdf".to_owned(),
        passage: page,
        page,
        label: page.to_string(),
        text: (*text).to_owned(),
        ..Default::default()
    };
    (101..).zip(texts).map(passage).collect()
}
