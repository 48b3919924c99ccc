//! Makes one panel: has its picture taken, with room for its words, and letters it.

use footlights_camera::{Photographer, Shot, Sitting};
use footlights_world::{PersonId, Target, Time, Tracks, to_picture};
use glam::Vec2;

use super::balloon::{self, Balloon};
use super::breakdown::Moment;
use super::design::Frame;
use super::effects;
use super::geometry::Hull;
use super::ink::{BLACK, Exposure, Ink, Page, Stroke, WHITE};
use super::lettering::{Copy, Lettering};
use super::sight::{Head, Sight, View};
use crate::drawing::Rect;
use crate::fonts::Fonts;

const BORDER: Stroke = Stroke::new(1.3, BLACK);
/// Lettering that costs no more than this is not worth another picture.
const GOOD: f32 = 3.2;
/// The radius of the chief subject's head, in points, and the sizes of shot for one and for more if it is less.
const SMALLEST_FACE: f32 = 12.0;
const NEARER: [&str; 2] = ["medium", "two-shot"];
/// The most of a picture's height that is ever kept for balloons.
const MOST_HEADROOM: f32 = 0.66;

/// What the panels of one scene are made with.
pub(super) struct Studio<'s, 'a> {
    /// An index into the comic's scenes.
    pub scene: usize,
    pub tracks: &'s Tracks<'a>,
    pub photographer: Photographer<'a>,
    pub head: &'s dyn Fn(PersonId, Time) -> Option<Head>,
    pub fonts: &'s Fonts,
}

/// A panel that is ready to draw.
pub(super) struct Panel<'a> {
    pub frame: Frame,
    pub sight: Sight,
    pub balloons: Vec<Balloon<'a>>,
    /// Its balloons had to go on bare paper above the picture.
    pub is_banded: bool,
    exposure: Exposure,
    /// Speed lines and sound effects, which go under the border and over it.
    lines: Vec<Ink>,
    noise: Option<Ink>,
}

struct Picture {
    shot: Shot,
    view: View,
    window: Vec<Vec2>,
    sight: Sight,
}

