//! Gathers what a reader finds into a [`Script`], so that roles, scenes and ids are the same in every format.

mod abbreviation;
mod billing;
mod extension;
mod identity;
mod ids;
mod misspelling;
mod roles;
mod shot_heading;
mod usage;

use crate::{
    Diagnostic, Direction, Element, Form, LineId, Part, ReadError, Scene, Script, Source, Span, Speech, Text, Voice,
    Words,
};
use extension::Extension;

/// A file with more faults than this is not helped by hearing of each.
const MAX_DIAGNOSTICS: usize = 100;

pub struct Builder<'a> {
    source: &'a Source,
    pub title: Option<String>,
    pub author: Option<String>,
    /// The entries of the cast list, one for each person.
    pub cast_list: Vec<Text>,
    /// The cues were set by hand, so that one person may have several.
    pub cues_may_vary: bool,
    /// The cast lists of the plays before the current one.
    earlier_lists: Vec<Vec<Text>>,
    finished: Vec<Draft>,
    current: Draft,
    /// The index of the speech that more words would continue. Only directions follow it.
    open_speech: Option<usize>,
    diagnostics: Vec<Diagnostic>,
}

/// A scene whose ids are not yet given and whose cues are still as printed.
struct Draft {
    scene: Scene,
    /// The heading without its numbers, which change when scenes are added.
    place: String,
}

