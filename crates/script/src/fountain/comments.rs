//! Notes and the boneyard, which are no part of the screenplay.

use crate::Span;
use crate::builder::Builder;
use crate::line::ERASED;

/// The text with every byte of its `[[notes]]` and `/* boneyards */` overwritten.
///
/// One that is never closed is reported and erased to the end of its line, so that the rest of the script still plays.
pub fn erase(text: &str, builder: &mut Builder) -> String {
    let mut erased = String::with_capacity(text.len());
    let mut boneyard_ends = Search::new(text, "*/");
    let mut note_ends = Search::new(text, "]]");
    let mut line_ends = Search::new(text, "\n");
    let mut blank_lines = Search::new(text, "\n\n");
    for (at, _) in text.match_indices(['/', '[']) {
        if at < erased.len() || text[..at].ends_with('\\') {
            continue;
        }
        let inside = at + 2;
        let (search, limit, what) = match text.get(at..inside) {
            Some("/*") => (&mut boneyard_ends, text.len(), "boneyard"),
            Some("[[") => (&mut note_ends, blank_lines.next_from(inside), "note"),
            _ => continue,
        };
        let closer = search.next_from(inside);
        let end = if closer < limit {
            closer + search.mark.len()
        } else {
            builder.report_unclosed(Span { start: at as u32, end: inside as u32 }, what, search.mark);
            line_ends.next_from(inside)
        };
        erased.push_str(&text[erased.len()..at]);
        erased.extend(std::iter::repeat_n(ERASED, end - at));
    }
    erased.push_str(&text[erased.len()..]);
    erased
}

/// Looks for a mark ever further on. It remembers its last answer, so no stretch of the text is searched twice.
struct Search<'a> {
    text: &'a str,
    mark: &'static str,
    found: usize,
}

impl<'a> Search<'a> {
    fn new(text: &'a str, mark: &'static str) -> Self {
        Self { text, mark, found: 0 }
    }

    /// Where the mark next stands, or the length of the text. `start` is above zero and never goes back.
    fn next_from(&mut self, start: usize) -> usize {
        if self.found < start {
            self.found = self.text[start..].find(self.mark).map_or(self.text.len(), |at| start + at);
        }
        self.found
    }
}