impl<'a> Studio<'_, 'a> {
    pub fn panel(&mut self, moment: &Moment<'a>, frame: &Frame) -> Panel<'a> {
        let time = self.between_blinks(moment);
        let (picture, lettering) =
            self.lettered(moment, frame, time).unwrap_or_else(|| self.banded(moment, frame, time));
        let Picture { shot, view, window, sight } = picture;
        let lines = effects::lines(moment, time, self.tracks, &view, &window, &sight);
        let noise =
            moment.noise.and_then(|noise| effects::noise(noise, &frame.room, &sight, &lettering.balloons, self.fonts));
        let (corner, size, is_banded) = (view.picture.min, view.picture.size(), window != frame.border);
        let exposure = Exposure { scene: self.scene, shot, time, corner, size, window };
        Panel { frame: frame.clone(), sight, balloons: lettering.balloons, is_banded, exposure, lines, noise }
    }

    /// A blink is nothing in a film, but in a still it looks like sleep.
    fn between_blinks(&self, moment: &Moment) -> Time {
        let times = [0, -90, 90, -180, 180].map(|millis| moment.time + Time::millis(millis));
        let is_awake =
            |time: &Time| moment.people().all(|who| (self.head)(who, *time).is_some_and(|head| !head.is_blinking));
        times.into_iter().filter(|&time| time >= Time::ZERO).find(is_awake).unwrap_or(moment.time)
    }

    /// Takes pictures with more and more room above the heads, until the balloons go in well.
    fn lettered(&mut self, moment: &Moment<'a>, frame: &Frame, time: Time) -> Option<(Picture, Lettering<'a>)> {
        const TAIL: f32 = 6.0;
        let (copy, room) = (Copy::new(&moment.words, 1.0, self.fonts), upright(&frame.room).size());
        let is_clear_above = moment.words.iter().all(|parcel| parcel.style.at_foot);
        let needed = if is_clear_above { 0.0 } else { (copy.depth(room.x) + TAIL) / room.y };
        // In a wide panel the balloons may go beside the heads, which can then be larger.
        let beside = (room.x > room.y * 1.1 && needed > 0.25).then_some(needed * 0.5);
        let mut best: Option<(f32, Picture, Lettering)> = None;
        let mut size = moment.size.map(str::to_owned);
        for (tried, headroom) in beside.into_iter().chain([0.0, 0.1, 0.22].map(|more| needed + more)).enumerate() {
            let mut sitting = sitting(moment, time, size.clone(), headroom.min(MOST_HEADROOM));
            let mut picture = self.picture(moment, frame, 0.0, sitting.clone());
            if size.is_none() && is_too_far(moment, &picture.sight) {
                sitting.size = Some(NEARER[usize::from(moment.people().count() > 1)].to_owned());
                picture = self.picture(moment, frame, 0.0, sitting);
            }
            // The photographer would take a second try for a second panel, and change the size so as not to repeat it.
            size = if tried < 2 { Some(picture.shot.size.clone()) } else { moment.size.map(str::to_owned) };
            if let Some(lettering) = copy.place(&frame.room, &picture.sight) {
                let cost = lettering.cost + tried as f32 * 0.3;
                if lettering.cost <= GOOD {
                    return Some((picture, lettering));
                } else if best.as_ref().is_none_or(|best| cost < best.0) {
                    best = Some((cost, picture, lettering));
                }
            }
            if headroom >= MOST_HEADROOM {
                break;
            }
        }
        best.map(|(_, picture, lettering)| (picture, lettering))
    }

    /// Where there are faces everywhere, the picture gives up its top to the balloons. If even that is not enough the
    /// letters are made smaller, so this cannot fail.
    fn banded(&mut self, moment: &Moment<'a>, frame: &Frame, time: Time) -> (Picture, Lettering<'a>) {
        let (size, mut scale) = (upright(&frame.room).size(), 1.0);
        loop {
            let copy = Copy::new(&moment.words, scale, self.fonts);
            for band in [0.7, 1.1, 1.6].map(|share| ((copy.depth(size.x) + 10.0) * share).min(size.y * 0.7)) {
                let picture =
                    self.picture(moment, frame, band, sitting(moment, time, moment.size.map(str::to_owned), 0.05));
                if let Some(lettering) = copy.place(&frame.room, &picture.sight) {
                    return (picture, lettering);
                }
            }
            scale *= 0.85;
        }
    }

    /// The picture starts `band` points down the panel.
    fn picture(&mut self, moment: &Moment, frame: &Frame, band: f32, sitting: Sitting) -> Picture {
        let mut composed = upright(&frame.room);
        composed.min.y += band;
        let [a, b, c, d] = frame.border;
        let share = band / (d.y - a.y);
        let window = if band > 0.0 { vec![a.lerp(d, share), b.lerp(c, share), c, d] } else { frame.border.to_vec() };
        let time = sitting.time;
        let shot = self.photographer.take(&Sitting { aspect: composed.size().x / composed.size().y, ..sitting });
        // The picture runs on at both sides of what was composed, to fill a slant or pass behind an inset.
        let seen = Rect::bounding(window.iter().copied());
        let reach = (composed.centre().x - seen.min.x).max(seen.max.x - composed.centre().x);
        let view = View {
            lens: shot.lens(time),
            picture: Rect::around(composed.centre(), composed.size().with_x(2.0 * reach)),
        };
        let sight = self.sight(moment, &shot, &view, seen, time);
        Picture { shot, view, window, sight }
    }

    fn sight(&self, moment: &Moment, shot: &Shot, view: &View, window: Rect, time: Time) -> Sight {
        if shot.picture.is_some() {
            return Sight::default();
        }
        let scene = self.tracks.scene();
        let people = scene.everyone().filter(|who| shot.cleared.binary_search(who).is_err());
        let speakers = moment.words.iter().flat_map(|parcel| parcel.speakers()).copied();
        let subjects: Vec<_> = moment.people().chain(speakers).collect();
        let mut sight = Sight::new(view, window, people.filter_map(|who| (self.head)(who, time)), &subjects);
        let hull = |thing| {
            let spot = to_picture(self.tracks.spot(Target::Thing(thing), time)?);
            let radius = (scene.set.things[thing.0].size.max_element() / 2.0).min(0.25);
            Some(Hull::round(view.on_page(spot)?, radius * view.scale_at(spot)))
        };
        sight.things = moment.subjects.iter().filter_map(|target| target.thing()).filter_map(hull).collect();
        sight
    }
}

/// All but the shape, which is the frame's to give.
fn sitting(moment: &Moment, time: Time, size: Option<String>, clear_above: f32) -> Sitting {
    Sitting { time, aspect: 1.0, subjects: moment.subjects.clone(), size, clear_above }
}

/// A wide shot that would do on a screen leaves faces too small to read in a panel.
fn is_too_far(moment: &Moment, sight: &Sight) -> bool {
    moment.people().next().and_then(|chief| sight.face_of(chief)).is_some_and(|face| face.radius < SMALLEST_FACE)
}

/// The widest upright rectangle that a frame with slanted sides mostly holds.
fn upright(&[a, b, c, d]: &[Vec2; 4]) -> Rect {
    Rect { min: Vec2::new(a.x.midpoint(d.x), a.y), max: Vec2::new(b.x.midpoint(c.x), c.y) }
}

impl Panel<'_> {
    pub fn draw(&self, page: &mut Page) {
        if self.frame.is_inset {
            page.fill(Rect::bounding(self.frame.border).grown(3.2).corners(), WHITE);
        }
        page.inks.push(Ink::Picture(Box::new(self.exposure.clone())));
        page.inks.extend(self.lines.iter().cloned());
        page.outline(self.exposure.window.clone(), BORDER);
        page.inks.extend(self.noise.clone());
        balloon::draw(&self.balloons, page);
    }
}
