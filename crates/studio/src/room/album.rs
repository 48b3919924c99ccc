//! One role's comic, which grows as the story is played. It is made from the record alone, so it can be made again.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use footlights::backstage::drama::within;
use footlights::backstage::{Easel, Typesetter};
use footlights_english::{Narrator, Notebook, Strand, Told, Viewpoint};
use footlights_mesh::Image;
use footlights_mind::Stretch;
use footlights_page::comic::{Page, TIER};
use footlights_world::{Chronicle, Dice, Origin, PersonId, Time};
use serde::Serialize;
use ts_rs::TS;

use super::game::{Showing, Stamp};
use super::table::{Room, Table, Take};
use super::work::{Matter, Work};
use crate::lock;

/// Pixels to the point, at which half a tier is 640 by 480.
const SCALE: f32 = 2.56;
const QUALITY: u8 = 82;
/// A panel moves for this many frames before it freezes, each of this length.
const FRAMES: i64 = 10;
const FRAME: Time = Time::millis(80);

pub struct Album {
    /// No other has it, even in another run of the server, so a browser can keep its pictures.
    pub id: String,
    observer: Option<PersonId>,
    /// How many of the story's stretches it has taken in.
    read: AtomicUsize,
    desk: Mutex<Desk>,
    leaves: Mutex<Vec<(Leaf, Option<Arc<Plate>>)>>,
}

struct Desk {
    /// The scene that was last shown.
    scene: Option<usize>,
    /// A spectator has no narrator, who would give someone's feelings away.
    notebook: Option<Notebook>,
    typesetter: Typesetter,
}

/// A panel, or words that are only heard.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Leaf {
    /// When it is due, on the story's clock.
    pub time: f64,
    /// Of the six in a tier.
    pub units: u8,
    pub picture: Option<String>,
    pub aspect: f32,
    pub text: String,
    /// It is the first of something that the reader's own role does.
    pub is_own: bool,
}

/// What a panel is drawn from.
struct Plate {
    page: Page,
    scene: usize,
    stamp: Stamp,
    fonts: Arc<footlights_page::Fonts>,
}

/// Stretches that follow one another in one scene, and are all seen or all only heard.
struct Instalment {
    stretches: Vec<Stretch>,
    take: Arc<Take>,
    /// When the next in that scene starts.
    until: Time,
}

