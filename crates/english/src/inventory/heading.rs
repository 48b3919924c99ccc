//! Notes the furniture that a scene's heading names: "INT. PARLOUR - AT THE PIANO".

use footlights_library::words::Class;

use crate::scene::Reader;
use crate::term::joined;
use crate::token::{APOSTROPHE_S, Token, tokenize};

impl Reader<'_> {
    pub(crate) fn furnish_from_heading(&mut self, heading: &str) {
        let tokens = tokenize(heading, self.lexicon);
        let mut at = 0;
        while at < tokens.len() {
            let length = self.noun_at(&tokens[at..]);
            if let Some((noun, after)) = length.map(|length| tokens[at..].split_at(length)) {
                // In "the piano room" and "Bell's room", it only tells which.
                let tells_which =
                    self.noun_at(after).is_some() || after.first().is_some_and(|it| it.word == APOSTROPHE_S);
                if !tells_which && self.cast.named_by(noun).is_none() {
                    self.note_furniture(&joined(noun));
                }
            }
            at += length.unwrap_or(1);
        }
    }

    /// The length of the name of a thing or a place that `tokens` start with.
    fn noun_at(&self, tokens: &[Token]) -> Option<usize> {
        let is_noun = |name: String| self.lexicon.entry(&name).kind.is_some() || self.is_place_name(&name);
        [2, 1].into_iter().find(|&length| tokens.get(..length).map(joined).is_some_and(is_noun))
    }

    fn is_place_name(&self, name: &str) -> bool {
        self.lexicon.glossary.places.contains(name) || self.lexicon.entry(name).is(Class::Place)
    }

    /// A "bar" in a heading is the place, which has its own.
    fn note_furniture(&mut self, name: &str) {
        let entry = self.lexicon.entry(name);
        let item = self.item(entry.noun.unwrap_or(name), entry);
        if item.is_fixed && !self.is_place_name(name) {
            self.inventory.mention(&item.description);
        }
    }
}
