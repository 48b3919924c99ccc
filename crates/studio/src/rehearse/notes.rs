//! The notes that a stage manager gives after a run. They are judged from how each cue was taken, and nothing else.

use footlights_world::{PersonId, Point, Time};
use serde::Serialize;
use ts_rs::TS;

use super::words::{self, CheckedWord, WordVerdict};

/// Metres from a mark that still count as on it.
pub const NEAR_ENOUGH: f32 = 0.9;
/// How long the others can be kept waiting for a line, and for business, which has to be found on the stage first.
const LINE_GRACE: Time = Time::millis(3000);
const BUSINESS_GRACE: Time = Time::millis(7000);

/// How a cue was taken.
#[derive(Debug, Clone, PartialEq)]
pub struct Attempt {
    pub who: PersonId,
    pub words: String,
    pub is_line: bool,
    pub due: Time,
    pub taken: Time,
    pub prompts: u32,
    pub delivery: Delivery,
    pub mark: Option<Point>,
    pub stood: Option<Point>,
    /// They stood where the direction itself would have taken them, which is right wherever the mark is.
    pub is_as_directed: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Delivery {
    Given,
    Typed(String),
    LeftOut,
}

#[derive(Debug, Default, Serialize, TS)]
#[ts(rename = "RehearsalNotes")]
pub struct Notes {
    /// In the order of the scene.
    pub faults: Vec<Note>,
    /// What was tested, with how much of it was right.
    pub scores: Vec<Score>,
    /// Sentences on what went well.
    pub praise: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "RehearsalNote")]
pub struct Note {
    /// The line or the direction that it is about.
    pub words: String,
    pub remark: String,
    pub fault: Fault,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[ts(rename = "RehearsalFault")]
pub enum Fault {
    Mark { mark: [f32; 2], stood: [f32; 2] },
    Late,
    LeftOut,
    Prompt,
    Words { checked: Vec<CheckedWord> },
}

#[derive(Debug, Default, Clone, Copy, Serialize, TS)]
#[ts(rename = "RehearsalScore")]
pub struct Score {
    pub name: &'static str,
    pub right: usize,
    pub of: usize,
}

/// For one player's attempts, in order. `landmark` names what is by a point, if anything is.
pub fn judge<'a>(attempts: impl IntoIterator<Item = &'a Attempt>, landmark: impl Fn(Point) -> Option<String>) -> Notes {
    let [mut lines, mut cues, mut marks, mut business] =
        ["Lines", "Cues", "Marks", "Business"].map(|name| Score { name, ..Score::default() });
    let (mut faults, mut spotter) = (Vec::new(), Spotter::default());
    for attempt in attempts {
        let mut note = |(fault, remark)| faults.push(Note { words: attempt.words.clone(), remark, fault });
        let slips: Vec<_> = [left_out(attempt), prompted(attempt), misworded(attempt)].into_iter().flatten().collect();
        (if attempt.is_line { &mut lines } else { &mut business }).count(slips.is_empty());
        slips.into_iter().for_each(&mut note);
        // Typing takes time, and whoever needed a prompt has had their note.
        if attempt.delivery == Delivery::Given && attempt.prompts == 0 {
            let wait = attempt.taken - attempt.due;
            let is_late = wait > if attempt.is_line { LINE_GRACE } else { BUSINESS_GRACE };
            cues.count(!is_late);
            if is_late {
                note((Fault::Late, format!("You kept the others waiting for {:.0} seconds.", wait.seconds())));
            }
        }
        if let Some((mark, stood)) = spotter.miss(attempt, &mut marks) {
            note((Fault::Mark { mark: mark.into(), stood: stood.into() }, way_to(mark, stood, landmark(mark))));
        }
    }
    let praise = [
        (lines, "You got through every line without a prompt."),
        (cues, "You picked up your cues smartly."),
        (marks, "You were on every mark."),
        (business, "You left out none of your business."),
    ];
    let tested = praise.into_iter().filter(|(score, _)| score.of > 0);
    Notes {
        faults,
        scores: tested.clone().map(|(score, _)| score).collect(),
        praise: tested.filter(|(score, _)| score.right == score.of).map(|(_, words)| words.to_owned()).collect(),
    }
}

fn left_out(attempt: &Attempt) -> Option<(Fault, String)> {
    let what = if attempt.is_line { "line" } else { "business" };
    (attempt.delivery == Delivery::LeftOut).then(|| (Fault::LeftOut, format!("You left this {what} out.")))
}

fn prompted(attempt: &Attempt) -> Option<(Fault, String)> {
    match attempt.prompts {
        0 => None,
        1 => Some((Fault::Prompt, "You took a prompt.".to_owned())),
        many => Some((Fault::Prompt, format!("You took {many} prompts."))),
    }
}

fn misworded(attempt: &Attempt) -> Option<(Fault, String)> {
    let Delivery::Typed(typed) = &attempt.delivery else { return None };
    let checked = words::check(&attempt.words, typed);
    let count = |verdict| checked.iter().filter(|word| word.verdict == verdict).count();
    let remark = match count(WordVerdict::Dropped).max(count(WordVerdict::Added)) {
        0 => return None,
        1 => "You had one word wrong.".to_owned(),
        many => format!("You had {many} words wrong."),
    };
    Some((Fault::Words { checked }, remark))
}

/// Left and right are the actor's own, as they face the audience.
fn way_to(mark: Point, stood: Point, landmark: Option<String>) -> String {
    let way = mark - stood;
    let along = |distance: f32, [less, more]: [&'static str; 2]| {
        (distance.abs() > way.length() * 0.38).then_some(if distance < 0.0 { less } else { more })
    };
    let ways = [along(way.y, ["downstage", "upstage"]), along(way.x, ["stage right", "stage left"])];
    let ways = ways.into_iter().flatten().collect::<Vec<_>>().join(" and ");
    let by = landmark.map(|name| format!(", by the {name}")).unwrap_or_default();
    format!("You were {:.1} m off your mark. It is further {ways}{by}.", way.length())
}

/// Follows a player from mark to mark, so that one that is missed for a whole page gets one note.
#[derive(Default)]
struct Spotter {
    mark: Option<Point>,
    is_missed: bool,
    /// Where a direction put them, for this mark.
    allowed: Option<Point>,
}

impl Spotter {
    /// The mark and where they stood, if this is the first that they have been off it.
    fn miss(&mut self, attempt: &Attempt, score: &mut Score) -> Option<(Point, Point)> {
        let (mark, stood) = attempt.mark.zip(attempt.stood).filter(|_| attempt.delivery != Delivery::LeftOut)?;
        if self.mark.is_none_or(|last| last.distance(mark) > NEAR_ENOUGH / 2.0) {
            *self = Self { mark: Some(mark), ..Self::default() };
            score.count(true);
        }
        if attempt.is_as_directed {
            self.allowed = Some(stood);
        }
        let is_on = [mark].iter().chain(&self.allowed).any(|place| place.distance(stood) <= NEAR_ENOUGH);
        if is_on || std::mem::replace(&mut self.is_missed, true) {
            return None;
        }
        score.right -= 1;
        Some((mark, stood))
    }
}

impl Score {
    fn count(&mut self, is_right: bool) {
        self.right += usize::from(is_right);
        self.of += 1;
    }
}
