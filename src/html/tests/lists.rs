use super::*;

#[test]
fn steps_are_numbered_as_a_browser_numbers_them() {
    let lists = [
        ("<ol><li>x<li>x", "1. 2."),
        ("<ol start=9><li>x<li>x", "9. 10."),
        ("<ol start=-1><li>x<li>x", "-1. 0."),
        ("<ol><li>x<li value=7>x<li>x", "1. 7. 8."),
        ("<ol reversed><li>x<li hidden>x<li>x<li>x", "3. 2. 1."),
        ("<ol reversed start=10><li>x<li>x", "10. 9."),
        ("<ol type=a start=26><li>x<li>x<li>x", "z. aa. ab."),
        ("<ol type=I start=3><li>x<li>x<li type=1>x", "III. IV. 5."),
        ("<ol class='lowerroman simple' start=4><li>x", "iv."),
        ("<ol style='list-style-type: upper-alpha'><li>x", "A."),
        ("<div class=md-typeset><ol><li>x<ol><li>x<ol><li>x", "1. a. i."),
        ("<div class=theme-doc-markdown><ol><li>x<ol><li>x<ol><li>x", "1. i. a."),
    ];
    for (list, expected) in lists {
        let lines = outline(list);
        let markers = lines.iter().map(|line| line.trim().trim_end_matches(" x"));
        assert_eq!(markers.format(" ").to_string(), expected, "{list}");
    }
}

#[test]
fn only_the_first_block_of_an_item_has_its_number() {
    let steps = "<ol><li><p>Unplug it.<p>Wait.<li>Add acid:<ul><li>one spoon<li>or two</ul>Stir.
        <li><pre>rinse</pre><li><ol><li>Dry it.</ol></ol>Done.";
    let expected = [
        "  1. Unplug it.",
        "  Wait.",
        "  2. Add acid:",
        "    • one spoon",
        "    • or two",
        "  Stir.",
        "  3.",
        "  rinse",
        "  4.",
        "    1. Dry it.",
        "Done.",
    ];
    assert_eq!(outline(steps), expected);
    let headed = article("<ol start=2><li><h3>Fill it</h3><p>With water.</ol>");
    assert_eq!(headed.sections[0].headings, ["2. Fill it"]);
}

#[test]
fn a_task_keeps_its_box() {
    let tasks = "<ul><li><label><input type=checkbox disabled checked><span></span></label> Boil
        <li><p><input type=checkbox disabled>Froth<li><input type=checkbox checked><p>Pour</ul>";
    assert_eq!(outline(tasks), ["  • ☑ Boil", "  • ☐ Froth", "  • ☑ Pour"]);
}

const LINKS: &str = "<li><a href=pot.html>Teapot</a><li><a href=urn.html>Urn</a>";
const JUMPS: &str = "<li><a href=#pot>Teapot</a><li><a href=#urn>Urn</a>";

#[test]
fn items_that_are_only_links_are_content() {
    let pages = [
        format!("<main><h1>Plugins</h1><ul>{LINKS}</ul></main>"),
        format!("<h1>Plugins</h1><ul>{LINKS}</ul>"),
        format!("<h1>Kettle</h1><p>It has two plugins.</p><ul>{LINKS}</ul>"),
        format!("<main><p>These are supported:</p><ul>{JUMPS}</ul></main>"),
        format!(
            "<main><h1>Kettle</h1><section id=menu><h2>Menu</h2><ul>{LINKS}</ul></section></main>"
        ),
        "<main><h1>Prices</h1><table><tr><td><a href=pot.html>Teapot</a><td>5</table></main>"
            .into(),
    ];
    for page in pages {
        assert!(outline(&page).concat().contains("Teapot"), "{page}");
    }
}

#[test]
fn menus_are_not() {
    let pages = [
        format!("<ul>{LINKS}</ul><h1>Kettle</h1><p>Text."),
        format!(
            "<div><h1>Kettle</h1><p>Text.</div><div><h3>Pages</h3><ul><li>Home{LINKS}</ul></div>"
        ),
        format!("<main><h1>Kettle</h1><ul>{JUMPS}</ul><p>Text.</main>"),
        format!("<main><p>Text.</p><ul class=pager>{LINKS}</ul></main>"),
        format!("<main><p>Text.</p><div id=site-menu><ol>{LINKS}</ol></div></main>"),
        "<main><p>Text.</p><ul><li><a rel=next href=pot.html>Teapot</a></ul></main>".into(),
        "<table><tr><td><a href=pot.html>Teapot</a><td><a href=up.html>Up</a></table><p>Text."
            .into(),
    ];
    for page in pages {
        assert_eq!(outline(&page), ["Text."], "{page}");
    }
}
