//! The same checks, for what an improvised performance keeps of its minds.

use std::ops::RangeInclusive;

use footlights_world::{Chronicle, Deed, FrameOfMind, PersonId, PlayedScene, Sounding, Time, Visit};

use super::{LONGEST_SCENE, OVERRUN, SHARE, Verdict, each, index, require, within};

const EITHER_WAY: RangeInclusive<f32> = -1.0..=1.0;

/// It may tell of more scenes than `scenes`, since one can be saved by itself.
pub(super) fn check(chronicle: &Chronicle, scenes: &[PlayedScene]) -> Verdict {
    let Chronicle { roles, length, visits, deeds, decisions, soundings, bynames, .. } = chronicle;
    let reader = Reader(chronicle);
    require((Time::ZERO..=LONGEST_SCENE).contains(length), "its length is not possible")?;
    require(scenes.iter().all(|scene| scene.company.len() >= roles.len()), "its roles do not match the company")?;
    reader.role(Some(PersonId(chronicle.lead)))?;

    require(visits.is_sorted_by(|one, next| one.scene < next.scene), "its visits are misnumbered")?;
    each("visits", visits, |visit| reader.visit(visit))?;
    reader.in_order("deeds", deeds, |deed| deed.start, |deed| reader.deed(deed))?;
    reader.in_order("decisions", decisions, |decision| decision.time, |decision| reader.role(decision.who))?;
    reader.in_order("soundings", soundings, |sounding| sounding.time, |sounding| reader.sounding(sounding))?;
    each("bynames", bynames, |byname| reader.role(byname.by))
}

struct Reader<'a>(&'a Chronicle);

impl Reader<'_> {
    fn in_order<T>(&self, name: &str, items: &[T], time: fn(&T) -> Time, check: impl Fn(&T) -> Verdict) -> Verdict {
        let mut latest = Time::ZERO;
        each(name, items, |item| {
            require(time(item) >= std::mem::replace(&mut latest, time(item)), "it is out of order")?;
            self.moment(time(item)).and(check(item))
        })
    }

    fn visit(&self, visit: &Visit) -> Verdict {
        self.place(Some(visit.place)).and(self.moment(visit.opens))
    }

    fn deed(&self, deed: &Deed) -> Verdict {
        require(deed.end >= deed.start, "it ends before it starts")?;
        self.moment(deed.end).and(self.role(Some(deed.doer))).and(self.role(deed.target))?;
        let is_visited = |scene| self.0.visits.binary_search_by_key(&scene, |visit| visit.scene).is_ok();
        require(deed.scene.is_none_or(is_visited), "its scene is not among the visits")
    }

    fn sounding(&self, sounding: &Sounding) -> Verdict {
        require(sounding.minds.len() == self.0.roles.len(), "its minds do not match the roles")?;
        within("tension", &[sounding.tension], EITHER_WAY)?;
        each("minds", &sounding.minds, |mind| self.mind(mind))
    }

    fn mind(&self, mind: &FrameOfMind) -> Verdict {
        require(mind.feelings.len() == self.0.roles.len(), "its feelings do not match the roles")?;
        self.place(mind.place).and(self.role(mind.focus))?;
        within("mood", &mind.mood, EITHER_WAY).and(within("feeling", &mind.feelings, EITHER_WAY))?;
        mind.emotion.iter().try_for_each(|&(_, intensity)| within("emotion", &[intensity], SHARE))
    }

    fn moment(&self, time: Time) -> Verdict {
        require((Time::ZERO..=self.0.length + OVERRUN).contains(&time), "it is not within the story")
    }

    fn role(&self, who: Option<PersonId>) -> Verdict {
        who.map_or(Ok(()), |who| index("role", who.0, self.0.roles.len()))
    }

    fn place(&self, place: Option<usize>) -> Verdict {
        place.map_or(Ok(()), |place| index("place", place, self.0.places.len()))
    }
}
