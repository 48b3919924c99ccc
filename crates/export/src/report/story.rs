//! The account of an improvised story: who decided what and why, and what came of it.

use std::collections::BTreeMap;
use std::fmt;

use footlights_library::Library;
use footlights_page::clock;
use footlights_world::{Chronicle, FrameOfMind, Outcome, PersonId, Time, Turn};
use serde::Serialize;

use super::{banner, column};

/// What the text calls the story controller.
const CONTROLLER: &str = "The story";

/// A chronicle with names in place of its indices.
#[derive(Debug, Serialize)]
pub struct Account<'a> {
    title: Option<&'a str>,
    seed: u64,
    length: Time,
    ending: Option<&'a Outcome>,
    score: Option<i64>,
    roles: &'a [String],
    scenes: Vec<Scene<'a>>,
    decisions: Vec<Decision<'a>>,
    deeds: Vec<Deed<'a>>,
    soundings: Vec<Sounding<'a>>,
}

#[derive(Debug, Serialize)]
struct Scene<'a> {
    scene: usize,
    place: &'a str,
    opens: Time,
}

#[derive(Debug, Serialize)]
struct Decision<'a> {
    time: Time,
    who: Option<&'a str>,
    turn: Turn,
    about: &'a str,
    why: &'a str,
}

#[derive(Debug, Serialize)]
struct Deed<'a> {
    name: &'a str,
    doer: &'a str,
    target: Option<&'a str>,
    start: Time,
    end: Time,
    scene: Option<usize>,
    scripted: bool,
    in_ending: bool,
}

#[derive(Debug, Serialize)]
struct Sounding<'a> {
    time: Time,
    tension: f32,
    minds: Vec<Mind<'a>>,
}

#[derive(Debug, Serialize)]
struct Mind<'a> {
    who: &'a str,
    place: Option<&'a str>,
    goal: Option<&'a str>,
    focus: Option<&'a str>,
    mood: Option<&'a str>,
    pleasure: f32,
    arousal: f32,
    dominance: f32,
    emotion: Option<&'a str>,
    intensity: f32,
    /// Towards each of the others.
    feelings: BTreeMap<&'a str, f32>,
}

impl<'a> Account<'a> {
    pub fn of(title: Option<&'a str>, seed: u64, chronicle: &'a Chronicle, library: &'a Library) -> Self {
        let Chronicle { roles, places, .. } = chronicle;
        let name = |who: PersonId| roles[who.0].as_str();
        let scenes =
            chronicle.visits.iter().map(|it| Scene { scene: it.scene, place: &places[it.place], opens: it.opens });
        let decisions = chronicle.decisions.iter().map(|it| Decision {
            time: it.time,
            who: it.who.map(name),
            turn: it.turn,
            about: &it.about,
            why: &it.why,
        });
        let deeds = chronicle.deeds.iter().map(|it| Deed {
            name: &it.name,
            doer: name(it.doer),
            target: it.target.map(name),
            start: it.start,
            end: it.end,
            scene: it.scene,
            scripted: it.scripted,
            in_ending: it.in_ending,
        });
        let soundings = chronicle.soundings.iter().map(|it| Sounding {
            time: it.time,
            tension: it.tension,
            minds: it.minds.iter().enumerate().map(|(who, mind)| Mind::of(who, mind, chronicle, library)).collect(),
        });
        Self {
            title,
            seed,
            length: chronicle.length,
            ending: chronicle.ending.as_ref(),
            score: chronicle.score,
            roles,
            scenes: scenes.collect(),
            decisions: decisions.collect(),
            deeds: deeds.collect(),
            soundings: soundings.collect(),
        }
    }

    /// The decisions, with a banner wherever a scene opens.
    fn tell_decisions(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let deciders = column(self.decisions.iter().map(Decision::decider));
        let matters = column(self.decisions.iter().map(Decision::matter));
        let mut scenes: Vec<_> = self.scenes.iter().collect();
        scenes.sort_by_key(|scene| scene.opens);
        let mut scenes = scenes.into_iter().peekable();
        for decision in &self.decisions {
            while let Some(scene) = scenes.next_if(|scene| scene.opens <= decision.time) {
                writeln!(out, "\n{}", banner(scene.scene, scene.place))?;
            }
            let (time, decider, matter) = (clock(decision.time), decision.decider(), decision.matter());
            writeln!(out, "{time:>10}  {decider:deciders$}  {matter:matters$}  {}", decision.why)?;
        }
        Ok(())
    }

    fn tell_end(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.ending {
            Some(Outcome { name, title }) => writeln!(out, "\nEnding, at {}: {title} ({name})", clock(self.length))?,
            None => writeln!(out, "\nStopped at {}, before any ending", clock(self.length))?,
        }
        self.score.iter().try_for_each(|score| writeln!(out, "Score: {score}"))?;
        let names = column(self.roles.iter());
        for mind in self.soundings.last().into_iter().flat_map(|sounding| &sounding.minds) {
            let feelings = mind.feelings.iter().map(|(other, feeling)| format!("{feeling:+.2} for {other}"));
            let state: Vec<_> = mind.mood.map(str::to_owned).into_iter().chain(feelings).collect();
            writeln!(out, "  {:names$}  {}", mind.who, state.join(", "))?;
        }
        Ok(())
    }
}

impl<'a> Mind<'a> {
    fn of(who: usize, mind: &'a FrameOfMind, chronicle: &'a Chronicle, library: &'a Library) -> Self {
        let Chronicle { roles, places, .. } = chronicle;
        let [pleasure, arousal, dominance] = mind.mood;
        let mood = library.mood.iter().find(|(_, mood)| mood.octant == mind.mood.map(|part| part >= 0.0));
        let others = mind.feelings.iter().enumerate().filter(|&(other, _)| other != who);
        Self {
            who: &roles[who],
            place: mind.place.map(|place| places[place].as_str()),
            goal: mind.goal.as_deref(),
            focus: mind.focus.map(|other| roles[other.0].as_str()),
            mood: mood.map(|(name, _)| name.as_str()),
            pleasure,
            arousal,
            dominance,
            emotion: mind.emotion.as_ref().map(|(name, _)| name.as_str()),
            intensity: mind.emotion.as_ref().map_or(0.0, |&(_, intensity)| intensity),
            feelings: others.map(|(other, &feeling)| (roles[other].as_str(), feeling)).collect(),
        }
    }
}

impl Decision<'_> {
    fn decider(&self) -> &str {
        self.who.unwrap_or(CONTROLLER)
    }

    fn matter(&self) -> String {
        let verb = match self.turn {
            Turn::React => "reacts by",
            Turn::Adopt => "takes up",
            Turn::Start => "starts",
            Turn::Freeze => "sets aside",
            Turn::Resume => "resumes",
            Turn::Succeed => "achieves",
            Turn::Fail => "fails at",
            Turn::Drop => "gives up",
            Turn::Act => "does",
            Turn::Go => "goes to",
            Turn::Accept => "accepts",
            Turn::Refuse => "refuses",
            Turn::Beat => "brings on",
            Turn::End => "ends with",
        };
        format!("{verb} {}", self.about)
    }
}

impl fmt::Display for Account<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}, with seed {}", self.title.unwrap_or("A story"), self.seed)?;
        self.tell_decisions(out)?;
        self.tell_end(out)
    }
}
