//! The words of stage directions: verbs by what they ask for, and all other words by the part that they play.

use std::cmp::Reverse;

use serde::Deserialize;

use crate::Colour;
use crate::action::Kind;
use crate::crowd::Regrouping;
use crate::people::Gender;
use crate::stagecraft::Register;

/// Words or phrases in lower case, written in one string with commas between them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct List(String);

impl List {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split(',').map(str::trim).filter(|phrase| !phrase.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }
}

/// The choice whose list has the first phrase of `text` that any has, in any regular form. The longer phrase wins a tie.
pub(crate) fn first_named<'a, T>(text: &str, choices: impl Iterator<Item = (T, &'a List)>) -> Option<T> {
    let text = text.to_lowercase();
    let words: Vec<_> = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let place_of = |phrase: &str| {
        let wanted: Vec<_> = phrase.split([' ', '-']).collect();
        let fits = |run: &[&str]| run.iter().zip(&wanted).all(|(word, base)| is_form_of(word, base));
        Some((words.windows(wanted.len()).position(fits)?, Reverse(wanted.len())))
    };
    let found = choices.filter_map(|(choice, list)| Some((list.iter().filter_map(place_of).min()?, choice)));
    found.min_by_key(|&(place, _)| place).map(|(_, choice)| choice)
}

/// Whether a word is `base`, or is made from it by a regular ending.
pub fn is_form_of(word: &str, base: &str) -> bool {
    let is_ending = |ending: &str| ["", "s", "es", "ed", "ing", "ly"].contains(&ending);
    let is_doubled = |rest: &str| base.chars().last().and_then(|last| rest.strip_prefix(last)).is_some_and(is_tense);
    word.strip_prefix(base).is_some_and(|rest| is_ending(rest) || is_doubled(rest))
        || base.strip_suffix('e').and_then(|stem| word.strip_prefix(stem)).is_some_and(is_tense)
}

fn is_tense(ending: &str) -> bool {
    ending == "ed" || ending == "ing"
}

/// What a pattern has for its verb if any will do.
pub const ANY_VERB: &str = "ANY";

/// One meaning, with the ways of saying it.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Sense {
    /// An action in the library. A sense that means nothing else holds idioms that must not be taken at their word.
    pub action: Option<String>,
    /// The action to take in its place when the actor is off stage: "returns" is a cross or an entrance.
    pub from_off: Option<String>,
    /// Patterns: a verb, then the particles, prepositions and nouns that must go with it, as in `shake head` or
    /// `go|walk into PLACE`. A word in capitals stands for any of its [`Slot`]. The fullest pattern that fits wins.
    /// In place of the verb, [`ANY_VERB`] makes a pattern for known verbs that have no sense of their own to fit.
    #[serde(default)]
    pub verbs: List,
    /// Nouns that name the act, as in "with a bow" or "gives a sigh".
    #[serde(default)]
    pub nouns: List,
    /// The only parts of the body that `THEIRS` stands for in its patterns, where it is not for all.
    #[serde(default)]
    pub parts: List,
    /// What an object that the pattern does not name is to the action. A sense without one takes no such object.
    pub object: Option<Frame>,
    /// The noun for the thing that is meant where none is named: "drinks" needs a glass.
    pub implies: Option<String>,
    /// How the goal is meant, where no preposition says.
    pub relation: Option<Relation>,
    /// It tells how things are, not what happens.
    #[serde(default)]
    pub state: bool,
    /// It makes sense with no object too, as "knocks" does.
    #[serde(default)]
    pub alone: bool,
    pub feeling: Option<String>,
    pub tempo: Option<f32>,
    /// The skill that any walking in it is done with.
    pub gait: Option<String>,
    /// In place of an action, a behaviour in the library: what a group does.
    pub behaviour: Option<String>,
    /// Or else a change that it makes in who is in which group.
    pub regrouping: Option<Regrouping>,
    /// The fewest named people who are taken for a group when prose has them do it.
    pub named: Option<usize>,
    /// It takes a group from one place to another, so that "to" and "from" are its ends.
    #[serde(default)]
    pub journey: bool,
    /// Two groups that are both its subject do it with each other.
    #[serde(default)]
    pub mutual: bool,
    /// The word that a reply puts before its partner: "with". It is empty where the partner is the object.
    pub link: Option<String>,
    /// What a report calls it, if one person has no such action. A journey may be an entrance or an exit.
    pub kind: Option<Kind>,
    /// Nouns for those who do it: "dancer".
    #[serde(default)]
    pub doers: List,
}

