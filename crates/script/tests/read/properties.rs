//! What holds for any input.

use std::collections::HashSet;

use footlights_script::{Element, Part, Script, Text};

use crate::ids::all_ids;
use crate::{docx, fdx, markdown, pdf, tei};

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "\n", "\n", "\n\n", "\n\n", "\n\n", "\r", " ", "  ", "\t", "\u{A0}", "ADA", "\n\nADA. ", "\n\nBEN: ", "\n\nZOË\n", "Ben",
    "Mrs. ", " AND ", "é", "e\u{301}", "ß", "美咲", "：", "—", "’", "🎭", "words", "Enter ", "I", "1", "(", ")", "[", "]",
    "[[", "]]", "/*", "*/", "*", "**", "_", "\\", "@", "^", "~", "!", ">", "<", "#", "=", ".", ". ", ",", ":", "-", "--",
    "&", "(V.O.)", "INT. ", "CUT TO:", "ACT I", "SCENE 2", "SCENE", "PROLOGUE", "CAST", "THE END", "NOTES", "by ",
    "Title: ", "* * *", "*** START OF PROJECT GUTENBERG", "a line that is long enough to have been wrapped by a printer",
];

#[rustfmt::skip]
const STORY: &[&str] = &[
    "\n\n", "\n\n", " ", " ", "\"", "“", "”", "'", "’", "«", "»", ",", ".", "?", "—", ":", "\"Yes,\" ", "\"No.\" ", "said ",
    "Ada ", "Zoë", " says, ", "he ", "She ", "I ", "the porter ", "and ", "whispered", "softly", "went on", "Mr. ", "(",
    "Chapter 1", "SCENE 2", "é",
];

#[rustfmt::skip]
const MARKDOWN: &[&str] = &[
    "\n", "\n\n", "\n\n# ", "\n## ", "\n### ADA\n", "\n\n**ADA:** ", "**", "*", "__", "~~", "`", "\n```\n", "---\n", "\n===",
    "title: ", "\n> ", "\n- ", "\n|", "|", "<!--", "-->", "<br>", "<i>", "<", "[", "](", "a.md)", "![", "[^1]", "&amp;",
    "\\", "é", "美", "words ", "Act I",
];

#[rustfmt::skip]
const ROWS: &[&str] = &[
    "ADA", "BEN (V.O.)", "ZOË (CONT'D)", "(MORE)", "(softly)", "(an open", "one)", "[Exit.]", "Words.", "a wrapped-", "12.",
    "INT. SHED", "4  EXT. QUAY  4", "ACT I", "Scene 2", "CUT TO:", "CAST", "by", "ADA      BEN", "*", "", "(", ".", "É",
];

/// A linear congruential generator, with Knuth's constants.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }

    fn jumble(&mut self, fragments: &[&str]) -> String {
        (0..self.below(40)).map(|_| self.pick(fragments)).collect()
    }

    /// Well-formed XML, with any of the `tags` inside any other.
    fn tree(&mut self, tags: &[&str], depth: usize) -> String {
        let node = |dice: &mut Self| {
            if depth == 0 || dice.below(4) == 0 {
                return format!("{}{}", dice.pick(ROWS), dice.pick(&["", " ", "\n", "&amp;", "&#10;", "\u{301}"]));
            }
            let tag = dice.pick(tags);
            format!("<{tag}>{}</{}>", dice.tree(tags, depth - 1), tag.split(' ').next().unwrap())
        };
        (0..self.below(5)).map(|_| node(self)).collect()
    }
}

#[test]
fn any_jumble_of_marks_is_read_soundly() {
    let mut dice = Dice(1);
    for _ in 0..20_000 {
        let text: String = (0..dice.below(50)).map(|_| FRAGMENTS[dice.below(FRAGMENTS.len())]).collect();
        let outcome = std::panic::catch_unwind(|| assert_eq!(is_read(text.as_bytes()), !text.trim().is_empty()));
        assert!(outcome.is_ok(), "{text:?}");
    }
}

