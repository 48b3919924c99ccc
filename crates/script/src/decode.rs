//! Turns bytes into the one kind of text that the readers see.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::{MAX_BYTES, ReadError, Source};

/// How many bytes or characters at the start of a file are looked at to tell what it is.
const SAMPLE: usize = 4096;

const DOCUMENTS: &[(&[u8], &str)] = &[
    (b"%PDF-", "a PDF"),
    (b"PK\x03\x04", "a ZIP archive or a document such as DOCX"),
    (b"\xD0\xCF\x11\xE0", "an old Word document"),
    (b"{\\rtf", "an RTF document"),
];

const MEDIA: &[(&[u8], &str)] = &[
    (b"\x89PNG", "a PNG image"),
    (b"\xFF\xD8\xFF", "a JPEG image"),
    (b"GIF87a", "a GIF image"),
    (b"GIF89a", "a GIF image"),
    (b"II*\0", "a TIFF image"),
    (b"MM\0*", "a TIFF image"),
    (b"\x1F\x8B", "a gzip archive"),
];

/// The more particular come first, as each may follow an XML declaration.
const MARKUP: &[(&str, &str)] = &[
    ("<finaldraft", "a Final Draft (FDX) document"),
    ("<tei", "a TEI document"),
    ("<html", "an HTML page"),
    ("<!doctype html", "an HTML page"),
    ("<?xml", "an XML document"),
];

/// The text is composed (NFC), has no control characters, and its only white space is space, tab and `\n`.
pub fn decode(bytes: &[u8]) -> Result<Source, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::TooLarge);
    }
    let signed = |table: &[(&[u8], &'static str)]| table.iter().find(|row| bytes.starts_with(row.0)).map(|row| row.1);
    if let Some(kind) = signed(DOCUMENTS) {
        return Err(ReadError::Unsupported { kind });
    }
    if let Some(kind) = signed(MEDIA) {
        return Err(ReadError::Binary { kind });
    }
    let characters = characters(bytes);
    if is_binary(&characters) {
        return Err(ReadError::Binary { kind: "binary data" });
    }
    let text = tidy(&characters);
    if text.trim_start().is_empty() {
        return Err(ReadError::Empty);
    }
    match markup(&text) {
        Some(kind) => Err(ReadError::Unsupported { kind }),
        None => Ok(Source::new(text)),
    }
}

fn characters(bytes: &[u8]) -> Cow<'_, str> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    encoding.decode_without_bom_handling(&bytes[mark..]).0
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16 the high bytes of an alphabet's letters are small numbers, which text in other encodings lacks.
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let is_high_bytes = |parity: usize| {
        let small = sample.iter().skip(parity).step_by(2).filter(|&&byte| byte < b'\t').count();
        small * 4 > sample.len()
    };
    match (is_high_bytes(0), is_high_bytes(1)) {
        (true, false) => return UTF_16BE,
        (false, true) => return UTF_16LE,
        _ => {}
    }
    // One damaged byte should not garble every accent of a file that is otherwise UTF-8.
    let (mut sound, mut damaged) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|letter| !letter.is_ascii()).count();
        damaged += usize::from(!chunk.invalid().is_empty());
    }
    if damaged <= sound { UTF_8 } else { WINDOWS_1252 }
}

fn is_binary(text: &str) -> bool {
    // DOS editors end a file with Ctrl-Z.
    let sample = text.trim_end_matches('\x1A').chars().take(SAMPLE);
    let controls =
        sample.clone().filter(|letter| letter.is_control() && !letter.is_whitespace() && *letter != '\x1B').count();
    controls * 20 > sample.count()
}

fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '\r' => {
                letters.next_if_eq(&'\n');
                tidied.push('\n');
            }
            '\n' | '\t' => tidied.push(letter),
            // A terminal's colour code, in text copied from one.
            '\x1B' if letters.next_if_eq(&'[').is_some() => {
                while letters.next_if(|&code| code.is_ascii_digit() || code == ';').is_some() {}
                letters.next_if(char::is_ascii_alphabetic);
            }
            // A stray byte order mark, a zero-width space, a soft hyphen, a word joiner and the marks of direction.
            '\u{FEFF}' | '\u{200B}' | '\u{AD}' | '\u{2060}' | '\u{200E}' | '\u{200F}' => {}
            _ if letter.is_whitespace() => tidied.push(' '),
            _ if letter.is_control() => {}
            _ => tidied.push(letter),
        }
    }
    if is_nfc_quick(tidied.chars()) == IsNormalized::Yes { tidied } else { tidied.nfc().collect() }
}

fn markup(text: &str) -> Option<&'static str> {
    let opening = text.trim_start().chars().take(SAMPLE).collect::<String>().to_lowercase();
    MARKUP.iter().find(|(tag, _)| opening.starts_with('<') && opening.contains(tag)).map(|&(_, kind)| kind)
}
