//! Turns what a group is asked to do into a troupe: who is in it, whom it attends to, and where it starts and ends.

use footlights_library::group::{Behaviour, Formation, Motion, Outlook};
use footlights_script::{Diagnostic, Severity};
use footlights_steering::Solid;
use footlights_world::{Doing, Ensemble, Group, PersonId, Point, Reference, Relation, Route, Site, Situation, Time};

use super::formation::{Shape, Slot};
use super::gates::Passage;
use super::siting::{Locus, Need, Pitch, Whereabouts};
use super::troupe::{Bound, Cueing, Focus, Troupe};
use super::{Marshal, STAND};
use crate::interpret::Hitch;

/// The room that is left round a group for those who will come to watch it.
const RINGSIDE: f32 = 1.8;

/// A troupe in the making.
pub(super) struct Roll<'a> {
    pub index: usize,
    pub behaviour: &'a Behaviour,
    /// How many of its members, at the end of the list, are of the party that it is done with.
    pub opposite: usize,
    pub from: Option<Whereabouts>,
    pub to: Option<Whereabouts>,
    /// The ground of its partner.
    pub partner: Option<Whereabouts>,
}

impl<'a> Marshal<'a> {
    /// Sets a group going, and gives the earliest that the scene can go on.
    pub(super) fn direct(&mut self, order: &Ensemble, cueing: &Cueing) -> Result<Time, Hitch> {
        let name = match &order.doing {
            Doing::Severally(action) => return self.do_severally(order, action, cueing),
            Doing::Together(name) => name,
        };
        let behaviour = self.behaviour_called(name)?;
        if behaviour.brief && !behaviour.motion.travels() && order.partner.is_none() && self.can_stay(order) {
            return Ok(self.interject(
                order,
                &behaviour.active.skills,
                behaviour.feeling.as_ref(),
                behaviour.seconds,
                cueing,
            ));
        }
        let index = self.muster(order, name, cueing)?;
        self.crowd.awaited.push(index);
        Ok(self.clock())
    }

    pub(super) fn muster(&mut self, order: &Ensemble, name: &str, cueing: &Cueing) -> Result<usize, Hitch> {
        let behaviour = self.behaviour_called(name)?;
        let mut members = self.boards.people_called(&order.group.members);
        let first = *members.first().ok_or_else(|| Hitch::new(format!("{} has nobody in it", order.group.name)))?;
        let partner = order.partner.clone().or_else(|| self.spectacle_for(order, behaviour, &members));
        let mut others =
            partner.as_ref().and_then(|it| self.people_in(it)).map(|(_, people)| people).unwrap_or_default();
        others.retain(|other| !members.contains(other));

        // Whoever it is done for is put at the place that the script names, and the group then goes by them.
        let joins = behaviour.joins && !others.is_empty();
        let is_led_by_partner = !joins && !others.is_empty() && self.is_absent(&others) && !behaviour.motion.travels();
        let to = order.to.as_ref().filter(|_| !is_led_by_partner);
        for reference in order.from.iter().chain(&order.to).flat_map(landmarks) {
            self.introduce(reference, None, cueing)?;
        }
        if let Some(partner) = partner.as_ref().filter(|_| !joins) {
            self.introduce(partner, order.to.as_ref().filter(|_| is_led_by_partner), cueing)?;
        }
        let [from, to] = [order.from.as_ref(), to].map(|site| site.map(|site| self.locate(site, first)).transpose());
        let (from, to) = (from?, to?);
        let ground =
            partner.as_ref().filter(|_| !joins || !self.is_absent(&others)).map(|it| self.extent_of(it, first));
        // A traveller has to do with where the partner is, and not with where they are going.
        let now = self.ground_under(&others).filter(|_| behaviour.motion.travels());
        let ground =
            ground.transpose()?.map(|(solid, name, _)| Whereabouts { locus: Locus::Round(now.unwrap_or(solid)), name });
        let focus = match ground.as_ref().and_then(Whereabouts::landmark) {
            _ if joins => Focus::Stage,
            Some(solid) if others.is_empty() => Focus::Ground(solid),
            Some(_) => Focus::People(others.clone()),
            None => Focus::Stage,
        };
        let partners_name = partner.as_ref().and_then(|it| self.people_in(it)).map(|(name, _)| name);
        let partners_name = partners_name.or_else(|| ground.as_ref()?.name.clone());

        let opposite = if joins { others.len() } else { 0 };
        members.extend(&others[..opposite]);
        let index = self.form_troupe(order, name, &members, focus, cueing);
        let roll = Roll { index, behaviour, opposite, from, to, partner: ground };
        let [from, to] = match self.motion(index).travels() {
            true => self.set_out(&roll),
            false => self.take_ground(&roll),
        };
        if !cueing.is_incidental {
            self.open_situation(index, partners_name, from, to);
        }
        self.engage_partner(index, if joins { &[] } else { &others }, behaviour)?;
        self.stir();
        Ok(index)
    }

