//! Decides what a clause asks of a group: a behaviour, or else what one person would do, done by each.

use std::cmp::Reverse;

use footlights_library::action::Kind;
use footlights_library::crowd::Regrouping;
use footlights_library::words::{Class, Relation, Sense};
use footlights_script::Form;
use footlights_world::{Doing, Route};

use super::amount::number;
use super::phrase::Whom;
use super::sites::Setting;
use crate::cast::RoleId;
use crate::meaning::{Deed, Fit, Meaning, Statement, Target};
use crate::morphology;
use crate::reference::{Argument, Referent};
use crate::scene::Reader;
use crate::syntax::{Aspect, Link};
use crate::token::tokenize;

pub(super) const STAND: &str = "stand";
pub(super) const WALK: &str = "walk";
const RUN: &str = "run";
const FOLLOW: &str = "follow";
/// The action that shows a feeling, and the one that lends a deed its form where a behaviour has none.
const FEEL: &str = "feel";

/// What the actors of a deed are to do as a group.
#[derive(Debug, Clone)]
pub(crate) struct Bidding {
    pub(super) doing: Doing,
    pub(super) setting: Setting,
    pub(super) route: Route,
    pub(super) is_lasting: bool,
    /// Two groups that are both its subject do it with each other.
    pub(super) is_mutual: bool,
    /// With the number of parts, for a split.
    pub(super) regrouping: Option<(Regrouping, usize)>,
    /// The sentence says that it comes after what went before.
    pub(super) is_sequel: bool,
    /// It is joined to the clause before by "and", with a subject of its own.
    pub(super) is_parallel: bool,
}

impl<'l> Reader<'l> {
    /// What a clause means for groups, given the `plain` meaning that it would have for one person.
    pub(crate) fn in_numbers(&self, statement: &Statement, plain: Meaning<'l>) -> Meaning<'l> {
        let deeds = if let Meaning::Deeds(deeds) = &plain { &deeds[..] } else { &[] };
        let has_group =
            statement.actors.iter().chain(deeds.iter().flat_map(|deed| &deed.actors)).any(|it| it.is_group());
        let clause = statement.clause;
        let is_past = clause.has_form(morphology::Form::Past) || clause.has_aspect(Aspect::Perfect);
        let is_told = clause.link != Link::Remark
            && !clause.has_aspect(Aspect::Passive)
            && (!is_past || self.script.form == Form::Prose);
        if statement.actors.is_empty() && !has_group && self.regrouped(statement).is_empty() {
            return plain;
        }
        let together = (is_told && !clause.unreal).then(|| self.together(statement, &plain)).flatten();
        if together.is_none() && !has_group {
            return plain;
        }
        let deeds = together.or_else(|| self.severally(statement, deeds)).or_else(|| self.standing(statement, &plain));
        match (deeds, plain) {
            (Some(deeds), _) if deeds.iter().all(|deed| self.can_be_cast(deed, statement)) => Meaning::Deeds(deeds),
            (None, Meaning::Scenery) if clause.has_verb(Class::Causing) => Meaning::Scenery,
            (None, plain @ (Meaning::Unreal | Meaning::Portrayal)) => plain,
            _ => Meaning::Unread,
        }
    }

    /// A group that is told to do what cannot be acted is there all the same, in prose.
    pub(crate) fn salvage_group(&self, statement: &Statement) -> Option<Deed<'l>> {
        let actors = statement.actors.iter().copied().filter(|&it| it.is_group() && !self.is_present(it));
        let deed = Deed { actors: actors.collect(), ..self.stand(statement)? };
        (self.script.form == Form::Prose && !deed.actors.is_empty()).then_some(deed)
    }

