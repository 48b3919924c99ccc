//! Chooses among the director's proposals, and where to cut.

use footlights_library::Library;
use footlights_mesh::Lens;
use footlights_world::{PersonId, PlayedScene, Time};

use crate::director::{Moment, Nature, Proposal};
use crate::{Shot, rota};

const SHORTEST: Time = Time::millis(1500);
/// The opening master is held at least this long.
const ESTABLISHING: Time = Time::millis(2500);
/// One action runs on into the next in the same take, until it is this long.
const LONGEST_ACTION: Time = Time::millis(4500);
/// After this long in close shots, the audience is reminded where everyone is.
const BEARINGS: Time = Time::millis(50_000);
/// A cut comes just before what it shows.
const LEAD: Time = Time::millis(250);
/// A cut may come this long before the end of an action, and so is made on the move.
const TAIL: Time = Time::millis(700);
/// How many takes back the editor remembers, when avoiding sameness.
const MEMORY: usize = 6;

/// A shot that has been chosen but not framed.
#[derive(Debug, Clone)]
pub(crate) struct Take {
    pub start: Time,
    pub end: Time,
    pub proposal: Proposal,
    /// The two people whose line the camera must not cross.
    pub axis: Option<(PersonId, PersonId)>,
    /// The end of the action that it was chosen for, before which it is not cut away from.
    needed_until: Time,
}

impl Take {
    fn of(moment: &Moment, proposal: Proposal, start: Time, end: Time) -> Self {
        let needed_until = if moment.nature == Nature::Action { moment.end - TAIL } else { start };
        Self { start, end, proposal, axis: moment.with.map(|with| (moment.who, with)), needed_until }
    }

    fn is_wide(&self) -> bool {
        matches!(self.proposal.size, "master" | "full")
    }

    fn shows(&self, who: PersonId) -> bool {
        self.proposal.size == "master" || self.proposal.subjects.contains(&who)
    }

    /// Widens to take in whoever and whatever another proposal would show.
    fn take_in(&mut self, other: &Proposal) {
        let subjects = &mut self.proposal.subjects;
        let new: Vec<_> = other.subjects.iter().filter(|who| !subjects.contains(who)).collect();
        subjects.extend(new);
        self.proposal.size = match (self.proposal.size, other.size, subjects.len()) {
            ("master", ..) | (_, "master", _) => "master",
            ("full", ..) | (_, "full", _) | (.., 3..) => "full",
            (.., 2) => "two-shot",
            _ => "medium",
        };
    }
}

/// The stretches of a crowded scene that its named characters need, each with its moments. They leave room for the
/// opening and for each incident, and no gap that is too short for a shot of the crowd.
pub(crate) fn sequences(moments: &[Moment], scene: &PlayedScene, library: &Library) -> Vec<(Time, Time, Vec<Moment>)> {
    let mut wanted: Vec<(Time, Time)> = Vec::new();
    for moment in moments {
        let start = (moment.start - LEAD).on_grid();
        let end = (moment.end + LEAD).max(start + SHORTEST).on_grid();
        match wanted.last_mut() {
            Some((_, last)) if start < *last + rota::SHORTEST => *last = end.max(*last),
            _ => wanted.push((start, end)),
        }
    }
    let onsets = scene.incidents.iter().map(|incident| rota::onset(incident, library));
    for (from, to) in [(Time::ZERO - SHORTEST, ESTABLISHING)].into_iter().chain(onsets) {
        wanted = wanted.into_iter().flat_map(|(start, end)| [(start, end.min(from)), (start.max(to), end)]).collect();
        wanted.retain(|&(start, end)| start + SHORTEST <= end.min(scene.length));
    }
    let sequence = |(start, end): (Time, Time)| {
        let end = if end + rota::SHORTEST > scene.length { scene.length } else { end };
        let own: Vec<_> = moments.iter().filter(|moment| moment.start < end && start < moment.end).cloned().collect();
        (!own.is_empty()).then_some((start, end, own))
    };
    wanted.into_iter().filter_map(sequence).collect()
}

