//! Takes single pictures, each for its own shape, as a comic needs them.

use footlights_library::Library;
use footlights_world::{PersonId, PlayedScene, Target, Time};

use crate::cinematographer::{Brief, Rigour};
use crate::crane::Crane;
use crate::director::{Moment, Nature};
use crate::editor::Editor;
use crate::hormones::Hormones;
use crate::location::Location;
use crate::proposal::{FULL, INSERT, MASTER, MEDIUM, Proposal};
use crate::rota::{Survey, Topic};
use crate::study::Rushes;
use crate::{Shot, continuity::Continuity, is_large};

/// Doses fade from one panel to the next as if this much time had gone by.
const PANEL: Time = Time::millis(3000);

/// How many proposals are shot for a picture, and how much rank a unit of what is wrong with one is worth.
const CHOICES: usize = 6;
const CLEANNESS: f32 = 0.25;
/// The rank that a picture gains by being seen from where the observer is.
const SIDING: f32 = 0.4;

/// What the director finds worth seeing.
#[derive(Debug, Clone, PartialEq)]
pub struct Highlight {
    /// A situation in the library.
    pub situation: String,
    pub start: Time,
    pub end: Time,
    /// The one that tells it best.
    pub instant: Time,
    /// Who does it, then to whom and with what.
    pub subjects: Vec<Target>,
    /// From 0 to 1.
    pub intensity: f32,
    pub feeling: Option<String>,
}

/// In order of starting.
pub fn highlights(scene: &PlayedScene, library: &Library) -> Vec<Highlight> {
    let location = Location::new(scene, library);
    let highlight = |Moment { situation, start, end, instant, who, with, thing, .. }: Moment| {
        let felt = who.and_then(|who| location.feeling(who, instant));
        let arousal = felt.and_then(|felt| Some(felt.strength * library.feeling.get(&felt.feeling)?.pad[1].abs()));
        let own = location.coverage(situation).map_or(0.0, |coverage| coverage.intensity);
        Highlight {
            situation: situation.to_owned(),
            start,
            end,
            instant,
            subjects: who.into_iter().chain(with).map(Target::Person).chain(thing.map(Target::Thing)).collect(),
            intensity: (own + arousal.unwrap_or_default()).clamp(0.0, 1.0),
            feeling: felt.map(|felt| felt.feeling.clone()),
        }
    };
    location.moments().into_iter().map(highlight).collect()
}

/// What one picture has to show.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sitting {
    pub time: Time,
    pub aspect: f32,
    /// The chief first. With none, it is the whole scene.
    pub subjects: Vec<Target>,
    /// Insists on a size in the library.
    pub size: Option<String>,
    /// The share of the height that is kept free of heads, for balloons.
    pub clear_above: f32,
}

/// It remembers its last few pictures, so as not to repeat itself or cross the line.
pub struct Photographer<'a> {
    location: Location<'a>,
    moments: Vec<Moment<'a>>,
    hormones: Hormones<'a>,
    continuity: Continuity,
    clock: Time,
    /// Whose view of things the pictures take.
    observer: Option<PersonId>,
}

impl<'a> Photographer<'a> {
    pub fn new(scene: &'a PlayedScene, library: &'a Library) -> Self {
        let (location, (hormones, continuity, clock)) = (Location::new(scene, library), Default::default());
        Self { moments: location.moments(), location, hormones, continuity, clock, observer: None }
    }

    /// From now on the others are seen over this person's shoulder, and as this person's feelings make them seem.
    pub fn side_with(&mut self, observer: PersonId) {
        self.observer = Some(observer);
    }

    /// Goes on from a picture of this scene that another photographer took.
    pub fn follow(&mut self, shot: &Shot) {
        self.clock += PANEL;
        if let Some((size, _)) = self.location.library.shot.get_key_value(&shot.size) {
            self.file(&Proposal { size, people: shot.subjects.clone(), ..Proposal::default() }, shot);
        }
    }

    /// What is on another page is not seen beside what comes next.
    pub fn turn_page(&mut self) {
        (self.clock, self.continuity.last) = (self.clock + PANEL + PANEL, None);
    }

