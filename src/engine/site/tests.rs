use std::cell::RefCell;
use std::collections::BTreeMap;

use pollster::block_on;

use super::*;
use crate::diagnostic::{Code, Error};
use crate::graph::EdgeKind;
use crate::html::{self, Scope};
use crate::site::{Builder, Built};

const PAGES: [(&str, &str); 4] = [
    ("index.html", "<h1>Weirkeeper</h1><p>Weirkeeper runs the gates of small rivers."),
    (
        "guide/gates/index.html",
        "<h1 id=gates>Gates</h1><p>A gate holds water back.
         <h2 id=winter>In winter</h2><p>Ice jams a gate. Follow <a href=/docs/api.html#thaw>this</a>.
         <h2 id=with>The with block</h2><p>It closes what it opened:<pre>with gate:\n    lift()</pre>
         <h2 id=blocks>Blocks</h2><p>Concrete blocks last longer than timber with knots.",
    ),
    (
        "api.html",
        "<h1 id=api>API</h1><dl><dt id=level>river.gauge.read_level(unit)<dd>Gives the height.
         <dt id=flow>measurePeakFlow()<dd>Gives a rate.<dt id=thaw>warm()<dd>Heats the hinges.
         <dt id=enumerate>enumerate()<dd>Numbers the sluices.</dl>",
    ),
    ("de.html", "<h1 id=de>Wehre</h1><p>Die Häuser am Fluss sind durch das Wehr geschützt."),
];

struct Served {
    built: Built,
    fetched: RefCell<Vec<String>>,
}

impl SiteHost for Served {
    async fn files(&self, names: &[String]) -> Result<Vec<Vec<u8>>> {
        self.fetched.borrow_mut().extend_from_slice(names);
        let file = |name| self.built.files.get(name).cloned().ok_or(Error::new(Code::Io, "Gone."));
        names.iter().map(file).collect()
    }

    async fn picture(&self, _url: &str) -> Result<Vec<u8>> {
        unreachable!("only a model sees pictures")
    }

    fn report(&self, _event: SiteEvent) {}
}

impl Served {
    fn new<'a>(pages: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let scope = Scope::new(None, None).unwrap();
        let mut builder = Builder::default();
        for (path, page) in pages {
            builder.add(path.to_owned(), html::read(page, &scope).unwrap());
        }
        Self { built: builder.finish(), fetched: RefCell::default() }
    }

    fn site(&self) -> Site {
        Site::open(&self.built.files[&self.built.manifest]).unwrap()
    }

    fn ask(&self, text: &str) -> Result<Reply> {
        block_on(self.site().quote(&question(text), self))
    }

    #[track_caller]
    fn first(&self, text: &str) -> String {
        self.ask(text).unwrap().citations.first().expect(text).url.clone()
    }
}

fn question(text: &str) -> SiteQuestion {
    SiteQuestion { text: text.to_owned(), page: "guide/gates/".to_owned(), earlier: Vec::new() }
}

#[test]
fn finds_identifiers_whole_and_by_their_parts() {
    let site = Served::new(PAGES);
    for text in ["river.gauge.read_level", "gauge.read_level()", "read_level", "read the level"] {
        assert_eq!(site.first(text), "api.html#level", "{text}");
    }
    for text in ["measurePeakFlow", "How is the peak flow measured?", "measure_peak_flow"] {
        assert_eq!(site.first(text), "api.html#flow", "{text}");
    }
}

#[test]
fn keywords_that_are_also_function_words_or_requests_are_subjects() {
    let site = Served::new(PAGES);
    assert_eq!(site.first("What does enumerate do?"), "api.html#enumerate");
    let reply = site.ask("How does a with block work?").unwrap();
    assert_eq!(reply.citations[0].url, "guide/gates/#with");
    assert_eq!(reply.citations[0].trail, ["Gates", "The with block"]);
    assert_eq!(reply.citations[0].passage[1].text, "with gate:\n    lift()");
}

#[test]
fn each_language_is_stemmed_as_itself() {
    assert_eq!(Served::new(PAGES).first("Haus"), "de.html#de");
}

#[test]
fn abstains_when_the_site_has_none_of_the_words() {
    let site = Served::new(PAGES);
    for text in ["Who painted the Sistine ceiling?", "what is it", "???"] {
        let reply = site.ask(text).unwrap();
        assert!(reply.abstained && reply.citations.is_empty(), "{text}");
    }
    assert_eq!(site.ask(" ").unwrap_err().code, Code::BadInput);
}

#[test]
fn a_summary_is_of_the_visitors_page() {
    let reply = Served::new(PAGES).ask("Summarise this page").unwrap();
    assert!(reply.citations.len() > 1);
    assert!(reply.citations.iter().all(|cited| cited.url.starts_with("guide/gates/")), "{reply:?}");
}

#[test]
fn a_link_brings_its_target_as_an_edge() {
    let served = Served::new(PAGES);
    let gathered = block_on(served.site().gathered(&question("ice jams"), true, &served)).unwrap();
    let graph = &gathered.library.iter().next().unwrap().2.segment.graph;
    let links = graph.raw_edges().iter().filter(|edge| edge.weight.kind == EdgeKind::Link);
    let url = |node| gathered.excerpt.on_page(graph.node_weight(node).unwrap().page).url.as_str();
    let links: Vec<_> = links.map(|edge| [edge.source(), edge.target()].map(url)).collect();
    assert_eq!(links, [["guide/gates/#winter", "api.html#thaw"]]);
}

#[test]
fn a_print_page_and_a_second_address_are_dropped() {
    let whole = PAGES.map(|(_, page)| page).concat();
    let more = [("all.html", whole.as_str()), ("welcome.html", PAGES[0].1)];
    let site = Served::new(PAGES.into_iter().chain(more));
    assert_eq!(site.built.repeats, ["all.html", "welcome.html"]);
    assert_eq!(site.built.files, Served::new(PAGES.into_iter().rev()).built.files);
}

#[test]
fn a_question_fetches_little_of_a_large_site() {
    let pages: BTreeMap<String, String> = (0..600)
        .map(|n| {
            (
                format!("{n}.html"),
                format!("<h1>Lock {n}</h1><p>Lock {n} rises {} feet.", n * 7 + 1000),
            )
        })
        .collect();
    let site = Served::new(pages.iter().map(|(path, page)| (path.as_str(), page.as_str())));
    assert_eq!(site.first("How far does lock 417 rise?"), "417.html");
    assert!(site.fetched.borrow().len() < 24);
}

#[test]
fn a_damaged_file_is_an_error() {
    let mut site = Served::new(PAGES);
    let others = site.built.files.iter_mut().filter(|(name, _)| **name != site.built.manifest);
    others.for_each(|(_, bytes)| bytes[20] ^= 1);
    assert_eq!(site.ask("gate").unwrap_err().message, "The site index is damaged.");
}
