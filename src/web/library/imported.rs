//! Checks the parts of an imported conversation that the engine made.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::answer::Body;
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::ask::{Answer, Event};
use crate::web::{from_js, to_js};

/// What came of a question.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Outcome {
    events: Vec<Event>,
    draft: Option<Body>,
    answer: Option<Answer>,
    error: Option<Diagnostic>,
}

/// The outcome in exactly the shape that the engine gives it. Throws if it cannot be read as one.
#[wasm_bindgen]
pub fn checked_outcome(outcome: Ts<Outcome>) -> Result<Ts<Outcome>> {
    to_js(&from_js(&outcome)?)
}
