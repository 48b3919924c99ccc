//! Reads a story with quoted speech: `"Come in," said Ada.` is a speech, and the narration is directions.

mod quotes;
mod speakers;
mod tag;

use std::ops::Range;

use crate::builder::Builder;
use crate::plain::{self, Survey};
use crate::transcript::{self, Division};
use crate::{Diagnostic, Element, Form, ReadError, Script, Text, name};
use quotes::Marks;
use speakers::Speakers;
use tag::{Subject, Tag};

type Reading = (Script, Vec<Diagnostic>);

/// The script read again as a story, if more speeches are found in quotation marks than it has cues.
pub fn reread(script: &Script) -> Result<Option<Reading>, ReadError> {
    if script.form == Form::Screenplay {
        return Ok(None);
    }
    let elements = script.scenes.iter().flat_map(|scene| &scene.elements);
    let cues = elements.filter(|element| matches!(element, Element::Speech(_))).count();
    let text = script.source.text();
    let marks = Marks::of(text);
    if marks.count(text) <= cues {
        return Ok(None);
    }
    let mut builder = Builder::new(&script.source);
    plain::read(&Survey::of(text).without_cues(), &mut builder);
    let (narration, remarks) = builder.finish(Form::Prose)?;

    let mut builder = Builder::new(&script.source);
    (builder.title, builder.author) = (narration.title.clone(), narration.author.clone());
    remarks.into_iter().for_each(|remark| builder.report(remark));
    let speakers = Speakers::of(paragraphs(&narration), marks);
    let mut reader = Reader { builder, marks, speakers, is_unclosed: false, tags: 0, speeches: 0 };
    reader.story(&narration);
    let is_story = reader.tags > cues || cues == 0 && reader.speeches > 0;
    is_story.then(|| reader.builder.finish(Form::Prose)).transpose()
}

/// Where each sentence stands, with the space after it.
pub fn sentences(text: &str) -> impl Iterator<Item = Range<usize>> {
    let ends = text.match_indices(' ').map(|(at, _)| at).filter(|&at| {
        let word = text[..at].rsplit(' ').next().unwrap_or_default();
        let is_short_form = word.strip_suffix('.').is_some_and(|stem| stem.len() == 1 || name::is_abbreviation(stem));
        word.ends_with(['.', '!', '?']) && !is_short_form && !text[at + 1..].starts_with(char::is_lowercase)
    });
    let mut start = 0;
    ends.map(|at| at + 1).chain([text.len()]).map(move |end| std::mem::replace(&mut start, end)..end)
}

fn paragraphs(script: &Script) -> impl Iterator<Item = &Text> + Clone {
    script.scenes.iter().flat_map(|scene| &scene.elements).filter_map(|element| match element {
        Element::Direction(direction) => Some(&direction.text),
        _ => None,
    })
}

struct Reader<'source> {
    builder: Builder<'source>,
    marks: Marks,
    speakers: Speakers,
    /// The last paragraph left its quotation open, so the same person speaks on in the next.
    is_unclosed: bool,
    /// How many quotations have said who speaks them.
    tags: usize,
    speeches: usize,
}

/// A quotation that is spoken aloud. Ranges are of its paragraph.
struct Utterance {
    quoted: Range<usize>,
    words: Range<usize>,
    /// As in `Ada says, "Hello."`
    before: Option<Tag>,
    /// As in `"Hello," says Ada.`
    after: Option<Tag>,
}

