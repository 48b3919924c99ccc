//! The record of what each group did as a whole.

use footlights_steering::Solid;
use footlights_world::{Ensemble, PersonId, Point, Situation};

use super::Marshal;
use super::troupe::Cueing;

impl Marshal<'_> {
    pub(super) fn open_situation(
        &mut self,
        index: usize,
        partner: Option<String>,
        from: Option<String>,
        to: Option<String>,
    ) {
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
}
