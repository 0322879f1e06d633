use super::*;
use crate::document::Table;

fn table(html: &str) -> Table {
    let mut blocks = article(&format!("<table>{html}</table>")).sections.remove(0).blocks;
    blocks.pop().unwrap().table.unwrap()
}

#[test]
fn cells_stay_under_their_headers() {
    assert_reads([
        (
            "<table><tr><th>a<th>b<th>c<tr><td>1<tr><td><td><td>3</table>",
            "a / b / c\n1 /  / \n /  / 3",
        ),
        ("<table><tr><th>a<th>b<th>c<tr><td>1<td colspan=2>2</table>", "a / b / c\n1 / 2 / 2"),
        (
            "<table><tr><th>a<th>b<tr><th colspan=2>Group<tr><td>1<td>2</table>",
            "a / b\nGroup / \n1 / 2",
        ),
        ("<table><tfoot><tr><td>Sum<td>1<tbody><tr><td>a<td>1</table>", "a / 1\nSum / 1"),
        (
            "<table><tr><td rowspan=0>a<td>1<tr><td>2<tbody><tr><td>b<td>3</table>",
            "a / 1\na / 2\nb / 3",
        ),
    ]);
    let tall = table(&format!("<tr><td rowspan=50>Mill<td>0{}", "<tr><td>1".repeat(49)));
    assert_eq!(tall.rows[49], ["Mill", "1"]);
    assert_eq!(table("<tr><td></td><th>2021<tr><th>Sales<td>5").header_rows, 1);
    assert_eq!(table("<tr><th>Sales<td>5").header_rows, 0);
}

#[test]
fn a_caption_gives_the_title_and_unit() {
    let table = table("<caption>Sales (in thousands of dollars)</caption><tr><td>2021<td>5");
    assert_eq!(table.title.as_deref(), Some("Sales (in thousands of dollars)"));
    assert!(table.unit.unwrap().contains("thousands of dollars"));
}

#[test]
fn spans_that_would_swell_a_table_leave_it_as_text() {
    let page = format!(
        "<table><tr>{}<td>end{}</table>",
        "<td colspan=999 rowspan=0>x".repeat(9),
        "<tr>".repeat(999)
    );
    assert_eq!(outline(&page).concat(), "xxxxxxxxxend");
}
