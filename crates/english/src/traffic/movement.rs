//! Reads the formulas for coming and going, which are lists more than sentences: "Enter Ada, with Ben and Guards."

use std::ops::Range;

use footlights_library::people::Gender;
use footlights_library::words::Class;
use footlights_script::Text;

use crate::cast::{Cast, RoleId};
use crate::lexicon::{Entry, Lexicon};
use crate::morphology::Form;
use crate::token::{APOSTROPHE_S, Shape, Token, sentences, tokenize};

/// No formula has more words and marks than this.
const LONGEST: usize = 300;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    On,
    Off,
    /// Off, or only out of the others' sight.
    Back,
    /// The party stays, and the rest go.
    Stay,
}

#[derive(Debug)]
pub struct Movement {
    pub way: Way,
    /// Where its verb stands in the source.
    pub offset: u32,
    /// Its sentence, in bytes of the text.
    pub sentence: Range<usize>,
    /// The sentence has nothing before the party and the verb.
    pub is_plain: bool,
    pub party: Party,
}

#[derive(Debug, Default)]
pub struct Party {
    pub named: Vec<RoleId>,
    /// Those who are named less surely, after "with" or its like.
    pub companions: Vec<RoleId>,
    pub groups: Vec<Group>,
    /// Nouns for people who are nobody in the cast by that name.
    pub strangers: Vec<String>,
    /// Those of the strangers who are counted.
    pub extras: Vec<Extras>,
    pub pronoun: Option<Pronoun>,
    pub except: Vec<RoleId>,
    /// Those named by one word, which may fit others as well: "a Servant".
    pub loosely_named: Vec<RoleId>,
    /// Those who are only shown doing something, which they must have come on to do.
    pub shown: Vec<RoleId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pronoun {
    One(Gender),
    They,
    All,
}

/// A plural that takes in some of the cast: "three Witches".
#[derive(Debug)]
pub struct Group {
    pub members: Vec<RoleId>,
    pub count: Option<usize>,
}

/// So many people of a kind that the cast has none of: "two Musicians".
#[derive(Debug)]
pub struct Extras {
    pub plural: String,
    pub noun: String,
    pub count: usize,
}

/// A name, a word or a mark.
struct Word<'a> {
    token: &'a Token,
    /// Empty for a name or a mark.
    text: &'a str,
    entry: &'a Entry<'a>,
    role: Option<RoleId>,
    is_one_word: bool,
    /// The number that it spells, if that is more than one.
    count: Option<usize>,
}

/// The movements in a direction, and everyone whom it names.
pub fn read(text: &Text, lexicon: &Lexicon, cast: &Cast) -> (Vec<Movement>, Vec<RoleId>) {
    let (mut movements, mut named) = (Vec::new(), Vec::new());
    for tokens in sentences(&tokenize(text.as_str(), lexicon)).filter(|tokens| tokens.len() <= LONGEST) {
        let words = words(tokens, lexicon, cast);
        named.extend(words.iter().filter_map(|word| word.role));
        let verbs: Vec<(usize, Way)> = (0..words.len()).filter_map(|at| Some((at, way_at(&words, at)?))).collect();
        let subjects: Vec<Range<usize>> = verbs.iter().map(|&(at, _)| subject(&words, at)).collect();
        for (index, &(at, way)) in verbs.iter().enumerate() {
            let end = verbs.get(index + 1).map_or(words.len(), |&(next, _)| {
                if subjects[index + 1].start > at { subjects[index + 1].start } else { next }
            });
            let mut party = Party::default();
            party.read(&words[subjects[index].clone()], false, cast);
            party.read(&words[at + 1..end], !party.is_empty(), cast);
            if words[at].text == "exeunt" && party.is_empty() {
                party.pronoun = Some(Pronoun::They);
            }
            movements.push(Movement {
                way,
                offset: text.span_of(words[at].token.range.clone()).start,
                sentence: tokens[0].range.start..tokens[tokens.len() - 1].range.end,
                is_plain: subjects[index] == (0..at),
                party,
            });
        }
    }
    (movements, named)
}

