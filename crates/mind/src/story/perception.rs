//! Takes in what has been done: those who perceived it appraise it, it has its effects, and their rules answer it.

use footlights_world::{PersonId, Time, Turn};
use serde::{Deserialize, Serialize};

use super::deeds::Doing;
use super::insight::Appraised;
use super::turns::Errand;
use super::{Later, Story};
use crate::affairs::Event;
use crate::affect::{self, Occasion, Prospect};
use crate::drama::Drama;
use crate::drama::model::{Appraisal, Part, Reach, Trigger, admits};
use crate::drama::names::{LEAVE, MEET};
use crate::formula::{Change, Effect, Formula, Parties};

/// A drama that has more goals set for later than this, or more reactions waiting, has lost its way.
const MOST_PENDING: usize = 256;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct RuleState {
    pub is_on: bool,
    pub fired: Option<Time>,
}

impl Story {
    pub(super) fn finish_doings(&mut self, drama: &Drama) {
        while let Some(at) = self.doings.iter().position(|doing| doing.ends <= self.now.time) {
            let doing = self.doings.remove(at);
            self.finish(doing, drama);
        }
    }

    fn finish(&mut self, doing: Doing, drama: &Drama) {
        let Doing { tag, doer, target, place, .. } = doing;
        let action = doing.action.map(|action| &drama.book.actions[action]);
        let passage = doing.passage.map(|passage| &drama.book.passages[passage]);
        let reach = action.map_or(if tag == MEET { Reach::Secret } else { Reach::Near }, |action| action.reach);
        let event = Event { tag, doer, target, time: self.now.time, witnesses: self.audience(&doing, reach) };
        if tag == LEAVE {
            self.take_off(doer);
        }
        // A later passage may be under way, and the stage knows only how things will stand after that.
        let is_latest = passage.is_some() && self.floors[place] <= self.now.time;
        let on_stage = self.take_stock(place).filter(|_| is_latest);
        let comings_and_goings = on_stage.map(|on_stage| self.call_roll(place, on_stage, drama)).unwrap_or_default();

        self.take_in(event, passage.and_then(|passage| passage.topic.as_ref()), drama);
        let beat = drama.book.beats.iter().find(|beat| beat.tag == tag);
        let effects = [passage.map(|it| &it.then), action.map(|it| &it.then), beat.map(|it| &it.then)];
        for effects in effects.into_iter().flatten() {
            self.bring_about(effects, Parties::new(doer, target), &drama.names.tags[tag], drama);
        }
        self.react(event, drama);
        if let Some((action, of)) = doing.action.filter(|_| action.is_some_and(|it| it.proposal.is_some())).zip(target)
        {
            self.put_question(action, doer, of, drama);
        }
        for event in comings_and_goings {
            self.take_in(event, None, drama);
            self.react(event, drama);
        }
    }

    /// `topic` is that of the passage by which it was done.
    fn take_in(&mut self, event: Event, topic: Option<&String>, drama: &Drama) {
        self.now.events.push(event);
        for who in event.witnesses.iter() {
            self.within[who.0].has_news = true;
            // Every condition is tried on how they were before.
            let appraisals = drama.book.appraisals.iter().filter(|it| self.rouses(&it.trigger, who, event, drama));
            let struck: Vec<_> = appraisals.map(|it| (it, self.appraise(it, who, event, drama))).collect();
            let number = self.next_serial();
            if struck.iter().all(|(written, _)| written.lasts.is_none() && written.prospect.is_none()) {
                self.within[who.0].fleeting.extend(struck.first().map(|_| (number, event.time)));
            }
            for (written, appraisal) in struck {
                let parties = parties_to(event, who);
                let is_for_another = [appraisal.desirable, appraisal.praise, appraisal.attraction] == [0.0; 3];
                let towards = if is_for_another { whose_fortune(event, who) } else { parties.other };
                let topic =
                    if event.target == Some(who) { topic.or(written.topic.as_ref()) } else { written.topic.as_ref() };
                let strongest = appraisal.emotions().map(|(_, intensity)| intensity).fold(0.0, f32::max);
                let mut thoughts = Vec::from_iter(written.thoughts.iter().map(|it| with_names(it, parties, drama)));
                let first = self.now.luck(number.into()).share() * thoughts.len() as f32;
                thoughts.rotate_left(first as usize);
                self.appraised.push(Appraised::new(number, event, &appraisal));
                let occasion = Occasion {
                    event: number,
                    towards,
                    fading: written.lasts.map_or(drama.book.fading, |lasts| strongest.max(0.1) / lasts),
                    topic: topic.map(|topic| with_names(topic, parties, drama)),
                    thoughts,
                };
                self.now.minds[who.0].heart.take(&appraisal, occasion, drama.library);
            }
        }
    }

    fn appraise(&self, written: &Appraisal, who: PersonId, event: Event, drama: &Drama) -> affect::Appraisal {
        let (mind, parties) = (&self.now.minds[who.0], parties_to(event, who));
        let taste = if event.target == Some(who) { mind.taste(event.tag, &drama.names) } else { 1.0 };
        let amount = |formula, by: f32| (drama.number(formula, parties, &self.now) * by).clamp(-1.0, 1.0);
        let prospect = || {
            written
                .comes_true
                .map_or_else(|| Prospect::Likely(amount(&written.likely, 1.0).max(0.0)), Prospect::Settled)
        };
        affect::Appraisal {
            desirable: amount(&written.desirable, taste),
            praise: amount(&written.praise, taste),
            attraction: amount(&written.attraction, taste),
            fortune: amount(&written.fortune, 1.0),
            fondness: whose_fortune(event, who).map_or(0.0, |other| mind.heart.feeling(other)),
            is_own: who == event.doer,
            prospect: written.prospect.clone().map(|name| (name, prospect())),
        }
    }

