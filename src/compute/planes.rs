//! A picture with any number of channels, as it passes through a network.

/// The most pixels that a kernel loads or stores at once.
pub const WIDEST_STRIP: usize = 32;

/// A plane for each channel, row by row. Each plane has spare room after it, so that a kernel may
/// run past the last pixel.
#[derive(Debug, Clone)]
pub struct Planes {
    channels: usize,
    size: [usize; 2],
    values: Vec<f32>,
}

impl Planes {
    /// `size` is the height and the width.
    pub fn zeros(channels: usize, size: [usize; 2]) -> Self {
        Self::in_place_of(Vec::new(), channels, size)
    }

    /// Planes that hold whatever the buffer held.
    pub(super) fn in_place_of(values: Vec<f32>, channels: usize, size: [usize; 2]) -> Self {
        let mut planes = Self { channels, size, values };
        planes.values.resize(planes.values.len().max(channels * planes.pitch()), 0.0);
        planes
    }

    pub(super) fn into_buffer(self) -> Vec<f32> {
        self.values
    }

    pub fn channels(&self) -> usize {
        self.channels
    }

    /// The height and the width.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    pub fn area(&self) -> usize {
        self.size[0] * self.size[1]
    }

    pub fn plane(&self, channel: usize) -> &[f32] {
        &self.values[channel * self.pitch()..][..self.area()]
    }

    pub fn plane_mut(&mut self, channel: usize) -> &mut [f32] {
        let (pitch, area) = (self.pitch(), self.area());
        &mut self.values[channel * pitch..][..area]
    }

    /// Every plane, with its spare room.
    pub(super) fn roomy(&self) -> impl Iterator<Item = &[f32]> {
        self.values.chunks_exact(self.pitch()).take(self.channels)
    }

    pub(super) fn roomy_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let pitch = self.pitch();
        self.values.chunks_exact_mut(pitch).take(self.channels)
    }

    /// An odd number of cache lines, so that one pixel's channels do not evict each other.
    fn pitch(&self) -> usize {
        const CACHE_LINE: usize = 16;
        ((self.area() + WIDEST_STRIP).div_ceil(CACHE_LINE) | 1) * CACHE_LINE
    }
}