    /// Finds the ground for something that is done in one place, and gives the names of where it starts and ends.
    ///
    /// This is the second half of Chen's Algorithm 1: the place that is named, else the partner, else where the group
    /// is already, else a thing of the set by chance. Before the last two comes anything that the behaviour suits.
    fn take_ground(&mut self, roll: &Roll) -> [Option<String>; 2] {
        let Roll { index, behaviour, .. } = *roll;
        let troupe = &self.crowd.troupes[index];
        let here = self.middle_of(&troupe.members).filter(|&here| self.terrain.floor().distance(here) < 0.0);
        let encloses = behaviour.formation.encloses();
        let by_partner = roll.partner.clone().map(|partner| match partner.landmark() {
            Some(solid) if roll.opposite > 0 => Whereabouts::unnamed(Locus::At(solid.centre)),
            Some(solid) if !encloses => Whereabouts { locus: Locus::By(solid, 1.1, None), ..partner },
            _ => partner,
        });
        let named = roll.to.clone().or(roll.from.clone().filter(|_| troupe.order.route == Route::Within));
        let suited = || self.first_on_set(&behaviour.at, here);
        let wanted = named.or(by_partner).or_else(suited).or(here.map(|here| Whereabouts::unnamed(Locus::At(here))));
        let mut wanted = wanted.unwrap_or(Whereabouts::unnamed(Locus::Anywhere));
        // To gather at a thing is to gather round it, but those who watch or cheer there have their backs to it.
        if let Locus::By(solid, ..1.0, None) = wanted.locus
            && encloses
            && behaviour.facing != Outlook::Focus
        {
            wanted.locus = Locus::Round(solid);
        }

        let mut need = self.need(index, behaviour, roll.opposite);
        let has_nothing_to_enclose = !matches!(wanted.locus, Locus::Round(_));
        if has_nothing_to_enclose && matches!(behaviour.formation, Formation::Horseshoe | Formation::Arc) {
            need.shape.formation = Formation::Cluster;
        }
        need.faces = roll.partner.as_ref().and_then(Whereabouts::landmark).map(|solid| solid.centre);
        let pitch = self.find_pitch(&wanted, &need);
        let from = roll.from.as_ref().filter(|_| roll.to.is_some() || troupe.order.route != Route::Within);
        let gate = self.gate_near(from.and_then(Whereabouts::landmark).map_or(pitch.centre, |it| it.centre));

        self.claim(index, &pitch, &wanted);
        self.call_on(index, gate);
        self.assign(index, &pitch.slots, roll.opposite);
        if self.crowd.troupes[index].cueing.is_opening {
            self.discover_in_places(index);
        }
        [from.and_then(|from| from.name.clone()), pitch.name]
    }

