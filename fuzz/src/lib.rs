//! What the fuzz targets share: the checks on any reading, and sound wrappings for the two binary formats.

pub mod loaders;

use std::io::Write;

use footlights_english::Linguist;
use footlights_library::Library;
use footlights_script::{Diagnostic, Element, Part, Script};
use lopdf::{Document, Object, Stream, dictionary};

thread_local! {
    static LINGUIST: Linguist<'static> = Linguist::new(Library::builtin());
}

/// Reads the bytes, and checks that every span of the result can be shown.
pub fn read(bytes: &[u8]) -> Option<Script> {
    let (script, diagnostics) = footlights_script::read(bytes).ok()?;
    assert!(!script.scenes.is_empty());
    check_diagnostics(&script, &diagnostics);
    let mut spans = Vec::new();
    for element in script.scenes.iter().flat_map(|scene| &scene.elements) {
        match element {
            Element::Speech(speech) => {
                assert!(!speech.speakers.is_empty() && !speech.parts.is_empty());
                spans.push(speech.cue);
                spans.extend(speech.parts.iter().map(|part| match part {
                    Part::Words(words) => words.text.span(),
                    Part::Direction(direction) => direction.text.span(),
                }));
            }
            Element::Direction(other) | Element::Transition(other) | Element::Title(other) => {
                spans.push(other.text.span());
            }
        }
    }
    assert!(spans.iter().all(|span| script.source.text().get(span.range()).is_some()));
    Some(script)
}

pub fn understand(text: &str) {
    let Some(script) = read(text.as_bytes()) else { return };
    for scene in LINGUIST.with(|linguist| linguist.understand(&script)).scenes {
        check_diagnostics(&script, &scene.diagnostics);
    }
}

fn check_diagnostics(script: &Script, diagnostics: &[Diagnostic]) {
    assert!(diagnostics.iter().all(|diagnostic| script.source.text().get(diagnostic.span.range()).is_some()));
}

/// A DOCX that has `xml` as both its document and its styles.
pub fn docx(xml: &[u8]) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for name in ["word/document.xml", "word/styles.xml"] {
        let (mut entry, config) = archive.new_file(name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(xml).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

/// A PDF with the font `F`, and a page for the instructions between each `|` and the next.
pub fn pdf(instructions: &[u8]) -> Vec<u8> {
    let mut document = Document::with_version("1.5");
    let tree = document.new_object_id();
    let mut pages: Vec<Object> = Vec::new();
    for page in instructions.split(|&byte| byte == b'|') {
        let content = document.add_object(Stream::new(dictionary! {}, page.to_vec()));
        let page = dictionary! { "Type" => "Page", "Parent" => tree, "Contents" => content };
        pages.push(document.add_object(page).into());
    }
    let font = dictionary! { "Type" => "Font", "BaseFont" => "Courier", "Encoding" => "WinAnsiEncoding" };
    let resources = dictionary! { "Font" => dictionary! { "F" => font } };
    document.set_object(tree, dictionary! { "Type" => "Pages", "Kids" => pages, "Resources" => resources });
    let catalogue = document.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    document.trailer.set("Root", catalogue);
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).unwrap();
    bytes
}
