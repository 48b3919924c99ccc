//! The example dramas, played through.

use std::collections::BTreeSet;

use footlights_mind::{Control, Drama, Gravity, Input, Story};
use footlights_world::{Dice, Time};

use crate::common::example;

const DRAMAS: [&str; 3] = ["first-date", "two-dates", "toothache"];

/// Plays on in uneven slices of time, as a person who makes the choices that the dice do, until `stop` or the end.
fn play_on(story: &mut Story, dice: &mut Dice, stop: Time, drama: &Drama) {
    while !story.is_over() && story.time() < stop {
        story.advance(story.time() + Time::from_seconds(dice.between(0.01, 3.0)), drama);
        let is_moved = dice.chance(0.2) || story.is_asked(drama.player());
        if let Some(choice) = dice.pick(&story.choices(drama.player(), drama)).filter(|_| is_moved) {
            story.give(drama.player(), choice.input.clone(), drama).unwrap();
        }
    }
}

fn begin(seed: u64, control: Control, drama: &Drama) -> Story {
    let mut story = Story::new(drama, seed);
    story.give(drama.player(), Input::Hand(control), drama).unwrap();
    story
}

#[test]
fn the_choices_alone_lead_to_every_ending() {
    for name in DRAMAS {
        let (drama, mut reached) = (example(name), BTreeSet::new());
        let endings: BTreeSet<_> = drama.endings().map(|(name, _)| name.to_owned()).collect();
        // The story's own seed is the same throughout.
        for player in 0..200 {
            let mut story = begin(0, Control::Player, &drama);
            play_on(&mut story, &mut Dice::new(player), Time::from(f64::MAX), &drama);
            reached.insert(
                story.ending().unwrap_or_else(|| panic!("{name}: player {player} found no ending")).name.clone(),
            );
            if reached == endings {
                break;
            }
        }
        assert_eq!(reached, endings, "{name}");
        assert_eq!(Vec::from_iter(drama.remarks().into_iter().filter(|it| it.gravity > Gravity::Note)), [], "{name}");
    }
}

#[test]
fn a_story_replays_from_its_inputs_and_resumes_from_the_middle_to_the_same_end() {
    for (name, seed) in DRAMAS.into_iter().zip(1..) {
        let (drama, mut dice) = (example(name), Dice::new(seed));
        let mut story = begin(seed, Control::Player, &drama);
        play_on(&mut story, &mut dice, Time::millis(45_000), &drama);
        assert!(!story.is_over(), "{name}");
        let mut resumed = Story::resume(&story.save(&drama), &drama).unwrap();
        for story in [&mut story, &mut resumed] {
            play_on(story, &mut dice.clone(), Time::from(f64::MAX), &drama);
        }
        // A drama that has played nothing else yet must give the same.
        let fresh = example(name);
        let mut replayed = Story::replay(&fresh, seed, story.inputs()).unwrap();
        replayed.play_out(&fresh);

        assert!(story.inputs().len() > 3, "{name}");
        let [first, resumed, replayed] = [story, resumed, replayed].map(|story| story.into_performance(&drama));
        assert!(first == resumed && first == replayed, "{name}");
    }
}
