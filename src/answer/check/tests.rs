use proptest::prelude::*;

use crate::answer::{Check, Checker, passages, table_passage};
use crate::select::Evidence;

const PROSE: &str = "The yard employs twelve riggers and 340 welders. Fuel costs fell by 8% in 2022. \
    The slip takes boats of 20 to 35 metres. The dock opened on 14 March 2019. About a third of the \
    work is for export. Paint must dry for 2 hours. Orders rose from 56 to 70. \
    Of the skippers, 38% approve of the plan, while 59% object.";

/// A table, some prose, and a table in German. All are on page 12.
fn evidence() -> Vec<Evidence> {
    let results: [&[&str]; 6] = [
        &["", "2022", "2021"],
        &["Sales", "7,420", "6,905"],
        &["Cost of sales", "4,452", "4,419"],
        &["Stock", "1,875", "1,935"],
        &["Net income", "265", "(310)"],
        &["Net income per share", "0.53", "(0.62)"],
    ];
    let title = "Table 12. Results (in thousands of dollars, except per share)";
    let german: [&[&str]; 2] = [&["", "2022", "2021"], &["Umsatz", "1.234,5", "987,6"]];
    let all = [
        table_passage(title, &results),
        passages(&[PROSE]).remove(0),
        Evidence {
            language: crate::text::Language::German, ..table_passage("In Mio. €", &german)
        },
    ];
    all.map(|passage| Evidence { page: 12, label: "12".to_owned(), ..passage }).into()
}

fn checks(reply: &str) -> Vec<(String, Check)> {
    let evidence = evidence();
    let mut checker = Checker::new("How did the yard do?", &evidence, &[], &|_, _| Vec::new());
    let body = checker.check(reply, false).body;
    body.checks().map(|(text, check)| (text.to_owned(), check.clone())).collect()
}

fn unverified(reply: &str) -> Vec<String> {
    let flagged = checks(reply).into_iter().filter(|(_, check)| *check == Check::Unverified);
    flagged.map(|(text, _)| text).collect()
}

/// Each claim is checked, and nothing in it is flagged.
#[track_caller]
fn hold(claims: &[&str]) {
    let is_misjudged = |claim: &&&str| checks(claim).is_empty() || !unverified(claim).is_empty();
    let misjudged: Vec<_> =
        claims.iter().filter(is_misjudged).map(|claim| (claim, checks(claim))).collect();
    assert!(misjudged.is_empty(), "{misjudged:#?}");
}

/// In each claim, the part that is given is flagged.
#[track_caller]
fn fail(claims: &[(&str, &str)]) {
    let passes =
        |(claim, wrong): &&(&str, &str)| !unverified(claim).iter().any(|text| text.contains(wrong));
    let misjudged: Vec<_> =
        claims.iter().filter(passes).map(|(claim, _)| (claim, checks(claim))).collect();
    assert!(misjudged.is_empty(), "{misjudged:#?}");
}

#[test]
fn a_cell_is_in_its_table_s_scale_and_unit() {
    hold(&[
        "Sales were $7.4 million in 2022 [1].",
        "Sales were $7,420 thousand in 2022 [1].",
        "Sales were $7,420,000 in 2022 [1].",
        "Revenue came to about $7 million in FY22 [1].",
        "Net income per share was $0.53 in 2022 [1].",
    ]);
    fail(&[
        ("Sales were $7,420 million [1].", "7,420"),
        ("Sales were $7,420 in 2022 [1].", "7,420"),
        ("Sales were $7.4 billion in 2022 [1].", "7.4"),
        ("Sales were €7.4 million in 2022 [1].", "7.4"),
        ("Sales were $7.5 million in 2022 [1].", "7.5"),
        ("Net income per share was $530 in 2022 [1].", "530"),
    ]);
}

#[test]
fn a_cell_belongs_to_its_row_and_column() {
    hold(&["Sales rose from $6.9 million in 2021 to $7.4 million in 2022 [1]."]);
    fail(&[
        ("Sales were $6,905 thousand in 2022 [1].", "6,905"),
        ("Stock stood at $4,452 thousand in 2022 [1].", "4,452"),
        ("Sales were $6.9 million and $7.4 million in 2022 and 2021 [1].", "6.9"),
    ]);
}

#[test]
fn a_sign_and_a_direction_count() {
    hold(&[
        "2021 closed with a loss of $310 thousand [1].",
        "Net income was -$310 thousand in 2021 [1].",
        "Fuel costs were 8% lower in 2022 [2].",
    ]);
    fail(&[
        ("There was a profit of $310 thousand in 2021 [1].", "310"),
        ("There was a loss of $265 thousand in 2022 [1].", "265"),
        ("Fuel costs rose by 8% in 2022 [2].", "8%"),
        ("Sales fell 7.5% in 2022 [1].", "7.5"),
        ("Orders fell by 25% [2].", "25%"),
    ]);
}

#[test]
fn the_number_of_a_page_or_table_is_no_quantity() {
    fail(&[("Sales rose 12% [1].", "12%"), ("It runs 12 shops [1].", "12")]);
    assert_eq!(unverified("Table 12 on page 12 gives sales of $7.4 million [1]."), [""; 0]);
}

#[test]
fn a_change_is_calculated_with_or_without_its_working() {
    for claim in ["Sales rose 7.5%: (7,420 − 6,905) / 6,905 [1].", "Sales rose 7.5% [1]."] {
        let working = "(7,420 − 6,905) / 6,905".to_owned();
        assert_eq!(checks(claim)[0], ("7.5%".to_owned(), Check::Derived { working }), "{claim}");
        assert_eq!(unverified(claim), [""; 0]);
    }
    hold(&["Sales grew by $515 thousand [1].", "Cost of sales was 60% of sales in 2022 [1]."]);
    fail(&[
        ("Sales rose 8.5%: (7,420 − 6,905) / 6,905 [1].", "8.5"),
        ("Sales grew by $551 thousand [1].", "551"),
        ("Sales rose by 7,420 − 6,905 = 615 thousand [1].", "615"),
    ]);
}

