//! What a question says of someone or something, and whether it is so.

use footlights_library::action::Kind;
use footlights_library::words::{Class, Relation, Sense};
use footlights_world::{Area, Garment, Hand, PersonId, Point, Target, Whereabouts};

use super::Prompter;
use super::doings::Doing;
use super::phrase::Context;
use super::words::{Word, after};
use crate::lexicon::Choice;
use crate::morphology::Form;

#[derive(Debug, Clone)]
pub(super) enum Claim<'w, 'l> {
    /// Of any one of these.
    Placed(Relation, Vec<Target>),
    InArea(Area),
    OnStage(bool),
    OnTheFloor,
    Quality(&'w Word<'l>),
    /// "Is an actor", "is the red chair".
    OneOf(Vec<Target>),
    Facing(Vec<Target>),
    Wearing(&'w [Word<'l>]),
    Doing(Activity<'l>),
}

/// A verb, with all that goes with it.
#[derive(Debug, Clone)]
pub(super) struct Activity<'l> {
    senses: Vec<&'l Sense>,
    /// Any one of each must take part.
    parties: Vec<Vec<Target>>,
    /// It has a particle, as "pick up" does and "take" does not.
    is_phrasal: bool,
    pub is_past: bool,
}

impl<'a> Prompter<'a> {
    /// Makes out all of `words`. They tell of the past if `is_past`, or if their verb does.
    pub(super) fn claim<'w, 'l>(
        &'l self,
        words: &'w [Word<'l>],
        is_past: bool,
        context: Context,
    ) -> Option<Claim<'w, 'l>> {
        let start = words.iter().position(|word| !word.is(Class::Degree) && !is_idle(word))?;
        let words = &words[start..=words.iter().rposition(|word| !is_idle(word))?];
        if let Some((place, [])) = self.place(words, context) {
            return Some(place);
        }
        let (first, rest) = words.split_first()?;
        let is_quality = first.is(Class::Quality) || first.is(Class::Colour) || self.is_property(first);
        match first.entry.verb.filter(|_| first.names.is_empty()) {
            _ if rest.is_empty() && is_quality && !(is_past && first.entry.verb.is_some()) && !is_gerund(first) => {
                Some(Claim::Quality(first))
            }
            Some(("face", _)) => Some(Claim::Facing(self.parties(rest, context)?.pop().unwrap_or_default())),
            Some(_) if first.is(Class::Wearing) => Some(Claim::Wearing(rest)),
            Some((verb, form)) => {
                let is_past = is_past || (form == Form::Past && first.text != "seated");
                let (senses, parties) = (self.senses(verb, rest), self.parties(rest, context)?);
                (!senses.is_empty()).then_some(Claim::Doing(Activity {
                    senses,
                    parties,
                    is_phrasal: rest.iter().any(|word| word.is(Class::Particle)),
                    is_past,
                }))
            }
            None if first.is(Class::Have) => self.claim_to_hold(rest, context),
            None => {
                let phrase = self.narrowed(self.phrase(words, context)?, context);
                phrase.rest.is_empty().then_some(Claim::OneOf(phrase.fits))
            }
        }
    }

    pub(super) fn claim_to_hold<'w, 'l>(&'l self, words: &[Word], context: Context) -> Option<Claim<'w, 'l>> {
        let activity = Activity {
            senses: self.senses("hold", &[]),
            parties: self.parties(words, context)?,
            is_phrasal: false,
            is_past: false,
        };
        Some(Claim::Doing(activity))
    }

    /// "On the table", "at stage left" or "off stage", and the words after it.
    pub(super) fn place<'w, 'l>(
        &self,
        words: &'w [Word<'l>],
        context: Context,
    ) -> Option<(Claim<'w, 'l>, &'w [Word<'l>])> {
        if let Some(rest) =
            after(words, "on stage|on the stage|onstage|here|present|in the room|in the scene|in this scene")
        {
            return Some((Claim::OnStage(true), rest));
        }
        if let Some(rest) = after(words, "off stage|offstage|off-stage|gone") {
            return Some((Claim::OnStage(false), rest));
        }
        if let Some(rest) = after(words, "on the floor|on the ground") {
            return Some((Claim::OnTheFloor, rest));
        }
        if let Some((area, rest)) = area(after(words, "at the|on the|in the|at|on|to the").unwrap_or(words)) {
            // "On the left chair" is not on the left.
            if !rest.first().is_some_and(|word| word.entry.is_thing()) {
                return Some((Claim::InArea(area), rest));
            }
        }
        let (first, rest) = words.split_first()?;
        let relation = first.entry.as_a(Class::Preposition)?.relation?;
        let landmark = self.phrase(rest, context)?;
        Some((Claim::Placed(relation, landmark.fits), landmark.rest))
    }

    /// The senses of a verb that leave the fewest of `words` unexplained.
    fn senses(&self, verb: &str, words: &[Word]) -> Vec<&Sense> {
        // The "on" of "put the book on the table" is no particle.
        let loose = || {
            words
                .iter()
                .enumerate()
                .filter(|&(at, word)| at == 0 || at + 1 == words.len() || !word.is(Class::Preposition))
        };
        let is_there = |choice: &Choice| match choice {
            Choice::Word(wanted) => loose().any(|(_, word)| word.text.split(' ').any(|own| own == wanted)),
            Choice::Slot(_) => true,
        };
        let patterns = self.lexicon.patterns(verb).iter().filter(|pattern| pattern.sense.action.is_some());
        let fitting: Vec<_> = patterns.filter(|it| it.steps.iter().all(|step| step.iter().any(is_there))).collect();
        let said = |steps: &[Vec<Choice>]| steps.iter().filter(|step| matches!(step[0], Choice::Word(_))).count();
        let fullest = fitting.iter().map(|pattern| said(&pattern.steps)).max();
        fitting.iter().filter(|pattern| Some(said(&pattern.steps)) == fullest).map(|pattern| pattern.sense).collect()
    }

    /// What each noun phrase among `words` could mean. An unknown word makes nonsense of them.
    fn parties(&self, mut words: &[Word], context: Context) -> Option<Vec<Vec<Target>>> {
        let mut parties = Vec::new();
        while let Some((first, rest)) = words.split_first() {
            if let Some(phrase) = self.phrase(words, context) {
                parties.push(phrase.fits);
                words = phrase.rest;
            } else if let Some((area, rest)) = area(words).filter(|_| !first.is(Class::Particle)) {
                let floor = self.scene.set.places[0].floor();
                let share = Point::new(area.across.unwrap_or(0.0), area.up.unwrap_or(0.0));
                parties.push(vec![Target::Spot((floor.centre + floor.half * share).extend(0.0))]);
                words = rest;
            } else if first.is_unknown() {
                return None;
            } else {
                words = rest;
            }
        }
        Some(parties)
    }

    pub(super) fn holds(&self, claim: &Claim, target: Target) -> bool {
        match (claim, target) {
            (Claim::Placed(relation, marks), _) => marks.iter().any(|&mark| self.is_placed(target, *relation, mark)),
            (Claim::InArea(area), _) => self.is_in(target, *area),
            (Claim::OnStage(on), _) => self.extent(target).is_some() == *on,
            (Claim::OnTheFloor, Target::Thing(thing)) => {
                let is_down = matches!(self.whereabouts(thing), Whereabouts::Resting { at, .. } if at.z < 0.05);
                is_down && self.thing(thing).grip.is_some()
            }
            (Claim::OnTheFloor, Target::Person(who)) => {
                self.support(target).is_none() && self.present(who).first().is_some_and(|it| it.kind != Kind::Stand)
            }
            (Claim::Quality(word), _) => self.has_quality(target, word) == Some(true),
            (Claim::OneOf(targets), _) => targets.contains(&target),
            (Claim::Facing(others), _) => others.iter().any(|&other| self.turn_to_face(target, other).is_some()),
            (Claim::Wearing(words), Target::Person(who)) => self.garment(who, words).is_some(),
            (Claim::Doing(activity), Target::Person(who)) => !self.instances(activity, who).is_empty(),
            _ => false,
        }
    }

    /// Each time that someone did it, or the ways in which they are doing it.
    pub(super) fn instances(&self, activity: &Activity, who: PersonId) -> Vec<Doing<'a>> {
        let is_meant = |sense: &&Sense, doing: &Doing| {
            let Some(action) = sense.action.as_ref().and_then(|action| self.library.action.get(action)) else {
                return false;
            };
            // There are many ways to move or take, but a nod is no shrug.
            let is_particular =
                matches!(action.kind, Kind::Use | Kind::Gesture | Kind::Touch | Kind::Emote | Kind::Give);
            let mut skills = action.tasks().filter_map(|task| task.skill.as_deref()).peekable();
            action.kind == doing.kind
                && (!is_particular || skills.peek().is_none() || skills.any(|skill| skill == doing.skill))
                && sense.feeling.as_deref().is_none_or(|feeling| doing.feeling == Some(feeling))
        };
        let takes_part = |doing: &Doing, party: &[Target]| {
            // "Standing by the door" names a place that standing does not.
            let is_by = |&mark: &Target| {
                doing.kind == Kind::Stand && self.is_placed(Target::Person(who), Relation::Beside, mark)
            };
            doing.parties().any(|own| party.contains(&own)) || party.iter().any(is_by)
        };
        let mut doings = if activity.is_past { self.history() } else { self.present(who) };
        doings.retain(|doing| {
            doing.actor == who
                && !(activity.is_phrasal && doing.skill == "receive")
                && activity.senses.iter().any(|sense| is_meant(sense, doing))
                && activity.parties.iter().all(|party| takes_part(doing, party))
        });
        doings
    }

    fn is_property(&self, word: &Word) -> bool {
        self.size_of(word).is_some() || PROPERTIES.contains(&word.text.as_str())
    }

    /// `None` if the word tells nothing of such a target.
    pub(super) fn has_quality(&self, target: Target, word: &Word) -> Option<bool> {
        let colour = word.entry.as_a(Class::Colour).and_then(|group| group.colour);
        match target {
            Target::Thing(id) => match word.text.as_str() {
                "open" => Some(self.tracks.openness(id, 0, self.now()) > 0.5),
                "shut" | "closed" => Some(self.tracks.openness(id, 0, self.now()) <= 0.5),
                _ if self.thing(id).name.split([' ', '-']).any(|own| own == word.text) => Some(true),
                _ => colour.map(|colour| self.is_coloured(self.thing(id).colour, colour)).or_else(|| {
                    let usual = self.library.thing.get(&self.thing(id).kind)?.size.element_product();
                    self.size_of(word).map(|sign| sign * (self.bulk(target) / usual).ln() > 0.2)
                }),
            },
            Target::Person(who) => {
                let person = &self.scene.company[who.0];
                let feeling = word.entry.feeling();
                let usual_height = 1.77 - 0.13 * person.body.curves;
                match word.text.as_str() {
                    "left-handed" => Some(person.handedness == Hand::Left),
                    "right-handed" => Some(person.handedness != Hand::Left),
                    "male" | "female" => Some(self.pronoun(who, ["male", "female"]) == word.text),
                    "old" => Some(person.body.age >= 60.0),
                    "young" => Some(person.body.age < 32.0),
                    "alone" => Some(self.people().all(|other| other == who || self.stance(other).is_none())),
                    _ => feeling
                        .map(|feeling| self.mood(who).is_some_and(|felt| &felt.feeling == feeling))
                        .or(self.size_of(word).map(|sign| sign * (person.body.height - usual_height) > 0.05)),
                }
            }
            _ => None,
        }
    }

    /// The garment of someone's that `words` describe, as in "a green shirt" or just "green".
    pub(super) fn garment(&self, who: PersonId, words: &[Word]) -> Option<&'a Garment> {
        let fits = |garment: &&Garment, word: &Word| match word.entry.as_a(Class::Colour).and_then(|it| it.colour) {
            Some(colour) => self.is_coloured(garment.colour, colour),
            None => {
                let (noun, attire) = (word.text.replace(' ', "-"), self.library.attire.get(&garment.kind));
                let is_called =
                    garment.kind.rsplit('-').next() == Some(&noun) || attire.is_some_and(|it| it.words.has(&noun));
                is_called || word.is(Class::Determiner)
            }
        };
        let mut garments = self.scene.company[who.0].costume.garments.iter().rev();
        garments.find(|garment| !words.is_empty() && words.iter().all(|word| fits(garment, word)))
    }
}

/// The adjectives that [`Prompter::has_quality`] knows, besides colours, sizes and feelings.
const PROPERTIES: [&str; 10] =
    ["open", "shut", "closed", "left-handed", "right-handed", "male", "female", "old", "young", "alone"];

fn is_idle(word: &Word) -> bool {
    matches!(&*word.text, "now" | "still" | "yet" | "just" | "already" | "feeling" | "feel")
}

fn is_gerund(word: &Word) -> bool {
    matches!(word.entry.verb, Some((_, Form::Gerund)))
}

/// "Upstage right", and the words after it.
fn area<'w, 'l>(words: &'w [Word<'l>]) -> Option<(Area, &'w [Word<'l>])> {
    let length = words.iter().take_while(|word| word.is(Class::Area)).count();
    let merge = |one: Area, other: Area| Area { across: other.across.or(one.across), up: one.up.or(other.up) };
    Some((words[..length].iter().filter_map(|word| word.entry.area()).reduce(merge)?, &words[length..]))
}
