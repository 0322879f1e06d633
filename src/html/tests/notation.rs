//! What a page says by position, strokes and pictures.

use super::*;

#[test]
fn raised_and_lowered_text_stays_apart() {
    assert_reads([
        ("2<sup>31</sup> − 1", "2^31 − 1"),
        ("1.5 × 10<sup>−3</sup>", "1.5 × 10^−3"),
        ("2<sup><i>n</i>+1</sup> or 2<sup>2<sup>k</sup></sup>", "2^(n+1) or 2^(2^k)"),
        ("e<sup>x</sup>y", "e^(x)y"),
        ("40 m<sup>2</sup> of H<sub>2</sub>O and <sup>14</sup>C", "40 m² of H₂O and ¹⁴C"),
        ("101<sub>2</sub> and V<sub>max</sub>", "101_2 and V_max"),
        ("1<sup>1</sup>⁄<sub>2</sub> cups", "1¹⁄₂ cups"),
        ("the 21<sup>st</sup> Kettle<sup>®</sup>", "the 21st Kettle®"),
        ("<sub>Small print</sub>", "Small print"),
        ("<pre>x = 2<sup>8</sup></pre>", "x = 2^8"),
        ("<table><tr><td>2<sup>31</sup><td>b</table>", "2^31 / b"),
    ]);
    assert_eq!(article("<h1>Past 2<sup>31</sup></h1>").title, "Past 2^31");
}

#[test]
fn a_footnotes_mark_is_neither_a_digit_nor_a_citation() {
    let marks = [
        "<sup id=fnref:1><a class=footnote-ref href=#fn:1>1</a></sup>",
        " <a href=#a role=doc-noteref><span>[</span>1<span>]</span></a>",
        "<sup class=footnote-reference><a href=#footnote-n>1</a></sup>",
        "<sup><a href=#cite>[1]</a></sup>",
        "<a href=#n><sup>1</sup></a>",
    ];
    for mark in marks {
        assert_eq!(outline(&format!("It costs $25{mark}.")), ["It costs $25 (note 1)."], "{mark}");
    }
    assert_reads([
        ("2<sup><a href=#n>n</a>+1</sup>", "2^(n+1)"),
        ("Before tax. <a href=#fnref:1>↩</a>", "Before tax."),
    ]);
}

#[test]
fn what_is_struck_out_says_so() {
    assert_reads([
        ("<del>$40</del> $25", "[struck out: $40] $25"),
        (
            "<s>a <b>b</b></s> <strike>c</strike> <ins>d</ins>",
            "[struck out: a b] [struck out: c] d",
        ),
        ("<span style='text-decoration: red line-through'>$40</span>", "[struck out: $40]"),
        ("<p style='text-decoration-line:line-through'>Gone", "[struck out: Gone]"),
        ("<del><p>It is free.<p>No key.</del>", "[struck out: It is free.] [struck out: No key.]"),
        (
            "<table><tr style='text-decoration:line-through'><td>a<td>1</table>",
            "[struck out: a] / [struck out: 1]",
        ),
        ("<pre>heat = <del>80</del> 95</pre>", "heat = [struck out: 80] 95"),
    ]);
}

#[test]
fn formulas_keep_their_structure() {
    assert_reads([
        ("<math><msup><mn>2</mn><mn>31</mn></msup></math>", "2^31"),
        (
            "<math><mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><mn>2</mn></mfrac></math>",
            "((a + 1)/2)",
        ),
        ("<math><msqrt><mn>2</mn></msqrt><msub><mi>x</mi><mn>1</mn></msub></math>", "√(2) x_1"),
        ("<math alttext='x^2'><mi>x</mi></math>", "x^2"),
        (
            "<math><semantics><mi>x</mi><annotation encoding=application/x-tex>x^2</annotation></semantics></math>\
             <span class=katex-html aria-hidden=true>x2</span>",
            "x^2",
        ),
        ("Let <script type='math/tex'>x^2</script> be", "Let x^2 be"),
    ]);
}