const WORKED: &str = r"Days of stock is 365 times the average stock over the cost of sales.

1. Stock was $1,875 thousand in 2022 and $1,935 thousand in 2021 [1].
2. The average is \( (1875 + 1935) / 2 = 1{,}905 \).
3. Cost of sales was $4,452 thousand in 2022 [1].

$$ 365 \times \frac{1{,}905}{4{,}452} \approx 156.18 $$

Rounded to 1 decimal, the yard held **156.2 days** of stock.";

#[test]
fn a_long_working_is_done_step_by_step() {
    hold(&[WORKED, "12 riggers × 340 = 4,080 [2]."]);
    fail(&[
        (&WORKED.replace("156.18", "165.18"), "165.18"),
        (&WORKED.replace("156.2 ", "158.2 "), "158.2"),
        // What follows from a wrong step is not borne out either.
        (
            &WORKED.replace("905", "950").replace("156.18", "159.87").replace("156.2", "159.9"),
            "159.9",
        ),
    ]);
}

#[test]
fn invented_numbers_do_not_vouch_for_each_other() {
    let flagged = unverified("Grants were 800 − 500 = 300, and loans were 300 + 500 = 800 [1].");
    assert!(["300", "500", "800"].iter().all(|number| flagged.iter().any(|text| text == number)));
}

#[test]
fn numbers_in_words_count_on_both_sides() {
    hold(&[
        "It has 12 riggers [2].",
        "It has three hundred and forty welders [2].",
        "Some 33% of the work is for export [2].",
        "Fuel costs fell by eight per cent [2].",
    ]);
    fail(&[
        ("It has fourteen riggers [2].", "fourteen"),
        ("It has 340 riggers [2].", "340"),
        ("About two thirds of the work is for export [2].", "two thirds"),
        ("Of the skippers, 59% approve of the plan [2].", "59%"),
    ]);
}

#[test]
fn ranges_dates_and_measures_are_quantities() {
    hold(&[
        "The slip takes boats of 20–35 metres [2].",
        "The dock opened on March 14, 2019 [2].",
        "The dock opened on 2019-03-14 [2].",
        "Paint must dry for 120 minutes [2].",
    ]);
    fail(&[
        ("The slip takes boats of 20–45 metres [2].", "45"),
        ("The slip takes boats of 20 to 35 feet [2].", "35"),
        ("The dock opened on 14 May 2019 [2].", "May"),
        ("The dock opened in 2018 [2].", "2018"),
        ("Paint must dry for 2 days [2].", "2 days"),
    ]);
}

#[test]
fn other_countries_separators_are_read() {
    hold(&[
        "Sales were €1,234.5 million in 2022 [3].",
        "Der Umsatz lag im Jahr 2022 bei 1,2 Milliarden Euro [3].",
        "Les ventes sont de 7 420 000 $ pour 2022, selon le tableau [1].",
    ]);
    fail(&[
        ("Sales were €1.2 million in 2022 [3].", "1.2"),
        ("Der Umsatz lag im Jahr 2021 bei 9.876 Millionen Euro [3].", "9.876"),
    ]);
}

#[test]
fn few_invented_percentages_pass_for_calculated() {
    let claims =
        (10..1000).map(|tenths| format!("Sales rose {:.1}% [1].", f64::from(tenths) / 10.0));
    let passed = claims.filter(|claim| unverified(claim).is_empty()).count();
    assert!((1..10).contains(&passed), "{passed} of 990");
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn a_written_sum_holds_only_if_it_is_right(slip in -50_i32..50, is_minus: bool) {
        let (sign, right) = if is_minus { ('−', 7420 - 4452) } else { ('+', 7420 + 4452) };
        let claim = format!("That makes 7,420 {sign} 4,452 = {}.0 thousand [1].", right + slip);
        prop_assert_eq!(unverified(&claim).is_empty(), slip == 0);
    }

    #[test]
    fn any_reply_is_checked_without_a_panic(
        reply in r"(7,420|0|2021|12|[-+×/^=()%$.,] ?|\\frac\{|\}|\$\$|million |from |to |and |é|\[1\]|\[2\]|\n|\| ){0,40}"
    ) {
        prop_assert!(checks(&reply).iter().all(|(text, _)| !text.is_empty()));
    }
}

#[test]
fn numbers_and_dates_are_read_in_the_language_of_the_reply() {
    hold(&[
        "Der Umsatz lag im Jahr 2022 bei 7,42 Millionen Dollar [1].",
        "El muelle se abrió el 14 de marzo de 2019 [2].",
        "ドックは2019年3月14日に開業しました [2]。",
        "2022年的销售额是742万美元 [1]。",
        "يعمل في الحوض ٣٤٠ لحامًا [2].",
        "यार्ड में ३४० वेल्डर काम करते हैं [2]।",
        "อู่มีช่างเชื่อม ๓๔๐ คน [2]",
    ]);
    fail(&[
        ("Der Umsatz lag im Jahr 2022 bei 74,2 Millionen Dollar [1].", "74,2"),
        ("ドックは2019年3月15日に開業しました [2]。", "15"),
        ("2022年的销售额是742亿美元 [1]。", "742"),
        ("يعمل في الحوض ٣٥٠ لحامًا [2].", "٣٥٠"),
    ]);
}
