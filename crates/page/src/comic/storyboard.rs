//! The storyboard: a row for each shot of the film, with its frame, an overhead plan, and what is done and said.

use footlights_camera::Shot;
use footlights_library::Colour;
use footlights_script::Voice;
use footlights_world::{CameraMove, Cause, Effect, PersonId, PlayedScene, Spot, Step, Time, Tracks, to_picture};
use glam::Vec2;

use super::geometry::depth;
use super::ink::{BLACK, Exposure, Ink, Page, Stroke, WHITE, Words};
use super::overhead::overhead;
use super::parcel::sentence_of;
use super::sight::View;
use super::{Comic, Edition};
use crate::book::Bookmark;
use crate::clock;
use crate::drawing::{Canvas, DIM, Pen, RULE, Rect, Type};
use crate::fonts::{Face, Fonts};
use crate::wording::{heading_of, speakers_of};

pub const STORYBOARD_ASPECT: f32 = 16.0 / 9.0;
const FRAME: Vec2 = Vec2::new(152.0 * STORYBOARD_ASPECT, 152.0);
const PLAN: f32 = 116.0;
const GAP: f32 = 8.0;
/// The heights of the strips over a scene and over a shot.
const HEADING: f32 = 22.0;
const SLATE: f32 = 15.0;
const ACTION: Type = Type::italic(7.2).in_grey(60);
const SPEAKER: Type = Type::bold(6.6);
const SPEECH: Type = Type::regular(7.4);
const PEOPLE: Colour = Colour::hex(0xe5402f);
pub(super) const CAMERA: Colour = Colour::hex(0x1f6fd0);

struct Board<'a> {
    edition: Edition<'a>,
    fonts: &'a Fonts,
    comic: Comic,
    /// How far down the last page has been filled.
    y: f32,
}

/// `scenes` come with the times at which they open, and their shots for a film of [`STORYBOARD_ASPECT`].
pub fn storyboard(edition: Edition, scenes: &[(Time, &PlayedScene, Vec<Shot>)], fonts: &Fonts) -> Comic {
    let mut board = Board { edition, fonts, comic: Comic::default(), y: f32::INFINITY };
    for (index, (opens, scene, shots)) in scenes.iter().enumerate() {
        let tracks = Tracks::new(scene);
        board.heading(scene);
        for (number, shot) in shots.iter().enumerate() {
            // The first and last shots take any words that fall outside the scene.
            let from = if number == 0 { Time::millis(-1000) } else { shot.start };
            let to = shots.get(number + 1).map_or(scene.length + Time::millis(3_600_000), |next| next.start);
            let notes = board.notes(scene, from, to);
            board.make_room(SLATE + FRAME.y.max(notes.len() as f32 * SPEECH.leading()).min(3.0 * FRAME.y));
            board.slate(&format!("{}.{}", scene.number, number + 1), shot, scene, *opens);
            board.frame(index, shot, &tracks);
            board.write(&notes);
        }
    }
    board.comic
}

