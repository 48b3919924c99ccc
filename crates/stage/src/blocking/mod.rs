//! What a director adds to the directions: the rules of stagecraft, a layout by forces, and the moves that lines imply.
//!
//! Each rule proposes moves with its reasons, and is named in the library so that a set file can adjust it.

mod attention;
mod burdens;
mod craft;
mod crossing;
mod forces;
mod implied;
mod picture;
mod rapport;
mod regroup;
pub(crate) mod rule;
mod secrets;
mod spots;
mod throng;

use footlights_library::Library;
use footlights_library::action::{Kind, Need};
use footlights_world::{Cause, Facing, Line, Origin, PersonId, Point, Posture, Relation, Say, Step, Target, Time};

pub(crate) use spots::Distance;

use crate::boards::Boards;
use crate::interpret::Job;

/// How long the rules leave someone where one of them has put them.
const SETTLED: Time = Time::millis(6000);
/// A line this long is worth arranging the stage for.
const LONG_LINE: Time = Time::millis(6000);

/// Gives the next move that a rule asks for as a line begins, by someone who has not just moved for it.
type Proposal = fn(&Boards, &Speaking, moved: &[PersonId]) -> Option<Move>;

/// In order of precedence, since someone who is moving for one rule is not free for the next.
const PROPOSALS: [(&str, Proposal); 20] = [
    (rule::ASIDE, secrets::take_aside),
    (rule::WHISPER, secrets::close_in),
    (rule::CLEAR_DOORS, craft::leave_the_doorway),
    (rule::PERSONAL_SPACE, craft::give_room),
    (rule::ARRIVAL, implied::meet_the_newcomer),
    (rule::USE_FURNITURE, implied::get_up),
    (rule::QUARREL, implied::quarrel),
    (rule::KEEP_DISTANCE, implied::keep_distance),
    (rule::ADDRESS, implied::join_the_listener),
    (rule::LONG_SPEECH, implied::take_the_stage),
    (rule::NO_UPSTAGING, craft::come_level),
    (rule::USE_FURNITURE, implied::sit_down),
    (rule::NEW_BEAT, implied::new_beat),
    (rule::REGROUP, regroup::on_own_line),
    (rule::FAVOUR_CENTRE, craft::come_in_from_the_edge),
    (rule::IMPORTANCE_DOWNSTAGE, craft::give_the_stage),
    (rule::REGROUP, regroup::dress_the_stage),
    (rule::COUNTER_CROSS, craft::uncover_the_speaker),
    (rule::STAY_OPEN, craft::turn_to_speak),
    (rule::LOOK_AT_SPEAKER, craft::turn_to_listen),
];

/// The rules that may take someone any distance from where the script has put them.
const IMPERATIVE: [&str; 4] = [rule::ASIDE, rule::WHISPER, rule::CLEAR_DOORS, rule::COUNTER_CROSS];

/// A line that is about to be spoken.
pub(crate) struct Speaking<'a> {
    pub line: &'a Line,
    pub say: &'a Say,
    pub library: &'a Library,
}

impl Speaking<'_> {
    fn speaker(&self) -> PersonId {
        self.line.speakers[0]
    }

    fn length(&self) -> Time {
        self.line.end - self.line.start
    }
}

struct Move {
    who: PersonId,
    deed: Deed,
    /// From the start of the line.
    after: Time,
    why: String,
    /// Another rule that has a say in it.
    also: Option<&'static str>,
}

enum Deed {
    Go { to: (Point, Facing), target: Option<Target> },
    Do { action: String, at: Option<(Relation, Target)> },
}

impl Move {
    fn new(who: PersonId, to: (Point, Facing), why: String) -> Self {
        Self { who, deed: Deed::Go { to, target: None }, after: Time::ZERO, why, also: None }
    }

    fn towards(who: PersonId, target: Target, to: (Point, Facing), why: String) -> Self {
        Self { deed: Deed::Go { to, target: Some(target) }, ..Self::new(who, to, why) }
    }

    fn act(who: PersonId, action: &str, at: Option<(Relation, Target)>, why: String) -> Self {
        Self { who, deed: Deed::Do { action: action.to_owned(), at }, after: Time::ZERO, why, also: None }
    }
}

impl Boards {
    pub fn block_line(&mut self, speaking: &Speaking) {
        let Speaking { line, library, .. } = *speaking;
        self.weigh_words(speaking);
        self.come_out_of_hiding(speaking);
        if self.strength(rule::HOLD_FOCUS) < 1.0 {
            self.regroup(line.origin, line.start, None, library);
        }
        for (rule, propose) in PROPOSALS {
            let mut moved = Vec::new();
            // Each move changes where the next can go, so the rule is asked again after every one.
            while self.applies(rule)
                && let Some(next) = propose(self, speaking, &moved).filter(|next| !moved.contains(&next.who))
            {
                moved.push(next.who);
                let strays = matches!(next.deed, Deed::Go { to, .. } if self.strays(next.who, to.0));
                if !strays || IMPERATIVE.contains(&rule) {
                    self.make(next, rule, line.origin, line.start, library);
                }
            }
        }
        self.free_the_hands(speaking);
        self.attend_to(speaking);
        self.move_with_the_words(speaking);
        self.let_go_to_speak(speaking.speaker(), line.start);
        self.feel_the_words(line, speaking.say, library);
        self.fidget(line, library);
    }

