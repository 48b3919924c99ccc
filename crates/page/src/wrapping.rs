//! Measures type, and breaks it into lines of some width.

use crate::drawing::Type;
use crate::fonts::{Fonts, Style};

impl Fonts {
    pub(crate) fn measure(&self, text: &str, style: Type) -> f32 {
        self.width(text, Style::new(style.face, style.size, [style.grey; 3]))
    }

    /// A word in pieces no wider than `width`. All but a very long one is a single piece.
    pub(crate) fn break_word<'w>(&self, word: &'w str, style: Type, width: f32) -> Vec<&'w str> {
        let (mut pieces, mut start, mut filled) = (Vec::new(), 0, 0.0);
        for (at, letter) in word.char_indices() {
            let advance = self.measure(letter.encode_utf8(&mut [0; 4]), style);
            if filled + advance > width && at > start {
                pieces.push(&word[start..at]);
                (start, filled) = (at, 0.0);
            }
            filled += advance;
        }
        pieces.push(&word[start..]);
        pieces
    }

    /// Lines no wider than `width`. A line feed starts a new one.
    pub(crate) fn wrap(&self, text: &str, style: Type, width: f32) -> Vec<String> {
        let (space, mut lines) = (self.measure(" ", style), Vec::<String>::new());
        for paragraph in text.lines() {
            let mut filled = f32::INFINITY;
            let words = paragraph.split_ascii_whitespace();
            for piece in words.flat_map(|word| self.break_word(word, style, width)) {
                let length = self.measure(piece, style);
                match lines.last_mut().filter(|_| filled + space + length <= width) {
                    Some(line) => {
                        line.extend([" ", piece]);
                        filled += space + length;
                    }
                    None => {
                        lines.push(piece.to_owned());
                        filled = length;
                    }
                }
            }
        }
        lines
    }

    /// Up to `most` lines, the last of which ends in an ellipsis if there would be more.
    pub(crate) fn wrap_within(&self, text: &str, style: Type, width: f32, most: usize) -> Vec<String> {
        let mut lines = self.wrap(text, style, width);
        if lines.len() > most {
            lines.truncate(most);
            let room = width - self.measure("…", style);
            lines[most - 1] = format!("{}…", self.break_word(&lines[most - 1], style, room)[0]);
        }
        lines
    }

    /// As much as fits on one line.
    pub(crate) fn shorten(&self, text: &str, style: Type, width: f32) -> String {
        self.wrap_within(text, style, width, 1).pop().unwrap_or_default()
    }
}
