//! Writes a story down: as news while it is played, and as a performance with its chronicle.

use footlights_world::{
    Byname, Chronicle, Decision, FrameOfMind, Passage, PassageKind, Performance, PersonId, Sounding, Time, Turn,
};

use super::Story;
use crate::affairs::{Company, Mind, Shared, Standing};
use crate::drama::Drama;
use crate::drama::model::Bynames;
use crate::drama::names::PlaceId;

/// Something for those who perceive it to be told as it happens.
#[derive(Debug, Clone, PartialEq)]
pub struct News {
    pub time: Time,
    pub audience: Vec<PersonId>,
    pub happening: Happening,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Happening {
    /// They are now in the place of this name.
    Place(String),
    Direction(String),
    /// Its directions are among its words, in brackets.
    Speech {
        speaker: String,
        words: String,
    },
    Thought(String),
    /// Its title.
    Ending(String),
}

/// The chronicle of a story in which nothing has happened yet.
pub(super) fn blank(drama: &Drama) -> Chronicle {
    let book = &drama.book;
    let roles: Vec<_> = drama.troupe.company.iter().map(|person| person.name.clone()).collect();
    let called = (roles.iter().zip(&book.roles).map(|(name, role)| (name, &role.called)))
        .chain(book.places.iter().map(|place| (&place.name, &place.called)))
        .chain(book.things.iter().map(|thing| (&thing.noun, &thing.called)));
    let bynames = |(of, called): (&String, &Bynames)| {
        Vec::from_iter(called.iter().map(|(by, names)| Byname { of: of.clone(), by: *by, names: names.clone() }))
    };
    let told = book.actions.iter().filter(|action| !action.told.is_empty());
    Chronicle {
        bynames: called.flat_map(bynames).collect(),
        tellings: told.map(|action| (drama.names.tags[action.tag].to_owned(), action.told.clone())).collect(),
        lead: book.lead,
        places: book.places.iter().map(|place| place.name.clone()).collect(),
        roles,
        ..Chronicle::default()
    }
}

impl Story {
    /// What has happened since this was last asked.
    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// The name of the place that someone is in.
    pub fn place_of<'d>(&self, who: PersonId, drama: &'d Drama) -> Option<&'d str> {
        Some(&drama.book.places[self.now.minds.get(who.0)?.place?].name)
    }

    /// The record so far. Its scenes do not have their last numbers until it is a performance.
    pub fn chronicle(&self) -> &Chronicle {
        &self.chronicle
    }

    /// The index among the drama's of each passage that has been played.
    pub fn passages_played(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.uses).filter(|(_, uses)| **uses > 0).map(|(index, _)| index)
    }

    pub(crate) fn affairs(&self) -> &Shared {
        &self.now
    }

    /// Ends its scenes, and puts them in the order in which they opened.
    pub fn into_performance(mut self, drama: &Drama) -> Performance {
        self.ring_down(drama);
        let score = self.score(drama);
        let (mut played, mut chronicle) = (self.theatre.played, self.chronicle);
        played.sort_by_key(|(visit, _)| visit.scene);
        for deed in &mut chronicle.deeds {
            let kept = deed.scene.and_then(|scene| played.binary_search_by_key(&scene, |(visit, _)| visit.scene).ok());
            deed.scene = kept.map(|at| at + 1);
            deed.passages.truncate(kept.map_or(0, |_| usize::MAX));
        }
        for (at, (visit, scene)) in played.iter_mut().enumerate() {
            (visit.scene, scene.number) = (at + 1, at + 1);
        }
        let (visits, scenes) = played.into_iter().unzip();
        let length = chronicle.deeds.iter().map(|deed| deed.end).fold(self.now.time, Time::max);
        let chronicle = Some(Chronicle { visits, length, score, ..chronicle });
        Performance {
            title: drama.book.title.clone(),
            author: drama.book.author.clone(),
            seed: self.seed,
            scenes,
            chronicle,
        }
    }

    pub(super) fn decide(&mut self, who: Option<PersonId>, turn: Turn, about: &str, why: impl Into<String>) {
        self.chronicle.decisions.push(Decision {
            time: self.now.time,
            who,
            turn,
            about: about.to_owned(),
            why: why.into(),
        });
    }

    pub(super) fn announce(&mut self, audience: Company, happening: Happening) {
        self.news.push(News { time: self.now.time, audience: audience.iter().collect(), happening });
    }

    /// Those of the audience who are elsewhere only hear it.
    pub(super) fn tell_of(&mut self, script: &[Passage], place: PlaceId, audience: Company, drama: &Drama) {
        let is_in_speech =
            |_: &Passage, next: &Passage| matches!(next.kind, PassageKind::Words | PassageKind::Parenthetical);
        for passages in script.chunk_by(is_in_speech) {
            let (first, rest) = (&passages[0], &passages[1..]);
            let part =
                |it: &Passage| if it.kind == PassageKind::Words { it.text.clone() } else { format!("({})", it.text) };
            let perceives = |who: &PersonId| first.kind == PassageKind::Speaker || self.now.those_in(place).has(*who);
            let happening = match first.kind {
                PassageKind::Speaker => {
                    let (cue, voice) = first.text.split_at(first.text.find(" (").unwrap_or(first.text.len()));
                    let name = drama.role(cue).map_or(cue, |who| drama.name(who));
                    Happening::Speech {
                        speaker: format!("{name}{voice}"),
                        words: Vec::from_iter(rest.iter().map(part)).join(" "),
                    }
                }
                _ => Happening::Direction(first.text.clone()),
            };
            self.announce(audience.iter().filter(perceives).collect(), happening);
        }
    }

    pub(super) fn sound(&mut self, drama: &Drama) {
        let minds = self.now.everyone().map(|who| self.frame_of_mind(who, drama)).collect();
        let in_the_story = self.now.minds.iter().filter(|mind| mind.bound_for().or(mind.place).is_some());
        let (sum, heads) =
            in_the_story.fold((0.0, 0.0), |(sum, heads), mind| (sum + tension(mind, drama), heads + 1.0));
        self.chronicle.soundings.push(Sounding {
            time: self.now.time,
            tension: rounded(sum / f32::max(heads, 1.0)),
            minds,
        });
    }

    /// How someone is now.
    pub fn frame_of_mind(&self, who: PersonId, drama: &Drama) -> FrameOfMind {
        let mind = &self.now.minds[who.0];
        let active =
            self.now.pursuits.iter().rev().filter(|it| it.standing == Standing::Active && it.parties().has(who));
        let pressing = active.max_by(|one, other| one.priority.total_cmp(&other.priority));
        FrameOfMind {
            place: mind.place,
            goal: pressing.map(|pursuit| drama.names.goals[pursuit.innermost().goal].to_owned()),
            focus: mind.focus.filter(|&other| self.now.are_together(who, other) || mind.active_until > self.now.time),
            mood: mind.heart.mood.to_array().map(rounded),
            emotion: mind.heart.strongest().map(|(emotion, intensity)| (emotion.to_owned(), rounded(intensity))),
            feelings: self.now.everyone().map(|other| rounded(mind.heart.feeling(other))).collect(),
        }
    }
}

/// Bída's: unpleasant emotions less pleasant ones. Two at full strength are as much as one head can hold.
fn tension(mind: &Mind, drama: &Drama) -> f32 {
    let signed = mind.heart.emotions().filter_map(|(name, intensity)| {
        Some(if drama.library.emotion.get(name)?.is_pleasant() { -intensity } else { intensity })
    });
    (signed.sum::<f32>() / 2.0).clamp(-1.0, 1.0)
}

/// More places would only swell the file.
fn rounded(value: f32) -> f32 {
    (value * 1000.0).round() / 1000.0 + 0.0
}
