//! What one sentence of a direction was taken to ask for.

use std::sync::Arc;

use footlights::backstage::Backstage;
use footlights_english::{CameraReport, DirectionReport, Glossed, Reading};
use footlights_library::action::Kind;
use footlights_script::Span;
use footlights_world::{self as world, Area, Doing, Goal, Intent, Manner, Reference, Relation, Site, Timing};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{overlap, place_in};
use crate::Refusal;
use crate::counter::Request;
use crate::locator::{Caret, Stretch};
use crate::studio::Studio;

/// There is no answer for a caret that is not in a direction.
#[derive(Deserialize, TS)]
pub struct AskSentence {
    caret: Caret,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SentenceReading {
    words: Stretch,
    deeds: Vec<ReadDeed>,
    camera: Vec<String>,
    unread: Vec<String>,
    is_captioned: bool,
    /// The things and places that it speaks of.
    things: Vec<String>,
}

#[derive(Default, Serialize, TS)]
struct ReadDeed {
    who: Option<String>,
    /// Their place in the scene's company.
    person: Option<usize>,
    /// The library's name for it.
    action: String,
    /// What it is done to, and where.
    target: String,
    /// When and how.
    notes: Vec<String>,
}

impl Request for AskSentence {
    type Reply = Option<SentenceReading>;

    fn answer(self, studio: &Arc<Studio>) -> Result<Self::Reply, Refusal> {
        let draft = studio.fresh_draft()?;
        let (Some(understanding), locator) = (draft.production.understanding(), draft.locator()) else {
            return Ok(None);
        };
        let (reading, offset) = (&understanding.scenes[locator.scene_at(self.caret.line)], locator.offset(self.caret));
        let sentences = reading.glosses.iter().filter(|it| it.taken_for == Glossed::Sentence).map(|it| it.span);
        let mut spans = sentences.chain(reading.camera.iter().map(|cue| cue.origin.span));
        let Some(span) = spans.find(|span| (span.start..=span.end).contains(&offset)) else { return Ok(None) };

        let quote = |span| {
            let Stretch { from, to } = locator.stretch(span);
            locator.between(from, to).split_whitespace().collect::<Vec<_>>().join(" ")
        };
        let (sentence, direction) = (quote(span), direction_at(reading, span, self.caret.line));
        let intents = || reading.intents.iter().filter(|intent| overlap(intent.origin.span, span));
        let group_in = |clause| {
            let mut groups = reading.glosses.iter().filter(|it| it.taken_for == Glossed::People(None));
            groups.find(|it| overlap(it.span, clause)).map(|it| quote(it.span))
        };
        let mut deeds: Vec<_> = intents().filter_map(|it| ReadDeed::of(it, group_in(it.origin.span))).collect();
        if deeds.is_empty() {
            // A way of speaking rides on its line, and is no intent of its own.
            let manners = direction.iter().flat_map(|it| &it.actions).filter(|action| action.kind == Kind::Manner);
            deeds.extend(manners.map(|it| ReadDeed::new(it.actor.clone(), "speak in this way")));
        }
        deeds.iter_mut().for_each(|deed| deed.person = deed.who.as_ref().and_then(|who| place_in(reading, who)));
        let cues = reading.camera.iter().filter(|cue| overlap(cue.origin.span, span));
        let unread = direction.iter().flat_map(|it| &it.unread).filter(|words| sentence.contains(words.as_str()));
        let things = reading.glosses.iter().filter(|it| it.taken_for == Glossed::Thing && overlap(it.span, span));
        Ok(Some(SentenceReading {
            words: locator.stretch(span),
            deeds,
            camera: cues.map(|cue| CameraReport::of(cue).to_string()).collect(),
            unread: unread.cloned().collect(),
            is_captioned: intents().any(|intent| matches!(intent.request, world::Request::Caption(_))),
            things: things.map(|thing| quote(thing.span)).collect(),
        }))
    }
}

fn direction_at(reading: &Reading, span: Span, line: u32) -> Option<&DirectionReport> {
    reading.directions.iter().rfind(|it| it.offset <= span.start && (it.line..=it.end_line).contains(&line))
}

impl ReadDeed {
    fn new(who: Option<String>, action: &str) -> Self {
        Self { who, action: action.replace('-', " "), ..Self::default() }
    }

