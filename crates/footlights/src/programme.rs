//! What is shown when: the scenes, and any title cards that are put among them.
//!
//! The cards take their time from the production's own clock, so every output that gives a time allows for them.

use footlights_page::TitleCard;
use footlights_world::{PlayedScene, Time};

use crate::Production;

#[derive(Debug, Clone)]
pub(crate) enum Item<'a> {
    Scene(&'a PlayedScene),
    Card(TitleCard),
}

impl Item<'_> {
    pub fn length(&self) -> Time {
        match self {
            Self::Scene(scene) => scene.length,
            Self::Card(card) => card.length,
        }
    }
}

impl Production {
    /// Each item with the moment at which it opens. A scene is performed as it is reached.
    pub(crate) fn programme(&self) -> impl Iterator<Item = (Time, Item<'_>)> {
        let card = |card: Option<TitleCard>| card.filter(|_| self.options.title_cards).map(Item::Card);
        let opening = card(self.play.title().map(|title| TitleCard::opening(title, self.play.author())));
        let scenes = self.scenes.clone().map(|at| self.scene(at));
        let scenes = scenes
            .flat_map(move |scene| card(TitleCard::of_heading(&scene.heading)).into_iter().chain([Item::Scene(scene)]));
        let items = opening.into_iter().chain(scenes).chain(card(Some(TitleCard::closing())));
        items.scan(Time::ZERO, |clock, item| Some((std::mem::replace(clock, *clock + item.length()), item)))
    }

    /// The items of which any part is between two times. No later scene is performed.
    pub(crate) fn programme_within(&self, start: Time, end: Time) -> Vec<(Time, Item<'_>)> {
        let mut items = Vec::new();
        for (opens, item) in self.programme() {
            let closes = opens + item.length();
            items.extend((closes > start).then_some((opens, item)));
            if closes >= end {
                break;
            }
        }
        items
    }
}

/// For picking the scenes out of a programme.
pub(crate) fn as_scene<'a>((opens, item): (Time, Item<'a>)) -> Option<(Time, &'a PlayedScene)> {
    match item {
        Item::Scene(scene) => Some((opens, scene)),
        Item::Card(_) => None,
    }
}
