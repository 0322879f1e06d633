//! What ties a passage to others, whatever is asked: headings, names, notes and references.

use std::ops::Range;

use itertools::{Itertools, chain};

use super::LinkKind;
use crate::graph::{self, EdgeKind, Label, Node};
use crate::index::{Postings, name_in};
use crate::score::question::Named;
use crate::score::{Place, Search};
use crate::text::{Analyzer, Term, Token, has_own_capital, is_superscript, overlap};

/// A name whose rarest word more passages have ties nothing, and would be slow to look up.
const MOST_HOLDERS: usize = 400;
/// The most terms of a name.
const LONGEST_NAME: usize = 6;
/// The most bytes between two words of a name: " of the ".
const LONGEST_JOIN: usize = 8;

/// Some words of a passage, and the other passages that they lead to.
#[derive(Debug)]
pub struct Tie {
    pub kind: LinkKind,
    /// Those words, as they are printed.
    pub name: String,
    /// Their bytes in the passage, and the position among its tokens of the first.
    pub bytes: Option<Range<usize>>,
    pub position: usize,
    /// Their terms, if the other passages have those too.
    pub terms: Vec<Term>,
    pub targets: Vec<Place>,
}

impl Tie {
    /// One that no words of the passage make.
    pub fn unspoken(kind: LinkKind, targets: Vec<Place>) -> Self {
        Self { kind, name: String::new(), bytes: None, position: 0, terms: Vec::new(), targets }
    }
}

/// A passage whose ties are sought.
#[derive(Clone, Copy)]
pub struct Near<'a> {
    pub search: &'a Search,
    pub place: Place,
    pub node: &'a Node,
    pub tokens: &'a [Token],
}