    pub fn take(&mut self, sitting: &Sitting) -> Shot {
        let Sitting { time, aspect, clear_above, .. } = *sitting;
        self.clock += PANEL;
        let moment = self.moment(sitting);
        match (self.observer, moment.who) {
            (Some(observer), Some(who)) => self.hormones.feel_about(observer, who, time, self.clock, &self.location),
            (None, Some(who)) => self.hormones.feel(who, time, self.clock, &self.location),
            (_, None) => {}
        }
        let (location, proposals) = (&self.location, self.proposals(sitting, &moment));
        if let Some(shot) = self.survey(sitting) {
            return shot;
        }
        let rushes = Rushes::new(location, time, time, proposals.iter().flat_map(|it| it.people.iter().copied()));
        let brief = Brief { aspect, axis: moment.axis(), continuity: &self.continuity, clear_above, eye: None };
        // A picture is dwelt on, so a clean one is worth more here than the director's first choice.
        let best = |rigour| {
            let found = proposals.iter().take(CHOICES).filter_map(|proposal| {
                let (cost, shot) = location.frame_at_a_cost(proposal, &rushes, &brief, rigour)?;
                Some((cost * CLEANNESS - proposal.rank, proposal, shot))
            });
            found.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, proposal, shot)| (proposal, shot))
        };
        let from_the_house =
            || (&proposals[0], Editor::new(location, aspect).view_from_the_house(&proposals[0], time, time));
        let (proposal, mut shot) =
            best(Rigour::Strict).or_else(|| best(Rigour::Lenient)).unwrap_or_else(from_the_house);
        let call = location.call_at(time);
        shot.picture = call.and_then(|call| call.picture.clone());
        self.file(proposal, &shot);
        let subjects = shot.subjects.clone();
        shot.with_a_clear_view(&subjects, &self.location.tracks, aspect)
    }

    fn file(&mut self, proposal: &Proposal<'a>, shot: &Shot) {
        self.hormones.remember(proposal, None, self.clock);
        // Two panels side by side are compared at a glance, as two shots never are.
        self.hormones.give(proposal.size, None, -0.3, 3.0, self.clock);
        self.continuity.add(shot, &self.location.tracks);
    }

    /// A crowd or a large place, when no one person is wanted.
    fn survey(&self, Sitting { time, aspect, subjects, size, clear_above }: &Sitting) -> Option<Shot> {
        let (scene, start, end) = (self.location.scene, *time, *time);
        let is_of = |members: &[PersonId]| {
            subjects.first().is_none_or(|it| matches!(it, Target::Person(who) if members.contains(who)))
        };
        let group = scene.situations.iter().rfind(|it| (it.start..=it.end).contains(time) && is_of(&it.members));
        let topic = match size.as_deref() {
            Some("group") => Topic::Group(group?),
            Some("few") => Topic::Few(group?),
            Some("event") => Topic::Incident(scene.incidents.iter().rfind(|it| it.start <= *time)?),
            Some("establishing") => Topic::Whole,
            _ if subjects.is_empty() && (group.is_some() || is_large(scene)) => Topic::Whole,
            _ => return None,
        };
        let mut crane = Crane::new(&self.location, *aspect);
        crane.clear_above = *clear_above;
        Some(crane.shoot(&Survey { start, end, topic }, None))
    }

    /// The situation that the chief subject is in.
    fn moment(&self, Sitting { time, subjects, .. }: &Sitting) -> Moment<'a> {
        let mut people = people_of(subjects);
        let (who, other) = (people.next(), people.next());
        let begun = self.moments[..self.moments.partition_point(|it| it.start <= *time)].iter().rev().take(12);
        let own = begun.filter(|it| it.who == who && it.end >= *time).max_by_key(|it| it.nature == Nature::Action);
        let plain =
            Moment { who, ..Moment::new(if who.is_some() { "address" } else { "lull" }, Nature::Cue, *time, *time) };
        let moment = own.cloned().unwrap_or(plain);
        Moment { instant: *time, with: other.or(moment.with), ..moment }
    }

    /// Best first, and never none.
    fn proposals(&self, sitting: &Sitting, moment: &Moment<'a>) -> Vec<Proposal<'a>> {
        let location = &self.location;
        let people: Vec<_> =
            people_of(&sitting.subjects).filter(|&who| location.tracks.on_stage(who, sitting.time)).collect();
        let spots: Vec<_> = sitting.subjects.iter().copied().filter(|it| !matches!(it, Target::Person(_))).collect();
        let mut proposals = location.proposals(&Moment { nature: Nature::Cue, ..*moment });
        let plain = Proposal {
            people: people.clone(),
            situation: moment.situation,
            why: proposals[0].why.clone(),
            ..Proposal::default()
        };
        let asked = sitting
            .size
            .as_ref()
            .and_then(|size| location.library.shot.get_key_value(size))
            .map(|(name, _)| name.as_str());
        let is_of_a_thing = sitting.subjects.first().is_some_and(|it| spots.contains(it));
        proposals.retain(|it| it.spots.is_empty() && (!people.is_empty() || it.size == MASTER));
        proposals.push(Proposal { size: FULL, rank: 0.2, ..plain.clone() });
        for proposal in &mut proposals {
            people.iter().for_each(|&who| proposal.take_in(who, false, location));
            // Two people side by side do not suit an upright panel, nor a whole figure a strip.
            let is_broad = proposal.people.len() > 1 || proposal.past.is_some() || proposal.size == MASTER;
            proposal.rank -= f32::from(is_broad && sitting.aspect < 1.1) * 0.7
                + f32::from(proposal.size == FULL && sitting.aspect > 2.2) * 0.3;
            if let Some((observer, through)) = self.observer.zip(proposal.past.or(proposal.viewer)) {
                proposal.rank += if through == observer { SIDING } else { -2.0 * SIDING };
            }
        }
        let mut proposals = self.hormones.rank(proposals, self.clock, location);
        let styled = Proposal { angle: proposals[0].angle, is_tilted: proposals[0].is_tilted, ..plain };
        let insisted = match asked {
            _ if is_of_a_thing => Some(Proposal {
                size: asked.unwrap_or(if people.is_empty() { INSERT } else { MEDIUM }),
                spots,
                ..styled
            }),
            Some(size) if location.size(size).top < 1.0 => {
                Some(Proposal { size, angle: None, is_tilted: false, ..styled })
            }
            Some(size) => {
                Some(proposals.iter().find(|it| it.size == size).cloned().unwrap_or(Proposal { size, ..styled }))
            }
            None if people.is_empty() => Some(Proposal { size: MASTER, ..styled }),
            None => None,
        };
        let call = location.call_at(sitting.time);
        let called = call.map(|call| location.proposal_of(call, Some(moment), sitting.time));
        let called = called.filter(|it| people.iter().all(|&who| it.shows(who)));
        proposals.splice(
            ..0,
            called.into_iter().chain(insisted).zip([20.0, 10.0]).map(|(it, rank)| Proposal { rank, ..it }),
        );
        proposals
    }
}

fn people_of(subjects: &[Target]) -> impl Iterator<Item = PersonId> {
    subjects.iter().filter_map(|it| it.person())
}
