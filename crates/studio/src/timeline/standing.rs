//! How a person, a thing or a region stands at the playhead.

use footlights::backstage::Backstage;
use footlights_world::{
    Mark, Person, PersonId, Point, Posture, Stance, Step, Target, Thing, ThingId, Time, Unit, Whereabouts,
};

use super::account::{Inspector, WhyAccount, WhyMention};
use super::wording::{is_worth_showing, parties, spaced, step_in_words};
use super::{Inspected, InspectedKind as Kind};

/// Metres from a mark within which someone is at it.
const AT_A_MARK: f32 = 0.6;
const MOST_LISTED: usize = 8;

impl Inspector<'_> {
    pub fn person(&self, of: Inspected, person: &Person) -> WhyAccount {
        let (who, time) = (PersonId(of.index), self.time);
        let stance = self.tracks.stance(who, time);
        let (sort, seat) = match stance.map(|stance| stance.posture) {
            None => ("Off stage", None),
            Some(Posture::Standing) => ("Standing", None),
            Some(Posture::Kneeling) => ("Kneeling", None),
            Some(Posture::Sitting { on, .. }) => ("Sitting", on),
            Some(Posture::Lying { on, .. }) => ("Lying", on),
        };
        let own = || self.scene.steps.iter().enumerate().filter(|(_, it)| it.actor == who && is_worth_showing(it));
        let lines = self.scene.lines.iter().enumerate();
        let lines = lines.filter(|(_, line)| line.speakers.contains(&who) && self.is_now(line.start, line.end));
        let saying = lines.map(|(index, _)| WhyMention { words: "speak".to_owned(), of: Some(Kind::Line.at(index)) });
        let groups = self.scene.situations.iter().enumerate();
        let groups = groups.filter(|(_, it)| it.members.contains(&who) && self.is_now(it.start, it.end));
        let groups = groups.map(|(index, it)| WhyMention {
            words: format!("{}, {}", it.group, it.telling(self.library)),
            of: Some(Kind::Situation.at(index)),
        });
        let doing = self.steps_under_way().filter(|(_, step)| step.actor == who).map(|it| self.mention_step(it));
        let gaze = self.tracks.gaze(who, time).filter(|_| stance.is_some());
        let thought = self.scene.episodes.iter().rfind(|it| it.who == who && it.start <= time);
        WhyAccount::new(of, &person.name, sort)
            .belonging_to(Some(who))
            .fact("On", seat.and_then(|seat| self.mention(Target::Thing(seat))))
            .fact("Where", stance.map(|stance| self.position(stance.point())))
            .fact("Doing", doing.chain(saying))
            .fact("With", groups)
            .fact("Holding", self.things_that_are(|it| matches!(it, Whereabouts::Held { by, .. } if by == who)))
            .fact("Carrying", self.things_that_are(|it| it == Whereabouts::Carried { by: who }))
            .fact("Looking at", gaze.and_then(|target| self.mention(target)))
            .fact("Feeling", self.feeling(who, time))
            .fact("Thinking", thought.map(|it| it.text.clone()))
            .fact("Last", own().rfind(|(_, step)| step.end <= time).map(|it| self.mention_step(it)))
            .fact("Next", own().find(|(_, step)| step.start > time).map(|it| self.mention_step(it)))
    }

    pub fn thing(&self, of: Inspected, thing: &Thing) -> WhyAccount {
        let id = ThingId(of.index);
        let account = WhyAccount::new(of, &thing.name, if thing.grip.is_some() { "Prop" } else { "Part of the set" });
        let account = match self.tracks.whereabouts(id, self.time) {
            Whereabouts::Resting { at, .. } => account.fact("Where", [self.position(at.truncate())]),
            Whereabouts::Held { by, .. } => account.fact("Held by", self.mention(Target::Person(by))),
            Whereabouts::Carried { by } => account.fact("Carried by", self.mention(Target::Person(by))),
            Whereabouts::Gone => account.fact("Where", ["gone".to_owned()]),
        };
        let reason = if thing.named { "the script or the set file names it" } else { "it dresses the set" };
        account
            .fact("Seating", self.people_who(|stance| stance.posture.support() == Some(id)))
            .fact("Here because", [reason.to_owned()])
            .fact("Used in", self.steps_with(Target::Thing(id)))
    }

    pub fn region(&self, of: Inspected, mark: &Mark) -> WhyAccount {
        let half = mark.size.map_or(Point::splat(AT_A_MARK), |size| size / 2.0);
        WhyAccount::new(of, &mark.name, if mark.size.is_some() { "Region" } else { "Mark" })
            .fact("Where", [self.position(mark.at)])
            .fact("Size", mark.size.map(|size| format!("{} by {}", self.length(size.x), self.length(size.y))))
            .fact("There now", self.people_who(|stance| (stance.point() - mark.at).abs().cmple(half).all()))
            .fact("Used in", self.steps_with(Target::Mark(of.index)))
    }

    pub fn feeling(&self, who: PersonId, time: Time) -> Option<String> {
        let felt = self.tracks.part(who).feelings.iter().rfind(|felt| (felt.start..=felt.end).contains(&time));
        felt.map(|felt| spaced(&felt.feeling))
    }

    pub fn is_now(&self, start: Time, end: Time) -> bool {
        (start..end).contains(&self.time)
    }

    pub fn steps_under_way(&self) -> impl Iterator<Item = (usize, &Step)> {
        self.scene.steps.iter().enumerate().filter(|(_, it)| self.is_now(it.start, it.end) && is_worth_showing(it))
    }

    pub fn mention(&self, target: Target) -> Option<WhyMention> {
        let of = match target {
            Target::Person(who) => Some(Kind::Person.at(who.0)),
            Target::Thing(thing) => Some(Kind::Thing.at(thing.0)),
            Target::Mark(mark) => Some(Kind::Region.at(mark)),
            Target::Spot(_) | Target::Audience => None,
        };
        Some(WhyMention { words: self.scene.name_of(target)?.to_owned(), of })
    }

    pub fn mention_step(&self, (index, step): (usize, &Step)) -> WhyMention {
        WhyMention { words: step_in_words(step, self.scene, self.library), of: Some(Kind::Step.at(index)) }
    }

    fn steps_with(&self, target: Target) -> impl Iterator<Item = WhyMention> {
        let steps = self.scene.steps.iter().enumerate().filter(|(_, step)| is_worth_showing(step));
        let steps = steps.filter(move |(_, step)| <[_; 2]>::from(parties(step)).contains(&Some(target)));
        steps.take(MOST_LISTED).map(|it| self.mention_step(it))
    }

    fn things_that_are(&self, test: impl Fn(Whereabouts) -> bool) -> Vec<WhyMention> {
        let things = (0..self.scene.set.things.len()).map(ThingId);
        let things = things.filter(|&thing| test(self.tracks.whereabouts(thing, self.time)));
        things.filter_map(|thing| self.mention(Target::Thing(thing))).collect()
    }

    fn people_who(&self, test: impl Fn(Stance) -> bool) -> Vec<WhyMention> {
        let people = self.scene.everyone();
        let people = people.filter(|&who| self.tracks.stance(who, self.time).is_some_and(&test));
        people.take(MOST_LISTED).filter_map(|who| self.mention(Target::Person(who))).collect()
    }

    /// From centre stage, as the set file would measure it.
    fn position(&self, Point { x, y }: Point) -> String {
        let (across, up) = (if x < 0.0 { "right" } else { "left" }, if y < 0.0 { "down" } else { "up" });
        format!("{} stage {across}, {} {up}stage", self.length(x.abs()), self.length(y.abs()))
    }

    fn length(&self, metres: f32) -> String {
        let draft = self.board.draft;
        let unit = if draft.production.pinned().unit == Unit::Feet { "ft" } else { "m" };
        format!("{:.1} {unit}", draft.in_own_units(metres))
    }
}
