//! Reads the finished panels for faults. It goes by their true outlines, and not by the hulls that placed them.

use footlights_world::PlayedScene;
use glam::Vec2;

use super::balloon::Balloon;
use super::geometry::{cross, distance, edges, holds};
use super::ink::CAPITAL;
use super::panel::Panel;
use crate::drawing::Rect;
use crate::fonts::Fonts;

/// Counts of what there is, and of what is wrong.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Proof {
    pub panels: usize,
    pub balloons: usize,
    /// Of the dialogue: all, and those that are not found in their turn.
    pub words: usize,
    pub words_missing: usize,
    pub faces_covered: usize,
    pub balloons_covered: usize,
    /// Lines that are not within their balloons, and balloons that are not within their panels.
    pub overflows: usize,
    pub tails_crossed: usize,
    /// Panels whose balloons are on bare paper above the picture.
    pub banded: usize,
}

impl Proof {
    pub(super) fn read(&mut self, scene: &PlayedScene, panels: &[Panel], fonts: &Fonts) {
        panels.iter().for_each(|panel| self.read_panel(panel, fonts));
        let letters = |text: &str| text.split_whitespace().collect::<String>().to_uppercase();
        let balloons = panels.iter().flat_map(|panel| &panel.balloons).filter(|balloon| balloon.is_dialogue);
        let unmarked = |balloon: &Balloon| {
            let all: String = balloon.lines.iter().map(|line| letters(&line.text)).collect();
            let [before, after] = balloon.style.marks.each_ref().map(|mark| letters(mark));
            all.strip_prefix(&before).and_then(|it| it.strip_suffix(&after)).unwrap_or(&all).to_owned()
        };
        let lettered: String = balloons.map(unmarked).collect();
        let mut rest = lettered.as_str();
        for word in scene.lines.iter().flat_map(|line| &line.words) {
            self.words += 1;
            match rest.strip_prefix(&letters(&word.text)) {
                Some(after) => rest = after,
                None => self.words_missing += 1,
            }
        }
    }

    fn read_panel(&mut self, panel: &Panel, fonts: &Fonts) {
        self.panels += 1;
        self.banded += usize::from(panel.is_banded);
        for (at, balloon) in panel.balloons.iter().enumerate() {
            let outline = &balloon.outline;
            let covers =
                |centre, radius| holds(outline, centre) || edges(outline).any(|edge| distance(edge, centre) < radius);
            self.balloons += 1;
            self.faces_covered +=
                panel.sight.faces.iter().filter(|it| it.matters && covers(it.centre, it.radius)).count();
            self.overflows += usize::from(!outline.iter().all(|&point| holds(&panel.frame.room, point)));
            for line in balloon.name.iter().chain(&balloon.lines) {
                let height = line.size * CAPITAL;
                let corners = Rect::new(line.at.x, line.at.y - height, line.width(fonts), height).corners();
                self.overflows += usize::from(!corners.into_iter().all(|corner| holds(outline, corner)));
            }
            for other in &panel.balloons[..at] {
                self.balloons_covered += usize::from(meet(outline, &other.outline));
                let is_crossed = balloon.tails.iter().any(|&own| other.tails.iter().any(|&tail| cross(own, tail)));
                self.tails_crossed += usize::from(is_crossed);
            }
        }
    }
}

impl std::ops::AddAssign for Proof {
    fn add_assign(&mut self, other: Self) {
        self.panels += other.panels;
        self.balloons += other.balloons;
        self.words += other.words;
        self.words_missing += other.words_missing;
        self.faces_covered += other.faces_covered;
        self.balloons_covered += other.balloons_covered;
        self.overflows += other.overflows;
        self.tails_crossed += other.tails_crossed;
        self.banded += other.banded;
    }
}

fn meet(one: &[Vec2], other: &[Vec2]) -> bool {
    let [own, theirs] = [one, other].map(|polygon| Rect::bounding(polygon.iter().copied()));
    own.overlaps(theirs)
        && (holds(one, other[0])
            || holds(other, one[0])
            || edges(one).any(|edge| edges(other).any(|it| cross(edge, it))))
}
