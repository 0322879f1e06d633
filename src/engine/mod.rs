//! The documents that can be asked, and the course of a question.

pub mod ask;
pub mod grid;
#[cfg(feature = "full")]
pub(crate) mod ingest;
mod library;
mod omissions;
pub(crate) mod reply;
mod retrieval;
pub(crate) mod site;
pub mod viewing;

pub use self::library::{Indexed, Library};
pub(crate) use self::omissions::{omissions, unread_scans};
pub(crate) use self::retrieval::check_question;
pub use self::retrieval::{Retrieval, Tuning};
