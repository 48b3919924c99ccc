//! A story in outline. This is a line of the JSON Lines format in docs/story-logs.md. Times are in seconds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub const FORMAT: u32 = 1;
/// The most actions, sub-scenes, or points of a curve.
const MOST_ITEMS: usize = 100_000;
const MOST_CURVES: usize = 256;
/// No time or value is further from 0.
const LARGEST: f32 = 1e9;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Log {
    pub format: u32,
    pub id: String,
    pub ending: Option<String>,
    /// Anything else that stories can be told apart by, such as who played them.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: BTreeMap<String, String>,
    pub length: f32,
    /// When the ending starts to be played out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending_at: Option<f32>,
    pub actions: Vec<Action>,
    pub scenes: Vec<SubScene>,
    /// This and the other curves are sampled evenly, from the start to the end.
    pub tension: Vec<f32>,
    /// One for each person's feeling for another.
    pub feelings: BTreeMap<String, Vec<f32>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub curves: BTreeMap<String, Vec<f32>>,
    /// The rest is only for a drama's own stories: the rules that fired, and the indices of the passages that were played.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub passages: Vec<u32>,
    /// What its player chose, and when.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<(f32, String)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Action {
    /// Actions that have none are a second apart.
    pub time: Option<f32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub end: Option<f32>,
    #[serde(default)]
    pub who: String,
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// Nobody in the story chose it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub scripted: bool,
}

/// A stretch in which neither the lead's place nor their company changes. It lasts until the next.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SubScene {
    pub time: f32,
    #[serde(default)]
    pub place: String,
    /// The lead is first.
    #[serde(default)]
    pub people: Vec<String>,
}

impl Log {
    /// Reads one line, or says what is wrong with it. What has been left out is filled in.
    pub fn parse(line: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<u64>,
        }
        let fault = |error: serde_json::Error| error.to_string().replace("line 1 column", "column");
        if !line.trim_ascii_start().starts_with(b"{") {
            return Err("it is not a JSON object".into());
        }
        match serde_json::from_slice::<Header>(line).map_err(fault)?.format {
            Some(format) if format > FORMAT.into() => {
                Err(format!("it is in format {format}, which is for a newer Footlights"))
            }
            _ => serde_json::from_slice::<Self>(line).map_err(fault)?.completed(),
        }
    }

    pub fn to_line(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }

    /// The value of a label. `ending` is one.
    pub fn label(&self, key: &str) -> Option<&str> {
        if key == "ending" { self.ending.as_deref() } else { self.labels.get(key).map(String::as_str) }
    }

    /// When the part ends that it may be clustered by.
    pub fn cut(&self) -> f32 {
        self.ending_at.unwrap_or(f32::INFINITY)
    }

    /// Those that start before its ending, each with when it ends.
    pub fn sub_scenes(&self) -> impl Iterator<Item = (&SubScene, f32)> {
        let ends = self.scenes.iter().skip(1).map(|next| next.time).chain([self.length]);
        self.scenes.iter().zip(ends).filter(|(it, _)| it.time < self.cut()).map(|(it, end)| (it, end.min(self.cut())))
    }

    /// The points of one of its curves that come before its ending.
    pub fn before_the_ending<'c>(&self, curve: &'c [f32]) -> &'c [f32] {
        let share = (self.cut() / self.length.max(f32::EPSILON)).clamp(0.0, 1.0);
        &curve[..((curve.len().saturating_sub(1) as f32 * share) as usize + 1).min(curve.len())]
    }

    fn completed(mut self) -> Result<Self, String> {
        let curves = || self.feelings.values().chain(self.curves.values()).chain([&self.tension]);
        let longest = curves().map(Vec::len).chain([self.actions.len(), self.scenes.len()]).max().unwrap_or(0);
        if longest == 0 {
            return Err("it has no `actions`, `scenes` or curves".into());
        } else if longest > MOST_ITEMS || curves().count() > MOST_CURVES {
            return Err(format!("a story may have up to {MOST_CURVES} curves, and {MOST_ITEMS} of anything else"));
        }
        let times = self.actions.iter().flat_map(|it| [it.time, it.end]).chain([self.ending_at, Some(self.length)]);
        let times: Vec<_> = times.flatten().chain(self.scenes.iter().map(|scene| scene.time)).collect();
        if times.iter().any(|time| !(0.0..LARGEST).contains(time)) || curves().flatten().any(|it| it.abs() > LARGEST) {
            return Err("it has a time below 0, or a number that is too large".into());
        }
        let mut last = -1.0;
        for action in &mut self.actions {
            last = *action.time.get_or_insert(last + 1.0);
        }
        self.actions.sort_by(|one, other| one.start().total_cmp(&other.start()));
        self.scenes.sort_by(|one, other| one.time.total_cmp(&other.time));
        let untimed = if self.length == 0.0 && last <= 0.0 { longest as f32 } else { last };
        Ok(Self { format: FORMAT, length: times.into_iter().fold(untimed, f32::max), ..self })
    }
}

impl Action {
    pub fn start(&self) -> f32 {
        self.time.unwrap_or_default()
    }
}

impl SubScene {
    /// Such as "Felix with Greta: the park".
    pub fn name(&self) -> String {
        let people = match self.people.split_first() {
            Some((lead, [])) => format!("{lead} alone"),
            Some((lead, others)) => format!("{lead} with {}", others.join(" and ")),
            None => String::new(),
        };
        Vec::from_iter([people.as_str(), &self.place].into_iter().filter(|it| !it.is_empty())).join(": ")
    }
}

/// The value at some share of the way along a curve.
pub fn sample(curve: &[f32], share: f32) -> f32 {
    let place = share.clamp(0.0, 1.0) * curve.len().saturating_sub(1) as f32;
    let [before, after] = [place.floor(), place.ceil()].map(|at| curve.get(at as usize).copied().unwrap_or_default());
    before + (after - before) * place.fract()
}

/// A curve stretched or squeezed to so many points, each the mean of those that it stands for.
pub fn stretched(curve: &[f32], points: usize) -> impl Iterator<Item = f32> {
    (0..points).map(move |point| match &curve[curve.len() * point / points..curve.len() * (point + 1) / points] {
        [] => sample(curve, (point as f32 + 0.5) / points as f32),
        own => own.iter().sum::<f32>() / own.len() as f32,
    })
}
