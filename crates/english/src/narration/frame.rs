//! Opens each scene with its place, its hour and its people, marks the passing of time, and closes the story.

use std::collections::{HashMap, HashSet};

use footlights_library::action::Kind;
use footlights_library::narration::Tone;
use footlights_library::people::plain_words;
use footlights_library::words::Class;
use footlights_world::{Chronicle, Hour, PersonId, Time};

use super::action::closed;
use super::happening::{Event, Happening};
use super::naming::{Case, is_recognisable};
use super::written::{Build, Piece, Written};
use super::{Gap, Narrator, Section, Strand, Teller, Told};
use crate::wording::{capitalised, filled, list, name_in_prose, proper, typeset, with_article};

/// A playwright describes a room for the carpenter, and a reader needs less.
const LONGEST_SETTING: usize = 4;
/// More people than this are a crowd, and are named as they speak.
const MOST_INTRODUCED: usize = 4;
/// A silence that is worth a sentence, and one that is long; and the sentences between one of those and the next.
const LULL: Time = Time::millis(9000);
const LONG_LULL: Time = Time::millis(40_000);
const BETWEEN_LULLS: u32 = 12;

/// Where the story has been.
#[derive(Default)]
pub(super) struct Whereabouts {
    /// What is still to be said of the place of each scene, by its number.
    settings: HashMap<usize, Vec<Written>>,
    visited: HashSet<String>,
    hour: Option<Hour>,
    /// On the story's clock, when the last thing that was told started.
    pub latest: Time,
}

impl Whereabouts {
    pub fn keep(&mut self, scene: usize, sentence: &Written) {
        self.settings.entry(scene).or_default().push(sentence.clone());
    }
}

impl Teller<'_, '_> {
    /// `coming` is what is about to be told.
    pub(super) fn open(&mut self, coming: &[Happening]) {
        let (place, section) = (self.place(), &self.memory.section);
        let is_waiting = section.scene.is_none() && section.place.is_some() && section.place == place;
        let is_return = is_waiting || self.start_section(place);
        if is_waiting {
            self.end_paragraph();
            self.memory.section.mentions.forget();
        }
        self.memory.section.scene = Some(self.scene.number);
        let settings = self.memory.whereabouts.settings.remove(&self.scene.number).unwrap_or_default();
        if !is_return || self.chronicle.is_none() {
            self.furnish(settings);
        }
        self.introduce(coming);
        self.portray();
        self.memory.section.quiet_since = Some(self.until);
    }

    /// Says where the observer is, if they deal with someone in this scene from a place that is not on stage.
    pub(super) fn open_elsewhere(&mut self) {
        let Some((observer, chronicle)) = self.observer.zip(self.chronicle) else { return };
        let place = self.frame_of_mind().and_then(|mind| chronicle.places.get(mind.place?)).cloned();
        if place.is_some() && place != self.memory.section.place {
            self.start_section(place);
            let name = self.refer(observer, Case::Name);
            if let Some(text) = self.worded("is-alone", &[("name", &name)]) {
                self.write(Strand::Setting, Some(observer), &text);
            }
        }
    }

    /// Whether the story has been to the `place` before.
    fn start_section(&mut self, place: Option<String>) -> bool {
        self.memory.section = Section { place: place.clone(), is_blank: true, ..Section::default() };
        let Some(place) = place else { return false };
        let is_return = !self.memory.whereabouts.visited.insert(place.clone());
        if let Some(text) = self.place_and_hour(&place, is_return) {
            self.write(Strand::Opening, None, &text);
        }
        is_return
    }

    /// Tells of any long silence before what is now to be told. A script's are for its writer to tell of.
    pub(super) fn mark_time(&mut self, is_thought: bool) {
        let since = self.memory.section.quiet_since.unwrap_or(self.now);
        self.memory.section.quiet_since = Some(since.max(self.until));
        let (silence, is_rested) = (self.now - since, self.memory.stock.is_rested("lull", BETWEEN_LULLS));
        // A thought fills a short silence well enough.
        if self.chronicle.is_none() || silence < if is_thought || !is_rested { LONG_LULL } else { LULL } {
            return;
        }
        let other = self.present().find(|&who| Some(who) != self.observer);
        let (name, tone) = match other.filter(|_| silence < LONG_LULL) {
            Some(other) => ("lull", self.tone_towards(other)),
            None => ("time-passes", self.mood()),
        };
        let Some(text) = self.worded_in(tone, name, &[]) else { return };
        self.memory.stock.spend("lull");
        self.end_paragraph();
        let told = (self.now, self.until);
        (self.now, self.until) = (since.max(self.now - LULL), self.now);
        self.write(Strand::Action, None, &text);
        (self.now, self.until) = told;
    }