    fn make(&mut self, proposed: Move, rule: &'static str, origin: Origin, from: Time, library: &Library) {
        let Move { who, deed, after, why, also } = proposed;
        let mut job = Job::new(who, origin, why, from + after, library);
        (job.cause, job.rules) = (Cause::Stagecraft, [rule].into_iter().chain(also).collect());
        // A move that cannot be made is let go, as the writer did not ask for it.
        let made = match deed {
            Deed::Go { to: (point, facing), target } if point == self.position(who) => {
                job.kind = Kind::Look;
                self.walk_to("walk", point, facing, target, &mut job)
            }
            Deed::Go { to: (point, facing), target } => {
                self.meet(Need::Standing, &mut job).and_then(|()| self.walk_to("walk", point, facing, target, &mut job))
            }
            Deed::Do { action, at } => {
                (job.relation, job.goal) = (at.map_or(Relation::To, |at| at.0), at.map(|at| at.1));
                self.run(&action, &mut job)
            }
        };
        if made.is_ok() && job.kind != Kind::Look {
            self.actors[who.0].stance_held_until = job.clock + SETTLED;
        }
    }

    /// 1 as a rule usually is, and 0 when it is off.
    pub fn strength(&self, rule: &str) -> f32 {
        self.strengths.get(rule).copied().unwrap_or_default()
    }

    pub fn applies(&self, rule: &str) -> bool {
        self.strength(rule) > 0.0
    }

    /// Whether any rule may ever move someone, as things stand.
    fn can_be_moved(&self, who: PersonId) -> bool {
        let is_up = self.stance(who).is_some_and(|stance| match stance.posture {
            Posture::Standing => true,
            Posture::Sitting { .. } => !self.applies(rule::STAY_SEATED),
            _ => false,
        });
        is_up && self.takes_direction(who)
    }

    /// A director's pin wins over every rule, nobody tells a person where to stand, and a group moves its own.
    fn takes_direction(&self, who: PersonId) -> bool {
        let actor = &self.actors[who.0];
        actor.hold.is_none() && !actor.is_in_crowd && self.player != Some(who)
    }

    /// Whether someone is standing idle, and not where a direction or a rule has just put them.
    fn is_at_liberty(&self, who: PersonId, time: Time) -> bool {
        let actor = &self.actors[who.0];
        self.can_be_moved(who) && !actor.is_apart && actor.busy_until.max(actor.stance_held_until) <= time
    }

    /// Whether a point is further than someone should go from a place that they were told to be. The tether pays out
    /// with time, and is let go for the sake of a player.
    fn strays(&self, who: PersonId, point: Point) -> bool {
        const TETHER: f32 = 1.8;
        const METRES_A_SECOND: f32 = 0.004;
        let mark = self.actors[who.0].mark.filter(|mark| mark.is_told && self.player.is_none());
        mark.is_some_and(|mark| {
            let tether = TETHER + (self.story_clock - mark.since) * METRES_A_SECOND;
            mark.at.distance(point) > tether.max(mark.at.distance(self.position(who)))
        })
    }

    /// The step that left someone as they are.
    pub fn last_move(&self, who: PersonId) -> Option<&Step> {
        let moves = self.actors[who.0].moves.iter().rev().map(|&(step, _)| &self.scene.steps[step]);
        moves.into_iter().find(|step| step.kind != Kind::Look)
    }

    /// Whether someone is sitting because a rule sat them, and so may get up for one.
    pub fn sits_by_choice(&self, who: PersonId) -> bool {
        let sat = self.last_move(who).filter(|step| step.kind == Kind::Sit && step.cause == Cause::Stagecraft);
        sat.is_some() && self.takes_direction(who)
    }

    /// The one who is spoken to, if the talk will stay with the two of them for a while.
    fn duologue(&self, speaking: &Speaking) -> Option<PersonId> {
        let line = speaking.line;
        let theirs = |who: &PersonId| line.speakers.contains(who) || line.to == Some(*who);
        // An improviser has no lines to look ahead to, and takes it that the talk will go on.
        let is_known = self.next_speakers.len() >= 2 || self.actors[speaking.speaker().0].is_improvising;
        let goes_on = is_known && self.next_speakers.iter().take(2).all(theirs);
        line.to.filter(|_| goes_on || speaking.length() > LONG_LINE)
    }
}
