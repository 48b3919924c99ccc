//! Chooses among the director's proposals, and where to cut.

use footlights_library::shot::Party;
use footlights_world::{Effect, PersonId, Time, Walk};

use crate::cinematographer::{Brief, Rigour};
use crate::continuity::Continuity;
use crate::director::{AFTERMATH, Moment, Nature};
use crate::hormones::Hormones;
use crate::location::Location;
use crate::proposal::{CLOSE, INSERT, MASTER, Proposal};
use crate::shot::Travel;
use crate::study::Rushes;
use crate::{Shot, house_view};

/// The opening master is held at least this long.
pub(crate) const ESTABLISHING: Time = Time::millis(2500);
/// One action runs on into the next in the same take, until it is this long.
const LONGEST_ACTION: Time = Time::millis(4500);
/// A cut comes just before a line.
pub(crate) const LEAD: Time = Time::millis(250);
/// It comes just after a move has begun, or just before it has ended, and so is hidden by it.
const ON_ACTION: Time = Time::millis(300);
const TAIL: Time = Time::millis(700);
/// An action that is this much more intense than the running one gets a shot of its own.
const OUTWEIGHS: f32 = 0.12;
/// After a walk of this many metres, the audience has to be shown where everyone is.
const BIG_MOVE: f32 = 3.0;
/// How far below the best a proposal may rank, and still be worth a cut in the middle of a take to avoid.
const NEARLY: f32 = 0.75;

/// A stretch that is to be one shot.
#[derive(Debug, Clone)]
pub(crate) struct Take<'a> {
    pub start: Time,
    pub end: Time,
    /// Best first, and never empty. If one cannot be shot, the next is tried.
    pub proposals: Vec<Proposal<'a>>,
    pub axis: Option<[PersonId; 2]>,
    /// The end of the action that it was chosen for, before which it is not cut away from.
    pub needed_until: Time,
}

pub(crate) struct Editor<'e, 'a> {
    pub location: &'e Location<'a>,
    pub aspect: f32,
    pub hormones: Hormones<'a>,
    pub continuity: Continuity,
    pub shots: Vec<Shot>,
    /// The take of the last shot, and the continuity before it, in case it has to be run on.
    last: Option<(Take<'a>, Continuity)>,
    /// When each big move is over, latest first.
    big_moves: Vec<Time>,
}

impl<'a> Take<'a> {
    fn take_in(&mut self, people: impl Iterator<Item = PersonId>, acts: bool, location: &Location<'a>) {
        for who in people {
            self.proposals.iter_mut().for_each(|proposal| proposal.take_in(who, acts, location));
        }
    }
}

impl<'e, 'a> Editor<'e, 'a> {
    pub fn new(location: &'e Location<'a>, aspect: f32) -> Self {
        let walks = location.cast.iter().flat_map(|&who| location.tracks.moves(who)).filter(|(step, before)| {
            matches!(step.effect, Effect::Walk { leaves: false, .. })
                && Walk::of(step, *before).is_some_and(|it| it.length > BIG_MOVE)
        });
        let mut big_moves: Vec<_> = walks.map(|(step, _)| step.end).collect();
        big_moves.sort_by(|one, other| other.cmp(one));
        let (hormones, continuity) = Default::default();
        Self { location, aspect, hormones, continuity, shots: Vec::new(), last: None, big_moves }
    }

