//! The words by which a document is known: its file's name, and what it says of itself.

use itertools::{Itertools, chain};

use super::Source;
use super::documents::is_year;
use super::question::Word;
use crate::text::{Sense, Senses, fold, words};

/// What a word is worth in a document's byline, or as a prefix or initials of its name, where a
/// word of that name is worth one.
const IN_BYLINE: f32 = 0.8;
const ABBREVIATED: f32 = 0.7;

pub struct Identity {
    /// The folded words of its file's name and its issuer's, and its year.
    pub name: Vec<String>,
    /// Those of its title, authors and kind.
    byline: Vec<String>,
    initials: [String; 2],
    has_issuer: bool,
}

impl Identity {
    pub fn of(Source { name, profile, .. }: &Source) -> Self {
        let folded = |text: &str| words(text).map(|range| fold(&text[range])).collect_vec();
        let stem = name.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem =
            stem.rsplit_once('.').filter(|(_, end)| end.len() <= 4).map_or(stem, |(stem, _)| stem);
        let mut issuer = folded(profile.organisation.as_deref().unwrap_or_default());
        issuer.retain(|word| {
            !Senses::in_any_language(word).has_any(&[Sense::LegalForm, Sense::Determiner])
        });
        let names = [folded(stem), issuer];
        let initials =
            |name: &Vec<String>| name.iter().filter_map(|word| word.chars().next()).collect();
        // A quarter may end in another year than the financial one that its file is named after.
        let is_dated = profile.is_interim() && names[0].iter().any(|word| is_year(word));
        let year = profile.year().filter(|_| !is_dated).map(|year| year.to_string());
        let said = chain!(&profile.title, &profile.authors, &profile.kind);
        Self {
            has_issuer: profile.organisation.is_some(),
            initials: names.each_ref().map(initials),
            name: chain!(names.concat(), year).collect(),
            byline: said.flat_map(|text| folded(text)).collect(),
        }
    }

    /// Whether a folded word is one of its own.
    pub fn has(&self, folded: &str) -> bool {
        chain!(&self.name, &self.byline).any(|word| word == folded)
    }

    /// How well each word of a question matches. Above one means a run of words that match, which
    /// names the document however common each of them is.
    pub fn matches(&self, question: &[&Word], folded: &[String]) -> Vec<f32> {
        let joined = |list: &[String], spelling: &str| {
            list.iter().any(|word| word == spelling)
                || list.windows(2).any(|pair| spelling.strip_prefix(&pair[0]) == Some(&pair[1]))
        };
        let mut matched: Vec<f32> = (question.iter().zip(folded))
            .map(|(word, spelling)| {
                let capitals: String = word.text.chars().filter(|c| c.is_uppercase()).collect();
                let capitals = capitals.to_lowercase();
                let is_prefix = word.is_proper
                    && spelling.len() >= 3
                    && self.name.iter().any(|name| name.starts_with(spelling));
                let is_number = spelling.chars().all(|c| c.is_ascii_digit()) && !is_year(spelling);
                match () {
                    () if is_number || spelling.chars().count() < 2 => 0.0,
                    () if joined(&self.name, spelling) => 1.0,
                    () if self.has_issuer
                        && word.is(Sense::Issuer)
                        && !word.text.ends_with('s') =>
                    {
                        IN_BYLINE
                    }
                    () if joined(&self.byline, spelling) => IN_BYLINE,
                    () if is_prefix
                        || (capitals.len() >= 2
                            && self.initials.iter().any(|own| own.starts_with(&capitals))) =>
                    {
                        ABBREVIATED
                    }
                    () => 0.0,
                }
            })
            .collect();
        for start in 0..folded.len() {
            let run = |length| folded.get(start..start + length);
            if run(2).is_some_and(|pair| self.name.contains(&pair.concat())) {
                matched[start..start + 2].fill(1.01);
            }
            if run(3).is_some_and(|run| {
                run.iter().all(|word| self.byline.contains(word) || self.name.contains(word))
            }) {
                matched[start..start + 3].fill(1.01);
            }
        }
        matched
    }
}