fn words<'a>(tokens: &'a [Token], lexicon: &'a Lexicon<'a>, cast: &Cast) -> Vec<Word<'a>> {
    let (mut words, mut at) = (Vec::new(), 0);
    while let Some(token) = tokens.get(at) {
        let name = cast.named_by(&tokens[at..]);
        let text = if name.is_some() { "" } else { &token.word };
        words.push(Word {
            token,
            text,
            entry: lexicon.entry(text),
            role: name.map(|(role, _)| role),
            is_one_word: name.is_none_or(|(_, length)| length == 1),
            count: lexicon.number(text).filter(|&count| count > 1),
        });
        at += name.map_or(1, |(_, length)| length);
    }
    words
}

fn way_at(words: &[Word], at: usize) -> Option<Way> {
    let (word, before, after) = (words[at].entry, words[..at].last(), words.get(at + 1));
    let is_removal = word.is(Class::Removal)
        && before.is_some_and(|before| before.entry.is(Class::Be))
        && after.is_some_and(|after| matches!(after.text, "off" | "out"));
    let ways = [(Class::Entrance, Way::On), (Class::Departure, Way::Off), (Class::Retreat, Way::Back)];
    let stay = (word.is(Class::Summons) && word.is(Class::Staying)).then_some(Way::Stay);
    let way = ways.into_iter().find(|&(class, _)| word.is(class)).map(|(_, way)| way).or(stay);
    // Neither "the exit" nor "about to exit" takes anyone off.
    let is_not_done = before.is_some_and(|before| {
        matches!(before.text, "to" | "the" | "an" | APOSTROPHE_S)
            || before.entry.is_any(&[Class::Not, Class::Possessive])
    });
    // Nor does "They enter the circle" bring anyone on.
    let has_subject =
        before.is_some_and(|before| before.entry.is(Class::SubjectPronoun) || before.entry.is(Class::Everyone));
    let has_object = has_subject && after.is_some_and(|after| after.entry.is(Class::Definite));
    way.or(is_removal.then_some(Way::Off)).filter(|_| !is_not_done && !has_object)
}

/// The words that tell who does the verb at `at`, if they come before it.
fn subject(words: &[Word], at: usize) -> Range<usize> {
    let is_listed = |word: &Word| {
        let is_link = word.entry.is(Class::Preposition) && !matches!(word.text, "with" | "of");
        word.entry.is(Class::Except)
            || !word.is_verb()
                && !is_link
                && word.token.shape != Shape::Semicolon
                && !word.entry.is(Class::Entrance)
                && !word.entry.is(Class::Departure)
    };
    // "The Witches dance and vanish."
    if words[..at].last().is_some_and(|before| before.entry.is(Class::And)) {
        return 0..words[..at - 1].iter().position(|word| !is_listed(word)).unwrap_or(0);
    }
    let verb = at - usize::from(at > 0 && words[at - 1].entry.is(Class::Be));
    let Some(other) = words[..verb].iter().rposition(|word| !is_listed(word)) else { return 0..at };
    let divider = words[other..at].iter().rposition(|word| word.divides() || word.entry.is(Class::While));
    divider.map_or(at, |divider| other + divider + 1)..at
}

impl Word<'_> {
    fn is_verb(&self) -> bool {
        self.token.shape == Shape::Lower
            && self.entry.verb.is_some()
            && !self.entry.is(Class::Person)
            && !self.entry.is(Class::Unnamed)
    }

    fn is_finite(&self) -> bool {
        self.is_verb() && matches!(self.entry.verb, Some((_, Form::Present))) && !self.entry.is_thing()
    }

    fn divides(&self) -> bool {
        self.token.shape.is_punctuation() || self.entry.is(Class::And) || self.text == "then"
    }
}

