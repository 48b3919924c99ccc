//! Gathers the words of each page into lines, whatever the order in which they were drawn.

use super::content::{Page, Word};
use crate::decode;

/// A gap of this many ems is wider than two typed spaces, and divides a line into stretches.
const WIDE_GAP: f32 = 1.3;

/// Words that are closer than this many ems are parts of one.
const TOUCHING: f32 = 0.08;

pub struct Line {
    /// From the left; never empty.
    pub stretches: Vec<Stretch>,
    /// In points, downwards.
    pub y: f32,
    pub size: f32,
    /// Counted from the start of the file.
    pub number: u32,
    pub has_scene_number: bool,
}

/// Words with no wide gap between them.
pub struct Stretch {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub is_italic: bool,
}

pub fn gather(pages: Vec<Page>) -> Vec<Vec<Line>> {
    let mut pages: Vec<Vec<Line>> = pages.into_iter().map(|page| lines(page.words)).collect();
    (1..).zip(pages.iter_mut().flatten()).for_each(|(number, line)| line.number = number);
    pages
}

fn lines(mut words: Vec<Word>) -> Vec<Line> {
    // Words that run another way than most are a note in the margin or a watermark.
    let turn = (0..4).rev().max_by_key(|&turn| words.iter().filter(|word| word.turn == turn).count());
    words.iter_mut().for_each(|word| word.text = decode::tidy(&word.text).replace(['\n', '\t'], " "));
    words.retain(|word| Some(word.turn) == turn && !word.text.trim().is_empty());
    words.sort_by(|one, other| one.y.total_cmp(&other.y));
    let on_one_line = |one: &Word, next: &Word| next.y - one.y < 0.4 * one.size.min(next.size);
    words.chunk_by_mut(on_one_line).map(Line::of).collect()
}

impl Line {
    fn of(words: &mut [Word]) -> Self {
        words.sort_by(|one, other| one.left.total_cmp(&other.left));
        let mut stretches: Vec<Stretch> = Vec::new();
        for (index, word) in words.iter().enumerate() {
            // Bold type is sometimes made by drawing a word twice.
            if words[..index].last().is_some_and(|last| last.text == word.text && word.left - last.left < 1.0) {
                continue;
            }
            match stretches.last_mut() {
                Some(last) if word.left - last.right < WIDE_GAP * word.size => {
                    if !(-0.5..TOUCHING).contains(&((word.left - last.right) / word.size)) {
                        last.text.push(' ');
                    }
                    last.text.push_str(word.text.trim());
                    last.right = word.right;
                    last.is_italic &= word.is_italic;
                }
                _ => stretches.push(Stretch {
                    text: word.text.trim().to_owned(),
                    left: word.left,
                    right: word.right,
                    is_italic: word.is_italic,
                }),
            }
        }
        Self { stretches, y: words[0].y, size: words[0].size, number: 0, has_scene_number: false }
    }

    pub fn text(&self) -> String {
        joined(&self.stretches)
    }
}

/// A tab stands for each wide gap, except after a full stop, where it is only a typist's habit.
pub fn joined(stretches: &[Stretch]) -> String {
    let mut text = String::new();
    for stretch in stretches {
        if !text.is_empty() {
            text.push(if text.ends_with('.') || stretch.text.starts_with('(') { ' ' } else { '\t' });
        }
        text.push_str(&stretch.text);
    }
    text
}
