//! What the bytes of a PDF string are as letters, and how wide.

use std::collections::{BTreeMap, HashMap};

use lopdf::{Dictionary, Document, Encoding, Object};

use super::file;
use crate::{MAX_BYTES, ReadError};

/// What setting up a font counts for against the limit on unpacking, so that a file cannot have endless ones.
const COST: usize = 1024;

/// In a font descriptor.
const ITALIC_FLAG: i64 = 1 << 6;

pub struct Font<'a> {
    encoding: Option<Encoding<'a>>,
    /// How many bytes each code has.
    pub code_length: usize,
    pub is_italic: bool,
    is_monospaced: bool,
    /// By first code: the last code, and the width of each in ems.
    widths: BTreeMap<u32, (u32, f32)>,
    default_width: Option<f32>,
    glyphs: HashMap<u32, Glyph>,
}

pub struct Glyph {
    pub text: String,
    /// In ems.
    pub width: f32,
}

impl<'a> Font<'a> {
    pub fn of(font: &'a Dictionary, document: &'a Document) -> Result<Self, ReadError> {
        let get = |dictionary: &'a Dictionary, key: &[u8]| dictionary.get_deref(key, document).ok();
        let array = |dictionary, key| {
            get(dictionary, key).and_then(|found| found.as_array().ok()).map_or(&[][..], |found| found)
        };
        let descendant =
            array(font, b"DescendantFonts").first().and_then(|first| follow(first, document).as_dict().ok());
        let map = get(font, b"ToUnicode").and_then(|map| map.as_stream().ok());
        map.map(file::unpack).transpose()?;

        let mut widths = BTreeMap::new();
        if let Some(descendant) = descendant {
            composite_widths(array(descendant, b"W"), document, &mut widths)?;
        } else {
            let first = get(font, b"FirstChar").and_then(number).unwrap_or(0.0) as u32;
            let unit = array(font, b"FontMatrix").first().and_then(number).map_or(0.001, f32::abs);
            for (code, width) in (first.min(255)..256).zip(array(font, b"Widths")) {
                widths.extend(number(follow(width, document)).map(|width| (code, (code, width * unit))));
            }
        }
        file::spend(COST)?;

        let name = get(font, b"BaseFont").and_then(|name| name.as_name().ok()).unwrap_or_default();
        let name = String::from_utf8_lossy(name).to_lowercase();
        let descriptor = get(descendant.unwrap_or(font), b"FontDescriptor").and_then(|found| found.as_dict().ok());
        let flags = descriptor.and_then(|descriptor| get(descriptor, b"Flags")?.as_i64().ok()).unwrap_or(0);
        // With no map, the codes of such a font are only the numbers of its drawings.
        let is_opaque = map.is_none()
            && get(font, b"Encoding")
                .and_then(|name| name.as_name().ok())
                .is_some_and(|name| name.starts_with(b"Identity"));
        Ok(Self {
            encoding: font.get_font_encoding_with_limit(document, MAX_BYTES).ok().filter(|_| !is_opaque),
            code_length: if descendant.is_some() { 2 } else { 1 },
            is_italic: flags & ITALIC_FLAG != 0 || name.contains("italic") || name.contains("oblique"),
            is_monospaced: name.contains("courier") || name.contains("mono"),
            widths,
            default_width: descendant.map(|font| get(font, b"DW").and_then(number).unwrap_or(1000.0) / 1000.0),
            glyphs: HashMap::new(),
        })
    }

    pub fn glyph(&mut self, bytes: &[u8]) -> &Glyph {
        let code = bytes.iter().fold(0, |code, &byte| code << 8 | u32::from(byte));
        self.glyphs.entry(code).or_insert_with(|| {
            let text = self.encoding.as_ref().and_then(|encoding| encoding.bytes_to_string(bytes).ok());
            let text = text.unwrap_or_else(|| char::REPLACEMENT_CHARACTER.to_string());
            let listed = self.widths.range(..=code).next_back().filter(|(_, (last, _))| code <= *last);
            let usual = if self.is_monospaced { 0.6 } else { usual_width(&text) };
            Glyph { width: listed.map(|(_, &(_, width))| width).or(self.default_width).unwrap_or(usual), text }
        })
    }
}

pub fn number(object: &Object) -> Option<f32> {
    object.as_float().ok().filter(|number| number.is_finite())
}

pub fn follow<'a>(object: &'a Object, document: &'a Document) -> &'a Object {
    document.dereference(object).map_or(object, |(_, found)| found)
}

/// The list is made of `first [width width ...]` and `first last width`.
fn composite_widths(
    mut list: &[Object],
    document: &Document,
    widths: &mut BTreeMap<u32, (u32, f32)>,
) -> Result<(), ReadError> {
    let number = |object| number(follow(object, document)).unwrap_or(0.0);
    while let [first, second, rest @ ..] = list {
        let first = u32::from(number(first) as u16);
        if let Ok(each) = follow(second, document).as_array() {
            file::spend(each.len() + 1)?;
            widths.extend((first..).zip(each).map(|(code, width)| (code, (code, number(width) / 1000.0))));
            list = rest;
        } else if let [width, rest @ ..] = rest {
            file::spend(1)?;
            widths.insert(first, (number(second) as u32, number(width) / 1000.0));
            list = rest;
        } else {
            break;
        }
    }
    Ok(())
}

/// Roughly that of Times or Helvetica, whose widths a PDF need not list.
fn usual_width(letter: &str) -> f32 {
    match letter.chars().next().unwrap_or(' ') {
        ' ' | 'i' | 'j' | 'l' | 't' | 'f' | '.' | ',' | ':' | ';' | '\'' | '’' => 0.27,
        'r' | 'I' | '(' | ')' | '[' | ']' | '-' | '!' => 0.33,
        'm' | 'w' => 0.77,
        'M' | 'W' | '—' => 0.92,
        letter if letter.is_uppercase() => 0.68,
        _ => 0.5,
    }
}
