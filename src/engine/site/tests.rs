use std::cell::RefCell;
use std::collections::BTreeMap;

use pollster::block_on;

use super::*;
use crate::diagnostic::{Code, Error};
use crate::engine::Indexed;
use crate::engine::reply::SiteCitation;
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

    fn manifest(&self) -> &[u8] {
        &self.built.files[&self.built.manifest]
    }

    fn ask(&self, text: &str) -> Result<Reply> {
        block_on(quote(self.manifest(), &question(text), self))
    }

    /// What a model's question fetches.
    fn excerpt(&self, text: &str) -> Indexed {
        let (library, _) = block_on(gather(self.manifest(), &question(text), true, self)).unwrap();
        library.get(&Default::default()).unwrap().clone()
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
fn one_word_that_the_site_has_is_searched_for_though_it_could_be_a_request() {
    let page = "<h1>Tools</h1><h2 id=diff>Differences</h2><p>Compare two logs.";
    let site = Served::new(PAGES.into_iter().chain([("tools.html", page)]));
    assert_eq!(site.first("compare"), "tools.html#diff");
}

#[test]
fn a_slip_is_corrected_and_a_missing_name_is_named_as_in_a_pdf() {
    let site = Served::new(PAGES);
    let notice = site.ask("blocks of concrate").unwrap().notice.unwrap();
    assert_eq!(notice, "No “concrate” found; searched for “Concrete” instead.");
    assert!(site.ask("Does a gate work in Oslo?").unwrap().text.ends_with("mentions “Oslo”."));
}

#[test]
fn a_section_has_no_page_number() {
    let reply = Served::new(PAGES).ask("concrete timber ice on page 1").unwrap();
    assert_eq!(reply.citations[0].url, "guide/gates/#blocks");
    assert!(reply.citations.iter().all(|cited| cited.page.is_none() && cited.rects.is_empty()));
    assert!(reply.evidence.iter().all(|passage| passage.page.is_none()));
}

#[test]
fn a_summary_is_of_the_visitors_page() {
    let reply = Served::new(PAGES).ask("Summarise this page").unwrap();
    assert!(reply.citations.len() > 1);
    assert!(reply.citations.iter().all(|cited| cited.url.starts_with("guide/gates/")), "{reply:?}");
}

#[test]
fn a_link_brings_its_target_as_an_edge() {
    let segment = Served::new(PAGES).excerpt("ice jams").segment;
    let graph = &segment.graph;
    let links = graph.raw_edges().iter().filter(|edge| edge.weight.kind == EdgeKind::Link);
    let url = |node| segment.page_of(graph.node_weight(node).unwrap()).anchor.url(0);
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
    let page = |n| format!("<h1>Lock {n}</h1><p>Lock {n} rises {} feet.", n * 7 + 1000);
    let pages: BTreeMap<_, _> = (0..600).map(|n| (format!("{n}.html"), page(n))).collect();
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

/// The first citation for a question to a page with this content.
fn cited(content: &str, question: &str) -> (String, SiteCitation) {
    let page = format!("<main><h1>Kettle</h1>{content}</main>");
    let mut reply = Served::new([("index.html", page.as_str())]).ask(question).unwrap();
    (reply.text, reply.citations.remove(0))
}

const TABS: &str = "<p>Install it:</p><ul role=tablist><li role=tab>Windows<li role=tab>Linux</ul>
    <div role=tabpanel><pre>winget install kettle</pre></div>
    <div role=tabpanel><pre>apt install kettle</pre></div>";

const LEDGER: &str = "<table><caption>Ledger (in thousands of dollars)</caption>
    <tr><th>Entry<th>Paid out<th>Paid in<th>Balance
    <tr><td>Rent<td>80.00<td><td>120.00<tr><td>Refund<td><td>40.00<td>160.00</table>";

#[test]
fn a_quote_has_the_name_of_its_tab_and_the_number_of_its_step() {
    let (text, command) = cited(TABS, "How do I install on Linux?");
    assert_eq!(text, "> Linux:\n> apt install kettle [1]");
    assert_eq!(command.quote, "Linux: apt install kettle");
    let steps = "<ol type=i start=3><li>Unplug it.<li>Rinse the spout. Dry it.</ol>";
    assert_eq!(cited(steps, "rinse").1.quote, "iv. Rinse the spout.");
}

#[test]
fn a_row_is_quoted_with_its_headers_and_unit() {
    let (text, cited) = cited(LEDGER, "How large was the refund?");
    assert_eq!(text, "Refund — Paid in: 40.00; Balance: 160.00 [1]\n(in thousands of dollars)");
    assert_eq!(cited.quote, "Refund — Paid in: 40.00; Balance: 160.00 (in thousands of dollars)");
    let table = cited.passage.last().unwrap().table.as_ref().unwrap();
    assert_eq!(table.header, ["Entry", "Paid out", "Paid in", "Balance"]);
    assert_eq!(table.rows[table.quoted[0]], ["Refund", "", "40.00", "160.00"]);
    assert_eq!(table.caption, None, "the caption is a block of the passage");
}

#[test]
fn a_row_far_down_a_table_keeps_its_header_and_title() {
    let rows: String = (0..400).map(|n| format!("<tr><td>Lock{n}<td>{}", n * 7)).collect();
    let table = format!("<table><caption>Rises</caption><tr><th>Lock<th>Feet{rows}</table>");
    let (_, cited) = cited(&table, "Lock388");
    assert!(cited.quote.contains("Lock388") && cited.quote.contains("Feet: 2716"), "{cited:?}");
    assert_eq!(cited.passage[0].table.as_ref().unwrap().caption.as_deref(), Some("Rises"));
}

#[test]
fn a_text_fragment_has_only_words_that_the_page_has() {
    let pages = [
        ("<p>A queue holds ten cups.", Some("A queue holds ten cups.")),
        (
            "<p>A queue of the largest size holds no more than ten.",
            Some("A queue of the,no more than ten."),
        ),
        ("<p>A queue holds 2<sup>31</sup> cups.", Some("A queue holds,cups.")),
        ("<p>A queue holds up to 2<sup>31</sup>.", Some("A queue holds up to")),
        ("<p>Now <del>$40</del> $25 a queue.", Some("$25 a queue.")),
        ("<ol><li>Empty the queue.</ol>", Some("Empty the queue.")),
        ("<ul><li><input type=checkbox> Empty the queue</ul>", Some("Empty the queue")),
        ("<p>Empty the queue<br>and wait.", Some("Empty the queue,and wait.")),
        ("<table><tr><th>Kind<th>Cups<tr><td>Queue<td>5</table>", Some("Queue,-5")),
        ("<table><tr><th>Kind<th>Hot<tr><td>Queue<td><i class=fa-check></i></table>", None),
    ];
    for (content, expected) in pages {
        let fragment = cited(content, "queue").1.text_fragment;
        let decoded = fragment.as_deref().map(percent_encoding::percent_decode_str);
        assert_eq!(decoded.map(|text| text.decode_utf8_lossy()).as_deref(), expected, "{content}");
    }
}

#[test]
fn a_model_reads_each_command_under_its_tab_and_steps_as_they_nest() {
    let page = format!("{TABS}<ol><li>Fill it:<ol><li>Open it.</ol><li>Boil it.</ol>");
    let excerpt = Served::new([("index.html", page.as_str())]).excerpt("install");
    let texts: Vec<_> =
        excerpt.document().blocks().skip(2).map(|(_, block)| block.text.as_str()).collect();
    let tabs = ["Windows:\nwinget install kettle", "Linux:\napt install kettle"];
    assert_eq!(texts, [&tabs[..], &["1. Fill it:", "  1. Open it.", "2. Boil it."]].concat());
}

#[test]
fn a_list_of_links_that_most_pages_have_is_a_menu() {
    let pages = ["Gates", "Locks", "Weirs"].map(|name| {
        let page = format!(
            "<main><h1>{name}</h1><ul><li><a href=x.html>{name} of Kent</a></ul><p>Text.</p>
             <ul><li><a href=a.html>Imprint</a><li><a href=b.html>Careers</a></ul></main>"
        );
        (format!("{name}.html"), page)
    });
    let site = Served::new(pages.iter().map(|(path, page)| (path.as_str(), page.as_str())));
    assert!(site.ask("imprint").unwrap().abstained);
    assert_eq!(site.ask("Locks of Kent").unwrap().citations[0].quote, "Locks of Kent\nText.");
}
