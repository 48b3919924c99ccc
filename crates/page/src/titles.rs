//! The words that are laid over a film: subtitles at the foot, and captions and the scene's heading at the top.

use std::fmt::Debug;

use footlights_mesh::Image;
use footlights_world::{PlayedScene, Time};

use crate::fonts::{Face, Style};
use crate::sticker::{Area, Sticker};
use crate::{Cue, Fonts, Speaker, breaks};

const NIGHT: [u8; 3] = [22, 17, 28];
const WHITE: [u8; 3] = [255, 253, 248];
const PAPER: [u8; 3] = [252, 243, 219];
const SEPIA: [u8; 3] = [58, 40, 34];
/// The tabs that name the speakers, from the lead down.
const TABS: [[u8; 3]; 6] =
    [[255, 208, 110], [140, 214, 240], [250, 166, 178], [166, 224, 156], [204, 180, 250], [250, 182, 130]];

const HEADING_SHOWN: Time = Time::millis(3500);
const HEADING_MEASURE: usize = 60;
/// How long a heading or a caption takes to come and go. Subtitles cut, so as not to lose reading time.
const DISSOLVE: Time = Time::millis(250);

/// Distances in ems of the subtitles' type.
const MARGIN: f32 = 0.9;
const PADDING: f32 = 0.65;
const LEADING: f32 = 1.28;
const TAB_HEIGHT: f32 = 0.92;
/// From one subtitle to that of someone who speaks at the same time.
const LANE: f32 = 4.3;
/// A share of what a picture is taller than it is wide.
const UPRIGHT_INSET: f32 = 0.3;

/// All the words that are shown over one scene.
#[derive(Debug, Clone)]
pub struct Titles<'a> {
    fonts: &'a Fonts,
    titles: Vec<Title>,
}

#[derive(Debug, Clone, PartialEq)]
struct Title {
    cue: Cue,
    place: Place,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Place {
    Heading,
    /// It makes room for a heading of this many lines.
    Caption {
        under: usize,
    },
    /// Lane 0 is at the foot of the picture.
    Subtitle {
        lane: usize,
    },
}

impl Title {
    fn opacity(&self, time: Time) -> f32 {
        let Cue { start, end, .. } = self.cue;
        let going = 1.0 - time.share_of(end - DISSOLVE, end);
        match self.place {
            Place::Heading => going,
            Place::Caption { .. } => going.min(time.share_of(start, start + DISSOLVE)),
            Place::Subtitle { .. } => 1.0,
        }
    }
}

/// The titles of the last picture, ready drawn, since the next usually has the same. All are for one size of picture.
#[derive(Debug, Default)]
pub struct Stickers(Vec<(Title, Sticker)>);

impl<'a> Titles<'a> {
    pub fn new(scene: &PlayedScene, fonts: &'a Fonts) -> Self {
        let end = HEADING_SHOWN.min(scene.length);
        let heading = breaks::written(&scene.heading, Time::ZERO..end, HEADING_MEASURE);
        let lines = breaks::opening(&heading, HEADING_MEASURE);
        let heading_lines = lines.len();
        let mut titles = Vec::new();
        if heading_lines > 0 {
            titles.push(Title { cue: Cue { start: Time::ZERO, end, speaker: None, lines }, place: Place::Heading });
        }
        for cue in crate::captions(scene) {
            titles
                .push(Title { place: Place::Caption { under: if cue.start < end { heading_lines } else { 0 } }, cue });
        }
        let mut taken_until: Vec<Time> = Vec::new();
        for cue in crate::subtitles(scene) {
            let lane = taken_until.iter().position(|&until| until <= cue.start).unwrap_or(taken_until.len());
            taken_until.resize(taken_until.len().max(lane + 1), Time::ZERO);
            taken_until[lane] = cue.end;
            titles.push(Title { cue, place: Place::Subtitle { lane } });
        }
        Self { fonts, titles }
    }

    /// The captions and subtitles that show at `time`.
    pub fn cues_at(&self, time: Time) -> impl Iterator<Item = &Cue> {
        self.at(time).filter(|title| title.place != Place::Heading).map(|title| &title.cue)
    }

