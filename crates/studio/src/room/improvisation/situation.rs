//! How a story stands for one of its roles: no more than they know.

use footlights_mind::{Choice, Control, Drama, Input, Story};
use footlights_world::PersonId;

use crate::room::view::{Expression, Form, Marker, Offer, Place, Sight, Situation};
use crate::room::work::Work;

const MOST_THOUGHTS: usize = 12;
const MOST_EMOTIONS: usize = 4;
/// A feeling that is fainter than this has no emoticon.
const PLAIN: f32 = 0.4;

pub struct Witness<'a> {
    pub story: &'a Story,
    pub drama: &'a Drama<'a>,
    pub work: &'a Work,
}

impl Witness<'_> {
    pub fn situation(&self, observer: Option<PersonId>) -> Situation {
        let (story, drama) = (self.story, self.drama);
        let followed = observer.unwrap_or(PersonId(story.chronicle().lead));
        let public = Situation {
            form: if drama.gives_full_control() { Form::Comic } else { Form::Live },
            score: story.score(drama),
            ending: story.ending().map(|ending| ending.title.clone()),
            whereabouts: self.whereabouts(followed),
            markers: self.company_of(followed).map(|who| self.marker(who, observer)).collect(),
            places: self.places(observer),
            ..Situation::default()
        };
        let Some(who) = observer else { return public };
        // Under full control a move is played at once, so none is offered while a player's answer must come first.
        let is_to_answer = |it: &PersonId| story.is_asked(*it) || story.is_being_asked(*it, drama);
        let players =
            self.company_of(who).filter(|&it| story.control(it) == Control::Player && drama.gives_full_control());
        let deciding = players.filter(|_| !story.is_asked(who)).find(is_to_answer);
        let choices = if deciding.is_some() { Vec::new() } else { story.choices(who, drama) };
        let may_speak = story.may_speak(who, drama) && deciding.is_none();
        let thoughts: Vec<_> = story.thoughts_of(who).rev().take(MOST_THOUGHTS).collect();
        let emotions = story.insight(who, drama).emotions.into_iter().take(MOST_EMOTIONS);
        Situation {
            introduction: drama.looks(who).map(|looks| format!("You are {looks}")).unwrap_or_default(),
            hindrance: match deciding {
                Some(other) if other == who => Some("you are being asked something".to_owned()),
                Some(other) => Some(format!("it is for {} to answer", self.name(other))),
                None if may_speak || story.is_asked(who) || story.is_over() => None,
                None if story.whereabouts(who).0.is_none() => Some("you are not there yet".to_owned()),
                None => Some("the scene plays on".to_owned()),
            },
            is_asked: story.is_asked(who),
            is_pending: story.is_waiting_for_the_floor(who),
            may_speak,
            sights: self.sights(who, &choices),
            offers: choices.iter().map(|choice| offer(choice, who)).collect(),
            face: Some(self.portrait(who)),
            expressions: self.expressions(who),
            emotions: emotions.map(|felt| (felt.emotion.replace('-', " "), felt.intensity)).collect(),
            thoughts: thoughts.into_iter().rev().map(|it| (it.time.into(), it.words.clone())).collect(),
            ..public
        }
    }

    fn name(&self, who: PersonId) -> &str {
        &self.work.roles[who.0].0
    }

    fn everyone(&self) -> impl Iterator<Item = PersonId> + use<> {
        (0..self.work.roles.len()).map(PersonId)
    }

    /// With themselves.
    fn company_of(&self, who: PersonId) -> impl Iterator<Item = PersonId> {
        let place = self.story.whereabouts(who).0;
        self.everyone()
            .filter(move |&other| other == who || place.is_some() && self.story.whereabouts(other).0 == place)
    }

    fn whereabouts(&self, who: PersonId) -> String {
        let name = |place| self.drama.places().nth(place).unwrap_or_default();
        match self.story.whereabouts(who) {
            (Some(place), _) => name(place).to_owned(),
            (None, Some(place)) => format!("on the way to {}", name(place)),
            (None, None) => "elsewhere".to_owned(),
        }
    }

    fn portrait(&self, who: PersonId) -> String {
        let (feeling, strength) = self.story.shows(who, self.drama);
        self.work.portrait(who.0, if strength < PLAIN { "" } else { feeling })
    }

    /// A player who only nudges is told how they are doing, as in Bída's games.
    fn marker(&self, who: PersonId, observer: Option<PersonId>) -> Marker {
        let (feeling, strength) = self.story.shows(who, self.drama);
        let shown = self.work.entries().feeling.get(feeling).filter(|_| strength >= PLAIN);
        let towards = observer.filter(|&observer| observer != who && !self.drama.gives_full_control());
        Marker {
            role: who.0,
            emoticon: shown.and_then(|feeling| feeling.emoticon.clone()),
            feeling: towards.map(|observer| self.story.frame_of_mind(who, self.drama).feelings[observer.0]),
        }
    }

    fn places(&self, observer: Option<PersonId>) -> Vec<Place> {
        let known: Vec<_> = match observer.filter(|_| self.drama.gives_full_control()) {
            Some(who) => self.company_of(who).collect(),
            None => self.everyone().collect(),
        };
        let those = |is: &dyn Fn((Option<usize>, Option<usize>)) -> bool| {
            known.iter().filter(|&&who| is(self.story.whereabouts(who))).map(|who| who.0).collect()
        };
        let place = |(index, name): (usize, &str)| Place {
            name: name.to_owned(),
            picture: self.work.picture(&format!("place/{index}")),
            there: those(&|(place, _)| place == Some(index)),
            coming: those(&|whereabouts| whereabouts == (None, Some(index))),
        };
        self.drama.places().enumerate().map(place).collect()
    }

    fn sights(&self, who: PersonId, choices: &[Choice]) -> Vec<Sight> {
        let there: Vec<_> = self.company_of(who).collect();
        let is_addressed =
            |other| choices.iter().any(|it| matches!(it.input, Input::Do { to, .. } if to == Some(other)));
        let others = self.everyone().filter(|&it| it != who && (there.contains(&it) || is_addressed(it)));
        let person = |other: PersonId| Sight {
            id: person_id(other),
            name: if other == who { "Yourself" } else { self.name(other) }.to_owned(),
            picture: Some(if there.contains(&other) { self.portrait(other) } else { self.work.portrait(other.0, "") }),
        };
        let mut nouns = self.story.things_before(who, self.drama);
        for noun in choices.iter().filter_map(|choice| choice.thing.as_deref()) {
            nouns.extend(Some(noun).filter(|noun| !nouns.contains(noun)));
        }
        let thing = |noun: &str| Sight {
            id: thing_id(noun),
            name: noun.to_owned(),
            picture: self.drama.kind_of(noun).map(|kind| self.work.picture(&format!("thing/{kind}"))),
        };
        others.chain([who]).map(person).chain(nouns.into_iter().map(thing)).collect()
    }

    fn expressions(&self, who: PersonId) -> Vec<Expression> {
        let own = self.story.inputs().iter().filter(|given| given.who == who);
        let worn = own.rev().find_map(|given| if let Input::Express(worn) = &given.input { Some(worn) } else { None });
        let mut emotions: Vec<_> = self.work.entries().emotion.iter().collect();
        emotions.sort_by(|(_, one), (_, other)| other.pad[0].total_cmp(&one.pad[0]));
        let expressions = emotions.into_iter().filter_map(|(name, emotion)| {
            Some(Expression {
                emotion: name.clone(),
                label: emotion.worn.clone()?,
                picture: self.work.portrait(who.0, &emotion.shows),
                is_worn: worn.is_some_and(|worn| worn.as_ref().is_some_and(|(own, _)| own == name)),
            })
        });
        expressions.collect()
    }
}

pub fn offer(choice: &Choice, who: PersonId) -> Offer {
    let whom = if let Input::Do { to: Some(other), .. } = choice.input { other } else { who };
    let about = choice.thing.as_deref().map(thing_id).into_iter().chain([person_id(whom)]).collect();
    Offer { id: id_of(choice), label: choice.label.clone(), cost: choice.cost, about }
}

/// It does not give the author's name for the action away, which may tell more than the label does.
pub fn id_of(choice: &Choice) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(format!("{:?} {}", choice.input, choice.label).as_bytes()))
}

fn person_id(who: PersonId) -> String {
    format!("person-{}", who.0)
}

fn thing_id(noun: &str) -> String {
    format!("thing-{noun}")
}
