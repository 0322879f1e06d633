//! Fetching the parts of a site that a question needs.

use super::SiteHost;
use crate::diagnostic::Result;
use crate::score::{self, Question};
use crate::site::{Excerpt, Fragment, Key, Manifest, Ranking, Shard, Sought};

/// The most parts that are ranked again as passages, and the most files fetched for them.
const PARTS: usize = 32;
const FRAGMENTS: usize = 8;
/// How many of the best parts bring the rest of their section and what they link to.
const HOSTS: usize = 3;
const LINKS: usize = 4;

/// The parts that match best or, if the question asks for an overview, a sample of the visitor's
/// page. Also returns which of the two it is.
pub async fn excerpt(
    manifest: &Manifest,
    question: &Question,
    page: &str,
    host: &impl SiteHost,
) -> Result<(Excerpt, Ranking, bool)> {
    let sought = Sought::in_question(&question.text, &manifest.languages);
    let keys: Vec<Key> = sought.iter().map(|sought| sought.key).collect();
    let shards = Files::shards(manifest, &keys, host).await?;
    let with_shards: Vec<_> = sought.iter().zip(shards.each()).collect();
    let ranking = Ranking::new(manifest.part_count(), &with_shards);

    let mut wanted = ranking.best(PARTS);
    // One word that the site has, such as "key" or "compare", is a search for it.
    let overview =
        score::asks_for_overview(question, &[]) && (wanted.is_empty() || question.words.len() > 1);
    if overview {
        wanted = sample(manifest, page, host).await?;
    }
    let mut excerpt = Excerpt::default();
    add(manifest, &wanted, &mut excerpt, host).await?;
    Ok((excerpt, ranking, overview))
}

/// Adds what the best parts link to.
pub async fn linked(
    manifest: &Manifest,
    ranking: &Ranking,
    excerpt: &mut Excerpt,
    host: &impl SiteHost,
) -> Result<()> {
    let parts = excerpt.parts();
    let best = ranking
        .best(HOSTS)
        .into_iter()
        .filter_map(|best| parts.iter().find(|(number, _)| *number == best));
    let targets = best.flat_map(|(_, part)| part.links.iter().map(|&(_, key)| key));
    let is_new = |key: &Key| parts.iter().all(|(_, part)| part.key != Some(*key));
    let keys: Vec<Key> = targets.filter(is_new).take(LINKS).collect();
    let shards = Files::shards(manifest, &keys, host).await?;
    let wanted: Vec<u32> = keys
        .iter()
        .zip(shards.each())
        .filter_map(|(&key, shard)| shard.parts(key).next())
        .collect();
    add(manifest, &wanted, excerpt, host).await
}

/// Parts spread over the visitor's page or, if that is not indexed, over the site.
async fn sample(manifest: &Manifest, page: &str, host: &impl SiteHost) -> Result<Vec<u32>> {
    let key = Key::page_at(page);
    let shards = Files::shards(manifest, &[key], host).await?;
    let mut parts: Vec<u32> = shards.each().flat_map(|shard| shard.parts(key)).collect();
    if parts.is_empty() {
        parts.extend(0..manifest.part_count() as u32);
    }
    let room = if parts.len() <= PARTS { PARTS } else { FRAGMENTS };
    let step = parts.len().div_ceil(room).max(1);
    Ok(parts.into_iter().step_by(step).collect())
}

/// Adds parts, the first ones first, as far as [`FRAGMENTS`] files hold them.
async fn add(
    manifest: &Manifest,
    wanted: &[u32],
    excerpt: &mut Excerpt,
    host: &impl SiteHost,
) -> Result<()> {
    let places: Vec<_> =
        wanted.iter().filter_map(|&part| Some((part, manifest.fragment_of(part)?))).collect();
    let names = places.iter().map(|(_, (name, _))| name.clone());
    let fragments = Files::fetch(names, FRAGMENTS, Fragment::from_bytes, host).await?;
    for (rank, (&(number, (_, first)), position)) in
        places.iter().zip(fragments.positions).enumerate()
    {
        let Some(Fragment(parts)) = fragments.distinct.get(position) else { continue };
        let Some(own) = parts.get((number - first) as usize) else { continue };
        for (other, part) in (first..).zip(parts) {
            if other == number || (rank < HOSTS && part.url == own.url) {
                excerpt.insert(other, part.clone());
            }
        }
    }
    Ok(())
}

/// Files that were fetched at once, each of them once.
struct Files<T> {
    distinct: Vec<T>,
    /// For each name that was asked for, its position among the distinct ones.
    positions: Vec<usize>,
}

impl<T> Files<T> {
    async fn fetch(
        names: impl Iterator<Item = String>,
        most: usize,
        read: fn(&[u8]) -> Result<T>,
        host: &impl SiteHost,
    ) -> Result<Self> {
        let (mut distinct, mut positions) = (Vec::new(), Vec::new());
        for name in names {
            let known = distinct.iter().position(|known| *known == name);
            positions.push(known.unwrap_or(distinct.len()));
            distinct.extend(known.is_none().then_some(name));
        }
        distinct.truncate(most);
        let files = host.files(&distinct).await?.into_iter().map(|bytes| read(&bytes));
        Ok(Self { distinct: files.collect::<Result<_>>()?, positions })
    }

    fn each(&self) -> impl Iterator<Item = &T> {
        self.positions.iter().filter_map(|&position| self.distinct.get(position))
    }
}

impl Files<Shard> {
    async fn shards(manifest: &Manifest, keys: &[Key], host: &impl SiteHost) -> Result<Self> {
        let names = keys.iter().map(|&key| manifest.shard_of(key));
        Self::fetch(names, keys.len(), Shard::from_bytes, host).await
    }
}