    pub(super) fn need<'n>(&'n self, index: usize, behaviour: &'a Behaviour, opposite: usize) -> Need<'n> {
        let Troupe { members, order, dice, .. } = &self.crowd.troupes[index];
        let Behaviour { formation, spacing, .. } = *behaviour;
        Need {
            shape: Shape { behaviour, formation, spacing, count: members.len(), opposite, inner: 0.0, dice: *dice },
            members,
            faces: None,
            from: self.middle_of(members),
            margin: if self.crowd.watched.contains(&order.group.name) { RINGSIDE } else { 0.0 },
        }
    }

    /// Gives a troupe its ground, and tells the writer if that is too small.
    pub(super) fn claim(&mut self, index: usize, pitch: &Pitch, wanted: &Whereabouts) {
        let troupe = &mut self.crowd.troupes[index];
        (troupe.centre, troupe.radius, troupe.claim) = (pitch.centre, pitch.radius, Some(pitch.claim));
        let (count, name) = (troupe.members.len(), &troupe.order.group.name);
        let place = match (wanted.locus, &wanted.name) {
            (Locus::Within(_), Some(name)) => format!("in {name}"),
            (Locus::Between(_), Some(name)) => format!("between {name}"),
            (Locus::Round(_), Some(name)) => format!("round {name}"),
            (_, Some(name)) => format!("at {name}"),
            (_, None) => "there".to_owned(),
        };
        let is_upon =
            matches!(&troupe.order.to, Some(Site::By(goal)) if matches!(goal.relation, Relation::On | Relation::In));
        let (homeless, fit) = (count.saturating_sub(pitch.slots.len()), pitch.slots.len() - pitch.spilt);
        let message = match (wanted.locus, &wanted.name) {
            _ if homeless > 0 => format!("{name} does not fit on the stage: {homeless} of its {count} have no place"),
            _ if pitch.spilt > 0 => format!(
                "{name} does not fit {place}: there is room for {fit} of its {count}, and the rest stand nearby"
            ),
            (Locus::By(..), Some(thing)) if is_upon && count > 1 => {
                format!("{name} does not fit in or on {thing}, and is put beside it")
            }
            _ => return,
        };
        if !troupe.cueing.is_reaction {
            let hint =
                Some("ask for fewer people, or give them a larger [stage] or [[region]] in the set file".to_owned());
            self.boards.notes.push(Diagnostic {
                severity: Severity::Warning,
                message,
                span: troupe.cueing.origin.span,
                hint,
            });
        }
    }

    /// Shares out the places so that few must cross each other, and puts the troupe's members in their order.
    /// Anyone who has none stays where they are, or off.
    pub(super) fn assign(&mut self, index: usize, slots: &[Slot], opposite: usize) {
        let mut members = std::mem::take(&mut self.crowd.troupes[index].members);
        let parties = opposite > 0 && self.behaviour(index).knot <= 2;
        let goes_in_couples = !parties && self.behaviour(index).knot == 2;
        if goes_in_couples {
            members.sort_by_key(|who| self.boards.scene.company[who.0].gender as u8);
        }
        let mut order: Vec<_> = (0..slots.len()).collect();
        let first = slots.iter().filter(|slot| !slot.is_opposite).count();
        let split = if parties {
            members.len() - opposite
        } else if goes_in_couples {
            first
        } else {
            0
        };
        order.sort_by_key(|&slot| split > 0 && slots[slot].is_opposite);

        let mut places = vec![None; slots.len()];
        let (own, theirs) = order.split_at_mut(split.min(slots.len()));
        let (our_people, their_people) = members.split_at(split.min(members.len()));
        for (people, order) in [(our_people, own), (their_people, theirs)] {
            let starts: Vec<_> = people.iter().map(|&who| self.starting_point(who)).take(order.len()).collect();
            untangle(&starts, order, |slot| slots[slot].at);
            people.iter().zip(order).for_each(|(&who, slot)| places[*slot] = Some(who));
        }
        for &who in &members {
            let at = self.starting_point(who);
            let member = &mut self.crowd.members[who.0];
            member.slot = Slot { at, facing: member.facing, hub: at, is_passive: true, ..Slot::default() };
        }
        let mut ranks = vec![usize::MAX; self.crowd.members.len()];
        for (rank, (who, slot)) in places.into_iter().zip(slots).enumerate() {
            who.into_iter().for_each(|who| (self.crowd.members[who.0].slot, ranks[who.0]) = (*slot, rank));
        }
        members.sort_by_key(|who| ranks[who.0]);
        for who in members.iter().filter(|who| ranks[who.0] == usize::MAX) {
            let passage = &mut self.crowd.members[who.0].passage;
            *passage = if matches!(passage, Passage::Due(_)) { Passage::Off } else { passage.clone() };
        }
        self.crowd.troupes[index].members = members;
    }

