//! The numbers of a partial pose that can be set, with their names and their useful ranges.

use footlights_library::feeling::Expression;
use footlights_library::skill::PartialPose;
use serde::Serialize;
use ts_rs::TS;

/// A key of the library's format. One of a face is written as `face.smile`.
#[derive(Serialize, TS)]
#[ts(rename = "PoseField")]
pub struct Field {
    pub key: String,
    pub part: Part,
    /// One for each of its numbers.
    pub dials: Vec<Dial>,
    #[serde(skip)]
    pub read: fn(&PartialPose) -> Vec<f32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "PosePart")]
pub enum Part {
    Trunk,
    Head,
    Legs,
    Face,
    Life,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "PoseDial")]
pub struct Dial {
    label: String,
    pub least: f32,
    pub most: f32,
    /// It changes sign in a mirror.
    is_sided: bool,
}

/// The left and right of the labels are those of someone whose right hand leads.
pub fn fields() -> Vec<Field> {
    use Part::*;
    let field = |key: &str, part, read, dials| Field { key: key.to_owned(), part, dials, read };
    let share = |label| vec![dial(label, 0.0, 1.0)];
    let foot = |side: &str| {
        let axes = [("out", -0.3, 0.6), ("up", 0.0, 0.7), ("forward", -0.7, 0.7)];
        axes.map(|(way, least, most)| dial(&format!("{side} foot {way}"), least, most)).into()
    };
    let turn = |[forward, round, sideways]: [&str; 3], [back, down]: [f32; 2], far: f32, aside: f32| {
        vec![dial(forward, back, down), sided(round, far), sided(sideways, aside)]
    };
    let hips = vec![sided("Hips sideways", 0.3), dial("Hips up", -0.6, 0.1), dial("Hips forward", -0.3, 0.4)];
    let shoulders = vec![dial("Raise shoulders", -1.0, 1.2), dial("Round shoulders", -1.0, 1.0)];
    let body = [
        field(
            "trunk",
            Trunk,
            |it| it.trunk.to_array().into(),
            turn(["Curl", "Twist", "Lean"], [-35.0, 50.0], 50.0, 35.0),
        ),
        field("hinge", Trunk, |it| vec![it.hinge], vec![dial("Bend at the hips", -20.0, 90.0)]),
        field("shoulders", Trunk, |it| it.shoulders.to_array().into(), shoulders),
        field("head", Head, |it| it.head.to_array().into(), turn(["Nod", "Turn", "Tilt"], [-38.0, 40.0], 72.0, 25.0)),
        field(
            "eyes",
            Head,
            |it| it.eyes.to_array().into(),
            vec![sided("Eyes sideways", 1.0), dial("Eyes up", -1.0, 1.0)],
        ),
        field("away", Head, |it| vec![it.away], share("Look away from others")),
        field("hips", Legs, |it| it.hips.to_array().into(), hips),
        field("swivel", Legs, |it| vec![it.swivel], vec![sided("Swivel", 60.0)]),
        field("foot", Legs, |it| it.foot.to_array().into(), foot("Right")),
        field("other-foot", Legs, |it| it.other_foot.to_array().into(), foot("Left")),
        field("tiptoe", Legs, |it| vec![it.tiptoe], vec![dial("Tiptoe", 0.0, 60.0)]),
        field("still", Life, |it| vec![it.still], share("Stillness")),
        field("heave", Life, |it| vec![it.heave], share("Heaving")),
        field("tremor", Life, |it| vec![it.tremor], share("Trembling")),
        field("talk", Life, |it| vec![it.talk], share("Mouthing")),
    ];
    body.into_iter().chain(face()).collect()
}

fn face() -> Vec<Field> {
    macro_rules! fields {
        ($($part:ident $label:literal $is_sided:literal,)*) => {
            vec![$({
                let [least, most] = [f32::MIN, f32::MAX].map(|it| Expression { $part: it, ..Default::default() }.limited().$part);
                Field {
                    key: format!("face.{}", stringify!($part).replace('_', "-")),
                    part: Part::Face,
                    dials: vec![Dial { is_sided: $is_sided, ..dial($label, least, most) }],
                    read: |it| vec![it.face.$part],
                }
            }),*]
        };
    }
    fields! {
        smile "Smile" false,
        jaw "Open mouth" false,
        mouth_width "Wide mouth" false,
        smirk "Smirk" true,
        teeth "Teeth" false,
        sneer "Sneer" false,
        press "Pressed lips" false,
        quiver "Quiver" false,
        lids "Shut eyes" false,
        squint "Squint" false,
        lid_slant "Slant of the lids" false,
        stare "Stare" false,
        wink "Wink" true,
        brow_inner "Inner brows" false,
        brow_outer "Outer brows" false,
        brow_arch "Arch of the brows" false,
        brow_skew "One brow" true,
        glower "Glower" false,
        blush "Blush" false,
        pallor "Pallor" false,
        haggard "Haggard" false,
        tears "Tears" false,
        sweat "Sweat" false,
    }
}

fn dial(label: &str, least: f32, most: f32) -> Dial {
    Dial { label: label.to_owned(), least, most, is_sided: false }
}

fn sided(label: &str, most: f32) -> Dial {
    Dial { is_sided: true, ..dial(label, -most, most) }
}
