//! Turns a drama's passages into intents, by reading each as a scrap of Fountain with the English that scripts have.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

use footlights_english::Linguist;
use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_library::people::Gender;
use footlights_script::{self as script, Diagnostic, LineId, Span};
use footlights_world::{self as world, Act, Dice, Intent, Origin, PersonId, Reference, Request, SceneBrief, same_name};

use super::model::{Book, Passage, Role, Words};
use super::mounting::Troupe;
use super::{At, Mistake, Page, in_one_line};

/// Knows the drama's words, and keeps each passage once it has been understood.
pub(crate) struct Prompter<'l> {
    pub library: &'l Library,
    pub linguist: Linguist<'l>,
    voices: Vec<Voice>,
    /// A scene in which everyone is seen and heard, so that the next knows their names and pronouns.
    roll_call: String,
    studied: RwLock<HashMap<Key, Arc<Study>>>,
}

/// The two who play some words, or nobody in particular and the name of a file.
type Key = (Option<PersonId>, Option<PersonId>, String);

struct Voice {
    name: String,
    cue: String,
    possessive: &'static str,
    rate: f32,
}

/// Some script with all that it says, placed as if it began a file.
#[derive(Debug, Default)]
pub(crate) struct Study {
    text: String,
    pub intents: Vec<Intent>,
    pub script: Vec<world::Passage>,
    pub brief: SceneBrief,
    pub remarks: Vec<Diagnostic>,
}

/// How much script has been played. Each playing of a passage has a place of its own, as if it were written out again.
#[derive(Debug, Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Bookmark {
    offset: u32,
    lines: u32,
}

impl<'l> Prompter<'l> {
    pub fn new(book: &Book, troupe: &Troupe, library: &'l Library) -> Self {
        let (mut voices, mut roll_call) = (Vec::new(), String::from(".ROLL CALL\n\n"));
        for ((role, person), casting) in book.roles.iter().zip(&troupe.company).zip(&troupe.voices) {
            let (noun, possessive) = match person.gender {
                Gender::Female => ("woman", "her"),
                Gender::Male => ("man", "his"),
            };
            let cue = person.name.clone();
            roll_call += &format!("!{cue}, a {noun}, stands and lifts {possessive} hand.\n\n@{cue}\nI am here.\n\n");
            voices.push(Voice { name: role.name.clone(), cue, possessive, rate: casting.rate });
        }
        Self { library, linguist: Linguist::new(library), voices, roll_call, studied: RwLock::default() }
    }

    /// Fills the gaps that a passage or a label has for its two parties.
    pub fn fill(&self, text: &str, me: PersonId, other: Option<PersonId>) -> String {
        let me = &self.voices[me.0];
        let text = text.replace("{me}", &me.name).replace("{my}", me.possessive);
        let (name, possessive) =
            other.map_or(("someone", "their"), |it| (&self.voices[it.0].name, self.voices[it.0].possessive));
        text.replace("{other}", name).replace("{their}", possessive)
    }

    pub fn passage(&self, passage: &Passage, me: PersonId, other: Option<PersonId>, pages: &[Page]) -> Arc<Study> {
        match passage.words {
            Words::Inline(ref text) => self.lines(text, me, other),
            Words::File(page) => {
                self.remembered((None, None, pages[page].name.clone()), || self.study(&pages[page].text, 0))
            }
        }
    }

    /// Lines and directions, as two people play them.
    pub fn lines(&self, text: &str, me: PersonId, other: Option<PersonId>) -> Arc<Study> {
        self.remembered((Some(me), other, text.to_owned()), || {
            let text = self.fill(text, me, other);
            let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
            self.under_way(&lines.map(|line| self.in_fountain(line)).collect::<String>(), me, other)
        })
    }

    /// A player's own words, of which none is taken for markup or for a direction.
    pub fn speech(&self, words: &str, me: PersonId) -> Study {
        self.under_way(&format!("@{}\n{}\n\n", self.voices[me.0].cue, without_markup(words)), me, None)
    }

    /// A direction of a player's, which is not kept.
    pub fn business(&self, direction: &str, me: PersonId, other: Option<PersonId>) -> Study {
        self.under_way(&format!("!{}\n\n", without_markup(direction)), me, other)
    }