impl Sense {
    pub fn is_for_groups(&self) -> bool {
        self.behaviour.is_some() || self.regrouping.is_some()
    }
}

/// What the object of a verb is to its action.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Frame {
    /// Where or to whom, and it may be left out: "approaches the desk".
    Goal,
    /// The thing acted on: "takes the key".
    Thing,
    /// The thing, which the receiver may come before: "gives Ben the key".
    Gift,
    /// The person acted on, or a part of them: "kisses her hand".
    Person,
}

/// What a word in capitals stands for in a pattern.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Slot {
    Someone,
    Oneself,
    /// A part of the actor's own body.
    Body,
    /// A part of someone else's body.
    Theirs,
    Something,
    /// A thing that is too big to carry.
    Furniture,
    Seat,
    Doorway,
    Clothing,
    Place,
    /// The floor, a part of the stage, or anything that can be stood beside.
    Somewhere,
    /// An adjective of feeling.
    Feeling,
    /// Any noun that is not for a person, be it a thing or a thought.
    Anything,
}

/// Words that play the same part and mean the same. Each field is for the classes that it names.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Words {
    pub class: Class,
    pub list: List,
    /// Of a pronoun, a possessive or an honorific.
    pub gender: Option<Gender>,
    /// Of a pronoun, a possessive or a summons.
    #[serde(default)]
    pub plural: bool,
    /// Of a preposition.
    pub relation: Option<Relation>,
    /// Of a quality: a feeling in the library.
    pub feeling: Option<String>,
    /// Of a quality, where 1 is ordinary.
    pub tempo: Option<f32>,
    /// Of a quality: the line is heard from off stage.
    #[serde(default)]
    pub off_stage: bool,
    /// Of a quality: whom the line is for.
    pub register: Option<Register>,
    /// Of a degree, from 0 to 1.
    pub strength: Option<f32>,
    /// Of an area: from -1 at stage right to 1 at stage left.
    pub across: Option<f32>,
    /// Of an area: from -1 downstage to 1 upstage.
    pub up: Option<f32>,
    /// Of a colour.
    pub colour: Option<Colour>,
}

