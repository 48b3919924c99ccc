//! Tells what is done. A direction that says no more than its steps do is told by Gerber's descriptors, as the
//! observer sees it. Any other keeps the writer's words.

use footlights_library::action::Kind;
use footlights_library::narration::{Descriptor, Tone, slots};
use footlights_library::words::Class;
use footlights_world::{Cause, Deed, Effect, Felt, PersonId, Step, Target, Time};

use super::happening::{Direction, Event, Happening};
use super::naming::Case;
use super::written::{Build, Piece, Written, sentences};
use super::{Strand, Teller};
use crate::morphology::{Form, inflect};
use crate::wording::{filled, list, pronoun};

/// The sentences between one colouring phrase and the next, and between one fidget and the next.
const BETWEEN_PHRASES: u32 = 4;
const BETWEEN_FIDGETS: u32 = 20;
/// The sentences before an improviser's direction is told again in the same words.
const BETWEEN_REPEATS: u32 = 40;
/// A sentence of the writer's with more words than this has no room for a phrase of ours.
const BRIEF: usize = 6;
/// A feeling that is weaker than this goes unremarked.
const NOTICEABLE: f32 = 0.4;
const RECENT: Time = Time::millis(3000);

impl<'a, 'l> Teller<'a, 'l> {
    pub(super) fn direction(&mut self, direction: &Direction<'a>, deed: Option<&Deed>) {
        let Direction { written, steps, .. } = direction;
        for step in steps {
            let other = step.target.and_then(Target::person);
            self.infer(step.actor, other);
            if let Some((other, descriptor)) = other.zip(self.descriptor(step)) {
                self.sway(step.actor, other, descriptor.regard, 1.0);
            }
        }
        if let Some(feeler) = self.only_feels(direction) {
            return self.feeling(feeler);
        } else if let Some(plain) = self.plain_steps(direction) {
            return self.describe(&plain);
        }
        // An improviser comes back to the same business, which a reader does not want in the same words.
        let is_stale = deed.is_some_and(|deed| !deed.scripted)
            && !self.memory.stock.admits(&written.words.join(" "), BETWEEN_REPEATS);
        if is_stale && steps.iter().all(|step| step.kind == Kind::Move) {
            return;
        } else if written.build == Build::Fragment && written.words.len() <= 3 && written.has_any("pause", self.lexicon)
        {
            return self.pause();
        }
        if written.is_technical || written.build == Build::Summons || is_stale {
            let told = steps.iter().copied().filter(|step| self.descriptor(step).is_some() && step.kind != Kind::Look);
            let is_asked = |step: &&Step| step.cause != Cause::Need || matches!(step.kind, Kind::Enter | Kind::Exit);
            let told: Vec<_> = told.filter(is_asked).collect();
            // A long sentence of which nothing could be acted has more in it than the camera.
            let is_story = told.is_empty() && direction.captioned.is_some() && written.words.len() > BRIEF;
            if is_stale || !is_story {
                return told
                    .chunk_by(|one, next| one.kind == next.kind)
                    .for_each(|alike| self.describe(&[alike.to_vec()]));
            }
        }
        self.quote(direction);
    }