    fn together(&self, statement: &Statement, plain: &Meaning<'l>) -> Option<Vec<Deed<'l>>> {
        let verb = statement.clause.verb.as_ref()?;
        let patterns = self.lexicon.group_patterns(verb.lemma).iter();
        let mut fits: Vec<Fit> = patterns.filter_map(|pattern| self.fit(pattern, statement)).collect();
        fits.sort_by_key(|fit| Reverse(fit.score));
        let fit = fits.first()?;
        let sense = fit.sense;
        let own = self.fits(statement, verb.lemma).into_iter().next();
        let own_kind = own.as_ref().and_then(|own| self.kind_of_sense(own.sense, statement));
        let is_passage = matches!(own_kind, Some(Kind::Enter | Kind::Exit));
        // "Hide their faces" and "turn away" are not for a group to do as a whole, but "march off" is.
        let is_bodily = statement.arguments.iter().any(|noun| matches!(noun.referent, Referent::Body { .. }));
        let is_fuller = |own: &Fit| own.score > fit.score && (is_bodily || own.spelt.len() + own.particles.len() > 0);
        if own.as_ref().is_some_and(is_fuller) && !is_passage && own_kind != Some(Kind::Move) {
            return None;
        }
        let mut setting = self.setting(statement, Some(fit))?;
        let mut actors = statement.actors.clone();
        actors.retain(|actor| setting.partner.as_ref().and_then(Target::person) != Some(*actor));
        if let regrouped @ [_, ..] = &self.regrouped(statement)[..] {
            (actors, setting) = (regrouped.to_vec(), Setting::default());
        }
        if !actors.iter().any(|actor| actor.is_group()) {
            let partner = setting.partner.as_ref().and_then(Target::person).filter(|partner| partner.is_group());
            match (partner, &actors[..]) {
                // In "Ada chats with some girls", it is they who take her in.
                (Some(group), &[one]) if sense.mutual && !sense.journey => {
                    (actors, setting.partner) = (vec![group], Some(Target::implied(one)));
                }
                (Some(_), _)
                    if sense.regrouping.is_some()
                        || sense.mutual
                        || own_kind != Some(Kind::Look) && sense.behaviour.as_deref() != Some(WALK) => {}
                _ if self.is_for_named(sense, statement, plain) && !is_passage => {}
                _ => return None,
            }
        }
        let is_new = actors.iter().any(|&actor| actor.is_group() && !self.is_present(actor));
        let is_bare = own.as_ref().is_some_and(|own| own.score == 0);
        let has_goal = setting.to.as_ref().is_some_and(|to| self.is_on_the_set(to));
        let route = match own_kind {
            _ if sense.journey && sense.kind == Some(Kind::Exit) => Route::Off,
            _ if sense.journey && sense.kind == Some(Kind::Enter) => Route::On,
            _ if sense.journey && setting.passes && (is_new || setting.goes_by) && setting.to.is_none() => Route::Past,
            Some(Kind::Exit) if self.emerges(statement) => Route::On,
            _ if sense.journey
                && statement.arguments.is_empty()
                && statement.clause.particles().any(|it| it.word == "away") =>
            {
                Route::Off
            }
            Some(Kind::Enter) if !is_bare || is_new => Route::On,
            // To go from the park to the station is to leave the one, but not the stage.
            Some(Kind::Exit) if !is_bare && !has_goal => Route::Off,
            _ => Route::Within,
        };
        let parts = || {
            let tokens = tokenize(&statement.text[verb.term.range.end..statement.clause.range.end], self.lexicon);
            (0..tokens.len()).find_map(|at| number(&tokens[at..], self.lexicon)).map_or(2, |(parts, _)| parts as usize)
        };
        let bidding = Bidding {
            is_mutual: sense.mutual,
            regrouping: sense.regrouping.map(|regrouping| (regrouping, parts())),
            ..self.bidding(
                statement,
                Doing::Together(sense.behaviour.as_deref().unwrap_or(WALK).to_owned()),
                setting,
                route,
            )
        };
        let kind = match route {
            Route::On => Kind::Enter,
            Route::Off => Kind::Exit,
            _ if sense.journey || sense.regrouping.is_some() => Kind::Move,
            _ => own_kind
                .filter(|&kind| !is_passage && !matches!(kind, Kind::Pause | Kind::Manner))
                .unwrap_or(sense.kind.unwrap_or(Kind::Gesture)),
        };
        let mut deeds = Vec::new();
        // Those who have names come and go by themselves.
        if let (Meaning::Deeds(own), Route::On | Route::Off) = (plain, route) {
            deeds.extend(own.iter().filter_map(|deed| deed.only(|actor| !actor.is_group())));
            actors.retain(|actor| actor.is_group());
        }
        let mut deed = Deed { actors, kind, ..self.plain_deed(FEEL, statement)? };
        if let Meaning::Deeds(own) = plain {
            deed.manner.gait = own
                .first()
                .and_then(|own| own.manner.gait.clone())
                .filter(|_| sense.behaviour.as_deref() == Some(WALK));
        }
        deeds.push(deed.bidden(bidding));
        Some(deeds)
    }

    /// The groups of an order such as "Split Group1" or "Merge Group1 and Group2".
    fn regrouped(&self, statement: &Statement) -> Vec<RoleId> {
        let clause = statement.clause;
        let patterns = clause.verb.iter().flat_map(|verb| self.lexicon.group_patterns(verb.lemma));
        let is_order =
            clause.subject.is_empty() && clause.link == Link::Opening && clause.has_form(morphology::Form::Base);
        if !is_order || patterns.into_iter().all(|pattern| pattern.sense.regrouping.is_none()) {
            return Vec::new();
        }
        statement.arguments.iter().flat_map(|noun| noun.people()).copied().filter(|role| role.is_group()).collect()
    }

    /// Whether people who have not been seen come "out of" somewhere, and so into view.
    fn emerges(&self, statement: &Statement) -> bool {
        let is_from_place =
            |noun: &Argument| noun.relation() == Some(Relation::From) && noun.referent == Referent::Place;
        self.script.form == Form::Prose
            && statement.arguments.iter().any(is_from_place)
            && statement.actors.iter().all(|&actor| actor.is_group() && !self.is_present(actor))
    }

    /// Whether named people are to do as a group what they have no way of doing by themselves.
    fn is_for_named(&self, sense: &Sense, statement: &Statement, plain: &Meaning) -> bool {
        const FEWEST_IN_A_PLAY: usize = 3;
        let has_partner = statement.arguments.iter().any(|noun| !noun.people().is_empty());
        let count = statement.actors.len();
        let is_unacted = match plain {
            Meaning::Deeds(deeds) => deeds.iter().all(|deed| deed.kind == Kind::Manner || deed.is_guess),
            _ => matches!(plain, Meaning::Unread),
        };
        match sense.named {
            _ if sense.behaviour.as_deref() == Some(FOLLOW) => has_partner && self.cues.keeping != (None, None),
            Some(fewest) if self.script.form == Form::Prose => {
                count >= fewest || (is_unacted && count + usize::from(has_partner && sense.mutual) > 1)
            }
            Some(_) => {
                count >= FEWEST_IN_A_PLAY
                    && is_unacted
                    && self.delivery.is_none()
                    && !statement.clause.has_verb(Class::Saying)
            }
            None => self.script.form == Form::Prose && sense.behaviour.is_some() && is_unacted && count > 1,
        }
    }

    /// Parts each of `deeds` into what named people do, and what groups do.
    fn severally(&self, statement: &Statement, deeds: &[Deed<'l>]) -> Option<Vec<Deed<'l>>> {
        let mut parted = Vec::new();
        for deed in deeds {
            let Some(own) = deed.only(RoleId::is_group) else {
                parted.push(deed.clone());
                continue;
            };
            parted.extend(deed.only(|actor| !actor.is_group()));
            let is_fast = self
                .lexicon
                .library
                .action
                .get(deed.action)
                .is_some_and(|_| deed.action == RUN || deed.action.starts_with("rush"));
            let travel = Doing::Together(if is_fast { RUN } else { WALK }.to_owned());
            let (doing, route) = match deed.kind {
                Kind::Enter => (travel, Route::On),
                Kind::Exit if self.emerges(statement) => (travel, Route::On),
                Kind::Exit => (travel, Route::Off),
                Kind::Move if deed.is_state => (Doing::Together(STAND.to_owned()), Route::Within),
                Kind::Move => (travel, Route::Within),
                Kind::Manner if deed.manner.feeling.is_some() => (Doing::Severally(FEEL.to_owned()), Route::Within),
                Kind::Manner => continue,
                _ => (Doing::Severally(deed.action.to_owned()), Route::Within),
            };
            let setting = self.setting_of(deed, statement);
            let bidding = self.bidding(statement, doing, setting, route);
            parted.push(own.bidden(Bidding { is_lasting: bidding.is_lasting || deed.is_state, ..bidding }));
        }
        (!parted.is_empty()).then_some(parted)
    }

    /// "There are some people by the tree", "A crowd of commuters", "They stop dancing".
    fn standing(&self, statement: &Statement, plain: &Meaning) -> Option<Vec<Deed<'l>>> {
        let clause = statement.clause;
        let stops = clause.terms.iter().any(|term| term.is(Class::Staying))
            && !clause.terms.iter().any(|term| term.is(Class::Not));
        if clause.unreal {
            let deed = self.stand(statement).filter(|_| stops)?;
            let bidding = Bidding { is_lasting: false, ..*deed.bidding.clone()? };
            return Some(vec![deed.bidden(bidding)]);
        }
        let is_bare = !statement.arguments.iter().any(|noun| noun.is_direct()) && clause.stray.is_none();
        let is_stated = clause
            .verb
            .as_ref()
            .is_none_or(|verb| verb.term.is(Class::Be) && !matches!(&*verb.term.word, "were" | "was"));
        let is_sighted = self.script.form == Form::Prose
            || (self.delivery.is_none()
                && clause.link == Link::Opening
                && statement.actors.iter().all(|&it| self.is_throng(it)));
        if !(is_bare && is_stated && is_sighted) || clause.subject.is_empty() || matches!(plain, Meaning::Portrayal) {
            return None;
        }
        let deed = self.stand(statement)?;
        let is_news = deed.bidding.as_ref()?.setting.to.is_some() || !deed.actors.iter().all(|&it| self.is_present(it));
        Some(if is_news { vec![deed] } else { Vec::new() })
    }

    fn stand(&self, statement: &Statement) -> Option<Deed<'l>> {
        let setting = self.setting(statement, None).unwrap_or_default();
        let bidding = self.bidding(statement, Doing::Together(STAND.to_owned()), setting, Route::Within);
        let deed = Deed { kind: Kind::Stand, ..self.plain_deed(FEEL, statement)? }.only(RoleId::is_group)?;
        Some(deed.bidden(Bidding { is_lasting: true, ..bidding }))
    }

    fn bidding(&self, statement: &Statement, doing: Doing, setting: Setting, route: Route) -> Bidding {
        let clause = statement.clause;
        // Those who "stand round the grave, weeping" do not leave their places to do so.
        let is_aside = matches!(doing, Doing::Severally(_)) && statement.actors.iter().all(|&it| self.is_present(it));
        let is_described = (clause.has_form(morphology::Form::Gerund) || clause.has_verb(Class::Be)) && !is_aside;
        Bidding {
            doing,
            setting,
            route,
            is_lasting: clause.has_aspect(Aspect::Progressive) || is_described,
            is_mutual: false,
            regrouping: None,
            is_sequel: clause.opens_with(Class::Then),
            is_parallel: clause.opens_with(Class::And)
                && statement.subject.iter().any(|noun| noun.phrase.head.name.is_some()),
        }
    }

    /// A play's directions speak of many who are never seen, so there a new group has to come on, or be a crowd.
    fn can_be_cast(&self, deed: &Deed, statement: &Statement) -> bool {
        let Some(bidding) = &deed.bidding else { return true };
        let clause = statement.clause;
        deed.actors.iter().all(|&actor| match self.script.form {
            _ if !actor.is_group() || self.is_present(actor) => true,
            Form::Prose => true,
            _ if bidding.route == Route::On => true,
            _ if self.delivery.is_some() || matches!(clause.link, Link::Who | Link::Apposition) || deed.is_guess => {
                false
            }
            Form::Play => {
                bidding.route != Route::Off
                    && !self.habits.opens_bare
                    && (self.is_crowd(actor)
                        || clause.link == Link::Opening
                            && deed.kind != Kind::Manner
                            && !self.reading.speeches.is_empty())
            }
            Form::Screenplay => true,
        })
    }

    pub(crate) fn involves_group(&self, deed: &Deed) -> bool {
        let others = deed.object.iter().chain(deed.goal.as_ref().map(|(_, goal)| goal));
        let partner = deed.bidding.as_ref().and_then(|bidding| bidding.setting.partner.as_ref());
        let mut others = others.chain(partner).filter_map(Target::person);
        deed.actors.iter().any(|actor| actor.is_group()) || others.any(|it| it.is_group() && self.is_throng(it))
    }

    fn is_crowd(&self, role: RoleId) -> bool {
        self.groups.parties.get(&role).is_some_and(|party| self.is_numerous(party))
    }

    /// Whether `role` stands for a group that is there, or for so many that a mention of them must be seen.
    fn is_throng(&self, role: RoleId) -> bool {
        let is_many =
            self.groups.parties.get(&role).is_some_and(|party| {
                party.whom != Whom::Bare && party.amount.is_some_and(|amount| self.is_many(amount))
            });
        self.is_present(role) || (is_many && !self.habits.opens_bare && self.delivery.is_none())
    }

    fn kind_of_sense(&self, sense: &Sense, statement: &Statement) -> Option<Kind> {
        let is_on =
            |&actor: &RoleId| if actor.is_group() { self.is_present(actor) } else { self.presence.is_on(actor) };
        let action =
            sense.from_off.as_ref().filter(|_| !statement.actors.iter().any(is_on)).or(sense.action.as_ref())?;
        self.lexicon.library.action.get(action).map(|action| action.kind)
    }
}

impl<'l> Deed<'l> {
    /// The deed as some of its actors do it, if any is such.
    fn only(&self, is_wanted: impl Fn(RoleId) -> bool) -> Option<Self> {
        let actors: Vec<_> = self.actors.iter().copied().filter(|&actor| is_wanted(actor)).collect();
        (!actors.is_empty()).then(|| Self { actors, ..self.clone() })
    }

    fn bidden(self, bidding: Bidding) -> Self {
        Self { bidding: Some(Box::new(bidding)), object: None, goal: None, is_state: false, ..self }
    }
}
