//! The last phases: posing, framing and drawing a scene, on as many threads as there are cores.

use std::num::NonZeroUsize;
use std::sync::mpsc::sync_channel;
use std::sync::{Arc, LazyLock, OnceLock};
use std::thread;

use footlights_camera::{Shot, shoot};
use footlights_library::Library;
use footlights_mesh::{Image, Lens, Scene};
use footlights_motion::{Player, Stock, Viewing};
use footlights_page::Stickers;
use footlights_render::{Renderer, SetShadows};
use footlights_world::{PlayedScene, Time};

use crate::{Error, Size};

/// A scene with its figures built and its shots chosen. It is heavy, so only one is kept at a time.
pub(crate) struct Shoot<'a> {
    pub player: Player<'a>,
    scene: &'a PlayedScene,
    library: &'a Library,
    /// It is chosen when it is first needed.
    cut: OnceLock<Cut>,
    /// If there is one, it is shown until the cut has been chosen, and nothing waits for that.
    stand_in: Option<Cut>,
    size: Size,
}

struct Cut {
    /// Never empty.
    shots: Arc<[Shot]>,
    /// For each shot, once a frame of it has been wanted.
    viewings: Vec<OnceLock<Viewing>>,
}

impl Cut {
    fn new(shots: Arc<[Shot]>) -> Self {
        Self { viewings: vec![OnceLock::new(); shots.len()], shots }
    }

    fn at(&self, time: Time) -> (&Shot, &OnceLock<Viewing>) {
        let index = self.shots.partition_point(|shot| shot.start <= time).saturating_sub(1);
        (&self.shots[index], &self.viewings[index])
    }
}

impl<'a> Shoot<'a> {
    pub fn new(scene: &'a PlayedScene, library: &'a Library, size: Size) -> Self {
        Self::from_stock(scene, library, size, Arc::default())
    }

    pub fn from_stock(scene: &'a PlayedScene, library: &'a Library, size: Size, stock: Arc<Stock>) -> Self {
        let player = Player::from_stock(scene, library, stock);
        Self { player, scene, library, cut: OnceLock::new(), stand_in: None, size }
    }

    pub fn shots(&self) -> &[Shot] {
        &self.chosen().shots
    }

    pub fn shot_at(&self, time: Time) -> &Shot {
        self.showing().at(time).0
    }

    /// Has other shots shown until its own are chosen. They must be of the same company and set.
    pub fn make_do_with(&mut self, shots: Arc<[Shot]>) {
        self.stand_in = Some(Cut::new(shots));
    }

    /// Takes the shots that it would have chosen.
    pub fn adopt(&self, shots: Arc<[Shot]>) {
        self.cut.get_or_init(|| Cut::new(shots));
    }

    pub fn shots_if_chosen(&self) -> Option<&Arc<[Shot]>> {
        self.cut.get().map(|cut| &cut.shots)
    }

    fn chosen(&self) -> &Cut {
        self.cut.get_or_init(|| Cut::new(shoot(self.scene, self.library, self.size.aspect()).into()))
    }

    fn showing(&self) -> &Cut {
        self.cut.get().or(self.stand_in.as_ref()).unwrap_or_else(|| self.chosen())
    }

    /// What there is to draw at `time`, and where it is seen from.
    pub fn view_at(&self, time: Time) -> (Scene, Lens) {
        let (shot, viewing) = self.showing().at(time);
        let (lens, viewing) = (shot.lens(time), viewing.get_or_init(|| viewing_of(&self.player, shot, self.size)));
        (self.player.scene_through(&lens, viewing, time), lens)
    }

    /// The same for any shot, in a picture of any size.
    pub fn view_of(&self, shot: &Shot, time: Time, size: Size) -> (Scene, Lens) {
        view_of(&self.player, shot, time, size)
    }

    /// The same through another lens.
    pub fn view_through(&self, lens: Lens, time: Time) -> (Scene, Lens) {
        let viewing = self.player.viewing((time, time), self.size.pixels(), |_| lens);
        (self.player.scene_through(&lens, &viewing, time), lens)
    }

    /// The same with everyone in it, whether or not the lens sees them, for a model that can be looked round.
    pub fn model_at(&self, lens: &Lens, time: Time) -> Scene {
        let viewing = self.player.viewing((time, time), self.size.pixels(), |_| *lens);
        self.player.scene_around(lens, &viewing, time)
    }
}

