//! Finds the words of the script that a correction at some moment should be pinned to.

use footlights::Pin;
use footlights::backstage::Backstage;
use footlights_script::{Concordance, Script, Span};
use footlights_world::{Act, Cause, Line, Origin, PassageKind, PersonId, Request, Step, Time};

use super::Subject;
use super::pinning::is_a_cross;
use crate::Refusal;

/// Enough to tell one place in a line from another.
const WORDS_QUOTED: usize = 5;

impl<'a> Subject<'a> {
    pub(super) fn script(self) -> Result<&'a Script, Refusal> {
        self.draft.script_to_pin()
    }

    /// From the start of the sentence that is being said, or of the direction that is being acted, to the end of its passage.
    pub(super) fn words_playing(self, time: Time) -> Result<Span, Refusal> {
        let said = self.scene.lines.iter().map(|line| (line.start, line.origin, Some(line)));
        let acted =
            self.scene.steps.iter().filter(|it| matches!(it.cause, Cause::Direction | Cause::Need | Cause::Pin));
        let is_a_direction = |origin: &Origin| origin.line > 0 && self.line_of(*origin).is_none();
        let acted =
            acted.map(|it| (it.start, it.origin)).chain(self.scene.captions.iter().map(|it| (it.start, it.origin)));
        let acted = acted.filter(|it| is_a_direction(&it.1)).map(|(start, origin)| (start, origin, None));
        let mut all: Vec<_> = said.chain(acted).collect();
        all.sort_by_key(|&(start, origin, _)| (start, origin.span));

        let playing = all.iter().rfind(|it| it.0 <= time).or(all.first());
        let first_passage = self.scene.script.first().map(|passage| passage.origin.span);
        match playing {
            Some(&(_, _, Some(line))) => Ok(self.sentence_at(line, time, self.script()?)),
            Some(&(_, origin, None)) => Ok(self.passage_of(origin)),
            None => first_passage.ok_or_else(|| Refusal::new("this scene has no line to pin that to")),
        }
    }

    /// The words for a pin that moves someone at some moment. In a direction that moves them, they pick out that move.
    pub(super) fn words_to_move(self, who: PersonId, time: Time) -> Result<Span, Refusal> {
        let words = self.words_playing(time)?;
        let is_there = |step: &&Step| (words.start..words.end).contains(&step.origin.span.start);
        let own = || self.crosses_asked_of(who).filter(is_there).filter(|step| self.line_of(step.origin).is_none());
        // With none to come, a pin on the whole direction takes them there once they have done all that it asks.
        let Some(coming) = own().find(|step| step.start > time) else { return Ok(words) };
        self.words_of_walk(own().rfind(|step| step.start <= time).unwrap_or(coming))
    }

    /// The words for a pin that takes over a walk.
    pub(super) fn words_of_walk(self, step: &Step) -> Result<Span, Refusal> {
        if step.origin.line == 0 {
            return self.words_playing(step.start);
        }
        // The rules move people after the pins of a whole speech have been obeyed, so any of its words will do.
        if let Some(line) = self.line_of(step.origin) {
            return Ok(self.sentence_at(line, step.start, self.script()?));
        }
        let (passage, own) = (self.passage_of(step.origin), step.origin.span);
        let is_theirs = |act: &Act| act.actor.as_ref() == Some(&self.scene.company[step.actor.0].name);
        let intents = self.draft.production.understanding().into_iter().flat_map(|it| &it.scenes[self.index].intents);
        let mut later = intents.filter(|it| it.origin.id == step.origin.id && it.origin.span.start > own.start);
        let has_a_later = later.any(|it| matches!(&it.request, Request::Act(act) if is_theirs(act)));
        if !has_a_later {
            return Ok(passage);
        }
        // The first word of a direction stands for the last of its moves, so the second must stand for the first.
        let text = self.script()?.source.text().get(own.range()).unwrap_or_default();
        let skipped = if own.start == passage.start { text.find(' ').map_or(0, |space| space + 1) } else { 0 };
        Ok(Span { start: own.start + skipped as u32, ..passage })
    }

    /// A pin at these words that fixes nothing yet.
    pub(super) fn pin_at(self, words: Span) -> Result<Pin, Refusal> {
        let script = self.script()?;
        let text = script.source.text().get(words.range()).unwrap_or_default();
        let quoted = text.split_whitespace().take(WORDS_QUOTED).collect::<Vec<_>>().join(" ");
        let (line, mut pin) = (script.source.line_of(words.start), Pin::default());
        // The file may have a note or some markup among them, and then the start of its line must do.
        pin.on = Some(quoted).filter(|on| Concordance::of(script).anchor_at(line, Some(on)).is_some());
        pin.line = line as usize;
        Ok(pin)
    }

    fn crosses_asked_of(self, who: PersonId) -> impl DoubleEndedIterator<Item = &'a Step> {
        let is_asked = |step: &Step| matches!(step.cause, Cause::Direction | Cause::Need | Cause::Pin);
        self.scene.steps.iter().filter(move |step| step.actor == who && is_asked(step) && is_a_cross(step))
    }

    fn line_of(self, origin: Origin) -> Option<&'a Line> {
        self.scene.lines.iter().find(|line| line.origin.id == origin.id)
    }

    fn passage_of(self, origin: Origin) -> Span {
        let passages = self.scene.script.iter().filter(|passage| passage.kind != PassageKind::Speaker);
        let mut spans = passages.map(|passage| passage.origin.span);
        spans.find(|span| (span.start..span.end).contains(&origin.span.start)).unwrap_or(origin.span)
    }

    /// The rest of a speech, from the start of the sentence that is being said.
    fn sentence_at(self, line: &Line, time: Time, script: &Script) -> Span {
        let passage =
            self.scene.script.iter().find(|it| it.kind == PassageKind::Words && it.origin.id == line.origin.id);
        let span = passage.map_or(line.origin.span, |passage| passage.origin.span);
        let (mut letters, mut start, mut is_between) = (0, 0, false);
        for (byte, letter) in script.source.text().get(span.range()).unwrap_or_default().char_indices() {
            if !letter.is_alphanumeric() {
                is_between |= matches!(letter, '.' | '?' | '!' | ';' | ':');
                continue;
            }
            if std::mem::take(&mut is_between) {
                if line.time_of_letter(letters) > time {
                    break;
                }
                start = byte as u32;
            }
            letters += 1;
        }
        Span { start: span.start + start, ..span }
    }
}
