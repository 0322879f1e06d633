//! The index of a whole site, in small files of which a question needs few.
//!
//! Articles are cut into [`Part`]s, which are stored in *fragments*. The postings of each word are
//! in one *shard*. A question fetches its words' shards, ranks the parts by statistics of the whole
//! site, and fetches the best. Those form an [`Excerpt`], which is asked like any other document.

mod address;
#[cfg(feature = "full")]
mod build;
mod excerpt;
mod keys;
mod rank;
mod stored;

#[cfg(feature = "full")]
pub use self::build::{Builder, Built};
pub use self::excerpt::Excerpt;
pub use self::keys::{Key, Sought};
pub use self::rank::Ranking;
pub use self::stored::{Fragment, Manifest, Part, Shard};
