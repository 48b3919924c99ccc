//! Finds the quotations in a paragraph.

use std::ops::Range;

/// The kind of quotation mark that a story uses for speech. Any other kind is inside a speech, or is an apostrophe.
#[derive(Clone, Copy)]
pub struct Marks {
    openers: &'static [char],
    closers: &'static [char],
}

pub struct Quotation {
    /// With the marks.
    pub quoted: Range<usize>,
    pub words: Range<usize>,
}

const KINDS: [Marks; 3] = [
    Marks { openers: &['\'', '‘'], closers: &['\'', '’'] },
    Marks { openers: &['«'], closers: &['»'] },
    Marks { openers: &['"', '“', '„'], closers: &['"', '”', '“'] },
];

impl Marks {
    pub fn of(text: &str) -> Self {
        let closings = |marks: &Self| {
            text.match_indices(marks.closers).filter(|&(at, _)| text[..at].ends_with([',', '.', '!', '?'])).count()
        };
        KINDS.into_iter().max_by_key(closings).unwrap_or(KINDS[2])
    }

    /// How many quotations there may be.
    pub fn count(self, text: &str) -> usize {
        text.match_indices(self.openers).filter(|&(at, _)| can_open(text, at)).count()
    }

    /// One that is not closed runs to the end of the paragraph.
    pub fn quotations(self, paragraph: &str) -> Vec<Quotation> {
        let mut quotations = Vec::new();
        let mut open: Option<Range<usize>> = None;
        let is_mark = |letter: char| self.openers.contains(&letter) || self.closers.contains(&letter);
        for (at, mark) in paragraph.match_indices(is_mark) {
            let end = at + mark.len();
            match &open {
                None if mark.starts_with(self.openers) && can_open(paragraph, at) => open = Some(at..end),
                Some(opener) if mark.starts_with(self.closers) && can_close(paragraph, at, end) => {
                    quotations.push(Quotation { quoted: opener.start..end, words: opener.end..at });
                    open = None;
                }
                _ => {}
            }
        }
        let end = paragraph.len();
        quotations.extend(open.map(|opener| Quotation { quoted: opener.start..end, words: opener.end..end }));
        quotations
    }
}

fn can_open(text: &str, at: usize) -> bool {
    at == 0 || text[..at].ends_with([' ', '\n', '\t', '(', '—', '-', ':'])
}

/// An apostrophe is within a word, or ends one in the middle of a sentence: "the boys' coats".
fn can_close(text: &str, at: usize, end: usize) -> bool {
    let (before, after) = (&text[..at], &text[end..]);
    let is_apostrophe = after.starts_with(char::is_alphanumeric)
        || (before.ends_with('s') || before.ends_with("in")) && after.starts_with(' ');
    !(text[at..].starts_with(['\'', '’']) && is_apostrophe)
}
