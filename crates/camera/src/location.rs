//! What the whole crew works from: the scene, its style and its stand-ins.

use footlights_figure::rig::Skeleton;
use footlights_library::Library;
use footlights_library::shot::{PLAIN_SIZE, PLAIN_STYLE, ShotSize, Style};
use footlights_motion::Player;
use footlights_world::{Hand, Outerwear, PersonId, PlayedScene, Spot, Thing, ThingId, Time, Tracks, Whereabouts};

use crate::room::Room;
use crate::sightlines::Furniture;
use crate::stand_in::StandIn;

pub(crate) struct Location<'a> {
    pub scene: &'a PlayedScene,
    pub tracks: Tracks<'a>,
    pub library: &'a Library,
    pub style: &'a Style,
    pub furniture: Furniture,
    pub room: Room,
    /// Those who are not of a crowd.
    pub cast: Vec<PersonId>,
    wears_a_hat: Vec<bool>,
    /// The props that stand well up from the hand, each with how far.
    blades: Vec<(ThingId, f32)>,
    player: Player<'a>,
}

impl<'a> Location<'a> {
    pub fn new(scene: &'a PlayedScene, library: &'a Library) -> Self {
        let tracks = Tracks::new(scene);
        let style = [scene.style.as_deref(), Some(Style::USUAL)].into_iter().find_map(|name| library.style.get(name?));
        let reach = |(id, thing): (ThingId, &Thing)| Some((id, thing.size.z - thing.grip?.z));
        Self {
            scene,
            library,
            style: style.unwrap_or(&PLAIN_STYLE),
            furniture: Furniture::of(&tracks, library),
            room: Room::of(&scene.set, library),
            cast: scene.named().collect(),
            wears_a_hat: scene.company.iter().map(|it| it.costume.worn(Outerwear::Hat, library).is_some()).collect(),
            blades: scene.set.inventory().filter_map(reach).filter(|&(_, reach)| reach > 0.3).collect(),
            player: Player::new(scene, library),
            tracks,
        }
    }

    pub fn size(&self, name: &str) -> &'a ShotSize {
        self.library.shot.get(name).unwrap_or(&PLAIN_SIZE)
    }

    pub fn shortest(&self) -> Time {
        Time::from_seconds(self.style.shortest.clamp(0.5, 60.0)).on_grid()
    }

    /// Someone as they are really posed, which a tight frame has to go by. `None` if they are off stage.
    pub fn stand_in(&self, who: PersonId, time: Time) -> Option<StandIn> {
        let (rough, body) = (StandIn::of(who, &self.tracks, time)?, &self.scene.company[who.0].body);
        let rough = if self.wears_a_hat[who.0] { rough.in_a_hat() } else { rough };
        let pose = body.beast.is_none().then(|| self.player.pose_at(who, time)).flatten();
        let mut person = pose.map_or(rough, |pose| rough.posed(&pose, &Skeleton::of(body)));
        person.blade = self.blades.iter().find_map(|&(thing, reach)| {
            let Whereabouts::Held { by, hand } = self.tracks.whereabouts(thing, time) else { return None };
            let hilt = person.hands[usize::from(hand != Hand::Left)];
            (by == who).then(|| [hilt, hilt + Spot::Z * reach])
        });
        Some(person)
    }

    /// The named characters who are in the acting area.
    pub fn present(&self, time: Time) -> impl Iterator<Item = PersonId> {
        self.cast.iter().copied().filter(move |&who| self.tracks.on_stage(who, time))
    }
}
