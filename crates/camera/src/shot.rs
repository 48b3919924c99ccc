//! A shot, as it is handed to whoever draws it.

use footlights_library::shot::GATE;
use footlights_mesh::Lens;
use footlights_world::{CameraMove, PersonId, PlayedScene, Struck, ThingId, Time};

#[derive(Debug, Clone, PartialEq)]
pub struct Shot {
    pub start: Time,
    pub end: Time,
    /// A size of shot in the library.
    pub size: String,
    /// What it was chosen for: a situation in the library, "crowd", or "call" if the writer asked for it.
    pub situation: String,
    /// The chief first.
    pub subjects: Vec<PersonId>,
    pub things: Vec<ThingId>,
    /// The groups that it is of. Their members are not among its subjects.
    pub groups: Vec<String>,
    /// The two people whose line it keeps to one side of.
    pub axis: Option<[PersonId; 2]>,
    /// Any of "low", "high", "overhead" and "tilted".
    pub angles: Vec<&'static str>,
    pub movement: Option<CameraMove>,
    /// The file of an author's own picture, which is shown in place of the scene.
    pub picture: Option<String>,
    /// A sentence for the writer.
    pub why: String,
    /// Those who are left out of it, since they would be in the way. They are in order.
    pub cleared: Vec<PersonId>,
    /// The parts of the set that are taken away for it.
    pub struck: Vec<Struck>,
    pub(crate) travel: Travel,
}

/// The lens at evenly spaced moments from the start of a shot to its end. One that holds still has one.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Travel(pub Vec<Lens>);

impl Travel {
    /// Passes smoothly through every lens.
    pub fn at(&self, share: f32) -> Lens {
        let last = self.0.len() - 1;
        if last == 0 {
            return self.0[0];
        }
        let place = share.clamp(0.0, 1.0) * last as f32;
        let index = (place as usize).min(last - 1);
        let (share, [from, to]) = (place - index as f32, [self.0[index], self.0[index + 1]]);
        let beyond = |near: Lens, far: Lens| blend([(near, 2.0), (far, -1.0)]);
        let before = index.checked_sub(1).map_or_else(|| beyond(from, to), |it| self.0[it]);
        let after = self.0.get(index + 2).copied().unwrap_or_else(|| beyond(to, from));
        // These are the weights of a Catmull-Rom spline.
        let (rest, bend) = (1.0 - share, -0.5 * share * (1.0 - share));
        let (first, fourth) = (bend * rest, bend * share);
        let third = share * share * (3.0 - 2.0 * share) - first;
        blend([(before, first), (from, 1.0 - first - third - fourth), (to, third), (after, fourth)])
    }
}

/// A sum of lenses, whose weights add up to one.
pub(crate) fn blend<const N: usize>(parts: [(Lens, f32); N]) -> Lens {
    let base = parts[0].0;
    parts.into_iter().fold(base, |sum, (lens, weight)| Lens {
        eye: sum.eye + (lens.eye - base.eye) * weight,
        focus: sum.focus + (lens.focus - base.focus) * weight,
        field: sum.field + (lens.field - base.field) * weight,
        roll: sum.roll + (lens.roll - base.roll) * weight,
    })
}

impl Shot {
    /// One that is of nothing in particular, and is for nothing yet.
    pub(crate) fn bare(start: Time, end: Time, size: &str, travel: Travel) -> Self {
        Self {
            start,
            end,
            size: size.to_owned(),
            situation: String::new(),
            subjects: Vec::new(),
            things: Vec::new(),
            groups: Vec::new(),
            axis: None,
            angles: Vec::new(),
            movement: None,
            picture: None,
            why: String::new(),
            cleared: Vec::new(),
            struck: Vec::new(),
            travel,
        }
    }

    pub fn lens(&self, time: Time) -> Lens {
        self.travel.at(if self.start < self.end { time.share_of(self.start, self.end) } else { 0.0 })
    }

    /// In millimetres on 35 mm film, as it ends, for a picture `aspect` times as wide as it is high.
    pub fn focal_length(&self, aspect: f32) -> f32 {
        GATE / 2.0 / aspect.hypot(1.0) / (self.lens(self.end).field / 2.0).tan()
    }

    /// Those of its groups, its things and its subjects.
    pub fn names<'a>(&'a self, scene: &'a PlayedScene) -> impl Iterator<Item = &'a str> {
        let things = self.things.iter().map(|thing| &scene.set.things[thing.0].name);
        let people = self.subjects.iter().map(|who| &scene.company[who.0].name);
        self.groups.iter().chain(things).chain(people).map(String::as_str)
    }
}