    /// What a sentence calls the place, if anything tells.
    fn place(&self) -> Option<String> {
        if let Some(chronicle) = self.chronicle {
            return chronicle.places.get(chronicle.visit(self.scene.number)?.place).cloned();
        }
        let heading = self.scene.heading.split('(').next().unwrap_or_default();
        let is_mark = |word: &&str| word.split(['.', '/']).all(|it| ["INT", "EXT", "EST", "I", "E", ""].contains(&it));
        let marks = heading.split(' ').take_while(is_mark).map(|mark| mark.len() + 1).sum();
        // Without INT. or EXT. it is likelier to be "Act Two" than a place, and the setting will say where it is.
        let parts: Vec<_> = heading.get(marks..).filter(|_| marks > 1)?.split(" - ").map(str::trim).collect();
        let name = parts[parts.len().saturating_sub(2)].trim_start_matches("THE ").trim_start_matches("A ");
        let name = name.split(" / ").next().unwrap_or(name);
        let is_proper = |word: &str| {
            plain_words(word).first().is_some_and(|word| {
                let (own, entry) = (word.trim_end_matches("'s"), self.lexicon.entry(word.trim_end_matches("'s")));
                let is_given = !entry.is_known() && (self.library.is_given_name(own) || own != word);
                self.roll.proper.contains(own) || is_given || entry.is(Class::Title) && name.contains("'S")
            })
        };
        let words: Vec<_> =
            name.split(' ').map(|it| if is_proper(it) { proper(it) } else { it.to_lowercase() }).collect();
        let is_owned = words.iter().any(|word| word.starts_with(char::is_uppercase) && word.ends_with("'s"));
        let has_link = self.lexicon.entry(words.first()?).is(Class::Preposition);
        (!name.is_empty()).then(|| format!("{}{}", if is_owned || has_link { "" } else { "the " }, words.join(" ")))
    }

    fn place_and_hour(&mut self, plain: &str, is_return: bool) -> Option<String> {
        let (hour, mood) = (self.scene.set.hour, self.mood());
        let is_new_hour = self.memory.whereabouts.hour.replace(hour).unwrap_or(Hour::Day) != hour;
        let byname = self.bynames_of(plain).and_then(|palette| {
            self.memory.stock.fresh(palette.of(mood)).or_else(|| self.memory.stock.fresh(&palette.plain))
        });
        let is_meanwhile = self.story_time().is_some_and(|now| now < self.memory.whereabouts.latest);
        let name = match () {
            _ if is_meanwhile => "place-meanwhile".to_owned(),
            _ if is_new_hour => format!("place-by-{}", hour.name()),
            _ if is_return => "place-again".to_owned(),
            _ if self.chronicle.is_some() && self.memory.whereabouts.visited.len() > 1 => "place-later".to_owned(),
            _ => "place".to_owned(),
        };
        // A byname has colour enough of its own.
        let tone = if byname.is_some() { Tone::Plain } else { mood };
        let Some(byname) = byname.filter(|byname| !is_return && !is_recognisable(byname, plain)) else {
            return self.worded_in(tone, &name, &[("place", byname.unwrap_or(plain))]);
        };
        let opening = self.worded(&name, &[("place", plain)])?;
        let observer = self.observer.map(|who| self.roll.names[who.0].clone());
        let opinion = observer.and_then(|name| self.worded("place-seen", &[("name", &name), ("place", byname)]));
        Some(opinion.into_iter().fold(opening, |opening, opinion| format!("{opening} {opinion}")))
    }

    pub(super) fn story_time(&self) -> Option<Time> {
        Some(self.chronicle?.visit(self.scene.number)?.opens + self.now)
    }

    /// "There is a bench. There is a lamp." is run together.
    fn furnish(&mut self, settings: Vec<Written>) {
        let is_readable =
            |it: &Written| !it.is_technical && !it.has_any("sides", self.lexicon) && it.build != Build::Summons;
        let settings: Vec<_> = settings.into_iter().filter(is_readable).collect();
        let is_existence = |it: &Written| {
            matches!(it.pieces.first(), Some(Piece::Words(words)) if words.starts_with("There is "))
                && it.words.len() <= 10
                && !it.words.iter().any(|word| word == "and")
        };
        let runs = settings.chunk_by(|one, next| is_existence(one) && is_existence(next)).flat_map(|run| run.chunks(3));
        for run in runs.take(LONGEST_SETTING) {
            self.make_room(Strand::Setting, None);
            let texts = run.iter().map(|sentence| self.recast(sentence)).collect();
            self.write(Strand::Setting, None, &closed(inventory(texts), &run[0]));
        }
    }

    /// Gives the looks of anyone else who has just been named for the first time.
    pub(super) fn portray(&mut self) {
        let is_seen = |who: &PersonId| Some(*who) != self.observer && self.memory.introduced.contains(who);
        let seen: Vec<_> = self.present().filter(is_seen).collect();
        for who in seen {
            let Some(written) = self.memory.portraits.remove(&who) else { continue };
            self.make_room(Strand::Setting, Some(who));
            self.memory.stock.spend("byname");
            if self.memory.section.paragraph.subject != Some(who) {
                self.memory.section.mentions.forget();
            }
            let text = self.recast(&written);
            self.write(Strand::Setting, Some(who), &closed(text, &written));
        }
    }

