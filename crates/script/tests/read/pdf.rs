//! PDFs, each typed here as its pages look.

use std::fmt::Write;

use expect_test::expect;
use footlights_script::MAX_BYTES;
use lopdf::{Document, EncryptionState, EncryptionVersion, Object, Permissions, Stream, dictionary};

use crate::{outline, refusal};

pub const SCREENPLAY: [&str; 3] = [
    "
                         LOW TIDE

                        written by
                        A. Writer

     Second draft",
    "
     Low Tide - Blue draft                          1.

1    INT. NET SHED - NIGHT                          1

     A DOOR SLAMS

     Ada looks up from the half-
     mended net.                                    *

                         ADA
                    (not turning
                    round)
               You are late, and the
                         (MORE)

                                        (CONTINUED)",
    "
     Low Tide - Blue draft                          2.
1    CONTINUED:                                     1

                         ADA (CONT'D)
               tide is out.

               ADA                     BEN (O.S.)
        Come in, then,             (calling)
        and shut it.            It is stuck.

                                            CUT TO:

2A   THE QUAY                                       2A

                         BEN
               Gone.",
];

/// A page for each text, in 12-point Courier.
pub fn typed(pages: &[impl AsRef<str>]) -> Vec<u8> {
    saved(document(pages.iter().map(|page| instructions(page.as_ref()))))
}

/// The lines are drawn from the bottom up, as nothing says that a PDF must draw them in order.
fn instructions(page: &str) -> String {
    let mut instructions = String::new();
    for (index, line) in page.lines().enumerate().collect::<Vec<_>>().into_iter().rev() {
        let codes: String = line.chars().map(|letter| format!("{:02X}", letter as u8)).collect();
        writeln!(instructions, "BT /Courier 12 Tf 72 {} Td <{codes}> Tj ET", 720 - 12 * index).unwrap();
    }
    instructions
}

/// Each page may use the fonts `Courier` and `Opaque`, the picture `Photo`, and `Loop`, a form that draws itself.
fn document(pages: impl IntoIterator<Item = String>) -> Document {
    let mut document = Document::with_version("1.5");
    let photo = document.add_object(Stream::new(dictionary! { "Subtype" => "Image" }, vec![0]));
    let form = document.add_object(Stream::new(dictionary! { "Subtype" => "Form" }, b"/Loop Do ".repeat(8)));
    let fonts = dictionary! {
        "Courier" => dictionary! { "Type" => "Font", "BaseFont" => "Courier", "Encoding" => "WinAnsiEncoding" },
        "Opaque" => dictionary! { "Type" => "Font", "Subtype" => "Type0", "Encoding" => "Identity-H" },
    };
    let resources = dictionary! { "Font" => fonts, "XObject" => dictionary! { "Photo" => photo, "Loop" => form } };
    let tree = document.new_object_id();
    let mut kids: Vec<Object> = Vec::new();
    for page in pages {
        let mut content = Stream::new(dictionary! {}, page.into_bytes());
        if content.content.len() > MAX_BYTES {
            content.compress().unwrap();
        }
        let content = document.add_object(content);
        kids.push(
            document.add_object(dictionary! { "Type" => "Page", "Parent" => tree, "Contents" => content }).into(),
        );
    }
    document.set_object(tree, dictionary! { "Type" => "Pages", "Kids" => kids, "Resources" => resources });
    let catalogue = document.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    document.trailer.set("Root", catalogue);
    document.trailer.set("ID", vec![Object::string_literal("id"), Object::string_literal("id")]);
    document
}

fn saved(mut document: Document) -> Vec<u8> {
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).unwrap();
    bytes
}

fn locked(user_password: &str) -> Vec<u8> {
    let mut document = document(SCREENPLAY.map(instructions));
    let permissions = Permissions::empty();
    let version = EncryptionVersion::V1 { document: &document, owner_password: "owner", user_password, permissions };
    let state = EncryptionState::try_from(version).unwrap();
    document.encrypt(&state).unwrap();
    saved(document)
}