/// The part that a word plays. A word may be in several classes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    Determiner,
    /// An article for those who are already known.
    Definite,
    /// An article that negates its verb: "makes no sign".
    No,
    Possessive,
    /// A pronoun that can only be a subject.
    SubjectPronoun,
    ObjectPronoun,
    ThingPronoun,
    Reflexive,
    /// "Each other".
    Reciprocal,
    Everyone,
    Others,
    /// "The other", with no noun after it.
    Another,
    /// The first of two who were just named.
    Former,
    /// The second of two who were just named.
    Latter,
    /// Leaves someone out of "everyone".
    Except,
    /// A pronoun for nobody on stage, such as the "we" of a screenplay.
    Outsider,
    Preposition,
    /// A preposition for where a move ends, whatever places come before it.
    Heading,
    /// A preposition for those who go along with someone: "followed by".
    Escort,
    /// A preposition for a place by someone who is walking: "beside", "far behind".
    Station,
    /// One that is for the way that someone faces, too: "stares ahead of him".
    Ahead,
    /// Words for how near those keep who walk together, and for their not doing so.
    Close,
    Far,
    Separately,
    Particle,

    /// Joins nouns or clauses.
    And,
    /// Opens a clause that comes after the one before.
    Then,
    /// Opens a clause that goes on at the same time as another.
    While,
    /// Opens a clause that goes on at the same time as the sentence before.
    Meanwhile,
    /// Opens a clause that only tells the time of another.
    When,
    /// Opens a clause that happens before its main clause.
    After,
    /// Opens a clause that happens after its main clause.
    Before,
    /// Opens a clause about the person just named.
    Who,
    /// Opens a clause about the thing or person just named, who need not be its subject.
    Which,
    /// Opens a clause that only comments.
    Remark,

    Be,
    Have,
    /// An auxiliary that adds nothing.
    Do,
    /// Negates the verb after it, or makes it a mere possibility.
    Not,
    /// A verb that leads to another, which is done: "begins to".
    Beginning,
    /// A verb that does so with "out": "bursts out laughing".
    Bursting,
    /// A verb that leads to another, which is not done: "tries to".
    Intending,
    /// A verb that comes before its subject, as in "Enter Ada". A plural one with no subject is for everyone.
    Summons,
    /// A verb that leaves the meaning to its noun: "gives a nod".
    Light,
    /// A verb that tells what someone has on.
    Wearing,
    /// A verb whose passive calls for a sound: "a shot is heard".
    Hearing,
    /// A verb whose subject is a sound, if it is not a person: "the gong sounds".
    Sounding,
    /// A verb whose object may be doing something: "sees Ben coming".
    Perceiving,
    /// A verb whose object is made to do something: "forces Ben to sit".
    Causing,
    /// A verb that a second one completes: "lets it fall".
    Letting,
    /// A verb whose passive moves its subject: "is carried off".
    Conveying,
    /// A verb that takes its subject wherever its object has gone.
    Following,
    /// A verb for going on foot that has no gait of its own. "Walks behind her" keeps a place, as "crosses" does not.
    Walking,
    /// A verb for doing nothing: "stops", "manet".
    Staying,
    /// A verb of speech that says nothing of how the line is said.
    Saying,
    /// A verb for what goes on in the mind, so that nothing is done to its object.
    Inward,
    /// A verb that tells how a thing is placed: "a window overlooks the garden".
    Situating,
    /// A verb that, straight after a thing, is said of the thing: "takes a book lying there".
    Resting,
    /// A verb of posture, which takes the seat that is named after another word: "lies sleeping on the sofa".
    Posing,
    /// A verb with no sense in the library. Knowing it tells where its clause begins.
    Verb,

    /// Says how something is done, said or felt. An adjective stands for its adverb too.
    Quality,
    Degree,
    /// Adds nothing that can be acted.
    Filler,
    Area,
    Colour,

    Title,
    /// What almost anyone of its gender may be called to their face: "sir", "my lady".
    Honorific,
    /// Goes before a name that is called: "my dear".
    Endearment,
    /// Goes before an order and leaves it one: "pray", "do".
    Urging,
    /// A noun for a kind of person.
    Person,
    /// A noun for those in the scene, who are then named: "the characters are".
    Company,
    /// A noun that will do for anyone of its gender: "the woman".
    Anyone,
    Body,
    /// A part of the body that shows feeling, and makes no gesture.
    Face,
    /// A part of the body that is touched by others more often than by its owner.
    Touched,
    /// A noun for how someone sounds.
    Voice,
    Clothing,
    /// "In hand".
    Held,
    /// A noun for a thing that can be handled, whether or not the library can draw it.
    Thing,
    /// A noun for a room or the like, which is come from or gone to.
    Place,
    /// A noun for a place that, with no more said of it, is the stage.
    Here,
    /// A noun that stands for the one after its "of": "the edge of the table".
    Part,
    /// A noun for what is neither a thing nor a place.
    Abstract,
    /// A noun for a stretch or a point of time.
    Time,
    /// A noun for a sound, the light or the curtain.
    Cue,
    Floor,
    Pocket,
    Audience,
    Above,

    /// A verb of the formulas that bring people on.
    Entrance,
    /// A verb of the formulas that take people off.
    Departure,
    /// A verb that takes people off, or only out of the others' sight.
    Retreat,
    /// A participle that is an exit with "off" or "out": "Ben is led off".
    Removal,
    /// Adds companions to those who come or go.
    Joining,
    /// Whoever's this is comes and goes with it: "the body of Ben".
    Remains,
    /// Stands for people whom the writer does not trouble to name.
    Unnamed,
    /// Makes a fall a death.
    Death,
    /// A noun for someone who comes in on an errand, and may be given no exit.
    Servant,

    /// A preposition that puts a group somewhere about a thing, and not close beside it.
    Near,
    Around,
    Between,
    /// A preposition for the ground that a move is over.
    Through,
    /// With it, those who were not there come on and go off again: "hurry past".
    Passing,
    /// A verb for getting to where one was going.
    Arriving,
    /// Makes a wait of the time before it.
    Later,
    /// Goes before a number, and leaves it as it is.
    Roughly,

    /// A noun for a part of a play, so that the "I" or "V" after it is a number.
    Division,
    /// A full stop after it does not end the sentence.
    Abbreviation,
    /// Said without stress.
    Weak,
}

/// What a preposition says of the noun after it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Relation {
    To,
    Towards,
    AwayFrom,
    On,
    In,
    Beside,
    Behind,
    InFrontOf,
    From,
    With,
    Of,
}
