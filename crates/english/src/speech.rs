//! Reads a speech: its words are said, in the manner that the directions inside it ask for.

use std::sync::Arc;

use footlights_library::action::Kind;
use footlights_library::stagecraft::Register;
use footlights_script::{Form, Part, Speech, Unison, Voice, Words};
use footlights_world::{self as world, Intent, Manner, Origin, Relation, Request, Say, Timing};

use crate::SpeechReport;
use crate::cast::{Chorus, RoleId};
use crate::direction::Standing;
use crate::groups::Outcry;
use crate::meaning::Deed;
use crate::recital::Recital;
use crate::scene::Reader;

/// Whoever is first seen after so many speeches has hardly been there all along.
const OPENING_SPEECHES: usize = 16;
/// The tone of lyrics.
const SUNG: &str = "sing";

/// A speech that is being read.
pub(crate) struct Delivery {
    speakers: Vec<RoleId>,
    voice: Voice,
    manner: Manner,
    /// A tone in the library.
    tone: Option<String>,
    /// How many runs of words have yet to be said.
    runs_left: usize,
    has_opened: bool,
    /// Speakers who are told to go before they have finished, and so go when they have.
    pub exits: Vec<(RoleId, Intent)>,
}

impl Delivery {
    pub fn has_more_from(&self, role: RoleId) -> bool {
        self.runs_left > 0 && self.speakers.contains(&role)
    }
}

