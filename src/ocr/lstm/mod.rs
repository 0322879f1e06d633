//! Reads a line of text with the LSTM model of a Tesseract `.traineddata` file.

mod alphabet;
mod file;
mod line;
mod matrix;
mod network;
#[cfg(test)]
mod tests;

use itertools::Itertools;

use self::alphabet::{Alphabet, Symbol};
use self::file::{Part, Reader};
use self::line::Line;
use self::network::{Network, STRIDE};
use super::Letter;
use crate::diagnostic::Result;

/// The line model of one language or script.
pub struct Lstm {
    network: Network,
    alphabet: Alphabet,
}

impl Lstm {
    /// Reads a `.traineddata` file that is not compressed.
    ///
    /// # Errors
    /// If the file is damaged, or has no LSTM model in integers.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let mut model = Reader::open(bytes, Part::Model)?;
        let network = Network::read(&mut model)?;
        let _description = model.list::<1>()?;
        let [_flags, _iterations, _samples, blank] = model.numbers()?;
        file::check(blank < network.codes())?;
        Ok(Self { network, alphabet: Alphabet::read(bytes, blank)? })
    }

    /// The letters and spaces of a straight line, from left to right as printed.
    ///
    /// `grey` has rows of `width` values from 0 (black) to 1 (white). The text may be light on
    /// dark, and the edges of the lines above and below may show.
    pub fn read(&self, grey: &[f32], width: usize) -> Vec<Letter> {
        let Some(line) = Line::prepare(grey, width, self.network.height) else { return Vec::new() };
        let symbols = self.alphabet.decode(self.network.run(&line));
        tidy(symbols.into_iter().flat_map(|Symbol { text, step, confidence }| {
            // The models name a letter just before they reach its middle.
            let centre = line.source_x((step + 1.0) * STRIDE as f32);
            text.chars().map(move |character| Letter { character, centre, confidence })
        }))
    }
}

/// Leaves single spaces, only between words, and joins the halves of the Thai vowel sara am.
fn tidy(letters: impl Iterator<Item = Letter>) -> Vec<Letter> {
    let letters = letters.skip_while(|letter| letter.character == ' ');
    let joined = letters.coalesce(|a, b| match (a.character, b.character) {
        (' ', ' ') => Ok(a),
        ('\u{E4D}', '\u{E32}') => Ok(Letter { character: '\u{E33}', ..b }),
        _ => Err((a, b)),
    });
    let mut letters = joined.collect_vec();
    letters.pop_if(|last| last.character == ' ');
    letters
}
