//! The moves that lines imply, which keep a scene with no directions from being a row of statues.
//!
//! The stiller the stage has been, the less reason a move needs. Someone whom the writer is directing is left to that.

use footlights_library::action::Kind;
use footlights_library::stagecraft::{Aim, Register, Response, Talker};
use footlights_world::{Facing, PersonId, Point, Prompted, Relation, Target, Thing, ThingId, Time, same_name};

use super::craft::go_to;
use super::spots::rings;
use super::{Distance, LONG_LINE, Move, Speaking, rule};
use crate::boards::{Boards, cheapest};

/// Two people further apart than this are calling across the room.
const EARSHOT: f32 = 3.6;
/// The seconds for which the stage must have been still before a move is made for a quarrel, to sit, or for less.
const BEFORE_A_QUARREL: f32 = 6.0;
const BEFORE_SITTING: f32 = 14.0;
const BEFORE_A_NEW_BEAT: f32 = 26.0;
/// The metres by which two must be too near or too far for it to show; and the heat of a quarrel that is over.
const NOTICEABLE: f32 = 0.3;
const COOLED: f32 = 0.15;
/// A speech moves on about this often, and not in its last few seconds.
const THOUGHT: f32 = 21.0;
const LAST_WORDS: Time = Time::millis(4500);
/// The seconds after a direction for which its actor is still the writer's.
const DIRECTED: f32 = 24.0;

impl Boards {
    /// The seconds of the story since anyone moved, as a rule of this strength counts them.
    fn stillness(&self, rule: &str) -> f32 {
        (self.story_clock - self.stirred_at) * self.strength(rule) * self.tempo
    }

    fn is_being_directed(&self, who: PersonId) -> bool {
        let actor = &self.actors[who.0];
        actor.directed_at.is_some_and(|then| self.story_clock - then < DIRECTED)
            || actor.next_move.is_some_and(|(_, soon)| soon < 4)
    }

    /// Whether the speaker is free to move for a slight reason.
    fn may_wander(&self, speaking: &Speaking) -> bool {
        let speaker = speaking.speaker();
        self.is_at_liberty(speaker, speaking.line.start) && !self.is_being_directed(speaker) && is_open(speaking)
    }

    fn distance(&self, one: PersonId, other: PersonId) -> f32 {
        self.position(one).distance(self.position(other))
    }

    /// Makes the moves that come in the course of a line: at the words that ask for them, and as its thought turns.
    pub(super) fn move_with_the_words(&mut self, speaking: &Speaking) {
        let Speaking { line, say, library } = *speaking;
        let mut turns =
            line.words.windows(2).filter(|pair| pair[0].text.ends_with(['.', '!', '?', ';', ':'])).peekable();
        let mut promptings = say.promptings.iter().peekable();
        let mut last_moved = -self.stillness(rule::LONG_SPEECH).min(THOUGHT / 2.0);
        // Each move starts from where the last one ends, so they are planned in the order of the words.
        for word in &line.words {
            if turns.next_if(|pair| pair[1].start <= word.start).is_some()
                && (word.start.seconds() - last_moved) * self.strength(rule::LONG_SPEECH) > THOUGHT * self.formality
                && let Some(next) = self.turn_of_thought(speaking, word.start)
            {
                self.make(next, rule::LONG_SPEECH, line.origin, line.start, library);
                last_moved = word.start.seconds();
                self.stirred_at += last_moved;
            }
            while let Some(prompted) = promptings.next_if(|it| line.words[it.words.start].start <= word.start) {
                let prompting = library.prompting.get(&prompted.prompting).filter(|prompting| !prompting.faint);
                for response in prompting.iter().flat_map(|prompting| &prompting.moves) {
                    if let Some(next) =
                        self.respond(speaking, prompted, response).filter(|_| self.applies(rule::TAKE_THE_HINT))
                    {
                        self.make(next, rule::TAKE_THE_HINT, line.origin, line.start, library);
                    }
                }
            }
        }
    }

