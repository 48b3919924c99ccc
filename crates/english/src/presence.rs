//! Who is on stage, through one scene.

use std::collections::{BTreeMap, BTreeSet};

use crate::cast::RoleId;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Whereabouts {
    /// Neither seen nor known to be off: they may have been there all along.
    Unseen,
    On,
    Gone,
}

#[derive(Default)]
pub(crate) struct Presence {
    /// Everyone who is seen or heard, in order.
    company: Vec<RoleId>,
    whereabouts: BTreeMap<RoleId, Whereabouts>,
    on_stage: Vec<RoleId>,
    discovered: Vec<RoleId>,
    /// How many of the discovered are certain to have been there from the start.
    settled: usize,
    /// The most people on stage at once, less those discovered by then.
    most_arrivals: isize,
    seated: BTreeSet<RoleId>,
    most_seated: usize,
    /// Nobody can have been there unnoticed, as when everyone has left at some time.
    has_emptied: bool,
    has_had_entrance: bool,
}

/// Who was known to be on stage at one moment. Anyone discovered later was there too.
pub(crate) struct RollCall {
    on_stage: Vec<RoleId>,
    discovered: usize,
}

impl RollCall {
    /// `role` turns out to have left by then.
    pub fn strike_off(&mut self, role: RoleId) {
        self.on_stage.retain(|&other| other != role);
    }
}

impl Presence {
    pub fn whereabouts(&self, role: RoleId) -> Whereabouts {
        self.whereabouts.get(&role).copied().unwrap_or(Whereabouts::Unseen)
    }

    pub fn is_on(&self, role: RoleId) -> bool {
        self.whereabouts(role) == Whereabouts::On
    }

    /// Whether nothing before the direction that is being read has shown `role`.
    pub fn is_first_seen(&self, role: RoleId) -> bool {
        self.whereabouts(role) == Whereabouts::Unseen || self.discovered[self.settled..].contains(&role)
    }

    /// Whether someone who is now to be seen has to come on first.
    pub fn must_enter(&self, role: RoleId) -> bool {
        !role.is_group() && !self.is_on(role) && (self.has_emptied || self.whereabouts(role) == Whereabouts::Gone)
    }

    pub fn on_stage(&self) -> &[RoleId] {
        &self.on_stage
    }

    /// Takes someone into the company without putting them on stage, as for a voice off.
    pub fn hear(&mut self, role: RoleId) {
        if role.is_group() {
            return;
        }
        self.whereabouts.entry(role).or_insert_with(|| {
            self.company.push(role);
            Whereabouts::Unseen
        });
    }

    /// Someone is heard from off stage, and so was not there all along.
    pub fn hear_off(&mut self, role: RoleId) {
        self.hear(role);
        if !self.is_on(role) {
            self.whereabouts.insert(role, Whereabouts::Gone);
        }
    }

    /// The scene is well under way. If it troubles to give entrances, whoever is yet to be seen needs one.
    pub fn close_opening(&mut self) {
        self.has_emptied |= self.has_had_entrance;
    }

    /// Someone turns out to have been there since the scene opened, unless they are known to be elsewhere.
    pub fn discover(&mut self, role: RoleId) {
        if self.whereabouts(role) == Whereabouts::Unseen && !self.has_emptied && !role.is_group() {
            self.discovered.push(role);
            self.arrive(role);
        }
    }

    /// Someone is on stage as one of a group, and so is in none of the lists.
    pub fn admit(&mut self, role: RoleId) {
        self.whereabouts.entry(role).or_insert(Whereabouts::On);
    }

    pub fn enter(&mut self, role: RoleId) {
        // "Ada opens the door and comes in" does not find her in the room.
        if let Some(index) = self.discovered[self.settled..].iter().position(|&other| other == role) {
            self.discovered.remove(self.settled + index);
        }
        self.has_had_entrance = true;
        self.arrive(role);
    }

    pub fn leave(&mut self, role: RoleId) {
        self.discover(role);
        self.settle();
        self.hear(role);
        self.whereabouts.insert(role, Whereabouts::Gone);
        self.on_stage.retain(|&other| other != role);
        self.seated.remove(&role);
    }

    /// Someone who was just taken to be there is not, and is yet to come.
    pub fn retract(&mut self, role: RoleId) {
        if self.discovered.last() == Some(&role) {
            self.discovered.pop();
            self.settle();
        }
        self.whereabouts.insert(role, Whereabouts::Gone);
        self.on_stage.retain(|&other| other != role);
    }

    /// The script has cleared the stage, as by "Exeunt".
    pub fn empty(&mut self) {
        self.has_emptied = true;
    }

    /// Those discovered so far stay so, whatever entrances they are given later.
    pub fn settle(&mut self) {
        self.settled = self.discovered.len();
    }

    pub fn seat(&mut self, role: RoleId, is_seated: bool) {
        if is_seated {
            self.seated.insert(role);
        } else {
            self.seated.remove(&role);
        }
        self.most_seated = self.most_seated.max(self.seated.len());
    }

    pub fn is_seated(&self, role: RoleId) -> bool {
        self.seated.contains(&role)
    }

    pub fn roll_call(&mut self) -> RollCall {
        self.settle();
        RollCall { on_stage: self.on_stage.clone(), discovered: self.discovered.len() }
    }

    /// Who was on stage at `call`, as far as is known by now.
    pub fn present_at(&self, call: &RollCall) -> Vec<RoleId> {
        [&call.on_stage, &self.discovered[call.discovered..]].concat()
    }

    pub fn company(&self) -> &[RoleId] {
        &self.company
    }

    pub fn discovered(&self) -> &[RoleId] {
        &self.discovered
    }

    pub fn busiest(&self) -> usize {
        self.discovered.len().saturating_add_signed(self.most_arrivals)
    }

    pub fn most_seated(&self) -> usize {
        self.most_seated
    }

    fn arrive(&mut self, role: RoleId) {
        self.hear(role);
        if self.whereabouts.insert(role, Whereabouts::On) != Some(Whereabouts::On) {
            self.on_stage.push(role);
        }
        self.most_arrivals = self.most_arrivals.max(self.on_stage.len() as isize - self.discovered.len() as isize);
    }
}
