//! Ingesting and asking: the only orchestration.

pub mod ask;
mod library;
mod retrieval;

pub use self::library::{Indexed, Library};
pub use self::retrieval::{MAX_QUESTION, Retrieval, Tuning, check_question};
