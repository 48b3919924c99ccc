//! Lines of the source, and the marks of emphasis in them.

use crate::Text;

/// Overwrites each byte that is to be passed over, so that the rest keep their offsets. No source holds it.
pub const ERASED: char = '\0';

/// A line without its line end.
#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    pub raw: &'a str,
    pub offset: u32,
}

/// The lines of `text`, which stands in the source from `offset` on.
pub fn lines(text: &str, offset: u32) -> impl Iterator<Item = Line<'_>> + Clone {
    text.split('\n').scan(offset, |next, raw| {
        let line = Line { raw, offset: *next };
        *next += raw.len() as u32 + 1;
        Some(line)
    })
}

/// What is made of an underscore with no partner on its line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Underscores {
    /// It is kept, as in Fountain.
    Paired,
    /// It is dropped: in printed plays italics run over many lines.
    Loose,
}

impl Line<'_> {
    /// The width of the white space at its start, a tab being four.
    pub fn indent(self) -> usize {
        let margin = self.raw.bytes().take_while(u8::is_ascii_whitespace);
        margin.map(|byte| if byte == b'\t' { 4 } else { 1 }).sum()
    }

    /// The words without emphasis, escapes or anything erased.
    pub fn words(self, underscores: Underscores) -> Text {
        if !self.raw.contains(['*', '_', '\\', ERASED]) {
            return Text::from_pieces([(self.raw, self.offset)]);
        }
        let hidden = marks(self.raw.as_bytes(), underscores);
        let mut start = 0;
        Text::from_pieces(hidden.split(|&is_hidden| is_hidden).map(|shown| {
            let piece = (&self.raw[start..start + shown.len()], self.offset + start as u32);
            start += shown.len() + 1;
            piece
        }))
    }
}

/// Which bytes are marks and not words. All of them are ASCII.
fn marks(bytes: &[u8], underscores: Underscores) -> Vec<bool> {
    let mut hidden = vec![false; bytes.len()];
    let (mut open_stars, mut open_underscores) = (Vec::new(), Vec::new());
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let mut end = at + 1;
        match byte {
            b'\\' if bytes.get(end).is_some_and(|next| br"*_\[]/".contains(next)) => {
                hidden[at] = true;
                end += 1;
            }
            b'_' if underscores == Underscores::Loose => hidden[at] = true,
            b'*' | b'_' => {
                end = at + bytes[at..].iter().take_while(|&&next| next == byte).count();
                let open = if byte == b'*' { &mut open_stars } else { &mut open_underscores };
                let closes = at > 0 && !bytes[at - 1].is_ascii_whitespace() && !open.is_empty();
                let opens = bytes.get(end).is_some_and(|next| !next.is_ascii_whitespace());
                for mark in at..end {
                    if closes && let Some(partner) = open.pop() {
                        hidden[partner] = true;
                        hidden[mark] = true;
                    } else if opens && !closes {
                        open.push(mark);
                    }
                }
            }
            _ => hidden[at] = char::from(byte) == ERASED,
        }
        at = end;
    }
    hidden
}