impl Reader<'_> {
    pub(crate) fn read_speech(&mut self, speech: &Speech) {
        let line = self.script.source.line_of(speech.cue.start);
        let at_cue = Origin { id: speech.id, line, span: speech.cue };
        let (voice, speakers) = match self.outcry_in(speech, at_cue) {
            Some(Outcry::From(spokesmen)) => (Voice::OnStage, spokesmen),
            outcry => {
                let is_off = outcry.is_some() || self.is_only_a_voice(speech) || self.is_still_off(speech);
                let voice = if is_off && speech.voice == Voice::OnStage { Voice::OffStage } else { speech.voice };
                (voice, self.speakers_of(speech, voice))
            }
        };
        let words = speech.parts.iter().filter_map(words_of).flat_map(|words| words.text.as_str().split_whitespace());
        let words = words.count();
        for role in &speakers {
            self.cast.count_speech(*role, words);
            self.traffic.dead.remove(role);
        }
        let answered = std::mem::replace(&mut self.discourse.speakers, speakers.clone());
        (self.discourse.answered, self.discourse.addressee) = (answered.first().copied(), None);

        let runs: Vec<&str> = speech.parts.iter().filter_map(words_of).map(|words| words.text.as_str()).collect();
        let is_simultaneous = self.overlaps(speech);
        let (manner, exits) = Default::default();
        let runs_left = runs.len().max(1);
        self.delivery = Some(Delivery { speakers, voice, manner, tone: None, runs_left, has_opened: false, exits });
        for part in &speech.parts {
            match part {
                Part::Words(words) => {
                    let origin = self.origin(words.id, &words.text, 0..words.text.as_str().len());
                    self.say(words.text.as_str(), origin, is_simultaneous, words.sung);
                }
                Part::Direction(direction) => self.follow_direction(direction.id, &direction.text, Standing::InSpeech),
            }
        }
        if runs.is_empty() {
            self.say("", at_cue, is_simultaneous, false);
        }
        self.delivery = None;
        if self.script.form == Form::Play && self.roll_calls.len() >= OPENING_SPEECHES {
            self.presence.close_opening();
        }
        let speaker = speech.speakers.first().map(|name| self.cast.add(name));
        let speaker = speaker.map(|role| self.cast.cue(role).to_owned()).unwrap_or_default();
        self.reading.speeches.push(SpeechReport {
            speaker,
            line,
            offset: speech.cue.start,
            text: runs.join(" "),
            present: Vec::new(),
        });
    }

    /// Lets a deed of the speaker's colour the words to come. Returns `true` if there is no more to the deed.
    pub(crate) fn colour_speech(&mut self, actor: RoleId, deed: &Deed, intent: &Intent) -> bool {
        let Some(delivery) = self.delivery.as_mut().filter(|delivery| delivery.has_more_from(actor)) else {
            return false;
        };
        let own_feeling = self.lexicon.library.action.get(deed.action).and_then(|action| action.feeling.clone());
        if let Some(feeling) = deed.manner.feeling.clone().or(own_feeling.filter(|_| deed.kind == Kind::Emote)) {
            (delivery.manner.feeling, delivery.manner.strength) = (Some(feeling), deed.manner.strength);
        }
        if let (Kind::Manner | Kind::Look | Kind::Emote, Request::Act(act)) = (deed.kind, &intent.request) {
            delivery.tone = self.lexicon.library.tone_named_in(&act.words).map(str::to_owned).or(delivery.tone.take());
        }
        if matches!(deed.kind, Kind::Manner | Kind::Look) && deed.manner.register != Register::Open {
            delivery.manner.register = deed.manner.register;
        }
        match (deed.kind, &deed.goal) {
            (Kind::Manner, _) => delivery.manner.tempo = deed.manner.tempo,
            (Kind::Enter, _) if delivery.voice == Voice::OffStage => delivery.voice = Voice::OnStage,
            (Kind::Look, Some((Relation::To | Relation::Towards, goal))) => {
                self.discourse.addressee = goal.person().or(self.discourse.addressee);
            }
            _ => {}
        }
        if deed.is_off_stage && !self.presence.is_on(actor) {
            delivery.voice = Voice::OffStage;
        }
        deed.kind == Kind::Manner || (delivery.voice != Voice::OnStage && !self.presence.is_on(actor))
    }

    /// Sends off the speakers whose exits were waiting for them to finish.
    pub(crate) fn finish_leaving(&mut self) {
        let exits = self.delivery.as_mut().map(|delivery| std::mem::take(&mut delivery.exits));
        for (index, (role, intent)) in exits.into_iter().flatten().enumerate() {
            self.presence.leave(role);
            self.reading
                .intents
                .push(Intent { timing: if index > 0 { Timing::With } else { Timing::After }, ..intent });
        }
    }

    /// Who says a speech that is a crowd's, unless the script has it heard from elsewhere.
    fn outcry_in(&mut self, speech: &Speech, origin: Origin) -> Option<Outcry> {
        let ([name], Voice::OnStage) = (&speech.speakers[..], speech.voice) else { return None };
        let is_off = |word: &str| self.lexicon.entry(&word.to_lowercase()).is_off_stage();
        let is_elsewhere = matches!(speech.parts.first(), Some(Part::Direction(first))
            if first.text.as_str().split([' ', ',', '.']).any(|word| is_off(word) && !word.starts_with("voice")));
        let cue = self.cast.add(name);
        if is_elsewhere {
            return (self.cast.chorus(cue) == Some(&Chorus::Crowd)).then_some(Outcry::Unseen);
        }
        self.outcry(cue, origin)
    }

    /// Whether the cue is one such as A VOICE or CROWD OUTSIDE.
    fn is_only_a_voice(&self, speech: &Speech) -> bool {
        let is_off = |word: &str| self.lexicon.entry(&word.to_lowercase()).is_off_stage();
        speech.speakers.iter().all(|name| name.split(' ').any(is_off))
    }

    /// Whether a speech only finishes an exchange that its speaker began from off stage.
    fn is_still_off(&self, speech: &Speech) -> bool {
        let ([name], [Part::Words(words)]) = (&speech.speakers[..], &speech.parts[..]) else { return false };
        let stays_off = |role| {
            let is_reply = self.discourse.speakers != [role];
            is_reply && !self.presence.is_on(role) && self.traffic.stays_off(role, words.text.span().end)
        };
        self.script.form == Form::Play && self.cast.person(name).is_some_and(stays_off)
    }

    fn speakers_of(&mut self, speech: &Speech, voice: Voice) -> Vec<RoleId> {
        let mut speakers = Vec::new();
        for name in &speech.speakers {
            let cue = self.cast.add(name);
            let people = self.people_cued(cue, voice);
            // With nobody else to speak for it, a cue is its own speaker.
            for role in if people.is_empty() { vec![cue] } else { people } {
                if !speakers.contains(&role) {
                    speakers.push(role);
                }
            }
        }
        speakers
    }

    /// Those who speak for a cue such as ALL, BOTH or WITCHES. Empty for a cue that is its speaker's own.
    fn people_cued(&self, cue: RoleId, voice: Voice) -> Vec<RoleId> {
        let Some(chorus) = self.cast.chorus(cue) else {
            // Where FIRST GUARD is the only guard on stage, his cue may be just GUARD.
            let is_meant = |role: &RoleId| self.presence.is_on(*role) && !self.cast.speaking.contains(role);
            let is_absent = voice == Voice::OnStage && !self.presence.is_on(cue) && !self.cast.is_numbered(cue);
            let fellows =
                self.cast.fellows_of(cue).iter().copied().filter(|&role| is_absent && self.cast.is_numbered(role));
            return fellows.filter(is_meant).take(1).collect();
        };
        let could_speak = |role: &RoleId| {
            self.presence.is_on(*role) == (voice == Voice::OnStage) && !self.traffic.dead.contains(role)
        };
        let speaking = self.cast.speaking.iter().copied();
        let mut people: Vec<RoleId> = match (chorus, voice) {
            (Chorus::Crowd, _) => return Vec::new(),
            (Chorus::Group(members), _) => {
                let there: Vec<_> = members.iter().copied().filter(could_speak).collect();
                let to_come = members.iter().copied().filter(|role| self.cast.speaking.contains(role));
                return if there.is_empty() { to_come.collect() } else { there };
            }
            (_, Voice::OnStage) => self.presence.on_stage().iter().copied().filter(could_speak).collect(),
            _ => speaking.clone().filter(could_speak).collect(),
        };
        // At the top of a scene, those who are going to speak may be there unseen.
        if people.len() < 2 {
            let unseen = speaking.clone().filter(|&role| !self.presence.must_enter(role) && !people.contains(&role));
            people.extend(unseen.take(2 - people.len()).collect::<Vec<_>>());
        }
        if *chorus == Chorus::Unison(Unison::Both) && people.len() > 2 {
            // Of three or more, they are the two who spoke last but for the one whom they answer.
            let recency =
                |role: &RoleId| self.discourse.recent.iter().position(|other| other == role).unwrap_or(usize::MAX);
            people.sort_by_key(|role| (self.discourse.speakers == [*role], recency(role)));
            people.truncate(2);
        }
        if people.is_empty() { speaking.take(2).collect() } else { people }
    }

    fn say(&mut self, line: &str, origin: Origin, is_simultaneous: bool, is_sung: bool) {
        let Some(mut delivery) = self.delivery.take() else { return };
        for &speaker in &delivery.speakers {
            match delivery.voice {
                Voice::OnStage if !line.is_empty() => self.bring_on(speaker, origin),
                Voice::OnStage => self.presence.discover(speaker),
                Voice::OffStage if self.script.form == Form::Play => self.presence.hear_off(speaker),
                Voice::OffStage | Voice::Over => {}
            }
            self.presence.hear(speaker);
            if delivery.voice == Voice::OffStage {
                self.traffic.heard_off.insert(speaker);
            } else {
                self.traffic.heard_off.remove(&speaker);
            }
            if self.presence.is_on(speaker) {
                self.discourse.notice(speaker);
            }
        }
        if !delivery.has_opened {
            self.roll_calls.push(self.presence.roll_call());
        }
        let recital = Recital::of(line, self.lexicon, &self.cast);
        self.listen(&recital, &delivery.speakers, delivery.manner.register);
        let (words, promptings) = match Arc::try_unwrap(recital) {
            Ok(own) => (own.words, own.promptings),
            Err(kept) => (kept.words.clone(), kept.promptings.clone()),
        };
        let tone = is_sung.then(|| SUNG.to_owned()).or(delivery.tone.clone());
        let say = Say {
            speakers: self.cast.names_of(&delivery.speakers),
            promptings,
            words,
            opens_speech: !delivery.has_opened,
            voice: delivery.voice,
            to: self
                .discourse
                .addressee
                .filter(|&role| !self.presence.must_enter(role) && self.is_expected(role))
                .map(|role| self.cast.name(role).to_owned()),
            manner: delivery.manner.clone(),
            delivery: world::Delivery {
                tone,
                aside: delivery.manner.register == Register::Aside,
                ..Default::default()
            },
        };
        let timing = if is_simultaneous && say.opens_speech { Timing::With } else { Timing::After };
        self.reading.intents.push(Intent::new(Request::Say(say), timing, origin));

        // A feeling or a tone holds to the end of the speech, but an aside or a whisper only to the next direction.
        delivery.tone.take_if(|_| delivery.manner.register != Register::Open);
        if std::mem::replace(&mut delivery.manner.register, Register::Open) == Register::Aside {
            self.discourse.addressee = None;
        }
        (delivery.has_opened, delivery.runs_left) = (true, delivery.runs_left - 1);
        let has_finished = delivery.runs_left == 0;
        self.delivery = Some(delivery);
        if has_finished {
            self.finish_leaving();
        }
    }

    /// Whether `role` is, or is going to be, in the scene's company.
    pub(crate) fn is_expected(&self, role: RoleId) -> bool {
        self.presence.is_on(role) || self.cast.speaking.contains(&role)
    }
}

fn words_of(part: &Part) -> Option<&Words> {
    if let Part::Words(words) = part { Some(words) } else { None }
}