/// Takes from `from` to `length`. They start with a master at the opening of a scene, or if there is nothing to see.
pub(crate) fn cut(moments: &[Moment], from: Time, length: Time, library: &Library) -> Vec<Take> {
    let master = |why: &str| Proposal { size: "master", subjects: Vec::new(), why: why.to_owned() };
    let (opening, moments) = match moments {
        [first, rest @ ..] if from > Time::ZERO => (Take::of(first, first.proposals[0].clone(), from, length), rest),
        _ => {
            // A face does not wait to be looked at.
            let opens_on_a_face = moments.first().is_some_and(|first| first.nature == Nature::Reaction);
            let needed_until = if opens_on_a_face { SHORTEST } else { ESTABLISHING };
            let proposal = master(if from > Time::ZERO {
                "Nobody has the focus."
            } else {
                "It shows where we are, and who is there."
            });
            (Take { start: from, end: length, proposal, axis: None, needed_until }, moments)
        }
    };
    let (mut takes, mut last_master) = (vec![opening], from);

    for moment in moments {
        let Some(current) = takes.last_mut() else { break };
        let free_from = current.needed_until.max(current.start + SHORTEST);
        let start = (moment.start - LEAD).max(free_from).on_grid();
        if current.proposal.size == "master" {
            last_master = start;
        }
        // What is over, or all but over, before there can be a cut must be seen in the take that is running.
        let late = start > moment.start && (moment.nature == Nature::Action || start + SHORTEST > moment.end);
        let joins = moment.nature == Nature::Action
            && current.is_wide()
            && current.shows(moment.who)
            && moment.start < free_from + SHORTEST
            && start - current.start < LONGEST_ACTION;
        let missed = late || joins || start + SHORTEST > length;
        if missed && moment.nature == Nature::Action {
            current.take_in(&moment.proposals[0]);
            current.needed_until = current.needed_until.max(moment.end - TAIL);
        } else if missed && !current.shows(moment.who) {
            current.take_in(&Proposal { size: "medium", subjects: vec![moment.who], why: String::new() });
        }
        if missed {
            continue;
        }
        if serves(current, moment, library) {
            continue;
        }
        current.end = start;

        let lost = start - last_master > BEARINGS
            && moment.nature == Nature::Cue
            && moment.end - start < LONGEST_ACTION
            && moment.proposals[0].size != "close";
        let proposal = if lost { master("It reminds us where everyone is.") } else { choose(moment, &takes) };
        takes.push(Take::of(moment, proposal, start, length));
    }
    takes
}

/// Whether the running take shows a moment well enough to save a cut.
fn serves(take: &Take, moment: &Moment, library: &Library) -> bool {
    let hold = Time::from_seconds(library.shot.get(take.proposal.size).map_or(0.0, |size| size.hold));
    let best = &moment.proposals[0];
    match moment.nature {
        Nature::Action => false,
        Nature::Lull => take.proposal.size == "master",
        Nature::Reaction => take.shows(moment.who) && !take.is_wide() && take.proposal.size != "close",
        Nature::Cue if take.proposal.subjects == [moment.who] && !take.is_wide() => true,
        Nature::Cue | Nature::Passage => {
            take.shows(moment.who)
                && moment.end - take.start < hold
                && (best.size != "close" || take.proposal.size == "close")
        }
    }
}

/// The best proposal that is not the running take, and has not been seen too much.
fn choose(moment: &Moment, takes: &[Take]) -> Proposal {
    let same = |take: &Take, proposal: &Proposal| {
        let subjects = &take.proposal.subjects;
        take.proposal.size == proposal.size
            && subjects.len() == proposal.subjects.len()
            && proposal.subjects.iter().all(|who| subjects.contains(who))
    };
    let staleness = |&(rank, proposal): &(usize, &Proposal)| {
        let recent = takes.iter().rev().take(MEMORY).enumerate().filter(|(_, take)| same(take, proposal));
        rank * 4 + recent.map(|(age, _)| if age == 0 { 100 } else { 3 }).sum::<usize>()
    };
    let best = moment.proposals.iter().enumerate().min_by_key(staleness);
    best.map_or(&moment.proposals[0], |(_, proposal)| proposal).clone()
}

/// Frames the takes. Where two in a row come out nearly the same, a cut would look like a jolt, so they are joined.
pub(crate) fn smooth_over_jumps(takes: Vec<Take>, shoot: impl Fn(&Take) -> Shot) -> Vec<Shot> {
    let mut reel: Vec<(Take, Shot)> = Vec::new();
    for mut take in takes {
        let mut shot = shoot(&take);
        while let Some((mut earlier, _)) =
            reel.pop_if(|(_, earlier)| jumps(&earlier.lens(earlier.end), &shot.lens(shot.start)))
        {
            earlier.take_in(&take.proposal);
            take = Take { end: take.end, ..earlier };
            shot = shoot(&take);
        }
        reel.push((take, shot));
    }
    reel.into_iter().map(|(_, shot)| shot).collect()
}

/// Whether a cut from one lens to the other would look like a jolt.
pub(crate) fn jumps(one: &Lens, other: &Lens) -> bool {
    let height = |lens: &Lens| lens.eye.distance(lens.focus) * (lens.field / 2.0).tan() * 2.0;
    let (heights, swing) = ([height(one), height(other)], (one.focus - one.eye).angle_between(other.focus - other.eye));
    let (smaller, larger) = (heights[0].min(heights[1]), heights[0].max(heights[1]));
    swing.to_degrees() < 20.0 && larger < smaller * 1.25 && one.focus.distance(other.focus) < smaller * 0.4
}
