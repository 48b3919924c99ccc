//! The prompt book, its plans and its charts.

use expect_test::expect;

use crate::Desk;

const PLAY: &str = "\
ACT I

A study. A letter lies on the table.

[Ada is sitting on the chair. A bell rings. Enter Ben.]

BEN. Is there any post?

ADA. [Rising.] Only this. [She gives him the letter.]

BEN. =Thank you & <goodbye>. [Exit.]

ADA. He did not even open it.

[Blackout.]
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("play.txt", PLAY);
    desk
}

fn text(desk: &Desk, name: &str) -> String {
    String::from_utf8_lossy(&desk.read(name)).into_owned()
}

#[test]
fn the_charts_list_the_moves_cues_props_and_french_scenes() {
    let desk = desk();
    desk.run("book play.txt --charts charts --blocking literal");
    let columns = |chart: &str, wanted: &[usize]| {
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).from_path(desk.path(&format!("charts/{chart}.csv"))).unwrap();
        let row = |row: csv::StringRecord| {
            wanted.iter().map(|&at| row[at].replace('\n', "; ")).collect::<Vec<_>>().join(" | ") + "\n"
        };
        reader.records().map(|record| row(record.unwrap())).collect::<String>()
    };
    expect![[r#"
        move | who | action
        1 | BEN | ENT UL door, X C
        2 | ADA | rises
        3 | ADA | X LC @ letter, p/u letter
        4 | ADA | X C, L of BEN, gives letter to BEN
        5 | BEN | takes letter from ADA
        6 | BEN | EXT UL door with letter
    "#]]
    .assert_eq(&columns("moves", &[2, 5, 6]));
    expect![[r#"
        cue | effect | source
        LX 1 | Lights up: day | suggested
        SQ 1 | A bell rings | script
        LX 2 | Blackout | script
    "#]]
    .assert_eq(&columns("cues", &[0, 6, 7]));
    expect![[r#"
        prop | preset | ends
        letter | on table LC | off UL door, with BEN
        bell | on desk R | on desk R
    "#]]
    .assert_eq(&columns("props", &[1, 2, 4]));
    expect![[r#"
        french_scene | ADA | BEN
        1a | silent | 
        1b | speaks | speaks
        1c | speaks | 
    "#]]
    .assert_eq(&columns("french-scenes", &[0, 4, 5]));
}

#[test]
fn a_plan_is_an_svg_with_its_scale_and_its_notes() {
    let desk = desk();
    desk.write("feet.toml", "units = \"feet\"\n");
    desk.run("book play.txt --plans plans --set feet.toml");
    let plan = text(&desk, "plans/page-005-1.svg");
    assert!(plan.starts_with("<svg") && plan.contains(" ft     1:") && plan.contains(">ENT "), "{plan}");
}

#[test]
fn the_pdf_has_the_paper_asked_for_and_the_same_bytes_from_a_saved_performance() {
    let desk = desk();
    desk.run("book play.txt -o a4.pdf");
    desk.run("book play.txt -o letter.pdf --paper letter");
    assert!(text(&desk, "a4.pdf").contains("595.28 841.89") && text(&desk, "letter.pdf").contains("612 792"));

    desk.run("export play.txt -o play.json");
    desk.run("book play.json -o saved.pdf");
    assert_eq!(desk.read("saved.pdf"), desk.read("a4.pdf"));
}

#[test]
fn sides_have_only_their_actors_moves() {
    let desk = desk();
    desk.run("book play.txt --role ben -o ben.pdf --charts ben");
    let moves = text(&desk, "ben/moves.csv");
    assert!(moves.contains("EXT") && !moves.contains("rises"), "{moves}");
    assert!(desk.attempt("book play.txt --role cora -o cora.pdf").stderr.contains("nobody in the cast is called cora"));
    assert!(!desk.path("cora.pdf").exists());
}
