//! Judges, without a model, whether the evidence bears on the question at all.

use crate::score::Scores;
use crate::select::Selection;

/// Whether the evidence is worth quoting.
pub fn seems_answerable(selection: &Selection) -> bool {
    let best = |measure: fn(&Scores) -> f32| {
        selection.evidence.iter().map(|passage| measure(&passage.why.scores)).fold(0.0, f32::max)
    };
    let coverage = best(|scores| scores.coverage);
    let cosine = best(|scores| scores.cosine.unwrap_or(0.0));
    // A page or picture that was asked about may answer in none of the question's words.
    let is_pointed_at = best(|scores| scores.signals.named.max(scores.signals.figure)) > 0.5;
    let is_related = selection.overview || is_pointed_at || coverage >= 0.2 || cosine >= 0.4;
    !selection.evidence.is_empty() && is_related && never_mentioned(selection).next().is_none()
}

/// The names and years of the question that the documents lack. What they say instead would be
/// about something else.
pub fn never_mentioned(selection: &Selection) -> impl Iterator<Item = &str> {
    let is_all_read = selection.unread_pages == 0;
    let lacking =
        selection.words.iter().filter(move |word| is_all_read && word.is_exact && !word.found);
    lacking.map(|word| word.text.as_str())
}
