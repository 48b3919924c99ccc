//! Keeps note of the letters that are used, and embeds just those at the end.

use std::collections::BTreeMap;
use std::io::{self, Write};

use footlights_page::Fonts;
use footlights_page::comic::Words;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::file::File;

const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(super) struct Typefaces<'a> {
    fonts: &'a Fonts,
    /// By index into the fonts' files.
    used: BTreeMap<usize, Subset>,
}

struct Subset {
    numbers: GlyphRemapper,
    /// By number in the subset: the advance in ems, and what it stands for.
    letters: BTreeMap<u16, (f32, String)>,
}

impl<'a> Typefaces<'a> {
    pub fn new(fonts: &'a Fonts) -> Self {
        Self { fonts, used: BTreeMap::new() }
    }

    pub fn show(&mut self, Words { text, face, size, .. }: &Words, content: &mut Content) {
        let glyphs: Vec<_> = self.fonts.glyphs(text, *face).collect();
        for run in glyphs.chunk_by(|one, next| one.font == next.font) {
            let subset = self
                .used
                .entry(run[0].font)
                .or_insert_with(|| Subset { numbers: GlyphRemapper::new(), letters: BTreeMap::new() });
            let codes = run.iter().flat_map(|glyph| {
                let number = subset.numbers.remap(glyph.id);
                subset.letters.entry(number).or_insert_with(|| (glyph.advance, text[glyph.text.clone()].to_owned()));
                number.to_be_bytes()
            });
            content.set_font(Name(name_of(run[0].font).as_bytes()), *size).show(Str(&codes.collect::<Vec<_>>()));
        }
    }

    /// Writes the fonts, and the `list` of them.
    pub fn embed(&self, list: Ref, file: &mut File<impl Write>) -> io::Result<()> {
        let mut embedded = Vec::new();
        for (font, (bytes, index)) in self.fonts.files().enumerate() {
            if let Some(subset) = self.used.get(&font) {
                embedded.push((name_of(font), subset.embed(bytes, index, &name_of(font), file)?));
            }
        }
        file.put(list, |chunk, id| {
            chunk.indirect(id).dict().pairs(embedded.iter().map(|(name, font)| (Name(name.as_bytes()), *font)));
        })
    }
}

fn name_of(font: usize) -> String {
    format!("Lettering{font}")
}

impl Subset {
    fn embed(&self, bytes: &[u8], index: u32, name: &str, file: &mut File<impl Write>) -> io::Result<Ref> {
        let program = subsetter::subset(bytes, index, &self.numbers)
            .map_err(|error| io::Error::other(format!("a font could not be embedded: {error}")))?;
        let is_postscript = program.starts_with(b"OTTO");
        let program = file.add_stream(&program, is_postscript.then_some(Name(b"OpenType")))?;
        // Six capitals and a plus mark a font as a subset.
        let name = format!("COMICS+{name}");
        let name = Name(name.as_bytes());
        let descriptor = file.add(|chunk, id| {
            // A viewer uses these measures only to show what is selected, so the same serve for every font.
            let mut descriptor = chunk.font_descriptor(id);
            descriptor.name(name).flags(FontFlags::SYMBOLIC).bbox(Rect::new(-500.0, -400.0, 1500.0, 1200.0));
            descriptor.italic_angle(0.0).ascent(880.0).descent(-220.0).cap_height(740.0).stem_v(90.0);
            descriptor.pair(Name(if is_postscript { b"FontFile3" } else { b"FontFile2" }), program);
        })?;
        let glyphs = file.add(|chunk, id| {
            let mut font = chunk.cid_font(id);
            font.subtype(if is_postscript { CidFontType::Type0 } else { CidFontType::Type2 });
            font.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
            if !is_postscript {
                font.cid_to_gid_map_predefined(Name(b"Identity"));
            }
            let mut widths = font.widths();
            for (&number, (advance, _)) in &self.letters {
                widths.same(number, number, advance * 1000.0);
            }
        })?;
        let mut meanings = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.letters.iter().for_each(|(&number, (_, text))| meanings.pair_with_multiple(number, text.chars()));
        let meanings = file.add_stream(&meanings.finish(), None)?;
        file.add(|chunk, id| {
            let mut font = chunk.type0_font(id);
            font.base_font(name).encoding_predefined(Name(b"Identity-H")).descendant_font(glyphs).to_unicode(meanings);
        })
    }
}
