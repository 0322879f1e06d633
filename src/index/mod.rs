//! Frozen, searchable documents.

mod digest;
mod embeddings;
mod format;
mod postings;
mod remainder;
mod salience;
mod segment;
mod titles;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::embeddings::{Embeddings, EncoderTag, Family};
pub use self::format::Format;
pub use self::postings::{Bag, Posting, Postings, rarity};
pub(crate) use self::remainder::Remainder;
pub use self::salience::Salience;
pub use self::segment::Segment;
pub(crate) use self::titles::{Titles, name_in};

/// What tells documents apart: for a file, its SHA-256 in hexadecimal.
#[derive(
    Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Tsify,
)]
pub struct DocumentId(pub String);
