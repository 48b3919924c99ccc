//! Plays in TEI.

use expect_test::expect;

use crate::{check, cue_lines, read};

pub const PLAY: &str = r##"<!DOCTYPE TEI SYSTEM "tei.dtd">
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <titleStmt>
      <title type="sub">A sketch</title><title type="main">Low Tide</title>
      <author><persName><forename>Ann</forename><surname>Writer</surname></persName><idno>Q1</idno></author>
    </titleStmt>
    <particDesc><listPerson>
      <person xml:id="ada" sex="FEMALE"><persName>Ada</persName></person>
      <person xml:id="ben" sex="MALE"><persName>Benedict</persName></person>
      <personGrp xml:id="crew"><name>The crew</name></personGrp>
    </listPerson></particDesc>
  </teiHeader>
  <text>
    <front>
      <div type="preface"><p>To the reader.</p></div>
      <castList><castGroup>
        <castItem sameAs="#ada"><role>Ada Finch</role><roleDesc>a governess</roleDesc></castItem>
        <castItem>Benedict Finch.</castItem>
        <roleDesc>twins</roleDesc>
      </castGroup></castList>
    </front>
    <body>
      <div type="act">
        <head>Act I.</head>
        <stage>A net shed.</stage>
        <div type="scene" n="1">
          <stage>Night. Enter Ada and Benedict.</stage>
          <sp who="#ada">
            <speaker>Ada<stage>, in a whisper</stage></speaker>
            <l>You are (as ever) late<note>So in the quarto.</note>,</l><l>and <stage>(she points)</stage> wet.</l>
            <stage type="exit">She exits.</stage>
          </sp>
          <sp who="#ben"><speaker>Ben.</speaker><p>The <choice><sic>tyde</sic><corr>tide</corr></choice>!</p></sp>
          <sp who="#crew"><lg type="song"><l>Haul away,</l><l>haul away.</l></lg></sp>
        </div>
      </div>
      <div type="act"><head>Act II</head><sp who="#ada #ben"><p>Gone.</p></sp></div>
      <div type="notes"><p>First played in a barn.</p></div>
    </body>
  </text>
</TEI>"##;

#[test]
fn a_play() {
    check(
        PLAY,
        expect![[r#"
        Play
        title: Low Tide
        author: Ann Writer
        ADA is Ada Finch, a governess, twins, female
        BENEDICT is Benedict Finch, twins, male
        27 == Act I, Scene 1
        setting: A net shed.
        setting: Night.
        <Enter Ada and Benedict.>
        ADA: <in a whisper> You are (as ever) late, and <she points> wet.
        <She exits.>
        BENEDICT: The tide!
        THE CREW: ~Haul away, haul away.~
        38 == Act II
        ADA + BENEDICT: Gone.
    "#]],
    );
    assert_eq!(cue_lines(PLAY.as_bytes()), [30, 34, 35, 38]);
}

#[test]
fn a_diagnostic_can_show_the_words_without_their_tags() {
    assert_eq!(read(PLAY).0.source.line(28), "Night. Enter Ada and Benedict.");
}

#[test]
fn each_word_in_an_element_of_its_own() {
    let words =
        "<w>Who</w>\n<w>’s</w>\n<c> </c>\n<w>there</w>\n<pc>?</pc>\n<lb/>\n<fw>12</fw>\n<w>Speak</w>\n<pc>.</pc>";
    let speech = format!("<sp><speaker>\n<w>FIRST</w>\n<c> </c>\n<w>GUARD</w>\n</speaker>\n<ab>\n{words}\n</ab></sp>");
    check(
        &format!(
            "<TEI><text><body><div1 type='act' n='1'><div2 type='scene' n='2'>{speech}</div2></div1></body></text></TEI>"
        ),
        expect![[r#"
            Play
            1 == Act 1, Scene 2
            FIRST GUARD: Who’s there? Speak.
        "#]],
    );
}

#[test]
fn another_language_and_no_cast_list() {
    check(
        "<tei:TEI xmlns:tei='t'><tei:particDesc><tei:person xml:id='a' sex='FEMALE'><tei:persName>Анна</tei:persName>
        </tei:person></tei:particDesc><tei:body><tei:div><tei:head>Явление 1</tei:head><tei:sp who='#a'>
        <tei:speaker>Анна.</tei:speaker><tei:stage>(садится).</tei:stage><tei:p>Поздно.</tei:p></tei:sp></tei:div>
        </tei:body></tei:TEI>",
        expect![[r#"
            Play
            АННА is Анна, female
            2 == Явление 1
            АННА: <садится> Поздно.
        "#]],
    );
}