    /// What the speaker or the listener does about some words, unless it is so already or the script is about to say.
    fn respond(&self, speaking: &Speaking, prompted: &Prompted, response: &Response) -> Option<Move> {
        let (speaker, listener) = (speaking.speaker(), speaking.line.to?);
        let words = &speaking.line.words[prompted.words.clone()];
        let (who, other, after) = match response.by {
            Talker::Speaker => (speaker, listener, words.first()?.start),
            Talker::Listener => (listener, speaker, words.last()?.end + Time::millis(400)),
        };
        let (kind, actor) = (speaking.library.action.get(&response.action)?.kind, &self.actors[who.0]);
        let talking = self.talking_distance(who, other);
        let is_called_for = match (kind, response.aim) {
            (Kind::Stand, _) => !self.is_standing(who),
            (Kind::Move, Some(Aim::To)) => self.distance(who, other) > talking * 1.4,
            (Kind::Move, Some(Aim::Away)) => self.distance(who, other) < talking * 1.6,
            _ => true,
        };
        // Being told to is reason enough for someone seated to get up.
        let is_able =
            kind == Kind::Stand || self.can_be_moved(who) || (response.by == Talker::Listener && kind == Kind::Move);
        let is_free = self.takes_direction(who)
            && self.stance(other).is_some()
            && (kind != Kind::Touch
                || (self.can_be_moved(other) && self.actors[other.0].next_move.is_none_or(|it| it.1 > 1)))
            && actor.busy_until <= speaking.line.start + after + Time::millis(1000)
            && actor.next_move.is_none_or(|(next, soon)| soon > 1 && (next != Kind::Sit || kind != Kind::Sit));
        let said = words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
        let why = response.why.replace("{actor}", self.name(who)).replace("{other}", self.name(other));
        let why = why.replace("{words}", said.trim_matches(|mark: char| !mark.is_alphanumeric()));
        let at = response
            .aim
            .map(|aim| (if aim == Aim::To { Relation::To } else { Relation::AwayFrom }, Target::Person(other)));
        (is_called_for && is_able && is_free).then(|| Move { after, ..Move::act(who, &response.action, at, why) })
    }

    /// A speaker who is with the listener takes a thought away, and one who is away brings the next one back.
    fn turn_of_thought(&self, speaking: &Speaking, after: Time) -> Option<Move> {
        let (speaker, line) = (speaking.speaker(), speaking.line);
        if line.start + after + LAST_WORDS > line.end || !self.is_at_liberty(speaker, line.start + after) {
            return None;
        }
        let opening = line.words.iter().skip_while(|word| word.start < after).take(4).map(|word| word.text.as_str());
        let opening = opening.collect::<Vec<_>>().join(" ");
        let (name, opening) = (self.name(speaker), opening.trim_end_matches(|mark: char| !mark.is_alphanumeric()));
        let next = match line.to.filter(|&to| self.distance(speaker, to) > self.talking_distance(speaker, to) * 1.6) {
            Some(to) => {
                let why = format!("{name} brings the speech back to {} on \"{opening}\".", self.name(to));
                go_to(self, speaker, to, Distance::Talking, why)?
            }
            None => {
                let why = format!("{name} moves as the thought turns, on \"{opening}\".");
                Move::new(speaker, self.spot_to_think(speaker, line.to)?, why)
            }
        };
        Some(Move { after, ..next })
    }

    /// A few steps off, facing out: away from a listener, or else across the middle of the stage.
    fn spot_to_think(&self, who: PersonId, listener: Option<PersonId>) -> Option<(Point, Facing)> {
        let (here, floor, left) = (self.position(who), self.place_of(who).floor(), self.place_left(who));
        let home = floor.centre - Point::Y * floor.half.y * 0.3 * self.scene.set.shape.frontality();
        let point = self.best(who, rings(here, &[1.1, 1.6, 2.2]), |point| {
            let apart = listener.map_or(0.0, |listener| (self.position(listener).distance(point) - 2.8).abs());
            let retraced = left.map_or(0.0, |left| (1.0 - left.distance(point)).max(0.0));
            f32::from(self.strays(who, point)) * 20.0
                + apart * 1.5
                + retraced * 2.0
                + ((point - home) / floor.half).length_squared() * 3.0
        });
        let out = self.facing_out(point).lerp(Facing::along(point - here), 0.15);
        (point.distance(here) > 0.8).then_some((point, out))
    }

