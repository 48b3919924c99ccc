//! Minds and the stage inside a game's own loop, with no renderer: `cargo run -p footlights-mind --example game_loop`.
//!
//! Each frame the game moves the story on, reads where everyone is, and passes on what its player has pressed.

use footlights_library::Library;
use footlights_mind::{Control, Direction, Drama, Happening, Input, MAIN_FILE, Page, Story};
use footlights_world::{PersonId, Time};

const DRAMA: &str = r#"
format = 1
role.traveller = { at = "gate" }
role.guard = { at = "gate", goals = ["patrol"], looks = "a soldier" }
place.gate = { heading = "EXT. CASTLE GATE - DAY" }

goal.patrol = { repeat = true, steps = ["pace", "pace", "pace", "pace"], freeze = ["halt"] }
action.pace = { alone = true, script = ["{me} walks to stage left.", "{me} walks to stage right."] }
action.halt = { script = "{me}: Halt! What now?" }

action.flatter = { label = "Flatter", felt = { desirable = 0.7, praise = 0.7 }, script = "{me}: What a fine helmet." }
rule.preen = { on = "flatter", interrupts = true, do = ["salute"] }
action.salute = { script = "{me} salutes." }

ending.let-in = { when = "feeling(guard, traveller) > 0.2", script = "Guard: (warmly) Pass, friend." }
"#;

const FRAMES_A_SECOND: u32 = 60;
const PLAYER: PersonId = PersonId(0);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pages = vec![Page { name: MAIN_FILE.into(), text: DRAMA.into() }];
    let drama = Drama::new(pages, &Direction::default(), Library::builtin()).map_err(|all| all[0].message.clone())?;
    let mut story = Story::new(&drama, 1);
    story.give(PLAYER, Input::Hand(Control::Player), &drama)?;

    for frame in 1.. {
        story.advance(Time::of_frame(frame, FRAMES_A_SECOND), &drama);
        for news in story.take_news() {
            if let Happening::Speech { speaker, words } = news.happening {
                println!("{speaker}: {words}");
            }
        }
        if story.is_over() {
            break;
        }
        // A real game would draw every frame, and have a real player.
        if frame % 60 == 0 {
            println!("{}", floor(&story, &drama));
        }
        if let Some(choice) = story.choices(PLAYER, &drama).pop().filter(|_| frame % 600 == 0) {
            story.give(PLAYER, choice.input, &drama)?;
        }
    }
    println!("{}", story.ending().ok_or("the guard never gave in")?.title);
    Ok(())
}

/// The stage from the front, with each role's initial where they stand.
fn floor(story: &Story, drama: &Drama) -> String {
    let mut row = ['.'; 60];
    for (who, name) in drama.roles().enumerate() {
        if let Some((stance, initial)) = story.stance_of(PersonId(who)).zip(name.chars().next()) {
            row[(30.0 + 5.0 * stance.point().x).clamp(0.0, 59.0) as usize] = initial;
        }
    }
    String::from_iter(row)
}

#[test]
fn the_guard_gives_in() {
    main().unwrap();
}
