//! A picture as the encoder takes it: BT.601 luma, and chroma at half size, in the limited range.

use footlights_mesh::Image;
use openh264::formats::YUVSource;

/// A frame that is ready to be encoded. Making one needs no encoder, so it can be done on any thread.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frame {
    width: usize,
    height: usize,
    luma: Vec<u8>,
    blue: Vec<u8>,
    red: Vec<u8>,
}

impl Frame {
    /// `image` has an even width and height.
    pub fn of(image: &Image) -> Self {
        let (width, height) = (image.width, image.height);
        let luma = image.pixels.iter().map(|&pixel| luma(pixel)).collect();
        let (mut blue, mut red) = (vec![0; width * height / 4], vec![0; width * height / 4]);
        let chroma_rows = blue.chunks_exact_mut(width / 2).zip(red.chunks_exact_mut(width / 2));
        for (rows, (blue, red)) in image.pixels.chunks_exact(2 * width).zip(chroma_rows) {
            let (upper, lower) = rows.split_at(width);
            let squares = upper.as_chunks::<2>().0.iter().zip(lower.as_chunks::<2>().0);
            for ((upper, lower), (blue, red)) in squares.zip(blue.iter_mut().zip(red)) {
                (*blue, *red) = chroma([upper[0], upper[1], lower[0], lower[1]]);
            }
        }
        Self { width, height, luma, blue, red }
    }
}

// Both kernels read a pixel as one word and work in 16 bits, which lets the compiler do eight at a time.

fn luma(pixel: [u8; 4]) -> u8 {
    let pixel = u32::from_le_bytes(pixel);
    let [red, green, blue] = [0, 8, 16].map(|shift| (pixel >> shift & 0xff) as u16);
    ((66 * red + 129 * green + 25 * blue + (16 << 8) + 128) >> 8) as u8
}

fn chroma(square: [[u8; 4]; 4]) -> (u8, u8) {
    const RED_AND_BLUE: u32 = 0x00ff_00ff;
    const NEUTRAL: u16 = (128 << 8) + 128;
    let square = square.map(u32::from_le_bytes);
    let outer: u32 = square.iter().map(|pixel| pixel & RED_AND_BLUE).sum();
    let middle: u32 = square.iter().map(|pixel| pixel >> 8 & 0xff).sum();
    let [red, green, blue] = [outer, middle, outer >> 16].map(|sum| (sum as u16 + 2) >> 2);
    (
        ((NEUTRAL + 112 * blue - 38 * red - 74 * green) >> 8) as u8,
        ((NEUTRAL + 112 * red - 94 * green - 18 * blue) >> 8) as u8,
    )
}

impl YUVSource for Frame {
    fn dimensions(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    fn strides(&self) -> (usize, usize, usize) {
        (self.width, self.width / 2, self.width / 2)
    }

    fn y(&self) -> &[u8] {
        &self.luma
    }

    fn u(&self) -> &[u8] {
        &self.blue
    }

    fn v(&self) -> &[u8] {
        &self.red
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colour_bars_have_the_values_in_the_standard() {
        for (rgb, expected) in [
            ([0, 0, 0], [16, 128, 128]),
            ([255, 255, 255], [235, 128, 128]),
            ([255, 0, 0], [81, 90, 240]),
            ([0, 255, 0], [145, 54, 34]),
            ([0, 0, 255], [41, 240, 110]),
        ] {
            let frame = Frame::of(&Image::filled(2, 2, [rgb[0], rgb[1], rgb[2], 255]));
            let found = [frame.luma[3], frame.blue[0], frame.red[0]];
            assert!(found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 1), "{found:?}");
        }
    }
}
