//! Still pictures.

use footlights_mesh::Image;

/// The bytes of a PNG file of `image`, which must not be empty.
pub fn png(image: &Image) -> Vec<u8> {
    let rgb: Vec<u8> = image.pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width as u32, image.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&rgb).and_then(|()| writer.finish()))
        .expect("an image has a pixel for each place, and memory takes every write");
    bytes
}