    fn starting_point(&self, who: PersonId) -> Point {
        match self.crowd.members[who.0].passage {
            Passage::Due(gate) => self.crowd.gates[gate].inside(),
            _ => self
                .boards
                .stance(who)
                .filter(|_| self.crowd.members[who.0].is_lent)
                .map_or(self.mover(who).at, |it| it.point()),
        }
    }

    /// Has those who are off stage come on by a gate.
    pub(super) fn call_on(&mut self, index: usize, gate: usize) {
        for who in self.crowd.troupes[index].members.clone() {
            if self.is_absent(&[who]) || matches!(self.crowd.members[who.0].passage, Passage::Due(_)) {
                self.crowd.members[who.0].passage = Passage::Due(gate);
            }
        }
    }

    /// Whether none of some people is on stage, or on their way to it.
    pub(super) fn is_absent(&self, people: &[PersonId]) -> bool {
        people.iter().all(|&who| match &self.crowd.members[who.0] {
            member if member.troupe.is_none() || member.is_lent => {
                self.boards.stance(who).is_none() && !matches!(member.passage, Passage::Due(_))
            }
            member => member.passage == Passage::Off,
        })
    }

    /// Brings on, to stand by, anyone who is spoken of as being there and is not.
    fn introduce(&mut self, reference: &Reference, site: Option<&Site>, cueing: &Cueing) -> Result<(), Hitch> {
        let Some((name, people)) =
            self.people_in(reference).filter(|(_, people)| !people.is_empty() && self.is_absent(people))
        else {
            return Ok(());
        };
        self.crowd.watched.insert(name.clone());
        let order = Ensemble { to: site.cloned(), ..self.plain_order(name, &people, STAND) };
        self.muster(&order, STAND, &cueing.incidental()).map(drop)
    }

    /// What people who are told to watch or cheer, and not what, must mean: the latest thing that draws the eye.
    fn spectacle_for(&self, order: &Ensemble, behaviour: &Behaviour, members: &[PersonId]) -> Option<Reference> {
        let is_audience = behaviour.facing == Outlook::Focus && behaviour.formation != Formation::Cluster;
        let is_spectacle = |&index: &usize| {
            let theirs = &self.crowd.troupes[index].members;
            self.behaviour(index).draws > behaviour.draws
                && theirs.first().is_some_and(|first| !members.contains(first))
        };
        let index = (0..self.crowd.troupes.len()).rfind(is_spectacle).filter(|_| is_audience && order.to.is_none())?;
        let troupe = &self.crowd.troupes[index];
        Some(Reference::Group(self.group(troupe.order.group.name.clone(), &troupe.members)))
    }

