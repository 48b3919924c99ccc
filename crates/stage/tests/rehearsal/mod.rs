//! Takes a tiny script as far as the stage door.

use footlights_casting::{Cast, SetFile, furnish};
use footlights_library::Library;
use footlights_stage::{Blocking, Call};
use footlights_world::Dice;

/// The call for the first scene of a script.
pub fn call(text: &str, seed: u64) -> Call {
    call_in("", text, seed)
}

/// The same, with the stage and the set that a set file gives.
pub fn call_in(set_file: &str, text: &str, seed: u64) -> Call {
    let (library, set_file, dice) = (Library::builtin(), SetFile::parse(set_file).unwrap(), Dice::new(seed));
    let (script, _) = footlights_script::read(text.as_bytes()).unwrap();
    let mut understanding = footlights_english::understand(&script, library);
    let reading = understanding.scenes.swap_remove(0);
    let cast = Cast::new(&understanding.portraits, text, &set_file, library, dice);
    Call {
        id: reading.brief.id,
        number: 1,
        heading: reading.brief.heading.clone(),
        company: cast.company(&reading.brief),
        set: furnish(&reading.brief, cast.period(), &set_file, library, dice),
        intents: reading.intents,
        discovered: reading.brief.discovered,
        presets: Vec::new(),
        pins: Vec::new(),
        camera: reading.camera,
        tempo: 1.0,
        formality: 1.0,
        rules: Default::default(),
        player: None,
        blocking: Blocking::Full,
        dice,
    }
}

/// A scene for four in which people come, go, move and talk at random.
pub fn busy_scene(seed: u64) -> String {
    const NAMES: [&str; 4] = ["Ada", "Ben", "Cora", "David"];
    const PLACES: [&str; 4] = ["DRAWING ROOM", "KITCHEN", "STUDY", "BEDROOM"];
    const DEEDS: [&str; 12] = [
        "{A} crosses to {B}.",
        "{A} sits.",
        "{A} stands.",
        "{A} goes to the window.",
        "{A} picks up the book.",
        "{A} gives the book to {B}.",
        "{A} puts the book on the table.",
        "{A} shakes hands with {B}.",
        "{A} points at {B}.",
        "{A} crosses down left.",
        "{A} exits. {A} enters.",
        "{A} and {B} go to the table.",
    ];
    let mut dice = Dice::new(seed);
    let mut text = format!("INT. {} - DAY\n\nThere is a book on the table.\n", dice.pick(&PLACES).unwrap());
    for turn in 0..24 {
        let one = if turn < 4 { turn } else { dice.bits() as usize % 4 };
        let (one, other) = (NAMES[one], NAMES[(one + 1 + dice.bits() as usize % 3) % 4]);
        text += &format!("\n{}\nI have been meaning to tell you about the weather, {other}.\n", one.to_uppercase());
        if turn >= 4 {
            text += &format!("\n{}\n", dice.pick(&DEEDS).unwrap().replace("{A}", one).replace("{B}", other));
        }
    }
    text
}