/// What there is to draw in a shot, for those who have no need of the film's own.
pub(crate) fn view_of(player: &Player, shot: &Shot, time: Time, size: Size) -> (Scene, Lens) {
    let lens = shot.lens(time);
    (player.scene_through(&lens, &viewing_of(player, shot, size), time), lens)
}

fn viewing_of(player: &Player, shot: &Shot, size: Size) -> Viewing {
    let viewing = player.viewing((shot.start, shot.end), size.pixels(), |time| shot.lens(time));
    viewing.without(shot.cleared.clone(), shot.struck.clone())
}

/// What one thread draws with.
pub struct Easel {
    renderer: Renderer,
    /// What was drawn last.
    pub image: Image,
    pub(crate) stickers: Stickers,
    pub(crate) size: Size,
}

impl Easel {
    /// For pictures of one size.
    pub fn new(size: Size) -> Self {
        let (width, height) = size.pixels();
        let image = Image::filled(width, height, [0, 0, 0, 255]);
        Self { renderer: Renderer::new(width, height), image, stickers: Stickers::default(), size }
    }

    /// For one of several that go back and forth among a few sets.
    pub fn sharing(size: Size) -> Self {
        static SHADOWS: LazyLock<Arc<SetShadows>> = LazyLock::new(|| Arc::new(SetShadows::new(12)));
        let mut easel = Self::new(size);
        easel.renderer.share(SHADOWS.clone());
        easel
    }

    /// That of its pictures.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Replaces its image.
    pub fn draw(&mut self, (scene, lens): &(Scene, Lens)) {
        self.renderer.draw(scene, lens, &mut self.image);
    }

    /// The same, and quicker, if the next picture will be through another lens.
    pub fn draw_once(&mut self, (scene, lens): &(Scene, Lens)) {
        self.renderer.draw_once(scene, lens, &mut self.image);
    }
}

/// An easel for each thread.
pub(crate) struct Crew(Vec<Easel>);

impl Crew {
    /// The most threads that may be asked for.
    const MOST: usize = 256;
    /// How many finished frames a thread may have waiting.
    const AHEAD: usize = 2;

    /// A crew to draw `frames` frames. Left to itself it has a thread for each core, as far as memory allows.
    pub fn new(size: Size, threads: Option<NonZeroUsize>, frames: u64) -> Result<Self, Error> {
        if threads.is_some_and(|threads| threads.get() > Self::MOST) {
            return Err(Error::BadOption(format!("there may be up to {} threads", Self::MOST)));
        }
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = threads.map_or(cores.min(Self::affordable(size)), NonZeroUsize::get);
        Ok(Self((0..threads.min(frames as usize).max(1)).map(|_| Easel::new(size)).collect()))
    }

    fn affordable(size: Size) -> usize {
        const BUDGET: usize = 400 << 20;
        const BYTES_AN_EASEL: usize = 12 << 20;
        const BYTES_A_PIXEL: usize = 40;
        let (width, height) = size.pixels();
        (BUDGET / (BYTES_AN_EASEL + BYTES_A_PIXEL * width * height)).max(2)
    }

    /// Has the threads `make` something of each of `jobs`, while this thread is given the results in order to `take`.
    ///
    /// The jobs are dealt in turn, and collected in the same turn, so the results need no sorting and few ever wait.
    pub fn work<Job, Made: Send>(
        &mut self,
        jobs: impl Iterator<Item = Job> + Clone + Send,
        make: impl Fn(&mut Easel, Job) -> Made + Sync,
        mut take: impl FnMut(Made) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (threads, make) = (self.0.len(), &make);
        thread::scope(|scope| {
            let mut queues = Vec::new();
            for (turn, easel) in self.0.iter_mut().enumerate() {
                let (sender, queue) = sync_channel(Self::AHEAD);
                let mut share = jobs.clone().skip(turn).step_by(threads);
                // Sending fails once the queues are dropped, which is how an error in taking stops every thread.
                let draw = move || share.try_for_each(|job| sender.send(make(easel, job)).ok());
                thread::Builder::new().spawn_scoped(scope, draw)?;
                queues.push(queue);
            }
            queues.iter().cycle().map_while(|queue| queue.recv().ok()).try_for_each(&mut take)
        })
    }
}
