//! Turns bytes into the one kind of text that the readers see.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::ReadError;

/// How many bytes or characters at the start of a file are looked at to tell what it is.
const SAMPLE: usize = 4096;

/// With fewer letters outside ASCII than this, one Latin code page cannot be told from another.
const TELLING_LETTERS: usize = 12;

/// What Mac Roman has after a small letter and no Windows code page does: á, à, â, ç, é, è, ê, ’, ”, — and ….
const MAC_BYTES: &[u8] = b"\x87\x88\x89\x8D\x8E\x8F\x90\xD5\xD3\xD1\xC9";

/// The text of a file, made [`tidy`].
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    let characters = characters(bytes);
    if is_binary(&characters) {
        return Err(ReadError::Binary { kind: "binary data" });
    }
    let text = tidy(&characters);
    if text.trim_start().is_empty() { Err(ReadError::Empty) } else { Ok(text) }
}

/// The text of a file, just as it is.
pub fn characters(bytes: &[u8]) -> Cow<'_, str> {
    let utf32 = |units: &[u8], number: fn([u8; 4]) -> u32| {
        let letters = units.as_chunks().0.iter().map(|&unit| char::from_u32(number(unit)));
        letters.map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    match bytes {
        [0xFF, 0xFE, 0, 0, units @ ..] => utf32(units, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, units @ ..] => utf32(units, u32::from_be_bytes),
        _ => {
            let (encoding, mark) = encoding_of(bytes);
            encoding.decode_without_bom_handling(&bytes[mark..]).0
        }
    }
}

/// The encoding of a text that is not in UTF-32, and the length of the mark that it starts with, if any.
pub fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0))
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
    if damaged <= sound { UTF_8 } else { declared_encoding(sample).unwrap_or_else(|| legacy_encoding(bytes)) }
}

/// The encoding that an XML declaration names. An editor may have saved the file in another, so UTF-8 is not believed.
fn declared_encoding(sample: &[u8]) -> Option<&'static Encoding> {
    let declaration = sample.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let (_, value) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    let encoding = Encoding::for_label(value.split(['"', '\'']).nth(1)?.as_bytes())?;
    (encoding.output_encoding() != UTF_8).then_some(encoding)
}

fn legacy_encoding(bytes: &[u8]) -> &'static Encoding {
    let start = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0).saturating_sub(SAMPLE);
    let sample = &bytes[start..bytes.len().min(start + 64 * SAMPLE)];
    let count = |test: fn(u8, u8) -> bool| sample.windows(2).filter(|pair| test(pair[0], pair[1])).count();
    let letters = count(|_, byte| matches!(byte, 0x80..=0x90 | 0x98..=0x9F | 0xA1..));
    let is_latin = count(|before, byte| !before.is_ascii() && !byte.is_ascii()) * 3 <= letters;
    let like_a_mac = count(|before, byte| before.is_ascii_lowercase() && MAC_BYTES.contains(&byte));
    if is_latin && like_a_mac * 4 > letters {
        return MACINTOSH;
    }
    // Windows-1252 has signs such as ³ and ¹ where other code pages have letters.
    let signs = count(|before, byte| {
        before.is_ascii_alphabetic() && b"\xA3\xA5\xAF\xB1\xB3\xB6\xB9\xBC\xBE\xBF".contains(&byte)
    });
    if is_latin && letters < TELLING_LETTERS && signs == 0 {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, start + sample.len() == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}

fn is_binary(text: &str) -> bool {
    // DOS editors end a file with Ctrl-Z.
    let sample = text.trim_end_matches('\x1A').chars().take(SAMPLE);
    let controls =
        sample.clone().filter(|letter| letter.is_control() && !letter.is_whitespace() && *letter != '\x1B').count();
    controls * 20 > sample.count()
}

/// The text composed (NFC), with no control characters, and with space, tab and `\n` as its only white space.
pub fn tidy(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t')) {
        return text.to_owned();
    }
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
            // The ligatures of typeset text, such as ﬁ.
            '\u{FB00}'..='\u{FB06}' => tidied.extend(letter.nfkc()),
            _ if letter.is_whitespace() => tidied.push(' '),
            _ if letter.is_control() => {}
            _ => tidied.push(letter),
        }
    }
    if is_nfc_quick(tidied.chars()) == IsNormalized::Yes { tidied } else { tidied.nfc().collect() }
}
