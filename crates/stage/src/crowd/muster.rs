//! Turns what a group is asked to do into a troupe: who is in it, whom it attends to, and where it starts and ends.

use footlights_library::group::{Behaviour, Formation, Motion, Outlook, Posture};
use footlights_script::{Diagnostic, Severity};
use footlights_steering::Solid;
use footlights_world::{Doing, Ensemble, Group, PersonId, Reference, Relation, Route, Site, Time, Timing};

use super::formation::Shape;
use super::siting::{Need, Pitch};
use super::troupe::{Cueing, Focus, Troupe};
use super::whereabouts::{Locus, Whereabouts, as_start};
use super::{Marshal, STAND};
use crate::boards::cheapest;
use crate::interpret::Hitch;

/// The room that is left round a group for those who will come to watch it.
pub(super) const RINGSIDE: f32 = 2.0;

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
        if behaviour.brief && !behaviour.motion.travels() && self.can_stay(order) {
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
        for reference in order.from.iter().chain(&order.to).flat_map(Site::landmarks) {
            self.introduce(reference, None, members.len(), cueing)?;
        }
        if let Some(partner) = partner.as_ref().filter(|_| !joins) {
            self.introduce(partner, order.to.as_ref().filter(|_| is_led_by_partner), members.len(), cueing)?;
        }
        let from = order.from.as_ref().map(as_start);
        let [from, to] = [from.as_ref(), to].map(|site| site.map(|site| self.locate(site, first)).transpose());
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
        // The room that was kept for this group is no longer kept from it.
        partners_name.iter().for_each(|name| _ = self.crowd.watched.remove(name));
        let index = self.form_troupe(order, name, &members, focus, cueing);
        // To go off to the station is to go across the stage, if the station is on it.
        let is_inland = |ground: Solid| {
            self.terrain.floor().distance(ground.centre) < 0.0 && ground.area() < self.terrain.floor().area() / 2.0
        };
        if order.route == Route::Off
            && matches!(to, Some(Whereabouts { locus: Locus::Within(region), .. }) if is_inland(region))
        {
            self.crowd.troupes[index].order.route = Route::Within;
        }
        let roll = Roll { index, behaviour, opposite, from, to, partner: ground };
        let [from, to] = match self.motion(index).travels() {
            true => self.set_out(&roll),
            false => self.take_ground(&roll),
        };
        self.use_the_train(index);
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
        let performs_to_one =
            behaviour.facing == Outlook::Any && matches!(&troupe.focus, Focus::People(it) if it.len() < 3);
        let by_partner = roll.partner.clone().map(|partner| match partner.landmark() {
            Some(solid) if roll.opposite > 0 => Whereabouts::unnamed(Locus::At(solid.centre)),
            Some(_) if performs_to_one => partner,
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
        if performs_to_one && !has_nothing_to_enclose {
            need.shape.formation = Formation::Horseshoe;
        }
        need.faces = roll.partner.as_ref().and_then(Whereabouts::landmark).map(|solid| solid.centre);
        let is_unmoved =
            matches!(troupe.order.doing, Doing::Severally(_)) && roll.to.is_none() && troupe.behaviour == STAND;
        let mut pitch =
            self.pitch_under(&troupe.members).filter(|_| is_unmoved).unwrap_or_else(|| self.find_pitch(&wanted, &need));
        if matches!(troupe.order.doing, Doing::Severally(_)) && self.parts(index)[0].posture == Some(Posture::Sitting) {
            let is_on_the_floor = troupe.order.to.as_ref().is_some_and(|site| *site.landmarks()[0] == Reference::Floor);
            let seats = if is_on_the_floor { &mut [] } else { &mut pitch.slots[..] };
            self.find_seats(index, wanted.landmark().map_or(pitch.centre, |it| it.centre), seats);
        }
        let from = roll.from.as_ref().filter(|_| roll.to.is_some() || troupe.order.route != Route::Within);
        let side = from.and_then(Whereabouts::landmark).map(|it| it.centre).or_else(|| self.way_in_with_others(index));
        let gate = self.gate_near(side.unwrap_or(pitch.centre));

        self.claim(index, &pitch, &wanted);
        self.call_on(index, gate);
        let guest =
            self.crowd.troupes[index].members.last().copied().filter(|_| roll.opposite == 1 && behaviour.knot > 2);
        self.assign(index, &pitch.slots, roll.opposite);
        guest.into_iter().for_each(|guest| self.put_upstage(index, guest));
        if self.crowd.troupes[index].cueing.is_opening {
            self.discover_in_places(index);
        }
        [from.and_then(|from| from.name.clone()), pitch.name]
    }

    pub(super) fn need<'n>(&'n self, index: usize, behaviour: &'a Behaviour, opposite: usize) -> Need<'n> {
        let Troupe { members, order, dice, .. } = &self.crowd.troupes[index];
        let margin = self.crowd.watched.get(&order.group.name).copied().unwrap_or_default();
        let has_onlookers = order.partner.is_none() && (margin == 0.0 || behaviour.motion == Motion::Shuttle);
        let Behaviour { formation, spacing, .. } = *behaviour;
        Need {
            shape: Shape {
                behaviour,
                formation,
                spacing,
                count: members.len(),
                opposite,
                inner: 0.0,
                has_onlookers,
                dice: *dice,
            },
            members,
            faces: None,
            from: self.middle_of(members),
            is_entrance: order.route == Route::On,
            margin,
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
            (Locus::By(..), Some(thing)) if is_upon && pitch.slots.iter().any(|slot| slot.seat.is_some()) => {
                let seated = pitch.slots.iter().filter(|slot| slot.seat.is_some()).count();
                if seated == count {
                    return;
                }
                format!(
                    "{name} does not fit on {thing}: there are seats for {seated} of its {count}, and the rest sit on the ground"
                )
            }
            (Locus::By(..), Some(thing)) if is_upon && count > 1 && troupe.order.route == Route::Within => {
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

    /// Brings on, to stand by, anyone who is spoken of as being there and is not, with room for their visitors.
    fn introduce(
        &mut self,
        reference: &Reference,
        site: Option<&Site>,
        visitors: usize,
        cueing: &Cueing,
    ) -> Result<(), Hitch> {
        let Some((name, people)) =
            self.people_in(reference).filter(|(_, people)| !people.is_empty() && self.is_absent(people))
        else {
            return Ok(());
        };
        self.crowd.watched.insert(name.clone(), RINGSIDE.max((visitors as f32).sqrt()));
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
            let timing = Timing::With;
            self.muster(&answering, answer, &Cueing { why, timing, is_reaction: true, ..cueing })?;
        } else if let Some(theirs) =
            theirs.map(|it| &mut self.crowd.troupes[it]).filter(|it| matches!(it.focus, Focus::Stage))
        {
            let heeds = theirs.behaviour == STAND || behaviour.provokes.is_some();
            // Someone who is played to from every side cheats out, by attending to whoever is furthest downstage.
            let foremost = cheapest(members.iter().copied(), |who| self.crowd.members[who.0].slot.at.y);
            let members = if behaviour.motion.travels() { members } else { Vec::from_iter(foremost) };
            theirs.focus = if heeds { Focus::People(members) } else { Focus::Stage };
        }
        Ok(())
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