#[test]
fn what_is_not_shown_is_not_read() {
    assert_reads([
        ("$25<span style='color:red; DISPLAY : none !important'>0</span>", "$25"),
        ("$<span style='visibility:hidden'>0</span>25", "$25"),
        ("<ruby>東<rp>(</rp><rt>とう</rt><rp>)</rp>京<rt>きょう</rt></ruby>へ", "東京へ"),
        ("He said <q>no</q>.", "He said “no”."),
        (
            "<button aria-controls=a>More</button><div id=a style=display:none>Folded</div>",
            "Folded",
        ),
    ]);
}

#[test]
fn code_has_the_lines_that_are_shown_and_their_signs() {
    assert_reads([
        (
            "<pre><code><span class=boring>fn main() {\n</span>boil();\n<span class=boring>}</span></code></pre>",
            "boil();",
        ),
        (
            "<pre><span class=line>{</span>\n<span class='line diff remove'>  heat: 80</span>\n\
             <span class='line diff add'>  heat: 95</span></pre>",
            "{\n-   heat: 80\n+   heat: 95",
        ),
        ("<pre><span class='diff add'>+ heat</span></pre>", "+ heat"),
        ("<pre class=chroma><span class=ln>1</span>0 + 1</pre>", "0 + 1"),
        ("<pre><div>a<br></div><div><br></div><div>b<br></div></pre>", "a\n\nb"),
    ]);
}

#[test]
fn ticks_and_crosses_are_read_however_they_are_drawn() {
    let svg = |path| format!("<span class=twemoji><svg><path d='{path}'/></svg></span>");
    let (tick, cross) = ("M2 12l2-2 5 5L20 4l2 2L9 19z", "M7 7 17 17M17 7 7 17");
    let outlined_cross = "M6 7l1-1 5 5 5-5 1 1-5 5 5 5-1 1-5-5-5 5-1-1 5-5z";
    let ring = "M12 1a11 11 0 0 0 0 22 11 11 0 0 0 0-22z";
    let cells = [
        (svg(tick.to_owned()), "✓"),
        (svg(outlined_cross.to_owned()), "✗"),
        (svg(format!("{ring}{outlined_cross}")), "✗"),
        (svg("M2 8l2-2 8 8 8-8 2 2-10 10z".to_owned()), "(icon)"),
        (svg("M0 0A1e300 1e300 0 1 1 1 1".to_owned()), "(icon)"),
        (format!("<svg class='lucide lucide-x' aria-hidden=true><path d='{cross}'/></svg>"), "✗"),
        ("<svg class='sd-octicon sd-octicon-check' aria-hidden=true></svg>".into(), "✓"),
        ("<svg><use xlink:href=icons.svg#icon-check></use></svg>".into(), "✓"),
        ("<svg role=img aria-label=Supported></svg>".into(), "Supported"),
        ("<svg><title>Partly</title></svg>".into(), "Partly"),
        ("<i class='fa fa-times-circle' aria-hidden=true></i>".into(), "✗"),
        ("<i class='fa fa-x-twitter fa-2x'></i>".into(), "(icon)"),
        ("<span class=material-icons>done</span>".into(), "✓"),
        ("<span aria-hidden=true>✔️</span>".into(), "✔️"),
        ("<span class=dot></span><span class=sr-only>Yes</span>".into(), "Yes"),
        ("<span class=dot aria-label=No></span>".into(), "No"),
        ("<img class=twemoji alt=❌ src=274c.svg>".into(), "❌"),
        ("<img src=img/tick.png>".into(), "✓"),
        ("<input type=checkbox checked disabled>".into(), "☑"),
        ("<img src=spacer.gif alt=''><i></i>".into(), ""),
        ("<input type=checkbox>".into(), "☐"),
        ("<span hidden><svg class=icon-check aria-label=Yes></svg></span>".into(), ""),
    ];
    for (cell, expected) in cells {
        let read = outline(&format!("<table><tr><td>{cell}<td>Linux</table>"));
        assert_eq!(read, [format!("{expected} / Linux")], "{cell}");
    }
    assert_reads([
        ("<p><img alt=✅ src=2705.svg> Linux", "✅ Linux"),
        ("<a href=//a.test>Docs<svg aria-label='(new tab)'></svg></a>", "Docs"),
        ("Linux <i class=fa-check></i> BSD", "Linux ✓ BSD"),
        ("BSD (<img alt=✅ src=2705.svg>).", "BSD (✅)."),
        ("<input type=checkbox id=drawer>Text", "Text"),
    ]);
}