    /// Cuts the stretch from `from` to `to`. It starts with a master at the opening of a scene, or if there is nothing to see.
    pub fn cover(&mut self, moments: &[Moment<'a>], from: Time, to: Time, is_wanted: &dyn Fn() -> bool) {
        let (location, shortest) = (self.location, self.location.shortest());
        self.last = None;
        let (mut current, moments) = match moments {
            [first, rest @ ..] if from > Time::ZERO && first.start < from + shortest => (self.open(first, from), rest),
            _ => {
                // A face does not wait to be looked at.
                let opens_on_a_face = moments.first().is_some_and(|first| first.nature == Nature::Reaction);
                let whole = Moment::new(if from > Time::ZERO { "lull" } else { "opening" }, Nature::Lull, from, to);
                let needed_until = if opens_on_a_face { from } else { ESTABLISHING };
                (Take { needed_until, ..self.open(&whole, from) }, moments)
            }
        };
        for moment in moments {
            if !is_wanted() {
                return;
            }
            let (running, acts) = (&current.proposals[0], moment.nature == Nature::Action);
            let is_seen = moment.who.is_none_or(|who| running.shows(who));
            // What matters much more cuts short what is running, and is not cut into late.
            let intensity = |situation| location.coverage(situation).map_or(0.0, |coverage| coverage.intensity);
            let outweighs = acts
                && intensity(moment.situation) > intensity(running.situation) + OUTWEIGHS
                && running.situation != "opening";
            let free_from = if outweighs { from } else { current.needed_until }.max(current.start + shortest);
            let wanted = match acts {
                true if outweighs && moment.with.is_some() => {
                    (moment.start - LEAD).min(moment.instant + AFTERMATH - shortest)
                }
                true if is_seen && running.size != MASTER => moment.start + ON_ACTION,
                _ => moment.start - LEAD,
            };
            let start = wanted.max(free_from).on_grid();
            // What is over, or all but over, before there can be a cut must be seen in the take that is running.
            let late = start > wanted + LEAD
                && if acts { start + ON_ACTION > moment.instant } else { start + shortest > moment.end };
            let joins = acts
                && is_seen
                && !outweighs
                && running.is_wide(location)
                && moment.start < free_from + shortest
                && start - current.start < LONGEST_ACTION;
            if late || joins || start + shortest > to {
                if outweighs && let Some(own) = location.proposals(moment).first() {
                    current
                        .proposals
                        .iter_mut()
                        .for_each(|it| (it.situation, it.why) = (own.situation, own.why.clone()));
                }
                let people = moment.who.into_iter().chain(moment.with.filter(|_| acts));
                // A passing gesture or a listener's face is not worth spoiling a shot for.
                if acts || moment.nature == Nature::Cue {
                    current.take_in(people, acts, location);
                }
                current.needed_until = current.needed_until.max(self.needed_until(moment, from));
            } else if !self.serves(&current, moment) {
                self.close(Take { end: start, ..current });
                current = self.open(moment, start);
            }
        }
        self.close(Take { end: to, ..current });
    }

    fn open(&mut self, moment: &Moment<'a>, start: Time) -> Take<'a> {
        while let Some(end) = self.big_moves.pop_if(|end| *end < start + TAIL) {
            let was_seen = self.shots.last().is_some_and(|last| last.size == MASTER && end < last.end + TAIL);
            self.hormones.give(MASTER, None, if was_seen { 0.0 } else { 1.4 }, 8.0, start);
        }
        for who in moment.who.into_iter().chain(moment.with) {
            self.hormones.feel(who, moment.instant, start, self.location);
        }
        let mut proposals = self.location.proposals(moment);
        for proposal in &mut proposals {
            let is_running = self.last.as_ref().is_some_and(|(last, _)| last.proposals[0].is_like(proposal));
            // An insert says all that it has to in a moment, and a master is no way to see a long speech.
            let overstays = matches!(proposal.size, INSERT | MASTER)
                && moment.end - start > LONGEST_ACTION
                && moment.nature != Nature::Action;
            proposal.rank -= 2.0 * f32::from(is_running) + 0.4 * f32::from(overstays);
        }
        let proposals = self.hormones.rank(proposals, start, self.location);
        Take { start, end: start, proposals, axis: moment.axis(), needed_until: self.needed_until(moment, start) }
    }

    /// When an action has been seen. What is no action can be cut away from at any time after `start`.
    fn needed_until(&self, moment: &Moment, start: Time) -> Time {
        let has_sequel = self.location.coverage(moment.situation).is_some_and(|coverage| coverage.then.is_some());
        match moment.nature {
            Nature::Action if has_sequel => moment.instant + AFTERMATH,
            Nature::Action => (moment.end - TAIL).max(moment.instant + ON_ACTION),
            _ => start,
        }
    }

    /// Whether the running take shows a moment well enough to save a cut.
    fn serves(&self, take: &Take, moment: &Moment) -> bool {
        let (location, running) = (self.location, &take.proposals[0]);
        let hold = Time::from_seconds(location.size(running.size).hold * location.style.hold);
        let (is_seen, is_wide) = (moment.who.is_some_and(|who| running.shows(who)), running.is_wide(location));
        let is_stirred = moment.who.and_then(|who| location.feeling(who, moment.instant)).is_some_and(|felt| {
            (is_wide || felt.start > take.start + LEAD + LEAD)
                && felt.strength * location.style.feeling >= 0.7
                && location.size(running.size).shows > 0.4
        });
        match moment.nature {
            Nature::Action => location.style.seated && running.size == MASTER,
            Nature::Lull => running.size == MASTER,
            _ if location.style.seated => is_seen && moment.end - take.start < hold,
            _ if is_stirred
                || moment.situation != running.situation
                    && matches!(moment.situation, "aside" | "shock" | "close-work") =>
            {
                false
            }
            Nature::Reaction => is_seen && !is_wide && location.size(running.size).shows > 0.4,
            Nature::Cue if running.people.len() == 1 && is_seen && !is_wide && moment.start - take.start < hold => true,
            Nature::Cue | Nature::Passage => is_seen && moment.end - take.start < hold,
        }
    }

    /// Shoots a take. What fails gives way to the next proposal, then to two shots, and at last to a close-up.
    fn close(&mut self, take: Take<'a>) {
        let (location, shortest) = (self.location, self.location.shortest());
        let extras = take.proposals.iter().flat_map(|it| it.people.iter().copied().chain(it.past));
        let rushes = Rushes::new(location, take.start, take.end, extras);
        let can_be_split = take.end - take.start > shortest + shortest && !location.style.seated;
        let (best, rest) = take
            .proposals
            .split_at(take.proposals.partition_point(|it| it.rank > take.proposals[0].rank - NEARLY).max(1));
        let mut shot = self.first_of(best, &take, &rushes, Rigour::Strict);
        if shot.is_none() && can_be_split {
            let middle = take.start.towards(take.end, 0.5).on_grid().min(take.end - shortest);
            if middle == middle.on_grid() {
                self.close(Take { end: middle, ..take.clone() });
                return self.close(Take { start: middle, ..take });
            }
        }
        shot = shot.or_else(|| self.first_of(rest, &take, &rushes, Rigour::Strict));
        shot = shot.or_else(|| {
            let is_spoken = take.needed_until <= take.start && !location.style.seated;
            let close_up = take.proposals[0].chief().filter(|_| is_spoken).and_then(|who| {
                let moment = Moment {
                    who: Some(who),
                    ..Moment::new(take.proposals[0].situation, Nature::Cue, take.start, take.end)
                };
                Some(Proposal {
                    why: take.proposals[0].why.clone(),
                    ..location.propose_as(CLOSE, Party::Who, &moment)?
                })
            });
            self.first_of(close_up.as_slice(), &take, &rushes, Rigour::Lenient)
        });
        match shot.or_else(|| self.least_bad(&take, &rushes)) {
            Some((proposal, shot)) => self.print(Take { proposals: vec![proposal], ..take }, shot),
            None => self.run_on(take, &rushes),
        }
    }

    fn first_of(
        &self,
        proposals: &[Proposal<'a>],
        take: &Take,
        rushes: &Rushes,
        rigour: Rigour,
    ) -> Option<(Proposal<'a>, Shot)> {
        let brief = self.brief(take.axis);
        distinct(proposals).find_map(|it| Some((it.clone(), self.location.frame(it, rushes, &brief, rigour)?)))
    }

    fn least_bad(&self, take: &Take<'a>, rushes: &Rushes) -> Option<(Proposal<'a>, Shot)> {
        let brief = self.brief(take.axis);
        let found = distinct(&take.proposals).take(4).filter_map(|proposal| {
            let (cost, shot) = self.location.frame_at_a_cost(proposal, rushes, &brief, Rigour::Lenient)?;
            Some((cost - proposal.rank * 2.0, proposal, shot))
        });
        found.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, proposal, shot)| (proposal.clone(), shot))
    }

    pub fn brief(&self, axis: Option<[PersonId; 2]>) -> Brief<'_> {
        Brief { aspect: self.aspect, axis, continuity: &self.continuity, clear_above: 0.0, eye: None }
    }