    /// The nearest piece that someone could stand at and still be in the scene.
    fn piece_to_visit(&self, who: PersonId, is_wanted: impl Fn(&Thing) -> bool) -> Option<(ThingId, (Point, Facing))> {
        let here = self.position(who);
        let pieces =
            self.things().filter(|(_, thing)| thing.grip.is_none() && thing.doorway.is_none() && is_wanted(thing));
        let pieces = pieces.map(|(id, thing)| (id, thing.footprint().distance(here)));
        let (id, _) = cheapest(pieces.filter(|(_, away)| (1.2..3.5).contains(away)), |&(_, away)| away)?;
        let (point, _) = self.spot_by(who, Target::Thing(id), Relation::Beside, Distance::Talking)?;
        let is_new = self.place_left(who).is_none_or(|left| left.distance(point) > 0.8);
        let is_seen = self.hidden_share(who, &self.standing_at(point)) < 0.2;
        (is_new && is_seen).then(|| (id, (point, self.facing_company(who, point))))
    }
}

fn is_open(speaking: &Speaking) -> bool {
    speaking.say.manner.register == Register::Open
}

/// Whoever first speaks to a newcomer goes to meet them, and anyone who had sat down gets up for a greater one.
pub(super) fn meet_the_newcomer(boards: &Boards, speaking: &Speaking, moved: &[PersonId]) -> Option<Move> {
    let is_new =
        |who: PersonId| boards.actors[who.0].entrance.is_some_and(|(_, then)| boards.story_clock - then < 10.0);
    let (speaker, line) = (speaking.speaker(), speaking.line);
    let newcomer = line.to.into_iter().chain([speaker]).find(|&who| is_new(who) && is_open(speaking))?;
    let rank = |who: PersonId| boards.scene.company[who.0].importance;
    let sitter = boards.others(newcomer).map(|(other, _)| other).find(|&other| {
        !moved.contains(&other) && boards.sits_by_choice(other) && (other == speaker || rank(other) > rank(newcomer))
    });
    if let Some(sitter) = sitter {
        let why = format!("{} gets up for {}, who has just come.", boards.name(sitter), boards.name(newcomer));
        return Some(Move::act(sitter, "stand", None, why));
    }
    let reach =
        boards.talking_distance(speaker, newcomer) * (1.0 + 0.5 * boards.roominess() / boards.strength(rule::ARRIVAL));
    let is_due = !is_new(speaker) && boards.may_wander(speaking) && boards.distance(speaker, newcomer) > reach;
    let why = format!("{} goes to meet {}, who has just come.", boards.name(speaker), boards.name(newcomer));
    is_due.then(|| go_to(boards, speaker, newcomer, Distance::Talking, why))?
}

pub(super) fn quarrel(boards: &Boards, speaking: &Speaking, _: &[PersonId]) -> Option<Move> {
    let (speaker, other) = (speaking.speaker(), speaking.line.to?);
    let [own, theirs] = [speaker, other].map(|who| boards.actors[who.0].heat * boards.strength(rule::QUARREL));
    if own.max(theirs) < 0.9 || boards.stillness(rule::QUARREL) < BEFORE_A_QUARREL || !boards.may_wander(speaking) {
        return None;
    }
    let (name, other_name) = (boards.name(speaker), boards.name(other));
    if boards.distance(speaker, other) < boards.talking_distance(speaker, other) * 1.25 {
        let why = format!("{name} breaks away from {other_name} in the quarrel.");
        return Some(Move::act(speaker, "cross", Some((Relation::AwayFrom, Target::Person(other))), why));
    }
    let why = format!("{name} is angry, and bears down on {other_name}.");
    (own >= theirs).then(|| go_to(boards, speaker, other, Distance::Talking, why))?
}

