use proptest::prelude::*;

use super::*;
use crate::text::Language;

const DOLLARS: Option<Unit> = Some(Unit::Currency(0));

fn read_in(text: &str, language: Language) -> Vec<Quantity> {
    quantities(&lex(text, language))
}

fn read(text: &str) -> Vec<Quantity> {
    read_in(text, Language::English)
}

#[track_caller]
fn amount(text: &str) -> Amount {
    let [quantity] = &read(text)[..] else { panic!("{text}: {:?}", read(text)) };
    *quantity.amount().expect(text)
}

fn sizes(text: &str) -> Vec<f64> {
    read(text).iter().filter_map(Quantity::amount).map(Amount::size).collect()
}

fn dates(text: &str) -> Vec<[u32; 3]> {
    let parts = |date: Date| [date.year, date.month, date.day].map(|part| part.unwrap_or(0));
    read(text).iter().filter_map(Quantity::date).map(parts).collect()
}

#[test]
fn an_amount_has_a_sign_unit_scale_and_precision() {
    let expected = Amount {
        number: 7.4,
        decimals: 1,
        sign: Sign::Minus,
        scale: Some(6),
        unit: DOLLARS,
        ..Amount::default()
    };
    for text in ["−$7.4 million", "$-7.4m", "-7.4 million US dollars", r"-\$7.4\text{ million}"] {
        assert_eq!(amount(text), expected, "{text}");
    }
    for text in ["(310)", "($310)", "(310 tonnes)"] {
        assert_eq!(amount(text).sign, Sign::Brackets, "{text}");
    }
    assert_eq!(["$(310)", "(310)%"].map(|text| amount(text).sign), [Sign::Minus; 2]);
    assert_eq!(amount("nearly 5 per cent").hedge, Some(Hedge::Below));
    assert_eq!(sizes("25 basis points"), [0.25]);
}

#[test]
fn separators_follow_the_language() {
    let german = |text| read_in(text, Language::German)[0].amount().unwrap().size();
    assert_eq!(["1.234,5", "1 234,5", "1’234.5"].map(german), [1234.5; 3]);
    assert_eq!(["7.420", "7,420", "7,4 Mio. €"].map(german), [7420.0, 7.42, 7.4e6]);
    assert_eq!(
        sizes(r"7,420; 7.420; 7{,}420; 12,34,567; .5"),
        [7420.0, 7.42, 7420.0, 1234567.0, 0.5]
    );
}

#[test]
fn digits_scales_and_units_are_read_in_every_script() {
    for (language, text, size, unit) in [
        (Language::Japanese, "売上は1億2000万ドルだった", 1.2e8, DOLLARS),
        (Language::Japanese, "３万５０００人", 35_000.0, None),
        (Language::Chinese, "收入为3.5亿美元", 3.5e8, DOLLARS),
        (Language::Chinese, "约2万亿", 2e12, None),
        (Language::Korean, "3억 5천만 달러를", 3.5e8, DOLLARS),
        (Language::Thai, "๒๕๐ ล้านดอลลาร์", 2.5e8, DOLLARS),
        (Language::Arabic, "١٬٢٠٠٫٥ مليون دولار", 1.2005e9, DOLLARS),
        (Language::Arabic, "٣٥٪", 35.0, Some(Unit::Percent)),
        (Language::Hindi, "१२,५०० करोड़", 1.25e11, None),
        (Language::Hindi, "35 प्रतिशत", 35.0, Some(Unit::Percent)),
        (Language::Vietnamese, "1.200,5 tỷ USD", 1.2005e12, DOLLARS),
    ] {
        let [quantity] = &read_in(text, language)[..] else { panic!("{text}") };
        let amount = quantity.amount().expect(text);
        assert_eq!((amount.size(), amount.unit), (size, unit), "{text}");
    }
}

#[test]
fn dates_follow_the_language() {
    let expected = Date { year: Some(2021), month: Some(8), day: Some(9) };
    for (language, text) in [
        (Language::English, "8/9/2021"),
        (Language::Spanish, "9/8/2021"),
        (Language::Japanese, "令和3年8月9日に"),
        (Language::Chinese, "于 2021 年 8 月 9 日"),
        (Language::Korean, "2021년 8월 9일에"),
        (Language::Thai, "9 สิงหาคม 2564"),
        (Language::Vietnamese, "ngày 9 tháng 8 năm 2021"),
        (Language::Arabic, "٩ أغسطس ٢٠٢١"),
        (Language::Hindi, "9 अगस्त 2021"),
        (Language::Russian, "9 августа 2021"),
    ] {
        let dates: Vec<_> = read_in(text, language).iter().map(Quantity::date).collect();
        assert_eq!(dates, [Some(expected)], "{text}");
    }
    for (language, text) in [(Language::Japanese, "3年と5日"), (Language::Vietnamese, "3 tháng")]
    {
        assert!(read_in(text, language).iter().all(|it| it.amount().is_some()), "{text}");
    }
}

