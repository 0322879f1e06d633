//! Linear models over structs of floats.

use bytemuck::Pod;

/// The sum of some cues, each times its weight. All the fields of their type are `f32`.
pub fn weighed<T: Pod>(cues: &T, weights: &T) -> f32 {
    let floats = |all| bytemuck::cast_slice::<T, f32>(std::slice::from_ref(all));
    floats(cues).iter().zip(floats(weights)).map(|(cue, weight)| cue * weight).sum()
}

/// A cue that holds or does not.
pub fn whether(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}

/// The chance that has these log-odds.
pub fn logistic(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}