#[test]
fn a_shooting_script() {
    expect![[r#"
        Screenplay
        title: LOW TIDE
        author: A. Writer
        6 == INT. NET SHED - NIGHT
        <A DOOR SLAMS>
        <Ada looks up from the half-mended net.>
        ADA: <not turning round> You are late, and the tide is out.
        ADA: Come in, then, and shut it.
        BEN (OffStage) at once: <calling> It is stuck.
        transition: CUT TO:
        24 == THE QUAY
        BEN: Gone.
    "#]]
    .assert_eq(&outline(&typed(&SCREENPLAY)));
}

#[test]
fn watermarks_turned_pages_and_a_lock_on_editing_change_nothing() {
    let watermark = "BT /Courier 60 Tf 0.7 0.7 -0.7 0.7 100 500 Tm (DRAFT) Tj ET";
    let variants = [
        saved(document(SCREENPLAY.map(|page| instructions(page) + watermark))),
        saved(document(SCREENPLAY.map(|page| format!("0 1 -1 0 792 0 cm {}", instructions(page))))),
        locked(""),
    ];
    for variant in variants {
        assert_eq!(outline(&variant), outline(&typed(&SCREENPLAY)));
    }
}

#[test]
fn a_play_with_centred_cues() {
    let page = "
                    ACT ONE

                    (A net shed. Ada is mending a
                    net.)

                    ADA
You are late.
          (She stands.)
And wet.

                    BEN
It rained.

                    ADA
So I see.

                    - 1 -";
    expect![[r#"
        Play
        1 == ACT ONE
        setting: A net shed.
        <Ada is mending a net.>
        ADA: You are late. <She stands.> And wet.
        BEN: It rained.
        ADA: So I see.
    "#]]
    .assert_eq(&outline(&typed(&[page])));
}

#[test]
fn a_play_with_its_names_down_the_margin() {
    let pages = [
        "Scene 1\n\nADA       You are late, and the tide\n          is out.\nBEN       I ran all the way from the\n\n   1",
        "          station.\n\n          (He sits.)\n\nADA       Hm.\n\n   2",
    ];
    expect![[r#"
        Play
        1 == Scene 1
        ADA: You are late, and the tide is out.
        BEN: I ran all the way from the station.
        <He sits.>
        ADA: Hm.
    "#]]
    .assert_eq(&outline(&typed(&pages)));
}

#[test]
fn a_foot_close_under_the_text_and_a_player_called_prologue() {
    let pages = [
        "          ADA\nBegin.\n\n          PROLOGUE\nGentles, we come\nlow-tide.pdf     1/2",
        "to show a play.\n\n          ADA\nGo on,\nthen.\nlow-tide.pdf     2/2",
    ];
    expect![[r#"
        Screenplay
        1 ==
        ADA: Begin.
        PROLOGUE: Gentles, we come to show a play.
        ADA: Go on, then.
    "#]]
    .assert_eq(&outline(&typed(&pages)));
}

#[test]
fn a_scanned_page_among_others_is_reported() {
    let pages = [instructions("ADA: You are late, and the tide is out.\nBEN: I know."), "/Photo Do".to_owned()];
    expect![[r#"
        Play
        1 ==
        ADA: You are late, and the tide is out.
        BEN: I know.
        ! 1 `` page 2 is a picture with no text, and could not be read; if it is part of the script, run the file through OCR
    "#]].assert_eq(&outline(&saved(document(pages))));
}

#[test]
fn refusals() {
    let one_page = |content: &str| saved(document([content.to_owned()]));
    let files = [
        one_page("/Photo Do"),
        one_page(""),
        one_page("BT /Opaque 12 Tf <00010002> Tj ET"),
        one_page(&" ".repeat(MAX_BYTES + 1)),
        one_page("/Loop Do"),
        locked("secret"),
    ];
    expect![[r#"
        the file is a scan: its pages are pictures, not text; run it through text recognition (OCR) first
        the file is a PDF with no text in it
        the file is a PDF whose fonts do not say which letters they draw; export it again, or run it through OCR
        the file unpacks to over 32 MiB, the limit for a script
        the file unpacks to over 32 MiB, the limit for a script
        the file is a PDF that is encrypted; save a copy without the password
    "#]]
    .assert_eq(&files.map(|file| refusal(&file) + "\n").concat());
}