impl Draft {
    fn new(heading: String, place: &str, line: u32, play: usize) -> Self {
        let scene = Scene { id: LineId(0), heading, line, play, setting: Vec::new(), elements: Vec::new() };
        Self { scene, place: place.to_owned() }
    }
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self {
            source,
            title: None,
            author: None,
            cast_list: Vec::new(),
            cues_may_vary: false,
            earlier_lists: Vec::new(),
            finished: Vec::new(),
            current: Draft::new(String::new(), "", 1, 0),
            open_speech: None,
            diagnostics: Vec::new(),
        }
    }

    /// Starts a scene at `offset`. Whatever comes before the first heading joins its scene, unless someone speaks.
    pub fn scene(&mut self, heading: String, place: &str, offset: u32) {
        self.close_speech();
        let next = Draft::new(heading, place, self.source.line_of(offset), self.earlier_lists.len());
        let previous = std::mem::replace(&mut self.current, next);
        let has_speech = previous.scene.elements.iter().any(|element| matches!(element, Element::Speech(_)));
        if previous.scene.heading.is_empty() && !has_speech {
            self.current.scene.setting = previous.scene.setting;
            self.current.scene.elements = previous.scene.elements;
        } else {
            self.finished.push(previous);
        }
    }

    /// Gives the current scene another heading.
    pub fn rename_scene(&mut self, heading: String, place: &str) {
        (self.current.scene.heading, self.current.place) = (heading, place.to_owned());
    }

    /// The scenes that start from now on are of another play, with its own people and cast list.
    pub fn next_play(&mut self) {
        self.earlier_lists.push(std::mem::take(&mut self.cast_list));
    }

    /// Whether the action of the current scene has begun.
    pub fn has_action(&self) -> bool {
        !self.current.scene.elements.is_empty()
    }

    pub fn has_setting(&self) -> bool {
        !self.current.scene.setting.is_empty()
    }

    pub fn setting(&mut self, text: Text) {
        if has_words(&text) {
            self.current.scene.setting.push(text);
        }
    }

    /// Starts a speech. `name` may be several people's.
    pub fn cue(&mut self, name: &Text, simultaneous: bool) {
        // With action straight under it, a shot is laid out just as a cue is.
        if shot_heading::is_shot_heading(name.as_str()) {
            return self.shot(name.clone());
        }
        self.close_speech();
        let elements = &mut self.current.scene.elements;
        let speech = Speech {
            id: LineId(0),
            speakers: vec![name.as_str().to_uppercase()],
            cue: name.span(),
            voice: Voice::OnStage,
            simultaneous: simultaneous && matches!(elements.last(), Some(Element::Speech(_))),
            parts: Vec::with_capacity(1),
        };
        self.open_speech = Some(elements.len());
        elements.push(Element::Speech(speech));
    }

    /// Whether there is a speech for [`Self::words`] to continue.
    pub fn has_speaker(&self) -> bool {
        self.open_speech.is_some()
    }

    /// Continues the latest speech, which takes in any directions since. With no speaker, the words are a direction.
    pub fn words(&mut self, text: Text, sung: bool) {
        if text.is_empty() {
            return;
        }
        let Some(speech) = self.resume_speech() else { return self.direction(text) };
        match speech.parts.last_mut() {
            Some(Part::Words(words)) if words.sung == sung => words.text.append(&text),
            _ => speech.parts.push(Part::Words(Words { id: LineId(0), text, sung })),
        }
    }

    /// A direction within the latest speech, or an extension of its cue such as `V.O.`.
    pub fn parenthetical(&mut self, text: Text) {
        let Some(speech) = self.resume_speech() else { return self.direction(text) };
        let extension = Extension::of(text.as_str());
        let is_at_cue = !matches!(speech.parts.last(), Some(Part::Words(_)));
        if is_at_cue && let Some(voice) = extension.voice {
            speech.voice = voice;
        }
        if extension.says_more && has_words(&text) {
            speech.parts.push(Part::Direction(Direction { id: LineId(0), text, is_shot: false }));
        }
    }

    pub fn direction(&mut self, text: Text) {
        self.push(text, Element::Direction);
    }

    pub fn shot(&mut self, text: Text) {
        self.close_speech();
        self.push(text, |direction| Element::Direction(Direction { is_shot: true, ..direction }));
    }

    pub fn transition(&mut self, text: Text) {
        self.close_speech();
        self.push(text, Element::Transition);
    }

    /// Words that are shown.
    pub fn card(&mut self, text: Text) {
        self.close_speech();
        self.push(text, Element::Title);
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        match self.diagnostics.len() {
            ..MAX_DIAGNOSTICS => self.diagnostics.push(diagnostic),
            MAX_DIAGNOSTICS => self.diagnostics.push(
                Diagnostic::note(diagnostic.span, "there are more faults in the layout than are listed")
                    .with_hint("mend those listed and check again"),
            ),
            _ => {}
        }
    }

    /// Reports an opening mark, at `span`, that lacks its `closer`.
    pub fn report_unclosed(&mut self, span: Span, what: &str, closer: &str) {
        let warning = Diagnostic::warning(span, format!("this {what} is never closed"));
        self.report(warning.with_hint(format!("add \"{closer}\" where it ends")));
    }

    /// `form` is that of the script if anyone speaks in it.
    pub fn finish(mut self, form: Form) -> Result<(Script, Vec<Diagnostic>), ReadError> {
        self.close_speech();
        let mut drafts = std::mem::take(&mut self.finished);
        drafts.push(std::mem::replace(&mut self.current, Draft::new(String::new(), "", 1, 0)));
        self.next_play();

        let mut company = roles::Company::default();
        for play in drafts.chunk_by_mut(|one, next| one.scene.play == next.scene.play) {
            let cast_list = &self.earlier_lists[play[0].scene.play];
            let too_many = |at: Span| ReadError::TooManyRoles { line: self.source.line_of(at.start) };
            company.cast(play, cast_list, self.cues_may_vary).map_err(too_many)?;
        }
        let roles::Company { roles, remarks, has_speakers } = company;
        remarks.into_iter().for_each(|remark| self.report(remark));
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        let script = Script {
            source: self.source.clone(),
            form: if has_speakers { form } else { Form::Prose },
            title: self.title,
            author: self.author,
            roles,
            scenes: ids::identify(drafts),
        };
        Ok((script, self.diagnostics))
    }

    fn push(&mut self, text: Text, element: fn(Direction) -> Element) {
        if has_words(&text) {
            self.current.scene.elements.push(element(Direction { id: LineId(0), text, is_shot: false }));
        }
    }

    fn resume_speech(&mut self) -> Option<&mut Speech> {
        let elements = &mut self.current.scene.elements;
        let since = elements.split_off(self.open_speech? + 1);
        let Some(Element::Speech(speech)) = elements.last_mut() else { return None };
        speech.parts.extend(since.into_iter().filter_map(|element| match element {
            Element::Direction(direction) => Some(Part::Direction(direction)),
            _ => None,
        }));
        Some(speech)
    }

    fn close_speech(&mut self) {
        let Some(index) = self.open_speech.take() else { return };
        let elements = &mut self.current.scene.elements;
        if let Element::Speech(speech) = &elements[index]
            && speech.parts.is_empty()
        {
            let warning = Diagnostic::warning(speech.cue, format!("{} has a cue but no words", speech.speakers[0]));
            elements.remove(index);
            self.report(warning.with_hint("write the speech straight after the cue, or remove the cue"));
        }
    }
}

fn has_words(text: &Text) -> bool {
    text.as_str().contains(char::is_alphanumeric)
}