#[test]
fn numbers_in_words_count() {
    assert_eq!(sizes("three; twenty-five; two hundred and six"), [3.0, 25.0, 206.0]);
    assert_eq!(sizes("a million; four thousand two hundred"), [1e6, 4200.0]);
    assert_eq!(sizes("three and four"), [3.0, 4.0]);
    assert_eq!(
        sizes("half; six-in-ten; three-quarters; a fifth of them"),
        [50.0, 60.0, 75.0, 20.0]
    );
    assert_eq!(sizes("the first half; a third party"), [0.0; 0]);
}

#[test]
fn the_start_of_a_range_has_the_unit_of_its_end() {
    assert_eq!(sizes("$5–7 million; from 2 to 3 thousand"), [5e6, 7e6, 2e3, 3e3]);
    assert_eq!(sizes("from $950 to $1.2 billion"), [950.0, 1.2e9]);
    assert_eq!(read("between 5 and 7%")[0].amount().unwrap().unit, Some(Unit::Percent));
}

#[test]
fn dates_are_read_in_any_order() {
    for text in ["August 29, 2021", "29th of Aug. 2021", "2021-08-29", "8/29/2021", "29.08.2021"] {
        assert_eq!(dates(text), [[2021, 8, 29]], "{text}");
    }
    assert_eq!(dates("FY21; 2019–20"), [[2021, 0, 0], [2019, 0, 0], [2020, 0, 0]]);
    assert_eq!(dates("$2019; 2,019; 2 019; 2019 million; 5 may apply"), [[0; 3]; 0]);
}

#[test]
fn names_and_locators_are_no_amounts() {
    assert_eq!(read("Q2 CO2 GPT-4 10-K 5G"), []);
    assert_eq!(sizes("page 12, Table 3, p. 4, version 3.1.4"), [0.0; 0]);
    assert_eq!(sizes("the notes 3.5%; see the table. 12 rose"), [3.5, 12.0]);
}

#[test]
fn a_note_gives_a_scale_and_its_exceptions() {
    let text = "Income (in thousands of dollars, except shares in millions):";
    let note = UnitNote::find(text).unwrap();
    assert_eq!(&text[note.range], "(in thousands of dollars, except shares in millions)");
    assert_eq!((note.scales, note.unit), (vec![3, 6], DOLLARS));
    assert_eq!(&text[note.exceptions.unwrap()], "except shares in millions)");
    for text in ["Sales in thousands", "US$000", "(000’s)", "£'000", "in Tsd. €", "2019 $k"] {
        assert_eq!(UnitNote::find(text).expect(text).scales, [3], "{text}");
    }
    for text in ["A loan of $5 million", "Debt (b)", "Thousands of people came by the road"] {
        assert_eq!(UnitNote::find(text).filter(|note| note.range.len() < 12), None, "{text}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(1024))]

    #[test]
    fn quantities_are_in_order_and_apart(
        text in r"([0-9]{1,4}|[ ,.$€%(){}/\\–-]|million|two|May|a |in |half|page |FY|é|売|万|年|ล้าน|٣|\\frac){0,24}"
    ) {
        let found = read(&text);
        prop_assert!(found.iter().all(|quantity| text.get(quantity.range.clone()).is_some()));
        prop_assert!(found.is_sorted_by(|a, b| a.range.end <= b.range.start));
        prop_assert!(UnitNote::find(&text).is_none_or(|note| text.get(note.range).is_some()));
    }

    #[test]
    fn a_number_reads_the_same_in_each_country_s_form(whole in 2100..9_999_999_u32, cents in 0..100_u32) {
        let written = |group: &str, point: &str| {
            let digits = whole.to_string().into_bytes();
            let groups = digits.rchunks(3).rev().map(|group| str::from_utf8(group).unwrap());
            format!("{}{point}{cents:02}", groups.collect::<Vec<_>>().join(group))
        };
        for (group, point) in [(",", "."), (".", ","), ("\u{202F}", ","), ("’", ".")] {
            let read = amount(&written(group, point));
            prop_assert_eq!((read.number * 100.0).round(), f64::from(whole * 100 + cents));
        }
    }
}