/// A speaker draws near or draws off, to the distance that the feeling between two minds has come to ask for.
pub(super) fn keep_distance(boards: &Boards, speaking: &Speaking, _: &[PersonId]) -> Option<Move> {
    let (speaker, other) = (speaking.speaker(), speaking.line.to?);
    let is_free = boards.is_felt(speaker, other)
        && is_open(speaking)
        && boards.is_standing(other)
        && boards.is_at_liberty(speaker, speaking.line.start)
        && boards.stillness(rule::KEEP_DISTANCE) >= BEFORE_A_QUARREL;
    let (here, theirs) = (boards.position(speaker), is_free.then(|| boards.position(other))?);
    let wanted = boards.talking_distance(speaker, other);
    let amiss = |point: Point| point.distance(theirs) - wanted;
    // Whatever is felt in the moment comes first: nobody is drawn nearer in a quarrel, or backs off in delight.
    let mood = boards.mood_of(speaker, speaking.line.start).map(|mood| &mood.feeling);
    let feeling = speaking.say.manner.feeling.as_ref().or(mood).and_then(|it| speaking.library.feeling.get(it));
    let (rapport, pleasure) = (boards.rapport(speaker, other), feeling.map_or(0.0, |feeling| feeling.pad[0]));
    let is_at_peace = pleasure >= 0.0 && boards.actors[speaker.0].heat + boards.actors[other.0].heat < COOLED;
    let reason = match amiss(here) {
        gap if gap > NOTICEABLE && rapport > 0.0 && is_at_peace => "is drawn to {other}, and comes nearer",
        gap if gap < -NOTICEABLE && rapport < 0.0 && pleasure <= 0.0 => "has cooled towards {other}, and draws off",
        _ => return None,
    };
    let point = boards.spot_by(speaker, Target::Person(other), Relation::To, Distance::Talking)?.0;
    let why = format!("{} {}.", boards.name(speaker), reason.replace("{other}", boards.name(other)));
    let is_straight = (point - theirs).dot(here - theirs) > 0.0;
    let to = (point, boards.open_out(Facing::along(theirs - point)));
    (is_straight && amiss(point).abs() < amiss(here).abs() / 2.0).then(|| Move::new(speaker, to, why))
}

pub(super) fn join_the_listener(boards: &Boards, speaking: &Speaking, _: &[PersonId]) -> Option<Move> {
    let (speaker, listener) = (speaking.speaker(), boards.duologue(speaking)?);
    let is_far = boards.distance(speaker, listener) * boards.strength(rule::ADDRESS) > EARSHOT * boards.roominess();
    let why = format!("{} goes to {}, who is too far off to talk to.", boards.name(speaker), boards.name(listener));
    (is_far && boards.may_wander(speaking) && speaking.length() > Time::millis(2000))
        .then(|| go_to(boards, speaker, listener, Distance::Talking, why))?
}

/// A soliloquy is spoken from the middle of the stage.
pub(super) fn take_the_stage(boards: &Boards, speaking: &Speaking, _: &[PersonId]) -> Option<Move> {
    let (speaker, line) = (speaking.speaker(), speaking.line);
    let is_alone = line.to.is_none() && is_open(speaking) && speaking.length() > LONG_LINE;
    let to = (is_alone && boards.is_at_liberty(speaker, line.start)).then(|| boards.spot_in_company(speaker))?;
    let why = format!("{} is alone, and takes the stage.", boards.name(speaker));
    (to.0.distance(boards.position(speaker)) > 1.5).then(|| Move::new(speaker, to, why))
}

pub(super) fn sit_down(boards: &Boards, speaking: &Speaking, _: &[PersonId]) -> Option<Move> {
    let (speaker, listener) = (speaking.speaker(), speaking.line.to?);
    let [actor, other] = [speaker, listener].map(|who| &boards.actors[who.0]);
    let goes_on = boards.next_speakers.iter().filter(|&&next| next == speaker).count() >= 4;
    let is_seat_wanted = boards.actors.iter().any(|actor| actor.next_move.is_some_and(|(kind, _)| kind == Kind::Sit));
    let seated = boards.others(speaker).filter(|&(other, _)| !boards.is_standing(other)).count();
    let is_fitting = goes_on
        && actor.heat + other.heat < 0.3
        && actor.next_move.is_none_or(|(_, soon)| soon > 12)
        && other.next_move.is_none_or(|(kind, soon)| kind != Kind::Exit || soon > 6)
        && actor.rose_at.is_none_or(|then| boards.story_clock - then > 150.0)
        && !is_seat_wanted
        && !(boards.defers(speaker, listener) && boards.is_standing(listener))
        && seated * 2 <= boards.others(speaker).count()
        && boards.stillness(rule::USE_FURNITURE) > BEFORE_SITTING * boards.formality.powi(3)
        && (Time::millis(2500)..LONG_LINE.scaled(2.5)).contains(&speaking.length())
        && boards.may_wander(speaking);
    let seat = is_fitting.then(|| boards.seat_for_a_talk(speaker, listener))??;
    let (name, other) = (boards.name(speaker), boards.name(listener));
    let why = format!("{name} settles on the {} for a long talk with {other}.", boards.thing(seat).name);
    Some(Move::act(speaker, "sit", Some((Relation::On, Target::Thing(seat))), why))
}

