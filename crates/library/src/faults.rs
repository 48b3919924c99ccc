//! Finds entries that name what the library does not have, or that could not be acted.

use crate::action::{Action, Operation, Test};
use crate::comic::{Balloon, Panel, Tier};
use crate::event::Event;
use crate::group::{Behaviour, Motion};
use crate::place::Tract;
use crate::shot::Leanings;
use crate::skill::{PartialPose, Skill};
use crate::{Catalogue, Library, narration};

/// What is wrong with an entry.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub entry: String,
    /// The words in the entry that are at fault.
    pub words: String,
    pub message: String,
}

/// The longest that a skill may take or be held for, in seconds.
const LONGEST: f32 = 3600.0;

/// Collects the faults of one entry after another.
struct Audit<'a> {
    library: &'a Library,
    entry: (&'static str, &'a str),
    faults: Vec<Fault>,
}

impl Library {
    /// The faults in all that concerns acting, ground plans and events.
    pub fn faults(&self) -> Vec<Fault> {
        let mut audit = Audit { library: self, entry: ("", ""), faults: Vec::new() };
        audit.each("action", &self.action, Audit::action);
        audit.each("skill", &self.skill, Audit::skill);
        audit.each("pose", &self.pose, Audit::pose);
        audit.each("rest", &self.rest, |audit, rest| audit.pose(&rest.pose));
        audit.each("arm", &self.arm, |audit, arm| {
            audit.names("shape of the fingers", &self.fingers, [&arm.fingers]);
            let numbers =
                [arm.at, arm.palm, arm.along.unwrap_or_default(), [arm.elbow, arm.tip, arm.tilt + arm.swing].into()];
            audit.require(numbers.iter().all(|it| it.is_finite()), "", "its numbers must be finite");
        });
        audit.each("remedy", &self.remedy, |audit, remedy| audit.names("action", &self.action, [&remedy.action]));
        audit.each("sense", &self.sense, |audit, sense| {
            audit.names("action", &self.action, sense.action.iter().chain(&sense.from_off));
            audit.names("feeling", &self.feeling, &sense.feeling);
            audit.names("skill", &self.skill, &sense.gait);
            audit.names("behaviour", &self.behaviour, &sense.behaviour);
        });
        audit.each("tiding", &self.tiding, |audit, tiding| audit.names("event", &self.event, [&tiding.event]));
        audit.each("quantity", &self.quantity, |audit, it| audit.names("feeling", &self.feeling, &it.feeling));
        audit.each("words", &self.words, |audit, words| audit.names("feeling", &self.feeling, &words.feeling));
        audit.each("emotion", &self.emotion, |audit, it| audit.names("feeling", &self.feeling, [&it.shows]));
        audit.each("mood", &self.mood, |audit, it| audit.names("feeling", &self.feeling, [&it.shows]));
        audit.each("feeling", &self.feeling, |audit, feeling| {
            audit.pose(&feeling.body);
            audit.names("skill", &self.skill, feeling.tells.iter().chain(&feeling.gait));
            audit.names("feeling", &self.feeling, &feeling.provokes);
        });
        audit.each("character", &self.character, |audit, own| {
            audit.names("skill", &self.skill, own.habits.iter().chain(&own.never).chain(&own.gait));
            audit.names("feeling", &self.feeling, &own.temper);
        });
        audit.each("prompting", &self.prompting, |audit, prompting| {
            audit.names("action", &self.action, prompting.moves.iter().map(|response| &response.action));
            audit.names("feeling", &self.feeling, prompting.shows.iter().map(|(feeling, _)| feeling));
        });
        audit.each("answer", &self.answer, |audit, it| audit.names("action", &self.action, it.to.iter().chain(&it.by)));
        audit.each("fusion", &self.fusion, |audit, fusion| {
            audit.names("action", &self.action, fusion.first.iter().chain(&fusion.then).chain(&fusion.into));
        });
        audit.each("opportunity", &self.opportunity, |audit, opportunity| {
            audit.names("skill", &self.skill, [&opportunity.skill]);
            audit.test(&opportunity.when);
        });
        audit.each("place", &self.place, |audit, place| {
            audit.names("place", &self.place, place.outside.iter().chain(place.rooms.values()));
            audit.names("thing", &self.thing, place.nouns.values().filter(|kind| !kind.is_empty()));
            place.all_tracts().for_each(|tract| audit.tract(tract));
        });
        audit.each("stand_in", &self.stand_in, |audit, stand_in| audit.names("thing", &self.thing, &stand_in.thing));
        audit.each("event", &self.event, Audit::spectacle);
        audit.each("event", &self.event, |audit, event| audit.seconds("onset", event.onset));
        audit.each("light_cue", &self.light_cue, |audit, cue| audit.seconds("seconds", cue.seconds));
        audit.each("sound", &self.sound, |audit, sound| {
            for it in &sound.layers {
                let times = [("delay", it.delay), ("attack", it.attack), ("hold", it.hold), ("decay", it.decay)];
                times.into_iter().for_each(|(key, seconds)| audit.seconds(key, seconds));
            }
        });
        audit.each("place", &self.place, |audit, place| {
            let is_sound = place.size.to_array().iter().all(|side| (0.0..=200.0).contains(side));
            audit.require(is_sound, "size", "a `size` may be up to 200 metres");
        });
        audit.each("animal", &self.animal, |audit, animal| {
            audit.require((0.01..=5.0).contains(&animal.pace), "pace", "`pace` must be from 0.01 to 5");
        });
        audit.each("behaviour", &self.behaviour, Audit::behaviour);
        audit.each("panel", &self.panel, Audit::panel);
        audit.each("tier", &self.tier, Audit::tier);
        audit.each("balloon", &self.balloon, Audit::balloon);
        audit.each("event", &self.event, |audit, Event { reaction, .. }| {
            audit.names("feeling", &self.feeling, &reaction.feeling);
            audit.names("skill", &self.skill, &reaction.skills);
            audit.names("behaviour", &self.behaviour, reaction.behaviour.iter().chain(&reaction.leaving));
        });
        audit.each("shot", &self.shot, |audit, size| {
            audit.names("shot", &self.shot, &size.wider);
            let is_sound = [size.shows, size.breadth, size.lens / 100.0, size.swing / 100.0]
                .iter()
                .all(|it| (0.01..20.0).contains(it))
                && (0.0..0.5).contains(&size.headroom)
                && [size.top, size.pitch / 10.0, size.hold / 100.0].iter().all(|it| it.abs() < 8.9);
            audit.require(is_sound, "", "a number is out of all proportion");
        });
        audit.each("coverage", &self.coverage, |audit, coverage| {
            audit.names("skill", &self.skill, &coverage.skills);
            audit.names("feeling", &self.feeling, &coverage.feelings);
            audit.names("coverage", &self.coverage, &coverage.then);
            audit.names("shot", &self.shot, coverage.shots.iter().map(|pattern| &pattern.size));
        });
        audit.each("influence", &self.influence, |audit, influence| {
            audit.names("feeling", &self.feeling, &influence.feelings);
            audit.leanings(&influence.favours);
        });
        audit.each("style", &self.style, |audit, style| {
            audit.leanings(&style.favours);
            let is_sound =
                [style.shortest, style.hold, style.lens, style.swing].iter().all(|it| (0.1..=60.0).contains(it))
                    && [style.feeling / 10.0, style.pitch / 45.0, style.jitter * 2.0].iter().all(|it| it.abs() <= 1.0);
            audit.require(is_sound, "", "a number is out of all proportion");
        });
        audit.each("camera_phrase", &self.camera_phrase, |audit, phrase| {
            audit.names("size of shot", &self.shot, phrase.size.iter().chain(&phrase.size_for_prop));
        });
        audit.each("musing", &self.musing, |audit, it| audit.slots(it.thoughts.iter().chain(&it.clauses)));
        audit.each("descriptor", &self.descriptor, |audit, it| audit.slots(it.verbs.all().chain(it.phrases.all())));
        audit.each("bearing", &self.bearing, |audit, it| audit.slots(it.phrases.all().chain(&it.seen).chain(&it.felt)));
        audit.each("byname", &self.byname, |audit, names| audit.slots(names.all()));
        audit.each("wording", &self.wording, |audit, wording| audit.slots(wording));
        audit.faults
    }
}