    fn rouses(&self, trigger: &Trigger, who: PersonId, event: Event, drama: &Drama) -> bool {
        let has_the_part = || match trigger.part {
            Some(Part::Doer) => who == event.doer,
            // What is done to nobody is done to oneself.
            Some(Part::Target) => who == event.target.unwrap_or(event.doer),
            Some(Part::Witness) => who != event.doer && Some(who) != event.target,
            None => true,
        };
        trigger.on.iter().any(|&tag| drama.names.covers(tag, event.tag))
            && has_the_part()
            && admits(&trigger.roles, who)
            && drama.allows(&trigger.when, parties_to(event, who), &self.now)
    }

    fn react(&mut self, event: Event, drama: &Drama) {
        for who in event.witnesses.iter() {
            self.try_rules(parties_to(event, who), Some(event), drama);
        }
    }

    pub(super) fn follow_standing_rules(&mut self, drama: &Drama) {
        let held = self.held(drama);
        for who in self.now.everyone().filter(|&who| !held.has(who)) {
            self.try_rules(Parties::new(who, None), None, drama);
        }
    }

    /// Fires someone's rules that fit an event, or those that need none.
    fn try_rules(&mut self, parties: Parties, event: Option<Event>, drama: &Drama) {
        let (who, time, mut groups) = (parties.me, self.now.time, Vec::new());
        for (index, rule) in drama.book.rules.iter().enumerate() {
            let (RuleState { is_on, fired }, trigger) = (self.rules[who.0][index], &rule.trigger);
            let is_ready = is_on && fired.is_none_or(|fired| !rule.once && fired + rule.rest <= time);
            let fits = || match event {
                Some(event) => self.rouses(trigger, who, event, drama),
                None => {
                    trigger.on.is_empty()
                        && admits(&trigger.roles, who)
                        && drama.allows(&trigger.when, parties, &self.now)
                }
            };
            if !is_ready || rule.group.as_ref().is_some_and(|group| groups.contains(&group)) || !fits() {
                continue;
            }
            groups.extend(&rule.group);
            self.rules[who.0][index].fired = Some(time);

            let name = &drama.names.rules[index];
            let seen =
                event.map(|it| format!("They perceive `{}`, by {}.", &drama.names.tags[it.tag], drama.name(it.doer)));
            let held = trigger.when.as_ref().map(|when| format!("`{}` holds.", when.text()));
            let why = Vec::from_iter(seen.into_iter().chain(held)).join(" ");
            self.decide(Some(who), Turn::React, name, if why.is_empty() { "It needs no occasion." } else { &why });
            self.bring_about(&rule.then, parties, name, drama);
            let may_act = !self.held(drama).has(who) && (rule.is_reflex || !self.is_in_full_control(who, drama));
            if may_act && !rule.steps.is_empty() && self.errands.len() < MOST_PENDING {
                let (steps, why) = (&drama.book.steps[rule.steps.clone()], format!("The rule `{name}` has fired."));
                let errand = Errand::new(who, parties.other, steps, rule.priority, why).lapsing(time);
                self.errands.push(Errand { interrupts: rule.interrupts, ..errand });
            }
        }
    }

    /// Runs the effects of whatever is called `cause`.
    pub(super) fn bring_about(&mut self, effects: &Option<Formula>, parties: Parties, cause: &str, drama: &Drama) {
        let effects = effects.as_ref().map(|effects| drama.effects(effects, parties, &self.now));
        for effect in effects.into_iter().flatten() {
            match effect {
                Effect::Fact(fact, value) => self.now.facts[fact] = value,
                Effect::Score(score) => self.now.score = score,
                Effect::On(who, change) => self.change(who, change, &format!("It is an effect of `{cause}`."), drama),
            }
        }
    }

    fn change(&mut self, who: PersonId, change: Change, why: &str, drama: &Drama) {
        match change {
            Change::Adopt { goal, other, after: Time::ZERO } => self.adopt(who, goal, other, why, drama),
            Change::Adopt { goal, other, after } if self.laters.len() < MOST_PENDING => {
                self.laters.push(Later { due: self.now.time + after, who, goal, other });
            }
            Change::Adopt { .. } => {}
            Change::Drop(goal) => self.drop_goal(who, goal, why, drama),
            Change::Switch { rule, on } => self.rules[who.0][rule].is_on = on,
            Change::Suffer(state, level) => {
                let number = self.next_serial();
                self.now.minds[who.0].heart.suffer(&state, level, number);
            }
            Change::Gait(gait) => self.now.minds[who.0].gait = gait,
            Change::Warm(other, by) => self.now.minds[who.0].heart.warm_to(other, by),
            Change::Think(thought) => self.think(who, thought, drama),
        }
    }
}

fn parties_to(event: Event, me: PersonId) -> Parties {
    let Event { doer, target, .. } = event;
    Parties { me, other: if me == doer { target } else { Some(doer) }, doer, target }
}

fn whose_fortune(event: Event, who: PersonId) -> Option<PersonId> {
    event.target.filter(|&target| target != who).or(Some(event.doer).filter(|&doer| doer != who))
}

fn with_names(text: &str, parties: Parties, drama: &Drama) -> String {
    let other = parties.other.or_else(|| drama.other_than(parties.me));
    let gaps = [("{other}", other), ("{doer}", Some(parties.doer)), ("{target}", parties.target)];
    gaps.into_iter().fold(text.to_owned(), |text, (gap, who)| match text.contains(gap) {
        true => text.replace(gap, who.map_or("someone", |who| drama.name(who))),
        false => text,
    })
}
