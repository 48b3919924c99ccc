//! Settles who or what a shot is of, and sees that they are there.

use std::ops::Range;

use footlights_library::camera_phrase::{CameraPhrase, Need};
use footlights_library::words::Class;
use footlights_script::Form;
use footlights_world::{Origin, Reference};

use crate::cast::RoleId;
use crate::direction::Passage;
use crate::grammar::leading_nouns;
use crate::reference::{Argument, Item, Referent};
use crate::scene::Reader;
use crate::syntax::NounPhrase;
use crate::term::{Term, terms};
use crate::token::Token;

/// Each pronoun as the camera's object, and as the subject of what is done next.
const PRONOUNS: [(&str, &str); 3] = [("him", "he"), ("her", "she"), ("them", "they")];

/// What the words after a camera phrase come to.
pub(super) struct Sighting {
    pub subjects: Vec<Reference>,
    /// That of the phrase, or one that suits the subject better.
    pub size: Option<String>,
    /// The byte of the text at which the words for the subjects end.
    pub end: usize,
    /// What is left to be acted, with its subject.
    pub rest: Vec<Token>,
    /// The bytes of words for something that cannot be shown.
    pub unseen: Option<Range<usize>>,
}

impl<'l> Reader<'l> {
    /// Reads the subject that `tokens` start with.
    pub(super) fn sight(&mut self, tokens: &[Token], asked: &CameraPhrase, passage: &mut Passage) -> Sighting {
        let text = passage.text.as_str();
        let mut sighting =
            Sighting { subjects: Vec::new(), size: asked.size.clone(), end: 0, rest: tokens.to_vec(), unseen: None };
        let plain = self.terms_seen(tokens, passage);
        let is_plural =
            leading_nouns(&plain).first().is_some_and(|it| it.head.is_plural() || it.head.is(Class::Company));
        let terms = is_plural.then(|| self.recognise_groups(tokens, &plain)).flatten().unwrap_or(plain);
        let phrases = leading_nouns(&terms);
        let Some((first, last)) = phrases.first().zip(phrases.last()) else { return sighting };
        let range = first.range.start..last.range.end;
        let mut length = tokens.partition_point(|token| token.range.start < range.end);
        let holding = self.lexicon.jargon.holding.fit(&tokens[length..]);
        let holder = holding.as_ref().and_then(|fit| self.owner(&tokens[length..][fit.owner.clone()?], passage));
        length += holding.filter(|_| holder.is_some()).map_or(0, |fit| fit.length);
        let is_all = tokens[length..].first().is_none_or(|next| {
            let is_dash = super::is_dash(next, text) && super::is_in_capitals(&tokens[length..]);
            is_dash || tokens[length..].iter().all(|token| token.shape.is_punctuation())
        });

        let (origin, mut people) = (self.origin(passage.id, passage.text, range.clone()), Vec::new());
        let mut is_place = false;
        for phrase in &phrases {
            let noun = self.resolve_seen(phrase, text);
            let wearer = self.wearer(&noun);
            match &noun.referent {
                _ if wearer.is_some() => {
                    people.extend(wearer);
                    sighting.size = self.size_showing(phrase.head.noun(), asked).or(sighting.size);
                }
                Referent::People(roles) => people.extend(roles),
                Referent::Thing(item) if self.can_be_shown(item, phrase, asked, text) => {
                    self.show_thing(item, holder, origin);
                    sighting.subjects.push(Reference::Thing(item.description.clone()));
                    sighting.size = asked.size_for_prop.clone().filter(|_| !item.is_fixed).or(sighting.size);
                }
                Referent::Place | Referent::Spot(_) => is_place = true,
                _ if phrase.head.is_any(&[Class::Here, Class::Place]) => is_place = true,
                _ => sighting.unseen = sighting.unseen.or(Some(phrase.range.clone())),
            }
        }
        let shown: Vec<_> = people.iter().filter_map(|&role| self.show_person(role, is_all, origin)).collect();
        sighting.subjects.splice(..0, shown);
        if !people.is_empty() {
            (passage.topic, self.discourse.topic) = (Some(people.clone()), people);
        }

        let is_settled = !sighting.subjects.is_empty() || is_place || asked.subject != Need::Incidental;
        if is_settled {
            sighting.end = tokens[length - 1].range.end;
        }
        if is_all && is_settled {
            sighting.rest.drain(..length);
        } else if let Some((_, subject)) = PRONOUNS.iter().find(|(object, _)| length == 1 && tokens[0].word == *object)
        {
            (*subject).clone_into(&mut sighting.rest[0].word);
        }
        sighting
    }

    /// Whether `tokens` open with one of the cast or a part of them, or in a screenplay are all the name of a thing.
    pub(super) fn names_a_sight(&mut self, tokens: &[Token], passage: &Passage) -> bool {
        let terms = self.terms_seen(tokens, passage);
        let is_someones = |phrase: &NounPhrase| {
            let is_part = phrase.head.is_any(&[Class::Body, Class::Face, Class::Clothing]) && phrase.owner.is_some();
            phrase.head.role().is_some() || (is_part && self.script.form == Form::Screenplay)
        };
        leading_nouns(&terms).first().is_some_and(is_someones)
            || (self.script.form == Form::Screenplay && self.is_only_a_sight(tokens, passage))
    }