    /// Has the partner answer: those who are chased run, and those who were only standing by turn to look.
    fn engage_partner(&mut self, index: usize, partner: &[PersonId], behaviour: &Behaviour) -> Result<(), Hitch> {
        let Some(theirs) = partner.first().map(|who| self.crowd.members[who.0].troupe) else { return Ok(()) };
        let Troupe { order, members, cueing, .. } = self.crowd.troupes[index].clone();
        let is_going =
            theirs.is_some_and(|theirs| matches!(self.motion(theirs), Motion::Flee | Motion::Stream | Motion::Travel));
        if let Some(answer) = behaviour.provokes.as_ref().filter(|_| !is_going) {
            let name =
                order.partner.as_ref().and_then(|it| self.people_in(it)).map(|(name, _)| name).unwrap_or_default();
            let why = format!("{} is {}.", order.group.name, behaviour.telling);
            let answering =
                Ensemble { partner: Some(Reference::Group(order.group)), ..self.plain_order(name, partner, answer) };
            let timing = footlights_world::Timing::With;
            self.muster(&answering, answer, &Cueing { why, timing, is_reaction: true, ..cueing })?;
        } else if let Some(theirs) =
            theirs.map(|it| &mut self.crowd.troupes[it]).filter(|it| matches!(it.focus, Focus::Stage))
        {
            let heeds = theirs.behaviour == STAND || behaviour.provokes.is_some();
            theirs.focus = if heeds { Focus::People(members) } else { Focus::Stage };
        }
        Ok(())
    }

    pub(super) fn form_troupe(
        &mut self,
        order: &Ensemble,
        name: &str,
        members: &[PersonId],
        focus: Focus,
        cueing: &Cueing,
    ) -> usize {
        let (index, behaviour) = (self.crowd.troupes.len(), self.library.behaviour.get(name));
        let centre = self.middle_of(members).unwrap_or(self.terrain.floor().centre);
        self.crowd.troupes.push(Troupe {
            order: order.clone(),
            cueing: cueing.clone(),
            situation: None,
            behaviour: name.to_owned(),
            members: members.to_vec(),
            focus,
            looks_to: centre,
            centre,
            radius: 1.0,
            claim: None,
            bound: Bound::Nowhere,
            road: Default::default(),
            start: self.clock(),
            arrived: None,
            dwell: behaviour.map_or(0.0, |it| it.seconds) / self.boards.tempo,
            until: None,
            turns: Vec::new(),
            next_change: self.clock(),
            resumes: None,
            dice: self.boards.dice.about(&order.group.name).about(name).number(cueing.origin.id.0),
        });
        members.iter().for_each(|&who| self.enlist(who, index));
        index
    }

    fn enlist(&mut self, who: PersonId, index: usize) {
        let was_free = self.crowd.members[who.0].troupe.is_none();
        self.leave_troupe(who);
        let (behaviour, troupe, mut dice) =
            (self.behaviour(index), &self.crowd.troupes[index], self.luck(who, "enlisting"));
        let (manner, now) = (&troupe.order.manner, self.clock());
        let gait = self.library.skill.get(manner.gait.as_ref().unwrap_or(&behaviour.gait));
        let speed = gait.and_then(|gait| gait.speed).unwrap_or(1.2) * self.boards.body(who).pace();
        let lag = if troupe.cueing.is_opening { 0.0 } else { dice.between(0.0, 0.7) + troupe.cueing.delay };
        let feeling = manner.feeling.as_ref().or(behaviour.feeling.as_ref());
        let strength = if manner.feeling.is_some() { manner.strength } else { 0.6 } * dice.between(0.75, 1.15);

        let member = &mut self.crowd.members[who.0];
        member.feeling = feeling.map(|feeling| (feeling.clone(), strength, now + Time::from_seconds(lag)));
        member.speed = speed * manner.tempo * dice.between(0.88, 1.14);
        (member.troupe, member.waits_until, member.next_glance) = (Some(index), now + Time::from_seconds(lag), now);
        (member.errand, member.companion, member.exit, member.is_in_place) = (None, None, None, false);
        if was_free {
            let is_on = self.boards.stance(who).is_some();
            (member.passage, member.is_lent) = (if is_on { Passage::On } else { Passage::Off }, is_on);
            self.boards.let_go(who, now);
        }
        self.boards.actors[who.0].is_in_crowd = true;
    }

    /// Gives someone back to the rest of the stage.
    pub(super) fn dismiss(&mut self, who: PersonId) {
        self.leave_troupe(who);
        if !self.crowd.members[who.0].is_lent {
            self.boards.now.people[who.0] = self.stance(who);
        }
        let (now, actor) = (self.clock(), &mut self.boards.actors[who.0]);
        actor.is_in_crowd = false;
        actor.busy_until = actor.busy_until.max(now).max(self.crowd.members[who.0].settling_until);
    }

