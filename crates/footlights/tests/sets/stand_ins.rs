use expect_test::expect;
use footlights::Library;

use crate::{list, production_of, scene};

#[test]
fn an_unknown_thing_is_sized_by_its_use_and_its_word() {
    let directions = "Ada takes the astrolabe. She puts it on the gizmo. Ben takes out a periapt. He puts it down. \
        Ada takes the gyroscope. She puts it down. Ben takes the cryptogram. He sits on the zabuton. \
        Ada goes to the orrery. She goes to pieces. Ben gets angrier.";
    let script = format!("ACT I\n\nADA. Well.\n\nBEN. Well.\n\n[{directions}]\n\nADA. So.\n\nBEN. So.\n");
    let scene = scene(&production_of(&script, &Library::default()));
    let known = &footlights_library::Library::builtin().thing;
    let unknown = list(&scene["set"]["things"]).iter().filter(|it| !known.contains_key(it["kind"].as_str().unwrap()));
    let lines: Vec<_> = unknown.map(|thing| format!("{} {}", thing["name"], thing["size"])).collect();
    expect![[r#"
        "gizmo" [0.9,0.55,0.68]
        "zabuton" [0.62,0.5,0.39]
        "orrery" [0.8,0.5,1.2]
        "astrolabe" [0.28,0.16,0.16]
        "periapt" [0.2,0.08,0.1]
        "gyroscope" [0.6,0.07,0.09]
        "cryptogram" [0.26,0.19,0.025]"#]]
    .assert_eq(&lines.join("\n"));
    let sitting = list(&scene["steps"]).iter().find(|step| step["kind"] == "sit").unwrap();
    let seat = sitting["target"]["thing"].as_u64().unwrap() as usize;
    assert_eq!(scene["set"]["things"][seat]["name"], "zabuton");
}
