//! A finished picture.

/// Opaque sRGB pixels as red, green, blue and 255, row by row from the top.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    pub fn filled(width: usize, height: usize, colour: [u8; 4]) -> Self {
        Self { width, height, pixels: vec![colour; width * height] }
    }
}
