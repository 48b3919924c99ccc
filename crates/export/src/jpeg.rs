//! Pictures that must be small.

use footlights_mesh::Image;
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};

/// The bytes of a JPEG file of `image`, which must not be empty, or more than 65,535 pixels either way.
pub fn jpeg(image: &Image, quality: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, quality);
    encoder.set_sampling_factor(SamplingFactor::R_4_2_0);
    encoder
        .encode(image.pixels.as_flattened(), image.width as u16, image.height as u16, ColorType::Rgba)
        .expect("an image has a pixel for each place, and memory takes every write");
    bytes
}
