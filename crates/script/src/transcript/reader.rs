//! Tells the builder what is in a transcript.

use std::collections::HashSet;

use super::{Division, Kind, Transcript, is_cast_label};
use crate::builder::Builder;
use crate::{Diagnostic, Form, ReadError, Script, Text, fountain, name, prose};

const ENTRANCES: &[&str] = &["enter", "enters", "entering", "exit", "exeunt"];
const SETTING_LABELS: &[&str] = &["setting:", "scene:", "at rise:", "place:", "time:"];

pub fn read(transcript: &Transcript) -> Result<(Script, Vec<Diagnostic>), ReadError> {
    let paragraphs: Vec<(Kind, Text)> = transcript.paragraphs().collect();
    let form = transcript.form.unwrap_or_else(|| form(&paragraphs));
    let cues = paragraphs.iter().filter(|(kind, _)| kind.is_cue());
    let names = cues.flat_map(|(_, cue)| name::words(&cue.as_str()[..name_end(cue.as_str())]));
    let mut reader = Reader {
        builder: Builder::new(&transcript.source),
        is_play: form == Form::Play,
        names: names.filter(|word| !name::is_one_of(word, &["a", "an", "the", "and", "of"])).map(name::key).collect(),
        act: None,
        pending_act: None,
        in_cast_list: false,
        has_spoken: false,
    };
    (reader.builder.title, reader.builder.author) = (transcript.title.clone(), transcript.author.clone());
    for (kind, text) in paragraphs {
        reader.paragraph(kind, text);
    }
    reader.open_act();
    reader.builder.finish(form)
}

/// Numbered acts and scenes make a play, unless there are sluglines too, as in television.
fn form(paragraphs: &[(Kind, Text)]) -> Form {
    let mut headings = paragraphs.iter().filter(|(kind, _)| matches!(kind, Kind::Act | Kind::Scene));
    let is_numbered = headings.clone().any(|(kind, text)| *kind == Kind::Act || Division::of(text.as_str()).is_some());
    let has_cast_list = paragraphs.iter().any(|(_, text)| is_cast_label(text.as_str()));
    let has_sluglines = headings.any(|(_, text)| fountain::is_slugline(text.as_str()));
    if (is_numbered || has_cast_list) && !has_sluglines { Form::Play } else { Form::Screenplay }
}

struct Reader<'source> {
    builder: Builder<'source>,
    is_play: bool,
    /// The keys of the words in the speakers' names.
    names: HashSet<String>,
    /// The heading of the current act, which those of a play's scenes repeat.
    act: Option<Text>,
    /// An act's heading, held until it is known whether the act is a scene itself or has scenes.
    pending_act: Option<Text>,
    in_cast_list: bool,
    has_spoken: bool,
}