pub(super) fn get_up(boards: &Boards, speaking: &Speaking, _: &[PersonId]) -> Option<Move> {
    let (speaker, line) = (speaking.speaker(), speaking.line);
    let actor = Some(&boards.actors[speaker.0]).filter(|actor| actor.stance_held_until <= line.start)?;
    let reason = match () {
        () if !boards.sits_by_choice(speaker) => return None,
        () if actor.heat > 0.6 => "is too angry to sit",
        () if speaking.length() > LONG_LINE.scaled(3.0) => "gets up for a long speech",
        () if line.to.is_none() && is_open(speaking) => "is left alone, and gets up",
        () if boards.stillness(rule::USE_FURNITURE) > BEFORE_A_NEW_BEAT * 2.0 => "gets up as the talk takes a new turn",
        () => return None,
    };
    Some(Move::act(speaker, "stand", None, format!("{} {reason}.", boards.name(speaker))))
}

/// After a long stillness, the first slight reason in a line is enough.
pub(super) fn new_beat(boards: &Boards, speaking: &Speaking, _: &[PersonId]) -> Option<Move> {
    let Speaking { line, say, library } = *speaking;
    let (speaker, listener, stillness) = (speaking.speaker(), line.to?, boards.stillness(rule::NEW_BEAT));
    if stillness < BEFORE_A_NEW_BEAT || speaking.length() < Time::millis(1800) || !boards.may_wander(speaking) {
        return None;
    }
    let (name, other) = (boards.name(speaker), boards.name(listener));
    let visit = |(id, to): (ThingId, _), why: &str| {
        Move::towards(speaker, Target::Thing(id), to, format!("{name} {why} the {}.", boards.thing(id).name))
    };
    let spoken_of =
        || boards.piece_to_visit(speaker, |thing| line.words.iter().any(|word| same_name(&word.text, &thing.name)));
    let prompted = || {
        say.promptings.iter().take_while(|prompted| prompted.words.start < 8).find_map(|prompted| {
            let prompting = library.prompting.get(&prompted.prompting).filter(|prompting| prompting.faint)?;
            boards.respond(speaking, prompted, prompting.moves.first()?)
        })
    };
    let is_apart = boards.distance(speaker, listener) > boards.talking_distance(speaker, listener) * 1.5;
    let asks = line.words.last().is_some_and(|word| word.text.contains('?'));
    let approach = || {
        let why = if asks {
            format!("{name} takes a question to {other}.")
        } else {
            format!("{name} comes to make a point to {other}.")
        };
        is_apart.then(|| go_to(boards, speaker, listener, Distance::Talking, why))?
    };
    let muse = || {
        let is_standing_piece = |thing: &Thing| {
            // A window is worth going to, but not a picture or a torch.
            let is_substantial = thing.solid || (thing.at.z < 1.1 && thing.size.x > 0.9);
            let is_in_earshot = thing.footprint().distance(boards.position(listener)) < EARSHOT;
            thing.seats.is_empty() && thing.at.z + thing.size.z > 0.6 && is_substantial && is_in_earshot
        };
        let to_a_piece =
            boards.piece_to_visit(speaker, is_standing_piece).map(|piece| visit(piece, "takes a new thought to"));
        let why = format!("{name} moves off from {other} to think it over.");
        to_a_piece.or_else(|| Some(Move::new(speaker, boards.spot_to_think(speaker, Some(listener))?, why)))
    };
    let has_a_thought = !asks
        && !boards.defers(speaker, listener)
        && (speaking.length() > Time::millis(4000) || stillness > BEFORE_A_NEW_BEAT * 1.5);
    (spoken_of().map(|piece| visit(piece, "speaks of, and goes to,")))
        .or_else(prompted)
        .or_else(approach)
        .or_else(|| has_a_thought.then(muse)?)
}
