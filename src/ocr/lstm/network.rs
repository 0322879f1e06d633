//! The network, from the pixels of a line to the probability of each code at each step along it.
//!
//! The format allows any tree of layers, but the published models differ only in their sizes: a
//! convolution, pooling, an LSTM down each column, LSTMs along the line, and a softmax.

use std::ops::RangeInclusive;

use itertools::{iproduct, izip};
use wide::f32x16;

use super::file::{Reader, check, unusable};
use super::line::Line;
use super::matrix::{LANES, Matrix, quantise, sigmoid, tanh};
use crate::diagnostic::Result;

/// The side of the squares that are pooled, and so the pixels in a step along the line.
pub const STRIDE: usize = 3;
/// The side of the convolution's window.
const WINDOW: usize = 3;
/// The published models take lines of 36 or 48 pixels.
const HEIGHTS: RangeInclusive<usize> = 12..=128;
/// The flag of a group of layers that ends in a list of learning rates.
const HAS_LEARNING_RATES: usize = 64;
/// What a cell can remember is clipped to this, as it was in training.
const MEMORY_LIMIT: f32 = 100.0;

pub struct Network {
    /// The rows of pixels that it takes.
    pub height: usize,
    convolution: Matrix,
    /// Its last output stands for a whole column.
    down: Recurrent,
    along: Vec<(Direction, Recurrent)>,
    softmax: Matrix,
}

enum Direction {
    Rightward,
    Leftward,
}

impl Network {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        group(reader, "Series", |reader| {
            header(reader, "Input")?;
            let [_batch, height, _width, channels, _loss] = reader.numbers()?;
            supported(HEIGHTS.contains(&height) && channels == 1)?;
            let convolution = group(reader, "Series", |reader| {
                header(reader, "Convolve")?;
                supported(reader.numbers()? == [WINDOW / 2; 2])?;
                header(reader, "Tanh")?;
                Matrix::read(reader, WINDOW * WINDOW)
            })?;
            header(reader, "Maxpool")?;
            supported(reader.numbers()? == [STRIDE; 2] && convolution.rows == LANES)?;
            let down = group(reader, "XYTranspose", |reader| {
                Recurrent::read(reader, "SummLSTM", convolution.rows)
            })?;

            let (mut along, mut inputs) = (Vec::new(), down.cells());
            loop {
                let read = |reader: &mut Reader| Recurrent::read(reader, "LSTM", inputs);
                let (direction, layer) = match next_kind(*reader)? {
                    b"LSTM" => (Direction::Rightward, read(reader)?),
                    b"RTLReversed" => (Direction::Leftward, group(reader, "RTLReversed", read)?),
                    _ => break,
                };
                inputs = layer.cells();
                along.push((direction, layer));
            }
            header(reader, "Softmax")?;
            Ok(Self { height, convolution, down, along, softmax: Matrix::read(reader, inputs)? })
        })
    }

    /// How many codes it tells apart.
    pub fn codes(&self) -> usize {
        self.softmax.rows
    }

    /// For each step from left to right, the logarithm of each code's probability.
    pub fn run(&self, line: &Line) -> impl Iterator<Item = Vec<f32>> {
        let column = |step| {
            let mut state = self.down.start();
            for row in 0..self.height / STRIDE {
                self.down.advance(&mut state, &self.features(line, step * STRIDE, row * STRIDE));
            }
            state.output
        };
        let mut steps: Vec<_> = (0..line.width() / STRIDE).map(column).collect();
        for (direction, layer) in &self.along {
            let mut state = layer.start();
            let advance = |step: &mut Vec<i16>| {
                layer.advance(&mut state, step);
                step.clone_from(&state.output);
            };
            match direction {
                Direction::Rightward => steps.iter_mut().for_each(advance),
                Direction::Leftward => steps.iter_mut().rev().for_each(advance),
            }
        }
        steps.into_iter().map(|step| {
            let scores = self.softmax.apply(&step).flat_map(f32x16::to_array);
            log_softmax(scores.take(self.codes()).collect())
        })
    }

    /// The convolution, pooled over one square. Tanh keeps order, so it can come last.
    fn features(&self, line: &Line, left: usize, top: usize) -> [i16; LANES] {
        let mut strongest = f32x16::splat(f32::MIN);
        for (x, y) in iproduct!(left..left + STRIDE, top..top + STRIDE) {
            let mut window = [0; WINDOW * WINDOW + 1];
            for (offset, column) in window.chunks_exact_mut(WINDOW).enumerate() {
                column.copy_from_slice(&line.framed_column(x + offset)[y..y + WINDOW]);
            }
            strongest = self.convolution.apply(&window).fold(strongest, f32x16::fast_max);
        }
        quantise(tanh(strongest))
    }
}

