//! Puts sentences into paragraphs, and runs together those that would read like a list.

use footlights_world::PersonId;

use super::{Gap, Section, Strand, Teller, Told};
use crate::wording::{capitalised, pronoun, typeset};

/// A paragraph is broken after about this many sentences.
const LONGEST_PARAGRAPH: usize = 5;
/// Two sentences are not made one of more letters than this.
const LONGEST_JOIN: usize = 100;

#[derive(Default)]
pub(super) struct Paragraph {
    sentences: usize,
    /// Whom its last sentence is about.
    pub subject: Option<PersonId>,
    /// Whose speech or thought is in it. Nobody else's may be, or what anyone else does.
    voice: Option<PersonId>,
    pub last: Option<Strand>,
}

impl Teller<'_, '_> {
    /// Starts a paragraph for what `about` is to do or say, unless it belongs in the last. It comes before the
    /// wording, since a new paragraph may need a name where the last would have done with a pronoun.
    pub(super) fn make_room(&mut self, strand: Strand, about: Option<PersonId>) {
        let Section { paragraph, mentions, .. } = &mut self.memory.section;
        let is_voiced = matches!(strand, Strand::Speech | Strand::Thought);
        let runs_on = strand == Strand::Speech || is_voiced && paragraph.last == Some(strand);
        let belongs = match paragraph.voice {
            Some(voice) => about == Some(voice) && (paragraph.sentences < LONGEST_PARAGRAPH || runs_on),
            None if is_voiced => paragraph.subject == about && paragraph.sentences <= 2,
            // A paragraph that has grown long is ended when the story turns to someone else.
            None if about != paragraph.subject => paragraph.sentences < LONGEST_PARAGRAPH - 1,
            None => paragraph.sentences <= LONGEST_PARAGRAPH,
        };
        if self.viewpoint.is_piecemeal {
            mentions.forget();
        }
        if !belongs {
            self.end_paragraph();
        }
    }

    pub(super) fn end_paragraph(&mut self) {
        let Section { paragraph, mentions, last_voice, .. } = &mut self.memory.section;
        if paragraph.sentences > 0 {
            *last_voice = std::mem::take(paragraph).voice;
        }
        mentions.start_paragraph();
    }

    pub(super) fn write(&mut self, strand: Strand, about: Option<PersonId>, text: &str) {
        // The comma after "Ada, the vet," gives way to any other mark.
        let text = [",.", ",,", ",:"].iter().fold(text.to_owned(), |text, pair| text.replace(pair, &pair[1..]));
        let text = typeset(&if strand == Strand::Tag { text } else { capitalised(&text) });
        self.memory.stock.tick();
        self.memory.section.exchange.hear(strand);
        self.memory.section.mentions.end_sentence();
        if let Some(joined) = self.joined(strand, about, &text)
            && let Some(last) = self.told.last_mut()
        {
            (last.text, last.end) = (joined, last.end.max(self.until));
            return;
        }
        let Section { paragraph, is_blank, .. } = &mut self.memory.section;
        let gap = match (std::mem::take(is_blank), paragraph.sentences) {
            (true, _) => Gap::Section,
            (false, 0) => Gap::Paragraph,
            (false, _) => Gap::Space,
        };
        if matches!(strand, Strand::Speech | Strand::Thought) {
            paragraph.voice = about;
        }
        (paragraph.sentences, paragraph.subject, paragraph.last) = (paragraph.sentences + 1, about, Some(strand));
        self.told.push(Told { start: self.now, end: self.until, strand, gap, about, text });
    }

    /// Whether the last words of this paragraph are within quotation marks.
    pub(super) fn is_in_quotation(&self) -> bool {
        self.memory.section.paragraph.last == Some(Strand::Speech)
            && self.told.last().is_some_and(|last| last.text.ends_with('”'))
    }

    /// The last sentence with `text` made a part of it, if both are one person's.
    fn joined(&self, strand: Strand, about: Option<PersonId>, text: &str) -> Option<String> {
        let who = about.filter(|_| self.memory.section.paragraph.subject == about)?;
        let last = self.told.last()?;
        if strand == Strand::Speech && self.is_in_quotation() {
            return Some(format!("{} {}", last.text.strip_suffix('”')?, text.strip_prefix('“')?));
        }
        let first = last.text.strip_suffix('.').filter(|_| [last.strand, strand] == [Strand::Business; 2])?;
        let next = text.strip_prefix(&capitalised(pronoun("they", self.gender(who))?))?.strip_prefix(' ')?;
        // In "Her face falls" and "Anger rises in her" she is not the subject.
        let subjects = [capitalised(pronoun("they", self.gender(who))?), capitalised(&self.roll.names[who.0])];
        let has_subject = subjects.iter().any(|it| first.strip_prefix(it).is_some_and(|rest| rest.starts_with(' ')));
        let is_compound = |words: &str| [" and ", " but ", " as ", "then "].iter().any(|link| words.contains(link));
        let is_state = first.contains(" is ") || next.starts_with("is ");
        let is_simple = has_subject && !is_state && !first.contains([',', ';', ':']) && !next.contains("then ");
        let link = match (is_compound(first), is_compound(next)) {
            (false, false) => " and",
            (true, true) => return None,
            _ => ", then",
        };
        (is_simple && first.len() + next.len() <= LONGEST_JOIN).then(|| format!("{first}{link} {next}"))
    }
}