    /// `group` is what its clause calls a group, if it speaks of one.
    fn of(intent: &Intent, group: Option<String>) -> Option<Self> {
        let (deed, targets, manner) = match &intent.request {
            world::Request::Act(act) => {
                let targets = vec![act.object.as_ref().map(named), act.goal.as_ref().map(placed)];
                (Self::new(act.actor.clone(), &act.action), targets, Some(&act.manner))
            }
            world::Request::Ensemble(it) => {
                let (Doing::Together(action) | Doing::Severally(action)) = &it.doing;
                let partner = it.partner.as_ref().map(|partner| format!("→ {}", named(partner)));
                let from = it.from.as_ref().map(|site| format!("starting {}", sited(site)));
                let count = it.group.members.len();
                let who = group.map_or_else(|| format!("a group of {count}"), |words| format!("{words} ({count})"));
                (Self::new(Some(who), action), vec![partner, it.to.as_ref().map(sited), from], Some(&it.manner))
            }
            world::Request::Befall(it) => {
                let ending = it.is_over.then(|| "ends".to_owned());
                (Self::new(None, &it.event), vec![ending, it.site.as_ref().map(sited)], None)
            }
            world::Request::Say(_) | world::Request::Caption(_) | world::Request::Inward(_) => return None,
        };
        let target = targets.into_iter().flatten().collect::<Vec<_>>().join(" ");
        Some(Self {
            target,
            notes: timed(intent.timing).into_iter().chain(manner.map(how).unwrap_or_default()).collect(),
            ..deed
        })
    }
}

fn timed(timing: Timing) -> Option<String> {
    match timing {
        Timing::After => None,
        Timing::With => Some("at the same time".to_owned()),
        Timing::Already => Some("already so".to_owned()),
        Timing::Later(time) => Some(format!("{} s later", f64::from(time))),
        Timing::OnArrival => Some("on arrival".to_owned()),
    }
}

fn how(manner: &Manner) -> Vec<String> {
    let tempo = (manner.tempo != 1.0).then(|| if manner.tempo > 1.0 { "quickly" } else { "slowly" }.to_owned());
    let feeling = manner.feeling.as_ref().map(|feeling| format!("feeling: {feeling}"));
    let gait = manner.gait.as_ref().map(|gait| format!("gait: {}", gait.replace('-', " ")));
    [tempo, feeling, gait].into_iter().flatten().collect()
}

fn sited(site: &Site) -> String {
    match site {
        Site::By(goal) => placed(goal),
        Site::Near(it) => format!("near {}", named(it)),
        Site::Around(it) => format!("around {}", named(it)),
        Site::Between(one, other) => format!("between {} and {}", named(one), named(other)),
    }
}

fn placed(goal: &Goal) -> String {
    let preposition = match goal.relation {
        // It stands for "to", "at" and "through" alike.
        Relation::To => "→",
        Relation::Towards => "towards",
        Relation::AwayFrom => "away from",
        Relation::On => "on",
        Relation::In => "in",
        Relation::Beside => "beside",
        Relation::Behind => "behind",
        Relation::InFrontOf => "in front of",
    };
    format!("{preposition} {}", named(&goal.reference))
}

fn named(reference: &Reference) -> String {
    match reference {
        Reference::Person(name) => name.clone(),
        Reference::Group(group) => format!("a group of {}", group.members.len()),
        Reference::Thing(thing) => match &thing.owner {
            Some(owner) => format!("{owner}’s {}", thing.noun),
            None => format!("the {}", thing.noun),
        },
        Reference::Area(Area { across, up }) => {
            let side = |share: Option<f32>, [below, above]: [&'static str; 2]| {
                share.map(|it| {
                    if it == 0.0 {
                        "centre"
                    } else if it < 0.0 {
                        below
                    } else {
                        above
                    }
                })
            };
            let mut words: Vec<_> =
                side(*up, ["downstage", "upstage"]).into_iter().chain(side(*across, ["right", "left"])).collect();
            words.dedup();
            words.join(" ")
        }
        Reference::Point(_) => "a spot".to_owned(),
        Reference::Audience => "the audience".to_owned(),
        Reference::Above => "above".to_owned(),
        Reference::Floor => "the floor".to_owned(),
        Reference::Pocket => "a pocket".to_owned(),
    }
}
