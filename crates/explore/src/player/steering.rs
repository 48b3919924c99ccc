//! Makes a player's choices in one story.

use footlights_mind::{Choice, Drama, Input, Story};
use footlights_world::{Dice, PersonId, Time};

/// The seconds that a player takes over a choice that they have no reason to hurry.
const WHIM: (f32, f32) = (3.0, 12.0);

/// How much each choice on offer is wanted. One that is wanted by more than 0 is taken at once.
type Policy<'p> = dyn FnMut(&Story, &[String]) -> Vec<f32> + 'p;

/// Gives what was chosen, and when.
pub fn steer(
    story: &mut Story,
    who: PersonId,
    drama: &Drama,
    mut dice: Dice,
    policy: &mut Policy,
) -> Vec<(f32, String)> {
    let (mut chosen, mut whim) = (Vec::new(), None);
    while !story.is_over() {
        story.advance(story.next_moment(), drama);
        let choices = if story.is_waiting_for_the_floor(who) { Vec::new() } else { story.choices(who, drama) };
        let (names, time) = (Vec::from_iter(choices.iter().map(name_of)), story.time());
        let wants = if names.is_empty() { Vec::new() } else { policy(story, &names) };
        let Some((best, want)) = wants.into_iter().enumerate().max_by(|one, other| one.1.total_cmp(&other.1)) else {
            continue;
        };
        let is_due = *whim.get_or_insert_with(|| time + Time::from_seconds(dice.between(WHIM.0, WHIM.1))) <= time;
        let has_given_way = story.is_invited(who, drama) || !drama.gives_full_control();
        if (story.is_asked(who) || has_given_way && (is_due || want > 0.0))
            && story.give(who, choices[best].input.clone(), drama).is_ok()
        {
            chosen.push((time.seconds(), names[best].clone()));
            whim = None;
        }
    }
    chosen
}

fn name_of(choice: &Choice) -> String {
    match &choice.input {
        Input::Do { action, to: Some(to) } => format!("{action} {}", to.0),
        Input::Do { action, to: None } => action.clone(),
        _ => choice.label.clone(),
    }
}