impl Board<'_> {
    fn page(&mut self) -> &mut Page {
        self.comic.pages.last_mut().expect("room is made before anything is drawn")
    }

    fn draw(&mut self, marks: impl FnOnce(&mut Canvas)) {
        let mut canvas = Canvas::new(self.fonts, self.edition.paper.size());
        marks(&mut canvas);
        self.page().paste(canvas.drawing);
    }

    fn make_room(&mut self, height: f32) {
        let body = self.edition.body();
        if self.y + height > body.max.y {
            self.comic.pages.push(self.edition.page(self.comic.pages.len() + 1, self.fonts));
            self.y = body.min.y;
            let style = Type::regular(8.0).in_grey(DIM);
            let title = self.fonts.shorten(self.edition.title.unwrap_or_default(), style, body.size().x * 0.45);
            self.draw(|canvas| _ = canvas.text(&title, body.min.x, body.max.y + 20.0, style));
        }
    }

    fn heading(&mut self, scene: &PlayedScene) {
        self.make_room(HEADING + SLATE + FRAME.y);
        let (title, page) = (heading_of(scene), self.comic.pages.len() - 1);
        let (body, y, style) = (self.edition.body(), self.y, Type::bold(10.0).in_grey(255));
        let words =
            self.fonts.shorten(&format!("{} · {}", scene.number, heading_of(scene)), style, body.size().x - 12.0);
        self.draw(|canvas| {
            canvas.polygon(Rect::new(body.min.x, y, body.size().x, HEADING - 5.0).corners(), Some(30), None);
            canvas.text(&words, body.min.x + 6.0, y + 12.2, style);
        });
        self.comic.bookmarks.push(Bookmark { title, page, within: Vec::new() });
        self.y += HEADING;
    }

    /// The shot's number, size, lens, subjects and time.
    fn slate(&mut self, number: &str, shot: &Shot, scene: &PlayedScene, opens: Time) {
        let (body, baseline, plain) = (self.edition.body(), self.y + 10.5, Type::regular(8.0));
        let lens = format!("{:.0} mm", shot.focal_length(STORYBOARD_ASPECT));
        let parts = [
            lens,
            shot.angles.join(", "),
            shot.movement.map(CameraMove::name).unwrap_or_default().to_owned(),
            shot.names(scene).collect::<Vec<_>>().join(", "),
        ];
        let about = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ");
        let time = format!("{} · {:.1} s", clock(opens + shot.start), (shot.end - shot.start).seconds());
        self.draw(|canvas| {
            let left = canvas.text(number, body.min.x, baseline, Type::bold(10.0)) + GAP;
            let left = canvas.text(&shot.size.to_uppercase(), left, baseline, Type::bold(8.0)) + GAP;
            canvas.text(&canvas.fonts.shorten(&about, plain, body.max.x - left - 90.0), left, baseline, plain);
            canvas.text_to(&time, body.max.x, baseline, plain.in_grey(DIM));
        });
        self.y += SLATE;
    }

    fn frame(&mut self, scene: usize, shot: &Shot, tracks: &Tracks) {
        let picture = Rect::new(self.edition.body().min.x, self.y, FRAME.x, FRAME.y);
        let walks = walks(shot, tracks);
        // Where there is movement, the frame is early enough for its arrows to lie ahead.
        let share = if walks.is_empty() && shot.movement.is_none() { 0.5 } else { 0.3 };
        let (time, window) = (shot.start.towards(shot.end, share), picture.corners().to_vec());
        let exposure = Exposure { scene, shot: shot.clone(), time, corner: picture.min, size: FRAME, window };
        self.page().inks.push(Ink::Picture(Box::new(exposure)));
        self.comic.proof.panels += 1;

        let view = View { lens: shot.lens(time), picture };
        for &who in &walks {
            let height = tracks.scene().company[who.0].body.hip_height() * 1.25;
            let spots = way(who, time, shot.end, tracks).into_iter();
            let path = spots.map_while(|spot| view.on_page(to_picture(spot + Spot::Z * height)));
            let is_in = |point: &Vec2| depth(&picture.corners(), *point) > 5.0;
            arrow(self.page(), &path.skip_while(|it| !is_in(it)).take_while(is_in).collect::<Vec<_>>(), PEOPLE);
        }
        self.camera_arrows(shot, &view);
        self.page().outline(picture.corners(), Stroke::new(0.9, BLACK));
        let plan = Rect::new(picture.max.x + GAP, picture.min.y, PLAN, FRAME.y);
        let fonts = self.fonts;
        overhead(self.page(), plan, shot, time, &walks, tracks, fonts);
    }

    fn camera_arrows(&mut self, shot: &Shot, view: &View) {
        let Some(movement) = shot.movement else { return };
        let (picture, page) = (view.picture, self.page());
        if let CameraMove::PushIn | CameraMove::PullBack = movement {
            for corner in picture.corners() {
                let mut line = [0.07, 0.3].map(|share| corner.lerp(picture.centre(), share));
                line.rotate_left(usize::from(movement == CameraMove::PullBack));
                arrow(page, &line, CAMERA);
            }
            return;
        }
        let [from, to] =
            [shot.start, shot.end].map(|time| view.on_page(shot.lens(time).focus).unwrap_or(picture.centre()));
        let (way, middle) = match movement {
            CameraMove::Tilt => (Vec2::Y * (to.y - from.y).signum(), picture.centre().with_x(picture.max.x - 14.0)),
            _ => (Vec2::X * (to.x - from.x).signum(), picture.centre().with_y(picture.max.y - 12.0)),
        };
        arrow(page, &[middle - way * 36.0, middle + way * 36.0], CAMERA);
        let words =
            Words::new(movement.name().to_uppercase(), middle + Vec2::new(-12.0, -6.0), Face::Bold, 7.5, CAMERA);
        page.write(Words { edge: Some(Stroke::new(2.0, WHITE)), ..words });
    }

    /// The lines of the directions that start in a stretch of time, and of the words that are said in it.
    fn notes(&mut self, scene: &PlayedScene, from: Time, to: Time) -> Vec<(String, Type)> {
        let mut entries: Vec<(Time, Vec<(String, Type)>)> = Vec::new();
        // A step often starts just before the cut to it.
        let under_way = |step: &Step| step.start.towards(step.end, 0.4);
        let steps =
            scene.steps.iter().filter(|step| step.cause == Cause::Direction && (from..to).contains(&under_way(step)));
        let captions = scene.captions.iter().filter(|caption| (from..to).contains(&caption.start));
        let directions = steps.filter_map(|step| Some((step.start, sentence_of(step.origin, scene)?)));
        for (time, text) in directions.chain(captions.map(|caption| (caption.start, caption.text.clone()))) {
            if !entries.iter().any(|(_, known)| known[0].0.contains(&text)) {
                entries.push((time, vec![(text, ACTION)]));
            }
        }
        for line in scene.lines.iter().filter(|line| line.start < to && line.end >= from) {
            let is_said = |at: &usize| (from..to).contains(&(line.start + line.words[*at].start));
            let said: Vec<_> = (0..line.words.len()).filter(is_said).collect();
            let Some(&first) = said.first() else { continue };
            let mark = match line.voice {
                Voice::OffStage => " (O.S.)",
                Voice::Over => " (V.O.)",
                Voice::OnStage if first > 0 || !line.opens_speech => " (CONT'D)",
                Voice::OnStage => "",
            };
            let words: Vec<_> = said.iter().map(|&at| line.words[at].text.as_str()).collect();
            self.comic.proof.words += words.len();
            entries.push((
                line.start.max(from),
                vec![(speakers_of(line, scene) + mark, SPEAKER), (words.join(" "), SPEECH)],
            ));
        }
        entries.sort_by_key(|&(time, _)| time);
        let width = self.edition.body().size().x - FRAME.x - PLAN - 2.0 * GAP;
        let paragraphs = entries.into_iter().flat_map(|(_, paragraphs)| paragraphs);
        paragraphs
            .flat_map(|(text, style)| self.fonts.wrap(&text, style, width).into_iter().map(move |it| (it, style)))
            .collect()
    }

    /// Sets the notes beside the frame, and over the page if there are that many.
    fn write(&mut self, notes: &[(String, Type)]) {
        let (body, pages, foot) = (self.edition.body(), self.comic.pages.len(), self.y + FRAME.y);
        for (at, (text, style)) in notes.iter().enumerate() {
            self.y += if at > 0 && *style != SPEECH && *style != notes[at - 1].1 { 3.0 } else { 0.0 };
            self.make_room(style.leading());
            let baseline = self.y + style.size;
            self.draw(|canvas| _ = canvas.text(text, body.min.x + FRAME.x + PLAN + 2.0 * GAP, baseline, *style));
            self.y += style.leading();
        }
        let y = if self.comic.pages.len() == pages { self.y.max(foot) } else { self.y } + GAP;
        self.draw(|canvas| canvas.rule(body.min.x, body.max.x, y, Pen::new(0.3, RULE)));
        self.y = y + GAP / 2.0;
    }
}

