//! The typefaces, and the setting of a line of text in them.

use std::ops::Range;

use ab_glyph::{Font, FontArc, FontRef, FontVec, GlyphId, OutlineCurve, OutlinedGlyph, PxScale, point};

/// Noto Sans and the comic's faces, which have the Latin, Greek and Cyrillic alphabets, with any others that are lent.
#[derive(Debug, Clone)]
pub struct Fonts {
    /// In the order of [`Face`].
    faces: [FontArc; 6],
    /// Each with its index in its file.
    fallbacks: Vec<(FontArc, u32)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Face {
    Regular,
    Bold,
    Italic,
    /// For balloons.
    Hand,
    BoldHand,
    /// For a comic's title and its sound effects.
    Display,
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

/// A letter as a font has it, for a format that embeds fonts.
#[derive(Debug, Clone, PartialEq)]
pub struct Glyph {
    /// An index into [`Fonts::files`].
    pub font: usize,
    pub id: u16,
    /// In ems.
    pub advance: f32,
    /// The bytes of the text that it stands for.
    pub text: Range<usize>,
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
        let faces = [
            ttf_noto_sans::REGULAR,
            ttf_noto_sans::BOLD,
            ttf_noto_sans::ITALIC,
            include_bytes!("../fonts/ComicRelief-Regular.ttf"),
            include_bytes!("../fonts/ComicRelief-Bold.ttf"),
            include_bytes!("../fonts/Bangers-Regular.ttf"),
        ];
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
            let font = FontVec::try_from_vec_and_index(file.to_vec(), index);
            self.fallbacks.extend(font.map(|font| (FontArc::new(font), index)));
        }
    }

    /// The file of each font, with the font's index in it.
    pub fn files(&self) -> impl Iterator<Item = (&[u8], u32)> {
        let fallbacks = self.fallbacks.iter().map(|(font, index)| (font.font_data(), *index));
        self.faces.iter().map(|font| (font.font_data(), 0)).chain(fallbacks)
    }

    /// What a line is set in, from left to right.
    pub fn glyphs(&self, text: &str, face: Face) -> impl Iterator<Item = Glyph> {
        text.char_indices().filter(|(_, letter)| !letter.is_control()).map(move |(at, letter)| {
            let shown = if letter.is_whitespace() { ' ' } else { letter };
            let (font, glyph) = self.find(face, shown).unwrap_or((face as usize, GlyphId(0)));
            let advance = self.font(font).h_advance_unscaled(glyph) / em(self.font(font));
            Glyph { font, id: glyph.0, advance, text: at..at + letter.len_utf8() }
        })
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
            let scale = PxScale::from(font.height_unscaled() * style.size / em(font));
            font.outline_glyph(glyph.with_scale_and_position(scale, point(left + along, baseline.round())))
        })
    }

    /// Whether `face` has every letter of `text` itself.
    pub(crate) fn has_all(&self, text: &str, face: Face) -> bool {
        self.glyphs(text, face).all(|glyph| glyph.font == face as usize)
    }

    /// The curves of a glyph with `y` upwards, and how many of their units make an em.
    pub(crate) fn curves(&self, glyph: &Glyph) -> (Vec<OutlineCurve>, f32) {
        let font = self.font(glyph.font);
        (font.outline(GlyphId(glyph.id)).map_or(Vec::new(), |outline| outline.curves), em(font))
    }

    fn letters(&self, text: &str, style: Style) -> impl Iterator<Item = Letter<'_>> {
        let mut pen = 0.0;
        self.glyphs(text, style.face).map(move |Glyph { font, id, advance, .. }| {
            let (left, right) = (pen, pen + advance * style.size);
            pen = right + style.tracking * style.size;
            Letter { font: self.font(font), glyph: GlyphId(id), left, right }
        })
    }

    fn find(&self, face: Face, letter: char) -> Option<(usize, GlyphId)> {
        let fallbacks = self.faces.len()..self.faces.len() + self.fallbacks.len();
        let understudy = match face {
            Face::Hand => Some(Face::Regular),
            Face::BoldHand | Face::Display => Some(Face::Bold),
            Face::Regular | Face::Bold | Face::Italic => None,
        };
        let fonts = std::iter::once(face).chain(understudy).map(|face| face as usize).chain(fallbacks);
        fonts.map(|font| (font, self.font(font).glyph_id(letter))).find(|(_, glyph)| glyph.0 != 0)
    }

    fn font(&self, index: usize) -> &FontArc {
        self.faces.get(index).unwrap_or_else(|| &self.fallbacks[index - self.faces.len()].0)
    }
}

/// In the font's own units.
fn em(font: &FontArc) -> f32 {
    font.units_per_em().unwrap_or(1000.0)
}
