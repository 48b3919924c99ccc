use std::time::Duration;

use expect_test::{Expect, expect};
use footlights::{Library, Production, Size};

use crate::{list, produce, scene};

/// Compares the changes of light that each line of `directions` makes, when it is all that there is.
fn check(directions: &str, expected: Expect) {
    let changes = |direction: &str| {
        let scene = scene(&produce("DAY", &direction.replace(" / ", "\n\n"), &Library::default()));
        let change = |change: &serde_json::Value| match change["to"]["lamp"]["thing"].as_u64() {
            Some(lamp) => format!("{} {}", scene["set"]["things"][lamp as usize]["kind"], change["to"]["lamp"]["lit"]),
            None => change["to"].to_string(),
        };
        let changes: Vec<_> = list(&scene["lights"]).iter().map(change).collect();
        format!("{direction} -> [{}]\n", changes.join(", ").replace(['"', '{', '}'], ""))
    };
    expected.assert_eq(&directions.lines().map(str::trim).map(changes).collect::<String>());
}

/// The mean level of the whole stage in a picture, from 0 to 255.
fn brightness(production: &Production, seconds: f64) -> u32 {
    let still = production.still(Duration::from_secs_f64(seconds), Size::new(96, 54).unwrap()).unwrap();
    let picture = still.whole_stage().clean_picture();
    let levels = picture.rgba().chunks(4).flat_map(|pixel| &pixel[..3]);
    levels.map(|&level| u32::from(level)).sum::<u32>() / (96 * 54 * 3)
}

#[test]
fn cues() {
    let directions = "The lights fade.
        The lights dim.
        Blackout.
        Blackout. Lights up.
        Blackout. Dawn.
        Blackout. / Ben sits.
        Blackout. / Ben sits. / Blackout.
        FADE OUT. / FADE IN:
        It grows dark.
        Night falls. Day breaks. The sun rises.
        Thunder and lightning.
        The curtain falls.
        FADE OUT.
        FADE TO BLACK. / Ben sits.
        The curtain stirs.
        Ben's smile fades.
        Ada draws the curtain.";
    check(
        directions,
        expect![[r#"
            The lights fade. -> [level:0.0]
            The lights dim. -> [level:0.55]
            Blackout. -> [level:0.0]
            Blackout. Lights up. -> [level:0.0, level:1.0]
            Blackout. Dawn. -> [level:0.0, hour:dawn, level:1.0]
            Blackout. / Ben sits. -> [level:0.0, level:1.0]
            Blackout. / Ben sits. / Blackout. -> [level:0.0, level:1.0, level:0.0]
            FADE OUT. / FADE IN: -> [level:0.0]
            It grows dark. -> [hour:night]
            Night falls. Day breaks. The sun rises. -> [hour:night, hour:dawn, hour:day]
            Thunder and lightning. -> [flash]
            The curtain falls. -> [curtain:down:true]
            FADE OUT. -> [level:0.0]
            FADE TO BLACK. / Ben sits. -> [level:0.0, level:1.0]
            The curtain stirs. -> []
            Ben's smile fades. -> []
            Ada draws the curtain. -> []
        "#]],
    );
}

#[test]
fn lamps() {
    let directions = "Ada lights the lamp.
        Ben turns off the light.
        Ben switches the lights on.
        Ada takes the letter. She puts out the light.
        Ada lights a candle. Ben blows it out.
        Ben puts out the fire.
        Ben turns on the radio.";
    check(
        directions,
        expect![[r#"
            Ada lights the lamp. -> [lamp true]
            Ben turns off the light. -> [lamp false]
            Ben switches the lights on. -> [lamp true]
            Ada takes the letter. She puts out the light. -> [lamp false]
            Ada lights a candle. Ben blows it out. -> [candle true, candle false]
            Ben puts out the fire. -> [fireplace false]
            Ben turns on the radio. -> []
        "#]],
    );
}

#[test]
fn a_room_is_as_light_as_its_hour_its_lamp_and_its_cues_make_it() {
    let day = brightness(&produce("DAY", "", &Library::default()), 1.0);
    let night = produce("NIGHT", "Ada lights the lamp.\n\nBEN\nAt last.\n\nBlackout.", &Library::default());
    let saved = scene(&night);
    let (lit, black) = (saved["lights"][0]["end"].as_f64().unwrap(), saved["lights"][1]["end"].as_f64().unwrap());
    let [black, unlit, lit] = [black, 1.0, lit].map(|seconds| brightness(&night, seconds));
    assert!(black == 0 && unlit > 30 && lit > unlit + 30 && day > lit + 20, "{black}, {unlit}, {lit}, {day}");
}
