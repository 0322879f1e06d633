use super::*;

/// Each generator's markup, with `WIN` and `LIN` for the panels' content.
const GENERATORS: [(&str, &str); 9] = [
    (
        "MkDocs Material",
        "<div class='tabbed-set tabbed-alternate'><input id=a type=radio><input id=b type=radio>
         <div class=tabbed-labels><label for=a>Windows</label><label for=b>Linux</label></div>
         <div class=tabbed-content><div class=tabbed-block>WIN</div><div class=tabbed-block>LIN</div></div></div>",
    ),
    (
        "sphinx-design",
        "<div class=sd-tab-set><input id=a type=radio><label for=a>Windows</label><div>WIN</div>
         <input id=b type=radio><label for=b>Linux</label><div>LIN</div></div>",
    ),
    (
        "sphinx-tabs",
        "<div role=tablist><button role=tab id=a>Windows</button><button role=tab id=b>Linux</button></div>
         <div role=tabpanel aria-labelledby=a>WIN</div><div role=tabpanel aria-labelledby=b hidden>LIN</div>",
    ),
    (
        "Docusaurus",
        "<div><ul role=tablist><li role=tab>Windows<li role=tab>Linux</ul>
         <div><div role=tabpanel>WIN</div><div role=tabpanel hidden>LIN</div></div></div>",
    ),
    (
        "VitePress",
        "<div class=vp-code-group><div class=tabs><input type=radio><label>Windows</label><input type=radio><label>Linux</label></div>
         <div class=blocks><div class=language-sh><span class=lang>sh</span>WIN</div><div>LIN</div></div></div>",
    ),
    (
        "Bootstrap",
        "<ul class='nav nav-tabs'><li><a href=#w>Windows</a><li><a href=#l>Linux</a></ul>
         <div class=tab-content><div class=tab-pane id=w>WIN</div><div class=tab-pane id=l>LIN</div></div>",
    ),
    (
        "ARIA, in another order",
        "<div role=tablist><a role=tab aria-controls=l>Linux</a><a role=tab aria-controls=w>Windows</a></div>
         <div role=tabpanel id=w>WIN</div><div role=tabpanel id=l style=display:none aria-hidden=true>LIN</div>",
    ),
    (
        "ARIA, with ids that are used twice",
        "<b id=a></b><b id=w></b><div role=tablist><a role=tab id=a>Windows</a><a role=tab id=b>Linux</a></div>
         <div role=tabpanel id=w aria-labelledby=a>WIN</div><div role=tabpanel aria-labelledby=b>LIN</div>",
    ),
    (
        "ARIA, without a bar",
        "<div role=tabpanel aria-label=Windows>WIN</div><div role=tabpanel aria-label=Linux>LIN</div>",
    ),
];

fn tabs(markup: &str, windows: &str, linux: &str) -> String {
    markup.replace("WIN", windows).replace("LIN", linux)
}

#[test]
fn each_block_of_a_tab_has_its_name() {
    for (generator, markup) in GENERATORS {
        let page = tabs(markup, "<pre>winget</pre>", "<p>As root.<pre>apt</pre>") + "<p>Done.";
        let expected = ["<Windows> winget", "<Linux> As root.", "<Linux> apt", "Done."];
        assert_eq!(outline(&page), expected, "{generator}");
    }
}

#[test]
fn tabs_nest_in_tabs_and_steps() {
    let (_, markup) = GENERATORS[3];
    let inner =
        tabs(&markup.replace("Windows", "Debian").replace("Linux", "Arch"), "apt", "pacman");
    let page = format!("<ol><li>{}</ol>", tabs(markup, "winget", &inner));
    let expected =
        ["  1.", "  <Windows> winget", "  <Linux › Debian> apt", "  <Linux › Arch> pacman"];
    assert_eq!(outline(&page), expected);
}

#[test]
fn a_heading_in_one_tab_is_not_above_the_next() {
    let page = tabs(GENERATORS[0].1, "<h3>With winget</h3>winget", "apt");
    let article = article(&format!("<h2 id=install>Install</h2>{page}"));
    let last = article.sections.last().unwrap();
    assert_eq!(
        (&*last.anchor, &*last.headings.join("/"), texts(last)),
        ("install", "Install", vec!["apt"])
    );
}

#[test]
fn a_panel_never_takes_anothers_name() {
    let bar = "<ul role=tablist><li role=tab>Windows<li role=tab aria-selected=true>Linux<li role=tab>BSD</ul>";
    assert_eq!(outline(&format!("{bar}<div role=tabpanel>apt</div>")), ["<Linux> apt"]);
    let two = format!("{bar}<div role=tabpanel>apt</div><div role=tabpanel>pkg</div>");
    assert_eq!(outline(&two), ["apt", "pkg"]);
}

#[test]
fn code_in_columns_has_their_names() {
    let page = "<table><tr><th>Wrong<th>Right<tr><td><pre>a = b</pre><td><pre>a == b</pre></table>";
    assert_eq!(outline(page)[2..], ["<Wrong> a = b", "<Right> a == b"]);
}
