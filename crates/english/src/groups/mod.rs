//! Reads what is said of people in numbers.
//!
//! `phrase` finds the noun phrases for groups, with `amount` for how many, and `naming` makes a name of each. From
//! there the grammar and the senses treat a group as they do a role. `bidding` says what its clause asks of it and
//! `sites` where, `roll` settles who is in it, and `asking` makes the intents. `chorus` finds who speaks for a crowd.

mod amount;
mod asking;
mod bidding;
mod chorus;
mod glossary;
mod naming;
mod phrase;
mod roll;
mod sites;

use std::collections::BTreeMap;

use footlights_world::Intent;

pub(crate) use self::amount::number;
pub(crate) use self::bidding::Bidding;
pub(crate) use self::chorus::{Outcry, is_crowds_cue};
pub(crate) use self::glossary::Glossary;
use self::phrase::Party;
use self::roll::{BandId, MemberId};
pub(crate) use self::roll::{Roll, group_name, noun_of_member};
pub(crate) use self::sites::{Setting, Spot};
use crate::cast::RoleId;

/// What is known of the groups in one scene.
#[derive(Default)]
pub(crate) struct Groups {
    /// The noun phrase that each group's name in the grammar stands for.
    parties: BTreeMap<RoleId, Party>,
    /// The group that each has turned out to mean.
    meant: BTreeMap<RoleId, BandId>,
    /// Those that the scene has had, the last to be spoken of last.
    seen: Vec<BandId>,
    /// Their members, in order of appearance.
    company: Vec<MemberId>,
    /// What was left when a group was last split, and the part that was taken from it.
    split: Option<(BandId, BandId)>,
    /// The roles that stand for members who have been singled out.
    singled: BTreeMap<MemberId, RoleId>,
    /// Those who are in the cast only as "a tall man" or "a lady".
    strangers: Vec<RoleId>,
    /// States that turn out to have held since the scene opened.
    pub found: Vec<Intent>,
}