    /// Whether someone other than the observer is keeping out of sight.
    fn is_hiding(&self, who: PersonId) -> bool {
        let last = self.tracks.part(who).steps.iter().rfind(|step| step.start <= self.now && step.kind == Kind::Move);
        self.observer.is_some_and(|it| it != who) && last.is_some_and(|it| it.rules.iter().any(|it| it == "eavesdrop"))
    }

    /// Says who is there, unless the writer is about to.
    fn introduce(&mut self, coming: &[Happening]) {
        let mut unsaid: Vec<PersonId> = self.present().filter(|&who| !self.is_hiding(who)).collect();
        for happening in coming.iter().take(MOST_INTRODUCED) {
            match &happening.event {
                Event::Direction(direction) if direction.written.is_technical && direction.steps.is_empty() => {}
                Event::Direction(direction) if happening.deed.is_none() => {
                    unsaid.retain(|&who| !happening.involves(who) && direction.written.people().all(|it| it != who));
                }
                Event::Steps(steps) => unsaid.retain(|&who| steps.iter().all(|step| step.actor != who)),
                Event::Thought(_) | Event::Portrait(..) => {}
                _ => break,
            }
        }
        // Someone who has been waiting is known to be there.
        unsaid.retain(|&who| !self.memory.section.mentions.has_named(who));
        // A script's people may be there at its opening only because they speak later.
        let is_late = self.observer.is_some_and(|observer| self.scene.opening.people[observer.0].is_none());
        let is_sure = self.chronicle.is_some() || self.viewpoint.is_strict && is_late;
        if unsaid.is_empty() || unsaid.len() > MOST_INTRODUCED || !is_sure {
            return;
        }
        self.make_room(Strand::Setting, None);
        // No picture would give their names.
        let is_first = unsaid.iter().any(|who| !self.memory.introduced.contains(who));
        let observer = unsaid.iter().position(|&who| Some(who) == self.observer).map(|at| unsaid.remove(at));
        let name = observer.map(|who| self.refer(who, Case::Name)).unwrap_or_default();
        let others = self.refer_to_all(&unsaid, Case::Name);
        let way = match (observer, unsaid.len()) {
            (Some(_), 0) if self.present().count() > 1 => "is-here",
            (Some(_), 0) => "is-alone",
            (Some(_), _) => "is-with",
            (None, 1) => "is-there",
            (None, _) => "are-there",
        };
        let name = if observer.is_some() { &name } else { &others };
        if let Some(text) = self.worded(way, &[("name", name), ("target", &others)]) {
            let about = if let [only] = unsaid[..] { Some(only).filter(|_| observer.is_none()) } else { None };
            self.write(if is_first { Strand::Opening } else { Strand::Setting }, about, &text);
        }
    }
}

/// Makes one sentence of several that open with "There is", and says each place only once.
fn inventory(sentences: Vec<String>) -> String {
    let mut items: Vec<String> = Vec::new();
    for sentence in sentences {
        let Some(last) = items.last_mut() else {
            items.push(sentence);
            continue;
        };
        let item = sentence.trim_start_matches("There is ");
        let place = [" on ", " in ", " by "].iter().find_map(|link| Some(item.split_at(item.find(link)?)));
        if let Some((thing, place)) = place {
            if let Some((link, noun)) = place.split_once(" the ")
                && last.ends_with(&with_article(noun))
            {
                last.push_str(&format!(" with {thing}{link} it"));
                continue;
            }
            last.truncate(last.strip_suffix(place).map_or(last.len(), str::len));
        }
        items.push(item.to_owned());
    }
    list(items, "and")
}

impl Narrator<'_> {
    /// The last words: a sentence if the observer did not see the story brought to an end, and the ending's title.
    pub fn close(&mut self, chronicle: Option<&Chronicle>) -> Vec<Told> {
        let last = match chronicle {
            _ if self.memory.is_ending => None,
            _ if self.memory.has_missed_the_last => self.worded("close-unseen"),
            Some(chronicle) if chronicle.ending.is_none() => self.worded("close-unfinished"),
            _ => None,
        };
        last.map(|text| afterword(Strand::Action, &text)).into_iter().chain(self.ending(chronicle)).collect()
    }

    /// The title of the ending, or the words that any story ends with.
    pub fn ending(&mut self, chronicle: Option<&Chronicle>) -> Option<Told> {
        let title = chronicle.and_then(|it| it.ending.as_ref()).map(|it| it.title.clone()).filter(|it| !it.is_empty());
        Some(afterword(Strand::Ending, &title.or_else(|| self.worded("the-end"))?))
    }

    fn worded(&mut self, name: &str) -> Option<String> {
        let library = self.lexicon.library;
        let pattern = self.memory.stock.least_used(library.wording.get(name)?)?;
        filled(pattern, |_| Some(name_in_prose(&self.viewpoint.role, library)))
    }
}

fn afterword(strand: Strand, text: &str) -> Told {
    let (start, end) = (Time::NEVER, Time::NEVER);
    Told { start, end, strand, gap: Gap::Paragraph, about: None, text: typeset(&capitalised(text)) }
}