    /// The opening of a scene.
    pub fn setting(&self, heading: &str, setting: &str) -> Study {
        let before = format!("{}.{heading}\n\n", self.roll_call);
        let paragraph = in_one_line(setting);
        self.study(&format!("{before}{}{paragraph}\n\n", if paragraph.is_empty() { "" } else { "!" }), before.len())
    }

    fn remembered(&self, key: Key, study: impl FnOnce() -> Study) -> Arc<Study> {
        let known = self.studied.read().unwrap_or_else(PoisonError::into_inner).get(&key).cloned();
        known.unwrap_or_else(|| {
            let study = Arc::new(study());
            self.studied.write().unwrap_or_else(PoisonError::into_inner).insert(key, study.clone());
            study
        })
    }

    fn in_fountain(&self, line: &str) -> String {
        let spoken = line.split_once(':').and_then(|(name, words)| {
            Some((self.voices.iter().find(|voice| same_name(&voice.name, name.trim()))?, words.trim()))
        });
        let Some((speaker, mut words)) = spoken else { return format!("!{line}\n\n") };
        let mut speech = format!("@{}\n", speaker.cue);
        // Fountain has each direction in a speech on a line of its own.
        while let Some((said, (direction, rest))) =
            words.split_once('(').and_then(|(said, rest)| Some((said, rest.split_once(')')?)))
        {
            speech += &format!("{}{}({direction})\n", said.trim(), if said.trim().is_empty() { "" } else { "\n" });
            words = rest.trim();
        }
        format!("{speech}{words}\n\n")
    }

    /// Reads some Fountain as the middle of a scene in which its two parties have spoken, unless it brings them on.
    fn under_way(&self, fountain: &str, me: PersonId, other: Option<PersonId>) -> Study {
        let after = |speakers: &[&String]| {
            let spoken: String = speakers.iter().map(|cue| format!("@{cue}\nI am here.\n\n")).collect();
            let before = format!("{}.LATER\n\n{spoken}", self.roll_call);
            self.study(&format!("{before}{fountain}"), before.len())
        };
        let has_direction = fountain.lines().any(|line| line.starts_with('!'));
        let cold = if has_direction { after(&[]) } else { Study::default() };
        let parties = other.into_iter().chain([me]).map(|who| &self.voices[who.0].cue);
        after(&Vec::from_iter(parties.filter(|cue| !cold.brings_on(cue, self.library))))
    }

    /// Understands a script, and keeps what comes from `start` on.
    fn study(&self, text: &str, start: usize) -> Study {
        let (script, remarks) = match script::read(text.as_bytes()) {
            Ok(reading) => reading,
            Err(error) => {
                let remarks = vec![Diagnostic::warning(Span::default(), format!("this cannot be played: {error}"))];
                return Study { remarks, ..Study::default() };
            }
        };
        let text = script.source.text().get(start..).unwrap_or_default().to_owned();
        let start = Bookmark { offset: start as u32, lines: script.source.line_of(start as u32).saturating_sub(1) };
        let mut study = Study { text, remarks, ..Study::default() };
        for (written, reading) in script.scenes.iter().zip(self.linguist.understand(&script).scenes) {
            study.script.extend(footlights_stage::passages(written, &script.source));
            study.remarks.extend(reading.diagnostics.into_iter().chain(reading.refusal));
            let unheeded =
                |cue: &world::CameraCue| Diagnostic::note(cue.origin.span, "a drama leaves the shots to the camera");
            study.remarks.extend(reading.camera.iter().map(unheeded));
            study.intents.extend(reading.intents);
            study.brief = reading.brief;
        }
        study.remarks.retain(|remark| remark.span.start >= start.offset);
        study.script.retain(|passage| passage.origin.span.start >= start.offset);
        study.intents.retain(|intent| intent.origin.span.start >= start.offset);
        for crowd in study.intents.extract_if(.., |it| matches!(it.request, Request::Ensemble(_) | Request::Befall(_)))
        {
            study.remarks.push(Diagnostic::warning(crowd.origin.span, "a drama has only its roles, and no crowd"));
        }
        study.remarks.iter_mut().for_each(|remark| remark.span = start.back(remark.span));
        study.intents.iter_mut().for_each(|intent| self.make_portable(intent));
        study.move_by(|origin| Origin {
            line: origin.line.saturating_sub(start.lines),
            span: start.back(origin.span),
            ..origin
        });
        study
    }

