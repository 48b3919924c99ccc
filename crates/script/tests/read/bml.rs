//! BML, read as a script.

use expect_test::expect;

use crate::{check, refusal};

#[test]
fn behaviours_come_in_the_order_of_their_sync_points() {
    check(
        r#"<bml xmlns="http://www.bml-initiative.org/bml/bml-1.0" id="one" characterId="old_tom">
             <locomotion id="off" target="garden_gate" manner="RUN" start="s:end + 0.5"/>
             <speech id="s"><text>Look what the wind has done to <sync id="there"/>my poor tree!</text></speech>
             <pointing id="p" target="tree" stroke="s:there"/>
             <gesture id="g" lexeme="BEAT"/>
           </bml>
           <bml id="two" characterId="ada">
             <required><head id="h" lexeme="SHAKE"/></required>
             <postureShift id="down"><stance type="SITTING"/></postureShift>
             <gaze id="z" target="old_tom" start="9"/>
             <constraint><after ref="h:end"><sync ref="down:start"/></after></constraint>
           </bml>"#,
        expect![[r#"
            Play
            OLD TOM is OLD TOM
            ADA is ADA
            1 ==
            OLD TOM: Look what the wind has done to my poor tree!
            <Meanwhile, OLD TOM points at the tree.>
            <OLD TOM runs to the garden gate.>
            <ADA shakes their head.>
            <ADA sits.>
        "#]],
    );
}

#[test]
fn references_that_dangle_or_go_round_in_a_circle_do_no_harm() {
    check(
        r#"<act><bml><head id="a" lexeme="NOD" start="b:end"/><gesture id="b" lexeme="WAVE" start="a:end"/>
           <speech id="s" start="nobody:start" end="NaN"><text>Well.</text></speech></bml></act>"#,
        expect![[r#"
            Play
            ACTOR is ACTOR
            1 ==
            ACTOR: Well.
            <A pause.>
            <ACTOR nods.>
            <ACTOR waves.>
        "#]],
    );
}

#[test]
fn broken_bml_is_refused_with_its_line() {
    assert!(refusal(b"<bml>\n<speech>\n</bml>").contains("<speech> at line 2 is never closed"));
}
