//! The `.traineddata` container, and the little-endian values in its parts.

use crate::diagnostic::{Code, Error, Result};

/// The parts that a line model needs, by their place in the table of contents.
#[derive(Clone, Copy)]
pub enum Part {
    Model = 17,
    Symbols = 21,
    Recoder = 22,
}

/// The bytes that are still to be read. No length in them is trusted.
#[derive(Clone, Copy)]
pub struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    /// Starts at a part of the file.
    pub fn open(file: &'a [u8], part: Part) -> Result<Self> {
        let offsets = Self(file).list()?;
        let offset = offsets.get(part as usize).map(|&bytes| i64::from_le_bytes(bytes));
        let offset = offset.and_then(|offset| usize::try_from(offset).ok());
        let offset = offset.ok_or_else(|| unusable("it has no LSTM model"))?;
        file.get(offset..).map(Self).ok_or_else(damaged)
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(damaged)
    }

    pub fn byte(&mut self) -> Result<u8> {
        Ok(self.bytes(1)?[0])
    }

    /// The next `N` numbers of 32 bits.
    pub fn numbers<const N: usize>(&mut self) -> Result<[usize; N]> {
        let (numbers, _) = self.bytes(4 * N)?.as_chunks();
        Ok(std::array::from_fn(|index| u32::from_le_bytes(numbers[index]) as usize))
    }

    /// A count, and then that many items of `SIZE` bytes.
    pub fn list<const SIZE: usize>(&mut self) -> Result<&'a [[u8; SIZE]]> {
        let [count] = self.numbers()?;
        Ok(self.bytes(count.saturating_mul(SIZE))?.as_chunks().0)
    }

    /// The first word of the next line of text.
    pub fn first_word(&mut self) -> Result<&'a str> {
        let end = self.0.iter().position(|&byte| byte == b'\n').ok_or_else(damaged)?;
        let line = str::from_utf8(self.bytes(end + 1)?).ok();
        line.and_then(|line| line.split_ascii_whitespace().next()).ok_or_else(damaged)
    }
}

/// Fails unless something holds that is true of every sound file.
pub fn check(sound: bool) -> Result<()> {
    if sound { Ok(()) } else { Err(damaged()) }
}

pub fn damaged() -> Error {
    unusable("it is damaged, or is not a .traineddata file")
}

pub fn unusable(reason: &str) -> Error {
    Error::new(Code::Ocr, format!("The OCR language file cannot be used: {reason}."))
        .with_hint("Use the file for this language from Tesseract's tessdata_fast.")
}
