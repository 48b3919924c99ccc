//! Light cues: fades, blackouts, the curtain and changes of hour.

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_library::lighting::{Effect, LightCue};
use footlights_world::{Cause, Hour, Intent, Light, LightChange, Origin, PlayedScene, Request, Time};

use crate::boards::Boards;
use crate::live::Cue;

/// How long the stage stays dark at the least.
const DARK: Time = Time::millis(1400);
/// How long the lights take to come back when the script forgets them.
const RETURN: Time = Time::millis(700);

impl Boards {
    /// Makes the change of light that a cue's words ask for, if they ask for one.
    pub fn light_cue(&mut self, intent: &Intent, start: Time, library: &Library) -> Option<Cue> {
        let (Request::Act(act), origin) = (&intent.request, intent.origin) else { return None };
        library.action.get(&act.action).filter(|action| action.kind == Kind::Cue)?;
        let cue = library.light_cue_in(&act.words)?.cue;
        let end = start + Time::from_seconds(cue.seconds / act.manner.tempo.clamp(0.4, 2.0));
        let to = light_of(cue)?;
        let is_dark = self.scene.lights_at(start).level == 0.0;
        self.scene.lights.push(LightChange { start, end, to, origin });
        // "Dawn" after a blackout is what the lights come up on.
        if is_dark && matches!(to, Light::Hour(_)) {
            self.scene.lights.push(LightChange { start, end, to: Light::Level(1.0), origin });
        }
        let resumes = match to {
            _ if hides_the_stage(to) && !is_dark => end + DARK,
            // The play goes on while the sky changes.
            Light::Hour(_) => start.towards(end, 0.5),
            _ => end,
        };
        Some(Cue::between(start, resumes))
    }
}

/// Adds the change that a transition such as "CURTAIN" asks for. It takes no time from the play, so it is over `by`
/// the time that whatever follows begins.
pub fn add_transition(scene: &mut PlayedScene, words: &str, origin: Origin, by: Time, library: &Library) {
    const LONGEST: Time = Time::millis(1300);
    let Some(cue) = library.light_cue_in(words).map(|call| call.cue) else { return };
    let end = if by < scene.length { by - RETURN } else { by - Time::millis(200) }.max(Time::ZERO);
    let start = (end - Time::from_seconds(cue.seconds).min(LONGEST)).max(Time::ZERO);
    // A "LIGHTS UP" that nothing follows is for the next scene, which fades in by itself.
    let to = light_of(cue).filter(|&to| by < scene.length || hides_the_stage(to));
    scene.lights.extend(to.map(|to| LightChange { start, end, to, origin }));
}

/// Puts the changes in order, and supplies what a script takes for granted: that the stage is dark before the lights
/// first come up on it, and that they come back if the play goes on after a blackout.
pub fn complete(scene: &mut PlayedScene) {
    scene.lights.sort_by_key(|change| change.start);
    let steps = scene.steps.iter().filter(|step| step.cause == Cause::Direction).map(|step| step.start);
    let events: Vec<_> = steps.chain(scene.lines.iter().map(|line| line.start)).collect();
    let unasked = |start, end, to| LightChange { start, end, to, origin: Origin::default() };
    let mut supplied = Vec::new();
    let ends = [[Light::Level(0.0), Light::Level(1.0)], [true, false].map(|down| Light::Curtain { down })];
    for [hidden, shown] in ends {
        let is_alike = |change: &&LightChange| std::mem::discriminant(&change.to) == std::mem::discriminant(&shown);
        let own: Vec<_> = scene.lights.iter().filter(is_alike).collect();
        if own.first().is_some_and(|first| first.to == shown && events.iter().all(|&at| at >= first.start)) {
            supplied.push(unasked(Time::ZERO, Time::ZERO, hidden));
        }
        for (index, change) in own.iter().enumerate().filter(|(_, change)| change.to == hidden) {
            let later = own.get(index + 1);
            let is_forgotten = |&at: &Time| later.is_none_or(|later| later.to == hidden && at + RETURN < later.start);
            if let Some(next) = events.iter().copied().filter(|&at| at >= change.end).min().filter(is_forgotten) {
                let start = (next - RETURN).max(change.end);
                supplied.push(unasked(start, start + RETURN, shown));
            }
        }
    }
    scene.lights.splice(..0, supplied);
    scene.lights.sort_by_key(|change| (change.start, change.end));
}

fn light_of(cue: &LightCue) -> Option<Light> {
    Some(match cue.effect {
        Effect::Level(level) => Light::Level(level.clamp(0.0, 1.0)),
        Effect::Hour(ref name) => Light::Hour(Hour::ALL.into_iter().find(|hour| hour.name() == name)?),
        Effect::Curtain(down) => Light::Curtain { down },
        Effect::Flash => Light::Flash,
    })
}

fn hides_the_stage(light: Light) -> bool {
    light == Light::Level(0.0) || light == Light::Curtain { down: true }
}