impl Party {
    /// Whether some of it go unnamed.
    pub fn is_vague(&self) -> bool {
        !self.strangers.is_empty() || self.pronoun.is_some()
    }

    fn is_empty(&self) -> bool {
        self.named.is_empty() && self.groups.is_empty() && !self.is_vague()
    }

    /// Adds the people in a list. Those after a preposition, as in "looking for Ben", are not of the party.
    fn read(&mut self, words: &[Word], mut are_companions: bool, cast: &Cast) {
        let (mut is_counted, mut is_excepted) = (true, false);
        for (at, word) in words.iter().enumerate() {
            let (before, after) = (words[..at].last(), words.get(at + 1));
            if word.is_finite() || word.entry.is(Class::Who) || matches!(word.text, "which" | "whom" | "while") {
                return;
            }
            if let Some(role) = word.role {
                let is_owner = after.is_some_and(|after| after.text == APOSTROPHE_S)
                    && !words.get(at + 2).is_some_and(|owned| owned.entry.is(Class::Remains));
                // The King of France is FRANCE, if there is such a role.
                let is_title = after.is_some_and(|after| after.text == "of")
                    && words.get(at + 2).is_some_and(|realm| realm.role.is_some());
                if is_counted && !is_owner && !is_title && !after.is_some_and(Word::is_finite) {
                    self.loosely_named.extend(word.is_one_word.then_some(role));
                    let unexcepted = if are_companions { &mut self.companions } else { &mut self.named };
                    if is_excepted { &mut self.except } else { unexcepted }.push(role);
                }
            } else if word.entry.is(Class::Except) {
                (is_counted, is_excepted) = (true, self.pronoun.is_some() || self.is_empty());
            } else if word.divides() || word.entry.is(Class::Joining) {
                is_counted = true;
                are_companions |= !word.divides();
            } else if is_counted && !is_excepted && self.take_in(word, before, are_companions, cast) {
            } else if word.entry.is(Class::Preposition) || word.entry.is(Class::While) || word.is_verb() {
                is_counted &= before.is_some_and(|before| {
                    before.entry.is(Class::Remains)
                        || before.entry.is(Class::Joining)
                        || before.count.is_some()
                        || word.text == "of" && before.token.shape.is_capitalised()
                });
            }
        }
    }

    /// Adds a word that is no name, if it stands for people.
    fn take_in(&mut self, word: &Word, before: Option<&Word>, is_companion: bool, cast: &Cast) -> bool {
        let members = cast.members_of(word.text);
        let (count, is_joined) = before.map_or((None, false), |before| (before.count, before.entry.is(Class::And)));
        let is_for_all = word.entry.is(Class::Everyone) && (self.named.is_empty() || is_joined) && !is_companion;
        let is_stranger = word.entry.is(Class::Unnamed)
            || word.entry.is(Class::Remains)
            || word.entry.is(Class::Person)
            || word.token.shape.is_capitalised() && (!word.entry.is_known() || word.entry.is(Class::Title));
        if !members.is_empty() {
            self.groups.push(Group { members, count });
        } else if is_for_all {
            self.pronoun = Some(Pronoun::All);
        } else if let Some(pronoun) =
            word.entry.as_a(Class::SubjectPronoun).filter(|_| self.is_empty() && !is_companion)
        {
            self.pronoun = Some(pronoun.gender.map_or(Pronoun::They, Pronoun::One));
        } else if is_stranger {
            self.strangers.push(word.text.to_owned());
            let noun = word.entry.noun.filter(|_| word.entry.plural && word.entry.is(Class::Person));
            let extras =
                |(noun, count): (&str, _)| Extras { plural: word.text.to_owned(), noun: noun.to_owned(), count };
            self.extras.extend(noun.zip(count).map(extras));
        } else {
            return false;
        }
        true
    }
}
