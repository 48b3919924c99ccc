//! Reads the name of an author's own picture: `INSERT: map.png`.

use footlights_world::{CameraCue, CameraOrder, Framing};

use super::jargon::Context;
use super::marks;
use crate::direction::Passage;
use crate::scene::Reader;
use crate::token::{Shape, Token, tokenize};

/// In bytes.
const LONGEST_NAME: usize = 240;
const QUOTES: [char; 3] = ['"', '“', '”'];

impl Reader<'_> {
    /// Asks for the picture that a direction opens by naming, if it does. Returns the tokens that are left.
    pub(crate) fn take_picture<'t>(&mut self, tokens: &'t [Token], passage: &Passage) -> &'t [Token] {
        let text = passage.text.as_str();
        let Some(end) = self.end_of_file_name(text) else { return tokens };
        let own = &tokens[..tokens.partition_point(|token| token.range.start < end)];
        // A phrase is followed by a space or a colon, which the "insert" of "insert.png" is not.
        let is_whole = |&length: &usize| text[own[length - 1].range.end..].starts_with([' ', ':']);
        let phrase =
            self.lexicon.jargon.phrase(own, text, Context::Certain).map(|(_, fit)| fit.length).filter(is_whole);
        let lead = phrase.map_or(0, |length| length + marks(&own[length..]));
        let start = own[..lead].last().map_or(0, |last| last.range.end);
        let start = text[..end].rfind(QUOTES).map_or(start, |quote| quote.max(start));
        let start = end - text[start..end].trim_start_matches(|it| it == ' ' || QUOTES.contains(&it)).len();
        if phrase.is_none() && (start > 0 || text[..end].contains(' ')) {
            return tokens;
        }
        // The underscores of "the_old_map.png" are no marks of emphasis.
        let written = self.script.source.text().get(passage.text.span_of(start..end).range()).unwrap_or_default();
        let is_same = written.replace(['_', '\\'], "") == text[start..end].replace('_', "");
        let picture = Some(if is_same { written.replace('\\', "") } else { text[start..end].to_owned() });
        let framing = Framing { picture, words: text[..end].to_owned(), ..Framing::default() };
        // A reader may have taken the "INSERT" of "INSERT: map.png" for a line of its own.
        self.reading.camera.pop_if(|_| self.viewfinder.is_waiting && phrase.is_none());
        let origin = self.origin(passage.id, passage.text, 0..end);
        self.reading.camera.push(CameraCue { order: CameraOrder::Shot(Box::new(framing)), origin });
        self.viewfinder = Default::default();
        &tokens[own.len()..]
    }

    /// Where the first name of a picture file ends, if that is in the first sentence.
    fn end_of_file_name(&self, text: &str) -> Option<usize> {
        let text = &text[..text.floor_char_boundary(LONGEST_NAME)];
        let sentence = text.split(". ").next()?;
        sentence.match_indices('.').filter(|&(dot, _)| dot > 0).find_map(|(dot, _)| {
            let ending = sentence[dot + 1..].split(|it: char| !it.is_alphanumeric()).next()?;
            let tokens = tokenize(ending, self.lexicon);
            let is_picture = self.lexicon.jargon.picture.length(&tokens) > 0 && tokens[0].shape != Shape::Capital;
            is_picture.then_some(dot + 1 + ending.len())
        })
    }
}