impl Album {
    pub fn new(role: Option<usize>, work: &Work) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let notebook = role.map(|role| {
            let viewpoint = Viewpoint { role: work.roles[role].1.name.clone(), is_strict: true, is_piecemeal: true };
            Notebook::new(viewpoint, Dice::new(role as u64).about(&work.title))
        });
        let (id, observer) =
            (format!("{}{:x}", &crate::gate::secret()[..8], MADE.fetch_add(1, Relaxed)), role.map(PersonId));
        let desk = Desk { scene: None, notebook, typesetter: Typesetter::new(observer) }.into();
        Self { id, observer, read: 0.into(), desk, leaves: Mutex::default() }
    }

    pub fn leaves_from(&self, first: usize) -> Vec<Leaf> {
        lock(&self.leaves).iter().skip(first).map(|(leaf, _)| leaf.clone()).collect()
    }

    /// The stretches that it has yet to take in.
    pub fn unread<'t>(&self, table: &'t Table) -> &'t [Stretch] {
        table.game.story().and_then(|story| story.stretches().get(self.read.load(Relaxed)..)).unwrap_or_default()
    }

    pub fn is_by_its_reader(&self, stretch: &Stretch) -> bool {
        Some(stretch.doer) == self.observer
    }

    /// Adds the leaves for all that has been played. The room is held up only while that is looked at.
    pub fn catch_up(self: &Arc<Self>, room: &Room) {
        let (mut desk, mut table) = (lock(&self.desk), room.table());
        let is_current = Arc::ptr_eq(self, &table.album(self.observer.map(|who| who.0)));
        let (unread, stamp, work) = (self.unread(&table).to_vec(), table.game.stamp(), table.work.clone());
        let Some(story) = table.game.story().filter(|_| is_current && !unread.is_empty()) else { return };
        let chronicle = story.chronicle_so_far();
        let instalments = self.instalments(&unread, &mut table);
        drop(table);
        for instalment in instalments {
            let leaves = match instalment.stretches[0].is_seen_by(self.observer) {
                true => self.panels(&instalment, stamp, desk.tell(&instalment, &chronicle, &work), &mut desk),
                false => Vec::from_iter(self.overheard(&instalment, &work, &mut desk).map(|leaf| (leaf, None))),
            };
            let mut all = lock(&self.leaves);
            for (mut leaf, plate) in leaves {
                leaf.picture = plate.as_ref().map(|_| format!("panel/{}/{}", self.id, all.len()));
                all.push((leaf, plate));
            }
        }
        self.read.fetch_add(unread.len(), Relaxed);
    }

    /// As a JPEG.
    pub fn print(&self, index: usize, room: &Room) -> Option<Vec<u8>> {
        let (plate, take) = self.plate(index, room)?;
        Some(footlights_export::jpeg(
            &take.reel.print(&plate.page, SCALE, Time::ZERO, &plate.fonts, &mut None),
            QUALITY,
        ))
    }

    /// The frames that lead up to a panel, one under another in one JPEG.
    pub fn print_moving(&self, index: usize, room: &Room) -> Option<Vec<u8>> {
        let ((plate, take), mut easel, mut strip) = (self.plate(index, room)?, None::<Easel>, Image::default());
        for frame in (1..=FRAMES).rev() {
            let picture =
                take.reel.print(&plate.page, SCALE * 0.65, FRAME.scaled(frame as f32), &plate.fonts, &mut easel);
            (strip.width, strip.height) = (picture.width, strip.height + picture.height);
            strip.pixels.extend(picture.pixels);
        }
        Some(footlights_export::jpeg(&strip, 72))
    }

    fn plate(&self, index: usize, room: &Room) -> Option<(Arc<Plate>, Arc<Take>)> {
        let plate = lock(&self.leaves).get(index)?.1.clone()?;
        let take = room.table().take(Showing::Scene(plate.scene), plate.stamp)?;
        Some((plate, take))
    }

    fn instalments(&self, unread: &[Stretch], table: &mut Table) -> Vec<Instalment> {
        let goes_on = |one: &Stretch, next: &Stretch| {
            let how = |it: &Stretch| (it.scene, it.is_seen_by(self.observer), it.is_known_to(self.observer));
            how(one) == how(next) && !self.is_by_its_reader(next)
        };
        let (mut instalments, mut read) = (Vec::new(), 0);
        for stretches in unread.chunk_by(goes_on) {
            read += stretches.len();
            let scene = stretches[0].scene;
            let until = unread[read..].iter().find(|next| next.scene == scene).map_or(Time::NEVER, |next| next.start);
            if stretches[0].is_known_to(self.observer)
                && let Some(take) = table.take(Showing::Scene(scene), table.game.stamp())
            {
                instalments.push(Instalment { stretches: stretches.to_vec(), take, until });
            }
        }
        instalments
    }

    fn panels(
        &self,
        Instalment { stretches, take, .. }: &Instalment,
        stamp: Stamp,
        told: Vec<Told>,
        desk: &mut Desk,
    ) -> Vec<(Leaf, Option<Arc<Plate>>)> {
        let (scene, first) = (take.reel.scene(), &stretches[0]);
        let is_heard = |origin: Origin| match scene.lines.iter().rfind(|line| line.origin == origin) {
            Some(line) => stretches.iter().any(|stretch| stretch.lets_hear(line, self.observer)),
            None => false,
        };
        let has = |origin: Origin| {
            let is_a_caption = || scene.captions.iter().any(|caption| caption.origin == origin);
            stretches.iter().any(|it| it.script.contains(&origin.span.start)) && (is_heard(origin) || is_a_caption())
        };
        let times: Vec<_> = stretches.iter().map(|it| it.start - take.opens..it.end - take.opens).collect();
        let opens = desk.scene.replace(first.scene) != Some(first.scene);
        let cuttings = desk.typesetter.set(&take.reel, (&times, &has), told, opens);
        let leaves = cuttings.into_iter().enumerate().map(|(index, cutting)| {
            let leaf = Leaf {
                time: if index == 0 { first.start } else { take.opens + cutting.start }.into(),
                units: cutting.units,
                picture: None,
                aspect: cutting.page.size.x / cutting.page.size.y,
                text: cutting.text,
                is_own: index == 0 && self.is_by_its_reader(first),
            };
            let fonts = desk.typesetter.fonts.clone();
            (leaf, Some(Arc::new(Plate { page: cutting.page, scene: first.scene, stamp, fonts })))
        });
        leaves.collect()
    }

    fn overheard(&self, Instalment { stretches, take, .. }: &Instalment, work: &Work, desk: &mut Desk) -> Option<Leaf> {
        let lines = take.reel.scene().lines.iter();
        let heard = lines.filter(|line| stretches.iter().any(|stretch| stretch.lets_hear(line, self.observer)));
        let said =
            heard.filter_map(|line| Some(format!("{}: {}", work.roles.get(line.speakers.first()?.0)?.0, line.text())));
        let text = Some(said.collect::<Vec<_>>().join("\n")).filter(|text| !text.is_empty())?;
        desk.typesetter.serial.break_tier();
        let (time, is_own) = (stretches[0].start.into(), self.is_by_its_reader(&stretches[0]));
        Some(Leaf { time, units: TIER, picture: None, aspect: 0.0, text, is_own })
    }
}

impl Desk {
    /// Thoughts are left out, since a player has those beside the page.
    fn tell(&mut self, Instalment { take, until, .. }: &Instalment, chronicle: &Chronicle, work: &Work) -> Vec<Told> {
        let (Some(notebook), Matter::Drama(drama)) = (self.notebook.take(), &work.matter) else { return Vec::new() };
        let (mut told, notebook) = within(drama, |drama| {
            let mut narrator = Narrator::with(notebook, drama.linguist());
            (
                narrator.tell(take.reel.scene(), Some(chronicle), Time::ZERO..*until - take.opens),
                narrator.into_notebook(),
            )
        });
        self.notebook = Some(notebook);
        told.retain(|it| !matches!(it.strand, Strand::Thought | Strand::Tag));
        told
    }
}
