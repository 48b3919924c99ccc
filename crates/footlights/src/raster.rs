//! Decodes PNG and JPEG files.

use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// In pixels.
pub(crate) const LONGEST_SIDE: usize = 8192;
const DAMAGED: &str = "it is damaged";

/// A picture as its file has it, which is never empty.
pub(crate) struct Raster {
    levels: Vec<u8>,
    channels: usize,
    /// As it is stored, before it is turned.
    width: usize,
    height: usize,
    /// Which way up a camera was held, as Exif numbers it: from 1, for upright, to 8.
    orientation: u16,
}

impl Raster {
    /// The error is a clause that says what is wrong with the file.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::png(bytes),
            [0xff, 0xd8, ..] => Self::jpeg(bytes),
            _ => Err("it is not a PNG or a JPEG".to_owned()),
        }
    }

    /// Its width and height, the right way up.
    pub fn size(&self) -> (usize, usize) {
        if self.orientation >= 5 { (self.height, self.width) } else { (self.width, self.height) }
    }

    /// Red, green, blue and alpha.
    pub fn pixel(&self, column: usize, row: usize) -> [u8; 4] {
        let (x, y) = if self.orientation >= 5 { (row, column) } else { (column, row) };
        let x = if matches!(self.orientation, 2 | 3 | 7 | 8) { self.width - 1 - x } else { x };
        let y = if matches!(self.orientation, 3 | 4 | 6 | 7) { self.height - 1 - y } else { y };
        match self.levels[(y * self.width + x) * self.channels..][..self.channels] {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [red, green, blue] => [red, green, blue, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            ref grey => [grey[0], grey[0], grey[0], 255],
        }
    }

    fn png(bytes: &[u8]) -> Result<Self, String> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let header = decoder.read_header_info().map_err(|_| DAMAGED)?;
        let size = within_limit((header.width as usize, header.height as usize))?;
        let mut reader = decoder.read_info().map_err(|_| DAMAGED)?;
        let mut levels = vec![0; reader.output_buffer_size().ok_or(DAMAGED)?];
        reader.next_frame(&mut levels).map_err(|_| DAMAGED)?;
        Self::new(levels, size, 1)
    }

    fn jpeg(bytes: &[u8]) -> Result<Self, String> {
        let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
        let mut decoder =
            JpegDecoder::new_with_options(Cursor::new(bytes), options.jpeg_set_out_colorspace(ColorSpace::RGB));
        decoder.decode_headers().map_err(|_| DAMAGED)?;
        let size = within_limit(decoder.dimensions().ok_or(DAMAGED)?)?;
        // The decoder makes up in grey whatever is cut off, so the mark that ends the picture is looked for here.
        if !has_its_end(bytes) {
            return Err(DAMAGED.to_owned());
        }
        let orientation = decoder.exif().and_then(|exif| orientation(exif)).unwrap_or(1);
        Self::new(decoder.decode().map_err(|_| DAMAGED)?, size, orientation)
    }

    fn new(levels: Vec<u8>, (width, height): (usize, usize), orientation: u16) -> Result<Self, String> {
        let channels = levels.len().checked_div(width * height).filter(|channels| (1..=4).contains(channels));
        Ok(Self { channels: channels.ok_or(DAMAGED)?, levels, width, height, orientation })
    }
}

fn within_limit((width, height): (usize, usize)) -> Result<(usize, usize), String> {
    if width.max(height) > LONGEST_SIDE {
        return Err(format!("it is {width}x{height}, and a picture may be up to {LONGEST_SIDE} pixels a side"));
    }
    Ok((width, height))
}

/// Whether a JPEG's last marker comes after its headers, in which a thumbnail may have one of its own.
fn has_its_end(jpeg: &[u8]) -> bool {
    const SCAN: u8 = 0xda;
    let mut rest = &jpeg[2..];
    while let &[0xff, marker, high, low, ..] = rest
        && marker != SCAN
    {
        let length = if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == [0xff, 0xd9])
}

/// The one tag that is needed from the first directory of an Exif block.
fn orientation(exif: &[u8]) -> Option<u16> {
    const TAG: u16 = 0x0112;
    const ENTRY: usize = 12;
    let is_big_endian = exif.starts_with(b"MM");
    let short = |at: usize| {
        let bytes = *exif.get(at..)?.first_chunk()?;
        Some(if is_big_endian { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) })
    };
    let directory = usize::from(short(if is_big_endian { 6 } else { 4 })?);
    let mut entries = (0..usize::from(short(directory)?)).map(|entry| directory + 2 + entry * ENTRY);
    short(entries.find(|&entry| short(entry) == Some(TAG))? + 8).filter(|way| (1..=8).contains(way))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_photograph_is_turned_the_way_that_its_camera_was_held() {
        let exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0";
        let raster = Raster::new(vec![1, 2, 3, 4, 5, 6], (3, 2), orientation(exif).unwrap()).unwrap();
        assert_eq!(raster.size(), (2, 3));
        assert_eq!([(0, 0), (1, 0), (0, 2)].map(|(column, row)| raster.pixel(column, row)[0]), [4, 1, 6]);
        assert_eq!(orientation(&exif[..14]), None);
    }
}