    /// Where every cut would be a jolt, there is none: the shot before runs on.
    fn run_on(&mut self, take: Take<'a>, rushes: &Rushes) {
        if let Some((mut earlier, continuity)) = self.last.take() {
            (earlier.end, self.continuity) = (take.end, continuity);
            earlier.take_in(take.proposals[0].people.iter().copied(), false, self.location);
            earlier.proposals.extend(take.proposals.into_iter().filter(|it| it.size == MASTER));
            self.shots.pop();
            let rushes =
                Rushes::new(self.location, earlier.start, earlier.end, earlier.proposals[0].people.iter().copied());
            return match self.first_of(&earlier.proposals, &earlier, &rushes, Rigour::Lenient) {
                Some((proposal, shot)) => self.print(Take { proposals: vec![proposal], ..earlier }, shot),
                None => self.run_on(earlier, &rushes),
            };
        }
        let shot = self.first_of(&take.proposals, &take, rushes, Rigour::Obedient).map(|(_, shot)| shot);
        let shot = shot.unwrap_or_else(|| self.view_from_the_house(&take.proposals[0], take.start, take.end));
        self.print(take, shot);
    }

    /// The shot that needs no solving.
    pub fn view_from_the_house(&self, proposal: &Proposal, start: Time, end: Time) -> Shot {
        let lens = house_view(self.location.scene, self.location.library, self.aspect);
        let (situation, why) = (proposal.situation.to_owned(), proposal.why.clone());
        Shot { situation, why, subjects: proposal.people.clone(), ..Shot::bare(start, end, MASTER, Travel(vec![lens])) }
    }