fn log_softmax(mut scores: Vec<f32>) -> Vec<f32> {
    let peak = scores.iter().copied().fold(f32::MIN, f32::max);
    let total = peak + scores.iter().map(|score| (score - peak).exp()).sum::<f32>().ln();
    scores.iter_mut().for_each(|score| *score -= total);
    scores
}

/// An LSTM layer: the matrices of the candidate, and of the input, forget and output gates.
struct Recurrent([Matrix; 4]);

struct State {
    memory: Vec<f32x16>,
    output: Vec<i16>,
    /// The input and then the last output. It is kept only to reuse its allocation.
    joined: Vec<i16>,
}

impl Recurrent {
    fn read(reader: &mut Reader, kind: &str, inputs: usize) -> Result<Self> {
        header(reader, kind)?;
        let [joined] = reader.numbers()?;
        let mut gate = || Matrix::read(reader, joined);
        let layer = Self([gate()?, gate()?, gate()?, gate()?]);
        check(layer.0.iter().all(|gate| gate.rows + inputs == joined))?;
        supported(layer.cells().is_multiple_of(LANES))?;
        Ok(layer)
    }

    fn cells(&self) -> usize {
        self.0[0].rows
    }

    fn start(&self) -> State {
        let memory = vec![f32x16::ZERO; self.cells() / LANES];
        State { memory, output: vec![0; self.cells()], joined: Vec::new() }
    }

    fn advance(&self, State { memory, output, joined }: &mut State, input: &[i16]) {
        joined.clear();
        joined.extend_from_slice(input);
        joined.extend_from_slice(output);
        let [candidate, admit, keep, emit] = self.0.each_ref().map(|gate| gate.apply(joined));
        let limit = f32x16::splat(MEMORY_LIMIT);
        for (memory, output, candidate, admit, keep, emit) in
            izip!(memory, output.as_chunks_mut().0, candidate, admit, keep, emit)
        {
            let sum = *memory * sigmoid(keep) + tanh(candidate) * sigmoid(admit);
            *memory = sum.fast_clamp(-limit, limit);
            *output = quantise(tanh(*memory) * sigmoid(emit));
        }
    }
}

/// The kind of the layer that comes next.
fn next_kind(mut reader: Reader<'_>) -> Result<&[u8]> {
    reader.byte()?;
    Ok(reader.list::<1>()?.as_flattened())
}

/// Reads what every layer begins with, and returns its flags.
fn header(reader: &mut Reader, kind: &str) -> Result<usize> {
    supported(next_kind(*reader)? == kind.as_bytes())?;
    // A zero, the kind, and two switches for training.
    reader.bytes(1 + 4 + kind.len() + 2)?;
    let [flags, _inputs, _outputs, _weights] = reader.numbers()?;
    let _name = reader.list::<1>()?;
    Ok(flags)
}

/// Reads a layer that holds others.
fn group<T>(
    reader: &mut Reader,
    kind: &str,
    read_members: impl FnOnce(&mut Reader) -> Result<T>,
) -> Result<T> {
    let flags = header(reader, kind)?;
    let [_count] = reader.numbers()?;
    let members = read_members(reader)?;
    if flags & HAS_LEARNING_RATES != 0 {
        reader.list::<4>()?;
    }
    Ok(members)
}

fn supported(usual: bool) -> Result<()> {
    if usual { Ok(()) } else { Err(unusable("its network is damaged, or of an unusual design")) }
}