#[test]
fn any_bytes_are_read_soundly_or_refused() {
    let mut dice = Dice(2);
    let mut noise = || (0..dice.below(40)).map(|_| dice.below(256) as u8).collect::<Vec<u8>>();
    assert!((0..5_000).filter(|_| is_read(&noise())).count() > 0);
}

/// Checks many files that `make` makes, most of which must yield a script.
#[track_caller]
fn check_many(count: usize, mut make: impl FnMut(&mut Dice) -> Vec<u8>) {
    let mut dice = Dice(3);
    let is_sound = |bytes: &Vec<u8>| {
        std::panic::catch_unwind(|| is_read(bytes)).unwrap_or_else(|_| panic!("{:?}", String::from_utf8_lossy(bytes)))
    };
    assert!((0..count).map(|_| make(&mut dice)).filter(is_sound).count() > count / 3);
}

#[test]
fn any_story_is_read_soundly() {
    check_many(2_000, |dice| dice.jumble(STORY).into_bytes());
}

#[test]
fn any_markdown_is_read_soundly() {
    check_many(1_500, |dice| dice.jumble(MARKDOWN).into_bytes());
}

#[test]
fn any_fdx_is_read_soundly() {
    let styles = ["Character", "Dialogue", "Parenthetical", "Action", "Scene Heading", "New Act", "Lyrics", "General"];
    check_many(1_000, |dice| {
        let paragraphs: Vec<_> = (0..dice.below(12)).map(|_| (dice.pick(&styles), dice.pick(ROWS))).collect();
        let jumble = dice.tree(&["Paragraph Type='Character'", "Paragraph", "DualDialogue", "Text"], 3);
        fdx::file(&(fdx::paragraphs(&paragraphs) + &jumble)).into_bytes()
    });
}

#[test]
fn any_tei_is_read_soundly() {
    #[rustfmt::skip]
    let tags = [
        "div type='act' n='1'", "div", "head", "sp who='#a #b'", "sp", "speaker", "stage", "l", "lg type='song'", "w", "c",
        "pc", "choice", "note", "castList", "castItem", "role xml:id='a'", "set",
    ];
    check_many(1_500, |dice| format!("<TEI><body>{}</body></TEI>", dice.tree(&tags, 4)).into_bytes());
}

#[test]
fn any_docx_is_read_soundly() {
    check_many(1_000, |dice| {
        let paragraph = |dice: &mut Dice| match dice.below(8) {
            0 => docx::styled(dice.pick(&["Character", "Dialogue", "Direction", "Slug"]), dice.pick(ROWS)),
            1 => docx::table(&[[dice.pick(ROWS), dice.pick(ROWS)]]),
            2 => dice.tree(&["w:p", "w:t", "w:br", "w:tr", "w:tc", "w:del", "w:txbxContent"], 4),
            _ => docx::indented(dice.below(4) * 720, dice.pick(ROWS)),
        };
        docx::file(&(0..dice.below(16)).map(|_| paragraph(dice)).collect::<String>())
    });
}

#[test]
fn any_pdf_is_read_soundly() {
    check_many(400, |dice| {
        let line = |dice: &mut Dice| format!("{}{}\n", " ".repeat(dice.below(4) * 10), dice.pick(ROWS));
        let page = |dice: &mut Dice| (0..dice.below(14)).map(|_| line(dice)).collect::<String>();
        pdf::typed(&(0..=dice.below(3)).map(|_| page(dice)).collect::<Vec<_>>())
    });
}

#[test]
fn damaged_files_are_read_soundly_or_refused() {
    let samples = [
        fdx::file(&fdx::paragraphs(&[("Character", "ADA"), ("Dialogue", "Yes.")])).into_bytes(),
        tei::PLAY.into(),
        markdown::PLAY.into(),
        docx::file(&docx::styled("Character", "ADA")),
        pdf::typed(&[pdf::SCREENPLAY[1]]),
    ];
    check_many(2_000, |dice| {
        let mut bytes = samples[dice.below(samples.len())].clone();
        let at = dice.below(bytes.len());
        match dice.below(4) {
            0 => bytes.truncate(at),
            1 => drop(bytes.remove(at)),
            _ => bytes[at] = dice.below(256) as u8,
        }
        bytes
    });
}