/// Those with names who go somewhere in a shot.
fn walks(shot: &Shot, tracks: &Tracks) -> Vec<PersonId> {
    let goes = |who: &PersonId| {
        let is_during = |(step, _): &(&Step, _)| {
            step.start < shot.end && step.end > shot.start && matches!(step.effect, Effect::Walk { .. })
        };
        let length =
            || way(*who, shot.start, shot.end, tracks).windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>();
        tracks.scene().company[who.0].group.is_none() && tracks.moves(*who).iter().any(is_during) && length() > 0.7
    };
    tracks.scene().everyone().filter(goes).collect()
}

/// The floor that someone passes over between two times.
pub(super) fn way(who: PersonId, from: Time, to: Time, tracks: &Tracks) -> Vec<Spot> {
    let steps = ((to - from).seconds() * 8.0).clamp(2.0, 200.0) as usize;
    let times = (0..=steps).map(|step| from.towards(to, step as f32 / steps as f32));
    let mut spots: Vec<_> = times.filter_map(|time| Some(tracks.stance(who, time)?.at)).collect();
    spots.dedup_by(|next, last| next.distance(*last) < 0.08);
    spots
}

/// A bold arrow with a white edge, which shows on any picture. One that would be all head is left out.
fn arrow(page: &mut Page, path: &[Vec2], colour: Colour) {
    const HEAD: f32 = 9.0;
    let Some(&tip) = path.last() else { return };
    let Some(neck) = path.iter().rposition(|point| point.distance(tip) > HEAD * 1.4) else { return };
    let way = (tip - path[neck]).normalize();
    let (base, side) = (tip - way * HEAD, way.perp() * HEAD * 0.55);
    let (shaft, head) = ([&path[..=neck], &[base + way]].concat(), [tip, base + side, base - side]);
    page.line(shaft.clone(), Stroke::new(5.0, WHITE));
    page.outline(head, Stroke::new(2.0, WHITE));
    page.line(shaft, Stroke::new(3.0, colour));
    page.fill(head, colour);
}
