//! Decides what a clause asks for, once its nouns are resolved. Nothing is changed here.
//!
//! A wrong act is worse than a caption, so a clause is read only if some sense accounts for its objects.

mod body;
mod escort;
mod following;
mod fragment;
mod frame;
mod impersonal;
mod manner;
mod pattern;
mod portrayal;
mod salvage;
mod verb;

use footlights_library::action::Kind;
use footlights_library::thing::Thing;
use footlights_library::words::{self, Class, Sense};
use footlights_script::Form;
use footlights_world::{Manner, Relation};

pub(crate) use self::frame::area_of;
pub(crate) use self::manner::is_manner;
pub(crate) use self::pattern::Fit;
pub(crate) use self::portrayal::attribute;
use self::portrayal::{is_portrayal, is_presence};
use crate::cast::RoleId;
use crate::events::News;
use crate::groups::Bidding;
use crate::morphology;
use crate::reference::{Argument, Item, Referent};
use crate::scene::Reader;
use crate::syntax::{Aspect, Clause, Link};
use crate::term::Term;

/// The action that only tells how a line is said.
const COLOUR: &str = "manner";

/// A clause with everything that it speaks of.
#[derive(Clone)]
pub(crate) struct Statement<'t> {
    /// The text that the clause is in.
    pub text: &'t str,
    pub clause: &'t Clause<'t>,
    /// Its stated subject.
    pub subject: Vec<Argument<'t>>,
    /// The people that it is about, whether or not it says who they are.
    pub actors: Vec<RoleId>,
    /// The actors are named for this verb, and not just carried over from another.
    pub names_actors: bool,
    pub arguments: Vec<Argument<'t>>,
}

pub(crate) enum Meaning<'l> {
    Deeds(Vec<Deed<'l>>),
    /// It tells of something that befalls the scene.
    Event(Box<News<'l>>),
    /// It says what its person looks like.
    Portrayal,
    /// It says where things are, or only who is there.
    Scenery,
    /// It is not done, but only denied, tried or intended.
    Unreal,
    Unread,
}

/// One action that the text asks of everyone in `actors`.
#[derive(Debug, Clone)]
pub(crate) struct Deed<'l> {
    pub actors: Vec<RoleId>,
    pub action: &'l str,
    pub kind: Kind,
    pub object: Option<Target>,
    pub goal: Option<(Relation, Target)>,
    pub manner: Manner,
    pub is_state: bool,
    /// The actors do it to each other.
    pub is_mutual: bool,
    /// The line is heard from off stage.
    pub is_off_stage: bool,
    /// It is a way of speaking that is no way in particular: "says".
    pub is_plain: bool,
    /// It comes from no sense of its verb, but from what the verb is done to.
    pub is_guess: bool,
    /// What the actors are to do as a group, in place of the action.
    pub bidding: Option<Box<Bidding>>,
}

#[derive(Debug, Clone)]
pub(crate) struct Target {
    pub referent: Referent,
    /// `None` where the text only implies it.
    pub words: Option<String>,
}

impl Target {
    pub fn of(argument: &Argument) -> Self {
        let referent = match argument.referent {
            Referent::Body { other: Some(owner), .. } => Referent::People(vec![owner]),
            _ => argument.referent.clone(),
        };
        Self { referent, words: Some(argument.item().map_or(argument.words, |item| &item.words).to_owned()) }
    }

    pub fn implied(person: RoleId) -> Self {
        Self { referent: Referent::People(vec![person]), words: None }
    }

    pub fn person(&self) -> Option<RoleId> {
        if let Referent::People(people) = &self.referent { people.first().copied() } else { None }
    }

    pub fn item(&self) -> Option<&Item> {
        if let Referent::Thing(item) = &self.referent { Some(item) } else { None }
    }
}