    fn leave_troupe(&mut self, who: PersonId) {
        let Some(index) = self.crowd.members[who.0].troupe else { return };
        self.end_trail(who, false);
        self.leave_off_skill(who);
        self.record_feeling(who);
        self.crowd.members[who.0].troupe = None;
        self.crowd.throng.movers[who.0].party = None;
        let troupe = &mut self.crowd.troupes[index];
        troupe.members.retain(|&member| member != who);
        if troupe.members.is_empty() {
            self.close_situation(index);
            self.crowd.troupes[index].claim = None;
        }
    }

    fn open_situation(&mut self, index: usize, partner: Option<String>, from: Option<String>, to: Option<String>) {
        let troupe = &self.crowd.troupes[index];
        let situation = Situation {
            partner,
            from,
            to,
            centre: troupe.centre,
            radius: troupe.radius,
            ..self.situation(&troupe.order, &troupe.members, &troupe.cueing)
        };
        self.crowd.troupes[index].situation = Some(self.boards.scene.situations.len());
        self.boards.scene.situations.push(situation);
    }

    /// The record of something that starts now, where its people are.
    pub(super) fn situation(&self, order: &Ensemble, members: &[PersonId], cueing: &Cueing) -> Situation {
        let (now, ground) = (self.clock(), self.ground_of(members).unwrap_or(Solid::disc(Point::ZERO, 1.0)));
        Situation {
            group: order.group.name.clone(),
            members: members.to_vec(),
            doing: order.doing.clone(),
            partner: None,
            from: None,
            to: None,
            route: order.route,
            centre: ground.centre,
            radius: ground.radius,
            timing: cueing.timing,
            start: now,
            arrived: now,
            end: now,
            origin: cueing.origin,
            why: cueing.why.clone(),
        }
    }

    pub(super) fn close_situation(&mut self, index: usize) {
        let (now, troupe) = (self.clock(), &mut self.crowd.troupes[index]);
        let arrived = *troupe.arrived.get_or_insert(now);
        if let Some(situation) = troupe.situation.take().map(|it| &mut self.boards.scene.situations[it]) {
            (situation.arrived, situation.end) = (arrived.min(now), now);
        }
    }

    /// An order with nothing to it but a behaviour.
    pub(super) fn plain_order(&self, name: String, people: &[PersonId], behaviour: &str) -> Ensemble {
        Ensemble::new(self.group(name, people), Doing::Together(behaviour.to_owned()))
    }

    pub(super) fn group(&self, name: String, people: &[PersonId]) -> Group {
        Group { name, members: people.iter().map(|&who| self.boards.name(who).to_owned()).collect() }
    }

    pub(super) fn behaviour_called(&self, name: &str) -> Result<&'a Behaviour, Hitch> {
        self.library
            .behaviour
            .get(name)
            .ok_or_else(|| Hitch::new(format!("the library has no behaviour called \"{name}\"")))
    }
}

fn landmarks(site: &Site) -> Vec<&Reference> {
    match site {
        Site::By(goal) => vec![&goal.reference],
        Site::Near(reference) | Site::Around(reference) => vec![reference],
        Site::Between(one, other) => vec![one, other],
    }
}

/// Reorders `places` so that those who go to them from `starts`, in turn, cross each other little.
/// It lessens the sum of the squares of the distances, under which nobody has to get past someone who has arrived.
fn untangle(starts: &[Point], places: &mut [usize], at: impl Fn(usize) -> Point) {
    const ROUNDS: usize = 4;
    for _ in 0..ROUNDS {
        for one in 0..starts.len() {
            for other in one + 1..starts.len() {
                if (starts[one] - starts[other]).dot(at(places[one]) - at(places[other])) < 0.0 {
                    places.swap(one, other);
                }
            }
        }
    }
}
