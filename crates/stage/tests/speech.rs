//! When lines are said, and in what tone.

#[expect(dead_code, reason = "each test file uses its own share of the rehearsal")]
mod rehearsal;

use expect_test::{Expect, expect};
use footlights_library::Library;
use footlights_stage::perform;

fn check(speeches: &str, expected: Expect) {
    let script =
        format!("INT. STUDY - DAY\n\n{}\n", speeches.replace(" | ", "\n\n").replace(": ", "\n").replace(") ", ")\n"));
    let (scene, _) = perform(rehearsal::call(&script, 1), Library::builtin());
    let lines = scene.lines.iter().map(|line| {
        let tone = line.delivery.tone.as_ref().map_or(String::new(), |tone| format!(" ({tone})"));
        format!("{:.2}-{:.2} {}{tone}\n", line.start.seconds(), line.end.seconds(), line.text())
    });
    expected.assert_eq(&lines.collect::<String>());
}

#[test]
fn a_direction_sets_the_tone_and_the_tone_sets_the_pace() {
    check(
        "ADA: Come in. | BEN: (shouting) Come in. | ADA: (to Ben, in a whisper) Come in.\n(nods) Come in. | \
         BEN: ~Come in. | ADA: (sings) Come in.\n(aloud) Come in. | BEN: (softly) Come in.",
        expect![[r#"
            1.00-1.57 Come in.
            2.00-2.62 Come in. (shout)
            3.50-4.10 Come in. (whisper)
            5.00-5.57 Come in.
            6.00-6.92 Come in. (sing)
            7.33-8.25 Come in. (sing)
            8.67-9.24 Come in. (plain)
            9.67-10.24 Come in. (low)
        "#]],
    );
}

#[test]
fn a_line_that_is_broken_off_or_interrupted_is_overlapped_by_the_next() {
    check(
        "ADA: I only meant to say-- | BEN: I know what you meant to say. | ADA: (interrupting him) You do not, you— | \
         ADA: Never mind.",
        expect![[r#"
            1.00-2.47 I only meant to say--
            2.33-4.13 I know what you meant to say.
            3.67-4.90 You do not, you—
            5.17-5.99 Never mind.
        "#]],
    );
}

#[test]
fn speeches_start_together_if_they_are_dual_or_marked_so() {
    check(
        "ADA: Who is first? | BEN ^: I am. | ADA: Again. | BEN: (together) After you. | ADA: (together) After you. | \
         BEN: (pulling himself together) Well. | ADA: (at the same time, loudly) Well.",
        expect![[r#"
            1.00-1.86 Who is first?
            1.00-1.46 I am.
            2.33-2.87 Again.
            3.33-4.05 After you.
            3.33-4.05 After you.
            5.00-5.41 Well.
            5.00-5.41 Well. (raised)
        "#]],
    );
}