impl Near<'_> {
    pub fn ties(&self, analyzer: &mut Analyzer) -> Vec<Tie> {
        let references = self.references().collect_vec();
        // The "Note" of "Note 12" is no name.
        let is_free = |tie: &Tie| {
            references.iter().all(|it| {
                !it.bytes.as_ref().zip(tie.bytes.as_ref()).is_some_and(|(a, b)| overlap(a, b))
            })
        };
        let mut ties = chain!(self.headings(), self.names()).filter(is_free).collect_vec();
        ties.extend(self.subject(analyzer));
        ties.extend(references);
        ties.extend(self.notes());
        ties.extend(self.neighbours());
        for tie in &mut ties {
            tie.targets.retain(|&target| target != self.place);
        }
        ties.retain(|tie| !tie.targets.is_empty());
        ties
    }

    fn terms(&self, tokens: Range<usize>) -> Vec<Term> {
        self.tokens[tokens].iter().map(|token| token.term).collect()
    }

    fn tie(&self, kind: LinkKind, tokens: Range<usize>, targets: Vec<Place>) -> Tie {
        let bytes = self.tokens[tokens.start].range.start..self.tokens[tokens.end - 1].range.end;
        Tie { terms: self.terms(tokens), targets, ..self.pointer(kind, bytes, std::iter::empty()) }
    }

    /// A tie by some bytes that the other passages need not repeat.
    fn pointer(
        &self,
        kind: LinkKind,
        bytes: Range<usize>,
        nodes: impl Iterator<Item = u32>,
    ) -> Tie {
        let targets = nodes.map(|node| Place { node, ..self.place }).collect();
        let (name, position) =
            (self.node.text[bytes.clone()].to_owned(), self.tokens_in(&bytes).start);
        Tie { name, position, bytes: Some(bytes), ..Tie::unspoken(kind, targets) }
    }

    fn tokens_in(&self, bytes: &Range<usize>) -> Range<usize> {
        let before = |byte| self.tokens.partition_point(|token| token.range.start < byte);
        before(bytes.start)..before(bytes.end)
    }

    /// The headings that it mentions, in any document.
    fn headings(&self) -> Vec<Tie> {
        let terms = self.terms(0..self.tokens.len());
        let at = |start: usize| {
            let titles = (0..).zip(&self.search.sources).filter_map(|(source, its)| {
                let (length, nodes) = its.segment.titles().opening(&terms[start..])?;
                Some((length, nodes.map(|node| Place { source, node }).collect_vec()))
            });
            let longest = titles.max_set_by_key(|&(length, _)| length);
            let end = start + longest.first()?.0;
            let targets = longest.into_iter().flat_map(|(_, places)| places).collect();
            Some(self.tie(LinkKind::Heading, start..end, targets))
        };
        // "York" is not mentioned by "New York".
        let mut reached = 0;
        let is_own = |tie: &Tie| {
            let end = tie.position + tie.terms.len();
            let is_own = end > reached;
            reached = reached.max(end);
            is_own
        };
        // One word mentions a heading only as a name of its own, unlike "Mill" in "Sedge Mill".
        let names = self.capitalised(false);
        let is_meant =
            |tie: &Tie| tie.terms.len() > 1 || names.contains(&(tie.position..tie.position + 1));
        (0..terms.len()).filter_map(at).filter(is_own).filter(is_meant).collect()
    }

    /// The names and row labels that other passages have too.
    fn names(&self) -> Vec<Tie> {
        let rows = self.node.table.iter().flat_map(|table| &table.rows);
        let labels = rows.filter_map(|row| row.cells.first());
        let labels = labels.map(|&(start, end)| self.tokens_in(&(start as usize..end as usize)));
        let names = self.capitalised(false).into_iter().chain(self.capitalised(true));
        let shared = |tokens: Range<usize>| {
            // "President Ada Roe" may be "Ada Roe" elsewhere, and "Roe Mill Limited" "Roe Mill".
            let Range { start, end } = tokens;
            let shorter = [start + 1..end, start..end - 1].into_iter().filter(|_| end - start > 2);
            [tokens].into_iter().chain(shorter).find_map(|tokens| {
                let mut holders = self.holders(&self.terms(tokens.clone()));
                // One word is the same name only in the same letters: "Stop" is not "stopped".
                if let [only] = &self.tokens[tokens.clone()] {
                    let word = &self.node.text[only.range.clone()];
                    holders.retain(|&place| self.search.node(place).text.contains(word));
                }
                (!holders.is_empty()).then(|| self.tie(LinkKind::Name, tokens, holders))
            })
        };
        let all = names.chain(labels).filter(|tokens| (1..=LONGEST_NAME).contains(&tokens.len()));
        all.unique().filter_map(shared).collect()
    }

    /// The runs of words with capitals, with or without the function words that join them.
    fn capitalised(&self, over_function_words: bool) -> Vec<Range<usize>> {
        let text = &self.node.text;
        let has_capital = |token: &Token| text[token.range.clone()].contains(char::is_uppercase);
        let goes_on = |a: &Token, b: &Token| {
            let gap = text.get(a.range.end..b.range.start).unwrap_or_default();
            let is_plain =
                gap.chars().all(|c| c == ' ' || c.is_alphabetic()) && gap.len() <= LONGEST_JOIN;
            let is_joined = matches!(gap, "" | " " | "-" | "'" | "’");
            let is_code = gap != " " && text[b.range.clone()].starts_with(char::is_numeric);
            has_capital(a)
                && ((is_joined && is_code)
                    || has_capital(b) && (is_joined || (over_function_words && is_plain)))
        };
        let language = self.search.segment(self.place).language;
        let is_name_alone = |Token { range, .. }: &Token| match language.capitalises_only_names() {
            true => has_own_capital(text, range.clone()),
            false => text[range.clone()].chars().skip(1).any(char::is_uppercase),
        };
        let mut end = 0;
        let runs = self.tokens.chunk_by(goes_on).filter_map(|run| {
            end += run.len();
            let is_name = run.len() > 1 || is_name_alone(&run[0]);
            is_name.then_some(end - run.len()..end)
        });
        runs.collect()
    }

    /// The passages that mention the heading that it stands under.
    fn subject(&self, analyzer: &mut Analyzer) -> Option<Tie> {
        let segment = self.search.segment(self.place);
        let section = segment.sections_of(self.node).next()?;
        let name = name_in(&section.title).to_owned();
        let terms = analyzer.terms(&name);
        let mut targets = self.holders(&terms);
        targets.retain(|it| it.source != self.place.source || !section.nodes.contains(&it.node));
        Some(Tie { name, terms, ..Tie::unspoken(LinkKind::Mention, targets) })
    }

    /// The pages, tables, figures, notes and sections that it names by number.
    fn references(&self) -> impl Iterator<Item = Tie> {
        let segment = self.search.segment(self.place);
        Label::find_all(&self.node.text).map(|(label, bytes)| {
            let meant = Named::Label(label).resolve(segment).into_iter();
            let surest = meant.max_set_by(|a, b| a.1.total_cmp(&b.1)).into_iter().map(|it| it.0);
            let elsewhere = surest.filter(|nodes| !nodes.contains(&self.place.node));
            self.pointer(LinkKind::Reference, bytes, elsewhere.flatten().take(MOST_HOLDERS))
        })
    }

    /// The footnotes of its page whose marks it has.
    fn notes(&self) -> impl Iterator<Item = Tie> {
        let (segment, text) = (self.search.segment(self.place), &self.node.text);
        let marks = text.match_indices(is_superscript).map(|(at, digit)| at..at + digit.len());
        let marks =
            marks.coalesce(|a, b| if a.end == b.start { Ok(a.start..b.end) } else { Err((a, b)) });
        marks.map(move |bytes| {
            let mark = &text[bytes.clone()];
            let opens = move |line: &str| {
                line.strip_prefix(mark).is_some_and(|rest| !rest.starts_with(is_superscript))
            };
            let later = self.place.node..segment.page_of(self.node).nodes.end;
            let notes = later.filter(move |&node| segment.node(node).text.lines().any(opens));
            self.pointer(LinkKind::Note, bytes, notes)
        })
    }

    /// What the document's graph joins it to.
    fn neighbours(&self) -> impl Iterator<Item = Tie> {
        let around = graph::neighbours(&self.search.segment(self.place).graph, self.place.node);
        around.filter_map(|(node, edge)| {
            let kind = match edge.kind {
                EdgeKind::Order => LinkKind::Order,
                EdgeKind::Caption => LinkKind::Caption,
                EdgeKind::Continuation => LinkKind::Continuation,
                EdgeKind::Link | EdgeKind::Reference => LinkKind::Link,
                EdgeKind::Semantic => LinkKind::Semantic,
                _ => return None,
            };
            Some(Tie::unspoken(kind, vec![Place { node, ..self.place }]))
        })
    }

    /// The other passages that have these terms in a row: those of all documents or, if these would
    /// be too many, of its own.
    fn holders(&self, terms: &[Term]) -> Vec<Place> {
        let rarest =
            |postings: &Postings| terms.iter().copied().min_by_key(|&term| postings.of(term).len());
        let Some(term) = rarest(&self.search.segment(self.place).postings) else {
            return Vec::new();
        };
        let sources = (0..).zip(&self.search.sources);
        let mut lists =
            sources.map(|(source, its)| (source, its.segment.postings.of(term))).collect_vec();
        if lists.iter().map(|(_, list)| list.len()).sum::<usize>() > MOST_HOLDERS {
            lists.retain(|&(source, list)| {
                source == self.place.source && list.len() <= MOST_HOLDERS
            });
        }
        let places = lists.into_iter().flat_map(|(source, list)| {
            list.iter().filter(|it| it.count > 0).map(move |it| Place { source, node: it.node })
        });
        let has_all = |&place: &Place| {
            let postings = &self.search.segment(place).postings;
            terms.len() == 1 || postings.find(place.node, terms).is_some()
        };
        places.filter(|&place| place != self.place).filter(has_all).collect()
    }
}
