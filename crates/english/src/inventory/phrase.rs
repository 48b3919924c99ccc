//! Groups the words of a description into things, places and what joins them.

mod place;

use footlights_library::Colour;
use footlights_library::scenery::{Article, Locution, Side};
use footlights_library::words::Class;
use footlights_world::{Area, Description, Wall};

use super::word::{Word, Work};
use crate::cast::RoleId;
use crate::morphology::Form;
use crate::token::Shape;

/// The most words between an article and its noun.
const MOST_MODIFIERS: usize = 8;
/// How far across "left of centre" is, as a share of "left".
const OFF_CENTRE: f32 = 0.53;

#[derive(Debug, Clone)]
pub(super) enum Phrase {
    Thing(Noun),
    Place(Place),
    Facing(Object),
    Colour(Colour),
    Size(f32),
    There,
    Stands,
    With,
    Which,
    And,
    Comma,
    Semicolon,
    /// The place itself, as in "the room has two doors".
    Room,
    Person,
    /// A noun phrase for nothing that could be put on a stage.
    Stranger,
    Unknown,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Noun {
    /// It has no noun if the phrase has none, as "it" and "another" do not.
    pub description: Description,
    pub article: Article,
    pub count: Option<usize>,
    pub plural: bool,
    pub owner: Option<RoleId>,
    /// Its other adjectives.
    pub qualifiers: Vec<String>,
    /// It could be the name of a sound or an effect, as "bell" and "curtain" are.
    pub is_cue: bool,
    /// It is the "which" of "on which".
    pub is_relative: bool,
}

#[derive(Debug, Clone)]
pub(super) enum Object {
    Thing(Noun),
    Person(RoleId),
    Area(Area),
    Audience,
}

#[derive(Debug, Clone)]
pub(super) enum Place {
    Region(Region),
    Floor,
    By(Side, Object),
    Between(Noun, Option<Noun>),
    /// On either side of it.
    Flanking(Noun),
}

/// A part of the stage.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Region {
    pub area: Area,
    pub wall: Option<Wall>,
    /// 1 for "the same side" and -1 for "the other side".
    pub echo: Option<f32>,
    pub is_either: bool,
}

impl Region {
    /// How far across a side of the stage is.
    pub const SIDE: f32 = 0.75;
}

pub(super) fn phrases(words: &[Word]) -> Vec<Phrase> {
    let (mut cursor, mut phrases) = (Cursor(words), Vec::new());
    while let Some(word) = cursor.0.first() {
        let follows_thing = matches!(phrases.last(), Some(Phrase::Thing(_)));
        let thing = |cursor: &mut Cursor| {
            // The "L." of "Sofa L. table R." is the sofa's, and "a bell rings" has no rings.
            let is_trailing = follows_thing && (matches!(word.work, Work::Area(_)) || is_verb(word));
            cursor.attempt(|cursor| cursor.noun().filter(|_| !is_trailing))
        };
        if let Some(noun) = thing(&mut cursor) {
            phrases.push(Phrase::Thing(noun));
        } else if let Some(place) = cursor.attempt(Cursor::place) {
            phrases.push(Phrase::Place(place));
        } else {
            phrases.extend(cursor.joint());
        }
    }
    phrases
}

/// The words that are yet to be read.
#[derive(Clone, Copy)]
struct Cursor<'w, 'l>(&'w [Word<'l>]);

impl<'w, 'l> Cursor<'w, 'l> {
    /// Reads what is neither a thing nor a place, taking one word at least.
    fn joint(&mut self) -> Option<Phrase> {
        Some(match self.next()?.work {
            Work::Locution(Locution::Facing) => self.attempt(Self::outlook).map_or(Phrase::Unknown, Phrase::Facing),
            Work::Locution(Locution::Leads) => {
                while self.take(is_beyond).is_some() {}
                Phrase::Stands
            }
            Work::Locution(Locution::Article(_) | Locution::Count(_)) => {
                while self
                    .take(|word| is_plain(word) || matches!(word.work, Work::Locution(Locution::Size(_))))
                    .is_some()
                {}
                if self.skip(Locution::Part) || self.skip(Locution::Scene) { Phrase::Room } else { Phrase::Stranger }
            }
            Work::Locution(Locution::Size(size)) => Phrase::Size(size),
            Work::Locution(Locution::There) => Phrase::There,
            Work::Locution(Locution::Stands) => Phrase::Stands,
            Work::Locution(Locution::With) => Phrase::With,
            Work::Locution(Locution::Which) => Phrase::Which,
            Work::Locution(Locution::Filler) | Work::Mark(Shape::Stop) => return None,
            Work::Colour(colour) => Phrase::Colour(colour),
            Work::Person(_) => Phrase::Person,
            Work::And => Phrase::And,
            Work::Mark(Shape::Comma) => Phrase::Comma,
            Work::Mark(_) => Phrase::Semicolon,
            _ => Phrase::Unknown,
        })
    }

