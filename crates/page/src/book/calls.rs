//! Numbers the light, sound and fly cues, and puts a standby ahead of each.

use footlights_world::{Cause, Department, PlayedScene, TechnicalCue, Time};

use super::text::{Anchor, Script};

/// How much warning an operator is given.
const WARNING: Time = Time::millis(20_000);
/// Cues that come within this time of the first of them are stood by together.
const SEQUENCE: Time = Time::millis(20_000);
const MOST_STOOD_BY: usize = 6;

/// Something that the stage manager says.
pub(super) struct Call<'a> {
    pub anchor: Anchor,
    /// "LX 4" for a go, and "LX 4, SQ 2" for a standby.
    pub label: String,
    /// A standby has none.
    pub cue: Option<&'a TechnicalCue>,
    /// Which of the book's spreads it is on, once it has been laid out.
    pub spread: usize,
}

/// How many cues of each department there have been. The numbers run on from scene to scene.
#[derive(Default)]
pub(super) struct Series([usize; Department::ALL.len()]);

impl Series {
    /// The calls of the next scene, in the order of its script.
    pub fn calls<'a>(&mut self, scene: &'a PlayedScene, script: &Script) -> Vec<Call<'a>> {
        let anchor = |cue: &TechnicalCue| match script.written_at(cue.origin) {
            Some(anchor) if cue.cause == Cause::Direction => anchor,
            _ if cue.start == Time::ZERO => Anchor::HEADING,
            _ => script.end(),
        };
        let mut cues: Vec<_> = scene.cues.iter().map(|cue| (anchor(cue), cue)).collect();
        cues.sort_by_key(|&(anchor, _)| anchor);

        let (mut calls, mut rest) = (Vec::new(), &cues[..]);
        while let Some(&(first, cue)) = rest.first() {
            let close = rest.iter().take(MOST_STOOD_BY).take_while(|(_, it)| it.start <= cue.start + SEQUENCE);
            let sequence;
            (sequence, rest) = rest.split_at(close.count());
            let goes: Vec<_> = sequence.iter().map(|&(anchor, cue)| self.go(anchor, cue)).collect();
            let label = goes.iter().map(|go| go.label.as_str()).collect::<Vec<_>>().join(", ");
            let anchor = script.reached_at(cue.start - WARNING).min(first);
            calls.push(Call { anchor, label, cue: None, spread: 0 });
            calls.extend(goes);
        }
        calls.sort_by_key(|call| call.anchor);
        calls
    }

    fn go<'a>(&mut self, anchor: Anchor, cue: &'a TechnicalCue) -> Call<'a> {
        let count = &mut self.0[cue.department as usize];
        *count += 1;
        Call { anchor, label: format!("{}\u{a0}{count}", abbreviation(cue.department)), cue: Some(cue), spread: 0 }
    }
}

fn abbreviation(department: Department) -> &'static str {
    match department {
        Department::Light => "LX",
        Department::Sound => "SQ",
        Department::Fly => "FLY",
    }
}
