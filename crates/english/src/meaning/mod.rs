//! Decides what a clause asks for, once its nouns are resolved. Nothing is changed here.
//!
//! A wrong act is worse than a caption, so a clause is read only if some sense accounts for its objects.

mod fragment;
mod frame;
mod manner;
mod pattern;

use footlights_library::action::Kind;
use footlights_library::thing::Thing;
use footlights_library::words::{self, Class, Sense};
use footlights_script::Form;
use footlights_world::{Manner, Relation};

use crate::cast::RoleId;
use crate::morphology;
use crate::reference::{Argument, Item, Referent};
use crate::scene::Reader;
use crate::syntax::{Aspect, Clause, Complement, Link, Verb};
use crate::term::Term;
use crate::token::Shape;

/// A clause with everything that it speaks of.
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
}

#[derive(Debug, Clone)]
pub(crate) struct Target {
    pub referent: Referent,
    /// `None` where the text only implies it.
    pub words: Option<String>,
}

impl Target {
    fn of(argument: &Argument) -> Self {
        let referent = match argument.referent {
            Referent::Body { other: Some(owner), .. } => Referent::People(vec![owner]),
            _ => argument.referent.clone(),
        };
        Self { referent, words: Some(argument.item().map_or(argument.words, |item| &item.words).to_owned()) }
    }

    fn implied(person: RoleId) -> Self {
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
        let clause = statement.clause;
        if clause.unreal {
            return Meaning::Unreal;
        }
        // An entrance or an exit that is missed spoils all that follows it.
        let is_summons = clause.verb.as_ref().is_some_and(|verb| verb.term.is(Class::Summons));
        let is_forgiving = is_summons || clause.link == Link::Apposition;
        let is_as_if = clause.verb.is_none() && clause.subject.is_empty() && clause.qualities().next().is_some();
        if (clause.link == Link::Remark && !is_as_if) || (clause.stray.is_some() && !is_forgiving) {
            return Meaning::Unread;
        }
        if attribute(statement).is_some() {
            return Meaning::Portrayal;
        }
        if let Some(meaning) = self.impersonal(statement) {
            return meaning;
        }
        let deeds = match &clause.verb {
            _ if statement.actors.is_empty() => None,
            Some(verb) => self.deeds_of_verb(statement, verb),
            None => self.deeds_of_fragment(statement),
        };
        match deeds {
            Some(deeds) if deeds.is_empty() => Meaning::Scenery,
            Some(deeds) => Meaning::Deeds(deeds),
            None if is_portrayal(statement) => Meaning::Portrayal,
            None if is_presence(statement) => Meaning::Scenery,
            None => Meaning::Unread,
        }
    }

