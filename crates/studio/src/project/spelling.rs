//! How a text is spelt in its file: its encoding, its byte order mark and its line ends. Saving keeps all three.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use footlights_script::{characters, encoding_of};

#[derive(Debug, Clone)]
pub struct Spelling {
    code: Code,
    has_mark: bool,
    usual_end: &'static str,
    /// That of each line, if they are not all alike.
    ends: Vec<&'static str>,
}

#[derive(Debug, Clone, Copy)]
enum Code {
    Utf32 { is_big_endian: bool },
    Named(&'static Encoding),
}

const ENDS: [&str; 3] = ["\r", "\r\n", "\n"];

impl Spelling {
    /// With the text, whose line ends are made `\n`.
    pub fn read(bytes: &[u8]) -> (Self, String) {
        let (code, has_mark) = match bytes {
            [0xFF, 0xFE, 0, 0, ..] => (Code::Utf32 { is_big_endian: false }, true),
            [0, 0, 0xFE, 0xFF, ..] => (Code::Utf32 { is_big_endian: true }, true),
            _ => {
                let (encoding, mark) = encoding_of(bytes);
                (Code::Named(encoding), mark > 0)
            }
        };
        let raw = characters(bytes);
        let mut ends = ends_in(&raw);
        let usual_end = ENDS.into_iter().max_by_key(|end| ends.iter().filter(|it| *it == end).count()).unwrap_or("\n");
        if ends.iter().all(|end| *end == usual_end) {
            ends.clear();
        }
        (Self { code, has_mark, usual_end, ends }, with_plain_ends(&raw))
    }

    pub fn name(&self) -> &'static str {
        match self.code {
            Code::Utf32 { .. } => "UTF-32",
            Code::Named(encoding) => encoding.name(),
        }
    }

    /// For when the text `old` has become `new`: the lines above and below the change keep their own ends.
    pub fn after(&self, old: &str, new: &str) -> Self {
        if self.ends.is_empty() {
            return self.clone();
        }
        let [old, new] = [old, new].map(|text| text.split('\n').collect::<Vec<_>>());
        let most = old.len().min(new.len()) - 1;
        let above = old.iter().zip(&new).take(most).take_while(|(old, new)| old == new).count();
        // The last line that differs still ends as it did.
        let below =
            old.iter().rev().zip(new.iter().rev()).take(most - above).take_while(|(old, new)| old == new).count();
        let mut ends = self.ends.clone();
        ends.splice(above..ends.len() - below, vec![self.usual_end; new.len() - 1 - above - below]);
        Self { ends, ..*self }
    }

    pub fn in_utf8(self) -> Self {
        Self { code: Code::Named(UTF_8), ..self }
    }

    /// `None` if the encoding lacks one of its letters.
    pub fn write(&self, text: &str) -> Option<Vec<u8>> {
        let mut raw = String::from(if self.has_mark { "\u{feff}" } else { "" });
        for (at, line) in text.split_inclusive('\n').enumerate() {
            match line.strip_suffix('\n') {
                // Those two ends together would be read as one.
                Some("") if raw.ends_with('\r') && *self.ends.get(at).unwrap_or(&self.usual_end) == "\n" => raw += "\r",
                Some(words) => raw.extend([words, self.ends.get(at).unwrap_or(&self.usual_end)]),
                None => raw += line,
            }
        }
        let letters = raw.chars().map(u32::from);
        match self.code {
            Code::Utf32 { is_big_endian: true } => Some(letters.flat_map(u32::to_be_bytes).collect()),
            Code::Utf32 { is_big_endian: false } => Some(letters.flat_map(u32::to_le_bytes).collect()),
            Code::Named(it) if it == UTF_8 => Some(raw.into_bytes()),
            Code::Named(it) if it == UTF_16BE => Some(raw.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Code::Named(it) if it == UTF_16LE => Some(raw.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Code::Named(encoding) => {
                // A few letters are encoded as others, and those that cannot be are spelt out as HTML would.
                let bytes = encoding.encode(&raw).0;
                (encoding.decode_without_bom_handling(&bytes).0 == raw).then(|| bytes.into_owned())
            }
        }
    }
}

pub fn with_plain_ends(text: &str) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

fn ends_in(raw: &str) -> Vec<&'static str> {
    let end = |(at, _): (usize, &str)| match &raw.as_bytes()[at..] {
        [b'\r', b'\n', ..] => Some("\r\n"),
        [b'\r', ..] => Some("\r"),
        _ => (!raw[..at].ends_with('\r')).then_some("\n"),
    };
    raw.match_indices(['\r', '\n']).filter_map(end).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn retyped(bytes: &[u8], from: &str, to: &str) -> Option<Vec<u8>> {
        let (spelling, old) = Spelling::read(bytes);
        assert_eq!(spelling.write(&old).as_deref(), Some(bytes));
        let new = old.replacen(from, to, 1);
        spelling.after(&old, &new).write(&new)
    }

    #[test]
    fn lines_that_are_not_touched_keep_their_own_ends() {
        let mixed = b"a\r\nb\nc\r\nd\re\r\n";
        assert_eq!(retyped(mixed, "b", "x\ny").unwrap(), b"a\r\nx\r\ny\nc\r\nd\re\r\n");
        assert_eq!(retyped(mixed, "b\nc\n", "").unwrap(), b"a\r\nd\re\r\n");
        assert_eq!(retyped(mixed, "a\nb\nc\nd\ne\n", "").unwrap(), b"");
        assert_eq!(retyped(b"a\rb\nc\n", "b", "").unwrap(), b"a\r\rc\n");
    }

    #[test]
    fn a_letter_that_the_encoding_lacks_is_not_written_as_another() {
        assert_eq!(retyped(b"Caf\xE9 noir", "noir", "crème").unwrap(), b"Caf\xE9 cr\xE8me");
        assert_eq!(retyped(b"Caf\xE9 noir", "noir", "Łódź"), None);
    }
}
