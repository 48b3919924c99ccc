//! Makes the log of a story that was improvised, or of a play that was written.

use std::collections::BTreeSet;

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_world::{Cause, Chronicle, PersonId, PlayedScene, Sounding, Time, Tracks, Turn};

use crate::log::{Action, FORMAT, Log, SubScene};

/// A shorter sub-scene, in seconds, is only someone passing through.
const BRIEFEST: f32 = 4.0;
/// The seconds between the points of an improvised story's curves, and how many points a play's have.
const STRIDE: f32 = 2.0;
const POINTS: usize = 120;

pub fn of_a_story(id: String, chronicle: &Chronicle) -> Log {
    let (name, length) = (|who: PersonId| chronicle.roles[who.0].clone(), chronicle.length.seconds());
    let curve = |value: &dyn Fn(&Sounding) -> f32| {
        let points = (length / STRIDE).ceil().max(1.0) as usize;
        // The last before each point, so that nothing of the ending is in a point that comes before it.
        let at = |point: usize| {
            let time = chronicle.length.scaled(point as f32 / points as f32);
            chronicle.soundings[..chronicle.soundings.partition_point(|it| it.time <= time)].last().map_or(0.0, value)
        };
        (0..=points).map(|point| rounded(at(point))).collect()
    };
    let roles = || (0..chronicle.roles.len()).map(PersonId);
    let pairs = roles().flat_map(|who| roles().filter(move |&other| other != who).map(move |other| (who, other)));
    let feeling = |(who, other): (PersonId, PersonId)| {
        (format!("{}'s feeling for {}", name(who), name(other)), curve(&|it| it.minds[who.0].feelings[other.0]))
    };
    let actions = chronicle.deeds.iter().map(|deed| Action {
        time: Some(rounded(deed.start.seconds())),
        end: Some(rounded(deed.end.seconds())),
        who: name(deed.doer),
        name: deed.name.clone(),
        to: deed.target.map(name),
        scripted: deed.scripted,
    });
    let of_turn = |turn| chronicle.decisions.iter().filter(move |decision| decision.turn == turn);
    Log {
        format: FORMAT,
        id,
        ending: chronicle.ending.as_ref().map(|ending| ending.name.clone()),
        length,
        ending_at: of_turn(Turn::End).next().map(|decision| rounded(decision.time.seconds()) - 0.01),
        actions: actions.collect(),
        scenes: sub_scenes_so_far(chronicle),
        tension: curve(&|sounding| sounding.tension),
        feelings: pairs.map(feeling).collect(),
        rules: BTreeSet::from_iter(of_turn(Turn::React).map(|it| it.about.clone())).into_iter().collect(),
        ..Log::default()
    }
}

pub fn sub_scenes_so_far(chronicle: &Chronicle) -> Vec<SubScene> {
    let company = |Sounding { minds, .. }: &Sounding| {
        let place = minds[chronicle.lead].place;
        (place, minds.iter().rev().fold(0_u64, |there, mind| there << 1 | u64::from(mind.place == place)))
    };
    let runs = chronicle.soundings.chunk_by(|one, next| company(one) == company(next));
    let sub_scene = |run: &[Sounding]| {
        let (place, there) = company(&run[0]);
        let others = (0..chronicle.roles.len()).filter(|&who| who != chronicle.lead && there >> who & 1 == 1);
        let people = [chronicle.lead].into_iter().chain(others).map(|who| chronicle.roles[who].clone()).collect();
        Some((
            SubScene { time: run[0].time.seconds(), place: chronicle.places[place?].clone(), people },
            run.len() as f32,
        ))
    };
    lasting(runs.filter_map(sub_scene))
}