    fn deeds_of_verb(&self, statement: &Statement, verb: &Verb) -> Option<Vec<Deed<'l>>> {
        let clause = statement.clause;
        let is_past = clause.has_form(morphology::Form::Past) && self.script.form != Form::Prose;
        // A screenplay's perfect tells what happened before the scene; a play's, what happened during the last line.
        let is_history = verb.aspect == Aspect::Perfect && self.script.form == Form::Screenplay;
        if is_past || is_history || verb.aspect == Aspect::Passive {
            return None;
        }
        let mut nouns = statement.arguments.iter().filter(|noun| noun.relation() != Some(words::Relation::With));
        if verb.term.is(Class::Light)
            && let Some(deed) = nouns.find_map(|noun| self.deed_of_noun(statement, noun))
        {
            return Some(vec![deed]);
        }
        let patterns = self.lexicon.patterns(verb.lemma).iter();
        let mut fits: Vec<_> = patterns.filter_map(|pattern| self.fit(pattern, statement)).collect();
        fits.sort_by_key(|fit| std::cmp::Reverse(fit.score));
        let mut literal = fits.iter().take_while(|fit| fit.sense.action.is_some());
        let mut deeds = literal.find_map(|fit| self.frame(fit, statement))?;
        for deed in &mut deeds {
            let is_posture = matches!(deed.kind, Kind::Sit | Kind::Stand | Kind::Kneel | Kind::Lie);
            // In "everyone looks at Ada", Ada does not.
            let other = deed.object.as_ref().or(deed.goal.as_ref().map(|(_, goal)| goal)).and_then(Target::person);
            if deed.actors.len() > 1 && !deed.is_mutual {
                deed.actors.retain(|&actor| Some(actor) != other);
            }
            deed.is_state |=
                is_posture && clause.particles().next().is_none() && self.is_lasting(statement, verb, deed.action);
        }
        deeds.extend(self.accompanying_deeds(statement, &deeds));
        Some(deeds)
    }

    /// Whether a posture is one that the actors are found in. A scene may open with "Ada sits at her desk".
    fn is_lasting(&self, statement: &Statement, verb: &Verb, action: &str) -> bool {
        let is_first_sight = statement.actors.iter().all(|&actor| self.presence.is_first_seen(actor));
        let sets_scene = is_first_sight && statement.names_actors && self.script.form != Form::Prose;
        // Only the posture's own verb can tell a state: "rises" and "falls" are events.
        verb.aspect == Aspect::Progressive || (sets_scene && verb.lemma == action)
    }

    /// What goes with the verb's own deed: "with a sigh", or the "to Ada" of "singing to Ada".
    fn accompanying_deeds(&self, statement: &Statement, deeds: &[Deed]) -> Vec<Deed<'l>> {
        let with = statement.arguments.iter().filter(|argument| argument.relation() == Some(words::Relation::With));
        let is_new = |deed: &Deed| deeds.iter().all(|own| own.action != deed.action);
        let mut more: Vec<Deed> = with.filter_map(|noun| self.deed_of_noun(statement, noun)).collect();
        more.retain(|deed| matches!(deed.kind, Kind::Emote | Kind::Gesture) && is_new(deed));
        if deeds.iter().all(|deed| deed.kind == Kind::Manner) {
            more.extend(statement.arguments.iter().find_map(|argument| self.address(statement, argument)));
        }
        more
    }

    /// A deed with no object or goal, if `sense` has an action.
    fn deed(&self, sense: &'l Sense, statement: &Statement) -> Option<Deed<'l>> {
        let is_off = !statement.actors.iter().any(|&actor| self.presence.is_on(actor));
        let action = sense.from_off.as_ref().filter(|_| is_off).or(sense.action.as_ref())?;
        let mut deed = self.plain_deed(action, statement)?;
        deed.is_state = sense.state;
        deed.manner.feeling = deed.manner.feeling.or_else(|| sense.feeling.clone());
        deed.manner.tempo *= sense.tempo.unwrap_or(1.0);
        Some(deed)
    }

    fn plain_deed(&self, action: &str, statement: &Statement) -> Option<Deed<'l>> {
        let (action, script) = self.lexicon.library.action.get_key_value(action)?;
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
        let kind = argument.item().and_then(|item| item.description.kind.as_ref());
        kind.and_then(|kind| self.lexicon.library.thing.get(kind)).is_some_and(test)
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

/// "There is Ada", "Ada is here", "Ben is alone".
fn is_presence(statement: &Statement) -> bool {
    let clause = statement.clause;
    let is_copula = clause.verb.as_ref().is_some_and(|verb| verb.term.is(Class::Be));
    is_copula && statement.names_actors && !statement.actors.is_empty() && clause.complements.is_empty()
}

/// What "Ada's coat is green" or "her hair is grey" is about: the coat, the hair.
pub(crate) fn attribute<'s, 't>(statement: &'s Statement<'t>) -> Option<&'s Argument<'t>> {
    let clause = statement.clause;
    let [noun] = &statement.subject[..] else { return None };
    let is_copula = clause.verb.as_ref().is_some_and(|verb| verb.term.is(Class::Be));
    let is_personal = noun.phrase.owner.is_some() && noun.phrase.head.is_any(&[Class::Clothing, Class::Body]);
    (is_copula && is_personal && statement.arguments.is_empty() && clause.qualities().next().is_some()).then_some(noun)
}

/// "A tall woman of sixty" after a name, "she is sixty", "he wears black".
fn is_portrayal(statement: &Statement) -> bool {
    let clause = statement.clause;
    let first = statement.arguments.first();
    let is_personal = |noun: &Argument| noun.phrase.head.is(Class::Person) || noun.phrase.head.shape == Shape::Number;
    let is_dress =
        |noun: &Argument| noun.relation() == Some(words::Relation::In) && noun.phrase.head.is(Class::Clothing);
    let is_said = match &clause.verb {
        Some(verb) if verb.term.is(Class::Be) => {
            let is_adjective = |word: &Term| !word.is_adverb() && !word.is(Class::Degree);
            first.map_or_else(|| clause.qualities().any(is_adjective), |noun| is_personal(noun) || is_dress(noun))
        }
        Some(verb) => verb.term.is(Class::Wearing),
        None => first.is_some_and(is_dress),
    };
    // "Ada, from the doorway" and "Ada, returned from town" say nothing of her looks.
    let is_elsewhere = match (&clause.verb, clause.complements.first().filter(|_| clause.subject.is_empty())) {
        (Some(verb), _) => !verb.term.is_unknown(),
        (None, Some(Complement::Nouns { preposition: Some(word), .. })) => {
            !matches!(word.relation(), Some(words::Relation::In | words::Relation::With | words::Relation::Of))
        }
        (None, _) => false,
    };
    statement.actors.len() == 1 && (is_said || (clause.link == Link::Apposition && !is_elsewhere))
}