impl Reader<'_> {
    fn story(&mut self, narration: &Script) {
        let mut front = self.title(narration);
        for scene in &narration.scenes {
            if !scene.heading.is_empty() {
                self.scene(&scene.heading, narration.source.line_span(scene.line).start);
            }
            scene.setting.iter().for_each(|setting| self.builder.setting(setting.clone()));
            for element in scene.elements.iter().skip(std::mem::take(&mut front)) {
                match element {
                    Element::Direction(direction) => self.paragraph(&direction.text),
                    Element::Transition(transition) => self.builder.transition(transition.text.clone()),
                    Element::Title(card) => self.builder.card(card.text.clone()),
                    Element::Speech(_) => {}
                }
            }
        }
    }

    /// Takes the title and author from the first paragraphs that are not sentences, and returns how many those are.
    fn title(&mut self, narration: &Script) -> usize {
        let lines = narration.scenes[0].elements.iter().take(3).map_while(|element| match element {
            Element::Direction(direction) => Some(direction.text.as_str()),
            _ => None,
        });
        let is_title = |line: &&str| {
            line.len() <= name::LONGEST && line.ends_with(char::is_alphanumeric) && Division::of(line).is_none()
        };
        let lines: Vec<&str> = lines.take_while(is_title).filter(|line| self.marks.count(line) == 0).collect();
        let is_capitalised =
            |line: &&str| name::words(line).last().is_some_and(|word| !word.starts_with(char::is_lowercase));
        if self.builder.title.is_some() || !lines.iter().all(is_capitalised) {
            return 0;
        }
        (self.builder.title, self.builder.author) = transcript::credits(lines.iter().copied());
        lines.len()
    }

    fn scene(&mut self, heading: &str, offset: u32) {
        self.builder.scene(heading.to_owned(), Division::of(heading).map_or(heading, |(_, place)| place), offset);
        self.speakers.end_conversation();
    }

    fn paragraph(&mut self, text: &Text) {
        let words = text.as_str();
        if let Some((Division::Chapter, _)) = Division::of(words) {
            return self.scene(words, text.span().start);
        }
        let utterances = utterances(words, self.marks);
        let speaks_on = self.is_unclosed && utterances.first().is_some_and(|first| first.quoted.start == 0);
        self.is_unclosed = utterances.last().is_some_and(|last| last.words.end == last.quoted.end);
        let mut speaker = self.speakers.latest().filter(|_| speaks_on);
        let (mut at, mut actor) = (0, None);
        // A paragraph is one person's, so a tag anywhere in it names the speaker of what comes before.
        let mut tags = utterances.iter().filter_map(Utterance::tag).peekable();
        for (index, utterance) in utterances.iter().enumerate() {
            let start = utterance.start();
            actor = self.narrate(text, at..start).or(actor);
            let tag = match utterance.tag() {
                Some(_) => tags.next(),
                None => tags.peek().copied().filter(|_| speaker.is_none()),
            };
            self.tags += usize::from(utterance.tag().is_some_and(|tag| matches!(tag.subject, Subject::Named(_))));
            let following = utterances.get(index + 1).map_or(words.len(), |next| next.quoted.start);
            let named = match tag {
                Some(tag) => self.speakers.resolve(&tag.subject, text, speaker.as_ref().or(actor.as_ref())),
                None => speaker
                    .clone()
                    .or(actor.clone())
                    .or_else(|| self.speakers.untagged(text, utterance.quoted.end..following)),
            };
            let Some(named) = named else {
                let note = Diagnostic::note(text.span_of(utterance.quoted.clone()), "it is not clear who says this");
                self.builder.report(note.with_hint("name the speaker, as in: \"Come in,\" said Ada."));
                at = start;
                continue;
            };
            if speaker.as_ref().is_none_or(|speaker| !speakers::are_one(speaker, &named)) {
                self.builder.cue(&Text::implied(named.as_str(), text.span_of(utterance.quoted.clone())), false);
                self.speeches += 1;
            }
            self.speakers.speak(&named);
            speaker = Some(named);
            at = self.speak(text, utterance, following);
        }
        self.narrate(text, at..words.len());
    }

    /// Returns where the narration resumes. `following` is where the next quotation starts, or the paragraph ends.
    fn speak(&mut self, text: &Text, utterance: &Utterance, following: usize) -> usize {
        let (before, after) = (utterance.before.as_ref(), utterance.after.as_ref());
        for manner in before.into_iter().chain(after).flat_map(|tag| &tag.manner) {
            self.builder.parenthetical(text.slice(manner.clone()));
        }
        if let Some(tag) = before {
            self.builder.parenthetical(text.slice(tag.business.clone()));
        }
        // The comma before a tag is kept only to divide these words from more.
        let resumes = following < text.as_str().len();
        let mut words = &text.as_str()[utterance.words.clone()];
        if !resumes {
            words = words.trim_end_matches([',', ' ']);
        }
        self.builder.words(text.slice(utterance.words.start..utterance.words.start + words.len()), false);
        if let Some(tag) = after {
            self.builder.parenthetical(text.slice(tag.business.clone()));
        }
        utterance.end()
    }

    /// Returns the last person who does something in it.
    fn narrate(&mut self, text: &Text, range: Range<usize>) -> Option<Text> {
        let words = text.as_str()[range.clone()].trim_start_matches([' ', ',', '.', ';', ':', '—', '-']);
        let start = range.end - words.len();
        let narration = text.slice(start..start + words.trim_end_matches([' ', ',', ':']).len());
        let actor = self.speakers.follow(&narration);
        self.builder.direction(narration);
        actor
    }
}

impl Utterance {
    fn tag(&self) -> Option<&Tag> {
        self.before.as_ref().or(self.after.as_ref())
    }

    /// Where the narration before it stops.
    fn start(&self) -> usize {
        self.before.as_ref().map_or(self.quoted.start, |tag| tag.range.start)
    }

    /// Where the narration after it resumes.
    fn end(&self) -> usize {
        self.after.as_ref().map_or(self.quoted.end, |tag| tag.range.end)
    }
}

/// The quotations in a paragraph that are speech, and not a title, an inscription or a word held at arm's length.
fn utterances(paragraph: &str, marks: Marks) -> Vec<Utterance> {
    let quotations = marks.quotations(paragraph);
    let mut utterances: Vec<Utterance> = Vec::new();
    let mut free = 0;
    for (index, quotation) in quotations.iter().enumerate() {
        let (quoted, words) = (quotation.quoted.clone(), quotation.words.clone());
        let next = quotations.get(index + 1).map_or(paragraph.len(), |next| next.quoted.start);
        let (said, lead) = (paragraph[words.clone()].trim_end(), paragraph[free..quoted.start].trim_end());
        let before = Tag::before(paragraph, free..quoted.start);
        let after = Tag::after(paragraph, quoted.end..next, said).filter(|_| before.is_none());
        let follows_speech = lead.is_empty() && !utterances.is_empty();
        let opens_sentence = quoted.start == 0 || follows_speech || lead.ends_with(['.', '!', '?', '—']);
        let is_sentence = !said.ends_with(char::is_alphanumeric) || paragraph[quoted.end..].starts_with('.');
        let is_spoken = before.is_some() || opens_sentence && (after.is_some() || is_sentence);
        free = after.as_ref().filter(|_| is_spoken).map_or(quoted.end, |tag| tag.range.end);
        if is_spoken && said.contains(|letter: char| letter != ',' && letter != ' ') {
            utterances.push(Utterance { quoted, words, before, after });
        }
    }
    utterances
}
