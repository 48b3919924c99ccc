//! The typefaces, and the setting of a line of text in them.

use ab_glyph::{Font, FontArc, FontRef, FontVec, GlyphId, OutlinedGlyph, PxScale, point};

/// Noto Sans, which has the Latin, Greek and Cyrillic alphabets, with any others that it has been lent.
#[derive(Debug, Clone)]
pub struct Fonts {
    /// In the order of [`Face`].
    faces: [FontArc; 3],
    fallbacks: Vec<FontArc>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Face {
    Regular,
    Bold,
    Italic,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Style {
    pub face: Face,
    /// Pixels to the em.
    pub size: f32,
    /// Extra room after each letter, in ems.
    pub tracking: f32,
    pub colour: [u8; 3],
}

impl Style {
    pub fn new(face: Face, size: f32, colour: [u8; 3]) -> Self {
        Self { face, size, tracking: 0.0, colour }
    }

    /// The same, with the letters spread as a run of capitals needs.
    pub fn spaced(self) -> Self {
        Self { tracking: 0.06, ..self }
    }
}

/// A letter in its place along a line.
struct Letter<'a> {
    font: &'a FontArc,
    glyph: GlyphId,
    left: f32,
    right: f32,
}

impl Default for Fonts {
    fn default() -> Self {
        let faces = [ttf_noto_sans::REGULAR, ttf_noto_sans::BOLD, ttf_noto_sans::ITALIC];
        let faces = faces.map(|bytes| FontArc::try_from_slice(bytes).expect("the embedded fonts are well formed"));
        Self { faces, fallbacks: Vec::new() }
    }
}

impl Fonts {
    /// Whether some font here has a shape for `letter`.
    pub fn can_show(&self, letter: char) -> bool {
        letter.is_whitespace() || letter.is_control() || self.find(Face::Regular, letter).is_some()
    }

    /// Keeps font `index` of a font file as a fallback, if it has any of the `wanted` letters.
    pub fn borrow_from(&mut self, file: &[u8], index: u32, wanted: &[char]) {
        let Ok(font) = FontRef::try_from_slice_and_index(file, index) else { return };
        let drawn = |glyph: GlyphId| glyph.0 != 0 && font.outline(glyph).is_some();
        if wanted.iter().any(|&letter| drawn(font.glyph_id(letter))) {
            self.fallbacks.extend(FontVec::try_from_vec_and_index(file.to_vec(), index).map(FontArc::new));
        }
    }

    /// In pixels.
    pub(crate) fn width(&self, text: &str, style: Style) -> f32 {
        self.letters(text, style).last().map_or(0.0, |letter| letter.right)
    }

    /// `style`, made smaller if that is needed for every one of `lines` to fit within `width` pixels.
    pub(crate) fn fit(&self, lines: &[impl AsRef<str>], style: Style, width: f32) -> Style {
        let widest = lines.iter().map(|line| self.width(line.as_ref(), style)).fold(width, f32::max);
        Style { size: style.size * width / widest, ..style }
    }

    /// The shapes of a line that starts at `left` and stands on `baseline`.
    pub(crate) fn outlines(
        &self,
        text: &str,
        style: Style,
        left: f32,
        baseline: f32,
    ) -> impl Iterator<Item = OutlinedGlyph> {
        self.letters(text, style).filter_map(move |Letter { font, glyph, left: along, .. }| {
            let scale = PxScale::from(font.height_unscaled() * unit(font, style));
            font.outline_glyph(glyph.with_scale_and_position(scale, point(left + along, baseline.round())))
        })
    }

    fn letters(&self, text: &str, style: Style) -> impl Iterator<Item = Letter<'_>> {
        let mut pen = 0.0;
        text.chars().filter(|letter| !letter.is_control()).map(move |letter| {
            let missing = (&self.faces[style.face as usize], GlyphId(0));
            let letter = if letter.is_whitespace() { ' ' } else { letter };
            let (font, glyph) = self.find(style.face, letter).unwrap_or(missing);
            let (left, right) = (pen, pen + font.h_advance_unscaled(glyph) * unit(font, style));
            pen = right + style.tracking * style.size;
            Letter { font, glyph, left, right }
        })
    }

    fn find(&self, face: Face, letter: char) -> Option<(&FontArc, GlyphId)> {
        let fonts = std::iter::once(&self.faces[face as usize]).chain(&self.fallbacks);
        fonts.map(|font| (font, font.glyph_id(letter))).find(|(_, glyph)| glyph.0 != 0)
    }
}

/// Pixels to one of the font's own units.
fn unit(font: &FontArc, style: Style) -> f32 {
    style.size / font.units_per_em().unwrap_or(1000.0)
}
