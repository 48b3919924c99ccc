//! Draws the pictures of a comic, with a page on each thread.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use footlights_mesh::Image;
use footlights_motion::Player;
use footlights_page::comic::{Exposure, Page};
use footlights_page::veil;

use super::Comic;
use crate::crew::{Crew, Easel, view_of};
use crate::plate::plate;
use crate::{Error, Size};

/// A scene's figures and set are heavy, so the pages of about this many scenes are drawn before the next are built.
const SCENES_AT_ONCE: usize = 4;

impl Comic<'_> {
    /// Has each page made into something, given a way to draw its pictures, and hands them to `take` in order with
    /// their numbers.
    pub(super) fn run_off<Made: Send>(
        &self,
        make: impl Fn(&Page, &mut dyn FnMut(&Exposure) -> Image) -> Made + Sync,
        mut take: impl FnMut(usize, Made) -> Result<(), Error>,
        mut progress: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (pages, library) = (&self.comic.pages, self.production.library());
        let mut tell = |done: usize| progress(done).continue_value().ok_or(Error::Stopped);
        let mut crew =
            Crew::new(Size::of_panel(pages[0].size * self.scale / 2.0), self.threads, self.chosen.len() as u64)?;
        let (mut players, mut start) = (BTreeMap::<usize, OnceLock<Player>>::new(), self.chosen.start);
        tell(0)?;
        while start < self.chosen.end {
            let scenes_of = |page: usize| pages[page].exposures().map(|exposure| exposure.scene);
            let first = scenes_of(start).next().unwrap_or_default();
            let is_later = |page: &usize| scenes_of(*page).any(|scene| scene >= first + SCENES_AT_ONCE);
            let end = (start + 2..self.chosen.end).find(is_later).unwrap_or(self.chosen.end);
            players.retain(|&scene, _| scene >= first);
            (start..end).flat_map(scenes_of).for_each(|scene| _ = players.entry(scene).or_default());

            let develop = |easel: &mut Easel, exposure: &Exposure| {
                let (scene, size) = (self.scenes[exposure.scene].1, Size::of_panel(exposure.pixels(self.scale).1));
                if let Some(picture) = exposure.shot.picture.as_deref().and_then(|file| plate(file, size)) {
                    return picture;
                }
                let player = players[&exposure.scene].get_or_init(|| Player::new(scene, library));
                *easel = Easel::new(size);
                easel.draw_once(&view_of(player, &exposure.shot, exposure.time, size));
                veil(&mut easel.image, scene, exposure.time, library);
                std::mem::take(&mut easel.image)
            };
            let draw = |easel: &mut Easel, page: usize| (page, make(&pages[page], &mut |it| develop(easel, it)));
            crew.work(start..end, draw, |(page, made)| {
                take(page + 1, made).and_then(|()| tell(page + 1 - self.chosen.start))
            })?;
            start = end;
        }
        Ok(())
    }
}
