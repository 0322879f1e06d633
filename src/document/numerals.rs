//! The ways in which pages and list items are counted.

const ROMAN: [(u32, &str); 13] = [
    (1000, "m"),
    (900, "cm"),
    (500, "d"),
    (400, "cd"),
    (100, "c"),
    (90, "xc"),
    (50, "l"),
    (40, "xl"),
    (10, "x"),
    (9, "ix"),
    (5, "v"),
    (4, "iv"),
    (1, "i"),
];

/// A number in lower-case Roman numerals, or in digits if it has none.
pub fn roman(mut number: u32) -> String {
    if !(1..4000).contains(&number) {
        return number.to_string();
    }
    let mut numeral = String::new();
    for (value, symbol) in ROMAN {
        numeral += &symbol.repeat((number / value) as usize);
        number %= value;
    }
    numeral
}

/// The value of a well-formed Roman numeral, in either case.
pub fn parse_roman(numeral: &str) -> Option<u32> {
    if numeral.is_empty() || numeral.len() > 15 {
        return None;
    }
    let numeral = numeral.to_ascii_lowercase();
    let (mut rest, mut number) = (numeral.as_str(), 0);
    for (value, symbol) in ROMAN {
        while let Some(shorter) = rest.strip_prefix(symbol) {
            (rest, number) = (shorter, number + value);
        }
    }
    (number > 0 && roman(number) == numeral).then_some(number)
}

/// A number in the sequence a to z, aa to zz and so on, or in digits if that grows too long.
pub fn letters(number: u32) -> String {
    if !(1..=260).contains(&number) {
        return number.to_string();
    }
    char::from(b'a' + ((number - 1) % 26) as u8).to_string().repeat(number.div_ceil(26) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_every_roman_numeral_that_it_writes_and_no_others() {
        assert_eq!(roman(1994), "mcmxciv");
        assert!((1..4000).all(|number| parse_roman(&roman(number)) == Some(number)));
        assert_eq!(["iiii", "vx", "0", "mild"].map(parse_roman), [None; 4]);
    }

    #[test]
    fn doubles_letters_after_z() {
        assert_eq!([1, 26, 28].map(letters), ["a", "z", "bb"]);
    }
}
