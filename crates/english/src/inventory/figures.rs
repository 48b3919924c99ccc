//! Tells when a noun for a thing puts none on the stage: "a shrill note", "like a cat in a basket", "a bicycle race".

use footlights_library::words::Class;
use footlights_script::Form;

use crate::morphology;
use crate::reference::Argument;
use crate::scene::Reader;

impl Reader<'_> {
    /// Of a noun that nobody acts on. `text` is the whole of its direction.
    pub(super) fn is_only_a_word(&self, noun: &Argument, text: &str) -> bool {
        let Some(item) = noun.item() else { return false };
        let (before, after) = (&text[..noun.phrase.range.start], &text[noun.phrase.head.range.end..]);
        let mut loose = self.lexicon.library.signposts("two-edged");
        // Prose is written to be staged, and means what it says.
        let is_loose = self.script.form != Form::Prose && loose.any(|word| word == item.description.noun);
        is_loose || is_in_a_simile(before) || (!item.plural && self.ends_a_compound(after))
    }

    /// Whether the words after a singular noun start with another, which it only qualifies.
    fn ends_a_compound(&self, after: &str) -> bool {
        use Class::*;
        let Some(after) = after.strip_prefix(' ') else { return false };
        let (word, rest) = after.split_at(after.find(|it: char| !it.is_lowercase()).unwrap_or(after.len()));
        let entry = self.lexicon.entry(word);
        let is_strange =
            !word.is_empty() && !entry.is_known() && !word.ends_with("ly") && morphology::apparent_form(word).is_none();
        let is_a_noun = is_strange || matches!(entry.verb, Some((_, morphology::Form::Base))) || entry.is(Abstract);
        let has_other_work = entry.adverb || entry.is_any(&[Particle, Preposition, Quality, Area, Part, Be, Have, Do]);
        is_a_noun && !has_other_work && (rest.is_empty() || rest.starts_with(['.', ',', ';']))
    }
}

/// Whether a simile has begun since the last mark of punctuation.
fn is_in_a_simile(before: &str) -> bool {
    let stretch = before.rsplit([',', '.', ';', ':', '!', '?', '(', '—']).next().unwrap_or_default();
    let words = stretch.rsplit("--").next().unwrap_or_default().split_whitespace();
    words.rev().take_while(|word| !["and", "then", "as"].contains(word)).any(|word| word.eq_ignore_ascii_case("like"))
}