    /// Fits an intent to the drama's company, and frees it from the scrap that it was read in.
    fn make_portable(&self, intent: &mut Intent) {
        let voice = |name: &str| self.voices.iter().find(|voice| same_name(&voice.cue, name));
        intent.camera.clear();
        match &mut intent.request {
            Request::Say(say) => say.retime(voice(&say.speakers[0]).map_or(1.0, |voice| voice.rate)),
            Request::Act(act) => {
                let references = act.object.iter_mut().chain(act.goal.iter_mut().map(|goal| &mut goal.reference));
                references.for_each(forget_mention);
            }
            _ => {}
        }
    }
}

fn without_markup(words: &str) -> String {
    let is_plain = |letter: &char| !letter.is_control() && !"()[]{}*_~\\".contains(*letter);
    words.chars().map(|letter| if is_plain(&letter) { letter } else { ' ' }).collect::<String>().trim().to_owned()
}

fn forget_mention(reference: &mut Reference) {
    if let Reference::Thing(thing) = reference {
        thing.mention = None;
        thing.near.iter_mut().for_each(|near| forget_mention(&mut near.reference));
    }
}

impl Study {
    /// A copy that comes at the bookmark, which is moved on past it.
    pub fn written_at(&self, bookmark: &mut Bookmark) -> Self {
        let Bookmark { offset, lines } = *bookmark;
        let mut copy = Self { intents: self.intents.clone(), script: self.script.clone(), ..Self::default() };
        copy.move_by(|Origin { id, line, span }| Origin {
            id: LineId(Dice::new(id.0).number(offset.into()).bits()),
            line: line + lines,
            span: Span { start: span.start + offset, end: span.end + offset },
        });
        bookmark.offset += self.text.len() as u32 + 1;
        bookmark.lines += self.text.lines().count() as u32;
        copy
    }

    /// A remark about the copy that was written at `bookmark`, as one about the author's own words.
    pub fn mistake(&self, remark: &Diagnostic, bookmark: Bookmark, at: At, pages: &[Page]) -> Mistake {
        let words = self.text.get(bookmark.back(remark.span).range()).unwrap_or_default();
        // The names that are here may be gaps there.
        let tails = words.match_indices(' ').map(|(space, _)| &words[space + 1..]).filter(|tail| tail.len() > 3);
        let found = [words].into_iter().chain(tails).map(|words| at.narrowed(words, pages)).find(|&part| part != at);
        found.unwrap_or(at).passing_on(remark)
    }

    /// What it has the role of this name do, in order.
    pub fn acts_of<'s>(&'s self, name: &'s str) -> impl Iterator<Item = &'s Act> {
        let acts =
            self.intents.iter().filter_map(|it| if let Request::Act(act) = &it.request { Some(act) } else { None });
        acts.filter(move |act| act.actor.as_deref() == Some(name))
    }

    fn brings_on(&self, name: &str, library: &Library) -> bool {
        let first = self.acts_of(name).next();
        first.is_some_and(|act| library.action.get(&act.action).is_some_and(|action| action.kind == Kind::Enter))
    }

    fn move_by(&mut self, moved: impl Fn(Origin) -> Origin) {
        self.intents.iter_mut().for_each(|intent| intent.origin = moved(intent.origin));
        for passage in &mut self.script {
            let before = passage.origin.span.start;
            passage.origin = moved(passage.origin);
            passage
                .offsets
                .iter_mut()
                .for_each(|offset| *offset = offset.saturating_sub(before) + passage.origin.span.start);
        }
    }
}

impl Bookmark {
    pub fn offset(self) -> u32 {
        self.offset
    }

    fn back(self, span: Span) -> Span {
        Span { start: span.start.saturating_sub(self.offset), end: span.end.saturating_sub(self.offset) }
    }
}

/// The roles whose names start a line of some script, in order.
pub(super) fn mentions(text: &str, roles: &[Role]) -> Vec<PersonId> {
    let named = |line: &str| {
        let line = line.trim_start_matches([' ', '\t', '@', '!', '[', '(']).to_lowercase();
        let starts = |role: &Role| {
            line.strip_prefix(&role.name.to_lowercase()).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        roles.iter().position(starts).map(PersonId)
    };
    text.lines().filter_map(named).collect()
}