impl Reader<'_> {
    fn paragraph(&mut self, kind: Kind, text: Text) {
        if !self.has_spoken && is_cast_label(text.as_str()) {
            self.in_cast_list = true;
            return;
        }
        self.in_cast_list &= matches!(kind, Kind::Action | Kind::CastEntry) && unlabelled(&text).is_none();
        match kind {
            Kind::Unplayed => return,
            _ if self.in_cast_list || kind == Kind::CastEntry => return self.builder.cast_list.push(text),
            Kind::Scene => return self.scene(&text),
            // "FADE IN:" between an act's heading and its first scene does not make a scene.
            Kind::Transition | Kind::Action | Kind::Shot if !self.is_play => {}
            _ => self.open_act(),
        }
        match kind {
            Kind::Act => self.pending_act = Some(text),
            Kind::Setting if !self.builder.has_action() => {
                self.builder.setting(unlabelled(&text).unwrap_or_else(|| unbracketed(&text)));
            }
            Kind::Cue | Kind::SimultaneousCue => self.cue(&text, kind == Kind::SimultaneousCue),
            Kind::Parenthetical => self.builder.parenthetical(unbracketed(&text)),
            Kind::Dialogue => self.dialogue(&text),
            Kind::Words | Kind::Lyric => self.builder.words(text, kind == Kind::Lyric),
            Kind::Transition => self.builder.transition(text),
            Kind::Shot => self.builder.shot(text),
            _ => self.action(unbracketed(&text)),
        }
    }

    fn scene(&mut self, text: &Text) {
        let offset = self.pending_act.as_ref().filter(|_| self.is_play).unwrap_or(text).span().start;
        self.act = self.pending_act.take().or(self.act.take());
        let heading = match &self.act {
            _ if !self.is_play => text.as_str().to_uppercase(),
            Some(act) if act.as_str().len() <= name::LONGEST => format!("{}, {}", label(act), label(text)),
            _ => label(text).to_owned(),
        };
        self.builder.scene(heading, place(text.as_str()), offset);
    }

    fn open_act(&mut self) {
        if let Some(act) = self.pending_act.take() {
            self.builder.scene(label(&act).to_owned(), place(act.as_str()), act.span().start);
            self.act = Some(act);
        }
    }

    fn cue(&mut self, text: &Text, simultaneous: bool) {
        let end = name_end(text.as_str());
        let name = text.as_str()[..end].trim_end_matches([' ', '.', ':', ',', '：']);
        if !name.contains(char::is_alphanumeric) {
            return self.builder.parenthetical(unbracketed(text));
        }
        self.builder.cue(&text.slice(0..name.len()), simultaneous);
        self.has_spoken = true;
        let mut start = end;
        for piece in text.as_str()[end..].split(['(', ')', '[', ']']) {
            self.builder.parenthetical(text.slice(start..start + piece.len()));
            start += piece.len() + 1;
        }
    }

    /// Round brackets in the middle of a sentence are spoken; any others hold a direction.
    fn dialogue(&mut self, text: &Text) {
        let words = text.as_str();
        let (mut start, mut open) = (0, None);
        for (at, bracket) in words.match_indices(['(', ')', '[', ']']) {
            let in_sentence = || words[..at].trim_end().ends_with(|last: char| last.is_alphanumeric() || last == ',');
            match (bracket, open) {
                ("[", None) => open = Some((at, "]")),
                ("(", None) if !in_sentence() => open = Some((at, ")")),
                (_, Some((opened, closer))) if bracket == closer => {
                    self.builder.words(text.slice(start..opened), false);
                    self.builder.parenthetical(text.slice(opened + 1..at));
                    let has_stop = words[at + 1..].starts_with(['.', ':']) && !words[at + 1..].starts_with("..");
                    (start, open) = (at + 1 + usize::from(has_stop), None);
                }
                _ => {}
            }
        }
        self.builder.words(text.slice(start..words.len()), false);
    }

    /// At the head of a play's scene, the sentences before anyone appears are its setting.
    fn action(&mut self, text: Text) {
        if fountain::is_transition(&text.as_str().to_uppercase()) && text.as_str().len() <= name::LONGEST {
            return self.builder.transition(text);
        }
        if !self.is_play || self.builder.has_action() {
            return self.builder.direction(text);
        }
        let text = unlabelled(&text).unwrap_or(text);
        let words = text.as_str();
        let action = prose::sentences(words).find(|sentence| self.has_someone(&words[sentence.clone()]));
        let divide = action.map_or(words.len(), |sentence| sentence.start);
        self.builder.setting(text.slice(0..divide));
        self.builder.direction(text.slice(divide..words.len()));
    }

    /// Whether someone arrives or is named, and not just as an owner: "Ada's room".
    fn has_someone(&self, sentence: &str) -> bool {
        sentence.split(' ').map(|word| word.trim_matches(|letter: char| !letter.is_alphanumeric())).any(|word| {
            name::is_one_of(word, ENTRANCES)
                || !word.starts_with(char::is_lowercase) && self.names.contains(&name::key(word))
        })
    }
}

fn name_end(cue: &str) -> usize {
    cue.find(['(', '[']).unwrap_or(cue.len())
}

fn label(heading: &Text) -> &str {
    heading.as_str().trim_end_matches(['.', ':'])
}

/// The heading without its numbers.
fn place(heading: &str) -> &str {
    Division::of(heading).map_or(heading, |(_, place)| place)
}

/// What follows a label such as `SETTING:`.
fn unlabelled(text: &Text) -> Option<Text> {
    SETTING_LABELS.iter().find_map(|label| name::strip_prefix(text.as_str(), label)).map(|rest| text.tail(rest))
}

/// The text without the brackets that enclose all of it, or the comma that joins it to a cue.
fn unbracketed(text: &Text) -> Text {
    let words = text.as_str().trim_start_matches([',', ' ']);
    let start = text.as_str().len() - words.len();
    let inside = [('(', ')'), ('[', ']')].into_iter().find_map(|(opener, closer)| {
        let rest = words.strip_prefix(opener)?;
        let inside = rest.trim_end_matches(['.', ':', ',']).strip_suffix(closer).unwrap_or(rest);
        let is_one_pair = inside.find(closer).is_none_or(|close| inside[..close].contains(opener));
        is_one_pair.then_some(inside)
    });
    inside.map_or_else(|| text.tail(words), |inside| text.slice(start + 1..start + 1 + inside.len()))
}