impl<'l> Reader<'l> {
    pub(crate) fn interpret(&self, statement: &Statement) -> Meaning<'l> {
        match self.news(statement) {
            Some(news) => Meaning::Event(Box::new(news)),
            None => self.in_numbers(statement, self.plain_meaning(statement)),
        }
    }

    /// What a clause means if each of its actors is one person.
    fn plain_meaning(&self, statement: &Statement) -> Meaning<'l> {
        if let Some(cue) = self.light_cue(statement) {
            return cue;
        }
        let clause = statement.clause;
        // "As if annoyed" tells how, but "as if it were hot" and "because he is late" tell of nothing that is done.
        let is_as_if = clause.verb.is_none() && clause.subject.is_empty() && clause.qualities().next().is_some();
        if clause.unreal || (clause.link == Link::Remark && !is_as_if) {
            return Meaning::Unreal;
        }
        // An entrance or an exit that is missed spoils all that follows it, and a spare little word spoils no verb.
        let is_forgiven = |stray: &Term| {
            clause.has_verb(Class::Summons)
                || clause.link == Link::Apposition
                || (clause.verb.is_some() && !stray.is_content())
        };
        if !clause.stray.is_none_or(is_forgiven) {
            return Meaning::Unread;
        }
        if attribute(statement).is_some_and(|noun| !noun.phrase.head.is(Class::Voice)) {
            return Meaning::Portrayal;
        }
        if is_description(statement) {
            return Meaning::Scenery;
        }
        if self.delivery.is_some() && manner::is_about_feeling(statement) {
            let actors = if statement.actors.is_empty() { &self.discourse.speakers } else { &statement.actors };
            let deed = self.plain_deed(COLOUR, statement).map(|deed| Deed { actors: actors.clone(), ..deed });
            return Meaning::Deeds(deed.into_iter().collect());
        }
        let part = statement.subject.first().filter(|noun| noun.is_part_of_someone());
        if let Some(meaning) = self.impersonal(statement).filter(|_| part.is_none()) {
            return meaning;
        }
        let deeds = match (&clause.verb, part) {
            _ if statement.actors.is_empty() => None,
            (_, Some(part)) => self.deeds_of_part(statement, part),
            (Some(verb), None) => self.deeds_of_verb(statement, verb),
            (None, None) => self.deeds_of_fragment(statement),
        };
        match deeds {
            Some(deeds) if deeds.is_empty() => Meaning::Scenery,
            Some(deeds) => Meaning::Deeds(deeds),
            None if is_portrayal(statement) => Meaning::Portrayal,
            None if is_presence(statement) => Meaning::Scenery,
            None => Meaning::Unread,
        }
    }

    /// A deed with no object or goal, if `sense` has an action.
    fn deed(&self, sense: &'l Sense, statement: &Statement) -> Option<Deed<'l>> {
        let is_off = !statement.actors.iter().any(|&actor| self.presence.is_on(actor));
        let action = sense.from_off.as_ref().filter(|_| is_off).or(sense.action.as_ref())?;
        let mut deed = self.plain_deed(action, statement)?;
        deed.is_state = sense.state;
        deed.manner.feeling = deed.manner.feeling.or_else(|| sense.feeling.clone());
        deed.manner.gait.clone_from(&sense.gait);
        deed.manner.tempo *= sense.tempo.unwrap_or(1.0);
        Some(deed)
    }

    pub(crate) fn plain_deed(&self, action: &str, statement: &Statement) -> Option<Deed<'l>> {
        let (action, script) = self.lexicon.library.action.get_key_value(action)?;
        let clause = statement.clause;
        let has_actor = !matches!(script.kind, Kind::Pause | Kind::Cue);
        Some(Deed {
            actors: if has_actor { statement.actors.clone() } else { Vec::new() },
            action,
            kind: script.kind,
            object: None,
            goal: None,
            manner: manner::of(statement),
            is_state: false,
            is_mutual: false,
            is_off_stage: script.kind == Kind::Manner && manner::is_off_stage(statement),
            is_plain: clause.has_verb(Class::Saying) && clause.is_finite() && !manner::is_told(statement),
            is_guess: false,
            bidding: None,
        })
    }

    /// Whether `argument` is something to go to, look at or put a thing on.
    fn is_somewhere(&self, argument: &Argument) -> bool {
        match &argument.referent {
            Referent::People(_) | Referent::Spot(_) | Referent::Place => true,
            Referent::Body { own, other } => !own && other.is_some(),
            Referent::Thing(item) => self.is_solid(item) && !manner::is_manner(argument),
            Referent::Oneself | Referent::EachOther | Referent::Other => false,
        }
    }

    /// A play's directions name only what is on stage, but a screenplay's nouns are as often figures of speech.
    fn is_solid(&self, item: &Item) -> bool {
        item.is_known || self.script.form != Form::Screenplay
    }

    fn is_kind(&self, argument: &Argument, test: impl Fn(&Thing) -> bool) -> bool {
        argument.item().and_then(|item| self.lexicon.thing_for(&item.description)).is_some_and(test)
    }
}

/// How a preposition places a goal, if it does.
pub(crate) fn placing(relation: words::Relation) -> Option<Relation> {
    Some(match relation {
        words::Relation::To => Relation::To,
        words::Relation::Towards => Relation::Towards,
        words::Relation::AwayFrom => Relation::AwayFrom,
        words::Relation::On => Relation::On,
        words::Relation::In => Relation::In,
        words::Relation::Beside => Relation::Beside,
        words::Relation::Behind => Relation::Behind,
        words::Relation::InFrontOf => Relation::InFrontOf,
        words::Relation::From | words::Relation::With | words::Relation::Of => return None,
    })
}

/// Whether a relative clause only tells which thing is meant: "tied with ribbon", "which he has brought".
fn is_description(statement: &Statement) -> bool {
    let clause = statement.clause;
    let is_event = clause.has_aspect(Aspect::Simple) && !clause.has_form(morphology::Form::Past);
    let is_of_thing = statement.actors.is_empty() && clause.subject.is_empty();
    let is_of_object = clause.opens_with(Class::Which) && !clause.subject.is_empty();
    let is_state = clause.has_verb(Class::Be) || clause.has_verb(Class::Situating);
    clause.link == Link::Who && ((is_of_thing && (is_state || !is_event)) || (is_of_object && !is_event))
}
