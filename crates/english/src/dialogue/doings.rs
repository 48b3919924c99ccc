//! What people have done and are doing, and the words for it.

use footlights_library::action::Kind;
use footlights_library::telling::Telling;
use footlights_world::{Cause, Effect, Felt, PersonId, Posture, Step, Target, ThingId, Time, Whereabouts};

use super::Prompter;
use crate::morphology::{Form, inflect};
use crate::wording::{list, sentence};

/// A step, or a state that a step would have led to, as a sentence sees it.
#[derive(Debug, Clone)]
pub(super) struct Doing<'a> {
    pub actor: PersonId,
    pub kind: Kind,
    pub skill: &'a str,
    /// What is handled.
    pub thing: Option<ThingId>,
    /// Where, or to whom.
    pub target: Option<Target>,
    pub feeling: Option<&'a str>,
    pub step: Option<&'a Step>,
}

impl Doing<'_> {
    pub fn parties(&self) -> impl Iterator<Item = Target> + use<> {
        self.thing.map(Target::Thing).into_iter().chain(self.target)
    }
}

impl<'a> Prompter<'a> {
    /// Tells the scene from its opening.
    pub fn recount(&self) -> String {
        let history = self.history();
        let turns = history.chunk_by(|one, next| {
            one.actor == next.actor && one.step.map(|step| step.origin) == next.step.map(|step| step.origin)
        });
        let acted = turns.map(|turn| {
            let start = turn[0].step.map_or(Time::ZERO, |step| step.start);
            (start, sentence(&self.clause(turn)))
        });
        let spoken = self.scene.lines.iter().filter(|line| !line.words.is_empty()).map(|line| {
            let speakers: Vec<_> = line.speakers.iter().map(|&who| Target::Person(who)).collect();
            let verb = if speakers.len() == 1 { "says" } else { "say" };
            (line.start, format!("{} {verb}, \"{}\"", self.names(&speakers, "and"), line.text()))
        });
        let captioned = self.scene.captions.iter().map(|caption| (caption.start, format!("({})", caption.text)));
        let mut events: Vec<_> = self.groups_recounted().chain(acted).chain(spoken).chain(captioned).collect();
        events.sort_by_key(|&(start, _)| start);
        match events.is_empty() {
            true => "Nothing has happened yet.".to_owned(),
            false => events.into_iter().map(|(_, words)| words).collect::<Vec<_>>().join(" "),
        }
    }

