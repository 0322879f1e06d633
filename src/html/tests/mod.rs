mod lists;
mod notation;
mod tables;
mod tabs;

use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::article::{BlockType, Section, SiteBlock};

fn article(html: &str) -> Article {
    read(html, &Scope::new(None, None).unwrap()).unwrap()
}

fn texts(section: &Section) -> Vec<&str> {
    section.blocks.iter().map(|block| block.text.as_str()).collect()
}

/// A block's text, or its cells.
fn content(block: &SiteBlock) -> String {
    let rows = block.table.iter().flat_map(|table| &table.rows);
    rows.map(|row| row.join(" / ")).join("\n") + &block.text
}

/// A page's blocks, indented by their depth and after their label or bullet.
fn outline(html: &str) -> Vec<String> {
    let line = |block: SiteBlock| {
        let label = block.label.iter().map(|label| format!("<{label}> ")).join("");
        let bullet = if block.kind == BlockType::Item { "• " } else { "" };
        format!("{}{label}{bullet}{}", "  ".repeat(block.depth.into()), content(&block))
    };
    article(html).sections.into_iter().flat_map(|section| section.blocks).map(line).collect()
}

#[track_caller]
fn assert_reads<const N: usize>(pages: [(&str, &str); N]) {
    let read = pages.map(|(html, _)| outline(html));
    assert_eq!(read, pages.map(|(_, block)| [block]));
}

#[test]
fn finds_each_generators_anchor() {
    let article = article(
        r##"<h1 id=own>Weirs<a href="#own">¶</a></h1>a
        <section id=outer><span id=index-0></span><h2>Two<a class=headerlink href="#outer">¶</a></h2>b</section>
        <h2><a name=inner></a>Three</h2>c
        <a name=before></a><h3>Four</h3>d
        <h2>Five</h2>e"##,
    );
    let found: Vec<_> =
        article.sections.iter().map(|s| (s.anchor.as_str(), s.headings.join("/"))).collect();
    let expected = [
        ("own", "Weirs"),
        ("outer", "Weirs/Two"),
        ("inner", "Weirs/Three"),
        ("before", "Weirs/Three/Four"),
        ("before", "Weirs/Five"),
    ];
    assert_eq!(found, expected.map(|(anchor, trail)| (anchor, trail.to_owned())));
    assert_eq!(article.sections[1].aliases, ["outer", "index-0"]);
    assert_eq!(article.title, "Weirs");
}

#[test]
fn a_defined_term_is_a_section_that_ends_with_its_list() {
    let article = article(
        "<h1 id=api>API</h1><dl><dt id=Gate>class Gate<dd>Holds water.
         <dl><dt id=Gate.open>open()<dt id=Gate.lift>lift()<dd>Lets it go.</dl>It rusts.</dl>That is all.",
    );
    let found: Vec<_> = article.sections.iter().map(|s| (s.anchor.as_str(), texts(s))).collect();
    let expected = [
        ("Gate", vec!["Holds water."]),
        ("Gate.open", vec!["lift()", "Lets it go."]),
        ("Gate", vec!["It rusts."]),
        ("api", vec!["That is all."]),
    ];
    assert_eq!(found, expected);
    assert_eq!(article.sections[1].headings, ["API", "class Gate", "open()"]);
}

#[test]
fn drops_what_surrounds_the_content() {
    let article = article(
        "<header>Site</header><aside>Menu</aside><nav>Home</nav><script>run()</script>
         <article><header><h1>Title</h1></header><aside>A note.</aside><p hidden>Secret
         <div role=tabpanel hidden>Second tab.</div>
         <ul><li>See <a href=b.html#c>the <b>rest</b></a>.</ul>
         <ul class=pager><li><a href=next.html>Next</a></ul></article>
         <footer>Copyright</footer>",
    );
    let [section] = &article.sections[..] else { panic!("{article:?}") };
    assert_eq!(texts(section), ["A note.", "Second tab.", "See the rest."]);
    let [link] = &section.links[..] else { panic!("{section:?}") };
    assert_eq!((link.block, &*link.text, &*link.href), (2, "the rest", "b.html#c"));
}

