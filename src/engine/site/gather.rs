//! Fetching the parts of a site that a question needs.

use itertools::Itertools;

use super::{SiteHost, SiteQuestion};
use crate::answer::Subject;
use crate::diagnostic::Result;
use crate::engine::{Indexed, Library, check_question};
use crate::index::DocumentId;
use crate::score;
use crate::site::{Excerpt, Fragment, Key, Manifest, Ranking, Shard, Sought};
use crate::text::Senses;

/// The most parts that are ranked again as passages, and the most files fetched for them.
const PARTS: usize = 32;
const FRAGMENTS: usize = 8;
/// How many of the best parts bring the rest of their section and what they link to.
const HOSTS: usize = 3;
const LINKS: usize = 4;

/// Reads the question, and fetches the parts that match best or, if it asks for an overview, a
/// sample of the visitor's page.
pub async fn gather(
    manifest: &[u8],
    SiteQuestion { text, earlier, page }: &SiteQuestion,
    follow_links: bool,
    host: &impl SiteHost,
) -> Result<(Library, Subject)> {
    let manifest = &Manifest::from_bytes(manifest)?;
    check_question(text)?;
    let language = manifest.languages.first().copied().unwrap_or_default();
    let mut subject = Subject::of(text, earlier, |_, last| last.unwrap_or(language), |_| true);
    let question = &mut subject.search;

    let sought = Sought::in_question(&question.text, &manifest.languages);
    let keys = sought.iter().map(|sought| sought.key).collect_vec();
    let ranking =
        Ranking::new(manifest.part_count(), &sought, &postings(manifest, &keys, host).await?);
    let mut wanted = ranking.best(PARTS);
    // One word that the site has, such as "key" or "compare", is a search for it.
    if let ([word], [_, ..]) = (&mut question.words[..], &wanted[..]) {
        word.senses = Senses::default();
    }
    let is_overview = score::asks_for_overview(question, &[]);
    if is_overview {
        wanted = sample(manifest, page, host).await?;
    }
    let mut excerpt = Excerpt::default();
    add(manifest, &wanted, &mut excerpt, host).await?;
    if follow_links && !is_overview {
        let keys = excerpt.links_out_of(&ranking.best(HOSTS)).take(LINKS).collect_vec();
        let postings = postings(manifest, &keys, host).await?;
        let linked = keys.iter().filter_map(|&key| postings.parts(key).next()).collect_vec();
        add(manifest, &linked, &mut excerpt, host).await?;
    }
    let (document, segment) = excerpt.indexed(&ranking);
    let mut library = Library::default();
    library.insert(DocumentId::default(), String::new(), Indexed::with_segment(document, segment));
    Ok((library, subject))
}

async fn postings(manifest: &Manifest, keys: &[Key], host: &impl SiteHost) -> Result<Shard> {
    let names = keys.iter().map(|&key| manifest.shard_of(key)).unique().collect_vec();
    Shard::from_files(&host.files(&names).await?)
}

/// Parts spread over the visitor's page or, if that is not indexed, over the site.
async fn sample(manifest: &Manifest, page: &str, host: &impl SiteHost) -> Result<Vec<u32>> {
    let key = Key::page_at(page);
    let mut parts = postings(manifest, &[key], host).await?.parts(key).collect_vec();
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
    let places = wanted.iter().filter_map(|&part| manifest.fragment_of(part));
    let (names, firsts): (Vec<_>, Vec<_>) =
        places.unique_by(|&(_, first)| first).take(FRAGMENTS).unzip();
    for (first, bytes) in firsts.into_iter().zip(host.files(&names).await?) {
        let Fragment(parts) = Fragment::from_bytes(&bytes)?;
        let hosts = wanted.iter().take(HOSTS);
        let hosts = hosts.filter_map(|&host| parts.get(host.checked_sub(first)? as usize));
        for (number, part) in (first..).zip(&parts) {
            if wanted.contains(&number) || hosts.clone().any(|host| host.url == part.url) {
                excerpt.insert(number, part.clone());
            }
        }
    }
    Ok(())
}