    /// All that was done because the script asked for it.
    pub(super) fn history(&self) -> Vec<Doing<'a>> {
        // A door that swings for someone who passes, and a turn that goes with a look, go without saying.
        let is_worth_telling = |step: &&Step| match step.kind {
            Kind::Manner => false,
            Kind::Open | Kind::Close if step.hand.is_none() => false,
            Kind::Look => step.cause == Cause::Direction && step.skill != "turn",
            // A door that is opened to go through goes without saying.
            Kind::Open | Kind::Close => step.cause != Cause::Need,
            _ => !matches!(step.cause, Cause::Stagecraft | Cause::Character),
        };
        self.scene
            .steps
            .iter()
            .filter(|step| step.cause != Cause::Group)
            .filter(is_worth_telling)
            .map(|step| self.doing(step))
            .collect()
    }

    /// The last thing that someone was seen to do, whoever asked for it, and why.
    pub(super) fn last_deed(&self, who: PersonId) -> String {
        let is_seen = |step: &&&Step| match step.kind {
            Kind::Manner => false,
            Kind::Open | Kind::Close => step.hand.is_some(),
            Kind::Look => step.cause == Cause::Direction,
            _ => true,
        };
        let Some(&step) = self.tracks.part(who).steps.iter().rfind(is_seen) else {
            return sentence(&format!("{} has done nothing yet", self.name(Target::Person(who))));
        };
        format!("{} {}", sentence(&self.clause(&[self.doing(step)])), self.in_lower_case(&step.why))
    }

    fn doing(&self, step: &'a Step) -> Doing<'a> {
        let is_its = |felt: &&Felt| felt.who == step.actor && (felt.start..felt.end).contains(&step.start);
        let feeling = self.scene.feelings.iter().rev().find(is_its).map(|felt| felt.feeling.as_str());
        let (thing, target) = match step.effect {
            Effect::Handle { thing, contact, to, .. } => {
                let other = match (self.tracks.whereabouts(thing, contact - Time::millis(10)), to) {
                    (Whereabouts::Held { by: giver, .. }, Whereabouts::Held { by: receiver, .. }) => {
                        Some(Target::Person(if giver == step.actor { receiver } else { giver }))
                    }
                    _ => self.support_at(thing, to).map(Target::Thing),
                };
                (Some(thing), other)
            }
            Effect::Settle { to } => (None, to.posture.support().map(Target::Thing)),
            Effect::Walk { .. } => {
                // One walks to the table for the book, not to the book.
                let bearer = |target| match target {
                    Target::Thing(thing) => self.support_at(thing, self.tracks.whereabouts(thing, step.start)),
                    _ => None,
                };
                (None, step.target.and_then(bearer).map(Target::Thing).or(step.target))
            }
            _ => {
                let held = self.holdings(step.actor, step.start).find(|&(_, hand)| Some(hand) == step.hand);
                let is_used = self.library.telling.get(&step.skill).is_some_and(|telling| telling.held);
                (held.filter(|_| is_used).map(|(thing, _)| thing), step.target)
            }
        };
        Doing { actor: step.actor, kind: step.kind, skill: &step.skill, thing, target, feeling, step: Some(step) }
    }

    /// What someone is doing as the scene stands: their posture, their hands and eyes, and any act that lasts.
    pub(super) fn present(&self, who: PersonId) -> Vec<Doing<'a>> {
        let Some(stance) = self.stance(who) else { return Vec::new() };
        let feeling = self.mood(who).map(|felt| felt.feeling.as_str());
        let state = |kind, skill, thing, target| Doing { actor: who, kind, skill, thing, target, feeling, step: None };
        let seat = self.support(Target::Person(who)).map(Target::Thing);
        let mut doings = vec![match stance.posture {
            Posture::Standing => state(Kind::Stand, "rise", None, None),
            Posture::Sitting { .. } => state(Kind::Sit, "sit", None, seat),
            Posture::Kneeling => state(Kind::Kneel, "kneel", None, None),
            Posture::Lying { .. } => state(Kind::Lie, "lie", None, seat),
        }];
        doings.extend(self.holdings(who, self.now()).map(|(thing, _)| state(Kind::Take, "pick-up", Some(thing), None)));

        let last = self.history().into_iter().rfind(|doing| doing.actor == who);
        let is_still_going = |doing: &Doing| doing.skill == "feel" || self.telling(doing).is_some_and(|it| it.lasts);
        let gaze = self.tracks.gaze(who, self.now()).filter(|target| !matches!(target, Target::Spot(_)));
        let told_to_look = last.clone().filter(|last| last.kind == Kind::Look && last.target.is_some());
        doings.extend(told_to_look.or(gaze.map(|target| state(Kind::Look, "look", None, Some(target)))));
        doings.extend(last.filter(is_still_going));
        doings
    }

    /// "Sitting on the sofa, holding the book and looking at Ada".
    pub(super) fn occupation(&self, who: PersonId) -> String {
        let present = self.present(who);
        let is_in_use = |thing| present.iter().any(|doing| doing.step.is_some() && doing.thing == Some(thing));
        let rest = present.iter().skip(1).filter_map(|doing| match (doing.step, doing.thing) {
            (None, Some(thing)) => (!is_in_use(thing)).then(|| format!("holding {}", self.name(Target::Thing(thing)))),
            _ => Some(self.predicate(doing, Form::Gerund)),
        });
        list([self.location(Target::Person(who))].into_iter().chain(rest), "and")
    }

    /// "Ada stands up and walks to the door", for doings that are all one person's.
    pub(super) fn clause(&self, doings: &[Doing]) -> String {
        let mut predicates: Vec<_> = doings.iter().map(|doing| self.predicate(doing, Form::Present)).collect();
        predicates.dedup();
        format!("{} {}", self.name(Target::Person(doings[0].actor)), list(predicates, "and"))
    }

    fn predicate(&self, doing: &Doing, form: Form) -> String {
        let Some(telling) = self.telling(doing) else {
            return match doing.feeling.filter(|_| doing.skill == "feel") {
                Some(feeling) => format!("{} {}", inflect("look", form), self.feeling_name(feeling)),
                None => inflect(&doing.skill.replace('-', " "), form),
            };
        };
        let target = doing.target.filter(|&target| Some(target) != doing.thing.map(Target::Thing));
        let verb = telling.aimed.as_ref().filter(|_| target.is_some()).unwrap_or(&telling.verb);
        let mut words = vec![inflect(verb, form).replace("{their}", self.pronoun(doing.actor, ["his", "her"]))];
        words.extend(doing.thing.map(|thing| self.name(Target::Thing(thing))));
        let floor = matches!(doing.kind, Kind::Put | Kind::Sit).then(|| "the floor".to_owned());
        if let Some((at, target)) = telling.at.as_ref().zip(target.map(|target| self.name(target)).or(floor)) {
            words.push(format!("{at} {target}").trim_start().to_owned());
        }
        words.join(" ")
    }

    fn telling(&self, doing: &Doing) -> Option<&'a Telling> {
        self.library.telling.get(match doing.kind {
            Kind::Enter => "enter",
            Kind::Exit => "exit",
            Kind::Open => "open",
            Kind::Close => "close",
            _ => doing.skill,
        })
    }
}