    /// Tells a deed in the author's sentence for it, while there is one to spare.
    pub(super) fn telling(&mut self, deed: &'a Deed, directions: &[Direction<'a>]) {
        let palette = self.chronicle.and_then(|chronicle| chronicle.tellings.get(&deed.name));
        if self.memory.retold.contains(&(deed.doer, deed.start)) {
            // The sentence has told of the doer's part, but not of what the other does about it.
            let is_anothers = |it: &&Direction| it.written.subject().is_some_and(|who| who != deed.doer);
            return directions.iter().filter(is_anothers).for_each(|direction| self.direction(direction, Some(deed)));
        }
        let (tones, stock) = (self.tones_of(deed), &mut self.memory.stock);
        let pattern = palette.and_then(|it| tones.into_iter().find_map(|tone| stock.fresh(it.of(tone))));
        let words_for = |slot: &str| {
            let who = if matches!(slot, "me" | "my") { deed.doer } else { deed.target? };
            let name = self.roll.names.get(who.0)?.clone();
            Some(if matches!(slot, "my" | "their") { pronoun("their", self.gender(who))?.to_owned() } else { name })
        };
        let Some(text) = pattern.and_then(|pattern| filled(pattern, words_for)) else {
            return directions.iter().for_each(|direction| self.direction(direction, Some(deed)));
        };
        self.memory.retold.insert((deed.doer, deed.start));
        self.memory.stock.spend("phrase");
        for written in sentences(&text, self.roll, self.lexicon) {
            let subject = written.subject().or(written.people().find(|&who| who == deed.doer));
            self.make_room(Strand::Action, subject);
            let text = self.recast(&written);
            self.write(Strand::Action, subject, &closed(text, &written));
        }
    }

    fn pause(&mut self) {
        self.make_room(Strand::Action, None);
        if let Some(text) = self.worded("pause", &[]) {
            self.write(Strand::Business, None, &text);
        }
    }

    /// Comings and goings are always told, and now and then someone else's telltale gesture as they start to speak.
    pub(super) fn unbidden(&mut self, steps: &[&'a Step], next: Option<&Happening>) {
        let step = steps[0];
        if step.kind != Kind::Gesture {
            return self.describe(&[steps.to_vec()]);
        }
        let telling = self.library.telling.get(&step.skill).filter(|telling| !telling.held);
        let speaks = |it: &Happening| matches!(&it.event, Event::Speech(it) if it.lines[0].speakers == [step.actor]);
        let is_due = self.memory.stock.is_rested("fidget", BETWEEN_FIDGETS)
            && Some(step.actor) != self.observer
            && self.memory.section.paragraph.subject != Some(step.actor)
            && next.is_some_and(speaks);
        let Some(verb) = telling.filter(|_| is_due).and_then(|it| self.memory.stock.fresh([&it.verb])) else { return };
        self.memory.stock.spend("fidget");
        self.make_room(Strand::Action, Some(step.actor));
        if let Some(text) = self.about(&format!("{{name}} {}.", inflect(verb, Form::Present)), step.actor) {
            self.write(Strand::Business, Some(step.actor), &text);
        }
    }

    fn quote(&mut self, Direction { written, steps, speaker, captioned }: &Direction) {
        // "As his hand moves past the light, we..." runs on into a transition.
        if written.words.last().is_some_and(|word| word == "we") {
            return;
        }
        let mut written = written.clone();
        let actors = || steps.iter().map(|step| step.actor).chain(*speaker).filter(|it| self.roll.named.contains(it));
        if written.build == Build::Predicate
            && let Some(who) = actors().next()
        {
            written.lower(self.roll);
            written.pieces.splice(0..0, [Piece::Person(who, Case::Subject), Piece::Words(" ".into())]);
        } else if let Some(gender) = written.opening_pronoun
            && let Some(step) =
                steps.iter().find(|step| self.gender(step.actor) == gender && self.roll.named.contains(&step.actor))
        {
            written.pieces[0] = Piece::Person(step.actor, Case::Subject);
        }
        let subject = written.subject().or(speaker.filter(|&who| written.opening_pronoun == Some(self.gender(who))));
        let is_anothers = self.observer.is_some() && subject.is_some() && subject != self.observer;
        if is_anothers && steps.is_empty() && written.has_any("private", self.lexicon) {
            return;
        }
        self.make_room(Strand::Action, subject);
        let mut text = self.recast(&written);
        if written.is_aimless && steps.iter().all(|step| step.kind == Kind::Move) {
            let way = self.worded(if self.is_indoors() { "aimless" } else { "aimless-outdoors" }, &[]);
            text.extend(way.map(|way| format!(" {way}")));
        }
        let is_bare = |word: &String| {
            let entry = self.lexicon.entry(word);
            !entry.adverb && !entry.is(Class::Quality) && !["with", "and", "as", "but"].contains(&word.as_str())
        };
        let has_room =
            written.words.len() <= BRIEF && written.words.iter().all(is_bare) && !text.contains([',', ';', ':']);
        if let Some(step) =
            steps.iter().rfind(|step| Some(step.actor) == subject).filter(|_| has_room && written.stop == ".")
        {
            text.extend(self.phrase(
                step,
                self.descriptor(step).filter(|it| it.stands_for.iter().any(|verb| self.has_verb(&written, verb))),
            ));
        }
        let strand = if captioned.is_some() { Strand::Action } else { Strand::Business };
        self.write(strand, subject, &closed(text, &written));
    }

    fn has_verb(&self, written: &Written, verb: &str) -> bool {
        written.words.iter().any(|word| self.lexicon.entry(word).verb.is_some_and(|(base, _)| base == verb))
    }

    fn is_indoors(&self) -> bool {
        self.scene.set.places.first().is_none_or(|place| place.walled)
    }

    fn descriptor(&self, step: &Step) -> Option<&'l Descriptor> {
        let is_indoors = self.is_indoors();
        let named = |name: &str| self.library.descriptor.get(name);
        match step.kind {
            Kind::Enter => named(if is_indoors { "enter" } else { "arrive" }),
            Kind::Exit => named(if is_indoors { "exit" } else { "depart" }),
            Kind::Move => named(&step.skill).or(named("walk")),
            _ => named(&step.skill),
        }
    }

    /// Whether a word is in one of the library's lists for narration.
    fn is_listed(&self, list: &str, word: &str) -> bool {
        self.library.narration_word.get(list).is_some_and(|list| list.iter().any(|it| it == word))
    }

    /// Whose feeling a direction tells of, if it does nothing but name one: "Ada gets angry".
    fn only_feels(&self, Direction { written, steps, .. }: &Direction) -> Option<PersonId> {
        let &[step] = &steps[..] else { return None };
        let is_bare =
            |word: &String| self.lexicon.entry(word).is(Class::SubjectPronoun) || self.is_listed("becoming", word);
        let rest: Vec<_> = written.words.iter().filter(|word| !is_bare(word)).collect();
        let names_it = matches!(rest[..], [word] if self.lexicon.entry(word).is(Class::Quality));
        let has_words = self.shown_by(step.actor).is_some_and(|felt| self.library.bearing.contains_key(&felt.feeling));
        (step.skill == "feel" && names_it && has_words && written.people().count() <= 1).then_some(step.actor)
    }

    /// The observer's is felt from within, and anyone else's is only seen.
    fn feeling(&mut self, who: PersonId) {
        let Some(bearing) = self.shown_by(who).and_then(|felt| self.library.bearing.get(&felt.feeling)) else { return };
        let patterns = if Some(who) == self.observer { &bearing.felt } else { &bearing.seen };
        self.make_room(Strand::Action, Some(who));
        if let Some(text) = self.memory.stock.least_used(patterns).and_then(|pattern| self.about(pattern, who)) {
            self.memory.stock.spend("phrase");
            self.write(Strand::Business, Some(who), &text);
        }
    }

    /// For each verb of a direction the steps that it stands for, if they leave nothing of it out.
    fn plain_steps(&self, Direction { written, steps, .. }: &Direction<'a>) -> Option<Vec<Vec<&'a Step>>> {
        let (mut verbs, mut nouns) = (Vec::<Vec<&Step>>::new(), Vec::new());
        for word in written.words.iter().filter(|word| !self.is_listed("plain", word)) {
            let verb = self.lexicon.entry(word).verb.map_or(word.as_str(), |(base, _)| base);
            let is_meant =
                |step: &&Step| self.descriptor(step).is_some_and(|it| it.stands_for.iter().any(|it| it == verb));
            let mut meant: Vec<&Step> = steps.iter().copied().filter(is_meant).collect();
            // Of two walks for one verb, it is the last that gets there.
            meant.reverse();
            meant.sort_by_key(|step| step.actor);
            meant.dedup_by_key(|step| step.actor);
            if meant.is_empty() || verbs.iter().any(|other| std::ptr::eq(other[0], meant[0])) {
                nouns.push(word);
            } else {
                verbs.push(meant);
            }
        }
        let actors = |steps: &[&Step]| steps.iter().map(|step| step.actor).collect::<Vec<_>>();
        let doers = actors(verbs.first()?);
        let parties: Vec<_> = verbs.iter().flat_map(|steps| self.parties(steps[0])).flatten().collect();
        let names = |word: &str| {
            parties.iter().filter_map(|&it| self.scene.name_of(it)).any(|name| name.split(' ').any(|it| it == word))
        };
        let is_party = |who| doers.contains(&who) || parties.contains(&Target::Person(who));
        let is_alike = |steps: &Vec<&Step>| {
            actors(steps) == doers
                && steps.iter().all(|it| it.kind == steps[0].kind)
                && !steps.iter().any(|it| doers.iter().any(|&who| it.target == Some(Target::Person(who))))
        };
        let is_whole =
            nouns.iter().all(|word| names(word)) && written.people().all(is_party) && verbs.iter().all(is_alike);
        let is_subject = written.subject().is_none_or(|who| doers.contains(&who));
        (is_whole
            && is_subject
            && written.build != Build::Fragment
            && doers.iter().all(|who| self.roll.named.contains(who)))
        .then_some(verbs)
    }

    /// What a step handles, and what it is aimed at.
    fn parties(&self, step: &Step) -> [Option<Target>; 2] {
        let aim = step.target.filter(|target| matches!(target, Target::Person(_) | Target::Thing(_)));
        match step.effect {
            Effect::Handle { thing, .. } => [Some(Target::Thing(thing)), aim.filter(|&it| it != Target::Thing(thing))],
            Effect::Settle { to } => [None, to.posture.support().map(Target::Thing)],
            _ if matches!(step.kind, Kind::Enter | Kind::Exit) => [None, None],
            _ => [None, aim],
        }
    }

    /// One sentence, with a verb for each list of steps. The same people take the steps of every list.
    fn describe(&mut self, verbs: &[Vec<&'a Step>]) {
        let mut doers: Vec<_> =
            verbs[0].iter().map(|step| step.actor).filter(|it| self.roll.named.contains(it)).collect();
        doers.dedup();
        let Some(&doer) = doers.first() else { return };
        let is_one = doers.len() == 1;
        let tone = if is_one { self.tone_towards(doer) } else { Tone::Plain };
        self.make_room(Strand::Action, Some(doer).filter(|_| is_one));
        let subject = self.refer_to_all(&doers, Case::Subject);
        let predicates: Vec<_> = verbs.iter().filter_map(|steps| self.predicate(steps[0], tone, is_one)).collect();
        if predicates.is_empty() {
            return;
        }
        let last = verbs[verbs.len() - 1][0];
        let phrase = if is_one { self.phrase(last, self.descriptor(last)) } else { None };
        let text = format!("{subject} {}{}.", list(predicates, "and"), phrase.unwrap_or_default());
        self.write(Strand::Business, Some(doer).filter(|_| is_one), &text);
    }

    fn predicate(&mut self, step: &Step, tone: Tone, is_one: bool) -> Option<String> {
        let (verbs, [thing, target]) = (&self.descriptor(step)?.verbs, self.parties(step));
        let has = |pattern: &str, wanted: &str| slots(pattern).any(|slot| slot == wanted);
        let fits = |pattern: &str, is_aimed: bool| {
            has(pattern, "target") == is_aimed
                && (thing.is_some() || !has(pattern, "thing"))
                && (is_one || !pattern.contains("{the"))
        };
        let stock = &mut self.memory.stock;
        let aimed = target.and_then(|_| stock.toned(verbs, tone, |it| fits(it, true)));
        let pattern = aimed.or_else(|| stock.toned(verbs, tone, |it| fits(it, false)))?;
        let pattern = if is_one { inflect(pattern, Form::Present) } else { pattern.to_owned() };
        let mut text = String::new();
        for (at, part) in pattern.split(['{', '}']).enumerate() {
            match (part, thing, target) {
                _ if at % 2 == 0 => text += part,
                ("thing", Some(Target::Thing(it)), _) | ("target", _, Some(Target::Thing(it))) => {
                    self.name_thing(&self.scene.set.things[it.0].name.replace('-', " "), &mut text);
                }
                ("target", _, Some(Target::Person(who))) => text += &self.refer(who, Case::Object),
                _ => text += &self.party_in(part, step.actor)?,
            }
        }
        Some(text)
    }

    /// How something is done, with the comma or the space before it, if it is time for such a thing. It comes from the
    /// feeling that the doer shows, or else from the observer's own.
    fn phrase(&mut self, step: &Step, descriptor: Option<&'l Descriptor>) -> Option<String> {
        if !self.memory.stock.is_rested("phrase", BETWEEN_PHRASES) || !self.memory.stock.is_rested("byname", 1) {
            return None;
        }
        // A laugh or a sigh has shown the feeling already, and an old one is left over from something else.
        let is_recent = self.shown_by(step.actor).is_some_and(|felt| felt.start + RECENT >= self.now);
        let (doer, is_apt) = (step.actor, step.kind != Kind::Emote && is_recent && self.chronicle.is_none());
        let bearing = if is_apt { self.bearing(doer) } else { None };
        bearing.or_else(|| self.coloured(descriptor?.phrases.of(self.tone_towards(doer)), doer))
    }

    /// A phrase for the feeling that someone shows, in the light that the observer sees them in.
    pub(super) fn bearing(&mut self, doer: PersonId) -> Option<String> {
        let felt = self.new_feeling(doer)?;
        let (phrases, tone) = (&self.library.bearing.get(&felt.feeling)?.phrases, self.tone_towards(doer));
        self.memory.section.remarked.insert(doer, felt.feeling.clone());
        self.coloured(phrases.of(tone), doer).or_else(|| self.coloured(&phrases.plain, doer))
    }

    /// One feeling is remarked on once, however long it lasts.
    pub(super) fn new_feeling(&self, who: PersonId) -> Option<&'a Felt> {
        let remarked = self.memory.section.remarked.get(&who);
        self.shown_by(who).filter(|felt| felt.strength >= NOTICEABLE && remarked != Some(&felt.feeling))
    }

    pub(super) fn coloured(&mut self, phrases: &[String], doer: PersonId) -> Option<String> {
        let is_seen = self.observer.is_some_and(|observer| observer != doer);
        let pattern = self.memory.stock.fresh(phrases.iter().filter(|it| is_seen || !it.contains("{observer")))?;
        self.memory.stock.spend("phrase");
        let phrase = self.about(pattern, doer)?;
        Some(if phrase.ends_with("ly") && !phrase.contains(' ') { format!(" {phrase}") } else { format!(", {phrase}") })
    }
}

/// A sentence of the writer's with its stop, which a direction may go without.
pub(super) fn closed(text: String, written: &Written) -> String {
    match written.stop.as_str() {
        "" if text.ends_with(['"', '”', '.']) => text,
        stop if stop.starts_with(['.', '!', '?', '…', ':', '。']) => text.trim_end_matches('.').to_owned() + stop,
        _ => text + ".",
    }
}
