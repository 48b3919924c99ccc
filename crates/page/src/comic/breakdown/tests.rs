#[expect(dead_code, reason = "the other crates' tests use more of it")]
#[path = "../../../../stage/tests/rehearsal/mod.rs"]
mod rehearsal;

use expect_test::{Expect, expect};
use footlights_camera::highlights;

use super::*;

/// A line for each panel: its sort, its subjects, and the style and words of each balloon.
fn check(text: &str, expected: Expect) {
    fn name<'l, T>(catalogue: &'l footlights_library::Catalogue<T>, entry: &T) -> &'l str {
        catalogue.iter().find(|(_, it)| std::ptr::eq(*it, entry)).unwrap().0
    }
    let library = Library::builtin();
    let scene = footlights_stage::perform(rehearsal::call(text, 1), library).0;
    let line = |moment: &Moment| {
        let subjects: Vec<_> = moment.subjects.iter().filter_map(|&it| scene.name_of(it)).collect();
        let words = moment.words.iter().map(|it| format!(" {}({})", name(&library.balloon, it.style), it.text));
        format!("{} [{}]{}\n", name(&library.panel, moment.sort), subjects.join(", "), words.collect::<String>())
    };
    let moments = breakdown(&Tracks::new(&scene), &highlights(&scene, library), &[], None, library);
    expected.assert_eq(&moments.iter().map(line).collect::<String>());
}

#[test]
fn each_way_of_speaking_has_its_balloon() {
    check(
        "INT. HALL - DAY\n\nADA\n(whispering)\nHush.\n\nBEN\n(aside)\nNever.\n\nADA\n(shouting)\nHush!\n\n\
         CORA (O.S.)\nWho is there?\n\nBEN (V.O.)\nWe ran.\n",
        expect![[r#"
            establishing [ADA, BEN] heading(HALL - DAY) whisper(Hush.) thought(Never.)
            talk [ADA] shout(Hush!) off-stage(Who is there?) voice-over(We ran.)
        "#]],
    );
}

#[test]
fn anger_is_a_glare_and_then_a_narrow_panel_and_a_blow_has_its_reaction() {
    check(
        "INT. HALL - DAY\n\nBEN\nI sold it.\n\nADA\n(furiously)\nYou did what?\n\nAda slaps Ben.\n\nBen exits.\n",
        expect![[r#"
            establishing [] heading(HALL - DAY)
            talk [BEN] speech(I sold it.)
            glare [ADA]
            anger [ADA] speech(You did what?)
            violence [ADA, BEN]
            reaction [BEN]
            arrival [BEN]
        "#]],
    );
}

#[test]
fn two_who_leave_together_share_a_panel() {
    check(
        "INT. HALL - DAY\n\nBEN\nShall we?\n\nADA\nYes.\n\nAda and Ben exit.\n",
        expect![[r#"
        establishing [BEN, ADA] heading(HALL - DAY) speech(Shall we?) speech(Yes.)
        arrival [ADA, BEN]
    "#]],
    );
}
