//! Final Draft, and what holds for all XML.

use expect_test::expect;
use footlights_script::MAX_NESTING;

use crate::{check, cue_lines, outline, refusal};

pub fn file(content: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<FinalDraft DocumentType=\"Script\">\n<Content>\n{content}</Content>\n</FinalDraft>"
    )
}

pub fn paragraphs(paragraphs: &[(&str, &str)]) -> String {
    let each =
        paragraphs.iter().map(|(kind, text)| format!("<Paragraph Type=\"{kind}\"><Text>{text}</Text></Paragraph>\n"));
    each.collect()
}

#[test]
fn a_screenplay() {
    let opening = paragraphs(&[
        ("Action", "Fade in:"),
        ("Scene Heading", "Int. net shed - night"),
        ("Cast List", "ADA, BEN"),
        ("Action", "Ada mends a net &amp; hums."),
        ("Character", "ben (o.s.) (cont&#8217;d)"),
        ("Parenthetical", "(knocking)"),
        ("Dialogue", "Anyone (at all) there?"),
    ]);
    let runs = r#"<Paragraph Type="Character"><Text>A</Text><Text Style="Bold">da</Text></Paragraph>
        <Paragraph Type="Dialogue">
          <ScriptNote><Paragraph><Text>Too curt?</Text></Paragraph></ScriptNote>
          <Text>Nobody </Text>
          <Text Style="Italic">you</Text>
          <Text> know.</Text>
        </Paragraph>"#;
    let dual = paragraphs(&[("Character", "ADA"), ("Dialogue", "Go."), ("Character", "BEN"), ("Lyrics", "Never.")]);
    let ending = paragraphs(&[("Outline 1", "The quarrel"), ("Transition", "CUT TO:")]);
    let script =
        file(&format!("{opening}{runs}\n<Paragraph><DualDialogue>\n{dual}</DualDialogue></Paragraph>{ending}"));
    let page = paragraphs(&[("", ""), ("", "LOW TIDE"), ("", "Written by"), ("", "A. Writer")]);
    let script =
        script.replace("</FinalDraft>", &format!("<TitlePage><Content>{page}</Content></TitlePage></FinalDraft>"));
    check(
        &script,
        expect![[r#"
        Screenplay
        title: LOW TIDE
        author: A. Writer
        5 == INT. NET SHED - NIGHT
        transition: Fade in:
        <Ada mends a net & hums.>
        BEN (OffStage): <knocking> Anyone (at all) there?
        ADA: Nobody you know.
        ADA: Go.
        BEN at once: ~Never.~
        transition: CUT TO:
    "#]],
    );
    assert_eq!(cue_lines(script.as_bytes()), [8, 11, 19, 21]);
}

#[test]
fn a_stage_play() {
    let script = file(&paragraphs(&[
        ("General", "CHARACTERS"),
        ("General", "Ada Finch, a governess"),
        ("New Act", "ACT ONE"),
        ("Scene Heading", "Scene 1"),
        ("Action", "A net shed. Ada sits on a bench."),
        ("Character", "ADA"),
        ("Dialogue", "Late again. (She stands.) As ever."),
        ("New Act", "ACT TWO"),
        ("Character", "ADA"),
        ("Character", "BEN"),
        ("Dialogue", "Sorry."),
    ]));
    check(
        &script,
        expect![[r#"
        Play
        ADA is Ada Finch, a governess
        6 == ACT ONE, Scene 1
        setting: A net shed.
        <Ada sits on a bench.>
        ADA: Late again. <She stands.> As ever.
        11 == ACT TWO
        BEN: Sorry.
        ! 12 `ADA` ADA has a cue but no words; write the speech straight after the cue, or remove the cue
    "#]],
    );
}

#[test]
fn the_declared_encoding_is_used() {
    let script = file(&paragraphs(&[("Character", "MICHAŁ"), ("Dialogue", "Tak.")]));
    let declared = script.replace("?>", " encoding='windows-1250'?>");
    assert_eq!(outline(&encoding_rs::WINDOWS_1250.encode(&declared).0), outline(script.as_bytes()));
}

#[test]
fn refusals() {
    let nested = |depth: usize| file(&format!("{}{}", "<a>".repeat(depth - 2), "</a>".repeat(depth - 2)));
    let files = [
        nested(MAX_NESTING),
        nested(MAX_NESTING + 1),
        "<!DOCTYPE FinalDraft [<!ENTITY a \"aaaa\">]>\n<FinalDraft>&a;</FinalDraft>".to_owned(),
        "<FinalDraft>\n<Content>".to_owned(),
        file("<Paragraph><Text></Paragraph>"),
    ];
    expect![[r#"
        the file is a Final Draft document with no text in it
        the file nests XML elements over 128 deep, the limit for a script (at line 4)
        the file declares XML entities (at line 1), which are never expanded; write their text in place
        the file is a Final Draft document, but it is damaged: <Content> at line 2 is never closed
        the file is a Final Draft document, but it is damaged: <Text> at line 4 is never closed
    "#]]
    .assert_eq(&files.map(|file| refusal(file.as_bytes()) + "\n").concat());
}