/// Its tension is the unpleasant feelings that are shown less the pleasant ones. Nobody is the lead of a play, so its
/// sub-scenes are its French scenes, and its actions are nobody's, since names tell nothing from one play to another.
pub fn of_a_play(id: String, scenes: &[&PlayedScene], library: &Library) -> Log {
    let (mut opens, mut actions, mut moments) = (Time::ZERO, Vec::new(), Vec::new());
    for scene in scenes {
        let (tracks, at) = (Tracks::new(scene), |time: Time| Some(rounded((opens + time).seconds())));
        let directed = scene.steps.iter().filter(|step| step.cause == Cause::Direction && step.kind != Kind::Look);
        let directed = directed.map(|step| (step.start, format!("{:?}", step.kind).to_lowercase()));
        let shown = scene.feelings.iter().map(|felt| (felt.start, format!("show {}", felt.feeling)));
        let spoken = scene.lines.iter().filter(|line| line.opens_speech).map(|line| match line.words.len() {
            _ if line.delivery.aside => (line.start, "speak aside".to_owned()),
            ..8 => (line.start, "speak a few words".to_owned()),
            8..60 => (line.start, "speak".to_owned()),
            _ => (line.start, "speak at length".to_owned()),
        });
        let action =
            |(time, name)| Action { time: at(time), end: None, who: String::new(), name, to: None, scripted: false };
        actions.extend(directed.chain(shown).chain(spoken).map(action));
        let times = (0..).map(|step| Time::from_seconds(step as f32 * STRIDE)).take_while(|&time| time < scene.length);
        moments.extend(times.map(|time| moment(&tracks, time, opens, library)));
        opens += scene.length;
    }
    actions.sort_by(|one, other| one.start().total_cmp(&other.start()));
    let runs = moments.chunk_by(|one, next| is_alike(&one.1, &next.1));
    let curve = |values: Vec<f32>| crate::log::stretched(&smoothed(&values), POINTS).map(rounded).collect();
    Log {
        format: FORMAT,
        id,
        length: opens.seconds(),
        actions,
        tension: curve(moments.iter().map(|it| it.0).collect()),
        curves: [("the number on stage".into(), curve(moments.iter().map(|it| it.1.people.len() as f32).collect()))]
            .into(),
        scenes: lasting(
            runs.map(|run| (run[0].1.clone(), run.len() as f32 * STRIDE)).filter(|it| !it.0.people.is_empty()),
        ),
        ..Log::default()
    }
}

/// The tension at a time of a scene, and who is there.
fn moment(tracks: &Tracks, time: Time, opens: Time, library: &Library) -> (f32, SubScene) {
    let scene = tracks.scene();
    let named = scene.named();
    let there: Vec<_> = named.filter(|&who| tracks.on_stage(who, time)).collect();
    let strain = |who: &PersonId| {
        let felt = tracks.part(*who).feelings.iter().rfind(|felt| (felt.start..felt.end).contains(&time))?;
        let [pleasure, arousal, _] = library.feeling.get(&felt.feeling)?.pad;
        Some(-pleasure * felt.strength * (1.0 + arousal.max(0.0)))
    };
    let people = BTreeSet::from_iter(there.iter().map(|who| scene.company[who.0].name.clone())).into_iter().collect();
    let tension = there.iter().filter_map(strain).sum::<f32>().clamp(-1.0, 1.0);
    (tension, SubScene { time: (opens + time).seconds(), place: scene.heading.clone(), people })
}

/// A feeling is shown for a line or two, and its tension lasts longer.
fn smoothed(values: &[f32]) -> Vec<f32> {
    let reach = (values.len() / 40).max(1);
    let near = |at: usize| &values[at.saturating_sub(reach)..(at + reach + 1).min(values.len())];
    (0..values.len()).map(|at| near(at).iter().sum::<f32>() / near(at).len() as f32).collect()
}

/// Those that last, of some that are given with their lengths.
fn lasting(scenes: impl Iterator<Item = (SubScene, f32)>) -> Vec<SubScene> {
    let mut scenes: Vec<_> = scenes.filter(|&(_, length)| length >= BRIEFEST).map(|(scene, _)| scene).collect();
    scenes.dedup_by(|next, last| is_alike(next, last));
    scenes
}

fn is_alike(one: &SubScene, other: &SubScene) -> bool {
    one.place == other.place && one.people == other.people
}

fn rounded(value: f32) -> f32 {
    (value * 100.0).round() / 100.0 + 0.0
}
