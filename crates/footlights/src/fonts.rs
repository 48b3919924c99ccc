//! Finds fonts on the system for letters that the embedded ones lack.

use std::collections::BTreeSet;

use footlights_page::{Fonts, TitleCard};

use crate::production::Billed;

/// Fonts for all the words that a film of `scenes` shows, and `title`.
pub(crate) fn for_scenes(title: Option<&str>, scenes: &[Billed]) -> Fonts {
    for_texts(texts_of(scenes).chain(title))
}

pub(crate) fn for_card(card: &TitleCard) -> Fonts {
    for_texts([card.title.as_str(), &card.byline].into_iter())
}

pub(crate) fn texts_of<'a>(scenes: &'a [Billed]) -> impl Iterator<Item = &'a str> {
    let texts = scenes.iter().flat_map(|(_, scene)| {
        let words = scene.lines.iter().flat_map(|line| &line.words).map(|word| &word.text);
        let names = scene.company.iter().map(|person| &person.name);
        words.chain(names).chain(scene.captions.iter().map(|caption| &caption.text)).chain([&scene.heading])
    });
    texts.map(String::as_str)
}

/// The system's fonts are not opened unless they are needed.
pub(crate) fn for_texts<'a>(texts: impl Iterator<Item = &'a str>) -> Fonts {
    let letters: BTreeSet<char> = texts.flat_map(str::chars).collect();
    let mut fonts = Fonts::default();
    let mut wanted: Vec<char> = letters.into_iter().filter(|&letter| !fonts.can_show(letter)).collect();
    if wanted.is_empty() {
        return fonts;
    }
    let mut system = fontdb::Database::new();
    system.load_system_fonts();
    let mut faces: Vec<_> = system.faces().collect();
    // The plainest first, and by name so that the order of a folder does not matter.
    faces.sort_by_key(|face| {
        let from_regular = face.weight.0.abs_diff(fontdb::Weight::NORMAL.0);
        let name = &face.post_script_name;
        (face.style != fontdb::Style::Normal, from_regular, face.monospaced, !name.contains("Sans"), name)
    });
    for face in faces {
        system.with_face_data(face.id, |file, index| fonts.borrow_from(file, index, &wanted));
        wanted.retain(|&letter| !fonts.can_show(letter));
        if wanted.is_empty() {
            break;
        }
    }
    fonts
}