impl<'a> Audit<'a> {
    fn each<T>(&mut self, table: &'static str, entries: &'a Catalogue<T>, check: impl Fn(&mut Self, &'a T)) {
        for (name, entry) in entries {
            self.entry = (table, name);
            check(self, entry);
        }
    }

    fn require(&mut self, is_sound: bool, words: &str, complaint: &str) {
        if !is_sound {
            let (table, entry) = self.entry;
            let message = format!("in {table}.{entry}, {complaint}");
            self.faults.push(Fault { entry: entry.to_owned(), words: words.to_owned(), message });
        }
    }

    fn seconds(&mut self, key: &str, seconds: f32) {
        self.require((0.0..=LONGEST).contains(&seconds), key, &format!("`{key}` must be from 0 to {LONGEST}"));
    }

    fn names<'n, T>(&mut self, sort: &str, known: &Catalogue<T>, names: impl IntoIterator<Item = &'n String>) {
        for name in names.into_iter().filter(|&name| !known.contains_key(name)) {
            self.require(false, &format!("\"{name}\""), &format!("the library has no {sort} called \"{name}\""));
        }
    }

    fn slots<'p>(&mut self, patterns: impl IntoIterator<Item = &'p String>) {
        for slot in patterns.into_iter().flat_map(|pattern| narration::slots(pattern)) {
            let complaint = format!("{{{slot}}} stands for nothing: the slots are {}", narration::SLOTS.join(", "));
            self.require(narration::SLOTS.contains(&slot), &format!("{{{slot}}}"), &complaint);
        }
    }

    fn leanings(&mut self, leanings: &Leanings) {
        for (feature, leaning) in leanings {
            let is_known = self.library.shot.contains_key(feature)
                || ["low", "high", "tilted", "push-in"].contains(&feature.as_str());
            self.require(
                is_known,
                feature,
                &format!("{feature} is not a size of shot, or low, high, tilted or push-in"),
            );
            self.require(leaning.is_finite(), feature, "its numbers must be finite");
        }
    }

    fn action(&mut self, action: &Action) {
        let library = self.library;
        let moods = action.effects.iter().flat_map(|effect| &effect.mood);
        self.names("feeling", &library.feeling, action.feeling.iter().chain(moods));
        self.names("thing", &library.thing, &action.resources.tool);
        action.cases.iter().for_each(|case| self.test(&case.when));
        for task in action.tasks() {
            self.names("skill", &library.skill, &task.skill);
            self.names("action", &library.action, &task.act);
            let is_shown = task.skill.is_some() || task.act.is_some();
            self.require(is_shown || task.operation != Operation::Play, "steps", "a step needs a `skill` or an `act`");
        }
    }

    fn behaviour(&mut self, behaviour: &Behaviour) {
        let (library, is_timely) = (self.library, |seconds: f32| (0.0..=LONGEST).contains(&seconds));
        self.names("behaviour", &library.behaviour, behaviour.provokes.iter().chain([&behaviour.then]));
        self.names("feeling", &library.feeling, &behaviour.feeling);
        self.names("skill", &library.skill, [&behaviour.gait]);
        let answer = behaviour.provokes.as_ref().and_then(|answer| library.behaviour.get(answer));
        self.require(
            answer.is_none_or(|it| it.provokes.is_none()),
            "provokes",
            "what is provoked must provoke nothing",
        );
        let then = library.behaviour.get(&behaviour.then);
        self.require(then.is_none_or(|it| !it.motion.travels()), "then", "`then` must be done in one place");
        self.require((0.4..=10.0).contains(&behaviour.spacing), "spacing", "`spacing` must be from 0.4 to 10 metres");
        self.require((1..=100).contains(&behaviour.knot), "knot", "`knot` must be from 1 to 100");
        self.seconds("seconds", behaviour.seconds);
        let is_sound = match behaviour.motion {
            Motion::Wheel { spin, orbit } => spin.abs() <= 5.0 && orbit.abs() <= 5.0,
            Motion::Advance { every: seconds } | Motion::Roam { linger: seconds } => is_timely(seconds),
            _ => true,
        };
        self.require(is_sound, "motion", "a motion is at up to 5 metres a second, and its times are from 0 to 3600");
        for (key, share) in [("slack", behaviour.slack), ("draws", behaviour.draws), ("share", behaviour.passive.share)]
        {
            self.require((0.0..=1.0).contains(&share), key, &format!("`{key}` must be from 0 to 1"));
        }
        for part in [&behaviour.active, &behaviour.passive] {
            self.names("skill", &library.skill, part.skills.iter().chain(&part.answers));
            self.require(part.pause.into_iter().all(is_timely), "pause", "a `pause` must be from 0 to 3600 seconds");
        }
    }

    fn panel(&mut self, panel: &Panel) {
        self.names("feeling", &self.library.feeling, &panel.feelings);
        self.names("size of shot", &self.library.shot, &panel.size);
        self.require((0.02..=1.0).contains(&panel.area), "area", "`area` must be from 0.02 to 1");
        self.require((0.2..=10.0).contains(&panel.aspect), "aspect", "`aspect` must be from 0.2 to 10");
        self.require((0.0..=10.0).contains(&panel.firmness), "firmness", "`firmness` must be from 0 to 10");
    }

    fn tier(&mut self, Tier { columns, height, cost, .. }: &Tier) {
        let is_sound = (1..=5).contains(&columns.len()) && columns.iter().all(|stack| (1..=3).contains(stack));
        self.require(is_sound, "columns", "there must be from 1 to 5 `columns`, each of from 1 to 3 panels");
        let is_in_order = [0.1, height[0], height[1], 1.0].is_sorted();
        self.require(is_in_order, "height", "`height` must be a least and a most, from 0.1 to 1");
        self.require(cost.abs() <= 100.0, "cost", "`cost` must be from -100 to 100");
    }

    fn balloon(&mut self, balloon: &Balloon) {
        self.names("tone", &self.library.tone, &balloon.tones);
        self.require((4.0..=24.0).contains(&balloon.size), "size", "`size` must be from 4 to 24 points");
    }

    fn test(&mut self, test: &Test) {
        self.names("feeling", &self.library.feeling, &test.feeling);
        self.names("trait", &self.library.character, &test.traits);
    }

    fn skill(&mut self, skill: &Skill) {
        let is_share = |share: f32| (0.0..=1.0).contains(&share);
        let shares = || skill.keys.iter().map(|&(share, _)| share);
        self.require(shares().all(is_share) && shares().is_sorted(), "keys", "the keys must run in order from 0 to 1");
        self.require(is_share(skill.contact), "contact", "`contact` must be from 0 to 1");
        let is_timely = |seconds: f32| (0.0..=LONGEST).contains(&seconds);
        self.seconds("seconds", skill.seconds);
        let is_sound = skill.hold.is_none_or(|hold| is_share(hold.at) && is_timely(hold.seconds));
        self.require(is_sound, "hold", "a `hold` is `at` a share from 0 to 1, for up to 3600 `seconds`");
        self.require(
            skill.speed.is_none_or(|it| (0.1..=10.0).contains(&it)),
            "speed",
            "`speed` must be from 0.1 to 10",
        );
        skill.keys.iter().for_each(|(_, key)| self.pose(key));
    }

    fn tract(&mut self, tract: &Tract) {
        let library = self.library;
        let kinds = tract.things.iter().chain(tract.with.iter().map(|plot| &plot.thing));
        for kind in kinds.flat_map(|kinds| kinds.split_whitespace()) {
            self.require(
                library.thing.contains_key(kind),
                kind,
                &format!("the library has no thing called \"{kind}\""),
            );
        }
        self.names("place", &library.place, &tract.district);
        let is_in_order = [tract.across, tract.up].iter().all(|bounds| bounds.within(100.0).is_sorted());
        self.require(is_in_order, "", "`across` and `up` must each run from the lesser edge to the greater");
        let is_spaced = tract.pitch.to_array().iter().all(|&pitch| pitch == 0.0 || (0.1..=1000.0).contains(&pitch));
        self.require(is_spaced, "pitch", "a `pitch` must be 0, or from 0.1 to 1000 metres");
        self.require((0.0..=1.0).contains(&tract.scatter), "scatter", "`scatter` must be from 0 to 1");
        self.require((0.0..=10.0).contains(&tract.sunk), "sunk", "`sunk` must be from 0 to 10 metres");
        self.require(tract.facing.is_finite(), "facing", "`facing` must be a number of degrees");
        if let Err(fault) =
            library.check_parts(&tract.parts).and(tract.paving.iter().try_for_each(|it| library.check_paint(it)))
        {
            self.require(false, "", &fault);
        }
    }

    fn spectacle(&mut self, Event { look, sounds, .. }: &Event) {
        let during = sounds.during.iter().map(|(sound, _)| sound);
        self.names("sound", &self.library.sound, sounds.start.iter().chain(during).chain(&sounds.end));
        let is_spaced = sounds.during.iter().all(|(_, apart)| (0.1..=LONGEST).contains(apart));
        self.require(is_spaced, "during", "the strokes of a sound must be from 0.1 to 3600 seconds apart");
        let is_share = [look.overcast, look.rain].iter().all(|share| (0.0..=1.0).contains(share));
        self.require(is_share, "", "`overcast` and `rain` must be from 0 to 1");
        let is_long = look.train.iter().all(|train| (1.0..=100.0).contains(&train.length));
        self.require(is_long, "length", "the `length` of a vehicle must be from 1 to 100 metres");
        let vehicles = look.train.iter().flat_map(|train| [&train.engine, &train.carriage, &train.standing]);
        let sprays = look.sprays.iter().chain(look.train.iter().flat_map(|train| &train.sprays));
        for parts in vehicles.chain(sprays.map(|spray| &spray.parts)) {
            if let Err(fault) = self.library.check_parts(parts) {
                self.require(false, "", &fault);
            }
        }
    }

    fn pose(&mut self, pose: &PartialPose) {
        self.names("pose", &self.library.pose, &pose.like);
        self.names("arm", &self.library.arm, [&pose.hand, &pose.other, &pose.both].into_iter().flatten());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_library_has_none() {
        assert_eq!(Library::builtin().faults(), []);
    }

    #[test]
    fn a_tract_that_could_not_be_laid_out_is_one() {
        let place = "[place.quay]\nwords = []\nshelter = 'outdoors'\nsize = [8, 5, 4]\ndecors = []\nspare-seats = []\nplan = []";
        for (tract, message) in [
            ("things = ['barrel capstan']", "the library has no thing called \"capstan\""),
            ("district = 'docks'", "the library has no place called \"docks\""),
            ("up = [1, nan]", "`across` and `up` must each run from the lesser edge to the greater"),
            ("pitch = [0.0001, 0]", "a `pitch` must be 0, or from 0.1 to 1000 metres"),
            ("paving = 'tar'", "\"tar\" is neither a paint nor a colour such as \"#a9744f\""),
        ] {
            let mut library = Library::builtin().clone();
            library.add(&format!("{place}\nlarge = [{{ {tract} }}]")).unwrap();
            let messages: Vec<_> = library.faults().into_iter().map(|fault| fault.message).collect();
            assert_eq!(messages, [format!("in place.quay, {message}")]);
        }
    }

    #[test]
    fn a_name_that_is_not_in_the_library_is_one() {
        let mut library = Library::builtin().clone();
        library.add("[action.juggle]\nkind = 'use'\nsteps = [{ skill = 'cascade' }]").unwrap();
        let messages: Vec<_> = library.faults().into_iter().map(|fault| fault.message).collect();
        assert_eq!(messages, ["in action.juggle, the library has no skill called \"cascade\""]);
    }
}
