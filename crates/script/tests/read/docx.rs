//! Documents from Word and Google Docs.

use std::io::Write;

use expect_test::{Expect, expect};
use footlights_script::MAX_BYTES;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use crate::{cue_lines, outline, refusal};

const STYLES: &str = r#"<w:styles xmlns:w="w">
    <w:style w:styleId="Aside"><w:name w:val="My aside"/><w:basedOn w:val="Direction"/></w:style>
    <w:style w:styleId="Direction"><w:name w:val="Stage Direction"/></w:style>
    <w:style w:styleId="Slug"><w:name w:val="Scene Heading"/></w:style>
    <w:style w:styleId="Character"><w:name w:val="Screenplay Character"/><w:rPr><w:caps/></w:rPr></w:style>
    <w:style w:styleId="Middle"><w:name w:val="Middle"/><w:pPr><w:jc w:val="center"/></w:pPr></w:style>
</w:styles>"#;

pub fn file(body: &str) -> Vec<u8> {
    let document = format!("<w:document xmlns:w=\"w\"><w:body>{body}</w:body></w:document>");
    archive(&[("word/styles.xml", STYLES.as_bytes()), ("word/document.xml", document.as_bytes())])
}

fn archive(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for &(name, content) in parts {
        let (mut entry, config) =
            archive.new_file(name).compression_method(CompressionMethod::DEFLATE).start().unwrap();
        entry.write_all(&miniz_oxide::deflate::compress_to_vec(content, 1)).unwrap();
        let mut tally = config.wrap(std::io::sink());
        tally.write_all(content).unwrap();
        entry.finish(tally.finish().unwrap().1).unwrap();
    }
    archive.finish().unwrap()
}

fn run(text: &str) -> String {
    format!("<w:r><w:t>{}</w:t></w:r>", text.replace('\t', "</w:t><w:tab/><w:t>").replace('\n', "</w:t><w:br/><w:t>"))
}

fn plain(text: &str) -> String {
    format!("<w:p>{}</w:p>", run(text))
}

pub fn styled(style: &str, text: &str) -> String {
    format!("<w:p><w:pPr><w:pStyle w:val=\"{style}\"/></w:pPr>{}</w:p>", run(text))
}

pub fn indented(twips: usize, text: &str) -> String {
    format!("<w:p><w:pPr><w:ind w:left=\"{twips}\"/></w:pPr>{}</w:p>", run(text))
}

pub fn table(rows: &[[&str; 2]]) -> String {
    let cell = |text: &str| format!("<w:tc>{}</w:tc>", text.split('|').map(plain).collect::<String>());
    let rows: String = rows.iter().map(|cells| format!("<w:tr>{}</w:tr>", cells.map(cell).concat())).collect();
    format!("<w:tbl>{rows}</w:tbl>")
}

#[track_caller]
fn check(paragraphs: &[String], expected: Expect) {
    expected.assert_eq(&outline(&file(&paragraphs.concat())));
}

