use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::diagnostic::Code;

const CELLS: u32 = 16;
const CODES: u32 = 5;
const BLANK: u32 = CODES - 1;
const INTEGERS: u8 = 0x81;
const DOUBLES: u8 = 0x80;
const SPELLINGS: [(&str, &[u32]); 6] = [
    ("NULL", &[0]),
    ("Joined", &[BLANK]),
    ("|Broken|0|1", &[BLANK]),
    ("l", &[1]),
    ("한", &[2, 3, 2]),
    ("fi", &[1, 3]),
];
const WIDTH: usize = 200;
const BARS: [usize; 3] = [40, 70, 150];

fn numbers(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn layer(kind: &str, flags: u32, body: &[Vec<u8>]) -> Vec<u8> {
    let name = [numbers(&[kind.len() as u32]), kind.into()].concat();
    [vec![0], name.clone(), vec![0, 0], numbers(&[flags, 0, 0, 0]), name, body.concat()].concat()
}

fn group(kind: &str, members: &[Vec<u8>]) -> Vec<u8> {
    let learning_rates = numbers(&[1, 0]);
    layer(kind, 64, &[numbers(&[members.len() as u32]), members.concat(), learning_rates])
}

/// A matrix whose rows, given as a weight and a bias, heed only the first input.
fn matrix(format: u8, inputs: u32, rows: &[[i8; 2]]) -> Vec<u8> {
    let count = rows.len() as u32;
    let row = |&[weight, bias]: &[i8; 2]| {
        [vec![weight as u8], vec![0; inputs as usize - 1], vec![bias as u8]].concat()
    };
    let values = rows.iter().flat_map(row).collect();
    let padded_scales = [numbers(&[count + 1]), 0.1_f64.to_le_bytes().repeat(rows.len() + 1)];
    [vec![format], numbers(&[count, inputs + 1]), vec![0], values, padded_scales.concat()].concat()
}

/// A file whose model reads every stroke as "l".
fn file(format: u8) -> Vec<u8> {
    let uniform = |inputs, row| matrix(format, inputs, &[row; CELLS as usize]);
    let lstm = |kind, gates: [[i8; 2]; 4]| {
        let gates = gates.map(|gate| uniform(2 * CELLS, gate));
        layer(kind, 0, &[numbers(&[2 * CELLS]), gates.concat()])
    };
    let (open, shut, follow) = ([0, 100], [0, -100], [100, 0]);
    let window = layer("Convolve", 0, &[numbers(&[1, 1])]);
    let network = [
        layer("Input", 0, &[numbers(&[1, 36, 0, 1, 0])]),
        group("Series", &[window, layer("Tanh", 0, &[uniform(9, [-100, 0])])]),
        layer("Maxpool", 0, &[numbers(&[3, 3])]),
        group("XYTranspose", &[lstm("SummLSTM", [open, follow, open, open])]),
        lstm("LSTM", [follow, open, shut, open]),
        group("RTLReversed", &[lstm("LSTM", [follow, open, shut, open])]),
        layer("Softmax", 0, &[matrix(format, CELLS, &[shut, [127, -50], shut, shut, [0, 0]])]),
    ];
    let model = [group("Series", &network), numbers(&[0, 0, 0, 0, BLANK])].concat();
    let lines = SPELLINGS.map(|(text, _)| format!("{text} 0 Common 0\n"));
    let symbols = format!("{}\n{}", SPELLINGS.len(), lines.concat()).into_bytes();
    let spellings = SPELLINGS
        .map(|(_, codes)| [vec![1], numbers(&[codes.len() as u32]), numbers(codes)].concat());
    let recoder = [numbers(&[SPELLINGS.len() as u32]), spellings.concat()].concat();

    let mut file = [numbers(&[24]), vec![0xFF; 24 * 8]].concat();
    for (part, bytes) in [(Part::Model, model), (Part::Symbols, symbols), (Part::Recoder, recoder)]
    {
        let offset = file.len() as u64;
        file[4 + 8 * part as usize..][..8].copy_from_slice(&offset.to_le_bytes());
        file.extend(bytes);
    }
    file
}

fn crop(paper: f32, ink: f32, is_inked: impl Fn(usize, usize) -> bool) -> Vec<f32> {
    (0..48 * WIDTH).map(|at| if is_inked(at % WIDTH, at / WIDTH) { ink } else { paper }).collect()
}

fn is_bar(x: usize, y: usize) -> bool {
    (9..39).contains(&y) && BARS.iter().any(|bar| bar.abs_diff(x) <= 2)
}

fn read(grey: &[f32]) -> Vec<Letter> {
    Lstm::load(&file(INTEGERS)).unwrap().read(grey, WIDTH)
}

/// The text of steps in which some codes have the given probabilities, and the blank the rest.
fn decode(steps: &[&[(usize, f32)]]) -> Vec<(String, f32)> {
    let scores = steps.iter().map(|step| {
        let mut probabilities = [0.0; CODES as usize];
        step.iter().for_each(|&(code, probability)| probabilities[code] = probability);
        probabilities[BLANK as usize] = 1.0 - probabilities.iter().sum::<f32>();
        probabilities.map(f32::ln).to_vec()
    });
    let alphabet = Alphabet::read(&file(INTEGERS), BLANK as usize).unwrap();
    let rounded = |confidence: f32| (confidence * 100.0).round() / 100.0;
    let symbols = alphabet.decode(scores);
    symbols.iter().map(|symbol| (symbol.text.into(), rounded(symbol.confidence))).collect()
}

#[test]
fn letters_are_placed_in_the_crop_whatever_its_contrast() {
    for (paper, ink) in [(1.0, 0.0), (0.6, 0.45), (0.1, 0.9)] {
        let letters = read(&crop(paper, ink, is_bar));
        assert_eq!(letters.len(), BARS.len());
        for (letter, bar) in letters.iter().zip(BARS) {
            assert!(letter.character == 'l' && letter.confidence > 0.9, "{letter:?}");
            assert!((letter.centre - bar as f32).abs() < 6.0, "{letter:?}");
        }
    }
}

#[test]
fn neighbouring_lines_are_left_out() {
    let crowded = crop(1.0, 0.0, |x, y| is_bar(x, y) || (!(5..44).contains(&y) && x % 20 < 6));
    assert_eq!(read(&crowded), read(&crop(1.0, 0.0, is_bar)));
}

#[test]
fn a_blank_crop_has_no_letters() {
    assert_eq!(read(&crop(0.9, 0.89, is_bar)), []);
    assert_eq!(read(&[]), []);
}

#[test]
fn a_repeated_code_is_one_letter_unless_a_blank_parts_it() {
    let symbols = decode(&[&[(1, 0.6)], &[(1, 0.9)], &[], &[(1, 0.8)]]);
    assert_eq!(symbols, [("l".into(), 0.9), ("l".into(), 0.8)]);
}

#[test]
fn a_syllable_survives_a_weak_code() {
    assert_eq!(decode(&[&[(2, 0.9)], &[(3, 0.3)], &[(2, 0.9)]]), [("한".into(), 0.3)]);
    assert_eq!(decode(&[&[(2, 0.9)], &[], &[]]), []);
}

#[test]
fn one_spelling_may_begin_another() {
    let symbols = decode(&[&[(1, 0.9)], &[(3, 0.9)], &[(1, 0.9)]]);
    assert_eq!(symbols, [("fi".into(), 0.9), ("l".into(), 0.9)]);
}

#[test]
fn spaces_and_split_vowels_are_tidied() {
    let letter = |character| Letter { character, centre: 0.0, confidence: 1.0 };
    let letters = tidy(" a  ท\u{E4D}\u{E32}  ".chars().map(letter));
    assert_eq!(letters.iter().map(|letter| letter.character).join(""), "a ท\u{E33}");
}

#[test]
fn a_file_that_cannot_be_used_says_why() {
    let without_parts = [numbers(&[24]), vec![0xFF; 24 * 8]].concat();
    for (bytes, reason) in [
        (file(DOUBLES), "floating-point"),
        (without_parts, "no LSTM model"),
        (b"<!doctype html>".to_vec(), "not a .traineddata file"),
    ] {
        let error = Lstm::load(&bytes).err().unwrap();
        assert!(error.code == Code::Ocr && error.message.contains(reason), "{error}");
    }
}

#[test]
fn threads_can_share_a_model() {
    fn shared<T: Send + Sync>() {}
    shared::<Lstm>();
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn a_truncated_file_is_refused(end: Index) {
        let file = file(INTEGERS);
        prop_assert!(Lstm::load(&file[..end.index(file.len())]).is_err());
    }

    #[test]
    fn a_mutated_file_never_panics(edits in prop::collection::vec(any::<(Index, u8)>(), 1..24)) {
        let mut file = file(INTEGERS);
        for (place, byte) in edits {
            *place.get_mut(&mut file) = byte;
        }
        if let Ok(model) = Lstm::load(&file) {
            let letters = model.read(&crop(1.0, 0.0, |x, y| x < 50 && is_bar(x, y)), WIDTH);
            prop_assert!(letters.iter().all(|letter| (0.0..=1.0).contains(&letter.confidence)));
        }
    }

    #[test]
    fn any_pixels_give_letters_in_order(
        grey in prop::collection::vec(-0.5..1.5_f32, 0..400),
        width in 0..10_usize,
    ) {
        let letters = Lstm::load(&file(INTEGERS)).unwrap().read(&grey, width);
        prop_assert!(letters.is_sorted_by_key(|letter| letter.centre));
    }
}
