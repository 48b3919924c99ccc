//! Title cards, which are shown before, between and after the scenes.

use footlights_mesh::Image;
use footlights_world::Time;

use crate::fonts::{Face, Style};
use crate::sticker::{Area, Sticker};
use crate::{Fonts, breaks};

const NIGHT: [u8; 4] = [22, 17, 28, 255];
const IVORY: [u8; 3] = [252, 243, 219];
const GILT: [u8; 3] = [222, 176, 88];
const FADE: Time = Time::millis(500);
const LEADING: f32 = 1.25;
/// The words in a heading that make it a division of the play, and not just a place.
const DIVISIONS: [&str; 5] = ["act", "scene", "chapter", "prologue", "epilogue"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TitleCard {
    pub title: String,
    /// What is under the title, if anything: an author or a place.
    pub byline: String,
    /// Whole seconds, so that what follows still starts on a frame.
    pub length: Time,
}

impl TitleCard {
    pub fn opening(title: &str, author: Option<&str>) -> Self {
        Self { title: title.to_owned(), byline: author.unwrap_or_default().to_owned(), length: Time::millis(4000) }
    }

    /// The card for a heading such as `ACT I, SCENE II. A room`. One such as `INT. KITCHEN - DAY` has none.
    pub fn of_heading(heading: &str) -> Option<Self> {
        let (title, place) = heading.split_once(['.', ':']).unwrap_or((heading, ""));
        let is_division = |part: &str| {
            let words: Vec<_> = part.split_whitespace().map(str::to_lowercase).collect();
            let is_numeral = matches!(&words[..], [word] if word.chars().all(|digit| "ivx".contains(digit)));
            is_numeral || words.len() <= 3 && words.iter().any(|word| DIVISIONS.contains(&word.as_str()))
        };
        let byline = place.trim_matches([' ', '.', ',', '-', '–', '—']).to_owned();
        let length = Time::millis(if byline.is_empty() { 2000 } else { 3000 });
        title.split(',').any(is_division).then(|| Self { title: title.trim().to_owned(), byline, length })
    }

    pub fn closing() -> Self {
        Self { title: "The End".to_owned(), byline: String::new(), length: Time::millis(3000) }
    }

    /// The card at its brightest.
    pub fn picture(&self, (width, height): (usize, usize), fonts: &Fonts) -> Image {
        let mut sticker = Sticker::clear(width as f32, height as f32);
        let whole = sticker.whole();
        let em = (whole.height * 0.11).min(whole.width * 0.1);
        let block = |text: &str, face, size: f32, colour| {
            let room = whole.width * 0.8;
            let lines = wrap(text, (room / size * 1.7) as usize);
            let style = fonts.fit(&lines, Style::new(face, size, colour), room);
            (style.size * LEADING * lines.len() as f32, lines, style)
        };
        let blocks = [block(&self.title, Face::Bold, em, IVORY), block(&self.byline, Face::Italic, em * 0.45, GILT)];
        let mut top = (whole.height - blocks[0].0 - em - blocks[1].0) / 2.0;
        let thickness = (em * 0.03).round().max(1.0);
        let rule = Area {
            left: whole.width / 2.0 - em,
            top: (top + blocks[0].0 + em * 0.45).round(),
            width: 2.0 * em,
            height: thickness,
        };
        sticker.plate(rule, 0.5, GILT, 1.0);
        for (height, lines, style) in blocks {
            sticker.write_centred(fonts, &lines, style, style.size * LEADING, Area { top, height, ..whole });
            top += height + em;
        }
        let mut image = Image::filled(width, height, NIGHT);
        sticker.stick(&mut image, 0, 0, 1.0);
        image
    }

    /// Darkens the card's picture if `time` is in its opening or closing moments.
    pub fn fade(&self, image: &mut Image, time: Time) {
        let light = time.share_of(Time::ZERO, FADE).min(1.0 - time.share_of(self.length - FADE, self.length));
        for [red, green, blue, _] in &mut image.pixels {
            [red, green, blue].into_iter().for_each(|channel| *channel = (f32::from(*channel) * light) as u8);
        }
    }
}

/// As much as a card has room for.
fn wrap(text: &str, measure: usize) -> Vec<String> {
    const MOST_LINES: usize = 4;
    const LONGEST_WORD: usize = 30;
    let measure = text.split_whitespace().map(|word| word.chars().count().min(LONGEST_WORD)).fold(measure, usize::max);
    let pieces = breaks::written(text, Time::ZERO..Time::ZERO, measure);
    let mut lines: Vec<_> = breaks::cards(&pieces, measure).into_iter().flat_map(|card| card.lines).collect();
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES);
        lines[MOST_LINES - 1].push('…');
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn acts_and_numbered_scenes_have_cards_but_places_do_not() {
        let card = |heading| TitleCard::of_heading(heading).map(|card| format!("{} / {}", card.title, card.byline));
        assert_eq!(card("FIRST ACT").unwrap(), "FIRST ACT / ");
        assert_eq!(card("ACT I, SCENE II. A quay. Night.").unwrap(), "ACT I, SCENE II / A quay. Night");
        assert_eq!(card("IV").unwrap(), "IV / ");
        assert_eq!([card("EXT. CRIME SCENE - DAY"), card("INT. ACT ROOM"), card("")], [None, None, None]);
    }

    #[test]
    fn any_title_keeps_clear_of_the_edges_of_any_picture() {
        for (width, height) in [(320, 134), (90, 160), (100, 100)] {
            let card = TitleCard::opening(&"Much Incomprehensibility ".repeat(20), Some(&"A. Writer ".repeat(40)));
            let image = card.picture((width, height), &Fonts::default());
            let lit = (0..width * height).filter(|&at| image.pixels[at] != NIGHT);
            let is_inside =
                |at: usize| (2..width - 2).contains(&(at % width)) && (2..height - 2).contains(&(at / width));
            assert!(lit.clone().count() > 100 && lit.clone().all(is_inside), "{width}x{height}");
        }
    }
}
