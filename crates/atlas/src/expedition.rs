//! Plays a drama many times, on all cores, and keeps its stories.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::Path;

use footlights::backstage::drama::{performance_of, within};
use footlights::{Drama, Error};
use footlights_explore::faults::Inventory;
use footlights_explore::log::Log;
use footlights_explore::player::{Player, was_sought};
use footlights_mind::Story;
use footlights_store::stories::{Origin, Packer};
use footlights_world::{Dice, PersonId};
use rayon::prelude::*;

use crate::stores::{self, unwritable};

/// How many stories are played at once and then kept. A player that learns from them needs them sooner.
const BATCH: usize = 128;
const LEARNERS_BATCH: usize = 16;
/// How many performances prime a store.
const PRIMERS: u64 = 8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Tactic {
    Random,
    /// Nobody plays.
    Mind,
    Explorer,
    /// For stories of which a condition holds in the end, or does not.
    Search {
        condition: String,
        is_wanted: bool,
    },
}

#[derive(Debug, Clone)]
pub struct Expedition {
    pub tactic: Tactic,
    /// By default, the one that the drama means for a player.
    pub role: Option<String>,
    pub runs: u64,
    /// That of the first run. Each has the next.
    pub seed: u64,
    /// Which share of the runs is played, from 0, and of how many.
    pub shard: (u64, u64),
}

/// What an expedition's stories come to, with those that were in the store already.
#[derive(Debug, Default)]
pub struct Haul {
    pub stories: usize,
    pub resumed: usize,
    /// How many different sequences of sub-scenes they have.
    pub sequences: usize,
    /// By their titles.
    pub endings: BTreeMap<String, usize>,
    /// The ids of those that a search was for.
    pub sought: Vec<String>,
}

impl Expedition {
    /// `progress` is told how many stories there are and are to be, and may stop the work. What was done is kept.
    pub fn run(
        &self,
        drama: &Drama,
        folder: &Path,
        mut progress: impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> Result<Haul, Error> {
        let who = within(drama, |it| self.role.as_ref().map_or(Ok(it.player()), |role| it.role(role).ok_or(role)));
        let who = who.map_err(|role| Error::NoSuchRole(role.clone()))?;
        let (mut player, inventory) = (self.player(drama)?, within(drama, Inventory::of));
        let hash = format!("{:016x}", within(drama, |it| it.fingerprint()));
        let (mut store, origin) = stores::open(folder, &hash, || origin(drama, &hash, &inventory))?;

        let mut kept = HashMap::new();
        let read = store.each(false, |story| kept.extend(story.ok().map(|story| (story.id.clone(), story))));
        read.map_err(|error| unwritable(folder, error))?;
        let (prefix, packer) = (self.prefix(drama, who, &player), Packer::new(&origin));
        let mut seeds = (self.shard.0..self.runs).step_by(self.shard.1 as usize).map(|run| self.seed.wrapping_add(run));
        let (wanted, mut haul, mut sequences) = (seeds.size_hint().0, Haul::default(), HashSet::new());
        while progress(haul.stories, wanted).is_continue() {
            let batch: Vec<_> = seeds.by_ref().take(if player.learns() { LEARNERS_BATCH } else { BATCH }).collect();
            if batch.is_empty() {
                return Ok(Haul { sequences: sequences.len(), ..haul });
            }
            let play = |&seed: &u64| {
                let id = format!("{prefix}{seed}");
                if let Some(log) = kept.get(&id).and_then(|story| Log::parse(&story.log().ok()?).ok()) {
                    return Ok((log, None));
                }
                let (story, log) = within(drama, |drama| player.play(id.clone(), seed, who, drama));
                let packed = packer.pack(id, &log.to_line(), &saved(drama, story)?);
                Ok((log, Some(packed.map_err(|error| unwritable(folder, error))?)))
            };
            let (logs, packed): (Vec<_>, Vec<_>) = batch.par_iter().map(play).collect::<Result<_, Error>>()?;
            let new: Vec<_> = packed.into_iter().flatten().collect();
            store.add(&new).map_err(|error| unwritable(folder, error))?;
            haul.resumed += logs.len() - new.len();
            for log in logs {
                player.learn(&log);
                sequences.insert(log.sub_scenes().fold(Dice::new(0), |it, (scene, _)| it.about(&scene.name())).bits());
                haul.count(log, &inventory);
            }
        }
        Err(Error::Stopped)
    }

    fn player(&self, drama: &Drama) -> Result<Player, Error> {
        Ok(match &self.tactic {
            Tactic::Random => Player::Random,
            Tactic::Mind => Player::Mind,
            Tactic::Explorer => Player::explorer(),
            Tactic::Search { condition, is_wanted } => {
                let read = within(drama, |drama| drama.condition(condition));
                Player::seeker(
                    read.map_err(|reason| Error::BadOption(format!("`{condition}` is no condition: {reason}")))?,
                    *is_wanted,
                )
            }
        })
    }

    /// A story's id is this and its seed, so that it is the same on whatever machine it is played.
    fn prefix(&self, drama: &Drama, who: PersonId, player: &Player) -> String {
        let tactic = match &self.tactic {
            Tactic::Random => String::new(),
            Tactic::Search { condition, is_wanted } => {
                format!("search-{:06x}-", Dice::new((*is_wanted).into()).about(condition).bits() >> 40)
            }
            _ => format!("{}-", player.name()),
        };
        match who == within(drama, |it| it.player()) {
            true => tactic,
            false => format!("{}-{tactic}", drama.roles()[who.0].to_lowercase().replace(' ', "-")),
        }
    }
}

impl Haul {
    fn count(&mut self, log: Log, inventory: &Inventory) {
        self.stories += 1;
        *self
            .endings
            .entry(log.ending.as_deref().map_or("(no ending)", |it| inventory.title_of(it)).into())
            .or_default() += 1;
        if was_sought(&log) {
            self.sought.push(log.id);
        }
    }
}

fn origin(drama: &Drama, hash: &str, inventory: &Inventory) -> Result<Origin, Error> {
    let primer = |seed| saved(drama, within(drama, |it| Player::Random.play(String::new(), seed, it.player(), it).0));
    let primers = (0..PRIMERS).into_par_iter().map(primer).collect::<Result<Vec<_>, _>>()?;
    Ok(Origin {
        hash: hash.to_owned(),
        inventory: serde_json::to_vec(inventory).unwrap_or_default(),
        primer: primers.concat(),
    })
}

pub(crate) fn saved(drama: &Drama, story: Story) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    footlights_export::performance::save(&performance_of(drama, story), &mut bytes)?;
    Ok(bytes)
}
