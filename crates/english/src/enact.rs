//! Turns deeds into intents, and keeps up with where they leave everyone.

use footlights_library::action::Kind;
use footlights_script::Form;
use footlights_world::{Act, Description, Goal, Intent, Origin, Reference, Relation, Request, Station, Timing};

use crate::ActionReport;
use crate::cast::RoleId;
use crate::direction::Passage;
use crate::meaning::{Deed, Target};
use crate::presence::Whereabouts;
use crate::reference::Referent;
use crate::scene::Reader;
use crate::traffic::ENTER;

/// The action that, as a state, has a thing in someone's hand.
const HOLD: &str = "take";
/// The action that shows a manner where there is no line to show it in.
const FEEL: &str = "feel";
/// The actions that leave a thing with someone else, as an offer does not.
const GIVING: [&str; 2] = ["give", "toss"];
/// How many intents back an act may be and still be taken up by another.
const RECENT_INTENTS: usize = 6;

impl Reader<'_> {
    /// Asks for the deeds of one clause. Returns `false` if any of them has to be captioned instead.
    pub(crate) fn enact(
        &mut self,
        deeds: &[Deed],
        words: &str,
        timing: Timing,
        origin: Origin,
        passage: &mut Passage,
    ) -> bool {
        let mut is_acted = true;
        for (index, deed) in deeds.iter().enumerate() {
            let timing = match deed.kind {
                _ if deed.is_state => Timing::Already,
                _ if deed.manner.station.as_ref().is_some_and(|station| self.joins(deed, station)) => Timing::With,
                Kind::Emote | Kind::Gesture if index > 0 => Timing::With,
                _ if index > 0 => Timing::After,
                _ => timing,
            };
            if deed.bidding.is_some() {
                is_acted &= self.ask_group(deed, words, timing, origin, passage);
                continue;
            }
            let others = deed.object.iter().chain(deed.goal.as_ref().map(|(_, goal)| goal)).filter_map(Target::person);
            others.filter(|other| other.is_group()).for_each(|group| self.find_group(group, origin));
            let intent = |act, timing| Intent::new(Request::Act(act), timing, origin);
            if deed.actors.is_empty() {
                passage.actions.push(self.report(deed, None));
                self.reading.intents.push(intent(self.act(deed, None, words), timing));
            }
            for (place, &actor) in deed.actors.iter().enumerate() {
                let deed = &if deed.is_mutual && place > 0 { reversed(deed) } else { deed.clone() };
                let report = self.report(deed, Some(actor));
                // However many words give a line its manner, it has one.
                let is_news = match deed.kind {
                    Kind::Manner => passage.actions.last() != Some(&report) && !deed.is_plain,
                    // Nor does anyone come on twice in "Ada returns, showing in Ben".
                    Kind::Enter | Kind::Exit => last_passage(passage, &report) != Some(deed.kind),
                    _ => true,
                };
                passage.actions.extend(is_news.then_some(report));
                // One embrace does for two, and two people cannot both pick up the one thing.
                if place > 0 && deed.object.is_some() {
                    continue;
                }
                let timing = if place > 0 && !deed.is_state { Timing::With } else { timing };
                is_acted &= self.ask(actor, deed, intent(self.act(deed, Some(actor), words), timing));
            }
            if deed.kind == Kind::Exit && deed.actors.len() > 1 && self.presence.on_stage().is_empty() {
                self.presence.empty();
            }
        }
        is_acted
    }

    /// Whether a deed goes along with a walk that has just been asked for.
    fn joins(&self, deed: &Deed, station: &Station) -> bool {
        self.has_set_off(&station.of) && deed.actors.iter().all(|&actor| self.cast.name(actor) != station.of)
    }

    /// Asks for a state that the text only implies, and so has no words to fall back on.
    pub(crate) fn imply(&mut self, deed: &Deed, origin: Origin) {
        for &actor in &deed.actors {
            self.presence.discover(actor);
            let request = Request::Act(self.act(deed, Some(actor), ""));
            self.reading.intents.push(Intent::new(request, Timing::Already, origin));
        }
    }

    /// Brings `role` on stage if they are not there, by an entrance that the script implies if need be.
    pub(crate) fn bring_on(&mut self, role: RoleId, origin: Origin) {
        if self.presence.must_enter(role) {
            self.fill_hands(role, origin);
            let act = Act { actor: Some(self.cast.name(role).to_owned()), action: ENTER.to_owned(), ..Act::default() };
            self.reading.intents.push(Intent::new(Request::Act(act), Timing::After, origin));
            self.presence.enter(role);
        }
        self.presence.discover(role);
    }

    fn ask(&mut self, actor: RoleId, deed: &Deed, mut intent: Intent) -> bool {
        let is_gone = self.presence.whereabouts(actor) == Whereabouts::Gone;
        if self.colour_speech(actor, deed, &intent) {
            return true;
        }
        if let Some(place) = self.entrance_in(intent.origin, actor).filter(|_| deed.kind == Kind::Take && deed.is_state)
        {
            self.reading.intents.insert(place, intent);
            return true;
        }
        match deed.kind {
            Kind::Enter => {
                self.finish_leaving();
                self.fill_hands(actor, intent.origin);
                if self.presence.is_on(actor) && !self.presence.is_first_seen(actor) {
                    return true;
                }
                self.presence.enter(actor);
            }
            Kind::Exit if is_gone => return true,
            // Shutting the door behind one is part of the exit.
            Kind::Close if is_gone && self.last_exit.is_some() => return true,
            Kind::Exit => return self.send_off(actor, intent),
            Kind::Take if is_gone && self.last_exit.is_none() => {
                let item = deed.object.as_ref().and_then(Target::item);
                self.burdens.extend(item.map(|item| (actor, item.description.clone())));
                return true;
            }
            Kind::Take if self.has_just_been_given(actor, &intent) => return true,
            _ if is_gone && (self.last_exit.is_some() || !is_bodily(deed.kind)) => return self.on_the_way_out(intent),
            // There is nothing to act in "Ada talks", but a screenplay means it to be seen.
            Kind::Manner if deed.manner.feeling.is_none() => {
                self.presence.discover(actor);
                return self.delivery.is_some() || self.script.form == Form::Play;
            }
            _ => self.bring_on(actor, intent.origin),
        }
        if let (Kind::Manner, Request::Act(act)) = (deed.kind, &mut intent.request) {
            FEEL.clone_into(&mut act.action);
        }
        let others = deed.object.iter().chain(deed.goal.as_ref().map(|(_, goal)| goal)).filter_map(Target::person);
        // In a play, someone who is only looked at or made for may be in the wings.
        let is_there = matches!(deed.kind, Kind::Touch | Kind::Give) || self.script.form != Form::Play;
        others.for_each(|other| if is_there { self.presence.discover(other) } else { self.presence.hear(other) });
        match deed.kind {
            Kind::Sit => self.presence.seat(actor, true),
            Kind::Stand | Kind::Move | Kind::Kneel | Kind::Lie => self.presence.seat(actor, false),
            _ => {}
        }
        self.reading.intents.push(intent);
        true
    }

    /// Gives someone who is about to enter the things that they come on with.
    fn fill_hands(&mut self, role: RoleId, origin: Origin) {
        let things: Vec<Description> =
            self.burdens.extract_if(.., |(bearer, _)| *bearer == role).map(|it| it.1).collect();
        things.into_iter().for_each(|thing| self.put_in_hand(role, thing, origin));
    }

    pub(crate) fn put_in_hand(&mut self, role: RoleId, thing: Description, origin: Origin) {
        let (actor, object) = (Some(self.cast.name(role).to_owned()), Some(Reference::Thing(thing)));
        let act = Act { actor, action: HOLD.to_owned(), object, ..Act::default() };
        self.reading.intents.push(Intent::new(Request::Act(act), Timing::Already, origin));
    }

    /// Where among the intents `actor` enters, if that is their last act, and is in the same direction as `origin`.
    fn entrance_in(&self, origin: Origin, actor: RoleId) -> Option<usize> {
        let (place, act) = self.latest_acts().find(|(_, act)| act.actor.as_deref() == Some(self.cast.name(actor)))?;
        let is_entrance = self.kind_of(act) == Some(Kind::Enter);
        (is_entrance && self.reading.intents[place].origin.id == origin.id).then_some(place)
    }

    /// Whether a taking is only the other half of a giving: "Ada hands him the key. He takes it."
    fn has_just_been_given(&self, actor: RoleId, taking: &Intent) -> bool {
        let Request::Act(Act { object: Some(Reference::Thing(taken)), .. }) = &taking.request else { return false };
        let is_of_it = |act: &&Act| matches!(&act.object, Some(Reference::Thing(thing)) if thing.noun == taken.noun);
        self.latest_acts().map(|(_, act)| act).find(is_of_it).is_some_and(|act| {
            let receiver = act.goal.as_ref().map(|goal| &goal.reference);
            GIVING.contains(&&*act.action)
                && matches!(receiver, Some(Reference::Person(name)) if name == self.cast.name(actor))
        })
    }

    /// The last few acts with their places, the latest first.
    pub(crate) fn latest_acts(&self) -> impl Iterator<Item = (usize, &Act)> {
        let latest = self.reading.intents.iter().enumerate().rev().take(RECENT_INTENTS);
        latest.filter_map(
            |(place, intent)| if let Request::Act(act) = &intent.request { Some((place, act)) } else { None },
        )
    }

    pub(crate) fn kind_of(&self, act: &Act) -> Option<Kind> {
        self.lexicon.library.action.get(&act.action).map(|action| action.kind)
    }

    fn send_off(&mut self, actor: RoleId, intent: Intent) -> bool {
        if let Some(delivery) = self.delivery.as_mut().filter(|delivery| delivery.has_more_from(actor)) {
            delivery.exits.push((actor, intent));
            return true;
        }
        self.last_exit.get_or_insert(self.reading.intents.len());
        self.presence.leave(actor);
        self.reading.intents.push(intent);
        true
    }

    /// "Goes out, looking back" has to look before going. Anything else that is done off stage cannot be seen.
    fn on_the_way_out(&mut self, intent: Intent) -> bool {
        let Some(place) = self.last_exit.filter(|_| intent.timing == Timing::With) else { return false };
        self.insert(place, intent.request, Timing::After, intent.origin);
        self.last_exit = Some(place + 1);
        true
    }

    pub(crate) fn insert(&mut self, place: usize, request: Request, timing: Timing, origin: Origin) {
        self.reading.intents.insert(place, Intent::new(request, timing, origin));
    }

    fn act(&self, deed: &Deed, actor: Option<RoleId>, words: &str) -> Act {
        let goal = deed
            .goal
            .as_ref()
            .and_then(|(relation, goal)| Some(Goal { relation: *relation, reference: self.reference(goal)? }));
        Act {
            actor: actor.map(|role| self.cast.name(role).to_owned()),
            action: deed.action.to_owned(),
            object: deed.object.as_ref().and_then(|object| self.reference(object)),
            goal,
            manner: deed.manner.clone(),
            words: words.to_owned(),
        }
    }

    pub(crate) fn reference(&self, target: &Target) -> Option<Reference> {
        match &target.referent {
            Referent::Thing(item) => Some(Reference::Thing(item.description.clone())),
            Referent::Spot(spot) => Some(spot.clone()),
            _ => match target.person()? {
                role if role.is_group() => self.group_meant(role).map(Reference::Group),
                role => Some(Reference::Person(self.cast.name(role).to_owned())),
            },
        }
    }

    fn report(&self, deed: &Deed, actor: Option<RoleId>) -> ActionReport {
        let is_away = deed.goal.as_ref().is_some_and(|(relation, _)| *relation == Relation::AwayFrom);
        let name = |target: &Target| match target.person() {
            Some(_) if target.words.is_some() || !is_away => self.name_of(target),
            _ => target.words.clone(),
        };
        let goal = deed.goal.as_ref().and_then(|(_, goal)| name(goal));
        let (target, to) = match (&deed.object, deed.kind) {
            (_, Kind::Gesture | Kind::Emote | Kind::Manner) => (None, None),
            (Some(object), _) => (name(object), goal),
            (None, _) => (goal, None),
        };
        ActionReport {
            actor: actor.map(|role| self.cast.name(role).to_owned()),
            kind: deed.kind,
            target,
            to,
            away: is_away,
        }
    }
}

/// Whether the actor of `report` last entered or left, if this direction has had them do either.
fn last_passage(passage: &Passage, report: &ActionReport) -> Option<Kind> {
    let own = passage.actions.iter().rev().take(RECENT_INTENTS).filter(|action| action.actor == report.actor);
    own.map(|action| action.kind).find(|kind| matches!(kind, Kind::Enter | Kind::Exit))
}

/// Whether only someone who is there could do it, as opposed to laughing or looking on from the next room.
fn is_bodily(kind: Kind) -> bool {
    matches!(kind, Kind::Move | Kind::Sit | Kind::Kneel | Kind::Lie | Kind::Put | Kind::Give | Kind::Touch)
}

/// A mutual deed as its second actor does it.
fn reversed<'l>(deed: &Deed<'l>) -> Deed<'l> {
    let mut deed = deed.clone();
    for target in deed.object.iter_mut().chain(deed.goal.as_mut().map(|(_, goal)| goal)) {
        target.referent = Referent::People(deed.actors[..1].to_vec());
    }
    deed
}
