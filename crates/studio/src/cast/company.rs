//! The whole cast as the play has them, apart from what any one scene changes.

use std::sync::{Arc, Mutex};

use footlights::Production;
use footlights::backstage::{Backstage, casting};
use footlights_casting::{Cast, SetFile};
use footlights_library::Library;
use footlights_world::{Casting, Dice, Person, Portrait, SceneBrief, same_name};

use crate::draft::Draft;
use crate::project::{Kind, Subject};
use crate::{Refusal, lock};

/// Keeps the company of the latest draft that was asked about, with its revision.
#[derive(Default)]
pub struct GreenRoom(Mutex<Option<(u64, Arc<Company>)>>);

pub struct Company {
    pub subject: Subject,
    pub production: Arc<Production>,
    pub period: String,
    dice: Dice,
    /// The lead first, and then one member to stand for each group.
    pub roles: Vec<Role>,
}

pub struct Role {
    pub portrait: Portrait,
    pub person: Person,
    /// A performance may have been saved without.
    pub voice: Option<Casting>,
}

impl GreenRoom {
    pub fn company(&self, draft: &Draft) -> Arc<Company> {
        let (papers, mut kept) = (&draft.papers, lock(&self.0));
        let known = kept.take().filter(|(revision, _)| *revision == papers.revision);
        let (_, company) = kept.insert(known.unwrap_or_else(|| {
            let drama: String =
                papers.documents.iter().filter(|it| it.kind == Kind::Drama).map(|it| &*it.text).collect();
            (papers.revision, Arc::new(Company::new(draft.production.clone(), papers.subject, papers.seed, &drama)))
        }));
        company.clone()
    }
}

impl Company {
    /// `drama` is the text of one, which tells its period.
    pub fn new(production: Arc<Production>, subject: Subject, seed: u64, drama: &str) -> Self {
        let dice = Dice::new(seed);
        let (period, roles) = as_written(&production, dice).unwrap_or_else(|| as_played(&production, drama, dice));
        Self { subject, production, period, dice, roles }
    }

    pub fn library(&self) -> &Library {
        self.production.entries()
    }

    /// The place of a role or a group in the company.
    pub fn find(&self, name: &str) -> Result<usize, Refusal> {
        let index = self.roles.iter().position(|role| role.person.is_billed_as(name));
        index.ok_or_else(|| Refusal::stale(format!("nobody in the cast is called {name} now")))
    }

    /// Why nothing about a role can be changed, if that is so.
    pub fn bar(&self, role: &Role) -> Option<Refusal> {
        if self.subject == Subject::Performance {
            return Some(Refusal::new("a saved performance cannot be recast").with_hint("open its script instead"));
        }
        role.person.group.as_ref().map(|_| {
            Refusal::new("this is one of a group, who are cast from the script's words for them")
                .with_hint("describe them there, as in \"some old sailors in blue\"")
        })
    }

    /// Who the named roles would be under other pins. Only a script can be cast again without being played.
    pub fn recast(&self, pins: &SetFile) -> Option<Vec<Person>> {
        let portraits = &self.production.understanding()?.portraits;
        Some(people(&self.cast(portraits, pins), portraits))
    }

    /// How they would sound.
    pub fn revoice(&self, pins: &SetFile) -> Option<Vec<Casting>> {
        let portraits = &self.production.understanding()?.portraits;
        let cast = self.cast(portraits, pins);
        let voices = casting::voices(&self.production, &cast)?;
        Some(people(&cast, portraits).iter().map(|person| voices.of(person, pins, self.library())).collect())
    }

    /// Who one role would be with nobody else to differ from, which is far quicker to tell.
    pub fn audition(&self, role: &Role, pins: &SetFile) -> Person {
        let portraits = std::slice::from_ref(&role.portrait);
        people(&self.cast(portraits, pins), portraits).remove(0)
    }

    fn cast(&self, portraits: &[Portrait], pins: &SetFile) -> Cast<'_> {
        // This saves reading the whole play for it again.
        let mut pins = pins.clone();
        pins.period = Some(self.period.clone());
        Cast::new(portraits, "", &pins, self.library(), self.dice)
    }
}

impl Role {
    pub fn name(&self) -> &str {
        self.person.billing()
    }
}

fn people(cast: &Cast, portraits: &[Portrait]) -> Vec<Person> {
    cast.company(&SceneBrief { company: portraits.to_vec(), ..SceneBrief::default() })
}

fn as_written(production: &Production, dice: Dice) -> Option<(String, Vec<Role>)> {
    let (understanding, pins, library) = (production.understanding()?, production.pinned(), production.entries());
    let cast = Cast::new(&understanding.portraits, production.script()?.source.text(), pins, library, dice);
    let voices = casting::voices(production, &cast)?;
    let mut portraits = understanding.portraits.clone();
    for member in understanding.scenes.iter().flat_map(|scene| &scene.brief.company) {
        if member.group.is_some() && portraits.iter().all(|known| known.group != member.group) {
            portraits.push(member.clone());
        }
    }
    let role = |(person, portrait)| Role { voice: Some(voices.of(&person, pins, library)), person, portrait };
    Some((cast.period().to_owned(), people(&cast, &portraits).into_iter().zip(portraits).map(role).collect()))
}

/// Each as they first appear.
fn as_played(production: &Production, drama: &str, dice: Dice) -> (String, Vec<Role>) {
    let mut roles: Vec<Role> = Vec::new();
    for scene in (0..production.scene_count()).map(|scene| production.played(scene)) {
        for (index, person) in scene.company.iter().enumerate() {
            if !roles.iter().any(|role| same_name(role.name(), person.billing())) {
                let phrases = vec![format!("aged {}", person.body.age.round())];
                let portrait =
                    Portrait { name: person.name.clone(), gender: Some(person.gender), phrases, ..Portrait::default() };
                roles.push(Role { portrait, person: person.clone(), voice: scene.voices.get(index).cloned() });
            }
        }
    }
    roles.sort_by_key(|role| (role.person.group.is_some(), role.person.importance));
    (Cast::new(&[], drama, production.pinned(), production.entries(), dice).period().to_owned(), roles)
}
