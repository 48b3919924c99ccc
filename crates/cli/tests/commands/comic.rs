//! The comic and the storyboard, in each of their formats.

use expect_test::expect;

use crate::Desk;

const QUARREL: &str = "\
Title: The Last Word

INT. KITCHEN - NIGHT

ADA and BEN are standing by the table.

ADA
(whispering)
Did you hear that?

BEN
(aside)
She must never know.

CORA (O.S.)
Let me in!

A knock. Cora enters.

CORA
(furiously)
I left the key with Mr. Finch on Tuesday morning, and he carried it down to the harbour in the pocket of his second-best coat. That is all that anybody knows, or ever will. I have asked the baker, the postman and both of the vicars, and I do not mean to ask again.

Cora slaps Ben.

BEN
(shouting)
Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch!

ADA (V.O.)
We never spoke of it.
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("quarrel.fountain", QUARREL);
    desk
}

/// The text of each page of a PDF, on one line.
pub fn pages(desk: &Desk, name: &str) -> Vec<String> {
    let pdf = lopdf::Document::load_mem(&desk.read(name)).unwrap();
    let text = |page: u32| pdf.extract_text(&[page]).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    pdf.get_pages().into_keys().map(text).collect()
}

#[track_caller]
pub fn assert_faultless(desk: &Desk, script: &str) {
    let proof = desk.run(&format!("comic {script} --proof"));
    let faults = proof.lines().skip_while(|line| !line.contains("missing")).take(5);
    assert_eq!(faults.map(|line| line.split_whitespace().next().unwrap()).collect::<String>(), "00000", "{proof}");
}

#[test]
fn every_word_is_in_the_pdf_as_text_and_in_order() {
    let desk = desk();
    desk.run("comic quarrel.fountain -o comic.pdf --dpi 20");
    let text = pages(&desk, "comic.pdf").concat().to_uppercase().replace(' ', "");
    let speeches = desk.json("read quarrel.fountain --json")["speeches"].clone();
    let mut rest = text.as_str();
    for word in speeches.as_array().unwrap().iter().flat_map(|speech| speech["text"].as_str().unwrap().split(' ')) {
        rest = rest.split_once(&word.to_uppercase()).unwrap_or_else(|| panic!("{word} is not in {rest}")).1;
    }
    assert!(["THELASTWORD", "KITCHEN-NIGHT", "KNOCKKNOCK", "SLAP!"].iter().all(|words| text.contains(words)), "{text}");
}

#[test]
fn nothing_is_covered_and_nothing_overflows() {
    let desk = desk();
    desk.write(
        "crowd.fountain",
        "EXT. PARK - DAY\n\nSixty people cheer. ADA enters.\n\nADA\nFriends, I have only this to say to you.\n",
    );
    desk.write("endless.fountain", format!("INT. HALL - DAY\n\nADA\n{}\n", "W".repeat(700)));
    desk.write("empty.fountain", "INT. HALL - DAY\n\nA pause.\n");
    for script in [
        "quarrel.fountain",
        "quarrel.fountain --paper letter --seed 3",
        "crowd.fountain",
        "endless.fountain",
        "empty.fountain",
    ] {
        assert_faultless(&desk, script);
    }
}

#[test]
fn accents_and_cyrillic_are_lettered_by_hand() {
    let desk = Desk::new();
    desk.write(
        "play.fountain",
        "Title: Ключ\n\nINT. CAFÉ - DAY\n\nZOË\nOù est la clé, Dvořák?\n\nИВАН\nЯ её не видел.\n",
    );
    desk.run("comic play.fountain -o comic.pdf --dpi 20");
    expect!["1 КЛЮЧ КЛЮЧ CAFÉ - DAY OÙ EST LA CLÉ, DVOŘÁK? Я ЕЁ НЕ ВИДЕЛ."]
        .assert_eq(&pages(&desk, "comic.pdf").concat());
    let file = String::from_utf8_lossy(&desk.read("comic.pdf")).into_owned();
    // The plain and the bold of the comic's own face are enough.
    assert_eq!(file.matches("/FontFile").count(), 2);
}

#[test]
fn a_page_is_the_same_alone_on_any_threads_and_from_a_saved_performance() {
    let desk = desk();
    desk.run("comic quarrel.fountain -o page.png --dpi 20");
    desk.run("export quarrel.fountain -o quarrel.json");
    desk.run("comic quarrel.json -o alone.png --dpi 20 --pages 2 --threads 1");
    assert_eq!(desk.read("alone.png"), desk.read("page-002.png"));
    assert_ne!(desk.read("alone.png"), desk.read("page-001.png"));
}

#[test]
fn a_cbz_is_a_zip_of_jpegs_with_the_title() {
    let desk = desk();
    desk.run("comic quarrel.fountain -o comic.cbz --dpi 20 --pages 1-2");
    let archive = rawzip::ZipArchive::from_slice(desk.read("comic.cbz")).unwrap();
    let files = archive.entries().map(|entry| {
        let entry = entry.unwrap();
        (
            String::from_utf8_lossy(entry.file_path().as_ref()).into_owned(),
            archive.get_entry(entry.wayfinder()).unwrap().data().to_vec(),
        )
    });
    let (names, contents): (Vec<_>, Vec<_>) = files.unzip();
    assert_eq!(names, ["page-00001.jpg", "page-00002.jpg", "ComicInfo.xml"]);
    assert!(contents[0].starts_with(&[0xff, 0xd8]));
    assert!(String::from_utf8_lossy(&contents[2]).contains("<Title>The Last Word</Title>"));
}

#[test]
fn a_storyboard_has_a_frame_for_each_shot_with_its_lens_action_and_dialogue() {
    let desk = Desk::new();
    let proof = desk.run("comic play.fountain -o board.pdf --layout storyboard --dpi 20 --proof");
    let (shots, text) = (
        desk.json("shots play.fountain --json")["shots"].as_array().unwrap().len(),
        pages(&desk, "board.pdf").concat(),
    );
    assert!(proof.contains(&format!(" {shots}  panels")) && proof.contains(" 11  words of dialogue"), "{proof}");
    assert_eq!(text.matches(" mm").count(), shots);
    assert!(
        ["1.1", "2.1", "Ada sits on the chair.", "BEN Here it is."].iter().all(|words| text.contains(words)),
        "{text}"
    );
}

#[test]
fn what_cannot_be_made_is_refused_and_leaves_nothing() {
    let desk = Desk::new();
    let refusals = ["-o comic.pdf --pages 90", "-o comic.pdf --pages 3-2", "-o comic.pdf --dpi 9000", "-o comic.gif"]
        .map(|options| {
            let outcome = desk.attempt(&format!("comic play.fountain {options}"));
            format!("{:?} {}\n", outcome.status.unwrap(), outcome.stderr.lines().next().unwrap())
        });
    expect![[r#"
        2 error: there is no page 90: the last is page 1
        2 error: invalid value '3-2' for '--pages <RANGE>': write a page or a run of them, counting from 1, such as 3, 3-7 or 3-
        2 error: invalid value '9000' for '--dpi <N>': 9000 is not in 20..=600
        2 error: this command cannot write a file such as comic.gif
    "#]].assert_eq(&refusals.concat());
    assert_eq!(desk.files(), ["play.fountain"]);
}