#[test]
fn keeps_code_tables_and_figures() {
    let article = article(
        "<table><tr><td class=linenos><pre>1\n2</pre><td><pre><span>if a:</span><br>    b &lt; 1</pre></table>
         <table><caption>Flows</caption><thead><tr><th rowspan=2>Site<th colspan=2>Year<tr><th>2020<th>2021
         <tbody><tr><td rowspan=2>Mill<td>a | b<td>2<tr><td><td>4</table>
         <figure><img src=map.png alt='A map'><figcaption><p>The river</figcaption></figure>
         <p><img src=https://elsewhere.test/a.png alt=Badge>",
    );
    let blocks = &article.sections[0].blocks;
    let found: Vec<_> = blocks.iter().map(|block| (block.kind, content(block))).collect();
    let expected = [
        (BlockType::Code, "if a:\n    b < 1"),
        (BlockType::Caption, "Flows"),
        (BlockType::Table, "Site / Year 2020 / Year 2021\nMill / a | b / 2\nMill /  / 4"),
        (BlockType::Figure, "A map"),
        (BlockType::Caption, "The river"),
        (BlockType::Paragraph, "Badge"),
    ];
    assert_eq!(found, expected.map(|(kind, text)| (kind, text.to_owned())));
    assert_eq!(blocks[3].picture.as_deref(), Some("map.png"));
}

#[test]
fn obeys_selectors_and_robots() {
    let page = "<title>T</title><main>Around <div class=text>Kept <i class=ad>Buy</i></div></main>";
    let scope = Scope::new(Some(".text"), Some(".ad")).unwrap();
    let chosen = read(page, &scope).unwrap();
    assert_eq!((chosen.title.as_str(), texts(&chosen.sections[0])), ("T", vec!["Kept"]));
    assert!(read("<p>No such element", &scope).unwrap().sections.is_empty());
    assert!(article("<meta name=ROBOTS content='noindex, follow'><p>Draft").sections.is_empty());
    assert!(Scope::new(Some("p >"), None).unwrap_err().message.contains("p >"));
}

#[test]
fn deep_nesting_loses_no_text() {
    for tag in
        ["<div>", "<span>", "<h2><b>", "<pre><i>", "<ol><li>", "<del><q>", "<sup>", "<math><mrow>"]
    {
        let article = article(&format!("{}bottom", tag.repeat(3 * MAX_DEPTH)));
        assert!(format!("{article:?}").contains("bottom"), "{tag}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn tag_soup_gives_links_that_point_at_blocks(
        page in "(</?(h1|h2|dl|dt id=a|dd|li|p|pre|table|tr|td rowspan=3|th colspan=2|a href=x|img src=y|ol|sup|del|br|svg|button|div role=tabpanel aria-label=t)>|é| ){0,40}"
    ) {
        for section in article(&page).sections {
            prop_assert!(section.links.iter().all(|link| (link.block as usize) < section.blocks.len()));
            prop_assert!(!section.blocks.is_empty() || !section.headings.is_empty());
            for table in section.blocks.iter().filter_map(|block| block.table.as_ref()) {
                prop_assert!(table.rows.iter().map(Vec::len).all_equal());
            }
        }
    }

    #[test]
    fn what_lies_between_departures_is_whole_words_of_the_page(
        page in "(</?(p|ol|li|sup|sub|del|q|b|button)>|ab|é|1| |\\. ){0,40}"
    ) {
        let own: String = Html::parse_document(&page).root_element().text().collect();
        let own = own.split_whitespace().join(" ");
        for block in article(&page).sections.into_iter().flat_map(|section| section.blocks) {
            let ends = block.departures.iter().flat_map(|range| [range.start, range.end]);
            let ends = [0].into_iter().chain(ends).chain([block.text.len() as u32]);
            for (start, end) in ends.map(|at| at as usize).tuples() {
                let (before, run, after) = (&block.text[..start], &block.text[start..end], &block.text[end..]);
                prop_assert!(own.contains(run.trim()), "{run:?} of {block:?}");
                let touch = |a: &str, b: &str| a.ends_with(|c| c != ' ') && b.starts_with(|c| c != ' ');
                prop_assert!(!touch(before, run) && !touch(run, after), "{run:?} of {block:?}");
            }
        }
    }
}
