//! Names people, things and places in as few words as will tell them from the rest.

use footlights_library::people::Gender;
use footlights_library::words::{Class, Relation};
use footlights_world::{Garment, Hand, PersonId, Point, Posture, Target, ThingId, Whereabouts};

use super::Prompter;
use super::colours::hue;
use crate::wording::{is_or_are, list, proper, sentence, with_article};

impl<'a> Prompter<'a> {
    pub(super) fn name(&self, target: Target) -> String {
        match target {
            Target::Person(who) => proper(&self.scene.company[who.0].name),
            Target::Thing(thing) => self.thing_name(thing),
            Target::Mark(mark) => format!("the {}", self.scene.set.marks[mark].name),
            Target::Spot(spot) => self.area_name(spot.truncate()).to_owned(),
            Target::Audience => "the audience".to_owned(),
        }
    }

    pub(super) fn names(&self, targets: &[Target], conjunction: &str) -> String {
        list(targets.iter().map(|&target| self.name(target)), conjunction)
    }

    fn thing_name(&self, id: ThingId) -> String {
        let (name, head) = (&self.thing(id).name, self.head(id));
        // What the writer has named need not be told from what only dresses the set.
        let is_rival = |&other: &ThingId| self.head(other) == head && self.thing(other).named >= self.thing(id).named;
        let rivals: Vec<_> = self.things().filter(|&other| other != id).filter(is_rival).collect();
        let colour = |thing| Some(format!("the {} {head}", hue(self.colour_name(self.thing(thing).colour))));
        let third = |thing| self.extent(Target::Thing(thing)).map(|extent| self.third(extent.centre));
        let ways: [&dyn Fn(ThingId) -> Option<String>; 7] = [
            &|thing| colour(thing).filter(|_| !rivals.is_empty() && self.is_given(self.thing(thing).colour)),
            &|thing| Some(format!("the {}", self.thing(thing).name)).filter(|_| rivals.is_empty() || name != head),
            &|thing| third(thing).filter(|third| third.y > 0.0).map(|_| format!("the upstage {head}")),
            &|thing| third(thing).filter(|third| third.y < 0.0).map(|_| format!("the downstage {head}")),
            &|thing| Some(format!("the {head} {}", self.area_phrase(self.extent(Target::Thing(thing))?.centre))),
            &|thing| {
                // The landmark is not named in full, as that could lead back here.
                let (relation, landmark) = self.landmark(Target::Thing(thing))?;
                Some(format!("the {head} {} the {}", preposition(relation), self.thing(landmark).name))
            },
            &colour,
        ];
        let telling =
            ways.iter().find_map(|way| way(id).filter(|own| rivals.iter().all(|&r| way(r).as_ref() != Some(own))));
        telling.unwrap_or_else(|| format!("the {name}"))
    }

    /// "Chair", of "swivel chair".
    pub(super) fn head(&self, thing: ThingId) -> &'a str {
        let name = &self.thing(thing).name;
        name.split(" of ").next().and_then(|noun| noun.rsplit([' ', '-']).next()).unwrap_or(name)
    }

    pub(super) fn pronoun(&self, who: PersonId, [male, female]: [&'static str; 2]) -> &'static str {
        if self.scene.company[who.0].gender == Gender::Male { male } else { female }
    }

    fn area_name(&self, point: Point) -> &'static str {
        const NAMES: [[&str; 3]; 3] = [
            ["downstage right", "downstage centre", "downstage left"],
            ["stage right", "centre stage", "stage left"],
            ["upstage right", "upstage centre", "upstage left"],
        ];
        let third = self.third(point) + 1.0;
        NAMES[third.y as usize][third.x as usize]
    }

    fn area_phrase(&self, point: Point) -> String {
        format!("{}{}", if self.third(point).y == 0.0 { "at " } else { "" }, self.area_name(point))
    }

    /// "In front of the table", "in Ada's left hand", "sitting on the sofa".
    pub(super) fn location(&self, target: Target) -> String {
        let Some(extent) = self.extent(target) else { return "off stage".to_owned() };
        let place = match (self.support(target), self.landmark(target)) {
            (Some(support), _) => format!("on {}", self.thing_name(support)),
            (None, Some((relation, thing))) => format!("{} {}", preposition(relation), self.thing_name(thing)),
            (None, None) => self.area_phrase(extent.centre),
        };
        match target {
            Target::Person(who) => format!("{} {place}", self.posture(who)),
            Target::Thing(thing) => match self.whereabouts(thing) {
                Whereabouts::Held { by, hand } => format!("in {}'s {}", self.name(Target::Person(by)), hand_name(hand)),
                Whereabouts::Carried { by } => format!("with {}, out of sight", self.name(Target::Person(by))),
                Whereabouts::Resting { at, .. } if at.z < 0.05 && self.thing(thing).grip.is_some() => {
                    format!("on the floor, {place}")
                }
                _ => place,
            },
            _ => place,
        }
    }

    fn posture(&self, who: PersonId) -> &'static str {
        match self.stance(who).unwrap_or_default().posture {
            Posture::Standing => "standing",
            Posture::Sitting { .. } => "sitting",
            Posture::Kneeling => "kneeling",
            Posture::Lying { .. } => "lying",
        }
    }

    /// The library lists the plainest word for a feeling first, in its fullest group.
    pub(super) fn feeling_name(&self, feeling: &'a str) -> &'a str {
        let groups = self.library.words.values();
        let groups = groups.filter(|group| group.class == Class::Quality && group.feeling.as_deref() == Some(feeling));
        let fullest = groups.max_by_key(|group| (group.tempo.is_none(), group.list.iter().count()));
        fullest.and_then(|group| group.list.iter().next()).unwrap_or(feeling)
    }

    /// "A green shirt and grey trousers".
    pub(super) fn clothes(&self, who: PersonId) -> String {
        let worded = |garment: &Garment| {
            with_article(&format!("{} {}", self.colour_name(garment.colour), garment.kind.replace('-', " ")))
        };
        list(self.scene.company[who.0].costume.garments.iter().map(worded), "and")
    }

    /// "A left-handed man of about 40", "a dark red desk chair".
    pub(super) fn sort_of(&self, target: Target) -> String {
        match target {
            Target::Person(who) => {
                let person = &self.scene.company[who.0];
                let noun = self.pronoun(who, if person.body.age < 17.0 { ["boy", "girl"] } else { ["man", "woman"] });
                let hand = if person.handedness == Hand::Left { "left-handed " } else { "" };
                format!("a {hand}{noun} of about {:.0}", person.body.age)
            }
            Target::Thing(thing) => {
                with_article(&format!("{} {}", self.colour_name(self.thing(thing).colour), self.thing(thing).name))
            }
            _ => "a place on the stage".to_owned(),
        }
    }

    pub(super) fn portrait(&self, target: Target) -> String {
        let name = self.name(target);
        let opening = sentence(&format!("{name} {} {}", is_or_are(&name), self.sort_of(target)));
        match target {
            Target::Person(who) => {
                let they = self.pronoun(who, ["He", "She"]);
                format!("{opening} {they} is wearing {}. {they} is {}.", self.clothes(who), self.occupation(who))
            }
            _ => format!("{opening} It is {}.", self.location(target)),
        }
    }
}

fn preposition(relation: Relation) -> &'static str {
    match relation {
        Relation::InFrontOf => "in front of",
        Relation::Behind => "behind",
        _ => "beside",
    }
}

pub(super) fn hand_name(hand: Hand) -> &'static str {
    match hand {
        Hand::Left => "left hand",
        Hand::Right => "right hand",
        Hand::Both => "hands",
    }
}