#[test]
fn named_styles() {
    let paragraphs = [
        styled("Middle", "Low Tide"),
        styled("Middle", "by A. Writer"),
        styled("Slug", "int. shed - day"),
        styled("Aside", "Ada mends a net."),
        styled("Character", "Ada"),
        styled("Parenthetical", "(not looking up)"),
        styled("Dialogue", "You are late."),
        styled("Character", "Ben (v.o.)"),
        plain("I know."),
        plain("Ada sighs."),
    ];
    check(
        &paragraphs,
        expect![[r#"
        Screenplay
        title: Low Tide
        author: A. Writer
        3 == INT. SHED - DAY
        <Ada mends a net.>
        ADA: <not looking up> You are late.
        BEN (Over): I know.
        <Ada sighs.>
    "#]],
    );
    assert_eq!(cue_lines(&file(&paragraphs.concat())), [5, 8]);
}

#[test]
fn a_screenplay_by_its_indents_or_tabs() {
    let lines = [
        (0, "INT. SHED - DAY"),
        (0, "A DOOR SLAMS"),
        (0, "Ada jumps."),
        (4, "ADA"),
        (3, "(turning)"),
        (2, "WHO IS IT"),
        (0, "Nobody answers."),
        (4, "BEN (O.S.)"),
        (2, "Me."),
        (9, "CUT TO:"),
    ];
    let by_indent = lines.map(|(depth, text)| indented(depth * 720, text));
    check(
        &by_indent,
        expect![[r#"
            Screenplay
            1 == INT. SHED - DAY
            <A DOOR SLAMS>
            <Ada jumps.>
            ADA: <turning> WHO IS IT
            <Nobody answers.>
            BEN (OffStage): Me.
            transition: CUT TO:
        "#]],
    );
    let by_tabs = lines.map(|(depth, text)| plain(&("\t".repeat(depth) + text)));
    assert_eq!(outline(&file(&by_tabs.concat())), outline(&file(&by_indent.concat())));
}

#[test]
fn a_play_with_centred_cues() {
    check(
        &[
            styled("Middle", "CHARACTERS"),
            plain("Ada, a governess"),
            styled("Middle", "ACT I"),
            indented(2880, "(A net shed. Ada waits.)"),
            styled("Middle", "ADA"),
            plain("You are late."),
            indented(2880, "(Ben sits.)"),
            plain("And wet."),
            styled("Middle", "BEN"),
            plain("Yes."),
            styled("Middle", "ADA"),
            plain("Well."),
        ],
        expect![[r#"
            Play
            ADA is Ada, a governess
            3 == ACT I
            setting: A net shed.
            <Ada waits.>
            ADA: You are late. <Ben sits.> And wet.
            BEN: Yes.
            ADA: Well.
        "#]],
    );
}

#[test]
fn unformatted_text_is_read_as_plain_text() {
    let italic = "<w:p><w:r><w:rPr><w:i/></w:rPr><w:t>Rain on the roof!</w:t></w:r></w:p>".to_owned();
    let paragraphs =
        [plain("ACT I"), plain("ADA: You are\nlate."), italic, plain("BEN\tSorry."), styled("Aside", "Oh, a bell.")];
    check(
        &paragraphs,
        expect![[r#"
        Play
        1 == ACT I
        ADA: You are late.
        <Rain on the roof!>
        BEN: Sorry.
        <Oh, a bell.>
    "#]],
    );
    assert_eq!(cue_lines(&file(&paragraphs.concat())), [2, 4]);
}

#[test]
fn tracked_changes_are_accepted() {
    let (kept, cut, added) = (run("ADA: You are "), run("early"), run("late"));
    let hidden = "<w:r><w:rPr><w:vanish/></w:rPr><w:t>Check this.</w:t></w:r>";
    check(
        &[
            format!(
                "<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{kept}<w:del>{cut}</w:del><w:ins>{added}</w:ins></w:p>"
            ),
            format!("<w:p>{}{hidden}<w:moveFrom>{}</w:moveFrom></w:p>", run(" again."), run("BEN: Sorry.")),
            format!("<w:sdt><w:p><w:moveTo>{}</w:moveTo></w:p></w:sdt>", run("BEN: Sorry.")),
        ],
        expect![[r#"
            Play
            1 ==
            ADA: You are late again.
            BEN: Sorry.
        "#]],
    );
}

#[test]
fn tables() {
    let lines = [["Character", "Line"], ["Ada", "You are late.|And wet."], ["", "A bell!"], ["Ben", "(sitting) Yes."]];
    check(
        &[table(&lines)],
        expect![[r#"
        Play
        1 ==
        ADA: You are late. And wet.
        <A bell!>
        BEN: <sitting> Yes.
    "#]],
    );
    let dual = table(&[["ADA|Go.", "BEN|(softly)|No."]]);
    check(
        &[styled("Slug", "INT. SHED"), dual],
        expect![[r#"
        Screenplay
        1 == INT. SHED
        ADA: Go.
        BEN at once: <softly> No.
    "#]],
    );
}

#[test]
fn refusals() {
    let files = [
        file("<w:p/>"),
        file("<w:p><w:r><w:drawing><a:blip/></w:drawing></w:r></w:p>"),
        archive(&[("word/document.xml", &vec![b' '; MAX_BYTES + 1])]),
        archive(&[("content.xml", b"")]),
        b"\xD0\xCF\x11\xE0".iter().copied().chain("EncryptedPackage".bytes().flat_map(|byte| [byte, 0])).collect(),
    ];
    expect![[r#"
        the file is a Word document with no text in it
        the file is a scan: its pages are pictures, not text; run it through text recognition (OCR) first
        the file unpacks to over 32 MiB, the limit for a script
        the file is an OpenDocument file, which is not read; save it as DOCX, PDF or plain text
        the file is a Word document that is encrypted; save a copy without the password
    "#]]
    .assert_eq(&files.map(|file| refusal(&file) + "\n").concat());
}