    fn noun(&mut self) -> Option<Noun> {
        let mut noun = Noun::default();
        while let Some(word) = self.0.first() {
            match word.work {
                Work::Locution(Locution::Article(article)) => noun.article = article,
                Work::Locution(Locution::Count(count)) => noun.count = Some(count),
                Work::Owner(owner) => (noun.article, noun.owner) = (Article::Known, owner),
                _ => break,
            }
            self.next();
            if matches!(noun.article, Article::It | Article::They) {
                return Some(Noun { plural: noun.article == Article::They, ..noun });
            }
        }
        // "Another" and "the red one" leave their noun to be understood.
        let is_elliptical = matches!(noun.article, Article::Another | Article::Other)
            && self.0.first().is_none_or(|next| {
                !is_plain(next)
                    && !matches!(next.work, Work::Locution(Locution::Part | Locution::Wall | Locution::Corner))
            });
        self.attempt(|cursor| cursor.head(noun.clone())).or(is_elliptical.then_some(noun))
    }

    /// Reads the adjectives and the noun that follow an article.
    fn head(&mut self, mut noun: Noun) -> Option<Noun> {
        let has_article = noun.article != Article::Bare || noun.count.is_some();
        let description = &mut noun.description;
        for place in 0..MOST_MODIFIERS {
            let word = self.next()?;
            let is_compound = || self.0.first().is_some_and(|next| next.work == Work::Noun && !is_verb(next));
            match word.work {
                Work::Noun if !is_compound() => {
                    description.noun = word.entry.noun.unwrap_or(&word.text).to_owned();
                    description.kind = word.entry.kind.map(str::to_owned);
                    return Some(Noun { plural: word.entry.plural, is_cue: word.entry.is(Class::Cue), ..noun });
                }
                _ if word.text == "one" && place > 0 => return Some(noun),
                Work::Colour(colour) => description.colour = description.colour.or(Some(colour)),
                Work::Locution(Locution::Size(size)) => description.size = Some(size),
                Work::Locution(Locution::Count(count)) => noun.count = Some(count),
                Work::Area(area) => description.area = Some(merged(description.area.unwrap_or_default(), area)),
                Work::Locution(Locution::Filler) => {}
                // "A flight of steps" and "a pile of books" are what they are made of.
                Work::Other if word.entry.is(Class::Part) && self.skip(Locution::Of) => {}
                Work::Mark(Shape::Comma) | Work::And if has_article && place > 0 && self.goes_on() => {}
                // After an article, "round" and "hanging" are adjectives.
                Work::Locution(
                    Locution::Side(_) | Locution::Stands | Locution::Corner | Locution::Wall | Locution::Part,
                ) if has_article && place == 0 && self.0.first().is_some_and(|next| next.work == Work::Noun) => {}
                Work::Noun => noun.qualifiers.push(word.text.clone()),
                _ if is_plain(word) => noun.qualifiers.push(word.text.clone()),
                _ => return None,
            }
        }
        None
    }

    /// Whether another adjective comes next, as after the comma of "a low, wide table".
    fn goes_on(&self) -> bool {
        let is_adjective = |word: &Word| matches!(word.work, Work::Colour(_) | Work::Locution(Locution::Size(_)));
        self.0.first().is_some_and(|next| is_adjective(next) || (is_plain(next) && next.entry.noun.is_none()))
    }

    /// Reads with `read`, and moves on only if that succeeds.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    fn skip(&mut self, locution: Locution) -> bool {
        self.take(|word| word.work == Work::Locution(locution)).is_some()
    }

    fn take(&mut self, is_wanted: impl Fn(&Word) -> bool) -> Option<&'w Word<'l>> {
        self.attempt(|ahead| ahead.next().filter(|word| is_wanted(word)))
    }

    fn next(&mut self) -> Option<&'w Word<'l>> {
        self.0.split_off_first()
    }
}

/// An area with what a later one adds to it.
pub(super) fn merged(earlier: Area, later: Area) -> Area {
    let across = match (earlier.across, later.across) {
        (Some(one), Some(other)) if one * other == 0.0 => Some((one + other) * OFF_CENTRE),
        (one, other) => other.or(one),
    };
    Area { across, up: later.up.or(earlier.up) }
}

/// Whether a word could be an adjective, or a noun that is used as one.
fn is_plain(word: &Word) -> bool {
    use Class::*;
    let joins = [Preposition, Determiner, Then, While, Who, Remark, Be, Have, Do, Not, No, Outsider, Person, Everyone];
    word.work == Work::Other && !word.text.is_empty() && !is_verb(word) && !word.entry.is_any(&joins)
}

fn is_verb(word: &Word) -> bool {
    matches!(word.entry.verb, Some((_, Form::Present)))
}

/// Whether a word is still part of what a door leads to.
fn is_beyond(word: &Word) -> bool {
    match word.work {
        Work::Locution(Locution::Side(_)) => ["to", "into"].contains(&word.text.as_str()),
        Work::Area(_) => ["up", "down"].contains(&word.text.as_str()),
        Work::Locution(Locution::Stands) | Work::Mark(_) | Work::And => false,
        _ => true,
    }
}