/// Each of these would take hours if any step were quadratic.
#[test]
fn long_stories_and_documents_are_read() {
    let files = [
        "\"Yes,\" said Ada. \"No.\" ".repeat(10_000),
        format!("Ada says, \"Hello.\" {}", "and Ada said \"".repeat(10_000)),
        format!("# Title\n\n{}", "<!-- [ ~~ <i".repeat(20_000)),
        format!("<TEI><body><sp>{}</sp></body></TEI>", "<stage>a</stage>b".repeat(20_000)),
        fdx::file(&fdx::paragraphs(&[("Character", &"A (".repeat(50_000)), ("Dialogue", &"a (".repeat(50_000))])),
    ];
    for file in files {
        assert!(footlights_script::read(file.as_bytes()).is_ok());
    }
}

/// Each of these would take hours if any step were quadratic.
#[test]
fn long_runs_of_one_mark_are_read() {
    for opening in ["ADA. Yes.\n\nBEN. ", "INT. SHED\n\nADA\n"] {
        for mark in
            ["(", "[", "[[", "/*", "(a)", "(]", " *a", "_", "A. ", "(\n", "(\n\n", "\n  \na", "ADA\n", "ACT I\n"]
        {
            let text = format!("{opening}{}", mark.repeat(100_000));
            let (_, diagnostics) = footlights_script::read(text.as_bytes()).unwrap();
            assert!(diagnostics.len() <= 101, "{mark:?}");
        }
    }
}

#[test]
fn spans_lead_back_through_markup() {
    let (script, _) = crate::read("ADA. [_She takes_   the\r\n  *café’s* key.] So.");
    let text = texts(&script)[0];
    let at = text.as_str().find("the café").unwrap();
    assert_eq!(&script.source.text()[text.span_of(at..at + "the café".len()).range()], "the\n  *café");
}

/// Whether the bytes yield a script, which is then checked.
fn is_read(bytes: &[u8]) -> bool {
    let Ok((script, diagnostics)) = footlights_script::read(bytes) else { return false };
    let source = script.source.text();
    assert!(!script.scenes.is_empty());
    assert!(diagnostics.iter().all(|diagnostic| source.get(diagnostic.span.range()).is_some()));
    for text in texts(&script) {
        assert!(source.get(text.span().range()).is_some_and(|words| !words.is_empty()));
        for (at, letter) in text.as_str().char_indices() {
            let original = &source[text.span_of(at..at + letter.len_utf8()).range()];
            assert!(if letter == ' ' { original.trim().is_empty() } else { original == letter.to_string() });
        }
    }
    for element in script.scenes.iter().flat_map(|scene| &scene.elements) {
        let Element::Speech(speech) = element else { continue };
        assert!(source.get(speech.cue.range()).is_some() && !speech.speakers.is_empty() && !speech.parts.is_empty());
        assert!(speech.speakers.iter().all(|name| script.roles.iter().any(|role| role.name == *name)));
    }
    let ids = all_ids(&script);
    assert!(ids.iter().all(|id| id.0 < 1 << 53));
    assert_eq!(ids.iter().collect::<HashSet<_>>().len(), ids.len());
    true
}

fn texts(script: &Script) -> Vec<&Text> {
    let mut texts: Vec<&Text> = script.roles.iter().flat_map(|role| &role.billing).collect();
    for scene in &script.scenes {
        texts.extend(&scene.setting);
        for element in &scene.elements {
            match element {
                Element::Speech(speech) => texts.extend(speech.parts.iter().map(|part| match part {
                    Part::Words(words) => &words.text,
                    Part::Direction(direction) => &direction.text,
                })),
                Element::Direction(other) | Element::Transition(other) | Element::Title(other) => {
                    texts.push(&other.text)
                }
            }
        }
    }
    texts
}