    /// Letters `image` with whatever shows at `time`.
    pub fn draw(&self, time: Time, image: &mut Image, stickers: &mut Stickers) {
        let (width, height) = (image.width as f32, image.height as f32);
        // Type keeps a readable size in a small picture, for as long as a line fits across it.
        let em = (height * 0.04).max(12.0).min(width / 26.0);
        // An upright picture is watched on a phone, whose own buttons lie over its top and its foot.
        let inset = (height - width).max(0.0) * UPRIGHT_INSET;
        stickers.0.retain(|(title, _)| self.at(time).any(|shown| shown == title));
        for title in self.at(time) {
            let at = stickers.0.iter().position(|(drawn, _)| drawn == title).unwrap_or_else(|| {
                stickers.0.push((title.clone(), self.sticker(title, em, width - 2.0 * (MARGIN + PADDING) * em)));
                stickers.0.len() - 1
            });
            let sticker = &stickers.0[at].1;
            let centred = (width - sticker.width as f32) / 2.0;
            let (left, top) = match title.place {
                Place::Heading => (MARGIN * em, inset / 2.0 + MARGIN * em),
                Place::Caption { under } => {
                    let drop = if under == 0 { 0.0 } else { under as f32 + 1.1 };
                    (centred, inset / 2.0 + (MARGIN + drop) * em)
                }
                Place::Subtitle { lane } => {
                    (centred, height - inset - (MARGIN + lane as f32 * LANE) * em - sticker.height as f32)
                }
            };
            sticker.stick(image, left as usize, top as usize, title.opacity(time));
        }
    }

    /// All that [`Self::draw`] goes by at `time`, which is the same wherever in a scene those words come.
    pub fn recipe(&self, time: Time) -> impl Debug {
        let titles =
            self.at(time).map(|title| (&title.cue.lines, &title.cue.speaker, title.place, title.opacity(time)));
        (Vec::from_iter(titles), Vec::from_iter(self.fonts.files().map(|(file, index)| (file.len(), index))))
    }

    fn at(&self, time: Time) -> impl Iterator<Item = &Title> {
        self.titles.iter().filter(move |title| title.cue.shows_at(time))
    }

    /// `room` is the most pixels that a line may take.
    fn sticker(&self, Title { cue, place }: &Title, em: f32, room: f32) -> Sticker {
        match (place, &cue.speaker) {
            (_, Some(speaker)) => self.subtitle(&cue.lines, speaker, em, room),
            (Place::Heading, _) => {
                self.panel(&cue.lines, Style::new(Face::Bold, em * 0.74, WHITE).spaced(), NIGHT, 0.78, room)
            }
            _ => self.panel(&cue.lines, Style::new(Face::Italic, em * 0.84, SEPIA), PAPER, 0.95, room),
        }
    }

    /// Words on a plain ground.
    fn panel(&self, lines: &[String], style: Style, ground: [u8; 3], opacity: f32, room: f32) -> Sticker {
        let style = self.fonts.fit(lines, style, room);
        let (em, leading) = (style.size, style.size * LEADING);
        let width = self.widest(lines, style) + 2.0 * PADDING * em;
        let mut sticker = Sticker::clear(width, leading * lines.len() as f32 + PADDING * em);
        sticker.plate(sticker.whole(), (em * 0.15).max(0.5), ground, opacity);
        sticker.write_centred(self.fonts, lines, style, leading, sticker.whole());
        sticker
    }

    /// Words on a dark plate, with the speaker's name on a coloured tab that straddles its top edge.
    fn subtitle(&self, lines: &[String], speaker: &Speaker, em: f32, room: f32) -> Sticker {
        let face = if speaker.seen { Face::Regular } else { Face::Italic };
        let words = self.fonts.fit(lines, Style::new(face, em, WHITE), room);
        let label = [&speaker.label];
        let name = self.fonts.fit(&label, Style::new(Face::Bold, em * 0.58, NIGHT).spaced(), room - em);
        let tab_width = self.fonts.width(&speaker.label, name) + 0.9 * em;
        let width = self.widest(lines, words).max(tab_width) + 2.0 * PADDING * em;
        let (tab_height, leading) = ((TAB_HEIGHT * em).round(), LEADING * em);
        let text_height = leading * lines.len() as f32 + 0.25 * em;

        let mut sticker = Sticker::clear(width, tab_height + text_height + 0.1 * em);
        let (whole, top) = (sticker.whole(), (tab_height * 0.6).round());
        sticker.plate(Area { top, height: whole.height - top, ..whole }, em * 0.35, NIGHT, 0.78);
        let tab = Area { left: (whole.width - tab_width) / 2.0, top: 0.0, width: tab_width, height: tab_height };
        sticker.plate(tab, tab_height / 2.0, TABS[speaker.importance.saturating_sub(1) as usize % TABS.len()], 1.0);
        sticker.write_centred(self.fonts, &label, name, 0.0, tab);
        sticker.write_centred(
            self.fonts,
            lines,
            words,
            leading,
            Area { top: tab_height, height: text_height, ..whole },
        );
        sticker
    }

    fn widest(&self, lines: &[String], style: Style) -> f32 {
        lines.iter().map(|line| self.fonts.width(line, style)).fold(0.0, f32::max)
    }
}