    /// Whether `tokens` are nothing but the names of some of the cast, or of things that can be drawn.
    pub(super) fn is_only_a_sight(&mut self, tokens: &[Token], passage: &Passage) -> bool {
        let terms = self.terms_seen(tokens, passage);
        let (phrases, last) = (leading_nouns(&terms), tokens.iter().rfind(|token| !token.shape.is_punctuation()));
        let is_seen = |phrase: &NounPhrase| {
            let is_part = phrase.head.is(Class::Body) && phrase.owner.is_some();
            phrase.head.role().is_some() || is_part || (phrase.head.entry.kind.is_some() && !phrase.head.is(Class::Cue))
        };
        phrases.last().zip(last).is_some_and(|(phrase, last)| phrase.range.end == last.range.end)
            && phrases.iter().all(is_seen)
    }

    /// Who is meant by the "Ada" of "Ada's POV", or by "her".
    pub(super) fn owner(&mut self, tokens: &[Token], passage: &Passage) -> Option<RoleId> {
        let mut tokens = tokens.to_vec();
        tokens.iter_mut().filter(|token| token.word == "his").for_each(|token| token.word = "him".to_owned());
        let terms = self.terms_seen(&tokens, passage);
        let phrases = leading_nouns(&terms);
        let owner = *self.resolve_seen(phrases.first()?, passage.text.as_str()).people().first()?;
        self.presence.discover(owner);
        (!owner.is_group()).then_some(owner)
    }

    /// The name of whoever was last named or heard, other than `subjects`.
    pub(super) fn last_in_mind(&self, subjects: &[Reference]) -> Option<String> {
        let present = self.discourse.recent.iter().filter(|&&role| self.presence.is_on(role));
        let mut names = present.map(|&role| self.cast.name(role).to_owned());
        names.find(|name| !subjects.contains(&Reference::Person(name.clone())))
    }

    /// `tokens` as terms. A doubtful name is remarked on when its clause is read, and not here as well.
    fn terms_seen(&mut self, tokens: &[Token], passage: &Passage) -> Vec<Term<'l>> {
        let remarks = self.reading.diagnostics.len();
        let terms = self.recognise_people(terms(tokens, self.lexicon, &self.cast));
        let terms = self.settle_names(terms, passage.text);
        self.reading.diagnostics.truncate(remarks);
        terms
    }

    /// Whose face or shoes a noun is.
    fn wearer(&self, noun: &Argument) -> Option<RoleId> {
        let is_worn = noun.phrase.head.is_any(&[Class::Body, Class::Face, Class::Clothing]);
        (is_worn && noun.phrase.owner.is_some()).then(|| self.owners(noun.phrase, &[]).1)?
    }

    /// The size that has a part of someone in frame. A close shot that is asked for is not loosened for a face.
    fn size_showing(&self, part: &str, asked: &CameraPhrase) -> Option<String> {
        let mut phrases = self.lexicon.library.camera_phrase.values();
        let showing = phrases.find(|phrase| phrase.shows.iter().any(|shown| shown == part))?;
        let is_as_close = showing.size_for_prop.is_some() && asked.size_for_prop.is_some();
        showing.size.clone().filter(|_| !is_as_close && asked.vantage.is_none())
    }

    /// A noun that is not known gets a stand-in, as it would if it were picked up, but only for a close look at it.
    fn can_be_shown(&self, item: &Item, phrase: &NounPhrase, asked: &CameraPhrase, text: &str) -> bool {
        let has_article = phrase.owner.is_some()
            || self
                .lexicon
                .entry(&text[phrase.range.clone()].split(' ').next().unwrap_or_default().to_lowercase())
                .is(Class::Determiner);
        item.description.kind.is_some() || (asked.size_for_prop.is_some() && (item.is_known || has_article))
    }

    fn show_thing(&mut self, item: &Item, holder: Option<RoleId>, origin: Origin) {
        let owner = item.description.owner.as_ref().and_then(|name| self.cast.person(name));
        let keeper = holder.or(owner).filter(|&role| !item.is_fixed && !self.presence.must_enter(role));
        let name = keeper.map(|role| self.cast.name(role).to_owned());
        let is_new = self.put_in_view(item, name.as_deref());
        if let Some(keeper) = keeper.filter(|_| is_new || holder.is_some()) {
            self.presence.discover(keeper);
            self.put_in_hand(keeper, item.description.clone(), origin);
            self.discourse.held.insert(keeper, item.clone());
        }
    }

    /// Someone who `is_all` that a sentence tells of is there. Otherwise what they do will show whether they are.
    fn show_person(&mut self, role: RoleId, is_all: bool, origin: Origin) -> Option<Reference> {
        if role.is_group() {
            if is_all {
                self.find_group(role, origin);
            }
            return self.group_meant(role).map(Reference::Group);
        }
        if is_all {
            self.presence.discover(role);
        }
        Some(Reference::Person(self.cast.name(role).to_owned()))
    }
}
