//! How strongly the events of a scene are felt at any moment.

use footlights_library::Library;
use footlights_library::event::{Event, Look};
use footlights_library::place::Shelter;

use crate::{Incident, PlayedScene, Time};

/// Each is from 0 to 1.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Weather {
    /// How much of the sky is clouded over.
    pub overcast: f32,
    /// How hard it is raining on the stage.
    pub rain: f32,
}

impl Incident {
    /// From 0 to 1: it grows through the event's onset, and takes as long to pass off.
    pub fn strength(&self, event: &Event, time: Time) -> f32 {
        let since = |then: Time| ((time - then).seconds() / event.onset.max(0.01)).clamp(0.0, 1.0);
        since(self.start) - since(self.end)
    }
}

impl PlayedScene {
    /// The incidents that are felt at a time, each with its event and its strength.
    pub fn befalling<'a>(
        &'a self,
        time: Time,
        library: &'a Library,
    ) -> impl Iterator<Item = (&'a Incident, &'a Event, f32)> {
        self.incidents.iter().filter_map(move |incident| {
            let event = library.event.get(&incident.event)?;
            Some((incident, event, incident.strength(event, time))).filter(|&(_, _, strength)| strength > 0.0)
        })
    }

    pub fn weather_at(&self, time: Time, library: &Library) -> Weather {
        let most = |measure: fn(&Look) -> f32| {
            self.befalling(time, library)
                .map(|(_, event, strength)| measure(&event.look) * strength)
                .fold(0.0, f32::max)
        };
        let kind = self.set.places.first().and_then(|place| library.place.get(&place.kind));
        let has_a_roof = kind.is_some_and(|kind| kind.shelter == Shelter::Room);
        Weather { overcast: most(|look| look.overcast), rain: if has_a_roof { 0.0 } else { most(|look| look.rain) } }
    }
}