    fn print(&mut self, take: Take<'a>, shot: Shot) {
        let proposal = Proposal { movement: shot.movement, ..take.proposals[0].clone() };
        let other = take.axis.and_then(|axis| axis.into_iter().find(|&who| Some(who) != proposal.chief()));
        self.hormones.remember(&proposal, other, take.end);
        let before = self.continuity.clone();
        self.add(shot);
        self.last = Some((take, before));
    }

    /// Adds a shot that is ready, but for any of a crowd who are in its way.
    pub fn add(&mut self, shot: Shot) {
        let subjects = shot.subjects.clone();
        self.splice(shot.with_a_clear_view(&subjects, &self.location.tracks, self.aspect));
    }

    /// Adds a shot from the crane. If that would be a jolt, a master that is holding still runs on in its place.
    pub fn add_survey(&mut self, shot: Shot) {
        let chiefs = self.shots.last().into_iter().chain([&shot]).filter_map(|it| it.subjects.first());
        let heads = chiefs.filter_map(|&who| self.location.tracks.head(who, shot.start));
        let jumps = self.continuity.jumps(&shot.lens(shot.start), heads, self.aspect);
        let runs_on =
            |last: &mut Shot| jumps && last.size == MASTER && last.movement.is_none() && shot.groups.is_empty();
        let shot = self.shots.pop_if(runs_on).map_or(shot.clone(), |last| Shot { end: shot.end, ..last });
        self.splice(shot);
    }

    fn splice(&mut self, shot: Shot) {
        self.continuity.add(&shot, &self.location.tracks);
        self.shots.push(shot);
        self.last = None;
    }
}

/// Proposals that have been widened may have come to the same thing.
fn distinct<'p, 'a>(proposals: &'p [Proposal<'a>]) -> impl Iterator<Item = &'p Proposal<'a>> {
    let is_new = |(at, proposal): &(usize, &Proposal<'a>)| {
        !proposals[..*at].iter().any(|other| other.is_like(proposal) && other.chief() == proposal.chief())
    };
    proposals.iter().enumerate().filter(is_new).map(|(_, proposal)| proposal)
}
