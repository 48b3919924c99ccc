//! Says how many people pass through a busy place, and what sort they are.

use footlights_library::Library;
use footlights_world::{MOST_PEOPLE, PASSERS_BY, Portrait, SceneBrief, Set};

use crate::SetFile;
use crate::set::locale;
use crate::set_file::CrowdPin;

/// The square metres that densities are given for.
const UNIT_AREA: f32 = 100.0;
/// A place is made large enough for those who would be on this many square metres, before they are counted.
const USUAL_AREA: f32 = 200.0;
/// More than this make a wide street no busier to the eye.
const MOST_PASSERS_BY: usize = 400;
/// This many crowd a private room. Any more would need a hall.
const MOST_IN_PRIVATE: usize = 10;
/// The resort that stands for any place that no other names.
const ANYWHERE: &str = "anywhere";

/// Those who are in a scene only to make its place busy.
#[derive(Debug, Clone, Copy)]
pub struct PassersBy {
    density: f32,
    most: usize,
}

impl PassersBy {
    /// As the set file has it, or else the script.
    pub fn of(brief: &SceneBrief, set_file: &SetFile, library: &Library) -> Self {
        let named = |name: &String| library.bustle.get(name).map(|bustle| bustle.density);
        let pinned = set_file.crowd.as_ref().and_then(|pin| match pin {
            CrowdPin::Named(name) => named(name),
            CrowdPin::Density(density) => Some(*density),
        });
        let density = pinned.or_else(|| named(brief.bustle.as_ref()?)).unwrap_or_default();
        let is_private = || library.is_private(&locale::choose(brief, "", set_file, library).kind);
        let is_limited = density > 0.0 && pinned.is_none() && is_private();
        Self { density, most: if is_limited { MOST_IN_PRIVATE } else { MOST_PASSERS_BY } }
    }

    /// How many the set should have ground for.
    pub fn expected(self) -> usize {
        self.on(USUAL_AREA)
    }

    /// Those who fill `set`, as far as the scene has room for more people.
    pub fn portraits(self, brief: &SceneBrief, set: &Set, library: &Library) -> Vec<Portrait> {
        let Some(place) = set.places.first() else { return Vec::new() };
        let count = self.on(4.0 * place.floor().half.element_product());
        let resort = library.resort_at(&place.kind).or(library.resort.get(ANYWHERE));
        let usual = resort.into_iter().flat_map(|resort| resort.folk.iter());
        let folk: Vec<&str> = brief.passers_by.as_deref().map_or_else(|| usual.collect(), |told| vec![told]);
        let portrait = |nth: usize| Portrait {
            name: format!("PASSER-BY {}", nth + 1),
            phrases: folk.get(nth % folk.len().max(1)).map(|&it| it.to_owned()).into_iter().collect(),
            group: Some(PASSERS_BY.to_owned()),
            ..Portrait::default()
        };
        (0..count.min(MOST_PEOPLE.saturating_sub(brief.company.len()))).map(portrait).collect()
    }

    fn on(self, area: f32) -> usize {
        ((self.density * area / UNIT_AREA).ceil() as usize).min(self.most)
    }
}
